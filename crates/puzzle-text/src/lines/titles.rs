//! Whether a line that is not plainly cells is data with a slip in it, or a title.
//!
//! A title that is taken for data gives an error, but data that is taken for a title gives a wrong answer.
//! So a line is a title only if it has a word of prose, and nothing here makes it data.

use std::collections::HashSet;

use super::line::Line;
use super::source::Neighbours;
use crate::cells::{Cells, Shape};
use crate::error::Fault;
use crate::shown::quoted;
use crate::words::{
    LONGEST_NUMBER, characters, different, is_capitalised, is_digits, is_ideograph, is_letter,
    is_prose, size, spreadsheet_error,
};

/// A longer line is no title.
const LONGEST_TITLE: usize = 1 << 16;
/// With this many different signs that are no cells, a line is more than a row in other symbols.
const SIGNS_OF_PROSE: usize = 3;
/// A title's own number may have this many digits, whatever stands beside it.
const SHORT_NUMBER: usize = 5;
/// Of boards that have their own size, so many cells at one end of a title could be one.
const CELLS_OF_A_BOARD: usize = 6;

/// Cells are read in the order in which they stand, so `B,A,C` above them would be ignored.
fn require_columns_in_order(headings: &[&str]) -> Result<(), Fault> {
    let headings: Vec<String> = headings.iter().map(|heading| heading.to_uppercase()).collect();
    let mut letters = ('A'..).take(headings.len());
    if !headings.is_sorted() && letters.all(|letter| headings.contains(&letter.to_string())) {
        return Err(Fault::layout("the columns are out of order: sort them by these headings"));
    }
    Ok(())
}

/// A line that may be a title.
pub(super) struct Candidate<'a, 't> {
    line: &'a Line<'t>,
    /// Those of its words that are not empty.
    words: Vec<&'t str>,
    /// How many of them are sure to be cells.
    sure_words: usize,
    /// Whether it has a label of words. That is enough for a title: `Date: 2024-01-31`.
    has_label: bool,
    neighbours: Neighbours<'a, 't>,
    cells: &'a dyn Cells,
}

impl<'a, 't> Candidate<'a, 't> {
    pub(super) fn new(
        line: &'a Line<'t>,
        neighbours: Neighbours<'a, 't>,
        cells: &'a dyn Cells,
    ) -> Self {
        let words: Vec<&str> = line.words().take(LONGEST_TITLE).collect();
        let sure_words = words.iter().filter(|word| cells.is_sure(word)).count();
        let has_label = line.label.is_some_and(|label| label.text.contains(is_letter));
        Self { line, words, sure_words, has_label, neighbours, cells }
    }

