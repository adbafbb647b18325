//! A room in memory. Each change is stored first, and only then made and told.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use connect4_club::{Outcome, Stoppage};
use connect4_session::Presence;

use super::Surroundings;
use crate::api::{Act, Joining, Seated};
use crate::failure::{Failure, Result};
use crate::hub::{Audience, Letter, Mailbox, News};
use crate::room::{Guest, Room};
use crate::store::Change;
use crate::{lock, uninterrupted};

/// A room that nobody uses for this long leaves the memory.
pub const IDLE_TIME: Duration = Duration::from_secs(60);
/// The same while its people are online, but no game is under way.
const IDLE_TIME_IN_COMPANY: Duration = Duration::from_secs(3600);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct Live {
    pub id: String,
    around: Arc<Surroundings>,
    /// It is held while a change is being stored, so changes take turns.
    room: tokio::sync::Mutex<Room>,
    facts: Mutex<Facts>,
}

/// What can be asked without waiting for a change.
struct Facts {
    audiences: Vec<Audience>,
    /// Who was there in the last state that was told.
    told: Vec<Presence>,
    is_playing: bool,
    /// That of a tournament's pairing.
    outcome: Option<Outcome>,
    /// When the room will next change by itself, and when its clock runs out.
    due: Option<Duration>,
    deadline: Option<Duration>,
    used: Instant,
    has_expired: bool,
}

impl Live {
    pub fn new(room: Room, around: Arc<Surroundings>) -> Arc<Self> {
        let now = around.now();
        let facts = Facts {
            audiences: Audience::all_of(&room),
            told: around.hub.presence(&room, now).0,
            is_playing: room.is_playing(),
            outcome: room.outcome(),
            due: around.next_change(&room),
            deadline: room.deadline(now),
            used: Instant::now(),
            has_expired: false,
        };
        Arc::new(Self { id: room.id.clone(), around, room: room.into(), facts: facts.into() })
    }

    pub fn touch(&self) {
        lock(&self.facts).used = Instant::now();
    }

    pub fn outcome(&self) -> Option<Outcome> {
        lock(&self.facts).outcome
    }

    /// Whether it must stay in memory, for its people or for a clock that runs out before `horizon`.
    pub fn is_wanted(&self, horizon: Duration) -> bool {
        let facts = lock(&self.facts);
        let idle = facts.used.elapsed();
        let may_have_news = facts.is_playing || idle < IDLE_TIME_IN_COMPANY;
        idle < IDLE_TIME
            || facts.deadline.is_some_and(|deadline| deadline <= horizon)
            || may_have_news && self.around.hub.is_listening(&facts.audiences)
    }

    /// Whether it has to be settled, since its time has come or one of its people has stirred.
    pub fn take_due(&self, now: Duration, stirred: &HashSet<Audience>) -> bool {
        let mut facts = lock(&self.facts);
        facts.due.take_if(|due| *due <= now).is_some()
            || !stirred.is_empty() && facts.audiences.iter().any(|it| stirred.contains(it))
    }

    /// Takes no more changes, and gives those who may be listening.
    pub fn expire(&self) -> Vec<Audience> {
        let mut facts = lock(&self.facts);
        facts.has_expired = true;
        facts.audiences.clone()
    }

    /// The seat for which `token` acts, whose player is hereby not away.
    pub async fn greet(&self, token: &str) -> Option<usize> {
        let room = self.room.lock().await;
        let seat = room.seat_of(token)?;
        let person = room.person_of(token).cloned().map(Audience::Person);
        self.around.hub.touch(person.unwrap_or_else(|| Audience::Seat(self.id.clone(), seat)));
        Some(seat)
    }

    pub async fn news(self: &Arc<Self>) -> Arc<News> {
        match self.change(|_, _| Ok(((), false))).await {
            Ok((_, news)) => news,
            // The room can still be read while nothing can be stored.
            Err(_) => self.news_of(&*self.room.lock().await),
        }
    }

    pub async fn games_file(self: &Arc<Self>) -> String {
        self.settle().await;
        self.room.lock().await.games_file(self.around.now())
    }

    /// Puts the room as it stands into a new stream's mailbox.
    pub async fn tell(self: &Arc<Self>, mailbox: &Mailbox) {
        self.settle().await;
        mailbox.put(Letter::Changed(self.news_of(&*self.room.lock().await)));
    }

