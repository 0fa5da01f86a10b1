//! Tiles as a puzzle for a beam search. Its heuristic is cheap on a board of any size, and is not admissible.
//!
//! For each tile, it has the square of the rows and the square of the columns between the tile and its home.
//! The squares send the farthest tiles first, so that none is left behind a wall of finished ones. It also
//! counts *linear conflicts*: two tiles that are in the row or the column of their homes, but the wrong way
//! round. One of them must step out to let the other by.

use std::hash::{Hash, Hasher};

use search_core::{Puzzle, Weighted};

use super::board::Board;
use super::grid::{Grid, each_of};

/// What a linear conflict adds to the heuristic.
const LINEAR_CONFLICT: u32 = 3;

/// The two axes, as indexes.
const ROW: usize = 0;
const COLUMN: usize = 1;

pub(super) struct BeamPuzzle {
    grid: Grid,
    /// By cell, and then by axis.
    places: Vec<[usize; 2]>,
}

/// A board and its heuristic, which is updated by the one tile that moves.
#[derive(Clone, Copy)]
pub(super) struct Scored {
    board: Board,
    /// Where the hole was before.
    behind: u8,
    heuristic: u32,
}

impl BeamPuzzle {
    pub(super) fn new(grid: Grid) -> Self {
        let places = (0..grid.cells()).map(|cell| [grid.row_of(cell), grid.column_of(cell)]);
        Self { grid, places: places.collect() }
    }

    pub(super) fn start(&self, board: Board) -> Scored {
        let mut squares = 0;
        let mut conflicts_twice = 0;
        for tile in each_of(self.grid.homes()) {
            let cell = board.cell_of(tile);
            for axis in [ROW, COLUMN] {
                squares += self.square(tile, cell, axis);
                conflicts_twice += self.linear_conflicts(&board, tile, cell, axis);
            }
        }
        Scored {
            board,
            behind: board.hole as u8,
            heuristic: squares + LINEAR_CONFLICT * conflicts_twice / 2,
        }
    }

    /// What `tile` in `cell` adds to the heuristic, on one axis.
    fn share(&self, board: &Board, tile: usize, cell: usize, axis: usize) -> u32 {
        self.square(tile, cell, axis)
            + LINEAR_CONFLICT * self.linear_conflicts(board, tile, cell, axis)
    }

    fn square(&self, tile: usize, cell: usize, axis: usize) -> u32 {
        let lines = self.places[tile][axis].abs_diff(self.places[cell][axis]);
        (lines * lines) as u32
    }

    /// The linear conflicts that `tile` has in the row or the column of `cell`.
    fn linear_conflicts(&self, board: &Board, tile: usize, cell: usize, axis: usize) -> u32 {
        let line = self.places[cell][axis];
        if self.places[tile][axis] != line {
            return 0;
        }
        let cells = if axis == ROW { self.grid.row(line) } else { self.grid.column(line) };
        let mut conflicts = 0;
        for other_cell in each_of(cells & !(1 << board.hole)) {
            let other = board.tile_in(other_cell);
            let belongs_here = self.places[other][axis] == line;
            let is_reversed = (other_cell < cell) != (other < tile);
            conflicts += u32::from(belongs_here && is_reversed);
        }
        conflicts
    }
}

impl Puzzle for BeamPuzzle {
    type State = Scored;
    type Move = u8;

    #[inline]
    fn successors(&self, from: &Scored, mut emit: impl FnMut(u8, Scored)) {
        let hole = from.board.hole;
        for cell in each_of(self.grid.beside(1 << hole) & !(1 << from.behind)) {
            let tile = from.board.tile_in(cell);
            // A tile keeps its order in the line that it slides along, so only the other axis can change.
            let axis = if self.places[cell][ROW] == self.places[hole][ROW] { COLUMN } else { ROW };
            let mut board = from.board;
            board.slide(cell);
            let before = self.share(&from.board, tile, cell, axis);
            let after = self.share(&board, tile, hole, axis);
            emit(
                cell as u8,
                Scored { board, behind: hole as u8, heuristic: from.heuristic + after - before },
            );
        }
    }

    fn is_goal(&self, scored: &Scored) -> bool {
        scored.heuristic == 0
    }
}

impl Weighted for BeamPuzzle {
    type Cost = u32;

    fn cost(&self, _: &Scored, _: &u8, _: &Scored) -> u32 {
        1
    }

    fn estimate(&self, scored: &Scored) -> u32 {
        scored.heuristic
    }
}

impl PartialEq for Scored {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Eq for Scored {}

impl Hash for Scored {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.board.tiles);
    }
}