    /// A board in other words may take several titles, such as three lines of `six six nine`. So `words_in_rows`
    /// counts the words of the latest, for as long as each has as many as a row has cells.
    pub(super) fn is_title(
        &self,
        words_in_rows: &mut usize,
        is_batch: bool,
    ) -> Result<bool, Fault> {
        let has_numbers = |below: &Line<'_>| {
            below.characters().any(char::is_numeric) && !below.words().any(is_prose)
        };
        let is_above_numbers =
            self.neighbours.above.is_none() && self.neighbours.below().is_some_and(has_numbers);
        let is_heading = is_above_numbers && !self.cells.has_remarks() && self.is_heading();
        if is_heading {
            require_columns_in_order(&self.words)?;
        } else if self.is_data() {
            return Ok(false);
        }
        let words = self.words.iter().filter(|word| word.contains(char::is_alphanumeric)).count();
        let has_word_for_each_cell = match self.cells.shape() {
            Shape::Stated(frame) => {
                *words_in_rows = if words == frame.columns() { *words_in_rows + words } else { 0 };
                words == frame.cells() || *words_in_rows == frame.cells()
            }
            Shape::Line | Shape::LineOrNumbers => {
                words == 1 && is_batch && !self.cells.has_remarks()
            }
            Shape::Drawn | Shape::Distinct => false,
        };
        // With a single case of numbers below, no answer could go missing.
        let is_harmless = is_heading || is_above_numbers && !is_batch || self.is_numbered_title();
        if has_word_for_each_cell && !is_harmless { Err(self.doubt()) } else { Ok(true) }
    }

    pub(super) fn is_data(&self) -> bool {
        let is_size = self.line.label.is_none() && size(self.line.data).is_some();
        let has_lost_cell = self.words.iter().any(|word| spreadsheet_error(word).is_some());
        if self.line.data.len() > LONGEST_TITLE || is_size || has_lost_cell {
            return true;
        }
        if self.cells.recognises(&self.words) || !self.has_label && !self.is_worded() {
            return true;
        }
        if self.cells.has_remarks() {
            return false;
        }
        if self.is_numbered_title() {
            return self.could_be_case() || self.could_have_lost_first_cell();
        }
        2 * self.sure_words > self.words.len()
            || self.is_garbled_row()
            || self.repeats_its_words()
            || self.is_mistyped_row()
            || self.is_row_of_letters()
            || self.has_pieces_of_neighbour()
            || self.holds_board()
    }

    /// Whether a label and one cell are a title all the same, as `Level: 1` above a board is.
    pub(super) fn is_numbered_label(&self) -> Result<bool, Fault> {
        let number = self.words[0];
        let length = number.chars().count();
        let is_short = length == 1 || is_digits(number) && length <= SHORT_NUMBER;
        let label =
            self.line.label.map_or("", |label| label.text.trim_end_matches([':', '=', ' ']));
        // `N = 3` is a case or a side, unless the shape is stated.
        let is_n = label.eq_ignore_ascii_case("n") && self.cells.shape().frame().is_none();
        if !is_short || is_n || label.contains(char::is_numeric) {
            return Ok(false);
        }
        // A tile alone is no row.
        let could_be_row = self.cells.is_run(number) || *self.cells.shape() != Shape::Distinct;
        let is_like_row = could_be_row && self.neighbours.any(|other| self.line.is_like(other));
        match self.cells.shape() {
            Shape::LineOrNumbers if self.neighbours.any(|other| other.label.is_none()) => {
                Err(self.doubt())
            }
            Shape::LineOrNumbers => Ok(false),
            _ if is_like_row || !self.neighbours.any(|_| true) => Ok(false),
            Shape::Stated(frame) => Ok(length != frame.cells()),
            _ if self.neighbours.below().is_some_and(|below| below.label.is_none()) => Ok(true),
            _ => Err(self.doubt()),
        }
    }

    fn doubt(&self) -> Fault {
        let title = ["a title", "put `# ` before it"];
        Fault::doubt(
            quoted(self.line.written.trim()),
            title,
            ["a case", "write it as the others are"],
        )
    }

    /// Whether it could name the columns of a spreadsheet. No two of those have one name.
    fn is_heading(&self) -> bool {
        // Above values of N, the letter `n` is no piece.
        let is_name_of_n = *self.cells.shape() == Shape::LineOrNumbers && self.words.len() == 1;
        let is_name =
            |word: &&str| word.starts_with(is_letter) || is_prose(word) && !word.starts_with('#');
        let are_names = self.words.iter().all(is_name) && (self.sure_words == 0 || is_name_of_n);
        if !are_names || self.has_repeated_word() || self.cells.recognises(&self.words) {
            return false;
        }
        let is_like_digits = self.line.characters().all(|c| "OoIl".contains(c));
        let could_be_row = match self.cells.shape() {
            Shape::Drawn => self.is_garbled_row() || self.is_row_of_letters(),
            Shape::Distinct | Shape::Stated(_) => self.is_row_of_letters(),
            Shape::Line | Shape::LineOrNumbers => false,
        };
        !is_like_digits && !could_be_row && !self.has_more_cells_than_not()
    }

    /// Whether it is like `Case 1` or `Test case #2`.
    fn is_numbered_title(&self) -> bool {
        let [names @ .., last] = &self.words[..] else { return false };
        let number = last.trim_start_matches('#').trim_end_matches(':');
        if self.has_label || !is_digits(number) || !(1..=2).contains(&names.len()) {
            return false;
        }
        // `NaN,1` is a row of a spreadsheet, and `red 1` one of pieces with names.
        let are_pieces =
            *self.cells.shape() == Shape::Drawn && number.len() <= 2 && self.line.has_only_cells;
        // `easy 120453` is a board with its name, if the line beside it is such a board.
        let is_such_board =
            |other: &Line<'_>| other.only().is_some_and(|[word]| word.len() == number.len());
        let is_long = number.len() > LONGEST_NUMBER
            || number.len() > SHORT_NUMBER && self.neighbours.any(is_such_board);
        let is_board = is_long && self.cells.is_run(number);
        let are_names = names.iter().all(|word| is_prose(word) && !self.cells.is_sure(word));
        are_names && !self.has_separator() && !are_pieces && !is_board
    }

    /// Whether a numbered title could be a value of N with a word before it, as `about 3` could.
    fn could_be_case(&self) -> bool {
        let names_case = self.words.iter().any(|word| ["case", "test", "puzzle"].contains(word));
        let is_in_lower_case = self.words[0].starts_with(char::is_lowercase);
        *self.cells.shape() == Shape::LineOrNumbers && is_in_lower_case && !names_case
    }

    /// Whether a numbered title could be a row of two whose first cell is mistyped, as `OO 1` and `NaN 1` could.
    fn could_have_lost_first_cell(&self) -> bool {
        let is_like_title = || is_capitalised(self.words[0]) && self.neighbours.below().is_some();
        let would_be_lost = matches!(self.cells.shape(), Shape::Drawn | Shape::Distinct);
        let is_suspect =
            self.is_garbled_row() || would_be_lost && self.sure_words > 0 && !is_like_title();
        is_suspect && self.is_like_row(|_| true)
    }

    fn is_worded(&self) -> bool {
        self.words.iter().any(|word| is_prose(word))
    }

    fn has_separator(&self) -> bool {
        const SEPARATORS: [char; 3] = [',', ';', '|'];
        self.line.data.trim().trim_matches(SEPARATORS).contains(SEPARATORS)
    }

    /// Whether it is like a neighbour that passes the `test`. `Start: 10:30` is no row for being like the
    /// `End: 11:30` below it.
    fn is_like_row(&self, test: impl Fn(&Line<'_>) -> bool) -> bool {
        let could_be_row = |other: &Line<'_>| other.label.is_none() || other.is_known;
        self.neighbours.any(|other| self.line.is_like(other) && could_be_row(other) && test(other))
    }

    fn has_repeated_word(&self) -> bool {
        self.words.iter().collect::<HashSet<_>>().len() < self.words.len()
    }

    /// The characters that are no cells, or that may as well be letters of a word.
    fn signs(&self) -> impl Iterator<Item = &str> {
        let is_letter_of_word =
            |sign: &str| self.cells.has_any_letter() && sign.contains(is_letter);
        let all = self.words.iter().flat_map(|word| characters(word));
        all.filter(move |sign| !self.cells.is_cell(sign) || is_letter_of_word(sign))
    }

    fn has_more_cells_than_not(&self) -> bool {
        2 * self.signs().count() < self.line.characters().count()
    }

    /// Whether it is a row in a few other signs: `xoxo`, `OO0333030`, or `O? 1` beside `0 1`.
    fn is_garbled_row(&self) -> bool {
        let kinds = different(self.signs(), SIGNS_OF_PROSE);
        if kinds == SIGNS_OF_PROSE {
            return false;
        }
        let repeats = self.signs().count() >= 2 * kinds.max(1);
        // Two ideographs are a title, and so are the bytes of one that is not in UTF-8.
        if self.line.data.contains(is_ideograph) {
            return repeats && self.is_like_row(|_| true);
        }
        self.is_like_row(|_| true) || !self.has_label && (repeats || self.has_more_cells_than_not())
    }

    /// Whether it is laid out as the row beside it, and has some look of a row.
    fn is_mistyped_row(&self) -> bool {
        let is_half_cells = 2 * self.sure_words >= self.words.len();
        // In a spreadsheet, one cell may have become any text: `about 1,1,0`.
        let is_in_sheet = self.has_separator() || self.line.data.trim().contains('\t');
        let lacks_one =
            |other: &Line<'_>| (2..=self.sure_words + 1).contains(&other.words().count());
        is_in_sheet && self.neighbours.any(lacks_one)
            || self.is_like_row(|_| is_half_cells || !self.is_worded())
    }

    /// Whether it is a row in two other words, such as `on off on`, and no title like `** Hard **`.
    fn repeats_its_words(&self) -> bool {
        let is_framed = !self.words[0].contains(char::is_alphanumeric) && self.is_worded();
        different(self.words.iter(), 3) < 3 && self.has_repeated_word() && !is_framed
    }

    /// Where any letter is a cell, `Try` above `ABC` is a row, but `Two cases` above `1 2` is none.
    fn is_row_of_letters(&self) -> bool {
        let is_ascii = self.line.data.is_ascii();
        let has_such_letters = |other: &Line<'_>| {
            let has_names = other.words().any(|word| word.chars().count() > 1);
            other.characters().any(is_letter)
                && has_names
                && other.characters().all(|c| c.is_ascii()) == is_ascii
        };
        match self.words[..] {
            [_] => {
                self.line.is_known && self.is_like_row(|other| is_ascii || has_such_letters(other))
            }
            _ => self.line.has_only_cells && self.is_like_row(has_such_letters),
        }
    }

    /// Whether it is a board of named pieces that has lost its hole, as `red ? blue` beside `red _ blue` is.
    fn has_pieces_of_neighbour(&self) -> bool {
        self.neighbours.any(|other| {
            let pieces: HashSet<&str> = other.words().take(LONGEST_TITLE).collect();
            let shared = self.words.iter().filter(|word| pieces.contains(*word)).count();
            pieces.contains("_") && 2 * shared > self.words.len()
        })
    }

    /// Whether it opens or ends with a board's worth of cells, as `sample 330 222 212` does.
    fn holds_board(&self) -> bool {
        let counts = self.words.iter().map(|word| self.cells_in(word));
        let opening: usize = counts.clone().map_while(|count| count).sum();
        let ending: usize = counts.rev().map_while(|count| count).sum();
        match self.cells.shape() {
            // `3 frogs` could be a case.
            Shape::LineOrNumbers => is_digits(self.words[0]),
            Shape::Stated(frame) => opening.max(ending) >= frame.cells().max(3),
            _ => opening.max(ending) >= CELLS_OF_A_BOARD,
        }
    }

    /// How many cells `word` has, if it is data. A run counts even with one slip in it.
    fn cells_in(&self, word: &str) -> Option<usize> {
        let length = word.chars().count();
        if self.cells.is_sure(word) {
            let is_run = length > 2 && self.cells.is_run(word) || !self.cells.is_cell(word);
            return Some(if is_run { length } else { 1 });
        }
        let slips = characters(word).filter(|sign| !self.cells.is_cell(sign)).count();
        (slips == 1 && length >= CELLS_OF_A_BOARD && !is_prose(word)).then_some(length)
    }
}
