//! Faults that search libraries are known to have had, each in every mode.

use std::sync::atomic::{AtomicU32, Ordering};

use search_core::{
    Limit, Predecessors, Puzzle, Ranking, Search, Stopped, Structure, audit, from_fn,
};

use crate::graph::{Graph, modes};

/// The least path from node 0 to the goal, by each way of finding it.
fn answers(graph: &Graph, search: &Search) -> [Result<Option<Vec<usize>>, Stopped>; 5] {
    let goal = graph.goals[0];
    [
        search.solve(graph, 0).map(|outcome| outcome.into_moves()),
        search.solve_between(graph, 0, goal).map(|outcome| outcome.into_moves()),
        search.distance_table(graph, [goal]).solve(0).map(|outcome| outcome.into_moves()),
        search.shortest_paths(graph, [0]).map(|paths| paths.iter().next()),
        search.shortest_paths_between(graph, 0, goal).map(|paths| paths.iter().next()),
    ]
}

/// The same graph, with so many dead ends beside the start that threads expand the next layer. A dead
/// end is a last move, so every path stays as it was.
fn widened(graph: &Graph) -> Graph {
    const DEAD_ENDS: u32 = 40_000;
    let nodes = graph.leaving.len() as u32;
    let mut edges = Vec::new();
    for (leaving, from) in graph.leaving.iter().zip(0..) {
        edges.extend(leaving.iter().map(|&to| (from, to)));
    }
    edges.extend((nodes..nodes + DEAD_ENDS).map(|dead_end| (0, dead_end)));
    Graph { structure: graph.structure, ..Graph::new(nodes + DEAD_ENDS, edges, graph.goals[0]) }
}

/// As [`assert_paths`], and again on the [`widened`] graph.
fn assert_paths_also_on_threads(graph: &Graph, expected: &[&[usize]]) {
    assert_paths(graph, expected);
    let wide = widened(graph);
    assert_paths(&wide, expected);
    let threads_started = wide.workers.into_inner() != 0;
    let expands_wide_layer = expected[0].len() > 1;
    assert_eq!(threads_started, expands_wide_layer && crate::HAS_THREADS);
}

