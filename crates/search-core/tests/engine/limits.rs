//! Limits stop a search, also inside a layer, and say so.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use search_core::{Limit, Puzzle, Search, Store, from_fn};

use crate::graph::{Graph, modes};

fn binary_tree() -> impl Puzzle<State = u64, Move = ()> {
    from_fn(|&node: &u64| [((), 2 * node), ((), 2 * node + 1)], |_| false)
}

/// One node, then one layer of all the others, each of which loops.
fn star(nodes: u32) -> Graph {
    Graph {
        goals: Vec::new(),
        ..Graph::new(nodes, (1..nodes).flat_map(|node| [(0, node), (node, node)]), 0)
    }
}

#[test]
fn the_memory_limit_is_mostly_used() {
    for (threads, limit) in [(1, 0), (1, 100_000), (1, 9_000_000), (3, 9_000_000)] {
        let stopped =
            Search::new().threads(threads).max_memory(limit).solve(&binary_tree(), 1).unwrap_err();
        assert_eq!(stopped.limit(), Limit::Memory(limit));
        assert!(stopped.stats().peak_memory() <= limit);
        assert!(stopped.stats().states() as usize >= limit / 24, "{stopped}");
        assert!(stopped.layers().iter().zip(0..).all(|(&size, depth)| size == 1 << depth));
    }
}

#[test]
fn heap_memory_counts_when_the_puzzle_reports_it() {
    struct Heavy;
    impl Puzzle for Heavy {
        type State = Vec<u32>;
        type Move = ();
        fn successors(&self, state: &Vec<u32>, mut emit: impl FnMut((), Vec<u32>)) {
            emit((), vec![state[0] + 1; 250]);
        }
        fn is_goal(&self, _: &Vec<u32>) -> bool {
            false
        }
        fn heap_bytes(&self, state: &Vec<u32>) -> usize {
            4 * state.len()
        }
    }
    let stopped = Search::new().max_memory(100_000).solve(&Heavy, vec![0; 250]).unwrap_err();
    assert!((90..=100).contains(&stopped.stats().states()), "{stopped}");
}

#[test]
fn bitsets_that_cannot_be_had_are_a_result() {
    let graph = Graph { rank_count: u64::MAX, ..star(3) };
    let dense = Search::new().store(Store::Dense);
    for (search, limit) in
        [(dense.clone(), Limit::Allocation), (dense.max_memory(1 << 20), Limit::Memory(1 << 20))]
    {
        assert_eq!(search.census(&graph, [0]).unwrap_err().limit(), limit);
        assert_eq!(search.solve(&graph, 0).unwrap_err().limit(), limit);
    }
}

#[test]
fn time_and_cancelling_are_noticed_inside_a_layer() {
    let graph = star(100_000);
    for search in modes() {
        let stopped = search.clone().timeout(Duration::ZERO).census(&graph, [0]).unwrap_err();
        assert_eq!(stopped.limit(), Limit::Time(Duration::ZERO));

        // Only the last layer is long enough for this many reports.
        let reports = Arc::new(AtomicUsize::new(0));
        let cancelling = search.on_progress(move |stats| {
            match reports.fetch_add(stats.depth(), Ordering::Relaxed) % 1000 {
                10 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        let stopped = cancelling.census(&graph, [0]).unwrap_err();
        assert_eq!(
            (stopped.limit(), stopped.layers()),
            (Limit::Cancelled, &[1, 99_999][..]),
            "{cancelling:?}"
        );
    }
}

#[test]
fn a_table_answers_again_after_a_stop() {
    let chain = Graph::new(5, (1..5).map(|node| (node - 1, node)), 4);
    for search in modes() {
        let mut table = search.max_depth(2).distance_table(&chain, [4]);
        assert_eq!(table.distance(&0).unwrap_err().limit(), Limit::Depth(2));
        assert_eq!(table.get(&1), None);
        assert_eq!(table.distance(&2).unwrap(), Some(2));
    }
}

#[test]
fn a_table_searches_no_layer_twice() {
    let asked = AtomicUsize::new(0);
    let chain = from_fn(|&node: &u32| [((), node - 1)], |_| false).with_predecessors(|&node| {
        asked.fetch_add(1, Ordering::Relaxed);
        [node + 1]
    });
    let mut table = Search::new().distance_table(chain, [0]);
    let cost =
        |start| (table.solve(start).unwrap().stats().states(), asked.swap(0, Ordering::Relaxed));
    assert_eq!([2, 1, 5].map(cost), [(3, 2), (0, 0), (3, 3)]);
}

#[test]
fn a_limit_on_states_is_exact() {
    let graph = Graph { goals: vec![70_000], ..star(100_000) };
    for search in modes() {
        let within = |states| search.clone().max_states(states);
        assert_eq!(within(70_001).solve(&graph, 0).unwrap().stats().states(), 70_001);
        assert_eq!(within(70_000).solve(&graph, 0).unwrap_err().limit(), Limit::States(70_000));
        assert_eq!(within(100_000).census(&graph, [0]).unwrap().total(), 100_000);
        assert_eq!(within(99_999).census(&graph, [0]).unwrap_err().layers(), [1]);
    }
}

#[test]
fn a_stop_while_bitsets_are_cleared_keeps_the_finished_layers() {
    let graph = Graph {
        rank_count: 1 << 26,
        ..Graph::new(20_000, (1..20_000).map(|node| (node - 1, node)), 0)
    };
    let once_dense = Search::new().on_progress(|stats| match stats.peak_memory() > 1 << 22 {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    let stopped = once_dense.census(&graph, [0]).unwrap_err();
    assert_eq!((stopped.layers(), stopped.stats().depth()), (&[1; 16_385][..], 16_384));
}

#[test]
fn a_nested_search_shares_the_limits_of_its_run() {
    let (graph, mut meter) = (star(1000), Search::new().max_memory(100_000).meter());
    meter.hold(50_000).unwrap();
    meter.absorb(meter.nested().census(&graph, [0]).unwrap().stats());
    meter.absorb(meter.nested().census(&graph, [0]).unwrap().stats());
    assert_eq!(meter.stats().states(), 2000);
    assert!(meter.stats().peak_memory() > 54_000);
    meter.hold(49_900).unwrap();
    assert_eq!(meter.nested().solve(&graph, 0).unwrap_err().limit(), Limit::Memory(100_000));
}

#[test]
fn a_count_does_not_wrap() {
    let three_ways = from_fn(|&step: &u8| [((), step + 1); 3], |&step| step == 100);
    let count = Search::new().shortest_paths(&three_ways, [0]).unwrap().count();
    assert_eq!(count, search_core::BigUint::from(3u8).pow(100));
}

#[test]
fn a_table_can_share_the_clock_of_a_longer_run() {
    let graph = Graph::new(5000, (1..5000).map(|node| (node, node - 1)), 0);
    let limit = Duration::from_millis(1);
    let run = Search::new().meter();
    std::thread::sleep(2 * limit);
    let mut table = Search::new().timeout(limit).distance_table(&graph, [0]);
    let stopped = table.distance_within(&4999, &run).unwrap_err();
    assert_eq!(stopped.limit(), Limit::Time(limit));
    assert!(stopped.stats().elapsed() >= 2 * limit);
}
