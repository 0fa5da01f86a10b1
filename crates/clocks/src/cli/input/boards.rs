//! From numbers to boards, or to the reason why they are none.

use puzzle_cli::Failure;
use puzzle_cli::text::quoted;
use puzzle_cli::units::counted;
use puzzle_cli::values::Cases;

use super::encoding::Dial;
use super::layout::{Layout, Row};
use super::numbers::{Numbers, Reading};

impl Numbers<'_> {
    fn layout(&self) -> Layout<'_> {
        Layout { rules: self.reading.rules, rows: &self.rows, values: self.numbers.len() }
    }

    /// What to tell the user if the lines are not laid out as the boards are.
    pub(super) fn doubt(&self) -> Option<String> {
        let (clocks, columns) = (self.reading.rules.clocks(), self.reading.rules.columns());
        if self.layout().is_transposed() {
            let rows = clocks / columns;
            return Some(format!(
                "note: the input has {columns} lines of {rows} values, but the board has {rows} rows of {columns}"
            ));
        }
        let (case, row) = self.layout().ragged_case()?;
        Some(format!("note: case {}: {}", case + 1, ends_mid_line(row)))
    }

    /// The boards in steps, one after another. `steps` says what a number means, if anything.
    pub(super) fn into_boards(
        mut self,
        dial: Dial,
        steps: impl Fn(u16) -> Option<u16>,
        advice: &str,
    ) -> Result<Vec<u16>, Failure> {
        let Reading { rules, cases, .. } = self.reading;
        let mut convert =
            self.numbers.iter_mut().map(|number| steps(*number).map(|steps| *number = steps));
        if let Some(index) = convert.position(|converted| converted.is_none())
            && let Some(value) = self.value_at(index)
        {
            let failure =
                self.values.unexpected(value, format_args!("{}{advice}", dial.expected()));
            // An earlier short row would have kept this one from being split.
            let odd_row = self
                .layout()
                .odd_rows()
                .next()
                .map_or(index, |(row, _)| index.min(row.first as usize));
            return Err(self
                .short_run(odd_row)
                .unwrap_or_else(|| cases.locate(index / rules.clocks(), failure)));
        }
        self.check_count()?;
        if let Some(run) = self.stray_run {
            let expected = format!("{}, since other values stand alone", dial.expected());
            return Err(self.values.unexpected(run, expected));
        }
        Ok(self.numbers)
    }

    fn check_count(&self) -> Result<(), Failure> {
        let Reading { rules, cases, .. } = self.reading;
        let (clocks, count, values) = (rules.clocks(), self.numbers.len(), self.values);
        let is_whole = count > 0 && count.is_multiple_of(clocks);
        if let Some((row, length)) = (!is_whole).then(|| self.layout().odd_row()).flatten() {
            let first = row.first as usize;
            return Err(self.short_run(first).unwrap_or_else(|| self.wrong_length(first, length)));
        }
        if count > clocks
            && cases != Cases::Many
            && let Some(value) = self.value_at(clocks)
        {
            let expected =
                format!("only {}, not {count}{}", counted(clocks as u64, "value"), cases.advice());
            return Err(values.unexpected(value, expected));
        }
        if is_whole {
            return Ok(());
        }
        if let Some((case, row)) = self.layout().ragged_case() {
            let cause = format!("{}: expected {clocks}", ends_mid_line(row));
            return Err(cases.locate(case, values.error_at(None, cause)));
        }
        let last = count.checked_sub(1).and_then(|last| self.value_at(last));
        let ending =
            last.map(|value| format!(", ending with {}", quoted(value.text))).unwrap_or_default();
        let cause = format!(
            "found {}{ending}, expected {clocks}",
            counted((count % clocks) as u64, "value")
        );
        Err(cases.locate(count / clocks, values.error_at(last, cause)))
    }

    /// The error for number `index`, if it is a row of the wrong length among rows run together.
    fn short_run(&self, index: usize) -> Option<Failure> {
        let (rules, text) = (self.reading.rules, self.value_at(index)?.text);
        let is_step =
            |digit: char| digit.to_digit(10).is_some_and(|step| step < rules.positions().into());
        let is_run = self.has_rows && text.len() > 1 && text.chars().all(is_step);
        (is_run && text.len() != rules.columns()).then(|| self.wrong_length(index, text.len()))
    }

    fn wrong_length(&self, first: usize, length: usize) -> Failure {
        let Reading { rules, cases, .. } = self.reading;
        let (row, columns) = (first % rules.clocks() / rules.columns() + 1, rules.columns());
        let cause =
            format!("row {row} has {}, expected {columns}", counted(length as u64, "value"));
        cases.locate(first / rules.clocks(), self.values.error_at(self.value_at(first), cause))
    }
}

fn ends_mid_line(row: Row) -> String {
    format!(
        "the board ends in the middle of line {}, as if it had too few values or too many",
        row.line
    )
}
