//! Finds the input, and turns it into text. It uses `run`.

pub mod input;
pub(crate) mod sources;
pub mod text;
pub mod values;
