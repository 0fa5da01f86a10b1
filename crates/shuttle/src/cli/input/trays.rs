//! What the reader asks of a board or a goal once it is parsed.

use std::collections::HashSet;

use shuttle::{Game, Place, Tray};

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

/// Whether `game` is one row of white `W` and black `B` with one hole, which can be read in only one way.
pub(crate) fn is_classic_row(game: &Game) -> bool {
    game.as_puzzle().is_some_and(|row| Tray::from(row.start()) == *game.start())
}
