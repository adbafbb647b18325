//! The code that runs beside a student's, in the student's language, and speaks to the arena.

use std::fs;
use std::time::Duration;

use connect4_arena::inner::{Confinement, Submission};
use connect4_engine::Host;
use tempfile::TempDir;

const COMPILE_TIME: Duration = Duration::from_secs(300);

/// A file's name and its text.
pub type File = (&'static str, &'static str);

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name)))),*]
    };
}

const PYTHON_PACKAGE: &str = "connect4_harness";
const PYTHON: &[File] = files!("connect4_harness":
    "__init__.py" "agents.py" "alpha_beta_move.py" "bots.py" "connect4_player.py" "main.py"
    "older.py" "plan.py" "pygame_minimax.py" "reach.py" "rehearse.py" "script.py" "serve.py"
    "stand_ins.py" "statements.py" "vocabulary.py"
);
pub const JAVA: &[File] = files!("java": "Connect4Harness.java" "Connect4Turn.java");
pub const CPP: &[File] = files!("cpp": "connect4_harness.hpp");

/// A folder that Python can run. It is compiled now, since a bot may not write to it.
pub fn install_python(confinement: &Confinement, host: &dyn Host) -> Result<TempDir, String> {
    let write = || {
        let folder = Submission::new_folder()?;
        let package = folder.path().join(PYTHON_PACKAGE);
        let start = format!("from {PYTHON_PACKAGE}.main import main\nmain()");
        fs::write(folder.path().join("__main__.py"), start)?;
        fs::create_dir(&package)?;
        PYTHON.iter().try_for_each(|(name, text)| fs::write(package.join(name), text))?;
        std::io::Result::Ok(folder)
    };
    let folder = write().map_err(|error| error.to_string())?;
    let compile = [connect4_arena::inner::PYTHON, "-m", "compileall", "-q", "."].map(String::from);
    confinement.build(&compile, (folder.path(), "".as_ref()), COMPILE_TIME, host)?;
    Ok(folder)
}

/// The class that makes a call in Java.
pub fn java_call(call: &str) -> String {
    format!(
        "public final class Connect4Call extends Connect4Turn {{\n    \
         int call() throws Throwable {{\n        return {call};\n    }}\n}}\n"
    )
}

/// The program that makes a call in C or C++, with the student's `file` as a part of it.
pub fn cpp_call(call: &str, file: &str) -> String {
    format!(
        "#include \"connect4_harness.hpp\"\n\
         #define main students_main\n#include \"{file}\"\n#undef main\n\
         struct Connect4Call : connect4_harness::Turn {{\n    int call() {{ return {call}; }}\n}};\n\
         int main() {{ return connect4_harness::serve<Connect4Call>(); }}\n"
    )
}
