//! Graphs of any size, in shapes that are hard on the memory limit.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Range;

use search_core::{Predecessors, Puzzle, Ranking, Structure, Weighted};

/// A state that stands for a number.
pub(crate) trait Node: Clone + Eq + Hash + Send + Sync {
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

/// A state that owns heap memory.
pub(crate) type Boxed = Box<[u64; 12]>;

impl Node for Boxed {
    const HEAP_BYTES: usize = 96;
    fn new(number: u64) -> Self {
        Box::new([number; 12])
    }
    fn number(&self) -> u64 {
        self[0]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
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
pub(crate) struct Space<N> {
    pub(crate) shape: Shape,
    pub(crate) last: u64,
    ranks: u64,
    node: PhantomData<N>,
}

impl<N: Node> Space<N> {
    pub(crate) fn new(shape: Shape, nodes: u64) -> Self {
        Self { shape, last: nodes - 1, ranks: nodes, node: PhantomData }
    }

    /// More ranks than nodes make the bitsets larger, and the hash table no larger.
    pub(crate) fn with_ranks(self, ranks: u64) -> Self {
        Self { ranks, ..self }
    }

    fn each_next(&self, from: u64, mut emit: impl FnMut(u64)) {
        let next = match self.shape {
            Shape::Even => 5 * from + 1..5 * from + 6,
            Shape::Uneven => uneven_successors(from),
            Shape::Star if from == 0 => 1..self.last,
            Shape::Star => 0..0,
            Shape::Chain => from + 1..from + 2,
            Shape::Lattice(side) => {
                let has_right = from % side < side - 1;
                if has_right {
                    emit(from + 1);
                }
                from + side..from + side + 1
            }
        };
        // A tree keeps to its own half, since its mirror image is not its reverse.
        let is_tree = matches!(self.shape, Shape::Even | Shape::Uneven | Shape::Star);
        let end = if is_tree { self.last / 2 } else { self.last + 1 };
        for node in next.start..next.end.min(end) {
            emit(node);
        }
    }
}

fn uneven_successors(from: u64) -> Range<u64> {
    // The layer after the start ends here, so it is wide enough for threads.
    const END_OF_LAYER: u64 = 33_000;
    const FIRST_BUSY: u64 = END_OF_LAYER - 60;
    const SUCCESSORS_OF_BUSY: u64 = 20_000;
    match from {
        0 => 1..END_OF_LAYER,
        FIRST_BUSY..END_OF_LAYER => {
            let first = END_OF_LAYER + (from - FIRST_BUSY) * SUCCESSORS_OF_BUSY;
            first..first + SUCCESSORS_OF_BUSY
        }
        _ => 0..0,
    }
}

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

impl<N: Node> Weighted for Space<N> {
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
