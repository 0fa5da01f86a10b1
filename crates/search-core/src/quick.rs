//! One-line searches over closures, with the arguments and results of the `pathfinding` crate.
//!
//! They run on one thread with no limits, take closures that may mutate, and never call one again to
//! trace a path. The result is the same on every run. A path ends at the first goal that it meets, and
//! one whose cost is too large for its type counts as no path.
//!
//! ```
//! use search_core::quick::{bfs, dijkstra};
//!
//! assert_eq!(bfs(&1, |&n| [n + 1, n * 2], |&n| n == 10), Some(vec![1, 2, 4, 5, 10]));
//! assert_eq!(dijkstra(&1, |&n| [(n + 1, 1.0), (n * 2, 2.5)], |&n| n == 6), Some((vec![1, 2, 3, 6], 4.5)));
//! ```

use std::collections::HashMap;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use crate::cheapest::{BestFirst, Cursor, Graph, Known, Link, Routes, Unlimited, deepen};
use crate::{Cost, Limit};

/// A shortest path from `start` to a goal, both included: the least, in the order of the successors.
/// It reads no successor past the goal.
pub fn bfs<N, FN, IN, FS>(start: &N, mut successors: FN, mut is_goal: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    if is_goal(start) {
        return Some(vec![start.clone()]);
    }
    let (mut known, mut parents, mut parent) = (Known::new(), Vec::with_capacity(16), 0);
    is_new(&mut known, start.clone());
    parents.push(0);
    while parent < parents.len() {
        for next in successors(&known.states()[parent]) {
            if is_new(&mut known, next) {
                parents.push(parent as u32);
                if is_goal(&known.states()[parents.len() - 1]) {
                    return Some(path_to(parents.len() - 1, known.states(), |index| {
                        parents[index] as usize
                    }));
                }
            }
        }
        parent += 1;
    }
    None
}

/// Every state that can be reached, `start` first and then nearest first. A state's successors are asked
/// for only once all the states found before them have been given.
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut known = Known::new();
    is_new(&mut known, start);
    BfsReachable { known, successors, expanded: 0, given: 0 }
}

/// A cheapest path from `start` to a goal, and its cost. `successors` lists `(state, cost)` pairs.
///
/// # Panics
/// If a cost is negative or NaN.
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, is_goal: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    astar(start, successors, |_| C::ZERO, is_goal)
}

/// For each state that can be reached, but `start`: the state before it on a cheapest path, and the
/// path's cost.
///
/// # Panics
/// If a cost is negative or NaN.
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let mut graph = Closures::new(successors, |_: &N| C::ZERO, |_: &N| false);
    let mut search = graph.search_from(start);
    sound(search.next_goal(&mut graph, None, &mut Unlimited, |_, _, _| {}));
    let (states, nodes) = (search.known.into_states(), search.nodes);
    states
        .iter()
        .zip(&nodes)
        .skip(1)
        .map(|(state, node)| (state.clone(), (states[node.link()].clone(), node.cost)))
        .collect()
}

/// As [`dijkstra`], guided by an `estimate` of the cost that is left. It must never be too high, but
/// need not be consistent.
///
/// # Panics
/// If a cost is negative or NaN.
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let mut graph = Closures::new(successors, estimate, is_goal);
    let mut search = graph.search_from(start);
    let goal = sound(search.next_goal(&mut graph, None, &mut Unlimited, |_, _, _| {}))?;
    Some((
        path_to(goal, search.known.states(), |index| search.nodes[index].link()),
        search.nodes[goal].cost,
    ))
}

/// As [`astar`], for every cheapest path that visits no state twice. They are listed lazily.
///
/// # Panics
/// If a cost is negative or NaN.
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let mut graph = Closures::new(successors, estimate, is_goal);
    let (mut search, mut ways, mut goals, mut cost) =
        (graph.search_from(start), Vec::new(), Vec::new(), None);
    while let Some(goal) =
        sound(search.next_goal(&mut graph, cost, &mut Unlimited, |to, from, cost| {
            ways.push((from as u32, to as u32, cost))
        }))
    {
        cost =
            cost.filter(|&least| least < search.nodes[goal].cost).or(Some(search.nodes[goal].cost));
        goals.push(goal);
    }
    let (cost, mut is_goal) = (cost?, vec![false; search.nodes.len()]);
    goals.into_iter().for_each(|goal| is_goal[goal] = search.nodes[goal].cost == cost);
    let cheapest = ways.into_iter().filter(|&(_, to, cost)| cost == search.nodes[to as usize].cost);
    let mut edges = Vec::from_iter(cheapest.map(|(from, to, _)| (from, to)));
    edges.sort_unstable();
    edges.dedup();
    Some((
        AstarSolution {
            states: search.known.into_states(),
            routes: Routes::new(edges, is_goal),
            cursor: Cursor::default(),
        },
        cost,
    ))
}

