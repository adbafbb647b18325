//! The command line that starts each kind of bot.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;

use super::command::{self, check_file};

const KAGGLE_ADAPTER: &str = include_str!("adapters/kaggle_adapter.py");
const MATLAB_ADAPTER: &str = include_str!("adapters/matlab_adapter.m");
const MATLAB_ADDITIONS: &str = include_str!("adapters/matlab_additions.m");
/// The name of a MATLAB player whose file has one that Octave cannot call.
const RENAMED: &str = "renamed_player";
/// Installers and virtual environments on Windows make no `python3`.
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(super) struct Launch {
    program: PathBuf,
    /// Where it starts, if not in the current folder.
    folder: Option<PathBuf>,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    /// What to do if the program is not found.
    advice: &'static str,
    /// Holds a copy of the bot's file, for as long as it may be started.
    _copy: Option<TempDir>,
}

impl Launch {
    /// A command as the user typed it. Its paths are read from `folder`, but a program that is not
    /// there is looked for from the current folder too.
    pub fn typed(command: &str, folder: Option<&Path>) -> Result<Self, String> {
        let folder = folder.map(checked_folder).transpose()?;
        let start = folder.as_deref().unwrap_or("".as_ref());
        let words = command::words(command)?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        command::check(&words, start)?;
        let mut program = PathBuf::from(program);
        let is_here = !has_folder(&program) && start.join(&program).is_file();
        if folder.is_some() && has_folder(&program) {
            let is_in_folder = start.join(&program).exists() || !program.exists();
            program = absolute(&if is_in_folder { start.join(program) } else { program })?;
        }
        Ok(Self {
            program,
            folder,
            arguments: arguments.iter().map(OsString::from).collect(),
            environment: Vec::new(),
            _copy: None,
            advice: if is_here {
                "; a program in this folder needs ./ before its name"
            } else {
                ""
            },
        })
    }

    pub fn kaggle(
        path: &Path,
        function: Option<&str>,
        folder: Option<&Path>,
    ) -> Result<Self, String> {
        check_file(path)?;
        let path = if folder.is_some() { &absolute(path)? } else { path };
        // `-c` puts the current folder first on the path, where a file could hide the library's.
        let start = "import os, sys; sys.path[:] = filter(None, sys.path); \
            exec(compile(os.environ.pop('CONNECT4_ADAPTER'), '<connect4>', 'exec'))";
        let function = function.unwrap_or_default();
        Ok(Self {
            program: PYTHON.into(),
            folder: folder.map(checked_folder).transpose()?,
            arguments: vec!["-c".into(), start.into(), path.into(), function.into()],
            environment: vec![("CONNECT4_ADAPTER", KAGGLE_ADAPTER.into())],
            advice: "; Kaggle agents need Python 3 on the PATH",
            _copy: None,
        })
    }

    pub fn matlab(path: &Path, difficulty: f64) -> Result<Self, String> {
        check_file(path)?;
        let copy = callable_copy(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let copy_folder = copy.as_ref().map(|folder| folder.path().into()).unwrap_or_default();
        let name =
            if copy.is_some() { RENAMED.as_ref() } else { path.file_stem().unwrap_or_default() };
        let file = absolute(path)?;
        let start = "eval(getenv('CONNECT4_ADAPTER'))";
        let arguments = ["--norc", "--quiet", "--no-history", "--eval", start];
        Ok(Self {
            program: "octave-cli".into(),
            folder: None,
            arguments: arguments.map(OsString::from).into(),
            environment: vec![
                ("CONNECT4_ADAPTER", MATLAB_ADAPTER.into()),
                ("CONNECT4_ADDITIONS", MATLAB_ADDITIONS.into()),
                ("CONNECT4_PLAYER", name.into()),
                ("CONNECT4_FOLDER", file.parent().unwrap_or(&file).into()),
                ("CONNECT4_FILE", file.into()),
                ("CONNECT4_COPY", copy_folder),
                ("CONNECT4_DIFFICULTY", difficulty.to_string().into()),
            ],
            advice: "; MATLAB players need GNU Octave 7 or later, with octave-cli on the PATH",
            _copy: copy,
        })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Why the program did not start, in words.
    pub fn explain(&self, error: &io::Error) -> String {
        let program = self.program.display();
        match error.kind() {
            io::ErrorKind::NotFound if has_folder(&self.program) && self.program.exists() => {
                format!("the interpreter on the first line of {program} was not found")
            }
            io::ErrorKind::NotFound => {
                format!("the program {program} was not found{}", self.advice)
            }
            io::ErrorKind::PermissionDenied => {
                format!(
                    "{program} is not executable; put its interpreter before it, or chmod +x it"
                )
            }
            _ => format!("{program}: {error}"),
        }
    }
}

/// Octave calls a function by the name of its file, which `my_player (2).m` and `Dora.M` cannot
/// serve as.
fn callable_copy(path: &Path) -> io::Result<Option<TempDir>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if path.extension().is_some_and(|extension| extension == "m")
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return Ok(None);
    }
    let folder = tempfile::tempdir()?;
    fs::copy(path, folder.path().join(RENAMED).with_extension("m"))?;
    Ok(Some(folder))
}

/// A program that is named without a folder is looked for on the PATH.
fn has_folder(program: &Path) -> bool {
    program.components().count() > 1
}

fn checked_folder(folder: &Path) -> Result<PathBuf, String> {
    match folder.is_dir() {
        true => Ok(folder.to_owned()),
        false => Err(format!("its working folder {} is no folder", folder.display())),
    }
}

fn absolute(path: &Path) -> Result<PathBuf, String> {
    path::absolute(path).map_err(|error| format!("{}: {error}", path.display()))
}
