//! Answers, and the files that they go to. It uses `run` and `reading`.

pub mod answers;
mod judge_file;
pub(crate) mod notation;
pub mod numbers;
pub mod output;
mod scratch;
mod sink;
