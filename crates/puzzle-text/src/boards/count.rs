//! A batch that opens with a number alone on its line, which may be its number of cases.

use super::Reader;
use crate::cells::Shape;
use crate::error::{Error, Fault, Reading};
use crate::lines::{Lines, Outline, Parting};
use crate::words::plain_number;

/// A number that stands alone on the first line of a batch.
pub(super) struct Count {
    cases: usize,
    pub(super) line: usize,
    /// Whether it is written as the line below it is.
    is_like_row: bool,
    /// Whether it would be the first row of the board below, if it were data.
    joins_board: bool,
}

/// What a text holds, under one reading of its first line.
#[derive(Default)]
struct Tally {
    boards: usize,
    with_size: usize,
}

impl Count {
    pub(super) fn opening(reader: &Reader<'_, '_>) -> Option<Self> {
        if *reader.cells.shape() == Shape::LineOrNumbers {
            return None;
        }
        let mut lines = Lines::new(reader.text, reader.cells, true);
        lines.advance().ok()?;
        let [word] = lines.line.only()?;
        let cases = plain_number(word)?;
        let line = lines.line.number;
        // In `Case 1: 101`, the number is data.
        let has_label = lines.line.above.last_title.is_some_and(|(title, _)| title == line);
        let is_variable = lines.line.above.title.is_none() && !reader.cells.is_run(word);
        if has_label && !is_variable || lines.advance() == Ok(false) {
            return None;
        }
        let is_like_row = Outline::of(&[word]).is_like(Outline::of(&lines.line.rows.words));
        let is_close =
            lines.line.above.parting == Parting::Nothing && lines.line.rows.rows.len() == 1;
        let joins_board = match reader.cells.shape() {
            Shape::Drawn { .. } => is_close && reader.cells.knows(word),
            Shape::Distinct { .. } => reader.cells.is_run(word) && word.len() < 4,
            Shape::Line => !reader.cells.is_run(word),
            _ => false,
        };
        Some(Self { cases, line, is_like_row, joins_board })
    }

    /// It is the count if so many boards follow, unless it could as well be their first row.
    pub(super) fn is_meant(&self, reader: &Reader<'_, '_>) -> Result<bool, Error> {
        let most = if self.is_like_row { self.cases } else { usize::MAX };
        let following = tally(reader, true, most);
        if following.as_ref().is_ok_and(|tally| tally.boards == self.cases) {
            let is_doubtful = self.is_like_row && tally(reader, false, usize::MAX).is_ok();
            return if is_doubtful { Err(self.doubt()) } else { Ok(true) };
        }
        if self.is_like_row || self.can_be_data(reader) {
            return Ok(false);
        }
        let cause = format!(
            "the number of cases is given as {}, but the batch has {}",
            self.cases, following?.boards
        );
        Err(Fault::Layout(cause).at(self.line))
    }

    /// As a side, it must not be the only one: a count that is wrong tells of boards that were lost.
    fn can_be_data(&self, reader: &Reader<'_, '_>) -> bool {
        let is_plausible = |tally: Tally| tally.with_size != 1 || tally.boards == 1;
        !self.joins_board && tally(reader, false, usize::MAX).is_ok_and(is_plausible)
    }

    fn doubt(&self) -> Error {
        let count = Reading::new("the number of cases", "leave it out");
        let data = Reading::new("a part of the first case", "put the number of cases above it");
        Fault::doubt(format_args!("`{}`", self.cases), count, data).at(self.line)
    }
}

/// Counts the boards of a text. It is an error if there are more than `most`.
fn tally(reader: &Reader<'_, '_>, is_counted: bool, most: usize) -> Result<Tally, Error> {
    let mut tally = Tally::default();
    reader.read(is_counted, &mut |board| {
        tally.boards += 1;
        tally.with_size += usize::from(board.has_size);
        if tally.boards > most {
            Err(Fault::TooMany { found: tally.boards, expected: most }.into())
        } else {
            Ok(())
        }
    })?;
    Ok(tally)
}
