//! From the command line to games.
//!
//! `source` finds the text, and `reader` makes `starts` of it: each is N or a board. `written` tells those
//! two apart, and `vocabulary` describes them to the shared rule for titles and comments. Under the preset,
//! `tiles` reads in their place. The `flags` give a `setting`, which makes a game of each start, and
//! `remarks` says how a board was read where that may surprise. `trays` has the small questions about a
//! board that they all ask.

mod flags;
mod reader;
mod remarks;
mod setting;
mod source;
mod starts;
mod tiles;
mod trays;
mod vocabulary;
mod written;

pub(super) use flags::{PuzzleFlags, RuleFlags};
pub(super) use remarks::{Remarks, is_classic_row};
pub(super) use setting::Setting;
pub(super) use source::Source;
