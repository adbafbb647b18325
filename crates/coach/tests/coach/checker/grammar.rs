//! Sentences with gaps, and how what fills a gap is read.

use std::sync::LazyLock;

use regex::Regex;

use super::board::Board;
use super::{Cell, Checked, Scene, exercises, features, require, stories, tactics};

/// One or more sentences, and their test. In braces stands a pattern or one of [`GAPS`]. The test
/// gets what fills each gap, but for `{M}` and `{O}`, which must be the mover and the opponent.
pub type Rule = (&'static str, fn(&mut Scene<'_>, &[Part<'_>]) -> Checked);

const PLACE: &str = r"in columns? \d+(?:, rows? \d+(?: and \d+)?|(?:, \d+)* and \d+)";
const GAPS: [(&str, &str); 10] = [
    ("M", "Player [12]"),
    ("O", "Player [12]"),
    ("P", "Player [12]"),
    ("n", r"\d+"),
    ("moves", r"1 move|(?:[02-9]|\d\d+) moves"),
    ("list", r"\d+(?:, \d+)*(?: (?:and then|and|or) \d+)?"),
    ("attack", "a fork|a stack|a forcing run"),
    ("outcome", "a draw|a win for Player [12]"),
    ("place", PLACE),
    ("finish", r"a (?:fork|stack|threat) PLACE(?:, which Player [12] has to play beneath)?"),
];

pub struct Pattern {
    pub regex: Regex,
    pub gaps: Vec<&'static str>,
    pub test: fn(&mut Scene<'_>, &[Part<'_>]) -> Checked,
}

pub static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let rules = [tactics::RULES, features::RULES, stories::RULES, exercises::RULES];
    rules.into_iter().flatten().map(|&rule| Pattern::of(rule)).collect()
});

impl Pattern {
    fn of((template, test): Rule) -> Self {
        let pieces: Vec<_> = template.split(['{', '}']).collect();
        let source = pieces.iter().enumerate().map(|(index, &piece)| match index % 2 {
            0 => regex::escape(piece),
            _ => format!("({})", GAPS.iter().find(|gap| gap.0 == piece).map_or(piece, |gap| gap.1)),
        });
        let source = source.collect::<String>().replace("PLACE", PLACE);
        let regex = Regex::new(&format!(r"^{source}(?:\s+|$)")).expect("a rule is a pattern");
        Self { regex, gaps: pieces.into_iter().skip(1).step_by(2).collect(), test }
    }
}

/// What fills a gap.
#[derive(Clone, Copy)]
pub struct Part<'t>(pub &'t str);

impl Part<'_> {
    pub fn numbers(self) -> Vec<usize> {
        self.0.split(|sign: char| !sign.is_ascii_digit()).flat_map(str::parse).collect()
    }

    /// The first number, or 0.
    pub fn n(self) -> usize {
        self.numbers().first().copied().unwrap_or(0)
    }

    /// The player who is named: 0 or 1.
    pub fn side(self) -> usize {
        usize::from(self.0.contains("Player 2"))
    }

    pub fn has(self, words: &str) -> bool {
        self.0.contains(words)
    }

    /// The cells of a place. Columns without rows mean the cells that can be played on `board`.
    pub fn cells(self, board: &Board) -> Checked<Vec<Cell>> {
        let numbers = Part(self.0.split(", which").next().unwrap_or_default()).numbers();
        match self.has(" row") {
            true => Ok(numbers[1..].iter().map(|&row| [numbers[0], row]).collect()),
            false => numbers.iter().map(|&column| board.landing(column)).collect(),
        }
    }

    /// The cells of a finish, if the mover on `board` is faced with it.
    pub fn finish(self, board: &Board) -> Checked<Vec<Cell>> {
        let (cells, winner) = (self.cells(board)?, 1 - board.mover);
        let holds = match () {
            () if self.has("fork") => cells.len() > 1 && cells == board.open_wins(winner),
            () if self.has("stack") => {
                board.has_stack(&cells) && board.playable().contains(&cells[0])
            }
            () if self.has("beneath") => {
                self.side() == board.mover
                    && board.is_in_zugzwang()
                    && board.is_beneath(winner, &cells)
            }
            () => cells.len() == 1 && board.is_threat(winner, cells[0]),
        };
        require(holds, "the finish is another").map(|()| cells)
    }
}

impl Board {
    pub fn is_in_zugzwang(&self) -> bool {
        self.open_wins(1 - self.mover).is_empty() && !self.has_safe_move()
    }

    /// Whether `cells` is one threat of `side`'s, just above a cell that can be played.
    pub fn is_beneath(&self, side: usize, cells: &[Cell]) -> bool {
        matches!(*cells, [[x, y]] if self.is_threat(side, [x, y]) && self.playable().contains(&[x, y - 1]))
    }
}
