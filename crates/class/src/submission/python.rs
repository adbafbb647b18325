//! Bots in Python: agents, programs, notebooks, and modules behind a course's adapter.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use connect4_arena::{Entry, PYTHON};
use regex::bytes::{NoExpand, Regex};

use super::source::{Language, Source};
use super::{Failure, Workshop, choose, no_bot};
use crate::Status;
use crate::settings::Choice;

const NOTEBOOK_SCRIPT: &str = include_str!("notebook.py");
const ADAPTER: &str = "course_adapter.py";

static KAGGLES_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("/kaggle_simulations/agent").expect("it is valid"));
static STUDENTS_NAME: LazyLock<regex::Regex> = LazyLock::new(|| {
    regex::Regex::new(r"(?-u)(?:\bstudent\.|from student import )(\w+)").expect("it is valid")
});

/// The names that the student's file must define, as far as the teacher's files say.
pub fn wanted_functions(choice: &Choice, adapter: Option<&Source>) -> Vec<String> {
    let used = adapter.into_iter().flat_map(|adapter| STUDENTS_NAME.captures_iter(&adapter.text));
    used.map(|found| found[1].to_owned()).chain(choice.function.clone()).collect()
}

impl Workshop<'_> {
    /// The kind of bot, and how to start it.
    pub(super) fn python(
        &self,
        main: &Source,
        adapter: Option<&Source>,
    ) -> (&'static str, Result<(PathBuf, Entry), Failure>) {
        let name = main.place.file_name().unwrap_or_default();
        let function = self.handed.choice.function.clone();
        let (kind, entry) = match adapter {
            Some(adapter) => ("run by the course's adapter", self.behind(adapter, main)),
            None if function.is_none() && main.is_python_program() => {
                let file = format!("./{}", name.to_string_lossy());
                ("a program in Python", Ok(Entry::Program(vec![PYTHON.into(), "-u".into(), file])))
            }
            None => ("a Kaggle agent", Ok(Entry::Kaggle { file: name.into(), function })),
        };
        (
            kind,
            self.move_from_kaggle(main).and(entry).map(|entry| (main.folder().to_owned(), entry)),
        )
    }

    /// The adapter imports `student`, whatever the student's file is called.
    fn behind(&self, adapter: &Source, main: &Source) -> Result<Entry, Failure> {
        if !main.place.ends_with("student.py") {
            let name = serde_json::Value::from(
                main.place.file_name().unwrap_or_default().to_string_lossy(),
            );
            let alias = format!(
                "import importlib.machinery, os\n\
                 __file__ = os.path.join(os.path.dirname(__file__), {name})\n\
                 exec(importlib.machinery.SourceFileLoader(__name__, __file__).get_code(__name__))\n"
            );
            self.write(&main.folder().join("student.py"), alias.as_bytes())?;
        }
        self.write(&main.folder().join(ADAPTER), adapter.text.as_bytes())?;
        Ok(Entry::Kaggle { file: ADAPTER.into(), function: None })
    }

    /// Kaggle unpacks an archive at a fixed place, by which agents open their files.
    fn move_from_kaggle(&self, main: &Source) -> Result<(), Failure> {
        let folder = self.root.join(main.folder()).to_string_lossy().replace('\\', "/");
        let folder = NoExpand(folder.trim_end_matches('/').as_bytes());
        for source in self.sources().iter().filter(|source| source.language == Language::Python) {
            if KAGGLES_FOLDER.is_match(source.text.as_bytes()) {
                let bytes = fs::read(self.root.join(&source.place)).unwrap_or_default();
                self.write(&source.place, &KAGGLES_FOLDER.replace_all(&bytes, folder.clone()))?;
            }
        }
        Ok(())
    }

    /// Writes out the code of a notebook, and gives the file that is the bot.
    pub(super) fn extract(
        &mut self,
        notebook: &Source,
        functions: &[String],
    ) -> Result<Source, Failure> {
        let name =
            format!("./{}", notebook.place.file_name().unwrap_or_default().to_string_lossy());
        let mut words = [PYTHON, "-I", "-c", NOTEBOOK_SCRIPT, &name].map(String::from).to_vec();
        words.extend_from_slice(functions);
        let before = self.sources();
        self.run(&words, notebook.folder()).map_err(|cause| {
            let cause = cause.strip_prefix("it exited with status 1\n").unwrap_or(&cause);
            let status =
                if cause.starts_with("SyntaxError") { Status::StartFailed } else { Status::NoBot };
            Failure { status, cause: format!("{}: {cause}", &name[2..]) }
        })?;
        let after = self.sources();
        let is_new = |source: &&Source| {
            source.language == Language::Python
                && !before.iter().any(|old| old.place == source.place && old.text == source.text)
        };
        let written: Vec<_> = after.iter().filter(is_new).collect();
        let chosen = choose::choose(&written, functions);
        let (main, note) =
            chosen.ok_or_else(|| no_bot(format!("{} holds no agent", &name[2..])))?;
        self.notes.extend(note);
        Ok(main.clone())
    }
}
