//! A client of the rooms' API, which waits for each answer.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::Response;
use ureq::{Agent, Body};

use crate::api::{self, Act, Joining, NewRoom, Opened, Seated, State};

const PATIENCE: Duration = Duration::from_secs(15);
/// A stream is opened afresh after this long, since one that has broken in silence never ends.
const STREAM_TIME: Duration = Duration::from_secs(60);
const LARGEST_STREAM: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("{cause}")]
    Refused { status: u16, cause: String },
    #[error("the server does not answer: {0}")]
    Unreachable(String),
    #[error("this is no connect4 server: {0}")]
    Strange(String),
}

impl ClientError {
    /// Whether the same request may work a little later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Refused { status: 408 | 429 | 500.., .. })
    }
}

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    rooms: String,
}

impl Client {
    /// `server` ends in a slash.
    pub fn new(server: &str) -> Self {
        // A second call changes nothing.
        #[cfg(feature = "c-libraries")]
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum keys, but builds minutes sooner than aws-lc"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config =
            Agent::config_builder().http_status_as_error(false).timeout_global(Some(PATIENCE));
        // The server closes a connection that has been idle for ten seconds.
        let agent = config.max_idle_age(Duration::from_secs(5)).build().into();
        Self { agent, rooms: format!("{server}api/v1/rooms") }
    }

    pub fn open(&self, wish: &NewRoom) -> Result<Opened, ClientError> {
        self.post(self.rooms.clone(), None, wish)
    }

    pub fn join(&self, room: &str, name: Option<String>) -> Result<Seated, ClientError> {
        self.post(format!("{}/{room}/join", self.rooms), None, &Joining { name })
    }

    pub fn state(&self, room: &str) -> Result<State, ClientError> {
        parsed(accepted(self.agent.get(format!("{}/{room}", self.rooms)).call())?)
    }

    pub fn act(&self, room: &str, token: &str, act: Act) -> Result<State, ClientError> {
        self.post(format!("{}/{room}/actions", self.rooms), Some(token), &act)
    }

    /// The room's states until the stream ends, which it does from time to time.
    pub fn events(
        &self,
        room: &str,
        token: &str,
    ) -> Result<impl Iterator<Item = State> + use<>, ClientError> {
        let request = self
            .agent
            .get(format!("{}/{room}/events", self.rooms))
            .header("Authorization", format!("Bearer {token}"));
        let body = accepted(request.config().timeout_global(Some(STREAM_TIME)).build().call())?;
        let lines =
            BufReader::new(body.into_reader().take(LARGEST_STREAM)).lines().map_while(Result::ok);
        Ok(lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok()))
    }

    fn post<T: DeserializeOwned>(
        &self,
        url: String,
        token: Option<&str>,
        fields: &impl Serialize,
    ) -> Result<T, ClientError> {
        let request = self.agent.post(url).content_type("application/json");
        let request = token.into_iter().fold(request, |request, token| {
            request.header("Authorization", format!("Bearer {token}"))
        });
        parsed(accepted(
            request.send(serde_json::to_vec(fields).expect("a request is plain data")),
        )?)
    }
}

fn accepted(response: Result<Response<Body>, ureq::Error>) -> Result<Body, ClientError> {
    let response = response.map_err(|error| ClientError::Unreachable(error.to_string()))?;
    let (status, body) = (response.status(), response.into_body());
    if status.is_success() {
        return Ok(body);
    }
    let cause = parsed::<api::Error>(body)
        .map_or_else(|_| format!("the server answers {status}"), |it| it.error);
    Err(ClientError::Refused { status: status.as_u16(), cause })
}

fn parsed<T: DeserializeOwned>(mut body: Body) -> Result<T, ClientError> {
    let bytes = body.read_to_vec().map_err(|error| ClientError::Unreachable(error.to_string()))?;
    serde_json::from_slice(&bytes).map_err(|error| ClientError::Strange(error.to_string()))
}
