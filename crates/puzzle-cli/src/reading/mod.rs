//! From a file to text, and from text to values. It uses `run`.

pub mod input;
pub(crate) mod sources;
pub mod text;
pub mod values;
