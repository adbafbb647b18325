//! The teacher's file: the course's own files, and choices that replace what is found.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use connect4_engine::encoding;
use serde::{Deserialize, Serialize};

use crate::files::Bundle;
use crate::roster::Student;
use crate::{ClassError, Formula};

const LARGEST: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) mark: Option<Formula>,
    /// Put beside each bot.
    pub(crate) course: Bundle,
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) everyone: Choice,
    students: BTreeMap<String, Choice>,
}

/// How to run a submission, as far as the teacher says.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub bot: Option<String>,
    pub function: Option<String>,
    pub build: Option<String>,
    pub run: Option<String>,
    /// Its bytes count in a digest, and not its place.
    #[serde(skip_serializing)]
    pub adapter: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    version: Option<u32>,
    mark: Option<String>,
    include: Vec<PathBuf>,
    readable: Vec<PathBuf>,
    everyone: Choice,
    students: BTreeMap<String, Choice>,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self, ClassError> {
        if !path
            .metadata()
            .map_err(ClassError::in_file(path))
            .map(|own| own.len() <= LARGEST && own.is_file())?
        {
            return Err(ClassError::in_file(path)("the settings are a file of at most 1 MB"));
        }
        let text = encoding::decode(&fs::read(path).map_err(ClassError::in_file(path))?);
        Self::parse(&text, path.parent().unwrap_or(path)).map_err(ClassError::in_file(path))
    }

    /// The paths in `text` are read from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, String> {
        let mut written: Written =
            toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
        if let Some(version @ (0 | 2..)) = written.version {
            return Err(format!("this program reads settings of version 1, and not {version}"));
        }
        let choices = written.students.values_mut().chain([&mut written.everyone]);
        let adapters = choices.filter_map(|choice| choice.adapter.as_mut());
        for path in adapters.chain(&mut written.include).chain(&mut written.readable) {
            let found = folder.join(&path).canonicalize();
            *path = found.map_err(|error| format!("{}: {error}", path.display()))?;
        }
        let mark = written.mark.map(|text| text.parse().map_err(|cause| format!("mark: {cause}")));
        let Written { everyone, students, readable, include, .. } = written;
        let settings =
            Self { mark: mark.transpose()?, readable, everyone, students, ..Self::default() };
        Ok(include.iter().fold(settings, |settings, path| settings.including(path)))
    }

    pub(crate) fn including(mut self, path: &Path) -> Self {
        self.course.add(path, path.file_name().unwrap_or_default().as_ref());
        self
    }

    /// Refuses a name that is nobody's, so that a slip of the pen costs no student a mark.
    pub(crate) fn check_names(&self, students: &[Student]) -> Result<(), ClassError> {
        for key in self.students.keys() {
            let fault = match students.iter().filter(|student| is_meant(key, student)).count() {
                0 => "is no student's name or id",
                1 => continue,
                _ => "is the name of several students, so give the id",
            };
            return Err(ClassError::Failed(format!("in the settings, {key:?} {fault}")));
        }
        Ok(())
    }

    /// A student's own choices replace those for everyone, one by one.
    pub(crate) fn choice_for(&self, student: &Student) -> Choice {
        let own = self.students.iter().filter(|(key, _)| is_meant(key, student));
        own.fold(self.everyone.clone(), |usual, (_, own)| {
            let own = own.clone();
            Choice {
                bot: own.bot.or(usual.bot),
                function: own.function.or(usual.function),
                build: own.build.or(usual.build),
                run: own.run.or(usual.run),
                adapter: own.adapter.or(usual.adapter),
            }
        })
    }
}

fn is_meant(key: &str, student: &Student) -> bool {
    key == student.id || key.to_lowercase() == student.name.to_lowercase()
}
