//! Many starts, the limits on cost and depth, and the path to the nearest state.

use proptest::prelude::*;
use search_core::{Limit, Puzzle, Search, Weighted, from_fn};

use crate::costs::random_roads;
use crate::grid::{CORNER, Cell, Grid, Steps};
use crate::roads::{Roads, START};

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn many_starts_are_like_one_with_a_free_road_to_each(
        roads in random_roads(),
        starts in prop::collection::vec(0..8u8, 0..4),
    ) {
        assert_many_starts(&roads, &starts);
    }

    #[test]
    fn a_limit_on_cost_keeps_just_what_is_affordable(roads in random_roads(), most in 0..15i64) {
        assert_cost_limit(&roads, most);
    }

    #[test]
    fn a_limit_on_depth_keeps_the_cheapest_short_path_to_every_state(
        roads in random_roads(),
        depth in 0..6usize,
    ) {
        assert_depth_limit(&roads, depth);
    }

    #[test]
    fn the_nearest_state_is_the_goal_or_has_the_least_estimate(roads in random_roads()) {
        assert_nearest(&roads);
    }
}

fn assert_many_starts(roads: &Roads, starts: &[u8]) {
    let found = Search::new().cheapest_from_any(roads, starts.iter().copied()).unwrap();
    let to_goal = roads.costs_to_goal();
    let least = starts.iter().filter_map(|&start| to_goal[usize::from(start)]).min();
    assert_eq!(found.cost, least);
    let winner =
        starts.iter().find(|&&start| least.is_some() && to_goal[usize::from(start)] == least);
    let path = winner.map(|&start| roads.cheapest_paths_from(start).remove(0));
    assert_eq!(found.outcome.states().map(|states| &states[0]), winner);
    assert_eq!(found.outcome.into_moves(), path);
}

fn assert_cost_limit(roads: &Roads, most: i64) {
    let search = Search::new().max_cost(most);
    let least = roads.costs_to_goal()[usize::from(START)];
    let mut endings = vec![
        search.cheapest(roads, START).map(|found| found.cost),
        search.cheapest_paths(roads, START).map(|paths| paths.cost()),
    ];
    if roads.estimates.len() < 8 {
        endings.push(search.cheapest_by_deepening(roads, START).map(|found| found.cost));
    }
    for ending in endings {
        match ending {
            Ok(cost) => assert_eq!(cost, least),
            Err(stopped) => assert_eq!(stopped.limit(), Limit::Cost),
        }
    }
    let is_affordable = least.is_some_and(|least| least <= most);
    assert_eq!(
        search.cheapest(roads, START).is_ok_and(|found| found.cost.is_some()),
        is_affordable
    );

    let costs = roads.costs_from_start();
    let table = search.costs_from(roads, [START]).unwrap();
    for (node, cost) in (0..=u8::MAX).zip(costs) {
        assert_eq!(table.get(&node), cost.filter(|&cost| cost <= most));
    }
    assert_eq!(table.is_complete(), costs.iter().flatten().all(|&cost| cost <= most));
}

fn assert_depth_limit(roads: &Roads, depth: usize) {
    let costs = roads.costs_within(depth);
    let table = Search::new().max_depth(depth).costs_from(roads, [START]).unwrap();
    for (node, cost) in (0..=u8::MAX).zip(costs) {
        assert_eq!(table.get(&node), cost);
    }
    assert_eq!(table.is_complete(), costs == roads.costs_from_start());

    let within_both =
        Search::new().max_depth(depth).max_cost(5).costs_from(roads, [START]).unwrap();
    for (node, cost) in (0..=u8::MAX).zip(costs) {
        assert_eq!(within_both.get(&node), cost.filter(|&cost| cost <= 5));
    }
}

fn assert_nearest(roads: &Roads) {
    let nearest = Search::new().cheapest_or_nearest(roads, START).unwrap();
    let last = *nearest.states.last().unwrap();
    let costs = roads.costs_from_start();
    assert_eq!(nearest.limit, None);
    assert_eq!(nearest.states, roads.nodes_of(&nearest.moves));
    assert_eq!(Some(nearest.cost), costs[usize::from(last)]);
    assert_eq!(nearest.is_goal, roads.is_goal(&last));
    if let Some(least) = roads.cheapest_paths().first() {
        assert_eq!(&nearest.moves, least);
        return;
    }
    let reached = (0..=u8::MAX).filter(|&node| costs[usize::from(node)].is_some());
    assert_eq!(Some(roads.estimate(&last)), reached.map(|node| roads.estimate(&node)).min());
}

