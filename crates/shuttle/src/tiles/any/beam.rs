//! A beam search that takes some tiles home.
//!
//! The engine's beam keeps every state that it has let in. This one has the boards of two layers only, and scores a
//! move before it makes it. So it is several times as wide in the same time, and fits a board of any size.

use search_core::{Meter, Stopped, prefetched};

use super::board::{Board, Cell, Path};
use super::heuristic::{Heuristic, Score};
use super::sieve::{Hash, Sieve};

/// What a candidate needs from memory starts to load this many candidates before its turn.
const LOOKAHEAD: usize = 8;
/// Candidates are sorted into at most so many bands of score.
const MOST_BANDS: usize = 1 << 12;
/// No board but the start has more successors.
const MOST_SUCCESSORS: usize = 3;

/// A beam has stalled if it gains nothing in so many moves.
const PATIENCE: usize = 100;

/// What a beam is to do.
pub(super) struct Task {
    pub(super) heuristic: Heuristic,
    /// So many tiles, from the first, are to go home.
    pub(super) wanted_tiles: usize,
    pub(super) width: usize,
    /// For the [sieve](super::sieve).
    pub(super) most_of_a_class: usize,
    /// What a move must gain on average, for the beam not to have stalled.
    pub(super) price_of_a_move: Score,
}

/// A board, but for its tiles.
#[derive(Clone, Copy, Default)]
struct Node {
    hash: Hash,
    /// The heuristic, less that of the start.
    score: Score,
    /// Its index in the layer before.
    parent: u32,
    hole: Cell,
    /// Where the hole was before.
    behind: Cell,
    /// How many of the wanted tiles are not home.
    astray: u16,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// The tiles of one node after another.
    tiles: Vec<Cell>,
}

/// All that is kept of a node. There are millions, so it has no padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Link {
    parent: u32,
    hole: Cell,
}

/// Some moves that take the wanted tiles home. If the beam stalls, they are those up to where it did.
pub(super) fn search(board: &Board, task: Task, meter: &mut Meter) -> Result<Path, Stopped> {
    let astray = board.astray(task.wanted_tiles) as u16;
    if astray == 0 {
        return Ok(Path::new());
    }
    // A board is in two layers, and its successors in two lists.
    let each = 2 * (size_of_val(&board.tiles[..]) + (1 + MOST_SUCCESSORS) * size_of::<Node>());
    meter.hold(task.width * each + Sieve::bytes(task.width))?;
    let hole = board.hole();
    let start = Node { hole, behind: hole, astray, ..Node::default() };
    Beam::new(board, task, start).run(meter)
}

struct Beam<'a> {
    board: &'a Board,
    task: Task,
    /// By cell.
    neighbours: Vec<Vec<Cell>>,
    sieve: Sieve,
    layer: Layer,
    next: Layer,
    candidates: Vec<Node>,
    sorted: Vec<Node>,
    /// For each layer after the start's.
    links: Vec<Vec<Link>>,
}

impl<'a> Beam<'a> {
    fn new(board: &'a Board, task: Task, start: Node) -> Self {
        let neighbours_of = |cell| board.neighbours(cell as Cell).collect();
        Self {
            board,
            neighbours: (0..board.cells()).map(neighbours_of).collect(),
            sieve: Sieve::new(board.cells(), task.wanted_tiles, task.width, task.most_of_a_class),
            task,
            layer: Layer { nodes: vec![start], tiles: board.tiles.clone() },
            next: Layer::default(),
            candidates: Vec::new(),
            sorted: Vec::new(),
            links: Vec::new(),
        }
    }

    fn run(mut self, meter: &mut Meter) -> Result<Path, Stopped> {
        let mut best_score = 0;
        let mut best_depth = 0;
        while let Some(first) = self.layer.nodes.first() {
            let depth = self.links.len();
            let price = self.task.price_of_a_move * (depth - best_depth) as Score;
            if first.score + price < best_score {
                best_score = first.score;
                best_depth = depth;
            } else if depth == best_depth + PATIENCE {
                break;
            }
            meter.visit(self.layer.nodes.len() as u64)?;
            self.list_candidates();
            let finished = self.candidates.iter().filter(|node| node.astray == 0);
            if let Some(end) = finished.min_by_key(|node| node.score) {
                return Ok([self.path_to(depth, end.parent), vec![end.hole]].concat());
            }
            self.sort_candidates();
            self.admit_the_best();
            self.make_boards();
            self.keep_links(meter)?;
        }
        Ok(self.path_to(best_depth, 0))
    }

