//! Searches from both ends.
//!
//! The sides add whole layers until their last layers share a state. No shorter path exists, or they
//! would have met before, so every shortest path passes through a shared state. The start's side
//! is sorted by least path, so its first shared state ends the least first half. The second half
//! takes, at each step, the first move into the next layer of the goal's side.

use rustc_hash::FxHashSet;

use crate::ordered::walk::{Advance, Purpose, Walk};
use crate::run::memory;
use crate::{
    Limit, Meter, Outcome, Predecessors, Puzzle, Reversed, Search, ShortestPaths, Stopped,
};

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
        let (path, stats) = self.with_walk(puzzle, [start], |forward, meter| {
            let Some(backward) = meet(puzzle, forward, goal, meter)? else { return Ok(None) };
            let middle = forward.queue.range(forward.queue.depth());
            let mut shared =
                middle.filter(|&index| backward.has_seen(puzzle, &forward.queue.states[index]));
            let mut path = forward.path_to(puzzle, shared.next().expect("the sides have met"))?;
            for depth in (0..backward.queue.depth()).rev() {
                let from = std::slice::from_ref(path.end());
                let closer = successors_within(puzzle, from, backward.queue.layer(depth), meter)?;
                path.step(puzzle, |state| closer.contains(state));
            }
            Ok(Some(path))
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
        let (paths, stats) = self.with_walk(puzzle, [start], |forward, meter| {
            let Some(backward) = meet(puzzle, forward, goal, meter)? else {
                return Ok(ShortestPaths::none());
            };
            let mut shared = Vec::new();
            for state in forward.queue.last_layer() {
                if backward.has_seen(puzzle, state) {
                    memory::push(&mut shared, state.clone())?;
                }
            }
            let mut second_half = vec![shared];
            for (reached, depth) in (0..backward.queue.depth()).rev().enumerate() {
                let next = successors_within(
                    puzzle,
                    &second_half[reached],
                    backward.queue.layer(depth),
                    meter,
                )?;
                meter.charge(&mut 0, size_of_val(&next[..]))?;
                memory::push(&mut second_half, next)?;
            }
            let first_half = (0..forward.queue.depth()).map(|depth| forward.queue.layer(depth));
            let layers = first_half.chain(second_half.iter().map(Vec::as_slice));
            ShortestPaths::through(puzzle, layers, |_| true, meter)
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
) -> Result<Option<Walk<P::State>>, Limit> {
    let reversed = Reversed(puzzle);
    let mut met = forward.has_seen(puzzle, &goal);
    let mut backward = Walk::new(&reversed, [goal], Purpose::Paths, meter)?;
    while !met {
        // Going by all that a side has seen, not by its last layer, lets neither starve.
        let (step, grown, other) = if forward.queue.len() < backward.queue.len() {
            (forward.advance(puzzle, meter, |_| false)?, &*forward, &backward)
        } else {
            (backward.advance(&reversed, meter, |_| false)?, &backward, &*forward)
        };
        if step == Advance::Exhausted {
            return Ok(None);
        }
        for states in grown.queue.last_layer().chunks(1024) {
            met = met || states.iter().any(|state| other.has_seen(puzzle, state));
            meter.tick(states.len())?;
        }
    }
    Ok(Some(backward))
}

/// The states of `layer` that are one move from any of `from`.
fn successors_within<P: Puzzle>(
    puzzle: &P,
    from: &[P::State],
    layer: &[P::State],
    meter: &mut Meter,
) -> Result<Vec<P::State>, Limit> {
    let (mut successors, mut account) = (FxHashSet::default(), 0);
    let mut emitted = Vec::new();
    for state in from {
        puzzle.successors(state, |_, next| emitted.push(next));
        successors.try_reserve(emitted.len()).map_err(|_| Limit::Allocation)?;
        successors.extend(emitted.drain(..));
        meter.charge(&mut account, 2 * successors.capacity() * size_of::<P::State>())?;
        meter.tick(1)?;
    }
    let mut within = Vec::new();
    for state in layer {
        if successors.contains(state) {
            memory::push(&mut within, state.clone())?;
        }
        meter.tick(1)?;
    }
    meter.charge(&mut account, 0)?;
    Ok(within)
}
