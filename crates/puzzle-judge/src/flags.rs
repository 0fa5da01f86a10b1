//! The arguments of `judge`, and its steps from those to the reports.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::Judge;
use crate::build::Builder;
use crate::exam::Exam;
use crate::fault::Outcome;
use crate::marking::grade::Strictness;
use crate::report::{self, Letters};
use crate::roll::{self, CoachsFolders, Student};
use crate::run::Limits;
use crate::suite::{self, Input, Test};
use puzzle_io::limits::{DEFAULT_MEMORY, LimitFlags, parse_seconds, parse_size};
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::values::Values;
use puzzle_io::{Ending, Failure, note};

const DEFAULT_PROCESSOR_TIME: Duration = Duration::from_secs(2);
/// A program may wait for this many times its processor time.
const WAITING_FACTOR: u32 = 5;
/// A program is stopped at this many times its processor time on the clock, whatever it does. That ends
/// one whose children's time is lost, because it never waits for them.
const CLOCK_FACTOR: u32 = 100;
/// `-h` leaves out the flags under a heading.
const SELDOM_NEEDED: &str = "More options";

/// The arguments of `judge`.
#[derive(Args, Debug)]
pub struct JudgeFlags {
    /// A folder of students' work, a source file, an executable, or a command in quotes
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<OsString>,
    /// Processor time for each test [default: 2, unless --timeout is given]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    cpu_time: Option<Duration>,
    /// Peak memory for each test, such as 16M
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_size)]
    max_memory: usize,
    /// Use the *.in files of DIR, in place of the suite
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    strictness: Strictness,
    /// Print a gradebook for a spreadsheet, with a row for each student
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// Write each student's own report to DIR/STUDENT.txt
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Print one JSON object for each student
    #[arg(long, help_heading = SELDOM_NEEDED)]
    json: bool,
    /// Time on the clock for each test, which a busy machine uses up sooner
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = SELDOM_NEEDED)]
    timeout: Option<Duration>,
    /// Processor time for compiling each source
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    #[arg(help_heading = SELDOM_NEEDED)]
    compile_time: Duration,
    /// Mark N students at once [default: one for each core]
    #[arg(long, value_name = "N", help_heading = SELDOM_NEEDED)]
    threads: Option<usize>,
}

impl JudgeFlags {
    /// The limits of the judge's own searches for the answers. They have the usual memory, or what a
    /// student has if that is more.
    pub fn search_limits(&self) -> LimitFlags {
        let mut limits = LimitFlags::default();
        limits.max_memory = limits.max_memory.max(self.max_memory);
        limits
    }

    /// Marks the programs on the task that the judge's files are named after. `suite` gives the names
    /// and inputs of the usual tests, easiest first, and `load` makes a [`Judge`] of an input.
    pub fn run<J: Judge>(
        &self,
        task: &str,
        suite: impl FnOnce() -> Result<Vec<(String, String)>, Failure>,
        load: impl Fn(&Values) -> Result<J, Failure>,
    ) -> Result<Ending, Failure> {
        let coachs_folders =
            CoachsFolders { tests: self.tests.as_deref(), letters: self.feedback.as_deref() };
        let students = roll::enrol(&self.programs, task, coachs_folders)?;
        let mut tests = Vec::new();
        for input in self.inputs(suite)? {
            tests.push(input.into_test(&load)?);
        }
        let letters = self.letters(&students)?;
        if cfg!(not(unix)) {
            note(
                "note: this system tells time and memory only while a test runs, so a short test has no figures",
            );
        }

        // The marking is inside, so that a file that cannot be written is refused before it.
        let mut has_failure = false;
        output::write_to(self.output.path(), |out| {
            let marks = self.exam(task, &tests).mark(&students)?;
            has_failure = marks.iter().any(|mark| mark.verdict() != Outcome::Ok);
            // The letters come first, since a closed pipe cuts the rest short.
            if let Some(letters) = &letters {
                letters.write(&marks, &tests)?;
            }
            if self.json {
                report::write_json(out, &marks, &tests)?;
            } else if self.csv {
                report::write_csv(out, &marks)?;
            } else {
                report::write_text(out, &marks, &tests)?;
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
        Ok(suite::usual_inputs(&usual()?))
    }

    fn letters(&self, students: &[Student]) -> Result<Option<Letters>, Failure> {
        let Some(folder) = &self.feedback else { return Ok(None) };
        Letters::prepare(folder, students, self.output.path()).map(Some)
    }

    fn exam<'a, J>(&self, task: &'a str, tests: &'a [Test<J>]) -> Exam<'a, J> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Exam {
            builder: Builder { task, compile_time: self.compile_time },
            tests,
            limits: self.limits(),
            strictness: self.strictness,
            threads: self.threads.filter(|&threads| threads > 0).unwrap_or(cores),
        }
    }

    fn limits(&self) -> Limits {
        let memory = self.max_memory as u64;
        if self.timeout.is_some() {
            return Limits {
                processor_time: self.cpu_time,
                clock_time: self.timeout,
                waiting_time: None,
                memory,
            };
        }
        let processor_time = self.cpu_time.unwrap_or(DEFAULT_PROCESSOR_TIME);
        Limits {
            processor_time: Some(processor_time),
            clock_time: Some(processor_time.saturating_mul(CLOCK_FACTOR)),
            waiting_time: Some(processor_time.saturating_mul(WAITING_FACTOR)),
            memory,
        }
    }
}
