//! What a word means as the position of a clock: a symbol, or a number of steps, hours or degrees.

use std::ops::Range;

use puzzle_text::{Cells, Fault, Frame, Shape, characters, is_digits, quoted};

use super::encoding::{Encoding, Written};
use crate::{Grid, Rules};

/// How a missing cell is written.
pub const GAP: &str = "_";
/// A digit is enough for each of so many positions, so their rows may run together.
const DIGITS: u16 = 10;

/// The words of one puzzle's boards.
#[derive(Clone)]
pub(super) struct Positions<'a> {
    pub(super) rules: &'a Rules,
    pub(super) shape: Shape,
    /// Lights may leave cells out. And one state more than they have is a mistake, not a full turn.
    pub(super) are_lights: bool,
    /// Those that a number may be in. There are several as long as the text has not chosen.
    pub(super) encodings: Vec<Encoding>,
}

/// The rows in which a board of `rules` is written.
pub(super) fn frame(rules: &Rules) -> Frame {
    if rules.is_rubiks_clock() {
        return Frame::rectangle(1, rules.clocks());
    }
    Frame::new(rules.rows(&vec![0; rules.clocks()]).iter().map(Vec::len))
}

impl Positions<'_> {
    pub(super) fn is_gap(&self, word: &str) -> bool {
        self.are_lights && word == GAP && self.named(word).is_none()
    }

    /// The position that `word` gives the clock at this `index`, where numbers are in the `encoding`.
    #[inline]
    pub(super) fn position(
        &self,
        word: &str,
        index: usize,
        encoding: Encoding,
    ) -> Result<u16, Fault> {
        // Lights are all of one size, and their rules may not be made yet.
        let size = if self.are_lights { self.rules.positions() } else { self.rules.sizes()[index] };
        if let Some(position) = self.named(word) {
            let expected = || format!("one of the {size} positions of clock {}", index + 1);
            return if position < size {
                Ok(position)
            } else {
                Err(Fault::no_cell(word, expected()))
            };
        }
        let no_position = || Fault::no_cell(word, encoding.expected(size));
        let written = Written::parse(word).ok_or_else(no_position)?;
        if let Some(unit) = written.unit.filter(|&unit| unit != encoding) {
            return Err(in_two_encodings(word, unit, encoding));
        }
        self.numbered(written.number, size, encoding).ok_or_else(no_position)
    }

    /// The position that `word` is the name of.
    #[inline]
    fn named(&self, word: &str) -> Option<u16> {
        match self.rules.symbols() {
            Some(symbols) => symbols.position(word),
            None if self.rules.positions() != 2 => None,
            None if word.eq_ignore_ascii_case("false") => Some(0),
            None => word.eq_ignore_ascii_case("true").then_some(1),
        }
    }

    /// The position that `number` is, on a clock of this `size`.
    #[inline]
    fn numbered(&self, number: u16, size: u16, encoding: Encoding) -> Option<u16> {
        let step = encoding.step(size);
        let steps = number / step;
        if steps * step != number || steps > size {
            return None;
        }
        // With nothing to say that they are steps, a 4 among 0s and 3s is more likely a slip.
        let goes_round = !self.are_lights && !self.rules.has_stops() && self.encodings.len() == 1;
        let is_allowed = steps < size || encoding != Encoding::Steps || goes_round;
        is_allowed.then_some(steps % size)
    }

    fn is_number_of_position(&self, word: &str) -> bool {
        let Some(Written { number, unit }) = Written::parse(word) else { return false };
        let size = self.rules.positions();
        // With no size to go by, `01` can only be a row.
        let is_drawn = self.shape == Shape::Drawn;
        if is_drawn && size <= DIGITS && word.len() > 1 && is_digits(word) {
            return false;
        }
        let fits = |&encoding: &Encoding| self.numbered(number, size, encoding).is_some();
        unit.is_some() || self.encodings.iter().any(fits)
    }

    fn names(&self) -> &[String] {
        self.rules.symbols().map_or(&[], |symbols| symbols.names())
    }
}

fn in_two_encodings(word: &str, unit: Encoding, others: Encoding) -> Fault {
    let [own, others] = [unit, others].map(|encoding| format!("in {}", encoding.name()));
    let mend = |reading| format!("write every value {reading}");
    Fault::doubt(
        format!("the board with {}", quoted(word)),
        [&own, &mend(&own)],
        [&others, &mend(&others)],
    )
}

impl Cells for Positions<'_> {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn most(&self) -> usize {
        Grid::MOST_PLACES
    }

    fn is_cell(&self, word: &str) -> bool {
        let is_number = self.rules.symbols().is_none() && self.is_number_of_position(word);
        is_number || self.named(word).is_some() || self.is_gap(word)
    }

    fn expected(&self) -> String {
        const MOST_LISTED: usize = 12;
        let size = self.rules.positions();
        let mut choices: Vec<String> = self.names().iter().map(|name| quoted(name)).collect();
        let Some(last) = choices.pop() else {
            let each = self.encodings.iter().map(|encoding| encoding.expected(size));
            return each.collect::<Vec<_>>().join(" or ");
        };
        if choices.len() < MOST_LISTED {
            format!("{} or {last}", choices.join(", "))
        } else {
            format!("{} to {last}", choices[0])
        }
    }

    fn is_run(&self, word: &str) -> bool {
        let size = self.rules.positions();
        let is_steps = |cell: &str| match cell.as_bytes() {
            [digit @ b'0'..=b'9'] => {
                self.numbered(u16::from(digit - b'0'), size, Encoding::Steps).is_some()
            }
            _ => self.is_gap(cell),
        };
        let mut cells = characters(word);
        if cells.clone().nth(1).is_none() {
            return false;
        }
        match self.rules.symbols() {
            Some(symbols) => {
                symbols.are_characters()
                    && cells.all(|cell| symbols.position(cell).is_some() || self.is_gap(cell))
            }
            None => {
                size <= DIGITS && self.encodings.contains(&Encoding::Steps) && cells.all(is_steps)
            }
        }
    }

    fn claims(&self, c: char) -> bool {
        self.names().iter().any(|name| name.contains(c))
    }

    /// A hexagon may be typed in a square. Its padding stays where it cannot be told from a missing cell.
    fn unpadded(&self, index: usize, written: &[&str]) -> Range<usize> {
        let Some(frame) = self.shape.frame() else { return 0..written.len() };
        let length = frame.length(index);
        if !self.rules.is_staggered() || written.len() != frame.columns() {
            return 0..written.len();
        }
        let padding = written.len() - length;
        let before = written.iter().take_while(|cell| self.is_gap(cell)).count();
        let after = written.iter().rev().take_while(|cell| self.is_gap(cell)).count();
        let is_on_one_side = before.min(after) == 0 && before.max(after) >= padding;
        if before + after != padding && !is_on_one_side {
            return 0..written.len();
        }
        let first = before.min(padding);
        first..first + length
    }
}
