//! A story in words.

use connect4_engine::record::End;
use connect4_engine::{Outlook, Seat};

use super::{KeyMove, Story};
use crate::tactics::{self, Finish};
use crate::trial_grid::{TrialGrid, rival};
use crate::words::{Names, counted, whereabouts};
use crate::{Kind, Worth};

impl Story {
    /// The whole story, a paragraph a line.
    pub fn text(&self, names: Names<'_>) -> String {
        let keys = self.key_moves.iter().map(|key| self.key_move_text(key, names));
        let praise = self.praise.iter().map(|praise| praise.text(names));
        [self.summary(names)].into_iter().chain(keys).chain(praise).collect::<Vec<_>>().join("\n")
    }

    /// How the game ended, and how it came to that.
    pub fn summary(&self, names: Names<'_>) -> String {
        let ending = match &self.finish {
            Some(finish) => self.finish_text(finish, names),
            None => self.other_ending(names),
        };
        sentences([ending, self.standing(names), self.lack_of_key_moves()])
    }

    pub fn key_move_text(&self, key: &KeyMove, names: Names<'_>) -> String {
        let (mover, opponent) = names.of(key.reason.seat);
        let heading =
            format!("Move {}, {mover} in column {}:", key.index + 1, self.review.column(key.index));
        let is_forgiven = key.went_unpunished && !key.reason.kind.is_missed_chance();
        let aftermath =
            if is_forgiven { format!("{opponent} let the chance slip.") } else { String::new() };
        sentences([heading, key.reason.text(names), key.reason.remedy(), aftermath])
    }

    fn finish_text(&self, finish: &Finish, names: Names<'_>) -> String {
        let ((winner, loser), place) = (names.of(finish.winner), whereabouts(&finish.cells));
        let last = self.review.game().ply();
        let how = match finish.kind {
            Kind::Fork => format!("{winner} won with a fork: winning cells {place} at once."),
            Kind::Stack => {
                format!("{winner} won with a stack: one winning cell above another, {place}.")
            }
            Kind::MissedBlock => format!("{winner} won {place}, which {loser} did not block."),
            Kind::UnderThreat => format!(
                "{winner} won {place}, after {loser} played just beneath that cell at move {}.",
                last - 1
            ),
            _ => format!(
                "{winner} won by zugzwang: {loser} ran out of safe moves, and had to play beneath the winning cell {place}."
            ),
        };
        sentences([how, self.making_of_threats(winner)])
    }

    fn making_of_threats(&self, winner: &str) -> String {
        let when = |index: usize| match index < self.review.given() {
            true => "in the given opening".to_owned(),
            false => format!("at move {}", index + 1),
        };
        match self.winning_threats()[..] {
            [] => String::new(),
            [(_, made)] => format!("{winner} made that threat {}.", when(made)),
            [(_, first), .., (_, last)] if when(first) == when(last) => {
                format!("{winner} made those threats {}.", when(last))
            }
            [(_, first), .., (_, last)] => format!(
                "{winner} made the first of them {}, and the last {}.",
                when(first),
                when(last)
            ),
        }
    }

    fn other_ending(&self, names: Names<'_>) -> String {
        let after = format!("after {}", counted(self.review.game().ply(), "move"));
        let Some((winner, loser)) = self.winner.map(|seat| names.of(seat)) else {
            return match self.end {
                End::Draw => "The board filled up without a line, so the game was drawn.".into(),
                End::Agreed => format!("The players agreed to a draw {after}."),
                End::Aborted => format!("The game was aborted {after}."),
                End::Unfinished => format!("The game is not over {after}."),
                _ => format!("The game ended without a winner {after}."),
            };
        };
        match self.end {
            End::Resign => format!("{loser} resigned {after}."),
            End::Timeout => format!("{winner} won, since {loser} ran out of time {after}."),
            End::Abandoned => format!("{winner} won, since {loser} left the game {after}."),
            End::Illegal => format!("{winner} won, since {loser} gave no legal move {after}."),
            End::Crash => format!("{winner} won, since {loser}’s program failed {after}."),
            _ => format!("{winner} won {after}."),
        }
    }

    /// How the board stood, in a game that it did not decide.
    fn standing(&self, names: Names<'_>) -> String {
        let Some(mut grid) = TrialGrid::of_live(self.review.game()) else { return String::new() };
        let (mover, opponent) = names.of(grid.mover());
        let can = if self.end == End::Unfinished { "can" } else { "could" };
        if let Some(column) = grid.wins(grid.mover()).first() {
            return format!("{mover} {can} win at once in column {column}.");
        }
        if grid.safe_columns().is_empty() {
            return format!("{mover} {can} no longer stop {opponent} from winning.");
        }
        let columns = grid.open_columns();
        if let Some(win) = tactics::forcing_win(&mut grid, &columns) {
            let (first, finish) = (win.line[0], win.finish.phrase(names));
            return format!("{mover} {can} force a win: column {first} leads to {finish}.");
        }
        self.judged_standing(rival(grid.mover()), names).unwrap_or_default()
    }

    fn judged_standing(&self, last_mover: Seat, names: Names<'_>) -> Option<String> {
        let index = self.review.game().ply().checked_sub(1)?;
        let worth = self.review.judgements()[index].ruling()?.played;
        let (last_mover, next_mover) = names.of(last_mover);
        let outcome = match worth {
            Worth::Proved(score) => match score.outlook(&self.review.before(index)) {
                Outlook::Win(moves) => format!("a win for {last_mover} in {} moves", moves - 1),
                Outlook::Loss(moves) => format!("a win for {next_mover} in {moves} moves"),
                Outlook::Draw => "a draw".into(),
            },
            Worth::Estimated(chance) => {
                return Some(format!(
                    "The last position gives {last_mover} an estimated {chance} chance."
                ));
            }
        };
        Some(format!("With perfect play, the last position is {outcome}."))
    }

    fn lack_of_key_moves(&self) -> String {
        let has_own_moves = self.review.given() < self.review.game().ply();
        let is_won_on_board = self.finish.is_some() && self.review.is_proved();
        match self.key_moves.is_empty() && has_own_moves {
            false => "",
            true if is_won_on_board && self.review.given() > 0 => {
                "The given opening had decided the game, and no move changed that."
            }
            true if is_won_on_board => "The win was there from the start, and was never let go.",
            true if self.review.is_proved() => {
                "Neither player made a move that changed the outcome."
            }
            true => "No single move stands out as a mistake.",
        }
        .into()
    }
}

fn sentences<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
