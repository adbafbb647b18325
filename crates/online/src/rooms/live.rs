//! A room in memory. Each change is stored first, and only then made and told.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use connect4_web::MAX_SEATS;
use tokio::sync::watch;

use crate::api::{Act, Seated, State};
use crate::failure::{Failure, Result};
use crate::room::Room;
use crate::{Limits, Store, lock};

pub struct Live {
    store: Arc<Store>,
    /// It is held while a change is being stored, so changes take turns.
    room: tokio::sync::Mutex<Room>,
    /// The last state as an event, or none once the room has expired. A slow reader skips states.
    news: watch::Sender<Option<Bytes>>,
    facts: Mutex<Facts>,
}

/// What can be asked without waiting for a change.
struct Facts {
    /// The open streams of each seat, and last those of spectators.
    streams: [usize; MAX_SEATS + 1],
    /// Who was connected in the last state that was told.
    told: [bool; MAX_SEATS],
    deadline: Option<Duration>,
    used: Instant,
}

/// An open stream of events.
pub struct Presence {
    live: Arc<Live>,
    place: usize,
    pub news: watch::Receiver<Option<Bytes>>,
}

impl Live {
    pub fn new(room: Room, store: Arc<Store>) -> Arc<Self> {
        let deadline = room.deadline(store.time.now());
        let facts = Facts {
            streams: Default::default(),
            told: Default::default(),
            deadline,
            used: Instant::now(),
        };
        let news = watch::Sender::new(Some(Bytes::new()));
        Arc::new(Self { store, room: room.into(), news, facts: Mutex::new(facts) })
    }

    pub fn touch(&self) {
        lock(&self.facts).used = Instant::now();
    }

    pub fn idle_time(&self) -> Duration {
        lock(&self.facts).used.elapsed()
    }

    /// Whether the running clock has run out, which is said once.
    pub fn take_timeout(&self, now: Duration) -> bool {
        lock(&self.facts).deadline.take_if(|deadline| *deadline <= now).is_some()
    }

    pub fn expire(&self) {
        self.news.send_replace(None);
    }

    pub async fn seat_of(&self, token: &str) -> Result<usize> {
        self.room.lock().await.seat_of(token)
    }

    pub async fn state(self: &Arc<Self>) -> State {
        self.settle().await;
        self.state_of(&*self.room.lock().await)
    }

    pub async fn games_file(self: &Arc<Self>) -> String {
        self.settle().await;
        self.room.lock().await.games_file(self.store.time.now())
    }

    pub async fn join(self: &Arc<Self>, name: Option<String>, limits: Limits) -> Result<Seated> {
        Ok(self
            .change(move |room, _| room.join(name, &limits).map(Some))
            .await?
            .0
            .expect("a seat was taken"))
    }

    pub async fn act(self: &Arc<Self>, seat: usize, act: Act, limits: Limits) -> Result<State> {
        let edit = move |room: &mut Room, now| match room.is_repeat(seat, &act) {
            true => Ok(None),
            false => room.act(seat, act, now, &limits).map(Some),
        };
        Ok(self.change(edit).await?.1)
    }

    /// Opens a stream for a seat or a spectator, and gives its first event.
    pub async fn attend(
        self: &Arc<Self>,
        seat: Option<usize>,
        most: usize,
    ) -> Result<(Presence, Bytes)> {
        let place = seat.unwrap_or(MAX_SEATS);
        let mut presence = {
            let open = &mut lock(&self.facts).streams[place];
            if *open >= most {
                let cause =
                    format!("a room takes {most} streams for each seat, and for its spectators");
                return Err(Failure::too_many(cause, Duration::from_secs(10)));
            }
            *open += 1;
            Presence { live: Arc::clone(self), place, news: self.news.subscribe() }
        };
        self.settle().await;
        let room = self.room.lock().await;
        presence.news.mark_unchanged();
        Ok((presence, event(&self.state_of(&room))))
    }

    /// Stores and tells what has happened by itself: a clock has run out, or somebody came or went.
    pub async fn settle(self: &Arc<Self>) {
        // The room can still be read while nothing can be stored.
        let _ = self.change(|_, _| Ok(None::<()>)).await;
    }

    /// `edit` gives something if it has changed its copy of the room.
    async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut Room, Duration) -> Result<Option<T>> + Send + 'static,
    ) -> Result<(Option<T>, State)> {
        let live = Arc::clone(self);
        // A client that hangs up must not stop a change between the disk and the memory.
        let task = tokio::spawn(async move {
            let mut room = live.room.lock().await;
            let now = live.store.time.now();
            if room.deadline(now) == Some(now) {
                let mut next = room.clone();
                next.tick(now);
                live.commit(&mut room, next).await?;
            }
            let mut next = room.clone();
            let answer = edit(&mut next, now)?;
            let connected = live.connected();
            let has_news = connected != lock(&live.facts).told;
            if answer.is_some() || has_news {
                live.commit(&mut room, next).await?;
            }
            Ok((answer, live.state_of(&room)))
        });
        task.await.map_err(Failure::internal)?
    }

    async fn commit(&self, room: &mut Room, mut next: Room) -> Result<()> {
        if self.news.borrow().is_none() {
            return Err(super::no_such_room());
        }
        next.version += 1;
        let saved = self.store.save(next.row(self.store.time.now())).await;
        if saved.is_ok() {
            *room = next;
            let connected = self.connected();
            lock(&self.facts).told = connected;
            let event = event(&self.state_of(room));
            self.news.send_modify(|news| *news = news.take().and(Some(event)));
        }
        // After a failure, a timeout is tried again a second later.
        let (now, pause) = (self.store.time.now(), Duration::from_secs(saved.is_err().into()));
        lock(&self.facts).deadline = room.deadline(now).map(|deadline| deadline + pause);
        Ok(saved?)
    }

    fn connected(&self) -> [bool; MAX_SEATS] {
        let streams = lock(&self.facts).streams;
        std::array::from_fn(|seat| streams[seat] > 0)
    }

    fn state_of(&self, room: &Room) -> State {
        let connected = self.connected();
        room.state(self.store.time.now(), |seat| connected[seat])
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        lock(&self.live.facts).streams[self.place] -= 1;
        self.live.touch();
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            let live = Arc::clone(&self.live);
            runtime.spawn(async move { live.settle().await });
        }
    }
}

fn event(state: &State) -> Bytes {
    format!("data: {}\n\n", serde_json::to_string(state).expect("a state is plain data")).into()
}
