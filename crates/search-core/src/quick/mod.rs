//! One-line searches over closures, with the arguments and results of the `pathfinding` crate.
//!
//! They run on one thread with no limits, take closures that may mutate, and never call one again to
//! trace a path. The result is the same on every run. A path ends at the first goal that it meets, and
//! one whose cost is too large for its type counts as no path.
//!
//! ```
//! use search_core::quick::{bfs, dijkstra};
//!
//! // From 1 to 10, by adding one or doubling.
//! let path = bfs(&1, |&n| [n + 1, n * 2], |&n| n == 10);
//! assert_eq!(path, Some(vec![1, 2, 4, 5, 10]));
//!
//! // From 1 to 6, where adding costs 1 and doubling 2.5.
//! let found = dijkstra(&1, |&n| [(n + 1, 1.0), (n * 2, 2.5)], |&n| n == 6);
//! assert_eq!(found, Some((vec![1, 2, 3, 6], 4.5)));
//! ```

mod closures;
mod iterators;

use std::collections::HashMap;
use std::hash::Hash;

use closures::Closures;
pub use iterators::{AstarSolution, BfsReachable};

use crate::cheapest::{BestFirst, FEW, Graph, Known, Link, Unlimited, cheaper_of, deepen};
use crate::{Cost, Limit};

/// The index of the start among the known states.
const START: usize = 0;

/// A shortest path from `start` to a goal, both included: the least, in the order of the successors.
/// It reads no successor past the goal.
///
/// ```
/// let path = search_core::quick::bfs(&0, |&n| [n + 1, n + 2], |&n| n == 3);
/// assert_eq!(path, Some(vec![0, 1, 3]));
/// ```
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
    let mut known = Known::new();
    add_if_new(&mut known, start.clone());
    // For each known state, the index of the state before it. The start stands for its own.
    let mut parents = Vec::with_capacity(FEW);
    parents.push(START as u32);

    let mut parent = START;
    while parent < parents.len() {
        for next in successors(&known.states()[parent]) {
            if !add_if_new(&mut known, next) {
                continue;
            }
            let child = parents.len();
            parents.push(parent as u32);
            if is_goal(&known.states()[child]) {
                return Some(path_to(child, known.states(), |index| parents[index] as usize));
            }
        }
        parent += 1;
    }
    None
}

/// Every state that can be reached, `start` first and then nearest first. A state's successors are asked
/// for only once all the states found before them have been given.
///
/// ```
/// let states = search_core::quick::bfs_reach(1, |&n| [n * 2, n * 3]);
/// assert_eq!(states.take(6).collect::<Vec<_>>(), [1, 2, 3, 4, 6, 9]);
/// ```
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    BfsReachable::new(start, successors)
}

/// A cheapest path from `start` to a goal, and its cost. `successors` lists `(state, cost)` pairs.
///
/// ```
/// // A step of one costs 2, and a step of three costs 5.
/// let found = search_core::quick::dijkstra(&0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n == 6);
/// assert_eq!(found, Some((vec![0, 3, 6], 10)));
/// ```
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
/// ```
/// let roads = |&town: &char| match town {
///     'a' => vec![('b', 1), ('c', 5)],
///     'b' => vec![('c', 2)],
///     _ => vec![],
/// };
/// let reached = search_core::quick::dijkstra_all(&'a', roads);
/// assert_eq!(reached[&'b'], ('a', 1));
/// assert_eq!(reached[&'c'], ('b', 3));
/// ```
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
    let mut search = search_from(start, &mut graph);
    // There is no goal, so this goes through the whole graph.
    unwrap(search.next_goal(&mut graph, None, &mut Unlimited));

    let states = search.known.into_states();
    let reached = states.iter().zip(&search.nodes).skip(1);
    reached
        .map(|(state, node)| {
            let state = state.clone();
            let parent = states[node.link()].clone();
            (state, (parent, node.cost))
        })
        .collect()
}

