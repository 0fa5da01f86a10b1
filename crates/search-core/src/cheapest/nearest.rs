//! The path to the state that looked nearest to a goal, for a search that has found none.

use super::best_first::{BestFirst, Goals};
use super::budget::Budget;
use super::compensated::Tally;
use super::graph::{Graph, towards_goals};
use super::least::Least;
use super::open::Order;
use super::settled::{Priced, Settled};
use super::sums::is_within;
use super::tree::Candidate;
use super::within_depth::{AtDepth, WithinDepth};
use crate::run::{Account, Path};
use crate::{Cost, Limit, Meter, Puzzle, Stats, Weighted};

/// The index of the start, among the nodes and among the footprints.
const START: usize = 0;

/// A path that gets as near to a goal as the search could.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Nearest<State, Move, Cost> {
    /// The states of the path, from the start on. There is one more of them than there are moves.
    pub states: Vec<State>,
    /// Its moves.
    pub moves: Vec<Move>,
    /// What they cost.
    pub cost: Cost,
    /// Whether the last state is a goal.
    pub is_goal: bool,
    /// The limit that ended the search; `None` if it ran to its end.
    pub limit: Option<Limit>,
    /// What the search cost.
    pub stats: Stats,
}

pub(super) type Approached<P> =
    Nearest<<P as Puzzle>::State, <P as Puzzle>::Move, <P as Weighted>::Cost>;

/// A path, and the limit that kept it from a goal, if one did.
type Ending<P> = (Priced<P>, Option<Limit>);

pub(super) fn cheapest_or_nearest<P: Weighted, T: Tally<P::Cost>>(
    puzzle: &P,
    start: P::State,
    most: Option<T>,
    meter: &mut Meter,
) -> Result<Approached<P>, Limit> {
    let ((Path { states, moves }, cost), limit) =
        match approach(puzzle, start.clone(), most, meter)? {
            (_, Some(Limit::Depth(_))) => approach_within_depth(puzzle, start, most, meter)?,
            ending => ending,
        };
    if limit == Some(Limit::InvalidCost) {
        return Err(Limit::InvalidCost);
    }
    let is_goal = states.last().is_some_and(|state| puzzle.is_goal(state));
    Ok(Nearest { states, moves, cost, is_goal, limit, stats: meter.stats() })
}

fn approach<P: Weighted, T: Tally<P::Cost>>(
    puzzle: &P,
    start: P::State,
    most: Option<T>,
    meter: &mut Meter,
) -> Result<Ending<P>, Limit> {
    let mut graph = towards_goals(puzzle);
    let search = BestFirst::from_starts(&mut graph, [start], Order::AnyTies, meter)?;
    let mut approach = Approach::new(&search);
    let mut least = Least::new(graph, search);
    let found = approach.find_goal(&mut least, most, meter).and_then(|goal| match goal {
        Some(goal) => Ok(Some(least.path_as_cheap_as(goal, meter)?.priced())),
        None => Ok(None),
    });
    Ok(approach.end_with::<P>(found, |state| state))
}

fn approach_within_depth<P: Weighted, T: Tally<P::Cost>>(
    puzzle: &P,
    start: P::State,
    most: Option<T>,
    meter: &mut Meter,
) -> Result<Ending<P>, Limit> {
    let state_of_puzzle = |at: AtDepth<P::State>| at.state;
    let mut graph = WithinDepth::new(towards_goals(puzzle), meter);
    let search = graph.search_from([start], meter)?;
    let mut approach = Approach::new(&search);
    let mut least = Least::new(graph, search);
    let found = approach.find_goal(&mut least, most, meter).and_then(|goal| {
        let Some(goal) = goal else { return Ok(None) };
        let mut goals = Goals { indexes: vec![goal], cost: least.search.tree.nodes[goal].cost };
        least.settle(&mut goals, meter)?;
        let Least { mut graph, search, .. } = least;
        Settled::new(puzzle, &mut graph, search, Some(goals), state_of_puzzle, meter)?.least(meter)
    });
    Ok(approach.end_with::<P>(found, state_of_puzzle))
}

