//! The traceback: from a queued state back to a start, with no parent stored for each state.
//!
//! Parents are expanded in order, so one mark per batch says where to start looking: the first
//! state from there that has a move to the child is its parent, and the first such move is the
//! least. A step back therefore expands at most one batch again.
//!
//! Say that one batch expanded states 10 to 19, and found 50 to 79. Its mark is (10, 50). To step back
//! from 63, it lists the moves of 10, 11 and so on, until one of them leads to that state.

use crate::puzzle::{SAME_MOVES, first_move, heap_cost};
use crate::run::{Account, Path, Watch};
use crate::{Limit, Meter, Puzzle};

/// The panic of a search that has come to a state from the goal, and finds no move back towards it.
const TRUE_PREDECESSORS: &str = "`predecessors` must emit only states that have a move to the given \
    one, and `successors` the same on every call";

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

impl Mark {
    /// The index of the state that `child` was found from, and the move that found it.
    fn find_parent<P: Puzzle>(
        self,
        puzzle: &P,
        states: &[P::State],
        child: usize,
        watch: &mut Watch,
    ) -> Result<(usize, P::Move), Limit> {
        for parent in self.parent as usize..self.child as usize {
            let found = first_move(puzzle, &states[parent], |next| *next == states[child]);
            if let Some((step, _)) = found {
                return Ok((parent, step));
            }
            watch.count_state()?;
        }
        panic!("{SAME_MOVES}")
    }
}

impl Traceback {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.marks[..])
    }

    #[inline]
    pub(crate) fn mark(&mut self, parent: usize, child: usize, meter: &Meter) -> Result<(), Limit> {
        debug_assert!(parent < child);
        debug_assert!(self.marks.last().is_none_or(|last| (last.child as usize) < child));
        meter.push(&mut self.marks, Mark { parent: parent as u32, child: child as u32 })
    }

    /// The least shortest path to `states[end]`.
    pub(crate) fn path<P: Puzzle>(
        &self,
        puzzle: &P,
        states: &[P::State],
        end: usize,
        meter: &mut Meter,
    ) -> Result<Trail<P::State, P::Move>, Limit> {
        let mut trail = Trail::starting_at(states[end].clone());
        let mut child = end;
        for mark in self.marks.iter().rev() {
            if mark.child as usize > child {
                continue;
            }
            let (parent, step) = mark.find_parent(puzzle, states, child, &mut meter.watch)?;
            trail.push(puzzle, step, states[parent].clone(), meter)?;
            child = parent;
        }
        trail.path.states.reverse();
        trail.path.moves.reverse();
        Ok(trail)
    }
}

/// A path in the making. It counts against the limits, since it may be as long as the queue.
pub(crate) struct Trail<S, M> {
    path: Path<S, M>,
    bytes: usize,
    account: Account,
}

impl<S, M> Trail<S, M> {
    pub(crate) fn starting_at(start: S) -> Self {
        Self {
            path: Path { states: vec![start], moves: Vec::new() },
            bytes: 0,
            account: Account::default(),
        }
    }

    pub(crate) fn end(&self) -> &S {
        &self.path.states[self.path.moves.len()]
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        step: M,
        state: S,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.bytes += size_of::<S>() + size_of::<M>() + heap_cost(puzzle, &state);
        meter.charge(&mut self.account, self.bytes)?;
        meter.push(&mut self.path.moves, step)?;
        meter.push(&mut self.path.states, state)?;
        meter.watch.count_state()?;
        meter.tick(1)
    }

    /// Adds the first move to a state that a search from the goal found to be `closer`.
    pub(crate) fn step(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        closer: impl Fn(&S) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (step, next) = first_move(puzzle, self.end(), closer).expect(TRUE_PREDECESSORS);
        self.push(puzzle, step, next, meter)
    }

    /// Hands the path over to the caller, whose memory it then is.
    pub(crate) fn finish(mut self, meter: &mut Meter) -> Result<Path<S, M>, Limit> {
        meter.charge(&mut self.account, 0)?;
        Ok(self.path)
    }
}
