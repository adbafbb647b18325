use std::collections::VecDeque;
use std::time::{Duration, UNIX_EPOCH};

use connect4_engine::Game;
use connect4_engine::record::{End, GameRecord, Header, Reader};
use serde::Deserialize;

use super::{BEST_OF, CLOCK, SEED, SETTINGS, SPECS, STARTED, STARTER, SWAP};
use crate::stored::History;
use crate::{LoadError, Participant, Session, Setup};

/// A match from a games file, or one game of a tournament.
#[derive(Debug)]
pub struct FiledSession {
    pub session: Session,
    /// The number of its first game in the file.
    pub number: u64,
    pub seed: Option<u64>,
    /// Whether the file says who played. If not, the players are guessed from their names.
    pub has_specs: bool,
    pub origin: Origin,
}

/// What a session was in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Match,
    /// One of several games that have a match's header, but do not follow from each other.
    LooseGame,
    Tournament,
}

/// Reads each match of a games file whole, and any other game as a session of its own.
pub struct SessionReader<'r> {
    reader: &'r mut Reader,
    guess: &'r dyn Fn(&str) -> Participant,
    /// The game that showed the match before it to be complete.
    ahead: Option<(Header, GameRecord)>,
    ready: VecDeque<FiledSession>,
}

impl<'r> SessionReader<'r> {
    /// `guess` makes the players of files that have only their names, as [`Participant::guessed`] does.
    pub fn new(reader: &'r mut Reader, guess: &'r dyn Fn(&str) -> Participant) -> Self {
        Self { reader, guess, ahead: None, ready: VecDeque::new() }
    }

    /// The file's last session. In a file without games it is the match that the header sets up.
    pub fn into_last(mut self) -> Result<Option<FiledSession>, LoadError> {
        let last = self.by_ref().try_fold(None, |_, filed| filed.map(Some))?;
        let header = self.reader.header();
        if last.is_some() || !is_of_match(header) {
            return Ok(last);
        }
        Ok(Some(filed(header, self.whole_match(header, &[])?, 1, Origin::Match)))
    }

    fn read_more(&mut self) -> Result<(), LoadError> {
        let Some((header, first)) = self.next_game()? else { return Ok(()) };
        let (is_match, header_line) = (is_of_match(&header), self.reader.header_line());
        let mut games = vec![first];
        while is_match && let Some((next_header, game)) = self.next_game()? {
            if self.reader.header_line() != header_line
                || game.number() <= games[games.len() - 1].number()
            {
                self.ahead = Some((next_header, game));
                break;
            }
            games.push(game);
        }
        // Games that were sorted, picked out or edited may make no match, but each is still a game.
        if is_match && let Ok(session) = self.whole_match(&header, &games) {
            self.ready.push_back(filed(&header, session, games[0].number(), Origin::Match));
            return Ok(());
        }
        let origin = if is_match { Origin::LooseGame } else { Origin::Tournament };
        for game in &games {
            self.ready.push_back(filed(&header, self.single_game(game)?, game.number(), origin));
        }
        Ok(())
    }

    fn next_game(&mut self) -> Result<Option<(Header, GameRecord)>, LoadError> {
        if let Some(ahead) = self.ahead.take() {
            return Ok(Some(ahead));
        }
        let game = self.reader.next().transpose()?;
        Ok(game.map(|game| (self.reader.header().clone(), game)))
    }

    fn single_game(&self, game: &GameRecord) -> Result<Session, LoadError> {
        let players = game.players().iter().map(|name| (self.guess)(name)).collect();
        let setup = Setup { opening: opening_of(game), ..Setup::new(game.rules(), players) };
        let mut session = Session::new(setup, Duration::ZERO)?;
        add_line(&mut session, game)?;
        Ok(session)
    }

    fn whole_match(&self, header: &Header, games: &[GameRecord]) -> Result<Session, LoadError> {
        let started = header.setting(STARTED).and_then(|date| humantime::parse_rfc3339(date).ok());
        let started = started.and_then(|date| date.duration_since(UNIX_EPOCH).ok());
        let mut session = Session::new(self.setup(header, games)?, started.unwrap_or_default())?;
        for (index, game) in games.iter().enumerate() {
            if index > 0 {
                session.start_next_game()?;
            }
            match game.history() {
                Some(history) => session.restore(History::deserialize(history)?)?,
                None => add_line(&mut session, game)?,
            }
            let found = session.record_of(session.round(), game.number());
            let essence = |game: &GameRecord| {
                (game.players().to_vec(), game.moves().to_vec(), game.end(), game.winner())
            };
            if essence(&found) != essence(game) || found.opening() != game.opening() {
                return Err(LoadError::Damaged(format!("game {} does not fit", game.number())));
            }
        }
        Ok(session)
    }

    fn setup(&self, header: &Header, games: &[GameRecord]) -> Result<Setup, LoadError> {
        let number = |name| header.setting(name).map(serde_json::from_str::<usize>).transpose();
        let names = header.players().iter();
        let specs = header.setting(SPECS).map(serde_json::from_str::<Vec<String>>).transpose()?;
        let swap = number(SWAP)?;
        let opened = games.first().filter(|_| swap.is_none());
        Ok(Setup {
            opening: opened.map_or_else(|| Game::new(header.rules()), opening_of),
            starter: number(STARTER)?.map_or(0, |number| number.wrapping_sub(1)),
            best_of: number(BEST_OF)?,
            clock: header.setting(CLOCK).map(str::parse).transpose()?,
            swap,
            players: match specs {
                Some(specs) => names
                    .zip(specs)
                    .map(|(name, spec)| Participant { name: name.clone(), spec })
                    .collect(),
                None => names.map(|name| (self.guess)(name)).collect(),
            },
        })
    }
}

impl Iterator for SessionReader<'_> {
    type Item = Result<FiledSession, LoadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty()
            && let Err(error) = self.read_more()
        {
            return Some(Err(error));
        }
        self.ready.pop_front().map(Ok)
    }
}

fn is_of_match(header: &Header) -> bool {
    header.players().len() == header.rules().seats()
        && header.settings().all(|(name, _)| SETTINGS.contains(&name))
}

fn filed(header: &Header, session: Session, number: u64, origin: Origin) -> FiledSession {
    let seed = header.setting(SEED).and_then(|seed| seed.parse().ok());
    let has_specs = origin == Origin::Match && header.setting(SPECS).is_some();
    FiledSession { session, number, seed, has_specs, origin }
}

fn opening_of(record: &GameRecord) -> Game {
    let mut game = record.game();
    while game.ply() > record.opening().len() {
        game.undo();
    }
    game
}

/// Plays a record's moves and its ending in the session's game, which has not begun.
fn add_line(session: &mut Session, game: &GameRecord) -> Result<(), LoadError> {
    session.replay(game.moves().get(session.game().ply()..).unwrap_or_default())?;
    let claimant = game.winner().filter(|_| game.end() == End::Abandoned);
    let seat = game.fault().or(game.resigner()).or(claimant).unwrap_or(game.game().to_move());
    Ok(session.replay_ending(game.end(), seat, game.cause().unwrap_or_default())?)
}
