//! A room's states as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::Shared;
use super::extract::{self, Named};
use crate::failure::Result;
use crate::gate::{Address, StreamPass};
use crate::rooms::Presence;

/// A comment goes out after this long, so that a proxy keeps the stream and a client trusts it.
const QUIET_TIME: Duration = Duration::from_secs(15);

/// Streams the room. Each event is the whole state, and the first comes at once. With a seat's
/// token, that seat counts as connected.
#[utoipa::path(get, path = "/api/v1/rooms/{room}/events", params(("room" = String, Path)), security((), ("token" = [])),
    responses((status = 200, description = "Each `data` line is a State", body = String, content_type = "text/event-stream")))]
pub async fn stream(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Named(live): Named,
    headers: HeaderMap,
) -> Result<Response> {
    let seat = extract::seat(&live, &headers).await?;
    let pass = server.gate.admit_stream(address)?;
    let (presence, first) = live.attend(seat, server.options.limits.streams_per_room).await?;
    let events = stream::iter([first]).chain(stream::unfold((presence, pass), next));
    let headers = [("content-type", "text/event-stream"), ("x-accel-buffering", "no")];
    Ok((headers, Body::from_stream(events.map(Ok::<_, Infallible>))).into_response())
}

async fn next(
    (mut presence, pass): (Presence, StreamPass),
) -> Option<(Bytes, (Presence, StreamPass))> {
    let event = match tokio::time::timeout(QUIET_TIME, presence.news.changed()).await {
        Ok(changed) => changed.ok().and_then(|()| presence.news.borrow_and_update().clone())?,
        Err(_) => Bytes::from_static(b":\n\n"),
    };
    Some((event, (presence, pass)))
}
