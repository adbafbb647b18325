//! Version 1 of the database, which had each room as one JSON text, and no people and no games.

use connect4_session::Session;
use rusqlite::{Connection, params};
use serde::Deserialize;

use super::error::{StoreError, Stored};
use super::file::SCHEMA;
use super::games::{self, Game};
use super::{Change, column, count, play_times, rooms};
use crate::room::{Recent, Room, Seat, Terms};

#[derive(Deserialize)]
struct OldRoom {
    id: String,
    code: String,
    version: u64,
    turn: u64,
    seats: Vec<Option<OldSeat>>,
    #[serde(flatten)]
    recent: Recent,
    session: String,
}

#[derive(Deserialize)]
struct OldSeat {
    name: String,
    token_hash: String,
}

pub fn read(json: &str) -> Stored<Room> {
    let OldRoom { id, code, version, turn, seats, recent, session } =
        serde_json::from_str(json).map_err(StoreError::damaged)?;
    let session = Session::from_json(&session).map_err(StoreError::damaged)?;
    if seats.len() != session.players().len() {
        return Err(StoreError::damaged("its seats are not its players'"));
    }
    let seat = |OldSeat { name, token_hash }| Seat { name, token_hash, holders: Vec::new() };
    let seats = seats.into_iter().map(|old| old.map(seat)).collect();
    let mut room =
        Room { id, code, version, turn, seats, recent, terms: Terms::default(), session };
    if room.has_free_seat() {
        room.name_players();
    }
    Ok(room)
}

/// A room that cannot be read stays as it is, in the table `damaged_rooms`.
pub fn migrate(database: &Connection) -> Stored<()> {
    database.execute_batch(&format!("ALTER TABLE rooms RENAME TO damaged_rooms; {SCHEMA}"))?;
    let [now, _] = play_times(database)?;
    for place in column::<i64>(database, "SELECT rowid FROM damaged_rooms ORDER BY rowid", [])? {
        let sql = "SELECT changed, room FROM damaged_rooms WHERE rowid = ?";
        let (changed, json): (i64, String) =
            database.query_row(sql, [place], |row| row.try_into())?;
        let Ok(room) = read(&json) else { continue };
        rooms::save(database, &Change::between(None, &room, now))?;
        for earlier in 0..room.session.rounds().len() - 1 {
            games::finish(database, &Game::of(&room, earlier, now))?;
        }
        database.execute("UPDATE rooms SET changed = ? WHERE id = ?", params![changed, room.id])?;
        database.execute("UPDATE games SET ended = ? WHERE room = ?", params![changed, room.id])?;
        database.execute("DELETE FROM damaged_rooms WHERE rowid = ?", [place])?;
    }
    if count_damaged(database)? == 0 {
        database.execute_batch("DROP TABLE damaged_rooms")?;
    }
    Ok(())
}

pub fn count_damaged(database: &Connection) -> Stored<usize> {
    match database.table_exists(None::<&str>, "damaged_rooms")? {
        true => count(database, "SELECT count(*) FROM damaged_rooms", []),
        false => Ok(0),
    }
}
