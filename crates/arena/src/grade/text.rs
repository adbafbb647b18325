//! A grade in a terminal.

use std::collections::BTreeSet;
use std::fmt;

use connect4_engine::Score;
use connect4_engine::notation::draw_board;

use super::marks::{Accuracy, Grade, Miss};
use crate::text::{aligned, counted, indented, printable};

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = counted(self.overall.positions, "position");
        let (rules, seed) = (self.rules, self.seed);
        match self.set {
            "default" => {
                writeln!(f, "{positions} where the choice matters, on {rules}, seed {seed}")
            }
            "own" => writeln!(f, "{positions} of your own, on {rules}"),
            set => writeln!(f, "{positions} of the {set} set, on {rules}, seed {seed}"),
        }?;
        let kept = self.table(|own| (own.kept_outcome, own.kept_outcome_error));
        write!(f, "\nMoves that keep the best outcome (percent, ±95%)\n{kept}")?;
        let perfect = self.table(|own| (own.perfect, own.perfect_error));
        write!(f, "\nPerfect moves: the fastest win, or the draw\n{perfect}")?;
        if self.everyone().any(|grade| !grade.errors.is_empty()) {
            write!(f, "\nMisses by kind\n{}", self.errors_table())?;
        }
        if self.forfeits > 0 {
            let positions = counted(self.forfeits, "position");
            writeln!(
                f,
                "\n{} forfeited in {positions}, counted as misses.",
                printable(&self.player)
            )?;
        }
        if !self.worst_misses.is_empty() {
            writeln!(f, "\nThe worst misses")?;
        }
        self.worst_misses.iter().try_for_each(|miss| write!(f, "\n{}", describe(miss)))
    }
}

impl Grade {
    fn everyone(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.baselines)
    }

    /// The parts of the positions that have a column of their own, each with its heading.
    fn parts(&self) -> impl Iterator<Item = (String, &Accuracy)> {
        let matters = (1..self.overall.positions).contains(&self.choice_matters.positions);
        let matters = matters.then_some(("choice matters", &self.choice_matters));
        let parts =
            matters.into_iter().chain(self.phases.iter().map(|own| (own.phase, &own.accuracy)));
        let parts =
            parts.map(|(name, accuracy)| (format!("{name} ({})", accuracy.positions), accuracy));
        [("all".to_owned(), &self.overall)].into_iter().chain(parts)
    }

    fn table(&self, figure: impl Fn(&Accuracy) -> (f64, f64)) -> String {
        let mut rows = vec![row(String::new(), self.parts().map(|(heading, _)| heading))];
        for (place, grade) in self.everyone().enumerate() {
            let cells = grade
                .parts()
                .map(|(_, accuracy)| figure(accuracy))
                .map(|(share, error)| format!("{:5.1} ± {:3.1}", 100.0 * share, 100.0 * error));
            let mark = if place == 0 { '>' } else { ' ' };
            rows.push(row(format!("{mark} {}", printable(&grade.player)), cells));
        }
        aligned(&rows, 1)
    }

    fn errors_table(&self) -> String {
        let faults: BTreeSet<_> =
            self.everyone().flat_map(|grade| &grade.errors).map(|own| own.fault).collect();
        let names = self.everyone().map(|grade| printable(&grade.player));
        let mut rows = vec![row("  The move".to_owned(), names)];
        for fault in faults {
            let count = |grade: &Self| {
                let found = grade.errors.iter().find(|own| own.fault == fault);
                found.map_or(0, |own| own.count).to_string()
            };
            rows.push(row(format!("  {}", fault.label()), self.everyone().map(count)));
        }
        aligned(&rows, 1)
    }
}

fn row(name: String, cells: impl Iterator<Item = String>) -> Vec<String> {
    [name].into_iter().chain(cells).collect()
}

fn describe(miss: &Miss) -> String {
    let outlook = |score| Score::new(score).outlook(&miss.game);
    let best: Vec<_> = miss.best_columns.iter().map(usize::to_string).collect();
    let played = match miss.column.zip(miss.score) {
        Some((column, score)) => format!("It played {column} ({})", outlook(score)),
        None => "It forfeited".to_owned(),
    };
    format!(
        "Position {}, player {} to move\n{}{played}; best is {} ({}).\n{}",
        miss.position,
        miss.game.to_move(),
        indented(&draw_board(&miss.game)),
        best.join(" or "),
        outlook(miss.best_score),
        indented(miss.cause.as_deref().unwrap_or_default()),
    )
}
