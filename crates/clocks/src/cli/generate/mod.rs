//! The inputs of `generate`. A `maker` gives boards: one at random, one of some `length`, or a `suite`.

mod length;
mod maker;
mod suite;

use clocks::Search;
use clocks::reading::{PinNames, Setting, Wca};
use puzzle_cli::{Dice, Failure};

use self::maker::Maker;
pub(super) use self::suite::suite;

/// One input that has a solution, of this `length` if one is given.
pub(super) fn random_input(
    setting: &'static Setting,
    length: Option<usize>,
    dice: Dice,
    search: &Search,
) -> Result<String, Failure> {
    let mut maker = Maker { setting, dice };
    let board = match (length, setting.wca()) {
        (Some(length), _) => length::board(&mut maker, length, search)?,
        (None, Some(wca)) => {
            // A scramble has only the WCA's own names.
            let wca = Wca { names: PinNames::Listed, ..wca };
            return Ok(wca.scramble(|bound| maker.dice.below(bound)));
        }
        (None, None) => maker.random(0),
    };
    Ok(maker.input(&board))
}
