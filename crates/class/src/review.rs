//! What the teacher should look at before releasing the marks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use std::time::Duration;

use connect4_coach::{counted, listed};
use regex::Regex;

use crate::assessment::{Assessment, headline};
use crate::bot::FaultKind;
use crate::courses::{Course, Marking};
use crate::{Marked, Marks, Status};

const MOST_SKIPPED: usize = 3;
/// A bot's time varies from run to run.
const MARGIN: f64 = 1.25;

/// What differs between two students' copies of one failure: places, numbers and files.
static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^.*?(line \d+|:\d+(:\d+)?): |, only .*|; it has .*|\S+\.[a-zA-Z]+\b|\d+")
        .expect("it is valid")
});

impl Marked {
    /// In one line, what kept the bot from playing.
    pub fn trouble(&self) -> Option<String> {
        let Assessment { cause, grade, notes, status, .. } = &self.assessment;
        if let Some((_, fault)) =
            grade.iter().filter(|own| own.is_retired).flat_map(|own| &own.faults).next()
        {
            return Some(format!("retired, since {}", fault.headline()));
        }
        let line = headline(*status, cause.as_ref()?);
        let left_out =
            notes.iter().find(|note| *status == Status::NoBot && note.contains("is left out"));
        Some(left_out.map_or(line, |note| note.trim_end_matches('.')).to_owned())
    }

    /// What was left out or warned of, beyond its trouble.
    pub fn notes(&self) -> Vec<String> {
        let trouble = self.trouble();
        let is_new = |note: &&String| trouble.as_deref() != Some(note.trim_end_matches('.'));
        self.assessment.notes.iter().filter(is_new).cloned().collect()
    }

    /// Whole sentences on what the mark rests on, apart from its trouble.
    pub fn doubts(&self) -> Vec<String> {
        let assessment = &self.assessment;
        let mut doubts = [&self.doubts[..], &assessment.doubts].concat();
        if self.status() != Status::Ok {
            return doubts;
        }
        let skipped = Vec::from_iter(assessment.own_skipped());
        doubts.extend(skipped.iter().take(MOST_SKIPPED).map(ToString::to_string));
        if let Some(more @ 1..) = skipped.len().checked_sub(MOST_SKIPPED) {
            doubts.push(format!("Its page lists {}.", counted(more, "more skipped statement")));
        }
        if assessment.is_playing() && self.forfeits() > 0 {
            doubts.push(format!("The mark rests on forfeits: {}.", self.forfeits_in_words()));
        }
        doubts.extend(self.time_needed());
        if let Some(column) = assessment.grade.as_ref().and_then(|own| own.only_column()) {
            doubts.push(format!("Each of its legal answers in the grade was column {column}."));
        }
        if let Some(own) = &assessment.transcripts {
            let endings =
                own.cases.iter().filter_map(|case| case.difference.as_ref()?.ending.as_ref());
            doubts.extend(
                endings.take(1).map(|ending| format!("In a case that it fails, {ending}.")),
            );
            doubts.extend((own.matched() == 0).then(|| "It matches none of the cases.".to_owned()));
        }
        doubts
    }

    /// The `review` column.
    pub fn review(&self) -> Vec<String> {
        let trouble = self.trouble().map(|own| match self.status() {
            Status::Ok => format!("It was {own}."),
            Status::Unmarked => format!("It has no mark, since {own}."),
            status => format!("It has 0 for {status}: {own}."),
        });
        trouble.into_iter().chain(self.doubts()).collect()
    }

    /// Such as "2 timeouts and 1 crash".
    pub(crate) fn forfeits_in_words(&self) -> String {
        let kinds = [
            (FaultKind::Timeout, "timeout"),
            (FaultKind::Illegal, "illegal move"),
            (FaultKind::Crash, "crash"),
        ];
        let counts = kinds.map(|(kind, noun)| (self.failures(kind), noun));
        let counts =
            counts.into_iter().filter(|own| own.0 > 0).map(|(count, noun)| counted(count, noun));
        listed(counts, "and")
    }

    fn has_timed_out(&self) -> bool {
        self.failures(FaultKind::Timeout) > 0
    }

    fn time_needed(&self) -> Option<String> {
        match (self.pace.silent_for, self.pace.needed) {
            _ if !self.has_timed_out() => None,
            (Some(time), _) => Some(format!("It once gave no answer in {} either.", seconds(time))),
            (_, needed) => Some(format!("It would need --move-time {}.", as_flag(needed?))),
        }
    }

