//! A person's one stream, which serves all their rooms and outlasts any absence of the server.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

use connect4_online::api::{OwnState, PersonEvent};
use connect4_online::{Client, ClientError};

use super::{Heard, PAUSE, Patience, Remote, Wire};

pub enum News {
    /// Each new connection begins with [`PersonEvent::Me`].
    Event(PersonEvent),
    /// A note that the server cannot be reached.
    Trouble(String),
    /// Nothing follows it.
    Lost(ClientError),
}

#[derive(Clone)]
pub struct Feed {
    pub client: Client,
    pub token: String,
    /// By room.
    seats: Arc<Mutex<HashMap<String, Wire>>>,
    /// Why the stream has ended for good.
    loss: Arc<OnceLock<ClientError>>,
}

/// A seat gets its room's states for as long as this lives.
pub struct Route {
    feed: Feed,
    room: String,
}

impl Feed {
    /// A bot that `stays` is listed in the lobby.
    pub fn open(client: &Client, token: &str, stays: bool) -> (Self, Receiver<News>) {
        let (seats, loss) = Default::default();
        let feed = Self { client: client.clone(), token: token.into(), seats, loss };
        let (listener, (sender, news)) = (feed.clone(), mpsc::channel());
        thread::spawn(move || {
            if let Err(error) = listener.listen(stays, &sender) {
                listener.loss.get_or_init(|| error.clone());
                listener.tell_seats(|| Heard::Lost(error.clone()));
                let _ = sender.send(News::Lost(error));
            }
        });
        (feed, news)
    }

    /// Follows one of the person's rooms from the state that it gives.
    pub fn follow(&self, room: &str) -> Result<(OwnState, Remote), ClientError> {
        let (wire, heard) = Wire::new(&self.client, room, &self.token, Patience::Endless);
        // The route comes first, so that no change falls between the state and the stream.
        self.seats().insert(room.into(), wire.clone());
        let _route = Some(Route { feed: self.clone(), room: room.into() });
        self.loss.get().cloned().map_or(Ok(()), Err)?;
        let state = self.client.state(room, Some(&self.token))?;
        let remote = Remote { _route, ..Remote::on(wire, heard, state.state.clone()) };
        Ok((state, remote))
    }

    /// Ends without an error once nobody takes the news.
    fn listen(&self, stays: bool, sender: &Sender<News>) -> Result<(), ClientError> {
        loop {
            let on_trouble = |note: String| {
                self.tell_seats(|| Heard::Trouble(note.clone()));
                let _ = sender.send(News::Trouble(note));
            };
            let start = Instant::now();
            let connect = || self.client.person_events(&self.token, stays);
            for mut event in Patience::Endless.bear(connect, on_trouble)? {
                self.route(&mut event);
                if sender.send(News::Event(event)).is_err() {
                    return Ok(());
                }
            }
            // A stream that has only run its time is opened again at once, since clocks may be running.
            thread::sleep(PAUSE.saturating_sub(start.elapsed()));
        }
    }

    /// Only a seat has a use for a room's session, which is large, so it is taken out of the event.
    fn route(&self, event: &mut PersonEvent) {
        let unheard: Vec<Wire> = match event {
            PersonEvent::Room(own) => {
                let whole = OwnState { session: own.session.take(), ..OwnState::clone(own) };
                if let Some(wire) = self.seats().get(&own.state.room) {
                    let _ = wire.sender.send(Heard::State(whole, false));
                }
                return;
            }
            PersonEvent::Me(_) => self.seats().values().cloned().collect(),
            PersonEvent::Expired { room } => self.seats().get(room).cloned().into_iter().collect(),
            _ => return,
        };
        for wire in unheard {
            wire.refresh();
        }
    }

    fn tell_seats(&self, heard: impl Fn() -> Heard) {
        self.seats().values().for_each(|wire| drop(wire.sender.send(heard())));
    }

    fn seats(&self) -> MutexGuard<'_, HashMap<String, Wire>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        self.feed.seats().remove(&self.room);
    }
}
