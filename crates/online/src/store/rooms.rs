//! The tables of rooms and their seats.

use std::time::Duration;

use connect4_session::Session;
use rusqlite::{Connection, OptionalExtension, params};

use super::error::{StoreError, Stored};
use super::games::{self, Game};
use super::{ago, column, from_json, millis, today};
use crate::failure::to_json;
use crate::room::{Holder, Room, Seat};

#[derive(Clone, Default)]
pub struct Row {
    pub id: String,
    pub code: String,
    pub has_free_seat: bool,
    /// When its running clock runs out, in play time.
    pub deadline: Option<Duration>,
    pub version: i64,
    pub turn: i64,
    pub recent: String,
    pub session: String,
    pub terms: String,
    pub kept_for: Option<String>,
    pub is_public: bool,
    pub is_over: bool,
}

/// All that one change of a room writes, in one transaction.
#[derive(Default)]
pub struct Change {
    pub row: Row,
    /// The seats that have changed, with their numbers.
    seats: Vec<(u32, Seat)>,
    ended: Option<Game>,
    /// Somebody has only come, gone or reacted, which keeps no room from expiring.
    is_idle: bool,
}

impl Change {
    pub(crate) fn between(before: Option<&Room>, room: &Room, now: Duration) -> Self {
        let changed = |(index, seat): (usize, &Option<Seat>)| {
            let is_new = before.is_none_or(|before| before.seats[index] != *seat);
            Some((index as u32 + 1, seat.as_ref().filter(|_| is_new)?.clone()))
        };
        let is_live = room.session.is_live();
        let last = room.session.rounds().len() - 1;
        Self {
            row: Row {
                id: room.id.clone(),
                code: room.code.clone(),
                has_free_seat: room.has_free_seat(),
                deadline: room.deadline(now),
                version: room.version.cast_signed(),
                turn: room.turn.cast_signed(),
                recent: to_json(&room.recent),
                session: room.session.to_json(),
                terms: to_json(&room.terms),
                kept_for: room
                    .terms
                    .challenge
                    .as_ref()
                    .filter(|_| is_live)
                    .map(|it| it.member.person.clone()),
                is_public: room.terms.is_public,
                is_over: !is_live,
            },
            seats: room.seats.iter().enumerate().filter_map(changed).collect(),
            ended: room.has_ended_since(before).then(|| Game::of(room, last, now)),
            is_idle: before.is_some_and(|it| it.session == room.session && it.seats == room.seats),
        }
    }
}

impl From<Row> for Change {
    fn from(row: Row) -> Self {
        Self { row, ..Self::default() }
    }
}

pub fn save(database: &Connection, Change { row, seats, ended, is_idle }: &Change) -> Stored<()> {
    let Row {
        id,
        code,
        has_free_seat,
        deadline,
        version,
        turn,
        recent,
        session,
        terms,
        kept_for,
        is_public,
        is_over,
    } = row;
    let sql = "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) \
               ON CONFLICT (id) DO UPDATE SET has_free_seat = ?3, changed = iif(?14, changed, ?4), \
               deadline = ?5, version = ?6, turn = ?7, recent = ?8, session = ?9, terms = ?10, \
               kept_for = ?11, is_over = ?13";
    let deadline = deadline.map(millis);
    let values = params![
        id,
        code,
        has_free_seat,
        today(),
        deadline,
        version,
        turn,
        recent,
        session,
        terms,
        kept_for,
        is_public,
        is_over,
        is_idle
    ];
    database.prepare_cached(sql)?.execute(values)?;
    for (number, Seat { name, token_hash, holders }) in seats {
        database
            .prepare_cached("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)")?
            .execute(params![id, number, name, token_hash])?;
        for holder in holders {
            let sql = "INSERT INTO holders VALUES (?1, ?2, ?3, ?4) \
                       ON CONFLICT DO UPDATE SET seat_token_hash = ?4";
            database.prepare_cached(sql)?.execute(params![
                id,
                number,
                holder.person,
                holder.seat_token_hash
            ])?;
        }
    }
    ended.iter().try_for_each(|game| games::finish(database, game))
}

/// A room as the tables have it. Reading its session replays every move, so that is a step apart.
pub struct StoredRoom {
    row: Row,
    seats: Vec<(u32, Seat)>,
}

impl StoredRoom {
    pub fn read(self) -> Stored<Room> {
        let Row { id, code, version, turn, recent, session, terms, .. } = self.row;
        let session = Session::from_json(&session).map_err(StoreError::damaged)?;
        let seat =
            |number| self.seats.iter().find(|(own, _)| *own == number).map(|it| it.1.clone());
        Ok(Room {
            id,
            code,
            version: version.cast_unsigned(),
            turn: turn.cast_unsigned(),
            seats: (1..).take(session.players().len()).map(seat).collect(),
            recent: from_json(&recent)?,
            terms: from_json(&terms)?,
            session,
        })
    }
}