    /// Tells everybody how the room stands, if it `matters`.
    pub async fn retell(&self, matters: impl FnOnce(&Room) -> bool) {
        let room = self.room.lock().await;
        if matters(&room) {
            self.around
                .hub
                .publish(&Audience::all_of(&room), &Letter::Changed(self.news_of(&room)));
        }
    }

    pub async fn join(self: &Arc<Self>, joining: Joining, guest: Guest) -> Result<Seated> {
        let edit = move |room: &mut Room, around: &Surroundings| {
            let seats = room.seats.clone();
            let seated = room.join(joining, guest, &around.limits)?;
            around.hub.touch(Audience::Seat(room.id.clone(), seated.seat - 1));
            Ok((seated, room.seats != seats))
        };
        Ok(self.change(edit).await?.0)
    }

    pub async fn act(self: &Arc<Self>, seat: usize, act: Act) -> Result<Arc<News>> {
        let edit = move |room: &mut Room, around: &Surroundings| {
            let (now, is_new) = (around.now(), !room.is_repeat(seat, &act));
            if is_new {
                room.act(seat, act, now, &around.hub.presence(room, now).0, &around.limits)?;
            }
            Ok(((), is_new))
        };
        Ok(self.change(edit).await?.1)
    }

    pub async fn decline(self: &Arc<Self>, person: String) -> Result<Arc<News>> {
        let edit = move |room: &mut Room, around: &Surroundings| {
            room.decline(&person, around.now()).and(Ok(((), true)))
        };
        Ok(self.change(edit).await?.1)
    }

    /// Ends a tournament's pairing, unless it has ended.
    pub async fn stop(self: &Arc<Self>, stoppage: Stoppage) -> Result<()> {
        let edit = move |room: &mut Room, around: &Surroundings| {
            let (now, is_open) = (around.now(), room.outcome().is_none());
            if is_open {
                room.stop(stoppage, now, &around.hub.presence(room, now).0);
            }
            Ok(((), is_open))
        };
        self.change(edit).await.map(drop)
    }

    /// Stores and tells what has happened by itself: a clock has run out, or somebody came or went.
    pub async fn settle(self: &Arc<Self>) {
        self.news().await;
    }

    /// `edit` gets a copy of the room, and says beside its answer whether it has changed that.
    async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut Room, &Surroundings) -> Result<(T, bool)> + Send + 'static,
    ) -> Result<(T, Arc<News>)> {
        let live = Arc::clone(self);
        uninterrupted(async move {
            let mut room = live.room.lock().await;
            let (mut next, now) = (room.clone(), live.around.now());
            if next.tick(now, &live.around.hub.presence(&room, now).0, &live.around.limits) {
                live.commit(&mut room, next).await?;
                next = room.clone();
            }
            let (answer, has_changed) = edit(&mut next, &live.around)?;
            let presence = live.around.hub.presence(&next, now).0;
            if has_changed || presence != lock(&live.facts).told {
                return Ok((answer, live.commit(&mut room, next).await?));
            }
            live.plan(&room, Duration::ZERO);
            Ok((answer, live.news_of(&room)))
        })
        .await
    }

    async fn commit(&self, room: &mut Room, mut next: Room) -> Result<Arc<News>> {
        if lock(&self.facts).has_expired {
            return Err(Failure::no_such_room());
        }
        next.version += 1;
        let change = Change::between(Some(room), &next, self.around.now());
        let session = change.row.session.clone();
        let saved = self.around.store.save(change).await;
        saved.inspect_err(|_| self.plan(room, PAUSE_AFTER_FAILURE))?;
        *room = next;
        self.plan(room, Duration::ZERO);
        let (hub, now, audiences) = (&self.around.hub, self.around.now(), Audience::all_of(room));
        let told = hub.presence(room, now).0;
        let news = Arc::new(News::of(room, session, told.clone(), now, &self.around.limits));
        hub.publish(&audiences, &Letter::Changed(Arc::clone(&news)));
        let mut facts = lock(&self.facts);
        (facts.audiences, facts.told, facts.is_playing) = (audiences, told, room.is_playing());
        facts.outcome = room.outcome();
        Ok(news)
    }

    /// Notes when the room will next change by itself.
    fn plan(&self, room: &Room, pause: Duration) {
        let (due, deadline) = (self.around.next_change(room), room.deadline(self.around.now()));
        let mut facts = lock(&self.facts);
        (facts.due, facts.deadline) = (due.map(|due| due.saturating_add(pause)), deadline);
    }

    fn news_of(&self, room: &Room) -> Arc<News> {
        Arc::new(self.around.news_of(room))
    }
}
