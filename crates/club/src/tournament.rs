//! One tournament, and all that changes it.

use std::time::Duration;

use connect4_rules::derive_seed;
use serde::{Deserialize, Serialize};

use crate::formats::{Next, Table};
use crate::series::PLAY_OFF_GAMES;
use crate::{Decider, Format, Outcome, Pairing, Plan, Points, Series, Stoppage};

/// Its JSON leaves out the entrants and the pairings, which a database keeps row by row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub plan: Plan,
    pub stage: Stage,
    /// Every lot follows from it.
    seed: u64,
    #[serde(skip)]
    pub entrants: Vec<Entrant>,
    /// They only grow, so a pairing keeps its index.
    #[serde(skip)]
    pub pairings: Vec<Pairing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Waiting,
    Playing {
        since: Duration,
    },
    /// The organiser has finished it, and its games have yet to be stopped.
    Stopping,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub attendance: Attendance,
    /// False for somebody who left before the start, and so is in no table.
    pub has_place: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Attendance {
    Active,
    /// The player has lost a pairing by not moving, and is left out until they join again.
    Absent,
    Withdrawn,
    Removed,
}

/// Why a request changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Objection {
    #[error("the tournament has started already")]
    AlreadyStarted,
    #[error("the tournament is over")]
    TournamentOver,
    #[error("a tournament needs two players")]
    TooFewPlayers,
    #[error("the organiser has removed you from this tournament")]
    Removed,
    #[error("the players of a pairing have {most} points between them at most")]
    TooManyPoints { most: usize },
    #[error("a knockout pairing needs a winner")]
    NeedsWinner,
    #[error("the knockout is over, so only its final can have another winner")]
    BracketClosed,
}

const ACTIVE: Entrant = Entrant { attendance: Attendance::Active, has_place: true };

