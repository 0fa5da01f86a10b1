//! The goal, as `--to` and the `to` of a rules file give it.

use puzzle_text::{Board, Cells, Fault, Frame, Shape, Text, words_of};

use super::encoding::Encoding;
use super::positions::{GAP, Positions};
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

impl Goal {
    /// The goal in `text`, for a board whose `positions` have a stated shape, and that lacks the cells at `gaps`.
    pub(super) fn read(
        text: &str,
        mut positions: Positions<'_>,
        encoding: Encoding,
        gaps: &[usize],
    ) -> Result<Self, Fault> {
        let frame = positions.shape.frame().expect("a goal has its board's shape");
        let clocks = frame.cells() - gaps.len();
        let shows_gaps = text.contains(GAP) && positions.is_gap(GAP);
        if !gaps.is_empty() && !shows_gaps {
            positions.shape = Shape::Stated(Frame::rectangle(1, clocks));
        }
        // Symbols come first, since they may spell `same`.
        let mut cells = match written(text, &positions) {
            Ok(goal) => goal.cells,
            Err(_) if text.trim().eq_ignore_ascii_case("same") => return Ok(Self::AllAlike),
            Err(fault) => return Err(fault),
        };
        let own_gaps = (0..cells.len()).filter(|&place| positions.is_gap(cells[place]));
        if shows_gaps && !own_gaps.eq(gaps.iter().copied()) {
            return Err(Fault::layout("its missing cells are not the board's"));
        }
        cells.retain(|cell| !positions.is_gap(cell));
        // One value is read anew for each clock, since their sizes may differ.
        let words = cells.iter().cycle().take(clocks).enumerate();
        let board: Result<_, _> =
            words.map(|(clock, word)| positions.position(word, clock, encoding)).collect();
        board.map(Self::Board)
    }
}

/// The words of a goal: a whole board, or one value for every clock.
pub(super) fn written<'t>(text: &'t str, positions: &Positions<'_>) -> Result<Board<'t>, Fault> {
    let words: Vec<&str> = words_of(text).take(2).collect();
    let value = if words.len() == 1 && !positions.is_cell(text) { words[0] } else { text };
    let is_value = positions.is_cell(value) && !positions.is_gap(value);
    match puzzle_text::read_one(Text::new(text), positions) {
        Err(_) if is_value => Ok(Board::of_cell(value)),
        read => read.map_err(|error| error.fault),
    }
}
