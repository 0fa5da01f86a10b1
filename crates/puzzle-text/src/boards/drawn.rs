//! Boards that are as large as they are drawn.
//!
//! One ends at a title, an empty line or a closing bracket, and a line with several rows is a board by
//! itself. Where no two cells are alike, a board also ends where they repeat. So these are two boards of tiles:
//!
//! ```text
//! 1 2
//! 3 0
//! 0 1
//! 3 2
//! ```

use std::cmp::Ordering;

use super::board::Board;
use super::open::Boards;
use super::spelled::{Row, Spelled};
use crate::cells::Shape;
use crate::error::{Error, Fault};
use crate::lines::{Above, Line, Lines, Parting};
use crate::shown::quoted;

impl<'t> Boards<'_, 't> {
    fn is_distinct(&self) -> bool {
        *self.reader.cells.shape() == Shape::Distinct
    }

    /// Whether there may be many boards, and only the layout shows where one ends.
    fn needs_partings(&self) -> bool {
        self.reader.is_batch && !self.is_distinct()
    }

    /// Closes the open board if something above the line in hand ends it, or if that line `is_size`.
    pub(super) fn close_if_parted(
        &mut self,
        lines: &Lines<'t, '_>,
        is_size: bool,
    ) -> Result<(), Error> {
        let Lines { line, above, .. } = lines;
        // In a batch, a spreadsheet's empty row parts two boards.
        if let Some(number) = above.empty_row
            && !self.is_distinct()
            && (above.parting < Parting::EmptyLine || !self.reader.is_batch)
        {
            return Err(self.empty_cell(self.open.rows.len(), 0).at(number));
        }
        if is_size || self.parts_boards(above) {
            if self.reader.survey.is_unevenly_spaced && self.needs_partings() {
                let board = ["a board of one row", "put as many empty lines between all boards"];
                let row = ["a row of a larger board", "take out the empty lines within it"];
                return Err(Fault::doubt("a line that stands apart", board, row).into());
            }
            if !self.reader.is_batch && !is_size && above.parting <= Parting::EmptyLine {
                let more = ["more of the board above", "space all its rows alike"];
                return Err(Fault::doubt(
                    quoted(line.data.trim()),
                    more,
                    ["another board", "pass --batch"],
                )
                .into());
            }
            return self.close();
        }
        let could_start_board =
            self.needs_partings() && !above.is_in_list && !line.rows.are_several();
        if let Some(number) = above.comment.filter(|_| could_start_board) {
            let between = ["between two boards", "put an empty line above it"];
            let inside = ["inside one", "move it to the end of a row"];
            return Err(Fault::doubt("this comment", between, inside).at(number));
        }
        self.drawing.spacing = Some(above.parting);
        Ok(())
    }

    /// A board may have an empty line or a border between its rows, but then between all of them.
    fn parts_boards(&self, above: &Above<'_>) -> bool {
        match (above.parting, self.drawing.spacing) {
            (Parting::Title | Parting::Bracket, _) => true,
            _ if above.is_in_list || self.is_distinct() && !self.reader.is_batch => false,
            (Parting::EmptyLine, _) if self.needs_partings() => true,
            // Markdown has a border below its first row only.
            (Parting::Nothing, Some(Parting::Border)) => self.open.rows.len() > 2,
            (parting, spacing) => spacing.is_some_and(|spacing| parting != spacing),
        }
    }

    pub(super) fn draw(
        &mut self,
        lines: &Lines<'t, '_>,
        spelled: &Spelled<'_, 't>,
    ) -> Result<(), Error> {
        let Lines { line, above, depth, .. } = lines;
        let is_whole =
            !above.is_in_list && (line.rows.are_several() || spelled.has_words_as_rows());
        self.require_clear_rows(lines)?;
        self.require_clear_words(lines, spelled.has_words_as_rows())?;
        if is_whole {
            self.close()?;
        }
        for row in spelled.rows() {
            let mut row = row?;
            if self.repeats(&row) {
                self.close()?;
            }
            // With its size given, a row may be padded.
            let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
            if self.size.is_some_and(|size| size.columns == filled) {
                row.cells.retain(|cell| !cell.is_empty());
            }
            self.add_row(&row, line)?;
            if self.open.cells.len() > self.reader.cells.most() {
                return Err(Fault::TooLarge(self.reader.cells.most()).into());
            }
            if !above.is_in_list && !self.is_distinct() {
                self.require_same_margin(line)?;
            }
            if row.ends_board {
                self.close()?;
            }
        }
        if is_whole && *depth == 0 { self.close() } else { Ok(()) }
    }

    /// Requires that the line in hand shows where its rows end.
    fn require_clear_rows(&self, lines: &Lines<'t, '_>) -> Result<(), Fault> {
        let Line { rows, data, .. } = &lines.line;
        if rows.mix_their_ends() {
            return Err(Fault::layout(
                "the rows end at different marks: use one, and put each board on a line of its own",
            ));
        }
        // Among tiles, one that is lost or added shows anyway.
        if self.is_distinct() {
            return Ok(());
        }
        if lines.depth > 1 && !rows.end_in_bracket() && data.contains(['[', '{']) {
            return Err(Fault::layout("a row of the list goes on below: put each row on one line"));
        }
        if data.trim_start().strip_prefix("[1] ").is_some_and(|rest| !rest.contains('[')) {
            let index = ["the index that R prints", "leave it out"];
            return Err(Fault::doubt("`[1]`", ["a cell", "take away its brackets"], index));
        }
        Ok(())
    }

    /// Words are rows only on a board's only line. Beside another line, they could be groups of cells.
    fn require_clear_words(&mut self, lines: &Lines<'t, '_>, are_rows: bool) -> Result<(), Error> {
        let Lines { line, above, .. } = lines;
        let here = (line.number, line.data);
        let is_close = above.parting < Parting::EmptyLine || !self.reader.is_batch;
        let before = self.drawing.line_of_words.take().filter(|_| is_close);
        let is_one_of_several =
            line.rows.are_several() || !self.open.is_empty() && !self.is_distinct();
        if let Some((number, text)) =
            if are_rows && is_one_of_several { Some(here) } else { before }
        {
            let row = ["one row", "write its cells all together or all apart"];
            let rows = ["a row for each word", "put `/` between them"];
            return Err(Fault::doubt(quoted(text.trim()), row, rows).at(number));
        }
        if are_rows && !self.is_distinct() && !line.rows.end_in_bracket() {
            self.drawing.line_of_words = Some(here);
        }
        Ok(())
    }

    /// A tab before every row indents the board, but before some it is an empty cell.
    fn require_same_margin(&self, line: &Line<'_>) -> Result<(), Fault> {
        match margin(line.data).cmp(&margin(self.open.text)) {
            Ordering::Equal => Ok(()),
            Ordering::Less => Err(self.empty_cell(0, 0)),
            Ordering::Greater => Err(self.empty_cell(self.open.rows.len() - 1, 0)),
        }
    }

    /// Whether `row` is the first of another board, since the open one has its cells already.
    fn repeats(&self, Row { cells, .. }: &Row<'_>) -> bool {
        if !self.is_distinct() || cells.len() > self.reader.cells.most() {
            return false;
        }
        let is_seen =
            |cell: &&&str| self.open.cells.iter().any(|seen| seen.eq_ignore_ascii_case(cell));
        let seen = cells.iter().filter(is_seen).count();
        2 * seen > cells.len() || seen > 0 && cells.len() != self.open.columns()
    }

    /// Hands over the open board, if there is one.
    pub(super) fn close(&mut self) -> Result<(), Error> {
        if self.open.is_empty() {
            return Ok(());
        }
        self.drawing.spacing = None;
        require_rectangle(&self.open)?;
        if let Some(size) = self.size {
            let columns = size.columns_of(self.open.rows.len(), self.open.columns())?;
            reshape(&mut self.open, columns);
        } else if !self.is_distinct() {
            require_no_size_as_row(&self.open)?;
        }
        self.give()
    }
}

