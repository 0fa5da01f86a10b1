//! Turns distances into the shortest solutions, each once.
//!
//! Without stops, moves commute, so a path's moves may be sorted, and the least shortest path is
//! ascending already. To count each set of moves once, only ascending paths are wanted. So the paths
//! that begin with a move are those that go on from its end by that move or a later one.

use std::ops::Range;

use rustc_hash::FxHashMap;
use search_core::{BigUint, Meter, Puzzle, Stopped};

use super::packed::Packed;

/// What a board of the newest layer costs, in its list and its hash map, and what a count does.
const BOARD_BYTES: usize = 80;
const COUNT_BYTES: usize = 64;
/// Moves between two looks at the meter.
const METERED_MOVES: usize = 1 << 12;

/// The boards that lie on a shortest path, numbered from the start's 0, and the moves between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// For each board but the goals, which come last, its part of `edges`.
    boards: Vec<Range<usize>>,
    edges: Vec<Edge>,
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
    end: usize,
}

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
        let first = (self.count != BigUint::ZERO).then(|| self.completed(Vec::new()));
        let choices = std::iter::successors(first, |taken| self.next_choice(taken.clone()));
        choices.map(|taken| taken.iter().map(|edges| self.edges[edges.start].index).collect())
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
        let mut places = FxHashMap::default();
        for reached in layer {
            let first_edge = self.edges.len();
            packed.successors(&reached.board, |index, board| {
                if index < reached.lowest || !is_closer(board) {
                    return;
                }
                let lowest = if self.is_ascending { index } else { 0 };
                let place = *places.entry(board).or_insert(next_layer.len());
                match next_layer.get_mut(place) {
                    Some(known) => known.lowest = known.lowest.min(lowest),
                    None => next_layer.push(Reached { board, lowest }),
                }
                self.edges.push(Edge { index, leads_on: true, end: first_number + place });
            });
            self.boards.push(first_edge..self.edges.len());

            let listed = size_of::<Range<usize>>() + size_of_val(&self.edges[first_edge..]);
            meter.hold(listed + next_layer.len().saturating_sub(*widest) * BOARD_BYTES)?;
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
        let edges_of = |layer: &Range<usize>| match &self.boards[layer.clone()] {
            [] => 0..0,
            boards => boards[0].start..boards[boards.len() - 1].end,
        };
        let layer_edges: Vec<_> = layers.iter().map(edges_of).collect();
        let most_edges = layer_edges.iter().map(Range::len).max().unwrap_or(0);
        meter.hold(2 * most_edges * COUNT_BYTES)?;

        // For each edge of a layer, the paths that begin with it or with a later edge of its board.
        let mut onward: Vec<BigUint> = Vec::new();
        let one = BigUint::from(1u8);
        for (layer, edges) in layers.iter().zip(layer_edges).rev() {
            let mut sums = vec![BigUint::ZERO; edges.len()];
            for board in layer.clone() {
                let mut sum = BigUint::ZERO;
                for edge in self.boards[board].clone().rev() {
                    let paths = match self.choices_after(self.edges[edge]) {
                        None => &one,
                        Some(choices) if choices.is_empty() => &BigUint::ZERO,
                        Some(choices) => &onward[choices.start - edges.end],
                    };
                    self.edges[edge].leads_on = *paths != BigUint::ZERO;
                    sum += paths;
                    sums[edge - edges.start] = sum.clone();
                    if edge % METERED_MOVES == 0 {
                        meter.visit(0)?;
                    }
                }
            }
            onward = sums;
        }
        Ok(onward.into_iter().next().unwrap_or(one))
    }

    /// The edges that may follow `edge`; `None` if it ends at a goal.
    fn choices_after(&self, edge: Edge) -> Option<Range<usize>> {
        let all = self.boards.get(edge.end)?.clone();
        if !self.is_ascending {
            return Some(all);
        }
        let lower = self.edges[all.clone()].partition_point(|next| next.index < edge.index);
        Some(all.start + lower..all.end)
    }

    /// `choices` from the first that leads on.
    fn leading_on(&self, choices: Range<usize>) -> Option<Range<usize>> {
        let first = choices.clone().find(|&edge| self.edges[edge].leads_on)?;
        Some(first..choices.end)
    }

    /// Continues `taken` by first choices down to a goal. For each step it holds the edge that is taken,
    /// and those that have not been tried.
    fn completed(&self, mut taken: Vec<Range<usize>>) -> Vec<Range<usize>> {
        while taken.len() < self.length {
            let choices = match taken.last() {
                Some(edges) => self.choices_after(self.edges[edges.start]),
                None => self.boards.first().cloned(),
            };
            let choices = choices.and_then(|choices| self.leading_on(choices));
            taken.push(choices.expect("an edge that leads on has one after it"));
        }
        taken
    }

    fn next_choice(&self, mut taken: Vec<Range<usize>>) -> Option<Vec<Range<usize>>> {
        loop {
            let edges = taken.pop()?;
            if let Some(others) = self.leading_on(edges.start + 1..edges.end) {
                taken.push(others);
                return Some(self.completed(taken));
            }
        }
    }
}
