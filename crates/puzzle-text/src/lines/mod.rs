//! From a text to its lines of data. Titles, labels, comments, fences and borders end here.

mod comments;
mod labels;
mod line;
mod lit_cells;
mod source;
mod titles;

use std::cell::OnceCell;

pub(crate) use self::line::Line;
use self::source::{Neighbours, Source};
use self::titles::Candidate;
use crate::cells::{Cells, Frame, Shape};
use crate::error::{Error, Fault};
use crate::text::Text;
use crate::words::{is_letter, is_prose};

/// Data must begin within this many lines. That keeps a huge file of other things from being searched.
const MOST_OPENING_LINES: usize = 2000;

/// What stands between a line of data and the one above it. Of several, the last in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Parting {
    #[default]
    Nothing,
    /// The line between two rows of a table.
    Border,
    EmptyLine,
    /// A bracket that closes a board.
    Bracket,
    /// A title, or the line's own label.
    Title,
}

/// What stands between a line of data and the one before.
#[derive(Clone, Copy, Default)]
pub(crate) struct Above<'t> {
    pub(crate) parting: Parting,
    /// The last title that names a board, or else the line's label.
    pub(crate) title: Option<&'t str>,
    /// The line of the last title or label, and its text.
    pub(crate) last_title: Option<(usize, &'t str)>,
    /// The last line that is only a comment.
    pub(crate) comment: Option<usize>,
    pub(crate) empty_lines: usize,
    /// The line of a row whose cells are all empty.
    pub(crate) empty_row: Option<usize>,
    /// Whether a bracket is open there.
    pub(crate) is_in_list: bool,
    words_in_rows: usize,
}

/// Goes through the lines of a text.
pub(crate) struct Lines<'t, 'c> {
    /// The last line of data.
    pub(crate) line: Line<'t>,
    pub(crate) above: Above<'t>,
    /// How many brackets are open after it.
    pub(crate) depth: usize,
    cells: &'c dyn Cells,
    is_batch: bool,
    /// The lines below.
    pub(crate) source: Source<'t, 'c>,
    text: Text<'t>,
    /// Whether some line is sure to be data. Only a title needs to know.
    has_data: OnceCell<bool>,
}

impl<'t, 'c> Lines<'t, 'c> {
    pub(crate) fn new(text: Text<'t>, cells: &'c dyn Cells, is_batch: bool) -> Self {
        Self {
            line: Line::default(),
            above: Above::default(),
            depth: 0,
            cells,
            is_batch,
            source: Source::new(text, cells, is_batch),
            text,
            has_data: OnceCell::new(),
        }
    }

