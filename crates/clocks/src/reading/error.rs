//! Why a text is no board of some rules.

use std::fmt;

use puzzle_text::{Error, Fault};

/// Why a text could not be read. It displays as the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    #[doc(hidden)]
    pub error: Error,
    #[doc(hidden)]
    pub is_in_goal: bool,
}

/// What kind of thing is wrong with a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A word is no position of its clock, or no move of a scramble.
    Value,
    /// The text ends before the board does.
    TooFew,
    /// The text goes on after the board.
    TooMany,
    /// The rows do not make a board of these rules.
    Shape,
    /// The text could be read in two ways.
    Ambiguous,
}

impl ReadError {
    /// What kind of thing is wrong.
    pub fn kind(&self) -> ReadErrorKind {
        match self.error.fault {
            Fault::NoCell { .. } | Fault::EmptyCell { .. } => ReadErrorKind::Value,
            Fault::TooFew { .. } | Fault::TooMany { .. } if self.is_in_goal => ReadErrorKind::Shape,
            Fault::NoBoard { .. } | Fault::TooFew { .. } => ReadErrorKind::TooFew,
            Fault::TooMany { .. } | Fault::SecondBoard { .. } | Fault::Counted => {
                ReadErrorKind::TooMany
            }
            Fault::RowLength { .. } | Fault::TooLarge(_) | Fault::Layout(_) => ReadErrorKind::Shape,
            Fault::Doubt(_) | Fault::CommentOrCell => ReadErrorKind::Ambiguous,
        }
    }

    /// The line that it is on, counting from 1, unless it is about the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.error.line
    }

    pub(super) fn in_goal(fault: Fault) -> Self {
        Self { error: fault.into(), is_in_goal: true }
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self { error, is_in_goal: false }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for ReadError {}
