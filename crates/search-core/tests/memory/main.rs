//! The memory limit, against what the allocator really hands out. It is a program of its own, since
//! the allocator counts every thread.

mod allocator;
mod space;

use allocator::{alone, with_peak};
use search_core::{Limit, Search, Stopped, Store, from_fn};
use space::{Boxed, Node, Shape, Space};

const MIB: usize = 1 << 20;
const STORES: [Store; 3] = [Store::Auto, Store::Hashed, Store::Dense];
const TREES: [Shape; 3] = [Shape::Even, Shape::Uneven, Shape::Star];

/// A method of `Search`.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Solve,
    ShortestPaths,
    SolveBetween,
    ShortestPathsBetween,
    Census,
    CensusFromEveryNode,
    DistanceTable,
    Cheapest,
    CheapestPaths,
    CheapestByDeepening,
}

const BREADTH_FIRST: [Kind; 6] = [
    Kind::Solve,
    Kind::ShortestPaths,
    Kind::SolveBetween,
    Kind::ShortestPathsBetween,
    Kind::Census,
    Kind::DistanceTable,
];
const WITH_COSTS: [Kind; 3] = [Kind::Cheapest, Kind::CheapestPaths, Kind::CheapestByDeepening];

/// Runs one `kind` of search, and drops its answer.
fn run<N: Node>(kind: Kind, space: &Space<N>, search: &Search) -> Result<(), Stopped> {
    let start = N::new(0);
    let goal = N::new(space.last);
    match kind {
        Kind::Solve => search.solve(space, start).map(drop),
        Kind::ShortestPaths => search.shortest_paths(space, [start]).map(drop),
        Kind::SolveBetween => search.solve_between(space, start, goal).map(drop),
        Kind::ShortestPathsBetween => search.shortest_paths_between(space, start, goal).map(drop),
        Kind::Census => search.clone().keep_farthest(usize::MAX).census(space, [start]).map(drop),
        Kind::CensusFromEveryNode => search.census(space, (0..space.last).map(N::new)).map(drop),
        Kind::DistanceTable => search.distance_table(space, [goal]).solve(start).map(drop),
        Kind::Cheapest => search.cheapest(space, start).map(drop),
        Kind::CheapestPaths => search.cheapest_paths(space, start).map(drop),
        Kind::CheapestByDeepening => search.cheapest_by_deepening(space, start).map(drop),
    }
}

/// Requires `search` to keep the manual's bound, of 1.25 times the limit and 20 MB. Those 20 MB cover 64
/// threads and the program itself, so far less must do here.
fn assert_bound(limit: usize, what: &str, search: impl FnOnce() -> Result<(), Stopped>) {
    let (ending, peak) = with_peak(search);
    if let Err(stopped) = ending {
        assert_eq!(stopped.limit(), Limit::Memory(limit), "{what}");
    }
    assert!(peak <= limit + limit / 4 + 3 * MIB, "{what} took {peak} bytes");
}

fn assert_bound_of_each<N: Node>(kinds: &[Kind], space: &Space<N>, search: Search, limit: usize) {
    let search = search.max_memory(limit);
    for &kind in kinds {
        let what = format!("{kind:?} of {:?} by {search:?}", space.shape);
        assert_bound(limit, &what, || run(kind, space, &search));
    }
}

fn assert_bound_in_every_mode<N: Node>(kinds: &[Kind], space: &Space<N>, limit: usize) {
    for store in STORES {
        for threads in [1, 2] {
            assert_bound_of_each(kinds, space, Search::new().store(store).threads(threads), limit);
        }
    }
}

#[test]
fn the_bound_holds_however_uneven_the_branching() {
    let _alone = alone();
    for shape in TREES {
        assert_bound_in_every_mode(&BREADTH_FIRST, &Space::<u64>::new(shape, 2_400_000), 2 * MIB);
    }
}

#[test]
fn the_bound_holds_for_millions_of_starts() {
    let _alone = alone();
    let space = Space::<u64>::new(Shape::Even, 2_400_000);
    assert_bound_in_every_mode(&[Kind::CensusFromEveryNode], &space, MIB);
}

#[test]
fn the_bound_holds_for_states_on_the_heap() {
    let _alone = alone();
    for shape in TREES {
        assert_bound_in_every_mode(&BREADTH_FIRST, &Space::<Boxed>::new(shape, 400_000), 6 * MIB);
    }
}

#[test]
fn the_bound_holds_while_paths_are_traced() {
    let _alone = alone();
    let one_long_path = Space::<Boxed>::new(Shape::Chain, 90_000);
    assert_bound_in_every_mode(&BREADTH_FIRST, &one_long_path, 13 * MIB);
    let many_paths = Space::<u64>::new(Shape::Lattice(400), 160_000);
    assert_bound_in_every_mode(&BREADTH_FIRST, &many_paths, 4 * MIB);
}

#[test]
fn the_bound_holds_with_costs() {
    let _alone = alone();
    for shape in [Shape::Uneven, Shape::Star, Shape::Chain] {
        let plain = Space::<u64>::new(shape, 1_000_000);
        assert_bound_of_each(&WITH_COSTS, &plain, Search::new(), 4 * MIB);
        let boxed = Space::<Boxed>::new(shape, 400_000);
        assert_bound_of_each(&WITH_COSTS, &boxed, Search::new(), 4 * MIB);
    }
}

#[test]
fn closures_can_state_their_heap_bytes() {
    let _alone = alone();
    let children = |state: &Vec<u32>| [0, 1].map(|bit| ((), vec![2 * state[0] + bit; 100]));
    let puzzle = from_fn(children, |_| false).with_heap_bytes(|state| size_of_val(&state[..]));
    let search = Search::new().max_memory(16 * MIB);
    assert_bound(16 * MIB, "closures", || search.solve(&puzzle, vec![1; 100]).map(drop));
}

/// Whether the search finishes under each of many limits, which rise from 8 KB to 2 MB by about 4%.
fn finishes_as_limit_rises(kind: Kind, space: &Space<u64>, store: Store) -> Vec<bool> {
    let mut finishes = Vec::new();
    let mut limit = 8000;
    while limit < 2 * MIB {
        let search = Search::new().store(store).max_memory(limit);
        finishes.push(run(kind, space, &search).is_ok());
        limit += limit / 24;
    }
    finishes
}

#[test]
fn a_larger_limit_never_stops_what_a_smaller_one_answers() {
    let _alone = alone();
    let spaces = [
        Space::new(Shape::Chain, 1500).with_ranks(1 << 19),
        Space::new(Shape::Lattice(50), 2500),
        Space::new(Shape::Even, 12_000).with_ranks(1 << 18),
    ];
    for space in &spaces {
        for store in STORES {
            for kind in BREADTH_FIRST {
                let finishes = finishes_as_limit_rises(kind, space, store);
                let what = format!("{kind:?} of {:?} in {store:?}: {finishes:?}", space.shape);
                // Every `false` must come before every `true`.
                assert!(finishes.is_sorted(), "{what}");
                assert!(finishes.contains(&true), "{what}");
            }
        }
    }
}
