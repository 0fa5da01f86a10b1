//! A puzzle made of closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::traits::{Predecessors, Puzzle, Structure};

/// Makes a puzzle of two closures: one lists `(move, next state)` pairs in order of preference,
/// the other recognises a goal. Return an array or an iterator to avoid an allocation per state.
///
/// **The pairs are not `(state, cost)`.** Such a pair compiles wherever the two have one type, and the
/// cost is then taken for the next state. For costs, go on with
/// [`with_costs`](FromFn::with_costs).
///
/// **The list must be the same on every call**, since a path is traced by asking again: a search
/// panics if it is not. For a budget of states, use [`Search::max_states`](crate::Search::max_states).
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let puzzle = from_fn(|&n: &u32| [("+1", n + 1), ("×2", n * 2)], |&n| n == 10);
/// let outcome = Search::new().solve(&puzzle, 1)?;
/// assert_eq!(outcome.moves(), Some(&["+1", "×2", "+1", "×2"][..]));
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[allow(clippy::type_complexity, reason = "the closures have no names")]
pub fn from_fn<State, Move, Moves>(
    successors: impl Fn(&State) -> Moves + Sync,
    is_goal: impl Fn(&State) -> bool + Sync,
) -> FromFn<
    State,
    impl Fn(&State) -> Moves + Sync,
    impl Fn(&State) -> bool + Sync,
    impl Fn(&State) -> usize + Sync,
    (),
>
where
    State: Clone + Eq + Hash + Send + Sync,
    Moves: IntoIterator<Item = (Move, State)>,
{
    FromFn {
        successors,
        is_goal,
        heap_bytes: |_: &State| 0,
        predecessors: (),
        structure: Structure::General,
        state: PhantomData,
    }
}

/// The puzzle that [`from_fn`] makes. Its methods tell the engine more.
///
/// ```
/// use search_core::{Search, Structure, from_fn};
///
/// // A move swaps the letter at some place with the one before it.
/// fn swaps(word: &Vec<u8>) -> Vec<(usize, Vec<u8>)> {
///     let mut moves = Vec::new();
///     for place in 1..word.len() {
///         let mut swapped = word.clone();
///         swapped.swap(place - 1, place);
///         moves.push((place, swapped));
///     }
///     moves
/// }
///
/// let puzzle = from_fn(swaps, |word| word.is_sorted())
///     .with_heap_bytes(Vec::capacity)
///     .with_structure(Structure::Reversible)
///     .with_predecessors(|word| swaps(word).into_iter().map(|(_, before)| before));
/// let outcome = Search::new().solve_between(&puzzle, b"cab".to_vec(), b"abc".to_vec())?;
/// assert_eq!(outcome.moves(), Some(&[1, 2][..]));
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[must_use]
pub struct FromFn<State, Next, Goal, Heap, Back> {
    successors: Next,
    is_goal: Goal,
    heap_bytes: Heap,
    predecessors: Back,
    structure: Structure,
    state: PhantomData<State>,
}

impl<State, Next, Goal, Heap, Back> FromFn<State, Next, Goal, Heap, Back> {
    /// States own this many bytes on the heap, as for [`Puzzle::heap_bytes`].
    pub fn with_heap_bytes<F: Fn(&State) -> usize + Sync>(
        self,
        heap_bytes: F,
    ) -> FromFn<State, Next, Goal, F, Back> {
        let Self { successors, is_goal, predecessors, structure, state, .. } = self;
        FromFn { successors, is_goal, heap_bytes, predecessors, structure, state }
    }

    /// Moves have this structure, as for [`Puzzle::structure`].
    pub fn with_structure(self, structure: Structure) -> Self {
        Self { structure, ..self }
    }

    /// These states have a move to the given one, as for [`Predecessors`].
    pub fn with_predecessors<F, States>(self, predecessors: F) -> FromFn<State, Next, Goal, Heap, F>
    where
        F: Fn(&State) -> States + Sync,
        States: IntoIterator<Item = State>,
    {
        let Self { successors, is_goal, heap_bytes, structure, state, .. } = self;
        FromFn { successors, is_goal, heap_bytes, predecessors, structure, state }
    }
}

impl<State, Move, Moves, Next, Goal, Heap, Back> Puzzle for FromFn<State, Next, Goal, Heap, Back>
where
    State: Clone + Eq + Hash + Send + Sync,
    Moves: IntoIterator<Item = (Move, State)>,
    Next: Fn(&State) -> Moves + Sync,
    Goal: Fn(&State) -> bool + Sync,
    Heap: Fn(&State) -> usize + Sync,
    Back: Sync,
{
    type State = State;
    type Move = Move;

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State)) {
        // The caller's iterator may be a chain or a flat map, which `for_each` runs faster than `for` can.
        let moves = (self.successors)(state).into_iter();
        moves.for_each(
            #[inline(always)]
            |(step, next)| emit(step, next),
        );
    }

    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    fn structure(&self) -> Structure {
        self.structure
    }

    #[inline]
    fn heap_bytes(&self, state: &State) -> usize {
        (self.heap_bytes)(state)
    }
}

impl<State, States, Next, Goal, Heap, Back> Predecessors for FromFn<State, Next, Goal, Heap, Back>
where
    Self: Puzzle<State = State>,
    Back: Fn(&State) -> States,
    States: IntoIterator<Item = State>,
{
    #[inline]
    fn predecessors(&self, state: &State, emit: impl FnMut(State)) {
        (self.predecessors)(state).into_iter().for_each(emit);
    }
}

impl<State, Next, Goal, Heap, Back> fmt::Debug for FromFn<State, Next, Goal, Heap, Back> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("structure", &self.structure).finish_non_exhaustive()
    }
}
