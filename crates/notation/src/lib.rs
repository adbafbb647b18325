//! Positions and games as text.
//!
//! This is a part of `connect4-engine`, which is the crate to depend on. It promises nothing itself.

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

#[cfg(feature = "std")]
pub mod encoding;
#[cfg(feature = "std")]
pub mod games_file;
pub mod positions;
