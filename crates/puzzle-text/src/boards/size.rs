//! A line or a title that gives the size of the board below it.

use super::reader::Reader;
use crate::cells::{Cells, Shape};
use crate::error::{Error, Fault};
use crate::lines::{Above, Line, Lines, Parting};
use crate::rows::words_of;
use crate::words::{is_letter, plain_number, size};

/// The size that a text gives a board: `3x4`, `3 4`, or the side `3`.
#[derive(Clone, Copy)]
pub(super) struct Size {
    rows: usize,
    pub(super) columns: usize,
    line: usize,
    /// Whether a title only mentions it, as `Level 1 (2x3)` and `int a[2][3] =` do.
    is_mentioned: bool,
}

impl Size {
    /// The size in the title or the label `above` a board.
    pub(super) fn in_title(above: &Above<'_>, cells: &dyn Cells) -> Option<Self> {
        let (line, title) = above.last_title?;
        if let Some((rows, columns)) = size(title.trim_end_matches([':', '='])) {
            return Some(Self { rows, columns, line, is_mentioned: false });
        }
        if !matches!(cells.shape(), Shape::Drawn | Shape::Distinct) {
            return None;
        }
        let (rows, columns) = mentioned_in(title).or_else(|| mentioned_in(above.title?))?;
        // `1920x1080` is the size of something else.
        let could_be_board = (1..=cells.most()).contains(&rows.saturating_mul(columns));
        could_be_board.then_some(Self { rows, columns, line, is_mentioned: true })
    }

    /// The size that the line in hand is. `is_first` says that no board is open.
    pub(super) fn alone_on(
        lines: &Lines<'_, '_>,
        reader: &Reader<'_, '_>,
        is_first: bool,
    ) -> Option<Self> {
        let Lines { line, above, .. } = lines;
        let shape = reader.cells.shape();
        let may_start_board = match shape {
            Shape::Stated(_) => is_first,
            Shape::Drawn => is_first || !line.is_known || above.parting >= Parting::EmptyLine,
            Shape::Distinct => true,
            Shape::Line | Shape::LineOrNumbers => false,
        };
        if !may_start_board || reader.survey.is_column {
            return None;
        }
        let product = size(line.data.trim_end_matches([',', ';']));
        let is_product = product.is_some();
        let (rows, columns) = product.or_else(|| numbers_on(line))?;
        let size = Self { rows, columns, line: line.number, is_mentioned: false };
        // No row of tiles has one twice, or is a single digit.
        if is_product && !line.is_known
            || *shape == Shape::Distinct && rows == columns && (rows < 10 || is_product)
        {
            return Some(size);
        }

        let below = lines.source.below().filter(|below| size.fits(below))?;
        let is_like_row = line.is_like(&below);
        // `2x3` is no row of a board of letters, or of one that has a 3 already.
        let width = columns.to_string();
        let has_width = |row: Line<'_>| {
            row.words().any(|word| word == width)
                || row.only().is_some_and(|[run]| run.contains(&width))
        };
        let is_foreign = is_product && below.characters().any(is_letter)
            || lines.source.within(rows).any(has_width);
        let could_be_row = match shape {
            Shape::Stated(frame) => {
                let is_whole = line.has_only_cells && frame.fits(line.rows.words.len());
                !size.is_of(frame.rows(), frame.columns())
                    || is_whole
                    || is_like_row && !(is_product && is_foreign)
            }
            _ if is_product => is_like_row && !(is_first && is_foreign),
            // A row of two that has lost a cell is no side.
            Shape::Drawn => is_like_row || line.only::<1>().is_some(),
            // Above a row of ten tiles, `10` or `10 10` is no row.
            _ if rows == columns && below.words().count() >= columns => false,
            _ if !is_first && above.parting == Parting::Nothing => true,
            // In a batch, the tile below may be the next board's.
            _ => is_like_row && (reader.is_batch || !is_foreign),
        };
        if line.is_known && could_be_row { None } else { Some(size) }
    }

    /// Whether the line `below` could be the first row of such a board, or all of it.
    fn fits(self, below: &Line<'_>) -> bool {
        let widths = [self.columns, self.rows.saturating_mul(self.columns)];
        let has_width =
            widths.contains(&below.words().count()) || widths.contains(&below.characters().count());
        has_width && self.rows > 1 && self.columns > 1
    }

    /// Whether a board of so many `rows` and `columns` has this size. A single line may hold all its rows.
    fn is_of(self, rows: usize, columns: usize) -> bool {
        let is_flat =
            rows.min(columns) == 1 && self.rows.checked_mul(self.columns) == Some(rows * columns);
        is_flat || (self.rows, self.columns) == (rows, columns)
    }

    /// How many columns a board has that is written in so many `rows` and `columns`.
    pub(super) fn columns_of(self, rows: usize, columns: usize) -> Result<usize, Error> {
        // A title may give the width first, so it says nothing against the rows that are written.
        let is_turned = self.is_mentioned
            && (self.columns, self.rows) == (rows, columns)
            && rows.min(columns) > 1;
        if is_turned {
            Ok(columns)
        } else if self.is_of(rows, columns) {
            Ok(self.columns)
        } else {
            Err(self.error(&format!("the board is {rows}x{columns}")))
        }
    }

    pub(super) fn lacks_board(self) -> Error {
        self.error("no board follows")
    }

    fn error(self, fact: &str) -> Error {
        let Self { rows, columns, line, .. } = self;
        Fault::Layout(format!("the size is given as {rows}x{columns}, but {fact}")).at(line)
    }
}

fn numbers_on(line: &Line<'_>) -> Option<(usize, usize)> {
    let [rows, columns] = line.only().or_else(|| line.only().map(|[side]| [side, side]))?;
    Some((plain_number(rows)?, plain_number(columns)?))
}

fn mentioned_in(title: &str) -> Option<(usize, usize)> {
    let of_array = || {
        let (before, after) = title.split_once("][")?;
        Some((words_of(before).next_back()?.parse().ok()?, words_of(after).next()?.parse().ok()?))
    };
    words_of(title).find_map(|word| size(word.trim_end_matches(':'))).or_else(of_array)
}
