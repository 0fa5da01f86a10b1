#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, worded for the user")]

// A program implements the trait in `app`, and calls `run`. That parses the `arguments`, and starts one of the
// `subcommands`. Those find their puzzle in a `source`, solve it by a `method`, and have an `examiner` mark
// other people's moves. `generate` and `judge` have their tests from `suite`.
mod app;
mod arguments;
mod examiner;
mod method;
mod source;
mod subcommands;
mod suite;

pub use app::{
    Answer, App, Case, Dice, Explanation, Help, Inquiry, Keys, OfRules, Prompt, Question, Row,
    Solution, Steps, Test, Unsolved,
};
pub use arguments::run;
pub use method::one_of;
pub use puzzle_io::limits::LimitFlags;
pub use puzzle_io::output::Highlight;
pub use puzzle_io::panels::write_panels;
pub use puzzle_io::values::{Cases, Values};
pub use puzzle_io::{Failure, Notation, Word, note, say_at_terminal, text, units};
pub use puzzle_judge::Flaw;
pub use puzzle_judge::replay::MARK;
/// A value of a JSON key.
pub use serde_json::Value as Json;
