#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

mod commands;
pub mod judge;
mod marking;
mod reading;
mod run;
mod writing;

pub use commands::{arguments, census, compare, generate};
pub use marking::{Flaw, Judge, check, replay};
pub use reading::{input, text, values};
pub use run::failure::{Ending, Failure, exit, note};
pub use run::{limits, units};
/// A value of a JSON key.
pub use serde_json::Value as Json;
pub use writing::notation::{Notation, Word};
pub use writing::{answers, output};
