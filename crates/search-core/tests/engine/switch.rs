//! The same callers, compiled against `pathfinding` and against `quick`.

use std::collections::HashMap;

use proptest::prelude::*;

use crate::grid::{CORNER, Cell, Grid, Steps};

/// Deepening may take for ever on a graph with this many nodes or more.
const TOO_MANY_TO_DEEPEN: usize = 9;

/// For each node, its successors with their costs. The start is node 0, and the goal is the last.
#[derive(Clone, Debug)]
struct Network {
    edges: Vec<Vec<(usize, u32)>>,
    /// They may be too high, as those of games often are.
    estimates: Vec<u32>,
}

impl Network {
    fn goal(&self) -> usize {
        self.edges.len() - 1
    }

    fn estimate(&self, node: usize) -> u32 {
        if node == self.goal() { 0 } else { self.estimates[node] }
    }

    fn before(&self, node: usize) -> Vec<(usize, u32)> {
        let mut before = Vec::new();
        for (from, edges) in self.edges.iter().enumerate() {
            let entering = edges.iter().filter(|&&(to, _)| to == node);
            before.extend(entering.map(|&(_, cost)| (from, cost)));
        }
        before
    }
}

type Found<N, C> = Option<(Vec<N>, C)>;
type Parents<N, C> = HashMap<N, (N, C)>;

/// What the functions with no costs say of a network.
#[derive(Debug, PartialEq)]
struct Shortest {
    bfs: Option<Vec<usize>>,
    bfs_loop: Option<Vec<usize>>,
    bfs_bidirectional: Option<Vec<usize>>,
    bfs_reach: Vec<usize>,
}

/// What those with costs say of it.
#[derive(Debug, PartialEq)]
struct Cheapest<C> {
    astar: Found<usize, C>,
    idastar: Found<usize, C>,
    dijkstra: Found<usize, C>,
    dijkstra_bidirectional: Found<usize, C>,
    dijkstra_all: Parents<usize, C>,
    dijkstra_partial: (Parents<usize, C>, Option<usize>),
    dijkstra_reach: Vec<(usize, Option<usize>, C)>,
    build_path: Vec<usize>,
    /// The paths of these two are sorted.
    astar_bag: Found<Vec<usize>, C>,
    astar_bag_collect: Found<Vec<usize>, C>,
}

fn sorted<C>((paths, cost): (impl IntoIterator<Item = Vec<usize>>, C)) -> (Vec<Vec<usize>>, C) {
    let mut paths: Vec<_> = paths.into_iter().collect();
    paths.sort();
    (paths, cost)
}

// `callers.rs` is compiled twice. Its two modules differ only in their `use` line.
mod theirs {
    use pathfinding::prelude::*;
    include!("callers.rs");
}

mod ours {
    use search_core::quick::*;
    include!("callers.rs");
}

/// Its costs tie often.
fn network_of(nodes: usize) -> impl Strategy<Value = Network> {
    let edges = prop::collection::vec(prop::collection::vec((0..nodes, 0..4u32), 0..5), nodes);
    let estimates = prop::collection::vec(0..4u32, nodes);
    (edges, estimates).prop_map(|(edges, estimates)| Network { edges, estimates })
}

fn networks() -> impl Strategy<Value = Network> {
    prop_oneof![1..TOO_MANY_TO_DEEPEN, TOO_MANY_TO_DEEPEN..300].prop_flat_map(network_of)
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn every_function_gives_the_same_result_on_random_graphs(network in networks()) {
        assert_same_results(&network);
    }
}

fn assert_same_results(network: &Network) {
    assert_eq!(ours::shortest(network), theirs::shortest(network));
    assert_eq!(ours::in_u32(network), theirs::in_u32(network));
    assert_eq!(ours::in_i64(network), theirs::in_i64(network));
    #[cfg(feature = "ordered-float")]
    {
        assert_eq!(ours::in_floats(network), theirs::in_floats(network));
        assert_eq!(ours::in_not_nan(network), theirs::in_not_nan(network));
    }
}

