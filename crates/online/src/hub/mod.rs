//! Who listens to what, and when each was last heard of.

mod mailbox;
mod news;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use connect4_machine::play_time::PlayTime;
use connect4_session::Presence;

pub use self::mailbox::{Letter, Mailbox};
pub use self::news::News;
use crate::failure::{Failure, Result};
use crate::room::Room;
use crate::{Limits, lock};

/// Those who get the same letters, and count as one when somebody asks who is there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Audience {
    Spectators(String),
    Seat(String, usize),
    Person(String),
    /// Those who follow a tournament's table, and those who also follow its rooms.
    Table(String),
    Boards(String),
}

impl Audience {
    fn of_seat(room: &Room, seat: usize) -> impl Iterator<Item = Self> {
        room.people_in(seat).cloned().map(Self::Person).chain([Self::Seat(room.id.clone(), seat)])
    }

    pub fn all_of(room: &Room) -> Vec<Self> {
        let players = (0..room.seats.len()).flat_map(|seat| Self::of_seat(room, seat));
        let challenged =
            room.terms.challenge.iter().map(|it| Self::Person(it.member.person.clone()));
        let wall = room.terms.fixture.iter().map(|it| Self::Boards(it.tournament.clone()));
        players.chain(challenged).chain(wall).chain([Self::Spectators(room.id.clone())]).collect()
    }
}

pub struct Hub {
    time: PlayTime,
    /// Everybody counts as seen at the server's start, since nobody could come before.
    started: Duration,
    limits: Limits,
    known: Mutex<HashMap<Audience, Attendance>>,
    /// Those who have come or gone since the rooms last asked.
    stirred: Mutex<HashSet<Audience>>,
}

#[derive(Default)]
struct Attendance {
    streams: Vec<Arc<Mailbox>>,
    seen: Duration,
}

/// A mailbox gets an audience's letters for as long as this lives.
pub struct Subscription(Arc<Hub>, Audience, Arc<Mailbox>);

impl Hub {
    pub fn new(time: PlayTime, limits: Limits) -> Arc<Self> {
        let (known, stirred) = Default::default();
        Arc::new(Self { started: time.now(), time, limits, known, stirred })
    }

    pub fn subscribe(
        self: &Arc<Self>,
        audience: Audience,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Subscription> {
        let (mut known, most) = (lock(&self.known), self.limits.streams_per_room);
        let streams = &mut known.entry(audience.clone()).or_default().streams;
        if streams.len() >= most {
            let cause = format!(
                "a person, a seat and the spectators of anything may each have {most} streams"
            );
            return Err(Failure::too_many(cause, Duration::from_secs(10)));
        }
        streams.push(Arc::clone(mailbox));
        lock(&self.stirred).insert(audience.clone());
        Ok(Subscription(Arc::clone(self), audience, Arc::clone(mailbox)))
    }

    /// Notes a request.
    pub fn touch(&self, audience: Audience) {
        let (mut known, now) = (lock(&self.known), self.time.now());
        let attendance = known.entry(audience.clone()).or_default();
        if self.away_from(attendance).is_some_and(|time| time <= now) {
            lock(&self.stirred).insert(audience);
        }
        attendance.seen = now;
    }

    pub fn publish(&self, audiences: &[Audience], letter: &Letter) {
        let known = lock(&self.known);
        let attending = audiences.iter().filter_map(|audience| known.get(audience));
        attending.flat_map(|it| &it.streams).for_each(|mailbox| mailbox.put(letter.clone()));
    }

    pub fn is_listening(&self, audiences: &[Audience]) -> bool {
        let known = lock(&self.known);
        audiences.iter().filter_map(|it| known.get(it)).any(|it| !it.streams.is_empty())
    }

    /// Whether the person has a stream open, or has been heard of within `time`.
    pub fn has_heard_of(&self, person: &str, time: Duration) -> bool {
        let is_recent =
            |it: &Attendance| !it.streams.is_empty() || it.seen + time > self.time.now();
        lock(&self.known).get(&Audience::Person(person.into())).is_some_and(is_recent)
    }

    /// Each seat's presence, and the next time at which one of them will be away.
    pub fn presence(&self, room: &Room, now: Duration) -> (Vec<Presence>, Option<Duration>) {
        let (known, unheard, mut next) =
            (lock(&self.known), Attendance::default(), None::<Duration>);
        let of_seat = |seat: usize| {
            let mut times = Audience::of_seat(room, seat)
                .map(|audience| self.away_from(known.get(&audience).unwrap_or(&unheard)));
            match times.try_fold(Duration::ZERO, |latest, time| Some(latest.max(time?))) {
                _ if room.seats[seat].is_none() => Presence::Free,
                None => Presence::Online,
                Some(time) if time <= now => Presence::Away,
                Some(time) => {
                    next = Some(next.map_or(time, |next| next.min(time)));
                    Presence::Offline
                }
            }
        };
        ((0..room.seats.len()).map(of_seat).collect(), next)
    }

    /// None while a stream is open.
    fn away_from(&self, attendance: &Attendance) -> Option<Duration> {
        let seen = attendance.seen.max(self.started);
        attendance.streams.is_empty().then(|| seen.saturating_add(self.limits.away_time))
    }

    pub fn take_stirred(&self) -> HashSet<Audience> {
        std::mem::take(&mut lock(&self.stirred))
    }

    /// Forgets those who are away, as everybody is who is not known.
    pub fn tidy(&self) {
        let now = self.time.now();
        lock(&self.known).retain(|_, it| self.away_from(it).is_none_or(|time| time > now));
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let Self(hub, audience, mailbox) = self;
        if let Some(attendance) = lock(&hub.known).get_mut(audience) {
            attendance.streams.retain(|other| !Arc::ptr_eq(other, mailbox));
            attendance.seen = hub.time.now();
        }
        lock(&hub.stirred).insert(audience.clone());
    }
}
