//! A class's bots, from the course site's zip to marks and feedback.
//!
//! This crate serves the `connect4` command. It offers no Rust API, and may change with any version.

#![allow(missing_docs, reason = "every item is hidden")]

mod archive;
mod assessment;
mod bot;
mod check;
mod class;
mod courses;
mod decisions;
mod error;
mod files;
mod formula;
mod grade;
mod gradebook;
mod harness;
mod knockout;
mod ladder;
mod machine;
mod marks;
mod matches;
mod memory;
mod outputs;
mod pages;
mod pairings;
mod pseudonyms;
mod referee;
mod reference;
mod review;
mod roster;
mod settings;
mod store;
mod submission;
mod transcripts;
mod venue;
mod work;

#[doc(hidden)]
pub use {
    archive::{Allowance, unpack},
    assessment::Status,
    check::{Check, Verdict},
    class::Class,
    courses::{COURSES, Course},
    error::ClassError,
    formula::{Figures, Formula},
    ladder::LADDER,
    marks::{Marked, Marks},
    roster::{Download, Member, Site, parsers},
    settings::Settings,
    submission::preparer,
    transcripts::{Case, cases, difference},
    work::{Event, Stage},
};
