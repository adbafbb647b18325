//! Every room of a server. The database has them all, and the memory those that are in use.

mod live;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;

pub use self::live::{Live, Presence};
use crate::api::{NewRoom, Seated};
use crate::failure::{Failure, Result};
use crate::room::Room;
use crate::{Limits, Store, lock};

/// How often the clocks are looked at.
const TICK: Duration = Duration::from_millis(50);
/// A room that nobody uses for this long leaves the memory.
const IDLE_TIME: Duration = Duration::from_secs(60);

pub struct Rooms {
    pub store: Arc<Store>,
    limits: Limits,
    in_use: Mutex<HashMap<String, Arc<Live>>>,
    count: AtomicUsize,
}

impl Rooms {
    pub fn new(store: Store, limits: Limits) -> Self {
        Self {
            store: Arc::new(store),
            limits,
            in_use: Mutex::default(),
            count: AtomicUsize::new(0),
        }
    }

    /// Gives the new room's id, and the seat of whoever opened it.
    pub async fn open(&self, wish: NewRoom) -> Result<(String, Seated)> {
        let (room, seated) = Room::open(wish, &self.limits)?;
        let one_more = |count: usize| (count < self.limits.rooms).then_some(count + 1);
        if self.count.try_update(Ordering::Relaxed, Ordering::Relaxed, one_more).is_err() {
            let cause =
                format!("this server holds {} rooms, which is its limit", self.limits.rooms);
            return Err(Failure::too_many(cause, IDLE_TIME));
        }
        self.store.save(room.row(self.store.time.now())).await?;
        Ok((room.id, seated))
    }

    pub async fn with_id(&self, id: &str) -> Result<Arc<Live>> {
        let known = lock(&self.in_use).get(id).cloned();
        let live = match known {
            Some(live) => live,
            None => {
                let json = self.store.load(id.into()).await?.ok_or_else(no_such_room)?;
                let damaged =
                    |error| Failure::internal(format!("the stored room is damaged: {error}"));
                let live = Live::new(
                    serde_json::from_str(&json).map_err(damaged)?,
                    Arc::clone(&self.store),
                );
                Arc::clone(lock(&self.in_use).entry(id.into()).or_insert(live))
            }
        };
        live.touch();
        Ok(live)
    }

    pub async fn with_code(&self, code: String) -> Result<Arc<Live>> {
        let cause = "no room that waits for players has this code";
        let id = self.store.id_of(code).await?.ok_or(Failure::new(StatusCode::NOT_FOUND, cause))?;
        self.with_id(&id).await
    }

    /// Ends games on time, and sweeps now and then. A room that is not in memory needs no watching,
    /// since its clock is read when it is loaded.
    pub async fn keep(&self) {
        let interval = IDLE_TIME.min(self.limits.expiry.min(self.limits.waiting_expiry) / 4);
        let mut swept = Instant::now();
        loop {
            tokio::time::sleep(TICK).await;
            let now = self.store.time.now();
            for live in lock(&self.in_use).values().filter(|live| live.take_timeout(now)) {
                let live = Arc::clone(live);
                tokio::spawn(async move { live.settle().await });
            }
            if swept.elapsed() >= interval {
                swept = Instant::now();
                self.sweep().await;
            }
        }
    }

    /// Deletes the rooms that have expired, and forgets the idle ones. A failure waits for the next.
    pub async fn sweep(&self) {
        let expired = self.store.expire(self.limits.expiry, self.limits.waiting_expiry).await;
        {
            let mut in_use = lock(&self.in_use);
            expired
                .iter()
                .flatten()
                .filter_map(|id| in_use.remove(id))
                .for_each(|live| live.expire());
            in_use.retain(|_, live| Arc::strong_count(live) > 1 || live.idle_time() < IDLE_TIME);
        }
        if let Ok(count) = self.store.count().await {
            self.count.store(count, Ordering::Relaxed);
        }
    }
}

fn no_such_room() -> Failure {
    Failure::new(StatusCode::NOT_FOUND, "there is no such room, or it has expired")
}
