//! Finishes an edge as a beginner would. It takes many moves, but no time, and it never fails.
//!
//! The tiles go home one at a time, and then stay. The last cannot come in by itself, as it would have to push its
//! neighbour out. So the last two are brought into the corner, and go home together.

use search_core::quick::bfs;

use super::board::{Board, Cell, Path};

/// Finishes the top row of a board of at least three rows. The hole does not belong in it.
pub(super) fn top_row(board: &Board) -> Path {
    let mut hand = Hand::new(board);
    let last = board.columns as Cell - 1;
    for tile in 0..last - 1 {
        hand.bring(tile, &[tile]);
        hand.is_fixed[usize::from(tile)] = true;
    }
    let pair = [last - 1, last];
    if pair.iter().all(|&tile| hand.board.cell_of(tile) == tile) {
        return hand.path;
    }

    let corner: Vec<Cell> =
        (0..3).flat_map(|row| pair.map(|cell| board.cell_at([row, cell.into()]))).collect();
    hand.bring(last - 1, &[last]);
    hand.is_fixed[usize::from(last)] = true;
    hand.bring(last, &corner);
    hand.move_hole(hand.board.cell_of(last), &corner);
    hand.solve_within(&corner, pair);
    hand.path
}

/// Solves a board of two rows and two columns.
pub(super) fn square(board: &Board) -> Path {
    let mut hand = Hand::new(board);
    hand.solve_within(&[0, 1, 2, 3], [0, 1, 2, 3]);
    hand.path
}

struct Hand {
    board: Board,
    /// By cell, whether the hole must keep out.
    is_fixed: Vec<bool>,
    path: Path,
}

impl Hand {
    fn new(board: &Board) -> Self {
        Self { board: board.clone(), is_fixed: vec![false; board.cells()], path: Path::new() }
    }

    /// Takes `tile` to one of the `targets`, a step at a time.
    fn bring(&mut self, tile: Cell, targets: &[Cell]) {
        let mut cell = self.board.cell_of(tile);
        for next in self.route(cell, None, targets) {
            self.move_hole(cell, &[next]);
            self.play(&[cell]);
            cell = next;
        }
    }

    /// Takes the hole to one of the `targets`, round the cell that is `spared`.
    fn move_hole(&mut self, spared: Cell, targets: &[Cell]) {
        self.play(&self.route(self.board.hole(), Some(spared), targets));
    }

    /// The cells after `from` on a shortest way to one of the `targets`.
    fn route(&self, from: Cell, spared: Option<Cell>, targets: &[Cell]) -> Path {
        let is_open = move |&cell: &Cell| !self.is_fixed[usize::from(cell)] && Some(cell) != spared;
        let steps = |&cell: &Cell| self.board.neighbours(cell).filter(is_open);
        let route = bfs(&from, steps, |cell| targets.contains(cell));
        route.expect("what is fixed leaves a way round").split_off(1)
    }

    /// Takes `tiles` home by the fewest moves within an `area`, in which they and the hole are.
    fn solve_within<const N: usize>(&mut self, area: &[Cell], tiles: [Cell; N]) {
        let start = (self.board.hole(), tiles.map(|tile| self.board.cell_of(tile)));
        let slides = |&(hole, cells): &(Cell, [Cell; N])| {
            let within = self.board.neighbours(hole).filter(|next| area.contains(next));
            within.map(move |next| (next, cells.map(|cell| after_swap(cell, hole, next))))
        };
        let states =
            bfs(&start, slides, |&(_, cells)| cells == tiles).expect("the area has room enough");
        let path: Path = states[1..].iter().map(|&(hole, _)| hole).collect();
        self.play(&path);
    }

    fn play(&mut self, path: &[Cell]) {
        self.board.play(path);
        self.path.extend(path);
    }
}

/// Where what was in `cell` is, once two cells have swapped.
fn after_swap(cell: Cell, one: Cell, other: Cell) -> Cell {
    match cell {
        _ if cell == one => other,
        _ if cell == other => one,
        _ => cell,
    }
}
