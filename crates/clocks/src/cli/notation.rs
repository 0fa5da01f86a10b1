//! Moves with names, directions or amounts, as answers and JSON have them.

use std::rc::Rc;

use clocks::{Amounts, Rules};
use puzzle_cli::{Json, Notation, Word};

struct Spelled(Rc<Rules>);

/// `None` if the moves of `rules` are plain numbers.
pub(super) fn of(rules: &Rc<Rules>) -> Option<Rc<dyn Notation>> {
    let is_plain = rules.amounts() == Amounts::Forward && rules.names().is_empty();
    (!is_plain).then(|| Rc::new(Spelled(Rc::clone(rules))) as Rc<dyn Notation>)
}

/// The net steps of each move of `rules`.
pub(super) fn net_steps(moves: &[u32], rules: &Rules) -> Vec<i32> {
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
        let made = moves.iter().filter_map(|&code| self.0.decode(code));
        made.map(|made| i64::from(made.number) * i64::from(made.steps.signum())).collect()
    }

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        let names = (!self.0.names().is_empty())
            .then(|| ("names", moves.map(|moves| self.words(moves)).into()));
        let counts = (self.0.amounts() != Amounts::Forward)
            .then(|| ("counts", moves.map(|moves| net_steps(moves, &self.0)).into()));
        names.into_iter().chain(counts).collect()
    }
}
