//! One tournament, with the people behind its players and the rooms behind its pairings. It does no I/O.

use std::io::Cursor;
use std::time::Duration;

use axum::http::StatusCode;
use connect4_club::{Plan, Stage, Tournament};
use connect4_engine::record::{End, Header, Reader, format_games};
use connect4_engine::spec::parse_duration;
use serde::{Deserialize, Serialize};

use crate::api::{NewRoom, NewTournament, Settings, Status, TournamentAct};
use crate::failure::{Failure, Result};
use crate::people::Person;
use crate::room::{Fixture, Room, Terms, checked_name, unnamed};
use crate::{Limits, secrets};

/// The database keeps its JSON, and a row for each player and pairing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub code: String,
    pub version: u64,
    pub name: String,
    pub organiser: String,
    pub settings: Settings,
    pub is_rated: bool,
    pub is_public: bool,
    pub tournament: Tournament,
    /// By player.
    #[serde(skip)]
    pub competitors: Vec<Competitor>,
    /// By pairing.
    #[serde(skip)]
    pub rooms: Vec<Option<String>>,
}

#[derive(Clone)]
pub struct Competitor {
    pub person: Person,
    pub name: String,
}

impl Record {
    pub fn new(wish: NewTournament, organiser: String, limits: &Limits) -> Result<Self> {
        let NewTournament { columns, rows, connect, seats, clock, swap, .. } = wish;
        if seats.is_some_and(|seats| seats != 2) {
            return Err(Failure::invalid("a tournament's games have two seats"));
        }
        let game = NewRoom { columns, rows, connect, clock, swap, ..NewRoom::default() };
        let duration = wish.duration.as_deref().map(parse_duration).transpose();
        let duration = duration.map_err(|error| Failure::invalid(format!("duration: {error}")))?;
        let plan = Plan::new(wish.format, wish.games, wish.rounds, duration);
        let name = checked_name(Some(wish.name), limits.name_length.saturating_mul(2))?;
        Ok(Self {
            id: secrets::id(),
            code: secrets::code(),
            version: 1,
            name: name.ok_or_else(|| Failure::invalid("a tournament needs a name"))?,
            organiser,
            settings: Settings::of(&game)?,
            is_rated: wish.rated == Some(true),
            is_public: wish.public == Some(true),
            tournament: Tournament::new(plan.map_err(Failure::invalid)?, secrets::seed()),
            competitors: Vec::new(),
            rooms: Vec::new(),
        })
    }

    pub fn status(&self) -> Status {
        match self.tournament.stage {
            Stage::Waiting => Status::Waiting,
            Stage::Playing { .. } | Stage::Stopping => Status::Playing,
            Stage::Over => Status::Over,
        }
    }

    pub fn most_players(&self, limits: &Limits) -> usize {
        limits.entrants.min(self.tournament.plan.format.most_players())
    }

    pub fn join(&mut self, person: Person, name: Option<String>, limits: &Limits) -> Result<()> {
        let name = checked_name(name, limits.name_length)?.or(person.name.clone());
        if let Some(player) = self.player_of(&person.id) {
            // Leaving before the start and coming back is the way to mend a name.
            if let Some(name) = name.filter(|_| !self.tournament.entrants[player].has_place) {
                self.competitors[player].name.clear();
                self.competitors[player].name = self.unused_name(name);
            }
            return Ok(self.tournament.readmit(player)?);
        }
        let (player, most) = (self.tournament.enter()?, self.most_players(limits));
        if player >= most {
            let cause = format!("{most} players have joined this tournament, which is its limit");
            return Err(Failure::too_many(cause, Duration::from_secs(3600)));
        }
        let name = self.unused_name(name.unwrap_or_else(|| unnamed(player)));
        self.competitors.push(Competitor { person, name });
        Ok(())
    }

    /// Whoever acts has been found to be the organiser, unless they withdraw.
    pub fn act(&mut self, person: &str, act: TournamentAct, now: Duration) -> Result<()> {
        match act {
            TournamentAct::Start {} => self.tournament.start(now)?,
            TournamentAct::Finish {} => self.tournament.finish()?,
            TournamentAct::SetResult { room, points } => {
                let index = self.rooms.iter().position(|own| own.as_ref() == Some(&room));
                let index = index.filter(|&index| !self.tournament.pairings[index].is_annulled);
                let unknown = || Failure::invalid("no pairing of this tournament has that room");
                self.tournament.correct(index.ok_or_else(unknown)?, points)?;
            }
            TournamentAct::Remove { person } => {
                let unknown = || Failure::invalid("that person has not joined this tournament");
                let player = self.player_of(&person).ok_or_else(unknown)?;
                self.tournament.remove(player);
            }
            TournamentAct::Withdraw {} => {
                let cause = "you have not joined this tournament";
                let stranger = || Failure::new(StatusCode::CONFLICT, "not-entered", cause);
                let player = self.player_of(person).ok_or_else(stranger)?;
                self.tournament.withdraw(player)?;
            }
        }
        Ok(())
    }

    /// Gives a room to each new pairing that needs one. Each comes with its pairing's index.
    pub fn open_rooms(&mut self, now: Duration) -> Result<Vec<(usize, Room)>> {
        let mut opened = Vec::new();
        for (index, pairing) in self.tournament.pairings.iter().enumerate().skip(self.rooms.len()) {
            if !pairing.is_contested {
                self.rooms.push(None);
                continue;
            }
            let series = self.tournament.series(index);
            let fixture = Some(Fixture::new(self.id.clone(), pairing.round, series, now));
            let terms = Terms { is_rated: self.is_rated, fixture, ..Terms::default() };
            let players = pairing.players().map(|player| &self.competitors[player]);
            let players = Vec::from_iter(players.map(|it| (&it.person, Some(it.name.as_str()))));
            let room = Room::arranged(&self.settings, terms, &players)?;
            self.rooms.push(Some(room.id.clone()));
            opened.push((index, room));
        }
        Ok(opened)
    }

    /// One file of the games in `files`, without those that were stopped before their first move.
    pub fn games_file(&self, files: &[String]) -> Result<String> {
        let names = self.tournament.placed().map(|player| &self.competitors[player].name);
        let header = Header::new(self.settings.setup()?.rules()).with_players(names);
        let mut games = Vec::new();
        if !files.is_empty() {
            for game in Reader::new(Cursor::new(files.concat())).map_err(Failure::internal)? {
                let game = game.map_err(Failure::internal)?;
                if game.end() != End::Aborted || !game.moves().is_empty() {
                    // A history counts the players of its room, which this file does not know.
                    games.push(game.with_number(games.len() as u64 + 1).with_history(None));
                }
            }
        }
        format_games(&header.with_setting("tournament", &self.name), &games)
            .map_err(Failure::internal)
    }

    fn player_of(&self, person: &str) -> Option<usize> {
        self.competitors.iter().position(|competitor| competitor.person.id == person)
    }

    /// The wall and the games file know players by their names alone.
    fn unused_name(&self, name: String) -> String {
        let taken = Vec::from_iter(self.competitors.iter().map(|it| it.name.to_lowercase()));
        let copies = (2..).map(|copy: usize| format!("{name} ({copy})"));
        let mut names = [name.clone()].into_iter().chain(copies);
        names.find(|it| !taken.contains(&it.to_lowercase())).expect("there is no end of numbers")
    }
}
