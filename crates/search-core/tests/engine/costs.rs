//! Every search with costs, against the obvious answers for small graphs.

use std::rc::Rc;

use proptest::prelude::*;
use search_core::{Cheapest, FalseClaim, Limit, Puzzle, Search, Weighted, audit_estimates, quick};

use crate::roads::{Roads, START};

/// Deepening may take for ever on a graph with this many nodes or more.
const TOO_MANY_TO_DEEPEN: u8 = 8;

/// A graph, and what every search must say of it.
struct Truth<'a> {
    roads: &'a Roads,
    cost: Option<i64>,
    /// The moves of each cheapest path, least first.
    paths: Vec<Vec<usize>>,
    /// The nodes of each, sorted. Two roads between the same nodes make two paths, but one route.
    routes: Vec<Vec<u8>>,
}

impl<'a> Truth<'a> {
    fn of(roads: &'a Roads) -> Self {
        let cost = roads.costs_to_goal()[usize::from(START)];
        let paths = roads.cheapest_paths();
        let mut routes: Vec<_> = paths.iter().map(|path| roads.nodes_of(path)).collect();
        routes.sort();
        routes.dedup();
        Self { roads, cost, paths, routes }
    }

    fn assert_best_first_agrees(&self) {
        self.assert_quick_paths();
        self.assert_quick_bag();
        self.assert_least(Search::new().cheapest(self.roads, START).unwrap());
        self.assert_all_paths();
        self.assert_table_of_costs();
        self.assert_quick_parents();
    }

    fn assert_deepening_agrees(&self) {
        let roads = self.roads;
        self.assert_some_route(quick::idastar(
            &START,
            |&node| roads.next(node),
            |node| roads.estimate(node),
            |node| roads.is_goal(node),
        ));
        self.assert_least(Search::new().cheapest_by_deepening(roads, START).unwrap());
    }

    fn assert_some_route(&self, found: Option<(Vec<u8>, i64)>) {
        let (route, cost) = found.unzip();
        assert_eq!(cost, self.cost);
        if let Some(route) = route {
            assert!(self.routes.contains(&route), "{route:?}");
        }
    }

    fn assert_least(&self, found: Cheapest<u8, usize, i64>) {
        let least = self.paths.first();
        assert_eq!(found.cost, self.cost);
        assert_eq!(found.outcome.moves(), least.map(Vec::as_slice));
        let nodes = least.map(|path| self.roads.nodes_of(path));
        assert_eq!(found.outcome.states(), nodes.as_deref());
    }

    fn assert_quick_paths(&self) {
        let roads = self.roads;
        let next = |&node: &u8| roads.next(node);
        let is_goal = |node: &u8| roads.is_goal(node);
        self.assert_some_route(quick::dijkstra(&START, next, is_goal));
        self.assert_some_route(quick::astar(&START, next, |node| roads.estimate(node), is_goal));

        // Halves are exact in floats, and are no whole numbers.
        let next_in_halves =
            |node: &u8| next(node).into_iter().map(|(to, cost)| (to, cost as f64 / 2.0));
        let estimate_in_halves = |node: &u8| roads.estimate(node) as f64 / 2.0;
        let found = quick::astar(&START, next_in_halves, estimate_in_halves, is_goal);
        self.assert_some_route(found.map(|(route, cost)| (route, (2.0 * cost) as i64)));
    }

    fn assert_quick_bag(&self) {
        let roads = self.roads;
        let found = quick::astar_bag(
            &START,
            |&node| roads.next(node),
            |node| roads.estimate(node),
            |node| roads.is_goal(node),
        );
        let (bag, cost) = found.unzip();
        let mut routes: Vec<_> = bag.into_iter().flatten().collect();
        routes.sort();
        assert_eq!(cost, self.cost);
        assert_eq!(routes, self.routes);
    }

    fn assert_all_paths(&self) {
        let all = Search::new().cheapest_paths(self.roads, START).unwrap();
        assert_eq!(all.cost(), self.cost);
        assert_eq!(all.count(), self.paths.len().into());
        assert_eq!(all.iter().collect::<Vec<_>>(), self.paths);

        let from_start = self.roads.costs_from_start();
        let to_goal = self.roads.costs_to_goal();
        for (&node, left) in all.states() {
            assert_eq!(Some(left), to_goal[usize::from(node)]);
            assert_eq!(from_start[usize::from(node)].map(|cost| cost + left), self.cost);
        }
        for node in self.routes.iter().flatten() {
            assert_eq!(all.states().filter(|&(state, _)| state == node).count(), 1);
        }
    }

    fn assert_table_of_costs(&self) {
        let costs = self.roads.costs_from_start();
        let table = Search::new().costs_from(self.roads, [START]).unwrap();
        for (node, cost) in (0..=u8::MAX).zip(costs) {
            assert_eq!(table.get(&node), cost);
        }
        assert_eq!(table.iter().count(), costs.iter().flatten().count());
    }

