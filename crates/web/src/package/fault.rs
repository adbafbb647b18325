//! The engine's errors, as the package throws them.

use std::fmt::Display;

use connect4_engine::notation::{ParseError, Remedy};
use connect4_engine::solver::SolverError;

use crate::wire;

wire! {
    #[derive(Clone, Copy)]
    #[cfg_attr(test, ts(rename = "FaultCode"))]
    pub enum Code {
        Argument,
        Rules,
        Position,
        Move,
        Player,
        Memory,
        Timeout,
    }

    pub struct Fault {
        code: Code,
        message: String,
        /// After a timeout, the least and the most that the position can score.
        bounds: Option<[i16; 2]>,
    }
}

impl Code {
    pub fn because(self, cause: impl Display) -> Fault {
        Fault { code: self, message: cause.to_string(), bounds: None }
    }

    /// The same, for `map_err`.
    pub fn fault<E: Display>(self) -> impl FnOnce(E) -> Fault {
        move |cause| self.because(cause)
    }
}

impl From<SolverError> for Fault {
    fn from(error: SolverError) -> Self {
        match &error {
            SolverError::Stopped { bounds, .. } => Self {
                bounds: Some([bounds.start().value(), bounds.end().value()]),
                ..Code::Timeout.because(format!("the time ran out, and the search {error}"))
            },
            SolverError::OutOfMemory(_) | SolverError::TooLittleMemory { .. } => {
                Code::Memory.because(error)
            }
            SolverError::Move(_) => Code::Move.because(error),
            _ => Code::Rules.because(error),
        }
    }
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        let advice = match error.remedy() {
            Some(Remedy::ZeroBased) => {
                "if its columns count from 0, pass { zeroBased: true } to Game.create".into()
            }
            Some(Remedy::ZeroBasedDigits) => {
                "if each digit is a move that counts from 0, pass an array of the columns".into()
            }
            Some(Remedy::First) => {
                "name the disc that moved first with { first } in Game.create".into()
            }
            Some(Remedy::Order) => "list the cells row by row from the top".into(),
            Some(Remedy::Field) => "pass only the value that is the position".into(),
            Some(Remedy::Size { columns, rows }) => {
                format!("pass {{ columns: {columns}, rows: {rows} }} to create")
            }
            Some(Remedy::Connect(length)) => format!("pass {{ connect: {length} }} to create"),
            Some(Remedy::Seats(seats)) => format!("pass {{ seats: {seats} }} to create"),
            _ => return Code::Position.because(error),
        };
        Code::Position.because(format!("{error}: {advice}"))
    }
}
