//! A reason in words. It names a better move only where that is the reason itself.

use connect4_engine::Score;

use super::Reason;
use crate::tactics::Finish;
use crate::words::{Names, counted, listed, whereabouts};
use crate::{Kind, Worth};

impl Reason {
    pub fn text(&self, names: Names<'_>) -> String {
        let (mover, opponent) = names.of(self.seat);
        let (place, moves) = (whereabouts(&self.cells), self.moves());
        let Some(first) = self.line.first().filter(|_| self.kind != Kind::Deep) else {
            return self.deep_text(names);
        };
        let finish = self.finish.as_ref().map_or(String::new(), |finish| finish.phrase(names));
        match self.kind {
            Kind::MissedWin => format!("{mover} could have won at once in column {first}."),
            Kind::MissedBlock => {
                format!("{opponent} is about to win in column {first}, and this does not block it.")
            }
            Kind::UnderThreat => format!(
                "This disc lands just beneath {opponent}’s winning cell {place}, so {opponent} can play on top of it and win."
            ),
            Kind::Fork => format!(
                "This allows a fork. After column {first}, {opponent} has winning cells {place}, and {mover} can block only one."
            ),
            Kind::Stack => format!(
                "This allows a stack. After column {first}, {opponent} has winning cells {place}. If {mover} blocks the lower one, {opponent} wins on top of it."
            ),
            Kind::ForcingRun => format!(
                "This allows a forcing run. {opponent} plays {}, and {mover} has to block each time. The run ends in {finish}.",
                self.attacking_moves()
            ),
            Kind::Zugzwang => format!(
                "This allows zugzwang. {opponent} plays column {first} and then answers every move, until {mover} has nothing left but to play beneath the winning cell {place}."
            ),
            Kind::HighStack => format!(
                "This allows a stack. After column {first}, {opponent} has winning cells {place}, and only has to fill that column: {mover} cannot block both."
            ),
            Kind::Trap => format!(
                "This allows a trap. After column {first}, {opponent} wins within {moves} moves whatever {mover} does, for example with {finish}."
            ),
            _ if moves == 2 => {
                format!("{mover} missed a forced win: column {first} makes {finish}.")
            }
            _ => format!(
                "{mover} missed a forced win. After {}, {opponent} has to block each time, and the run ends in {finish}.",
                self.attacking_moves()
            ),
        }
    }

    /// The same for somebody who is still looking for the move.
    pub fn teaser(&self, names: Names<'_>) -> String {
        match self.kind {
            Kind::MissedWin => "There is a move that wins at once.".into(),
            Kind::MissedAttack => "That lets a forced win slip.".into(),
            _ => self.text(names),
        }
    }

    /// What the better moves would have done, such as "Column 3 or 4 would have kept the draw."
    pub fn remedy(&self) -> String {
        let effect = match self.ruling.map(|ruling| ruling.best) {
            _ if self.kind.is_missed_chance() => return String::new(),
            Some(Worth::Proved(score)) if score > Score::DRAW => {
                "would have won, with perfect play"
            }
            Some(Worth::Proved(Score::DRAW)) => "would have held the draw",
            Some(Worth::Proved(_)) => "would have held out longer",
            _ => "was better",
        };
        format!("Column {} {effect}.", listed(self.better.iter(), "or"))
    }

    /// The winner's moves before the winning one.
    fn attacking_moves(&self) -> String {
        let columns = self.line.iter().step_by(2).take(self.moves() - 1);
        format!("columns {}", listed(columns, "and then"))
    }

    fn deep_text(&self, names: Names<'_>) -> String {
        let (mover, opponent) = names.of(self.seat);
        let consequence =
            match (self.ruling.map(|ruling| (ruling.best, ruling.played)), &self.finish) {
                (_, Some(finish)) => format!(
                    "with perfect play {opponent} now wins in {} moves, in the end by {}",
                    self.moves(),
                    finish.phrase(names)
                ),
                (Some((_, Worth::Proved(Score::DRAW))), _) => {
                    format!("it turns {mover}’s win into a draw")
                }
                (Some((_, played)), _) if played.is_sure() => {
                    format!("with perfect play {opponent} now wins")
                }
                (Some((best, played)), _) => format!(
                    "{mover}’s estimated chance falls from {} to {}",
                    best.estimate(),
                    played.estimate()
                ),
                (None, None) => format!("it helps {opponent}"),
            };
        let text = format!("There is no short reason, but {consequence}.");
        match self.reach {
            (own, better) if better > 2 * own && better > 3 => format!(
                "{text} This disc takes part in {}, and a better move in {better}.",
                counted(own, "possible line")
            ),
            _ => text,
        }
    }
}

impl Finish {
    /// Such as "a fork in columns 2 and 6".
    pub(crate) fn phrase(&self, names: Names<'_>) -> String {
        let (place, (_, loser)) = (whereabouts(&self.cells), names.of(self.winner));
        match self.kind {
            Kind::Zugzwang => format!("a threat {place}, which {loser} has to play beneath"),
            Kind::Fork | Kind::Stack => format!("{} {place}", self.kind.noun()),
            _ => format!("a threat {place}"),
        }
    }
}
