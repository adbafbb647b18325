//! Games between two players.

use connect4_engine::record::GameRecord;
use connect4_engine::{
    Budget, Column, Ending, Game, Host, Rules, Seat, derive_seed, play_game, random_position,
};
use serde::{Deserialize, Serialize};

use crate::bot::{Bot, Fault, FaultKind, without_temporary_paths};

/// A player that loses this many games in a row on time forfeits the rest of the match.
const MOST_TIMEOUTS: usize = 4;
const OPENING_DISCS: usize = 4;

/// What all the matches of a run have in common.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub rules: Rules,
    pub games: usize,
    pub seed: u64,
    pub has_openings: bool,
}

/// The games of two sides, 0 and 1, who take turns to have the first player's discs.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Match {
    pub games: Vec<Played>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Played {
    pub moves: Vec<u8>,
    /// How many of the moves were given.
    pub opening: usize,
    /// The side with the first player's discs.
    pub first: usize,
    /// The side that forfeited, and why.
    pub forfeit: Option<(usize, Fault)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub forfeits: usize,
}

impl Terms {
    /// Each two games share one, so that its luck falls on both sides.
    fn opening(self, game: usize) -> Game {
        let discs = if self.has_openings { OPENING_DISCS.min(self.rules.cells() / 4) } else { 0 };
        random_position(
            self.rules,
            discs..=discs,
            derive_seed(derive_seed(self.seed, 0), game as u64 / 2),
        )
    }
}

impl Match {
    /// If the host stops it, the match is short.
    pub fn play(sides: [&Bot; 2], terms: Terms, host: &dyn Host) -> Self {
        let mut played = Self::default();
        let mut players = Vec::new();
        for (side, bot) in sides.into_iter().enumerate() {
            match bot.start(true, host) {
                Ok(player) => players.push(player),
                Err(failure) => {
                    let cause =
                        format!("it cannot start: {}", without_temporary_paths(&failure.cause));
                    return played.conceded(side, &Fault { kind: FaultKind::Crash, cause }, terms);
                }
            }
        }
        for number in 0..terms.games {
            let (mut game, first) = (terms.opening(number), number % 2);
            let (opening, seed) = (game.ply(), derive_seed(terms.seed, number as u64 + 1));
            let forfeit =
                match play_game(&mut game, &mut players, seed, &Budget::new().with_host(host)) {
                    Ok(Ending::Finished(_)) => None,
                    Ok(Ending::Forfeit { seat, cause, .. }) => {
                        Some((seat.index() ^ first, Fault::of(&cause)))
                    }
                    _ => break,
                };
            played.games.push(Played { moves: numbers(&game), opening, first, forfeit });
            players.reverse();
            if let Some(side) = (0..2).find(|&side| played.keeps_timing_out(side)) {
                let cause = format!("it was retired after {MOST_TIMEOUTS} timeouts in a row");
                return played.conceded(side, &Fault { kind: FaultKind::Timeout, cause }, terms);
            }
        }
        played
    }

    /// The same match, with `side` forfeiting every game that is left.
    pub fn conceded(mut self, side: usize, fault: &Fault, terms: Terms) -> Self {
        for number in self.games.len()..terms.games {
            let (moves, forfeit) = (numbers(&terms.opening(number)), Some((side, fault.clone())));
            self.games.push(Played { opening: moves.len(), moves, first: number % 2, forfeit });
        }
        self
    }

    fn keeps_timing_out(&self, side: usize) -> bool {
        let is_timeout =
            |game: &&Played| game.fault_of(side).is_some_and(|own| own.kind == FaultKind::Timeout);
        self.games.iter().rev().take_while(is_timeout).count() == MOST_TIMEOUTS
    }

    /// The same match, as the other side sees it.
    pub fn turned(mut self) -> Self {
        for game in &mut self.games {
            game.first ^= 1;
            game.forfeit.iter_mut().for_each(|(side, _)| *side ^= 1);
        }
        self
    }

    /// Whether a later run may use it. Every forfeit is tried again, since the machine may have had
    /// a part in it.
    pub fn is_lasting(&self) -> bool {
        self.games.iter().all(|game| game.forfeit.is_none())
    }
}

impl Tally {
    /// Of side 0.
    pub fn of<'m>(matches: impl IntoIterator<Item = &'m Match>, rules: Rules) -> Self {
        let mut tally = Self::default();
        for game in matches.into_iter().flat_map(|own| &own.games) {
            match game.winner(rules) {
                Some(0) => tally.wins += 1,
                Some(_) => tally.losses += 1,
                None => tally.draws += 1,
            }
            tally.forfeits += usize::from(game.fault_of(0).is_some());
        }
        tally
    }

    /// The share of the points, with a draw as half a win.
    pub fn score(self) -> f64 {
        (2 * self.wins + self.draws) as f64
            / (2 * (self.wins + self.draws + self.losses)).max(1) as f64
    }
}

impl Played {
    pub fn winner(&self, rules: Rules) -> Option<usize> {
        match &self.forfeit {
            Some((side, _)) => Some(side ^ 1),
            None => Some(replayed(rules, &self.moves).outcome()?.winner()?.index() ^ self.first),
        }
    }

    pub fn fault_of(&self, side: usize) -> Option<&Fault> {
        self.forfeit.as_ref().filter(|(own, _)| *own == side).map(|(_, fault)| fault)
    }

    /// The names of the sides, in the order of their seats.
    pub fn seated<'n>(&self, names: [&'n str; 2]) -> [&'n str; 2] {
        [names[self.first % 2], names[(self.first + 1) % 2]]
    }

    fn record(&self, number: u64, set: u64, names: [&str; 2], rules: Rules) -> GameRecord {
        let record = GameRecord::new(number, self.seated(names), &replayed(rules, &self.moves));
        let record = record.with_opening(self.opening).with_set(set);
        match &self.forfeit {
            Some((side, fault)) => {
                let seat = if *side == self.first { Seat::FIRST } else { Seat::SECOND };
                record.with_forfeit(seat, &fault.to_error())
            }
            None => record,
        }
    }
}

/// The games of matches between named sides, numbered from 1, with a set for each opening.
pub fn records<'m>(
    matches: impl IntoIterator<Item = ([&'m str; 2], &'m Match)>,
    rules: Rules,
) -> Vec<GameRecord> {
    let (mut records, mut set) = (Vec::new(), 0);
    for (names, played) in matches {
        for pair in played.games.chunks(2) {
            set += 1;
            for game in pair {
                records.push(game.record(records.len() as u64 + 1, set, names, rules));
            }
        }
    }
    records
}

/// A game's moves as they are stored.
pub fn numbers(game: &Game) -> Vec<u8> {
    game.moves().iter().map(|column| column.number() as u8).collect()
}

/// The game of stored moves, as far as they can be played.
pub fn replayed(rules: Rules, moves: &[u8]) -> Game {
    let mut game = Game::new(rules);
    let columns = moves.iter().map_while(|&number| Column::from_number(number.into()));
    columns.take_while(|&column| game.play(column).is_ok()).for_each(drop);
    game
}
