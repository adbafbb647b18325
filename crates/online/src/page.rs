//! The page's files, and its requests to the engine, as both servers have them.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use connect4_web::{Engine, is_search, page_file};
use tokio::sync::Semaphore;

use crate::connections::read_body;
use crate::failure::{Failure, Result};
use crate::workers::{Client, Workers};

const CONTENT_POLICY: &str =
    "default-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
const QUERY_THREADS: usize = 4;
/// A larger request holds a file. Only a few of those are in memory at a time.
const SMALL_REQUEST: u64 = 64 << 10;
const MOST_LARGE_REQUESTS: usize = 4;

pub struct PageApi {
    engine: Arc<Engine>,
    searches: Workers,
    queries: Workers,
    large_requests: Semaphore,
    upload_size: usize,
}

impl PageApi {
    pub fn new(
        engine: Engine,
        searches: Workers,
        most_waiting: Option<usize>,
        upload_size: usize,
    ) -> Self {
        let queries = Workers::start(QUERY_THREADS, most_waiting, false);
        let large_requests = Semaphore::new(MOST_LARGE_REQUESTS);
        Self { engine: Arc::new(engine), searches, queries, large_requests, upload_size }
    }

    /// If the client goes, this future is dropped, which stops its search.
    pub async fn answer(&self, client: Client, body: Body) -> Result<Response> {
        let is_small = body.size_hint().upper().is_some_and(|size| size <= SMALL_REQUEST);
        let _turn = if is_small { None } else { self.large_requests.acquire().await.ok() };
        let request = read_body(body, self.upload_size).await?;
        let is_search = match is_small {
            true => is_search(&request),
            false => {
                let request = request.clone();
                tokio::task::spawn_blocking(move || is_search(&request))
                    .await
                    .map_err(Failure::internal)?
            }
        };
        let (workers, engine) =
            (if is_search { &self.searches } else { &self.queries }, Arc::clone(&self.engine));
        let reply =
            workers.run(client, Box::new(move |host| engine.respond(&request, host))).await?;
        Ok(([(header::CONTENT_TYPE, "application/json")], reply).into_response())
    }
}

pub async fn file(uri: Uri) -> Result<Response> {
    let (media_type, body) = page_file(uri.path())
        .ok_or(Failure::new(StatusCode::NOT_FOUND, "there is no such file"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], body).into_response())
}

/// Keeps the page away from other sites, and a room's link out of their logs.
pub fn with_policies(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
