//! A tournament at one moment, in the fields of the API: as a whole, and for each of its people.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use connect4_club::Attendance;
use connect4_session::milliseconds;

use super::Record;
use crate::Limits;
use crate::api::{self, Heading, OwnTournament, Pairing, Standing};
use crate::failure::to_json;

pub struct Bulletin {
    pub state: api::Tournament,
    /// By person.
    places: HashMap<String, Place>,
    /// Many read a large state, so it is worded once.
    json: OnceLock<String>,
}

/// Where one player's part is in the state.
#[derive(Default)]
struct Place {
    standing: Option<usize>,
    pairing: Option<usize>,
    last_contested: Option<usize>,
    opponent: Option<String>,
    next: Vec<String>,
}

impl Bulletin {
    pub fn of(record: &Record, now: Duration, limits: &Limits) -> Self {
        let Record { tournament, competitors, .. } = record;
        let name = |player: usize| competitors[player].name.clone();
        let unplaced = |next: Vec<usize>| Place {
            next: next.into_iter().map(name).collect(),
            ..Place::default()
        };
        let mut places = Vec::from_iter(tournament.next_opponents().into_iter().map(unplaced));

        let mut standings = Vec::new();
        for (index, standing) in tournament.standings().into_iter().enumerate() {
            let (player, person) = (standing.player, &competitors[standing.player].person);
            places[player].standing = Some(index);
            standings.push(Standing {
                person: person.id.clone(),
                name: name(player),
                bot: person.is_bot,
                rank: index + 1,
                points: standing.points,
                buchholz: standing.buchholz,
                sonneborn_berger: standing.sonneborn_berger,
                played: standing.played,
                status: tournament.entrants[player].attendance,
            });
        }

        let mut counted = Vec::from_iter(tournament.pairings.iter().zip(&record.rooms));
        counted.retain(|(pairing, _)| !pairing.is_annulled);
        counted.sort_by_key(|(pairing, _)| (pairing.round, pairing.table));
        for (index, (pairing, room)) in counted.iter().enumerate() {
            for player in pairing.players() {
                let place = &mut places[player];
                (place.pairing, place.opponent) =
                    (Some(index), pairing.opponent_of(player).map(name));
                place.last_contested = room.as_ref().map(|_| index).or(place.last_contested);
            }
        }
        let state = api::Tournament {
            heading: heading(record, &standings, limits),
            code: record.code.clone(),
            version: record.version,
            organiser: record.organiser.clone(),
            remaining_ms: tournament.remaining(now).map(milliseconds),
            pairings: counted.into_iter().map(|(it, room)| pairing(record, it, room)).collect(),
            standings,
        };
        let people = competitors.iter().map(|competitor| competitor.person.id.clone());
        let mut places = HashMap::from_iter(people.zip(places));
        places.entry(record.organiser.clone()).or_default();
        Self { state, places, json: OnceLock::new() }
    }

    pub fn json(&self) -> &str {
        self.json.get_or_init(|| to_json(&self.state))
    }

    /// The JSON of [`WallEvent::Tournament`](api::WallEvent), without wording the state again.
    pub fn json_for_wall(&self) -> String {
        self.json().replacen('{', r#"{"kind":"tournament","#, 1)
    }

    /// The organiser, and everybody who has ever joined.
    pub fn people(&self) -> impl Iterator<Item = &String> {
        self.places.keys()
    }

    pub fn for_person(&self, person: &str) -> Option<OwnTournament> {
        let (state, place) = (&self.state, self.places.get(person)?);
        Some(OwnTournament {
            heading: state.heading.clone(),
            organises: state.organiser == person,
            standing: place.standing.map(|index| state.standings[index].clone()),
            pairing: place.pairing.map(|index| state.pairings[index].clone()),
            opponent: place.opponent.clone(),
            last_room: place.last_contested.and_then(|index| state.pairings[index].room.clone()),
            next: place.next.clone(),
        })
    }
}

fn heading(record: &Record, standings: &[Standing], limits: &Limits) -> Heading {
    let tournament = &record.tournament;
    let has_space = tournament.entrants.len() < record.most_players(limits);
    Heading {
        tournament: record.id.clone(),
        name: record.name.clone(),
        format: tournament.plan.format,
        status: record.status(),
        round: tournament.round(),
        rounds: tournament.rounds(),
        duration_ms: tournament.plan.duration.map(milliseconds),
        games: tournament.plan.games,
        settings: record.settings.clone(),
        rated: record.is_rated,
        public: record.is_public,
        joinable: has_space && tournament.check_entry().is_ok(),
        players: standings.iter().filter(|it| it.status != Attendance::Removed).count(),
    }
}

fn pairing(record: &Record, pairing: &connect4_club::Pairing, room: &Option<String>) -> Pairing {
    let person = |player: usize| record.competitors[player].person.id.clone();
    let (people, outcome) = (Vec::from_iter(pairing.players().map(person)), pairing.outcome());
    Pairing {
        round: pairing.round,
        table: pairing.table + 1,
        room: room.clone(),
        points: outcome.map(|outcome| outcome.points[..people.len()].into()),
        winner: pairing.winner().map(person),
        decided_by: outcome.and_then(|outcome| outcome.decided_by),
        people,
    }
}
