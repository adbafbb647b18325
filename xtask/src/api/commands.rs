//! The facts of the program's flags and outputs, from the snapshots that `cargo test` keeps true.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Shell;

use super::facts::Facts;

pub fn listings(shell: &Shell) -> Result<[(&'static str, Facts); 2]> {
    let snapshot = |name: &str| -> Result<String> {
        let text = shell.read_file(format!("crates/cli/tests/snapshots/surface__{name}.snap"))?;
        Ok(text.split_once("\n---\n").context("a snapshot has no header")?.1.to_owned())
    };
    let mut outputs = of_json(&snapshot("json")?)?;
    add_csv_and_ugi(&mut outputs, &snapshot("csv_and_ugi")?);
    let request = snapshot("the_request_of_the_line_protocol")?.parse()?;
    add_shape(&mut outputs, "a bot's request: ", &request);
    Ok([("flags.txt", of_help(&snapshot("help")?)), ("outputs.txt", outputs)])
}

/// Each command of a transcript, with what it printed.
fn commands(transcript: &str) -> impl Iterator<Item = (&str, &str)> {
    transcript.trim_start_matches("$ ").split("\n$ ").filter_map(|part| part.split_once('\n'))
}

fn of_help(transcript: &str) -> Facts {
    let mut facts = Facts::default();
    for (command, help) in commands(transcript) {
        let command = command.trim_end_matches(" --help");
        let usage = help.lines().find_map(|line| line.strip_prefix("Usage: ")).unwrap_or_default();
        add_usage(&mut facts, command, usage.trim_start_matches(command));

        // A flag's remarks run on until the next flag, and are indented further than one is.
        let mut entries: Vec<String> = Vec::new();
        for line in help.lines().filter(|line| !line.is_empty()) {
            match entries.last_mut() {
                Some(entry) if line.starts_with("       ") => {
                    *entry += &format!("  {}", line.trim())
                }
                _ => entries.push(line.trim().to_owned()),
            }
            if !line.starts_with("  ") {
                entries.pop();
            }
        }
        for entry in entries.iter().filter(|entry| entry.starts_with(['-', '<', '['])) {
            add_flag(&mut facts, command, entry);
        }
    }
    facts
}

/// The names of values may change, so arguments go by their place.
fn add_usage(facts: &mut Facts, command: &str, usage: &str) {
    let mut words = usage.split_whitespace().filter(|word| *word != "[OPTIONS]");
    let (mut needed, mut place) = (Vec::new(), 0);
    while let Some(word) = words.next() {
        if word.starts_with('-') {
            needed.push(word.to_owned());
            words.next();
            continue;
        }
        place += 1;
        facts.offer(format!("{command} takes argument-{place}"));
        if word.ends_with("...") {
            facts.offer(format!("{command} repeats argument-{place}"));
        }
        if word.starts_with('<') {
            needed.push(format!("argument-{place}"));
        }
    }
    facts.demand(command, needed.iter().map(String::as_str));
}

fn add_flag(facts: &mut Facts, command: &str, entry: &str) {
    let (head, remarks) = entry.split_once("  ").unwrap_or((entry, ""));
    let remarks = remarks.split_whitespace().collect::<Vec<_>>().join(" ");
    let bracket = |title: &str| Some(remarks.split_once(title)?.1.split_once(']')?.0);
    let flags: Vec<_> = head.split([' ', ',']).filter(|word| word.starts_with('-')).collect();
    for flag in &flags {
        facts.offer(format!("{command} {flag}{}", if head.contains(" <") { " VALUE" } else { "" }));
    }
    let name = flags.last().unwrap_or(&"argument");
    for value in bracket("[possible values: ").into_iter().flat_map(|list| list.split(", ")) {
        facts.offer(format!("{command} {name} accepts {value}"));
    }
    // Any other default is a remark, whose words may change.
    let default = bracket("[default: ").and_then(|text| text.split([' ', ',']).next());
    if let Some(default) = default.filter(|text| text.starts_with(char::is_numeric)) {
        facts.offer(format!("{command} {name} defaults to {default}"));
    }
}

fn of_json(transcript: &str) -> Result<Facts> {
    let mut facts = Facts::default();
    for (command, printed) in commands(transcript) {
        for (key, value) in printed.lines().filter_map(|line| line.split_once(": ")) {
            add_shape(&mut facts, &format!("{command}: .{key}"), &value.parse()?);
        }
    }
    Ok(facts)
}

fn add_shape(facts: &mut Facts, path: &str, value: &Value) {
    let kind = match value {
        Value::Null => return facts.offer(path),
        Value::Bool(_) => "true or false",
        Value::Number(number) if number.is_f64() => "a number",
        Value::Number(_) => "an integer",
        Value::String(_) => "text",
        Value::Array(items) => {
            items.iter().for_each(|item| add_shape(facts, &format!("{path}[]"), item));
            "a list"
        }
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(key, own)| add_shape(facts, &format!("{path}.{key}"), own));
        }
    };
    facts.offer(path);
    facts.offer(format!("{path} is {kind}"));
}

