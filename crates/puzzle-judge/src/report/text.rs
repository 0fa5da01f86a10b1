//! The marks as people read them: a table, and then what went wrong for each student.

use std::io::{self, Write};

use puzzle_io::{harmless, units};

use crate::excerpt::{Excerpt, one_line};
use crate::fault::Outcome;
use crate::mark::{FailedTest, Mark};
use crate::suite::Test;

/// A failure names at most this many of the other tests that have its verdict.
const MOST_NAMED_TESTS: usize = 4;
/// A longer name or command pushes only its own line of the table to the right.
const MOST_NAME_WIDTH: usize = 60;
/// Every label is padded to this width, so that the values line up.
const LABEL_WIDTH: usize = "expected".len();

/// The cells of one line of the table.
struct Cells {
    student: String,
    passed: String,
    verdict: String,
    time: String,
    memory: String,
}

pub(crate) fn write_text<J>(
    out: &mut dyn Write,
    marks: &[Mark<'_>],
    tests: &[Test<J>],
) -> io::Result<()> {
    write_table(out, marks)?;
    for mark in marks {
        for failed in &mark.failures {
            write_failure(out, mark, failed, tests)?;
        }
        write_what_was_not_run(out, mark, tests)?;
        if let Some(hint) = mark.hint() {
            writeln!(out, "\n{}: ok", one_line(&mark.row.title()))?;
            write_field(out, "hint", &[hint])?;
        }
    }
    Ok(())
}

fn write_table(out: &mut dyn Write, marks: &[Mark<'_>]) -> io::Result<()> {
    let mut rows = vec![Cells::heading()];
    rows.extend(marks.iter().map(Cells::of));
    let width = |cell: fn(&Cells) -> &str| rows.iter().map(|row| cell(row).chars().count()).max();
    let student_width = width(|row| &row.student).unwrap_or_default().min(MOST_NAME_WIDTH);
    let passed_width = width(|row| &row.passed).unwrap_or_default();
    let verdict_width = width(|row| &row.verdict).unwrap_or_default();
    for Cells { student, passed, verdict, time, memory } in &rows {
        let marks = format!("{passed:>passed_width$}  {verdict:verdict_width$}");
        let line = format!("{student:student_width$}  {marks}  {time:>7}  {memory:>10}");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

impl Cells {
    fn heading() -> Self {
        Self {
            student: "student".to_owned(),
            passed: "passed".to_owned(),
            verdict: "verdict".to_owned(),
            time: "seconds".to_owned(),
            memory: "memory".to_owned(),
        }
    }

    fn of(mark: &Mark<'_>) -> Self {
        let mut verdict = mark.verdict().word().to_owned();
        // Of a program that never ran, that goes without saying.
        if mark.not_run() > 0 && mark.usage.is_some() {
            verdict += &format!(", {} not run", mark.not_run());
        }
        let time = mark.usage.map(|usage| format!("{:.2}", usage.processor_time.as_secs_f64()));
        let memory = mark.usage.and_then(|usage| usage.memory);
        Self {
            student: one_line(&mark.row.title()),
            passed: format!("{}/{}", mark.passed(), mark.results.len()),
            verdict,
            time: time.unwrap_or_default(),
            memory: memory.map(|bytes| units::bytes(bytes as usize)).unwrap_or_default(),
        }
    }
}

fn write_failure<J>(
    out: &mut dyn Write,
    mark: &Mark<'_>,
    failed: &FailedTest,
    tests: &[Test<J>],
) -> io::Result<()> {
    let student = one_line(&mark.row.title());
    let verdict = failed.fault.outcome.word();
    let test = &tests[failed.test];
    writeln!(out, "\n{student}: {verdict} on test {}", one_line(&test.name))?;
    write_field(out, "input", &Excerpt::of(&test.input).lines)?;
    write_field(out, "expected", &failed.expected.lines)?;
    write_field(out, "output", &failed.output.lines)?;
    write_field(out, "read", &[&failed.read_from])?;
    write_field(out, "stderr", &failed.standard_error.lines)?;
    let reason: Vec<&str> = failed.fault.reason.lines().collect();
    write_field(out, "reason", &reason)?;
    write_field(out, "hint", &failed.hints)?;

    let others = mark.tests_with(failed.fault.outcome).skip(1);
    let others: Vec<String> = others.map(|test| one_line(&tests[test].name)).collect();
    if others.is_empty() {
        return Ok(());
    }
    write_field(out, "also on", &[units::list_at_most(&others, MOST_NAMED_TESTS)])
}

fn write_what_was_not_run<J>(
    out: &mut dyn Write,
    mark: &Mark<'_>,
    tests: &[Test<J>],
) -> io::Result<()> {
    let student = one_line(&mark.row.title());
    if let Some(obstacle) = &mark.obstacle {
        writeln!(out, "\n{student}: {}", obstacle.outcome.word())?;
        for line in harmless(&obstacle.reason).lines() {
            writeln!(out, "{}", format!("  {line}").trim_end())?;
        }
    } else if let Some(first) = mark.tests_with(Outcome::NotRun).next() {
        let count = mark.not_run();
        let first = one_line(&tests[first].name);
        writeln!(out, "\n{student}: {count} not run, from test {first} on")?;
        writeln!(out, "  A program that has run out of time twice is not run again.")?;
    }
    Ok(())
}

/// Writes nothing if there are no `lines`.
fn write_field(out: &mut dyn Write, mut label: &str, lines: &[impl AsRef<str>]) -> io::Result<()> {
    for line in lines {
        writeln!(out, "  {label:LABEL_WIDTH$}  {}", harmless(line.as_ref()))?;
        label = "";
    }
    Ok(())
}
