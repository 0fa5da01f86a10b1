//! Two breadth-first searches that meet: one forward from the start, and one backward from the end.
//!
//! They share their known states, so the look-up that tells whether a state is new also tells whether the
//! other side has been there. The side with the smaller last layer goes next.

use std::hash::Hash;

use super::flood::enter;
use super::{End, extend_forward, unwrap};
use crate::cheapest::{Budget, Known, Unlimited, first_buffer};

/// One more state is expanded at a time for each of this many that are known, up to the next number. The
/// buckets of their successors then load together.
const KNOWN_PER_PARENT: usize = 1024;
const MOST_PARENTS_AT_ONCE: usize = 32;

/// A shortest path from `start` to `end`. `predecessors` lists the states that have a move to the given
/// one. Where states multiply with the depth, this sees far fewer of them than [`bfs`](super::bfs).
///
/// ```
/// let forward = |&n: &i32| [n + 1, n + 10];
/// let backward = |&n: &i32| [n - 1, n - 10];
/// let path = search_core::quick::bfs_bidirectional(&0, &21, forward, backward);
/// assert_eq!(path, Some(vec![0, 1, 11, 21]));
/// ```
pub fn bfs_bidirectional<N, FNS, FNP, IN>(
    start: &N,
    end: &N,
    mut successors: FNS,
    mut predecessors: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FNS: FnMut(&N) -> IN,
    FNP: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    if start == end {
        return Some(vec![start.clone()]);
    }
    let mut sides = Sides::new();
    let mut forward = vec![sides.add_end(start, End::Start)];
    let mut backward = vec![sides.add_end(end, End::Goal)];
    while !forward.is_empty() && !backward.is_empty() {
        let bridge = if forward.len() <= backward.len() {
            sides.advance(&mut forward, End::Start, &mut successors)
        } else {
            sides.advance(&mut backward, End::Goal, &mut predecessors)
        };
        if let Some(bridge) = bridge {
            let mut path = sides.path_to(bridge.from);
            let rest = sides.path_to(bridge.to).into_iter().rev();
            extend_forward(&mut path, rest, |from, wanted| {
                successors(from).into_iter().find(|next| next == wanted)
            });
            return Some(path);
        }
    }
    None
}

struct Sides<N> {
    known: Known<N>,
    /// For each state, the one that it was found from. An end is its own parent.
    parents: Vec<u32>,
    /// For each state, the end whose search has found it.
    ends: Vec<End>,
    arrivals: Vec<Arrival<N>>,
    /// The indexes of the layer in the making.
    next_layer: Vec<u32>,
}

/// A successor that has not been looked up yet.
struct Arrival<N> {
    state: N,
    hash: u64,
    parent: u32,
}

/// A move from a state of the start's side to one of the goal's, by their indexes.
struct Bridge {
    from: usize,
    to: usize,
}

impl<N: Eq + Hash + Clone> Sides<N> {
    fn new() -> Self {
        Self {
            known: Known::new(),
            parents: first_buffer(),
            ends: first_buffer(),
            arrivals: first_buffer(),
            next_layer: first_buffer(),
        }
    }

    /// Returns the index of `state`, which must be new.
    fn add_end(&mut self, state: &N, end: End) -> u32 {
        let index = self.parents.len() as u32;
        enter(&mut self.known, state.clone());
        self.parents.push(index);
        self.ends.push(end);
        index
    }

    /// Replaces the last `layer` of one `end` by its next, unless a move leads to the other side.
    #[inline]
    fn advance<IN: IntoIterator<Item = N>>(
        &mut self,
        layer: &mut Vec<u32>,
        end: End,
        mut moves: impl FnMut(&N) -> IN,
    ) -> Option<Bridge> {
        let at_once = MOST_PARENTS_AT_ONCE.min(1 + self.parents.len() / KNOWN_PER_PARENT);
        for parents in layer.chunks(at_once) {
            for &parent in parents {
                for state in moves(&self.known.states()[parent as usize]) {
                    let hash = self.known.hash_and_prefetch(&state);
                    self.arrivals.push(Arrival { state, hash, parent });
                }
            }
            if let Some(bridge) = self.enter_arrivals(end) {
                return Some(bridge);
            }
        }
        std::mem::swap(layer, &mut self.next_layer);
        self.next_layer.clear();
        None
    }

    /// Gives the new states among the arrivals to one `end`, up to the first that the other has found.
    #[inline(always)]
    fn enter_arrivals(&mut self, end: End) -> Option<Bridge> {
        for Arrival { state, hash, parent } in self.arrivals.drain(..) {
            let Some((index, _)) = unwrap(self.known.enter(hash, state, &mut Unlimited)) else {
                self.next_layer.push(self.parents.len() as u32);
                unwrap(Unlimited.push(&mut self.parents, parent));
                self.ends.push(end);
                continue;
            };
            if self.ends[index] != end {
                return Some(match end {
                    End::Start => Bridge { from: parent as usize, to: index },
                    End::Goal => Bridge { from: index, to: parent as usize },
                });
            }
        }
        None
    }

    /// The states from an end to the one at `index`.
    fn path_to(&self, index: usize) -> Vec<N> {
        self.known.path_to(index, |index| self.parents[index] as usize)
    }
}