fn add_csv_and_ugi(facts: &mut Facts, text: &str) {
    for (name, place) in text.lines().take(1).flat_map(|header| header.split(',')).zip(1..) {
        facts.offer(format!("column {place} of the CSV table is {name}"));
    }
    for option in text.lines().filter(|line| line.starts_with("option ")) {
        facts.offer(format!("connect4 ugi: {}", option.split(" min ").next().unwrap_or(option)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HELP: &str = "$ connect4 solve --help
Usage: connect4 solve [OPTIONS] [POSITION]...

Options:
  -j, --json           Print JSON
      --format <FORM>  The form [default: recognised] [possible
                       values: digits, fen]
      --rows <N>
          Rows of the board

          [default: 6]
";
    const JSON: &str =
        "$ connect4 report --json\ngames: 2\nplayers: [{\"elo\":1.5,\"sprt\":null}]\n";

    fn breaks(old: &str, new: &str) -> String {
        assert!(HELP.contains(old) || JSON.contains(old), "{old}");
        let (help, json) = (of_help(&HELP.replace(old, new)), of_json(&JSON.replace(old, new)));
        let (released_help, released_json) = (of_help(HELP), of_json(JSON).unwrap());
        help.breaks(&released_help).chain(json.unwrap().breaks(&released_json)).collect()
    }

    #[test]
    fn each_kind_of_break_is_named() {
        for (old, new, message) in [
            ("connect4 solve", "connect4 score", "connect4 solve is gone"),
            ("--json ", "--jsonl", "connect4 solve --json"),
            ("-j, ", "    ", "connect4 solve -j"),
            ("--json ", "--json <X>", "connect4 solve --json"),
            ("digits, fen", "digits", "--format accepts fen"),
            ("default: 6", "default: 7", "--rows defaults to 6"),
            ("[POSITION]...", "[POSITION]", "repeats argument-1"),
            ("[POSITION]", "<POSITION>", "now demands argument-1"),
            ("[OPTIONS]", "[OPTIONS] --rows <N>", "now demands --rows"),
            ("games: 2\n", "", ".games"),
            ("games: 2", "games: \"2\"", ".games is an integer"),
            ("\"elo\"", "\"rating\"", ".players[].elo"),
            (",\"sprt\":null", "", ".players[].sprt"),
        ] {
            assert!(breaks(old, new).contains(message), "{new}: {}", breaks(old, new));
        }
    }

    #[test]
    fn additions_and_other_words_pass() {
        for (old, new) in [
            ("Options:\n", "Options:\n      --each\n"),
            ("digits, ", "digits, link, "),
            ("recognised", "guessed"),
            ("<N>", "<COUNT>"),
            ("games: 2", "games: 3\nseed: 1"),
            ("null", "0.5"),
        ] {
            assert_eq!(breaks(old, new), "", "{new}");
        }
    }
}
