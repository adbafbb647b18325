//! The picture in a link's preview.

use axum::Extension;
use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use connect4_engine::Host;
use connect4_picture::Picture;
use connect4_web::linked_board;

use super::Shared;
use super::extract::parameter;
use crate::failure::{Failure, Result};
use crate::gate::Address;

/// Draws a position as a PNG of 1200 by 630 pixels, for a link's preview in a chat.
#[utoipa::path(get, path = "/api/v1/picture.png",
    params(
        ("pos" = Option<String>, Query, description = "The moves, such as `4453`, with commas on more than 9 columns"),
        ("columns" = Option<usize>, Query), ("rows" = Option<usize>, Query),
        ("connect" = Option<usize>, Query), ("seats" = Option<usize>, Query),
    ),
    responses((status = 200, description = "The picture", content_type = "image/png")))]
pub async fn picture(
    State(server): Shared,
    Extension(address): Extension<Address>,
    uri: Uri,
) -> Result<Response> {
    let game = linked_board(|name| parameter(&uri, name)).map_err(Failure::invalid)?;
    let draw = Box::new(move |_: &dyn Host| Picture::of(&game).card());
    let png = server.painter.run(Some((address, 0)), draw).await?;
    let headers =
        [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "public, max-age=86400")];
    Ok((headers, png).into_response())
}
