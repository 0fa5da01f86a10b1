//! A puzzle made of two closures.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::Puzzle;

/// Makes a puzzle of two closures: one lists `(move, next state)` pairs in order of preference,
/// the other recognises a goal. Return an array or an iterator to avoid an allocation per state.
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let puzzle = from_fn(|&n: &u32| [("+1", n + 1), ("×2", n * 2)], |&n| n == 10);
/// let outcome = Search::new().solve(&puzzle, 1)?;
/// assert_eq!(outcome.moves(), Some(&["+1", "×2", "+1", "×2"][..]));
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub fn from_fn<State, Move, Moves>(
    successors: impl Fn(&State) -> Moves + Sync,
    is_goal: impl Fn(&State) -> bool + Sync,
) -> impl Puzzle<State = State, Move = Move>
where
    State: Clone + Eq + Hash + Send + Sync,
    Moves: IntoIterator<Item = (Move, State)>,
{
    Closures { successors, is_goal, state: PhantomData }
}

struct Closures<State, Successors, IsGoal> {
    successors: Successors,
    is_goal: IsGoal,
    state: PhantomData<State>,
}

impl<State, Move, Moves, Successors, IsGoal> Puzzle for Closures<State, Successors, IsGoal>
where
    State: Clone + Eq + Hash + Send + Sync,
    Moves: IntoIterator<Item = (Move, State)>,
    Successors: Fn(&State) -> Moves + Sync,
    IsGoal: Fn(&State) -> bool + Sync,
{
    type State = State;
    type Move = Move;

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State)) {
        (self.successors)(state).into_iter().for_each(|(step, next)| emit(step, next));
    }

    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }
}
