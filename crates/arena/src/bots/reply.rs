//! What bots say, read as moves. Nothing here knows of pipes, so it can be fuzzed by itself.

use connect4_engine::{Column, Decision, Evaluation, Game, Outlook, PlayerError, PlayerErrorKind};

use crate::text::{printable, quoted};

/// Starts each line of an adapter's own, so that the code it runs may print what it likes.
const MARK: &str = "@connect4 ";

pub fn illegal(cause: impl Into<String>) -> PlayerError {
    PlayerError::new(PlayerErrorKind::Illegal, cause)
}

pub fn crash(cause: impl Into<String>) -> PlayerError {
    PlayerError::new(PlayerErrorKind::Crash, cause)
}

/// The column with this number, if it can be played.
fn legal_column(game: &Game, number: i64) -> Result<Column, PlayerError> {
    let column = usize::try_from(number).ok().and_then(Column::from_number);
    let column = column.ok_or_else(|| {
        illegal(format!(
            "there is no column {number}: they count from 1 to {}",
            game.rules().columns()
        ))
    })?;
    game.landing(column)?;
    Ok(column)
}

/// An answer of the line protocol. The first column must be legal. Later ones that are not are
/// left out of the ranking.
pub fn decision(game: &Game, answer: &str) -> Result<Decision, PlayerError> {
    let numbers: Result<Vec<i64>, _> = answer.split_whitespace().map(str::parse).collect();
    let numbers = numbers
        .map_err(|_| illegal(format!("it answered {}, and not a column number", quoted(answer))))?;
    let mut columns = numbers.into_iter().map(|number| legal_column(game, number));
    let first = columns.next().transpose()?;
    Decision::ranked(first.into_iter().chain(columns.flatten()))
}

/// A line from one of the embedded scripts.
pub enum AdapterLine<'t> {
    /// Printed by the player's own code.
    Printed,
    Warning(&'t str),
    Reply(Result<&'t str, PlayerError>),
}

impl<'t> AdapterLine<'t> {
    pub fn read(line: &'t str) -> Self {
        let Some(reply) = line.strip_prefix(MARK) else { return Self::Printed };
        let shortened = |cause| printable(cause).chars().take(300).collect::<String>();
        match reply.split_once(' ') {
            Some(("warning", message)) => Self::Warning(message),
            Some(("error", cause)) => Self::Reply(Err(crash(shortened(cause)))),
            Some(("illegal", cause)) => Self::Reply(Err(illegal(shortened(cause)))),
            _ => Self::Reply(Ok(reply)),
        }
    }
}

/// The move that a `bestmove` line names.
fn best_move(line: &str) -> &str {
    line.split_whitespace().nth(1).unwrap_or_default()
}

/// Whether a `bestmove` line names a square, such as `d1`.
pub fn names_square(line: &str) -> bool {
    matches!(best_move(line).as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic())
}

/// A letter, a square such as `d1`, or a number from 1.
fn ugi_column(game: &Game, word: &str) -> Result<Column, PlayerError> {
    let number = match word.as_bytes() {
        [letter, row @ ..]
            if letter.is_ascii_alphabetic() && row.iter().all(u8::is_ascii_digit) =>
        {
            Ok(i64::from(letter.to_ascii_lowercase() - b'a' + 1))
        }
        _ => word.parse().map_err(|_| illegal(format!("its bestmove was {}", quoted(word)))),
    };
    legal_column(game, number?)
}

/// The latest that a UGI engine said of its search.
#[derive(Default)]
pub struct UgiInfo {
    depth: Option<u32>,
    nodes: Option<u64>,
    evaluation: Option<Evaluation>,
}

impl UgiInfo {
    pub fn read(&mut self, line: &str) {
        let words = line.split_whitespace();
        for (key, value) in words.clone().zip(words.skip(1)) {
            match (key, value.parse::<i32>()) {
                ("depth", _) => self.depth = value.parse().ok(),
                ("nodes", _) => self.nodes = value.parse().ok(),
                ("cp", Ok(score)) => self.evaluation = Some(Evaluation::Estimate(score)),
                ("mate", Ok(plies)) => {
                    let outlook = if plies > 0 { Outlook::Win } else { Outlook::Loss };
                    let moves = plies.unsigned_abs().div_ceil(2) as usize;
                    self.evaluation = Some(Evaluation::Proven(outlook(moves)));
                }
                _ => {}
            }
        }
    }

    /// The move of a `bestmove` line, with what was said before it.
    pub fn decision(self, game: &Game, line: &str) -> Result<Decision, PlayerError> {
        let decision = Decision::new(ugi_column(game, best_move(line))?);
        let decision = self.depth.into_iter().fold(decision, Decision::with_depth);
        let decision = self.nodes.into_iter().fold(decision, Decision::with_nodes);
        Ok(self.evaluation.into_iter().fold(decision, Decision::with_evaluation))
    }
}
