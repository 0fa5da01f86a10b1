//! Every mode against the naive search, on seeded random graphs.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use search_core::{Search, ShortestPaths, Store, Structure, from_fn};

use crate::graph::{Graph, modes};
use crate::naive::{self, Naive, PATHS_LISTED};

const STRUCTURES: [Structure; 3] = [Structure::General, Structure::Reversible, Structure::Graded];

/// A graph of that `structure`, with self-loops and repeated edges where it allows them, and walls.
fn random_graph(nodes: u32, degree: u32, structure: Structure, seed: u8) -> Graph {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let level_width = (nodes / 14).max(3);
    let mut edges = Vec::new();
    for _ in 0..nodes * degree / if structure == Structure::Reversible { 2 } else { 1 } {
        let (from, to) = (rng.next_u32() % nodes, rng.next_u32() % nodes);
        match structure {
            Structure::Reversible => edges.extend([(from, to), (to, from)]),
            Structure::Graded => {
                edges.push((from, (from / level_width + 1) * level_width + to % level_width))
            }
            _ => edges.push((from, to)),
        }
    }
    edges.retain(|&(_, to)| to < nodes);
    Graph { structure, ..Graph::new(nodes, edges, rng.next_u32() % nodes) }
        .with_walls(nodes / 30 + 1)
}

fn assert_paths(paths: &ShortestPaths<u32, usize>, naive: &Naive) {
    assert_eq!(paths.count(), naive.count.into());
    assert_eq!(paths.length(), naive.paths.first().map(|(_, moves)| moves.len()));
    assert!(paths.iter().take(PATHS_LISTED).eq(naive.paths.iter().map(|(_, moves)| moves.clone())));
    assert!(paths.states().all(|(&node, left)| naive.to_goal[node as usize] == Some(left)));
}

