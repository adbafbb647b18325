//! People: a name and a token, with no password and no e-mail.

use std::sync::Arc;
use std::time::Duration;

use crate::api::{Me, NewPerson, Status};
use crate::failure::{Failure, Result};
use crate::gate::Headcount;
use crate::hub::Audience;
use crate::room::{Guest, checked_name};
use crate::rooms::Surroundings;
use crate::secrets;
pub use crate::store::people::Person;
use crate::store::{games, people, rooms};

pub struct People {
    around: Arc<Surroundings>,
    count: Headcount,
}

impl People {
    pub fn new(around: Arc<Surroundings>) -> Self {
        Self { count: Headcount::new("people", around.limits.people), around }
    }

    pub async fn add(&self, name: Option<String>) -> Result<NewPerson> {
        let person = Person { id: secrets::id(), name: checked_name(name, &self.around.limits)? };
        self.count.admit()?;
        let made = NewPerson { person: person.id.clone(), token: secrets::token() };
        let hash = secrets::hash(&made.token);
        self.around.store.write(move |database| people::add(database, &person, &hash)).await?;
        Ok(made)
    }

    pub async fn rename(&self, person: Person, name: Option<String>) -> Result<Person> {
        let renamed = Person { name: checked_name(name, &self.around.limits)?, ..person };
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
        if let Some(Person { id, name }) = self.greet(&token).await? {
            return Ok(Guest::Person { id, name, token });
        }
        let hash = secrets::hash(&token);
        let is_seats = self.around.store.run(move |database| rooms::is_seat_token(database, &hash));
        is_seats.await?.then_some(Guest::Stranger).ok_or_else(Failure::no_such_person)
    }

    /// Refuses a person who has all the rooms that one may, unless `room` is one of them.
    pub async fn check_rooms(&self, guest: &Guest, room: Option<&String>) -> Result<()> {
        let Guest::Person { id, .. } = guest else { return Ok(()) };
        let (id, most) = (id.clone(), self.around.limits.rooms_per_person);
        let own = self.around.store.run(move |database| rooms::of_person(database, &id)).await?;
        if own.len() < most || room.is_some_and(|room| own.contains(room)) {
            return Ok(());
        }
        let cause = format!("you have {most} rooms, which is the limit: wait until some expire");
        Err(Failure::too_many(cause, Duration::from_secs(3600)))
    }

    pub async fn overview(&self, Person { id, name }: Person) -> Result<Me> {
        let (around, person) = (Arc::clone(&self.around), id.clone());
        let stored = self.around.store.run(move |database| {
            let load = |room: &String| rooms::load(database, room).transpose();
            let rooms = rooms::of_person(database, &person)?;
            let rooms = rooms.iter().filter_map(load).collect::<Result<Vec<_>, _>>()?;
            Ok((rooms, games::of_person(database, &person)?))
        });
        let (stored, games) = stored.await?;
        // Replaying many rooms would hold up everybody's moves.
        let listing = tokio::task::spawn_blocking(move || {
            let news =
                stored.into_iter().flat_map(|it| it.read()).map(|room| around.news_of(&room));
            let mut rooms =
                Vec::from_iter(news.map(|news| news.for_seat(news.seat_of(&id), false)));
            rooms.sort_by_key(|room| (!room.my_turn, room.state.status == Status::Over));
            Me { person: id, name, rooms, games }
        });
        listing.await.map_err(Failure::internal)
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
