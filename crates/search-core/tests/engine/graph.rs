//! An explicit graph, which can make any claim to the engine.

use std::sync::atomic::{AtomicU64, Ordering};

use search_core::{Predecessors, Puzzle, Ranking, Search, Store, Structure};

/// A move is the index of an edge among those that leave its node.
#[derive(Debug)]
pub(crate) struct Graph {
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
        let (mut leaving, mut entering) =
            (vec![Vec::new(); nodes as usize], vec![Vec::new(); nodes as usize]);
        for (from, to) in edges {
            leaving[from as usize].push(to);
            entering[to as usize].push(from);
        }
        let (goals, rank_count, workers) = (vec![goal], nodes.into(), AtomicU64::new(0));
        Self {
            leaving,
            entering,
            goals,
            structure: Structure::General,
            rank_count,
            has_hook: false,
            workers,
            first_wall: nodes,
            walls_asked: AtomicU64::new(0),
        }
    }

    /// Adds `count` walls, each with a move to one of the other nodes. They are no one's
    /// predecessors, as in a puzzle that lists its successors for those.
    pub(crate) fn with_walls(mut self, count: u32) -> Self {
        self.leaving.extend((0..count).map(|wall| vec![wall.wrapping_mul(7919) % self.first_wall]));
        self.entering.resize(self.leaving.len(), Vec::new());
        Self { rank_count: self.leaving.len() as u64, ..self }
    }

    fn note_worker(&self) {
        if let Some(bit) = rayon::current_thread_index().map(|index| 1 << index)
            && self.workers.load(Ordering::Relaxed) & bit == 0
        {
            self.workers.fetch_or(bit, Ordering::Relaxed);
        }
    }

    /// Sets the bit of each node that has one of its `neighbours` in `layer`.
    fn gather(
        &self,
        neighbours: &[Vec<u32>],
        layer: &[u64],
        first_word: usize,
        next: &mut [u64],
    ) -> bool {
        self.note_worker();
        let nodes = neighbours.iter().skip(first_word * 64).take(if self.has_hook {
            next.len() * 64
        } else {
            0
        });
        for (bit, others) in nodes.enumerate() {
            let touches =
                others.iter().any(|&other| layer[other as usize / 64] >> (other % 64) & 1 == 1);
            next[bit / 64] |= u64::from(touches) << (bit % 64);
        }
        self.has_hook
    }
}

/// A search for each store, on one thread and on several.
pub(crate) fn modes() -> impl Iterator<Item = Search> {
    let stores = [Store::Auto, Store::Hashed, Store::Dense];
    stores
        .into_iter()
        .flat_map(|store| [1, 3].map(|threads| Search::new().store(store).threads(threads)))
}

impl Puzzle for Graph {
    type State = u32;
    type Move = usize;

    fn successors(&self, &node: &u32, mut emit: impl FnMut(usize, u32)) {
        self.note_worker();
        if node >= self.first_wall {
            self.walls_asked.fetch_add(1, Ordering::Relaxed);
        }
        self.leaving[node as usize].iter().enumerate().for_each(|(edge, &to)| emit(edge, to));
    }

    fn is_goal(&self, node: &u32) -> bool {
        self.goals.contains(node)
    }

    fn structure(&self) -> Structure {
        self.structure
    }

    fn ranking(&self) -> Option<&impl Ranking<u32>> {
        (self.rank_count > 0).then_some(self)
    }

    fn successor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        self.gather(&self.entering, layer, first_word, next)
    }
}

impl Predecessors for Graph {
    fn predecessors(&self, &node: &u32, emit: impl FnMut(u32)) {
        self.entering[node as usize].iter().copied().for_each(emit);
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
