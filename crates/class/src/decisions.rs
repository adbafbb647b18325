//! A bot's worst decisions, with the coach's reasons.

use connect4_coach::{Kind, Names, Reason, Ruling, Worth};
use connect4_engine::solver::Verdict;
use connect4_engine::{Column, Rules, Score};
use serde::{Deserialize, Serialize};

use crate::matches::numbers;

const MOST_SHOWN: usize = 6;

/// A move that gave away a win or a draw. Columns and rows count from 1.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Decision {
    pub moves: Vec<u8>,
    pub column: usize,
    pub better: Vec<usize>,
    pub cells: Vec<[usize; 2]>,
    /// The seat that would win in those cells. A grade from an earlier version lacks it.
    pub owner: Option<usize>,
    pub text: String,
}

/// One of a grade's worst misses, as its JSON has it.
#[derive(Deserialize)]
pub struct Miss {
    position: String,
    column: Option<usize>,
    score: Option<i16>,
    best_score: i16,
    best_columns: Vec<usize>,
}

/// The plainest error of each kind comes first, since six of one kind teach no more than one.
pub fn worst(rules: Rules, misses: Vec<Miss>) -> Vec<Decision> {
    let reasoned = misses.iter().filter_map(|miss| miss.decision(rules));
    let mut kinds_before = Vec::new();
    let mut ranked = Vec::from_iter(reasoned.map(|(kind, decision)| {
        let earlier = kinds_before.iter().filter(|&&own| own == kind).count();
        kinds_before.push(kind);
        ((kind == Kind::Deep, earlier, kind), decision)
    }));
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().take(MOST_SHOWN).map(|(_, decision)| decision).collect()
}

impl Miss {
    fn decision(&self, rules: Rules) -> Option<(Kind, Decision)> {
        let game = connect4_engine::notation::Parser::new(rules).parse(&self.position).ok()?;
        let (played, best) = (Score::new(self.score?), Score::new(self.best_score));
        let ruling = Ruling {
            verdict: Verdict::of(played, best),
            played: Worth::Proved(played),
            best: Worth::Proved(best),
            best_columns: self
                .best_columns
                .iter()
                .filter_map(|&own| Column::from_number(own))
                .collect(),
        };
        let reason = Reason::of(&game, Column::from_number(self.column?)?, Some(ruling))?;
        let text = format!("{} {}", reason.text(Names(["Red", "Yellow"])), reason.remedy());
        let decision = Decision {
            moves: numbers(&game),
            column: self.column?,
            better: self.best_columns.clone(),
            cells: reason.cells.iter().map(|cell| cell.numbers()).collect(),
            owner: Some(reason.owner().number()),
            text: text.trim_end().to_owned(),
        };
        Some((reason.kind, decision))
    }
}
