//! What the line breaks of an input give away. They never change its values, but they show which
//! case of a batch has lost a value, and that a grid has its rows and columns the wrong way round.

use clocks::Rules;

pub(super) struct Layout {
    clocks: usize,
    rows: usize,
    /// The board of the next value, counting from 0, and its cell.
    case: usize,
    cell: usize,
    line: usize,
    board_shares_a_line: bool,
    board_spans_lines: bool,
    /// The first case that ends in the middle of a line, with that line, unless the line holds whole
    /// boards only.
    pub(super) ragged: Option<(usize, usize)>,
    /// Whether every line has been as long as a column.
    pub(super) is_transposed: bool,
}

impl Layout {
    pub(super) fn new(rules: &Rules) -> Self {
        let (clocks, columns) = (rules.clocks(), rules.columns());
        let rows = clocks / columns;
        Self {
            clocks,
            rows,
            case: 0,
            cell: 0,
            line: 0,
            board_shares_a_line: false,
            board_spans_lines: false,
            ragged: None,
            is_transposed: rows * columns == clocks && rows != columns && rows.min(columns) > 1,
        }
    }

    /// Takes in the next value, which is on `line`.
    #[inline]
    pub(super) fn add(&mut self, line: usize) {
        let starts_line = line != self.line;
        self.is_transposed =
            self.is_transposed && starts_line == self.cell.is_multiple_of(self.rows);
        let is_ragged = if self.cell == 0 {
            self.board_shares_a_line = !starts_line;
            std::mem::take(&mut self.board_spans_lines) && !starts_line
        } else {
            self.board_spans_lines |= starts_line;
            self.board_shares_a_line && starts_line
        };
        if is_ragged {
            self.ragged.get_or_insert((self.case - 1, self.line));
        }
        (self.line, self.cell) = (line, self.cell + 1);
        if self.cell == self.clocks {
            (self.case, self.cell) = (self.case + 1, 0);
        }
    }
}
