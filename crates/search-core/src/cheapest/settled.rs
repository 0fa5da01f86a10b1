//! Every cheapest path of a puzzle, with its moves.
//!
//! The best-first loop goes on until nothing as cheap as the first goal is left, so every state on a
//! cheapest path has its true cost. A move is then *tight* if it leads to a state at that state's cost,
//! and the cheapest paths are those of tight moves.
//!
//! Say that S has a move to A for 1 and then one to the goal G for 3, and that A has a move to G for 2.
//! The loop reaches G from S first. But all three moves are tight, so there are two cheapest paths.

use super::best_first::{BestFirst, Goals};
use super::compensated::{Price, Tally};
use super::graph::{Graph, towards_goals};
use super::open::Order;
use super::sums::{Sum, add_move};
use super::tree::Tree;
use super::within_depth::WithinDepth;
use crate::best_paths::{BestPaths, Replay};
use crate::routes::{Edge, Routes};
use crate::run::{Account, Path};
use crate::{Limit, Meter, Puzzle, Weighted};

/// The cheapest paths of a puzzle.
pub(super) struct Settled<'a, P: Weighted> {
    pub(super) paths: BestPaths<'a, P::State, P::Move, Price<P::Cost>>,
    /// What each costs; `None` if there is none.
    pub(super) cost: Option<P::Cost>,
}

/// A path, and what it costs.
pub(super) type Priced<P> =
    (Path<<P as Puzzle>::State, <P as Puzzle>::Move>, <P as Weighted>::Cost);

impl<P: Weighted> Replay<P::State, P::Move, Price<P::Cost>> for P {
    fn each_move(&self, state: &P::State, emit: &mut dyn FnMut(P::Move, P::State, Price<P::Cost>)) {
        self.successors(state, |step, next| {
            let price = Price(self.cost(state, &step, &next));
            emit(step, next, price);
        });
    }
}

impl<'a, P: Weighted> Settled<'a, P> {
    pub(super) fn search<T: Tally<P::Cost>>(
        puzzle: &'a P,
        start: P::State,
        most: Option<T>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut graph = towards_goals(puzzle);
        let mut search = BestFirst::from_starts(&mut graph, [start], Order::AnyTies, meter)?;
        match every_goal(&mut graph, &mut search, most, meter) {
            Err(Limit::Depth(_)) => Self::within_depth(puzzle, search.into_starts(), most, meter),
            goals => Self::new(puzzle, &mut graph, search, goals?, |state| state, meter),
        }
    }

    /// For a search that has come to a way with too many moves, and starts again.
    pub(super) fn within_depth<T: Tally<P::Cost>>(
        puzzle: &'a P,
        starts: Vec<P::State>,
        most: Option<T>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut graph = WithinDepth::new(towards_goals(puzzle), meter);
        let mut search = graph.search_from(starts, meter)?;
        let goals = every_goal(&mut graph, &mut search, most, meter)?;
        Self::new(puzzle, &mut graph, search, goals, |at| at.state, meter)
    }

    /// `search` has met every one of the cheapest `goals` of `graph`, whose states stand for the puzzle's.
    pub(super) fn new<G: Graph<Move = P::Move, Cost: Tally<P::Cost>>>(
        puzzle: &'a P,
        graph: &mut G,
        search: BestFirst<G::State, G::Cost>,
        goals: Option<Goals<G::Cost>>,
        state_of_puzzle: impl Fn(G::State) -> P::State,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let BestFirst { tree, starts, .. } = search;
        let nodes = tree.nodes.len();
        meter.charge(&mut Account::default(), nodes * Routes::BYTES_PER_NODE)?;
        let (edges, moves) = match &goals {
            Some(goals) => tight_moves(graph, &tree, goals, meter)?,
            None => (Vec::new(), Vec::new()),
        };
        let states = tree.known.into_states().into_iter().map(state_of_puzzle).collect();
        let cost = goals.as_ref().map(|goals| goals.cost.cost());
        let goals = goals.into_iter().flat_map(|goals| goals.indexes);
        let routes = Routes::new(edges, nodes, 0..starts, goals, meter.most_moves());
        Ok(Self { paths: BestPaths { routes, states, moves, puzzle: Some(puzzle) }, cost })
    }

    pub(super) fn least(&self, meter: &mut Meter) -> Result<Option<Priced<P>>, Limit> {
        Ok(self.paths.least(meter)?.zip(self.cost))
    }
}

fn every_goal<G: Graph>(
    graph: &mut G,
    search: &mut BestFirst<G::State, G::Cost>,
    most: Option<G::Cost>,
    meter: &mut Meter,
) -> Result<Option<Goals<G::Cost>>, Limit> {
    let goals = search.cheapest_goals(graph, most, &mut (), meter)?;
    if goals.is_none() {
        search.require_nothing_left_out(graph, most, meter)?;
    }
    Ok(goals)
}

/// Edges, and the move of each.
type TightMoves<M, C> = (Vec<Edge>, Vec<(M, Price<C>)>);

fn tight_moves<C, G: Graph<Cost: Tally<C>>>(
    graph: &mut G,
    tree: &Tree<G::State, G::Cost>,
    goals: &Goals<G::Cost>,
    meter: &mut Meter,
) -> Result<TightMoves<G::Move, C>, Limit> {
    let bytes_per_edge = Routes::BYTES_PER_EDGE + size_of::<(G::Move, C)>();
    let mut account = Account::default();
    let mut is_goal = Vec::new();
    meter.refill(&mut is_goal, tree.nodes.len(), false)?;
    goals.mark(&mut is_goal);

    let mut edges = Vec::new();
    let mut moves = Vec::new();
    let mut successors = Vec::new();
    for (from, state) in tree.known.states().iter().enumerate() {
        if tree.nodes[from].is_open() || is_goal[from] {
            continue;
        }
        graph.moves(state, |step, next, cost| meter.push(&mut successors, (step, next, cost)))?;
        meter.watch.count_state()?;
        meter.tick(successors.len())?;
        for (step, next, cost_of_move) in successors.drain(..) {
            let Sum::Fits(cost) = add_move(tree.nodes[from].cost, cost_of_move)? else { continue };
            let Some(to) = graph.node_of(&next, &tree.known) else { continue };
            let is_tight = !tree.nodes[to].is_open() && cost <= tree.nodes[to].cost;
            // No path comes back to the first start.
            if is_tight && to != 0 {
                meter.charge(&mut account, edges.len() * bytes_per_edge)?;
                meter.push(&mut edges, Edge { from: from as u32, to: to as u32 })?;
                meter.push(&mut moves, (step, Price(cost_of_move.cost())))?;
            }
        }
    }
    Ok((edges, moves))
}