/// As [`astar`], in memory for one path, by iterative deepening. It may come to a state any number of
/// times, so it needs a good estimate and few distinct costs.
///
/// # Panics
/// If a cost is negative or NaN.
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    estimate: FH,
    is_goal: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    match deepen(&mut Closures::new(successors, estimate, is_goal), start, &mut Unlimited) {
        Err(Limit::CostOverflow) => None,
        found => sound(found).map(|(path, cost)| (path.states, cost)),
    }
}

/// The states of [`bfs_reach`].
#[must_use]
pub struct BfsReachable<N, FN> {
    known: Known<N>,
    successors: FN,
    expanded: usize,
    given: usize,
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator
    for BfsReachable<N, FN>
{
    type Item = N;

    fn next(&mut self) -> Option<N> {
        while self.given == self.known.states().len() {
            let onward = (self.successors)(self.known.states().get(self.expanded)?);
            onward.into_iter().for_each(|next| _ = is_new(&mut self.known, next));
            self.expanded += 1;
        }
        self.given += 1;
        Some(self.known.states()[self.given - 1].clone())
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator
    for BfsReachable<N, FN>
{
}

/// The paths of [`astar_bag`].
#[derive(Clone, Debug)]
pub struct AstarSolution<N> {
    states: Vec<N>,
    routes: Routes,
    cursor: Cursor,
}

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        let onward =
            self.routes.next(&mut self.cursor)?.iter().map(|&edge| self.routes.end_of(edge));
        Some(std::iter::once(0).chain(onward).map(|index| self.states[index].clone()).collect())
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}

struct Closures<N, FN, FH, FS> {
    successors: FN,
    estimate: FH,
    is_goal: FS,
    state: PhantomData<N>,
}

impl<N, FN, FH, FS> Closures<N, FN, FH, FS> {
    fn new(successors: FN, estimate: FH, is_goal: FS) -> Self {
        Self { successors, estimate, is_goal, state: PhantomData }
    }

    #[inline]
    fn search_from<C: Cost>(&mut self, start: &N) -> BestFirst<N, C>
    where
        N: Clone + Eq + Hash,
        Self: Graph<State = N, Cost = C>,
    {
        let mut search = BestFirst::new(Link::Parent);
        sound(search.add_start(self, start.clone(), &mut Unlimited));
        search
    }
}

impl<N, C, FN, IN, FH, FS> Graph for Closures<N, FN, FH, FS>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    type State = N;
    type Move = ();
    type Cost = C;

    #[inline(always)]
    fn moves(
        &mut self,
        state: &N,
        mut take: impl FnMut((), N, C) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for (next, cost) in (self.successors)(state) {
            take((), next, cost)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn estimate(&mut self, state: &N) -> C {
        (self.estimate)(state)
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &N) -> bool {
        (self.is_goal)(state)
    }
}

#[inline(always)]
fn is_new<N: Eq + Hash>(known: &mut Known<N>, state: N) -> bool {
    sound(known.enter(known.announce(&state), state, &mut Unlimited)).is_none()
}

/// The start is at index 0.
fn path_to<N: Clone>(end: usize, states: &[N], parent: impl Fn(usize) -> usize) -> Vec<N> {
    let back = std::iter::successors(Some(end), |&index| (index > 0).then(|| parent(index)));
    let mut path = Vec::from_iter(back.map(|index| states[index].clone()));
    path.reverse();
    path
}

/// These functions have no way to return an error.
#[inline(always)]
fn sound<T>(result: Result<T, Limit>) -> T {
    result.unwrap_or_else(|limit| match limit {
        Limit::InvalidCost => panic!("a cost is negative or NaN, or an estimate is NaN"),
        _ => panic!("the search has run out of memory, or has more than 2^31 states"),
    })
}
