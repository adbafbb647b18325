//! The browser page of `connect4`, and the one JSON-in, JSON-out function behind it.
//!
//! This crate serves the `connect4` program, the static site and the npm package. It offers no Rust
//! API, and its requests may change with any version.

#![allow(missing_docs, reason = "the crate promises nothing")]

mod engine;
mod idle_players;
mod matches;
#[cfg(any(target_family = "wasm", test))]
mod package;
#[cfg(not(target_family = "wasm"))]
mod page;
mod pictures;
mod position;
mod requests;
mod settings;
mod study;
#[cfg(test)]
mod tests;
mod view;
#[cfg(target_family = "wasm")]
mod wasm;

pub use engine::Engine;
pub use matches::linked_board;
#[cfg(not(target_family = "wasm"))]
pub use page::page_file;
pub use position::MAX_SEATS;
pub use requests::is_search;
pub use settings::{Factory, RoomLinks, Settings};

/// A result whose error is meant for the person at the page.
type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// Declares types that cross to JavaScript, and so into its generated declarations.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}
use wire;
