//! Server-sent events: those of one room, of one tournament, and of all that concerns a person.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::Uri;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::Shared;
use super::extract::{Attended, Caller, Visit, has_flag, parameter};
use super::rooms::state_json;
use crate::api::{PersonEvent, Status, WallEvent};
use crate::failure::{Failure, Result, to_json};
use crate::gate::Address;
use crate::hub::{Audience, Letter, Mailbox};
use crate::people::Span;

/// A comment goes out after this long, so that a proxy keeps the stream and a client trusts it.
const QUIET_TIME: Duration = Duration::from_secs(15);
const MOST_WATCHED: usize = 100;

/// Streams the room. Each event is the whole state, and the first comes at once. With a token that
/// acts for a seat, that seat counts as connected.
#[utoipa::path(get, path = "/api/v1/rooms/{room}/events", params(("room" = String, Path)), security((), ("token" = [])),
    responses((status = 200, description = "Each `data` line is a State", body = String, content_type = "text/event-stream")))]
pub async fn stream(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Visit { live, token, seat }: Visit,
    uri: Uri,
) -> Result<Response> {
    if let (Some(token), None) = (token, seat) {
        server.people.greet(&token).await?.ok_or_else(Failure::no_seat)?;
    }
    let (share, mailbox, id) =
        (server.gate.admit_stream(address)?, Arc::default(), live.id.clone());
    let audience = seat.map_or(Audience::Spectators(id.clone()), |seat| Audience::Seat(id, seat));
    let subscription = server.around.hub.subscribe(audience, &mailbox)?;
    live.tell(&mailbox).await;
    let with_session = has_flag(&uri, "session");
    Ok(events(None, mailbox, (share, subscription, live), move |letter| match letter {
        Letter::Changed(news) => vec![state_json(&news, seat, with_session)],
        _ => Vec::new(),
    }))
}

/// Streams the tournament. Each event is the whole state, and the first comes at once.
#[utoipa::path(get, path = "/api/v1/tournaments/{tournament}/events",
    params(("tournament" = String, Path), ("boards" = Option<bool>, Query, description = "Makes each event a WallEvent, and adds the states of its rooms")),
    responses((status = 200, description = "Each `data` line is a Tournament", body = String, content_type = "text/event-stream")))]
pub async fn stream_of_tournament(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Attended(director): Attended,
    uri: Uri,
) -> Result<Response> {
    let (share, mailbox, hub) =
        (server.gate.admit_stream(address)?, Arc::<Mailbox>::default(), &server.around.hub);
    let mut subscriptions = vec![hub.subscribe(Audience::Table(director.id.clone()), &mailbox)?];
    mailbox.put(Letter::Tournament(director.bulletin()));
    let with_boards = has_flag(&uri, "boards");
    if with_boards {
        subscriptions.push(hub.subscribe(Audience::Boards(director.id.clone()), &mailbox)?);
        director.tell_boards(&mailbox).await;
    }
    Ok(events(None, mailbox, (share, subscriptions, director), move |letter| match letter {
        Letter::Tournament(bulletin) if !with_boards => vec![bulletin.json().into()],
        Letter::Tournament(bulletin) => vec![bulletin.json_for_wall()],
        Letter::Changed(news) => vec![to_json(&WallEvent::Room(&news.state))],
        Letter::Expired(room) => vec![to_json(&WallEvent::Expired { room })],
        Letter::Seek(_) => Vec::new(),
    }))
}

/// Streams all of a person's rooms, tournaments, challenges and seeks. The person counts as connected
/// in each room. The first event is the person.
#[utoipa::path(get, path = "/api/v1/me/events", security(("token" = [])),
    params(("watch" = Option<String>, Query, description = "The ids of further rooms to hear of, with commas between them"),
        ("stay" = Option<bool>, Query, description = "Lists a bot in the lobby while the stream is open, and leaves out the rooms and games that have ended")),
    responses((status = 200, description = "Each `data` line is a PersonEvent", body = String, content_type = "text/event-stream")))]
