//! The place of the match in play within its file, so that a save alters nothing else there.

use connect4_session::{FiledSession, Origin};
use serde_json::{Map, Value};

/// The fields that a game loses when its ending is undone, or when it is one plain line again.
const PASSING: [&str; 4] = ["fault", "cause", "resigned", "history"];

/// The text that stays as it is around the match in play.
#[derive(Default)]
pub struct Frame {
    before: String,
    /// The lines of the match's games that had ended when the file was opened, and their count.
    settled: (String, usize),
    /// The match's header and the line of its last game, as they were found.
    rewritten: [Map<String, Value>; 2],
    after: String,
    pub first_number: u64,
}

impl Frame {
    /// For a match that follows `text`, and numbers its games on from those.
    pub fn after(text: &str) -> Self {
        let lines = lines_of(text);
        let number = |(kind, _): &(Kind, String)| kind.game_number();
        let first_number = lines.iter().filter_map(number).max().unwrap_or(0).saturating_add(1);
        Self { before: join(&lines), first_number, ..Self::default() }
    }

    /// For the last match of `text`. A game that is part of no match stays, and goes on in a copy.
    pub fn around(text: &str, filed: &FiledSession) -> Self {
        if filed.origin != Origin::Match {
            return Self::after(text);
        }
        let lines = lines_of(text);
        let number = |index: usize| Some((index, lines[index].0.game_number()?));
        let games: Vec<_> = (0..lines.len()).filter_map(number).collect();
        let settled = filed.session.rounds().len() - 1;
        let (last, last_number) = games.last().copied().unwrap_or((lines.len(), 1));
        let first = games.iter().nth_back(settled).map_or(last, |&(index, _)| index);
        // A header that also governs an earlier match stays with that one.
        let header = lines[..first]
            .iter()
            .rposition(|(kind, _)| matches!(kind, Kind::Header | Kind::Game(_)));
        let start = header.filter(|&index| lines[index].0 == Kind::Header).unwrap_or(first);
        let between = lines[start..last].iter().filter(|(kind, _)| *kind != Kind::Header);
        let found = |line: Option<&(Kind, String)>| {
            line.and_then(|(_, line)| serde_json::from_str(content(line)).ok()).unwrap_or_default()
        };
        let own_header = lines[..first].iter().rfind(|(kind, _)| *kind == Kind::Header);
        Self {
            before: join(&lines[..start]),
            rewritten: [found(own_header), found(lines.get(last))],
            settled: (between.map(|(_, line)| &**line).collect(), settled),
            after: join(lines.get(last + 1..).unwrap_or_default()),
            first_number: last_number.saturating_sub(settled as u64),
        }
    }

    /// The whole file, given the match's own header and games.
    pub fn holding(&self, own: &str) -> String {
        let mut lines = own.split_inclusive('\n');
        let header = with_other_fields(lines.next(), &self.rewritten[0]);
        let resumed = with_other_fields(lines.nth(self.settled.1), &self.rewritten[1]);
        let later: String = lines.collect();
        [&*self.before, &header, &self.settled.0, &resumed, &later, &self.after].concat()
    }
}

/// A new line, with the fields that a person or another program had added to the one it replaces.
fn with_other_fields(line: Option<&str>, old: &Map<String, Value>) -> String {
    let Some(start) = line.and_then(|line| line.trim_end().strip_suffix('}')) else {
        return String::new();
    };
    let new: Value = serde_json::from_str(&format!("{start}}}")).unwrap_or_default();
    let others =
        old.iter().filter(|(name, _)| new.get(name).is_none() && !PASSING.contains(&name.as_str()));
    let others: String =
        others.map(|(name, value)| format!(",{}:{value}", Value::from(name.as_str()))).collect();
    format!("{start}{others}}}\n")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Header,
    Game(u64),
    /// A comment or a blank line.
    Remark,
}

impl Kind {
    fn game_number(self) -> Option<u64> {
        if let Self::Game(number) = self { Some(number) } else { None }
    }
}

/// Whether `text` has the header of a games file, which a replay has not.
pub fn has_header(text: &str) -> bool {
    lines_of(text).iter().any(|(kind, _)| *kind == Kind::Header)
}

/// The lines of a file that the reader has accepted, each with a line end.
fn lines_of(text: &str) -> Vec<(Kind, String)> {
    let line = |line: &str| {
        let content = content(line);
        let whole = if line.ends_with(['\n', '\r']) { line.into() } else { format!("{line}\n") };
        match serde_json::from_str::<Value>(content) {
            Ok(fields) if fields["format"] == "connect4-games" => (Kind::Header, whole),
            Ok(fields) => (fields["game"].as_u64().map_or(Kind::Remark, Kind::Game), whole),
            // Only a file's last line may be cut short, so such a line lives on as a comment.
            Err(_) if content.starts_with('{') => (Kind::Remark, format!("# {whole}")),
            Err(_) => (Kind::Remark, whole),
        }
    };
    text.trim_end_matches('\0').split_inclusive(['\n', '\r']).map(line).collect()
}

fn content(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn join(lines: &[(Kind, String)]) -> String {
    lines.iter().map(|(_, line)| &**line).collect()
}
