//! From the command line to games.
//!
//! `source` finds the text, and the crate `puzzle-text` finds its boards. `pieces` makes `starts` of them,
//! each of which is N or a board; under the `preset`, `tiles` does. The `flags` give a `setting`, which makes a
//! game of each start, unless one of the `doubts` is left. `trays` has the small questions about a board that
//! they all ask.

mod doubts;
mod flags;
mod pieces;
mod preset;
mod setting;
mod source;
mod starts;
mod tiles;
mod trays;

pub(super) use flags::{PuzzleFlags, RuleFlags};
pub(super) use setting::Setting;
pub(super) use source::Source;
