//! The table of games that have ended. They outlive their rooms.

use std::time::Duration;

use rusqlite::{Connection, params};

use super::error::Stored;
use super::{ago, column, ladder, today};
use crate::api::Played;
use crate::room::Room;

pub struct Game {
    room: String,
    number: u32,
    ending: String,
    winner: Option<u32>,
    record: String,
    /// The people whose ratings it changes, by seat.
    rated: Option<[String; 2]>,
}

impl Game {
    pub fn of(room: &Room, index: usize, now: Duration) -> Self {
        let result = room.session.rounds()[index].result();
        Self {
            room: room.id.clone(),
            number: index as u32 + 1,
            ending: result.conclusion().0.to_string(),
            winner: result.winner().map(|seat| seat as u32 + 1),
            record: room.session.game_as_file(index, now),
            rated: room.rated_people().filter(|_| result.has_result()),
        }
    }
}

/// The one place where a game ends, inside the transaction of whatever ended it.
pub fn finish(database: &Connection, game: &Game) -> Stored<()> {
    let Game { room, number, ending, winner, record, rated } = game;
    database
        .prepare_cached("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)")?
        .execute(params![room, number, today(), ending, winner, record])?;
    let winner = winner.map(|seat| seat as usize - 1);
    rated.iter().try_for_each(|people| ladder::rate(database, people, winner))
}

/// The room's games as one games file, if it has any.
pub fn file_of(database: &Connection, room: &str) -> Stored<Option<String>> {
    let sql = "SELECT record FROM games WHERE room = ? ORDER BY number";
    // Their headers are alike, and a second one would start another match.
    let join = |file: String, next: String| file + next.split_once('\n').unwrap_or_default().1;
    Ok(column(database, sql, [room])?.into_iter().reduce(join))
}

/// Each game of a tournament as a file of its own, by pairing.
pub fn of_tournament(database: &Connection, tournament: &str) -> Stored<Vec<String>> {
    let sql = "SELECT record FROM pairings JOIN games USING (room) WHERE tournament = ? \
               ORDER BY pairings.number, games.number";
    column(database, sql, [tournament])
}

/// The oldest first.
pub fn of_person(database: &Connection, person: &str) -> Stored<Vec<Played>> {
    let sql = "SELECT room, seat, count(*) FROM holders JOIN games USING (room) WHERE person = ? \
               GROUP BY room ORDER BY min(games.rowid)";
    let played = |row: &rusqlite::Row<'_>| {
        let (room, seat, games): (_, u32, u32) = row.try_into()?;
        Ok(Played { room, seat: seat as usize, games: games as usize })
    };
    Ok(database.prepare_cached(sql)?.query_map([person], played)?.collect::<Result<_, _>>()?)
}

/// The rooms that are gone and have left games, the oldest first.
pub fn expired_rooms(database: &Connection) -> Stored<Vec<String>> {
    let sql = "SELECT room FROM games WHERE room NOT IN (SELECT id FROM rooms) \
               GROUP BY room ORDER BY min(rowid)";
    column(database, sql, [])
}

/// Deletes each expired room's games once its last is that old, unless a tournament has them, and
/// then what nothing needs.
pub fn forget(database: &Connection, age: Duration) -> Stored<()> {
    let old = "SELECT room FROM games WHERE room NOT IN (SELECT id FROM rooms) \
               AND room NOT IN (SELECT room FROM pairings WHERE room IS NOT NULL) \
               GROUP BY room HAVING max(ended) < ?";
    database.execute(&format!("DELETE FROM games WHERE room IN ({old})"), [ago(age)])?;
    let is_unused = "room NOT IN (SELECT id FROM rooms) AND room NOT IN (SELECT room FROM games)";
    Ok(database.execute_batch(&format!(
        "DELETE FROM seats WHERE {is_unused}; DELETE FROM holders WHERE {is_unused};"
    ))?)
}
