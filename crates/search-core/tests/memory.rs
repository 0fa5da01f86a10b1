//! The memory limit, against what the allocator really hands out. It is a program of its own, since
//! the allocator counts every thread.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use search_core::{Limit, Predecessors, Puzzle, Ranking, Search, Stopped, Store, Structure};

const MIB: usize = 1 << 20;

struct Counting;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn took(bytes: usize) {
    PEAK.fetch_max(IN_USE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
}

#[allow(unsafe_code)]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        took(layout.size());
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        took(size);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}

/// Keeps the other tests from allocating.
fn alone() -> MutexGuard<'static, ()> {
    static RUNNING: Mutex<()> = Mutex::new(());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Requires `search` to keep the stated bound. Its 20 MB cover 64 threads and the program itself, so
/// far less must do here.
fn assert_bound(limit: usize, what: &str, search: impl FnOnce() -> Result<(), Stopped>) {
    let before = IN_USE.load(Relaxed);
    PEAK.store(before, Relaxed);
    if let Err(stopped) = search() {
        assert_eq!(stopped.limit(), Limit::Memory(limit), "{what}");
    }
    let peak = PEAK.load(Relaxed) - before;
    assert!(peak <= limit + limit / 4 + 3 * MIB, "{what} took {peak} bytes");
}

trait Node: Clone + Eq + Hash + Send + Sync {
    const HEAP_BYTES: usize;
    fn new(number: u64) -> Self;
    fn number(&self) -> u64;
}

impl Node for u64 {
    const HEAP_BYTES: usize = 0;
    fn new(number: u64) -> Self {
        number
    }
    fn number(&self) -> u64 {
        *self
    }
}

impl Node for Box<[u64; 12]> {
    const HEAP_BYTES: usize = 96;
    fn new(number: u64) -> Self {
        Box::new([number; 12])
    }
    fn number(&self) -> u64 {
        self[0]
    }
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// A tree with five branches at each node.
    Even,
    /// A wide layer whose last few nodes have 20,000 successors each.
    Uneven,
    /// All nodes are one move from the start.
    Star,
    /// One long path.
    Chain,
    /// Steps right and up on a square, where every node lies on a shortest path.
    Lattice(u64),
}

/// Nodes 0 to `last`, the goal. Moves from the goal's side mirror those from the start's.
struct Space<N> {
    shape: Shape,
    last: u64,
    ranks: u64,
    node: PhantomData<N>,
}

impl<N: Node> Space<N> {
    fn new(shape: Shape, nodes: u64) -> Self {
        Self { shape, last: nodes - 1, ranks: nodes, node: PhantomData }
    }

    fn each_next(&self, from: u64, mut emit: impl FnMut(u64)) {
        const WIDE: u64 = 33_000;
        const BUSY: u64 = WIDE - 60;
        let next = match self.shape {
            Shape::Even => 5 * from + 1..5 * from + 6,
            Shape::Uneven if from == 0 => 1..WIDE,
            Shape::Uneven if (BUSY..WIDE).contains(&from) => {
                let first = WIDE + (from - BUSY) * 20_000;
                first..first + 20_000
            }
            Shape::Star if from == 0 => 1..self.last,
            Shape::Uneven | Shape::Star => 0..0,
            Shape::Chain => from + 1..from + 2,
            Shape::Lattice(side) => {
                if from % side < side - 1 {
                    emit(from + 1);
                }
                from + side..from + side + 1
            }
        };
        // A tree keeps to its own half, since its mirror image is not its reverse.
        let is_tree = matches!(self.shape, Shape::Even | Shape::Uneven | Shape::Star);
        let end = if is_tree { self.last / 2 } else { self.last + 1 };
        (next.start..next.end.min(end)).for_each(emit);
    }

    fn run(&self, kind: &str, search: &Search) -> Result<(), Stopped> {
        let (start, goal) = (N::new(0), N::new(self.last));
        match kind {
            "solve" => search.solve(self, start).map(drop),
            "shortest_paths" => search.shortest_paths(self, [start]).map(drop),
            "solve_between" => search.solve_between(self, start, goal).map(drop),
            "shortest_paths_between" => search.shortest_paths_between(self, start, goal).map(drop),
            "census" => search.clone().keep_farthest(usize::MAX).census(self, [start]).map(drop),
            "census from all" => search.census(self, (0..self.last).map(N::new)).map(drop),
            "distance_table" => search.distance_table(self, [goal]).solve(start).map(drop),
            "cheapest" => search.cheapest(self, start).map(drop),
            "cheapest_paths" => search.cheapest_paths(self, start).map(drop),
            "cheapest_by_deepening" => search.cheapest_by_deepening(self, start).map(drop),
            _ => unreachable!("{kind}"),
        }
    }
}

const KINDS: [&str; 6] = [
    "solve",
    "shortest_paths",
    "solve_between",
    "shortest_paths_between",
    "census",
    "distance_table",
];
const STORES: [Store; 3] = [Store::Auto, Store::Hashed, Store::Dense];

impl<N: Node> Puzzle for Space<N> {
    type State = N;
    type Move = ();

    fn successors(&self, node: &N, mut emit: impl FnMut((), N)) {
        self.each_next(node.number(), |next| emit((), N::new(next)));
    }

