//! A client of the API, which waits for each answer.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use connect4_session::{Action, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

use crate::api::{
    Act, Joining, Lobby, Me, Naming, NewPerson, NewRoom, Newcomer, Opened, OwnState, PersonEvent,
    Seated, Tournament, TournamentAct,
};
use crate::failure::to_json;

const PATIENCE: Duration = Duration::from_secs(15);
/// A stream is opened afresh after this long, since one that has broken in silence never ends.
const STREAM_TIME: Duration = Duration::from_secs(60);
const LARGEST_STREAM: u64 = 16 << 20;
/// A limit whose `Retry-After` has more seconds is not waited for.
const LONGEST_WAIT: u64 = 600;

#[derive(Clone, Debug, thiserror::Error)]
pub enum ClientError {
    #[error(transparent)]
    Refused(Refusal),
    #[error("{cause}")]
    Failed { code: String, cause: String, is_passing: bool },
    #[error("the server does not answer: {0}")]
    Unreachable(String),
    #[error("this is no connect4 server, or one of an older version: {0}")]
    Strange(String),
}

impl ClientError {
    /// Whether the same request may work a little later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Failed { is_passing: true, .. })
    }

    /// Whether the server has answered with this code, which is not a [`Refusal`]'s.
    pub fn has_code(&self, wanted: &str) -> bool {
        matches!(self, Self::Failed { code, .. } if code == wanted)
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

    pub fn add_person(&self, newcomer: &Newcomer) -> Result<NewPerson, ClientError> {
        self.post("people", None, newcomer)
    }

    pub fn me(&self, token: &str) -> Result<Me, ClientError> {
        self.get("me", Some(token))
    }

    pub fn rename(&self, token: &str, name: Option<String>) -> Result<Me, ClientError> {
        self.post("me", Some(token), &Naming { name })
    }

    pub fn open(&self, wish: &NewRoom, token: Option<&str>) -> Result<Opened, ClientError> {
        self.post("rooms", token, wish)
    }

    pub fn join(&self, room: &str, joining: &Joining, token: &str) -> Result<Seated, ClientError> {
        self.post(&format!("rooms/{room}/join"), Some(token), joining)
    }

    pub fn state(&self, room: &str, token: Option<&str>) -> Result<OwnState, ClientError> {
        self.get(&format!("rooms/{room}?session"), token)
    }

    pub fn act(&self, room: &str, token: &str, act: &Act) -> Result<OwnState, ClientError> {
        self.post(&format!("rooms/{room}/actions?session"), Some(token), act)
    }

    /// Turns down a challenge, or the offer of a rematch.
    pub fn decline(&self, room: &str, token: &str) -> Result<OwnState, ClientError> {
        self.act(room, token, &Act { action: Action::Decline, turn: None })
    }

    /// The room's states until the stream ends, which it does from time to time.
    pub fn events(
        &self,
        room: &str,
        token: &str,
    ) -> Result<impl Iterator<Item = OwnState> + use<>, ClientError> {
        self.stream(&format!("rooms/{room}/events?session"), token)
    }

    /// The same for all that concerns a person. A bot that `stays` is in the lobby meanwhile.
    pub fn person_events(
        &self,
        token: &str,
        stays: bool,
    ) -> Result<impl Iterator<Item = PersonEvent> + use<>, ClientError> {
        self.stream(if stays { "me/events?session&stay" } else { "me/events?session" }, token)
    }

    pub fn lobby(&self) -> Result<Lobby, ClientError> {
        self.get("lobby", None)
    }

    pub fn tournament(&self, tournament: &str) -> Result<Tournament, ClientError> {
        self.get(&format!("tournaments/{tournament}"), None)
    }

    pub fn enter(&self, tournament: &str, token: &str) -> Result<Tournament, ClientError> {
        self.post(&format!("tournaments/{tournament}/join"), Some(token), &Naming::default())
    }

    pub fn withdraw(&self, tournament: &str, token: &str) -> Result<Tournament, ClientError> {
        let path = format!("tournaments/{tournament}/actions");
        self.post(&path, Some(token), &TournamentAct::Withdraw {})
    }

    fn get<T: DeserializeOwned>(&self, path: &str, token: Option<&str>) -> Result<T, ClientError> {
        parsed(accepted(bearing(self.agent.get(format!("{}{path}", self.api)), token).call())?)
    }

    /// Events of an unknown kind are left out.
    fn stream<T: DeserializeOwned>(
        &self,
        path: &str,
        token: &str,
    ) -> Result<impl Iterator<Item = T> + use<T>, ClientError> {
        let request = self.agent.get(format!("{}{path}", self.api));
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
    let wait = response.headers().get("retry-after").and_then(|it| it.to_str().ok()?.parse().ok());
    let (status, body) = (response.status(), response.into_body());
    if status.is_success() {
        return Ok(body);
    }
    let error = parsed::<Value>(body).unwrap_or_default();
    if let Ok(refusal) = Refusal::deserialize(&error) {
        return Err(ClientError::Refused(refusal));
    }
    let cause = error["error"].as_str().map_or(format!("the server answers {status}"), Into::into);
    let is_passing = matches!(status.as_u16(), 408 | 429 | 500..)
        && wait.is_none_or(|seconds: u64| seconds <= LONGEST_WAIT);
    Err(ClientError::Failed {
        code: error["code"].as_str().unwrap_or_default().into(),
        cause,
        is_passing,
    })
}

fn parsed<T: DeserializeOwned>(mut body: Body) -> Result<T, ClientError> {
    let bytes = body.read_to_vec().map_err(|error| ClientError::Unreachable(error.to_string()))?;
    serde_json::from_slice(&bytes).map_err(|error| ClientError::Strange(error.to_string()))
}
