//! A graph whose paths have at most so many moves.
//!
//! Under such a limit the cheapest way to a state may be of no use, as it leaves too few moves. So a state is
//! searched once for each number of moves, unless a way with no more moves is as cheap. The ways that are
//! left are its *labels*, and form a Pareto front.
//!
//! Say that S has a move to A for 1 and one to B for 9, and that A has a move to B for 1. B then has two
//! labels: one move for 9, and two moves for 2. Under a limit of two, only the first may go on.
//!
//! This can take many times the work. So each search first runs without it, and starts again here only once
//! a cheapest way has too many moves.

use super::best_first::BestFirst;
use super::budget::Budget;
use super::graph::Graph;
use super::known::Known;
use super::open::Order;
use super::sums::{Sum, add_move};
use crate::run::Account;
use crate::{Cost, Limit, Meter, table};

/// The end of a list of labels. No label has this index, so `get` finds none there.
const NO_LABEL: u32 = u32::MAX;

/// Where a move leads, and what it costs.
type Step<G> = (<G as Graph>::State, <G as Graph>::Cost);

/// A state, after so many moves.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct AtDepth<S> {
    pub(super) state: S,
    moves: u32,
}

pub(super) struct WithinDepth<G: Graph> {
    graph: G,
    most_moves: usize,
    /// The states that have a label.
    known: Known<G::State>,
    /// For each of those, the index of its latest label.
    latest_labels: Vec<u32>,
    labels: Vec<Label<G::Cost>>,
    bytes: usize,
    account: Account,
}

struct Label<C> {
    cost: C,
    moves: u32,
    /// The index of its node in the search.
    node: u32,
    /// The index of the state's label before it.
    earlier: u32,
}

impl<G: Graph> WithinDepth<G> {
    /// The first search must have been freed, since the `meter` starts over.
    pub(super) fn new(graph: G, meter: &mut Meter) -> Self {
        meter.start_over(Account::default());
        Self {
            graph,
            most_moves: meter.most_moves(),
            known: Known::new(),
            latest_labels: Vec::new(),
            labels: Vec::new(),
            bytes: 0,
            account: Account::default(),
        }
    }

    pub(super) fn search_from(
        &mut self,
        starts: impl IntoIterator<Item = G::State>,
        meter: &mut Meter,
    ) -> Result<BestFirst<AtDepth<G::State>, G::Cost>, Limit> {
        let starts = starts.into_iter().map(|state| AtDepth { state, moves: 0 });
        BestFirst::from_starts(self, starts, Order::AnyTies, meter)
    }

