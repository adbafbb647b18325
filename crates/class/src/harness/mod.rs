//! The code that runs beside a student's, in the student's language, and speaks to the arena.

/// A file's name and its text.
pub type File = (&'static str, &'static str);

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name)))),*]
    };
}

pub const PYTHON_PACKAGE: &str = "connect4_harness";
pub const PYTHON: &[File] = files!("connect4_harness":
    "__init__.py" "agents.py" "alpha_beta_move.py" "bots.py" "connect4_player.py" "main.py"
    "older.py" "plan.py" "pygame_minimax.py" "reach.py" "rehearse.py" "script.py" "serve.py"
    "stand_ins.py" "statements.py" "vocabulary.py"
);
pub const JAVA: &[File] = files!("java": "Connect4Harness.java" "Connect4Turn.java");
pub const CPP: &[File] = files!("cpp": "connect4_harness.hpp");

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
