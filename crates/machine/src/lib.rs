//! What the engine asks of the computer: memory, threads, time, and files that have one writer.
//!
//! This is a part of `connect4-engine`, which is the crate to depend on. It promises nothing itself.

mod claims;
pub mod exclusive;
pub mod memory_limit;
mod pages;
pub mod parallel;
pub mod play_time;
mod prefetch;

pub use claims::Claims;
pub use pages::Pages;
pub use prefetch::prefetch;
