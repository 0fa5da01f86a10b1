//! Verdicts on other people's answers. It uses `run`, `reading` and `writing`.
//!
//! `grade` turns an output into a `verdict`: it reads the `moves`, asks the `puzzle` about them, and looks
//! at their `layout`. Three subcommands call it: `check` on a file, `replay` for `show --moves`, and `judge`.
//!
//! `judge` gives each program a `mark` on a `suite` of tests, and prints a `report`. Each test is a `trial`:
//! a `command` that runs as a `process` in a `folder` of its own.

pub mod check;
mod command;
mod folder;
mod grade;
pub mod judge;
mod layout;
mod mark;
mod moves;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
mod puzzle;
pub mod replay;
mod report;
mod suite;
mod trial;
mod verdict;

pub use puzzle::{Flaw, Judge};
