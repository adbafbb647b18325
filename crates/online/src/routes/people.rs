//! Making a person, and what a person has.

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::Shared;
use super::extract::{Caller, Fields};
use crate::api::{Me, Naming, NewPerson, Newcomer};
use crate::failure::{Result, json};
use crate::gate::{Address, Rate};
use crate::people::Span;

/// Makes a person. Their token takes seats, and acts for each of them.
#[utoipa::path(post, path = "/api/v1/people", request_body = Option<Newcomer>,
    responses((status = 201, description = "The person is made", body = NewPerson)))]
pub async fn add(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Fields(newcomer): Fields<Newcomer>,
) -> Result<Response> {
    server.gate.admit(address, Rate::People)?;
    Ok((StatusCode::CREATED, json(&server.people.add(newcomer).await?)).into_response())
}

/// Gives the person's rooms, games, tournaments and challenges.
#[utoipa::path(get, path = "/api/v1/me", security(("token" = [])),
    responses((status = 200, description = "The person", body = Me)))]
pub async fn me(State(server): Shared, Caller(person): Caller) -> Result<Response> {
    Ok(json(&server.overview(person, Span::All).await?))
}

/// Changes the person's name. The seats that they have keep theirs.
#[utoipa::path(post, path = "/api/v1/me", request_body = Naming, security(("token" = [])),
    responses((status = 200, description = "The person", body = Me)))]
pub async fn rename(
    State(server): Shared,
    Caller(person): Caller,
    Fields(naming): Fields<Naming>,
) -> Result<Response> {
    let renamed = server.people.rename(person, naming.name).await?;
    Ok(json(&server.overview(renamed, Span::All).await?))
}
