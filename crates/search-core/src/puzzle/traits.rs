//! What a puzzle tells the engine.

use std::hash::Hash;

/// A graph given by its moves.
///
/// Only [`successors`](Self::successors) and [`is_goal`](Self::is_goal) are required. The other
/// methods make claims that speed a search up. A false claim gives wrong answers, so call
/// [`audit`](crate::audit) in the puzzle's tests.
pub trait Puzzle: Sync {
    /// A position. Small `Copy` states, such as a packed `u64`, are the fastest.
    type State: Clone + Eq + Hash + Send + Sync;
    /// What an answer lists. Searches store no moves, so their size costs nothing.
    type Move;

    /// Emits every move from `state` with the state that it leads to, in order of preference:
    /// ties between shortest paths follow this order. It must emit the same on every call.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Move, Self::State));

    /// Whether a search may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Where a move can lead, which decides how many layers must be checked for duplicates.
    fn structure(&self) -> Structure {
        Structure::General
    }

    /// A numbering of the states, which lets a search keep a bit for each and hash nothing.
    fn ranking(&self) -> Option<&impl Ranking<Self::State>> {
        None::<&Unranked>
    }

    /// Expands a whole layer word by word, for a ranked puzzle whose moves permute the ranks in
    /// a regular way. Returns `false`, on every call, if the puzzle has no such code.
    ///
    /// Bit `r % 64` of `layer[r / 64]` says whether the state of rank `r` is in the layer. `next`
    /// arrives zeroed and stands for the words from `first_word` on: set in it the bit of every
    /// state that is one move from the layer. `first_word` is a multiple of 64, and so is the
    /// length of `next` unless it ends where `layer` does.
    fn successor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        let _ = (layer, first_word, next);
        false
    }

    /// The bytes that `state` owns on the heap, which count towards the memory limit.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }
}

/// A puzzle that can also be searched from its goal.
pub trait Predecessors: Puzzle {
    /// Emits every state that has a move to `state`, in any order.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State));

    /// As [`Puzzle::successor_words`], for the states that have a move into the layer.
    fn predecessor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        let _ = (layer, first_word, next);
        false
    }
}

/// A one-to-one numbering of states by `0..rank_count()`. Unreachable states may have ranks too.
pub trait Ranking<State>: Sync {
    /// How many ranks there are.
    fn rank_count(&self) -> u64;
    /// The number of `state`.
    fn rank(&self, state: &State) -> u64;
    /// The state numbered `rank`.
    fn unrank(&self, rank: u64) -> State;
}

/// What a puzzle knows about where its moves lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Structure {
    /// Nothing: a move may lead to any earlier layer.
    General,
    /// Every move from a state that can be reached can be undone by one move, so it leads at most
    /// one layer back. Nothing is claimed of the states that cannot be reached.
    Reversible,
    /// All paths from one state to another have the same length, so a move never leads back.
    /// Searches with several starts do not use this.
    Graded,
}

/// A puzzle with every move turned round, for a census of the distances *to* a state.
#[derive(Clone, Copy, Debug)]
pub struct Reversed<P>(pub P);

impl<P: Predecessors> Puzzle for Reversed<P> {
    type State = P::State;
    type Move = ();

    #[inline]
    fn successors(&self, state: &P::State, mut emit: impl FnMut((), P::State)) {
        self.0.predecessors(state, |before| emit((), before));
    }
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }
    fn structure(&self) -> Structure {
        self.0.structure()
    }
    fn ranking(&self) -> Option<&impl Ranking<P::State>> {
        self.0.ranking()
    }
    fn successor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        self.0.predecessor_words(layer, first_word, next)
    }
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}

impl<P: Puzzle> Puzzle for &P {
    type State = P::State;
    type Move = P::Move;

    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State)) {
        P::successors(self, state, emit);
    }
    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }
    fn structure(&self) -> Structure {
        P::structure(self)
    }
    fn ranking(&self) -> Option<&impl Ranking<P::State>> {
        P::ranking(self)
    }
    fn successor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        P::successor_words(self, layer, first_word, next)
    }
    fn heap_bytes(&self, state: &P::State) -> usize {
        P::heap_bytes(self, state)
    }
}

impl<P: Predecessors> Predecessors for &P {
    #[inline]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State)) {
        P::predecessors(self, state, emit);
    }
    fn predecessor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        P::predecessor_words(self, layer, first_word, next)
    }
}

/// The ranking of a puzzle that has none. It has no values, so code for ranks compiles away.
enum Unranked {}

impl<State> Ranking<State> for Unranked {
    fn rank_count(&self) -> u64 {
        match *self {}
    }
    fn rank(&self, _: &State) -> u64 {
        match *self {}
    }
    fn unrank(&self, _: u64) -> State {
        match *self {}
    }
}

/// The first move from `state` that leads to a `wanted` state.
#[inline]
pub(crate) fn first_move<P: Puzzle>(
    puzzle: &P,
    state: &P::State,
    wanted: impl Fn(&P::State) -> bool,
) -> Option<(P::Move, P::State)> {
    let mut first = None;
    puzzle.successors(state, |step, next| {
        if first.is_none() && wanted(&next) {
            first = Some((step, next));
        }
    });
    first
}

/// Passes each move to `take`, up to its first error. A puzzle cannot be told to stop emitting, so
/// the rest are dropped.
#[inline]
pub(crate) fn try_successors<P: Puzzle, E>(
    puzzle: &P,
    state: &P::State,
    mut take: impl FnMut(P::Move, P::State) -> Result<(), E>,
) -> Result<(), E> {
    let mut result = Ok(());
    // A flag stays in a register, where the result does not.
    let mut has_failed = false;
    puzzle.successors(
        state,
        #[inline(always)]
        |step, next| {
            if !has_failed && let Err(error) = take(step, next) {
                result = Err(error);
                has_failed = true;
            }
        },
    );
    result
}

/// What `state` costs on the heap, with the header and the rounding of a usual allocator.
#[inline(always)]
pub(crate) fn heap_cost<P: Puzzle>(puzzle: &P, state: &P::State) -> usize {
    const HEADER: usize = 8;
    const ALIGNMENT: usize = 16;
    const SMALLEST_BLOCK: usize = 32;

    let bytes = puzzle.heap_bytes(state);
    if bytes == 0 {
        return 0;
    }
    let rounded_up = bytes.saturating_add(HEADER + ALIGNMENT - 1) & !(ALIGNMENT - 1);
    rounded_up.max(SMALLEST_BLOCK)
}

/// The panic of a search that asks for a state's moves again, and gets others.
pub(crate) const SAME_MOVES: &str = "a puzzle must emit the same successors on every call, but a \
    state's moves have changed. To give a search a budget, use `Search::max_states`";
