//! A class's bots, from the course site's zip to marks and feedback.
//!
//! This crate serves the `connect4` command. It offers no Rust API, and may change with any version.

#![allow(missing_docs, reason = "every item is hidden")]

mod archive;
mod assessment;
mod bot;
mod check;
mod class;
mod decisions;
mod error;
mod files;
mod formula;
mod gradebook;
mod knockout;
mod ladder;
mod marks;
mod matches;
mod outputs;
mod pages;
mod pairings;
mod pseudonyms;
mod roster;
mod settings;
mod store;
mod submission;
mod work;

#[doc(hidden)]
pub use {
    archive::{Allowance, unpack},
    assessment::Status,
    check::{Check, Verdict},
    class::Class,
    error::ClassError,
    formula::Formula,
    ladder::LADDER,
    marks::{Marked, Marks},
    roster::{Download, Member, Site, parsers},
    settings::Settings,
    submission::{is_agent_file, preparer},
    work::{Event, Stage},
};
