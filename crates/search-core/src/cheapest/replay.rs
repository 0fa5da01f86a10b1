//! Finds the moves of a path whose states are known.

use crate::puzzle::SAME_MOVES;
use crate::run::Path;
use crate::traceback::Trail;
use crate::{Limit, Meter, Weighted};

/// Plays from the first of `states`, each time by the first of the cheapest moves to the next.
pub(super) fn replay<P: Weighted>(
    puzzle: &P,
    states: &[&P::State],
    meter: &mut Meter,
) -> Result<Path<P::State, P::Move>, Limit> {
    let mut trail = Trail::starting_at(states[0].clone());
    for &wanted in &states[1..] {
        let (step, next) = cheapest_move(puzzle, trail.end(), wanted).expect(SAME_MOVES);
        trail.push(puzzle, step, next, meter)?;
    }
    trail.finish(meter)
}

fn cheapest_move<P: Weighted>(
    puzzle: &P,
    from: &P::State,
    to: &P::State,
) -> Option<(P::Move, P::State)> {
    let mut cheapest = None;
    let mut least = None;
    puzzle.successors(from, |step, next| {
        if next != *to {
            return;
        }
        let cost = puzzle.cost(from, &step, &next);
        if least.is_none_or(|least| cost < least) {
            least = Some(cost);
            cheapest = Some((step, next));
        }
    });
    cheapest
}
