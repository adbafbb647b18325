//! Takes connections, closes those whose clients fall silent, and reads bodies within limits.

use std::io;
use std::net::{IpAddr, TcpListener};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, Request, StatusCode, header};
use futures_util::{TryFutureExt, TryStreamExt, future};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio_io_timeout::TimeoutStream;

use crate::crowd::Crowd;
use crate::failure::{Failure, Result};
use crate::gate::Address;

/// How long a client may take to send a request's head, to send its body, or to go on reading.
const PATIENCE: Duration = Duration::from_secs(10);
/// A phone that leaves the network says nothing, and Linux would resend to it for a quarter of an hour.
#[cfg(target_os = "linux")]
const RESENDING_TIME: Duration = Duration::from_secs(30);
const LARGEST_HEAD: usize = 64 << 10;
/// The connections that may wait to be taken, as when every page comes back after a restart.
const BACKLOG: i32 = 4096;

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// Serves on this thread until `interrupted` is set. `start` comes first, and may spawn tasks.
pub fn run(
    listener: TcpListener,
    router: Router,
    most_per_address: Option<usize>,
    interrupted: &AtomicBool,
    start: impl Future<Output = ()>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    socket2::SockRef::from(&listener).listen(BACKLOG)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        start.await;
        let crowd = most_per_address.map(Crowd::new);
        tokio::spawn(accept(tokio::net::TcpListener::from_std(listener)?, router, crowd));
        while !interrupted.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    })
}

async fn accept(mut listener: tokio::net::TcpListener, router: Router, crowd: Option<Arc<Crowd>>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LARGEST_HEAD);
    loop {
        let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
        let ticket = match &crowd {
            Some(crowd) => match crowd.admit(Address::of(peer.ip(), &HeaderMap::new(), false)) {
                Some(ticket) => Some(Arc::new(ticket)),
                None => continue,
            },
            None => None,
        };
        // An event is small, and should not wait for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(RESENDING_TIME));
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(PATIENCE));
        let (routes, counted) = (TowerToHyperService::new(router.clone()), ticket.clone());
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(Peer(peer.ip()));
            let ticket = counted.clone();
            ticket.iter().for_each(|ticket| ticket.set_idle(false));
            routes.call(request).inspect_ok(move |response| match ticket {
                Some(ticket) if is_stream(response.headers()) => ticket.release(),
                Some(ticket) => ticket.set_idle(true),
                None => {}
            })
        });
        let serving = http.serve_connection(TokioIo::new(Box::pin(stream)), service);
        match ticket {
            Some(ticket) => drop(tokio::spawn(async move {
                future::select(serving, pin!(ticket.unwanted())).await;
            })),
            None => drop(tokio::spawn(serving)),
        }
    }
}

fn is_stream(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream")
}

/// `admit` is told the size of each part as it arrives, and may refuse it.
pub async fn read_body(
    body: Body,
    most: usize,
    mut admit: impl FnMut(usize) -> Result<()>,
) -> Result<Bytes> {
    let reading = async {
        let (mut parts, mut bytes) = (body.into_data_stream(), Vec::new());
        // A connection that has broken gets no answer anyway.
        while let Some(part) = parts.try_next().await.map_err(|_| late())? {
            if bytes.len() + part.len() > most {
                return Err(too_large(most));
            }
            admit(part.len())?;
            bytes.extend_from_slice(&part);
        }
        Ok(bytes.into())
    };
    tokio::time::timeout(PATIENCE, reading).await.map_err(|_| late())?
}

fn late() -> Failure {
    Failure::new(StatusCode::REQUEST_TIMEOUT, "too-slow", "the request did not arrive in time")
}

fn too_large(most: usize) -> Failure {
    let size =
        if most >= 1 << 20 { format!("{} MiB", most >> 20) } else { format!("{most} bytes") };
    let cause = format!("the request is over the limit of {size}");
    Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", cause)
}
