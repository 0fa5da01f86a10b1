//! From text to numbers, in one pass, before it is known what they mean.
//!
//! The one doubt at this stage is a run of digits: `011` may be a row of three, or eleven.

use clocks::Rules;
use puzzle_cli::values::{Cases, Value, Values, is_worded, words};

use super::encoding::Encoding;
use super::layout::Row;

/// Stands for a value that is no number, or too large to be right in any encoding.
pub(super) const UNREADABLE: u16 = u16::MAX;
const HOURS: [u16; 5] = [0, 3, 6, 9, 12];

/// What is known before the text is read.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) rules: &'a Rules,
    pub(super) cases: Cases,
    pub(super) may_be_steps: bool,
    pub(super) may_be_hours: bool,
}

pub(super) struct Numbers<'a> {
    pub(super) values: &'a Values,
    pub(super) reading: Reading<'a>,
    pub(super) numbers: Vec<u16>,
    pub(super) rows: Vec<Row>,
    /// Whether whole rows of one-digit steps are run together.
    pub(super) has_rows: bool,
    /// A run that may as well be a mistyped value: it shares its line with single values, or has two
    /// digits while others stand alone.
    pub(super) stray_run: Option<Value<'a>>,
    /// The first value that names each encoding, as `9:00` and `270°` do.
    pub(super) units: Vec<(Encoding, Value<'a>)>,
    /// In a batch: the lines of words, each with the index of the row that follows it.
    pub(super) headings: Vec<(usize, Value<'a>)>,
    runs: Vec<Run<'a>>,
}

/// Digits that could be a row or a board in steps, and the index of the first number that they give.
struct Run<'a> {
    first: usize,
    digits: &'a str,
}

