//! The text of a puzzle and where it came from, so that an error can say where it is.

use std::fmt::Display;

use puzzle_text::{ARGUMENT_END, Text, normalize, quoted};

use crate::Failure;

/// The text of a puzzle, and where it came from.
#[derive(Debug)]
pub struct Values {
    content: String,
    /// `None` for the command line, which has neither lines nor titles.
    file: Option<String>,
}

impl Values {
    /// The normalized `content` of the file that messages call `name`.
    pub fn in_file(name: String, content: String) -> Self {
        Self { content, file: Some(name) }
    }

    /// Values given on the command line.
    pub fn in_arguments(arguments: &[String]) -> Self {
        let joined = arguments.join(&ARGUMENT_END.to_string());
        Self { content: normalize(&joined), file: None }
    }

    /// The text, for a reader.
    pub fn text(&self) -> Text<'_> {
        if self.file.is_some() { Text::file(&self.content) } else { Text::arguments(&self.content) }
    }

    /// The error for what was `found` on a `line`, in place of what was `expected`.
    pub fn unexpected(&self, line: usize, found: &str, expected: impl Display) -> Failure {
        self.error_at(Some(line), format_args!("found {}, expected {expected}", quoted(found)))
    }

    /// An error on a `line`, or in the input as a whole.
    pub fn error_at(&self, line: Option<usize>, cause: impl Display) -> Failure {
        Failure::Invalid(match (&self.file, line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: {cause}"),
            (Some(file), None) => format!("{file}: {cause}"),
            (None, _) => cause.to_string(),
        })
    }
}

/// Whether the input may hold many cases, and if not, what to say of values that are left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// `--batch` was given.
    Many,
    /// It was not, but it could be.
    One,
    /// This subcommand has no `--batch`.
    OnlyOne,
}

impl Cases {
    /// The end of a message about input that goes on after its first case.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Many => "",
            Self::One => "; for many cases, pass --batch",
            Self::OnlyOne => "; a subcommand takes one case, and has no --batch",
        }
    }

    /// Says which case, counting from 0, a `failure` is in, if there may be many.
    pub fn locate(self, index: usize, failure: Failure) -> Failure {
        if self == Self::Many {
            failure.within(format_args!("case {}", index + 1))
        } else {
            failure
        }
    }
}
