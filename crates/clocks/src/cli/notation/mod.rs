//! How moves are written where they are not plain numbers.

mod spelled;
mod wca;

use std::rc::Rc;

use clocks::{Amounts, Rules};
use puzzle_cli::Notation;
pub(super) use spelled::net_steps;
pub(super) use wca::{TURN_OVER, Wca};

/// `None` if the moves of `rules` are plain numbers.
pub(super) fn of(rules: &Rc<Rules>, is_rubiks_clock: bool) -> Option<Rc<dyn Notation>> {
    match Rc::clone(rules) {
        rules if is_rubiks_clock => Some(Rc::new(Wca(rules))),
        rules if rules.amounts() == Amounts::Forward && rules.names().is_empty() => None,
        rules => Some(Rc::new(spelled::Spelled(rules))),
    }
}