    fn list_candidates(&mut self) {
        self.candidates.clear();
        let boards = self.layer.tiles.chunks_exact(self.board.cells());
        for (parent, (node, tiles)) in self.layer.nodes.iter().zip(boards).enumerate() {
            for &cell in &self.neighbours[usize::from(node.hole)] {
                if cell == node.behind {
                    continue;
                }
                let tile = tiles[usize::from(cell)];
                let is_wanted = usize::from(tile) < self.task.wanted_tiles;
                let leaves = u16::from(is_wanted & (tile == cell));
                let arrives = u16::from(is_wanted & (tile == node.hole));
                self.candidates.push(Node {
                    hash: self.sieve.after(node.hash, tile, cell, node.hole),
                    score: node.score + self.task.heuristic.change(tiles, cell, node.hole),
                    parent: parent as u32,
                    hole: cell,
                    behind: node.hole,
                    astray: node.astray + leaves - arrives,
                });
            }
        }
    }

    /// A counting sort, by bands of score.
    fn sort_candidates(&mut self) {
        let scores = self.candidates.iter().map(|node| node.score);
        let least = scores.clone().min().unwrap_or(0);
        let spread = scores.max().unwrap_or(0).abs_diff(least) as usize;
        let bands = self.candidates.len().clamp(1, MOST_BANDS);
        let shift = (spread / bands + 1).next_power_of_two().ilog2();
        let band_of = |node: &Node| (node.score.abs_diff(least) >> shift) as usize;

        let mut places = vec![0; bands + 1];
        for node in &self.candidates {
            places[band_of(node) + 1] += 1;
        }
        for band in 0..bands {
            places[band + 1] += places[band];
        }
        self.sorted.resize(self.candidates.len(), Node::default());
        for node in &self.candidates {
            self.sorted[places[band_of(node)]] = *node;
            places[band_of(node)] += 1;
        }
    }

    fn admit_the_best(&mut self) {
        self.next.nodes.clear();
        for (rank, node) in self.sorted.iter().enumerate() {
            if let Some(later) = self.sorted.get(rank + LOOKAHEAD) {
                self.sieve.expect(later.hash, later.hole);
            }
            if self.sieve.admits(node.hash, node.hole) {
                self.next.nodes.push(*node);
            }
            if self.next.nodes.len() == self.task.width {
                break;
            }
        }
    }

    /// Gives the next layer its tiles, and makes it the present one.
    fn make_boards(&mut self) {
        let Self { layer, next, .. } = self;
        let cells = self.board.cells();
        next.tiles.resize(next.nodes.len() * cells, 0);
        let boards = next.tiles.chunks_exact_mut(cells);
        for (rank, (node, tiles)) in next.nodes.iter().zip(boards).enumerate() {
            if let Some(later) = next.nodes.get(rank + LOOKAHEAD) {
                prefetched(&layer.tiles[later.parent as usize * cells]);
            }
            let before = &layer.tiles[node.parent as usize * cells..][..cells];
            tiles.copy_from_slice(before);
            tiles[usize::from(node.behind)] = before[usize::from(node.hole)];
            tiles[usize::from(node.hole)] = self.board.hole_home;
        }
        std::mem::swap(layer, next);
    }

    fn keep_links(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        meter.hold(self.layer.nodes.len() * size_of::<Link>())?;
        let link = |node: &Node| Link { parent: node.parent, hole: node.hole };
        self.links.push(self.layer.nodes.iter().map(link).collect());
        Ok(())
    }

    /// The moves that lead to the node with this `index` in the layer at `depth`.
    fn path_to(&self, depth: usize, mut index: u32) -> Path {
        let mut path = Path::new();
        for links in self.links[..depth].iter().rev() {
            let Link { parent, hole } = links[index as usize];
            path.push(hole);
            index = parent;
        }
        path.reverse();
        path
    }
}
