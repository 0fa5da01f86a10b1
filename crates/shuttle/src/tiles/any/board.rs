//! A board of any size, or what is left of one when some of its edges are finished.

use crate::rules::Game;
use crate::tiles::homes::homes;

/// A cell, or the tile whose home it is.
pub(super) type Cell = u16;

/// The cells that the hole goes to, in turn.
pub(super) type Path = Vec<Cell>;

#[derive(Clone, Debug)]
pub(in crate::tiles) struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// For each cell, the home of what is in it.
    pub(super) tiles: Vec<Cell>,
    pub(super) hole_home: Cell,
    /// For each cell, the number that the game has for it.
    pub(super) numbers: Vec<u32>,
}

impl Board {
    /// The start of a game whose tiles fill an open grid.
    pub(in crate::tiles) fn of_game(game: &Game) -> Self {
        let shape = game.start.shape();
        let (tiles, hole_home) = homes(game);
        let numbers = (1..=tiles.len() as u32).collect();
        Self { rows: shape.rows, columns: shape.columns, tiles, hole_home, numbers }
    }

    /// Its goal, with the cells numbered from 0.
    pub(super) fn solved(&self) -> Self {
        let tiles: Vec<Cell> = (0..self.cells() as Cell).collect();
        Self { numbers: tiles.iter().map(|&cell| cell.into()).collect(), tiles, ..*self }
    }

    pub(super) fn cells(&self) -> usize {
        self.tiles.len()
    }

    /// The row and the column of `cell`.
    pub(super) fn place(&self, cell: Cell) -> [usize; 2] {
        [usize::from(cell) / self.columns, usize::from(cell) % self.columns]
    }

    pub(super) fn cell_at(&self, [row, column]: [usize; 2]) -> Cell {
        (row * self.columns + column) as Cell
    }

    pub(super) fn cell_of(&self, tile: Cell) -> Cell {
        let cell = self.tiles.iter().position(|&own| own == tile);
        cell.expect("every tile is on the board") as Cell
    }

    pub(super) fn hole(&self) -> Cell {
        self.cell_of(self.hole_home)
    }

    /// In ascending order.
    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let [row, column] = self.place(cell);
        let columns = self.columns as Cell;
        let up = (row > 0).then(|| cell - columns);
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.columns).then_some(cell + 1);
        let down = (row + 1 < self.rows).then_some(cell + columns);
        [up, left, right, down].into_iter().flatten()
    }

    /// The number of steps from one cell to another.
    pub(super) fn distance(&self, from: Cell, to: Cell) -> usize {
        let [from, to] = [from, to].map(|cell| self.place(cell));
        from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
    }

    /// The sum of the steps from each tile to its home. No solution has fewer moves.
    pub(in crate::tiles) fn manhattan_distance(&self) -> usize {
        let tiles = (0..).zip(&self.tiles).filter(|&(_, &tile)| tile != self.hole_home);
        tiles.map(|(cell, &tile)| self.distance(cell, tile)).sum()
    }

    /// How many of the `first` tiles are not home.
    pub(super) fn astray(&self, first: usize) -> usize {
        let cells = (0..).zip(&self.tiles[..first]);
        cells.filter(|&(home, &tile)| tile != home && home != self.hole_home).count()
    }

    /// Takes the hole along `path`.
    pub(super) fn play(&mut self, path: &[Cell]) {
        let mut hole = self.hole();
        for &cell in path {
            self.tiles.swap(hole.into(), cell.into());
            hole = cell;
        }
    }

    /// The same board, turned so that its top row is the edge to finish next: a shortest edge, and the farther from
    /// the hole's home.
    pub(super) fn turned(&self) -> Self {
        let upright = if self.columns > self.rows { self.transposed() } else { self.clone() };
        let [home_row, _] = upright.place(upright.hole_home);
        if 2 * home_row + 1 < upright.rows { upright.flipped() } else { upright }
    }

    fn transposed(&self) -> Self {
        self.rearranged([self.columns, self.rows], |[row, column]| Some([column, row]))
    }

    fn flipped(&self) -> Self {
        self.rearranged([self.rows, self.columns], |[row, column]| {
            Some([self.rows - 1 - row, column])
        })
    }

    /// What is left when the top row is finished.
    pub(super) fn without_top_row(&self) -> Self {
        self.rearranged([self.rows - 1, self.columns], |[row, column]| {
            Some([row.checked_sub(1)?, column])
        })
    }

    /// The board of so many rows and columns in which each cell, and each home, has its `new_place`, if any.
    fn rearranged(
        &self,
        [rows, columns]: [usize; 2],
        new_place: impl Fn([usize; 2]) -> Option<[usize; 2]>,
    ) -> Self {
        let new_cell =
            |cell| new_place(self.place(cell)).map(|[row, column]| row * columns + column);
        let new_home = |tile| new_cell(tile).expect("a cell that goes has its own tile") as Cell;
        let mut tiles = vec![0; rows * columns];
        let mut numbers = vec![0; rows * columns];
        for cell in 0..self.cells() {
            if let Some(new) = new_cell(cell as Cell) {
                tiles[new] = new_home(self.tiles[cell]);
                numbers[new] = self.numbers[cell];
            }
        }
        Self { rows, columns, tiles, hole_home: new_home(self.hole_home), numbers }
    }
}
