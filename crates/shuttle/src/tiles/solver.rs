//! The two questions about tiles: the shortest solutions, and some solution soon.

use search_core::{Meter, Stopped};

use super::beam::BeamPuzzle;
use super::board::{Board, Path, moves_of};
use super::cache::DatabaseCache;
use super::grid::Grid;
use super::ida_star::ida_star;
use super::line_by_line;
use crate::effort::{self, pass_on_if_cancelled};
use crate::rules::Game;
use crate::wanted::Wanted;

/// Divided by the square of the cells, this is the largest round that is tried for a proof. On a larger
/// grid each board is dearer, and a proof less likely. It is 8 million boards at 4 by 4.
const PROOF_WORK: u64 = 1 << 31;

/// A beam is so wide that it keeps about this many boards on its way.
const BEAM_WORK: usize = 4_000_000;
/// The first beam is this many times narrower, so that a time limit finds a fair solution at hand.
const FIRST_BEAM_DIVISOR: usize = 32;

/// It serves games whose tiles fill an open grid and have the right parity. It keeps the databases of the last
/// grid that it saw.
#[derive(Debug, Default)]
pub(crate) struct TileSolver {
    cache: Option<DatabaseCache>,
}

/// A solution that may not be a shortest.
pub(crate) struct SomeSolution {
    pub(crate) moves: Vec<u32>,
    /// No solution has fewer moves.
    pub(crate) lower_bound: usize,
}

impl TileSolver {
    /// The shortest solutions, in ascending order.
    pub(crate) fn shortest(
        &mut self,
        game: &Game,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u32>>, Stopped> {
        let (board, grid) = Board::of_game(game);
        let paths = ida_star(self.cache(grid, meter)?, board, wanted, u64::MAX, meter)?;
        Ok(paths.iter().map(|path| moves_of(path)).collect())
    }

    /// The best solution that a fixed amount of work finds. A limit may cut that work short.
    pub(crate) fn any(&mut self, game: &Game, meter: &mut Meter) -> Result<SomeSolution, Stopped> {
        let (board, grid) = Board::of_game(game);
        let path = line_by_line::solve(&grid, board, meter)?;
        let mut attempt =
            Attempt { grid, board, path, lower_bound: board.manhattan_distance(&grid) };

        attempt.try_beam(BEAM_WORK / FIRST_BEAM_DIVISOR, meter)?;
        self.try_proof(&mut attempt, meter)?;
        attempt.try_beam(BEAM_WORK, meter)?;

        // The tries may have gone past the depth limit. A nested meter starts again at depth 0, so its error
        // names no depth beyond that limit.
        meter.nested().meter().reach(attempt.path.len())?;
        Ok(SomeSolution { moves: moves_of(&attempt.path), lower_bound: attempt.lower_bound })
    }

    fn try_proof(&mut self, attempt: &mut Attempt, meter: &mut Meter) -> Result<(), Stopped> {
        let largest_round = PROOF_WORK / (attempt.grid.cells() as u64).pow(2);
        let found = meter.scoped(|meter| {
            let cache = self.cache(attempt.grid, meter)?;
            let found = ida_star(cache, attempt.board, Wanted::Least, largest_round, meter);
            attempt.lower_bound = attempt.lower_bound.max(meter.stats().depth());
            found
        });
        match found {
            Ok(paths) => {
                if let Some(least) = paths.into_iter().next() {
                    attempt.path = least;
                }
                Ok(())
            }
            Err(stopped) => pass_on_if_cancelled(stopped),
        }
    }

    fn cache(&mut self, grid: Grid, meter: &mut Meter) -> Result<&mut DatabaseCache, Stopped> {
        let cache = DatabaseCache::open(self.cache.take(), grid, meter)?;
        Ok(self.cache.insert(cache))
    }
}

/// The best that is known of one board, from both sides.
struct Attempt {
    grid: Grid,
    board: Board,
    path: Path,
    lower_bound: usize,
}

impl Attempt {
    fn try_beam(&mut self, work: usize, meter: &mut Meter) -> Result<(), Stopped> {
        if self.path.len() <= self.lower_bound {
            return Ok(());
        }
        let puzzle = BeamPuzzle::new(self.grid);
        let search = meter.nested().max_depth(self.path.len() - 1);
        let found = search.beam(&puzzle, puzzle.start(self.board), work / self.path.len());
        if let Some(shorter) = effort::moves_of_try(found, meter)? {
            self.path = shorter;
        }
        Ok(())
    }
}
