//! What the reader asks of a board or a goal once it is parsed.

use std::collections::HashSet;

use shuttle::{Place, Tray};

/// Whether `board` is one row with no gap.
pub(super) fn is_line(board: &Tray) -> bool {
    board.cells() == board.columns() && board.places().count() == board.cells()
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