fn assert_agrees(graph: &Graph, starts: &[u32], search: &Search, naive: &Naive) {
    let least = naive.paths.first().map(|(_, moves)| &moves[..]);
    let outcome = search.solve_from_any(graph, starts.to_vec()).unwrap();
    assert_eq!(outcome.moves(), least, "{search:?}");
    if let (Some((start, moves)), Some(states)) = (naive.paths.first(), outcome.states()) {
        assert_eq!(states[0], *start);
        assert!(
            (0..moves.len())
                .all(|step| graph.leaving[states[step] as usize][moves[step]] == states[step + 1])
        );
    }
    assert_paths(&search.shortest_paths(graph, starts.to_vec()).unwrap(), naive);

    let census = search.clone().keep_farthest(usize::MAX).census(graph, starts.to_vec()).unwrap();
    assert_eq!(census.layers(), naive.layers, "{search:?}");
    let mut farthest = census.farthest().to_vec();
    if graph.rank_count == 0 {
        farthest.sort_unstable();
    }
    assert_eq!(farthest, naive.farthest, "{search:?}");

    let mut table = search.distance_table(graph, graph.goals.clone());
    if let Some((start, _)) = naive.paths.first() {
        assert_eq!(table.solve(*start).unwrap().moves(), least, "{search:?}");
    }
    table.complete().unwrap();
    assert!(
        (0..).zip(&naive.to_goal).all(|(node, &distance)| table.get(&node) == distance),
        "{search:?}"
    );

    if let &[start] = starts {
        let ends = || search.both_ends(graph, start, graph.goals.clone()).unwrap();
        assert_eq!(ends().solve().unwrap().moves(), least, "{search:?}");
        assert_paths(&ends().advance().unwrap().shortest_paths().unwrap(), naive);
    }
    if let (&[start], &[goal]) = (starts, &graph.goals[..]) {
        assert_eq!(search.solve_between(graph, start, goal).unwrap().moves(), least, "{search:?}");
        assert_paths(&search.shortest_paths_between(graph, start, goal).unwrap(), naive);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn small_graphs(
        (nodes, degree, structure, seed) in (prop_oneof![1..12u32, 12..3000u32], 1..5u32, 0..3usize, any::<u8>()),
        (is_ranked, has_hook) in any::<(bool, bool)>(),
        starts in prop_oneof![prop::collection::vec(0..3u32, 1), prop::collection::vec(0..3000u32, 0..4)],
        more_goals in prop_oneof![Just(Vec::new()), prop::collection::vec(0..3000u32, 0..3)],
    ) {
        let mut graph = Graph { has_hook, ..random_graph(nodes, degree, STRUCTURES[structure], seed) };
        graph.rank_count *= u64::from(is_ranked);
        graph.goals.extend(more_goals.iter().map(|goal| goal % nodes));
        let starts: Vec<u32> = starts.iter().map(|start| start % nodes).collect();
        let naive = naive::solve(&graph, &starts);
        modes().for_each(|search| assert_agrees(&graph, &starts, &search, &naive));
    }
}

/// Large enough for both stores to share their layers among threads.
fn large_graph(structure: Structure, has_hook: bool) {
    let mut graph = Graph { has_hook, ..random_graph(1_100_000, 4, structure, 7) };
    graph.goals = vec![naive::solve(&graph, &[1]).farthest[0]];
    let naive = naive::solve(&graph, &[1]);
    for store in [Store::Hashed, Store::Dense] {
        // Five threads mark two bitsets.
        let search = Search::new().store(store).threads(5);
        graph.workers.store(0, Ordering::Relaxed);
        search.census(&graph, [1]).unwrap();
        assert!(
            graph.workers.load(Ordering::Relaxed).count_ones() > 1,
            "{search:?} ran on one thread"
        );
        assert_agrees(&graph, &[1], &search, &naive);
    }
    let has_swept = graph.walls_asked.into_inner() > 0;
    assert_eq!(has_swept, structure == Structure::Reversible);
}

#[test]
fn a_large_directed_graph_on_threads() {
    large_graph(Structure::General, false);
}

#[test]
fn a_large_reversible_graph_on_threads() {
    large_graph(Structure::Reversible, false);
}

#[test]
fn a_large_graded_graph_with_a_hook_on_threads() {
    large_graph(Structure::Graded, true);
}

#[test]
fn a_small_search_starts_no_threads() {
    let graph = random_graph(20_000, 4, Structure::General, 7);
    for search in modes() {
        assert!(search.census(&graph, [1]).unwrap().total() > 19_000);
    }
    assert_eq!(graph.workers.into_inner(), 0);
}

/// Owns heap memory, and has one of only `HASHES` hashes.
#[derive(Clone, PartialEq, Eq)]
struct Boxed<const HASHES: u32>(Box<u32>);

impl<const HASHES: u32> Hash for Boxed<HASHES> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(*self.0 % HASHES);
    }
}

/// Each expansion takes at least this `cost`. Returns whether any was on a thread of the pool.
fn assert_boxed_agrees<const HASHES: u32>(nodes: u32, cost: Duration) -> bool {
    let mut graph = random_graph(nodes, 4, Structure::General, 7);
    graph.goals = vec![naive::solve(&graph, &[1]).farthest[0]];
    let naive = naive::solve(&graph, &[1]);
    let boxed = |node| Boxed::<HASHES>(Box::new(node));
    let used_threads = AtomicBool::new(false);
    let puzzle = from_fn(
        |node: &Boxed<HASHES>| {
            let started = Instant::now();
            while started.elapsed() < cost {}
            if rayon::current_thread_index().is_some() {
                used_threads.store(true, Ordering::Relaxed);
            }
            graph.leaving[*node.0 as usize].iter().map(|&next| boxed(next)).enumerate()
        },
        |node| graph.goals.contains(&node.0),
    );
    let search = Search::new().threads(3);
    assert_eq!(search.solve(&puzzle, boxed(1)).unwrap().moves(), Some(&naive.paths[0].1[..]));
    assert_eq!(search.census(&puzzle, [boxed(1)]).unwrap().layers(), naive.layers);
    used_threads.load(Ordering::Relaxed)
}

#[test]
fn colliding_hashes_change_nothing() {
    assert_boxed_agrees::<1>(1500, Duration::ZERO);
    assert_boxed_agrees::<7>(3000, Duration::ZERO);
}

#[test]
fn states_on_the_heap_work_on_threads() {
    assert!(assert_boxed_agrees::<{ u32::MAX }>(200_000, Duration::from_micros(4)));
}
