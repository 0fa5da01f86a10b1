//! Checks an estimate against what paths really cost.

use std::fmt::Debug;

use rustc_hash::FxHashMap;

use super::best_first::BestFirst;
use super::budget::Unlimited;
use super::graph::Graph;
use super::open::Order;
use super::sums::{Sum, add_move};
use super::tree::Tree;
use crate::{Cost, FalseClaim, Limit, Puzzle, Weighted};

/// An estimate may have been rounded this many times while it was worked out.
const ROUNDINGS_OF_AN_ESTIMATE: usize = 4;

/// Checks, on the first `states` states that can be reached from `start`, that no cost is negative or
/// NaN, and that no estimate is more than a path to a goal through those states costs. A float may be
/// too high by as much as rounding explains. Start near a goal, or it has nothing to compare with.
///
/// ```
/// use search_core::{audit_estimates, from_fn};
///
/// let line = from_fn(|&n: &u32| [((), n + 1)], |&n| n == 3)
///     .with_costs(|_, _, _| 1)
///     .with_estimate(|&n| if n == 1 { 5 } else { 0 });
/// let false_claim = audit_estimates(&line, 0, 100).unwrap_err();
/// assert_eq!(false_claim.to_string(), "the estimate at 1 is 5, but a path from there costs 2");
/// assert!(audit_estimates(&line, 0, 2).unwrap_err().is_undecided());
/// ```
///
/// # Errors
/// The first claim that is false. If those states include no goal, though there are more, the error
/// [is undecided](FalseClaim::is_undecided).
#[doc(alias("admissible", "consistent", "heuristic"))]
pub fn audit_estimates<P: Weighted<State: Debug, Cost: Debug>>(
    puzzle: &P,
    start: P::State,
    states: usize,
) -> Result<(), FalseClaim> {
    let mut sample = Sample::explore(puzzle, start, states)?;
    let from_goals = sample.search_from_goals(puzzle).expect("the costs were checked");
    if from_goals.nodes.is_empty() && !sample.is_whole_graph {
        return Err(FalseClaim::undecided(format!(
            "could not tell whether the estimates hold: no goal is among the first {states} states"
        )));
    }
    for (place, &index) in from_goals.known.states().iter().enumerate() {
        let state = &sample.states[index];
        let estimate = puzzle.estimate(state);
        let cost = from_goals.nodes[place].cost;
        if estimate <= cost {
            continue;
        }
        let terms = from_goals.path_to(place).len();
        if !is_rounding_apart(estimate, cost, terms) {
            return Err(FalseClaim::new(format!(
                "the estimate at {state:?} is {estimate:?}, but a path from there costs {cost:?}"
            )));
        }
    }
    Ok(())
}

/// Whether `estimate` could be as low as `cost`, which is a sum of so many `terms`, but for rounding.
fn is_rounding_apart<C: Cost>(estimate: C, cost: C, terms: usize) -> bool {
    let Some(estimate) = C::rough_value(estimate) else { return false };
    let Some(cost) = C::rough_value(cost) else { return false };
    let roundings = (terms + ROUNDINGS_OF_AN_ESTIMATE) as f64;
    estimate - cost < cost * roundings * C::ROUNDING_OF_A_SUM
}

/// The states near the start, and the moves between them.
struct Sample<P: Weighted> {
    states: Vec<P::State>,
    moves: MovesInto<P::Cost>,
    is_whole_graph: bool,
}

impl<P: Weighted<State: Debug, Cost: Debug>> Sample<P> {
    /// Expands at most `most_expanded` states, breadth first, and checks the cost of each move.
    fn explore(puzzle: &P, start: P::State, most_expanded: usize) -> Result<Self, FalseClaim> {
        let mut indexes = FxHashMap::default();
        indexes.insert(start.clone(), 0);
        let mut states = vec![start];
        let mut moves_into = vec![Vec::new()];
        let mut expanded = 0;
        while expanded < states.len().min(most_expanded) {
            for (next, cost) in checked_moves(puzzle, &states[expanded])? {
                let index = *indexes.entry(next.clone()).or_insert(states.len());
                if index == states.len() {
                    states.push(next);
                    moves_into.push(Vec::new());
                }
                moves_into[index].push(MoveInto { from: expanded, cost });
            }
            expanded += 1;
        }
        let is_whole_graph = expanded == states.len();
        Ok(Self { states, moves: MovesInto(moves_into), is_whole_graph })
    }

    /// Searches backward from the goals, for what it costs to reach one from each state.
    fn search_from_goals(&mut self, puzzle: &P) -> Result<Tree<usize, P::Cost>, Limit> {
        let goals = (0..self.states.len()).filter(|&index| puzzle.is_goal(&self.states[index]));
        let mut search =
            BestFirst::from_starts(&mut self.moves, goals, Order::AnyTies, &mut Unlimited)?;
        // That graph has no goal, so this goes through all of it.
        search.next_goal(&mut self.moves, None, &mut (), &mut Unlimited)?;
        Ok(search.tree)
    }
}

/// Each successor of a state, with the cost of the move to it.
type Successors<P> = Vec<(<P as Puzzle>::State, <P as Weighted>::Cost)>;

fn checked_moves<P: Weighted<State: Debug, Cost: Debug>>(
    puzzle: &P,
    from: &P::State,
) -> Result<Successors<P>, FalseClaim> {
    let mut moves = Vec::new();
    puzzle.successors(from, |step, to| {
        let cost = puzzle.cost(from, &step, &to);
        moves.push((to, cost));
    });
    let mut passable = Vec::new();
    for (to, cost) in moves {
        match add_move(P::Cost::ZERO, cost) {
            Ok(Sum::Impassable) => {}
            Ok(_) => passable.push((to, cost)),
            Err(_) => {
                let complaint = format!("the move from {from:?} to {to:?} costs {cost:?}");
                return Err(FalseClaim::new(complaint));
            }
        }
    }
    Ok(passable)
}

/// For each state, the moves that lead to it. As a graph, it has those moves turned round.
struct MovesInto<C>(Vec<Vec<MoveInto<C>>>);

struct MoveInto<C> {
    from: usize,
    cost: C,
}

impl<C: Cost> Graph for MovesInto<C> {
    type State = usize;
    type Move = ();
    type Cost = C;

    fn moves(
        &mut self,
        &index: &usize,
        mut take: impl FnMut((), usize, C) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for entering in &self.0[index] {
            take((), entering.from, entering.cost)?;
        }
        Ok(())
    }

    fn estimate(&mut self, _: &usize) -> C {
        C::ZERO
    }

    fn is_goal(&mut self, _: &usize) -> bool {
        false
    }
}
