//! A board of at most 64 cells, which is cheap to copy.

use super::grid::{Grid, Symmetry};
use crate::rules::{Game, MAX_CELLS};
use crate::tiles::homes::homes;

/// The cells that the hole goes to, in turn.
pub(super) type Path = Vec<u8>;

/// The moves of a game that `path` stands for.
pub(super) fn moves_of(path: &[u8]) -> Vec<u32> {
    path.iter().map(|&cell| u32::from(cell) + 1).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    /// For each cell, the home of what is in it.
    pub(super) tiles: [u8; MAX_CELLS],
    pub(super) hole: usize,
}

impl Board {
    /// The start of a game whose tiles fill an open grid of at most [`MAX_CELLS`], and that grid.
    pub(super) fn of_game(game: &Game) -> (Self, Grid) {
        let (tiles, hole_home) = homes(game);
        let mut board = Self { tiles: [0; MAX_CELLS], hole: 0 };
        for (cell, tile) in tiles.into_iter().enumerate() {
            board.tiles[cell] = tile as u8;
        }
        board.hole = board.cell_of(hole_home.into());
        let shape = game.start.shape();
        (board, Grid::new(shape.rows, shape.columns, hole_home.into()))
    }

    #[inline]
    pub(super) fn tile_in(&self, cell: usize) -> usize {
        usize::from(self.tiles[cell])
    }

    pub(super) fn cell_of(&self, tile: usize) -> usize {
        let cell = self.tiles.iter().position(|&own| usize::from(own) == tile);
        cell.expect("every tile is on the board")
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
