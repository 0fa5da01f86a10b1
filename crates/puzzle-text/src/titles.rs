//! The one rule for titles.
//!
//! A line is a title if the reader cannot take it for data, and
//!
//! - it stands above all the data of a file, or
//! - it reads as prose, and the file is a batch.
//!
//! A title with as many words as a board has cells could be a board in other words, and is refused.
//! There are two exceptions: a numbered title such as `Case 1`, and the names of a spreadsheet's columns.

use std::collections::HashSet;

use crate::ambiguity::Doubt;
use crate::comments::uncommented;
use crate::neighbours::Neighbours;
use crate::shown::quoted;
use crate::text::Text;
use crate::vocabulary::{Size, Vocabulary, has_cells};
use crate::words::{is_numbered_title, is_worded, words};

/// Data must begin within this many lines. That keeps a huge file of other things from being searched.
const MOST_OPENING_TITLES: usize = 1000;

/// Applies the rule to one text, from top to bottom.
pub(crate) struct Titles<'v> {
    vocabulary: &'v dyn Vocabulary,
    is_batch: bool,
    /// True for a file that has some data. In any other text every line goes to the reader, whose error
    /// then names the first.
    are_allowed: bool,
    is_below_data: bool,
    /// A board in other words may take several lines, such as three of `six six nine`. This counts the
    /// words of the latest titles, for as long as each has as many as a row has cells.
    words_in_rows: usize,
}

impl<'v> Titles<'v> {
    pub(crate) fn new(text: Text<'_>, vocabulary: &'v dyn Vocabulary, is_batch: bool) -> Self {
        let lines = text.content.split('\n').map(|line| uncommented(line, vocabulary));
        let mut opening =
            lines.filter(|line| has_cells(line, vocabulary)).take(MOST_OPENING_TITLES + 1);
        let has_data = opening.any(|line| vocabulary.could_be_data(line, Neighbours::default()));
        let are_allowed = text.is_file && has_data;
        Self { vocabulary, is_batch, are_allowed, is_below_data: false, words_in_rows: 0 }
    }

    #[inline]
    pub(crate) fn is_title(&self, line: &str, neighbours: Neighbours<'_>) -> bool {
        if !self.are_allowed || self.vocabulary.could_be_data(line, neighbours) {
            return false;
        }
        if self.is_below_data { self.is_batch && is_worded(line) } else { true }
    }

    /// Goes past a line of data.
    #[inline]
    pub(crate) fn pass_data(&mut self) {
        self.is_below_data = true;
        self.words_in_rows = 0;
    }

    /// Goes past the title `line`, which is `written` so with its comment. It returns a note if the user
    /// may have meant a case.
    pub(crate) fn pass_title(
        &mut self,
        line: &str,
        written: &str,
    ) -> Result<Option<String>, Doubt> {
        if let Size::Stated { row, board } = self.vocabulary.size() {
            let count = words(line).count();
            self.words_in_rows = if count == row { self.words_in_rows + count } else { 0 };
            let is_like_board = count == board || self.words_in_rows == board;
            if is_like_board && !is_numbered_title(line) {
                return self.pass_column_names(line.trim());
            }
        }
        if self.vocabulary.ends_with_data(written) {
            let title = quoted(written.trim());
            return Ok(Some(format!(
                "{title} is read as a title, though it ends in what could be data"
            )));
        }
        Ok(None)
    }

    /// Only the names of a spreadsheet's columns may have a board's number of words. They stand above
    /// all its numbers.
    fn pass_column_names(&self, line: &str) -> Result<Option<String>, Doubt> {
        let refusal = || Doubt::TitleOrBoard(line.to_owned());
        if !self.vocabulary.is_numeric() || self.is_below_data {
            return Err(refusal());
        }
        // With a single case below, there is no answer that could go missing.
        if !self.is_batch {
            return Ok(None);
        }
        // No two columns have one name, but two clocks may well show one value.
        let mut seen = HashSet::new();
        if !words(line).all(|word| seen.insert(word)) {
            return Err(refusal());
        }
        Ok(Some(format!("{} is read as a heading, not as a case", quoted(line))))
    }
}
