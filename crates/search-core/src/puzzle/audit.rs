//! Checks what a puzzle claims about itself, by a plain search that relies on none of it.

use std::fmt::{self, Debug};

use rustc_hash::FxHashMap;

use crate::puzzle::first_move;
use crate::support::bits;
use crate::{Predecessors, Puzzle, Ranking, Reversed, Structure};

const MOST_HOOK_WORDS: usize = 1 << 20;

/// A claim that [`audit`] found to be false. Its message names the claim and the state.
#[derive(Clone, Debug)]
pub struct FalseClaim(pub(crate) String);

impl fmt::Display for FalseClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FalseClaim {}

/// Checks a puzzle's [`Structure`], [`Ranking`] and word hook on the first `states` states that
/// can be reached from `start`. It is for tests: it is slow, and it runs the hook over a whole
/// bitset for each layer, if there are at most 2²⁶ ranks.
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
        require(leads(&reversed, to, from), || {
            format!("{from:?} is missing from the predecessors of {to:?}")
        })
    })?;
    audit_each(&reversed, goal, states, |to, from| {
        require(leads(puzzle, from, to), || {
            format!("{from:?}, a predecessor of {to:?}, has no move to it")
        })
    })
}

fn audit_each<P: Puzzle<State: Debug>>(
    puzzle: &P,
    start: P::State,
    states: usize,
    audit_move: impl Fn(&P::State, &P::State) -> Result<(), FalseClaim>,
) -> Result<(), FalseClaim> {
    let mut depths = FxHashMap::from_iter([(start.clone(), 0)]);
    let (mut layer, mut depth, mut left) = (vec![start], 0usize, states);
    while !layer.is_empty() {
        layer.truncate(left);
        left -= layer.len();
        depth += 1;
        let mut reached = Vec::new();
        let mut next_layer = Vec::new();
        for from in &layer {
            let first = reached.len();
            puzzle.successors(from, |_, to| reached.push(to));
            for to in &reached[first..] {
                audit_move(from, to)?;
                let first_depth = *depths.entry(to.clone()).or_insert_with(|| {
                    next_layer.push(to.clone());
                    depth
                });
                match puzzle.structure() {
                    Structure::General => {}
                    Structure::Reversible => require(leads(puzzle, to, from), || {
                        format!("not reversible: no move undoes the one from {from:?} to {to:?}")
                    })?,
                    Structure::Graded => require(first_depth == depth, || {
                        format!("not graded: paths to {to:?} have {first_depth} and {depth} moves")
                    })?,
                }
            }
        }
        audit_ranks(puzzle, &layer, &reached)?;
        layer = next_layer;
    }
    Ok(())
}

/// Checks the ranks of `layer` and of its successors, `reached`, and the hook between the two.
fn audit_ranks<P: Puzzle<State: Debug>>(
    puzzle: &P,
    layer: &[P::State],
    reached: &[P::State],
) -> Result<(), FalseClaim> {
    let Some(ranking) = puzzle.ranking() else { return Ok(()) };
    for state in layer.iter().chain(reached) {
        let rank = ranking.rank(state);
        require(rank < ranking.rank_count(), || {
            format!("the rank of {state:?}, {rank}, is out of range")
        })?;
        require(ranking.unrank(rank) == *state, || {
            format!("rank {rank} does not lead back to {state:?}")
        })?;
    }
    let words = bits::words_for(ranking.rank_count());
    if words > MOST_HOOK_WORDS {
        return Ok(());
    }
    let set_of = |states: &[P::State]| {
        let mut set = vec![0; words];
        for state in states {
            bits::insert(&mut set, ranking.rank(state));
        }
        set
    };
    let (layer, mut next) = (set_of(layer), vec![0; words]);
    let mut blocks = next.chunks_mut(64).enumerate();
    let has_hook = blocks.all(|(block, next)| puzzle.successor_words(&layer, block * 64, next));
    require(!has_hook || next == set_of(reached), || {
        "the word hook disagrees with the moves".to_owned()
    })
}

fn leads<P: Puzzle>(puzzle: &P, from: &P::State, to: &P::State) -> bool {
    first_move(puzzle, from, |next| next == to).is_some()
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), FalseClaim> {
    if holds { Ok(()) } else { Err(FalseClaim(message())) }
}
