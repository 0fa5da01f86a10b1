//! Limits stop a search, also inside a layer, and say so.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use search_core::{Limit, Puzzle, Search, Store, from_fn};

use crate::graph::{Graph, modes};

fn binary_tree() -> impl Puzzle<State = u64, Move = ()> {
    from_fn(|&node: &u64| [((), 2 * node), ((), 2 * node + 1)], |_| false)
}

/// One node, then one layer of all the others, each of which loops.
fn star(nodes: u32) -> Graph {
    let edges = (1..nodes).flat_map(|node| [(0, node), (node, node)]);
    Graph { goals: Vec::new(), ..Graph::new(nodes, edges, 0) }
}

#[test]
fn the_memory_limit_is_mostly_used() {
    for (threads, limit) in [(1, 0), (1, 100_000), (1, 9_000_000), (3, 9_000_000)] {
        let search = Search::new().threads(threads).max_memory(limit);
        let stopped = search.solve(&binary_tree(), 1).unwrap_err();
        assert_eq!(stopped.limit(), Limit::Memory(limit));
        assert!(stopped.stats().peak_memory() <= limit);
        // A state takes 8 bytes, and at most 16 in the table.
        assert!(stopped.stats().states() as usize >= limit / 24, "{stopped}");
        for (depth, &size) in stopped.layers().iter().enumerate() {
            assert_eq!(size, 1 << depth);
        }
    }
}

/// An endless chain of states that own 1,000 bytes each.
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
        size_of_val(&state[..])
    }
}

#[test]
fn heap_memory_counts_when_the_puzzle_reports_it() {
    let stopped = Search::new().max_memory(100_000).solve(&Heavy, vec![0; 250]).unwrap_err();
    assert!((90..=100).contains(&stopped.stats().states()), "{stopped}");
}

#[test]
fn bitsets_that_cannot_be_had_are_a_result() {
    let graph = Graph { rank_count: u64::MAX, ..star(3) };
    let unlimited = Search::new().store(Store::Dense);
    let limited = unlimited.clone().max_memory(1 << 20);
    for (search, limit) in [(unlimited, Limit::Allocation), (limited, Limit::Memory(1 << 20))] {
        assert_eq!(search.census(&graph, [0]).unwrap_err().limit(), limit);
        assert_eq!(search.solve(&graph, 0).unwrap_err().limit(), limit);
    }
}

#[test]
fn a_timeout_stops_every_mode() {
    let graph = star(100_000);
    for search in modes() {
        let stopped = search.timeout(Duration::ZERO).census(&graph, [0]).unwrap_err();
        assert_eq!(stopped.limit(), Limit::Time(Duration::ZERO));
    }
}

fn cancel_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

#[test]
fn cancelling_is_noticed_inside_a_layer() {
    let graph = star(100_000);
    for search in modes() {
        // A report adds its depth, so only those from the last layer count. One in a thousand cancels, so
        // that a cancel which is ignored is not made up for by the next report.
        let reports = AtomicUsize::new(0);
        let cancelling = search.on_progress(move |stats| {
            let earlier_reports = reports.fetch_add(stats.depth(), Ordering::Relaxed);
            cancel_if(earlier_reports % 1000 == 10)
        });
        let stopped = cancelling.census(&graph, [0]).unwrap_err();
        assert_eq!(stopped.limit(), Limit::Cancelled, "{cancelling:?}");
        assert_eq!(stopped.layers(), [1, 99_999], "{cancelling:?}");
    }
}

#[test]
fn a_table_answers_again_after_a_stop() {
    let chain = Graph::chain(5);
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
    for (start, new_states, expansions) in [(2, 3, 2), (1, 0, 0), (5, 3, 3)] {
        assert_eq!(table.solve(start).unwrap().stats().states(), new_states);
        assert_eq!(asked.swap(0, Ordering::Relaxed), expansions);
    }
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
    // The search moves to bitsets of 8 MB each once it has hashed more than one state in 4,096.
    let graph = Graph { rank_count: 1 << 26, ..Graph::chain(20_000) };
    let once_dense = Search::new().on_progress(|stats| cancel_if(stats.peak_memory() > 1 << 22));
    let stopped = once_dense.census(&graph, [0]).unwrap_err();
    assert_eq!(stopped.layers(), [1; 16_385]);
    assert_eq!(stopped.stats().depth(), 16_384);
}

#[test]
fn a_nested_search_shares_the_limits_of_its_run() {
    let graph = star(1000);
    let mut meter = Search::new().max_memory(100_000).meter();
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
    let limit = Duration::from_millis(50);
    let run = Search::new().meter();
    std::thread::sleep(2 * limit);
    let mut table = Search::new().timeout(limit).distance_table(&graph, [0]);
    let stopped = table.distance_within(&4999, &run).unwrap_err();
    assert_eq!(stopped.limit(), Limit::Time(limit));
}
