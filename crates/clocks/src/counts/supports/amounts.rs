//! Finds how far each move of a support must go.
//!
//! The moves are freed from the last to the first, and then given amounts from the first to the last.
//! So when a move's turn comes, there are equations in which just the later moves are free. They say
//! which of its amounts those moves can finish, and no choice leads to a dead end.

use super::quotient::Quotient;
use crate::budget::{Budget, Halt, Work};
use crate::counts::shortest::{Shortest, Wanted};

/// The work of trying one amount of one move.
const WORK_OF_AMOUNT: Work = 300;

/// A support that solves the board.
pub(super) struct FreedSupport<'a, const LANES: usize> {
    /// The indexes of its moves, ascending.
    pub(super) moves: &'a [usize],
    /// The equations, in which those moves have been freed from the last to the first.
    pub(super) parts: &'a [Quotient<LANES>],
}

impl<const LANES: usize> FreedSupport<'_, LANES> {
    /// Offers each solution that keeps the `counts` of the first `chosen` moves, or only the least if
    /// no more is wanted.
    pub(super) fn offer_amounts(
        &self,
        chosen: usize,
        counts: &mut [u32],
        shortest: &mut Shortest,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        let full_turn = shortest.metric.full_turn;
        let Some(&next_move) = self.moves.get(chosen) else {
            shortest.offer(counts, budget.meter)?;
            // Each solution pays for the amounts that were tried for its last move.
            return budget.spend(1, Work::from(full_turn) * WORK_OF_AMOUNT);
        };
        for count in counts_in_order_of_ties(full_turn) {
            counts[next_move] = count;
            if !self.can_finish(chosen + 1, counts) {
                continue;
            }
            self.offer_amounts(chosen + 1, counts, shortest, budget)?;
            if shortest.wanted == Wanted::Least {
                break;
            }
        }
        Ok(())
    }

    /// Whether the later moves can solve the board after these `counts` of the first `chosen` moves.
    fn can_finish(&self, chosen: usize, counts: &[u32]) -> bool {
        let (made, later) = self.moves.split_at(chosen);
        self.parts.iter().all(|part| part.can_finish(later.len(), made, counts))
    }
}

/// Forward before back, and the smaller amount first. For a turn of six that is 1, 2, 3, 5, 4.
fn counts_in_order_of_ties(full_turn: u32) -> impl Iterator<Item = u32> {
    let half = full_turn / 2;
    let forward = 1..=half;
    let backward = (half + 1..full_turn).rev();
    forward.chain(backward)
}
