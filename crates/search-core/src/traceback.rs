//! The traceback: from a queued state back to a start, with no parent stored for each state.
//!
//! Parents are expanded in order, so one mark per batch says where to start looking: the first
//! state from there that has a move to the child is its parent, and the first such move is the
//! least. A step back therefore expands at most one batch again.

use crate::puzzle::first_move;
use crate::run::memory;
use crate::run::outcome::Path;
use crate::{Limit, Puzzle};

/// The states from index `child` on were found from the states from index `parent` on.
#[derive(Clone, Copy)]
struct Mark {
    parent: u32,
    child: u32,
}

#[derive(Default)]
pub(crate) struct Traceback {
    marks: Vec<Mark>,
}

impl Traceback {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.marks[..])
    }

    #[inline]
    pub(crate) fn mark(&mut self, parent: usize, child: usize) -> Result<(), Limit> {
        memory::push(&mut self.marks, Mark { parent: parent as u32, child: child as u32 })
    }

    /// The least shortest path to `states[end]`, which lies at `depth`.
    pub(crate) fn path<P: Puzzle>(
        &self,
        puzzle: &P,
        states: &[P::State],
        end: usize,
        depth: usize,
    ) -> Result<Path<P::State, P::Move>, Limit> {
        let mut path = Path::starting_at(states[end].clone(), depth)?;
        let mut child = end;
        for mark in self.marks.iter().rev() {
            if mark.child as usize > child {
                continue;
            }
            let (parent, step) = (mark.parent as usize..child)
                .find_map(|parent| {
                    let (step, _) =
                        first_move(puzzle, &states[parent], |next| *next == states[child])?;
                    Some((parent, step))
                })
                .expect("`successors` must emit the same moves on every call");
            path.states.push(states[parent].clone());
            path.moves.push(step);
            child = parent;
        }
        path.states.reverse();
        path.moves.reverse();
        Ok(path)
    }
}

impl<S, M> Path<S, M> {
    /// A path of no moves, with room for `length`.
    pub(crate) fn starting_at(start: S, length: usize) -> Result<Self, Limit> {
        let mut path = Self { states: Vec::new(), moves: Vec::new() };
        path.states.try_reserve_exact(length + 1).map_err(|_| Limit::Allocation)?;
        path.moves.try_reserve_exact(length).map_err(|_| Limit::Allocation)?;
        path.states.push(start);
        Ok(path)
    }

    pub(crate) fn end(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// Adds the first move to a state that a search from the goal found to be `closer`.
    pub(crate) fn step(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        closer: impl Fn(&S) -> bool,
    ) {
        let (step, next) = first_move(puzzle, self.end(), closer)
            .expect("`predecessors` must emit only states that have a move to the given one");
        self.moves.push(step);
        self.states.push(next);
    }
}
