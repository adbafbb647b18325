//! Opening a room, joining it, reading it and acting in it.

use axum::Extension;
use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use connect4_session::Action;
use serde_json::{Map, Value};

use super::Shared;
use super::extract::{Fields, RoomId, Visit, bearer, checked_act, has_flag};
use crate::Options;
use crate::api::{self, Act, Joining, NewRoom, Opened, Seated};
use crate::failure::{Failure, Result, json, json_text, plain_text, to_json};
use crate::gate::{Address, Rate};
use crate::hub::{Audience, News};
use crate::room::Room;

/// Opens a room, and takes a seat in it.
#[utoipa::path(post, path = "/api/v1/rooms", request_body = Option<NewRoom>, security((), ("token" = [])),
    responses((status = 201, description = "The room is open", body = Opened, links(
        ("join" = (operation_id = "join", parameters(("room" = "$response.body#/room")))),
        ("state" = (operation_id = "state", parameters(("room" = "$response.body#/room")))),
        ("games" = (operation_id = "games", parameters(("room" = "$response.body#/room")))),
    ))))]
pub async fn open(
    State(server): Shared,
    Extension(address): Extension<Address>,
    headers: HeaderMap,
    Fields(mut wish): Fields<NewRoom>,
) -> Result<Response> {
    server.gate.admit(address, Rate::Rooms)?;
    let guest = server.people.guest(bearer(&headers)).await?;
    server.people.check_rooms(guest.person(), None).await?;
    server.check_wishes(wish.rated, wish.public)?;
    let opponent = match wish.opponent.take() {
        Some(id) => Some(server.people.opponent(&guest, id).await?),
        None => None,
    };
    let (room, Seated { seat, token }) = Room::open(wish, guest, opponent, &server.options.limits)?;
    server.around.hub.touch(Audience::Seat(room.id.clone(), seat - 1));
    server.rooms.add(&room).await?;
    let url = format!("{}r/{}", base_url(&server.options, &headers), room.id);
    Ok((StatusCode::CREATED, json(&Opened { room: room.id, url, seat, token })).into_response())
}

/// Takes the first free seat. The game begins once every seat is taken. A person who joins again
/// gets the same seat.
#[utoipa::path(post, path = "/api/v1/rooms/{room}/join", params(("room" = String, Path)), request_body = Option<Joining>,
    security((), ("token" = [])), responses((status = 200, description = "The seat is yours", body = Seated)))]
pub async fn join(
    State(server): Shared,
    Visit { live, token, .. }: Visit,
    Fields(joining): Fields<Joining>,
) -> Result<Response> {
    let guest = server.people.guest(token).await?;
    server.people.check_rooms(guest.person(), Some(&live.id)).await?;
    Ok(json(&live.join(joining, guest).await?))
}

/// Gives the room as it stands.
#[utoipa::path(get, path = "/api/v1/rooms/{room}", params(("room" = String, Path)),
    responses((status = 200, description = "The state", body = api::State)))]
pub async fn state(
    State(server): Shared,
    Visit { live, token, seat }: Visit,
    uri: Uri,
) -> Response {
    if seat.is_none() {
        server.people.note_visit(token.as_deref()).await;
    }
    json_text(state_json(&*live.news().await, seat, has_flag(&uri, "session")))
}

/// Acts for a seat. The answer comes once the action is on the disk. The last move may be sent
/// again, and then changes nothing. A person who was challenged needs no seat to `decline`.
#[utoipa::path(post, path = "/api/v1/rooms/{room}/actions", params(("room" = String, Path)), request_body = Act,
    security(("token" = [])), responses((status = 200, description = "The new state", body = api::State)))]
pub async fn act(
    State(server): Shared,
    Visit { live, token, seat }: Visit,
    uri: Uri,
    fields: Result<Fields<Map<String, Value>>>,
) -> Result<Response> {
    let act = fields.and_then(checked_act);
    let news = match seat {
        Some(own) => live.act(own, act?).await?,
        None => match (server.people.greet(&token.ok_or_else(Failure::no_token)?).await?, act) {
            (Some(person), Ok(Act { action: Action::Decline, .. })) => {
                live.decline(person.id).await?
            }
            _ => return Err(Failure::no_seat()),
        },
    };
    Ok(json_text(state_json(&news, seat, has_flag(&uri, "session"))))
}

/// Gives the room's games as a games file, which `connect4 review` reads. They outlive the room.
#[utoipa::path(get, path = "/api/v1/rooms/{room}/games",
    params(("room" = String, Path), ("ended" = Option<bool>, Query, description = "Leaves out a game that is under way")),
    responses((status = 200, description = "A header, and a line for each game", body = String, content_type = "text/plain")))]
pub async fn games(
    State(server): Shared,
    RoomId(id): RoomId,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response> {
    server.people.note_visit(bearer(&headers).as_deref()).await;
    let file = server.rooms.games_file(id, has_flag(&uri, "ended")).await?;
    Ok(plain_text(file))
}

/// Everybody gets the same state, unless they ask for the session.
pub fn state_json(news: &News, seat: Option<usize>, with_session: bool) -> String {
    if with_session { to_json(&news.for_seat(seat, true)) } else { to_json(&news.state) }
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
