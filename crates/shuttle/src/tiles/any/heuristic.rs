//! The beam's heuristic, which is cheap on a board of any size, and is not admissible.
//!
//! Each tile has a cost that grows with the square of its way home. That sends the farthest tiles first, so that none
//! is left behind a wall of finished ones. *Linear conflicts* cost too: two tiles that are in the row or the column
//! of their homes, but the wrong way round. One of them must step out to let the other by.

use super::board::{Board, Cell};

/// The two axes, as indexes.
const ROW: usize = 0;
const COLUMN: usize = 1;

/// What any tile weighs, and what more one of the top row does. Each later edge has three quarters of that.
const WEIGHT: Score = 8;
const MORE_AT_THE_TOP: Score = 16;
/// What a linear conflict costs, for each unit that its two tiles weigh.
const LINEAR_CONFLICT: Score = 4;

pub(super) type Score = i32;

pub(super) struct Heuristic {
    rows: usize,
    columns: usize,
    /// By cell, and then by axis.
    places: Vec<[u16; 2]>,
    /// Likewise by tile. The hole belongs in no line.
    homes: Vec<[u16; 2]>,
    /// By tile.
    weights: Vec<Score>,
    /// By tile, and then by cell.
    costs: Vec<Score>,
}

impl Heuristic {
    /// All tiles weigh the same.
    pub(super) fn for_all(board: &Board) -> Self {
        Self::new(board, vec![WEIGHT; board.cells()])
    }

    /// The sooner a tile is to be finished, the more it weighs. Those of the top row get a `boost` besides.
    pub(super) fn for_top_row(board: &Board, boost: Score) -> Self {
        let mut weights = vec![WEIGHT; board.cells()];
        weights[..board.columns].fill(WEIGHT + boost);
        let mut more = MORE_AT_THE_TOP;
        let mut rest = board.solved();
        while rest.rows > 2 && more > 0 {
            for &tile in &rest.numbers[..rest.columns] {
                weights[tile as usize] += more;
            }
            more = more * 3 / 4;
            rest = rest.without_top_row().turned();
        }
        Self::new(board, weights)
    }

    fn new(board: &Board, weights: Vec<Score>) -> Self {
        let place_of = |cell| board.place(cell as Cell).map(|line| line as u16);
        let places: Vec<[u16; 2]> = (0..board.cells()).map(place_of).collect();
        let mut costs = Vec::with_capacity(places.len().pow(2));
        for (home, weight) in places.iter().zip(&weights) {
            for place in &places {
                let [down, across] = [ROW, COLUMN].map(|axis| home[axis].abs_diff(place[axis]));
                costs.push(weight * cost(down.into(), across.into()));
            }
        }
        let mut homes = places.clone();
        homes[usize::from(board.hole_home)] = [u16::MAX; 2];
        Self { rows: board.rows, columns: board.columns, places, homes, weights, costs }
    }

    /// What is added when the tile in the cell `from` slides into the `hole`.
    #[inline(always)]
    pub(super) fn change(&self, tiles: &[Cell], from: Cell, hole: Cell) -> Score {
        let tile = usize::from(tiles[usize::from(from)]);
        // A tile keeps its order in the line that it slides along, so only the other axis can change.
        let axis = if from.abs_diff(hole) == 1 { COLUMN } else { ROW };
        self.share(tiles, tile, hole.into(), axis) - self.share(tiles, tile, from.into(), axis)
    }

    /// What `tile` would cost in `cell`, with its linear conflicts on one axis.
    #[inline(always)]
    fn share(&self, tiles: &[Cell], tile: usize, cell: usize, axis: usize) -> Score {
        let cost = self.costs[tile * self.places.len() + cell];
        let line = self.places[cell][axis];
        if self.homes[tile][axis] != line {
            return cost;
        }
        let (first, stride, count) = match axis {
            ROW => (usize::from(line) * self.columns, 1, self.columns),
            _ => (usize::from(line), self.columns, self.rows),
        };
        let mut conflicts = 0;
        for other_cell in (0..count).map(|index| first + index * stride) {
            let other = usize::from(tiles[other_cell]);
            let belongs_here = self.homes[other][axis] == line;
            let is_reversed = (other_cell < cell) != (other < tile);
            let weight = self.weights[tile] + self.weights[other];
            conflicts += Score::from(belongs_here & is_reversed) * weight;
        }
        cost + LINEAR_CONFLICT * conflicts
    }
}

/// Of a tile that is so many rows and columns from its home, for each unit of its weight.
fn cost(down: Score, across: Score) -> Score {
    2 * down * down + 2 * across * across + down * across
}
