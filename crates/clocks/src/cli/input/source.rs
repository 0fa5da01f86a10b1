//! Where the boards come from.

use std::rc::Rc;

use clap::Args;
use clocks::reading::{Batch, Reader, Setting};
use clocks::{Puzzle, ReadError, ReadErrorKind, Rules};
use puzzle_cli::input::{Input, InputFlags, Program, say_at_terminal};
use puzzle_cli::values::{Cases, Values};
use puzzle_cli::{Failure, Notation};

use super::advice::advice;
use super::flags::RuleFlags;

#[derive(Args)]
pub(crate) struct Source {
    /// Where each clock stands. Without them: --input, --files, standard input, clocks.in, a prompt
    #[arg(allow_negative_numbers = true)]
    pub(crate) values: Vec<String>,
    #[command(flatten)]
    input: InputFlags,
}

/// The one puzzle of a subcommand.
pub(crate) struct Given {
    pub(crate) setting: Setting,
    /// The board, which is a solved one where the subcommand reads none.
    pub(crate) start: Vec<u16>,
    /// How moves are written, if not as plain numbers.
    pub(crate) notation: Option<Rc<dyn Notation>>,
}

impl Given {
    pub(crate) fn puzzle(&self) -> Puzzle<'_> {
        self.setting.puzzle(&self.start)
    }

    /// The words of an answer.
    pub(crate) fn words(&self, moves: &[u32]) -> Vec<String> {
        match &self.notation {
            Some(notation) => notation.words(moves),
            None => moves.iter().map(u32::to_string).collect(),
        }
    }
}

impl Source {
    /// The text of the boards.
    pub(crate) fn find(&self, reader: &Reader<'_>, cases: Cases) -> Result<Input, Failure> {
        let prompt = if reader.is_classic {
            "The nine clocks, A to I".to_owned()
        } else if reader.has_size() {
            format!("The {} values, in reading order", reader.rules.clocks())
        } else {
            "The rows, then an empty line".to_owned()
        };
        let example = "clocks 9 9 12 6 6 6 6 3 6".to_owned();
        let program = Program { name: "clocks", prompt, example };
        self.input.read(&self.values, &program, |typed| is_enough(typed, reader, cases))
    }

    /// Whether values or a flag give a board, with no need to look for one.
    pub(crate) fn is_given(&self) -> bool {
        !self.values.is_empty() || self.input.input.is_some() || self.input.files
    }

    /// The one puzzle of a subcommand.
    pub(crate) fn given(&self, flags: &RuleFlags) -> Result<Given, Failure> {
        let reader = flags.reader()?;
        let input = self.find(&reader, Cases::OnlyOne)?;
        let given = flags.given(&reader, &input.values)?;
        Self::say_reading(&reader, &given.setting);
        Ok(given)
    }

    /// At a terminal, says how a board of any puzzle but the classic one was read.
    pub(crate) fn say_reading(reader: &Reader<'_>, setting: &Setting) {
        if !reader.is_classic || reader.goal.is_some() || *setting.rules != Rules::classic() {
            say_at_terminal(|| setting.describe());
        }
    }
}

/// Whether there is no point in waiting for more than has been `typed`.
fn is_enough(typed: &Values, reader: &Reader<'_>, cases: Cases) -> bool {
    if !reader.has_size() {
        return typed.text().content.lines().any(|line| line.trim().is_empty());
    }
    match reader.read(typed.text(), cases == Cases::Many) {
        Ok(_) => true,
        Err(error) => error.kind() != ReadErrorKind::TooFew,
    }
}

impl RuleFlags {
    /// The puzzles in `values`.
    pub(crate) fn read<'t>(
        &self,
        reader: &Reader<'_>,
        values: &'t Values,
        cases: Cases,
    ) -> Result<Batch<'t>, Failure> {
        reader.read(values.text(), cases == Cases::Many).map_err(|error| match error.error.case {
            _ if !error.is_in_goal => values.failure(
                &error.error,
                cases,
                &advice(&error.error, reader, values.text().content),
            ),
            Some(case) if case > 0 => cases.locate(case, self.failure_of_flags(&error)),
            _ => self.failure_of_flags(&error),
        })
    }

    /// The one puzzle in `values`.
    pub(crate) fn given(&self, reader: &Reader<'_>, values: &Values) -> Result<Given, Failure> {
        let batch = self.read(reader, values, Cases::OnlyOne)?;
        let case = batch.first();
        Ok(Given {
            setting: case.setting.clone(),
            start: case.start.to_vec(),
            notation: self.notation(&case.setting.rules),
        })
    }

    /// The solved puzzle, for a subcommand that reads no board.
    pub(crate) fn solved(&self) -> Result<Given, Failure> {
        let reader = self.reader()?;
        if !reader.has_size() {
            let cause = "with no board, the preset needs a size, such as lights-out:5x5";
            return Err(Failure::invalid(cause));
        }
        let setting = reader.setting().map_err(|error| self.failure_of_flags(&error))?;
        let notation = self.notation(&setting.rules);
        Ok(Given { start: setting.solved_board(), setting, notation })
    }

    /// The failure for an `error` in the goal or in the encoding.
    fn failure_of_flags(&self, error: &ReadError) -> Failure {
        let failure = Failure::invalid(error);
        if error.is_in_goal { failure.within(self.source_of_goal()) } else { failure }
    }
}
