//! Games to and from files, and from pasted text.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use connect4_engine::notation::{self, Entry, Item, Parser, Remedy};
use connect4_engine::record::{self, RecordError};
use connect4_engine::{Host, RuleNumbers};
use connect4_notation::encoding;
use connect4_session::{Origin, Participant, Session, SessionReader, Setup};

use super::remedies::with_remedy;
use super::summary::MatchSummary;
use super::{load, players};
use crate::position::WireRules;
use crate::requests::Request;
use crate::{Engine, Result, Settings, wire};

const MOST_LISTED: usize = 20_000;
const MOST_NOTES: usize = 5;

wire! {
    pub struct Source {
        /// The bytes of a file or a text, in Base64.
        bytes: String,
        /// They serve where the source names none.
        rules: WireRules,
        zero_based: bool,
    }

    /// Asks what a source holds, which is one game at least.
    pub struct List {
        source: Source,
    }

    pub struct Listing {
        /// In the order of their numbers.
        matches: Vec<Listed>,
        notes: Vec<String>,
    }

    pub struct Listed {
        /// Its place in the source.
        index: usize,
        number: u64,
        summary: MatchSummary,
    }

    /// Takes one listed match out of a source, or all of them.
    pub struct Take {
        source: Source,
        index: Option<usize>,
    }

    pub struct Taken {
        session: String,
        summary: MatchSummary,
        /// Whether it is a played match, and not just a position.
        played: bool,
        note: Option<String>,
    }

    /// Asks of each pair of sessions whether the first includes the second, and the reverse.
    pub struct Compare {
        pairs: Vec<[String; 2]>,
    }

    /// Asks for the text of a games file.
    pub struct Save {
        sessions: Vec<String>,
        first_number: u64,
    }
}

struct Found {
    session: Session,
    number: u64,
    played: bool,
    note: Option<&'static str>,
}

impl Request for List {
    type Answer = Listing;

    fn answer(self, Engine { settings, .. }: &Engine, _: &dyn Host) -> Result<Listing> {
        let mut matches = Vec::new();
        let notes = self.source.read(settings, |index, Found { session, number, .. }| {
            matches.push(Listed { index, number, summary: MatchSummary::of(settings, &session) });
            ControlFlow::Continue(())
        })?;
        if matches.is_empty() {
            let notes = notes.iter().map(|note| format!("; {note}")).collect::<String>();
            return Err(format!("there is no game in this{notes}").into());
        }
        matches.sort_by_key(|listed| listed.number);
        Ok(Listing { matches, notes })
    }
}

impl Request for Take {
    type Answer = Vec<Taken>;

