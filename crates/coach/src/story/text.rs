//! A story in words.

use connect4_engine::record::End;
use connect4_engine::{Outlook, Seat};

use super::Story;
use crate::Worth;
use crate::tactics;
use crate::trial_grid::{TrialGrid, rival};
use crate::words::{Names, counted, sentences};

impl Story {
    /// The whole story, a paragraph a line.
    pub fn text(&self, names: Names<'_>) -> String {
        let keys = self.key_moves_in_order().into_iter().map(|key| self.key_move_text(key, names));
        let praise = self.praise.iter().map(|praise| praise.text(names));
        [self.summary(names)].into_iter().chain(keys).chain(praise).collect::<Vec<_>>().join("\n")
    }

    /// How the game ended, and how it came to that.
    pub fn summary(&self, names: Names<'_>) -> String {
        let ending = match &self.finish {
            Some(finish) => {
                let (winner, _) = names.of(finish.winner);
                sentences([finish.text(names), self.making_of_threats(winner)])
            }
            None => self.other_ending(names),
        };
        sentences([ending, self.standing(names), self.lack_of_a_turn()])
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
                Outlook::Win(moves) => {
                    format!("a win for {last_mover} in {}", counted(moves - 1, "move"))
                }
                Outlook::Loss(moves) => {
                    format!("a win for {next_mover} in {}", counted(moves, "move"))
                }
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

    fn lack_of_a_turn(&self) -> String {
        let has_own_moves = self.review.given() < self.review.game().ply();
        let is_won_on_board = self.finish.is_some() && self.review.is_proved();
        match self.decided_at().is_none() && has_own_moves {
            false => "",
            true if is_won_on_board && self.review.given() > 0 => {
                "The given opening had decided the game, and no move changed that."
            }
            true if is_won_on_board => "The win was there from the start, and was never let go.",
            true if self.review.is_proved() => {
                "Neither player made a move that changed the outcome."
            }
            true if self.key_moves.is_empty() => "No single move stands out as a mistake.",
            true => "",
        }
        .into()
    }
}
