//! Finds the next layer from the side of the unseen states, in a puzzle whose moves can be undone.
//!
//! Late in a search the layer is large and few states are unseen. It is then cheaper to ask each of those
//! whether it has a neighbour in the layer, since it can stop at the first.

use crate::puzzle::first_move;
use crate::run::Watch;
use crate::support::bits;
use crate::{Limit, Puzzle, Ranking};

/// Makes `next` the unseen states of one block that a move from `layer` leads to. `seen` and `next` stand
/// for the words from `first_word` on.
pub(super) fn sweep_unseen<P: Puzzle>(
    puzzle: &P,
    ranking: &impl Ranking<P::State>,
    layer: &[u64],
    first_word: usize,
    seen: &[u64],
    next: &mut [u64],
    mut watch: Watch,
) -> Result<(), Limit> {
    for ((&seen, next), word) in seen.iter().zip(next).zip(first_word as u64..) {
        *next = 0;
        for bit in bits::ones(!seen) {
            let rank = word * bits::PER_WORD + bit;
            if rank >= ranking.rank_count() {
                break;
            }
            let is_next = is_one_move_from(layer, &ranking.unrank(rank), puzzle, ranking);
            *next |= u64::from(is_next) << bit;
            watch.count_state()?;
        }
    }
    Ok(())
}

/// Whether a move from `layer` leads to `state`.
///
/// An unseen state may be one that nothing leads to, whose moves need not be reversible, or even stay
/// among the ranks. So the move back is tried too. One try decides: if a state can be reached, each of
/// its moves can be undone.
#[inline(always)]
fn is_one_move_from<P: Puzzle>(
    layer: &[u64],
    state: &P::State,
    puzzle: &P,
    ranking: &impl Ranking<P::State>,
) -> bool {
    let move_into_layer = first_move(puzzle, state, |neighbour| {
        let rank = ranking.rank(neighbour);
        rank < ranking.rank_count() && bits::contains(layer, rank)
    });
    let Some((_, neighbour)) = move_into_layer else { return false };
    first_move(puzzle, &neighbour, |back| back == state).is_some()
}
