//! Marks one program on every test.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use super::grade::{Marking, Strictness};
use super::puzzle::Judge;
use super::suite::Test;
use super::trial::{End, Outcome, Trial};
use super::verdict::Verdict;
use crate::Failure;
use crate::reading::text;
use crate::run::failure::harmless;

/// A program that has run out of time this often is not run again.
const MOST_TIMEOUTS: usize = 2;
/// A program that has printed this much more than the answer when time is up would never have stopped.
const ENDLESS_BYTES: u64 = 4 << 10;

/// The terms on which every program is marked.
pub(super) struct Exam<'a, J> {
    /// What the judge's two files are named after.
    pub(super) task: &'a str,
    pub(super) tests: &'a [Test<J>],
    pub(super) timeout: Duration,
    pub(super) strictness: Strictness,
}

/// How one program fared.
pub(super) struct Mark<'a> {
    pub(super) program: &'a str,
    pub(super) passed: usize,
    pub(super) first_failure: Option<Failed<'a>>,
}

/// A test that a program failed.
pub(super) struct Failed<'a> {
    pub(super) fault: Fault,
    pub(super) test: &'a str,
    pub(super) input: &'a [u8],
    pub(super) output: Excerpt,
}

/// What was wrong with one run.
pub(super) struct Fault {
    pub(super) verdict: &'static str,
    pub(super) reason: String,
}

impl<'a, J: Judge> Exam<'a, J> {
    /// Marks `program`, which `words` start. `on_test` is told the number of each test before it runs.
    pub(super) fn mark(
        &self,
        program: &'a str,
        words: &[OsString],
        on_test: impl Fn(usize),
    ) -> Result<Mark<'a>, Failure> {
        let mut mark = Mark { program, passed: 0, first_failure: None };
        let mut timeouts = 0;
        for (test, number) in self.tests.iter().zip(1..) {
            on_test(number);
            let marking = self.strictness.marking(&test.judge);
            let outcome = self.run(words, test, &marking)?;
            let fault = self.fault(&outcome, &marking).map_err(|error| error.within(&test.name))?;
            let Some(fault) = fault else {
                mark.passed += 1;
                continue;
            };
            if mark.first_failure.is_none() {
                let output = Excerpt::of(&outcome.output);
                mark.first_failure =
                    Some(Failed { fault, test: &test.name, input: &test.input, output });
            }
            if matches!(outcome.end, End::TimedOut) {
                timeouts += 1;
            }
            if timeouts == MOST_TIMEOUTS || matches!(outcome.end, End::NotStarted(_)) {
                break;
            }
        }
        Ok(mark)
    }

    fn run(
        &self,
        words: &[OsString],
        test: &Test<J>,
        marking: &Marking<'_, J>,
    ) -> Result<Outcome, Failure> {
        let trial = Trial {
            words,
            task: self.task,
            input: &test.input,
            timeout: self.timeout,
            most_output: marking.most_bytes(),
        };
        trial.run().map_err(|error| {
            Failure::Invalid(format!("cannot run a test in a temporary folder: {error}"))
        })
    }

    /// `None` if the run passes. An error is the checker's own.
    fn fault(&self, outcome: &Outcome, marking: &Marking<'_, J>) -> Result<Option<Fault>, Failure> {
        let is_endless = outcome.output.len() as u64 > ENDLESS_BYTES + marking.answer_bytes();
        let fault = match &outcome.end {
            End::NotStarted(error) => Fault::cannot_run(error),
            End::WroteTooMuch => {
                Fault::of(&Verdict::WrongFormat("it writes far more than any answer".to_owned()))
            }
            End::TimedOut if is_endless => Fault::of(&Verdict::too_long()),
            End::TimedOut => Fault {
                verdict: "too slow",
                reason: format!("no answer within {} s", self.timeout.as_secs_f64()),
            },
            End::Exited(status) if !status.success() => Fault {
                verdict: "crashed",
                reason: format!("{status}{}", last_message(&outcome.last_words)),
            },
            End::Exited(_) => match marking.of(&outcome.output) {
                Verdict::Ok(_) => return Ok(None),
                Verdict::Fail(reason) => return Err(Failure::Invalid(reason)),
                wrong => Fault::of(&wrong),
            },
        };
        Ok(Some(fault))
    }
}

impl Fault {
    fn of(verdict: &Verdict) -> Self {
        Self { verdict: verdict.word(), reason: verdict.reason().to_owned() }
    }

    fn cannot_run(error: &io::Error) -> Self {
        let mut reason = error.to_string();
        if error.kind() == io::ErrorKind::PermissionDenied {
            reason += ": make it executable, or give a command such as \"python3 FILE\"";
        }
        Self { verdict: "cannot run", reason }
    }
}

/// A sentence that quotes the last line of standard error, or nothing if that is blank.
fn last_message(standard_error: &[u8]) -> String {
    let text = text::decode(standard_error);
    match text.lines().map(str::trim).rfind(|line| !line.is_empty()) {
        Some(line) => format!(". Its last message: {}", text::clipped(line)),
        None => String::new(),
    }
}

/// The first lines of a file, safe to print.
pub(super) struct Excerpt {
    pub(super) lines: Vec<String>,
}

impl Excerpt {
    const MOST_LINES: usize = 8;
    const MOST_BYTES: usize = 2 << 10;

    pub(super) fn of(bytes: &[u8]) -> Self {
        let text = text::decode(&bytes[..bytes.len().min(Self::MOST_BYTES)]);
        if text.trim_ascii().is_empty() {
            return Self { lines: vec!["(nothing)".to_owned()] };
        }
        let shown = text.lines().take(Self::MOST_LINES);
        let mut lines: Vec<String> = shown.map(|line| text::clipped(&harmless(line))).collect();
        if bytes.len() > Self::MOST_BYTES || text.lines().count() > Self::MOST_LINES {
            lines.push("…".to_owned());
        }
        Self { lines }
    }
}
