//! People: a name and a token, with no password and no e-mail.

use std::sync::Arc;
use std::time::Duration;

use crate::api::{Me, Member, NewPerson, Newcomer, OwnTournament, Status};
use crate::failure::{Failure, Result};
use crate::gate::Headcount;
use crate::hub::Audience;
use crate::room::{Guest, checked_name};
use crate::rooms::Surroundings;
pub use crate::store::people::Person;
use crate::store::{games, ladder, people, rooms};
use crate::{aside, secrets};

/// So many times as many challenges may wait for a person as one may make.
const CHALLENGERS: usize = 5;

impl Person {
    pub fn member(&self) -> Member {
        Member { person: self.id.clone(), name: self.name.clone(), bot: self.is_bot }
    }
}

/// What an overview holds. A bot that stays has played too much to be told all of it again and again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Span {
    Present,
    All,
}

pub struct People {
    around: Arc<Surroundings>,
    count: Headcount,
}

impl People {
    pub fn new(around: Arc<Surroundings>) -> Self {
        Self { count: Headcount::new("people", around.limits.people), around }
    }

    pub async fn add(&self, Newcomer { name, bot }: Newcomer) -> Result<NewPerson> {
        let made = NewPerson { person: secrets::id(), token: secrets::token() };
        let person = Person {
            id: made.person.clone(),
            name: checked_name(name, self.around.limits.name_length)?,
            token_hash: secrets::hash(&made.token),
            is_bot: bot == Some(true),
        };
        self.count.admit()?;
        self.around.store.write(move |database| people::add(database, &person)).await?;
        Ok(made)
    }

    pub async fn rename(&self, person: Person, name: Option<String>) -> Result<Person> {
        let renamed =
            Person { name: checked_name(name, self.around.limits.name_length)?, ..person };
        let stored = renamed.clone();
        self.around.store.write(move |database| people::rename(database, &stored)).await?;
        Ok(renamed)
    }

    /// The person with this token, who is hereby not away.
    pub async fn greet(&self, token: &str) -> Result<Option<Person>> {
        let hash = secrets::hash(token);
        let person = self.around.store.run(move |database| people::greet(database, &hash)).await?;
        Ok(person.inspect(|person| self.around.hub.touch(Audience::Person(person.id.clone()))))
    }

    /// A person who only looks on is not away from their own rooms.
    pub async fn note_visit(&self, token: Option<&str>) {
        if let Some(token) = token {
            let _ = self.greet(token).await;
        }
    }

    /// Who asks for a seat. The token of a seat, which a client may send everywhere, names nobody.
    pub async fn guest(&self, token: Option<String>) -> Result<Guest> {
        let Some(token) = token else { return Ok(Guest::Stranger) };
        if let Some(person) = self.greet(&token).await? {
            return Ok(Guest::Person { person, token });
        }
        let hash = secrets::hash(&token);
        let is_seats = self.around.store.run(move |database| rooms::is_seat_token(database, &hash));
        is_seats.await?.then_some(Guest::Stranger).ok_or_else(Failure::no_such_person)
    }

    /// Refuses a person who has all the open rooms that one may, unless `room` is one of them.
    pub async fn check_rooms(&self, person: Option<&Person>, room: Option<&String>) -> Result<()> {
        let Some(Person { id, .. }) = person else { return Ok(()) };
        let (id, most) = (id.clone(), self.around.limits.rooms_per_person);
        let own = self.around.store.run(move |database| rooms::of_person(database, &id, 0)).await?;
        if own.len() < most || room.is_some_and(|room| own.contains(room)) {
            return Ok(());
        }
        let cause = format!("you have {most} open rooms, which is the limit: end some games");
        Err(Failure::too_many(cause, Duration::from_secs(3600)))
    }

    /// The person whom `guest` wants to challenge, unless either has too many challenges open.
    pub async fn opponent(&self, guest: &Guest, id: String) -> Result<Person> {
        let own = guest.person().ok_or_else(|| Failure::needs_person("a challenge"))?.id.clone();
        if own == id {
            return Err(Failure::invalid("you cannot challenge yourself"));
        }
        let found = self.around.store.run(move |database| {
            let waiting = rooms::kept_for(database, &id)?.len();
            Ok((people::with_id(database, &id)?, rooms::challenges_by(database, &own)?, waiting))
        });
        let ((opponent, made, waiting), most) =
            (found.await?, self.around.limits.challenges_per_person);
        let cause = if made >= most {
            format!("{most} of your challenges wait for an answer, which is the limit: abort one")
        } else if waiting >= most.saturating_mul(CHALLENGERS) {
            format!("{waiting} challenges wait for that person already, which is the limit")
        } else {
            return opponent.ok_or_else(|| Failure::no_such("opponent"));
        };
        Err(Failure::too_many(cause, Duration::from_secs(60)))
    }

    pub async fn overview(
        &self,
        Person { id, name, is_bot: bot, .. }: Person,
        span: Span,
        tournaments: Vec<OwnTournament>,
        seeks: Vec<String>,
    ) -> Result<Me> {
        let (around, person) = (Arc::clone(&self.around), id.clone());
        let most = self.around.limits.rooms_per_person;
        let stored = self.around.store.run(move |database| {
            let load = |room: &String| rooms::load(database, room).transpose();
            let (ended, games) = match span {
                Span::Present => (0, Vec::new()),
                Span::All => (most, games::of_person(database, &person)?),
            };
            let rooms =
                [rooms::of_person(database, &person, ended)?, rooms::kept_for(database, &person)?];
            let rooms = rooms.iter().flatten().filter_map(load).collect::<Result<Vec<_>, _>>()?;
            Ok((rooms, games, ladder::rung_of(database, &person)?))
        });
        let (stored, games, rating) = stored.await?;
        aside(move || {
            let news =
                stored.into_iter().flat_map(|it| it.read()).map(|room| around.news_of(&room));
            let (mut rooms, kept): (Vec<_>, Vec<_>) = news
                .map(|news| news.for_seat(news.seat_of(&id), false))
                .partition(|room| room.seat.is_some());
            rooms.sort_by_key(|room| (!room.my_turn, room.state.status == Status::Over));
            let challenges = kept.into_iter().map(|room| room.state).collect();
            Ok(Me { person: id, name, rooms, games, bot, challenges, tournaments, seeks, rating })
        })
        .await
    }

    /// Forgets those who have nothing here and do not come. A failure waits for the next time.
    pub async fn sweep(&self) {
        let swept = self.around.store.run(|database| {
            // A full disk must not keep them from being counted.
            let _ = people::forget_unused(database);
            people::count(database)
        });
        swept.await.into_iter().for_each(|count| self.count.set(count));
    }
}
