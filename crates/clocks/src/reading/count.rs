//! A batch that opens with a number alone on its line.
//!
//! That number is a part of the first case if the batch can be read so, as the `330` of a classic board
//! is. Otherwise it is the number of cases.

use puzzle_text::{CountLine, Text};

use super::boards::Batch;
use super::error::{Cause, ReadError};

/// Lets `read` try `text` with its `count` line, and then without. `are_drawn` says that the boards are
/// in the alphabet of symbols.
pub(super) fn read_with_or_without<'t>(
    count: CountLine<'t>,
    text: Text<'t>,
    are_drawn: bool,
    read: impl Fn(Text<'t>) -> Result<Batch<'t>, ReadError>,
) -> Result<Batch<'t>, ReadError> {
    let uncounted = match read(text) {
        // A `2` above boards that are drawn in `0` and `1` is more likely their number than a full turn.
        Ok(batch) if are_drawn && batch.boards.full_turn.is_some() => Ok(batch),
        Ok(batch) => return Ok(noting_doubt(batch, count)),
        Err(error) => Err(error),
    };
    let counted = read(count.rest).and_then(|batch| require_count(batch, count));
    // If neither way works, the error comes from the one that was more likely meant.
    if counted.is_ok() || count.stands_out { counted } else { uncounted }
}

fn require_count<'t>(batch: Batch<'t>, count: CountLine<'_>) -> Result<Batch<'t>, ReadError> {
    let found = batch.boards.count();
    if found as u64 != count.cases {
        return Err(Cause::CaseCount { stated: count.cases, found }.at(count.line));
    }
    Ok(batch)
}

/// Adds a note to a `batch` whose first case is `count`, if that could as well be its number of cases.
fn noting_doubt<'t>(mut batch: Batch<'t>, count: CountLine<'_>) -> Batch<'t> {
    let is_first_case = batch.first().start.len() <= count.digits;
    if is_first_case && count.cases == batch.boards.count() as u64 - 1 {
        let note = format!("line {} is read as a case, not as the number of cases", count.line);
        batch.boards.notes.push(note);
    }
    batch
}
