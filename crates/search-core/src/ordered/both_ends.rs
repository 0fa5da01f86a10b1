//! Searches from both ends.
//!
//! The sides add whole layers until their last layers share a state. No shorter path exists, or they
//! would have met before, so every shortest path passes through a shared state. The start's side
//! is sorted by least path, so its first shared state ends the least first half. The second half
//! takes, at each step, the first move into the next layer of the goal's side.

use std::borrow::Borrow;

use rustc_hash::FxHashSet;

use super::batch::BATCH;
use super::paths::{PathsInMaking, ShortestPaths, set_bytes};
use super::walk::{Advance, Purpose, Walk};
use crate::puzzle::{heap_cost, try_successors};
use crate::run::{Account, Threads};
use crate::{Limit, Meter, Outcome, Predecessors, Puzzle, Reversed, Search, Stopped};

impl Search {
    /// Finds the least shortest path from `start` to `goal`, searching from both ends.
    /// [`Puzzle::is_goal`] is not consulted.
    ///
    /// Where layers grow quickly it sees about the square root of the states that
    /// [`solve`](Self::solve) does. It ends as soon as either side runs out of states.
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn solve_between<P: Predecessors>(
        &self,
        puzzle: &P,
        start: P::State,
        goal: P::State,
    ) -> Result<Outcome<P::State, P::Move>, Stopped> {
        let (path, stats) = self.with_walk(puzzle, [start], |forward, meter, threads| {
            let Some(backward) = meet(puzzle, forward, goal, meter, threads)? else {
                return Ok(None);
            };
            let middle = forward.queue().range(forward.queue().depth());
            let mut shared =
                middle.filter(|&index| backward.has_seen(puzzle, &forward.queue().states[index]));
            let mut trail =
                forward.path_to(puzzle, shared.next().expect("the sides have met"), meter)?;
            for depth in (0..backward.queue().depth()).rev() {
                let (mut account, from) = (Account::default(), std::slice::from_ref(trail.end()));
                let closer = successors_within(
                    puzzle,
                    from,
                    backward.queue().layer(depth),
                    &mut account,
                    meter,
                )?;
                let closer: FxHashSet<&P::State> = closer.into_iter().collect();
                trail.step(puzzle, |state| closer.contains(state), meter)?;
                meter.charge(&mut account, 0)?;
            }
            trail.finish(meter).map(Some)
        })?;
        Ok(Outcome { path, stats })
    }

    /// As [`shortest_paths`](Self::shortest_paths), searching from both ends.
    ///
    /// # Errors
    /// If a limit stops the search.
    pub fn shortest_paths_between<P: Predecessors>(
        &self,
        puzzle: &P,
        start: P::State,
        goal: P::State,
    ) -> Result<ShortestPaths<P::State, P::Move>, Stopped> {
        let (paths, stats) = self.with_walk(puzzle, [start], |forward, meter, threads| {
            let Some(backward) = meet(puzzle, forward, goal, meter, threads)? else {
                return Ok(ShortestPaths::none());
            };
            let (mut shared, mut account) = (Vec::new(), Account::default());
            for state in forward.queue().last_layer() {
                if backward.has_seen(puzzle, state) {
                    meter.push(&mut shared, state)?;
                    meter.charge(&mut account, size_of_val(&shared[..]))?;
                }
                meter.tick(1)?;
            }
            let mut second_half = vec![shared];
            for (reached, depth) in (0..backward.queue().depth()).rev().enumerate() {
                let (layer, mut account) = (backward.queue().layer(depth), Account::default());
                let mut next =
                    successors_within(puzzle, &second_half[reached], layer, &mut account, meter)?;
                next.shrink_to_fit();
                meter.charge(&mut account, size_of_val(&next[..]) + 2 * size_of_val(&next))?;
                meter.push(&mut second_half, next)?;
            }
            let mut paths = PathsInMaking::default();
            for layer in second_half.iter().rev() {
                paths.add_layer(puzzle, layer.iter().copied(), |_| true, meter)?;
            }
            for depth in (0..forward.queue().depth()).rev() {
                paths.add_layer(puzzle, forward.queue().layer(depth), |_| true, meter)?;
            }
            Ok(paths.finish())
        })?;
        Ok(paths.with_stats(stats))
    }
}

/// Grows both sides until they meet, and returns the goal's side; `None` if they never do.
fn meet<P: Predecessors>(
    puzzle: &P,
    forward: &mut Walk<P::State>,
    goal: P::State,
    meter: &mut Meter,
    threads: &Threads,
) -> Result<Option<Walk<P::State>>, Limit> {
    let reversed = Reversed(puzzle);
    let mut met = forward.has_seen(puzzle, &goal);
    let mut backward = Walk::new(&reversed, [goal], Purpose::Paths, meter)?;
    while !met {
        // Going by all that a side has seen, not by its last layer, lets neither starve.
        let (step, grown, other) = if forward.queue().len() < backward.queue().len() {
            (forward.advance(puzzle, meter, threads, |_| false)?, &*forward, &backward)
        } else {
            (backward.advance(&reversed, meter, threads, |_| false)?, &backward, &*forward)
        };
        if step == Advance::Exhausted {
            return Ok(None);
        }
        for states in grown.queue().last_layer().chunks(BATCH) {
            met = met || states.iter().any(|state| other.has_seen(puzzle, state));
            meter.tick(states.len())?;
        }
    }
    Ok(Some(backward))
}

/// The states of `layer` that are one move from any of `from`. `account` pays for a set of them.
fn successors_within<'a, P: Puzzle>(
    puzzle: &P,
    from: &[impl Borrow<P::State>],
    layer: &'a [P::State],
    account: &mut Account,
    meter: &mut Meter,
) -> Result<Vec<&'a P::State>, Limit> {
    let (mut successors, mut bytes) = (FxHashSet::default(), 0usize);
    for state in from {
        try_successors(puzzle, state.borrow(), |_, next| {
            let cost = set_bytes::<P::State>() + heap_cost(puzzle, &next);
            successors.try_reserve(1).map_err(|_| Limit::Allocation)?;
            bytes = bytes.saturating_add(if successors.insert(next) { cost } else { 0 });
            meter.charge(account, bytes)?;
            meter.tick(1)
        })?;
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
