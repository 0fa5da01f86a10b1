#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

mod reading;
mod run;
mod writing;

pub use reading::{text, values};
pub use run::failure::{Ending, Failure, exit, harmless, note, say_at_terminal};
pub use run::{interrupt, limits, progress, units};
pub use writing::notation::{IMPOSSIBLE, Notation, Word};
pub use writing::{numbers, output, panels};

/// The programs of this workspace.
pub const PROGRAMS: [&str; 2] = ["shuttle", "clocks"];
