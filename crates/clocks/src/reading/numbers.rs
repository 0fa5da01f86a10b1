//! The alphabet of numbers: steps, hours or degrees.

use puzzle_text::{Numbers, Vocabulary, words};

use super::alphabet::{Alphabet, Cells};
use super::encoding::{Encoding, Written};
use super::error::Cause;
use super::survey::{Expected, Survey};

pub(super) struct NumberAlphabet<'a> {
    expected: Expected<'a>,
    vocabulary: Numbers,
    survey: &'a Survey,
    encoding: Encoding,
    /// What one step adds to a number. It is the same for every clock.
    step: u16,
    allows_full_turn: bool,
}

impl<'a> NumberAlphabet<'a> {
    /// `is_guessed` says that the values chose the encoding.
    pub(super) fn new(
        expected: Expected<'a>,
        survey: &'a Survey,
        encoding: Encoding,
        is_guessed: bool,
    ) -> Self {
        // With nothing to say that they are steps, a 4 among 0s and 3s is more likely a typo. And a
        // clock with stops never makes a full turn.
        let allows_full_turn =
            encoding != Encoding::Steps || !is_guessed && !expected.rules.has_stops();
        let step = encoding.step(expected.rules.positions());
        Self {
            expected,
            vocabulary: expected.vocabulary(),
            survey,
            encoding,
            step,
            allows_full_turn,
        }
    }

    /// Reads a word of a line whose runs are rows.
    fn read_run(&self, word: &str, cells: &mut Cells) -> Result<(), Cause> {
        let clocks = self.expected.rules.clocks();
        let columns = self.expected.columns;
        let clock = cells.values.len() % clocks;
        let row_length = columns.min(clocks - clock / columns * columns);
        let is_row = clock.is_multiple_of(columns) && word.len() == row_length;
        let is_board = clock == 0 && word.len() == clocks;

        if (is_row || is_board) && self.expected.is_run(word) {
            for (offset, digit) in word.bytes().enumerate() {
                let written = Written { number: u16::from(digit - b'0'), unit: None };
                self.add(Some(written), word, clock + offset, cells)?;
            }
            return Ok(());
        }
        // `01` may be one value with a leading zero.
        let is_one_value = word.len() == 1 || word.len() == 2 && word.starts_with('0');
        if !is_one_value && self.expected.is_all_steps(word) && !self.is_full_turn(word) {
            let row = clock / columns + 1;
            return Err(Cause::RowLength { row, found: word.len(), expected: row_length });
        }
        self.add(Written::parse(word), word, clock, cells)
    }

    fn is_full_turn(&self, word: &str) -> bool {
        word.parse() == Ok(self.expected.rules.positions())
    }

    /// Adds the position of the clock at index `clock`, which is `written` in `word`.
    #[inline]
    fn add(
        &self,
        written: Option<Written>,
        word: &str,
        clock: usize,
        cells: &mut Cells,
    ) -> Result<(), Cause> {
        let size = self.expected.rules.sizes()[clock];
        let no_position = || Cause::no_position(word, self.encoding.expected(size));
        let Written { number, unit } = written.ok_or_else(no_position)?;
        if unit.is_some_and(|unit| unit != self.encoding) {
            return Err(Cause::OtherEncoding { found: word.to_owned() });
        }
        let steps = number / self.step;
        let most_steps = if self.allows_full_turn { size } else { size - 1 };
        if steps * self.step != number || steps > most_steps {
            return Err(no_position());
        }
        if self.encoding == Encoding::Steps && steps == size {
            cells.full_turn = Some(size);
        }
        cells.values.push(if steps == size { 0 } else { steps });
        Ok(())
    }
}

impl Alphabet for NumberAlphabet<'_> {
    fn vocabulary(&self) -> &dyn Vocabulary {
        &self.vocabulary
    }

    fn read_line(&self, line: &str, cells: &mut Cells) -> Result<(), Cause> {
        let line = Numbers::unlabelled(line);
        let splits_runs = self.survey.splits_runs && !self.expected.is_board_of_values(line);
        for row in line.split('/') {
            let first = cells.values.len();
            for word in words(row) {
                if splits_runs {
                    self.read_run(word, cells)?;
                } else {
                    let clock = cells.values.len() % self.expected.rules.clocks();
                    self.add(Written::parse(word), word, clock, cells)?;
                }
            }
            cells.end_row(first);
        }
        Ok(())
    }
}