    /// The ways in which it failed, in words that a classmate's like failure would share.
    fn failings(&self) -> BTreeMap<String, String> {
        let trouble =
            self.trouble().filter(|_| self.status() != Status::Unmarked && !self.has_timed_out());
        let skipped =
            self.assessment.own_skipped().filter(|own| own.matters).map(|own| own.why.clone());
        let slow = self.has_timed_out().then(|| "it timed out".to_owned());
        let general = |own: String| (PARTICULARS.replace_all(&own, "").into_owned(), own);
        trouble.into_iter().chain(skipped).chain(slow).map(general).collect()
    }
}

impl Marks {
    /// How many submissions are of each course, the most usual first.
    fn courses(&self) -> Vec<(&'static Course, usize)> {
        let mut counts = Vec::<(&Course, usize)>::new();
        let found = self.students.iter().filter(|own| own.assessment.bot.is_some());
        for course in found.map(|own| own.assessment.course()) {
            match counts.iter_mut().find(|own| own.0 == course) {
                Some((_, count)) => *count += 1,
                None => counts.push((course, 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }

    /// Another course has other limits, and may be a misreading.
    pub(crate) fn doubt_other_courses(&mut self) {
        let courses = self.courses();
        let all: usize = courses.iter().map(|own| own.1).sum();
        let Some(&(usual, _)) = courses.first().filter(|own| 2 * own.1 > all) else { return };
        for student in self.students.iter_mut().filter(|own| own.assessment.bot.is_some()) {
            let own = student.assessment.course();
            let doubt = || {
                format!("It was run as {}, though most of the class is {}.", own.name, usual.name)
            };
            student.doubts.extend((own != usual).then(doubt));
        }
    }

    /// Sentences on the class as a whole: its course, its reference and its timeouts.
    pub fn overview(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (course, count) in self.courses() {
            lines.push(format!("The course of {} is {course}.", counted(count, "submission")));
            if course.marking == Marking::Agreement && self.reference.is_none() {
                lines.push("Its right solutions all play alike, so strength is a poor mark. With --reference, the mark is the agreement with yours.".to_owned());
            }
        }
        if let Some(own) = &self.reference {
            let (steady, all) = (own.answers.steady(), own.answers.0.len());
            lines.push(format!("The reference's own mark for strength is {:.1}.", own.mark));
            let partly = || {
                format!(
                    "Only {steady} of the {all} positions are compared, since the reference chooses at random in the others."
                )
            };
            lines.extend((steady < all).then(partly));
        }
        let slow = Vec::from_iter(self.students.iter().filter(|own| own.has_timed_out()));
        if !slow.is_empty() {
            let mut line =
                format!("{} timed out, with nothing else running too.", counted(slow.len(), "bot"));
            let (silent, late): (Vec<&Marked>, _) =
                slow.iter().partition(|own| own.pace.silent_for.is_some());
            let needs = BTreeSet::from_iter(late.iter().filter_map(|own| own.pace.needed));
            if let Some(&most) = needs.last() {
                line +=
                    &format!(" {} of them would need --move-time {}.", late.len(), as_flag(most));
            }
            if let Some(least) = silent.iter().filter_map(|own| own.pace.silent_for).min() {
                let (count, time) = (silent.len(), seconds(least));
                line += &format!(
                    " {count} of them gave no answer in {time} either, so a longer --move-time may not help."
                );
            }
            lines.push(line);
        }
        lines
    }

    /// Why the marks are not fit to release, if they are not.
    pub fn objections(&self) -> Vec<String> {
        let unmarked =
            Vec::from_iter(self.students.iter().filter(|own| own.status() == Status::Unmarked));
        let machine = unmarked.first().and_then(|first| first.trouble()).map(|cause| {
            format!(
                "{} could not be marked, the first since {cause}",
                counted(unmarked.len(), "submission")
            )
        });
        let mut shared = BTreeMap::<String, (usize, String)>::new();
        for (general, example) in self.students.iter().flat_map(Marked::failings) {
            shared.entry(general).or_insert((0, example)).0 += 1;
        }
        let all = self.students.len();
        let most = shared.into_values().filter(|&(count, _)| count > 1 && 2 * count > all).max();
        let class = most.map(|(count, example)| {
            format!("{count} of {all} submissions failed in the same way, such as: {example}")
        });
        machine.into_iter().chain(class).collect()
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{} s", (time.as_secs_f64() * 10.0).round() / 10.0)
}

/// A round time that is safely more than `needed`.
fn as_flag(needed: Duration) -> String {
    match needed.as_secs_f64() * MARGIN {
        short @ ..0.9 => format!("{}ms", (short * 10.0).ceil() * 100.0),
        long => format!("{}s", long.ceil()),
    }
}
