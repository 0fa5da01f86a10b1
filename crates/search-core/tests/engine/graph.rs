//! An explicit graph, which can make any claim to the engine.

use std::sync::atomic::{AtomicU64, Ordering};

use search_core::{Predecessors, Puzzle, Ranking, Search, Store, Structure};

/// A move is the index of an edge among those that leave its node.
#[derive(Debug)]
pub(crate) struct Graph {
    /// For each node, the nodes that its edges lead to, and those that have an edge to it.
    pub(crate) leaving: Vec<Vec<u32>>,
    pub(crate) entering: Vec<Vec<u32>>,
    pub(crate) goals: Vec<u32>,
    pub(crate) structure: Structure,
    /// 0 for no ranking.
    pub(crate) rank_count: u64,
    pub(crate) has_hook: bool,
    /// A bit for each pool thread that has expanded a state.
    pub(crate) workers: AtomicU64,
    /// The nodes from this one on are walls: they have moves, but no move leads to them.
    pub(crate) first_wall: u32,
    /// How often the engine has asked for a wall's moves, which only its sweep does.
    pub(crate) walls_asked: AtomicU64,
}

impl Graph {
    pub(crate) fn new(nodes: u32, edges: impl IntoIterator<Item = (u32, u32)>, goal: u32) -> Self {
        let mut leaving = vec![Vec::new(); nodes as usize];
        let mut entering = vec![Vec::new(); nodes as usize];
        for (from, to) in edges {
            leaving[from as usize].push(to);
            entering[to as usize].push(from);
        }
        Self {
            leaving,
            entering,
            goals: vec![goal],
            structure: Structure::General,
            rank_count: nodes.into(),
            has_hook: false,
            workers: AtomicU64::new(0),
            first_wall: nodes,
            walls_asked: AtomicU64::new(0),
        }
    }

    /// Each node leads to the next, and the last is the goal.
    pub(crate) fn chain(nodes: u32) -> Self {
        Self::new(nodes, (1..nodes).map(|node| (node - 1, node)), nodes - 1)
    }

    /// Adds `count` walls, each with a move to one of the other nodes. They are no one's
    /// predecessors, as in a puzzle that lists its successors for those.
    pub(crate) fn with_walls(mut self, count: u32) -> Self {
        // Steps of a large prime scatter their moves over the nodes.
        const STRIDE: u32 = 7919;
        for wall in 0..count {
            self.leaving.push(vec![wall.wrapping_mul(STRIDE) % self.first_wall]);
        }
        self.entering.resize(self.leaving.len(), Vec::new());
        Self { rank_count: self.leaving.len() as u64, ..self }
    }

    fn note_worker(&self) {
        let Some(index) = rayon::current_thread_index() else { return };
        let bit = 1 << index;
        // Most calls only read, so that the threads do not wait for one another.
        if self.workers.load(Ordering::Relaxed) & bit == 0 {
            self.workers.fetch_or(bit, Ordering::Relaxed);
        }
    }

    /// The word hook: sets the bit of each node that has one of its `neighbours` in `layer`.
    fn gather(
        &self,
        neighbours: &[Vec<u32>],
        layer: &[u64],
        first_word: usize,
        next: &mut [u64],
    ) -> bool {
        self.note_worker();
        if !self.has_hook {
            return false;
        }
        let nodes = neighbours.iter().skip(first_word * 64).take(next.len() * 64);
        for (bit, others) in nodes.enumerate() {
            if others.iter().any(|&other| is_in(layer, other)) {
                next[bit / 64] |= 1 << (bit % 64);
            }
        }
        true
    }
}

fn is_in(layer: &[u64], node: u32) -> bool {
    layer[node as usize / 64] & (1 << (node % 64)) != 0
}

/// A search for each store, on one thread and on several.
pub(crate) fn modes() -> Vec<Search> {
    let mut modes = Vec::new();
    for store in [Store::Auto, Store::Hashed, Store::Dense] {
        for threads in [1, 3] {
            modes.push(Search::new().store(store).threads(threads));
        }
    }
    modes
}

impl Puzzle for Graph {
    type State = u32;
    type Move = usize;

    fn successors(&self, &node: &u32, mut emit: impl FnMut(usize, u32)) {
        self.note_worker();
        if node >= self.first_wall {
            self.walls_asked.fetch_add(1, Ordering::Relaxed);
        }
        for (edge, &to) in self.leaving[node as usize].iter().enumerate() {
            emit(edge, to);
        }
    }

    fn is_goal(&self, node: &u32) -> bool {
        self.goals.contains(node)
    }

    fn structure(&self) -> Structure {
        self.structure
    }

    fn ranking(&self) -> Option<&impl Ranking<u32>> {
        if self.rank_count > 0 { Some(self) } else { None }
    }

    fn successor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        self.gather(&self.entering, layer, first_word, next)
    }
}

impl Predecessors for Graph {
    fn predecessors(&self, &node: &u32, mut emit: impl FnMut(u32)) {
        for &from in &self.entering[node as usize] {
            emit(from);
        }
    }

    fn predecessor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        self.gather(&self.leaving[..self.first_wall as usize], layer, first_word, next)
    }
}

impl Ranking<u32> for Graph {
    fn rank_count(&self) -> u64 {
        self.rank_count
    }

    fn rank(&self, &node: &u32) -> u64 {
        node.into()
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}
