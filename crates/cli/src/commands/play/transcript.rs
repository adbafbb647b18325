//! The texts of line mode. A player keeps its number through a match, whichever discs it has.

use std::time::Duration;

use connect4_arena::inner::printable;
use connect4_engine::Seat;
use connect4_engine::notation::draw_board;
use connect4_session::{Session, Situation};

use super::words;

pub fn player(session: &Session, player: usize) -> String {
    format!("Player {}", number_and_name(session, player))
}

/// The number stays beside a given name, since it is what the discs show.
fn number_and_name(session: &Session, player: usize) -> String {
    let number = player + 1;
    match session.players()[player].label() {
        Some(name) if name != format!("Player {number}") => {
            format!("{number} ({})", printable(name))
        }
        _ => number.to_string(),
    }
}

/// The grid, with each player's number for its discs, and the line of column numbers.
pub fn board(situation: &Situation) -> (String, String) {
    let drawing = draw_board(situation.game());
    let (grid, indices) = drawing.rsplit_once('\n').unwrap_or_default();
    let player = |mark: char| {
        let seat = Seat::from_number(mark.to_digit(10)? as usize)?;
        char::from_digit(situation.player_in(seat) as u32 + 1, 10)
    };
    (grid.chars().map(|mark| player(mark).unwrap_or(mark)).collect(), indices.into())
}

/// How a game that has ended came out.
pub fn result(session: &Session, situation: &Situation) -> String {
    match situation.winner() {
        Some(winner) => format!("{} wins!", player(session, winner)),
        None if words::is_draw(situation) => "Draw".into(),
        None => "The game has no winner.".into(),
    }
}

/// The last board of a game that has ended and its result, and in a match the score.
pub fn conclusion(session: &Session) -> String {
    let situation = session.round().result();
    let text = format!("\n{}\n{}\n", board(&situation).0, result(session, &situation));
    if session.setup().best_of.is_none() {
        return text;
    }
    let standings = session.standings();
    let verdict = match standings.winner() {
        Some(winner) => format!("{} wins the match!", player(session, winner)),
        None if standings.is_over() => "The match is tied.".into(),
        None => String::new(),
    };
    format!("{text}{}\n{verdict}\n", score(session))
}

pub fn score(session: &Session) -> String {
    let standings = session.standings();
    let wins = |player| {
        format!("player {} has {}, ", number_and_name(session, player), standings.wins(player))
    };
    let wins: String = (0..session.players().len()).map(wins).collect();
    format!("Score: {wins}{} drawn", standings.draws())
}

/// `None` in a game without clocks.
pub fn clocks(session: &Session, now: Duration) -> Option<String> {
    let clock = |player| {
        let face = words::clock(session.time_left(player, now)?);
        Some(format!("player {} has {face}", number_and_name(session, player)))
    };
    let clocks: Option<Vec<_>> = (0..session.players().len()).map(clock).collect();
    Some(format!("Clocks: {}", clocks?.join(", ")))
}

pub fn variations(session: &Session) -> String {
    let line =
        |(variation, number)| format!("Variation {number}, {}\n", words::variation(variation));
    match session.round().variations().iter().zip(1..).map(line).collect::<String>() {
        list if list.is_empty() => "This game has no variations.".into(),
        list => list + "Enter variation and a number to play on from its end.",
    }
}
