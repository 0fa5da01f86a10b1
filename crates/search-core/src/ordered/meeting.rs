//! Follows the shortest paths from where two sides have met, down the layers of the goal's side.

use std::borrow::Borrow;

use rustc_hash::FxHashSet;

use super::paths::set_bytes;
use super::walk::Walk;
use crate::puzzle::{heap_cost, try_successors};
use crate::run::Account;
use crate::traceback::Trail;
use crate::{Limit, Meter, Puzzle};

/// Adds to `trail` the first move that leads into `layer`.
pub(super) fn step_into<P: Puzzle>(
    layer: &[P::State],
    puzzle: &P,
    trail: &mut Trail<P::State, P::Move>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let mut account = Account::default();
    let from = std::slice::from_ref(trail.end());
    let closer = successors_within(puzzle, from, layer, &mut account, meter)?;
    let closer: FxHashSet<&P::State> = closer.into_iter().collect();
    trail.step(puzzle, |state| closer.contains(state), meter)?;
    meter.charge(&mut account, 0)
}

/// The states of the last layer of `forward` that `backward` has seen too.
pub(super) fn shared_states<'a, P: Puzzle>(
    puzzle: &P,
    forward: &'a Walk<P::State>,
    backward: &Walk<P::State>,
    meter: &mut Meter,
) -> Result<Vec<&'a P::State>, Limit> {
    let mut account = Account::default();
    let mut shared = Vec::new();
    for state in forward.queue().last_layer() {
        if backward.has_seen(puzzle, state) {
            meter.push(&mut shared, state)?;
            meter.charge(&mut account, size_of_val(&shared[..]))?;
        }
        meter.tick(1)?;
    }
    Ok(shared)
}

/// The `shared` states, and then of each layer of `backward` the states that they lead to, down to the
/// goals.
pub(super) fn layers_towards_goal<'a, P: Puzzle>(
    puzzle: &P,
    shared: Vec<&'a P::State>,
    backward: &'a Walk<P::State>,
    meter: &mut Meter,
) -> Result<Vec<Vec<&'a P::State>>, Limit> {
    let mut layers = vec![shared];
    for depth in (0..backward.queue().depth()).rev() {
        let mut account = Account::default();
        let from = &layers[layers.len() - 1];
        let whole_layer = backward.queue().layer(depth);
        let mut next = successors_within(puzzle, from, whole_layer, &mut account, meter)?;
        next.shrink_to_fit();
        // What stays is the list, and its place in a list of lists that doubles.
        meter.charge(&mut account, size_of_val(&next[..]) + 2 * size_of_val(&next))?;
        meter.push(&mut layers, next)?;
    }
    Ok(layers)
}

/// The states of `layer` that are one move from any of `from`. `account` pays for a set of them.
///
/// A side's table may have dropped its early layers, so it is the successors that are hashed, and the
/// layer that is scanned.
fn successors_within<'a, P: Puzzle>(
    puzzle: &P,
    from: &[impl Borrow<P::State>],
    layer: &'a [P::State],
    account: &mut Account,
    meter: &mut Meter,
) -> Result<Vec<&'a P::State>, Limit> {
    let mut successors = FxHashSet::default();
    let mut bytes = 0usize;
    for state in from {
        try_successors(puzzle, state.borrow(), |_, next| {
            let cost = set_bytes::<P::State>() + heap_cost(puzzle, &next);
            successors.try_reserve(1).map_err(|_| Limit::Allocation)?;
            if successors.insert(next) {
                bytes = bytes.saturating_add(cost);
            }
            meter.charge(account, bytes)?;
            meter.tick(1)
        })?;
        meter.watch.count_state()?;
    }
    let mut within = Vec::new();
    for state in layer {
        if successors.contains(state) {
            meter.push(&mut within, state)?;
            meter.charge(account, bytes + within.len() * set_bytes::<&P::State>())?;
        }
        meter.tick(1)?;
    }
    Ok(within)
}
