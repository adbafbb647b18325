//! The table of ratings.

use connect4_coach::Rating;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::error::Stored;
use super::{count, people, today};
use crate::api::Rung;

/// Where Glickman starts a player who has no rating.
const NEWCOMER: Rating = Rating { points: 1500.0, deviation: 350.0, volatility: 0.06 };
/// A week without a game is a rating period, in milliseconds.
const PERIOD: u64 = 7 * 24 * 3600 * 1000;
const RUNGS: &str = "SELECT people.*, ratings.* FROM ratings JOIN people ON id = person";

/// Counts a game of these two, of whom `winner` has won.
pub fn rate(database: &Connection, people: &[String; 2], winner: Option<usize>) -> Stored<()> {
    let mut query = database.prepare_cached("SELECT * FROM ratings WHERE person = ?")?;
    let [first, second] = people.each_ref().map(|it| query.query_row([it], rating).optional());
    let before = [first?, second?].map(|found| found.unwrap_or(NEWCOMER));
    for (seat, person) in people.iter().enumerate() {
        let Rating { points, deviation, volatility } =
            before[seat].after_game_against(before[1 - seat], winner.map(|it| it == seat));
        let sql = "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, 1, ?5) ON CONFLICT DO UPDATE \
                   SET rating = ?2, deviation = ?3, volatility = ?4, games = games + 1, played = ?5";
        let values = params![person, points, deviation, volatility, today()];
        database.prepare_cached(sql)?.execute(values)?;
    }
    Ok(())
}

pub fn top(database: &Connection, most: u32) -> Stored<Vec<Rung>> {
    let mut query = database.prepare_cached(&format!("{RUNGS} ORDER BY rating DESC LIMIT ?"))?;
    query.query_map([most], unranked)?.map(|rung| ranked(database, rung?)).collect()
}

pub fn rung_of(database: &Connection, person: &str) -> Stored<Option<Rung>> {
    let mut query = database.prepare_cached(&format!("{RUNGS} WHERE person = ?"))?;
    query.query_row([person], unranked).optional()?.map(|rung| ranked(database, rung)).transpose()
}

/// As it is today.
fn rating(row: &Row<'_>) -> rusqlite::Result<Rating> {
    let stored = Rating::new(row.get("rating")?, row.get("deviation")?, row.get("volatility")?);
    let idle = today().saturating_sub(row.get("played")?).max(0).unsigned_abs();
    Ok(stored.after_rest(idle / PERIOD))
}

fn unranked(row: &Row<'_>) -> rusqlite::Result<Rung> {
    let rating = rating(row)?;
    Ok(Rung {
        rank: 0,
        member: people::read(row)?.member(),
        rating: rating.points,
        deviation: rating.deviation,
        provisional: rating.is_provisional(),
        games: row.get::<_, u32>("games")? as usize,
    })
}

fn ranked(database: &Connection, rung: Rung) -> Stored<Rung> {
    let ahead = count(database, "SELECT count(*) FROM ratings WHERE rating > ?", [rung.rating])?;
    Ok(Rung { rank: ahead + 1, ..rung })
}