#[test]
fn each_limit_leaves_a_path_towards_the_goal() {
    let grid = Grid::open(300, Steps::Rough);
    let moves = |&cell: &Cell| grid.next(cell).into_iter().map(|(next, cost)| (cost, next));
    let puzzle = from_fn(moves, |&cell| cell == grid.goal())
        .with_costs(|_, &cost, _| cost)
        .with_estimate(|&cell| grid.estimate(cell));
    let limits = [
        (Search::new().max_depth(40), Limit::Depth(40)),
        (Search::new().max_states(999), Limit::States(999)),
        (Search::new().max_memory(300_000), Limit::Memory(300_000)),
        (Search::new().on_progress(|_| std::ops::ControlFlow::Break(())), Limit::Cancelled),
    ];
    for (search, limit) in limits {
        let nearest = search.cheapest_or_nearest(&puzzle, CORNER).unwrap();
        assert_eq!(nearest.limit, Some(limit));
        assert!(!nearest.is_goal);
        assert!(grid.estimate(*nearest.states.last().unwrap()) < grid.estimate(CORNER) - 10);
        assert_eq!(nearest.cost, nearest.moves.iter().sum());
        for (pair, &cost) in nearest.states.windows(2).zip(&nearest.moves) {
            assert!(grid.next(pair[0]).contains(&(pair[1], cost)));
        }
    }
}

#[test]
fn a_limit_on_cost_that_is_negative_or_nan_is_an_error() {
    let line = from_fn(|&n: &u8| [((), n + 1)], |&n| n == 2).with_costs(|_, _, _| 1.0);
    for most in [-1.0, f64::NAN] {
        let stopped = Search::new().max_cost(most).cheapest(&line, 0).unwrap_err();
        assert_eq!(stopped.limit(), Limit::InvalidCost);
    }
}

#[test]
fn a_unit_goes_as_far_towards_the_goal_as_it_can_afford() {
    let grid = Grid::open(300, Steps::Level);
    let moves = |&cell: &Cell| grid.next(cell).into_iter().map(|(next, _)| ((), next));
    let puzzle = from_fn(moves, |&cell| cell == grid.goal())
        .with_costs(|_, _, _| 1)
        .with_estimate(|&cell| grid.estimate(cell));
    for (search, limit) in
        [(Search::new(), Limit::Cost), (Search::new().max_states(1000), Limit::States(1000))]
    {
        let nearest = search.max_cost(200).cheapest_or_nearest(&puzzle, CORNER).unwrap();
        assert_eq!(grid.estimate(*nearest.states.last().unwrap()), grid.estimate(CORNER) - 200);
        assert_eq!(nearest.cost, 200);
        assert_eq!(nearest.limit, Some(limit));
    }
}

#[test]
fn a_state_within_the_depth_whose_cost_overflows_is_an_error() {
    let line =
        from_fn(|&x: &u32| [(200u8, x + 1), (1, x + 10)], |_| false).with_costs(|_, &cost, _| cost);
    let stopped = Search::new().max_depth(2).costs_from(&line, [0]).unwrap_err();
    assert_eq!(stopped.limit(), Limit::CostOverflow);
    assert_eq!(Search::new().max_depth(1).costs_from(&line, [0]).unwrap().get(&1), Some(200));
}

#[test]
fn under_a_limit_on_depth_a_dearer_path_that_is_short_enough_wins() {
    let tied = Roads::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 2)], &[2]);
    let past_a_dead_end = Roads::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1), (0, 4, 10)], &[4]);
    for (roads, depth, road, cost) in [(tied, 1, 2, 2), (past_a_dead_end, 2, 3, 10)] {
        let found = Search::new().max_depth(depth).cheapest(&roads, START).unwrap();
        assert_eq!(found.outcome.moves().unwrap(), [road]);
        assert_eq!(found.cost, Some(cost));
    }
}
