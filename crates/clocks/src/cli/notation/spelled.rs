//! Moves with names, directions or amounts, as answers and JSON have them.

use std::rc::Rc;

use clocks::{Amounts, Rules};
use puzzle_cli::{Json, Notation, Word};

pub(super) struct Spelled(pub(super) Rc<Rules>);

/// The net steps of each move of `rules`.
pub(crate) fn net_steps(moves: &[u32], rules: &Rules) -> Vec<i32> {
    let mut steps = vec![0; rules.moves()];
    moves
        .iter()
        .filter_map(|&code| rules.decode(code))
        .for_each(|made| steps[made.number as usize - 1] += made.steps);
    steps
}

impl Notation for Spelled {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        moves.iter().map(|&code| self.0.spell(code)).collect()
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        Box::new(|word| {
            self.0.read_move(word).map_or(Word::Unreadable, |made| {
                self.0.code(made).map_or(Word::Illegal, Word::Move)
            })
        })
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        signed_numbers(moves, &self.0)
    }

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        json(self, moves, &self.0)
    }
}

pub(super) fn signed_numbers(moves: &[u32], rules: &Rules) -> Vec<i64> {
    let made = moves.iter().filter_map(|&code| rules.decode(code));
    made.map(|made| i64::from(made.number) * i64::from(made.steps.signum())).collect()
}

pub(super) fn json(
    notation: &impl Notation,
    moves: Option<&[u32]>,
    rules: &Rules,
) -> Vec<(&'static str, Json)> {
    let names = (!rules.names().is_empty())
        .then(|| ("names", moves.map(|moves| notation.words(moves)).into()));
    let counts = (rules.amounts() != Amounts::Forward)
        .then(|| ("counts", moves.map(|moves| net_steps(moves, rules)).into()));
    names.into_iter().chain(counts).collect()
}
