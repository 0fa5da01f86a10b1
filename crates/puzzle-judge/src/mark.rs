//! One program's mark: the verdict on each test, and the first failure of each verdict.

use std::path::Path;

use puzzle_io::Failure;

use crate::excerpt::{self, Excerpt, one_line, read_both_ends, read_output};
use crate::fault::{Fault, Outcome};
use crate::hints;
use crate::marking::grade::{Marking, Strictness};
use crate::marking::verdict::Verdict;
use crate::messages::Tidier;
use crate::roll::Row;
use crate::run::{End, Folder, Measured, Usage};
use crate::suite::Test;
use crate::{Best, Judge};

/// A program that has printed this much more than the answer when time is up would never have stopped.
const ENDLESS_BYTES: u64 = 4 << 10;
const ONLY_THE_SOLVED_BOARD: &str =
    "Only the board that is solved already fails, and the judges' own tests lack that board";

pub(crate) struct Mark<'a> {
    pub(crate) row: &'a Row,
    /// The verdict on each test so far.
    pub(crate) results: Vec<Outcome>,
    /// In the order of their tests.
    pub(crate) failures: Vec<FailedTest>,
    /// Why the program could not be run, or not be run again.
    pub(crate) obstacle: Option<Fault>,
    /// Where a right output is first out of place, if that does not count.
    layout_hint: Option<String>,
    /// The most of any test; `None` if no test has run.
    pub(crate) usage: Option<Usage>,
}

/// A test that a program failed.
pub(crate) struct FailedTest {
    pub(crate) fault: Fault,
    /// The test's place in the suite.
    pub(crate) test: usize,
    /// What the output was read from.
    pub(crate) read_from: String,
    pub(crate) output: Excerpt,
    pub(crate) expected: Excerpt,
    pub(crate) standard_error: Excerpt,
    pub(crate) hints: Vec<String>,
}

/// A test that has run, with all that it has left.
pub(crate) struct Run {
    pub(crate) measured: Measured,
    pub(crate) folder: Folder,
    pub(crate) tidier: Tidier,
}

impl<'a> Mark<'a> {
    pub(crate) fn new(row: &'a Row) -> Self {
        Self {
            row,
            layout_hint: None,
            results: Vec::new(),
            failures: Vec::new(),
            obstacle: None,
            usage: None,
        }
    }

    /// Grades the run of the next of the `tests`. An error is the checker's own.
    pub(crate) fn add_run(
        &mut self,
        run: &Run,
        tests: &[Test<impl Judge>],
        strictness: Strictness,
    ) -> Result<(), Failure> {
        let place_in_suite = self.results.len();
        let test = &tests[place_in_suite];
        let marking = strictness.marking(&test.judge);
        self.usage = Some(self.usage.unwrap_or_default().most(run.measured.usage));

        let Some(fault) = run.fault(&marking).map_err(|error| error.within(&test.name))? else {
            self.results.push(Outcome::Ok);
            if !strictness.strict && self.layout_hint.is_none() {
                let strict = Strictness { strict: true, ..strictness }.marking(&test.judge);
                let hint = |fault: Fault| {
                    format!(
                        "It would fail under --strict. On test {}, {}",
                        one_line(&test.name),
                        fault.reason
                    )
                };
                self.layout_hint = run.fault(&strict)?.map(hint);
            }
            return Ok(());
        };
        let is_first_of_its_verdict = !self.results.contains(&fault.outcome);
        self.results.push(fault.outcome);
        if is_first_of_its_verdict {
            self.failures.push(run.failed(fault, place_in_suite, &marking));
        }
        Ok(())
    }

    /// Ends the marking: the `tests` that are left were not run.
    pub(crate) fn close(&mut self, tests: &[Test<impl Judge>]) {
        self.results.resize(tests.len(), Outcome::NotRun);
        let fails_one_of_many = self.passed() + 1 == tests.len() && tests.len() > 1;
        if fails_one_of_many
            && let [failed] = &mut self.failures[..]
            && matches!(tests[failed.test].judge.best(), Best::Solution(0, _))
        {
            failed.hints.push(ONLY_THE_SOLVED_BOARD.to_owned());
        }
    }

