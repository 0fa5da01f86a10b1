//! Why a text is no board: a fault and its place.

use std::fmt::{self, Display};

use crate::shown::quoted;

/// What is wrong with a text, and where. It displays as the line and the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub fault: Fault,
    /// The line, counting from 1, unless it is about the text as a whole.
    pub line: Option<usize>,
    /// The index of the board that it is in.
    pub case: Option<usize>,
}

/// What is wrong with a text. It displays as a message for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Fault {
    #[error("found {}, expected {expected}", quoted(.found))]
    NoCell { found: String, expected: String },
    #[error("cell {column} of row {row} is empty, expected {expected}")]
    EmptyCell { row: usize, column: usize, expected: String },
    #[error("found no board, expected {expected}")]
    NoBoard { expected: String },
    #[error("found {}, expected {expected}", values(*.found))]
    TooFew { found: usize, expected: usize },
    #[error("found {}, expected only {expected}", values(*.found))]
    TooMany { found: usize, expected: usize },
    #[error("found {}, expected one case only", quoted(.found))]
    SecondBoard { found: String },
    #[error("found the number of cases, expected one case only")]
    Counted,
    #[error("row {row} has {}, expected {expected}", values(*.found))]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("the board has more than {0} cells, which is the limit")]
    TooLarge(usize),
    /// The cells are right, but do not lie as those of a board do.
    #[error("{0}")]
    Layout(String),
    #[error(
        "found `#` where a cell would stand. If it opens a comment, add a word to it; if it is a cell, write it as the others"
    )]
    CommentOrCell,
    /// The text has two readings, and the message says how to write each.
    #[error("{0}")]
    Doubt(String),
}

fn values(count: usize) -> String {
    if count == 1 { "1 value".to_owned() } else { format!("{count} values") }
}

impl Fault {
    /// The word that was `found` is not what was `expected`.
    pub fn no_cell(found: &str, expected: impl Display) -> Self {
        Self::NoCell { found: found.to_owned(), expected: expected.to_string() }
    }

    /// The cells do not lie as those of a board do, for this `cause`.
    pub fn layout(cause: impl Display) -> Self {
        Self::Layout(cause.to_string())
    }

    /// The `subject` could be read in either way. Each is a meaning, such as "a title", and what to do so that the
    /// text means just that.
    pub fn doubt(
        subject: impl Display,
        [first, for_first]: [&str; 2],
        [second, for_second]: [&str; 2],
    ) -> Self {
        Self::Doubt(format!(
            "{subject} could be {first}, or {second}. For the first, {for_first}. For the second, {for_second}"
        ))
    }

    /// The error for this fault on a `line`.
    pub fn at(self, line: usize) -> Error {
        Error { fault: self, line: Some(line), case: None }
    }
}

impl Error {
    /// The same error, on this `line` unless it has one.
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// The same error, in the board at this index unless it has one.
    #[must_use]
    pub fn in_case(self, case: usize) -> Self {
        Self { case: self.case.or(Some(case)), ..self }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self { fault, line: None, case: None }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for Error {}
