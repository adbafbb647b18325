//! Every room of a server. The database has them all, and the memory those that are in use.

mod live;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use self::live::IDLE_TIME;
pub use self::live::Live;
use crate::failure::{Failure, Result};
use crate::gate::Headcount;
use crate::hub::{Audience, Hub, Letter, News};
use crate::room::Room;
use crate::store::{Change, games, rooms};
use crate::{Limits, Store, lock};

/// How often the clocks are looked at.
const TICK: Duration = Duration::from_millis(50);
/// Clients count a clock down by themselves, so they are told once it has stood for this long.
const LONGEST_DRIFT: Duration = Duration::from_millis(500);
/// Looking for old games reads them all, so it is done seldom.
const FORGETTING_INTERVAL: Duration = Duration::from_secs(3600);

/// What rooms, people and tournaments share.
pub struct Surroundings {
    pub store: Store,
    pub hub: Arc<Hub>,
    pub limits: Limits,
}

impl Surroundings {
    pub fn now(&self) -> Duration {
        self.store.time.now()
    }

    pub fn news_of(&self, room: &Room) -> News {
        let now = self.now();
        News::of(room, room.session.to_json(), self.hub.presence(room, now).0, now, &self.limits)
    }

    /// When the room will next change by itself.
    fn next_change(&self, room: &Room) -> Option<Duration> {
        let now = self.now();
        let (presence, next_absence) = self.hub.presence(room, now);
        let times = [room.deadline(now), next_absence, room.call_time(&presence, &self.limits)];
        times.into_iter().flatten().min()
    }
}

pub struct Rooms {
    around: Arc<Surroundings>,
    in_use: Mutex<HashMap<String, Arc<Live>>>,
    count: Headcount,
}

impl Rooms {
    pub fn new(around: Arc<Surroundings>) -> Self {
        Self {
            count: Headcount::new("rooms", around.limits.rooms),
            around,
            in_use: Mutex::default(),
        }
    }

    /// Refuses while the server has all the rooms that it may, and else counts one more.
    pub fn admit(&self) -> Result<()> {
        self.count.admit()
    }

    pub async fn add(&self, room: &Room) -> Result<()> {
        self.admit()?;
        self.around.store.save(Change::between(None, room, self.around.now())).await?;
        let letter = Letter::Changed(self.around.news_of(room).into());
        self.around.hub.publish(&Audience::all_of(room), &letter);
        Ok(())
    }

    /// Takes in a room that a tournament has stored with its pairing, and tells its players.
    pub async fn adopt(&self, room: Room) -> Arc<Live> {
        let live = self.keep_in_memory(room);
        live.retell(|_| true).await;
        live
    }

    fn keep_in_memory(&self, room: Room) -> Arc<Live> {
        let live = Live::new(room, Arc::clone(&self.around));
        Arc::clone(lock(&self.in_use).entry(live.id.clone()).or_insert(live))
    }

    pub async fn find(&self, id: &str) -> Result<Option<Arc<Live>>> {
        let known = lock(&self.in_use).get(id).cloned();
        let live = match known {
            Some(live) => live,
            None => {
                let key = id.to_owned();
                let stored = self.around.store.run(move |database| rooms::load(database, &key));
                let Some(stored) = stored.await? else { return Ok(None) };
                self.keep_in_memory(stored.read()?)
            }
        };
        live.touch();
        Ok(Some(live))
    }

    /// The same, but a room that is damaged counts as missing.
    pub async fn find_whole(&self, id: &str) -> Result<Option<Arc<Live>>> {
        self.find(id)
            .await
            .or_else(|failure| if failure.is_internal() { Ok(None) } else { Err(failure) })
    }

    pub async fn id_of(&self, code: String) -> Result<String> {
        let id = self.around.store.run(move |database| rooms::with_code(database, &code)).await?;
        id.ok_or(Failure::new(StatusCode::NOT_FOUND, "no-such-code", "no room has this code"))
    }

    /// A room's games. Those that have ended outlive it.
    pub async fn games_file(&self, id: String, only_ended: bool) -> Result<String> {
        let live = self.find(&id).await?;
        match &live {
            Some(live) if !only_ended => return Ok(live.games_file().await),
            Some(live) => live.settle().await,
            None => {}
        }
        let ended = self.around.store.run(move |database| games::file_of(database, &id)).await?;
        if let Some(file) = ended {
            return Ok(file);
        }
        // No game has ended, which leaves the header.
        let whole = live.ok_or_else(Failure::no_such_room)?.games_file().await;
        Ok(whole.split_inclusive('\n').take(1).collect())
    }

    /// Ends games on time, tells who has come or gone, and sweeps now and then.
    pub async fn keep(&self) {
        let limits = &self.around.limits;
        let interval = IDLE_TIME.min(limits.expiry.min(limits.waiting_expiry) / 4);
        let forgetting_interval = (limits.game_expiry / 4).clamp(IDLE_TIME, FORGETTING_INTERVAL);
        let (mut swept, mut forgot) = (Instant::now(), Instant::now());
        let (time, mut stood) = (&self.around.store.time, Duration::ZERO);
        loop {
            tokio::time::sleep(TICK).await;
            if time.stood() >= stood + LONGEST_DRIFT && time.is_running() {
                stood = time.stood();
                for live in lock(&self.in_use).values().map(Arc::clone) {
                    tokio::spawn(async move {
                        live.retell(|room| room.session.running_clock().is_some()).await
                    });
                }
            }
            let (now, stirred) = (self.around.now(), self.around.hub.take_stirred());
            for live in lock(&self.in_use).values().filter(|live| live.take_due(now, &stirred)) {
                let live = Arc::clone(live);
                tokio::spawn(async move { live.settle().await });
            }
            if swept.elapsed() >= interval {
                swept = Instant::now();
                self.sweep().await;
            }
            if forgot.elapsed() >= forgetting_interval {
                forgot = Instant::now();
                self.forget_old_games().await;
            }
        }
    }

    /// A failure waits for the next time.
    pub async fn forget_old_games(&self) {
        let age = self.around.limits.game_expiry;
        let _ = self.around.store.write(move |database| games::forget(database, age)).await;
    }

    /// Deletes the rooms that have expired, forgets the idle rooms, and loads those whose clocks will soon run
    /// out, so that their games end on time although nobody looks. A failure waits for the next.
    pub async fn sweep(&self) {
        let (Surroundings { store, hub, limits }, now) = (&*self.around, self.around.now());
        let (limits, horizon) = (*limits, now + 2 * IDLE_TIME);
        let expired = store.run(move |database| {
            let transaction = database.unchecked_transaction()?;
            let expired = rooms::expire(database, [limits.expiry, limits.waiting_expiry], now)?;
            Ok(transaction.commit().and(Ok(expired))?)
        });
        for (id, people) in expired.await.unwrap_or_default() {
            let listening = lock(&self.in_use).remove(&id).map(|live| live.expire());
            let audiences = listening.unwrap_or(people.into_iter().map(Audience::Person).collect());
            hub.publish(&audiences, &Letter::Expired(id));
        }
        lock(&self.in_use).retain(|_, live| Arc::strong_count(live) > 1 || live.is_wanted(horizon));
        let found = store
            .run(move |database| Ok((rooms::count(database)?, rooms::due_by(database, horizon)?)));
        if let Ok((count, due)) = found.await {
            self.count.set(count);
            for id in due {
                let _ = self.find(&id).await;
            }
        }
    }
}
