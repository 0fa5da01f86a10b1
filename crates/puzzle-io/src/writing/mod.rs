//! Moves and boards as text, and the files that they go to. It uses `run` and `reading`.

mod judge_file;
pub(crate) mod notation;
pub mod numbers;
pub mod output;
pub mod panels;
mod scratch;
mod sink;
