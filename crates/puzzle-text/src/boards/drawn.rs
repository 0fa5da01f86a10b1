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

use super::size::Size;
use super::spelled::Spelled;
use super::{Board, Boards, Row};
use crate::cells::Shape;
use crate::error::{Error, Fault, Reading};
use crate::lines::{Line, Parting};
use crate::shown::quoted;

/// What is known of the open board beside its cells.
#[derive(Default)]
pub(super) struct Drawing<'t> {
    /// What stands between its last two lines, once it has two.
    spacing: Option<Parting>,
    /// How many tabs stand before its first line.
    margin: usize,
    /// The size that its title or its label mentions.
    mentioned_size: Option<(usize, usize)>,
    /// The last line, if it was a whole board whose rows were words.
    line_of_words: Option<(usize, &'t str)>,
}

impl<'t> Boards<'_, 't> {
    fn is_distinct(&self) -> bool {
        matches!(self.reader.cells.shape(), Shape::Distinct { .. })
    }

    fn most_cells(&self) -> usize {
        match *self.reader.cells.shape() {
            Shape::Drawn { most } | Shape::Distinct { most } => most,
            _ => usize::MAX,
        }
    }

    /// Closes the open board if something above `line` ends it, or if that line `is_size`.
    pub(super) fn close_if_parted(&mut self, line: &Line<'t>, is_size: bool) -> Result<(), Error> {
        // In a batch, a spreadsheet's empty row parts two boards.
        if let Some((number, is_in_table)) = line.above.empty_row
            && !self.is_distinct()
            && (is_in_table || !self.reader.is_batch)
        {
            return Err(self.empty_cell(self.open.rows.len(), 0).at(number));
        }
        if is_size || self.parts_boards(line) {
            if self.reader.survey.is_unevenly_spaced && self.reader.is_batch && !self.is_distinct()
            {
                return Err(rows_or_boards().at(line.number));
            }
            if !self.reader.is_batch && !is_size && line.above.parting <= Parting::EmptyLine {
                let more = Reading::new("more of the board above", "space all its rows alike");
                let another = Reading::new("another board", "pass --batch");
                return Err(Fault::doubt(quoted(line.text.trim()), more, another).at(line.number));
            }
            return self.close();
        }
        if let Some(number) = line.above.comment.filter(|_| self.could_start_board(line)) {
            let between = Reading::new("between two boards", "put an empty line above it");
            let inside = Reading::new("inside one", "move it to the end of a row");
            return Err(Fault::doubt("this comment", between, inside).at(number));
        }
        self.drawing.spacing = Some(line.above.parting);
        Ok(())
    }

    /// Whether nothing but its title would show that `line` is the first of another board.
    fn could_start_board(&self, line: &Line<'_>) -> bool {
        self.reader.is_batch
            && !self.is_distinct()
            && !line.is_continued
            && line.rows.rows.len() == 1
    }

    /// A board may have an empty line or a border between its rows, but then between all of them.
    fn parts_boards(&self, line: &Line<'_>) -> bool {
        match (line.above.parting, self.drawing.spacing) {
            (Parting::Title | Parting::Bracket, _) => true,
            _ if line.is_continued || self.is_distinct() && !self.reader.is_batch => false,
            (Parting::EmptyLine, _) if self.reader.is_batch && !self.is_distinct() => true,
            // Markdown has a border below its first row only.
            (Parting::Nothing, Some(Parting::Border)) => self.open.rows.len() > 2,
            (parting, Some(spacing)) => parting != spacing,
            (_, None) => false,
        }
    }

    pub(super) fn draw(&mut self, line: &Line<'t>, spelled: &Spelled<'t>) -> Result<(), Error> {
        self.require_clear_rows(line, spelled)?;
        let is_whole = spelled.rows().len() > 1 && !line.is_continued;
        if is_whole {
            self.close()?;
        }
        for row in spelled.rows() {
            if self.repeats(row.cells) {
                self.close()?;
            }
            self.add_row(row.cells, line)?;
            if row.ends_board {
                self.close()?;
            }
        }
        if is_whole && !line.leaves_bracket_open {
            self.close()?;
        }
        Ok(())
    }

    /// Words are rows only on a board's only line. Beside another line, they could be groups of cells.
    fn require_clear_rows(&mut self, line: &Line<'t>, spelled: &Spelled<'t>) -> Result<(), Error> {
        if line.rows.mixes_row_ends {
            let cause =
                "the rows end at different marks: use one, and put each board on a line of its own";
            return Err(Fault::Layout(cause.to_owned()).at(line.number));
        }
        if line.rows.ends_inside_row && !self.is_distinct() {
            let cause = "a row of the list goes on below: put each row on one line";
            return Err(Fault::Layout(cause.to_owned()).at(line.number));
        }
        if line.text.trim_start().strip_prefix("[1] ").is_some_and(|rest| !rest.contains('['))
            && !self.is_distinct()
        {
            let cell = Reading::new("a cell", "take away its brackets");
            let index = Reading::new("the index that R prints", "leave it out");
            return Err(Fault::doubt("`[1]`", cell, index).at(line.number));
        }
        let here = (line.number, line.text);
        let stands_alone = self.is_distinct() || line.rows.ends_list();
        let is_close = line.above.parting < Parting::EmptyLine || !self.reader.is_batch;
        let above = self.drawing.line_of_words.take().filter(|_| is_close);
        let is_one_of_several =
            line.rows.rows.len() > 1 || !self.open.is_empty() && !self.is_distinct();
        let doubtful =
            if spelled.has_words_as_rows && is_one_of_several { Some(here) } else { above };
        if let Some((number, text)) = doubtful {
            let row = Reading::new("one row", "write its cells all together or all apart");
            let rows = Reading::new("a row for each word", "put `/` between them");
            return Err(Fault::doubt(quoted(text.trim()), row, rows).at(number));
        }
        if spelled.has_words_as_rows && !stands_alone {
            self.drawing.line_of_words = Some(here);
        }
        Ok(())
    }

    /// Whether these `cells` are the first row of another board, since the open one has them already.
    fn repeats(&self, cells: &[&str]) -> bool {
        if !self.is_distinct() || self.open.is_empty() || cells.len() > self.most_cells() {
            return false;
        }
        let is_seen =
            |cell: &&&str| self.open.cells.iter().any(|seen| seen.eq_ignore_ascii_case(cell));
        let seen = cells.iter().filter(is_seen).count();
        2 * seen > cells.len() || seen > 0 && cells.len() != self.open.columns()
    }

    fn add_row(&mut self, cells: &[&'t str], line: &Line<'t>) -> Result<(), Error> {
        let index = self.open.rows.len();
        let margin = margin(line.text);
        if index == 0 {
            self.require_room(line)?;
            self.drawing.margin = margin;
            // `1920x1080` is the size of something else.
            let could_be_board = |&(rows, columns): &(usize, usize)| {
                (1..=self.most_cells()).contains(&rows.saturating_mul(columns))
            };
            self.drawing.mentioned_size = line.above.mentioned_size.filter(could_be_board);
        }
        // A tab before every row indents the board, but before some it is an empty cell.
        if margin != self.drawing.margin && !line.is_continued && !self.is_distinct() {
            let row = if margin > self.drawing.margin { index } else { 0 };
            return Err(self.empty_cell(row, 0).at(line.number));
        }
        // With its size given, a row may be padded.
        let filled: Vec<&str>;
        let mut cells = cells;
        if let Some(size) = self.size {
            filled = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
            if filled.len() == size.columns {
                cells = &filled;
            }
        }
        self.require_no_empty_cell(cells, index, line.number)?;
        if self.open.cells.len() + cells.len() > self.most_cells() {
            return Err(Fault::TooLarge(self.most_cells()).at(line.number));
        }
        self.open.add_row(cells, line);
        Ok(())
    }

    /// Hands over the open board, if there is one.
    pub(super) fn close(&mut self) -> Result<(), Error> {
        let is_distinct = self.is_distinct();
        let board = &mut self.open;
        if board.is_empty() {
            return Ok(());
        }
        self.drawing.spacing = None;
        require_rectangle(board)?;
        // A title may give the width first, so it says nothing against the rows that are written.
        if let Some((rows, columns)) = self.drawing.mentioned_size.filter(|_| self.size.is_none()) {
            let is_turned =
                (columns, rows) == (board.rows.len(), board.columns()) && rows.min(columns) > 1;
            self.size = (!is_turned).then(|| Size::mentioned(rows, columns, board.line_of(0)));
        }
        if let Some(size) = self.size {
            size.require(board.rows.len(), board.columns())?;
            reshape(board, size.columns);
        } else if !is_distinct {
            require_no_size_as_row(board)?;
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
    let columns = match board.rows[..] {
        [_, second, third, ..] if second.length == third.length => second.length,
        _ => board.columns(),
    };
    match board.rows.iter().zip(1..).find(|(row, _)| row.length != columns) {
        Some((row, number)) => {
            Err(Fault::RowLength { row: number, found: row.length, expected: columns }.at(row.line))
        }
        None => Ok(()),
    }
}

/// Cuts the cells of `board` into rows of so many `columns`.
fn reshape(board: &mut Board<'_>, columns: usize) {
    let firsts = (0..board.cells.len()).step_by(columns);
    board.rows =
        firsts.map(|first| Row { line: board.line_of(first), first, length: columns }).collect();
}

/// Where 2 and 3 are cells, `3 2` above three rows of two could be either.
fn require_no_size_as_row(board: &Board<'_>) -> Result<(), Error> {
    let below = board.rows.len() - 1;
    let is_alone_on_line = below > 1 && board.rows[0].line < board.rows[1].line;
    let is_size =
        board.columns() == 2 && board.cells[1] == "2" && board.cells[0].parse() == Ok(below);
    if !is_size || !is_alone_on_line || board.text.trim() != format!("{below} 2") {
        return Ok(());
    }
    let size = Reading::new("the size", format_args!("write `{below}x2`"));
    let row = Reading::new("the first row", format_args!("put `{}x2` above it", below + 1));
    Err(Fault::doubt(format_args!("`{below} 2`"), size, row).at(board.rows[0].line))
}

fn rows_or_boards() -> Fault {
    let board = Reading::new("a board of one row", "put as many empty lines between all boards");
    let row = Reading::new("a row of a larger board", "take out the empty lines within it");
    Fault::doubt("a line that stands apart", board, row)
}
