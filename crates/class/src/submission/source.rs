//! What a file's text says of whether it is the bot.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use connect4_engine::encoding;
use regex::Regex;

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
pattern!(READS_REQUESTS, r"(?-u)\bstdin\b|\bfileinput\b|\bopen\(0|loads\(\s*input\(");
pattern!(PROMPTS, r"(?-u)\binput *\(");
pattern!(MAIN, r"(?m)^[^/\n]*(?-u:\b)(int|void|fn|auto)\s+main\s*\(|^main\s*\(");
pattern!(MATLAB_PLAYER, r"\A(\s|[%#].*\n)*function[^(]*\([^,)]*(,[^,)]*){3}\)");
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
    pub text: String,
}

impl Source {
    pub fn read(root: &Path, place: PathBuf) -> Option<Self> {
        let language = Language::of(&place)?;
        let text = encoding::decode(&fs::read(root.join(&place)).ok()?);
        Some(Self { place, language, text })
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
            Language::Python if has(&AGENT) || has(&READS_REQUESTS) => Likeness::Clear,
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
        answers && (has(&READS_REQUESTS) || has(&PROMPTS) && !has(&AGENT))
    }

    pub fn has_main(&self) -> bool {
        MAIN.is_match(&self.text)
    }

    pub fn defines(&self, name: &str) -> bool {
        let name = regex::escape(name);
        self.has(&format!(r"(?m)^((def|class) +{name} *[(:]|{name} *=)"))
    }

    /// Whether this calls on `other`, which is then a helper.
    pub fn uses(&self, other: &Self) -> bool {
        let stem = other.stem();
        let mentions = |before, after| self.text.contains(&format!("{before}{stem}{after}"));
        self.place != other.place
            && self.language.goes_with(other.language)
            && match self.language {
                Language::Python => {
                    mentions("from ", " import")
                        || mentions("import ", "\n")
                        || mentions("import ", " as ")
                }
                Language::Matlab => mentions(" ", "("),
                Language::C | Language::Cpp => {
                    mentions("#include \"", &format!(".{}\"", extension(&other.place)))
                }
                _ => false,
            }
    }

    /// The name by which Java starts this class.
    pub fn class_name(&self) -> String {
        let package = JAVA_PACKAGE.captures(&self.text).map(|found| format!("{}.", &found[1]));
        package.unwrap_or_default() + &self.stem()
    }

    fn has(&self, pattern: &str) -> bool {
        Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&self.text))
    }
}

pub fn could_be_bot(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// The place of the file's name among those that a bot usually has.
pub fn usual_name(path: &Path) -> Option<usize> {
    let stem = path.file_stem().filter(|_| could_be_bot(path))?;
    USUAL_NAMES.iter().position(|name| stem.eq_ignore_ascii_case(name))
}
