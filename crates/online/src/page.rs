//! The page's files, and its requests to the engine, as both servers have them.

use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use connect4_web::{Engine, is_search, page_file};

use crate::aside;
use crate::connections::read_body;
use crate::failure::{Failure, Result, json_text};
use crate::pool::Pool;
use crate::workers::{Client, Workers};

const CONTENT_POLICY: &str =
    "default-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
const QUERY_THREADS: usize = 4;
/// A larger request holds a file.
const SMALL_REQUEST: usize = 64 << 10;
/// The memory for files on their way, in files of the largest size: in all, and for one address.
const MOST_UPLOADS: [usize; 2] = [8, 6];

pub struct PageApi {
    engine: Arc<Engine>,
    searches: Workers,
    queries: Workers,
    uploads: Arc<Pool>,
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
        let [in_all, per_address] = MOST_UPLOADS.map(|count| upload_size.saturating_mul(count));
        let uploads = Pool::new("uploads", in_all, most_waiting.and(Some(per_address)));
        Self { engine: Arc::new(engine), searches, queries, uploads, upload_size }
    }

    /// If the client goes, this future is dropped, which stops its search.
    pub async fn answer(&self, client: Client, body: Body) -> Result<Response> {
        let (mut share, mut size) = (self.uploads.share(client.map(|(address, _)| address)), 0);
        let admit = |part| {
            size += part;
            if size > SMALL_REQUEST { share.grow(part) } else { Ok(()) }
        };
        let request = read_body(body, self.upload_size, admit).await?;
        let is_search = match request.len() <= SMALL_REQUEST {
            true => is_search(&request),
            false => {
                let request = request.clone();
                aside(move || Ok(is_search(&request))).await?
            }
        };
        let (workers, engine) =
            (if is_search { &self.searches } else { &self.queries }, Arc::clone(&self.engine));
        let reply = workers
            .run(client, Box::new(move |host| engine.respond(&request, host).into()))
            .await?;
        String::from_utf8(reply).map(json_text).map_err(Failure::internal)
    }
}

pub async fn file(uri: Uri) -> Result<Response> {
    let (media_type, body) = page_file(uri.path()).ok_or(Failure::new(
        StatusCode::NOT_FOUND,
        "no-such-file",
        "there is no such file",
    ))?;
    Ok(([(header::CONTENT_TYPE, media_type)], body).into_response())
}

/// Keeps the page away from other sites, and a room's link out of their logs.
pub fn with_policies(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
        .headers_mut()
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-cache"));
    response
}
