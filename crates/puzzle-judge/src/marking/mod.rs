//! Verdicts on other people's answers.
//!
//! `grade` turns an output into a `verdict`: it reads the `moves`, asks the `puzzle` about them, and looks
//! at their `layout`. Three subcommands call it: `check` on a file, `replay` for `show --moves`, and `judge`.

pub mod check;
pub(crate) mod grade;
mod layout;
mod moves;
pub mod protocols;
mod puzzle;
pub mod replay;
pub(crate) mod verdict;

pub use puzzle::{Best, Flaw, Judge};
