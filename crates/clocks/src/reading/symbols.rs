//! The alphabet of symbols, in which a board is drawn cell by cell. Lights with no symbols of their
//! own are drawn in digits, where their shape matters.

use puzzle_text::{
    ARGUMENT_END, Neighbours, Size, Vocabulary, cells, is_numbered_title, number, quoted, words,
};

use super::alphabet::{Alphabet, Cells, GAP, MISSING};
use super::error::Cause;
use super::layout::Frame;
use crate::Rules;

/// A line with this many different unknown cells is not a mistyped row, however long it is.
const UNKNOWNS_OF_A_TITLE: usize = 3;

pub(super) struct SymbolAlphabet<'a> {
    rules: &'a Rules,
    /// `None` if each board has its own shape.
    frame: Option<Frame>,
    allows_gaps: bool,
    runs_together: bool,
}

/// How much of a line is not in an alphabet.
struct Unknowns {
    /// What stands where cells would, known or not.
    length: usize,
    unknown: usize,
    /// The different ones among the unknown, counted up to `UNKNOWNS_OF_A_TITLE`.
    different: usize,
}

impl<'a> SymbolAlphabet<'a> {
    pub(super) fn new(rules: &'a Rules, frame: Option<Frame>, allows_gaps: bool) -> Self {
        let runs_together = match rules.symbols() {
            Some(symbols) => symbols.are_characters(),
            None => rules.positions() <= 10,
        };
        Self { rules, frame, allows_gaps, runs_together }
    }

    /// The position that `cell` stands for, or `MISSING`.
    #[inline]
    fn position(&self, cell: &str) -> Option<u16> {
        let position = match self.rules.symbols() {
            Some(symbols) => symbols.position(cell),
            None => self.digits(cell).filter(|&steps| steps < self.rules.positions()),
        };
        if position.is_none() && self.allows_gaps && cell == GAP { Some(MISSING) } else { position }
    }

    fn digits(&self, cell: &str) -> Option<u16> {
        if self.rules.symbols().is_some() {
            return None;
        }
        number(cell)?.try_into().ok()
    }

    fn add(&self, cell: &str, cells: &mut Cells) -> Result<(), Cause> {
        let Some(position) = self.position(cell) else {
            if self.digits(cell) != Some(self.rules.positions()) || self.rules.has_stops() {
                return Err(Cause::no_position(cell, self.expected()));
            }
            cells.full_turn = Some(self.rules.positions());
            cells.values.push(0);
            return Ok(());
        };
        // Only lights have gaps, and they are all of one size, so a gap does not upset this count.
        if !self.allows_gaps {
            let clock = cells.values.len() % self.rules.clocks();
            let size = self.rules.sizes()[clock];
            if position >= size {
                return Err(Cause::PastLastPosition {
                    clock: clock + 1,
                    size,
                    found: cell.to_owned(),
                });
            }
        }
        cells.values.push(position);
        Ok(())
    }

    /// The symbols, for a message.
    fn expected(&self) -> String {
        const MOST_LISTED: usize = 12;
        let names: Vec<String> = match self.rules.symbols() {
            Some(symbols) => symbols.names().iter().map(|name| quoted(name)).collect(),
            None => (0..self.rules.positions()).map(|steps| format!("`{steps}`")).collect(),
        };
        let (last, others) = names.split_last().expect("a clock has positions");
        let mut expected = if names.len() > MOST_LISTED {
            format!("{} to {last}", others[0])
        } else {
            format!("{} or {last}", others.join(", "))
        };
        if self.position(GAP) == Some(MISSING) {
            expected += ", or `_` for a missing cell";
        }
        expected
    }

    fn unknowns(&self, line: &str) -> Unknowns {
        let mut length = 0;
        let mut unknown = 0;
        let mut different = Vec::new();
        for cell in cells(line, self) {
            length += 1;
            if self.is_cell(cell) {
                continue;
            }
            unknown += 1;
            if different.len() < UNKNOWNS_OF_A_TITLE && !different.contains(&cell) {
                different.push(cell);
            }
        }
        Unknowns { length, unknown, different: different.len() }
    }

    /// Whether `line` is a row in which one cell has become other text, as in `NaN,1,0`.
    fn has_most_of_a_row(&self, line: &str) -> bool {
        let known = words(line).filter(|word| self.is_cell(word)).count();
        let lacks_one = self.frame.as_ref().is_some_and(|frame| known + 1 == frame.columns);
        known >= 2 && (2 * known > words(line).count() || lacks_one && !self.runs_together)
    }

    fn is_row_of(&self, line: &str, length: usize) -> bool {
        cells(line, self).all(|cell| self.is_cell(cell)) && cells(line, self).count() == length
    }
}

impl Alphabet for SymbolAlphabet<'_> {
    fn vocabulary(&self) -> &dyn Vocabulary {
        self
    }

    fn read_line(&self, line: &str, found: &mut Cells) -> Result<(), Cause> {
        for row in line.split(|c| c == ARGUMENT_END || c == '/' && !self.reserves(c)) {
            let first = found.values.len();
            for cell in cells(row, self) {
                self.add(cell, found)?;
            }
            if let Some(frame) = &self.frame {
                frame.remove_padding(&mut found.values, first);
            }
            found.end_row(first);
        }
        Ok(())
    }
}

impl Vocabulary for SymbolAlphabet<'_> {
    fn could_be_data(&self, line: &str, neighbours: Neighbours<'_>) -> bool {
        let Unknowns { length, unknown, different } = self.unknowns(line);
        if 2 * unknown < length || self.has_most_of_a_row(line) {
            return true;
        }
        let has_letters = line.contains(char::is_alphabetic);
        if !has_letters && line.contains(char::is_numeric) {
            return true;
        }
        let is_numbered = unknown == length && is_numbered_title(line);
        if different == UNKNOWNS_OF_A_TITLE || is_numbered {
            return false;
        }
        // `xoxo` is a row in other symbols, and so is `XO#` beside a row of three.
        let repeats_its_cells = has_letters && unknown >= 2 * different;
        repeats_its_cells
            || neighbours.without_comments(self).any(|other| self.is_row_of(other, length))
    }

    fn size(&self) -> Size {
        match &self.frame {
            Some(frame) => Size::Stated { row: frame.columns, board: frame.places },
            None => Size::AsWritten,
        }
    }

    fn is_cell(&self, text: &str) -> bool {
        self.position(text).is_some()
    }

    fn runs_together(&self) -> bool {
        self.runs_together
    }

    fn reserves(&self, c: char) -> bool {
        match self.rules.symbols() {
            Some(symbols) => symbols.names().iter().any(|name| name.contains(c)),
            None => c.to_digit(10).is_some_and(|digit| digit < self.rules.positions().into()),
        }
    }
}
