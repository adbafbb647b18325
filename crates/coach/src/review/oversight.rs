//! Moves that pass over a win or lose at once. In theory such a move may only make a win slower or a
//! loss quicker, but "inaccuracy" is not what people would call it.

use connect4_engine::solver::Verdict;

use super::{Judgement, Review, Tally};
use crate::{Kind, Reason};

struct Oversight {
    kind: Kind,
    name: &'static str,
    plural: &'static str,
}

const OVERSIGHTS: [Oversight; 3] = [
    Oversight { kind: Kind::MissedWin, name: "missed win", plural: "missed wins" },
    Oversight { kind: Kind::MissedBlock, name: "missed block", plural: "missed blocks" },
    Oversight { kind: Kind::UnderThreat, name: "beneath a threat", plural: "beneath a threat" },
];

impl Tally {
    /// Such as "2 missed blocks", for each sort that there was.
    pub fn oversights_in_words(&self) -> Vec<String> {
        let counts = OVERSIGHTS.iter().zip(self.oversights).filter(|&(_, count)| count > 0);
        let words = |(sort, count): (&Oversight, usize)| {
            format!("{count} {}", if count == 1 { sort.name } else { sort.plural })
        };
        counts.map(words).collect()
    }
}

impl Review {
    /// What people read in place of the move's verdict, where that is too mild or not known.
    pub fn oversight(&self, index: usize) -> Option<&'static str> {
        self.oversight_rank(index).map(|rank| OVERSIGHTS[rank].name)
    }

    /// Its place in `OVERSIGHTS`.
    pub(super) fn oversight_rank(&self, index: usize) -> Option<usize> {
        let judgement = self.judgements[index];
        if judgement != Judgement::Unsolved && judgement.verdict() != Some(Verdict::Inaccuracy) {
            return None;
        }
        let (before, column) = (self.before(index), self.column(index));
        let wins = before.winning_columns(before.to_move());
        let kind = match wins.is_empty() {
            true => Reason::of_loss_at_once(&before, column)?.kind,
            false => (!wins.contains(column)).then_some(Kind::MissedWin)?,
        };
        OVERSIGHTS.iter().position(|oversight| oversight.kind == kind)
    }
}
