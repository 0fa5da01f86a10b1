//! Every mode against the naive search, on seeded random graphs.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use search_core::{Search, ShortestPaths, Store, Structure, from_fn};

use crate::graph::{Graph, modes};
use crate::naive::{self, Naive, PATHS_LISTED};

const STRUCTURES: [Structure; 3] = [Structure::General, Structure::Reversible, Structure::Graded];

/// A graph of that `structure`, with self-loops and repeated edges where it allows them, and walls.
fn random_graph(nodes: u32, degree: u32, structure: Structure, seed: u8) -> Graph {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    // A graded graph has about 14 levels, and each edge leads to the next one.
    let level_width = (nodes / 14).max(3);
    let edges_per_draw = if structure == Structure::Reversible { 2 } else { 1 };
    let mut edges = Vec::new();
    for _ in 0..nodes * degree / edges_per_draw {
        let from = rng.next_u32() % nodes;
        let to = rng.next_u32() % nodes;
        match structure {
            Structure::Reversible => edges.extend([(from, to), (to, from)]),
            Structure::Graded => {
                let next_level = (from / level_width + 1) * level_width;
                edges.push((from, next_level + to % level_width));
            }
            _ => edges.push((from, to)),
        }
    }
    edges.retain(|&(_, to)| to < nodes);
    let goal = rng.next_u32() % nodes;
    let walls = nodes / 30 + 1;
    Graph { structure, ..Graph::new(nodes, edges, goal) }.with_walls(walls)
}

/// Makes a node that is farthest from node 1 the only goal, so that a search from there sees nearly all.
fn with_far_goal(graph: Graph) -> Graph {
    let farthest = naive::solve(&graph, &[1]).farthest[0];
    Graph { goals: vec![farthest], ..graph }
}

/// One search of one graph, and the answers that it must give.
struct Trial<'a> {
    graph: &'a Graph,
    starts: &'a [u32],
    search: &'a Search,
    naive: &'a Naive,
}

impl Trial<'_> {
    fn assert_agrees(&self) {
        self.assert_least_path();
        self.assert_paths(self.search.shortest_paths(self.graph, self.starts.to_vec()).unwrap());
        self.assert_census();
        self.assert_distance_table();
        if let &[start] = self.starts {
            self.assert_both_ends(start);
        }
    }

    fn assert_moves(&self, moves: Option<&[usize]>) {
        assert_eq!(moves, self.naive.least(), "{:?}", self.search);
    }

    fn assert_least_path(&self) {
        let outcome = self.search.solve_from_any(self.graph, self.starts.to_vec()).unwrap();
        self.assert_moves(outcome.moves());
        let Some(least) = self.naive.paths.first() else { return };
        let states = outcome.states().unwrap();
        assert_eq!(states[0], least.start);
        for (step, &edge) in least.moves.iter().enumerate() {
            assert_eq!(states[step + 1], self.graph.leaving[states[step] as usize][edge]);
        }
    }

    fn assert_paths(&self, paths: ShortestPaths<'_, u32, usize>) {
        let naive = self.naive;
        assert_eq!(paths.count(), naive.count.into());
        assert_eq!(paths.length(), naive.least().map(<[usize]>::len));
        let listed: Vec<_> = paths.iter().take(PATHS_LISTED).collect();
        let expected: Vec<_> = naive.paths.iter().map(|path| path.moves.clone()).collect();
        assert_eq!(listed, expected);
        for (&node, left) in paths.states() {
            assert_eq!(Some(left), naive.to_goal[node as usize]);
        }
    }

    fn assert_census(&self) {
        let search = self.search.clone().keep_farthest(usize::MAX);
        let census = search.census(self.graph, self.starts.to_vec()).unwrap();
        assert_eq!(census.layers(), self.naive.layers, "{search:?}");
        let mut farthest = census.farthest().to_vec();
        // With no ranks, they come in the order found.
        if self.graph.rank_count == 0 {
            farthest.sort_unstable();
        }
        assert_eq!(farthest, self.naive.farthest, "{search:?}");
    }

    fn assert_distance_table(&self) {
        let mut table = self.search.distance_table(self.graph, self.graph.goals.clone());
        if let Some(least) = self.naive.paths.first() {
            self.assert_moves(table.solve(least.start).unwrap().moves());
        }
        table.complete().unwrap();
        for (&distance, node) in self.naive.to_goal.iter().zip(0..) {
            assert_eq!(table.get(&node), distance, "{:?}", self.search);
        }
    }

    fn assert_both_ends(&self, start: u32) {
        let Self { graph, search, .. } = *self;
        let ends = search.both_ends(graph, start, graph.goals.clone()).unwrap();
        self.assert_moves(ends.solve().unwrap().moves());
        let ends = search.both_ends(graph, start, graph.goals.clone()).unwrap();
        self.assert_paths(ends.advance().unwrap().shortest_paths().unwrap());

        if let [goal] = graph.goals[..] {
            self.assert_moves(search.solve_between(graph, start, goal).unwrap().moves());
            self.assert_paths(search.shortest_paths_between(graph, start, goal).unwrap());
        }
    }
}

/// What a small graph is made from.
#[derive(Debug)]
struct Recipe {
    nodes: u32,
    degree: u32,
    structure: Structure,
    seed: u8,
}

fn recipes() -> impl Strategy<Value = Recipe> {
    let nodes = prop_oneof![1..12u32, 12..3000u32];
    let parts = (nodes, 1..5u32, 0..STRUCTURES.len(), any::<u8>());
    parts.prop_map(|(nodes, degree, structure, seed)| Recipe {
        nodes,
        degree,
        structure: STRUCTURES[structure],
        seed,
    })
}

