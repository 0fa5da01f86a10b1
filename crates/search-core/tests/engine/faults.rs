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
    let (nodes, dead_ends) = (graph.leaving.len() as u32, 40_000);
    let own =
        (0..).zip(&graph.leaving).flat_map(|(from, next)| next.iter().map(move |&to| (from, to)));
    let edges = own.chain((nodes..nodes + dead_ends).map(|dead_end| (0, dead_end)));
    Graph { structure: graph.structure, ..Graph::new(nodes + dead_ends, edges, graph.goals[0]) }
}

fn assert_all_paths(graph: &Graph, expected: &[&[usize]]) {
    assert_paths_as_given(graph, expected);
    let wide = widened(graph);
    assert_paths_as_given(&wide, expected);
    assert_eq!(wide.workers.into_inner() != 0, expected[0].len() > 1, "whether threads started");
}

fn assert_paths_as_given(graph: &Graph, expected: &[&[usize]]) {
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

fn chain(nodes: u32) -> Graph {
    Graph::new(nodes, (1..nodes).map(|node| (node - 1, node)), nodes - 1)
}

#[test]
fn a_start_that_is_the_goal_takes_no_moves() {
    assert_all_paths(&Graph::new(2, [(0, 1), (1, 0)], 0), &[&[]]);
}

#[test]
fn a_long_chain_has_one_path() {
    for structure in [Structure::General, Structure::Graded] {
        let graph = Graph { structure, ..chain(200_000) };
        assert_paths_as_given(&graph, &[&vec![0; 199_999]]);
        assert!(
            modes().all(|search| search.census(&graph, [0]).unwrap().layers() == vec![1; 200_000])
        );
    }
}

#[test]
fn a_self_loop_adds_no_path() {
    assert_all_paths(&Graph::new(3, [(0, 1), (1, 1), (1, 2)], 2), &[&[0, 1]]);
}

#[test]
fn two_moves_to_one_state_are_two_paths() {
    assert_all_paths(&Graph::new(2, [(0, 1), (0, 1)], 1), &[&[0], &[1]]);
}

#[test]
fn a_depth_limit_stops_and_keeps_the_layers() {
    for search in modes().map(|search| search.max_depth(2)) {
        assert!(
            answers(&chain(4), &search)
                .into_iter()
                .all(|answer| answer.unwrap_err().limit() == Limit::Depth(2))
        );
        for stopped in
            [search.census(&chain(4), [0]).unwrap_err(), search.solve(&chain(4), 0).unwrap_err()]
        {
            assert_eq!(
                (stopped.layers(), stopped.stats().depth(), stopped.stats().states()),
                (&[1, 1, 1][..], 2, 3)
            );
        }
    }
}

#[test]
fn a_depth_limit_that_is_just_enough_stops_nothing() {
    for search in modes().map(|search| search.max_depth(2)) {
        assert!(
            answers(&chain(3), &search)
                .into_iter()
                .all(|answer| answer.unwrap() == Some(vec![0, 0]))
        );
        assert_eq!(search.census(&chain(3), [0]).unwrap().layers(), [1, 1, 1]);
        assert_eq!(search.solve(&Graph::new(4, [(0, 1), (1, 2)], 3), 0).unwrap().moves(), None);
    }
}

#[test]
fn a_one_way_cycle_is_counted_once() {
    let cycle = Graph::new(3, [(0, 1), (1, 2), (2, 0)], 0);
    assert!(modes().all(|search| search.census(&cycle, [0]).unwrap().layers() == [1, 1, 1]));
}

#[test]
fn the_sides_do_not_settle_for_the_first_meeting() {
    let [s, a, c, t, b, e, d] = [0, 1, 2, 3, 4, 5, 6];
    let edges = [(s, a), (a, c), (c, t), (s, b), (b, e), (e, d), (d, t)];
    for order in 0..1 << 7 {
        let mut graph = Graph::new(7, edges.into_iter().flat_map(|(x, y)| [(x, y), (y, x)]), t);
        for node in (0..7).filter(|node| order >> node & 1 == 1) {
            graph.leaving[node].reverse();
            graph.entering[node].reverse();
        }
        let edge = |from: u32, to| {
            graph.leaving[from as usize].iter().position(|&next| next == to).unwrap()
        };
        let assert = if order % 64 == 63 { assert_all_paths } else { assert_paths_as_given };
        assert(&graph, &[&[edge(s, a), edge(a, c), edge(c, t)]]);
    }
}

/// Counts up from 0 for ever. The negative numbers down to -5 lead only to -1.
struct Endless;

impl Puzzle for Endless {
    type State = i64;
    type Move = ();

    fn successors(&self, &number: &i64, mut emit: impl FnMut((), i64)) {
        if number >= 0 || (-5..-1).contains(&number) {
            emit((), if number >= 0 { number + 1 } else { -1 });
        }
    }

    fn is_goal(&self, _: &i64) -> bool {
        false
    }
}

impl Predecessors for Endless {
    fn predecessors(&self, &number: &i64, emit: impl FnMut(i64)) {
        match number {
            -1 => -5..-1,
            1.. => number - 1..number,
            _ => 0..0,
        }
        .for_each(emit);
    }
}

#[test]
fn a_goal_that_nothing_leads_to_ends_an_endless_search() {
    for search in modes().map(|search| search.max_depth(100)) {
        for goal in [-9, -1] {
            assert_eq!(search.solve_between(&Endless, 0, goal).unwrap().moves(), None);
            assert_eq!(search.shortest_paths_between(&Endless, 0, goal).unwrap().length(), None);
        }
    }
}

#[test]
fn a_huge_range_costs_nothing_if_little_of_it_is_reached() {
    for rank_count in [1 << 32, u64::MAX] {
        let (graph, search) = (Graph { rank_count, ..chain(10) }, Search::new());
        let census = search.census(&graph, [0]).unwrap();
        assert_eq!(census.total(), 10);
        assert!(census.stats().peak_memory() < 10_000);
        let small = search.max_memory(10_000);
        assert!(
            answers(&graph, &small).into_iter().all(|answer| answer.unwrap() == Some(vec![0; 9]))
        );
    }
}

/// Ten switches. A move flips one, unless that leads to a wall.
struct Switches;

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
    fn predecessors(&self, state: &u64, emit: impl FnMut(u64)) {
        (0..10).map(|switch| state ^ 1 << switch).filter(|next| next % 37 != 36).for_each(emit);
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
        assert!((0..1024).all(|state| table.get(&state).is_none() == (state % 37 == 36)));
    }
}

/// Counts up to 5, but gives no moves once it has been asked five times.
fn with_a_budget(asked: &AtomicU32) -> impl Puzzle<State = u32, Move = ()> {
    from_fn(
        |&n: &u32| (asked.fetch_add(1, Ordering::Relaxed) < 5).then_some(((), n + 1)),
        |&n| n == 5,
    )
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