#[test]
fn of_two_equal_successors_the_first_wins() {
    let edges = vec![vec![(1, 1), (2, 1)], vec![(3, 1)], vec![(3, 1)], vec![]];
    let found = ours::in_u32(&Network { edges, estimates: vec![0; 4] });
    for path in [found.dijkstra, found.astar, found.idastar] {
        assert_eq!(path, Some((vec![0, 1, 3], 2)));
    }
}

#[test]
fn two_moves_to_one_state_do_not_change_where_two_ends_meet() {
    let edges = vec![
        vec![(2, 10)],
        vec![(5, 9)],
        vec![(1, 6), (4, 1), (1, 2)],
        vec![],
        vec![(5, 10)],
        vec![],
    ];
    assert_same_results(&Network { edges, estimates: vec![0; 6] });
}

/// One of each kind of step and each density of walls.
fn grids(width: i32, seed: u64) -> Vec<Grid> {
    let mut grids = Vec::new();
    for steps in [Steps::Level, Steps::Rough, Steps::Diagonal] {
        for percent_of_walls in [0, 10, 25] {
            grids.push(Grid { width, steps, percent_of_walls, seed });
        }
    }
    grids
}

#[test]
fn astar_gives_the_same_path_on_grids_of_up_to_65_536_cells() {
    let widths = (5..45).chain([256]);
    for grid in widths.flat_map(|width| grids(width, width as u64)) {
        assert_eq!(ours::astar_across(&grid), theirs::astar_across(&grid), "{grid:?}");
    }
}

#[test]
fn dijkstra_gives_the_same_path_on_grids_of_up_to_16_384_cells() {
    for grid in [12, 40, 128].into_iter().flat_map(|width| grids(width, 1)) {
        assert_eq!(ours::dijkstra_across(&grid), theirs::dijkstra_across(&grid), "{grid:?}");
        assert_eq!(
            ours::dijkstra_from_both_corners(&grid),
            theirs::dijkstra_from_both_corners(&grid),
            "{grid:?}"
        );
    }
}

#[test]
fn on_a_larger_grid_the_path_is_as_cheap() {
    for steps in [Steps::Level, Steps::Rough] {
        let grid = Grid { width: 320, steps, percent_of_walls: 15, seed: 2 };
        let (_, least) = theirs::astar_across(&grid).unwrap();
        for search in [ours::astar_across, ours::dijkstra_across, ours::dijkstra_from_both_corners]
        {
            let (path, cost) = search(&grid).unwrap();
            assert_eq!(cost, least);
            assert_eq!(cost_of_crossing(&grid, &path), least);
        }
        assert_eq!(ours::bfs_from_both_corners(&grid), theirs::bfs_from_both_corners(&grid));
    }
}

fn cost_of_crossing(grid: &Grid, path: &[Cell]) -> u32 {
    assert_eq!(path.first(), Some(&CORNER));
    assert_eq!(path.last(), Some(&grid.goal()));
    let mut total = 0;
    for pair in path.windows(2) {
        let step = grid.next(pair[0]).into_iter().find(|&(to, _)| to == pair[1]);
        let (_, cost) = step.expect("a legal step");
        total += cost;
    }
    total
}

#[test]
fn a_large_map_has_the_same_costs_and_true_parents() {
    let grid = Grid::open(380, Steps::Rough);
    let theirs = pathfinding::prelude::dijkstra_all(&CORNER, |&cell| grid.next(cell));
    let ours = search_core::quick::dijkstra_all(&CORNER, |&cell| grid.next(cell));
    assert_eq!(ours.len(), theirs.len());
    for (&cell, &(parent, cost)) in &ours {
        assert_eq!(cost, theirs[&cell].1);
        let cost_of_parent = theirs.get(&parent).map_or(0, |&(_, cost)| cost);
        assert!(grid.next(parent).contains(&(cell, cost - cost_of_parent)));
    }
}

#[test]
#[should_panic = "the parents form a cycle"]
fn build_path_refuses_a_cycle() {
    search_core::quick::build_path(&1, &HashMap::from([(1, (2, ())), (2, (1, ()))]));
}
