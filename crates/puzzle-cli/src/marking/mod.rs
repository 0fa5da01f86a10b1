//! Verdicts on other people's answers. It uses `run`, `reading` and `writing`.
//!
//! `grade` turns an output into a `verdict`. Three subcommands call it: `check` on a file, `replay` for
//! `show --moves`, and `judge` on what a program prints in a `trial`: a `command` that runs as a
//! `process` in a `folder` of its own.

pub mod check;
mod command;
mod folder;
mod grade;
pub mod judge;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
pub mod replay;
mod trial;
mod verdict;

pub use grade::{Flaw, Judge};
