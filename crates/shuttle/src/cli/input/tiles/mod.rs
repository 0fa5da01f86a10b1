//! Reads sliding tiles as they are posted.
//!
//! `rows` finds the rows of cells in a text, `blocks` decides which of them make a `board`, and `reader`
//! says what the numbers that stand alone mean. The library knows which cell is the hole.

mod blocks;
mod board;
mod preset;
mod reader;
mod rows;

pub(crate) use preset::Preset;
pub(super) use reader::{is_complete, read, read_one};