    fn answer(self, Engine { settings, .. }: &Engine, _: &dyn Host) -> Result<Vec<Taken>> {
        let mut taken = Vec::new();
        self.source.read(settings, |index, Found { session, played, note, .. }| {
            if self.index.is_none_or(|wanted| wanted == index) {
                let (summary, note) = (MatchSummary::of(settings, &session), note.map(Into::into));
                taken.push(Taken { session: session.to_json(), summary, played, note });
            }
            if self.index == Some(index) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(taken)
    }
}

impl Request for Compare {
    type Answer = Vec<[bool; 2]>;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Self::Answer> {
        let compare = |[first, second]: &[String; 2]| {
            let (first, second) = (load(first)?, load(second)?);
            Ok([first.includes(&second), second.includes(&first)])
        };
        self.pairs.iter().map(compare).collect()
    }
}

impl Request for Save {
    type Answer = String;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<String> {
        let (mut text, mut number) = (String::new(), self.first_number.min(u32::MAX.into()));
        for session in &self.sessions {
            // A clock that runs is saved as it stood at the last change.
            let part = load(session)?.to_games_file(number, None, Duration::ZERO);
            number += part.lines().count() as u64 - 1;
            text += &part;
        }
        Ok(text)
    }
}

impl Source {
    /// Visits each match without keeping any, and gives notes on what was left out.
    fn read(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(usize, Found) -> ControlFlow<()>,
    ) -> Result<Vec<String>> {
        let bytes: Arc<[u8]> = BASE64_STANDARD.decode(&self.bytes)?.into();
        let (mut count, mut notes) = (0, Vec::new());
        let mut counted = |found| {
            count += 1;
            if count > MOST_LISTED { ControlFlow::Break(()) } else { visit(count - 1, found) }
        };
        match record::Reader::new(Cursor::new(Arc::clone(&bytes))) {
            Ok(reader) => read_games(settings, reader, &mut counted, &mut notes)?,
            Err(RecordError::UnknownFormat) => {
                self.read_positions(&bytes, &mut counted, &mut notes)?
            }
            Err(error) => return Err(error.into()),
        }
        if count > MOST_LISTED {
            notes.insert(0, format!("only the first {MOST_LISTED} games are read"));
        }
        Ok(notes)
    }

    fn read_positions(
        &self,
        bytes: &[u8],
        visit: &mut dyn FnMut(Found) -> ControlFlow<()>,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let parser = Parser::new(self.rules.checked()?).with_zero_based(self.zero_based);
        let (mut number, mut unsaid) = (0, 0);
        for item in items(parser, bytes) {
            match item? {
                Item::Entry(entry) => {
                    number += 1;
                    if visit(position(&entry, number)?).is_break() {
                        break;
                    }
                }
                Item::Note(_) if notes.len() == MOST_NOTES => unsaid += 1,
                Item::Note(note) => notes.push(format!("line {}: {note}", note.line())),
                _ => {}
            }
        }
        notes.extend((unsaid > 0).then(|| format!("there are {unsaid} more notes of this kind")));
        Ok(())
    }
}

fn read_games(
    settings: &Settings,
    mut reader: record::Reader,
    visit: &mut dyn FnMut(Found) -> ControlFlow<()>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let mut has_loose_games = false;
    for filed in SessionReader::new(&mut reader, &|name| players::guess(settings, name)) {
        let filed = filed?;
        has_loose_games |= filed.origin == Origin::LooseGame;
        WireRules::from(filed.session.rules()).checked()?;
        let found =
            Found { session: filed.session, number: filed.number, played: true, note: None };
        if visit(found).is_break() {
            break;
        }
    }
    notes.extend(has_loose_games.then(|| {
        "some games do not fit their match, so they open singly, without clocks or variations"
            .into()
    }));
    notes.extend(reader.torn_line().map(|line| format!("line {line} was cut short")));
    Ok(())
}

fn items(parser: Parser, bytes: &[u8]) -> Box<dyn Iterator<Item = Result<Item>> + '_> {
    // A drawing brings its own size.
    let first = notation::Reader::of_file(parser, bytes).find_map(|item| match item {
        Ok(Item::Entry(entry)) => Some(entry.game().err().and_then(|error| error.remedy())),
        _ => None,
    });
    let parser = match first.flatten() {
        Some(Remedy::Size { columns, rows }) => {
            let resized = RuleNumbers { columns, rows, ..parser.rules().into() };
            resized.checked().map_or(parser, Parser::new)
        }
        _ => parser,
    };
    // Alone, "7 2" is two moves; among other lines it is a position and its label.
    let text = encoding::decode(bytes);
    let line = Some(text.trim()).filter(|text| !text.is_empty() && !text.contains('\n'));
    match line.map(|line| parser.parse_entry(line)).filter(|entry| entry.game().is_ok()) {
        Some(entry) => Box::new([Ok(Item::Entry(entry))].into_iter()),
        None => Box::new(notation::Reader::of_file(parser, bytes).map(|item| Ok(item?))),
    }
}

fn position(entry: &Entry, number: u64) -> Result<Found> {
    let game = entry
        .game()
        .map_err(|error| with_remedy(format!("line {}: {error}", entry.line()), error.remedy()))?;
    let mut setup = Setup::new(game.rules(), vec![Participant::person(); game.rules().seats()]);
    let mut note = None;
    if !entry.has_move_order() {
        setup.opening = game.clone();
        note = Some("a board has no order of moves, so one that reaches it was made up");
    }
    let mut session = Session::new(setup, Duration::ZERO)?;
    session.replay(&game.moves()[session.game().ply()..])?;
    Ok(Found { session, number, played: false, note })
}
