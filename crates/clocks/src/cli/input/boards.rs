//! From values to boards.

use clocks::Rules;
use puzzle_cli::Failure;
use puzzle_cli::text::quoted;
use puzzle_cli::units::counted;
use puzzle_cli::values::{Cases, Value, Values};

use super::encoding::Dial;
use super::layout::Layout;

/// Stands for a value that is no number, or too large to be right in any encoding.
const UNREADABLE: u16 = u16::MAX;

/// The numbers of an input, before it is known what they mean.
pub(super) struct Numbers<'a> {
    values: &'a Values,
    rules: &'a Rules,
    cases: Cases,
    /// Whether whole rows of one-digit steps are run together.
    pub(super) has_rows: bool,
    pub(super) numbers: Vec<u16>,
    layout: Layout,
}

impl<'a> Numbers<'a> {
    /// `may_be_steps` is false if the flags name another encoding.
    pub(super) fn new(
        values: &'a Values,
        rules: &'a Rules,
        cases: Cases,
        may_be_steps: bool,
    ) -> Self {
        let layout = Layout::new(rules);
        let mut found = Self { values, rules, cases, has_rows: false, numbers: Vec::new(), layout };
        let mut any_row = false;
        values.iter().for_each(|value| {
            any_row |= is_row(rules, value);
            found.numbers.push(number(value));
            found.layout.add(value.line);
        });
        let is_one_board = found.numbers.len() == rules.clocks() && cases != Cases::Many;
        if any_row
            && may_be_steps
            && rules.positions() <= 10
            && !is_one_board
            && found.reads_as_rows()
        {
            found.has_rows = true;
            let mut layout = Layout::new(rules);
            let written = found.written().inspect(|(value, _)| layout.add(value.line));
            found.numbers = written.map(|(_, number)| number).collect();
            found.layout = layout;
        }
        found
    }

    /// `10` and `001` may be rows or values, `180` degrees and `012` hours. They are rows if one of them can
    /// be nothing else, or if there are only rows.
    fn reads_as_rows(&self) -> bool {
        let positions = self.rules.positions();
        let is_steps = |value: Value<'_>| {
            is_row(self.rules, value)
                && value.text.bytes().all(|digit| u16::from(digit - b'0') <= positions)
        };
        let are_hours = self.numbers.iter().all(|number| [0, 3, 6, 9, 12].contains(number));
        !are_hours && self.values.iter().any(|value| is_steps(value) && number(value) > positions)
            || self.values.iter().all(is_steps)
    }

    /// Each number, with the value that it is written in.
    fn written(&self) -> impl Iterator<Item = (Value<'a>, u16)> {
        let (clocks, columns, mut count) = (self.rules.clocks(), self.rules.columns(), 0);
        self.values.iter().flat_map(move |value| {
            let (cell, length) = (count % clocks, value.text.len());
            let fits = cell.is_multiple_of(columns) && length == columns.min(clocks - cell)
                || cell == 0 && length == clocks;
            let is_split = self.has_rows && fits && is_row(self.rules, value);
            let parts = if is_split { length } else { 1 };
            count += parts;
            (0..parts).map(move |at| {
                (
                    value,
                    if is_split {
                        (value.text.as_bytes()[at] - b'0').into()
                    } else {
                        number(value)
                    },
                )
            })
        })
    }

    /// A row that may as well be a mistyped value: it shares its line with single values, or has
    /// two digits while others stand alone.
    fn stray_row(&self) -> Option<Value<'a>> {
        if !self.has_rows || self.rules.clocks() % self.rules.columns() == 1 {
            return None;
        }
        let (mut row, mut single) = (None, None);
        self.values.iter().find_map(|value| {
            *if is_row(self.rules, value) { &mut row } else { &mut single } = Some(value);
            let (row, single) = row.zip(single)?;
            (row.line == single.line || row.text.len() == 2).then_some(row)
        })
    }

    /// What to tell the user if the lines are not laid out as the boards are.
    pub(super) fn doubt(&self) -> Option<String> {
        let (columns, rows) = (self.rules.columns(), self.rules.clocks() / self.rules.columns());
        if self.layout.is_transposed {
            return Some(format!(
                "note: the input has {columns} lines of {rows} values, but the board has {rows} rows of {columns}"
            ));
        }
        let (case, line) = self.layout.ragged?;
        Some(format!("note: case {}: {}", case + 1, ends_mid_line(line)))
    }

    /// Whether there is no point in waiting for more to be typed.
    pub(super) fn is_enough(&self) -> bool {
        let count = self.numbers.len();
        let is_whole = count > 0 && count.is_multiple_of(self.rules.clocks());
        is_whole
            || self.numbers.contains(&UNREADABLE)
            || count > self.rules.clocks() && self.cases != Cases::Many
    }

    /// The boards in steps, one after another. `steps` says what a number means, if anything.
    pub(super) fn into_boards(
        mut self,
        dial: Dial,
        steps: impl Fn(u16) -> Option<u16>,
        advice: &str,
    ) -> Result<Vec<u16>, Failure> {
        let (clocks, count, values) = (self.rules.clocks(), self.numbers.len(), self.values);
        let value_at =
            |numbers: &Self, index: usize| numbers.written().nth(index).map(|(value, _)| value);
        let mut convert =
            self.numbers.iter_mut().map(|number| steps(*number).map(|steps| *number = steps));
        if let Some(index) = convert.position(|converted| converted.is_none())
            && let Some(value) = value_at(&self, index)
        {
            let failure = values.unexpected(value, format_args!("{}{advice}", dial.expected()));
            return Err(self.cases.locate(index / clocks, failure));
        }
        if count > clocks
            && self.cases != Cases::Many
            && let Some(value) = value_at(&self, clocks)
        {
            let expected = format!(
                "only {}, not {count}{}",
                counted(clocks as u64, "value"),
                self.cases.advice()
            );
            return Err(values.unexpected(value, expected));
        }
        if let Some((case, line)) = self.layout.ragged.filter(|_| !count.is_multiple_of(clocks)) {
            let cause = format!("{}: expected {clocks}", ends_mid_line(line));
            return Err(self.cases.locate(case, values.error_at(None, cause)));
        }
        if count == 0 || !count.is_multiple_of(clocks) {
            let last = count.checked_sub(1).and_then(|last| value_at(&self, last));
            let ending = last
                .map(|value| format!(", ending with {}", quoted(value.text)))
                .unwrap_or_default();
            let cause = format!(
                "found {}{ending}, expected {clocks}",
                counted((count % clocks) as u64, "value")
            );
            return Err(self.cases.locate(count / clocks, values.error_at(last, cause)));
        }
        if let Some(row) = self.stray_row() {
            let expected = format!("{}, since other values stand alone", dial.expected());
            return Err(values.unexpected(row, expected));
        }
        Ok(self.numbers)
    }
}

fn ends_mid_line(line: usize) -> String {
    format!("the board ends in the middle of line {line}, as if it had too few values or too many")
}

#[inline]
fn number(value: Value<'_>) -> u16 {
    value.number().and_then(|number| number.try_into().ok()).unwrap_or(UNREADABLE)
}

/// Whether `value` is digits, as many as a row or the whole board has cells.
#[inline]
fn is_row(rules: &Rules, value: Value<'_>) -> bool {
    let (length, clocks, columns) = (value.text.len(), rules.clocks(), rules.columns());
    length > 1
        && (length == columns || length == clocks || length < columns && length == clocks % columns)
        && value.text.bytes().all(|byte| byte.is_ascii_digit())
}
