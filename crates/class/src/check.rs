//! The class's checks for one bot, before it is handed in.

use std::fmt;
use std::sync::Arc;

use connect4_arena::Factory;
use connect4_arena::inner::{Exam, PositionSet, Questions, printable};
use connect4_engine::notation::format_position;
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, Rules};

use crate::assessment::Assessment;
use crate::bot::{Bot, Fault, first_of_each};
use crate::courses::PLAIN;
use crate::files::Bundle;
use crate::matches::{Match, Tally, Terms, replayed};
use crate::submission::{Handed, with_helpers};
use crate::transcripts::Case;
use crate::venue::Venue;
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
    pub settings: Settings,
    pub cases: Vec<Case>,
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
        let (bot, notes) = self.bot()?;
        let questions = Questions::Drawn(PositionSet::Default, self.positions);
        let solve = || Exam::new(rules, &questions, self.seed, None, host, &mut |_| {});
        let exam = (!is_for_kaggle).then(solve).transpose()?;
        let mut assessment = match is_for_kaggle && !bot.is_kaggle_agent(host) {
            true => Assessment::failed(
                Status::NoBot,
                "Kaggle takes a .py file with an agent, or a .tar.gz with one as main.py at its top",
            ),
            false => Assessment::of(&bot, || exam.as_ref(), self.seed, host),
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
            for (name, rung) in ladder::bots(&bot.venue).into_iter().take(rungs) {
                matches.push((name, Match::play([&bot, &rung], terms, host)));
            }
        }
        let new_warnings: Vec<_> =
            bot.warnings().into_iter().filter(|own| !assessment.notes.contains(own)).collect();
        assessment.notes.extend(new_warnings.into_iter().chain(notes));
        match host.should_stop() {
            true => Err(ClassError::Interrupted),
            false => Ok(Verdict { rules, assessment, matches, is_for_kaggle }),
        }
    }

    /// A file is run as a submission, unless its spec has options of its own. The notes tell what
    /// was added to it or left out.
    fn bot(&self) -> Result<(Bot, Vec<String>), ClassError> {
        let Settings { included, everyone: mut choice, readable, .. } = self.settings.clone();
        let confinement = self.factory.confinement().clone();
        let confinement = readable.iter().fold(confinement, |own, path| own.reading(path));
        let factory = match self.is_for_kaggle {
            true => self.factory.clone().with_kaggles_rules(),
            false => self.factory.clone(),
        };
        let factory = factory.with_confinement(confinement);
        let venue = Arc::new(Venue::new(factory, self.rules, self.cases.clone()));
        let path = match self.player.kind() {
            PlayerKind::Bot { path, .. } | PlayerKind::Matlab { path, difficulty: None, .. } => {
                path
            }
            PlayerKind::Kaggle { path, function, overage: None, .. }
                if function.is_none() || !self.is_for_kaggle =>
            {
                choice.function = function.clone().or(choice.function);
                path
            }
            _ => return Ok((Bot::of_spec(self.player.clone(), &venue), Vec::new())),
        };
        path.metadata().map_err(ClassError::in_file(path))?;
        let is_for_kaggle = self.is_for_kaggle;
        let bundle = if path.is_file() { with_helpers(path) } else { Bundle::of(path) };
        if path.is_file() && bundle.files.len() > 1 {
            choice.bot = path.file_name().map(|own| own.to_string_lossy().into_owned());
        }
        let notes = bundle.notes.clone();
        Ok((Bot::of_submission(Handed { bundle, included, choice, is_for_kaggle }, &venue), notes))
    }
}

impl Verdict {
    pub fn passes(&self) -> bool {
        let has_right_output =
            self.assessment.transcripts.iter().all(|own| own.matched() == own.cases.len());
        self.assessment.status == Status::Ok
            && self.faults().is_empty()
            && has_right_output
            && !self.assessment.lacks_a_statement()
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
        first_of_each(in_grade.chain(in_games), usize::MAX)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indented = |text: &str| Vec::from_iter(text.lines().map(printable)).join("\n    ");
        let Assessment { status, bot, notes, cause, grade, doubts, transcripts, .. } =
            &self.assessment;
        bot.iter().try_for_each(|bot| writeln!(f, "The bot is {}.", printable(bot)))?;
        if *self.assessment.course() != PLAIN {
            writeln!(f, "Its course is {}.", self.assessment.course())?;
        }
        let skipped = self.assessment.own_skipped().map(ToString::to_string);
        let remarks = notes.iter().chain(doubts).cloned().chain(skipped);
        remarks.into_iter().try_for_each(|note| writeln!(f, "{}", printable(&note)))?;
        if let Some(own) = transcripts {
            for (name, difference) in
                own.cases.iter().filter_map(|it| Some((&it.name, it.difference.as_ref()?)))
            {
                writeln!(f, "In the case \"{name}\": {}", difference.in_words())?;
            }
            let verdict = if self.passes() { "passes" } else { "fails" };
            return writeln!(
                f,
                "It {verdict}: its output is right in {} of {} cases.",
                own.matched(),
                own.cases.len()
            );
        }
        if let Some(cause) = cause {
            return match status {
                Status::Unmarked => {
                    writeln!(f, "This machine cannot check it: {}", indented(cause))
                }
                _ => writeln!(f, "It fails with {status}: {}", indented(cause)),
            };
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
            (false, false) if self.faults().is_empty() => {
                "It fails: a skipped statement matters to the bot, or does what no bot may do.\n"
            }
            (false, false) => "It fails: each forfeit counts as a wrong move or a lost game.\n",
        })
    }
}
