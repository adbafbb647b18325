//! A refused request: its status, its code and its cause.

use std::fmt::Display;
use std::time::Duration;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use connect4_club::Objection;
use connect4_session::Refusal;
use serde::Serialize;
use serde_json::Value;

use crate::StoreError;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    /// An [`Error`](crate::api::Error), with the values of its code.
    body: Value,
    retry_after: Option<Duration>,
}

impl Failure {
    pub fn new(status: StatusCode, code: &str, cause: impl Display) -> Self {
        let body = serde_json::json!({ "error": cause.to_string(), "code": code });
        Self { status, body, retry_after: None }
    }

    /// The request is well formed, and asks for what cannot be.
    pub fn invalid(cause: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", cause)
    }

    pub fn too_many(cause: impl Display, wait: Duration) -> Self {
        let failure = Self::new(StatusCode::TOO_MANY_REQUESTS, "too-many", cause);
        Self { retry_after: Some(wait), ..failure }
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", cause)
    }

    pub fn is_internal(&self) -> bool {
        self.status == StatusCode::INTERNAL_SERVER_ERROR
    }

    pub fn no_such_room() -> Self {
        Self::new(StatusCode::NOT_FOUND, "no-such-room", "there is no such room, or it has expired")
    }

    /// `kind` is one word, such as `tournament`.
    pub fn no_such(kind: &str) -> Self {
        let cause = format!("there is no such {kind} on this server");
        Self::new(StatusCode::NOT_FOUND, &format!("no-such-{kind}"), cause)
    }

    /// `reason` is serialised as a code with its values.
    fn coded(status: StatusCode, reason: impl Serialize + Display) -> Self {
        let mut body = serde_json::json!(reason);
        body["error"] = reason.to_string().into();
        Self { status, body, retry_after: None }
    }

    pub fn no_seat() -> Self {
        Self::new(StatusCode::FORBIDDEN, "no-seat", "that token has no seat in this room")
    }

    pub fn no_token() -> Self {
        let cause = "this route needs `Authorization: Bearer TOKEN`";
        Self::new(StatusCode::UNAUTHORIZED, "no-token", cause)
    }

    pub fn needs_person(what: &str) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "no-token", format!("{what} needs a person's token"))
    }

    pub fn no_such_person() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "no-such-person", "that token is no person's here")
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::NoSuchColumn { .. } | Refusal::NotInRoom => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::CONFLICT,
        };
        Self::coded(status, refusal)
    }
}

impl From<Objection> for Failure {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::TooManyPoints { .. } | Objection::NeedsWinner => Self::invalid(objection),
            _ => Self::coded(StatusCode::CONFLICT, objection),
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let (status, code) = match error {
            StoreError::Damaged(_) => return Self::internal(error),
            StoreError::Full => (StatusCode::INSUFFICIENT_STORAGE, "disk-full"),
            _ => (StatusCode::SERVICE_UNAVAILABLE, "not-stored"),
        };
        Self::new(status, code, format!("nothing was changed, since {error}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response = (self.status, json(&self.body)).into_response();
        if let Some(wait) = self.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, (wait.as_secs() + 1).into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

pub fn json(value: &impl Serialize) -> Response {
    json_text(to_json(value))
}

pub fn json_text(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

pub fn plain_text(text: String) -> Response {
    ([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], text).into_response()
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an answer is plain data")
}
