//! Every route of `connect4 serve`.

mod events;
mod extract;
mod lobby;
mod openapi;
mod page;
mod people;
mod picture;
mod rooms;
mod tournaments;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};

use crate::Server;
use crate::connections::Peer;
use crate::failure::{Failure, Result, json};
use crate::gate::{Address, Rate};

type Shared = State<Arc<Server>>;

pub fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/api/v1/rooms", post(rooms::open))
        .route("/api/v1/rooms/{room}", get(rooms::state))
        .route("/api/v1/rooms/{room}/join", post(rooms::join))
        .route("/api/v1/rooms/{room}/actions", post(rooms::act))
        .route("/api/v1/rooms/{room}/games", get(rooms::games))
        .route("/api/v1/rooms/{room}/events", get(events::stream))
        .route("/api/v1/people", post(people::add))
        .route("/api/v1/me", get(people::me).post(people::rename))
        .route("/api/v1/me/events", get(events::stream_of_person))
        .route("/api/v1/tournaments", post(tournaments::set_up))
        .route("/api/v1/tournaments/{tournament}", get(tournaments::table))
        .route("/api/v1/tournaments/{tournament}/join", post(tournaments::enter))
        .route("/api/v1/tournaments/{tournament}/actions", post(tournaments::direct))
        .route("/api/v1/tournaments/{tournament}/games", get(tournaments::all_games))
        .route("/api/v1/tournaments/{tournament}/events", get(events::stream_of_tournament))
        .route("/api/v1/seeks", post(lobby::seek))
        .route("/api/v1/seeks/{seek}", get(lobby::sought).delete(lobby::withdraw))
        .route("/api/v1/lobby", get(lobby::listing))
        .route("/api/v1/ladder", get(lobby::ladder))
        .route("/api/v1/picture.png", get(picture::picture))
        .route("/api/v1/openapi.json", get(openapi::document))
        .route("/health", get(health))
        .route("/api", post(page::api))
        .route("/api/qr", post(page::qr_code))
        .route("/", get(page::home))
        .route("/r/", get(page::further_down))
        .route("/r/{*room}", get(page::of_room))
        .route("/t/", get(page::further_down))
        .route("/t/{*tournament}", get(page::further_down))
        .method_not_allowed_fallback(async || {
            Failure::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "wrong-method",
                "this route takes another method",
            )
        })
        .fallback(crate::page::file)
        .layer(middleware::from_fn_with_state(Arc::clone(&server), admit))
        .with_state(server)
}

/// The page's files are not counted, since a whole class loads them at once.
async fn admit(
    State(server): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let address = Address::of(peer, request.headers(), server.options.trusts_proxy);
    request.extensions_mut().insert(address);
    let is_counted = request.uri().path().starts_with("/api");
    crate::page::with_policies(
        match is_counted.then(|| server.gate.admit(address, Rate::Requests)) {
            Some(Err(failure)) => failure.into_response(),
            _ => next.run(request).await,
        },
    )
}

/// Says whether the server can store moves.
#[utoipa::path(get, path = "/health", responses(
    (status = 200, description = "It can", body = Object),
    (status = 503, description = "Its last write failed", body = crate::api::Error),
))]
async fn health(State(server): Shared) -> Result<Response> {
    match server.around.store.time.is_running() {
        true => Ok(json(&serde_json::json!({ "status": "ok" }))),
        false => Err(Failure::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "not-stored",
            "the server cannot store moves",
        )),
    }
}