/// In every mode, the shortest paths from node 0 are just those `expected`, in that order.
fn assert_paths(graph: &Graph, expected: &[&[usize]]) {
    for search in modes() {
        for answer in answers(graph, &search) {
            assert_eq!(answer.unwrap().as_deref(), expected.first().copied(), "{search:?}");
        }
        for paths in [
            search.shortest_paths(graph, [0]),
            search.shortest_paths_between(graph, 0, graph.goals[0]),
        ] {
            let paths = paths.unwrap();
            assert_eq!(paths.count(), expected.len().into());
            assert_eq!(paths.iter().collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_start_that_is_the_goal_takes_no_moves() {
    assert_paths_also_on_threads(&Graph::new(2, [(0, 1), (1, 0)], 0), &[&[]]);
}

#[test]
fn a_long_chain_has_one_path() {
    for structure in [Structure::General, Structure::Graded] {
        let graph = Graph { structure, ..Graph::chain(100_000) };
        assert_paths(&graph, &[&vec![0; 99_999]]);
        for search in modes() {
            assert_eq!(search.census(&graph, [0]).unwrap().layers(), vec![1; 100_000]);
        }
    }
}

#[test]
fn a_self_loop_adds_no_path() {
    assert_paths_also_on_threads(&Graph::new(3, [(0, 1), (1, 1), (1, 2)], 2), &[&[0, 1]]);
}

#[test]
fn two_moves_to_one_state_are_two_paths() {
    assert_paths_also_on_threads(&Graph::new(2, [(0, 1), (0, 1)], 1), &[&[0], &[1]]);
}

#[test]
fn a_depth_limit_stops_and_keeps_the_layers() {
    let graph = Graph::chain(4);
    for search in modes() {
        let search = search.max_depth(2);
        for answer in answers(&graph, &search) {
            assert_eq!(answer.unwrap_err().limit(), Limit::Depth(2));
        }
        let stopped_census = search.census(&graph, [0]).unwrap_err();
        let stopped_solve = search.solve(&graph, 0).unwrap_err();
        for stopped in [stopped_census, stopped_solve] {
            assert_eq!(stopped.layers(), [1, 1, 1]);
            assert_eq!(stopped.stats().depth(), 2);
            assert_eq!(stopped.stats().states(), 3);
        }
    }
}

#[test]
fn a_depth_limit_that_is_just_enough_stops_nothing() {
    let goal_apart = Graph::new(4, [(0, 1), (1, 2)], 3);
    for search in modes() {
        let search = search.max_depth(2);
        for answer in answers(&Graph::chain(3), &search) {
            assert_eq!(answer.unwrap(), Some(vec![0, 0]));
        }
        assert_eq!(search.census(&Graph::chain(3), [0]).unwrap().layers(), [1, 1, 1]);
        assert_eq!(search.solve(&goal_apart, 0).unwrap().moves(), None);
    }
}

#[test]
fn a_one_way_cycle_is_counted_once() {
    let cycle = Graph::new(3, [(0, 1), (1, 2), (2, 0)], 0);
    for search in modes() {
        assert_eq!(search.census(&cycle, [0]).unwrap().layers(), [1, 1, 1]);
    }
}

/// Seven nodes in a ring, with edges both ways. From node 0 to the goal, node 3, it is three moves one way
/// round and four the other. A node lists its two edges in the other order if its bit of `reversed` is set.
fn ring_of_seven(reversed: u32) -> Graph {
    let edges = [(0, 1), (1, 2), (2, 3), (0, 4), (4, 5), (5, 6), (6, 3)];
    let both_ways = edges.into_iter().flat_map(|(from, to)| [(from, to), (to, from)]);
    let mut graph = Graph::new(7, both_ways, 3);
    for node in 0..7 {
        if reversed & (1 << node) != 0 {
            graph.leaving[node].reverse();
            graph.entering[node].reverse();
        }
    }
    graph
}

fn move_between(graph: &Graph, from: usize, to: u32) -> usize {
    graph.leaving[from].iter().position(|&next| next == to).unwrap()
}

#[test]
fn the_sides_do_not_settle_for_the_first_meeting() {
    for reversed in 0..1 << 7 {
        let graph = ring_of_seven(reversed);
        let short_way = [(0, 1), (1, 2), (2, 3)].map(|(from, to)| move_between(&graph, from, to));
        // A widened graph is slow to search, so only two of the orders get one.
        if reversed % 64 == 63 {
            assert_paths_also_on_threads(&graph, &[&short_way]);
        } else {
            assert_paths(&graph, &[&short_way]);
        }
    }
}

/// Counts up from 0 for ever. The negative numbers down to -5 lead only to -1.
struct Endless;

impl Puzzle for Endless {
    type State = i64;
    type Move = ();

    fn successors(&self, &number: &i64, mut emit: impl FnMut((), i64)) {
        if number >= 0 {
            emit((), number + 1);
        } else if (-5..-1).contains(&number) {
            emit((), -1);
        }
    }

    fn is_goal(&self, _: &i64) -> bool {
        false
    }
}

impl Predecessors for Endless {
    fn predecessors(&self, &number: &i64, mut emit: impl FnMut(i64)) {
        if number > 0 {
            emit(number - 1);
        } else if number == -1 {
            for before in -5..-1 {
                emit(before);
            }
        }
    }
}

#[test]
fn a_goal_that_nothing_leads_to_ends_an_endless_search() {
    for search in modes() {
        let search = search.max_depth(100);
        for goal in [-9, -1] {
            assert_eq!(search.solve_between(&Endless, 0, goal).unwrap().moves(), None);
            assert_eq!(search.shortest_paths_between(&Endless, 0, goal).unwrap().length(), None);
        }
    }
}

#[test]
fn a_huge_range_costs_nothing_if_little_of_it_is_reached() {
    for rank_count in [1 << 32, u64::MAX] {
        let graph = Graph { rank_count, ..Graph::chain(10) };
        let census = Search::new().census(&graph, [0]).unwrap();
        assert_eq!(census.total(), 10);
        assert!(census.stats().peak_memory() < 10_000);
        for answer in answers(&graph, &Search::new().max_memory(10_000)) {
            assert_eq!(answer.unwrap(), Some(vec![0; 9]));
        }
    }
}

/// Ten switches. A move flips one, unless that leads to a wall.
struct Switches;

/// 27 of the 1,024 states are walls.
fn is_wall(state: u64) -> bool {
    state % 37 == 36
}

impl Puzzle for Switches {
    type State = u64;
    type Move = ();

    fn successors(&self, state: &u64, mut emit: impl FnMut((), u64)) {
        self.predecessors(state, |next| emit((), next));
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn structure(&self) -> Structure {
        Structure::Reversible
    }

    fn ranking(&self) -> Option<&impl Ranking<u64>> {
        Some(self)
    }
}

impl Predecessors for Switches {
    fn predecessors(&self, state: &u64, mut emit: impl FnMut(u64)) {
        for switch in 0..10 {
            let flipped = state ^ (1 << switch);
            if !is_wall(flipped) {
                emit(flipped);
            }
        }
    }
}

impl Ranking<u64> for Switches {
    fn rank_count(&self) -> u64 {
        1024
    }

    fn rank(&self, &state: &u64) -> u64 {
        state
    }

    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

#[test]
fn a_wall_is_not_reached_by_its_own_moves() {
    audit(&Switches, 0, 1024).unwrap();
    for search in modes() {
        assert_eq!(search.census(&Switches, [0]).unwrap().total(), 997);
        let mut table = search.distance_table(Switches, [0]);
        table.complete().unwrap();
        for state in 0..1024 {
            assert_eq!(table.get(&state).is_none(), is_wall(state));
        }
    }
}

/// Counts up to 5, but gives no moves once it has been asked five times.
fn with_a_budget(asked: &AtomicU32) -> impl Puzzle<State = u32, Move = ()> {
    let successor = |&number: &u32| {
        let earlier_calls = asked.fetch_add(1, Ordering::Relaxed);
        if earlier_calls < 5 { Some(((), number + 1)) } else { None }
    };
    from_fn(successor, |&number| number == 5)
}

#[test]
#[should_panic(expected = "the same successors on every call")]
fn moves_that_change_are_named_by_a_search_for_one_path() {
    let _ = Search::new().solve(&with_a_budget(&AtomicU32::new(0)), 0);
}

#[test]
#[should_panic(expected = "the same successors on every call")]
fn moves_that_change_are_named_by_a_search_for_all_paths() {
    let _ = Search::new().shortest_paths(&with_a_budget(&AtomicU32::new(0)), [0]);
}
