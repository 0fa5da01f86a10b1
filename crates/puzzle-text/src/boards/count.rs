//! A batch that opens with a number alone on its line, which may be its number of cases.

use super::reader::Reader;
use crate::cells::Shape;
use crate::error::{Error, Fault};
use crate::lines::{Lines, Parting};
use crate::words::plain_number;

/// The line of the count. A number is one if so many boards follow, unless it could as well be their first row.
pub(super) fn line_of(reader: &Reader<'_, '_>) -> Result<Option<usize>, Error> {
    let cells = reader.cells;
    let mut lines = Lines::new(reader.text, cells, true);
    if *cells.shape() == Shape::LineOrNumbers || lines.advance() != Ok(true) {
        return Ok(None);
    }
    let Some([word]) = lines.line.only() else { return Ok(None) };
    let Some(cases) = plain_number(word) else { return Ok(None) };
    // In `Case 1: 101` the number is data, but in `T = 2` it is not.
    let is_data = lines.line.label.is_some() && (lines.above.title.is_some() || cells.is_run(word));
    let first = lines.line.clone();
    if is_data || lines.advance() == Ok(false) {
        return Ok(None);
    }

    let is_like_row = first.is_like(&lines.line);
    let following = tally(reader, true, if is_like_row { cases } else { usize::MAX });
    if following.as_ref().is_ok_and(|tally| tally.boards == cases) {
        if is_like_row && tally(reader, false, usize::MAX).is_ok() {
            let data = ["a part of the first case", "put the number of cases above it"];
            return Err(Fault::doubt(
                format!("`{cases}`"),
                ["the number of cases", "leave it out"],
                data,
            )
            .at(first.number));
        }
        return Ok(Some(first.number));
    }

    // A count that is wrong tells of boards that were lost. So it is not the first row of a board, nor the
    // only side in the batch.
    let joins_board = match cells.shape() {
        Shape::Drawn => {
            first.is_known
                && lines.above.parting == Parting::Nothing
                && !lines.line.rows.are_several()
        }
        Shape::Distinct => {
            let could_be_side = lines.line.words().count() == cases;
            cells.is_run(word) && word.len() < 4 && !could_be_side
        }
        Shape::Line => !cells.is_run(word),
        _ => false,
    };
    let is_plausible = |tally: Tally| tally.with_size != 1 || tally.boards == 1;
    if is_like_row || !joins_board && tally(reader, false, usize::MAX).is_ok_and(is_plausible) {
        return Ok(None);
    }
    let cause =
        format!("the number of cases is given as {cases}, but the batch has {}", following?.boards);
    Err(Fault::Layout(cause).at(first.number))
}

/// What a text holds, under one reading of its first line.
#[derive(Default)]
struct Tally {
    boards: usize,
    with_size: usize,
}

/// It is an error if there are more than `most` boards.
fn tally(reader: &Reader<'_, '_>, is_counted: bool, most: usize) -> Result<Tally, Error> {
    let mut tally = Tally::default();
    reader.read(is_counted, |board| {
        tally.boards += 1;
        tally.with_size += usize::from(board.has_size);
        if tally.boards > most { Err(Fault::Counted.into()) } else { Ok(()) }
    })?;
    Ok(tally)
}