    fn assert_quick_parents(&self) {
        let costs = self.roads.costs_from_start();
        let reached = quick::dijkstra_all(&START, |&node| self.roads.next(node));
        for (node, expected) in (0..=u8::MAX).zip(costs) {
            let expected = if node == START { None } else { expected };
            assert_eq!(reached.get(&node).map(|&(_, cost)| cost), expected);
        }
        for (node, (parent, cost)) in reached {
            let last_move = cost - costs[usize::from(parent)].unwrap();
            assert!(self.roads.next(parent).contains(&(node, last_move)));
        }
    }
}

/// The searches that ignore costs must find what the others would if every road cost 1.
fn assert_breadth_first_agrees(roads: &Roads) {
    const NEAR: usize = 2;
    let unit = roads.with_unit_costs();
    let depths = unit.costs_from_start().map(|depth| depth.map(|depth| depth as usize));
    let next = |&node: &u8| roads.next(node).into_iter().map(|(to, _)| to);

    let least = unit.cheapest_paths().first().map(|path| roads.nodes_of(path));
    assert_eq!(quick::bfs(&START, next, |node| roads.is_goal(node)), least);

    let reached: Vec<usize> =
        quick::bfs_reach(START, next).map(|node| depths[usize::from(node)].unwrap()).collect();
    assert!(reached.is_sorted());
    assert_eq!(reached.len(), depths.iter().flatten().count());

    let near = Search::new().max_depth(NEAR).distances_from(roads, [START]).unwrap();
    for (node, depth) in (0..=u8::MAX).zip(depths) {
        assert_eq!(near.get(&node), depth.filter(|&depth| depth <= NEAR));
    }
    let near_nodes = reached.iter().filter(|&&depth| depth <= NEAR).count();
    assert_eq!(near.iter().count(), near_nodes);
    assert_eq!(near.is_complete(), near_nodes == reached.len());
}

/// Costs that tie often, small ones, ones near the reach of the ring of buckets, and ones far past it.
fn costs() -> impl Strategy<Value = i64> {
    prop_oneof![
        3 => 0..3i64,
        2 => 1..12i64,
        1 => 4000..4200i64,
        1 => (1i64 << 40)..(1 << 41),
    ]
}

fn roads_among(nodes: u8) -> impl Strategy<Value = Roads> {
    let roads = prop::collection::vec((0..nodes, 0..nodes, costs()), 0..=3 * usize::from(nodes));
    let goals = prop::collection::vec(0..nodes, 0..3);
    let quarters = prop::collection::vec(-1..=4i64, usize::from(nodes));
    (roads, goals, quarters)
        .prop_map(|(roads, goals, quarters)| estimated(Roads::new(&roads, &goals), &quarters))
}

/// Each node's estimate is so many `quarters` of the truth, so it is low enough but seldom consistent.
fn estimated(roads: Roads, quarters: &[i64]) -> Roads {
    // Where no goal can be reached, any estimate is low enough.
    const DEAD_END: i64 = 99;
    let mut estimates = Vec::new();
    for (quarters, cost) in quarters.iter().zip(roads.costs_to_goal()) {
        estimates.push(cost.unwrap_or(DEAD_END) * quarters / 4);
    }
    roads.with_estimates(estimates)
}

pub(crate) fn random_roads() -> impl Strategy<Value = Roads> {
    prop_oneof![3 => 1..TOO_MANY_TO_DEEPEN, 1 => 100..250u8].prop_flat_map(roads_among)
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn every_search_agrees_on_random_graphs(roads in random_roads()) {
        assert_every_search_agrees(&roads);
    }
}

fn assert_every_search_agrees(roads: &Roads) {
    let truth = Truth::of(roads);
    truth.assert_best_first_agrees();
    let nodes = roads.estimates.len();
    if nodes < TOO_MANY_TO_DEEPEN.into() {
        truth.assert_deepening_agrees();
    }
    assert_breadth_first_agrees(roads);
    audit_estimates(roads, START, 256).unwrap();
}

/// Every search must find so many cheapest `paths`, at this `cost`. The graphs that this is given are ones
/// that other libraries have got wrong.
fn assert_solved(roads: &Roads, cost: Option<i64>, paths: usize) {
    let truth = Truth::of(roads);
    assert_eq!(truth.cost, cost);
    assert_eq!(truth.paths.len(), paths);
    truth.assert_best_first_agrees();
    truth.assert_deepening_agrees();
}

#[test]
fn a_free_self_loop_adds_no_path() {
    assert_solved(&Roads::new(&[(0, 0, 0), (0, 1, 1)], &[1]), Some(1), 1);
}

#[test]
fn a_free_cycle_adds_no_path() {
    assert_solved(&Roads::new(&[(0, 1, 0), (1, 0, 0), (1, 2, 1)], &[2]), Some(1), 1);
}

#[test]
fn a_free_last_move_makes_a_second_path() {
    assert_solved(&Roads::new(&[(0, 2, 1), (0, 1, 1), (1, 2, 0)], &[2]), Some(1), 2);
}

#[test]
fn an_inconsistent_estimate_still_finds_the_cheapest() {
    let roads = Roads::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 3), (2, 3, 2)], &[3]);
    assert_solved(&roads.with_estimates(vec![0, 3]), Some(4), 1);
}

