//! Checks what a puzzle claims about itself, by a plain search that relies on none of it.

use std::fmt::{self, Debug};

use rustc_hash::FxHashMap;

use crate::puzzle::first_move;
use crate::support::bits;
use crate::{Predecessors, Puzzle, Ranking, Reversed, Structure};

/// The word hook is run over a whole bitset for each layer, which would take too long with more words.
const MOST_HOOK_WORDS: usize = 1 << 20;
/// It is given this many words at a time, the fewest that it must accept.
const HOOK_BLOCK: usize = 64;

/// A claim that an audit found to be false, or [could not check](Self::is_undecided). Its message names the
/// claim and the state.
#[derive(Clone, Debug)]
pub struct FalseClaim {
    message: String,
    is_undecided: bool,
}

impl FalseClaim {
    pub(crate) fn new(message: String) -> Self {
        Self { message, is_undecided: false }
    }

    pub(crate) fn undecided(message: String) -> Self {
        Self { message, is_undecided: true }
    }

    /// Whether the audit could not tell, so that the claim may still be true. An audit of more states may.
    pub fn is_undecided(&self) -> bool {
        self.is_undecided
    }
}

impl fmt::Display for FalseClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FalseClaim {}

/// Checks a puzzle's [`Structure`], [`Ranking`] and word hook on the first `states` states that
/// can be reached from `start`. It is for tests: it is slow, and it runs the hook over a whole
/// bitset for each layer, if there are at most 2²⁶ ranks.
///
/// ```
/// use search_core::{Structure, audit, from_fn};
///
/// let ring = from_fn(|&n: &u8| [((), (n + 1) % 6), ((), (n + 5) % 6)], |_| false)
///     .with_structure(Structure::Reversible);
/// audit(&ring, 0, 100)?;
/// # Ok::<(), search_core::FalseClaim>(())
/// ```
///
/// # Errors
/// The first claim that is false.
pub fn audit<P: Puzzle<State: Debug>>(
    puzzle: &P,
    start: P::State,
    states: usize,
) -> Result<(), FalseClaim> {
    audit_each(puzzle, start, states, |_, _| Ok(()))
}

/// As [`audit`], forwards from `start` and backwards from `goal`, and checks that
/// [`Predecessors::predecessors`] is the exact reverse of [`Puzzle::successors`].
///
/// ```
/// use search_core::{audit_predecessors, from_fn};
///
/// let line = from_fn(|&n: &i32| [('+', n + 1)], |_| false).with_predecessors(|&n| [n - 2]);
/// assert!(audit_predecessors(&line, 0, 9, 100).is_err());
/// ```
///
/// # Errors
/// The first claim that is false.
pub fn audit_predecessors<P: Predecessors<State: Debug>>(
    puzzle: &P,
    start: P::State,
    goal: P::State,
    states: usize,
) -> Result<(), FalseClaim> {
    let reversed = Reversed(puzzle);
    audit_each(puzzle, start, states, |from, to| {
        if has_move(&reversed, to, from) {
            return Ok(());
        }
        Err(FalseClaim::new(format!("{from:?} is missing from the predecessors of {to:?}")))
    })?;
    audit_each(&reversed, goal, states, |to, from| {
        if has_move(puzzle, from, to) {
            return Ok(());
        }
        Err(FalseClaim::new(format!("{from:?}, a predecessor of {to:?}, has no move to it")))
    })
}

/// Goes breadth first through so many `states`. It checks the puzzle's own claims, and passes the two ends
/// of each move to `audit_move`.
fn audit_each<P: Puzzle<State: Debug>>(
    puzzle: &P,
    start: P::State,
    states: usize,
    audit_move: impl Fn(&P::State, &P::State) -> Result<(), FalseClaim>,
) -> Result<(), FalseClaim> {
    let mut depths = FxHashMap::default();
    depths.insert(start.clone(), 0);
    let mut layer = vec![start];
    let mut depth = 0;
    let mut states_left = states;
    while !layer.is_empty() {
        layer.truncate(states_left);
        states_left -= layer.len();
        depth += 1;
        let mut reached = Vec::new();
        let mut next_layer = Vec::new();
        for from in &layer {
            let first = reached.len();
            puzzle.successors(from, |_, to| reached.push(to));
            for to in &reached[first..] {
                audit_move(from, to)?;
                if !depths.contains_key(to) {
                    depths.insert(to.clone(), depth);
                    next_layer.push(to.clone());
                }
                match puzzle.structure() {
                    Structure::General => {}
                    Structure::Reversible => audit_reversible(puzzle, from, to)?,
                    Structure::Graded => audit_graded(to, depths[to], depth)?,
                }
            }
        }
        if let Some(ranking) = puzzle.ranking() {
            for state in layer.iter().chain(&reached) {
                audit_rank(ranking, state)?;
            }
            audit_hook(puzzle, ranking, &layer, &reached)?;
        }
        layer = next_layer;
    }
    Ok(())
}

fn audit_reversible<P: Puzzle<State: Debug>>(
    puzzle: &P,
    from: &P::State,
    to: &P::State,
) -> Result<(), FalseClaim> {
    if has_move(puzzle, to, from) {
        return Ok(());
    }
    Err(FalseClaim::new(format!("not reversible: no move undoes the one from {from:?} to {to:?}")))
}

/// `state` was first reached at one depth, and has just been reached at another, or the same.
fn audit_graded(state: &impl Debug, first_depth: usize, depth: usize) -> Result<(), FalseClaim> {
    if first_depth == depth {
        return Ok(());
    }
    Err(FalseClaim::new(format!(
        "not graded: paths to {state:?} have {first_depth} and {depth} moves"
    )))
}

fn audit_rank<S: Debug + Eq>(ranking: &impl Ranking<S>, state: &S) -> Result<(), FalseClaim> {
    let rank = ranking.rank(state);
    if rank >= ranking.rank_count() {
        return Err(FalseClaim::new(format!("the rank of {state:?}, {rank}, is out of range")));
    }
    if ranking.unrank(rank) != *state {
        return Err(FalseClaim::new(format!("rank {rank} does not lead back to {state:?}")));
    }
    Ok(())
}

/// Checks that the word hook, if there is one, leads from `layer` to just the states that were `reached`.
fn audit_hook<P: Puzzle>(
    puzzle: &P,
    ranking: &impl Ranking<P::State>,
    layer: &[P::State],
    reached: &[P::State],
) -> Result<(), FalseClaim> {
    let words = bits::words_for(ranking.rank_count());
    if words > MOST_HOOK_WORDS {
        return Ok(());
    }
    let layer = bitset_of(layer, ranking);
    let mut next = vec![0; words];
    for (block, next) in next.chunks_mut(HOOK_BLOCK).enumerate() {
        let has_hook = puzzle.successor_words(&layer, block * HOOK_BLOCK, next);
        if !has_hook {
            return Ok(());
        }
    }
    if next != bitset_of(reached, ranking) {
        return Err(FalseClaim::new("the word hook disagrees with the moves".to_owned()));
    }
    Ok(())
}

fn bitset_of<S>(states: &[S], ranking: &impl Ranking<S>) -> Vec<u64> {
    let mut set = vec![0; bits::words_for(ranking.rank_count())];
    for state in states {
        bits::insert(&mut set, ranking.rank(state));
    }
    set
}

fn has_move<P: Puzzle>(puzzle: &P, from: &P::State, to: &P::State) -> bool {
    first_move(puzzle, from, |next| next == to).is_some()
}
