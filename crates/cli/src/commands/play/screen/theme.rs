//! Colours from the 256 that terminals agree on, and a symbol for each player besides its colour.

use connect4_coach::Worth;
use connect4_engine::Rules;
use connect4_engine::solver::Verdict;
use connect4_net::Estimate;
use connect4_session::{Situation, Venue};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

pub struct Side {
    pub name: &'static str,
    pub symbol: &'static str,
    bright: u8,
    dark: u8,
}

pub const SIDES: [Side; Rules::MAX_SEATS] = [
    Side { name: "Red", symbol: "●", bright: 203, dark: 88 },
    Side { name: "Yellow", symbol: "○", bright: 220, dark: 94 },
    Side { name: "Green", symbol: "▲", bright: 77, dark: 22 },
    Side { name: "Purple", symbol: "■", bright: 177, dark: 54 },
    Side { name: "Orange", symbol: "◆", bright: 208, dark: 130 },
    Side { name: "Cyan", symbol: "▼", bright: 87, dark: 30 },
    Side { name: "Pink", symbol: "+", bright: 218, dark: 132 },
    Side { name: "White", symbol: "×", bright: 255, dark: 242 },
    Side { name: "Brown", symbol: "=", bright: 137, dark: 58 },
];

const BACKDROP: u8 = 233;
const BOARD: u8 = 26;
const BASE: u8 = 19;
const HOLE: u8 = 17;

#[derive(Clone, Copy)]
pub struct Theme {
    pub has_colour: bool,
}

impl Theme {
    pub fn new(has_colour: bool) -> Self {
        Self { has_colour }
    }

    fn ink(self, colour: u8) -> Style {
        if self.has_colour { Style::new().fg(Color::Indexed(colour)) } else { Style::new() }
    }

    fn paper(self, ink: u8, paper: u8) -> Style {
        if self.has_colour { self.ink(ink).bg(Color::Indexed(paper)) } else { Style::new() }
    }

    /// The screen has a backdrop of its own, so that it reads the same on a light terminal.
    pub fn backdrop(self) -> Style {
        self.paper(253, BACKDROP)
    }

    /// The ink is that of the holes. Discs of one character need the darker ground to stand out.
    pub fn board(self, has_round_discs: bool) -> Style {
        if has_round_discs { self.paper(HOLE, BOARD) } else { self.paper(BOARD, HOLE) }
    }

    pub fn base(self) -> Style {
        self.paper(153, BASE)
    }

    pub fn quiet(self) -> Style {
        self.ink(245)
    }

    pub fn accent(self) -> Style {
        self.ink(117).bold()
    }

    pub fn disc(self, colour: usize) -> Style {
        self.ink(SIDES[colour].bright)
    }

    /// The symbol in the middle of a large disc.
    pub fn stamp(self, colour: usize) -> Style {
        let side = &SIDES[colour];
        if self.has_colour { self.paper(side.dark, side.bright) } else { Style::new().reversed() }
    }

    /// A disc outside the winning line.
    pub fn faded(self, colour: usize) -> Style {
        self.ink(SIDES[colour].dark)
    }

    pub fn faded_stamp(self, colour: usize) -> Style {
        self.paper(SIDES[colour].bright, SIDES[colour].dark)
    }

    /// A mark in an empty cell that would win for this colour, or for both.
    pub fn threat(self, colour: Option<usize>) -> Style {
        self.paper(colour.map_or(255, |colour| SIDES[colour].bright), HOLE).bold()
    }

    /// A colour's symbol and name.
    pub fn badge(self, colour: usize) -> Span<'static> {
        let side = &SIDES[colour];
        Span::styled(format!("{} {}", side.symbol, side.name), self.disc(colour).bold())
    }

    /// A clock that runs stands out, and the more so once it has little time left.
    pub fn clock(self, is_running: bool, is_low: bool) -> Style {
        match (is_running, is_low) {
            (false, _) => self.quiet(),
            (true, false) => Style::new().bold().reversed(),
            (true, true) => self.ink(210).bold().reversed(),
        }
    }

    /// Only what is sure is green or red.
    pub fn worth(self, worth: Worth) -> Style {
        self.ink(match worth.estimate() {
            Estimate::WIN => 114,
            Estimate::LOSS => 210,
            _ => 253,
        })
    }

    pub fn verdict(self, verdict: Verdict) -> Style {
        self.ink(match verdict {
            Verdict::Best => 114,
            Verdict::Inaccuracy => 187,
            Verdict::Mistake => 215,
            Verdict::Blunder => 203,
        })
    }
}

/// At one screen a player has the colour of its own number, and after a swap that of the other
/// player. In a room the colours go with the discs' order, as on the others' pages.
pub fn colour_of(situation: &Situation, venue: &Venue, player: usize) -> usize {
    match venue {
        Venue::Room { .. } => situation.seat_of(player).index(),
        Venue::Screen if situation.has_swapped() => 1 - player,
        Venue::Screen => player,
    }
}
