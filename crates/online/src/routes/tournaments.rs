//! Setting up a tournament, joining it, reading it and directing it.

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value};

use super::Shared;
use super::extract::{Attended, Caller, Fields, bearer, typed};
use super::rooms::base_url;
use crate::api::{self, Naming, NewTournament, OpenedTournament, TournamentAct};
use crate::failure::{Failure, Result, json, json_text, plain_text};
use crate::gate::{Address, Rate};

/// Sets up a tournament, whose organiser plays only by joining.
#[utoipa::path(post, path = "/api/v1/tournaments", request_body = NewTournament, security(("token" = [])),
    responses((status = 201, description = "People can join it", body = OpenedTournament)))]
pub async fn set_up(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Caller(organiser): Caller,
    headers: HeaderMap,
    Fields(wish): Fields<NewTournament>,
) -> Result<Response> {
    server.gate.admit(address, Rate::Tournaments)?;
    server.check_wishes(wish.rated, wish.public)?;
    let state = &server.tournaments.open(wish, organiser.id).await?.state;
    let (tournament, code) = (state.heading.tournament.clone(), state.code.clone());
    let url = format!("{}t/{tournament}", base_url(&server.options, &headers));
    Ok((StatusCode::CREATED, json(&OpenedTournament { tournament, url, code })).into_response())
}

/// Gives the tournament as it stands.
#[utoipa::path(get, path = "/api/v1/tournaments/{tournament}", params(("tournament" = String, Path)),
    responses((status = 200, description = "The state", body = api::Tournament)))]
pub async fn table(
    State(server): Shared,
    Attended(director): Attended,
    headers: HeaderMap,
) -> Response {
    server.people.note_visit(bearer(&headers).as_deref()).await;
    json_text(director.bulletin().json().into())
}

/// Joins the tournament. Joining again changes nothing, but brings back a player who is absent or
/// has withdrawn.
#[utoipa::path(post, path = "/api/v1/tournaments/{tournament}/join", params(("tournament" = String, Path)),
    request_body = Option<Naming>, security(("token" = [])),
    responses((status = 200, description = "The new state", body = api::Tournament)))]
pub async fn enter(
    State(server): Shared,
    Caller(person): Caller,
    Attended(director): Attended,
    Fields(Naming { name }): Fields<Naming>,
) -> Result<Response> {
    server.tournaments.check_load(&person.id, &director.id).await?;
    let joined = director.change(|record, around| record.join(person, name, &around.limits));
    Ok(json_text(joined.await?.json().into()))
}

/// Acts as the organiser, or withdraws as a player.
#[utoipa::path(post, path = "/api/v1/tournaments/{tournament}/actions", params(("tournament" = String, Path)),
    request_body = TournamentAct, security(("token" = [])),
    responses((status = 200, description = "The new state", body = api::Tournament)))]
pub async fn direct(
    State(server): Shared,
    Caller(person): Caller,
    Attended(director): Attended,
    Fields(fields): Fields<Map<String, Value>>,
) -> Result<Response> {
    let withdraws = fields.get("action").is_some_and(|action| action == "withdraw");
    if !withdraws && director.bulletin().state.organiser != person.id {
        let cause = "only the organiser may do anything but `withdraw`";
        return Err(Failure::new(StatusCode::FORBIDDEN, "not-organiser", cause));
    }
    let act: TournamentAct = typed(fields)?;
    if let TournamentAct::Start {} = act {
        // Once it is under way it gets its rooms whatever their number, so their limit holds here.
        server.rooms.admit()?;
    }
    let acted = director.change(move |record, around| record.act(&person.id, act, around.now()));
    Ok(json_text(acted.await?.json().into()))
}

/// Gives the games that have ended as one games file, which `connect4 report` and `review` read.
#[utoipa::path(get, path = "/api/v1/tournaments/{tournament}/games", params(("tournament" = String, Path)),
    responses((status = 200, description = "A header, and a line for each game", body = String, content_type = "text/plain")))]
pub async fn all_games(Attended(director): Attended) -> Result<Response> {
    let file = director.games_file().await?;
    Ok(plain_text(file))
}
