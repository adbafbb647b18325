//! The command line that starts each kind of bot.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io, mem};

use tempfile::TempDir;

use super::command::{self, check_file};
use super::confinement::{Access, Cell, Confinement, PYTHON};
use super::submission::{Entry, Submission};

const KAGGLE_ADAPTER: &str = include_str!("adapters/kaggle_adapter.py");
const MATLAB_ADAPTER: &str = include_str!("adapters/matlab_adapter.m");
const MATLAB_ADDITIONS: &str = include_str!("adapters/matlab_additions.m");
/// The name of a MATLAB player whose file has one that Octave cannot call.
const RENAMED: &str = "renamed_player";
/// Windows's errors for a file that is no program.
const NO_PROGRAM: [i32; 2] = [193, 216];

#[derive(Default)]
pub(super) struct Launch {
    program: PathBuf,
    /// Where it starts, if not in the current folder.
    folder: Option<PathBuf>,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    /// What to do if the program is not found.
    advice: &'static str,
    /// What a sandbox must leave open to it.
    access: Access,
    /// They hold copies of the bot's files, for as long as it may be started.
    copies: Vec<TempDir>,
}

/// A launch that is ready for use.
pub(super) struct Confined {
    launch: Launch,
    pub cell: Cell,
}

impl Launch {
    /// A command as the user typed it. Its paths are read from `folder`, but a program that is not
    /// there is looked for from the current folder too.
    pub fn typed(command: &str, folder: Option<&Path>) -> Result<Self, String> {
        let folder = folder.map(checked_folder).transpose()?;
        let start = folder.as_deref().unwrap_or("".as_ref());
        let words = command::words(command)?;
        command::check(&words, start)?;
        let mut launch = Self::of_words(&words, start)?;
        if has_folder(&launch.program)
            && !is_program_file(&launch.program)
            && is_program_file(words[0].as_ref())
        {
            launch.program = absolute(words[0].as_ref())?;
        }
        let named = command::named_paths(&words).map(|path| start.join(path));
        let reads = named.chain([launch.program.clone()]).filter(|path| path.is_file()).collect();
        Ok(launch.with_access(Access {
            reads,
            writes: folder.into_iter().collect(),
            lists: vec![],
        }))
    }

    /// A command that starts in `folder`, or in the current one if that is empty.
    pub fn of_words(words: &[String], folder: &Path) -> Result<Self, String> {
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        let (program, is_elsewhere) = (Path::new(program), folder != "");
        let is_here = !has_folder(program) && is_program_file(&folder.join(program));
        Ok(Self {
            program: match is_elsewhere && has_folder(program) {
                true => absolute(&folder.join(program))?,
                false => program.into(),
            },
            folder: is_elsewhere.then(|| folder.into()),
            arguments: arguments.iter().map(OsString::from).collect(),
            advice: if is_here {
                "; a program in this folder needs ./ before its name"
            } else {
                ""
            },
            ..Self::default()
        })
    }

    pub fn kaggle(
        path: &Path,
        function: Option<&str>,
        folder: Option<&Path>,
    ) -> Result<Self, String> {
        check_file(path)?;
        let path = if folder.is_some() { &absolute(path)? } else { path };
        let folder = folder.map(checked_folder).transpose()?;
        let access = Access { writes: folder.iter().cloned().collect(), ..code_of(path)? };
        Ok(Self { folder, access, ..Self::agent(path, function) })
    }

    fn agent(path: &Path, function: Option<&str>) -> Self {
        // `-c` puts the current folder first on the path, where a file could hide the library's.
        let start = "import os, sys; sys.path[:] = filter(None, sys.path); \
            exec(compile(os.environ.pop('CONNECT4_ADAPTER'), '<connect4>', 'exec'))";
        let function = function.unwrap_or_default();
        Self {
            program: PYTHON.into(),
            arguments: vec!["-c".into(), start.into(), path.into(), function.into()],
            environment: vec![("CONNECT4_ADAPTER", KAGGLE_ADAPTER.into())],
            advice: "; Kaggle agents need Python 3 on the PATH",
            ..Self::default()
        }
    }

