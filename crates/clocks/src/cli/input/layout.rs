//! What the line breaks of an input give away. They never change its values, but they show which row
//! or case has lost a value, and that a grid has its rows and columns the wrong way round.

use clocks::Rules;

/// A line, or a part of one between slashes, that has values.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The index of its first value.
    pub(super) first: u32,
    pub(super) line: u32,
}

pub(super) struct Layout<'a> {
    pub(super) rules: &'a Rules,
    pub(super) rows: &'a [Row],
    pub(super) values: usize,
}

impl Layout<'_> {
    /// Each row's first value and its length.
    fn spans(&self) -> impl Iterator<Item = (Row, usize)> + Clone {
        let ends = self.rows.iter().skip(1).map(|next| next.first as usize).chain([self.values]);
        self.rows.iter().zip(ends).map(|(&row, end)| (row, end - row.first as usize))
    }

    /// The rows that are not as long as the board is wide, with their lengths.
    pub(super) fn odd_rows(&self) -> impl Iterator<Item = (Row, usize)> + Clone {
        self.spans().filter(|&(_, length)| length != self.rules.columns())
    }

    /// The first row that is not as long as the board is wide, if most are: it, and its length.
    pub(super) fn odd_row(&self) -> Option<(Row, usize)> {
        let columns = self.rules.columns();
        let mut odd = self.odd_rows();
        let is_grid = columns < self.rules.clocks() && self.rules.clocks().is_multiple_of(columns);
        let are_few = self.rows.len() > 1 && 2 * odd.clone().count() <= self.rows.len();
        odd.next().filter(|_| is_grid && are_few && columns > 1)
    }

    /// The first case, counting from 0, that ends in the middle of a row, with that row, unless the
    /// row holds whole boards only.
    pub(super) fn ragged_case(&self) -> Option<(usize, Row)> {
        let clocks = self.rules.clocks();
        self.spans().find_map(|(row, length)| {
            let (first, end) = (row.first as usize, row.first as usize + length);
            if length == clocks && first.is_multiple_of(clocks) {
                return None;
            }
            let has_inner_end = first / clocks < (end - 1) / clocks;
            if has_inner_end && !first.is_multiple_of(clocks) {
                return Some((first / clocks, row));
            }
            (has_inner_end && !end.is_multiple_of(clocks) && end < self.values)
                .then(|| (end / clocks - 1, row))
        })
    }

    /// Whether every row is as long as a column.
    pub(super) fn is_transposed(&self) -> bool {
        let (clocks, columns) = (self.rules.clocks(), self.rules.columns());
        let height = clocks / columns;
        let could_be = height * columns == clocks && height != columns && height.min(columns) > 1;
        could_be && self.spans().all(|(_, length)| length == height)
    }
}
