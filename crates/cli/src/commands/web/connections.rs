//! Takes connections, and closes those whose clients fall silent.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio_io_timeout::TimeoutStream;

use crate::output;

/// How long a client may take to send a request's head, to send its body, or to go on reading.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// The browser keeps games and preferences by port, so the server comes back to the same few.
const USUAL_PORTS: std::ops::Range<u16> = 4444..4454;

pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let Some(port) = port else { return listen_on_usual_port() };
    bind(port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow::anyhow!("port {port} is in use: name another, or pass --port 0 for any")
        }
        _ => anyhow::Error::new(error).context(format!("cannot listen on port {port}")),
    })
}

fn listen_on_usual_port() -> Result<TcpListener> {
    let usual = USUAL_PORTS.into_iter().find_map(|port| bind(port).ok());
    let listener = usual.map_or_else(|| bind(0), Ok).context("cannot listen on 127.0.0.1")?;
    let (first, port) = (USUAL_PORTS.start, listener.local_addr()?.port());
    if port != first {
        output::warning(format!(
            "the usual port {first} is busy, so this is port {port}. The browser keeps games by \
             port: those played on {first} are safe, but are not listed here"
        ));
    }
    Ok(listener)
}

fn bind(port: u16) -> std::io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

pub async fn accept(mut listener: tokio::net::TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(PATIENCE));
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
    }
}