#[test]
fn a_sum_that_overflows_does_not_hide_a_cheap_path() {
    assert_solved(&Roads::new(&[(0, 1, 1), (1, 2, i64::MAX), (0, 2, 5)], &[2]), Some(5), 1);
}

#[test]
fn a_cycle_with_no_way_out_ends_the_search() {
    assert_solved(&Roads::new(&[(0, 1, 1), (1, 0, 1)], &[2]), None, 0);
}

/// The only path has a first move that costs 1, and a second at this `cost`.
fn assert_every_search_stops(cost: i64, limit: Limit) {
    let roads = Roads::new(&[(0, 1, 1), (1, 2, cost)], &[2]);
    let search = Search::new();
    assert_eq!(search.cheapest(&roads, START).unwrap_err().limit(), limit);
    assert_eq!(search.cheapest_by_deepening(&roads, START).unwrap_err().limit(), limit);
    assert_eq!(search.cheapest_paths(&roads, START).unwrap_err().limit(), limit);
    assert_eq!(search.costs_from(&roads, [START]).unwrap_err().limit(), limit);
}

#[test]
fn a_negative_cost_is_an_error() {
    assert_every_search_stops(-1, Limit::InvalidCost);
}

#[test]
fn an_only_path_whose_cost_overflows_is_an_error() {
    assert_every_search_stops(i64::MAX, Limit::CostOverflow);
}

fn assert_panics_at_cost<T>(search: impl FnOnce() -> T) {
    let message = crate::panic_of(search);
    assert!(message.contains("negative or NaN"), "{message}");
}

#[test]
fn quick_panics_at_a_cost_that_is_negative_or_nan() {
    for cost in [-1.0, f64::NAN] {
        let next = move |&node: &u8| [(node + 1, cost)];
        assert_panics_at_cost(|| quick::dijkstra(&0, next, |_| false));
        assert_panics_at_cost(|| quick::idastar(&0, next, |_| 0.0, |_| false));
        assert_panics_at_cost(|| quick::dijkstra_all(&0, next));
        assert_panics_at_cost(|| quick::dijkstra_reach(&0, next).nth(1));
        assert_panics_at_cost(|| quick::dijkstra_bidirectional(&0, &9, next, next));
        assert_panics_at_cost(|| quick::astar_bag_collect(&0, next, |_| 0.0, |_| false));
    }
}

/// What the audit says of so many `states` of a line of two moves, whose middle estimate is too high.
fn complaint_about_line(states: usize) -> FalseClaim {
    let roads = Roads::new(&[(0, 1, 1), (1, 2, 1)], &[2]).with_estimates(vec![2, 2]);
    audit_estimates(&roads, START, states).unwrap_err()
}

#[test]
fn the_audit_names_an_estimate_that_is_too_high() {
    let complaint = complaint_about_line(9);
    assert_eq!(complaint.to_string(), "the estimate at 1 is 2, but a path from there costs 1");
    assert!(!complaint.is_undecided());
}

#[test]
fn the_audit_says_that_it_cannot_tell_when_it_has_met_no_goal() {
    let complaint = complaint_about_line(1);
    assert_eq!(
        complaint.to_string(),
        "could not tell whether the estimates hold: no goal is among the first 1 states"
    );
    assert!(complaint.is_undecided());
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct NeitherOrdNorSync(Rc<u8>);

impl NeitherOrdNorSync {
    fn new(number: u8) -> Self {
        Self(Rc::new(number))
    }
}

#[test]
fn dijkstra_asks_a_mutating_closure_about_no_state_twice() {
    let mut asked = Vec::new();
    let successors = |state: &NeitherOrdNorSync| {
        let number = *state.0;
        assert!(!asked.contains(&number), "{number} was asked about twice");
        asked.push(number);
        [1, 2].map(|step| (NeitherOrdNorSync::new(number + step), 1))
    };
    let start = NeitherOrdNorSync::new(0);
    let (_, cost) = quick::dijkstra(&start, successors, |state| *state.0 == 3).unwrap();
    assert_eq!(cost, 2);
}

#[test]
fn bfs_reads_no_successor_past_the_goal() {
    assert_eq!(quick::bfs(&0u64, |_| 1.., |&number| number == 50), Some(vec![0, 50]));
}

#[test]
fn bfs_reach_expands_no_more_than_it_must() {
    let mut calls = 0;
    let children = |&number: &u64| {
        calls += 1;
        [2 * number, 2 * number + 1]
    };
    assert_eq!(quick::bfs_reach(1, children).nth(4), Some(5));
    assert_eq!(calls, 2);
}

#[test]
fn a_sum_from_both_ends_never_wraps() {
    let forward = |&number: &u8| [(number + 1, 100u8)];
    let backward = |&number: &u8| [(number - 1, 100u8)];
    assert_eq!(
        quick::dijkstra_bidirectional(&10, &12, forward, backward),
        Some((vec![10, 11, 12], 200))
    );
    let message = crate::panic_of(|| quick::dijkstra_bidirectional(&10, &13, forward, backward));
    assert!(message.contains("too large"), "{message}");
}
