//! Solves a board one edge after another, the shorter side first, until the rest is small enough to solve whole.
//!
//! One beam over a large board stalls. A beam for one edge weighs that edge's tiles most, but still counts all, so
//! the others come nearer on the way. Where it too stalls, its idle moves are taken back, and one that cares more for
//! the edge goes on from there.

use search_core::{Meter, Stopped};

use super::beam::{self, Task};
use super::board::{Board, Cell, Path};
use super::by_hand;
use super::heuristic::{Heuristic, Score};
use crate::effort::pass_on_if_cancelled;

/// A board is solved whole if it has at most so many rows and columns.
const SMALL_SIDE: usize = 6;
/// So is a larger one, if a tile has on average no more steps to go.
const FEW_STEPS: usize = 2;

/// A beam for one edge.
struct Try {
    /// What the edge's tiles weigh besides.
    boost: Score,
    /// A class of the [sieve](super::sieve) gets one of so many parts of the width.
    parts: usize,
}

/// Each goes on where the one before has stalled.
const TRIES: [Try; 3] =
    [Try { boost: 0, parts: 5 }, Try { boost: 16, parts: 50 }, Try { boost: 200, parts: 300 }];
/// About half of what a good move gains. Slower moves are better left until their tiles' edge is next.
const PRICE_OF_A_MOVE: Score = 75;

/// No beam is wider, and no layer has more cells in all.
const MOST_WIDTH: usize = 1 << 16;
const MOST_CELLS_IN_LAYER: usize = 1 << 23;

/// The moves of some solution of `board`, which has one. With a `width` of 0, or from when a limit has stopped a
/// beam, they are made by hand.
pub(in crate::tiles) fn solve(
    board: &Board,
    width: usize,
    meter: &mut Meter,
) -> Result<Vec<u32>, Stopped> {
    let width = width.min(MOST_WIDTH).min(MOST_CELLS_IN_LAYER / board.cells());
    let mut progress = Progress { board: board.turned(), moves: Vec::new(), width, meter };
    let mut is_near = board.manhattan_distance() <= FEW_STEPS * board.cells();
    loop {
        let is_small = progress.board.rows <= SMALL_SIDE;
        if (is_small || is_near) && progress.try_whole()? {
            return Ok(progress.moves);
        }
        if progress.board.rows == 2 {
            progress.play(&by_hand::square(&progress.board));
            return Ok(progress.moves);
        }
        progress.finish_top_row()?;
        progress.board = progress.board.without_top_row().turned();
        is_near = false;
    }
}

struct Progress<'a> {
    /// What is left to solve. It has no more columns than rows.
    board: Board,
    moves: Vec<u32>,
    width: usize,
    meter: &'a mut Meter,
}

impl Progress<'_> {
    /// Whether one beam has solved the board. If not, no move is made.
    fn try_whole(&mut self) -> Result<bool, Stopped> {
        let path = self.search(|board, width| Task {
            heuristic: Heuristic::for_all(board),
            wanted_tiles: board.cells(),
            width,
            most_of_a_class: width,
            price_of_a_move: 0,
        })?;
        let mut end = self.board.clone();
        end.play(&path);
        let is_solved = end.astray(end.cells()) == 0;
        if is_solved {
            self.play(&path);
        }
        Ok(is_solved)
    }

    fn finish_top_row(&mut self) -> Result<(), Stopped> {
        for Try { boost, parts } in TRIES {
            if self.board.astray(self.board.columns) == 0 {
                return Ok(());
            }
            let path = self.search(|board, width| Task {
                heuristic: Heuristic::for_top_row(board, boost),
                wanted_tiles: board.columns,
                width,
                most_of_a_class: width / parts + 2,
                price_of_a_move: PRICE_OF_A_MOVE,
            })?;
            self.play(&path);
        }
        self.play(&by_hand::top_row(&self.board));
        Ok(())
    }

    fn search(&mut self, task: impl FnOnce(&Board, usize) -> Task) -> Result<Path, Stopped> {
        if self.width == 0 {
            return Ok(Path::new());
        }
        let task = task(&self.board, self.width);
        self.meter.scoped(|meter| beam::search(&self.board, task, meter)).or_else(|stopped| {
            self.width = 0;
            pass_on_if_cancelled(stopped).map(|()| Path::new())
        })
    }

    fn play(&mut self, path: &[Cell]) {
        self.moves.extend(path.iter().map(|&cell| self.board.numbers[usize::from(cell)]));
        self.board.play(path);
    }
}