    /// Has a Kaggle agent fail wherever it would on Kaggle.
    pub fn with_kaggles_rules(mut self) -> Self {
        self.arguments.push("strict".into());
        self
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
            access: code_of(path)?,
            copies: copy.into_iter().collect(),
        })
    }

    /// Starts in a new copy of the submission, unless it `is_visiting`: Kaggle starts an agent
    /// in an empty folder.
    pub fn submission(submission: &Submission, is_visiting: bool) -> Result<Self, String> {
        let copy = submission.copy()?;
        let start = copy.path().join(&submission.start);
        let mut launch = match &submission.entry {
            Entry::Kaggle { file, function } if is_visiting => {
                let empty = Submission::new_folder()
                    .map_err(|error| format!("its folder cannot be made: {error}"))?;
                let (folder, agent) = (Some(empty.path().into()), start.join(file));
                Self { folder, copies: vec![empty], ..Self::agent(&agent, function.as_deref()) }
            }
            Entry::Kaggle { file, function } => {
                Self { folder: Some(start), ..Self::agent(file, function.as_deref()) }
            }
            Entry::Matlab { file } => {
                Self { folder: Some(start.clone()), ..Self::matlab(&start.join(file), 0.0)? }
            }
            Entry::Program(words) | Entry::Harness(words, _) => Self::of_words(words, &start)?,
        };
        launch.copies.push(copy);
        let shared = submission.harness.iter().chain([&submission.files]);
        let reads = shared.map(|own| own.path().into()).collect();
        Ok(launch.with_access(Access { reads, ..Access::default() }))
    }

    pub fn with_access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    pub fn confined(mut self, confinement: &Confinement) -> Result<Confined, String> {
        let mut access = mem::take(&mut self.access);
        access.writes.extend(self.copies.iter().map(|copy| copy.path().to_owned()));
        match confinement.cell(&self.program, access) {
            Ok(cell) => Ok(Confined { launch: self, cell }),
            Err(error) => Err(format!("its sandbox cannot be made: {error}")),
        }
    }
}

impl Confined {
    pub fn command(&self) -> Command {
        let (launch, mut command) = (&self.launch, self.cell.command());
        command.args(&launch.arguments).envs(launch.environment.iter().cloned());
        // Python would read and print in a code page there, and fail on the first emoji.
        if cfg!(windows) && env::var_os("PYTHONUTF8").is_none() {
            command.env("PYTHONUTF8", "1");
        }
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Why the program did not start, in words.
    pub fn explain(&self, error: &io::Error) -> String {
        let Launch { program: path, advice, .. } = &self.launch;
        let program = path.display();
        let is_no_program = error.raw_os_error().is_some_and(|code| NO_PROGRAM.contains(&code));
        match error.kind() {
            _ if cfg!(windows) && is_no_program => {
                format!("{program} is no program for Windows; put its interpreter before it")
            }
            io::ErrorKind::NotFound if has_folder(path) && path.exists() => {
                format!("the interpreter on the first line of {program} was not found")
            }
            io::ErrorKind::NotFound => {
                format!("the program {program} was not found{advice}")
            }
            io::ErrorKind::PermissionDenied if cfg!(unix) => {
                format!(
                    "{program} is not executable; put its interpreter before it, or chmod +x it"
                )
            }
            _ => format!("{program}: {error}"),
        }
    }
}

/// A bot's file, and the shared code beside it, whose names start with `_`. The other files there
/// may be its rivals'.
fn code_of(path: &Path) -> Result<Access, String> {
    let folder = absolute(path)?.with_file_name("");
    let beside = folder.read_dir().into_iter().flatten().flatten();
    let is_shared = |name: &[u8]| name.starts_with(b"_") && name != b"__pycache__";
    let shared = beside.filter(|entry| is_shared(entry.file_name().as_encoded_bytes()));
    let reads = shared.map(|entry| entry.path()).chain([path.into()]).collect();
    Ok(Access { reads, lists: vec![folder], writes: Vec::new() })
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

/// Windows finds a program without its `.exe`.
fn is_program_file(program: &Path) -> bool {
    program.is_file() || program.with_added_extension(env::consts::EXE_EXTENSION).is_file()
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
