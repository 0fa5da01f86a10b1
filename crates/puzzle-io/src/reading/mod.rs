//! Turns a file into text. It uses `run`.

pub(crate) mod sources;
pub mod text;
pub mod values;
