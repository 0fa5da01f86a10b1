//! The shortest solutions of up to 64 cells, by IDA* with additive pattern databases.
//!
//! | files | job |
//! |---|---|
//! | `grid`, `board` | The rectangle and its symmetries; tiles, known by their homes. |
//! | `pattern_database`, `footprints`, `orders` | The distances of one group of tiles. |
//! | `fill`, `blocks` | How those are worked out. |
//! | `heuristic`, `partitions`, `further` | Which groups have databases. |
//! | `exits` | Which moves may follow a path. |
//! | `cache`, `race` | When all that is built, and which of it suits a board. |
//! | `ida_star`, `round`, `job_results`, `workers` | IDA*, on any number of threads. |
//! | `expander`, `node`, `lookup` | Its inner loop, which takes boards in batches. |

mod blocks;
mod board;
mod cache;
mod exits;
mod expander;
mod fill;
mod footprints;
mod further;
mod grid;
mod heuristic;
mod ida_star;
mod job_results;
mod lookup;
mod node;
mod orders;
mod partitions;
mod pattern_database;
mod race;
mod round;
#[cfg(test)]
mod tests;
mod workers;

use search_core::{Meter, Stopped};

use self::board::{Board, moves_of};
use self::cache::DatabaseCache;
use self::ida_star::ida_star;
use crate::rules::Game;
use crate::wanted::Wanted;

/// It keeps the databases of the last grid that it saw.
#[derive(Debug, Default)]
pub(super) struct Prover {
    cache: Option<DatabaseCache>,
}

impl Prover {
    /// The shortest solutions, in ascending order. It gives up, with none, before a round that is expected to be
    /// larger than `largest_round`. The depth of `meter` is always a lower bound on their length.
    pub(super) fn solve(
        &mut self,
        game: &Game,
        wanted: Wanted,
        largest_round: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u32>>, Stopped> {
        let (board, grid) = Board::of_game(game);
        let cache = DatabaseCache::open(self.cache.take(), grid, wanted, meter)?;
        let paths = ida_star(self.cache.insert(cache), board, largest_round, meter)?;
        Ok(paths.iter().map(|path| moves_of(path)).collect())
    }
}
