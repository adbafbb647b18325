//! The lobby, quick matches and the ladder.

use axum::Extension;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;

use super::Shared;
use super::extract::{Caller, Fields, Segment, bearer};
use crate::api::{Ladder, Lobby, NewRoom, Sought};
use crate::failure::{Result, json};
use crate::gate::{Address, Rate};

/// Lists what was made public.
#[utoipa::path(get, path = "/api/v1/lobby",
    responses((status = 200, description = "The lobby", body = Lobby)))]
pub async fn listing(State(server): Shared, headers: HeaderMap) -> Result<Response> {
    server.people.note_visit(bearer(&headers).as_deref()).await;
    Ok(json(&server.lobby()?.listing(server.tournaments.listed().await?).await?))
}

/// Gives the ratings.
#[utoipa::path(get, path = "/api/v1/ladder",
    responses((status = 200, description = "The best first", body = Ladder)))]
pub async fn ladder(State(server): Shared) -> Result<Response> {
    Ok(json(&server.lobby()?.ladder().await?))
}

/// Starts a game with whoever waits for the same one, or else waits. It takes no `opponent`, and the
/// seats go by lot. Sending it again changes nothing.
#[utoipa::path(post, path = "/api/v1/seeks", request_body = Option<NewRoom>, security(("token" = [])),
    responses((status = 200, description = "The seek", body = Sought)))]
pub async fn seek(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Caller(person): Caller,
    Fields(game): Fields<NewRoom>,
) -> Result<Response> {
    server.gate.admit(address, Rate::Seeks)?;
    server.people.check_rooms(Some(&person), None).await?;
    Ok(json(&server.lobby()?.seeks.add(person, game).await?))
}

/// Says whether one's own seek has been met.
#[utoipa::path(get, path = "/api/v1/seeks/{seek}", params(("seek" = String, Path)), security(("token" = [])),
    responses((status = 200, description = "The seek", body = Sought)))]
pub async fn sought(
    State(server): Shared,
    Caller(person): Caller,
    Segment(id): Segment,
) -> Result<Response> {
    Ok(json(&server.lobby()?.seeks.ask(&person.id, &id, false).await?))
}

/// Withdraws one's own seek. If the answer has a room, it had been met already.
#[utoipa::path(delete, path = "/api/v1/seeks/{seek}", params(("seek" = String, Path)), security(("token" = [])),
    responses((status = 200, description = "The seek", body = Sought)))]
pub async fn withdraw(
    State(server): Shared,
    Caller(person): Caller,
    Segment(id): Segment,
) -> Result<Response> {
    Ok(json(&server.lobby()?.seeks.ask(&person.id, &id, true).await?))
}
