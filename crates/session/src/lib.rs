//! People and programs at a board: the match, its clocks, the swap, offers, undo and variations.
//!
//! This crate serves the front ends of `connect4`. It offers no Rust API, and may change with any
//! version. It does no I/O and reads no clock: whoever acts says what time it is.
//!
//! A *player* is a place in the match, counted from 0, and never changes. A *seat* is a place in
//! one game's order of play, and so a colour of disc.

#![allow(missing_docs, reason = "every item is hidden")]

mod action;
mod games_file;
mod participant;
mod round;
mod session;
mod setup;
mod situation;
mod step;
mod stopwatch;
mod stored;
mod study;
mod swap;
mod tree;

#[doc(hidden)]
pub use {
    action::{Action, Event, Offer, OfferKind, Refusal},
    games_file::{FiledSession, Origin, SessionReader},
    participant::Participant,
    round::{Round, Variation},
    session::Session,
    setup::{Setup, SetupError},
    situation::{Ending, Situation, Stage},
    step::Fault,
    stored::LoadError,
    study::{Study, StudyError},
    tree::NodeId,
};
