//! What a run has found of each student, with the ratings and the marks that follow from it.

use std::collections::HashMap;

use connect4_arena::Standings;
use connect4_arena::inner::printable;
use connect4_engine::record::{GameRecord, unique_names};

use crate::assessment::Assessment;
use crate::bot::{Fault, FaultKind};
use crate::formula::Figures;
use crate::knockout::Tie;
use crate::matches::{Match, Tally, Terms, records};
use crate::referee::Pace;
use crate::reference::{Agreement, Reference};
use crate::roster::{Member, Student};
use crate::{ClassError, Formula, LADDER, Status, machine, pseudonyms};

/// Ratings that differ by less are equal, but for the rounding in their fit.
const LEAST_GAP: f64 = 0.05;
const STARVED: &str = "the machine was so busy that the bot, which plays by the clock, had less \
    than a third of a processor";

pub struct Marks {
    pub students: Vec<Marked>,
    pub(crate) terms: Terms,
    pub(crate) reference: Option<Reference>,
    /// The matches among classmates.
    pub(crate) meetings: Vec<([usize; 2], Match)>,
    pub(crate) final_rounds: Vec<Vec<Tie>>,
}

#[derive(Default)]
pub struct Marked {
    pub name: String,
    pub id: String,
    /// Who shares the mark, if the work is a group's.
    pub members: Vec<Member>,
    /// The name in the games, which is nobody else's.
    pub player: String,
    /// It is `None` for the status `unmarked`.
    pub mark: Option<f64>,
    /// Against the ladder alone, so that no classmate can change it.
    pub elo: Option<Rating>,
    /// From all games.
    pub(crate) class_elo: Option<Rating>,
    /// What the teacher should check that has nothing to do with the bot's play.
    pub(crate) doubts: Vec<String>,
    pub(crate) is_late: bool,
    pub(crate) pseudonym: String,
    pub(crate) assessment: Assessment,
    /// A match against each player of the ladder, in which the student is side 0.
    pub(crate) ladder: Vec<Match>,
    pub(crate) ladder_tally: Tally,
    pub(crate) agreement: Option<Agreement>,
    pub(crate) pace: Pace,
    /// That of its mark.
    pub(crate) formula: Option<Formula>,
}

#[derive(Clone, Copy)]
pub struct Rating {
    pub elo: f64,
    pub error: Option<f64>,
}

impl Marks {
    pub(crate) fn new(
        terms: Terms,
        students: impl Iterator<Item = (Student, Assessment)>,
        secret: &str,
        reference: Option<Reference>,
    ) -> Self {
        let students: Vec<_> = students.collect();
        let mut namesakes = HashMap::<&str, usize>::new();
        students.iter().for_each(|(student, _)| *namesakes.entry(&student.name).or_default() += 1);
        let names =
            students.iter().map(|(Student { name, id, .. }, _)| match namesakes[name.as_str()] {
                1 => name.clone(),
                _ => format!("{name} ({})", printable(id)),
            });
        let players =
            unique_names(&Vec::from_iter(LADDER.iter().map(|rung| rung.0.to_owned()).chain(names)));
        let pseudonyms = pseudonyms::of(students.iter().map(|(own, _)| own.id.as_str()), secret);
        let names = players.into_iter().skip(LADDER.len()).zip(pseudonyms);
        let marked =
            |((student, mut assessment), (player, pseudonym)): ((Student, Assessment), _)| {
                let Student { name, id, members, doubts, is_late, bundle, .. } = student;
                assessment.notes.splice(..0, bundle.notes);
                Marked {
                    name,
                    id,
                    members,
                    player,
                    doubts,
                    is_late,
                    pseudonym,
                    assessment,
                    ..Marked::default()
                }
            };
        let students = students.into_iter().zip(names).map(marked).collect();
        let mut marks = Self { students, terms, reference, meetings: vec![], final_rounds: vec![] };
        marks.doubt_other_courses();
        marks
    }

    /// Works out the ratings and the marks from the matches.
    pub(crate) fn rate(&mut self, formula: Option<&Formula>) -> Result<(), ClassError> {
        let is_marked = |&own: &usize| self.students[own].status() == Status::Ok;
        self.meetings.retain(|(pair, _)| pair.iter().all(is_marked));
        let (games, rules) = (self.games(), self.terms.rules);
        let rated = |games| Standings::of_games(games)?.anchored(&LADDER);
        let whole = (!games.is_empty()).then(|| rated(games)).transpose()?;
        for student in &mut self.students {
            if let (Some(grade), Some(whole)) = (&student.assessment.grade, &whole) {
                let own = rated(records(student.climbs(), rules))?;
                [student.elo, student.class_elo] = [&own, whole].map(|table| {
                    let line = table.players().iter().find(|line| line.name() == student.player)?;
                    Some(Rating { elo: line.elo(), error: line.elo_error() })
                });
                student.ladder_tally = Tally::of(&student.ladder, rules);
                student.agreement = self.reference.as_ref().map(|own| own.answers.compare(grade));
            }
            student.settle(formula, self.reference.as_ref());
        }
        Ok(())
    }

