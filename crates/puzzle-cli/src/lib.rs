#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

pub mod arguments;
pub mod census;
pub mod compare;
pub mod generate;

pub use puzzle_io::{
    Ending, Failure, Json, Notation, Word, answers, exit, input, limits, note, output, text, units,
    values,
};
pub use puzzle_judge::{Flaw, Judge, JudgeFlags, check, replay};
