#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

pub mod answers;
pub mod arguments;
pub mod census;
pub mod check;
pub mod compare;
mod failure;
pub mod generate;
pub mod input;
mod interrupt;
pub mod limits;
mod marking;
mod numbers;
pub mod output;
mod progress;
pub mod text;
pub mod units;
pub mod values;
mod verdict;

pub use failure::{Ending, Failure, exit, note};