    /// All games but the final's, which repeats some of them.
    pub(crate) fn games(&self) -> Vec<GameRecord> {
        let names = |pair: &[usize; 2]| pair.map(|own| self.students[own].player.as_str());
        let meetings = self.meetings.iter().map(|(pair, played)| (names(pair), played));
        records(self.students.iter().flat_map(Marked::climbs).chain(meetings), self.terms.rules)
    }

    /// The places of the students who have a rank, the strongest first. Equals stand in the order
    /// of their pseudonyms, which tells nothing of their names.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranked =
            Vec::from_iter((0..self.students.len()).filter(|&own| self.rank(own).is_some()));
        ranked.sort_by_cached_key(|&own| (self.rank(own), &self.students[own].pseudonym));
        ranked
    }

    /// Equal results share a rank.
    pub(crate) fn rank(&self, student: usize) -> Option<usize> {
        let (own, others) = (self.students[student].standing()?, self.students.iter());
        let is_ahead = |other: &(bool, f64)| *other > (own.0, own.1 + LEAST_GAP);
        Some(1 + others.filter_map(Marked::standing).filter(is_ahead).count())
    }

    pub fn champion(&self) -> Option<&Marked> {
        Some(&self.students[self.final_rounds.last()?.first()?.winner])
    }
}

impl Marked {
    pub fn status(&self) -> Status {
        self.assessment.status
    }

    /// In its grade and against the ladder.
    pub fn forfeits(&self) -> usize {
        self.assessment.grade.as_ref().map_or(0, |grade| grade.forfeits as usize)
            + self.ladder_tally.forfeits
    }

    /// The games that it forfeited by playing, each with its moves.
    pub(crate) fn ladder_faults(&self) -> impl Iterator<Item = (&Vec<u8>, &Fault)> {
        let games = self.ladder.iter().flat_map(|own| &own.games);
        let games = games.filter(|_| self.assessment.is_playing());
        games.filter_map(|game| Some((&game.moves, game.fault_of(0)?)))
    }

    /// How often it failed in this way, in its grade and against the ladder.
    pub(crate) fn failures(&self, kind: FaultKind) -> usize {
        let in_grade = self.assessment.grade.iter().flat_map(|grade| grade.failures());
        let in_games = self.ladder_faults().map(|(_, fault)| fault.kind);
        in_grade.chain(in_games).filter(|&own| own == kind).count()
    }

    /// Withholds the mark if the machine had a part in the results.
    pub(crate) fn allow_for_the_machine(&mut self, pace: Pace) {
        self.pace = pace;
        let causes = self.ladder_faults().map(|(_, fault)| fault.cause.as_str());
        let starved = pace.is_starved().then(|| STARVED.to_owned());
        if let Some(trouble) = machine::trouble_among(causes).or(starved) {
            self.assessment.fail(Status::Unmarked, &trouble);
            self.ladder.clear();
        }
    }

    fn settle(&mut self, formula: Option<&Formula>, reference: Option<&Reference>) {
        if self.status() != Status::Ok {
            self.mark = (self.status() != Status::Unmarked).then_some(0.0);
            return;
        }
        let (grade, transcripts) = (self.assessment.grade.as_ref(), &self.assessment.transcripts);
        let figures = [
            ("kept_outcome", grade.map(|own| own.kept_outcome)),
            ("perfect", grade.map(|own| own.perfect)),
            ("ladder_score", grade.map(|_| self.ladder_tally.score())),
            ("elo", self.elo.map(|own| own.elo)),
            ("class_elo", self.class_elo.map(|own| own.elo)),
            ("forfeits", grade.map(|_| self.forfeits() as f64)),
            ("late", Some(self.is_late.into())),
            ("agrees", self.agreement.as_ref().map(Agreement::share)),
            ("reference_mark", reference.map(|own| own.mark)),
            ("cases", transcripts.as_ref().map(|own| own.share())),
        ];
        let figures: Figures =
            figures.into_iter().filter_map(|(name, own)| Some((name, own?))).collect();
        let formula = formula.cloned().unwrap_or_else(|| Formula::usual_for(&figures));
        match formula.mark(&figures) {
            Ok(mark) => (self.mark, self.formula) = (Some(mark), Some(formula)),
            Err(cause) => {
                self.assessment.fail(Status::Unmarked, &cause);
                (self.elo, self.class_elo, self.agreement) = (None, None, None);
            }
        }
    }

    /// Bots go by their rating, and console programs after them by their cases.
    fn standing(&self) -> Option<(bool, f64)> {
        let cases = self.assessment.transcripts.as_ref().map(|own| (false, own.matched() as f64));
        self.class_elo.map(|own| (true, own.elo)).or(cases)
    }

    fn climbs(&self) -> impl Iterator<Item = ([&str; 2], &Match)> {
        self.ladder
            .iter()
            .zip(LADDER)
            .map(|(played, (rung, _))| ([self.player.as_str(), rung], played))
    }
}
