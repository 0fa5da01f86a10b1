//! What a reader tells the rule for titles and comments about its data.

use crate::neighbours::Neighbours;
use crate::words::{is_separator, is_worded, number, opens_with_digit};

/// What one kind of data looks like.
pub trait Vocabulary {
    /// Whether `line`, which has no comment, is such data, or could be with its mistakes mended.
    fn could_be_data(&self, line: &str, neighbours: Neighbours<'_>) -> bool;

    /// How large a board is.
    fn size(&self) -> Size {
        Size::NoBoard
    }

    /// Whether `text` is one cell of a board.
    fn is_cell(&self, _text: &str) -> bool {
        false
    }

    /// Whether each character is a cell, so that no separators are needed.
    fn runs_together(&self) -> bool {
        false
    }

    /// Whether `c` is used in writing a cell. It then neither parts cells nor opens a comment.
    fn reserves(&self, _c: char) -> bool {
        false
    }

    /// Whether `title`, with any comment, could be a label before data, as in `Case #2: 3 6 9`.
    fn ends_with_data(&self, title: &str) -> bool {
        /// Fewer cells than this are more likely the title's own number.
        const FEWEST_CELLS: usize = 3;
        let all: Vec<&str> = cells(title, self).collect();
        let last =
            &all[all.iter().rposition(|cell| !self.is_cell(cell)).map_or(0, |other| other + 1)..];
        match self.size() {
            Size::Stated { board, .. } => {
                // Numbers may be rows that are run together.
                let digits: usize = last.iter().map(|cell| cell.len()).sum();
                board >= FEWEST_CELLS
                    && (last.len() == board || self.is_numeric() && digits == board)
            }
            Size::AsWritten => last.len() >= FEWEST_CELLS && title.contains(':'),
            Size::NoBoard => false,
        }
    }

    /// Whether the cells are numbers, which no word could be a misspelling of.
    fn is_numeric(&self) -> bool {
        false
    }
}

/// How large a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The rules say.
    Stated {
        /// The cells of the widest row.
        row: usize,
        /// The cells of the board.
        board: usize,
    },
    /// Each board is as large as it is written.
    AsWritten,
    /// The text holds no board.
    NoBoard,
}

/// What stands where cells do in `text`: its words, or its characters if cells run together. Slashes,
/// which part rows, are passed over.
pub fn cells<'a>(
    text: &'a str,
    vocabulary: &(impl Vocabulary + ?Sized),
) -> impl Iterator<Item = &'a str> {
    let runs_together = vocabulary.runs_together();
    let parts_cells = |c: char| (is_separator(c) || c == '/') && !vocabulary.reserves(c);
    let words = text.split(parts_cells);
    words.flat_map(move |word| word.split_inclusive(move |_| runs_together))
}

/// Whether `text` has more than separators.
#[inline]
pub(crate) fn has_cells(text: &str, vocabulary: &dyn Vocabulary) -> bool {
    text.contains(|c| !is_separator(c) || vocabulary.reserves(c))
}

/// Boards of numbers.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    /// The numbers in a row.
    pub row: usize,
    /// The numbers in a board.
    pub board: usize,
}

impl Numbers {
    /// `line` without its opening `N=` or `n:`.
    #[inline]
    pub fn unlabelled(line: &str) -> &str {
        if let Some(rest) = line.trim_start_matches(is_separator).strip_prefix(['N', 'n'])
            && let Some(values) = rest.trim_start().strip_prefix(['=', ':'])
        {
            return values;
        }
        line
    }
}

impl Vocabulary for Numbers {
    fn could_be_data(&self, line: &str, _: Neighbours<'_>) -> bool {
        if opens_with_digit(line) {
            return true;
        }
        line.contains(|c: char| c.is_ascii_digit()) && !is_worded(Self::unlabelled(line))
    }

    fn size(&self) -> Size {
        Size::Stated { row: self.row, board: self.board }
    }

    fn is_cell(&self, text: &str) -> bool {
        number(text).is_some()
    }

    fn is_numeric(&self) -> bool {
        true
    }
}
