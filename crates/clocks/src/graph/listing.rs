//! Turns distances into the shortest solutions, each once.
//!
//! Without stops, moves commute, so a path's moves may be sorted, and the least shortest path is
//! ascending already. To count each set of moves once, only ascending paths are wanted. So the paths
//! that begin with a move are those that go on from its end by that move or a later one.
//!
//! Say that a board is solved by moves 1 and 2, in either order. Both first moves bring it closer, so
//! both are edges. After move 2 only move 1 would do, which is lower, so that edge leads nowhere. The one
//! path that is counted and listed is `1 2`.

use std::ops::Range;

use rustc_hash::FxHashMap;
use search_core::{BigUint, Meter, Puzzle, Stopped};

use super::packed::Packed;

/// What a board of the newest layer costs, in its list and its hash map, and what a count does.
const BOARD_BYTES: usize = 80;
const COUNT_BYTES: usize = 64;
/// Counting looks at the meter once in this many edges.
const EDGES_PER_REPORT: usize = 1 << 12;

/// The boards that lie on a shortest path, numbered from the start's 0, and the moves between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// For each board but the goals, which come last, its part of `edges`.
    boards: Vec<Range<usize>>,
    edges: Vec<Edge>,
    /// Whether only ascending paths count, as they do without stops.
    is_ascending: bool,
    length: usize,
    count: BigUint,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    /// The move's index among the codes. A board's edges are sorted by it.
    index: u32,
    /// Whether any path begins with this move.
    leads_on: bool,
    /// The number of the board that it leads to.
    end: usize,
}

/// One step of a path: a range of `edges`. The first is taken, and the others have not been tried.
type Choices = Range<usize>;

/// A board whose moves have not been listed yet.
struct Reached {
    board: u64,
    /// The lowest move that a path may go on with.
    lowest: u32,
}

impl Listing {
    /// The solutions from `start`, given the `distance` of at least every board that lies on a
    /// shortest path.
    pub(crate) fn new(
        packed: &Packed,
        start: u64,
        distance: impl Fn(u64) -> Option<usize>,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let Some(length) = distance(start) else { return Ok(Self::default()) };
        let mut listing = Self { is_ascending: !packed.has_stops(), length, ..Self::default() };
        let mut layer = vec![Reached { board: start, lowest: 0 }];
        let mut layers = Vec::new();
        let mut widest = 0;
        for closer in (0..length).rev() {
            layers.push(listing.boards.len()..listing.boards.len() + layer.len());
            let is_closer = |board| distance(board) == Some(closer);
            layer = listing.add_layer(packed, &layer, is_closer, &mut widest, meter)?;
        }
        listing.count = listing.count_paths(&layers, meter)?;
        Ok(listing)
    }

    pub(crate) fn count(&self) -> BigUint {
        self.count.clone()
    }