/// How many tabs stand right before the first word of `text`.
fn margin(text: &str) -> usize {
    let indentation = &text[..text.len() - text.trim_start().len()];
    indentation.len() - indentation.trim_end_matches('\t').len()
}

fn require_rectangle(board: &Board<'_>) -> Result<(), Error> {
    // The blame goes to the row that the others disagree with.
    let expected = match &board.rows[..] {
        [_, (_, second), (_, third), ..] if second.len() == third.len() => second.len(),
        _ => board.columns(),
    };
    let Some(index) = board.rows().position(|row| row.len() != expected) else { return Ok(()) };
    let (line, cells) = &board.rows[index];
    Err(Fault::RowLength { row: index + 1, found: cells.len(), expected }.at(*line))
}

/// Cuts the cells of `board` into rows of so many `columns`.
fn reshape(board: &mut Board<'_>, columns: usize) {
    let firsts = (0..board.cells.len()).step_by(columns);
    board.rows = firsts.map(|first| (board.line_of(first), first..first + columns)).collect();
}

/// Where 2 and 3 are cells, `3 2` above three rows of two could be either.
fn require_no_size_as_row(board: &Board<'_>) -> Result<(), Error> {
    let below = board.rows.len() - 1;
    if below < 2 || board.columns() != 2 || board.text.trim() != format!("{below} 2") {
        return Ok(());
    }
    let size = ["the size", &format!("write `{below}x2`")];
    let row = ["the first row", &format!("put `{}x2` above it", below + 1)];
    Err(Fault::doubt(quoted(board.text.trim()), size, row).at(board.line_of(0)))
}
