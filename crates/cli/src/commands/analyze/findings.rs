//! An analysed position in words, and in JSON.

use std::{fmt, io};

use clap::builder::styling::{AnsiColor, Style};
use connect4_coach::{Appraisal, Kind, Names, Worth, threats};
use connect4_engine::notation::{draw_board, format_position};
use connect4_engine::{Column, Game, Outcome, Score};
use connect4_net::Estimate;
use serde::{Serialize, Serializer};

use crate::output::{self, ESTIMATES_NOTE};
use crate::reasons::{self, ReasonFields, ThreatFields};

pub struct Findings {
    pub appraisal: Appraisal,
    /// Whether the JSON has the fields of `--think`.
    pub has_estimates: bool,
    pub follows_another: bool,
}

impl Findings {
    fn game(&self) -> &Game {
        self.appraisal.analysis.game()
    }

    fn worths(&self) -> impl Iterator<Item = Option<Worth>> {
        self.appraisal.analysis.worths().iter().copied()
    }

    fn write_columns(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, best) = (self.game(), self.appraisal.analysis.best_columns());
        let has_scores = self.worths().flatten().any(|worth| worth.score().is_some());
        let heading = if has_scores { "  Score" } else { "" };
        writeln!(f, "Column  For player {}{heading}", game.to_move())?;
        for (column, worth) in game.rules().all_columns().zip(self.worths()) {
            let Some(worth) = worth else {
                writeln!(f, "{column:>6}  full")?;
                continue;
            };
            let style = output::style_for(&io::stdout(), style_of(worth));
            let score = worth.score().map(|score| score.to_string()).unwrap_or_default();
            let score = if has_scores { format!("  {score:>5}") } else { score };
            let kind = self.appraisal.reasons[column.index()].as_ref().map(|reason| reason.kind);
            let why = kind.filter(|&kind| kind != Kind::Deep).map_or("", Kind::label);
            let (label, mark) =
                (worth.label(game), if best.contains(column) { "best" } else { why });
            let row = format!("{column:>6}  {style}{label:12}{style:#}{score}  {mark}");
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}

fn style_of(worth: Worth) -> Style {
    match worth.estimate() {
        Estimate::WIN => AnsiColor::Green.on_default(),
        Estimate::LOSS => AnsiColor::Red.on_default(),
        _ => Style::new(),
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, mover) = (self.game(), self.game().to_move());
        if self.follows_another {
            writeln!(f)?;
        }
        writeln!(f, "Position {}\n\n{}\n", format_position(game), draw_board(game))?;
        match game.outcome() {
            Some(Outcome::Win(seat)) => return write!(f, "The game is over: player {seat} won."),
            Some(Outcome::Draw) => return write!(f, "The game is over: it is a draw."),
            None => {}
        }
        if let Some(worth) = self.appraisal.analysis.worth() {
            let lead = if worth.is_sure() { "With perfect play it is" } else { "It is" };
            let phrase = worth.phrase(game);
            let is_draw = worth.score() == Some(Score::DRAW);
            let whose = if is_draw { String::new() } else { format!(" for player {mover}") };
            writeln!(f, "Player {mover} to move. {lead} {phrase}{whose}.\n")?;
        }
        self.write_columns(f)?;
        if let Some(threats) = reasons::list_threats(game, Names::NUMBERED) {
            writeln!(f, "\n{threats}")?;
        }
        write!(f, "\n{} line:", if self.appraisal.is_line_proved { "Best" } else { "Likely" })?;
        self.appraisal.line.iter().try_for_each(|column| write!(f, " {column}"))?;
        if !self.worths().flatten().all(Worth::is_sure) {
            write!(f, "\n\n{ESTIMATES_NOTE}\nA longer --think searches deeper.")?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Fields {
    position: String,
    player: usize,
    score: Option<i16>,
    columns: Vec<Option<i16>>,
    outlooks: Vec<Option<String>>,
    best_columns: Vec<usize>,
    line: Vec<usize>,
    threats: Vec<ThreatFields>,
    reasons: Vec<Option<ReasonFields>>,
    #[serde(flatten)]
    estimates: Option<EstimateFields>,
}

#[derive(Serialize)]
struct EstimateFields {
    proved: bool,
    estimate: Option<f64>,
    estimates: Vec<Option<f64>>,
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, worth) = (self.game(), self.appraisal.analysis.worth());
        let scores = || self.worths().map(|worth| worth?.score());
        let expected = |worth: Option<Worth>| Some(worth?.estimate().expected());
        let score = worth.and_then(Worth::score);
        let fields = Fields {
            position: format_position(game),
            player: game.to_move().number(),
            score: score.map(Score::value),
            columns: scores().map(|score| score.map(Score::value)).collect(),
            outlooks: scores().map(|score| Some(score?.outlook(game).to_string())).collect(),
            best_columns: self
                .appraisal
                .analysis
                .best_columns()
                .iter()
                .map(Column::number)
                .collect(),
            line: self.appraisal.line.iter().map(|column| column.number()).collect(),
            threats: threats(game).into_iter().map(ThreatFields::from).collect(),
            reasons: (self.appraisal.reasons.iter())
                .map(|reason| reason.as_ref().map(ReasonFields::from))
                .collect(),
            estimates: self.has_estimates.then(|| EstimateFields {
                proved: score.is_some(),
                estimate: expected(worth),
                estimates: self.worths().map(expected).collect(),
            }),
        };
        fields.serialize(serializer)
    }
}
