//! Reads sliding tiles as they are posted.
//!
//! `rows` finds the rows of cells in a text, past the titles that the `vocabulary` shows. `blocks` decides
//! which rows make a `board`, `reader` says what the numbers that stand alone mean, and `remarks` notes what
//! may surprise. The library knows which cell is the hole.

mod blocks;
mod board;
mod preset;
mod reader;
mod remarks;
mod rows;
mod vocabulary;

pub(crate) use preset::Preset;
pub(super) use reader::{is_complete, read, read_one};
