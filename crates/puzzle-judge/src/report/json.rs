//! The marks as JSON, with an object for each program.

use std::io::{self, Write};

use puzzle_io::text;
use serde_json::json;

use crate::fault::Outcome;
use crate::mark::Mark;
use crate::suite::Test;

pub(crate) fn write_json<J>(
    out: &mut dyn Write,
    marks: &[Mark<'_>],
    tests: &[Test<J>],
) -> io::Result<()> {
    for mark in marks {
        let mut results = Vec::new();
        for (test, outcome) in tests.iter().zip(&mark.results) {
            results.push(json!({ "name": test.name, "verdict": outcome.word() }));
        }
        let row = json!({
            "program": mark.row.given_as,
            "passed": mark.passed(),
            "tests": tests.len(),
            "verdict": mark.verdict().word(),
            "input": failed_test(mark).map(|test| text::decode(&tests[test].input)),
            "reason": mark.reason(),
            "student": mark.row.student,
            "not_run": mark.not_run(),
            "seconds": mark.usage.map(|usage| usage.processor_time.as_secs_f64()),
            "memory": mark.usage.and_then(|usage| usage.memory),
            "results": results,
            "hint": mark.hint(),
        });
        writeln!(out, "{row}")?;
    }
    Ok(())
}

/// The first test that was not passed. A compile error has nothing to do with any test.
fn failed_test(mark: &Mark<'_>) -> Option<usize> {
    if mark.verdict() == Outcome::CompileError {
        return None;
    }
    mark.results.iter().position(|&outcome| outcome != Outcome::Ok)
}
