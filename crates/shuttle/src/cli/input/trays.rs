//! What the reader asks of a board or a goal once it is parsed.

use std::collections::HashSet;

use shuttle::{Place, Tray};

/// Whether a number in the input can only be part of a board: N stands for a line of `W` and `B`.
pub(super) fn rules_out_sizes(goal: &Tray) -> bool {
    !is_line(goal) || names(goal).any(|name| name.contains(|c: char| c.is_ascii_digit()))
}

/// How many rows each board must have.
pub(super) fn rows_of_goal(goal: Option<&Tray>) -> usize {
    goal.map_or(1, |goal| goal.places().count() / goal.columns())
}

/// Whether `board` is one row with no gap.
pub(super) fn is_line(board: &Tray) -> bool {
    board.cells() == board.columns() && !has_gaps(board)
}

pub(super) fn has_gaps(board: &Tray) -> bool {
    board.places().count() > board.cells()
}

/// The name of each piece.
pub(super) fn names(board: &Tray) -> impl Iterator<Item = &str> {
    (0..board.cells()).filter_map(|cell| match board.at(cell) {
        Place::Piece(name) => Some(name),
        Place::Hole | Place::NoCell => None,
    })
}

pub(super) fn repeats_a_piece(board: &Tray) -> bool {
    let mut seen = HashSet::new();
    !names(board).all(|name| seen.insert(name))
}

/// Whether `board` is a grid with one hole, and no two pieces alike.
pub(super) fn may_be_tiles(board: &Tray) -> bool {
    !is_line(board) && !has_gaps(board) && board.holes() == 1 && !repeats_a_piece(board)
}