    /// Whether no move leads to a state that has no label, or makes one cheaper.
    pub(super) fn is_final(&mut self, meter: &mut Meter) -> Result<bool, Limit> {
        for index in (0..self.latest_labels.len()).rev() {
            let cost = self.cheapest_label(index).cost;
            for (next, cost_of_move) in self.passable_moves(index, meter)? {
                let Some(next) = self.known.find(&next) else { return Ok(false) };
                let known_cost = self.cheapest_label(next).cost;
                if cost.plus(cost_of_move).is_some_and(|cost| cost < known_cost) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The states that were reached, and for each the node of its cheapest way.
    pub(super) fn into_reached(self) -> (Known<G::State>, Vec<u32>) {
        let states = 0..self.latest_labels.len();
        let nodes = states.map(|index| self.cheapest_label(index).node).collect();
        (self.known, nodes)
    }

    /// The moves from the state at `index`, whatever its depth.
    fn passable_moves(
        &mut self,
        index: usize,
        budget: &mut impl Budget,
    ) -> Result<Vec<Step<G>>, Limit> {
        let mut moves = Vec::new();
        self.graph.moves(&self.known.states()[index], |_, next, cost| {
            match add_move(G::Cost::ZERO, cost)? {
                Sum::Impassable => Ok(()),
                _ => budget.push(&mut moves, (next, cost)),
            }
        })?;
        budget.count_expansion()?;
        Ok(moves)
    }

    fn cheapest_label(&self, index: usize) -> &Label<G::Cost> {
        self.cheapest_within(index, u32::MAX).expect("a known state has a label")
    }

    /// Of the labels of the state at `index` that have at most so many `moves`, the cheapest. Of several it
    /// is the shortest.
    fn cheapest_within(&self, index: usize, moves: u32) -> Option<&Label<G::Cost>> {
        let label_at = |label: u32| self.labels.get(label as usize);
        let latest = label_at(self.latest_labels[index]);
        let labels = std::iter::successors(latest, |label| label_at(label.earlier));
        labels.filter(|label| label.moves <= moves).reduce(|best, label| {
            if (label.cost, label.moves) < (best.cost, best.moves) { label } else { best }
        })
    }

    /// The index of `state`, which gets a place if it is new.
    fn enter(&mut self, state: &G::State, budget: &mut impl Budget) -> Result<usize, Limit> {
        if let Some((index, _)) = self.known.enter(table::hash(state), state.clone(), budget)? {
            return Ok(index);
        }
        self.bytes += size_of::<G::State>() + size_of::<u32>() + self.graph.heap_size_fn()(state);
        budget.push(&mut self.latest_labels, NO_LABEL)?;
        Ok(self.latest_labels.len() - 1)
    }
}

impl<G: Graph> Graph for WithinDepth<G> {
    type State = AtDepth<G::State>;
    type Move = G::Move;
    type Cost = G::Cost;

    fn moves(
        &mut self,
        from: &Self::State,
        mut take: impl FnMut(G::Move, Self::State, G::Cost) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        if from.moves as usize == self.most_moves {
            return Ok(());
        }
        let moves = from.moves + 1;
        self.graph
            .moves(&from.state, |step, state, cost| take(step, AtDepth { state, moves }, cost))
    }

    fn estimate(&mut self, at: &Self::State) -> G::Cost {
        self.graph.estimate(&at.state)
    }

    fn is_goal(&mut self, at: &Self::State) -> bool {
        self.graph.is_goal(&at.state)
    }

    fn heap_size_fn(&self) -> impl Fn(&Self::State) -> usize + use<G> {
        let heap_size = self.graph.heap_size_fn();
        move |at| heap_size(&at.state)
    }

    fn admits(
        &mut self,
        at: &Self::State,
        node: usize,
        cost: G::Cost,
        budget: &mut impl Budget,
    ) -> Result<bool, Limit> {
        let index = self.enter(&at.state, budget)?;
        if self.cheapest_within(index, at.moves).is_some_and(|label| label.cost <= cost) {
            return Ok(false);
        }
        let earlier = std::mem::replace(&mut self.latest_labels[index], self.labels.len() as u32);
        budget
            .push(&mut self.labels, Label { cost, moves: at.moves, node: node as u32, earlier })?;
        self.bytes += size_of::<Label<G::Cost>>();
        budget.spend(&mut self.account, self.bytes)?;
        Ok(true)
    }

    fn node_of(&self, at: &Self::State, _: &Known<Self::State>) -> Option<usize> {
        let label = self.cheapest_within(self.known.find(&at.state)?, at.moves)?;
        Some(label.node as usize)
    }

    fn require_nothing_deeper(&mut self, budget: &mut impl Budget) -> Result<(), Limit> {
        let last_expanded_depth = self.most_moves.checked_sub(1);
        for index in 0..self.latest_labels.len() {
            let shorter =
                last_expanded_depth.and_then(|most| self.cheapest_within(index, most as u32));
            if shorter.is_some() {
                continue;
            }
            for (next, _) in self.passable_moves(index, budget)? {
                if self.known.find(&next).is_none() && !self.graph.is_dead_end(&next) {
                    return Err(Limit::Depth(self.most_moves));
                }
            }
        }
        Ok(())
    }
}