pub fn load(database: &Connection, id: &str) -> Stored<Option<StoredRoom>> {
    let sql = "SELECT code, version, turn, recent, session, terms FROM rooms WHERE id = ?";
    let found = database.prepare_cached(sql)?.query_row([id], |row| row.try_into()).optional()?;
    let Some((code, version, turn, recent, session, terms)) = found else { return Ok(None) };
    let row = Row { id: id.into(), code, version, turn, recent, session, terms, ..Row::default() };

    let sql = "SELECT seat, name, token_hash FROM seats WHERE room = ?";
    let mut seats = Vec::new();
    for found in database.prepare_cached(sql)?.query_map([id], |row| row.try_into())? {
        let (number, name, token_hash) = found?;
        seats.push((number, Seat { name, token_hash, holders: holders(database, id, number)? }));
    }
    Ok(Some(StoredRoom { row, seats }))
}

fn holders(database: &Connection, room: &str, seat: u32) -> Stored<Vec<Holder>> {
    let sql = "SELECT id, token_hash, seat_token_hash, is_bot FROM holders JOIN people \
               ON id = person WHERE room = ? AND seat = ? ORDER BY holders.rowid";
    let holder = |row: &rusqlite::Row<'_>| {
        let (person, token_hash, seat_token_hash, is_bot) = row.try_into()?;
        Ok(Holder { person, token_hash, seat_token_hash, is_bot })
    };
    let mut query = database.prepare_cached(sql)?;
    Ok(query.query_map(params![room, seat], holder)?.collect::<Result<_, _>>()?)
}

/// Two rooms may have one code by chance. The one that has a free seat is then meant.
pub fn with_code(database: &Connection, code: &str) -> Stored<Option<String>> {
    let sql = "SELECT id FROM rooms WHERE code = ? ORDER BY has_free_seat, changed";
    Ok(column(database, sql, [code])?.pop())
}

/// Those that wait or have a game under way, and then up to `ended` others. The latest come first.
pub fn of_person(database: &Connection, person: &str, ended: usize) -> Stored<Vec<String>> {
    let sql = "SELECT id FROM holders JOIN rooms ON id = room WHERE person = ? AND is_over = ? \
               ORDER BY changed DESC LIMIT ?";
    let latest = |is_over: bool, most: usize| {
        column(database, sql, params![person, is_over, i64::try_from(most).unwrap_or(i64::MAX)])
    };
    Ok([latest(false, usize::MAX)?, latest(true, ended)?].concat())
}

/// The challenges that wait for the person's answer, the oldest first.
pub fn kept_for(database: &Connection, person: &str) -> Stored<Vec<String>> {
    column(database, "SELECT id FROM rooms WHERE kept_for = ? ORDER BY rowid", [person])
}

/// How many of the person's challenges wait for an answer.
pub fn challenges_by(database: &Connection, person: &str) -> Stored<usize> {
    let sql = "SELECT count(*) FROM holders JOIN rooms ON id = room \
               WHERE person = ? AND kept_for IS NOT NULL";
    super::count(database, sql, [person])
}

/// Those for the lobby, the liveliest first.
pub fn listed(database: &Connection, most: u32) -> Stored<Vec<String>> {
    column(
        database,
        "SELECT id FROM rooms WHERE is_public AND NOT is_over ORDER BY changed DESC LIMIT ?",
        [most],
    )
}

/// Those whose clocks run out before `time`.
pub fn due_by(database: &Connection, time: Duration) -> Stored<Vec<String>> {
    column(database, "SELECT id FROM rooms WHERE deadline <= ?", [millis(time)])
}

pub fn is_seat_token(database: &Connection, token_hash: &str) -> Stored<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM seats WHERE token_hash = ?1 \
               UNION ALL SELECT 1 FROM holders WHERE seat_token_hash = ?1)";
    Ok(super::count(database, sql, [token_hash])? > 0)
}

pub fn count(database: &Connection) -> Stored<usize> {
    super::count(database, "SELECT count(*) FROM rooms", [])
}

/// Deletes the rooms that have not changed for so long, and gives each one's id and its people. A
/// game that was under way is kept as it stands. A tournament keeps the rooms that it waits for.
pub fn expire(
    database: &Connection,
    [age, age_if_waiting]: [Duration; 2],
    now: Duration,
) -> Stored<Vec<(String, Vec<String>)>> {
    let sql = "SELECT id FROM rooms WHERE changed < iif(has_free_seat, ?, ?) \
               AND id NOT IN (SELECT room FROM pairings WHERE is_open)";
    let expire = |id: String| {
        if let Some(Ok(mut room)) = load(database, &id)?.map(StoredRoom::read)
            && room.is_playing()
            && room.session.round().has_begun()
        {
            room.session.tick(now);
            games::finish(database, &Game::of(&room, room.session.rounds().len() - 1, now))?;
        }
        let sql = "SELECT person FROM holders WHERE room = ?1 \
                   UNION SELECT kept_for FROM rooms WHERE id = ?1 AND kept_for IS NOT NULL";
        let people = column(database, sql, [&id])?;
        database.execute("DELETE FROM rooms WHERE id = ?", [&id])?;
        Ok((id, people))
    };
    column(database, sql, [age_if_waiting.min(age), age].map(ago))?
        .into_iter()
        .map(expire)
        .collect()
}
