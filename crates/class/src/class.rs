//! One run over a class, from its submissions to its folder.

use std::path::{Path, PathBuf};

use connect4_arena::Factory;
use connect4_engine::solver::Solver;
use connect4_engine::{Host, Rules};

use crate::assessment::Assessment;
use crate::bot::{Bot, Fault, FaultKind};
use crate::files::{Bundle, digest};
use crate::matches::{Match, Terms};
use crate::roster::{Roster, Student};
use crate::store::Store;
use crate::submission::Handed;
use crate::work::{Contender, Work};
use crate::{
    Allowance, ClassError, Download, Event, Formula, LADDER, Marks, Settings, Stage, Status,
    knockout, ladder, outputs, pairings, pseudonyms,
};

pub struct Class {
    pub download: Download,
    pub out: PathBuf,
    pub rules: Rules,
    /// For each match.
    pub games: usize,
    pub positions: u64,
    pub seed: u64,
    /// How many classmates each bot meets.
    pub opponents: Option<usize>,
    pub finalists: usize,
    pub jobs: usize,
    pub has_pseudonyms: bool,
    pub formula: Option<Formula>,
    pub settings: Settings,
    pub factory: Factory,
}

impl Class {
    pub fn run(&self, host: &dyn Host, watch: &mut dyn FnMut(Event)) -> Result<Marks, ClassError> {
        self.check()?;
        let roster = Roster::read(&self.download, &self.out, host)?;
        roster.notes.iter().for_each(|note| watch(Event::Note(note)));
        self.settings.check_names(&roster.students)?;
        let store = Store::open(&self.out)?;

        let settings =
            roster.shared.iter().fold(self.settings.clone(), |own, path| own.including(path));
        let confinement =
            self.factory.confinement().clone().hiding(&self.download.submissions).hiding(&self.out);
        let confinement = settings.readable.iter().fold(confinement, |own, path| own.reading(path));
        let factory = self.factory.clone().with_confinement(confinement);
        let entered: Vec<_> =
            roster.students.iter().map(|own| enter(own, &settings, &factory)).collect();
        let terms =
            Terms { rules: self.rules, games: self.games, seed: self.seed, has_openings: true };
        let (positions, jobs, limits) = (self.positions, self.jobs, factory.limits_as_text(false));
        let mut work = Work { store: &store, terms, positions, limits, jobs, host, watch };

        let mut assessed = work.assess(&Vec::from_iter(entered.iter().flatten()))?.into_iter();
        let assessments = entered.iter().map(|entry| match entry {
            Ok(_) => assessed.next().expect("each contender was assessed"),
            Err(cause) => Assessment::failed(Status::NoBot, cause),
        });
        let formula = self.formula.clone().or(settings.mark).unwrap_or_default();
        let mut marks =
            Marks::new(terms, formula, roster.students.iter().cloned().zip(assessments));
        let contender = |student: usize| entered[student].as_ref().expect("it plays");
        self.play_matches(&mut marks, &contender, &mut work)?;
        marks.rate()?;
        let seeds =
            marks.ranking().into_iter().filter(|&own| marks.students[own].assessment.is_playing());
        marks.final_rounds =
            knockout::play(seeds.take(self.finalists).collect(), self.rules, |pairs| {
                work.play(
                    Stage::Final,
                    &Vec::from_iter(pairs.iter().map(|pair| pair.map(contender))),
                )
            })?;
        if self.has_pseudonyms {
            let names =
                pseudonyms::of(roster.students.iter().map(|own| own.id.as_str()), &store.secret);
            marks.students.iter_mut().zip(names).for_each(|(own, name)| own.pseudonym = Some(name));
        }

        outputs::write(&marks, &self.out)?;
        let uploads = roster.uploads(&self.download, &outputs::outcomes(&marks));
        outputs::write_uploads(&uploads, &self.out)?;
        uploads.notes.iter().for_each(|note| watch(Event::Note(note)));
        Ok(marks)
    }

    fn check(&self) -> Result<(), ClassError> {
        let refuse = |cause| Err(ClassError::Usage(cause));
        if let Err(error) = Solver::check_rules(self.rules) {
            return refuse(format!("marks need the solver, and {error}"));
        }
        let whole = |path: &Path| path.canonicalize().ok();
        let Some(out) = whole(&self.out) else { return Ok(()) };
        let is_output = |input: &PathBuf| {
            *input == out || outputs::NAMES.iter().any(|name| input.starts_with(out.join(name)))
        };
        match self.download.inputs().into_iter().filter_map(whole).find(is_output) {
            Some(input) => refuse(format!(
                "{} would be written to; choose another folder for the results",
                input.display()
            )),
            None => Ok(()),
        }
    }

    /// Every bot's matches against the ladder, and those among classmates.
    fn play_matches<'c>(
        &self,
        marks: &mut Marks,
        contender: &impl Fn(usize) -> &'c Contender,
        work: &mut Work,
    ) -> Result<(), ClassError> {
        let ladder =
            ladder::bots(&self.factory).map(|(spec, bot)| Contender { bot, key: spec.into() });
        let students = &mut marks.students;
        let playing: Vec<_> =
            (0..students.len()).filter(|&own| students[own].assessment.is_playing()).collect();
        let ids: Vec<_> = playing.iter().map(|&own| students[own].id.as_str()).collect();
        let pairs = pairings::pair(&ids, self.opponents, self.seed);
        let pairs: Vec<_> =
            pairs.into_iter().map(|pair| pair.map(|place| playing[place])).collect();
        let climbs =
            playing.iter().flat_map(|&own| ladder.iter().map(move |rung| [contender(own), rung]));
        let all = climbs.chain(pairs.iter().map(|pair| pair.map(contender)));
        let mut played = work.play(Stage::Matches, &Vec::from_iter(all))?.into_iter();

        let retired = Fault { kind: FaultKind::Timeout, cause: "it was retired".to_owned() };
        for student in students.iter_mut().filter(|own| own.assessment.status == Status::Ok) {
            student.ladder = match student.assessment.is_playing() {
                true => played.by_ref().take(LADDER.len()).collect(),
                false => vec![Match::default().conceded(0, &retired, work.terms); LADDER.len()],
            };
        }
        marks.meetings = pairs.into_iter().zip(played).collect();
        Ok(())
    }
}

/// The student's bot, unless the files are too many or cannot be read.
fn enter(student: &Student, settings: &Settings, factory: &Factory) -> Result<Contender, String> {
    student.bundle.spend(Allowance::SUBMISSION)?;
    let choice = settings.choice_for(student);
    let adapter = choice.adapter.as_deref().map(Bundle::of).unwrap_or_default();
    let digests = [&student.bundle, &settings.course, &adapter].map(Bundle::digest);
    let mut parts = digests
        .into_iter()
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| format!("a file cannot be read: {error}"))?;
    parts.push(serde_json::to_string(&(&choice, &settings.readable)).unwrap_or_default());
    let handed = Handed { bundle: student.bundle.clone(), course: settings.course.clone(), choice };
    Ok(Contender { bot: Bot::of_submission(handed, factory), key: digest(&parts) })
}
