#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

mod build;
mod confine;
mod exam;
mod excerpt;
mod fault;
mod flags;
mod hints;
mod language;
mod mark;
mod marking;
mod messages;
mod order;
mod program;
mod report;
mod roll;
mod run;
mod suite;
mod tokens;

pub use flags::JudgeFlags;
pub use marking::{Best, Flaw, Judge, check, protocols, replay};
pub use run::serve_if_asked;
pub use suite::file_stem;
