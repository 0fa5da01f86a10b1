//! Beam search.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use proptest::prelude::*;
use search_core::{Limit, Puzzle, Search, from_fn};

use crate::costs::random_roads;
use crate::roads::{Roads, START};

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_path_of_any_beam_leads_to_a_goal(roads in random_roads(), width in 0..4usize) {
        assert_is_path_to_goal(&roads, width);
    }

    #[test]
    fn a_beam_that_drops_nothing_finds_the_fewest_moves(roads in random_roads()) {
        assert_has_fewest_moves(&roads);
    }
}

fn assert_is_path_to_goal(roads: &Roads, width: usize) {
    let outcome = Search::new().beam(roads, START, width).unwrap();
    let Some(moves) = outcome.moves() else { return };
    let mut node = START;
    for &index in moves {
        assert_eq!(roads.roads[index].from, node);
        node = roads.roads[index].to;
    }
    assert!(roads.is_goal(&node));
    assert_eq!(outcome.states().unwrap(), roads.nodes_of(moves));
}

fn assert_has_fewest_moves(roads: &Roads) {
    let outcome = Search::new().beam(roads, START, usize::MAX).unwrap();
    let fewest = roads.with_unit_costs().costs_to_goal()[usize::from(START)];
    assert_eq!(outcome.moves().map(|moves| moves.len() as i64), fewest);
}

#[test]
fn a_narrow_beam_follows_what_looks_best_and_may_miss_the_goal() {
    // The cheap road to 1 is a dead end.
    let roads = Roads::new(&[(0, 1, 1), (0, 2, 5), (2, 3, 1)], &[3]);
    assert_eq!(Search::new().beam(&roads, START, 1).unwrap().moves(), None);
    assert_eq!(Search::new().beam(&roads, START, 2).unwrap().moves().unwrap(), [1, 2]);

    let warned = roads.with_estimates(vec![0, 100]);
    assert_eq!(Search::new().beam(&warned, START, 1).unwrap().moves().unwrap(), [1, 2]);
}

#[test]
fn each_limit_stops_a_beam() {
    let endless =
        from_fn(|&n: &u64| [((), n + 1), ((), n + 1000)], |_| false).with_costs(|_, _, _| 1);
    let stopped_by = |search: Search| search.beam(&endless, 0, 10).unwrap_err().limit();
    assert_eq!(stopped_by(Search::new().max_depth(50)), Limit::Depth(50));
    assert_eq!(stopped_by(Search::new().max_states(500)), Limit::States(500));
    assert_eq!(stopped_by(Search::new().max_memory(1 << 16)), Limit::Memory(1 << 16));
    assert_eq!(stopped_by(Search::new().on_progress(|_| ControlFlow::Break(()))), Limit::Cancelled);
}

#[test]
fn the_moves_may_come_in_another_order_each_time() {
    let steps = |&n: &i32| (1..9).map(|step| (step, n + step)).collect::<HashSet<_>>();
    let line =
        from_fn(steps, |&n| n == 99).with_costs(|_, _, _| 1).with_estimate(|&n| (99 - n).abs());
    let outcome = Search::new().beam(&line, 0, 4).unwrap();
    assert_eq!(outcome.moves().unwrap().iter().sum::<i32>(), 99);
}

#[derive(Clone, PartialEq, Eq)]
struct OneHash(u8);

impl Hash for OneHash {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[test]
fn states_with_equal_hashes_are_told_apart() {
    let line = from_fn(|state: &OneHash| [((), OneHash(state.0 + 1))], |state| state.0 == 20)
        .with_costs(|_, _, _| 1);
    assert_eq!(Search::new().beam(&line, OneHash(0), 1).unwrap().moves().unwrap().len(), 20);
}