impl Tournament {
    pub fn new(plan: Plan, seed: u64) -> Self {
        Self { plan, stage: Stage::Waiting, seed, entrants: Vec::new(), pairings: Vec::new() }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing { .. })
    }

    pub fn is_active(&self, player: usize) -> bool {
        self.entrants[player].attendance == Attendance::Active
    }

    /// Those who are in the table.
    pub fn placed(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&player| self.entrants[player].has_place)
    }

    /// The pairings that are not annulled.
    pub fn counted(&self) -> impl Iterator<Item = &Pairing> {
        self.pairings.iter().filter(|pairing| !pairing.is_annulled)
    }

    pub fn round(&self) -> usize {
        self.counted().map(|pairing| pairing.round).max().unwrap_or(0)
    }

    pub fn rounds(&self) -> Option<usize> {
        self.plan.rounds_for(self.placed().count())
    }

    /// For how much longer an arena that is under way pairs players.
    pub fn remaining(&self, now: Duration) -> Option<Duration> {
        let Stage::Playing { since } = self.stage else { return None };
        Some((since + self.plan.duration?).saturating_sub(now))
    }

    /// What the games of the pairing with `index` are played by.
    pub fn series(&self, index: usize) -> Series {
        let lot = derive_seed(!self.seed, index as u64) as usize % 2;
        let is_knockout = self.plan.format == Format::Knockout;
        Series { games: self.plan.games, lot: is_knockout.then_some(lot) }
    }

    pub(crate) fn lot(&self, player: usize) -> u64 {
        derive_seed(self.seed, player as u64)
    }

    /// Whether somebody who has no place may take one.
    pub fn check_entry(&self) -> Result<(), Objection> {
        self.check_not_over()?;
        match self.is_playing() && !self.plan.format.takes_latecomers() {
            true => Err(Objection::AlreadyStarted),
            false => Ok(()),
        }
    }

    /// Gives the new player's number.
    pub fn enter(&mut self) -> Result<usize, Objection> {
        self.check_entry()?;
        self.entrants.push(ACTIVE);
        Ok(self.entrants.len() - 1)
    }

    /// Takes back a player who has entered before.
    pub fn readmit(&mut self, player: usize) -> Result<(), Objection> {
        match self.entrants[player] {
            ACTIVE => return Ok(()),
            Entrant { attendance: Attendance::Removed, .. } => return Err(Objection::Removed),
            Entrant { has_place: true, .. } => self.check_not_over()?,
            Entrant { has_place: false, .. } => self.check_entry()?,
        }
        self.entrants[player] = ACTIVE;
        Ok(())
    }

    pub fn withdraw(&mut self, player: usize) -> Result<(), Objection> {
        self.check_not_over()?;
        if self.entrants[player].attendance != Attendance::Removed {
            self.mark(player, Attendance::Withdrawn);
        }
        Ok(())
    }

    /// It works after the end too, for a name that must not stay among the winners.
    pub fn remove(&mut self, player: usize) {
        self.mark(player, Attendance::Removed);
    }

    pub fn start(&mut self, now: Duration) -> Result<(), Objection> {
        self.check_not_over()?;
        if self.is_playing() {
            return Err(Objection::AlreadyStarted);
        }
        if self.placed().count() < 2 {
            return Err(Objection::TooFewPlayers);
        }
        if self.plan.format == Format::Swiss {
            self.plan.rounds = self.rounds();
        }
        self.stage = Stage::Playing { since: now };
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Objection> {
        self.check_not_over()?;
        self.stage = Stage::Stopping;
        Ok(())
    }

    /// Puts the organiser's result in place of that of the pairing with `index`.
    pub fn correct(&mut self, index: usize, points: [Points; 2]) -> Result<(), Objection> {
        let is_knockout = self.plan.format == Format::Knockout;
        let most = self.plan.games + if is_knockout { PLAY_OFF_GAMES } else { 0 };
        if points[0] + points[1] > Points::of_games(most) {
            return Err(Objection::TooManyPoints { most });
        }
        if is_knockout && points[0] == points[1] {
            return Err(Objection::NeedsWinner);
        }
        let corrected = Pairing { ruling: Some(points), ..self.pairings[index].clone() };
        if is_knockout && corrected.winner() != self.pairings[index].winner() {
            let follows = |it: &Pairing| {
                it.round > corrected.round
                    && it.table == corrected.table >> (it.round - corrected.round)
            };
            if !self.is_playing() && self.counted().any(follows) {
                return Err(Objection::BracketClosed);
            }
            self.pairings.iter_mut().for_each(|later| later.is_annulled |= follows(later));
        }
        self.pairings[index] = corrected;
        Ok(())
    }

    /// Why the games of a pairing that is open have to stop, if they do.
    pub fn stoppage(&self, index: usize) -> Option<Stoppage> {
        let pairing = &self.pairings[index];
        if !self.is_playing() || pairing.is_annulled || pairing.ruling.is_some() {
            return Some(Stoppage::CutShort);
        }
        match [Some(pairing.first), pairing.second]
            .map(|it| it.is_some_and(|it| self.is_active(it)))
        {
            [true, true] => None,
            [false, false] => Some(Stoppage::CutShort),
            [is_first_there, _] => Some(Stoppage::Forfeit(usize::from(is_first_there))),
        }
    }

    /// Notes how the games of the pairing with `index` have ended.
    pub fn record(&mut self, index: usize, outcome: Outcome, now: Duration) {
        let pairing = &mut self.pairings[index];
        (pairing.played, pairing.ended) = (Some(outcome), now);
        let forfeiter = outcome.forfeiter.and_then(|seat| pairing.players().nth(seat));
        if let Some(player) = forfeiter.filter(|&player| self.is_active(player)) {
            self.mark(player, Attendance::Absent);
        }
    }

    /// Makes the pairings that are due, or ends the tournament. Players get `pause` between two.
    pub fn advance(&mut self, now: Duration, pause: Duration) {
        if self.stage == Stage::Stopping && !self.pairings.iter().any(Pairing::is_open) {
            self.cut_byes_short();
            self.stage = Stage::Over;
        }
        while self.is_playing() {
            match self.next(now, pause) {
                Next::Wait => return,
                Next::Pair { round, tables } => self.seat(round, tables, now),
                Next::End => self.stage = Stage::Over,
            }
        }
    }

    fn seat(&mut self, round: usize, tables: Vec<Table>, now: Duration) {
        // With an odd number of games, the first seat starts once more than the second.
        let mut lead = vec![0; self.entrants.len()];
        for pairing in self.counted().filter(|pairing| pairing.is_contested) {
            pairing.players().zip([1, -1]).for_each(|(player, step)| lead[player] += step);
        }
        for Table { number: table, player, opponent } in tables {
            let (first, second) = match opponent {
                Some(other) if lead[other] < lead[player] => (other, Some(player)),
                _ => (player, opponent),
            };
            let index = self.pairings.len();
            self.pairings.push(Pairing {
                round,
                table,
                first,
                second,
                is_contested: false,
                played: None,
                ended: now,
                ruling: None,
                is_annulled: false,
            });
            let bye = [Points::of_games(self.plan.games), Points::ZERO];
            let played = match self.stoppage(index) {
                Some(Stoppage::CutShort) => {
                    Some(Outcome::of([Points::ZERO; 2], Some(Decider::Forfeit)))
                }
                _ if second.is_none() => Some(Outcome::of(bye, None)),
                Some(Stoppage::Forfeit(seat)) => Some(self.series(index).forfeited(&[], seat)),
                None => None,
            };
            let pairing = &mut self.pairings[index];
            (pairing.played, pairing.is_contested) = (played, played.is_none());
        }
    }

    /// A round that is cut short must not be won by those who did not have to play in it.
    fn cut_byes_short(&mut self) {
        let round = self.round();
        let played = |pairing: &Pairing| pairing.outcome().map(|it| it.points[0] + it.points[1]);
        let contested = self.counted().filter(|it| it.round == round && it.is_contested);
        let Some(most) = contested.filter_map(played).max() else { return };
        let unplayed = self.pairings.iter_mut().filter(|it| it.round == round && !it.is_contested);
        for outcome in unplayed.flat_map(|pairing| &mut pairing.played) {
            outcome.points = outcome.points.map(|points| points.min(most));
        }
    }

    fn mark(&mut self, player: usize, attendance: Attendance) {
        let has_place = self.entrants[player].has_place && self.stage != Stage::Waiting;
        self.entrants[player] = Entrant { attendance, has_place };
    }

    fn check_not_over(&self) -> Result<(), Objection> {
        match self.stage {
            Stage::Waiting | Stage::Playing { .. } => Ok(()),
            Stage::Stopping | Stage::Over => Err(Objection::TournamentOver),
        }
    }
}
