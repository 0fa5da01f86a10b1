//! `judge`: runs programs on the tests, and reports the first that each one fails.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use super::grade::Strictness;
use super::mark::{Exam, Mark};
use super::puzzle::Judge;
use super::suite::{self, Input};
use super::{command, report};
use crate::reading::values::Values;
use crate::run::{limits, progress};
use crate::writing::output::{self, OutputFlag};
use crate::{Ending, Failure};

/// The arguments of `judge`.
#[derive(Args, Debug)]
pub struct JudgeFlags {
    /// An executable, or a command in quotes, such as "python3 solution.py"
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<String>,
    /// The time for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = limits::parse_seconds)]
    timeout: Duration,
    /// Use the *.in files of DIR, in place of the suite
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    strictness: Strictness,
    /// Print one JSON object for each program
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl JudgeFlags {
    /// Marks the programs on the task that the judge's files are named after. `suite` gives the names
    /// and inputs of the usual tests, easiest first, and `load` makes a [`Judge`] of an input.
    pub fn run<J: Judge>(
        &self,
        task: &str,
        suite: impl FnOnce() -> Result<Vec<(String, String)>, Failure>,
        load: impl Fn(&Values) -> Result<J, Failure>,
    ) -> Result<Ending, Failure> {
        let mut commands = Vec::new();
        for program in &self.programs {
            commands.push(command::words(program, task)?);
        }
        let mut tests = Vec::new();
        for input in self.inputs(suite)? {
            tests.push(input.into_test(&load)?);
        }
        let exam = Exam { task, tests: &tests, timeout: self.timeout, strictness: self.strictness };

        // The marking is inside, so that a file that cannot be written is refused before it.
        let mut has_failure = false;
        output::write_to(self.output.path(), |out| {
            let marks = self.mark_each(&exam, &commands)?;
            has_failure = marks.iter().any(|mark| mark.first_failure.is_some());
            if self.json {
                report::write_json(out, &marks, tests.len())?;
            } else {
                report::write_text(out, &marks, tests.len())?;
            }
            Ok(())
        })?;
        Ok(Ending::Judged(if has_failure { 1 } else { 0 }))
    }

    /// The inputs in the folder of `--tests`, or else those of the `usual` suite.
    fn inputs(
        &self,
        usual: impl FnOnce() -> Result<Vec<(String, String)>, Failure>,
    ) -> Result<Vec<Input>, Failure> {
        if let Some(folder) = &self.tests {
            return suite::read_inputs(folder);
        }
        let inputs = usual()?.into_iter();
        Ok(inputs.map(|(name, text)| Input { name, bytes: text.into_bytes() }).collect())
    }

    /// Marks each program, which its entry of `commands` starts, and shows how far that has got.
    fn mark_each<'a>(
        &'a self,
        exam: &Exam<'a, impl Judge>,
        commands: &[Vec<OsString>],
    ) -> Result<Vec<Mark<'a>>, Failure> {
        let started = Instant::now();
        let programs = self.programs.len();
        let tests = exam.tests.len();
        let mut marks = Vec::new();
        for (program, words) in self.programs.iter().zip(commands) {
            let number = marks.len() + 1;
            let mark = exam.mark(program, words, |test| {
                progress::report(started.elapsed(), || {
                    format!("program {number} of {programs}, test {test} of {tests}")
                });
            })?;
            marks.push(mark);
        }
        Ok(marks)
    }
}
