//! A board of tiles, each known only by the cell where it belongs.

use super::grid::{Grid, Symmetry, each_of};
use crate::rules::{Game, HOLE, MAX_CELLS};

/// The cells that the hole goes to, in turn.
pub(super) type Path = Vec<u8>;

/// The moves of a game that `path` stands for.
pub(super) fn moves_of(path: &[u8]) -> Vec<u32> {
    path.iter().map(|&cell| u32::from(cell) + 1).collect()
}

/// With the goal `12/3_`, the board `_1/32` has the tiles `[3, 0, 2, 1]`. Every goal so becomes
/// `[0, 1, 2, 3]`, and goals differ only in which of these is the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    /// For each cell, the home of what is in it.
    pub(super) tiles: [u8; MAX_CELLS],
    pub(super) hole: usize,
}

impl Board {
    /// The start of a game whose tiles fill an open grid of at most [`MAX_CELLS`], and that grid.
    pub(super) fn of_game(game: &Game) -> (Self, Grid) {
        let mut homes = [0; MAX_CELLS];
        for (cell, &kind) in game.goal.iter().enumerate() {
            homes[usize::from(kind)] = cell as u8;
        }
        let mut board = Self { tiles: [0; MAX_CELLS], hole: 0 };
        for (cell, &kind) in game.start.cells.iter().enumerate() {
            board.tiles[cell] = homes[usize::from(kind)];
            if kind == HOLE {
                board.hole = cell;
            }
        }
        let shape = game.start.shape();
        let hole_home = usize::from(homes[usize::from(HOLE)]);
        (board, Grid::new(shape.rows, shape.columns, hole_home))
    }

    #[inline]
    pub(super) fn tile_in(&self, cell: usize) -> usize {
        usize::from(self.tiles[cell])
    }

    pub(super) fn cell_of(&self, tile: usize) -> usize {
        let cell = self.tiles.iter().position(|&own| usize::from(own) == tile);
        cell.expect("every tile is on the board")
    }

    /// The sum of the steps from each tile to its home. No solution has fewer moves.
    pub(super) fn manhattan_distance(&self, grid: &Grid) -> usize {
        each_of(grid.homes()).map(|tile| grid.distance(tile, self.cell_of(tile))).sum()
    }

    /// Slides the tile in `cell`, which is beside the hole.
    #[inline]
    pub(super) fn slide(&mut self, cell: usize) {
        self.tiles.swap(self.hole, cell);
        self.hole = cell;
    }

    /// The board with each cell, and each home, moved by `symmetry`.
    pub(super) fn image(&self, grid: &Grid, symmetry: Symmetry) -> Self {
        let mut tiles = [0; MAX_CELLS];
        for cell in 0..grid.cells() {
            tiles[symmetry.cell(grid, cell)] = symmetry.cell(grid, self.tile_in(cell)) as u8;
        }
        Self { tiles, hole: symmetry.cell(grid, self.hole) }
    }
}