    pub(crate) fn passed(&self) -> usize {
        self.tests_with(Outcome::Ok).count()
    }

    pub(crate) fn not_run(&self) -> usize {
        self.tests_with(Outcome::NotRun).count()
    }

    /// The places in the suite of the tests with this `outcome`.
    pub(crate) fn tests_with(&self, outcome: Outcome) -> impl Iterator<Item = usize> {
        (0..self.results.len()).filter(move |&test| self.results[test] == outcome)
    }

    /// The verdict of the first thing that went wrong.
    pub(crate) fn verdict(&self) -> Outcome {
        if let Some(failed) = self.failures.first() {
            return failed.fault.outcome;
        }
        self.obstacle.as_ref().map_or(Outcome::Ok, |obstacle| obstacle.outcome)
    }

    /// The hint for a program that passes.
    pub(crate) fn hint(&self) -> Option<&str> {
        self.layout_hint.as_deref().filter(|_| self.verdict() == Outcome::Ok)
    }

    /// The reason for the verdict, with any hints.
    pub(crate) fn reason(&self) -> Option<String> {
        let Some(failed) = self.failures.first() else {
            return self.obstacle.as_ref().map(|obstacle| obstacle.reason.clone());
        };
        let mut reason = failed.fault.reason.clone();
        for hint in &failed.hints {
            reason += &format!(". {hint}");
        }
        Some(reason)
    }
}

impl Run {
    /// `None` if the run passes. An error is the checker's own.
    fn fault(&self, marking: &Marking<'_, impl Judge>) -> Result<Option<Fault>, Failure> {
        let output = || read_output(&self.folder.place.output(), marking.most_bytes());
        let is_endless = || output().len() as u64 > ENDLESS_BYTES + marking.answer_bytes();
        let verdict = match &self.measured.end {
            End::Finished => marking.of(&output()),
            End::Exceeded(excess) if excess.is_time() && is_endless() => Verdict::too_long(),
            End::Exceeded(excess) => return Ok(Some(Fault::exceeded(*excess, &self.read_from()))),
            End::Crashed(status) => return Ok(Some(Fault::crashed(status, &self.messages()))),
        };
        match verdict {
            Verdict::Ok(_) => Ok(None),
            Verdict::WrongAnswer(reason) => Ok(Some(Fault::new(Outcome::WrongAnswer, reason))),
            Verdict::WrongFormat(reason) => Ok(Some(Fault::new(Outcome::WrongFormat, reason))),
            Verdict::Fail(reason) | Verdict::Unjudged(reason) => Err(Failure::Invalid(reason)),
        }
    }

    /// What a report shows of this run, which has that `fault`.
    fn failed(&self, fault: Fault, test: usize, marking: &Marking<'_, impl Judge>) -> FailedTest {
        let place = &self.folder.place;
        let holds_the_answer = |file: &Path| {
            let bytes = read_output(file, marking.most_bytes());
            // Nothing at all is a right answer to a solved board, but it is no sign of where the answer went.
            !bytes.is_empty() && matches!(marking.of(&bytes), Verdict::Ok(_))
        };
        let mut hints = Vec::new();
        if matches!(self.measured.end, End::Finished) {
            hints.extend(hints::misplaced_answer(place, holds_the_answer));
        }
        FailedTest {
            fault,
            test,
            read_from: self.read_from(),
            output: Excerpt::of(&read_output(&place.output(), marking.most_bytes())),
            // Each move takes two bytes or more, so these are more than an excerpt holds.
            expected: Excerpt::of(&marking.answer(excerpt::MOST_BYTES)),
            standard_error: Excerpt::of_both_ends(&self.messages()),
            hints,
        }
    }

    fn read_from(&self) -> String {
        let place = &self.folder.place;
        if place.has_output_file() { place.output_name() } else { "standard output".to_owned() }
    }

    /// The start and the end of standard error.
    fn messages(&self) -> String {
        self.tidier.tidy(&read_both_ends(&self.folder.place.standard_error()))
    }
}
