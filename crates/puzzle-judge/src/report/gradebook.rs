//! The marks as CSV, with a row for each program.

use std::io::{self, Write};

use puzzle_io::harmless;

use crate::mark::Mark;
use crate::messages::main_line;

const HEADER: [&str; 9] =
    ["student", "passed", "tests", "not_run", "verdict", "seconds", "memory", "reason", "program"];
/// A spreadsheet takes a cell that opens with one of these for a formula.
const FORMULA_OPENINGS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Excel takes a file for UTF-8 only if it has a byte-order mark.
pub(crate) fn write_csv(out: &mut dyn Write, marks: &[Mark<'_>], is_file: bool) -> io::Result<()> {
    if is_file {
        write!(out, "\u{feff}")?;
    }
    // The rows go to memory first, since the writer's errors hide that of a closed pipe.
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(HEADER)?;
    for mark in marks {
        sheet.write_record(row(mark))?;
    }
    out.write_all(&sheet.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn row(mark: &Mark<'_>) -> [String; HEADER.len()] {
    let seconds = mark.usage.map(|usage| format!("{:.3}", usage.processor_time.as_secs_f64()));
    let memory = mark.usage.and_then(|usage| usage.memory).map(|bytes| bytes.to_string());
    let reason = mark.reason().or(mark.hint().map(str::to_owned)).unwrap_or_default();
    [
        as_text(&mark.row.student),
        mark.passed().to_string(),
        mark.results.len().to_string(),
        mark.not_run().to_string(),
        mark.verdict().word().to_owned(),
        seconds.unwrap_or_default(),
        memory.unwrap_or_default(),
        as_text(main_line(&reason)),
        as_text(&mark.row.given_as),
    ]
}

/// A cell that a spreadsheet shows, and does not work out.
fn as_text(cell: &str) -> String {
    let cell = harmless(cell);
    if cell.trim_start().starts_with(FORMULA_OPENINGS) { format!("'{cell}") } else { cell }
}
