//! Why a text is no board: a kind, a place and a cause.

use std::fmt;

use puzzle_text::{Ambiguity, Doubt, quoted};

use crate::RulesError;

/// Why a text could not be read. It displays as the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    cause: Cause,
    line: Option<usize>,
    /// The board of a batch that it is in, counting from 0.
    #[doc(hidden)]
    pub case: Option<usize>,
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("found {}, expected {expected}", quoted(.found))]
    NoPosition { found: String, expected: String },
    #[error("clock {clock} has {size} positions, so it cannot show {}", quoted(.found))]
    PastLastPosition { clock: usize, size: u16, found: String },
    #[error("found no board, expected its values")]
    NoBoard,
    #[error("found {}, expected {expected}", values(*.found))]
    TooFew { found: usize, expected: usize },
    #[error("found {}, expected only {expected}", values(*.found))]
    TooMany { found: usize, expected: usize },
    #[error("found {}, expected only one board", quoted(.found))]
    SecondBoard { found: String },
    #[error("the board ends in the middle of this line: expected {}", values(*.expected))]
    EndsMidLine { expected: usize },
    #[error("row {row} has {}, expected {expected}", values(*.found))]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("found {}, but the board above lacks {}", quoted(.found), values(*.lacking))]
    TitleInBoard { found: String, lacking: usize },
    #[error("found {}, expected {expected} or 1", values(*.found))]
    GoalLength { found: usize, expected: usize },
    #[error("its missing cells are not the board's")]
    GoalGaps,
    #[error("the number of cases is given as {stated}, but the batch has {found}")]
    CaseCount { stated: u64, found: usize },
    #[error("found {}, which could be a row, but other values stand alone", quoted(.found))]
    StrayRun { found: String },
    #[error("{} is in another encoding than the rest, or than was asked for", quoted(.found))]
    OtherEncoding { found: String },
    #[error("this board cannot be written in {0}: use steps")]
    UnfitEncoding(&'static str),
    #[error("{0}")]
    Rules(RulesError),
    #[error("{0}")]
    Doubt(Doubt),
}

fn values(count: usize) -> String {
    if count == 1 { "1 value".to_owned() } else { format!("{count} values") }
}

impl Cause {
    pub(super) fn no_position(found: &str, expected: impl fmt::Display) -> Self {
        Self::NoPosition { found: found.to_owned(), expected: expected.to_string() }
    }

    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self.into() }
    }
}

impl ReadError {
    /// What kind of thing is wrong.
    pub fn kind(&self) -> ReadErrorKind {
        use Cause::*;
        match self.cause {
            NoPosition { .. } | PastLastPosition { .. } => ReadErrorKind::Value,
            NoBoard | TooFew { .. } => ReadErrorKind::TooFew,
            TooMany { .. } | SecondBoard { .. } => ReadErrorKind::TooMany,
            EndsMidLine { .. } | RowLength { .. } | TitleInBoard { .. } => ReadErrorKind::Shape,
            GoalLength { .. } | GoalGaps | UnfitEncoding(_) | Rules(_) => ReadErrorKind::Shape,
            CaseCount { .. } | StrayRun { .. } => ReadErrorKind::Ambiguous,
            OtherEncoding { .. } | Doubt(_) => ReadErrorKind::Ambiguous,
        }
    }

    /// The line that it is on, counting from 1, unless it is about the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without the line.
    #[doc(hidden)]
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }

    pub(super) fn in_case(self, case: usize) -> Self {
        Self { case: Some(case), ..self }
    }

    pub(super) fn in_goal(self) -> Self {
        Self { line: None, is_in_goal: true, ..self }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { cause, line: None, case: None, is_in_goal: false }
    }
}

impl From<Ambiguity> for ReadError {
    fn from(ambiguity: Ambiguity) -> Self {
        Cause::Doubt(ambiguity.doubt).at(ambiguity.line)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}
