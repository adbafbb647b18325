//! The class's checks for one bot, before it is handed in.

use std::fmt;
use std::path::PathBuf;

use connect4_arena::{Exam, Factory, PositionSet, Questions, printable};
use connect4_engine::notation::format_position;
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, Rules};

use crate::assessment::{Assessment, is_alike};
use crate::bot::{Bot, Fault};
use crate::files::Bundle;
use crate::matches::{Match, Tally, Terms, replayed};
use crate::submission::{Handed, is_agent_file};
use crate::{ClassError, LADDER, Settings, Status, ladder};

pub struct Check {
    pub player: PlayerSpec,
    pub rules: Rules,
    pub games: usize,
    pub positions: u64,
    pub seed: u64,
    /// Whether the question is if Kaggle would take it. Kaggle plays only whole games, from the
    /// empty board, and tries a new agent against itself.
    pub is_for_kaggle: bool,
    pub settings: Option<Settings>,
    pub factory: Factory,
}

/// It prints as the report that the student reads.
pub struct Verdict {
    rules: Rules,
    assessment: Assessment,
    matches: Vec<(&'static str, Match)>,
    is_for_kaggle: bool,
}

impl Check {
    pub fn run(&self, host: &dyn Host) -> Result<Verdict, ClassError> {
        let (rules, is_for_kaggle) = (self.rules, self.is_for_kaggle);
        let bot = self.bot()?;
        let questions = Questions::Drawn(PositionSet::Default, self.positions);
        let solve = || Exam::new(rules, &questions, self.seed, None, host, &mut |_| {});
        let exam = (!is_for_kaggle).then(solve).transpose()?;
        let mut assessment = match is_for_kaggle && !bot.is_kaggle_agent(host) {
            true => Assessment::failed(
                Status::NoBot,
                "Kaggle takes a .py file with an agent, or a .tar.gz with one as main.py at its top",
            ),
            false => Assessment::of(&bot, rules, exam.as_ref(), self.seed, host),
        };
        let mut matches = Vec::new();
        if assessment.status == Status::Ok && (is_for_kaggle || assessment.is_playing()) {
            let terms =
                Terms { rules, games: self.games, seed: self.seed, has_openings: !is_for_kaggle };
            let rungs = if is_for_kaggle { 1 } else { LADDER.len() };
            if is_for_kaggle {
                matches
                    .push(("itself", Match::play([&bot, &bot], Terms { games: 1, ..terms }, host)));
            }
            for (name, rung) in ladder::bots(&self.factory).into_iter().take(rungs) {
                matches.push((name, Match::play([&bot, &rung], terms, host)));
            }
        }
        let new_warnings: Vec<_> =
            bot.warnings().into_iter().filter(|own| !assessment.notes.contains(own)).collect();
        assessment.notes.extend(new_warnings);
        match host.should_stop() {
            true => Err(ClassError::Interrupted),
            false => Ok(Verdict { rules, assessment, matches, is_for_kaggle }),
        }
    }

    /// A plain agent runs where it lies, among its helpers, unless the course's settings apply.
    fn bot(&self) -> Result<Bot, ClassError> {
        let factory = match self.is_for_kaggle {
            true => self.factory.clone().with_kaggles_rules(),
            false => self.factory.clone(),
        };
        let path: &PathBuf = match self.player.kind() {
            PlayerKind::Bot { path, .. } => path,
            PlayerKind::Kaggle { path, .. } | PlayerKind::Matlab { path, .. }
                if self.settings.is_some() || !(self.is_for_kaggle || is_agent_file(path)) =>
            {
                path
            }
            _ => return Ok(Bot::of_spec(self.player.clone(), &factory)),
        };
        path.metadata().map_err(ClassError::in_file(path))?;
        let Settings { course, everyone: choice, readable, .. } =
            self.settings.clone().unwrap_or_default();
        let confinement =
            readable.iter().fold(factory.confinement().clone(), |own, path| own.reading(path));
        let handed = Handed { bundle: Bundle::of(path), course, choice };
        Ok(Bot::of_submission(handed, &factory.with_confinement(confinement)))
    }
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.assessment.status == Status::Ok && self.faults().is_empty()
    }

    /// The first for each cause, with the moves of its position.
    fn faults(&self) -> Vec<(&[u8], &Fault)> {
        let in_grade = self
            .assessment
            .grade
            .iter()
            .flat_map(|own| &own.faults)
            .map(|(moves, fault)| (&moves[..], fault));
        let games = self.matches.iter().flat_map(|(_, played)| &played.games);
        let in_games = games.filter_map(|game| Some((&game.moves[..], &game.forfeit.as_ref()?.1)));
        let mut faults: Vec<(&[u8], &Fault)> = Vec::new();
        for (moves, fault) in in_grade.chain(in_games) {
            if faults.iter().all(|(_, own)| !is_alike(own, fault)) {
                faults.push((moves, fault));
            }
        }
        faults
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indented = |text: &str| Vec::from_iter(text.lines().map(printable)).join("\n    ");
        let Assessment { status, bot, notes, cause, grade } = &self.assessment;
        bot.iter().try_for_each(|bot| writeln!(f, "The bot is {}.", printable(bot)))?;
        notes.iter().try_for_each(|note| writeln!(f, "{}", printable(note)))?;
        if let Some(cause) = cause {
            return writeln!(f, "It fails with {status}: {}", indented(cause));
        }
        if let Some(grade) = grade.as_ref().filter(|own| !own.is_retired) {
            let (percent, positions) = (100.0 * grade.kept_outcome, grade.positions);
            writeln!(f, "It keeps the best outcome in {percent:.0}% of {positions} positions.")?;
        }
        for (name, played) in self.matches.iter().filter(|(name, _)| *name != "itself") {
            let Tally { wins, draws, losses, .. } = Tally::of([played], self.rules);
            writeln!(f, "Against {name}: {wins} won, {draws} drawn, {losses} lost.")?;
        }
        for (moves, fault) in self.faults() {
            let position = format_position(&replayed(self.rules, moves));
            writeln!(f, "It forfeits in position {position}: {}", indented(&fault.cause))?;
        }
        f.write_str(match (self.passes(), self.is_for_kaggle) {
            (true, true) => "It passes: it played every game by Kaggle's rules.\n",
            (true, false) => "It passes: every answer was legal and in time.\n",
            (false, true) => "It fails by Kaggle's rules.\n",
            (false, false) => "It fails: each forfeit counts as a wrong move or a lost game.\n",
        })
    }
}
