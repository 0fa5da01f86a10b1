//! What `judge` prints.

use std::io::{self, Write};

use super::mark::{Excerpt, Failed, Mark};
use crate::reading::text;
use crate::run::failure::harmless;

/// Goes between two lines of an excerpt, so that they line up after its label.
const NEXT_LINE: &str = "\n          ";

impl Mark<'_> {
    fn verdict(&self) -> &'static str {
        self.first_failure.as_ref().map_or("ok", |failed| failed.fault.verdict)
    }

    /// The program, on one line that is safe to print.
    fn name(&self) -> String {
        harmless(&self.program.replace('\n', " "))
    }
}

/// An object for each program. There were this many `tests`.
pub(super) fn write_json(out: &mut dyn Write, marks: &[Mark<'_>], tests: usize) -> io::Result<()> {
    for mark in marks {
        let failed = mark.first_failure.as_ref();
        let row = serde_json::json!({
            "program": mark.program,
            "passed": mark.passed,
            "tests": tests,
            "verdict": mark.verdict(),
            "input": failed.map(|failed| text::decode(failed.input)),
            "reason": failed.map(|failed| &failed.fault.reason),
        });
        writeln!(out, "{row}")?;
    }
    Ok(())
}

/// A table with a row for each program, and then the first failure of each.
pub(super) fn write_text(out: &mut dyn Write, marks: &[Mark<'_>], tests: usize) -> io::Result<()> {
    let mut width = "program".len();
    for mark in marks {
        width = width.max(mark.name().chars().count());
    }
    writeln!(out, "{:width$}  passed  verdict", "program")?;
    for mark in marks {
        let score = format!("{}/{tests}", mark.passed);
        writeln!(out, "{:width$}  {score:>6}  {}", mark.name(), mark.verdict())?;
    }
    for mark in marks {
        if let Some(failed) = &mark.first_failure {
            write_failure(out, &mark.name(), failed)?;
        }
    }
    Ok(())
}

fn write_failure(out: &mut dyn Write, program: &str, failed: &Failed<'_>) -> io::Result<()> {
    writeln!(out, "\n{program}: {} on test {}", failed.fault.verdict, harmless(failed.test))?;
    writeln!(out, "  input   {}", Excerpt::of(failed.input).lines.join(NEXT_LINE))?;
    writeln!(out, "  output  {}", failed.output.lines.join(NEXT_LINE))?;
    writeln!(out, "  reason  {}", harmless(&failed.fault.reason))
}
