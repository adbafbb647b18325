//! A tournament in memory, which runs itself. Each change is stored first, and only then made and told.
//!
//! A room stores its pairing's outcome with the last move, and a round is stored with its rooms. So
//! all that is left to do follows from the database, and a restart only takes it up again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use connect4_club::{Outcome, Series};
use futures_util::future::join_all;

use super::{Bulletin, Record};
use crate::api::Status;
use crate::failure::{Failure, Result};
use crate::hub::{Audience, Letter, Mailbox};
use crate::rooms::{Live, Rooms, Surroundings};
use crate::store::{Change, games, rooms, tournaments};
use crate::{aside, lock, uninterrupted};

/// How often the rooms are asked for their outcomes.
const TICK: Duration = Duration::from_millis(100);
/// One result changes many ranks, so a large field is told less often.
const TELLING_TIME_PER_PLAYER: Duration = Duration::from_millis(2);
/// How stale the time that an arena has left may be.
const LONGEST_DRIFT: Duration = Duration::from_millis(800);
/// A tournament that is not under way leaves the memory once nobody has used it for this long.
const IDLE_TIME: Duration = Duration::from_secs(60);

pub struct Director {
    pub id: String,
    around: Arc<Surroundings>,
    rooms: Arc<Rooms>,
    /// It is held while a change is being stored, so changes take turns.
    desk: tokio::sync::Mutex<Desk>,
    bulletin: Mutex<Arc<Bulletin>>,
    used: Mutex<Instant>,
    has_expired: AtomicBool,
}

struct Desk {
    record: Arc<Record>,
    /// The rooms of the open pairings, by index. Holding them keeps their referees awake.
    boards: HashMap<usize, Arc<Live>>,
    /// When the bulletin was made.
    issued: Duration,
}

impl Director {
    /// It works for as long as anybody holds it.
    pub fn start(record: Record, around: Arc<Surroundings>, rooms: Arc<Rooms>) -> Arc<Self> {
        let issued = around.now();
        let bulletin = Arc::new(Bulletin::of(&record, issued, &around.limits));
        let director = Arc::new(Self {
            id: record.id.clone(),
            around,
            rooms,
            desk: Desk { record: record.into(), boards: HashMap::new(), issued }.into(),
            bulletin: Arc::clone(&bulletin).into(),
            used: Instant::now().into(),
            has_expired: false.into(),
        });
        tokio::spawn(Self::work(Arc::downgrade(&director), bulletin));
        director
    }

    pub fn bulletin(&self) -> Arc<Bulletin> {
        Arc::clone(&lock(&self.bulletin))
    }

    pub fn touch(&self) {
        *lock(&self.used) = Instant::now();
    }

    pub fn is_wanted(&self) -> bool {
        self.is_under_way() || lock(&self.used).elapsed() < IDLE_TIME
    }

    /// Takes no more changes.
    pub fn expire(&self) {
        self.has_expired.store(true, Ordering::Relaxed);
    }

