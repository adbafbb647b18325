//! A seat in a room, which follows the room through lost connections and restarts of the server.
//! Threads do the waiting, so that the screen stays alive.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use connect4_online::api::{Act, OwnState, State};
use connect4_online::{Client, ClientError};
use connect4_session::{Action, Event, Refusal, Session, Venue};

use crate::interrupt;

/// A server that is away for longer is given up.
const PATIENCE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(300);

/// Something that has happened, or the refusal of an action that was sent.
pub type Notice = Result<Event, Refusal>;

enum Heard {
    /// A state, and whether it is the first after a break. That counts whatever its version, since
    /// a server that comes back may have gone back to a backup.
    State(OwnState, bool),
    /// The state after an action, and why the action was refused.
    Answer(OwnState, Option<Refusal>),
    Trouble(String),
    Lost(ClientError),
}

pub struct Remote {
    /// The room's link, for those who have yet to join.
    pub invitation: String,
    /// The newest state that has been heard.
    pub state: State,
    /// What keeps the server from being reached.
    pub trouble: Option<String>,
    unanswered: usize,
    actions: Sender<Act>,
    heard: Receiver<Heard>,
}

/// The room's session, with its clocks going on from `now`, and where it is played.
pub fn session_of(state: &OwnState, now: Duration) -> Result<(Session, Venue)> {
    let copy = state.session.as_ref().context("the server sent no session")?;
    let mut session = Session::from_json(&copy.session)?;
    session.wake(Duration::from_millis(copy.now), now);
    let seats = session.players().len();
    let reactor = state.state.reaction.map(|it| it.seat.wrapping_sub(1));
    let named =
        [copy.venue.own(), reactor, state.state.offer_ended_by.map(|it| it.wrapping_sub(1))];
    ensure!(named.into_iter().flatten().all(|player| player < seats), "the room has no such seat");
    Ok((session, copy.venue.clone()))
}

impl Remote {
    /// `state` is the room as `token` sees it.
    pub fn follow(client: &Client, state: State, token: &str, invitation: String) -> Self {
        let ((actions, queue), (sender, heard)) = (mpsc::channel(), mpsc::channel());
        let wire =
            Wire { client: client.clone(), room: state.room.clone(), token: token.into(), sender };
        let listener = wire.clone();
        thread::spawn(move || listener.listen());
        thread::spawn(move || queue.iter().try_for_each(|act| wire.deliver(&act)));
        Self { invitation, state, trouble: None, unanswered: 0, actions, heard }
    }

    pub fn send(&mut self, action: Action) {
        // A player resigns whatever has been played meanwhile.
        let turn = (action != Action::Resign).then_some(self.state.turn);
        self.unanswered += 1;
        // If the thread has ended, it has left its reason to be heard.
        let _ = self.actions.send(Act { action, turn });
    }

    pub fn is_sending(&self) -> bool {
        self.unanswered > 0
    }

    /// Brings the session up to date, and says what has happened, if anything was heard.
    pub fn catch_up(
        &mut self,
        session: &mut Session,
        venue: &mut Venue,
        now: Duration,
    ) -> Result<Option<Vec<Notice>>> {
        let Ok(heard) = self.heard.try_recv() else { return Ok(None) };
        let (next, is_fresh, refusal) = match heard {
            Heard::State(next, is_fresh) => (next, is_fresh, None),
            Heard::Answer(next, refusal) => {
                self.unanswered -= 1;
                (next, false, refusal)
            }
            Heard::Trouble(cause) => {
                self.trouble = Some(cause);
                return Ok(Some(Vec::new()));
            }
            Heard::Lost(error) => return Err(error.into()),
        };
        self.trouble = None;
        let mut events = Vec::new();
        if is_fresh || next.state.version >= self.state.version {
            let earlier = session.clone();
            (*session, *venue) = session_of(&next, now)?;
            events = session.events_since(&earlier);
            events.extend(asides(&self.state, &next.state));
            self.state = next.state;
        }
        Ok(Some(events.into_iter().map(Ok).chain(refusal.map(Err)).collect()))
    }
}

/// What leaves no trace in a session: the end of an offer, and a reaction.
fn asides(before: &State, after: &State) -> impl Iterator<Item = Event> {
    let ended =
        before.offer.zip(after.offer_ended_by).map(|(offer, seat)| match offer.seat == seat {
            true => Event::Withdrew { player: seat - 1 },
            false => Event::Declined { player: seat - 1 },
        });
    let reacted = after.reaction.filter(|it| it.version > before.version);
    ended
        .into_iter()
        .chain(reacted.map(|it| Event::Reacted { player: it.seat - 1, reaction: it.kind }))
}

/// The threads' end of a seat. Each method gives nothing once there is no more to do.
#[derive(Clone)]
struct Wire {
    client: Client,
    room: String,
    token: String,
    sender: Sender<Heard>,
}

impl Wire {
    fn listen(&self) -> Option<()> {
        let mut was_cut_off = false;
        loop {
            let states = self.ask(|| self.client.events(&self.room, &self.token))?;
            for (index, state) in states.enumerate() {
                self.sender.send(Heard::State(state, was_cut_off && index == 0)).ok()?;
            }
            was_cut_off = true;
            thread::sleep(PAUSE);
        }
    }

    fn deliver(&self, act: &Act) -> Option<()> {
        let (client, mut tries) = (&self.client, 0);
        let (state, refusal) = self.ask(|| {
            tries += 1;
            match client.act(&self.room, &self.token, act) {
                Err(ClientError::Refused(refusal)) => {
                    Ok((client.state(&self.room, Some(&self.token))?, Some(refusal)))
                }
                answer => Ok((answer?, None)),
            }
        })?;
        // A second try is refused if only the answer to the first was lost.
        self.sender.send(Heard::Answer(state, refusal.filter(|_| tries == 1))).ok()
    }

    fn ask<T>(&self, request: impl FnMut() -> Result<T, ClientError>) -> Option<T> {
        let on_trouble =
            |error: &ClientError| drop(self.sender.send(Heard::Trouble(error.to_string())));
        patiently(request, on_trouble)
            .map_err(|error| drop(self.sender.send(Heard::Lost(error))))
            .ok()
    }
}

/// Tries again for a while after a failure that may pass. `on_trouble` is told of the first.
pub fn patiently<T>(
    mut request: impl FnMut() -> Result<T, ClientError>,
    on_trouble: impl FnOnce(&ClientError),
) -> Result<T, ClientError> {
    let (start, mut on_trouble) = (Instant::now(), Some(on_trouble));
    loop {
        match request() {
            Err(error)
                if error.is_passing()
                    && start.elapsed() < PATIENCE
                    && !interrupt::is_requested() =>
            {
                on_trouble.take().into_iter().for_each(|tell| tell(&error));
                thread::sleep(PAUSE);
            }
            result => return result,
        }
    }
}
