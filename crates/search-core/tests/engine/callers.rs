// Callers of every function that `pathfinding` and `quick` both have. `switch.rs` includes this file.

use std::fmt::Debug;

use super::{Cheapest, Found, Network, Shortest, TOO_MANY_TO_DEEPEN, sorted};
use crate::grid::{CORNER, Cell, Grid};

pub(super) fn shortest(network: &Network) -> Shortest {
    let ends = |edges: &[(usize, u32)]| edges.iter().map(|&(to, _)| to).collect::<Vec<_>>();
    let next = |&node: &usize| ends(&network.edges[node]);
    let before = |&node: &usize| ends(&network.before(node));
    let reach: BfsReachable<usize, _> = bfs_reach(0, next);
    assert_eq!(reach.remaining_nodes_low_bound(), 1);
    Shortest {
        bfs: bfs(&0, next, |&node| node == network.goal()),
        bfs_loop: bfs_loop(&0, next),
        bfs_bidirectional: bfs_bidirectional(&0, &network.goal(), next, before),
        bfs_reach: by_a_copy(reach),
    }
}

/// It is a macro since the two crates ask different traits of a cost.
macro_rules! cheapest_in {
    ($name:ident, $cost:ty, $convert:expr) => {
        pub(super) fn $name(network: &Network) -> Cheapest<$cost> {
            let convert: fn(u32) -> $cost = $convert;
            let priced = |edges: &[(usize, u32)]| {
                edges.iter().map(|&(node, cost)| (node, convert(cost))).collect::<Vec<_>>()
            };
            let next = |&node: &usize| priced(&network.edges[node]);
            let before = |&node: &usize| priced(&network.before(node));
            let estimate = |&node: &usize| convert(network.estimate(node));
            let zero = |_: &usize| convert(0);
            let goal = network.goal();
            let is_goal = |&node: &usize| node == goal;

            let is_small = network.edges.len() < TOO_MANY_TO_DEEPEN;
            let reach: DijkstraReachable<usize, $cost, _> = dijkstra_reach(&0, next);
            let bag: Option<(AstarSolution<usize>, $cost)> = astar_bag(&0, next, zero, is_goal);
            Cheapest {
                astar: astar(&0, next, estimate, is_goal),
                idastar: if is_small { idastar(&0, next, estimate, is_goal) } else { None },
                dijkstra: dijkstra(&0, next, is_goal),
                dijkstra_bidirectional: dijkstra_bidirectional(&0, &goal, next, before),
                dijkstra_all: dijkstra_all(&0, next),
                dijkstra_partial: dijkstra_partial(&0, next, is_goal),
                dijkstra_reach: by_a_copy(reach).into_iter().map(fields_of).collect(),
                build_path: build_path(&goal, &dijkstra_all(&0, next)),
                astar_bag: bag.map(|(paths, cost)| sorted((by_a_copy(paths), cost))),
                astar_bag_collect: astar_bag_collect(&0, next, zero, is_goal).map(sorted),
            }
        }
    };
}

cheapest_in!(in_u32, u32, |cost| cost);
cheapest_in!(in_i64, i64, i64::from);
#[cfg(feature = "ordered-float")]
cheapest_in!(in_floats, ordered_float::OrderedFloat<f64>, |cost| (f64::from(cost) / 10.0).into());
#[cfg(feature = "ordered-float")]
cheapest_in!(in_not_nan, ordered_float::NotNan<f32>, |cost| (cost as u16).into());

/// Takes the first item, and the rest from a copy.
fn by_a_copy<I: Iterator + Clone + Debug>(mut items: I) -> Vec<I::Item> {
    let first = items.next();
    first.into_iter().chain(items.clone()).collect()
}

fn fields_of<C>(item: DijkstraReachableItem<usize, C>) -> (usize, Option<usize>, C) {
    (item.node, item.parent, item.total_cost)
}

pub(super) fn astar_across(grid: &Grid) -> Found<Cell, u32> {
    let is_goal = |&cell: &Cell| cell == grid.goal();
    astar(&CORNER, |&cell| grid.next(cell), |&cell| grid.estimate(cell), is_goal)
}

pub(super) fn dijkstra_across(grid: &Grid) -> Found<Cell, u32> {
    dijkstra(&CORNER, |&cell| grid.next(cell), |&cell| cell == grid.goal())
}

pub(super) fn dijkstra_from_both_corners(grid: &Grid) -> Found<Cell, u32> {
    let before = |&cell: &Cell| grid.before(cell);
    dijkstra_bidirectional(&CORNER, &grid.goal(), |&cell| grid.next(cell), before)
}

pub(super) fn bfs_from_both_corners(grid: &Grid) -> Option<Vec<Cell>> {
    let next = |&cell: &Cell| grid.next(cell).into_iter().map(|(next, _)| next);
    bfs_bidirectional(&CORNER, &grid.goal(), next, next)
}