/// What speaks for and against reading the runs as rows.
#[derive(Default)]
struct Evidence<'a> {
    /// Values that are not runs.
    singles: usize,
    has_board_of_runs: bool,
    has_other_digits: bool,
    two_digit_run: Option<Value<'a>>,
    run_among_singles: Option<Value<'a>>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(values: &'a Values, reading: Reading<'a>) -> Self {
        let (numbers, rows, units, runs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut found = Self {
            values,
            reading,
            numbers,
            rows,
            has_rows: false,
            stray_run: None,
            units,
            headings: Vec::new(),
            runs,
        };
        let mut evidence = Evidence::default();
        let (rules, is_batch) = (reading.rules, reading.cases == Cases::Many);
        let mut lines = values.lines().peekable();
        let may_have_titles =
            is_batch && values.is_file() && lines.peek().is_some_and(|(_, text)| !is_worded(text));
        for (line, text) in lines {
            match may_have_titles && is_worded(text) {
                true => found.headings.push((found.rows.len(), Value { line, text })),
                false => found.add_line(line, text, &mut evidence),
            }
        }

        // `10` and `001` may be rows or values, and `012` hours. They are rows if one of them can be
        // nothing else, if there are only rows, or if a line of a batch is a board of them.
        let is_too_large = |run: &Run<'_>| found.numbers[run.first] > rules.positions();
        found.has_rows = !found.runs.is_empty()
            && (is_batch || found.numbers.len() != rules.clocks())
            && (evidence.singles == 0
                || is_batch && evidence.has_board_of_runs && !evidence.has_other_digits
                || found.runs.iter().any(is_too_large) && !are_hours(&found.numbers));
        if found.has_rows {
            let two_digit_run = evidence.two_digit_run.filter(|_| evidence.singles > 0);
            let has_rows_of_one = rules.clocks() % rules.columns() == 1;
            found.stray_run =
                evidence.run_among_singles.or(two_digit_run).filter(|_| !has_rows_of_one);
            found.split_runs();
        } else {
            found.runs.clear();
        }
        found
    }

    fn add_line(&mut self, line: usize, text: &'a str, evidence: &mut Evidence<'a>) {
        let Reading { rules, cases, may_be_steps, may_be_hours } = self.reading;
        let (first, first_run) = (self.numbers.len(), self.runs.len());
        let may_have_runs = may_be_steps && rules.positions() <= 10;
        for row in text.split('/') {
            let row_start = self.numbers.len();
            for text in words(row) {
                if text.len() > 1 && may_have_runs && is_as_long_as_a_row(rules, text) {
                    let is_step = |digit: u8| {
                        digit.is_ascii_digit() && u16::from(digit - b'0') <= rules.positions()
                    };
                    match text.bytes().all(is_step) {
                        true => self.runs.push(Run { first: self.numbers.len(), digits: text }),
                        false => evidence.has_other_digits = true,
                    }
                }
                let number = self.number(Value { line, text });
                self.numbers.push(number);
            }
            if self.numbers.len() > row_start {
                self.rows.push(Row { first: row_start as u32, line: line as u32 });
            }
        }

        // A line that alone is one board is that board in a batch.
        let (numbers, runs) = (&self.numbers[first..], &self.runs[first_run..]);
        let are_values = || {
            numbers.iter().all(|&number| number <= rules.positions())
                || may_be_hours && are_hours(numbers)
        };
        let (is_batch, singles) = (cases == Cases::Many, numbers.len() - runs.len());
        if is_batch && numbers.len() == rules.clocks() && (runs.is_empty() || are_values()) {
            evidence.singles += numbers.len();
            self.runs.truncate(first_run);
        } else if singles == 0
            && runs.iter().map(|run| run.digits.len()).sum::<usize>() == rules.clocks()
        {
            evidence.has_board_of_runs = true;
        } else {
            let mut runs = runs.iter().map(|run| Value { line, text: run.digits });
            evidence.singles += singles;
            evidence.run_among_singles =
                evidence.run_among_singles.or(runs.clone().next().filter(|_| singles > 0));
            evidence.two_digit_run =
                evidence.two_digit_run.or_else(|| runs.find(|run| run.text.len() == 2));
        }
    }

    #[inline]
    fn number(&mut self, value: Value<'a>) -> u16 {
        let number = value.number().or_else(|| self.number_with_unit(value));
        number.and_then(|number| number.try_into().ok()).unwrap_or(UNREADABLE)
    }

    #[cold]
    fn number_with_unit(&mut self, value: Value<'a>) -> Option<u64> {
        let units = [
            (":00:00", Encoding::Hours),
            (":00", Encoding::Hours),
            ("°", Encoding::Degrees),
            ("º", Encoding::Degrees),
        ];
        let (text, encoding) = units
            .into_iter()
            .find_map(|(unit, encoding)| Some((value.text.strip_suffix(unit)?, encoding)))?;
        if self.units.iter().all(|&(named, _)| named != encoding) {
            self.units.push((encoding, value));
        }
        Value { text, ..value }.number()
    }

    /// Replaces each run that starts where a row or a board does by its digits, and forgets the others.
    fn split_runs(&mut self) {
        let (clocks, columns) = (self.reading.rules.clocks(), self.reading.rules.columns());
        let (whole, mut rows) =
            (std::mem::take(&mut self.numbers), self.rows.iter_mut().peekable());
        let mut runs = std::mem::take(&mut self.runs).into_iter().peekable();
        for (index, number) in whole.into_iter().enumerate() {
            let first = self.numbers.len();
            if let Some(row) = rows.next_if(|row| row.first as usize == index) {
                row.first = first as u32;
            }
            let fits = |run: &Run<'_>| {
                let (cell, length) = (first % clocks, run.digits.len());
                cell.is_multiple_of(columns) && length == columns.min(clocks - cell)
                    || cell == 0 && length == clocks
            };
            match runs.next_if(|run| run.first == index).filter(fits) {
                Some(Run { digits, .. }) => {
                    self.numbers.extend(digits.bytes().map(|digit| u16::from(digit - b'0')));
                    self.runs.push(Run { first, digits });
                }
                None => self.numbers.push(number),
            }
        }
    }

    /// The value that number `index` is written in, for a message.
    pub(super) fn value_at(&self, index: usize) -> Option<Value<'a>> {
        let line =
            self.rows[..self.rows.partition_point(|row| row.first as usize <= index)].last()?.line;
        let mut next = self.rows.iter().find(|row| row.line == line)?.first as usize;
        let (line, text) = self.values.lines().find(|&(number, _)| number == line as usize)?;
        let holds_index = |_: &&str| {
            let run = self.runs.binary_search_by_key(&next, |run| run.first);
            next += run.map_or(1, |run| self.runs[run].digits.len());
            next > index
        };
        Some(Value { line, text: text.split('/').flat_map(words).find(holds_index)? })
    }

    /// Whether there is no point in waiting for more to be typed.
    pub(super) fn is_enough(&self) -> bool {
        let (count, clocks) = (self.numbers.len(), self.reading.rules.clocks());
        let is_whole = count > 0 && count.is_multiple_of(clocks);
        is_whole
            || self.numbers.contains(&UNREADABLE)
            || count > clocks && self.reading.cases != Cases::Many
    }
}

fn are_hours(numbers: &[u16]) -> bool {
    numbers.iter().all(|number| HOURS.contains(number))
}

/// Whether `text` has as many characters as a row or the whole board has cells.
#[inline]
fn is_as_long_as_a_row(rules: &Rules, text: &str) -> bool {
    let (length, clocks, columns) = (text.len(), rules.clocks(), rules.columns());
    length == columns || length == clocks || length < columns && length == clocks % columns
}
