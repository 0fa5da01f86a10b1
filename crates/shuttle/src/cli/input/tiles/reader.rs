//! From the lines of an input to its boards of tiles.
//!
//! A number that stands alone is the side of the board below it. On the first line of a batch it may also be
//! the number of boards.

use std::fmt::Display;

use puzzle_cli::values::{Cases, Values};
use puzzle_cli::{Failure, note};
use shuttle::{Game, Tray};

use super::blocks::{self, Block, Number};
use super::preset::{Preset, Shape};
use super::{board, remarks};
use crate::cli::input::starts::Starts;

/// The starts in `values`: at least one, and only one unless there may be many `cases`. Each must make a
/// `game`.
pub(crate) fn read(
    values: &Values,
    preset: Preset,
    cases: Cases,
    game: impl Fn(Tray) -> Result<Game, Failure>,
) -> Result<Starts, Failure> {
    let reader = Reader { values, shape: preset.shape, cases };
    let mut starts = Starts::default();
    let notes = reader.read(|board| {
        starts.push_tiles(&board);
        game(board).map(drop)
    })?;
    starts.notes = notes;
    Ok(starts)
}

/// The board that is the value of `flag`. Any notes on it are printed.
pub(crate) fn read_one(flag: &str, text: &str, preset: Preset) -> Result<Tray, Failure> {
    let values = Values::in_arguments(&[text.to_owned()]);
    let (board, notes) = only_board(&values, preset)?;
    for remark in notes {
        note(format_args!("note: {flag}: {remark}"));
    }
    Ok(board)
}

/// Whether someone who is typing has finished. The first rows of a board may be a smaller board, so only a
/// square, a known shape or an empty line ends it.
pub(crate) fn is_complete(typed: &Values, preset: Preset) -> bool {
    if typed.text().content.ends_with("\n\n") {
        return true;
    }
    let Ok((board, _)) = only_board(typed, preset) else { return false };
    let is_square = board.columns() > 2 && board.cells() == board.columns().pow(2);
    is_square || preset.shape.is_some()
}

fn only_board(values: &Values, preset: Preset) -> Result<(Tray, Vec<String>), Failure> {
    let reader = Reader { values, shape: preset.shape, cases: Cases::OnlyOne };
    let mut only = None;
    let notes = reader.read(|board| {
        only = Some(board);
        Ok(())
    })?;
    Ok((only.expect("an input with no board is refused"), notes))
}

struct Reader<'a> {
    values: &'a Values,
    shape: Option<Shape>,
    cases: Cases,
}

impl Reader<'_> {
    /// Gives each board to `take`, and returns the notes on them.
    fn read(&self, take: impl FnMut(Tray) -> Result<(), Failure>) -> Result<Vec<String>, Failure> {
        let notes = self.read_boards(take);
        if notes.is_err() && self.cases != Cases::Many && self.is_batch() {
            let cause = format!(
                "found several boards, expected one only{}; a goal goes in --to",
                self.cases.advice()
            );
            return Err(self.values.error_at(None, cause));
        }
        notes
    }

    /// Whether the input would be several boards under `--batch`.
    fn is_batch(&self) -> bool {
        let mut boards = 0;
        let batch = Reader { cases: Cases::Many, ..*self };
        let count = |_| {
            boards += 1;
            Ok(())
        };
        batch.read_boards(count).is_ok() && boards > 1
    }

    fn read_boards(
        &self,
        mut take: impl FnMut(Tray) -> Result<(), Failure>,
    ) -> Result<Vec<String>, Failure> {
        let mut index = 0;
        let mut on_count = None;
        let mut on_hole = None;
        let mut on_gap = None;
        let skipped = self.each_block(&mut |mut block| {
            if self.cases != Cases::Many && index > 0 {
                return Err(self.error(&block, "found more, expected one board only"));
            }
            if self.cases == Cases::Many && index == 0 {
                on_count = self.take_count(&mut block)?;
            }
            let in_this_case = |failure| self.cases.locate(index, failure);
            let board = self.board(&block).map_err(in_this_case)?;
            on_hole = on_hole.take().or_else(|| remarks::on_hole(&board, &block.rows));
            on_gap = on_gap.take().or_else(|| remarks::on_gap(&board, self.shape.is_some()));
            take(board).map_err(|cause| in_this_case(self.error(&block, cause)))?;
            index += 1;
            Ok(())
        })?;
        Ok([skipped, on_count, on_hole, on_gap].into_iter().flatten().collect())
    }

    fn each_block(
        &self,
        take: &mut dyn FnMut(Block<'_>) -> Result<(), Failure>,
    ) -> Result<Option<String>, Failure> {
        blocks::read(self.values, self.shape, self.cases == Cases::Many, take)
    }

    /// Takes the number of cases off the `first` block of a batch, if it opens with that. It may return a note.
    fn take_count(&self, first: &mut Block<'_>) -> Result<Option<String>, Failure> {
        let Some(&Number { value, line }) = first.numbers.first() else { return Ok(None) };
        let mut count = 0;
        let mut with_numbers = 0;
        self.each_block(&mut |block| {
            count += 1;
            with_numbers += u64::from(!block.numbers.is_empty());
            Ok(())
        })?;

        let is_side = first.numbers.len() == 1 && self.board(first).is_ok();
        first.numbers.remove(0);
        if value == count {
            return Ok(None);
        }
        if is_side {
            let is_doubtful = count > 1 && with_numbers == 1;
            let note =
                format!("line {line}: {value} is read as a side, since {count} boards follow");
            return Ok(is_doubtful.then_some(note));
        }
        // A board that is wrong in itself may have upset the count.
        self.board(first)?;
        let cause = format!(
            "{value} is neither the number of boards, which is {count}, nor the side of the first"
        );
        Err(self.values.error_at(Some(line), cause))
    }

    fn error(&self, block: &Block<'_>, cause: impl Display) -> Failure {
        self.values.error_at(Some(block.line), cause)
    }

    fn board(&self, block: &Block<'_>) -> Result<Tray, Failure> {
        let board = board::of(&block.rows, self.shape).map_err(|cause| self.error(block, cause))?;
        let columns = board.columns();
        let rows = board.cells() / columns;
        for &Number { value, line } in &block.numbers {
            if rows != columns || value != columns as u64 {
                let cause = format!(
                    "the side is given as {value}, but the board has {rows} rows of {columns}"
                );
                return Err(self.values.error_at(Some(line), cause));
            }
        }
        Ok(board)
    }
}
