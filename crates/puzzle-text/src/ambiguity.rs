//! Why a line is refused.

use std::fmt;

use crate::shown::quoted;

/// A line that could be data, and could be meant to be skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    /// Its number, counting from 1.
    pub line: usize,
    /// What else it could be.
    pub doubt: Doubt,
}

/// Why a line is not skipped. It displays as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A `#` stands where a cell would.
    CommentOrCell,
    /// This error of a spreadsheet, which opens with `#`, stands where a cell would.
    SpreadsheetError(&'static str),
    /// This text has a board's number of words.
    TitleOrBoard(String),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CommentOrCell => f.write_str(
                "found `#` where a cell would stand. If it opens a comment, add a word to it",
            ),
            Self::SpreadsheetError(error) => {
                write!(f, "found `{error}`, a spreadsheet's error, where a cell would stand")
            }
            Self::TitleOrBoard(line) => write!(
                f,
                "found {}, which has a board's number of words but is no board. If it is a title, put `#` before it",
                quoted(line)
            ),
        }
    }
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.doubt)
    }
}

impl std::error::Error for Ambiguity {}
