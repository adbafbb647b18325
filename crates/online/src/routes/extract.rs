//! The parts of a request about a room. Each refuses with the API's own kind of error.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::connections::read_body;
use crate::failure::{Failure, Result};
use crate::gate::{Address, Rate};
use crate::rooms::Live;
use crate::{Server, secrets};

/// The room that the path names, by its id or its code.
pub struct Named(pub Arc<Live>);

impl FromRequestParts<Arc<Server>> for Named {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let name = Path::<String>::from_request_parts(parts, server).await;
        let name = name.map_or_else(|_| String::new(), |Path(name)| name);
        let Some(code) = secrets::as_code(&name) else {
            return server.rooms.with_id(&name).await.map(Self);
        };
        // A code is short, so the tries are counted.
        parts
            .extensions
            .get::<Address>()
            .map(|&own| server.gate.admit(own, Rate::Codes))
            .transpose()?;
        server.rooms.with_code(code).await.map(Self)
    }
}

/// A JSON object, whatever the request calls its type. No body is an empty object.
pub struct Fields<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Server>> for Fields<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, server: &Arc<Server>) -> Result<Self> {
        let body = read_body(request.into_body(), server.options.limits.request_size).await?;
        let malformed = |cause: String| Failure::new(StatusCode::BAD_REQUEST, cause);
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
        serde_path_to_error::deserialize(Value::Object(fields)).map(Self).map_err(Failure::invalid)
    }
}

/// The seat whose token the request bears, if it bears any.
pub async fn seat(live: &Live, headers: &HeaderMap) -> Result<Option<usize>> {
    let Some(value) = headers.get(header::AUTHORIZATION) else { return Ok(None) };
    let parts = value.to_str().ok().and_then(|value| value.split_once(' '));
    // Another scheme may be meant for a proxy that asks for a password.
    match parts.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        Some((_, token)) => live.seat_of(token.trim()).await.map(Some),
        None => Ok(None),
    }
}
