//! The games in a server's database, read without changing it, whether or not the server runs.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use connect4_session::{Round, Session};
use rusqlite::{Connection, OpenFlags};
use url::Url;

use super::error::{StoreError, Stored};
use super::file::{DATABASE, checked_version};
use super::{column, games, play_times, version_1};

const SIGNATURE: &[u8; 16] = b"SQLite format 3\0";

pub struct StoredGames {
    database: PathBuf,
}

impl StoredGames {
    /// If `path` is a folder, or a database such as a backup.
    pub fn at(path: &Path) -> Option<Self> {
        let is_database = || {
            let mut start = [0; SIGNATURE.len()];
            let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
            read.is_ok() && start == *SIGNATURE
        };
        match path.is_dir() {
            true => Some(Self { database: path.join(DATABASE) }),
            false => (path.is_file() && is_database()).then(|| Self { database: path.into() }),
        }
    }

    /// The database, and those that SQLite keeps beside it: its log and the log's index.
    pub fn files(&self) -> [PathBuf; 3] {
        let database = self.database.canonicalize().unwrap_or_else(|_| self.database.clone());
        ["", "-wal", "-shm"].map(|suffix| {
            let mut name = database.clone().into_os_string();
            name.push(suffix);
            name.into()
        })
    }

    /// Hands `take` the id and the games file of each room in which play has begun, oldest first.
    pub fn for_each<E: From<StoreError>>(
        &self,
        mut take: impl FnMut(String, String) -> Result<(), E>,
    ) -> Result<(), E> {
        let database = self.connect()?;
        let ([now, _], version) = (play_times(&database)?, checked_version(&database)?);
        if version > 1 {
            for id in games::expired_rooms(&database)? {
                let file = games::file_of(&database, &id)?.unwrap_or_default();
                take(id, file)?;
            }
        }
        for id in column::<String>(&database, "SELECT id FROM rooms ORDER BY rowid", [])? {
            let session = session_in(&database, version, &id)
                .map_err(|error| StoreError::Other(format!("room {id}: {error}")))?;
            if let Some(mut session) = session.filter(|it| it.rounds().iter().any(Round::has_begun))
            {
                // A server may have stopped before it noted a loss on time.
                session.tick(now);
                take(id, session.to_games_file(1, None, now))?;
            }
        }
        Ok(())
    }

    fn connect(&self) -> Result<Connection, StoreError> {
        if !self.database.is_file() {
            return Err(StoreError::NoRooms);
        }
        let address = Url::from_file_path(path::absolute(&self.database)?);
        let mut address = address.map_err(|()| StoreError::NoRooms)?;
        // Without a log no server is running, and SQLite would leave a new log in the folder.
        let [_, log, _] = self.files();
        address.set_query((!log.exists()).then_some("immutable=1"));
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        let connection = Connection::open_with_flags(address.as_str(), flags)?;
        // One transaction sees one state, whatever the server writes meanwhile.
        connection.execute_batch("BEGIN")?;
        match checked_version(&connection) {
            Err(StoreError::Empty | StoreError::Foreign) => Err(StoreError::NoRooms),
            version => version.and(Ok(connection)),
        }
    }
}

/// None while the room has a free seat.
fn session_in(database: &Connection, version: u32, id: &str) -> Stored<Option<Session>> {
    if version > 1 {
        let sql = "SELECT session FROM rooms WHERE id = ? AND NOT has_free_seat";
        let json = column::<String>(database, sql, [id])?.pop();
        return json.map(|json| Session::from_json(&json).map_err(StoreError::damaged)).transpose();
    }
    let json = column::<String>(database, "SELECT room FROM rooms WHERE id = ?", [id])?.pop();
    let room = json.map(|json| version_1::read(&json)).transpose()?;
    Ok(room.filter(|room| !room.has_free_seat()).map(|room| room.session))
}
