//! The table of people.

use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::error::Stored;
use super::{ago, today};

/// A visit is noted only if the last one is this old, so that most requests write nothing.
const NOTING_INTERVAL: Duration = Duration::from_secs(24 * 3600);
/// A person without a game, a room, a tournament or a rating is forgotten after this long without a visit.
const MEMORY: Duration = Duration::from_secs(90 * 24 * 3600);

#[derive(Clone)]
pub struct Person {
    pub id: String,
    pub name: Option<String>,
    pub token_hash: String,
    pub is_bot: bool,
}

pub fn add(database: &Connection, Person { id, name, token_hash, is_bot }: &Person) -> Stored<()> {
    let sql = "INSERT INTO people VALUES (?, ?, ?, ?, ?)";
    database.prepare_cached(sql)?.execute(params![id, name, token_hash, today(), is_bot])?;
    Ok(())
}

/// From a row that starts with the columns of `people`.
pub fn read(row: &Row<'_>) -> rusqlite::Result<Person> {
    Ok(Person { id: row.get(0)?, name: row.get(1)?, token_hash: row.get(2)?, is_bot: row.get(4)? })
}

pub fn with_id(database: &Connection, id: &str) -> Stored<Option<Person>> {
    let sql = "SELECT * FROM people WHERE id = ?";
    Ok(database.prepare_cached(sql)?.query_row([id], read).optional()?)
}

pub fn rename(database: &Connection, Person { id, name, .. }: &Person) -> Stored<()> {
    database.execute("UPDATE people SET name = ? WHERE id = ?", params![name, id])?;
    Ok(())
}

/// Finds a person by their token, and notes their visit.
pub fn greet(database: &Connection, token_hash: &str) -> Stored<Option<Person>> {
    let sql = "SELECT * FROM people WHERE token_hash = ?";
    let found =
        database.prepare_cached(sql)?.query_row([token_hash], |row| Ok((read(row)?, row.get(3)?)));
    let Some((person, seen)): Option<(_, i64)> = found.optional()? else { return Ok(None) };
    if seen < ago(NOTING_INTERVAL) {
        // A full disk must not keep anybody from reading.
        let _ = database
            .execute("UPDATE people SET seen = ? WHERE id = ?", params![today(), person.id]);
    }
    Ok(Some(person))
}

pub fn forget_unused(database: &Connection) -> Stored<()> {
    let sql = "DELETE FROM people WHERE seen < ? AND id NOT IN (SELECT person FROM holders \
               UNION ALL SELECT person FROM entrants UNION ALL SELECT organiser FROM tournaments \
               UNION ALL SELECT person FROM ratings)";
    database.execute(sql, [ago(MEMORY)])?;
    Ok(())
}

pub fn count(database: &Connection) -> Stored<usize> {
    super::count(database, "SELECT count(*) FROM people", [])
}
