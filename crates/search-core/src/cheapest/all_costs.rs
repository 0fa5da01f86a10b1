//! The least cost of every state, within limits on cost and depth, and the way to it.

use super::best_first::BestFirst;
use super::compensated::Tally;
use super::graph::Graph;
use super::known::Known;
use super::open::Order;
use super::tree::{Node, nodes_to};
use super::within_depth::{AtDepth, WithinDepth};
use crate::{Limit, Meter};

pub(super) struct AllCosts<S, C> {
    pub(super) known: Known<S>,
    /// The open ones lie past the limit on cost.
    nodes: Vec<Node<C>>,
    /// `None` if each state has just one node, at its own index.
    labels: Option<Labels<S>>,
    pub(super) is_complete: bool,
}

/// The nodes of a search [`WithinDepth`].
struct Labels<S> {
    /// For each known state, the node of its cheapest way.
    cheapest: Vec<u32>,
    /// For each node, its state.
    states: Vec<AtDepth<S>>,
}

/// `graph` must have no goal and no estimate.
pub(super) fn all_costs<C, G: Graph<Cost: Tally<C>>>(
    mut graph: G,
    starts: impl IntoIterator<Item = G::State>,
    most: Option<G::Cost>,
    meter: &mut Meter,
) -> Result<AllCosts<G::State, C>, Limit> {
    let mut search = BestFirst::from_starts(&mut graph, starts, Order::AnyTies, meter)?;
    match search.next_goal(&mut graph, most, &mut (), meter) {
        Err(Limit::Depth(_)) => return within_depth(graph, search.into_starts(), most, meter),
        ending => ending?,
    };
    let is_complete = is_complete(search.require_nothing_left_out(&mut graph, most, meter))?;
    let nodes = in_costs(search.tree.nodes);
    Ok(AllCosts { known: search.tree.known, nodes, labels: None, is_complete })
}

fn within_depth<C, G: Graph<Cost: Tally<C>>>(
    graph: G,
    starts: Vec<G::State>,
    most: Option<G::Cost>,
    meter: &mut Meter,
) -> Result<AllCosts<G::State, C>, Limit> {
    let mut graph = WithinDepth::new(graph, meter);
    let mut search = graph.search_from(starts, meter)?;
    search.next_goal(&mut graph, most, &mut (), meter)?;
    // A way that was left out may have been a needless one, so only the errors of this count.
    is_complete(search.require_nothing_left_out(&mut graph, most, meter))?;
    let is_complete = graph.is_final(meter)?;
    let (known, cheapest) = graph.into_reached();
    let labels = Some(Labels { cheapest, states: search.tree.known.into_states() });
    Ok(AllCosts { known, nodes: in_costs(search.tree.nodes), labels, is_complete })
}

/// Whether a search came to its end, and not to the limit on depth or cost. Any other limit is an error.
pub(super) fn is_complete<T>(ending: Result<T, Limit>) -> Result<bool, Limit> {
    match ending {
        Ok(_) => Ok(true),
        Err(Limit::Depth(_) | Limit::Cost) => Ok(false),
        Err(limit) => Err(limit),
    }
}

fn in_costs<C, T: Tally<C>>(nodes: Vec<Node<T>>) -> Vec<Node<C>> {
    nodes.into_iter().map(|node| node.map(T::cost)).collect()
}

impl<S, C: Copy> AllCosts<S, C> {
    /// The cost of the known state at `index`; `None` if it lies past the limit.
    pub(super) fn cost_at(&self, index: usize) -> Option<C> {
        let node = self.nodes[self.node_of(index)];
        if node.is_open() { None } else { Some(node.cost) }
    }

    /// The states from a start to the known state at `index`.
    pub(super) fn states_to(&self, index: usize) -> Vec<&S> {
        let state_of = |node: usize| match &self.labels {
            Some(labels) => &labels.states[node].state,
            None => &self.known.states()[node],
        };
        let nodes = nodes_to(self.node_of(index), |node| self.nodes[node].parent());
        nodes.into_iter().map(state_of).collect()
    }

    fn node_of(&self, index: usize) -> usize {
        self.labels.as_ref().map_or(index, |labels| labels.cheapest[index] as usize)
    }
}
