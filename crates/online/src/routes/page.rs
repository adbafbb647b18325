//! The page's private routes on a shared server.

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, Response};
use connect4_web::page_file;
use qrcode::{Color, QrCode};

use super::Shared;
use crate::connections::read_body;
use crate::failure::{Failure, Result, json};
use crate::gate::Address;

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

/// The page, with its files further up. It reads the room or the tournament from its address, whatever
/// a chat program has added to that. Fetching it takes no seat, and says nothing of either.
pub async fn further_down(uri: Uri) -> Result<Html<String>> {
    let (_, page) = page_file("/").ok_or(Failure::internal("the page is missing"))?;
    let base = format!(r#"<base href="{}">"#, "../".repeat(uri.path().matches('/').count() - 1));
    Ok(Html(String::from_utf8_lossy(&page).replacen(r#"<base href="./">"#, &base, 1)))
}
