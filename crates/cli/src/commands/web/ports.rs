//! The port of the local server.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use crate::output;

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