pub async fn stream_of_person(
    State(server): Shared,
    Extension(address): Extension<Address>,
    Caller(person): Caller,
    uri: Uri,
) -> Result<Response> {
    let watch = parameter(&uri, "watch").unwrap_or_default();
    let watched = Vec::from_iter(watch.split_terminator(','));
    if watched.len() > MOST_WATCHED {
        return Err(Failure::invalid(format!("a stream watches {MOST_WATCHED} rooms at most")));
    }
    let (share, mailbox, hub) =
        (server.gate.admit_stream(address)?, Arc::default(), &server.around.hub);
    let mut subscriptions = vec![hub.subscribe(Audience::Person(person.id.clone()), &mailbox)?];
    let stays = has_flag(&uri, "stay");
    if stays {
        server.lobby()?.host(&person)?;
    }
    let me = server.overview(person, if stays { Span::Present } else { Span::All }).await?;
    // Only a room that is in memory tells who comes and goes.
    for room in me.rooms.iter().filter(|room| room.state.status == Status::Playing) {
        server.rooms.find(&room.state.room).await?;
    }
    let mut lives = Vec::new();
    for id in watched {
        // One room that is gone or crowded must not cost the others their stream.
        let Ok(Some(live)) = server.rooms.find(id).await else { continue };
        if !me.rooms.iter().any(|own| own.state.room == id) {
            subscriptions.extend(hub.subscribe(Audience::Spectators(id.into()), &mailbox));
        }
        lives.push(live);
    }
    let (id, with_session) = (me.person.clone(), has_flag(&uri, "session"));
    let first = to_json(&PersonEvent::Me(me.into()));
    let watched = Vec::from_iter(lives.iter().map(|live| live.id.clone()));
    Ok(events(Some(first), mailbox, (share, subscriptions, lives), move |letter| {
        personal(letter, &id, &watched, with_session).iter().map(to_json).collect()
    }))
}

fn personal(
    letter: Letter,
    person: &str,
    watched: &[String],
    with_session: bool,
) -> Vec<PersonEvent> {
    match letter {
        Letter::Changed(news) => {
            let room =
                || PersonEvent::Room(news.for_seat(news.seat_of(person), with_session).into());
            if news.state.challenge.as_ref().is_none_or(|kept| kept.member.person != person) {
                return vec![room()];
            }
            let challenge = PersonEvent::Challenge(news.state.clone().into());
            [challenge].into_iter().chain(watched.contains(&news.state.room).then(room)).collect()
        }
        Letter::Expired(room) => vec![PersonEvent::Expired { room }],
        Letter::Tournament(bulletin) => Vec::from_iter(
            bulletin.for_person(person).map(|own| PersonEvent::Tournament(own.into())),
        ),
        Letter::Seek(sought) => vec![PersonEvent::Seek(sought)],
    }
}

/// The events of each letter, until `word` has none for one. `held` lives as long as the stream.
fn events(
    first: Option<String>,
    mailbox: Arc<Mailbox>,
    held: impl Send + 'static,
    word: impl Fn(Letter) -> Vec<String> + Send + 'static,
) -> Response {
    let event = |json: String| format!("data: {json}\n\n");
    let later = stream::unfold((mailbox, held, word), move |(mailbox, held, word)| async move {
        let text = match tokio::time::timeout(QUIET_TIME, mailbox.next()).await {
            Ok(letter) => word(letter).into_iter().map(event).reduce(|all, next| all + &next)?,
            Err(_) => ":\n\n".into(),
        };
        Some((text, (mailbox, held, word)))
    });
    let texts = stream::iter(first.map(event)).chain(later).map(Ok::<_, Infallible>);
    let headers = [("content-type", "text/event-stream"), ("x-accel-buffering", "no")];
    (headers, Body::from_stream(texts)).into_response()
}
