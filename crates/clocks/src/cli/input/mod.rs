//! From flags and text to puzzles.
//!
//! The `flags`, with their `preset`, set up the library's reader. Each board that it finds is `given` to the
//! driver, and an error gets `advice` on which flag might mend it.

mod advice;
mod flags;
mod given;
mod preset;

use std::borrow::Cow;

use clocks::reading::Reader;
use clocks::{ReadError, ReadErrorKind, Rules};
use puzzle_cli::{Case, Cases, Failure, Prompt, Values};

use self::advice::advice;
pub(super) use self::flags::RuleFlags;
pub(super) use self::given::Given;

/// Reads boards as the flags say.
pub(super) struct Input {
    reader: Reader,
    /// What a message calls the goal's text.
    source_of_goal: String,
}

impl Input {
    pub(super) fn new(flags: &RuleFlags) -> Result<Self, Failure> {
        Ok(Self { reader: flags.reader()?, source_of_goal: flags.source_of_goal() })
    }

    /// The puzzles in `values`.
    pub(super) fn read<'a>(
        &self,
        values: &Values,
        cases: Cases,
    ) -> Result<impl Iterator<Item = Case<'a, Given>> + use<'a>, Failure> {
        let batch = self.reader.read(values.text(), cases == Cases::Many);
        let batch = batch.map_err(|error| self.failure(&error, values, cases))?;
        Ok(Box::leak(Box::new(batch)).cases().map(|case| {
            let puzzle = Given { setting: case.setting, start: Cow::Borrowed(case.start) };
            Case { puzzle, title: case.title }
        }))
    }

    /// The solved puzzle, for a subcommand that reads no board.
    pub(super) fn solved(&self) -> Result<Given, Failure> {
        if !self.reader.has_size() {
            let cause = "with no board, the preset needs a size, such as lights-out:5x5";
            return Err(Failure::invalid(cause));
        }
        let setting = self.reader.setting().map_err(|error| self.failure_of_flags(&error))?;
        let board = setting.solved_board();
        Ok(Given::new(Box::leak(Box::new(setting)), board))
    }

    /// Whether no flag has changed the rules or the goal.
    pub(super) fn is_judges_task(&self) -> bool {
        let reader = &self.reader;
        reader.is_classic && reader.goal.is_none() && *reader.rules == Rules::classic()
    }

    pub(super) fn prompt(&self) -> Prompt {
        let question = if self.reader.is_classic {
            "The nine clocks, A to I".to_owned()
        } else if self.reader.has_size() {
            format!("The {} values, in reading order", self.reader.rules.clocks())
        } else {
            "The rows, then an empty line".to_owned()
        };
        Prompt { question, example: "9 9 12 6 6 6 6 3 6" }
    }

    /// Whether there is no point in waiting for more than has been `typed`.
    pub(super) fn is_enough(&self, typed: &Values, cases: Cases) -> bool {
        if !self.reader.has_size() {
            return typed.text().content.lines().any(|line| line.trim().is_empty());
        }
        let read = self.reader.read(typed.text(), cases == Cases::Many);
        !read.is_err_and(|error| error.kind() == ReadErrorKind::TooFew)
    }

    fn failure(&self, error: &ReadError, values: &Values, cases: Cases) -> Failure {
        if !error.is_in_goal {
            let advice = advice(&error.error, &self.reader, values.text().content);
            return values.failure(&error.error, cases, &advice);
        }
        // A goal that fits the first board may not fit a later one.
        match error.error.case {
            Some(case) if case > 0 => cases.locate(case, self.failure_of_flags(error)),
            _ => self.failure_of_flags(error),
        }
    }

    /// The failure for an `error` in the goal or in the encoding.
    fn failure_of_flags(&self, error: &ReadError) -> Failure {
        let failure = Failure::invalid(error);
        if error.is_in_goal { failure.within(&self.source_of_goal) } else { failure }
    }
}
