//! Whether a line that [could be a title](super::titles) may be skipped where it stands.

use super::outline::Outline;
use super::titles::may_number_title;
use super::{LONGEST_TITLE, Lines, Parts};
use crate::cells::Shape;
use crate::error::{Fault, Reading};
use crate::shown::quoted;
use crate::words::size;

impl<'t> Lines<'t, '_> {
    /// A title stands above all the data, or anywhere in a batch.
    pub(super) fn is_title(
        &mut self,
        written: &str,
        parts: &Parts<'t>,
        is_sure: bool,
    ) -> Result<bool, Fault> {
        let Some(first_data) = self.first_data else { return Ok(false) };
        if self.last_data.is_some() && !self.is_batch || parts.data.len() > LONGEST_TITLE {
            return Ok(false);
        }
        if is_sure {
            return self.is_numbered_label(written, parts);
        }
        if size(parts.data).is_some() && parts.label.is_none() {
            return Ok(false);
        }
        let mut words = self.line.rows.words.clone();
        words.retain(|word| !word.is_empty());
        let candidate = self.candidate(parts, &words, self.neighbours());
        let is_above_numbers = self.last_data.is_none() && first_data.has_digits;
        let is_heading = is_above_numbers && candidate.is_heading();
        if !is_heading && candidate.is_data() {
            return Ok(false);
        }
        if is_heading {
            require_columns_in_order(&words)?;
        }
        let is_numbered = candidate.is_numbered_title();
        let worded = words.iter().filter(|word| word.contains(char::is_alphanumeric)).count();
        if !self.has_words_of_board(worded) || is_numbered {
            return Ok(true);
        }
        // A sheet has one row of headings. And with a single case of numbers below, no answer could go missing.
        let is_first_heading = is_heading && !self.has_headings;
        self.has_headings |= is_heading;
        if is_first_heading || is_above_numbers && !self.is_batch {
            Ok(true)
        } else {
            Err(title_or_board(written))
        }
    }

    /// Whether a title with so many `words`, or the latest titles together, have one for each cell.
    fn has_words_of_board(&mut self, words: usize) -> bool {
        match self.cells.shape() {
            Shape::Stated(frame) => {
                self.words_in_rows =
                    if words == frame.columns() { self.words_in_rows + words } else { 0 };
                words == frame.cells() || self.words_in_rows == frame.cells()
            }
            Shape::Line | Shape::LineOrNumbers => words == 1 && !self.cells.has_remarks(),
            _ => false,
        }
    }

    /// Whether a line that is a label and cells is a title all the same, as `Level: 1` above a board is.
    fn is_numbered_label(&self, written: &str, parts: &Parts<'t>) -> Result<bool, Fault> {
        let [number] = self.line.rows.words[..] else { return Ok(false) };
        if !parts.label.is_some_and(|label| label.lacks_number) || !may_number_title(number) {
            return Ok(false);
        }
        let neighbours = self.neighbours();
        let outline = Outline::of(&[number]);
        // A tile alone is no row.
        let could_be_row =
            self.cells.is_run(number) || !matches!(self.cells.shape(), Shape::Distinct { .. });
        let is_like_row = could_be_row && neighbours.any(|other| outline.is_like(other));
        let has_plain_neighbour = neighbours.any(|other| !other.has_label);
        match self.cells.shape() {
            Shape::LineOrNumbers if has_plain_neighbour => Err(title_or_board(written)),
            Shape::LineOrNumbers => Ok(false),
            _ if is_like_row || !neighbours.any(|_| true) => Ok(false),
            Shape::Stated(frame) => Ok(outline.characters != frame.cells()),
            _ if neighbours.below.is_some_and(|below| !below.has_label) => Ok(true),
            _ => Err(title_or_board(written)),
        }
    }
}

fn title_or_board(written: &str) -> Fault {
    let title = Reading::new("a title", "put `# ` before it");
    let board = Reading::new("a case", "write it as the others are");
    Fault::doubt(quoted(written.trim()), title, board)
}

/// Cells are read in the order in which they stand, so `B,A,C` above them would be ignored.
fn require_columns_in_order(headings: &[&str]) -> Result<(), Fault> {
    let letters: Option<Vec<char>> =
        headings.iter().map(|heading| heading.to_uppercase().parse().ok()).collect();
    let Some(letters) = letters else { return Ok(()) };
    let are_first_letters = ('A'..).take(letters.len()).all(|letter| letters.contains(&letter));
    if are_first_letters && !letters.is_sorted() {
        return Err(Fault::Layout(
            "the columns are out of order: sort them by these headings".to_owned(),
        ));
    }
    Ok(())
}
