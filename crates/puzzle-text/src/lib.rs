#![doc = include_str!("../README.md")]

// Each module uses only those before it in this list: shown, words, error, cells, text, rows, lines, boards.
mod boards;
mod cells;
mod error;
mod lines;
mod rows;
mod shown;
mod text;
mod words;

pub use boards::{Board, read, read_one};
pub use cells::{Cells, Frame, Shape, Spelling};
pub use error::{Error, Fault};
pub use rows::words_of;
pub use shown::{quoted, xml_escaped};
pub use text::{Text, normalize};
pub use words::{characters, is_digits, is_prose, number};
