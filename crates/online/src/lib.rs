//! The servers of `connect4`, and a client for rooms.
//!
//! `connect4 web` serves the page alone, and `connect4 serve` adds rooms. This crate offers no Rust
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
mod loopback;
mod page;
mod people;
mod pool;
mod room;
mod rooms;
mod routes;
mod secrets;
mod server;
mod store;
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
