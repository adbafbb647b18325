//! Every tournament of a server. The database has them all, and the memory those that are in use.

mod bulletin;
mod director;
mod record;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use connect4_club::Attendance;

pub use self::bulletin::Bulletin;
pub use self::director::Director;
pub use self::record::{Competitor, Record};
use crate::api::{Heading, NewTournament, OwnTournament, Status};
use crate::failure::{Failure, Result};
use crate::gate::Headcount;
use crate::hub::{Audience, Letter};
use crate::lock;
use crate::rooms::{Rooms, Surroundings};
use crate::store::tournaments;

const MOST_LISTED: u32 = 50;

pub struct Tournaments {
    around: Arc<Surroundings>,
    rooms: Arc<Rooms>,
    in_use: Mutex<HashMap<String, Arc<Director>>>,
    count: Headcount,
}

impl Tournaments {
    pub fn new(around: Arc<Surroundings>, rooms: Arc<Rooms>) -> Self {
        let count = Headcount::new("tournaments", around.limits.tournaments);
        Self { around, rooms, in_use: Mutex::default(), count }
    }

    pub async fn open(&self, wish: NewTournament, organiser: String) -> Result<Arc<Bulletin>> {
        let record = Record::new(wish, organiser.clone(), &self.around.limits)?;
        self.check_load(&organiser, &record.id).await?;
        self.count.admit()?;
        let stored = record.clone();
        self.around.store.write(move |database| tournaments::save(database, None, &stored)).await?;
        let bulletin = self.keep_in_memory(record).bulletin();
        let letter = Letter::Tournament(Arc::clone(&bulletin));
        self.around.hub.publish(&[Audience::Person(organiser)], &letter);
        Ok(bulletin)
    }

    pub async fn find(&self, id: &str) -> Result<Arc<Director>> {
        if let Some(director) = lock(&self.in_use).get(id) {
            director.touch();
            return Ok(Arc::clone(director));
        }
        let id = id.to_owned();
        let record = self.around.store.run(move |database| tournaments::load(database, &id));
        Ok(self.keep_in_memory(record.await?.ok_or_else(|| Failure::no_such("tournament"))?))
    }

    pub async fn id_of(&self, code: String) -> Result<String> {
        let id = self.around.store.run(move |database| tournaments::with_code(database, &code));
        id.await?.ok_or_else(|| Failure::no_such("tournament"))
    }

    /// Those that the person has set up, or has a place in.
    pub async fn of_person(&self, person: &str) -> Result<Vec<OwnTournament>> {
        let id = person.to_owned();
        let most = u32::try_from(self.around.limits.tournaments_per_person).unwrap_or(u32::MAX);
        let most = most.saturating_add(MOST_LISTED);
        let ids =
            self.around.store.run(move |database| tournaments::of_person(database, &id, most));
        let bulletins = self.bulletins(ids.await?).await;
        let own = bulletins.iter().filter_map(|bulletin| bulletin.for_person(person));
        Ok(own.filter(|own| own.organises || own.standing.is_some()).collect())
    }

    pub async fn listed(&self) -> Result<Vec<Heading>> {
        let ids = self.around.store.run(|database| tournaments::listed(database, MOST_LISTED));
        Ok(self.bulletins(ids.await?).await.iter().map(|it| it.state.heading.clone()).collect())
    }

    /// Refuses a person who has all the tournaments that one may, unless `wanted` is one of them.
    pub async fn check_load(&self, person: &str, wanted: &str) -> Result<()> {
        let is_in = |own: &OwnTournament| {
            own.organises || own.standing.as_ref().is_some_and(|it| it.status == Attendance::Active)
        };
        let (mut own, most) =
            (self.of_person(person).await?, self.around.limits.tournaments_per_person);
        own.retain(|own| own.heading.status != Status::Over && is_in(own));
        if own.len() < most || own.iter().any(|own| own.heading.tournament == wanted) {
            return Ok(());
        }
        let cause = format!("you have {most} tournaments, which is the limit: finish or leave one");
        Err(Failure::too_many(cause, Duration::from_secs(3600)))
    }

    /// Deletes those that have expired, forgets the idle ones, and takes up those that are under
    /// way. A failure waits for the next time.
    pub async fn sweep(&self) {
        let (store, limits) = (&self.around.store, self.around.limits);
        let expired = store.run(move |database| {
            tournaments::expire(database, limits.waiting_expiry, limits.game_expiry)
        });
        for id in expired.await.unwrap_or_default() {
            lock(&self.in_use).remove(&id).inspect(|director| director.expire());
        }
        lock(&self.in_use).retain(|_, it| Arc::strong_count(it) > 1 || it.is_wanted());
        let found = store
            .run(|database| Ok((tournaments::count(database)?, tournaments::under_way(database)?)));
        if let Ok((count, under_way)) = found.await {
            self.count.set(count);
            self.bulletins(under_way).await;
        }
    }

    /// One that is damaged is left out.
    async fn bulletins(&self, ids: Vec<String>) -> Vec<Arc<Bulletin>> {
        let mut bulletins = Vec::new();
        for id in ids {
            bulletins.extend(self.find(&id).await.map(|director| director.bulletin()));
        }
        bulletins
    }

    fn keep_in_memory(&self, record: Record) -> Arc<Director> {
        let (around, rooms) = (Arc::clone(&self.around), Arc::clone(&self.rooms));
        let mut in_use = lock(&self.in_use);
        let entry = in_use.entry(record.id.clone());
        Arc::clone(entry.or_insert_with(|| Director::start(record, around, rooms)))
    }
}
