//! Move pruning, after Taylor and Korf: an automaton that refuses duplicate sequences of moves.
//!
//! A breadth-first search tries every short sequence, the shorter and then the lesser first. One that ends where
//! an earlier one did is a *duplicate*. The earlier can stand in for it anywhere, so no least shortest path has it
//! as a part. The automaton finds such parts as Aho and Corasick's finds words in a text.

use std::ops::Range;

use crate::cheapest::Known;
use crate::puzzle::{heap_cost, try_successors};
use crate::run::Account;
use crate::{Limit, Meter, Puzzle, Search, Stats, Stopped, table};

/// In the place of what a move leads to.
const REFUSED: u32 = u32::MAX;

/// The paths that a [`Pruning`] never refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spare {
    /// The least of the shortest paths between two states.
    LeastPath,
    /// Every shortest path. Fewer sequences can then be refused.
    ShortestPaths,
}

/// An automaton that refuses duplicate sequences of moves, for a depth-first search of your own.
/// [`Search::learn_pruning`] makes one.
///
/// Its nodes are numbered from 0. A path starts at the node that has the number of its first state's context. Some
/// move leads to each of the other nodes from a lower one.
#[derive(Clone, Debug)]
pub struct Pruning {
    /// By node, with one more at the end: where its moves begin in `next`.
    firsts: Vec<usize>,
    next: Vec<u32>,
    longest: usize,
    stats: Stats,
}

impl Pruning {
    /// How many nodes there are.
    pub fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The node that each move leads to, in the order in which the puzzle emits them. It is `None` for a move
    /// that is refused.
    ///
    /// # Panics
    /// If there is no such `node`.
    pub fn after(&self, node: usize) -> impl Iterator<Item = Option<usize>> {
        let moves = &self.next[self.firsts[node]..self.firsts[node + 1]];
        moves.iter().map(|&next| (next != REFUSED).then_some(next as usize))
    }

    /// Every duplicate of up to so many moves is refused.
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// What it cost to learn.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Search {
    /// Learns which sequences of moves a depth-first search can leave out, since a shorter or a lesser one does
    /// the same. It tries longer and longer sequences, and stops at the first length that brings their number
    /// to `effort`.
    ///
    /// Each state has a *context*, which alone decides what its moves are and what they do: for sliding tiles it
    /// is the hole's cell, and a stack of pancakes has only one. `samples` has a state for each, and `context`
    /// gives the index of a state's sample. Two sequences that take a sample to one state must do the like to
    /// every state of its context. So a sample's pieces should all differ.
    ///
    /// ```
    /// use search_core::{Search, Spare, from_fn};
    ///
    /// let steps = |&(x, y): &(i32, i32)| [('E', (x + 1, y)), ('N', (x, y + 1)), ('W', (x - 1, y))];
    /// let plane = from_fn(steps, |_| false);
    /// let pruning = Search::new().learn_pruning(&plane, &[(0, 0)], |_| 0, Spare::LeastPath, 100)?;
    ///
    /// // East may not follow north, since `EN` does the same as `NE` and comes first.
    /// let north = pruning.after(0).nth(1).flatten().unwrap();
    /// let allowed: Vec<bool> = pruning.after(north).map(|next| next.is_some()).collect();
    /// assert_eq!(allowed, [false, true, true]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit on time, memory or states stops it. Each sequence counts as a state.
    ///
    /// # Panics
    /// It may panic if a state's context has no sample, or its sample has other moves.
    pub fn learn_pruning<P: Puzzle>(
        &self,
        puzzle: &P,
        samples: &[P::State],
        context: impl Fn(&P::State) -> usize,
        spare: Spare,
        effort: u64,
    ) -> Result<Pruning, Stopped> {
        let mut meter = self.meter();
        let mut learner = Learner {
            puzzle,
            context,
            spare,
            meter: &mut meter,
            account: Account::default(),
            heap_bytes: 0,
            ends: Known::new(),
            sequences: Vec::new(),
            next: Vec::new(),
        };
        let learnt = learner.learn(samples, effort);
        learnt.map_err(|limit| meter.stopped_by(limit))
    }
}

/// A sequence from a sample, no part of which is a duplicate.
struct Sequence {
    /// Its index among the ends.
    end: u32,
    /// The sequence without its last move, and the one without its first. The empty sequence has neither.
    shorter: Option<Shorter>,
    /// Where its moves are in `next`, once they have been tried.
    moves: Range<u32>,
    /// Whether the automaton must remember it: it is empty, or a duplicate begins with it.
    is_node: bool,
}

#[derive(Clone, Copy)]
struct Shorter {
    prefix: u32,
    suffix: u32,
}

struct Learner<'a, P: Puzzle, Context> {
    puzzle: &'a P,
    context: Context,
    spare: Spare,
    meter: &'a mut Meter,
    account: Account,
    heap_bytes: usize,
    /// The states that sequences end at, each with the sample that they began at.
    ends: Known<(u32, P::State)>,
    /// The shorter, and then the lesser, come first.
    sequences: Vec<Sequence>,
    /// The sequence that each move makes of a shorter one.
    next: Vec<u32>,
}

