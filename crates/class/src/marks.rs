//! What a run has found of each student, with the ratings and the marks that follow from it.

use std::collections::HashMap;

use connect4_arena::Standings;
use connect4_engine::record::{GameRecord, unique_names};

use crate::assessment::Assessment;
use crate::knockout::Tie;
use crate::matches::{Match, Tally, Terms, records};
use crate::roster::{Member, Student};
use crate::{ClassError, Formula, LADDER, Status};

/// How compilers, linkers and make mark the line that says what is wrong.
const BUILD_ERRORS: [&str; 3] = ["error", "undefined reference", "***"];

pub struct Marks {
    pub students: Vec<Marked>,
    pub(crate) terms: Terms,
    pub(crate) formula: Formula,
    /// The matches among classmates.
    pub(crate) meetings: Vec<([usize; 2], Match)>,
    pub(crate) final_rounds: Vec<Vec<Tie>>,
}

pub struct Marked {
    pub name: String,
    pub id: String,
    pub members: Vec<Member>,
    pub doubts: Vec<String>,
    /// The name in the games, which is nobody else's.
    pub player: String,
    pub mark: f64,
    /// Against the ladder alone, so that no classmate can change it.
    pub elo: Option<Rating>,
    /// From all games.
    pub(crate) class_elo: Option<Rating>,
    pub(crate) is_late: bool,
    pub(crate) pseudonym: Option<String>,
    pub(crate) assessment: Assessment,
    /// A match against each player of the ladder, in which the student is side 0.
    pub(crate) ladder: Vec<Match>,
    pub(crate) ladder_tally: Tally,
}

#[derive(Clone, Copy)]
pub struct Rating {
    pub elo: f64,
    pub error: Option<f64>,
}

impl Marks {
    pub(crate) fn new(
        terms: Terms,
        formula: Formula,
        students: impl Iterator<Item = (Student, Assessment)>,
    ) -> Self {
        let students: Vec<_> = students.collect();
        let mut namesakes = HashMap::<&str, usize>::new();
        students.iter().for_each(|(student, _)| *namesakes.entry(&student.name).or_default() += 1);
        let names =
            students.iter().map(|(Student { name, id, .. }, _)| match namesakes[name.as_str()] {
                1 => name.clone(),
                _ => format!("{name} ({})", connect4_arena::printable(id)),
            });
        let players =
            unique_names(&Vec::from_iter(LADDER.iter().map(|rung| rung.0.to_owned()).chain(names)));
        let marked = |((student, mut assessment), player): ((Student, Assessment), &String)| {
            assessment.notes.splice(..0, student.bundle.notes);
            Marked {
                name: student.name,
                id: student.id,
                members: student.members,
                doubts: student.doubts,
                player: player.clone(),
                mark: 0.0,
                elo: None,
                class_elo: None,
                is_late: student.is_late,
                pseudonym: None,
                assessment,
                ladder: Vec::new(),
                ladder_tally: Tally::default(),
            }
        };
        let students = students.into_iter().zip(&players[LADDER.len()..]).map(marked).collect();
        Self { students, terms, formula, meetings: Vec::new(), final_rounds: Vec::new() }
    }

    /// Works out the ratings and the marks from the matches.
    pub(crate) fn rate(&mut self) -> Result<(), ClassError> {
        let (games, rules) = (self.games(), self.terms.rules);
        if games.is_empty() {
            return Ok(());
        }
        let whole = Standings::of_games(games)?.anchored(&LADDER)?;
        for student in &mut self.students {
            let Some(grade) = &student.assessment.grade else { continue };
            let own = Standings::of_games(records(student.climbs(), rules))?.anchored(&LADDER)?;
            [student.elo, student.class_elo] = [&own, &whole].map(|table| {
                let line = table.players().iter().find(|line| line.name() == student.player)?;
                Some(Rating { elo: line.elo(), error: line.elo_error() })
            });
            student.ladder_tally = Tally::of(&student.ladder, rules);
            let [elo, class_elo] =
                [student.elo, student.class_elo].map(|own| own.map_or(0.0, |own| own.elo));
            let (score, forfeits, late) = (
                student.ladder_tally.score(),
                student.forfeits() as f64,
                f64::from(student.is_late),
            );
            let mark = self.formula.mark([
                grade.kept_outcome,
                grade.perfect,
                score,
                elo,
                forfeits,
                late,
                class_elo,
            ]);
            student.mark = mark.ok_or_else(|| {
                ClassError::Failed(format!(
                    "the formula {} gives no number for {}",
                    self.formula, student.player
                ))
            })?;
        }
        Ok(())
    }

    /// All games but the final's, which repeats some of them.
    pub(crate) fn games(&self) -> Vec<GameRecord> {
        let names = |pair: &[usize; 2]| pair.map(|own| self.students[own].player.as_str());
        let meetings = self.meetings.iter().map(|(pair, played)| (names(pair), played));
        records(self.students.iter().flat_map(Marked::climbs).chain(meetings), self.terms.rules)
    }

    /// The places of the students who have a rating, the strongest first.
    pub fn ranking(&self) -> Vec<usize> {
        let rated = self
            .students
            .iter()
            .enumerate()
            .filter_map(|(place, own)| Some((place, own.class_elo?.elo)));
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        rated.into_iter().map(|(place, _)| place).collect()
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

    /// In one line, what kept the bot from playing.
    pub fn trouble(&self) -> Option<String> {
        let Assessment { cause, grade, notes, status, .. } = &self.assessment;
        if let Some((_, fault)) =
            grade.iter().filter(|own| own.is_retired).flat_map(|own| &own.faults).next()
        {
            return Some(format!("retired, since {}", fault.headline()));
        }
        let mut lines = cause.as_ref()?.lines();
        let is_error = |line: &&str| {
            *status == Status::BuildFailed && BUILD_ERRORS.iter().any(|sign| line.contains(sign))
        };
        let line = lines.clone().find(is_error).or(lines.next())?;
        let left_out =
            notes.iter().find(|note| *status == Status::NoBot && note.contains("is left out"));
        Some(left_out.map_or(line, |note| note.trim_end_matches('.')).to_owned())
    }

    /// What else the teacher may want to look at.
    pub fn notes(&self) -> Vec<String> {
        let trouble = self.trouble();
        let is_new = |note: &&String| trouble.as_deref() != Some(note.trim_end_matches('.'));
        self.assessment.notes.iter().filter(is_new).cloned().collect()
    }

    /// The name on the class's page.
    pub(crate) fn public_name(&self) -> &str {
        self.pseudonym.as_deref().unwrap_or(&self.player)
    }

    fn climbs(&self) -> impl Iterator<Item = ([&str; 2], &Match)> {
        self.ladder
            .iter()
            .zip(LADDER)
            .map(|(played, (rung, _))| ([self.player.as_str(), rung], played))
    }
}
