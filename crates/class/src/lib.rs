//! A class's bots, from the course site's zip to marks and feedback.
//!
//! This crate serves the `connect4` command. It offers no Rust API, and may change with any version.

#![allow(missing_docs, reason = "the crate promises nothing")]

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

pub use archive::{Allowance, unpack};
pub use assessment::Status;
pub use check::{Check, Verdict};
pub use class::Class;
pub use courses::{COURSES, Course};
pub use error::ClassError;
pub use formula::{Figures, Formula};
pub use ladder::LADDER;
pub use marks::{Marked, Marks};
pub use roster::{Download, Member, Site, parsers};
pub use settings::Settings;
pub use submission::preparer;
pub use transcripts::{Case, cases, difference};
pub use work::{Event, Stage};
