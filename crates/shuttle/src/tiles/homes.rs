//! Tiles, each known only by the cell where it belongs.

use crate::rules::{Game, HOLE};

/// For each cell of the start, the home of what is in it; and the home of the hole.
///
/// With the goal `12/3_`, the board `_1/32` is `[3, 0, 2, 1]`. Every goal so becomes `[0, 1, 2, 3]`, and goals differ
/// only in which of these is the hole.
pub(super) fn homes(game: &Game) -> (Vec<u16>, u16) {
    let mut home_of = vec![0; game.goal.len()];
    for (cell, &kind) in (0..).zip(&game.goal) {
        home_of[usize::from(kind)] = cell;
    }
    let tiles = game.start.cells.iter().map(|&kind| home_of[usize::from(kind)]);
    (tiles.collect(), home_of[usize::from(HOLE)])
}
