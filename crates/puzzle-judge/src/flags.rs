//! The arguments of `judge`, and its steps from those to the reports.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use puzzle_io::limits::{DEFAULT_MEMORY, LimitFlags, parse_seconds, parse_size};
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::values::Values;
use puzzle_io::{Ending, Failure, note, text, units};

use crate::Judge;
use crate::build::{Builder, Terms};
use crate::confine::ConfineFlags;
use crate::exam::{Exam, own_failure};
use crate::fault::Outcome;
use crate::marking::grade::Strictness;
use crate::report::{self, Letters};
use crate::roll::{self, Roll, Setting};
use crate::run::{Folder, Limits, stack_for, wanted_stack};
use crate::suite::{self, Input, Test};

const DEFAULT_PROCESSOR_TIME: Duration = Duration::from_secs(2);
/// What USACO gives Java and Python.
const SLOW_PROCESSOR_TIME: Duration = Duration::from_secs(4);
const MOST_PROCESSES: usize = 64;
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
    /// A folder or a zip of students' work, a source file, an executable, or a command in quotes
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<OsString>,
    /// Processor time for each test [default: 2, and 4 for Java and Python, unless --timeout is given]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    cpu_time: Option<Duration>,
    /// Peak memory for each test, such as 16M
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_memory)]
    max_memory: usize,
    /// Use this test, or the *.in files of this folder, in place of the suite
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    #[command(flatten)]
    strictness: Strictness,
    /// Print a gradebook for a spreadsheet, with a row for each program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// Write each student's own report to DIR/STUDENT.txt
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Print one JSON object for each program
    #[arg(long, help_heading = SELDOM_NEEDED)]
    json: bool,
    /// Time on the clock for each test, which a busy machine uses up sooner
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = SELDOM_NEEDED)]
    timeout: Option<Duration>,
    /// Processor time for compiling each source
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    #[arg(help_heading = SELDOM_NEEDED)]
    compile_time: Duration,
    /// Mark N programs at once [default: one for each core]
    #[arg(long, value_name = "N", help_heading = SELDOM_NEEDED)]
    threads: Option<usize>,
    #[command(flatten)]
    confine: ConfineFlags,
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
        let scratch = Folder::new(task).map_err(own_failure)?;
        let setting = Setting {
            task,
            tests: self.tests.as_deref(),
            letters: self.feedback.as_deref(),
            scratch: &scratch,
        };
        let roll = roll::enrol(&self.programs, setting)?;
        let is_one_program = roll.rows.len() == 1 && roll.classes.is_empty();
        let confines = self.confine.decide(is_one_program)?;
        let mut tests = Vec::new();
        for input in self.inputs(suite)? {
            tests.push(input.into_test(&load)?);
        }
        if let Some(path) = self.output.path() {
            report::require_no_ones_work(path, &roll.classes)?;
        }
        let letters = self.letters(&roll)?;
        let confinement = confines.then(|| self.confine.confinement(self.secrets(&scratch)));
        let memory = self.max_memory as u64;
        let terms = Terms {
            task,
            compile_time: self.compile_time,
            memory,
            confinement: confinement.as_ref(),
            scratch: &scratch,
        };
        note_shortcomings(memory);

        // The marking is inside, so that a file that cannot be written is refused before it.
        let mut has_failure = false;
        output::write_to(self.output.path(), |out| {
            self.require_no_lost_marks(&roll)?;
            let marks = self.exam(terms, &tests).mark(&roll.rows)?;
            has_failure = marks.iter().any(|mark| mark.verdict() != Outcome::Ok);
            // The letters come first, since a closed pipe cuts the rest short.
            if let Some(letters) = &letters {
                letters.write(&marks, &tests)?;
            }
            if self.json {
                report::write_json(out, &marks, &tests)?;
            } else if self.csv {
                let is_file = self.output.path().is_some_and(|path| !text::is_standard(path));
                report::write_csv(out, &marks, is_file)?;
            } else {
                report::write_text(out, &marks, &tests)?;
            }
            Ok(())
        })?;
        Ok(Ending::Judged(if has_failure { 1 } else { 0 }))
    }

    /// All that the arguments and the flags name, and the other programs' folders in `scratch`.
    fn secrets(&self, scratch: &Folder) -> Vec<PathBuf> {
        let mut secrets: Vec<PathBuf> = self.programs.iter().map(PathBuf::from).collect();
        secrets.extend(self.tests.iter().flat_map(|test| suite::answers_of(test)));
        let of_flags = [
            self.tests.as_deref(),
            self.feedback.as_deref(),
            self.output.path(),
            Some(scratch.place.root()),
        ];
        secrets.extend(of_flags.into_iter().flatten().map(PathBuf::from));
        secrets
    }

    /// The inputs of `--tests`, or else those of the `usual` suite.
    fn inputs(
        &self,
        usual: impl FnOnce() -> Result<Vec<(String, String)>, Failure>,
    ) -> Result<Vec<Input>, Failure> {
        if let Some(tests) = &self.tests {
            return suite::read_inputs(tests);
        }
        Ok(suite::usual_inputs(&usual()?))
    }

    /// A mistyped name of a class would replace its marks with one row.
    fn require_no_lost_marks(&self, roll: &Roll) -> Result<(), Failure> {
        match self.output.path() {
            Some(path) if path.is_file() && roll.names_nothing() => {
                let name = text::quoted(&roll.rows[0].given_as);
                Err(Failure::Invalid(format!(
                    "{name} was not found, so {} is kept",
                    text::name(path)
                )))
            }
            _ => Ok(()),
        }
    }

    fn letters(&self, roll: &Roll) -> Result<Option<Letters>, Failure> {
        let Some(folder) = &self.feedback else { return Ok(None) };
        Letters::prepare(folder, &roll.rows, self.output.path()).map(Some)
    }

    fn exam<'a, J>(&self, terms: Terms<'a>, tests: &'a [Test<J>]) -> Exam<'a, J> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Exam {
            builder: Builder::new(terms),
            tests,
            limits: self.limits(DEFAULT_PROCESSOR_TIME),
            slow_limits: self.limits(SLOW_PROCESSOR_TIME),
            strictness: self.strictness,
            threads: self.threads.filter(|&threads| threads > 0).unwrap_or(cores),
        }
    }

    fn limits(&self, default_time: Duration) -> Limits {
        let memory = self.max_memory as u64;
        if self.timeout.is_some() {
            return Limits {
                processor_time: self.cpu_time,
                clock_time: self.timeout,
                waiting_time: None,
                memory,
                processes: MOST_PROCESSES,
            };
        }
        let processor_time = self.cpu_time.unwrap_or(default_time);
        Limits {
            processor_time: Some(processor_time),
            clock_time: Some(processor_time.saturating_mul(CLOCK_FACTOR)),
            waiting_time: Some(processor_time.saturating_mul(WAITING_FACTOR)),
            memory,
            processes: MOST_PROCESSES,
        }
    }
}

/// Says where this system keeps the marks from being as the manual has them.
fn note_shortcomings(memory: u64) {
    if cfg!(target_os = "linux") && stack_for(memory) < wanted_stack(memory) {
        let stack = units::bytes(stack_for(memory) as usize);
        note(format_args!(
            "note: the shell's hard limit, `ulimit -Hs`, leaves programs a stack of only {stack}"
        ));
    }
    if cfg!(not(unix)) {
        note(
            "note: this system tells time and memory only while a test runs, so a short test has no figures",
        );
    }
}

/// No program runs in a few bytes, so `16` has lost its unit.
fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size(text)?;
    if bytes < 1 << 20 && !text.contains(char::is_alphabetic) {
        return Err(format!("that is {text} bytes: add a unit, as in {text}M"));
    }
    Ok(bytes)
}
