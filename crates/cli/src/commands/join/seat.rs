//! A seat in a room, which follows the room through lost connections and restarts of the server.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect4_online::api::{Act, State, Status};
use connect4_online::{Client, ClientError};

use super::mirror;
use crate::{exit, interrupt, output};

/// A server that is away for longer is given up.
const PATIENCE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(300);

pub struct Seat {
    pub number: usize,
    /// The newest that has been heard, and when.
    pub state: State,
    pub heard_at: Instant,
    client: Client,
    token: String,
    news: Receiver<Result<State, ClientError>>,
}

impl Seat {
    pub fn take(client: Client, room: String, number: usize, token: String) -> Result<Self> {
        interrupt::catch();
        let ((sender, news), follower, secret) = (mpsc::channel(), client.clone(), token.clone());
        std::thread::spawn(move || {
            loop {
                match patiently(|| follower.events(&room, &secret)) {
                    Ok(mut states) => states.try_for_each(|state| sender.send(Ok(state)).ok())?,
                    Err(error) => return sender.send(Err(error)).ok(),
                }
                std::thread::sleep(PAUSE);
            }
        });
        let state = interrupt::receive(&news)?.context("the room sent nothing")??;
        mirror::check(&state, number)?;
        Ok(Self { number, state, heard_at: Instant::now(), client, token, news })
    }

    pub fn is_to_move(&self) -> bool {
        self.state.to_move == Some(self.number)
    }

    pub fn is_asked(&self) -> bool {
        self.state.players[self.number - 1].asked
    }

    pub fn is_over(&self) -> bool {
        self.state.status == Status::Over
    }

    /// Waits a moment for a change, and says whether there was one. Ctrl-C is an error.
    pub fn listen(&mut self) -> Result<bool> {
        match self.news.recv_timeout(interrupt::POLL) {
            _ if interrupt::is_requested() => Err(exit::interrupted()),
            Err(RecvTimeoutError::Timeout) => Ok(false),
            received => self.note(received.context("the room was lost")??),
        }
    }

    /// Gives the cause if the room refuses the action.
    pub fn act(&mut self, act: Act) -> Result<Option<String>> {
        let act = Act { turn: Some(self.state.turn), ..act };
        match patiently(|| self.client.act(&self.state.room, &self.token, act)) {
            Ok(state) => self.note(state).map(|_| None),
            Err(ClientError::Refused { status: 409 | 422, cause }) => {
                self.note(patiently(|| self.client.state(&self.state.room))?)?;
                Ok(Some(mirror::printable(&cause)))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn note(&mut self, state: State) -> Result<bool> {
        mirror::check(&state, self.number)?;
        let is_newer = state.version > self.state.version;
        if is_newer {
            (self.state, self.heard_at) = (state, Instant::now());
        }
        Ok(is_newer)
    }
}

fn patiently<T>(mut request: impl FnMut() -> Result<T, ClientError>) -> Result<T, ClientError> {
    let start = Instant::now();
    for attempt in 0.. {
        match request() {
            Err(error)
                if error.is_passing()
                    && start.elapsed() < PATIENCE
                    && !interrupt::is_requested() =>
            {
                if attempt == 0 {
                    let cause = mirror::printable(&error.to_string());
                    output::note(format_args!("{cause}; trying again for a minute"));
                }
                std::thread::sleep(PAUSE);
            }
            result => return result,
        }
    }
    request()
}
