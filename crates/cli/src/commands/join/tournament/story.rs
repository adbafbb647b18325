//! A tournament in words, as one of its players lives it.

use anyhow::Result;
use connect4_club::{Attendance, Decider, Format, Objection, Points};
use connect4_online::api::{Pairing, Standing, Status, Tournament};

use crate::commands::join::shown;
use crate::commands::play::words;

pub struct Story {
    person: String,
    /// The player's pairings as they were last told.
    told: Vec<Pairing>,
}

impl Story {
    pub fn new(person: String) -> Self {
        Self { person, told: Vec::new() }
    }

    /// Somebody who is removed before the start is in no table.
    pub fn standing<'t>(&self, state: &'t Tournament) -> Result<&'t Standing> {
        let standing = standing_of(state, &self.person);
        Ok(standing.filter(|it| it.status != Attendance::Removed).ok_or(Objection::Removed)?)
    }

    pub fn open_room<'t>(&self, state: &'t Tournament) -> Option<&'t str> {
        self.pairings(state).filter(|it| it.points.is_none()).find_map(|it| it.room.as_deref())
    }

    pub fn opening(&self, state: &Tournament) -> Result<String> {
        let format = match state.heading.format {
            Format::Swiss => "a Swiss",
            Format::RoundRobin => "a round robin",
            Format::Knockout => "a knockout",
            Format::Arena => "an arena",
        };
        let [name, own] =
            [&state.heading.name, &self.standing(state)?.name].map(|it| words::printable(it));
        let wait =
            if state.heading.status == Status::Waiting { " Waiting for the start." } else { "" };
        Ok(format!("You are {own} in {name}, {format}.{wait}"))
    }

    /// A line for each of the player's pairings that has begun, ended or been corrected.
    pub fn news(&mut self, state: &Tournament) -> Vec<String> {
        let pairings = Vec::from_iter(self.pairings(state).cloned());
        let new = pairings.iter().filter(|pairing| !self.told.contains(pairing));
        let mut lines = Vec::from_iter(
            new.map(|it| format!("Round {}: {}.", it.round, self.of_pairing(state, it))),
        );
        if !lines.is_empty() && state.heading.status == Status::Playing {
            lines.extend(pairings.last().and_then(|last| self.outlook(state, last)));
        }
        self.told = pairings;
        lines
    }

    pub fn ending(&self, state: &Tournament) -> Result<String> {
        Ok(format!("The tournament is over. You finish {}.", place(state, self.standing(state)?)))
    }

    fn pairings<'t>(&self, state: &'t Tournament) -> impl Iterator<Item = &'t Pairing> {
        state.pairings.iter().filter(|pairing| pairing.people.contains(&self.person))
    }

    fn of_pairing(&self, state: &Tournament, pairing: &Pairing) -> String {
        let own = pairing.people.iter().position(|it| *it == self.person).unwrap_or(0);
        let Some(other) = pairing.people.iter().position(|it| *it != self.person) else {
            return "you have a bye".into();
        };
        let opponent = standing_of(state, &pairing.people[other]);
        let opponent = opponent.map_or("somebody".into(), |it| shown(&it.name, it.bot));
        let Some(points) = &pairing.points else { return format!("you play {opponent}") };
        let [own, other] = [own, other].map(|seat| points.get(seat).map_or(0.0, |it| it.as_f64()));
        let deed = match &pairing.winner {
            Some(winner) if *winner == self.person => "beat",
            Some(_) => "lose to",
            None if own != other || own == 0.0 => "end against",
            None => "tie with",
        };
        let how = pairing.decided_by.map_or("", |decider| match decider {
            Decider::PlayOff => ", after a play-off",
            Decider::Discs => ", by the discs that the wins took",
            Decider::Lot => ", by lot",
            Decider::Forfeit => ", by forfeit",
            Decider::Organiser => ", by the organiser's decision",
            Decider::CutShort => ", cut short",
        });
        format!("you {deed} {opponent}, {own} to {other}{how}")
    }

    /// Where the player stands once their `last` pairing has ended.
    fn outlook(&self, state: &Tournament, last: &Pairing) -> Option<String> {
        let standing = last.points.as_ref().and(self.standing(state).ok())?;
        match state.heading.format {
            Format::Knockout if last.winner.as_ref() == Some(&self.person) => None,
            Format::Knockout => Some("You are out, and your place is known at the end.".into()),
            _ => Some(format!("You are {}.", place(state, standing))),
        }
    }
}

fn standing_of<'t>(state: &'t Tournament, person: &str) -> Option<&'t Standing> {
    state.standings.iter().find(|standing| standing.person == person)
}

fn place(state: &Tournament, standing: &Standing) -> String {
    let unit = if standing.points == Points::of_games(1) { "point" } else { "points" };
    let (rank, points) = (standing.rank, standing.points.as_f64());
    format!("in place {rank} of {}, with {points} {unit}", state.heading.players)
}
