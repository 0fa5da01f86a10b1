//! Whether a line that is not plainly cells is data with a slip in it, or a title.
//!
//! A title that is taken for data gives an error, but data that is taken for a title gives a wrong answer.
//! So a line is a title only if it has a word of prose, and nothing here makes it data.

use super::outline::{Neighbours, Outline};
use crate::cells::{Cells, Shape};
use crate::words::{
    LONGEST_NUMBER, characters, different, is_capitalised, is_digits, is_ideograph, is_letter,
    is_prose, spreadsheet_error,
};

/// With this many different signs that are no cells, a line is more than a row in other symbols.
const SIGNS_OF_PROSE: usize = 3;
/// A title's own number may have this many digits, whatever stands beside it.
const SHORT_NUMBER: usize = 5;
/// Of boards that have their own size, so many cells at one end of a title could be one.
const CELLS_OF_A_BOARD: usize = 6;

/// A line that may be a title.
pub(super) struct Candidate<'a> {
    pub(super) cells: &'a dyn Cells,
    /// The line, without its label and its comment.
    pub(super) text: &'a str,
    /// Those of its words that are not empty.
    pub(super) words: &'a [&'a str],
    pub(super) has_label: bool,
    pub(super) neighbours: Neighbours,
}

impl Candidate<'_> {
    pub(super) fn is_data(&self) -> bool {
        // A label has words enough for a title: `Date: 2024-01-31`.
        let lacks_words = !self.has_label && !self.words.iter().any(|word| is_prose(word));
        let has_lost_cell = self.words.iter().any(|word| spreadsheet_error(word).is_some());
        if self.cells.recognises(self.words) || lacks_words || has_lost_cell {
            return true;
        }
        if self.cells.has_remarks() {
            return false;
        }
        if self.is_numbered_title() {
            return self.could_be_case()
                || self.could_have_lost_first_cell() && self.like_neighbour(|_| true);
        }
        let is_mostly_cells = 2 * self.sure_words() > self.words.len();
        is_mostly_cells
            || self.is_garbled_row()
            || self.repeats_its_words()
            || self.is_mistyped_row()
            || self.is_row_of_letters()
            || self.holds_board()
    }

    /// Whether it could name the columns of a spreadsheet. No two of those have one name.
    pub(super) fn is_heading(&self) -> bool {
        // Above values of N, the letter `n` is no piece.
        let is_name_of_n = *self.cells.shape() == Shape::LineOrNumbers && self.words.len() == 1;
        let is_name = |word: &&str| {
            let is_worded = word.starts_with(is_letter) || is_prose(word) && !word.starts_with('#');
            is_worded && (is_name_of_n || !self.cells.is_sure(word))
        };
        if !self.words.iter().all(is_name)
            || self.has_repeated_word()
            || self.cells.recognises(self.words)
        {
            return false;
        }
        let is_like_digits = self.words.iter().all(|word| word.chars().all(|c| "OoIl".contains(c)));
        let could_be_row = match self.cells.shape() {
            Shape::Drawn { .. } => self.is_garbled_row() || self.is_row_of_letters(),
            Shape::Distinct { .. } | Shape::Stated(_) => self.is_row_of_letters(),
            Shape::Line | Shape::LineOrNumbers => false,
        };
        !is_like_digits && !could_be_row && !self.has_more_cells_than_not()
    }

    /// Whether it is like `Case 1` or `Test case #2`.
    pub(super) fn is_numbered_title(&self) -> bool {
        let [names @ .., last] = self.words else { return false };
        let number = last.trim_start_matches('#').trim_end_matches(':');
        if self.has_label || !is_digits(number) || !(1..=2).contains(&names.len()) {
            return false;
        }
        // `NaN,1` is a row of a spreadsheet, and `red 1` one of pieces with names.
        let is_drawn = matches!(self.cells.shape(), Shape::Drawn { .. });
        let are_pieces =
            number.len() <= 2 && self.words.iter().all(|word| self.cells.is_cell(word));
        if self.has_separator() || is_drawn && are_pieces {
            return false;
        }
        // `easy 120453` is a board with its name, if the line beside it is such a board.
        let is_like_board = || self.neighbours.any(|other| Outline::of(&[number]).is_like(other));
        let is_long =
            number.len() > LONGEST_NUMBER || number.len() > SHORT_NUMBER && is_like_board();
        let is_board = is_long && self.cells.is_run(number);
        !is_board && names.iter().all(|word| is_prose(word) && !self.cells.is_sure(word))
    }

    /// Whether a numbered title could be a value of N with a word before it, as `about 3` could.
    fn could_be_case(&self) -> bool {
        let names_case = self.words.iter().any(|word| ["case", "test", "puzzle"].contains(word));
        let is_in_lower_case = self.words[0].starts_with(char::is_lowercase);
        *self.cells.shape() == Shape::LineOrNumbers && is_in_lower_case && !names_case
    }

    /// Whether a numbered title could be a row of two whose first cell is mistyped, as `OO 1` and `NaN 1` could.
    fn could_have_lost_first_cell(&self) -> bool {
        let is_like_title = is_capitalised(self.words[0]) && self.neighbours.below.is_some();
        let would_be_lost =
            matches!(self.cells.shape(), Shape::Drawn { .. } | Shape::Distinct { .. });
        self.is_garbled_row() || would_be_lost && !is_like_title && self.sure_words() > 0
    }

    fn has_separator(&self) -> bool {
        const SEPARATORS: [char; 3] = [',', ';', '|'];
        self.text.trim().trim_matches(SEPARATORS).contains(SEPARATORS)
    }

    fn sure_words(&self) -> usize {
        self.words.iter().filter(|word| self.cells.is_sure(word)).count()
    }

    fn like_neighbour(&self, test: impl Fn(Outline) -> bool) -> bool {
        let outline = Outline::of(self.words);
        // `Start: 10:30` is no row for being like the `End: 11:30` below it.
        let could_be_row = |other: Outline| !other.has_label || other.is_known;
        self.neighbours.any(|other| outline.is_like(other) && could_be_row(other) && test(other))
    }

    fn has_repeated_word(&self) -> bool {
        let mut sorted = self.words.to_vec();
        sorted.sort_unstable();
        sorted.windows(2).any(|pair| pair[0] == pair[1])
    }

    /// The characters that are no cells, or that may as well be letters of a word.
    fn signs(&self) -> impl Iterator<Item = &str> + Clone {
        let is_letter_of_word =
            |sign: &str| self.cells.has_any_letter() && sign.contains(is_letter);
        let all = self.words.iter().flat_map(|word| characters(word));
        all.filter(move |sign| !self.cells.is_cell(sign) || is_letter_of_word(sign))
    }

    fn has_more_cells_than_not(&self) -> bool {
        2 * self.signs().count() < Outline::of(self.words).characters
    }

    /// Whether it is a row in a few other signs: `xoxo`, `OO0333030`, or `O? 1` beside `0 1`.
    fn is_garbled_row(&self) -> bool {
        let kinds = different(self.signs(), SIGNS_OF_PROSE);
        if kinds == SIGNS_OF_PROSE {
            return false;
        }
        let repeats = self.signs().count() >= 2 * kinds.max(1);
        let is_like_row = self.like_neighbour(|_| true);
        // Two ideographs are a title, and so are the bytes of one that is not in UTF-8.
        if self.text.contains(is_ideograph) {
            return repeats && is_like_row;
        }
        is_like_row || !self.has_label && (repeats || self.has_more_cells_than_not())
    }

    /// Whether it is laid out as the row beside it, and has some look of a row.
    fn is_mistyped_row(&self) -> bool {
        let sure_words = self.sure_words();
        let is_half_cells = 2 * sure_words >= self.words.len();
        let is_worded = self.words.iter().any(|word| is_prose(word));
        // In a spreadsheet, one cell may have become any text: `about 1,1,0`.
        let is_in_sheet = self.has_separator() || self.text.trim().contains('\t');
        let lacks_one = |other: Outline| other.words > 1 && sure_words + 1 >= other.words;
        is_in_sheet && self.neighbours.any(lacks_one)
            || self.like_neighbour(|_| is_half_cells || !is_worded)
    }

    /// Whether it is a row in two other words, such as `on off on`, and no title like `** Hard **`.
    fn repeats_its_words(&self) -> bool {
        let is_framed = !self.words[0].contains(char::is_alphanumeric)
            && self.words.iter().any(|word| is_prose(word));
        different(self.words.iter(), 3) < 3 && self.has_repeated_word() && !is_framed
    }

    /// Where any letter is a cell, `Try` above `ABC` is a row, but `Two cases` above `1 2` is none.
    fn is_row_of_letters(&self) -> bool {
        let are_known = match self.words {
            [word] => self.cells.knows(word),
            words => words.iter().all(|word| self.cells.is_cell(word)),
        };
        let is_one_plain_word = self.words.len() == 1 && self.text.is_ascii();
        let has_such_letters = |other: Outline| {
            let has_names = other.characters > other.words;
            other.has_letters && has_names && other.is_ascii == self.text.is_ascii()
        };
        are_known && self.like_neighbour(|other| is_one_plain_word || has_such_letters(other))
    }

    /// Whether it opens or ends with a board's worth of cells, as `sample 330 222 212` does.
    fn holds_board(&self) -> bool {
        let opening = self.cells_in_a_row(self.words.iter());
        let ending = self.cells_in_a_row(self.words.iter().rev());
        match self.cells.shape() {
            // `3 frogs` could be a case.
            Shape::LineOrNumbers => is_digits(self.words[0]),
            Shape::Stated(frame) => opening.max(ending) >= frame.cells().max(3),
            _ => opening.max(ending) >= CELLS_OF_A_BOARD,
        }
    }

    /// How many cells `words` opens with. A run counts even with one slip in it.
    fn cells_in_a_row<'w>(&self, words: impl Iterator<Item = &'w &'w str>) -> usize {
        let mut count = 0;
        for word in words {
            let slips = characters(word).filter(|sign| !self.cells.is_cell(sign)).count();
            if self.cells.is_sure(word) {
                count += self.cells.count(word);
            } else if slips == 1 && word.len() >= CELLS_OF_A_BOARD && !is_prose(word) {
                count += word.chars().count();
            } else {
                break;
            }
        }
        count
    }
}

/// Whether `words` only draw a line, as in `+---+`, `=====` and `├─┼─┤`.
pub(super) fn is_border(words: &[&str]) -> bool {
    let is_stroke = |c: char| ('─'..='╿').contains(&c);
    let is_mark = |c: char| is_stroke(c) || "-=+_~*:—–".contains(c);
    let marks = || words.iter().flat_map(|word| word.chars());
    marks().all(is_mark) && (marks().count() >= 3 || marks().any(is_stroke))
}

/// Whether the `number` after a label such as `Level:` is short enough to be that label's own.
pub(super) fn may_number_title(number: &str) -> bool {
    is_digits(number) && number.len() <= SHORT_NUMBER || number.chars().count() == 1
}
