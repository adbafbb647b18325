//! A reason in words. It names a better move only where that is the reason itself, and tells of
//! moves that were not played as what can be, or would have been.

use connect4_engine::{Outlook, Score};
use connect4_net::Estimate;

use super::Reason;
use crate::words::{Names, counted, listed, sentences, whereabouts};
use crate::{Kind, Square, Worth};

impl Reason {
    pub fn text(&self, names: Names<'_>) -> String {
        match self.kind {
            Kind::Deep => self.deep_text(names),
            kind if kind.is_missed_chance() => self.missed_text(names),
            kind if kind.is_short() => self.allowed_text(names),
            _ => sentences([self.feature_text(names), self.need(names), self.parity(names)]),
        }
    }

    /// The same for somebody who is still looking for the move.
    pub fn teaser(&self, names: Names<'_>) -> String {
        match self.kind {
            Kind::MissedWin => "That misses a move that wins at once.".into(),
            Kind::MissedAttack => format!("That misses {}.", self.attack().noun()),
            Kind::MissedTrap => "That lets the win slip.".into(),
            Kind::MissedThreat => {
                format!("That misses a threat that {} needs.", names.of(self.seat).0)
            }
            _ => self.text(names),
        }
    }

    /// What the better moves would have done, such as "Column 3 or 4 would have held the draw."
    pub fn remedy(&self) -> String {
        let effect = match self.ruling.map(|ruling| ruling.best) {
            _ if self.kind.is_missed_chance() => return String::new(),
            Some(Worth::Proved(score)) if score > Score::DRAW => {
                "would have won, with perfect play"
            }
            Some(Worth::Proved(Score::DRAW)) => "would have held the draw",
            Some(Worth::Proved(_)) => "would have held out longer",
            _ if self.kind.is_short() => "would not have allowed that",
            _ => "was better, by the estimates",
        };
        let block = if self.kind == Kind::OpenLine { "blocks that line, and " } else { "" };
        format!("Column {} {block}{effect}.", listed(self.better.iter(), "or"))
    }

    fn allowed_text(&self, names: Names<'_>) -> String {
        let ((mover, opponent), first) = (names.of(self.seat), self.line[0]);
        let (place, finish) = (whereabouts(&self.cells), self.finish_phrase(names));
        match self.kind {
            Kind::MissedBlock => {
                format!("{opponent} is about to win in column {first}, and this does not block it.")
            }
            Kind::UnderThreat => format!(
                "This disc lands just beneath {opponent}’s winning cell {place}, so {opponent} can play on top of it and win."
            ),
            Kind::Fork => format!(
                "This allows a fork. {opponent} can play column {first} and get winning cells {place}, and {mover} can block only one."
            ),
            Kind::Stack => format!(
                "This allows a stack. {opponent} can play column {first} and get winning cells {place}. If {mover} blocks the lower one, {opponent} wins on top of it."
            ),
            Kind::ForcingRun => format!(
                "This allows a forcing run. {opponent} can play {}, and {mover} has to block each time. The run would end in {finish}.",
                self.attacking_moves()
            ),
            Kind::Zugzwang => format!(
                "This allows zugzwang. {opponent} can play column {first}, and then wins whatever {mover} does. For example, {mover} runs out of safe moves and has to play beneath the winning cell {place}."
            ),
            Kind::HighStack => format!(
                "This allows a stack. {opponent} can play column {first} and get winning cells {place}. {opponent} then wins by filling that column, since {mover} cannot block both."
            ),
            _ => format!(
                "This allows a trap. {opponent} can play column {first}, and wins within {} moves whatever {mover} does, for example with {finish}.",
                self.moves
            ),
        }
    }

    fn missed_text(&self, names: Names<'_>) -> String {
        let ((mover, opponent), first) = (names.of(self.seat), self.line[0]);
        let (place, finish) = (whereabouts(&self.cells), self.finish_phrase(names));
        match self.kind {
            Kind::MissedWin => format!("{mover} could have won at once in column {first}."),
            Kind::MissedAttack if self.moves == 2 => format!(
                "{mover} missed {}: column {first} would have made winning cells {place}.",
                self.attack().noun()
            ),
            Kind::MissedAttack => format!(
                "{mover} missed a forcing run: {}, with {opponent} blocking each time, would have ended in {finish}.",
                self.attacking_moves()
            ),
            Kind::MissedTrap => format!(
                "{mover} missed a forced win: column {first} would have won whatever {opponent} did, for example with {finish}."
            ),
            _ => {
                let how = match self.moves {
                    1 => format!("column {first} would have made one {place}"),
                    moves => format!(
                        "starting with column {first}, {mover} could have forced one {place} within {moves} moves"
                    ),
                };
                sentences([format!("{mover} missed a threat: {how}."), self.need(names)])
            }
        }
    }

