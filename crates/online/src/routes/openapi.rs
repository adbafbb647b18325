//! The OpenAPI document.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder, Server};

use super::{Shared, events, lobby, people, picture, rooms, tournaments};
use crate::failure::json;

const ERRORS: [(&str, &str); 10] = [
    ("400", "The body is no JSON object"),
    ("401", "The token is missing, or is no person's"),
    ("403", "The token has no seat in this room, or is not the organiser's"),
    ("404", "There is no such thing, it has expired, or the lobby is turned off"),
    ("409", "The game or the tournament refuses, or the room is full"),
    ("413", "The body is too large"),
    ("422", "A field is unknown, or its value cannot be used"),
    ("429", "A limit is reached. `Retry-After` says when to try again"),
    ("503", "The database failed, and nothing was changed"),
    ("507", "The server's disk is full, and nothing was changed"),
];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "connect4 rooms",
        version = "1",
        description = "Play Connect Four between devices. Later versions may add fields."
    ),
    paths(
        rooms::open,
        rooms::join,
        rooms::state,
        rooms::act,
        rooms::games,
        events::stream,
        people::add,
        people::me,
        people::rename,
        events::stream_of_person,
        tournaments::set_up,
        tournaments::table,
        tournaments::enter,
        tournaments::direct,
        tournaments::all_games,
        events::stream_of_tournament,
        lobby::seek,
        lobby::sought,
        lobby::withdraw,
        lobby::listing,
        lobby::ladder,
        picture::picture,
        super::health
    ),
    components(schemas(crate::api::PersonEvent, crate::api::WallEvent))
)]
struct Document;

pub async fn document(State(server): Shared, headers: HeaderMap) -> Response {
    let mut document = Document::openapi();
    let base_url = rooms::base_url(&server.options, &headers);
    document.servers = Some(vec![Server::new(base_url.trim_end_matches('/'))]);
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", token);
    let paths = document.paths.paths.iter_mut().filter(|(path, _)| path.starts_with("/api"));
    for operation in
        paths.flat_map(|(_, item)| [&mut item.get, &mut item.post, &mut item.delete]).flatten()
    {
        for (status, meaning) in ERRORS {
            let content = Content::new(Some(Ref::from_schema_name("Error")));
            let response =
                ResponseBuilder::new().description(meaning).content("application/json", content);
            operation.responses.responses.insert(status.into(), response.build().into());
        }
    }
    json(&document)
}
