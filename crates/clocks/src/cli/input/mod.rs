//! From flags and text to puzzles.
//!
//! `flags` and `rules_file` give the rules. Boards in digits are read by `numbers` and `boards`; those
//! in symbols, or whose shape is their own, by `symbolic` and `shapes`. Rubik's Clock also takes `scrambles`.
//! `source` chooses among them, and gives a `setting`.

mod boards;
mod encoding;
mod flags;
mod layout;
mod numbers;
mod rules_file;
mod scrambles;
mod setting;
mod shapes;
mod source;
mod symbolic;

pub(super) use flags::RuleFlags;
pub(super) use setting::Setting;
pub(super) use source::Source;
