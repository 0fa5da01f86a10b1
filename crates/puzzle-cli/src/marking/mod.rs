//! Verdicts on other people's answers. It uses `run`, `reading` and `writing`.
//!
//! `grade` turns an output into a `verdict`. Three subcommands call it: `check` on a file, `replay` for
//! `show --moves`, and `judge` on what a program prints in a `trial`.

pub mod check;
mod grade;
pub mod judge;
mod process;
pub mod replay;
mod trial;
mod verdict;

pub use grade::{Flaw, Judge};
