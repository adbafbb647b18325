use std::time::{Duration, UNIX_EPOCH};

use connect4_engine::record::{GameRecord, Header, format_games};

use super::{BEST_OF, CLOCK, SEED, SPECS, STARTED, STARTER, SWAP};
use crate::{Ending, Participant, Round, Session};

/// The end of the year 9999, after which a date cannot be written.
const LATEST: Duration = Duration::from_secs(253_402_300_799);

impl Session {
    /// The text of a games file, whose games count on from `first_number`.
    ///
    /// A game in which nothing has happened is left out, unless it is the only one and has an
    /// opening. Texts may be joined, and each stays a match of its own.
    pub fn to_games_file(&self, first_number: u64, seed: Option<u64>, now: Duration) -> String {
        let is_given = self.rounds.len() == 1 && self.setup.opening.ply() > 0;
        let kept = (0..self.rounds.len()).filter(|&it| self.rounds[it].has_begun() || is_given);
        self.file_of(kept, first_number, seed, now)
    }

    /// A games file of the game with `index` alone, under its number in the match.
    pub fn game_as_file(&self, index: usize, now: Duration) -> String {
        self.file_of([index], 1, None, now)
    }

    fn file_of(
        &self,
        games: impl IntoIterator<Item = usize>,
        first_number: u64,
        seed: Option<u64>,
        now: Duration,
    ) -> String {
        let record = |index: usize| {
            let (round, history) =
                (&self.rounds[index], self.history(index, self.watch.elapsed(now)));
            let history = self.needs_history(round).then(|| serde_json::json!(history));
            self.record_of(round, first_number + index as u64).with_history(history)
        };
        format_games(&self.header(seed), &Vec::from_iter(games.into_iter().map(record)))
            .expect("a session's games fit its header")
    }

    /// The line that counts in `round`, as a games file has it.
    pub fn record_of(&self, round: &Round, number: u64) -> GameRecord {
        let result = round.result();
        let seated = || self.rules().all_seats().map(|seat| result.player_in(seat));
        let names = seated().map(|player| self.players()[player].name());
        let mut record = GameRecord::new(number, names, result.game()).with_opening(result.given());
        if self.setup.clock.is_some() {
            record = record.with_times(seated().map(|player| result.time_used(player)));
        }
        match result.ending() {
            Some(&Ending::Resignation { player }) => {
                record.with_resignation(result.seat_of(player))
            }
            Some(Ending::Agreement) => record.with_agreed_draw(),
            Some(Ending::Abort { .. }) => record.with_abort(),
            Some(&Ending::Abandonment { claimant, .. }) => {
                record.with_claim(result.seat_of(claimant))
            }
            Some(Ending::Forfeit { player, fault, cause }) => {
                record.with_forfeit(result.seat_of(*player), &fault.error(cause))
            }
            Some(Ending::Line | Ending::FullBoard) | None => record,
        }
    }

    /// Whether the game holds anything that its line alone would lose.
    fn needs_history(&self, round: &Round) -> bool {
        let is_one_line = round.tree.path(round.last).len() == round.tree.len();
        self.setup.clock.is_some()
            || self.setup.swap.is_some()
            || !is_one_line
            || matches!(round.result().ending(), Some(Ending::Abort { .. }))
            || !round.is_at_end()
    }

    fn header(&self, seed: Option<u64>) -> Header {
        let setup = &self.setup;
        let specs: Vec<_> = setup.players.iter().map(Participant::spec).collect();
        let date = || humantime::format_rfc3339_millis(UNIX_EPOCH + self.started().min(LATEST));
        let settings = [
            (SPECS, Some(serde_json::json!(specs).to_string())),
            (STARTED, (self.started > 0).then(|| date().to_string())),
            (STARTER, (setup.starter > 0).then(|| (setup.starter + 1).to_string())),
            (BEST_OF, setup.best_of.map(|games| games.to_string())),
            (CLOCK, setup.clock.map(|clock| clock.to_string())),
            (SWAP, setup.swap.map(|discs| discs.to_string())),
            (SEED, seed.map(|seed| seed.to_string())),
        ];
        let header =
            Header::new(self.rules()).with_players(setup.players.iter().map(Participant::name));
        let given = settings.into_iter().filter_map(|(name, value)| Some((name, value?)));
        given.fold(header, |header, (name, value)| header.with_setting(name, value))
    }
}
