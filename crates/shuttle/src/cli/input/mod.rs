//! From the command line to games.
//!
//! `source` finds the text, and `reader` makes `starts` of it: each is N or a board. `vocabulary` tells the
//! shared rule for titles and comments what those look like. The `flags` make a game of each start, and
//! `remarks` says how a board was read where that may surprise.

mod flags;
mod reader;
mod remarks;
mod source;
mod starts;
mod vocabulary;

pub(super) use flags::{PuzzleFlags, RuleFlags};
pub(super) use remarks::{Remarks, is_classic_row};
pub(super) use source::Source;