/// One of the first nodes, or up to three of any.
fn starts() -> impl Strategy<Value = Vec<u32>> {
    prop_oneof![prop::collection::vec(0..3u32, 1), prop::collection::vec(0..3000u32, 0..4)]
}

fn more_goals() -> impl Strategy<Value = Vec<u32>> {
    prop_oneof![Just(Vec::new()), prop::collection::vec(0..3000u32, 0..3)]
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn every_mode_agrees_on_small_graphs(
        recipe in recipes(),
        (is_ranked, has_hook) in any::<(bool, bool)>(),
        starts in starts(),
        more_goals in more_goals(),
    ) {
        assert_small_graph_agrees(&recipe, is_ranked, has_hook, &starts, &more_goals);
    }
}

/// The `starts` and `more_goals` are taken modulo the number of nodes.
fn assert_small_graph_agrees(
    recipe: &Recipe,
    is_ranked: bool,
    has_hook: bool,
    starts: &[u32],
    more_goals: &[u32],
) {
    let Recipe { nodes, degree, structure, seed } = *recipe;
    let mut graph = Graph { has_hook, ..random_graph(nodes, degree, structure, seed) };
    if !is_ranked {
        graph.rank_count = 0;
    }
    graph.goals.extend(more_goals.iter().map(|goal| goal % nodes));
    let starts: Vec<u32> = starts.iter().map(|start| start % nodes).collect();
    let naive = naive::solve(&graph, &starts);
    for search in &modes() {
        Trial { graph: &graph, starts: &starts, search, naive: &naive }.assert_agrees();
    }
}

fn workers_in_census(graph: &Graph, search: &Search) -> u32 {
    graph.workers.store(0, Ordering::Relaxed);
    search.census(graph, [1]).unwrap();
    graph.workers.load(Ordering::Relaxed).count_ones()
}

/// Five threads mark two bitsets.
fn on_threads(graph: &Graph, store: Store) -> Search {
    let search = Search::new().store(store).threads(5);
    // On a busy machine, one thread may do all the work before another is given the processor.
    let is_ever_shared = (0..20).any(|_| workers_in_census(graph, &search) > 1);
    assert_eq!(is_ever_shared, crate::HAS_THREADS, "{search:?}");
    search
}

fn assert_agrees_on_threads(structure: Structure, has_hook: bool, nodes: u32) {
    let graph = with_far_goal(Graph { has_hook, ..random_graph(nodes, 4, structure, 7) });
    let naive = naive::solve(&graph, &[1]);
    let hashed = on_threads(&graph, Store::Hashed);
    for search in [hashed.clone().store(Store::Dense), hashed] {
        Trial { graph: &graph, starts: &[1], search: &search, naive: &naive }.assert_agrees();
    }

    // Layers that are kept in bitsets are shared only from a million ranks, and only these two searches have such.
    let graph = Graph { has_hook, ..random_graph(1_100_000, 4, structure, 7) };
    let naive = naive::solve(&graph, &[1]);
    let search = on_threads(&graph, Store::Dense);
    let trial = Trial { graph: &graph, starts: &[1], search: &search, naive: &naive };
    trial.assert_census();
    trial.assert_distance_table();
    let has_swept = graph.walls_asked.into_inner() > 0;
    assert_eq!(has_swept, structure == Structure::Reversible);
}

#[test]
fn a_large_directed_graph_on_threads() {
    assert_agrees_on_threads(Structure::General, false, 200_000);
}

#[test]
fn a_large_reversible_graph_on_threads() {
    assert_agrees_on_threads(Structure::Reversible, false, 200_000);
}

#[test]
fn a_large_graded_graph_with_a_hook_on_threads() {
    assert_agrees_on_threads(Structure::Graded, true, 600_000);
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

impl<const HASHES: u32> Boxed<HASHES> {
    fn new(node: u32) -> Self {
        Self(Box::new(node))
    }
}

impl<const HASHES: u32> Hash for Boxed<HASHES> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(*self.0 % HASHES);
    }
}

/// Each expansion takes at least this `cost`. Returns whether any was on a thread of the pool.
fn assert_boxed_agrees<const HASHES: u32>(nodes: u32, cost: Duration) -> bool {
    let graph = with_far_goal(random_graph(nodes, 4, Structure::General, 7));
    let naive = naive::solve(&graph, &[1]);
    let used_threads = AtomicBool::new(false);
    let puzzle = from_fn(
        |node: &Boxed<HASHES>| {
            spin_for(cost);
            if rayon::current_thread_index().is_some() {
                used_threads.store(true, Ordering::Relaxed);
            }
            graph.leaving[*node.0 as usize].iter().map(|&next| Boxed::new(next)).enumerate()
        },
        |node| graph.goals.contains(&node.0),
    );
    let search = Search::new().threads(3);
    let outcome = search.solve(&puzzle, Boxed::new(1)).unwrap();
    assert_eq!(outcome.moves().unwrap(), naive.paths[0].moves);
    assert_eq!(search.census(&puzzle, [Boxed::new(1)]).unwrap().layers(), naive.layers);
    used_threads.load(Ordering::Relaxed)
}

fn spin_for(time: Duration) {
    let started = Instant::now();
    while started.elapsed() < time {}
}

#[test]
fn colliding_hashes_change_nothing() {
    assert_boxed_agrees::<1>(1500, Duration::ZERO);
    assert_boxed_agrees::<7>(3000, Duration::ZERO);
}

#[test]
fn states_on_the_heap_work_on_threads() {
    let used_threads = assert_boxed_agrees::<{ u32::MAX }>(200_000, Duration::from_micros(4));
    assert_eq!(used_threads, crate::HAS_THREADS);
}
