//! Opens a server's folder, and makes its database or brings it up to date.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use rusqlite::Connection;

use super::error::{StoreError, Stored};
use super::version_1;

pub const DATABASE: &str = "rooms.sqlite";
pub const VERSION: u32 = 3;
pub const SCHEMA: &str = concat!(include_str!("schema.sql"), include_str!("version_3.sql"));
const PLAY_TIME: &str = "
    CREATE TABLE play_time (now INTEGER NOT NULL, last_deadline INTEGER NOT NULL);
    INSERT INTO play_time VALUES (0, 0);";
/// On macOS only `fullfsync` reaches the disk itself.
const DURABLE: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;";
/// Every move waits while the log is copied into the database. Moves change the same pages again and
/// again, so a longer log than SQLite's 1,000 pages makes that rarer, and hardly slower.
const LOG_PAGES: u32 = 8000;

/// The database, and the lock that keeps other servers out for as long as it is open.
pub fn open(folder: &Path) -> Stored<(Connection, File)> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("rooms.lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => StoreError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;
    let path = folder.join(DATABASE);
    if path.symlink_metadata().is_err() && !folder.join(format!("{DATABASE}-wal")).exists() {
        create(&path)?;
    }
    // SQLite would take an empty file for a new database, and delete the log beside it.
    if !path.metadata().is_ok_and(|file| file.len() > 0) {
        return Err(StoreError::Empty);
    }
    let mut connection = Connection::open(path)?;
    let version = checked_version(&connection)?;
    connection.execute_batch(&format!("PRAGMA journal_mode = WAL; {DURABLE}"))?;
    connection.pragma_update(None, "wal_autocheckpoint", LOG_PAGES)?;
    if version < VERSION {
        let transaction = connection.transaction()?;
        match version {
            1 => version_1::migrate(&transaction)?,
            _ => transaction.execute_batch(include_str!("version_3.sql"))?,
        }
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.commit()?;
    }
    Ok((connection, lock))
}

/// It gets its name only once it is whole, so that an empty database is never of our making.
fn create(path: &Path) -> Stored<()> {
    let draft = path.with_extension("new");
    let mut options = File::options();
    // A room's id lets anybody watch or join it. SQLite gives its other files the mode of this one.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(&draft)?;
    Connection::open(&draft)?.execute_batch(&format!(
        "{DURABLE} BEGIN; {SCHEMA} {PLAY_TIME} PRAGMA user_version = {VERSION}; COMMIT;"
    ))?;
    Ok(fs::rename(draft, path)?)
}

pub fn checked_version(connection: &Connection) -> Stored<u32> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 if super::count(connection, "SELECT count(*) FROM sqlite_schema", [])? == 0 => {
            Err(StoreError::Empty)
        }
        0 => Err(StoreError::Foreign),
        version @ ..=VERSION => Ok(version),
        later => Err(StoreError::Version(later)),
    }
}

#[test]
fn a_commit_waits_for_the_disk_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (connection, _lock) = open(folder.path()).unwrap();
    let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u8>(0));
    assert_eq!(["synchronous", "fullfsync"].map(|name| setting(name).unwrap()), [2, 1]);
}
