#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

mod reading;
mod run;
mod writing;

pub use reading::{input, text, values};
pub use run::failure::{Ending, Failure, exit, harmless, note};
pub use run::{interrupt, limits, progress, units};
/// A value of a JSON key.
pub use serde_json::Value as Json;
pub use writing::notation::{Notation, Word};
pub use writing::{answers, numbers, output};

/// The programs of this workspace.
pub const PROGRAMS: [&str; 2] = ["shuttle", "clocks"];
