//! Tells the runs in a set of files apart, so that each game that was played counts once.
//!
//! The same settings and seed do not make the same run: a bot's code may have changed, or its moves
//! may depend on time. So games are of one run only while no number stands for two different games.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use connect4_engine::Rules;
use connect4_engine::record::{GameRecord, Header};

use super::setting;
use crate::rating::Hypotheses;

/// What a tournament's header says of the games to be played, in all its shards.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    rules: Rules,
    players: Vec<String>,
    settings: Vec<(String, String)>,
}

impl Plan {
    /// Saved games and replays have no plan, and are never taken for copies.
    pub fn of(header: &Header) -> Option<Self> {
        let shared = header.settings().filter(|&(name, _)| name != setting::SHARD);
        planned_games(header).map(|_| Self {
            rules: header.rules(),
            players: header.players().to_vec(),
            settings: shared.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        })
    }
}

fn planned_games(header: &Header) -> Option<u64> {
    header.setting(setting::TOTAL)?.parse().ok()
}

/// The games of one tournament, or of one file from elsewhere.
pub(super) struct Run {
    planned_games: Option<u64>,
    hypotheses: Option<Hypotheses>,
    games: u64,
    fingerprints: Fingerprints,
}

impl Run {
    fn new(header: &Header) -> Self {
        let hypotheses = header.setting(setting::SPRT).and_then(|bounds| {
            let (elo0, elo1) = bounds.split_once(',')?;
            Hypotheses::new(elo0.parse().ok()?, elo1.parse().ok()?)
        });
        let planned_games = planned_games(header);
        Self { planned_games, hypotheses, games: 0, fingerprints: Fingerprints::default() }
    }

    /// Whether the run has another game under the number of this one.
    pub fn contradicts(&self, record: &GameRecord) -> bool {
        self.fingerprints.get(record.number()).is_some_and(|own| own != fingerprint(record))
    }

    /// Says whether the game is new, and no copy.
    pub fn insert(&mut self, record: &GameRecord) -> bool {
        let is_new = self.planned_games.is_none()
            || self.fingerprints.slot(record.number()).replace(fingerprint(record)).is_none();
        self.games += u64::from(is_new);
        is_new
    }

    /// A sequential test may end at any game, so it misses none.
    fn missing_games(&self) -> u64 {
        let planned = self.planned_games.filter(|_| self.hypotheses.is_none());
        planned.unwrap_or(0).saturating_sub(self.games)
    }
}

#[derive(Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
    places: HashMap<Plan, Vec<usize>>,
}

impl Runs {
    pub fn has_plan(&self, plan: &Plan) -> bool {
        self.places.contains_key(plan)
    }

    /// The place of the first run of `plan` that `games` agree with.
    pub fn find(&self, plan: &Plan, games: &[GameRecord]) -> Option<usize> {
        let agrees = |&place: &usize| !games.iter().any(|game| self.runs[place].contradicts(game));
        self.places.get(plan)?.iter().copied().find(agrees)
    }

    /// Adds a run, and gives its place.
    pub fn start(&mut self, header: &Header) -> usize {
        let place = self.runs.len();
        self.runs.push(Run::new(header));
        if let Some(plan) = Plan::of(header) {
            self.places.entry(plan).or_default().push(place);
        }
        place
    }

    pub fn at(&mut self, place: usize) -> &mut Run {
        &mut self.runs[place]
    }

    /// The sequential test, if the games are of one run that had one.
    pub fn hypotheses(&self) -> Option<Hypotheses> {
        match &self.runs[..] {
            [run] => run.hypotheses,
            _ => None,
        }
    }

    pub fn missing_games(&self) -> u64 {
        self.runs.iter().map(Run::missing_games).fold(0, u64::saturating_add)
    }
}

type Fingerprint = NonZero<u32>;

/// A game that is played again has other times, and may have logged other words, so neither counts.
fn fingerprint(record: &GameRecord) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    (record.players(), record.moves(), record.end(), record.winner()).hash(&mut hasher);
    NonZero::new(hasher.finish() as u32).unwrap_or(NonZero::<u32>::MIN)
}

/// A fingerprint for each game number, in blocks, since the numbers lie close together.
#[derive(Default)]
struct Fingerprints(BTreeMap<u64, [Option<Fingerprint>; Self::BLOCK as usize]>);

impl Fingerprints {
    const BLOCK: u64 = 16;

    fn get(&self, number: u64) -> Option<Fingerprint> {
        self.0.get(&(number / Self::BLOCK))?[(number % Self::BLOCK) as usize]
    }

    fn slot(&mut self, number: u64) -> &mut Option<Fingerprint> {
        &mut self.0.entry(number / Self::BLOCK).or_default()[(number % Self::BLOCK) as usize]
    }
}
