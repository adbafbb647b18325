//! People who wait for whoever else wants the same game. A seek is worth nothing once its person has
//! gone, so it is not stored.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use crate::api::{Member, NewRoom, SeatWish, Seek, Settings, Sought, Status};
use crate::failure::{Failure, Result};
use crate::hub::{Audience, Letter};
use crate::people::Person;
use crate::room::{Room, Terms, checked_name};
use crate::rooms::{Rooms, Surroundings};
use crate::{secrets, uninterrupted};

/// Nobody should be given an opponent who left longer ago than this.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long a seek that was met can still be asked for its room.
const MEMORY: Duration = Duration::from_secs(600);
const TICK: Duration = Duration::from_secs(1);

pub struct Seeks {
    around: Arc<Surroundings>,
    rooms: Arc<Rooms>,
    /// It is held while a room is being stored, so that nobody is met twice.
    lists: Mutex<Lists>,
}

#[derive(Default)]
struct Lists {
    /// The oldest first.
    waiting: Vec<Wish>,
    /// Each person's last one.
    met: HashMap<String, Met>,
}

#[derive(Clone)]
struct Wish {
    id: String,
    person: Person,
    name: Option<String>,
    settings: Settings,
    is_rated: bool,
    is_public: bool,
}

struct Met {
    wish: Wish,
    room: String,
    at: Duration,
}

impl Wish {
    fn is_like(&self, other: &Self) -> bool {
        self.settings == other.settings && self.is_rated == other.is_rated
    }

    fn answer(&self, room: Option<&String>) -> Sought {
        Sought { seek: self.id.clone(), room: room.cloned() }
    }
}

impl Seeks {
    pub fn new(around: Arc<Surroundings>, rooms: Arc<Rooms>) -> Arc<Self> {
        Arc::new(Self { around, rooms, lists: Mutex::default() })
    }

    pub async fn add(self: &Arc<Self>, person: Person, game: NewRoom) -> Result<Sought> {
        if game.opponent.is_some() || matches!(game.seat, Some(SeatWish::Number(_))) {
            return Err(Failure::invalid("a seek takes any opponent, and its seats go by lot"));
        }
        let wish = Wish {
            id: secrets::id(),
            settings: Settings::of(&game)?,
            name: checked_name(game.name, self.around.limits.name_length)?.or(person.name.clone()),
            person,
            is_rated: game.rated == Some(true),
            is_public: game.public == Some(true),
        };
        let seeks = Arc::clone(self);
        uninterrupted(async move { seeks.meet_or_wait(wish).await }).await
    }

    /// One of the person's own. If it is waiting and `withdraws`, it is gone afterwards.
    pub async fn ask(&self, person: &str, id: &str, withdraws: bool) -> Result<Sought> {
        let mut lists = self.lists().await;
        let is_meant = |wish: &Wish| wish.id == id && wish.person.id == person;
        let waiting = lists.waiting.iter().find(|wish| is_meant(wish)).map(|it| it.answer(None));
        self.drop_waiting(&mut lists, |wish| withdraws && is_meant(wish));
        let met = lists.met.get(person).filter(|met| is_meant(&met.wish));
        let met = met.map(|met| met.wish.answer(Some(&met.room)));
        waiting.or(met).ok_or_else(|| Failure::no_such("seek"))
    }

    pub async fn of_person(&self, person: &str) -> Vec<String> {
        let lists = self.lists.lock().await;
        lists.waiting.iter().filter(|it| it.person.id == person).map(|it| it.id.clone()).collect()
    }

    pub async fn listed(&self) -> Vec<Seek> {
        let seek = |wish: &Wish| Seek {
            seek: wish.id.clone(),
            member: Member { name: wish.name.clone(), ..wish.person.member() },
            settings: wish.settings.clone(),
            rated: wish.is_rated,
        };
        self.lists().await.waiting.iter().map(seek).collect()
    }

