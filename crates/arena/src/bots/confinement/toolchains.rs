//! Where a program and the files that it needs are installed, which may be in the user's home.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde::Deserialize;

/// Installers and virtual environments on Windows make no `python3`.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The parts of an installation. The rest of its folder may be the user's own.
const PARTS: [&str; 7] = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

/// pyenv and rustup put a stand-in on the PATH that reads the user's settings, so the real
/// program is asked where it is, once and outside the sandbox.
static INTERPRETER: LazyLock<Option<Interpreter>> = LazyLock::new(|| {
    let script = "import sys; sys.path[:] = filter(None, sys.path); import json, site; \
        print(json.dumps(dict(program=sys.executable, prefixes=[sys.prefix, sys.base_prefix], \
        path=sys.path, user_base=site.getuserbase())))";
    serde_json::from_str(output_of(PYTHON, &["-c", script])?.lines().last()?).ok()
});
static RUST: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| Some(output_of("rustc", &["--print", "sysroot"])?.trim_end().into()));

#[derive(Deserialize)]
struct Interpreter {
    program: PathBuf,
    prefixes: Vec<PathBuf>,
    path: Vec<PathBuf>,
    user_base: PathBuf,
}

pub struct Toolchain {
    pub program: PathBuf,
    pub folders: Vec<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
}

impl Toolchain {
    /// Without a sandbox, a program needs no help to find its files.
    pub fn of(program: &Path, is_sandboxed: bool) -> Self {
        let mut own =
            Self { program: program.into(), folders: Vec::new(), environment: Vec::new() };
        if !is_sandboxed {
            return own;
        }
        // Any script may start Python, and any build Rust.
        let mut first_on_path = Vec::new();
        if let Some(python) = &*INTERPRETER {
            own.folders.extend(python.prefixes.iter().flat_map(|prefix| parts_of(prefix)));
            own.folders.extend(python.path.iter().cloned());
            own.environment.push(("PYTHONUSERBASE", python.user_base.clone().into()));
            first_on_path.extend(python.program.parent().map(Path::to_owned));
        }
        if ["rustc", "cargo", "make"].iter().any(|name| program == *name)
            && let Some(sysroot) = &*RUST
        {
            own.folders.extend(parts_of(sysroot));
            first_on_path.push(sysroot.join("bin"));
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let path: Vec<_> = first_on_path.into_iter().chain(env::split_paths(&path)).collect();
        let is_bare = program.components().count() == 1;
        let places = path.iter().filter(|folder| is_bare && folder.is_absolute());
        if let Some(found) = places.map(|folder| folder.join(program)).find(|place| place.is_file())
        {
            let real = found.canonicalize().unwrap_or_else(|_| found.clone());
            let prefix = real.parent().filter(|bin| bin.ends_with("bin")).and_then(Path::parent);
            own.folders.extend(prefix.into_iter().flat_map(parts_of).chain([real.clone()]));
            own.folders.extend(prefix.map(|prefix| prefix.join("share/octave")));
            own.program = found;
        }
        own.environment.extend(env::join_paths(path).map(|path| ("PATH", path)));
        own
    }
}

fn parts_of(prefix: &Path) -> [PathBuf; PARTS.len()] {
    PARTS.map(|part| prefix.join(part))
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let ran = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    String::from_utf8(ran.stdout).ok().filter(|_| ran.status.success())
}
