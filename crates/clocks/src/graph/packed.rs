//! The puzzle as the engine sees it: a board in one integer, which is also its rank.
//!
//! A move is its index among the rules' codes, which are in the order that breaks ties.

use rustc_hash::FxHashSet;
use search_core::{Predecessors, Ranking, Structure};

use super::direction::Direction;
use super::space::{Space, digits_of, number_of};
use super::steps::Steps;
use super::stops::Stops;
use crate::linear::Echelon;
use crate::{Amounts, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Packed {
    /// Lowest digit first.
    radices: Vec<u16>,
    count: u64,
    forward: Steps,
    backward: Steps,
    /// Whether every move can be undone by one move.
    is_reversible: bool,
}

impl Packed {
    pub(crate) fn new(rules: &Rules, echelon: &Echelon, space: &Space) -> Self {
        let radices = space.radices.clone();
        let count = space.boards;
        let goes_back = rules.amounts() != Amounts::Forward;
        if let Some(pushes) = rules.pushes() {
            let forward = Steps::Stopped(Stops::new(rules, pushes, Direction::Forward));
            let backward = Steps::Stopped(Stops::new(rules, pushes, Direction::Backward));
            return Self { radices, count, forward, backward, is_reversible: goes_back };
        }

        let one_step: Vec<Vec<u16>> =
            rules.all_turns().iter().map(|turns| echelon.digits_of_move(rules, turns)).collect();
        let forward = digits_of_codes(rules, &one_step, &radices, Direction::Forward);
        let backward = digits_of_codes(rules, &one_step, &radices, Direction::Backward);
        let is_reversible = goes_back || are_same_set(&forward, &backward);
        let forward = Steps::new(&radices, &forward);
        let backward = Steps::new(&radices, &backward);
        Self { radices, count, forward, backward, is_reversible }
    }

    /// `None` if `board` cannot be solved, and so has no number.
    pub(crate) fn pack(&self, echelon: &Echelon, board: &[u16]) -> Option<u64> {
        let digits = if self.has_stops() { board.to_vec() } else { echelon.digits(board)? };
        Some(number_of(&self.radices, &digits))
    }

    pub(crate) fn unpack(&self, echelon: &Echelon, board: u64) -> Vec<u16> {
        let digits = digits_of(&self.radices, board);
        if self.has_stops() { digits.collect() } else { echelon.compose(digits) }
    }

    pub(crate) fn has_stops(&self) -> bool {
        matches!(self.forward, Steps::Stopped(_))
    }
}

/// What each of the rules' codes adds to each digit, given what `one_step` of each move adds.
fn digits_of_codes(
    rules: &Rules,
    one_step: &[Vec<u16>],
    radices: &[u16],
    direction: Direction,
) -> Vec<Vec<u16>> {
    let mut all_digits = Vec::new();
    for made in direction.moves(rules) {
        let mut digits = one_step[made.number as usize - 1].clone();
        for (digit, &radix) in digits.iter_mut().zip(radices) {
            *digit = (i32::from(*digit) * made.steps).rem_euclid(radix.into()) as u16;
        }
        all_digits.push(digits);
    }
    all_digits
}

fn are_same_set(a: &[Vec<u16>], b: &[Vec<u16>]) -> bool {
    let a: FxHashSet<_> = a.iter().collect();
    let b: FxHashSet<_> = b.iter().collect();
    a == b
}

impl search_core::Puzzle for Packed {
    type State = u64;
    type Move = u32;

    #[inline(always)]
    fn successors(&self, &board: &u64, emit: impl FnMut(u32, u64)) {
        self.forward.each_step(&self.radices, board, emit);
    }

    /// Every search is told its goals.
    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn structure(&self) -> Structure {
        if self.is_reversible { Structure::Reversible } else { Structure::General }
    }

    fn ranking(&self) -> Option<&impl Ranking<u64>> {
        Some(self)
    }

    /// A board is a successor of the layer if a step backward from it lands in the layer.
    fn successor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        let Some(words) = self.backward.words() else { return false };
        words.gather(layer, first_word, next);
        true
    }
}

impl Predecessors for Packed {
    #[inline(always)]
    fn predecessors(&self, &board: &u64, mut emit: impl FnMut(u64)) {
        self.backward.each_step(&self.radices, board, |_, before| emit(before));
    }

    fn predecessor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        let Some(words) = self.forward.words() else { return false };
        words.gather(layer, first_word, next);
        true
    }
}

impl Ranking<u64> for Packed {
    fn rank_count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, &board: &u64) -> u64 {
        board
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

#[cfg(test)]
mod tests {
    use search_core::{Search, audit_predecessors};

    use super::*;
    use crate::{Grid, RulesBuilder};

    fn lights(rows: usize, columns: usize, states: usize) -> Rules {
        Grid::new(rows, columns).unwrap().rules(states).unwrap().build().unwrap()
    }

    fn wheels(amounts: Amounts) -> RulesBuilder {
        RulesBuilder::new(&[5, 4, 6])
            .unnamed_move(&[1, -1, 0])
            .unnamed_move(&[0, 2, 1])
            .unnamed_move(&[-1, 0, 0])
            .amounts(amounts)
    }

    #[test]
    fn its_claims_to_the_engine_are_true() {
        let with_and_without_hook = [
            (wheels(Amounts::Forward).stops(true).build().unwrap(), false),
            (wheels(Amounts::Either).stops(true).build().unwrap(), false),
            (wheels(Amounts::Any).build().unwrap(), false),
            (Rules::classic(), true),
            (lights(4, 4, 2), true),
            (lights(2, 2, 8), true),
            (lights(2, 2, 16), false),
            (lights(2, 3, 6), false),
        ];
        for (rules, has_hook) in with_and_without_hook {
            let echelon = Echelon::new(&rules, &mut Search::new().meter()).unwrap();
            let space = Space::new(&rules, &echelon).unwrap();
            let packed = Packed::new(&rules, &echelon, &space);
            assert_eq!(space.has_word_hook(), has_hook);
            assert_eq!(packed.forward.words().is_some(), has_hook);
            audit_predecessors(&packed, 5, 0, 3000).unwrap();
        }
    }
}