impl<P: Puzzle, Context: Fn(&P::State) -> usize> Learner<'_, P, Context> {
    fn learn(&mut self, samples: &[P::State], effort: u64) -> Result<Pruning, Limit> {
        for (sample, state) in samples.iter().enumerate() {
            let end = self.enter(sample as u32, state.clone())?;
            self.add(end, None)?;
        }
        let mut layer = 0..samples.len();
        let mut length = 0;
        loop {
            let shorter_ends = self.ends.states().len();
            for sequence in layer.clone() {
                self.extend(sequence, shorter_ends)?;
            }
            length += 1;
            layer = layer.end..self.sequences.len();
            if layer.is_empty() || self.sequences.len() as u64 >= effort {
                return Ok(self.automaton(length));
            }
        }
    }

    /// Tries each move after `sequence`. The first `shorter_ends` of the ends are reached in fewer moves.
    fn extend(&mut self, sequence: usize, shorter_ends: usize) -> Result<(), Limit> {
        let (sample, from) = self.ends.states()[self.sequences[sequence].end as usize].clone();
        let first = self.next.len();
        try_successors(self.puzzle, &from, |_, to| {
            let suffix = self.suffix_after(sequence, self.next.len() - first, &to);
            if suffix == REFUSED {
                return self.meter.push(&mut self.next, REFUSED);
            }
            let earlier_ends = match self.spare {
                Spare::LeastPath => self.ends.states().len(),
                Spare::ShortestPaths => shorter_ends,
            };
            let end = self.enter(sample, to)?;
            if end < earlier_ends {
                self.make_nodes_of(sequence);
                return self.meter.push(&mut self.next, REFUSED);
            }
            let longer = self.add(end, Some(Shorter { prefix: sequence as u32, suffix }))?;
            self.meter.push(&mut self.next, longer)
        })?;
        let end = u32::try_from(self.next.len()).map_err(|_| Limit::Allocation)?;
        self.sequences[sequence].moves = first as u32..end;
        self.charge()
    }

    /// The suffix of what `sequence` becomes by the move with this `index`, which leads `to` a state.
    fn suffix_after(&self, sequence: usize, index: usize, to: &P::State) -> u32 {
        match self.sequences[sequence].shorter {
            Some(Shorter { suffix, .. }) => self.moves_of(suffix as usize)[index],
            None => (self.context)(to) as u32,
        }
    }

    fn moves_of(&self, sequence: usize) -> &[u32] {
        let Range { start, end } = self.sequences[sequence].moves;
        &self.next[start as usize..end as usize]
    }

    /// The index of an end, which is the last if it is new.
    fn enter(&mut self, sample: u32, state: P::State) -> Result<usize, Limit> {
        let heap_bytes = heap_cost(self.puzzle, &state);
        let end = (sample, state);
        if let Some((known, _)) = self.ends.enter(table::hash(&end), end, self.meter)? {
            return Ok(known);
        }
        self.heap_bytes += heap_bytes;
        Ok(self.ends.states().len() - 1)
    }

    /// The index of a new sequence.
    fn add(&mut self, end: usize, shorter: Option<Shorter>) -> Result<u32, Limit> {
        let sequence =
            Sequence { end: end as u32, shorter, moves: 0..0, is_node: shorter.is_none() };
        self.meter.count(1)?;
        self.meter.push(&mut self.sequences, sequence)?;
        Ok(self.sequences.len() as u32 - 1)
    }

    /// Makes a node of `sequence`, and of all that it begins with.
    fn make_nodes_of(&mut self, mut sequence: usize) {
        while let Sequence { is_node: false, shorter: Some(shorter), .. } = self.sequences[sequence]
        {
            self.sequences[sequence].is_node = true;
            sequence = shorter.prefix as usize;
        }
    }

    fn charge(&mut self) -> Result<(), Limit> {
        let ends = size_of_val(self.ends.states()) + self.heap_bytes;
        let sequences = size_of_val(&self.sequences[..]) + size_of_val(&self.next[..]);
        self.meter.raise(&mut self.account, ends + sequences)?;
        self.meter.tick(1)
    }

    fn automaton(&self, longest: usize) -> Pruning {
        let node_of = self.longest_suffixes_that_are_nodes();
        let mut pruning =
            Pruning { firsts: vec![0], next: Vec::new(), longest, stats: self.meter.stats() };
        for sequence in (0..self.sequences.len()).filter(|&index| self.sequences[index].is_node) {
            for &longer in self.moves_of(sequence) {
                pruning.next.push(if longer == REFUSED {
                    REFUSED
                } else {
                    node_of[longer as usize]
                });
            }
            pruning.firsts.push(pruning.next.len());
        }
        pruning
    }

    /// For each sequence, the number of the node that stands for it.
    fn longest_suffixes_that_are_nodes(&self) -> Vec<u32> {
        let mut node_of = Vec::with_capacity(self.sequences.len());
        let mut nodes = 0;
        for sequence in &self.sequences {
            match sequence.shorter {
                Some(Shorter { suffix, .. }) if !sequence.is_node => {
                    node_of.push(node_of[suffix as usize])
                }
                _ => {
                    node_of.push(nodes);
                    nodes += 1;
                }
            }
        }
        node_of
    }
}
