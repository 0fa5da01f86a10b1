//! From numbers to boards, or to the reason why they are none.

use puzzle_cli::Failure;
use puzzle_cli::text::quoted;
use puzzle_cli::units::counted;
use puzzle_cli::values::{Cases, is_worded};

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

    /// The title of each board of a batch that has one, by the board's index.
    pub(super) fn titles(&self) -> Result<Vec<(usize, String)>, Failure> {
        let Reading { rules, cases, .. } = self.reading;
        let is_title =
            |(_, text): &(usize, &str)| is_worded(text) && !text.trim_start().starts_with('#');
        let first_line =
            self.rows.first().filter(|_| cases == Cases::Many).map_or(0, |row| row.line as usize);
        let leading =
            self.values.raw_lines().take(first_line.saturating_sub(1)).filter(is_title).last();
        let mut titles = Vec::from_iter(leading.map(|(_, text)| (0, text.trim().to_owned())));
        let mut lines = self.values.raw_lines();
        for &(row, heading) in &self.headings {
            let Some(first) = self.rows.get(row).map(|row| row.first as usize) else { break };
            if !first.is_multiple_of(rules.clocks()) {
                let expected = format_args!(
                    "{} more of the board above",
                    counted((rules.clocks() - first % rules.clocks()) as u64, "value")
                );
                return Err(
                    cases.locate(first / rules.clocks(), self.values.unexpected(heading, expected))
                );
            }
            titles.pop_if(|(board, _)| *board == first / rules.clocks());
            titles.extend(
                lines
                    .find(|&(line, _)| line == heading.line)
                    .map(|(_, text)| (first / rules.clocks(), text.trim().to_owned())),
            );
        }
        Ok(titles)
    }

    /// The boards in steps, one after another.
    pub(super) fn into_boards(
        mut self,
        dial: Dial,
        allows_full_turn: bool,
        advice: &str,
    ) -> Result<Vec<u16>, Failure> {
        let Reading { rules, cases, .. } = self.reading;
        let dial_of =
            |size: u16| if size == rules.positions() { dial } else { Dial::of_steps(size) };
        let checked = |number, size| {
            dial_of(size).steps(number).filter(|&steps| allows_full_turn || steps == number)
        };
        // A table spares most values a division.
        let usual = Vec::from_iter(
            (0..=rules.positions().max(360)).map(|number| checked(number, rules.positions())),
        );
        let steps = |number: u16, size: u16| match size == rules.positions() {
            true => usual.get(usize::from(number)).copied().flatten(),
            false => checked(number, size),
        };
        let mut cells = self.numbers.iter_mut().zip(rules.sizes().iter().cycle());
        if let Some(index) = cells
            .position(|(number, &size)| steps(*number, size).map(|steps| *number = steps).is_none())
            && let Some(value) = self.value_at(index)
        {
            let failure = self.values.unexpected(
                value,
                format_args!(
                    "{}{advice}",
                    dial_of(rules.sizes()[index % rules.clocks()]).expected()
                ),
            );
            // An earlier short row would have kept this one from being split.
            let odd_row = self
                .layout()
                .odd_rows()
                .next()
                .map_or(index, |(row, _)| index.min(row.first as usize));
            return Err(self
                .short_run(odd_row)
                .or_else(|| self.short_run(index))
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
