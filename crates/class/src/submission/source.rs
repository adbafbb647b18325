//! What a file's text says of whether it is the bot.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use connect4_notation::encoding;
use regex::Regex;
use serde_json::Value;

use crate::files::extension;

/// The names that a bot usually has, likeliest first.
const USUAL_NAMES: [&str; 8] =
    ["main", "submission", "agent", "my_agent", "bot", "my_bot", "my_player", "player"];

macro_rules! pattern {
    ($name:ident, $pattern:literal) => {
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("it is valid"));
    };
}
pattern!(
    AGENT,
    r"(?m)^(def +\w+ *\(\s*_?obs|(def +)?(my_?)?(agent|act) *[(=]|from .* import .*\bagent\b)"
);
pattern!(TAKES_OBSERVATION, r"(?m)(^|\\n|')def +\w+ *\(\s*_?obs");
pattern!(NAMES_A_FIELD, r#""(legal|grid|moves)\\?"|'(legal|grid|moves)'"#);
pattern!(
    READS_THE_CLOCK,
    r"(?-u)\b(time|perf_counter|monotonic|now|currentTimeMillis|nanoTime|clock\w*|gettimeofday) *\(\s*[)&C]|\btic\b"
);
pattern!(READS_REQUESTS, r"(?-u)\bstdin\b|\bfileinput\b|\bopen\(0|loads\(\s*input\(");
pattern!(PROMPTS, r"(?-u)\binput *\(");
pattern!(MAIN, r"(?m)^[^/\n]*(?-u:\b)(int|void|fn|auto)\s+main\s*\(|^main\s*\(");
pattern!(MATLAB_PLAYER, r"\A(\s|[%#].*\n)*function[^(]*\([^,)]*(,[^,)]*){3}\)");
pattern!(IMPORT, r"(?m)^[ \t]*(?:from[ \t]+\.?(\w+)|import[ \t]+([^#;\n]+))");
pattern!(JAVA_PACKAGE, r"(?m)^\s*package\s+([^\s;]+)\s*;");

/// In a tie, the first of these is the bot: a Python agent may well call a compiled helper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Python,
    Matlab,
    Cpp,
    C,
    Java,
    Rust,
    Notebook,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "py" => Self::Python,
            "ipynb" => Self::Notebook,
            "m" => Self::Matlab,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Whether files of the two are built together.
    pub fn goes_with(self, other: Self) -> bool {
        let family = |language| match language {
            Self::Cpp => Self::C,
            Self::Notebook => Self::Python,
            _ => language,
        };
        family(self) == family(other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Slight,
    Some,
    Clear,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// In the submission.
    pub place: PathBuf,
    pub language: Language,
    /// Of a notebook, its code.
    pub text: String,
}

impl Source {
    pub fn read(root: &Path, place: PathBuf) -> Option<Self> {
        let language = Language::of(&place)?;
        let text = encoding::decode(&fs::read(root.join(&place)).ok()?);
        let code = (language == Language::Notebook).then(|| code_of_notebook(&text)).flatten();
        Some(Self { place, language, text: code.unwrap_or(text) })
    }

    pub fn stem(&self) -> String {
        self.place.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> &Path {
        self.place.parent().unwrap_or(&self.place)
    }

    /// How much it looks like a bot.
    pub fn likeness(&self) -> Likeness {
        let has = |pattern: &Regex| pattern.is_match(&self.text);
        match self.language {
            Language::Python if has(&READS_REQUESTS) => Likeness::Clear,
            Language::Python | Language::Notebook if has(&AGENT) || has(&TAKES_OBSERVATION) => {
                Likeness::Clear
            }
            Language::Python if has(&PROMPTS) => Likeness::Some,
            Language::Notebook => Likeness::Some,
            Language::Matlab if has(&MATLAB_PLAYER) => Likeness::Clear,
            Language::Python | Language::Matlab => Likeness::Slight,
            _ if self.has_main() => Likeness::Clear,
            _ => Likeness::Slight,
        }
    }

    /// Whether this Python file speaks the line protocol, and is no Kaggle agent.
    pub fn is_python_program(&self) -> bool {
        let has = |pattern: &Regex| pattern.is_match(&self.text);
        let answers = self.text.contains("print") || self.text.contains("write");
        let is_agent = has(&AGENT) || has(&TAKES_OBSERVATION);
        let reads = match is_agent {
            true => has(&READS_REQUESTS) && self.names_a_field(),
            false => has(&READS_REQUESTS) || has(&PROMPTS),
        };
        self.language == Language::Python && answers && reads
    }

    /// Whether it is beyond doubt a Kaggle agent or a program of the line protocol.
    pub fn plays_by_itself(&self) -> bool {
        let is_agent =
            self.language.goes_with(Language::Python) && TAKES_OBSERVATION.is_match(&self.text);
        let reads_json = READS_REQUESTS.is_match(&self.text) || self.text.contains("json");
        is_agent
            || self.names_a_field() && (self.has_main() || self.is_python_program() && reads_json)
    }

    /// One of the line protocol's request.
    pub fn names_a_field(&self) -> bool {
        NAMES_A_FIELD.is_match(&self.text)
    }

    pub fn reads_the_clock(&self) -> bool {
        READS_THE_CLOCK.is_match(&self.text)
    }

    /// Compiling a pattern takes longer than searching with it, so each is kept.
    pub fn matches(&self, pattern: &str) -> bool {
        static KEPT: LazyLock<Mutex<HashMap<String, Regex>>> = LazyLock::new(Mutex::default);
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = || Regex::new(pattern).expect("it is valid");
        kept.entry(pattern.to_owned()).or_insert_with(compile).is_match(&self.text)
    }

    pub fn has_main(&self) -> bool {
        MAIN.is_match(&self.text)
    }

    /// A call names methods too, and the functions and classes of compiled languages.
    pub fn defines(&self, name: &str, is_for_call: bool) -> bool {
        let name = regex::escape(name);
        self.matches(&match (self.language.goes_with(Language::Python), is_for_call) {
            (true, true) => format!(r"(?m)^\s*(def|class) +{name} *[(:]"),
            (false, true) => format!(
                r"\b(class|struct)\s+{name}\b|[\w*&>\]:]\s*\b{name}\s*\([^;{{}}()]*\)[\w\s,]*\{{"
            ),
            (_, false) => format!(r"(?m)^((def|class) +{name} *[(:]|{name} *=)"),
        })
    }

    /// Whether this calls on `other`, which is then a helper.
    pub fn uses(&self, other: &Self) -> bool {
        let stem = other.stem();
        let mentions = |before, after| self.text.contains(&format!("{before}{stem}{after}"));
        self.place != other.place
            && self.language.goes_with(other.language)
            && match self.language {
                Language::Python | Language::Notebook => self.imports(&stem),
                Language::Matlab => mentions(" ", "("),
                Language::C | Language::Cpp => {
                    mentions("#include \"", &format!(".{}\"", extension(&other.place)))
                }
                _ => false,
            }
    }

    /// Whether it is Python that imports the module or the package `name`.
    pub fn imports(&self, name: &str) -> bool {
        let lists = IMPORT.captures_iter(&self.text).map(|found| found.extract::<1>().1[0]);
        let mut modules = lists.flat_map(|list| list.split(','));
        self.language.goes_with(Language::Python)
            && modules.any(|own| own.trim().split(['.', ' ']).next() == Some(name))
    }

    pub fn java_package(&self) -> Option<&str> {
        Some(JAVA_PACKAGE.captures(&self.text)?.get(1)?.as_str())
    }
}

fn code_of_notebook(json: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(json).ok()?;
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let text = |cell: &Value| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    };
    Some(Vec::from_iter(cells.map(text)).join("\n"))
}

pub fn could_be_bot(path: &Path) -> bool {
    Language::of(path).is_some() || without_txt(path).is_some()
}

/// The real name of code such as `agent.py.txt`, which an editor or a mail filter has renamed.
pub fn without_txt(path: &Path) -> Option<PathBuf> {
    let real = path.with_extension("");
    (extension(path) == "txt" && Language::of(&real).is_some()).then_some(real)
}

/// The place of the file's name among those that a bot usually has.
pub fn usual_name(path: &Path) -> Option<usize> {
    let stem = path.file_stem().filter(|_| could_be_bot(path))?;
    USUAL_NAMES.iter().position(|name| stem.eq_ignore_ascii_case(name))
}
