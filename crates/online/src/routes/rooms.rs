//! Opening a room, joining it, reading it and acting in it.

use axum::Extension;
use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::Shared;
use super::extract::{self, Fields, Named};
use crate::Options;
use crate::api::{self, Act, Joining, NewRoom, Opened, Seated};
use crate::failure::{Failure, Result, json};
use crate::gate::{Address, Rate};

/// Opens a room, and takes a seat in it.
#[utoipa::path(post, path = "/api/v1/rooms", request_body = Option<NewRoom>,
    responses((status = 201, description = "The room is open", body = Opened, links(
        ("join" = (operation_id = "join", parameters(("room" = "$response.body#/room")))),
        ("state" = (operation_id = "state", parameters(("room" = "$response.body#/room")))),
        ("games" = (operation_id = "games", parameters(("room" = "$response.body#/room")))),
    ))))]
pub async fn open(
    State(server): Shared,
    Extension(address): Extension<Address>,
    headers: HeaderMap,
    Fields(wish): Fields<NewRoom>,
) -> Result<Response> {
    server.gate.admit(address, Rate::Rooms)?;
    let (room, Seated { seat, token }) = server.rooms.open(wish).await?;
    let url = format!("{}r/{room}", base_url(&server.options, &headers));
    Ok((StatusCode::CREATED, json(&Opened { room, url, seat, token })).into_response())
}

/// Takes the first free seat. The game begins once every seat is taken.
#[utoipa::path(post, path = "/api/v1/rooms/{room}/join", params(("room" = String, Path)), request_body = Option<Joining>,
    responses((status = 200, description = "The seat is yours", body = Seated)))]
pub async fn join(
    State(server): Shared,
    Named(live): Named,
    Fields(joining): Fields<Joining>,
) -> Result<Response> {
    Ok(json(&live.join(joining.name, server.options.limits).await?))
}

/// Gives the room as it stands.
#[utoipa::path(get, path = "/api/v1/rooms/{room}", params(("room" = String, Path)),
    responses((status = 200, description = "The state", body = api::State)))]
pub async fn state(Named(live): Named) -> Response {
    json(&live.state().await)
}

/// Acts for a seat. The answer comes once the action is on the disk. The last move may be sent
/// again, and then changes nothing.
#[utoipa::path(post, path = "/api/v1/rooms/{room}/actions", params(("room" = String, Path)), request_body = Act,
    security(("token" = [])), responses((status = 200, description = "The new state", body = api::State)))]
pub async fn act(
    State(server): Shared,
    Named(live): Named,
    headers: HeaderMap,
    act: Result<Fields<Act>>,
) -> Result<Response> {
    let missing =
        || Failure::new(StatusCode::UNAUTHORIZED, "an action needs `Authorization: Bearer TOKEN`");
    let seat = extract::seat(&live, &headers).await?.ok_or_else(missing)?;
    Ok(json(&live.act(seat, act?.0, server.options.limits).await?))
}

/// Gives the room's games as a games file, which `connect4 review` reads.
#[utoipa::path(get, path = "/api/v1/rooms/{room}/games", params(("room" = String, Path)),
    responses((status = 200, description = "A header, and a line for each game", body = String, content_type = "text/plain")))]
pub async fn games(Named(live): Named) -> Response {
    ([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], live.games_file().await).into_response()
}

/// What a link starts with: the public address, or else the one that the client has used.
pub fn base_url(options: &Options, headers: &HeaderMap) -> String {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let forwarded = |name| text(name).filter(|_| options.trusts_proxy);
    let host = forwarded("x-forwarded-host")
        .or(text("host"))
        .and_then(|host| host.parse::<Authority>().ok());
    let is_this_computer =
        |host: &Authority| ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].contains(&host.host());
    let used = host.filter(|host| options.trusts_proxy || !is_this_computer(host)).map(|host| {
        let scheme = if forwarded("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        let prefix = forwarded("x-forwarded-prefix").filter(|prefix| prefix.starts_with('/'));
        format!("{scheme}://{host}{}/", prefix.unwrap_or_default().trim_end_matches('/'))
    });
    options.public_url.clone().or(used).unwrap_or_else(|| options.own_url.clone())
}
