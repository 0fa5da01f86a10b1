//! Checks an estimate against what paths really cost.

use std::fmt::Debug;

use rustc_hash::FxHashMap;

use super::best_first::{BestFirst, Link};
use super::graph::{Graph, Unlimited};
use crate::{Cost, FalseClaim, Limit, Weighted};

/// Checks, on the first `states` states that can be reached from `start`, that no cost is negative or
/// NaN, and that no estimate is more than a path to a goal through those states costs. Start near a
/// goal, or it has nothing to compare with.
///
/// # Errors
/// The first claim that is false, or that those states include no goal though there are more.
pub fn audit_estimates<P: Weighted<State: Debug, Cost: Debug>>(
    puzzle: &P,
    start: P::State,
    states: usize,
) -> Result<(), FalseClaim> {
    let (mut found, mut indexes) = (vec![start.clone()], FxHashMap::from_iter([(start, 0)]));
    let (mut entering, mut expanded) = (Entering(vec![Vec::new()]), 0);
    while expanded < found.len().min(states) {
        let (from, mut moves) = (found[expanded].clone(), Vec::new());
        puzzle.successors(&from, |step, to| moves.push((puzzle.cost(&from, &step, &to), to)));
        for (cost, to) in moves {
            if cost.partial_cmp(&P::Cost::ZERO).is_none_or(|order| order.is_lt()) {
                return Err(FalseClaim(format!("the move from {from:?} to {to:?} costs {cost:?}")));
            }
            let index = *indexes.entry(to.clone()).or_insert_with(|| {
                found.push(to);
                entering.0.push(Vec::new());
                found.len() - 1
            });
            entering.0[index].push((expanded, cost));
        }
        expanded += 1;
    }

    let mut search = BestFirst::new(Link::Parent);
    let mut goals = (0..found.len()).filter(|&index| puzzle.is_goal(&found[index]));
    let searched = goals.try_for_each(|goal| search.add_start(&mut entering, goal, &mut Unlimited));
    searched
        .and_then(|()| search.next_goal(&mut entering, None, &mut Unlimited, |_, _, _| {}))
        .expect("the costs were checked");
    if search.nodes.is_empty() && expanded < found.len() {
        return Err(FalseClaim(format!(
            "no goal is among the first {states} states, so no estimate was checked"
        )));
    }
    for (&index, node) in search.known.states().iter().zip(&search.nodes) {
        let (state, estimate, cost) = (&found[index], puzzle.estimate(&found[index]), node.cost);
        if estimate.partial_cmp(&cost).is_none_or(|order| order.is_gt()) {
            return Err(FalseClaim(format!(
                "the estimate at {state:?} is {estimate:?}, but a path from there costs {cost:?}"
            )));
        }
    }
    Ok(())
}

/// For each state, the states that have a move to it, and the costs of those moves.
struct Entering<C>(Vec<Vec<(usize, C)>>);

impl<C: Cost> Graph for Entering<C> {
    type State = usize;
    type Move = ();
    type Cost = C;

    fn moves(
        &mut self,
        &index: &usize,
        mut take: impl FnMut((), usize, C) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.0[index].iter().try_for_each(|&(before, cost)| take((), before, cost))
    }

    fn estimate(&mut self, _: &usize) -> C {
        C::ZERO
    }

    fn is_goal(&mut self, _: &usize) -> bool {
        false
    }
}
