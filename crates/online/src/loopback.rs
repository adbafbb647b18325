//! The server of `connect4 web`, which serves one person and keeps other sites away.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use connect4_web::Engine;

use crate::connections;
use crate::failure::Failure;
use crate::page::{self, PageApi};
use crate::workers::Workers;

/// Room for the largest file that the page opens, in Base64.
const UPLOAD_SIZE: usize = 12 << 20;
/// More searches wait their turn, which caps their memory.
const SEARCH_THREADS: usize = 3;

/// Serves until `interrupted` is set, then stops every search and drops the engine with its bots.
pub fn serve_on_loopback(
    listener: TcpListener,
    engine: Engine,
    interrupted: &AtomicBool,
) -> io::Result<()> {
    let api = PageApi::new(engine, Workers::start(SEARCH_THREADS, None, false), None, UPLOAD_SIZE);
    let answer = async |State(api): State<Arc<PageApi>>, body: Body| api.answer(None, body).await;
    let router = Router::new()
        .route("/api", post(answer))
        .fallback(get(page::file))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(api));
    connections::run(listener, router, None, interrupted, async {})
}

async fn guard(request: Request, next: Next) -> Response {
    page::with_policies(match refusal(request.headers()) {
        Some(reason) => Failure::new(StatusCode::FORBIDDEN, "foreign", reason).into_response(),
        None => next.run(request).await,
    })
}

/// A foreign Host is how DNS rebinding looks. The port is free, so that a tunnel may change it.
fn refusal(headers: &HeaderMap) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return Some("the Host must be 127.0.0.1 or localhost");
    }
    let own_origin = format!("http://{host}");
    let is_foreign = headers.get_all(header::ORIGIN).iter().any(|origin| origin != &own_origin);
    is_foreign.then_some("the Origin must be this server's own page")
}
