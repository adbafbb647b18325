//! A session as a games file: the setup in the header's settings, and a line for each game.

mod read;
mod write;

pub use read::{FiledSession, Origin, SessionReader};

const BEST_OF: &str = "best-of";
const CLOCK: &str = "clock";
const SWAP: &str = "swap";
const STARTED: &str = "started";
const STARTER: &str = "starter";
/// A JSON list with each player's spec.
const SPECS: &str = "specs";
const SEED: &str = "seed";

/// A header with any other setting is a tournament's.
const SETTINGS: [&str; 7] = [BEST_OF, CLOCK, SWAP, STARTED, STARTER, SPECS, SEED];
