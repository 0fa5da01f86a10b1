//! The goal, as `--to` and the `to` of a rules file give it.

use puzzle_text::Text;

use super::alphabet::{Alphabet, Cells, MISSING, gaps};
use super::error::{Cause, ReadError};
use crate::{BoardError, Puzzle};

/// What the clocks must come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// This board.
    Board(Vec<u16>),
    /// Any board whose clocks all show one value.
    AllAlike,
}

impl<'a> Puzzle<'a> {
    /// The same puzzle with a goal that has been [read](crate::Rules::goal).
    ///
    /// # Errors
    /// If `goal` is not a board of these rules.
    pub fn toward(self, goal: &'a Goal) -> Result<Self, BoardError> {
        match goal {
            Goal::Board(board) => self.with_goal(board),
            Goal::AllAlike => Ok(self.with_goal_all_alike()),
        }
    }
}

/// The goal in `text`, for a board of so many `clocks` that lacks the cells at `board_gaps`.
pub(super) fn read(
    text: &str,
    alphabet: &dyn Alphabet,
    clocks: usize,
    board_gaps: &[usize],
) -> Result<Goal, ReadError> {
    // Symbols come first, since they may spell `same`.
    match read_board(text, alphabet, clocks, board_gaps) {
        Ok(board) => Ok(Goal::Board(board)),
        Err(_) if text.trim().eq_ignore_ascii_case("same") => Ok(Goal::AllAlike),
        Err(error) => Err(error.in_goal()),
    }
}

fn read_board(
    text: &str,
    alphabet: &dyn Alphabet,
    clocks: usize,
    board_gaps: &[usize],
) -> Result<Vec<u16>, ReadError> {
    let mut cells = Cells::default();
    read_into(&mut cells, text, alphabet)?;
    // One value is for every clock. It is read anew for each, since their sizes may differ.
    if cells.values.len() == 1 && cells.values != [MISSING] {
        for _ in 1..clocks {
            read_into(&mut cells, text, alphabet)?;
        }
    }
    let mut board = cells.values;
    let own_gaps = gaps(&board);
    if !own_gaps.is_empty() && own_gaps != board_gaps {
        return Err(Cause::GoalGaps.into());
    }
    board.retain(|&cell| cell != MISSING);
    if board.len() != clocks {
        return Err(Cause::GoalLength { found: board.len(), expected: clocks }.into());
    }
    Ok(board)
}

fn read_into(cells: &mut Cells, text: &str, alphabet: &dyn Alphabet) -> Result<(), ReadError> {
    for line in Text::arguments(text).lines(alphabet.vocabulary(), false) {
        alphabet.read_line(line?.text, cells)?;
    }
    Ok(())
}
