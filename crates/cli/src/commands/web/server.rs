//! HTTP on loopback: the page's files, and its requests to the engine.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use connect4_web::{Engine, is_search, page_file};
use tokio::sync::Semaphore;

use super::connections::{PATIENCE, accept};
use super::guard::guard;

/// Room for the largest file that the page opens, in Base64.
const MAX_BODY: usize = 12 << 20;
/// More searches wait their turn, which caps their memory.
const MAX_SEARCHES: usize = 3;
const MAX_QUERIES: usize = 4;

struct Shared {
    engine: Engine,
    searches: Arc<Semaphore>,
    queries: Arc<Semaphore>,
}

/// Serves until `interrupted` is set, then stops every search and drops the engine with its bots.
pub fn serve(listener: TcpListener, engine: Engine, interrupted: &AtomicBool) -> io::Result<()> {
    let shared = Shared {
        engine,
        searches: Arc::new(Semaphore::new(MAX_SEARCHES)),
        queries: Arc::new(Semaphore::new(MAX_QUERIES)),
    };
    let router = Router::new()
        .route("/api", post(api))
        .fallback(get(file))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(shared));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(accept(listener, router));
        while !interrupted.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    })
}

async fn file(uri: Uri) -> Response {
    match page_file(uri.path()) {
        Some((media_type, body)) => ([(header::CONTENT_TYPE, media_type)], body).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such file").into_response(),
    }
}

async fn api(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let Ok(body) = tokio::time::timeout(PATIENCE, Bytes::from_request(request, &())).await else {
        return (StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time").into_response();
    };
    let body = match body {
        Ok(body) => body,
        Err(error) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let reason = format!("the request is over the limit of {} MiB", MAX_BODY >> 20);
            return (error.status(), reason).into_response();
        }
        Err(error) => return error.into_response(),
    };
    let queue = if is_search(&body) { &shared.searches } else { &shared.queries };
    let turn = Arc::clone(queue).acquire_owned().await;
    // When the client goes, this future is dropped, and `_stop` with it.
    let stop = Arc::new(AtomicBool::new(false));
    let _stop = SetOnDrop(Arc::clone(&stop));
    let work = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        shared.engine.respond(&body, &*stop)
    });
    match work.await {
        Ok(reply) => ([(header::CONTENT_TYPE, "application/json")], reply).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

struct SetOnDrop(Arc<AtomicBool>);

impl Drop for SetOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
