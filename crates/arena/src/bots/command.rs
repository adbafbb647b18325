//! A bot's command as the user typed it, split into words and checked.

use std::fs;
use std::path::Path;

const INTERPRETERS: [&str; 8] = ["python", "pypy", "node", "ruby", "perl", "lua", "sh", "bash"];

/// Splits a command as a shell does.
pub fn words(command: &str) -> Result<Vec<String>, String> {
    let words = if cfg!(windows) { words_with_backslashes(command) } else { shlex::split(command) };
    words.ok_or_else(|| "the command has a quote that is not closed".to_owned())
}

/// A backslash in a Windows path is no escape, so a character that no command has stands in for it.
fn words_with_backslashes(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Whatever in a command could be a path: its words, and the values of its options.
pub(super) fn named_paths(words: &[String]) -> impl Iterator<Item = &str> {
    let values = words.iter().filter_map(|word| Some(word.split_once('=')?.1));
    words.iter().map(String::as_str).chain(values)
}

/// Refuses a command that would start in `folder` without a file that it names, and then forfeit
/// every game.
pub(super) fn check(words: &[String], folder: &Path) -> Result<(), String> {
    if let Some(path) = split_path(words, folder) {
        return Err(format!(
            "the path {path} has a space, so it needs quotes of its own inside the command: '{path}'"
        ));
    }
    match words {
        [program, script, ..]
            if is_interpreter(program)
                && !script.starts_with('-')
                && Path::new(script).extension().is_some() =>
        {
            check_file(&folder.join(script))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_file(path: &Path) -> Result<(), String> {
    fs::metadata(path).map(drop).map_err(|error| format!("{}: {error}", path.display()))
}

/// The path of a file that several of the words spell together, where the first of them is no file.
fn split_path(words: &[String], folder: &Path) -> Option<String> {
    const MOST_WORDS: usize = 12;
    let is_file = |path: &String| folder.join(path).is_file();
    let starts = (0..words.len()).filter(|&start| !is_file(&words[start]));
    let mut paths = starts.flat_map(|start| {
        (start + 1..words.len()).take(MOST_WORDS).map(move |end| words[start..=end].join(" "))
    });
    paths.find(is_file)
}

pub(super) fn is_interpreter(program: &str) -> bool {
    let name = Path::new(program).file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let name = name.trim_end_matches(".exe");
    INTERPRETERS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

#[test]
fn on_windows_a_backslash_is_kept_in_any_quotes() {
    let words = words_with_backslashes(r#"'\\server\my bots\a' "C:\it's\" .\b"#).unwrap();
    assert_eq!(words, [r"\\server\my bots\a", r"C:\it's\", r".\b"]);
}