    /// Moves on to the next line of data, and says whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        self.above = Above::default();
        while let Some(line) = self.source.next() {
            if !self.skip(&line).map_err(|fault| fault.at(line.number))? {
                self.take_data(line)?;
                return Ok(true);
            }
        }
        // With no size to go by, a list that is cut short would be a smaller board.
        if self.depth > 0 && *self.cells.shape() == Shape::Drawn {
            return Err(
                Fault::layout("the text ends before its brackets are closed").at(self.line.number)
            );
        }
        Ok(false)
    }

    fn neighbours(&self) -> Neighbours<'_, 't> {
        Neighbours::new(&self.line, Some(&self.source))
    }

    /// Goes past `line` unless it is data, and says whether it did.
    fn skip(&mut self, line: &Line<'t>) -> Result<bool, Fault> {
        if line.is_fence(self.cells) {
            self.part(Parting::EmptyLine);
        } else if line.words().next().is_none() {
            self.skip_wordless(line)?;
        } else if self.is_border(line) {
            // Outside a table a border is as good as an empty line, and so are two in a row.
            let is_in_table = self.line.rows.has_bars && self.above.parting == Parting::Nothing;
            self.part(if is_in_table { Parting::Border } else { Parting::EmptyLine });
        } else if self.is_title(line)? {
            self.skip_title(line);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn take_data(&mut self, line: Line<'t>) -> Result<(), Error> {
        if lit_cells::could_be_cells(&line, self.cells)
            && lit_cells::could_end_row(&line, &self.neighbours(), self.cells)
        {
            return Err(Fault::CommentOrCell.at(line.number));
        }
        if let Some(label) = line.label {
            self.part(Parting::Title);
            self.above.title = self.above.title.or(label.title);
            self.above.last_title = Some((line.number, label.text));
        }
        self.above.is_in_list = self.depth > 0;
        self.depth = self.depth.saturating_add_signed(line.rows.depth);
        self.line = line;
        Ok(())
    }

    fn part(&mut self, parting: Parting) {
        self.above.parting = self.above.parting.max(parting);
    }

    /// Goes past a line that is empty, or is only a comment, a label, brackets or separators.
    fn skip_wordless(&mut self, line: &Line<'t>) -> Result<(), Fault> {
        if lit_cells::could_be_cells(line, self.cells) {
            let next = self.source.clone().next().unwrap_or_default();
            if lit_cells::could_be_row(line.comment, next.written, &self.neighbours(), self.cells) {
                return Err(Fault::CommentOrCell);
            }
        }
        self.depth = self.depth.saturating_add_signed(line.rows.depth);
        if line.label.is_some() {
            self.skip_title(line);
        } else if line.rows.depth < 0 {
            self.part(Parting::Bracket);
        } else if !line.rows.words.is_empty() {
            self.above.empty_row = Some(line.number);
            self.part(if line.rows.has_bars { Parting::Nothing } else { Parting::EmptyLine });
        } else if line.written.trim().is_empty() {
            self.above.empty_lines += 1;
            self.part(Parting::EmptyLine);
        } else if line.data.trim().is_empty() {
            self.above.comment = Some(line.number);
        }
        Ok(())
    }

    /// Beside `x.x`, a `---` could be a row in another symbol.
    fn is_border(&self, line: &Line<'t>) -> bool {
        if !line.is_border() || line.written.contains(char::is_alphanumeric) {
            return false;
        }
        let shape = self.cells.shape();
        let could_be_lost = *shape == Shape::Drawn || shape.frame().map(Frame::rows) == Some(1);
        let is_plain = line.characters().all(|c| c.is_ascii()) && line.is_narrow();
        !(could_be_lost && is_plain && self.neighbours().any(|other| line.is_like(other)))
    }

    /// A title stands above all the data, or anywhere in a batch.
    fn is_title(&mut self, line: &Line<'t>) -> Result<bool, Fault> {
        let may_be_prose =
            !line.is_known || self.cells.has_any_letter() && line.data.contains(is_letter);
        let may_be_title = may_be_prose || line.label.is_some() && line.rows.words.len() == 1;
        let is_in_place = self.line.number == 0 || self.is_batch;
        if self.text.are_arguments || !may_be_title || !is_in_place {
            return Ok(false);
        }
        let neighbours = Neighbours::new(&self.line, Some(&self.source));
        let candidate = Candidate::new(line, neighbours, self.cells);
        let is_title = if may_be_prose {
            candidate.is_title(&mut self.above.words_in_rows, self.is_batch)
        } else {
            candidate.is_numbered_label()
        };
        // Unless some line is sure to be data, none is a title, so that the error names the first.
        if is_title != Ok(false) && *self.has_data.get_or_init(|| self.finds_data()) {
            return is_title;
        }
        Ok(false)
    }

    fn finds_data(&self) -> bool {
        let mut above = Line::default();
        Source::new(self.text, self.cells, self.is_batch).within(MOST_OPENING_LINES).any(|line| {
            let candidate = Candidate::new(&line, Neighbours::new(&above, None), self.cells);
            let is_data = candidate.is_data();
            above = line;
            is_data
        })
    }

    fn skip_title(&mut self, line: &Line<'t>) {
        let title = line.written.trim();
        self.part(Parting::Title);
        self.above.last_title = Some((line.number, title));
        // Single letters name the columns and not the board.
        if is_prose(title) {
            self.above.title = Some(title);
        }
    }
}
