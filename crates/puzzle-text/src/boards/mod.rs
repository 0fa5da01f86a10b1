//! From lines of data to one board at a time, with its title and its place.
//!
//! A `pass` goes through the lines. `spelled` turns the words of each into cells. `stated` and `drawn` gather
//! those into the `open` board, for a puzzle whose shape is known and for one whose shape is not. `count` and
//! `size` have the lines of numbers that are no rows. All may ask the `reader` for its `survey` of the text.

mod board;
mod count;
mod drawn;
mod open;
mod pass;
mod reader;
mod size;
mod spelled;
mod stated;
mod survey;

pub use self::board::Board;
use self::reader::Reader;
use self::survey::Survey;
use crate::cells::Cells;
use crate::error::{Error, Fault};
use crate::text::Text;

/// Gives each board of `text` to `take`: at least one, and only one unless it `is_batch`.
///
/// # Errors
/// The first thing that is wrong with the text, or the first error of `take`. Unless that has a line, it gets the
/// board's first.
pub fn read<'t>(
    text: Text<'t>,
    cells: &dyn Cells,
    is_batch: bool,
    mut take: impl FnMut(&Board<'t>) -> Result<(), Error>,
) -> Result<(), Error> {
    text.require_no_long_line()?;
    let reader = Reader { text, cells, is_batch, survey: Survey::of(text, cells, is_batch) };
    if is_batch {
        return reader.read(count::line_of(&reader)?.is_some(), &mut take);
    }
    reader.read(false, &mut take).map_err(|error| {
        // A count is the likelier cause of whatever went wrong below it.
        match count::line_of(&Reader { is_batch: true, ..reader }) {
            Ok(Some(line)) => Fault::Counted.at(line),
            _ => error,
        }
    })
}

/// The only board of `text`.
///
/// # Errors
/// The first thing that is wrong with the text.
pub fn read_one<'t>(text: Text<'t>, cells: &dyn Cells) -> Result<Board<'t>, Error> {
    let mut only = Board::default();
    read(text, cells, false, |board| {
        only.clone_from(board);
        Ok(())
    })?;
    Ok(only)
}
