//! A client of the rooms' API, which waits for each answer.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use connect4_session::Refusal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

use crate::api::{Act, Joining, Naming, NewPerson, NewRoom, Opened, OwnState, Seated};
use crate::failure::to_json;

const PATIENCE: Duration = Duration::from_secs(15);
/// A stream is opened afresh after this long, since one that has broken in silence never ends.
const STREAM_TIME: Duration = Duration::from_secs(60);
const LARGEST_STREAM: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error(transparent)]
    Refused(Refusal),
    #[error("{cause}")]
    Failed { status: u16, cause: String },
    #[error("the server does not answer: {0}")]
    Unreachable(String),
    #[error("this is no connect4 server, or one of an older version: {0}")]
    Strange(String),
}

impl ClientError {
    /// Whether the same request may work a little later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Failed { status: 408 | 429 | 500.., .. })
    }
}

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    api: String,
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
        Self { agent, api: format!("{server}api/v1/") }
    }

    pub fn add_person(&self) -> Result<NewPerson, ClientError> {
        self.post("people", None, &Naming::default())
    }

    pub fn open(&self, wish: &NewRoom) -> Result<Opened, ClientError> {
        self.post("rooms", None, wish)
    }

    pub fn join(&self, room: &str, joining: &Joining, token: &str) -> Result<Seated, ClientError> {
        self.post(&format!("rooms/{room}/join"), Some(token), joining)
    }

    pub fn state(&self, room: &str, token: Option<&str>) -> Result<OwnState, ClientError> {
        let request = self.agent.get(format!("{}rooms/{room}?session", self.api));
        parsed(accepted(bearing(request, token).call())?)
    }

    pub fn act(&self, room: &str, token: &str, act: &Act) -> Result<OwnState, ClientError> {
        self.post(&format!("rooms/{room}/actions?session"), Some(token), act)
    }

    /// The room's states until the stream ends, which it does from time to time.
    pub fn events(
        &self,
        room: &str,
        token: &str,
    ) -> Result<impl Iterator<Item = OwnState> + use<>, ClientError> {
        let request = self.agent.get(format!("{}rooms/{room}/events?session", self.api));
        let request = bearing(request, Some(token)).config().timeout_global(Some(STREAM_TIME));
        let body = accepted(request.build().call())?;
        let lines =
            BufReader::new(body.into_reader().take(LARGEST_STREAM)).lines().map_while(Result::ok);
        Ok(lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok()))
    }

    fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        token: Option<&str>,
        fields: &impl Serialize,
    ) -> Result<T, ClientError> {
        let request =
            self.agent.post(format!("{}{path}", self.api)).content_type("application/json");
        parsed(accepted(bearing(request, token).send(to_json(fields)))?)
    }
}

fn bearing<B>(request: RequestBuilder<B>, token: Option<&str>) -> RequestBuilder<B> {
    token
        .into_iter()
        .fold(request, |request, token| request.header("Authorization", format!("Bearer {token}")))
}

fn accepted(response: Result<Response<Body>, ureq::Error>) -> Result<Body, ClientError> {
    let response = response.map_err(|error| ClientError::Unreachable(error.to_string()))?;
    let (status, body) = (response.status(), response.into_body());
    if status.is_success() {
        return Ok(body);
    }
    let error = parsed::<Value>(body).unwrap_or_default();
    if let Ok(refusal) = Refusal::deserialize(&error) {
        return Err(ClientError::Refused(refusal));
    }
    let cause = error["error"].as_str().map_or(format!("the server answers {status}"), Into::into);
    Err(ClientError::Failed { status: status.as_u16(), cause })
}

fn parsed<T: DeserializeOwned>(mut body: Body) -> Result<T, ClientError> {
    let bytes = body.read_to_vec().map_err(|error| ClientError::Unreachable(error.to_string()))?;
    serde_json::from_slice(&bytes).map_err(|error| ClientError::Strange(error.to_string()))
}
