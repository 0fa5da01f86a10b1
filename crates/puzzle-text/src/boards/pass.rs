//! One pass over a text, which sends each line to `stated` or to `drawn`.

use super::board::Board;
use super::open::{Boards, Drawing, Spacing};
use super::reader::Reader;
use super::size::Size;
use super::spelled::Spelled;
use crate::cells::Shape;
use crate::error::{Error, Fault};
use crate::lines::Lines;

impl<'t> Reader<'t, '_> {
    /// If the text `is_counted`, its first line of data is passed over.
    pub(super) fn read(
        &self,
        is_counted: bool,
        mut take: impl FnMut(&Board<'t>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut lines = Lines::new(self.text, self.cells, self.is_batch);
        if is_counted {
            lines.advance()?;
        }
        let mut boards = Boards {
            reader: self,
            take: &mut take,
            count: 0,
            open: Board::default(),
            size: None,
            spacing: Spacing::default(),
            drawing: Drawing::default(),
        };
        boards.read(lines).map_err(|error| error.in_case(boards.count))?;
        if boards.count == 0 {
            return Err(Fault::NoBoard { expected: self.cells.expected() }.into());
        }
        Ok(())
    }
}

impl<'t> Boards<'_, 't> {
    fn read(&mut self, mut lines: Lines<'t, '_>) -> Result<(), Error> {
        while lines.advance()? {
            self.read_line(&lines).map_err(|error| error.on_line(lines.line.number))?;
        }
        match self.reader.cells.shape().frame() {
            Some(frame) => self.require_none_open(frame)?,
            None => self.close()?,
        }
        self.size.map_or(Ok(()), |size| Err(size.lacks_board()))
    }

    fn read_line(&mut self, lines: &Lines<'t, '_>) -> Result<(), Error> {
        let Lines { line, above, .. } = lines;
        let shape = self.reader.cells.shape();
        let size = Size::alone_on(lines, self.reader, self.open.is_empty());
        match shape.frame() {
            _ if self.open.is_empty() => {}
            Some(frame) => self.require_no_break(above, frame)?,
            None => self.close_if_parted(lines, size.is_some())?,
        }
        self.open.title = above.title.or(self.open.title);
        if let Some(size) = size {
            return self.size.replace(size).map_or(Ok(()), |earlier| Err(earlier.lacks_board()));
        }
        self.size = self.size.or_else(|| Size::in_title(above, self.reader.cells));
        let spelled = Spelled::of(line, self.reader)?;
        match shape {
            Shape::Stated(frame) => self.fill(line, spelled.rows(), frame),
            Shape::Drawn | Shape::Distinct => self.draw(lines, &spelled),
            Shape::Line | Shape::LineOrNumbers => {
                spelled.rows().try_for_each(|row| self.add_row(&row?, line))?;
                self.give()
            }
        }
    }
}
