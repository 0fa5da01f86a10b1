//! From a file to text, and from text to values. It uses `run`.

pub mod input;
pub mod text;
pub mod values;
