#![doc = include_str!("../README.md")]

mod comments;
mod lines;
mod shown;
mod text;
mod vocabulary;
mod words;

pub use lines::{Ambiguity, Doubt, Line, Lines, Neighbours, Title};
pub use shown::{quoted, xml_escaped};
pub use text::{ARGUMENT_END, CountLine, Text, normalize};
pub use vocabulary::{Numbers, Size, Vocabulary, cells};
pub use words::{is_numbered_title, is_separator, is_worded, number, words};
