//! The table of people.

use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, params};

use super::error::Stored;
use super::{ago, today};

/// A visit is noted only if the last one is this old, so that most requests write nothing.
const NOTING_INTERVAL: Duration = Duration::from_secs(24 * 3600);
/// A person without a game or a room is forgotten after this long without a visit.
const MEMORY: Duration = Duration::from_secs(90 * 24 * 3600);

#[derive(Clone)]
pub struct Person {
    pub id: String,
    pub name: Option<String>,
}

pub fn add(database: &Connection, Person { id, name }: &Person, token_hash: &str) -> Stored<()> {
    let sql = "INSERT INTO people VALUES (?, ?, ?, ?)";
    database.prepare_cached(sql)?.execute(params![id, name, token_hash, today()])?;
    Ok(())
}

pub fn rename(database: &Connection, Person { id, name }: &Person) -> Stored<()> {
    database.execute("UPDATE people SET name = ? WHERE id = ?", params![name, id])?;
    Ok(())
}

/// Finds a person by their token, and notes their visit.
pub fn greet(database: &Connection, token_hash: &str) -> Stored<Option<Person>> {
    let sql = "SELECT id, name, seen FROM people WHERE token_hash = ?";
    let found = database.prepare_cached(sql)?.query_row([token_hash], |row| row.try_into());
    let Some((id, name, seen)): Option<(_, _, i64)> = found.optional()? else { return Ok(None) };
    if seen < ago(NOTING_INTERVAL) {
        // A full disk must not keep anybody from reading.
        let _ = database.execute("UPDATE people SET seen = ? WHERE id = ?", params![today(), id]);
    }
    Ok(Some(Person { id, name }))
}

pub fn forget_unused(database: &Connection) -> Stored<()> {
    let sql = "DELETE FROM people WHERE seen < ? AND id NOT IN (SELECT person FROM holders)";
    database.execute(sql, [ago(MEMORY)])?;
    Ok(())
}

pub fn count(database: &Connection) -> Stored<usize> {
    super::count(database, "SELECT count(*) FROM people", [])
}
