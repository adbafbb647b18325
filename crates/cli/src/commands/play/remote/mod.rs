//! A seat in a room, which follows the room through lost connections and restarts of the server.
//! Threads do the waiting, so that the screen stays alive.

mod feed;
mod patience;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4_online::api::{Act, OwnState, State};
use connect4_online::{Client, ClientError};
use connect4_session::{Action, Event, Refusal, Session, Venue};

pub use self::feed::{Feed, News};
pub use self::patience::{PAUSE, Patience};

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
    /// What keeps the server from being reached, and for how long it is tried.
    pub trouble: Option<String>,
    unanswered: usize,
    actions: Sender<Act>,
    heard: Receiver<Heard>,
    /// What has ended a [`Self::wait`], and has yet to be caught up with.
    next: Option<Heard>,
    /// Its share of a person's stream, unless it has a stream of its own.
    _route: Option<feed::Route>,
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
        let (wire, heard) = Wire::new(client, &state.room, token, Patience::Minute);
        let listener = wire.clone();
        thread::spawn(move || listener.listen());
        Self { invitation, ..Self::on(wire, heard, state) }
    }

    fn on(wire: Wire, heard: Receiver<Heard>, state: State) -> Self {
        let (actions, queue) = mpsc::channel();
        thread::spawn(move || queue.iter().try_for_each(|act| wire.deliver(&act)));
        let invitation = String::new();
        Self {
            invitation,
            state,
            trouble: None,
            unanswered: 0,
            actions,
            heard,
            next: None,
            _route: None,
        }
    }

    pub fn send(&mut self, action: Action) {
        // A person resigns whatever has been played meanwhile.
        let turn = (action != Action::Resign).then_some(self.state.turn);
        self.queue(Act { action, turn });
    }

    /// Resigns at this turn alone, so that a second try cannot cost the next game too.
    pub fn give_up_turn(&mut self) {
        self.queue(Act { action: Action::Resign, turn: Some(self.state.turn) });
    }

    fn queue(&mut self, act: Act) {
        self.unanswered += 1;
        // If the thread has ended, it has left its reason to be heard.
        let _ = self.actions.send(act);
    }

    /// Returns once there is something to catch up with, or after `longest`.
    pub fn wait(&mut self, longest: Duration) {
        self.next = self.next.take().or_else(|| self.heard.recv_timeout(longest).ok());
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
        let Some(heard) = self.next.take().or_else(|| self.heard.try_recv().ok()) else {
            return Ok(None);
        };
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

/// Whether an action was only refused because the room went on while it was on its way.
pub fn is_overtaken(refusal: &Refusal) -> bool {
    use Refusal::*;
    matches!(
        refusal,
        StaleTurn { .. } | NotYourTurn | GameOver | NoOffer | NotAway | TooLateToAbort
    )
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
    patience: Patience,
    sender: Sender<Heard>,
}

impl Wire {
    fn new(
        client: &Client,
        room: &str,
        token: &str,
        patience: Patience,
    ) -> (Self, Receiver<Heard>) {
        let (sender, heard) = mpsc::channel();
        (
            Self {
                client: client.clone(),
                room: room.into(),
                token: token.into(),
                patience,
                sender,
            },
            heard,
        )
    }

    /// Asks for the state, which may have changed unheard.
    fn refresh(&self) -> Option<()> {
        let state = self.ask(|| self.client.state(&self.room, Some(&self.token)))?;
        self.sender.send(Heard::State(state, true)).ok()
    }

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
        let answer =
            self.patience.bear(request, |note| drop(self.sender.send(Heard::Trouble(note))));
        answer.map_err(|error| drop(self.sender.send(Heard::Lost(error)))).ok()
    }
}
