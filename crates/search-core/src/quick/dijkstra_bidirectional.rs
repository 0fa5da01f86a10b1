//! Two of Dijkstra's searches that meet: one forward from the start, and one backward from the end.
//!
//! They take a state each in turn. The first state that both know need not lie on a cheapest path, so they
//! go on until the costs of the two states that they take add up to the best path so far.

use std::hash::Hash;

use super::closures::in_full;
use super::{End, extend_forward, require_no_state_lost, search_from, unwrap};
use crate::cheapest::{BestFirst, Budget, Graph, Known, Order, Tree, Unlimited, Way, Witness};
use crate::{Cost, Limit};

/// A cheapest path from `start` to `end`, and its cost. `predecessors` lists the states that have a move to
/// the given one, each with the cost of that move.
///
/// ```
/// let forward = |&n: &i32| [(n + 1, 2), (n + 3, 5)];
/// let backward = |&n: &i32| [(n - 1, 2), (n - 3, 5)];
/// let found = search_core::quick::dijkstra_bidirectional(&0, &6, forward, backward);
/// assert_eq!(found, Some((vec![0, 3, 6], 10)));
/// ```
///
/// # Panics
/// If a cost is negative or NaN, or the result may depend on a sum that is too large for its type.
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    mut successors: FS,
    predecessors: FP,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FS: FnMut(&N) -> IS,
    IS: IntoIterator<Item = (N, C)>,
    FP: FnMut(&N) -> IP,
    IP: IntoIterator<Item = (N, C)>,
{
    if start == end {
        return Some((vec![start.clone()], C::ZERO));
    }
    let mut forward = Side::new(start, in_full(&mut successors), End::Start);
    let mut backward = Side::new(end, in_full(predecessors), End::Goal);
    let mut best: Option<Meeting<C>> = None;
    while let Some(ahead) = forward.take_next(backward.tree(), &mut best)
        && let Some(behind) = backward.take_next(forward.tree(), &mut best)
    {
        // A path that the two have not joined yet costs at least this much.
        let least = forward.cost_of(ahead).plus(backward.cost_of(behind));
        if best.is_some_and(|best| least.is_none_or(|least| best.cost <= least)) {
            break;
        }
        forward.expand(ahead);
        backward.expand(behind);
    }
    forward.catch_up(backward.tree(), &mut best);
    backward.catch_up(forward.tree(), &mut best);

    let best = best?;
    let mut path = forward.tree().path_to(best.forward);
    drop(forward);
    // Both halves end at the meeting.
    let rest = backward.tree().path_to(best.backward).into_iter().rev().skip(1);
    extend_forward(&mut path, rest, |from, wanted| {
        let moves = successors(from).into_iter().filter(|(next, _)| next == wanted);
        let cheapest = moves.reduce(|best, other| if other.1 < best.1 { other } else { best });
        cheapest.map(|(next, _)| next)
    });
    Some((path, best.cost))
}

/// A state that both sides know: its index in each, and the cost of the path through it.
#[derive(Clone, Copy)]
struct Meeting<C> {
    forward: usize,
    backward: usize,
    cost: C,
}

/// The search from one end.
struct Side<G: Graph> {
    graph: G,
    search: BestFirst<G::State, G::Cost>,
    end: End,
    news: Vec<Sighting<G::Cost>>,
}

/// A state that one side has reached more cheaply, and is to look up in the other side.
struct Sighting<C> {
    index: usize,
    cost: C,
    hash: u64,
}

/// Notes each such state, and starts to load its bucket of the `other` side's table.
struct Lookout<'a, N, C> {
    other: &'a Known<N>,
    news: &'a mut Vec<Sighting<C>>,
}

impl<N: Eq + Hash + Clone, C: Cost, G: Graph<State = N, Cost = C>> Side<G> {
    fn new(state: &N, mut graph: G, end: End) -> Self {
        Self {
            search: search_from(state, &mut graph, Order::LikeDijkstra),
            graph,
            end,
            news: Vec::new(),
        }
    }

    fn tree(&self) -> &Tree<N, C> {
        &self.search.tree
    }

    fn cost_of(&self, index: usize) -> C {
        self.tree().nodes[index].cost
    }

    #[inline(always)]
    fn take_next(&mut self, other: &Tree<N, C>, best: &mut Option<Meeting<C>>) -> Option<usize> {
        let mut lookout = Lookout { other: &other.known, news: &mut self.news };
        let next = self.search.take_next(&mut self.graph, None, &mut lookout, &mut Unlimited);
        self.look_up_news(other, best);
        let next = unwrap(next);
        if next.is_none() && best.is_none() {
            require_no_state_lost(&self.search, &mut self.graph);
        }
        next
    }

    #[inline(always)]
    fn expand(&mut self, index: usize) {
        unwrap(self.search.expand(&mut self.graph, index, &mut Unlimited));
    }

    /// Looks at the successors that are still only candidates.
    fn catch_up(&mut self, other: &Tree<N, C>, best: &mut Option<Meeting<C>>) {
        let mut lookout = Lookout { other: &other.known, news: &mut self.news };
        unwrap(self.search.relax_candidates(&mut self.graph, &mut lookout, &mut Unlimited));
        self.look_up_news(other, best);
    }

    #[inline(always)]
    fn look_up_news(&mut self, other: &Tree<N, C>, best: &mut Option<Meeting<C>>) {
        let states = self.search.tree.known.states();
        for Sighting { index: here, cost, hash } in self.news.drain(..) {
            if let Some(there) = other.known.find_hashed(hash, &states[here])
                && let Some(cost) = cost.plus(other.nodes[there].cost)
                && best.is_none_or(|best| cost < best.cost)
            {
                *best = Some(match self.end {
                    End::Start => Meeting { forward: here, backward: there, cost },
                    End::Goal => Meeting { forward: there, backward: here, cost },
                });
            }
        }
    }
}

impl<N: Eq + Hash, C> Witness<N, C> for Lookout<'_, N, C> {
    #[inline(always)]
    fn see(&mut self, way: Way<C>, tree: &Tree<N, C>, _: &mut impl Budget) -> Result<(), Limit> {
        if way.is_kept {
            let index = way.to as usize;
            let hash = self.other.hash_and_prefetch(&tree.known.states()[index]);
            self.news.push(Sighting { index, cost: way.cost, hash });
        }
        Ok(())
    }
}