/// As [`dijkstra`], guided by an `estimate` of the cost that is left. It must never be too high, but
/// need not be consistent.
///
/// ```
/// let steps = |&n: &i32| [(n - 1, 1), (n + 1, 1)];
/// let found = search_core::quick::astar(&0, steps, |&n| (3 - n).abs(), |&n| n == 3);
/// assert_eq!(found, Some((vec![0, 1, 2, 3], 3)));
/// ```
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
    let mut search = search_from(start, &mut graph);
    let goal = unwrap(search.next_goal(&mut graph, None, &mut Unlimited))?;
    let path = path_to(goal, search.known.states(), |index| search.nodes[index].link());
    Some((path, search.nodes[goal].cost))
}

/// As [`astar`], for every cheapest path that visits no state twice. They are listed lazily.
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 1), (n + 2, 1)];
/// let (paths, cost) = search_core::quick::astar_bag(&0, steps, |_| 0, |&n| n == 3).unwrap();
/// assert_eq!(paths.collect::<Vec<_>>(), [[0, 1, 3], [0, 2, 3]]);
/// assert_eq!(cost, 2);
/// ```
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
    let mut search = search_from(start, &mut graph);
    let mut ways = Vec::new();
    let mut goals = Vec::new();
    let mut cost = None;
    loop {
        let found =
            search.next_goal_with_ways(&mut graph, cost, &mut Unlimited, |way| ways.push(way));
        let Some(goal) = unwrap(found) else { break };
        cost = Some(cheaper_of(cost, search.nodes[goal].cost));
        goals.push(goal);
    }

    let cost = cost?;
    let mut is_cheapest_goal = vec![false; search.nodes.len()];
    for goal in goals {
        is_cheapest_goal[goal] = search.nodes[goal].cost == cost;
    }
    Some((AstarSolution::new(search, ways, is_cheapest_goal), cost))
}

/// As [`astar`], in memory for one path, by iterative deepening. It may come to a state any number of
/// times, so it needs a good estimate and few distinct costs.
///
/// ```
/// let steps = |&n: &i32| [(n - 1, 1), (n + 1, 1)];
/// let found = search_core::quick::idastar(&0, steps, |&n| (3 - n).abs(), |&n| n == 3);
/// assert_eq!(found, Some((vec![0, 1, 2, 3], 3)));
/// ```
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
    let mut graph = Closures::new(successors, estimate, is_goal);
    let solution = match deepen(&mut graph, start, &mut Unlimited) {
        Err(Limit::CostOverflow) => return None,
        ending => unwrap(ending)?,
    };
    Some((solution.path.states, solution.cost))
}

/// A search that knows only `start`, and will remember the parent of each state.
#[inline]
fn search_from<G: Graph>(start: &G::State, graph: &mut G) -> BestFirst<G::State, G::Cost> {
    let mut search = BestFirst::new(Link::Parent);
    unwrap(search.add_start(graph, start.clone(), &mut Unlimited));
    search
}

/// Says whether `state` was new.
#[inline(always)]
fn add_if_new<N: Eq + Hash>(known: &mut Known<N>, state: N) -> bool {
    let hash = known.hash_and_prefetch(&state);
    let earlier_index = unwrap(known.enter(hash, state, &mut Unlimited));
    earlier_index.is_none()
}

/// The states from the start to the one at index `end`.
fn path_to<N: Clone>(end: usize, states: &[N], parent_of: impl Fn(usize) -> usize) -> Vec<N> {
    let mut path = Vec::new();
    let mut index = end;
    while index != START {
        path.push(states[index].clone());
        index = parent_of(index);
    }
    path.push(states[START].clone());
    path.reverse();
    path
}

/// These functions have no way to return an error, so it becomes a panic that names the cause.
#[inline(always)]
fn unwrap<T>(result: Result<T, Limit>) -> T {
    match result {
        Ok(value) => value,
        Err(Limit::InvalidCost) => panic!("a cost is negative or NaN, or an estimate is NaN"),
        Err(_) => panic!("the search has run out of memory, or has more than 2^31 states"),
    }
}