    /// Makes the change, and all that follows from it at once.
    pub async fn change(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut Record, &Surroundings) -> Result<()> + Send + 'static,
    ) -> Result<Arc<Bulletin>> {
        let director = Arc::clone(self);
        uninterrupted(async move {
            let mut desk = director.desk.lock().await;
            director.commit(&mut desk, edit).await?;
            // The change is stored, and what fails here is tried again at the next tick.
            let _ = director.tend(&mut desk).await;
            Ok(director.bulletin())
        })
        .await
    }

    /// Puts the rooms under way into a new stream's mailbox.
    pub async fn tell_boards(&self, mailbox: &Mailbox) {
        let boards = Vec::from_iter(self.desk.lock().await.boards.values().cloned());
        for live in boards {
            live.tell(mailbox).await;
        }
    }

    pub async fn games_file(&self) -> Result<String> {
        let id = self.id.clone();
        let files = self.around.store.run(move |database| games::of_tournament(database, &id));
        let (files, record) = (files.await?, Arc::clone(&self.desk.lock().await.record));
        aside(move || record.games_file(&files)).await
    }

    fn is_under_way(&self) -> bool {
        self.bulletin().state.heading.status == Status::Playing
    }

    async fn work(director: Weak<Self>, mut told: Arc<Bulletin>) {
        let mut told_at = Instant::now();
        while let Some(director) = director.upgrade() {
            // A failure waits for the next tick.
            let _ = director.tend(&mut *director.desk.lock().await).await;
            let latest = director.bulletin();
            let quiet_time = TELLING_TIME_PER_PLAYER * latest.state.standings.len() as u32;
            let is_due = told_at.elapsed() >= quiet_time
                || latest.state.heading.round != told.state.heading.round;
            if is_due && !Arc::ptr_eq(&latest, &told) {
                director.tell(told, Arc::clone(&latest)).await;
                (told, told_at) = (latest, Instant::now());
            }
            drop(director);
            tokio::time::sleep(TICK).await;
        }
    }

    /// A person hears only of a change in their own part.
    async fn tell(&self, before: Arc<Bulletin>, bulletin: Arc<Bulletin>) {
        let (letter, table) =
            (Letter::Tournament(Arc::clone(&bulletin)), Audience::Table(self.id.clone()));
        let is_followed = self.around.hub.is_listening(std::slice::from_ref(&table));
        let concerned = aside(move || {
            if is_followed {
                bulletin.json();
            }
            let has_news = |it: &&String| bulletin.for_person(it) != before.for_person(it);
            let people = bulletin.people().filter(has_news).cloned().map(Audience::Person);
            Ok(Vec::from_iter(people.chain([table])))
        });
        self.around.hub.publish(&concerned.await.unwrap_or_default(), &letter);
    }

    /// Stops the games that have to stop, takes in the outcomes, and pairs whoever is due.
    async fn tend(&self, desk: &mut Desk) -> Result<()> {
        if !self.is_under_way() {
            return Ok(());
        }
        let (record, mut outcomes) = (Arc::clone(&desk.record), Vec::<(usize, Outcome)>::new());
        let open = record.tournament.pairings.iter().zip(&record.rooms).enumerate();
        for (index, (_, room)) in open.filter(|(_, (pairing, _))| pairing.is_open()) {
            if let Entry::Vacant(board) = desk.boards.entry(index) {
                match self.rooms.find_whole(room.as_deref().unwrap_or_default()).await? {
                    Some(live) => drop(board.insert(live)),
                    // One damaged room must not hold up the rest, and the organiser can score it.
                    None => outcomes.push((index, Series::cut_short(&[]))),
                }
            }
        }
        let stop = |(&index, live)| Some(Live::stop(live, record.tournament.stoppage(index)?));
        let stopped = join_all(desk.boards.iter().filter_map(stop)).await;
        stopped.into_iter().collect::<Result<()>>()?;
        outcomes.extend(desk.boards.iter().filter_map(|(&index, it)| Some((index, it.outcome()?))));
        let advance = move |record: &mut Record, around: &Surroundings| {
            let now = around.now();
            outcomes.into_iter().for_each(|(index, it)| record.tournament.record(index, it, now));
            record.tournament.advance(now, around.limits.pause);
            Ok(())
        };
        self.commit(desk, advance).await
    }

    /// `edit` gets a copy of the record, on another thread.
    async fn commit(
        &self,
        desk: &mut Desk,
        edit: impl FnOnce(&mut Record, &Surroundings) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        if self.has_expired.load(Ordering::Relaxed) {
            return Err(Failure::no_such("tournament"));
        }
        let (before, around, issued) =
            (Arc::clone(&desk.record), Arc::clone(&self.around), desk.issued);
        let draft = aside(move || {
            let mut record = Record::clone(&before);
            edit(&mut record, &around)?;
            let (now, has_changed) = (around.now(), record.tournament != before.tournament);
            let is_stale =
                record.tournament.remaining(now).is_some() && now > issued + LONGEST_DRIFT;
            record.version += u64::from(has_changed);
            let opened = record.open_rooms(now)?;
            let changes =
                Vec::from_iter(opened.iter().map(|(_, it)| Change::between(None, it, now)));
            let bulletin =
                (has_changed || is_stale).then(|| Bulletin::of(&record, now, &around.limits));
            Ok(bulletin.map(|bulletin| (Arc::new(record), bulletin, opened, changes)))
        });
        let Some((record, bulletin, opened, changes)) = draft.await? else { return Ok(()) };
        let now = self.around.now();
        if record.version != desk.record.version {
            let (before, after) = (Arc::clone(&desk.record), Arc::clone(&record));
            let deadline = record.tournament.remaining(now).map(|time| now + time);
            let stored = self.around.store.write_timed(deadline, move |database| {
                changes.iter().try_for_each(|change| rooms::save(database, change))?;
                tournaments::save(database, Some(&before), &after)
            });
            stored.await?;
            // It must stay in memory until its people have been told.
            self.touch();
        }
        desk.boards.retain(|&index, _| record.tournament.pairings[index].is_open());
        (desk.record, desk.issued, *lock(&self.bulletin)) = (record, now, bulletin.into());
        for (index, room) in opened {
            desk.boards.insert(index, self.rooms.adopt(room).await);
            // Many new rooms must not hold up the moves in others.
            tokio::task::yield_now().await;
        }
        Ok(())
    }
}
