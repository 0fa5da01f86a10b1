#![doc = include_str!("../README.md")]

mod ambiguity;
mod comments;
mod lines;
mod neighbours;
mod shown;
mod text;
mod titles;
mod vocabulary;
mod words;

pub use ambiguity::{Ambiguity, Doubt};
pub use lines::{Line, Lines, Title};
pub use neighbours::Neighbours;
pub use shown::{quoted, xml_escaped};
pub use text::{ARGUMENT_END, CountLine, Text, normalize};
pub use vocabulary::{Numbers, Size, Vocabulary, cells};
pub use words::{characters, is_numbered_title, is_separator, is_worded, number, words};