    /// Lets seeks lapse although nobody looks.
    pub async fn keep(&self) {
        loop {
            tokio::time::sleep(TICK).await;
            self.lists().await.met.retain(|_, met| self.around.now() < met.at + MEMORY);
        }
    }

    /// Without the seeks of those who have gone.
    async fn lists(&self) -> MutexGuard<'_, Lists> {
        let (mut lists, patience) =
            (self.lists.lock().await, PATIENCE.min(self.around.limits.away_time));
        self.drop_waiting(&mut lists, |it| !self.around.hub.has_heard_of(&it.person.id, patience));
        lists
    }

    async fn meet_or_wait(&self, wish: Wish) -> Result<Sought> {
        let mut lists = self.lists().await;
        if let Some(earlier) = self.earlier_answer(&lists, &wish).await? {
            return Ok(earlier);
        }
        let alike = lists.waiting.iter().filter(|other| other.is_like(&wish));
        let mut party = Vec::from_iter(alike.take(wish.settings.seats - 1).chain([&wish]).cloned());
        if party.len() < wish.settings.seats {
            self.check_limits(&lists, &wish.person.id)?;
            lists.waiting.push(wish.clone());
            return Ok(wish.answer(None));
        }
        party.sort_by_cached_key(|_| secrets::seed());
        let is_public = party.iter().all(|own| own.is_public);
        let terms = Terms { is_public, is_rated: wish.is_rated, ..Terms::default() };
        let players = Vec::from_iter(party.iter().map(|own| (&own.person, own.name.as_deref())));
        let room = Room::arranged(&wish.settings, terms, &players)?;
        self.rooms.add(&room).await?;
        for own in party {
            lists.waiting.retain(|other| other.id != own.id);
            self.tell(&own, Some(&room.id));
            self.drop_waiting(&mut lists, |other| other.person.id == own.person.id);
            let met = Met { wish: own, room: room.id.clone(), at: self.around.now() };
            lists.met.insert(met.wish.person.id.clone(), met);
        }
        Ok(wish.answer(Some(&room.id)))
    }

    /// A seek that is sent again is the same one, until a move is made in its room.
    async fn earlier_answer(&self, lists: &Lists, wish: &Wish) -> Result<Option<Sought>> {
        let is_same = |other: &&Wish| other.person.id == wish.person.id && other.is_like(wish);
        if let Some(waiting) = lists.waiting.iter().find(is_same) {
            return Ok(Some(waiting.answer(None)));
        }
        let met = lists.met.get(&wish.person.id).filter(|met| met.wish.is_like(wish));
        let Some(Met { wish: earlier, room, .. }) = met else { return Ok(None) };
        let Some(live) = self.rooms.find(room).await? else { return Ok(None) };
        let state = &live.news().await.state;
        Ok((state.status == Status::Playing && state.turn == 0).then(|| earlier.answer(Some(room))))
    }

    fn check_limits(&self, lists: &Lists, person: &str) -> Result<()> {
        let limits = &self.around.limits;
        let own = lists.waiting.iter().filter(|wish| wish.person.id == person).count();
        let cause = if own >= limits.seeks_per_person {
            format!("you have {own} seeks, which is the limit: withdraw one")
        } else if lists.waiting.len() >= limits.seeks {
            format!("this server holds {} seeks, which is its limit", limits.seeks)
        } else {
            return Ok(());
        };
        Err(Failure::too_many(cause, PATIENCE))
    }

    fn drop_waiting(&self, lists: &mut Lists, is_gone: impl Fn(&Wish) -> bool) {
        lists.waiting.extract_if(.., |wish| is_gone(wish)).for_each(|wish| self.tell(&wish, None));
    }

    fn tell(&self, wish: &Wish, room: Option<&String>) {
        let person = Audience::Person(wish.person.id.clone());
        self.around.hub.publish(&[person], &Letter::Seek(wish.answer(room)));
    }
}
