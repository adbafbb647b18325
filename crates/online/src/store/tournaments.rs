//! The tables of tournaments, their entrants and their pairings.

use std::time::Duration;

use rusqlite::{Connection, Row, params};

use super::error::{StoreError, Stored};
use super::{ago, column, from_json, people, today};
use crate::api::Status;
use crate::failure::to_json;
use crate::tournaments::{Competitor, Record};

/// A person's tournament is in their overview for this long after its end.
const AFTERGLOW: Duration = Duration::from_secs(24 * 3600);

/// Writes the rows in which `record` differs from `before`.
pub fn save(database: &Connection, before: Option<&Record>, record: &Record) -> Stored<()> {
    let Record { id, code, organiser, is_public, tournament, .. } = record;
    let status = match record.status() {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Over => "over",
    };
    let sql = "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) \
               ON CONFLICT DO UPDATE SET status = ?5, changed = ?6, record = ?7";
    let values = params![id, code, organiser, is_public, status, today(), to_json(record)];
    database.prepare_cached(sql)?.execute(values)?;

    let before = before.map(|before| &before.tournament);
    let mut insert =
        database.prepare_cached("INSERT OR REPLACE INTO entrants VALUES (?, ?, ?, ?, ?)")?;
    for (number, entrant) in changed(before.map(|it| &it.entrants), &tournament.entrants) {
        let Competitor { person, name } = &record.competitors[number];
        insert.execute(params![id, number as u32, person.id, name, to_json(entrant)])?;
    }
    let mut insert =
        database.prepare_cached("INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?)")?;
    for (number, pairing) in changed(before.map(|it| &it.pairings), &tournament.pairings) {
        let room = &record.rooms[number];
        insert.execute(params![id, number as u32, room, pairing.is_open(), to_json(pairing)])?;
    }
    Ok(())
}

fn changed<'a, T: PartialEq>(
    before: Option<&Vec<T>>,
    after: &'a [T],
) -> impl Iterator<Item = (usize, &'a T)> {
    let is_new = move |&(index, item): &_| before.and_then(|it| it.get(index)) != Some(item);
    after.iter().enumerate().filter(is_new)
}

pub fn load(database: &Connection, id: &str) -> Stored<Option<Record>> {
    let json = column::<String>(database, "SELECT record FROM tournaments WHERE id = ?", [id])?;
    let Some(json) = json.first() else { return Ok(None) };
    let mut record: Record = from_json(json)?;

    let sql = "SELECT people.*, entrants.name AS entered_as, entrant FROM entrants JOIN people \
               ON id = person WHERE tournament = ? ORDER BY number";
    let entrant = |row: &Row<'_>| {
        let competitor = Competitor { person: people::read(row)?, name: row.get("entered_as")? };
        Ok((competitor, row.get::<_, String>("entrant")?))
    };
    for found in database.prepare_cached(sql)?.query_map([id], entrant)? {
        let (competitor, entrant) = found?;
        record.competitors.push(competitor);
        record.tournament.entrants.push(from_json(&entrant)?);
    }
    let sql = "SELECT room, pairing FROM pairings WHERE tournament = ? ORDER BY number";
    for found in database.prepare_cached(sql)?.query_map([id], |row| row.try_into())? {
        let (room, pairing): (_, String) = found?;
        record.rooms.push(room);
        record.tournament.pairings.push(from_json(&pairing)?);
    }
    let players = record.tournament.pairings.iter().flat_map(|pairing| pairing.players());
    match players.max() {
        Some(last) if last >= record.competitors.len() => {
            Err(StoreError::damaged("a player of a tournament is missing"))
        }
        _ => Ok(Some(record)),
    }
}

/// Two may have one code by chance. The later one is then meant.
pub fn with_code(database: &Connection, code: &str) -> Stored<Option<String>> {
    Ok(column(database, "SELECT id FROM tournaments WHERE code = ? ORDER BY rowid", [code])?.pop())
}

/// Those that the person has set up or joined, and then those that have ended lately.
pub fn of_person(database: &Connection, person: &str, most: u32) -> Stored<Vec<String>> {
    let sql = "SELECT id FROM tournaments WHERE (status != 'over' OR changed > ?2) \
               AND (organiser = ?1 OR id IN (SELECT tournament FROM entrants WHERE person = ?1)) \
               ORDER BY status = 'over', rowid DESC LIMIT ?3";
    column(database, sql, params![person, ago(AFTERGLOW), most])
}

pub fn under_way(database: &Connection) -> Stored<Vec<String>> {
    column(database, "SELECT id FROM tournaments WHERE status = 'playing'", [])
}

/// Those for the lobby, the latest first.
pub fn listed(database: &Connection, most: u32) -> Stored<Vec<String>> {
    let sql = "SELECT id FROM tournaments WHERE is_public AND status != 'over' ORDER BY rowid DESC LIMIT ?";
    column(database, sql, [most])
}

pub fn count(database: &Connection) -> Stored<usize> {
    super::count(database, "SELECT count(*) FROM tournaments", [])
}

/// Deletes those that have waited for their start, or been over, for so long, and gives their ids.
pub fn expire(database: &Connection, waiting: Duration, over: Duration) -> Stored<Vec<String>> {
    let transaction = database.unchecked_transaction()?;
    let sql = "DELETE FROM tournaments WHERE status = 'waiting' AND changed < ? \
               OR status = 'over' AND changed < ? RETURNING id";
    let expired = column(database, sql, [waiting, over].map(ago))?;
    for id in &expired {
        database.execute("DELETE FROM entrants WHERE tournament = ?", [id])?;
        database.execute("DELETE FROM pairings WHERE tournament = ?", [id])?;
    }
    Ok(transaction.commit().and(Ok(expired))?)
}
