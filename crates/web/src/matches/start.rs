//! The ways in which a match begins. Each makes a new session, and leaves every other as it is.

use std::time::Duration;

use connect4_engine::notation::parse_position;
use connect4_engine::{Game, Host, RuleNumbers, Seat};
use connect4_session::{Action, Participant, Session, Setup};

use super::remedies::with_remedy;
use super::setup::{WireSetup, check_can_play, default_players};
use super::table::Table;
use super::version_1::Version1;
use super::{load, players};
use crate::position::{Position, WireRules};
use crate::requests::Request;
use crate::{Engine, Result, Settings, wire};

wire! {
    pub struct Start {
        from: Origin,
        /// In milliseconds since 1970, as every `now` is.
        now: u64,
    }

    pub enum Origin {
        Setup(WireSetup),
        Link(Link),
        /// A move of an earlier game, to be tried again.
        Retry { session: String, game: usize, ply: usize },
        /// A position to play on from, against the players of a session.
        Practice { session: String, position: Position },
        Version1(Version1),
    }

    pub struct Link {
        rules: WireRules,
        pos: String,
        players: String,
        /// The number of moves that nobody chose.
        given: usize,
        /// Whether the position is to stay as it is, even if a computer has the move.
        paused: bool,
    }

    pub struct Started {
        table: Table,
        /// What could not be had as it was asked for.
        notes: Vec<String>,
    }
}

impl Request for Start {
    type Answer = Started;

    fn answer(self, Engine { settings, .. }: &Engine, _: &dyn Host) -> Result<Started> {
        let now = Duration::from_millis(self.now);
        let mut notes = Vec::new();
        let session = match self.from {
            Origin::Setup(setup) => Session::new(setup.checked(settings)?, now)?,
            Origin::Link(link) => link.session(settings, now, &mut notes)?,
            Origin::Retry { session, game, ply } => {
                let session = load(&session)?;
                let round = session.rounds().get(game).ok_or("the match has no such game")?;
                Session::new(playable(settings, session.retry(round, ply), &mut notes), now)?
            }
            Origin::Practice { session, position } => {
                let session = load(&session)?;
                let first = session.situation().player_in(Seat::FIRST);
                let setup = session.setup().practice(position.game()?, first);
                Session::new(playable(settings, setup, &mut notes), now)?
            }
            Origin::Version1(stored) => stored.session(settings, now)?,
        };
        Ok(Started { table: Table::of(settings, &session, now)?, notes })
    }
}

/// Puts a person in the place of each program that cannot play here.
fn playable(settings: &Settings, mut setup: Setup, notes: &mut Vec<String>) -> Setup {
    let rules = setup.rules();
    for player in setup.players.iter_mut().filter(|player| !player.is_person()) {
        let checked =
            players::program(settings, player).and_then(|_| check_can_play(player, rules));
        if let Err(cause) = checked {
            notes.push(format!("a person plays for {}: {cause}", player.name()));
            *player = Participant::person();
        }
    }
    setup
}

impl Link {
    fn session(
        self,
        settings: &Settings,
        now: Duration,
        notes: &mut Vec<String>,
    ) -> Result<Session> {
        let ids = players::split_link(&self.players);
        let seats = if ids.len() < 2 { self.rules.0.seats } else { ids.len() };
        let rules = WireRules(RuleNumbers { seats, ..self.rules.0 }).checked()?;
        let game = parse_position(&self.pos, rules)
            .map_err(|error| with_remedy(&error, error.remedy()))?;
        let player = |id: &String| {
            players::participant(settings, id).unwrap_or_else(|cause| {
                notes.push(format!("a person plays for “{id}”: {cause}"));
                Participant::person()
            })
        };
        let named: Vec<_> = ids.iter().map(player).collect();
        if named.len() == 1 {
            notes.push("a game has two players at least, and the link names one".into());
        }
        let setup =
            if named.len() > 1 { Setup::new(rules, named) } else { unnamed_setup(settings, &game) };
        let (given, played) = game.moves().split_at(self.given.min(game.ply()));
        let setup = Setup { opening: Game::from_moves(rules, given.iter().copied())?, ..setup };
        let mut session = Session::new(playable(settings, setup, notes), now)?;
        session.replay(played)?;
        if self.paused {
            session.apply(0, Action::Pause, now)?;
        }
        Ok(session)
    }
}

/// Unless the command line named players, the visitor has the move, so that the position stays to
/// be seen. A finished game is put down to nobody.
fn unnamed_setup(settings: &Settings, game: &Game) -> Setup {
    let rules = game.rules();
    if game.is_over() {
        return Setup::new(rules, vec![Participant::person(); rules.seats()]);
    }
    let setup = Setup::new(rules, default_players(settings, rules));
    if !settings.players.is_empty() {
        return setup;
    }
    Setup { starter: setup.practice(game.clone(), 0).starter, ..setup }
}
