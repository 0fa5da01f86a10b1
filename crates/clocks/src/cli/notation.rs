//! How moves are written in answers and in JSON, where they are not plain numbers.

use std::rc::Rc;

use clocks::reading::{PinNames, Wca, WcaWord};
use clocks::{Amounts, Rules};
use puzzle_cli::{Json, Notation, Word};

/// Moves with names, directions or amounts.
struct Spelled {
    rules: Rc<Rules>,
    pin_names: PinNames,
}

/// `None` if the moves of `rules` are plain numbers.
pub(super) fn of(rules: &Rc<Rules>, pin_names: PinNames) -> Option<Rc<dyn Notation>> {
    if rules.amounts() == Amounts::Forward && rules.names().is_empty() {
        return None;
    }
    Some(Rc::new(Spelled { rules: Rc::clone(rules), pin_names }))
}

/// The net steps that `moves` make of each move of `rules`.
pub(super) fn net_steps(moves: &[u32], rules: &Rules) -> Vec<i32> {
    let mut steps = vec![0; rules.moves()];
    for made in moves.iter().filter_map(|&code| rules.decode(code)) {
        steps[made.number as usize - 1] += made.steps;
    }
    steps
}

impl Spelled {
    fn wca(&self) -> Wca<'_> {
        Wca { rules: &self.rules, names: self.pin_names }
    }

    fn read(&self, word: &str) -> Word {
        match self.rules.read_move(word) {
            Some(made) => self.rules.code(made).map_or(Word::Illegal, Word::Move),
            None => Word::Unreadable,
        }
    }

    fn read_wca(&self, word: &str, is_turned_over: &mut bool) -> Word {
        match WcaWord::parse(word) {
            Some(WcaWord::TurnOver) => {
                *is_turned_over = !*is_turned_over;
                Word::Aside
            }
            Some(WcaWord::Turn(made)) if made.steps == 0 => Word::Aside,
            Some(WcaWord::Turn(made)) => {
                self.wca().code(made, *is_turned_over).map_or(Word::Illegal, Word::Move)
            }
            Some(WcaWord::TooFar) => Word::Illegal,
            Some(WcaWord::Pins) | None => Word::Unreadable,
        }
    }
}

impl Notation for Spelled {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        self.rules.answer_words(moves, self.pin_names)
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        if !self.rules.is_rubiks_clock() {
            return Box::new(|word| self.read(word));
        }
        let mut is_turned_over = false;
        Box::new(move |word| self.read_wca(word, &mut is_turned_over))
    }

    fn numbers(&self, moves: &[u32]) -> Vec<i64> {
        let made = moves.iter().filter_map(|&code| self.rules.decode(code));
        made.map(|made| i64::from(made.number) * i64::from(made.steps.signum())).collect()
    }

    fn json(&self, moves: Option<&[u32]>) -> Vec<(&'static str, Json)> {
        let mut keys = Vec::new();
        if !self.rules.names().is_empty() {
            keys.push(("names", moves.map(|moves| self.words(moves)).into()));
        }
        if self.rules.amounts() != Amounts::Forward {
            keys.push(("counts", moves.map(|moves| net_steps(moves, &self.rules)).into()));
        }
        keys
    }
}
