//! A match's setup as the page's form has it, and the one that the page starts with.

use connect4_engine::solver::Solver;
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use connect4_engine::{Host, Rules, derive_seed};
use connect4_session::{Participant, Setup};

use super::players;
use crate::position::WireRules;
use crate::requests::Request;
use crate::{Engine, Result, RoomLinks, Settings, wire};

const MOST_GAMES: usize = 99;

wire! {
    pub struct PlayerChoice {
        /// A built-in player's spec, or `bot:N`.
        id: String,
        name: Option<String>,
    }

    #[cfg_attr(test, ts(rename = "Setup"))]
    pub struct WireSetup {
        rules: WireRules,
        players: Vec<PlayerChoice>,
        /// The index of the player who starts the first game.
        starter: usize,
        best_of: Option<usize>,
        clock: Option<String>,
        swap: Option<usize>,
    }

    pub struct AskSettings {}

    #[cfg_attr(test, ts(rename = "Settings"))]
    pub struct PageSettings {
        setup: WireSetup,
        /// The players that the command line named.
        offered: Vec<PlayerChoice>,
        seed: Option<u64>,
        rooms: Option<RoomLinks>,
    }
}

impl PlayerChoice {
    fn of(settings: &Settings, player: &Participant) -> Self {
        Self { id: players::id(settings, player), name: player.given_name().map(Into::into) }
    }

    fn participant(&self, settings: &Settings, rules: Rules) -> Result<Participant> {
        let player = players::participant(settings, &self.id)?;
        check_can_play(&player, rules)?;
        let name = self.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        Ok(match name {
            Some(name) if name.contains(char::is_control) => {
                return Err("a name cannot hold control characters".into());
            }
            // An outside bot is found by its name.
            Some(name) if !player.is_outside() => player.named(name),
            _ => player,
        })
    }
}

pub fn check_can_play(player: &Participant, rules: Rules) -> Result<()> {
    match player.built_in().as_ref().map(PlayerSpec::kind) {
        Some(PlayerKind::Perfect { .. }) => Solver::check_rules(rules)?,
        Some(PlayerKind::Net { .. }) => connect4_net::check_rules(rules)?,
        _ => {}
    }
    Ok(())
}

impl WireSetup {
    /// Leaves out the opening, so that a game that is set up again starts from the empty board.
    pub fn of(settings: &Settings, setup: &Setup) -> Self {
        Self {
            rules: setup.rules().into(),
            players: setup
                .players
                .iter()
                .map(|player| PlayerChoice::of(settings, player))
                .collect(),
            starter: setup.starter,
            best_of: setup.best_of,
            clock: setup.clock.map(|clock| clock.to_string()),
            swap: setup.swap,
        }
    }

    pub fn checked(&self, settings: &Settings) -> Result<Setup> {
        if self.best_of.is_some_and(|games| !(1..=MOST_GAMES).contains(&games)) {
            return Err(format!("a match has 1 to {MOST_GAMES} games").into());
        }
        let rules = self.rules.checked()?;
        let players = self.players.iter().map(|player| player.participant(settings, rules));
        Ok(Setup {
            starter: self.starter,
            best_of: self.best_of,
            clock: self.clock.as_deref().map(str::parse).transpose()?,
            swap: self.swap,
            ..Setup::new(rules, players.collect::<Result<_>>()?)
        })
    }
}

/// The players of a game by `rules` for which nobody was named.
pub fn default_players(settings: &Settings, rules: Rules) -> Vec<Participant> {
    let player = |seat| match settings.players.get(seat) {
        Some(spec) => Participant::new(spec),
        None if seat == 0 || seat >= settings.rules.seats() => Participant::person(),
        None => Participant::guessed("level:3"),
    };
    (0..rules.seats()).map(player).collect()
}

impl Settings {
    /// The match that the page starts with.
    pub fn first_setup(&self) -> Setup {
        let players = default_players(self, self.rules);
        Setup { clock: self.clock, swap: self.swap, ..Setup::new(self.rules, players) }
    }
}

impl Request for AskSettings {
    type Answer = PageSettings;

    fn answer(self, Engine { settings, .. }: &Engine, _: &dyn Host) -> Result<PageSettings> {
        let offered = settings.players.iter().map(Participant::new);
        Ok(PageSettings {
            setup: WireSetup::of(settings, &settings.first_setup()),
            offered: offered.map(|player| PlayerChoice::of(settings, &player)).collect(),
            // Short enough for JavaScript's numbers.
            seed: settings.seed.map(|seed| derive_seed(seed, 0) >> 16),
            rooms: settings.rooms.clone(),
        })
    }
}

/// Puts a person in the place of each program that cannot play here.
pub fn playable(settings: &Settings, mut setup: Setup, notes: &mut Vec<String>) -> Setup {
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