    fn feature_text(&self, names: Names<'_>) -> String {
        let ((mover, opponent), place) = (names.of(self.seat), whereabouts(&self.cells));
        let first = self.line.first().map_or(String::new(), ToString::to_string);
        let threat = match self.moves {
            1 => format!("{opponent} can play column {first} and get a threat {place}."),
            moves => format!(
                "Starting with column {first}, {opponent} can force a threat {place} within {moves} moves."
            ),
        };
        match (self.kind, self.undercut_threat()) {
            (_, Some(upper)) => format!(
                "This lets {mover}’s threat {} be undercut. {threat} A column fills from the bottom, so that cell comes first.",
                whereabouts(&[upper])
            ),
            (Kind::SpoiledThreat, _) => format!(
                "This spoils {mover}’s own threat {place}: the disc lands just beneath it, so {opponent} can block it."
            ),
            (Kind::OpenLine, _) => {
                format!("This leaves {opponent}’s line {} open.", span(&self.cells))
            }
            (Kind::BlockedLine, _) => format!(
                "{opponent} can now play column {first}, which blocks {mover}’s line {}.",
                span(&self.cells)
            ),
            (kind, _) => format!("This {}. {threat}", kind.label()),
        }
    }

    /// What hangs on the cell or the line.
    fn need(&self, names: Names<'_>) -> String {
        let Some((played, best)) = self.outlooks() else { return String::new() };
        let is_own = self.owner == self.seat;
        let (outlook, needs) = if is_own { (best, "needed") } else { (played, "needs") };
        let what = if self.kind.is_about_a_line() { "line" } else { "cell" };
        let aim = if outlook == Outlook::Draw { "hold the draw" } else { "win" };
        format!("{} {needs} that {what} to {aim}.", names.of(self.owner).0)
    }

    /// Why the row of the opponent's threat matters, where it does.
    fn parity(&self, names: Names<'_>) -> String {
        let (Kind::OddThreat | Kind::EvenThreat, [threat]) = (self.kind, &self.cells[..]) else {
            return String::new();
        };
        let rules = self.before.rules();
        let discs_before = rules.cells() - rules.rows() + threat.row - 1;
        match discs_before % 2 == self.seat.index() {
            true => format!(
                "If the other columns fill up, it is {} who has to play beneath it.",
                names.of(self.seat).0
            ),
            false => String::new(),
        }
    }

    fn deep_text(&self, names: Names<'_>) -> String {
        let (mover, opponent) = names.of(self.seat);
        let start = self.reply().map_or(String::new(), |it| format!(", starting in column {it}"));
        let outcome = match (self.outlooks(), self.ruling) {
            (Some((Outlook::Loss(moves), _)), _) => {
                format!(
                    "With perfect play, {opponent} now wins in {}{start}.",
                    counted(moves, "move")
                )
            }
            (Some((Outlook::Win(moves), Outlook::Win(best))), _) => format!(
                "{mover} still wins, but {opponent} can make it take {moves} moves instead of {best}{start}."
            ),
            (Some(_), _) => format!("With perfect play, {opponent} now holds the draw{start}."),
            (None, Some(ruling)) if ruling.played.estimate() == Estimate::LOSS => {
                format!("With perfect play, {opponent} now wins.")
            }
            (None, Some(ruling)) => format!(
                "{mover}’s estimated chance falls from {} to {}.",
                ruling.best.estimate(),
                ruling.played.estimate()
            ),
            (None, None) => String::new(),
        };
        let detail = match (self.is_line_shown(), &self.finish, self.poor_reach()) {
            (true, Some(finish), _) => format!("Play may end in {}.", finish.phrase(names)),
            (true, None, _) => "The board then fills up without a line.".into(),
            (false, _, Some((own, better))) => format!(
                "This disc takes part in {}, and a better move in {better}.",
                counted(own, "possible line")
            ),
            (false, _, None) => String::new(),
        };
        sentences([outcome, detail])
    }

    fn finish_phrase(&self, names: Names<'_>) -> String {
        self.finish.as_ref().map_or(String::new(), |finish| finish.phrase(names))
    }

    /// The winner's moves before the winning one.
    fn attacking_moves(&self) -> String {
        let columns = self.line.iter().step_by(2).take(self.moves - 1);
        format!("columns {}", listed(columns, "and then"))
    }
}

/// Such as "from column 2, row 1 to column 5, row 4".
fn span(line: &[Square]) -> String {
    let [[from, low], [to, high]] = [line[0].numbers(), line[line.len() - 1].numbers()];
    format!("from column {from}, row {low} to column {to}, row {high}")
}