    fn is_goal(&self, node: &N) -> bool {
        node.number() == self.last
    }

    fn structure(&self) -> Structure {
        if matches!(self.shape, Shape::Lattice(_)) { Structure::Graded } else { Structure::General }
    }

    fn ranking(&self) -> Option<&impl Ranking<N>> {
        Some(self)
    }

    fn heap_bytes(&self, _: &N) -> usize {
        N::HEAP_BYTES
    }
}

impl<N: Node> Predecessors for Space<N> {
    fn predecessors(&self, node: &N, mut emit: impl FnMut(N)) {
        self.each_next(self.last - node.number(), |next| emit(N::new(self.last - next)));
    }
}

impl<N: Node> search_core::Weighted for Space<N> {
    type Cost = u64;

    fn cost(&self, _: &N, _: &(), _: &N) -> u64 {
        1
    }

    fn estimate(&self, node: &N) -> u64 {
        if matches!(self.shape, Shape::Chain) { self.last - node.number() } else { 0 }
    }
}

impl<N: Node> Ranking<N> for Space<N> {
    fn rank_count(&self) -> u64 {
        self.ranks
    }

    fn rank(&self, node: &N) -> u64 {
        node.number()
    }

    fn unrank(&self, rank: u64) -> N {
        N::new(rank)
    }
}

fn assert_bound_in_every_mode<N: Node>(space: &Space<N>, kinds: &[&str], limit: usize) {
    for (store, threads) in STORES.into_iter().flat_map(|store| [(store, 1), (store, 2)]) {
        let search = Search::new().store(store).threads(threads).max_memory(limit);
        for kind in kinds {
            let what = format!("{kind} of {:?} by {search:?}", space.shape);
            assert_bound(limit, &what, || space.run(kind, &search));
        }
    }
}

#[test]
fn the_bound_holds_however_uneven_the_branching() {
    let _alone = alone();
    for shape in [Shape::Even, Shape::Uneven, Shape::Star] {
        assert_bound_in_every_mode(&Space::<u64>::new(shape, 2_400_000), &KINDS, 2 * MIB);
    }
    assert_bound_in_every_mode(
        &Space::<u64>::new(Shape::Even, 2_400_000),
        &["census from all"],
        MIB,
    );
}

#[test]
fn the_bound_holds_for_states_on_the_heap() {
    let _alone = alone();
    for shape in [Shape::Even, Shape::Uneven, Shape::Star] {
        assert_bound_in_every_mode(&Space::<Box<[u64; 12]>>::new(shape, 400_000), &KINDS, 6 * MIB);
    }
}

#[test]
fn the_bound_holds_while_paths_are_traced() {
    let _alone = alone();
    assert_bound_in_every_mode(
        &Space::<Box<[u64; 12]>>::new(Shape::Chain, 90_000),
        &KINDS,
        13 * MIB,
    );
    assert_bound_in_every_mode(&Space::<u64>::new(Shape::Lattice(400), 160_000), &KINDS, 4 * MIB);
}

#[test]
fn the_bound_holds_with_costs() {
    let (_alone, search) = (alone(), Search::new().max_memory(4 * MIB));
    for shape in [Shape::Uneven, Shape::Star, Shape::Chain] {
        for kind in ["cheapest", "cheapest_paths", "cheapest_by_deepening"] {
            let what = format!("{kind} of {shape:?}");
            assert_bound(4 * MIB, &what, || Space::<u64>::new(shape, 1_000_000).run(kind, &search));
            assert_bound(4 * MIB, &what, || {
                Space::<Box<[u64; 12]>>::new(shape, 400_000).run(kind, &search)
            });
        }
    }
}

#[test]
fn closures_can_state_their_heap_bytes() {
    let _alone = alone();
    let grow = |state: &Vec<u32>| [0, 1].map(|bit| ((), vec![2 * state[0] + bit; 100]));
    let puzzle = search_core::from_fn(grow, |_| false).with_heap_bytes(|state| 4 * state.len());
    let search = Search::new().max_memory(16 * MIB);
    assert_bound(16 * MIB, "closures", || search.solve(&puzzle, vec![1; 100]).map(drop));
}

#[test]
fn a_larger_limit_never_stops_what_a_smaller_one_answers() {
    let _alone = alone();
    let spaces = [
        Space::<u64> { ranks: 1 << 19, ..Space::new(Shape::Chain, 1500) },
        Space::new(Shape::Lattice(50), 2500),
        Space { ranks: 1 << 18, ..Space::new(Shape::Even, 12_000) },
    ];
    for (space, store) in spaces.iter().flat_map(|space| STORES.map(|store| (space, store))) {
        for kind in KINDS {
            let answers = |&limit: &usize| {
                space.run(kind, &Search::new().store(store).max_memory(limit)).is_ok()
            };
            let limits = std::iter::successors(Some(8000), |limit| Some(limit + limit / 24));
            let answered: Vec<bool> =
                limits.take_while(|&limit| limit < 2 * MIB).map(|limit| answers(&limit)).collect();
            let what = format!("{kind} of {:?} in {store:?}: {answered:?}", space.shape);
            assert!(answered.is_sorted() && answered.contains(&true), "{what}");
        }
    }
}
