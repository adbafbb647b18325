//! Takes connections, closes those whose clients fall silent, and reads bodies within limits.

use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{Request, StatusCode};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio_io_timeout::TimeoutStream;

use crate::failure::{Failure, Result};

/// How long a client may take to send a request's head, to send its body, or to go on reading.
const PATIENCE: Duration = Duration::from_secs(10);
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
    interrupted: &AtomicBool,
    start: impl Future<Output = ()>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    socket2::SockRef::from(&listener).listen(BACKLOG)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        start.await;
        tokio::spawn(accept(tokio::net::TcpListener::from_std(listener)?, router));
        while !interrupted.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    })
}

async fn accept(mut listener: tokio::net::TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LARGEST_HEAD);
    loop {
        let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
        // An event is small, and should not wait for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(PATIENCE));
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(Peer(peer.ip()));
            routes.call(request)
        });
        tokio::spawn(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
    }
}

pub async fn read_body(body: Body, most: usize) -> Result<Bytes> {
    let size =
        if most >= 1 << 20 { format!("{} MiB", most >> 20) } else { format!("{most} bytes") };
    let too_large = || {
        Failure::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the request is over the limit of {size}"),
        )
    };
    let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time");
    // The only other failure is a broken connection, which no answer reaches.
    tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, most))
        .await
        .map_err(late)?
        .map_err(|_| too_large())
}