/// Remembers the way to a goal, or else to the first state with the least estimate, of those that a search
/// takes. It keeps the moves, so that once time is up the puzzle need not be asked again.
struct Approach<G: Graph> {
    /// One for each time that a state was opened. None is ever changed.
    footprints: Vec<Footprint<G>>,
    /// For each node of the search, the index of its latest footprint.
    latest: Vec<usize>,
    /// The index of the footprint of the nearest state.
    nearest: usize,
    least_estimate: Option<G::Cost>,
    /// The candidates of one expansion, and their moves.
    candidates: Vec<Candidate<G::State, G::Cost>>,
    moves: Vec<G::Move>,
    bytes: usize,
    account: Account,
}

struct Footprint<G: Graph> {
    state: G::State,
    cost: G::Cost,
    /// The index of the footprint before it, and the move from there. The start has neither.
    before: Option<(usize, G::Move)>,
}

impl<G: Graph> Approach<G> {
    fn new(search: &BestFirst<G::State, G::Cost>) -> Self {
        let state = search.tree.known.states()[START].clone();
        Self {
            footprints: vec![Footprint { state, cost: G::Cost::ZERO, before: None }],
            latest: vec![START],
            nearest: START,
            least_estimate: None,
            candidates: Vec::new(),
            moves: Vec::new(),
            bytes: 0,
            account: Account::default(),
        }
    }

    /// The node of the first goal. Here `most` limits a state's cost and not its total, since it need not
    /// lead to a goal.
    fn find_goal(
        &mut self,
        least: &mut Least<G>,
        most: Option<G::Cost>,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Limit> {
        let mut has_left_out = false;
        let mut nearest_node = START;
        while let Some(node) =
            least.search.take_next(&mut least.graph, None, &mut least.ties, meter)?
        {
            let Footprint { state, cost, .. } = &self.footprints[self.latest[node]];
            if !is_within(*cost, most) {
                has_left_out = true;
                continue;
            }
            if least.graph.is_goal(state) {
                self.nearest = self.latest[node];
                return Ok(Some(node));
            }
            let estimate = least.graph.estimate(state);
            if self.least_estimate.is_none_or(|least| estimate < least) {
                nearest_node = node;
                self.least_estimate = Some(estimate);
            }
            // If it is taken again, that is by a cheaper way.
            if node == nearest_node {
                self.nearest = self.latest[node];
            }
            self.expand(least, node, meter)?;
        }
        if has_left_out {
            return Err(Limit::Cost);
        }
        least.search.require_nothing_left_out(&mut least.graph, most, meter)?;
        Ok(None)
    }

    /// Relaxes the moves from `node`, and leaves a footprint for each that opens a state.
    fn expand(
        &mut self,
        least: &mut Least<G>,
        node: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Least { graph, search, ties, .. } = least;
        let from = self.latest[node];
        search.expand_with_moves(graph, node, meter, |step, meter| {
            meter.push(&mut self.moves, step)
        })?;
        search.take_candidates(&mut self.candidates);
        for (candidate, step) in self.candidates.drain(..).zip(self.moves.drain(..)) {
            let cost = candidate.cost;
            let Some(opened) = search.relax(graph, candidate, ties, meter)? else { continue };
            let state = search.tree.known.states()[opened].clone();
            self.bytes +=
                size_of::<Footprint<G>>() + size_of::<usize>() + graph.heap_size_fn()(&state);
            meter.spend(&mut self.account, self.bytes)?;
            if opened == self.latest.len() {
                meter.push(&mut self.latest, START)?;
            }
            self.latest[opened] = self.footprints.len();
            meter.push(
                &mut self.footprints,
                Footprint { state, cost, before: Some((from, step)) },
            )?;
        }
        Ok(())
    }

    /// The path that the search has `found`, or else the way to the nearest state.
    fn end_with<P: Weighted<Move = G::Move>>(
        mut self,
        found: Result<Option<Priced<P>>, Limit>,
        state_of_puzzle: impl Fn(G::State) -> P::State,
    ) -> Ending<P>
    where
        G::Cost: Tally<P::Cost>,
    {
        let limit = match found {
            Ok(Some(path)) => return (path, None),
            ending => ending.err(),
        };
        let cost = self.footprints[self.nearest].cost.cost();
        let mut path = Path { states: Vec::new(), moves: Vec::new() };
        let mut index = self.nearest;
        loop {
            // Each footprint comes after the one before it, so this disturbs none that is still needed.
            let Footprint { state, before, .. } = self.footprints.swap_remove(index);
            path.states.push(state_of_puzzle(state));
            let Some((earlier, step)) = before else { break };
            path.moves.push(step);
            index = earlier;
        }
        path.states.reverse();
        path.moves.reverse();
        ((path, cost), limit)
    }
}
