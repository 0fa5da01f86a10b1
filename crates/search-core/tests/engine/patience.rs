//! Puzzles that take much time or much stack for one state.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use search_core::{Limit, Search, Stopped, from_fn};

/// A layer of so many states is shared among threads.
const WIDE: u32 = 1 << 17;

/// The start leads to a wide layer, whose states lead nowhere.
fn fan(state: u32) -> impl Iterator<Item = ((), u32)> {
    let successors = if state == 0 { WIDE } else { 0 };
    (1..=successors).map(|next| ((), next))
}

/// The states are counted and not timed. A sleep is never too short, so a busy machine gives fewer.
#[test]
fn a_timeout_is_noticed_within_a_few_slow_states() {
    const TIMEOUT: Duration = Duration::from_millis(2);
    let expanded = AtomicUsize::new(0);
    let slowly = |&n: &u64| {
        expanded.fetch_add(1, Ordering::Relaxed);
        thread::sleep(Duration::from_millis(1));
        (0..50).map(move |step| ((), n.wrapping_mul(50).wrapping_add(step)))
    };
    let puzzle = from_fn(slowly, |_| false).with_predecessors(|&n| [n + 1]).with_costs(|_, _, _| 1);
    let search = Search::new().timeout(TIMEOUT);
    let assert_soon = |name: &str, limit: Option<Limit>| {
        assert_eq!(limit, Some(Limit::Time(TIMEOUT)), "{name}");
        let states = expanded.swap(0, Ordering::Relaxed);
        assert!(states <= 5, "{name} expanded {states}");
    };
    let limit = |stopped: Option<Stopped>| stopped.map(|stopped| stopped.limit());

    assert_soon("solve", limit(search.solve(&puzzle, 1).err()));
    assert_soon("census", limit(search.census(&puzzle, [1]).err()));
    assert_soon("shortest_paths", limit(search.shortest_paths(&puzzle, [1]).err()));
    assert_soon("cheapest", limit(search.cheapest(&puzzle, 1).err()));
    assert_soon("cheapest_paths", limit(search.cheapest_paths(&puzzle, 1).err()));
    assert_soon("deepening", limit(search.cheapest_by_deepening(&puzzle, 1).err()));
    assert_soon("costs_from", limit(search.costs_from(&puzzle, [1]).err()));
    assert_soon("beam", limit(search.beam(&puzzle, 1, 1000).err()));
    assert_soon("nearest", search.cheapest_or_nearest(&puzzle, 1).unwrap().limit);
}

#[inline(never)]
fn use_three_megabytes_of_stack() {
    black_box(&mut [0u8; 3 << 20]);
}

#[test]
fn a_worker_has_the_stack_of_a_main_thread() {
    let has_run_on_a_worker = AtomicBool::new(false);
    let successors = |&state: &u32| {
        let is_worker = rayon::current_thread_index().is_some();
        if is_worker && !has_run_on_a_worker.swap(true, Ordering::Relaxed) {
            use_three_megabytes_of_stack();
        }
        fan(state)
    };
    let census = Search::new().threads(2).census(&from_fn(successors, |_| false), [0]).unwrap();
    assert_eq!(census.layers(), [1, WIDE.into()]);
    assert_eq!(has_run_on_a_worker.into_inner(), crate::HAS_THREADS);
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller() {
    // Each crew has its trial on some of these.
    for fatal in (1..WIDE).step_by(WIDE as usize / 16) {
        let successors =
            |&state: &u32| if state == fatal { panic!("on purpose") } else { fan(state) };
        let puzzle = from_fn(successors, |_| false);
        assert_eq!(crate::panic_of(|| Search::new().threads(3).census(&puzzle, [0])), "on purpose");
    }
}

/// Martelli's graph, in which an estimate that is not consistent makes A* expand `n` states about 2ⁿ times.
#[test]
fn a_state_that_is_opened_again_counts_again() {
    const NODES: u32 = 40;
    let roads = |&from: &u32| (0..from).map(move |to| ((), to));
    let cost = |&from: &u32, _: &(), &to: &u32| match (from, to) {
        (1, 0) => 1 << (NODES + 2),
        (_, 0) => 1 << (NODES + 3),
        _ => (1u64 << (from - 2)) + u64::from(from - to) - (1 << (to - 1)),
    };
    let estimate =
        |&node: &u32| if node <= 1 { 0 } else { (1u64 << (node - 1)) + 2 * u64::from(node) - 3 };
    let puzzle = from_fn(roads, |&node| node == 0).with_costs(cost).with_estimate(estimate);
    let stopped = Search::new().max_states(1000).cheapest(&puzzle, NODES).unwrap_err();
    assert_eq!(stopped.limit(), Limit::States(1000));
}
