//! Who sits in a room. Nobody ever loses a seat: a further holder only shares it.

use std::time::Duration;

use connect4_machine::play_time::date;
use connect4_session::{Action, Participant, Refusal, Session, Setup};

use super::Room;
use crate::api::{Joining, Seated};
use crate::failure::{Failure, Result};
use crate::people::Person;
use crate::{Limits, secrets};

/// A seat's link may be opened on a few devices, each of which has a person of its own.
const MOST_HOLDERS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    pub token_hash: String,
    /// The people whose tokens act for it too.
    pub holders: Vec<Holder>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Holder {
    pub person: String,
    pub token_hash: String,
    /// That of the token which they may pass on, since it acts for this seat alone.
    pub seat_token_hash: String,
    pub is_bot: bool,
}

impl Seat {
    /// The server does not know the person's token, so the seat has none until they join the room.
    pub(super) fn given_to(person: &Person, name: Option<&str>, index: usize) -> Self {
        let name = name.or(person.name.as_deref()).map_or_else(|| unnamed(index), Into::into);
        Self { name, token_hash: String::new(), holders: vec![Holder::of(person, String::new())] }
    }
}

impl Holder {
    fn of(person: &Person, seat_token_hash: String) -> Self {
        let Person { id, token_hash, is_bot, .. } = person.clone();
        Self { person: id, token_hash, seat_token_hash, is_bot }
    }
}

/// Whoever asks for a seat.
pub enum Guest {
    Stranger,
    Person { person: Person, token: String },
}

impl Guest {
    pub fn person(&self) -> Option<&Person> {
        if let Self::Person { person, .. } = self { Some(person) } else { None }
    }

    fn holder(&self, room: &str) -> Option<Holder> {
        let Self::Person { person, token } = self else { return None };
        Some(Holder::of(person, secrets::hash(&secrets::seat_token(token, room))))
    }
}

impl Room {
    pub fn has_free_seat(&self) -> bool {
        self.seats.iter().any(Option::is_none)
    }

    /// The seat for which a seat's token, or a person's, acts.
    pub fn seat_of(&self, token: &str) -> Option<usize> {
        let hash = secrets::hash(token);
        let has_it = |holder: &Holder| holder.token_hash == hash || holder.seat_token_hash == hash;
        let is_held = |seat: &Seat| seat.token_hash == hash || seat.holders.iter().any(has_it);
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(is_held))
    }

    /// The person with this token, if they hold a seat.
    pub fn person_of(&self, token: &str) -> Option<&String> {
        let hash = secrets::hash(token);
        let mut holders = self.seats.iter().flatten().flat_map(|seat| &seat.holders);
        holders.find(|holder| holder.token_hash == hash).map(|holder| &holder.person)
    }

    /// The people who hold `seat`.
    pub fn people_in(&self, seat: usize) -> impl Iterator<Item = &String> {
        self.seats[seat].iter().flat_map(|seat| &seat.holders).map(|holder| &holder.person)
    }

    pub fn join(&mut self, joining: Joining, guest: Guest, limits: &Limits) -> Result<Seated> {
        let own = match &guest {
            Guest::Person { token, .. } => self.seat_of(token).map(|seat| (seat, token)),
            Guest::Stranger => None,
        };
        if let Some(token) = joining.token {
            let seat = self.seat_of(&token).ok_or_else(Failure::no_seat)?;
            match own {
                Some((own, _)) if own != seat => return Err(Refusal::AlreadySeated.into()),
                Some(_) => {}
                None => self.share(seat, &guest)?,
            }
            return Ok(Seated { seat: seat + 1, token });
        }
        if let Some((seat, person_token)) = own {
            self.share(seat, &guest)?;
            return Ok(Seated {
                seat: seat + 1,
                token: secrets::seat_token(person_token, &self.id),
            });
        }
        let free = self.seats.iter().position(Option::is_none).ok_or(Refusal::RoomFull)?;
        if !self.session.is_live() {
            return Err(Refusal::RoomClosed.into());
        }
        let person = guest.person().map(|person| &person.id);
        if self.terms.challenge.take().is_some_and(|kept| Some(&kept.member.person) != person) {
            return Err(Refusal::SeatKept.into());
        }
        self.take(free, joining.name, guest, limits)
    }

    /// Closes the room, if its free seat is kept for `person`.
    pub fn decline(&mut self, person: &str, now: Duration) -> Result<()> {
        let kept = self.terms.challenge.as_mut().filter(|kept| kept.member.person == person);
        let free = self.seats.iter().position(Option::is_none);
        let (kept, seat) = kept.zip(free).ok_or_else(Failure::no_seat)?;
        self.session.apply(seat, Action::Abort, now).map_err(|_| Refusal::RoomClosed)?;
        kept.declined = true;
        Ok(())
    }

    fn share(&mut self, seat: usize, guest: &Guest) -> Result<()> {
        let holders = &mut self.seats[seat].as_mut().ok_or_else(Failure::no_seat)?.holders;
        let Some(holder) = guest.holder(&self.id) else { return Ok(()) };
        if let Some(known) = holders.iter_mut().find(|known| known.person == holder.person) {
            *known = holder;
            return Ok(());
        }
        if holders.len() >= MOST_HOLDERS {
            let cause = format!("{MOST_HOLDERS} people share this seat, which is its limit");
            return Err(Failure::too_many(cause, Duration::from_secs(3600)));
        }
        holders.push(holder);
        Ok(())
    }

    pub(super) fn take(
        &mut self,
        seat: usize,
        name: Option<String>,
        guest: Guest,
        limits: &Limits,
    ) -> Result<Seated> {
        let holders = Vec::from_iter(guest.holder(&self.id));
        let (usual_name, token) = match guest {
            Guest::Stranger if self.terms.is_rated => {
                return Err(Failure::needs_person("a rated game"));
            }
            Guest::Person { person, token } => (person.name, secrets::seat_token(&token, &self.id)),
            Guest::Stranger => (None, secrets::token()),
        };
        let name =
            checked_name(name, limits.name_length)?.or(usual_name).unwrap_or_else(|| unnamed(seat));
        self.seats[seat] = Some(Seat { name, token_hash: secrets::hash(&token), holders });
        self.name_players();
        Ok(Seated { seat: seat + 1, token })
    }

    /// Starts the session afresh, with the names of those who are seated.
    pub fn name_players(&mut self) {
        let player = |(index, seat): (usize, &Option<Seat>)| {
            Participant::person().named(seat.as_ref().map_or(unnamed(index), |it| it.name.clone()))
        };
        let players = self.seats.iter().enumerate().map(player).collect();
        let setup = Setup { players, ..self.session.setup().clone() };
        self.session = Session::new(setup, date()).expect("only the names have changed");
    }
}

pub fn unnamed(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

/// A name without the space around it, or none if that is all there is.
pub fn checked_name(name: Option<String>, longest: usize) -> Result<Option<String>> {
    // These would command a terminal, or turn the text around a name backwards.
    let is_unprintable = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name = name.as_deref().unwrap_or_default().trim();
    if name.chars().count() > longest {
        return Err(Failure::invalid(format!("a name has at most {longest} characters")));
    }
    if name.contains(is_unprintable) {
        return Err(Failure::invalid("a name cannot hold control characters"));
    }
    Ok((!name.is_empty()).then(|| name.into()))
}
