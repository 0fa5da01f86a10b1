//! How a run ends: exit codes, and messages on standard error.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use crate::run::progress;

/// A run that gave its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Exit 0.
    Answered,
    /// Exit 1: a puzzle was proved to have no solution.
    Impossible,
    /// The exit code of a verdict, which follows the judge's protocol.
    Judged(u8),
}

/// A run that did not.
#[derive(Debug)]
pub enum Failure {
    /// Exit 2: bad usage, bad input, or a file that cannot be read or written.
    Invalid(String),
    /// Exit 3: a limit stopped the search.
    Stopped(String),
    /// An error from the writer, before [`output`](crate::output) has named the file.
    Write(io::Error),
}

impl Ending {
    /// The ending of a run about one puzzle.
    pub fn of(is_solvable: bool) -> Self {
        if is_solvable { Self::Answered } else { Self::Impossible }
    }
}

impl Failure {
    /// Bad usage or input, as `cause` describes it.
    pub fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// The same failure, said to have happened in `place`.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::Stopped(cause) => Self::Stopped(format!("{place}: {cause}")),
            Self::Write(error) => Self::Write(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(cause) | Self::Stopped(cause) => f.write_str(cause),
            Self::Write(error) => error.fmt(f),
        }
    }
}

/// Writes a line to standard error. If that is closed, there is no one to tell.
pub fn note(message: impl Display) {
    progress::clear();
    let _ = writeln!(io::stderr(), "{}", harmless(&message.to_string()));
}

/// Writes a `message` to standard error, if someone is watching.
pub fn say_at_terminal(message: impl FnOnce() -> Option<String>) {
    if io::stderr().is_terminal()
        && let Some(message) = message()
    {
        note(message);
    }
}

/// `text` with an escape for each control character but the newline, so that a file's name or
/// contents cannot drive a terminal.
pub fn harmless(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if c == '\n' || !c.is_control() {
            safe.push(c);
        } else {
            safe.extend(c.escape_debug());
        }
    }
    safe
}

/// Reports a failure, and gives the exit code.
pub fn exit(result: Result<Ending, Failure>) -> ExitCode {
    progress::clear();
    ExitCode::from(match result {
        Ok(Ending::Answered) => 0,
        Ok(Ending::Impossible) => 1,
        Ok(Ending::Judged(code)) => code,
        Err(failure) => {
            note(format_args!("error: {failure}"));
            if matches!(failure, Failure::Stopped(_)) { 3 } else { 2 }
        }
    })
}
