//! The server's database. One thread owns it, and commits together all the writes that are waiting.

mod error;
mod file;
mod reading;
mod version_1;

pub(crate) mod games;
pub(crate) mod ladder;
pub(crate) mod people;
pub(crate) mod rooms;
pub(crate) mod tournaments;

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use connect4_machine::play_time::{PlayTime, date};
use rusqlite::Connection;
use tokio::sync::oneshot;

pub use self::error::StoreError;
use self::error::Stored;
pub use self::reading::StoredGames;
pub use self::rooms::{Change, Row};

/// While a clock runs, the time is noted this often. A crash gives players up to this much back.
const HEARTBEAT: Duration = Duration::from_secs(1);

type Statements = Box<dyn FnOnce(&Connection) -> Stored<()> + Send>;

struct Write {
    statements: Statements,
    /// When a clock that it leaves running runs out.
    deadline: Option<Duration>,
}

enum Job {
    Write(Write, oneshot::Sender<Stored<()>>),
    Run(Box<dyn FnOnce(&Connection) + Send>),
}

pub struct Store {
    jobs: Sender<Job>,
    /// It also stands while the server is down, and while nothing can be stored.
    pub(crate) time: PlayTime,
    /// The rooms of version 1 that could not be read, and were set aside.
    pub damaged_rooms: usize,
}

impl Store {
    /// `report` is told when writing begins to fail, and with nothing when it works again.
    pub fn open(folder: &Path, report: fn(Option<&StoreError>)) -> Stored<Self> {
        let (connection, lock) = file::open(folder)?;
        let [now, last_deadline] = play_times(&connection)?;
        let damaged_rooms = version_1::count_damaged(&connection)?;
        let (time, (jobs, queue)) = (PlayTime::running_from(now), mpsc::channel());
        let writer = Writer { connection, time: time.clone(), last_deadline, report, _lock: lock };
        std::thread::Builder::new().name("store".into()).spawn(move || writer.work(&queue))?;
        Ok(Self { jobs, time, damaged_rooms })
    }

    /// Returns once the change is on the disk.
    pub async fn save(&self, change: Change) -> Stored<()> {
        self.write_timed(change.row.deadline, move |database| rooms::save(database, &change)).await
    }

    /// The same for any statements.
    pub(crate) async fn write(
        &self,
        statements: impl FnOnce(&Connection) -> Stored<()> + Send + 'static,
    ) -> Stored<()> {
        self.write_timed(None, statements).await
    }

    /// The same for statements that leave a clock running until `deadline`.
    pub(crate) async fn write_timed(
        &self,
        deadline: Option<Duration>,
        statements: impl FnOnce(&Connection) -> Stored<()> + Send + 'static,
    ) -> Stored<()> {
        let statements = Box::new(statements);
        self.ask(|done| Job::Write(Write { statements, deadline }, done)).await
    }

    /// Runs a query between two commits.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        self.ask(|done| Job::Run(Box::new(|database| drop(done.send(query(database)))))).await
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<Stored<T>>) -> Job) -> Stored<T> {
        let (done, answer) = oneshot::channel();
        // If the thread is gone, the job is dropped, and the wait below says so.
        let _ = self.jobs.send(job(done));
        answer.await.unwrap_or_else(|_| Err(StoreError::Other("its thread has ended".into())))
    }
}

struct Writer {
    connection: Connection,
    time: PlayTime,
    /// After this play time no stored clock is running.
    last_deadline: Duration,
    report: fn(Option<&StoreError>),
    _lock: File,
}

impl Writer {
    fn work(mut self, queue: &Receiver<Job>) {
        let mut next_beat = Instant::now() + HEARTBEAT;
        loop {
            let first =
                match queue.recv_timeout(next_beat.saturating_duration_since(Instant::now())) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    received => received.ok(),
                };
            let (mut writes, mut waiting) = (Vec::new(), Vec::new());
            for job in first.into_iter().chain(queue.try_iter()) {
                match job {
                    Job::Run(query) => query(&self.connection),
                    Job::Write(write, done) => {
                        writes.push(write);
                        waiting.push(done);
                    }
                }
            }
            let is_due = Instant::now() >= next_beat;
            let is_timing =
                self.time.now() < self.last_deadline + HEARTBEAT || !self.time.is_running();
            if is_due || !writes.is_empty() {
                next_beat = Instant::now() + HEARTBEAT;
            }
            if !writes.is_empty() || is_due && is_timing {
                let result = self.store(writes);
                waiting.into_iter().for_each(|done| drop(done.send(result.clone())));
            }
        }
    }

    fn store(&mut self, writes: Vec<Write>) -> Stored<()> {
        let result = self.commit(writes);
        if result.is_ok() != self.time.is_running() {
            self.time.set_running(result.is_ok());
            (self.report)(result.as_ref().err());
        }
        result
    }

    fn commit(&mut self, writes: Vec<Write>) -> Stored<()> {
        self.last_deadline =
            writes.iter().filter_map(|write| write.deadline).fold(self.last_deadline, Ord::max);
        let transaction = self.connection.transaction()?;
        writes.into_iter().try_for_each(|write| (write.statements)(&transaction))?;
        let times = [self.time.now(), self.last_deadline].map(millis);
        transaction
            .prepare_cached("UPDATE play_time SET now = ?, last_deadline = ?")?
            .execute(times)?;
        Ok(transaction.commit()?)
    }
}

/// The play time that was noted last, and that after which no clock runs.
fn play_times(database: &Connection) -> Stored<[Duration; 2]> {
    let times =
        database.query_row("SELECT * FROM play_time", [], |row| <(i64, i64)>::try_from(row))?;
    Ok([times.0, times.1].map(|millis| Duration::from_millis(millis.unsigned_abs())))
}

fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

/// The date that long ago, as the tables have dates.
fn ago(age: Duration) -> i64 {
    millis(date().saturating_sub(age))
}

fn today() -> i64 {
    ago(Duration::ZERO)
}

/// The values of a query's first column.
fn column<T: rusqlite::types::FromSql>(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> Stored<Vec<T>> {
    let mut query = database.prepare_cached(sql)?;
    Ok(query.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn count(database: &Connection, sql: &str, values: impl rusqlite::Params) -> Stored<usize> {
    Ok(database.prepare_cached(sql)?.query_row(values, |row| row.get::<_, u32>(0))? as usize)
}

fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Stored<T> {
    serde_json::from_str(json).map_err(StoreError::damaged)
}
