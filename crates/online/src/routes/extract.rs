//! The parts of a request to the API. Each refuses with the API's own kind of error.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::api::Act;
use crate::connections::read_body;
use crate::failure::{Failure, Result};
use crate::gate::{Address, Rate};
use crate::people::Person;
use crate::rooms::Live;
use crate::tournaments::Director;
use crate::{Server, secrets};

/// The id of the room that the path names, by its id or its code.
pub struct RoomId(pub String);

impl FromRequestParts<Arc<Server>> for RoomId {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        match Named::in_path(parts, server).await? {
            Named::Id(id) => Ok(Self(id)),
            Named::Code(code) => server.rooms.id_of(code).await.map(Self),
        }
    }
}

/// The tournament that the path names, by its id or its code.
pub struct Attended(pub Arc<Director>);

impl FromRequestParts<Arc<Server>> for Attended {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let id = match Named::in_path(parts, server).await? {
            Named::Id(id) => id,
            Named::Code(code) => server.tournaments.id_of(code).await?,
        };
        server.tournaments.find(&id).await.map(Self)
    }
}

/// The one variable part of the path. It is empty if that is no text.
pub struct Segment(pub String);

impl FromRequestParts<Arc<Server>> for Segment {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let name = Path::<String>::from_request_parts(parts, server).await;
        Ok(Self(name.map_or_else(|_| String::new(), |Path(name)| name)))
    }
}

enum Named {
    Id(String),
    Code(String),
}

impl Named {
    async fn in_path(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let Segment(name) = Segment::from_request_parts(parts, server).await?;
        let Some(code) = secrets::as_code(&name) else { return Ok(Self::Id(name)) };
        // A code is short, so the tries are counted.
        let address = parts.extensions.get::<Address>();
        address.map(|&own| server.gate.admit(own, Rate::Codes)).transpose()?;
        Ok(Self::Code(code))
    }
}

/// That room, and the seat in it for which the request's token acts.
pub struct Visit {
    pub live: Arc<Live>,
    pub token: Option<String>,
    pub seat: Option<usize>,
}

impl FromRequestParts<Arc<Server>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let RoomId(id) = RoomId::from_request_parts(parts, server).await?;
        let live = server.rooms.find(&id).await?.ok_or_else(Failure::no_such_room)?;
        let token = bearer(&parts.headers);
        let seat = match &token {
            Some(token) => live.greet(token).await,
            None => None,
        };
        Ok(Self { live, token, seat })
    }
}

/// The person whose token the request bears.
pub struct Caller(pub Person);

impl FromRequestParts<Arc<Server>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let token = bearer(&parts.headers).ok_or_else(Failure::no_token)?;
        server.people.greet(&token).await?.map(Self).ok_or_else(Failure::no_such_person)
    }
}

/// A JSON object, whatever the request calls its type. No body is an empty object.
pub struct Fields<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Server>> for Fields<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, server: &Arc<Server>) -> Result<Self> {
        let most = server.options.limits.request_size;
        let body = read_body(request.into_body(), most, |_| Ok(())).await?;
        let malformed = |cause: String| Failure::new(StatusCode::BAD_REQUEST, "malformed", cause);
        let text = Some(body.trim_ascii()).filter(|text| !text.is_empty()).unwrap_or(b"null");
        let value = serde_json::from_slice(text)
            .map_err(|error| malformed(format!("the body is no JSON: {error}")))?;
        let mut fields = match value {
            Value::Null => Map::new(),
            Value::Object(fields) => fields,
            _ => return Err(malformed("the body must be a JSON object".into())),
        };
        // JSON has one kind of number, and some languages write every one as 4.0.
        for value in fields.values_mut().filter(|value| value.is_f64()) {
            if let Some(whole) =
                value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0)
            {
                *value = (whole as u64).into();
            }
        }
        typed(fields).map(Self)
    }
}

/// An action, with no field that no action has.
pub fn checked_act(Fields(fields): Fields<Map<String, Value>>) -> Result<Act> {
    if let Some(unknown) = fields.keys().find(|name| !Act::FIELDS.contains(&name.as_str())) {
        return Err(Failure::invalid(format!("unknown field `{unknown}`")));
    }
    typed(fields)
}

pub fn typed<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(Failure::invalid)
}

pub fn bearer(headers: &HeaderMap) -> Option<String> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    // Another scheme may be meant for a proxy that asks for a password.
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().into())
}

/// The value of a parameter of the query.
pub fn parameter(uri: &Uri, name: &str) -> Option<String> {
    let mut pairs = url::form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into())
}

pub fn has_flag(uri: &Uri, name: &str) -> bool {
    parameter(uri, name).is_some_and(|value| value != "false")
}
