//! The least cost of every state, within limits on cost and depth.
//!
//! Cheapest first is the quick way, and serves until a cheapest path has too many moves. The search then
//! starts again, in rounds: after round `n`, each state has the cost of its cheapest path of at most `n` moves.
//!
//! Say that S has a move to A for 1 and one to B for 9, and that A has a move to B for 1. After the first
//! round B costs 9, and after the second 2.

use super::best_first::BestFirst;
use super::graph::Graph;
use super::open::Order;
use super::sums::{add_move, is_within};
use super::tree::Tree;
use crate::run::Account;
use crate::{Limit, Meter};

pub(super) struct AllCosts<S, C> {
    /// Its open states lie past the limit on cost.
    pub(super) tree: Tree<S, C>,
    pub(super) is_complete: bool,
}

/// `graph` must have no goal and no estimate.
pub(super) fn all_costs<G: Graph>(
    graph: &mut G,
    starts: impl IntoIterator<Item = G::State>,
    most: Option<G::Cost>,
    meter: &mut Meter,
) -> Result<AllCosts<G::State, G::Cost>, Limit> {
    let mut search = BestFirst::from_starts(graph, starts, Order::AnyTies, meter)?;
    match search.next_goal(graph, most, &mut (), meter) {
        Ok(_) => {}
        Err(Limit::Depth(_)) => {
            let starts = search.into_starts();
            meter.start_over(Account::default());
            return in_rounds(graph, starts, most, meter);
        }
        Err(limit) => return Err(limit),
    }
    let states = search.tree.nodes.len();
    require_no_state_lost(&search, states, graph, most)?;
    let has_met_no_limit = search.require_nothing_left_out(most).is_ok();
    let is_complete = has_met_no_limit || is_final(&search.tree, graph, meter)?;
    Ok(AllCosts { tree: search.tree, is_complete })
}

/// A sum that was too large does no harm if its state was reached more cheaply, or if there is a limit on
/// cost. The first states of the search, so many of them, have been `expanded`.
fn require_no_state_lost<G: Graph>(
    search: &BestFirst<G::State, G::Cost>,
    expanded: usize,
    graph: &mut G,
    most: Option<G::Cost>,
) -> Result<(), Limit> {
    if !search.has_overflowed || most.is_some() {
        return Ok(());
    }
    let known = &search.tree.known;
    for state in &known.states()[..expanded] {
        graph.moves(state, |_, next, _| {
            if known.find(&next).is_some() { Ok(()) } else { Err(Limit::CostOverflow) }
        })?;
    }
    Ok(())
}

fn in_rounds<G: Graph>(
    graph: &mut G,
    starts: Vec<G::State>,
    most: Option<G::Cost>,
    meter: &mut Meter,
) -> Result<AllCosts<G::State, G::Cost>, Limit> {
    let mut search = BestFirst::from_starts(graph, starts, Order::AnyTies, meter)?;
    for depth in 0.. {
        meter.go_to(depth)?;
        // No candidate is relaxed before the round is over, so that no path gains two moves in it.
        let mut has_expanded = false;
        while let Some(index) = search.open.pop(most, meter)? {
            let node = &mut search.tree.nodes[index as usize];
            if !node.is_open() {
                continue;
            }
            node.close();
            if !meter.at_max_depth() {
                search.expand(graph, index as usize, meter)?;
                has_expanded = true;
            }
        }
        if !has_expanded {
            break;
        }
        let expanded = search.tree.nodes.len();
        search.relax_candidates(graph, &mut (), meter)?;
        require_no_state_lost(&search, expanded, graph, most)?;
        search.has_overflowed = false;
    }
    let is_complete = is_final(&search.tree, graph, meter)?;
    Ok(AllCosts { tree: search.tree, is_complete })
}

/// Whether no state is open, and no move leads to a new state or makes a known one cheaper.
fn is_final<G: Graph>(
    tree: &Tree<G::State, G::Cost>,
    graph: &mut G,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    for (state, node) in tree.known.states().iter().zip(&tree.nodes).rev() {
        let mut is_final = !node.is_open();
        graph.moves(state, |_, next, cost_of_move| {
            let cost = add_move(node.cost, cost_of_move)?;
            let known_cost = tree.known.find(&next).map(|index| tree.nodes[index].cost);
            is_final &= known_cost.is_some_and(|known_cost| is_within(known_cost, cost));
            meter.tick(1)
        })?;
        if !is_final {
            return Ok(false);
        }
    }
    Ok(true)
}
