//! The servers of `connect4`, and a client for rooms.
//!
//! `connect4 web` serves the page alone, and `connect4 serve` adds rooms and the club. This crate offers no Rust
//! API. What is promised is the HTTP API under `/api/v1`, and the database of rooms.

#![allow(missing_docs, reason = "the crate promises nothing")]

mod client;
mod connections;
mod crowd;
mod failure;
mod gate;
mod hub;
mod limits;
mod link;
mod lobby;
mod loopback;
mod page;
mod people;
mod pool;
mod preview;
mod room;
mod rooms;
mod routes;
mod secrets;
mod server;
mod store;
mod tournaments;
mod workers;

pub mod api;

pub use client::{Client, ClientError};
pub use connections::run as serve_router;
pub use limits::{AddressLimits, Limits};
pub use link::Link;
pub use loopback::serve_on_loopback;
pub use server::{Options, Server};
pub use store::{Change, Row, Store, StoreError, StoredGames};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No lock here guards a state that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` to its end even if the client hangs up, which must not stop a change between the
/// disk and the memory.
async fn uninterrupted<T: Send + 'static>(
    work: impl Future<Output = failure::Result<T>> + Send + 'static,
) -> failure::Result<T> {
    tokio::spawn(work).await.map_err(failure::Failure::internal)?
}

/// Runs `work` on another thread, so that it holds up nobody's moves.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> failure::Result<T> + Send + 'static,
) -> failure::Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(failure::Failure::internal)?
}