    /// The paths, least first, as indexes of codes.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Vec<u32>> {
        let has_paths = self.count != BigUint::ZERO;
        let first = if has_paths { Some(self.completed(Vec::new())) } else { None };
        let paths = std::iter::successors(first, |path| self.next_path(path.clone()));
        paths.map(|path| path.iter().map(|choices| self.taken(choices).index).collect())
    }

    /// Lists the moves from `layer`, and returns the boards that they reach. `widest` is the most
    /// boards in a layer that the meter has been told of.
    fn add_layer(
        &mut self,
        packed: &Packed,
        layer: &[Reached],
        is_closer: impl Fn(u64) -> bool,
        widest: &mut usize,
        meter: &mut Meter,
    ) -> Result<Vec<Reached>, Stopped> {
        let first_number = self.boards.len() + layer.len();
        let mut next_layer: Vec<Reached> = Vec::new();
        let mut places_in_next_layer = FxHashMap::default();
        for reached in layer {
            let first_edge = self.edges.len();
            packed.successors(&reached.board, |index, board| {
                if index < reached.lowest || !is_closer(board) {
                    return;
                }
                let lowest = if self.is_ascending { index } else { 0 };
                let place = *places_in_next_layer.entry(board).or_insert(next_layer.len());
                match next_layer.get_mut(place) {
                    Some(known) => known.lowest = known.lowest.min(lowest),
                    None => next_layer.push(Reached { board, lowest }),
                }
                self.edges.push(Edge { index, leads_on: true, end: first_number + place });
            });
            self.boards.push(first_edge..self.edges.len());

            let listed_bytes = size_of::<Range<usize>>() + size_of_val(&self.edges[first_edge..]);
            let boards_past_widest = next_layer.len().saturating_sub(*widest);
            meter.hold(listed_bytes + boards_past_widest * BOARD_BYTES)?;
            *widest = next_layer.len().max(*widest);
            meter.visit(1)?;
        }
        Ok(next_layer)
    }

    /// Counts from the goals back, and marks the edges that lead nowhere. `layers` hold the numbers of
    /// the boards at each depth, but for the goals.
    fn count_paths(
        &mut self,
        layers: &[Range<usize>],
        meter: &mut Meter,
    ) -> Result<BigUint, Stopped> {
        // The counts of two layers are held at a time.
        let most_edges = layers.iter().map(|layer| self.edges_of(layer).len()).max().unwrap_or(0);
        meter.hold(2 * most_edges * COUNT_BYTES)?;

        let mut counts = Vec::new();
        for layer in layers.iter().rev() {
            counts = self.count_layer(layer, &counts, meter)?;
        }
        match counts.into_iter().next() {
            Some(from_start) => Ok(from_start),
            // The start is a goal, and its one path has no moves.
            None => Ok(BigUint::from(1u8)),
        }
    }

    /// For each edge of `layer`, how many paths begin with it or with a later edge of its board.
    /// `next_counts` says the same of the layer after.
    fn count_layer(
        &mut self,
        layer: &Range<usize>,
        next_counts: &[BigUint],
        meter: &mut Meter,
    ) -> Result<Vec<BigUint>, Stopped> {
        let edges = self.edges_of(layer);
        let first_edge_of_next_layer = edges.end;
        let one = BigUint::from(1u8);
        let mut counts = vec![BigUint::ZERO; edges.len()];
        for board in layer.clone() {
            let mut sum = BigUint::ZERO;
            for edge in self.boards[board].clone().rev() {
                let paths = match self.choices_after(self.edges[edge]) {
                    None => &one,
                    Some(choices) if choices.is_empty() => &BigUint::ZERO,
                    Some(choices) => &next_counts[choices.start - first_edge_of_next_layer],
                };
                self.edges[edge].leads_on = *paths != BigUint::ZERO;
                sum += paths;
                counts[edge - edges.start] = sum.clone();
                if edge % EDGES_PER_REPORT == 0 {
                    meter.visit(0)?;
                }
            }
        }
        Ok(counts)
    }

    /// The edges of all the boards of `layer`, which lie side by side.
    fn edges_of(&self, layer: &Range<usize>) -> Range<usize> {
        if layer.is_empty() {
            return 0..0;
        }
        self.boards[layer.start].start..self.boards[layer.end - 1].end
    }

    fn taken(&self, choices: &Choices) -> Edge {
        self.edges[choices.start]
    }

    /// The edges that may follow `edge`; `None` if it ends at a goal.
    fn choices_after(&self, edge: Edge) -> Option<Choices> {
        let all = self.boards.get(edge.end)?.clone();
        if !self.is_ascending {
            return Some(all);
        }
        let lower = self.edges[all.clone()].partition_point(|next| next.index < edge.index);
        Some(all.start + lower..all.end)
    }

    /// `choices` from the first that leads on; `None` if none does.
    fn leading_on(&self, choices: Choices) -> Option<Choices> {
        let first = choices.clone().find(|&edge| self.edges[edge].leads_on)?;
        Some(first..choices.end)
    }

    /// Continues `path` down to a goal, by the first choice at each step.
    fn completed(&self, mut path: Vec<Choices>) -> Vec<Choices> {
        while path.len() < self.length {
            let choices = match path.last() {
                Some(last) => self.choices_after(self.taken(last)),
                None => self.boards.first().cloned(),
            };
            let choices = choices.and_then(|choices| self.leading_on(choices));
            path.push(choices.expect("an edge that leads on has one after it"));
        }
        path
    }

    /// Goes back to the last step of `path` that has another choice, and goes on from that.
    fn next_path(&self, mut path: Vec<Choices>) -> Option<Vec<Choices>> {
        while let Some(choices) = path.pop() {
            let untried = choices.start + 1..choices.end;
            if let Some(others) = self.leading_on(untried) {
                path.push(others);
                return Some(self.completed(path));
            }
        }
        None
    }
}
