//! The two questions about tiles: the shortest solutions, and some solution soon.

use search_core::{Meter, Stopped};

use super::any::{self, Board};
use super::shortest::Prover;
use crate::effort::pass_on_if_cancelled;
use crate::rules::{Game, MAX_CELLS};
use crate::wanted::Wanted;

/// Divided by the square of the cells, this is the largest round that is tried for a proof. On a larger
/// grid each board is dearer, and a proof less likely. It is 8 million boards at 4 by 4.
const PROOF_WORK: u64 = 1 << 31;

/// The beams are so wide that they keep about this many boards on their way.
const BEAM_WORK: usize = 16_000_000;
/// The first are narrower, so that a time limit finds a fair solution at hand.
const FIRST_BEAM_WORK: usize = 1_000_000;

/// It serves games whose tiles fill an open grid and have the right parity. It keeps the databases of the last
/// grid that it saw.
#[derive(Debug, Default)]
pub(crate) struct TileSolver {
    prover: Prover,
}

/// A solution that may not be a shortest.
pub(crate) struct SomeSolution {
    pub(crate) moves: Vec<u32>,
    /// No solution has fewer moves.
    pub(crate) lower_bound: usize,
}

impl TileSolver {
    /// The shortest solutions of at most [`MAX_CELLS`] cells, in ascending order.
    pub(crate) fn shortest(
        &mut self,
        game: &Game,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u32>>, Stopped> {
        self.prover.solve(game, wanted, u64::MAX, meter)
    }

    /// The best solution that a fixed amount of work finds. A limit may cut that work short.
    pub(crate) fn any(&mut self, game: &Game, meter: &mut Meter) -> Result<SomeSolution, Stopped> {
        let board = Board::of_game(game);
        let moves = any::solve(&board, 0, meter)?;
        let mut best = SomeSolution { moves, lower_bound: board.manhattan_distance() };

        best.try_beams(&board, FIRST_BEAM_WORK, meter)?;
        if game.start.cells() <= MAX_CELLS {
            self.try_proof(game, &mut best, meter)?;
        }
        best.try_beams(&board, BEAM_WORK, meter)?;

        // A nested meter starts again at depth 0, so its error names no depth beyond the limit.
        meter.nested().meter().reach(best.moves.len())?;
        Ok(best)
    }

    fn try_proof(
        &mut self,
        game: &Game,
        best: &mut SomeSolution,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let largest_round = PROOF_WORK / (game.start.cells() as u64).pow(2);
        let found = meter.scoped(|meter| {
            let found = self.prover.solve(game, Wanted::Least, largest_round, meter);
            best.lower_bound = best.lower_bound.max(meter.stats().depth());
            found
        });
        match found {
            Ok(solutions) => {
                if let Some(least) = solutions.into_iter().next() {
                    best.moves = least;
                }
                Ok(())
            }
            Err(stopped) => pass_on_if_cancelled(stopped),
        }
    }
}

impl SomeSolution {
    fn try_beams(&mut self, board: &Board, work: usize, meter: &mut Meter) -> Result<(), Stopped> {
        if self.moves.len() <= self.lower_bound {
            return Ok(());
        }
        let moves = any::solve(board, work / self.moves.len(), meter)?;
        if moves.len() < self.moves.len() {
            self.moves = moves;
        }
        Ok(())
    }
}
