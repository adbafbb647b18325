//! Bots in Python: programs, and the scripts and notebooks that the harness runs.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use connect4_arena::inner::{Entry, PYTHON};
use regex::Regex;
use regex::bytes::{self, NoExpand};
use serde::Serialize;

use super::candidates::Candidate;
use super::rehearsal::Rehearsed;
use super::source::{Language, Likeness, Source};
use super::workshop::Workshop;
use super::{Certainty, Failure, Ready, no_bot};
use crate::courses::Marking;
use crate::settings::Choice;

const ADAPTER: &str = "course_adapter.py";

static KAGGLES_FOLDER: LazyLock<bytes::Regex> =
    LazyLock::new(|| bytes::Regex::new("/kaggle_simulations/agent").expect("it is valid"));
static ADAPTERS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)(?:\bstudent\.|from student import )(\w+)").expect("it is valid")
});
static CALLED_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\w+)\s*[(.:]").expect("it is valid"));

/// As `plan.py` reads it.
#[derive(Clone, Serialize)]
pub struct Plan {
    #[serde(skip)]
    runner: String,
    file: String,
    depth: usize,
    is_imported: bool,
    harness: Option<&'static str>,
    call: Option<String>,
    adapter: Option<&'static str>,
    agent: Option<String>,
    scaffolding: Option<&'static str>,
    spare_seconds: f64,
    pub left_out: BTreeMap<String, String>,
    pub insisted: Vec<String>,
    pub known_skips: Vec<String>,
    pub libraries: Vec<String>,
}

impl Plan {
    pub fn command(&self, mode: &str) -> Vec<String> {
        let plan = serde_json::to_string(self).expect("it is plain data");
        [PYTHON, &self.runner, mode, &plan].map(String::from).into()
    }
}

/// The names that the student's file must define, as far as the teacher's settings say.
pub fn wanted_names(choice: &Choice, adapter: Option<&Source>) -> Vec<String> {
    let adapted = adapter.into_iter().flat_map(|own| ADAPTERS_NAME.captures_iter(&own.text));
    let called = choice.call.iter().flat_map(|call| CALLED_NAME.captures_iter(call));
    adapted.chain(called).map(|found| found[1].to_owned()).chain(choice.function.clone()).collect()
}

impl Workshop<'_> {
    pub fn python(&self, candidate: &Candidate) -> Result<Vec<Ready>, Failure> {
        let (main, name) = (candidate.source, candidate.name());
        let file = main.place.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.move_from_kaggle(main)?;
        let adapter = self.adapter().filter(|own| own.language == Language::Python);
        adapter.iter().try_for_each(|own| self.write(&main.folder().join(ADAPTER), &own.text))?;
        let plan = Plan {
            runner: self.python_harness()?,
            file: file.clone(),
            depth: main.folder().iter().count(),
            is_imported: self.course.is_imported || adapter.is_some(),
            harness: self.course.harness,
            call: self.call(candidate),
            adapter: adapter.map(|_| ADAPTER),
            agent: self.handed.choice.function.clone(),
            scaffolding: self.course.scaffolding,
            spare_seconds: self.course.spare.each_game.as_secs_f64(),
            left_out: BTreeMap::new(),
            insisted: Vec::new(),
            known_skips: Vec::new(),
            libraries: Vec::new(),
        };
        let is_told = plan.call.is_some() || plan.adapter.is_some() || plan.agent.is_some();
        let is_program =
            self.course.marking == Marking::Transcripts || !is_told && main.is_python_program();
        if self.handed.is_for_kaggle && main.language == Language::Python && !is_program {
            return Ok(vec![self.on_kaggle(name, main, file)]);
        }
        if is_program {
            let command =
                [PYTHON, "-u", &plan.runner, "program", &format!("./{file}")].map(String::from);
            let entry = Entry::Program(command.into());
            let ready = self.ready(name, "a program in Python", main.folder(), entry);
            let is_sure = main.likeness() == Likeness::Clear || main.names_a_field();
            let certainty = if is_sure { Certainty::Meant } else { Certainty::Guess };
            return Ok(vec![Ready { certainty, ..ready }]);
        }
        let rehearsed = self.rehearse(plan, main.folder())?;
        if self.handed.is_for_kaggle {
            let (file, bytes) = rehearsed.written.ok_or_else(|| {
                no_bot(format!("{name} has no %%writefile cell with an agent, for Kaggle to take"))
            })?;
            self.write(&main.folder().join(&file), bytes)?;
            return Ok(vec![self.on_kaggle(name, main, file)]);
        }
        Ok(self.offers(name, main, rehearsed))
    }

    fn on_kaggle(&self, name: String, main: &Source, file: String) -> Ready {
        let entry = Entry::Kaggle { file: file.into(), function: None };
        self.ready(name, "a Kaggle agent", main.folder(), entry)
    }

    fn offers(&self, file: String, main: &Source, rehearsed: Rehearsed) -> Vec<Ready> {
        let Rehearsed { plan, offers, doubts, skipped, load_time, .. } = rehearsed;
        let kind =
            if plan.adapter.is_some() { "run by the course's adapter" } else { "a Kaggle agent" };
        let is_called = plan.call.is_some();
        let has_several = offers.len() > 1;
        let ready = |(agent, certainty): (Option<String>, Certainty)| {
            let mut doubts = doubts.clone();
            let function = agent.as_deref().unwrap_or_default();
            if certainty == Certainty::Guess && !main.matches(r#"\.board\b|\[["']board["']\]"#) {
                doubts.push(format!(
                    "`{function}` was taken for a Kaggle agent, but reads no board."
                ));
            }
            let name = if has_several { format!("{file} ({function})") } else { file.clone() };
            let command = Plan { agent, ..plan.clone() }.command("serve");
            let entry = Entry::Harness(command, self.course.spare);
            let ready = self.ready(name, kind, main.folder(), entry);
            Ready { certainty, is_called, skipped: skipped.clone(), doubts, load_time, ..ready }
        };
        offers.into_iter().map(ready).collect()
    }

    /// Kaggle unpacks an archive at a fixed place, by which agents open their files.
    fn move_from_kaggle(&self, main: &Source) -> Result<(), Failure> {
        let folder = self.root().join(main.folder()).to_string_lossy().replace('\\', "/");
        // Outside Kaggle's rules, a bot starts in its own folder.
        let folder = if self.handed.is_for_kaggle { folder.trim_end_matches('/') } else { "." };
        let mut sources = self.sources();
        sources.retain(|own| own.language.goes_with(Language::Python));
        for source in sources.iter().filter(|own| KAGGLES_FOLDER.is_match(own.text.as_bytes())) {
            let bytes = fs::read(self.root().join(&source.place)).unwrap_or_default();
            self.write(
                &source.place,
                KAGGLES_FOLDER.replace_all(&bytes, NoExpand(folder.as_bytes())),
            )?;
        }
        Ok(())
    }
}
