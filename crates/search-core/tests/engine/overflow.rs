//! Sums that are too large for their type, and costs that stand for a wall.

use search_core::quick::{self, Finder};
use search_core::{Limit, Search, from_fn};

use crate::panic_of;

const TOO_LARGE: &str = "a sum of costs is too large for their type";

/// The path from 0 to 30 would cost 270.
fn onward(&number: &usize) -> Option<(usize, u8)> {
    (number < 99).then_some((number + 1, 9))
}

fn is_thirty(&number: &usize) -> bool {
    number == 30
}

#[test]
fn quick_panics_where_an_overflow_has_hidden_a_state() {
    let backward = |&number: &usize| number.checked_sub(1).map(|before| (before, 9));
    let messages = [
        panic_of(|| quick::dijkstra(&0, onward, is_thirty)),
        panic_of(|| quick::astar(&0, onward, |_| 1, is_thirty)),
        panic_of(|| quick::idastar(&0, onward, |_| 1, is_thirty)),
        panic_of(|| quick::astar_bag_collect(&0, onward, |_| 1, is_thirty)),
        panic_of(|| quick::dijkstra_bidirectional(&0, &30, onward, backward)),
        panic_of(|| quick::dijkstra_all(&0, onward)),
        panic_of(|| quick::dijkstra_partial(&0, onward, is_thirty)),
        panic_of(|| quick::dijkstra_reach(&0, onward).count()),
        panic_of(|| Finder::new(100, |&number| number).dijkstra(&0, onward, is_thirty)),
    ];
    assert_eq!(messages, [TOO_LARGE; 9]);
}

#[test]
fn a_beam_stops_where_an_overflow_has_hidden_a_state() {
    let line = from_fn(|&n: &usize| [((), n + 1)], is_thirty).with_costs(|_, _, _| 9u8);
    assert_eq!(Search::new().beam(&line, 0, 5).unwrap_err().limit(), Limit::CostOverflow);
}

#[test]
fn an_overflow_on_the_way_to_a_state_that_is_known_does_no_harm() {
    let there_and_back = |&number: &usize| [(1 - number, 200u8)];
    assert_eq!(quick::dijkstra(&0, there_and_back, is_thirty), None);
    assert_eq!(quick::dijkstra_all(&0, there_and_back).len(), 1);
    assert_eq!(quick::dijkstra_reach(&0, there_and_back).count(), 2);
    assert_eq!(Finder::new(2, |&number| number).dijkstra(&0, there_and_back, is_thirty), None);
}

#[test]
fn a_move_of_infinite_cost_is_none() {
    let next = |&n: &usize| [(n + 1, if n == 2 { f64::INFINITY } else { 1.0 })];
    assert_eq!(quick::dijkstra(&0, next, is_thirty), None);
    assert_eq!(quick::idastar(&0, next, |_| 0.0, is_thirty), None);
    assert_eq!(quick::dijkstra_all(&0, next).len(), 2);
    assert_eq!(Finder::new(4, |&number| number).dijkstra(&0, next, is_thirty), None);

    let moves = |n: &usize| next(n).map(|(to, cost)| (cost, to));
    let line = from_fn(moves, is_thirty).with_costs(|_, &cost, _| cost);
    let search = Search::new();
    assert_eq!(search.cheapest(&line, 0).unwrap().cost, None);
    assert_eq!(search.cheapest_by_deepening(&line, 0).unwrap().cost, None);
    assert_eq!(search.cheapest_paths(&line, 0).unwrap().cost(), None);
    assert_eq!(search.cheapest_or_nearest(&line, 0).unwrap().limit, None);
    assert_eq!(search.beam(&line, 0, 5).unwrap().moves(), None);
    assert_eq!(search.costs_from(&line, [0]).unwrap().iter().count(), 3);
}

#[test]
fn the_greatest_estimate_marks_a_dead_end() {
    let estimate = |&n: &usize| if n == 2 { u8::MAX } else { 0 };
    assert_eq!(quick::astar(&0, onward, estimate, is_thirty), None);
    assert_eq!(quick::idastar(&0, onward, estimate, is_thirty), None);
    assert_eq!(Finder::new(4, |&number| number).astar(&0, onward, estimate, is_thirty), None);

    let line = from_fn(|&n: &usize| [((), n + 1)], is_thirty)
        .with_costs(|_, _, _| 9)
        .with_estimate(estimate);
    let search = Search::new();
    assert_eq!(search.cheapest(&line, 0).unwrap().cost, None);
    assert_eq!(search.cheapest_by_deepening(&line, 0).unwrap().cost, None);
    assert_eq!(search.cheapest_paths(&line, 0).unwrap().cost(), None);
    assert_eq!(search.cheapest_or_nearest(&line, 0).unwrap().limit, None);
    assert_eq!(search.beam(&line, 0, 5).unwrap().moves(), None);
}
