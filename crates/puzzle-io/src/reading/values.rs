//! The text of a puzzle and where it came from, so that an error can say where it is.

use std::path::Path;

use puzzle_text::{Error, Fault, Text, normalize};

use super::text;
use crate::Failure;

/// The text of a puzzle, and where it came from.
#[derive(Debug)]
pub struct Values {
    content: String,
    /// `None` for the command line, whose lines have no numbers.
    file: Option<String>,
    has_several_arguments: bool,
}

impl Values {
    /// The normalized `content` of the file that messages call `name`.
    pub fn in_file(name: String, content: String) -> Self {
        Self { content, file: Some(name), has_several_arguments: false }
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Ok(Self::in_file(text::name(path), text::read(path)?))
    }

    /// Values given on the command line.
    pub fn in_arguments(arguments: &[String]) -> Self {
        let content = normalize(&arguments.join("\n"));
        Self { content, file: None, has_several_arguments: arguments.len() > 1 }
    }

    /// The text, for a reader.
    pub fn text(&self) -> Text<'_> {
        Text { content: &self.content, are_arguments: self.has_several_arguments }
    }

    /// The failure for an `error` in the text, which may hold so many `cases`. Any `advice` ends its message.
    pub fn failure(&self, error: &Error, cases: Cases, advice: &str) -> Failure {
        let goes_on = matches!(
            error.fault,
            Fault::TooMany { .. } | Fault::SecondBoard { .. } | Fault::Counted
        );
        let on_cases = if goes_on { cases.advice() } else { "" };
        let cause = format!("{}{on_cases}{advice}", error.fault);
        let failure = Failure::Invalid(match (&self.file, error.line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: {cause}"),
            (Some(file), None) => format!("{file}: {cause}"),
            (None, _) => cause,
        });
        match error.case {
            Some(case) => cases.locate(case, failure),
            None => failure,
        }
    }
}

/// Whether the input may hold many cases, and if not, what to say of values that are left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// `--batch` was given.
    Many,
    /// It was not, but it could be.
    OneUnlessBatch,
    /// This subcommand has no `--batch`.
    OnlyOne,
}

impl Cases {
    /// The end of a message about input that goes on after its first case.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Many => "",
            Self::OneUnlessBatch => "; for many cases, pass --batch",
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
