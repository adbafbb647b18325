//! The page and its private routes on a shared server.

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, Response};
use connect4_web::{linked_board, page_file};
use qrcode::{Color, QrCode};

use super::Shared;
use super::extract::parameter;
use super::rooms::base_url;
use crate::Server;
use crate::connections::read_body;
use crate::failure::{Failure, Result, json};
use crate::gate::{Address, Rate};
use crate::preview::Preview;

/// A longer link would make a code that no phone can read from a screen.
const LONGEST_LINK: usize = 512;

pub async fn api(
    State(server): Shared,
    Extension(address): Extension<Address>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    // Another site cannot send this type without asking first, and so cannot use up search time.
    let is_json = |value: &header::HeaderValue| value.as_bytes().starts_with(b"application/json");
    if !headers.get(header::CONTENT_TYPE).is_some_and(is_json) {
        return Err(Failure::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "malformed",
            "the request must be application/json",
        ));
    }
    let tab = headers.get("x-tab").and_then(|tab| tab.to_str().ok()?.parse().ok());
    server.page.answer(Some((address, tab.unwrap_or(0))), body).await
}

/// The rows of the QR code of a link, with a 1 for each dark module.
pub async fn qr_code(body: Body) -> Result<Response> {
    let link = read_body(body, LONGEST_LINK, |_| Ok(())).await?;
    let code = QrCode::new(link).map_err(Failure::invalid)?;
    let digit = |colour: &Color| if *colour == Color::Dark { '1' } else { '0' };
    let rows: Vec<String> =
        code.to_colors().chunks(code.width()).map(|row| row.iter().map(digit).collect()).collect();
    Ok(json(&rows))
}

/// The page, with a preview if its link names a board. The page itself says what is wrong with one.
pub async fn home(State(server): Shared, uri: Uri, headers: HeaderMap) -> Result<Html<String>> {
    let query = uri.query().filter(|_| parameter(&uri, "pos").is_some());
    let game = query.and_then(|_| linked_board(|name| parameter(&uri, name)).ok());
    let preview = game.zip(query).map(|(game, query)| Preview::of_position(game, query));
    page_at(&uri, preview.map(|preview| preview.tags(&base_url(&server.options, &headers))))
}

/// The page, with a preview of the room. Fetching it takes no seat.
pub async fn of_room(
    State(server): Shared,
    Extension(address): Extension<Address>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Html<String>> {
    let preview = preview_of_room(&server, address, uri.path()).await;
    page_at(&uri, preview.map(|preview| preview.tags(&base_url(&server.options, &headers))))
}

/// A short code gets none, or it could be guessed here without the limit on tries.
async fn preview_of_room(server: &Server, address: Address, path: &str) -> Option<Preview> {
    server.gate.admit(address, Rate::Requests).ok()?;
    let id = path.strip_prefix("/r/")?.split(|it: char| !it.is_ascii_alphanumeric()).next()?;
    let live = server.rooms.find(&id.to_ascii_lowercase()).await.ok()??;
    Preview::of_room(&live.news().await.state)
}

pub async fn further_down(uri: Uri) -> Result<Html<String>> {
    page_at(&uri, None)
}

/// The page, with `tags` in its head and its files further up. It reads a room or a tournament from
/// its address, whatever a chat program has added to that.
fn page_at(uri: &Uri, tags: Option<String>) -> Result<Html<String>> {
    let (_, page) = page_file("/").ok_or(Failure::internal("the page is missing"))?;
    let root = match uri.path().matches('/').count() {
        ..=1 => "./".into(),
        depth => "../".repeat(depth - 1),
    };
    let head = format!(r#"{}<base href="{root}">"#, tags.unwrap_or_default());
    Ok(Html(String::from_utf8_lossy(&page).replacen(r#"<base href="./">"#, &head, 1)))
}
