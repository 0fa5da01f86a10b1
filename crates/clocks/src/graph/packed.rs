//! The puzzle as the engine sees it: a board in one integer, which is also its rank.
//!
//! A board's digits are how often it takes each pivot of the [`Echelon`], so the integers below
//! the count are exactly the boards that can be solved, however many clocks there are. A move adds
//! to each digit, with no carry. For the classic puzzle the digits are the clocks themselves, two
//! bits each: `3 3 0 …` is `0b…_00_11_11`. With stops the digits are always the clocks.
//!
//! A move is its index among the rules' codes, which are in the order that breaks ties.

use rustc_hash::FxHashSet;
use search_core::{Predecessors, Ranking, Structure};

use super::stops::Stops;
use crate::graph::fields::add_fields;
use crate::graph::words::WordMoves;
use crate::linear::Echelon;
use crate::{Amounts, Rules};

/// A search lists every amount of every move, so they must be few enough.
const MOST_CODES: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub(crate) struct Packed {
    /// Lowest digit first.
    radices: Vec<u16>,
    count: u64,
    forward: Steps,
    backward: Steps,
    is_reversible: bool,
}

/// What each move adds to a board, in one direction.
#[derive(Clone, Debug)]
enum Steps {
    /// Every radix is a power of two, so digits are bit fields. `tops` has each field's top bit.
    Binary {
        tops: u64,
        packed: Vec<u64>,
        words: Option<WordMoves>,
    },
    Mixed(Vec<Vec<DigitStep>>),
    Stopped(Stops),
}

#[derive(Clone, Copy, Debug)]
struct DigitStep {
    digit: usize,
    /// The least value of the digit that wraps round.
    wraps_from: u16,
    /// What the board gains if the digit does not wrap, and if it does, modulo 2⁶⁴.
    gains: [u64; 2],
}

/// The size and kind of the graph, which are known before it is made.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    radices: Vec<u16>,
    pub(crate) boards: u64,
    /// How many moves lead from a board, at most.
    pub(crate) codes: u64,
    has_stops: bool,
}

impl Space {
    /// `None` if there are 2⁶⁴ boards or more, or too many moves to list.
    pub(crate) fn new(rules: &Rules, echelon: &Echelon) -> Option<Self> {
        let codes = rules.moves() as u64 * u64::from(rules.ways());
        if codes > MOST_CODES {
            return None;
        }
        let has_stops = rules.has_stops();
        let radices = if has_stops { rules.sizes().to_vec() } else { echelon.radices().collect() };
        let boards =
            radices.iter().try_fold(1u64, |count, &radix| count.checked_mul(radix.into()))?;
        Some(Self { radices, boards, codes, has_stops })
    }

    pub(crate) fn digits(&self) -> u64 {
        self.radices.len() as u64
    }

    /// Whether a move goes digit by digit, and not in one addition.
    pub(crate) fn has_mixed_steps(&self) -> bool {
        !self.has_stops && !self.radices.iter().all(|radix| radix.is_power_of_two())
    }

    /// Whether a move can be made on a whole word of boards at once.
    pub(crate) fn has_word_hook(&self) -> bool {
        let fills_word = |digits| count_of(&self.radices[..digits]) == 64;
        !self.has_stops && !self.has_mixed_steps() && (0..=self.radices.len()).any(fills_word)
    }
}

impl Packed {
    pub(crate) fn new(rules: &Rules, echelon: &Echelon, space: &Space) -> Self {
        let radices = space.radices.clone();
        let count = space.boards;
        let goes_back = rules.amounts() != Amounts::Forward;
        if let Some(pushes) = rules.pushes() {
            let [forward, backward] =
                [1, -1].map(|direction| Steps::Stopped(Stops::new(rules, pushes, direction)));
            return Self { radices, count, forward, backward, is_reversible: goes_back };
        }
        let one_step = Vec::from_iter(
            rules.all_turns().iter().map(|turns| echelon.digits_of_move(rules, turns)),
        );
        let [forward, backward] = [1, -1].map(|direction| {
            let times = |made: crate::Move| {
                let digit = |(&digit, &radix): (&u16, &u16)| {
                    (i32::from(digit) * made.steps * direction).rem_euclid(radix.into()) as u16
                };
                one_step[made.number as usize - 1].iter().zip(&radices).map(digit).collect()
            };
            rules
                .codes()
                .filter_map(|code| rules.decode(code))
                .map(times)
                .collect::<Vec<Vec<u16>>>()
        });
        let is_reversible =
            goes_back || FxHashSet::from_iter(&forward) == FxHashSet::from_iter(&backward);
        let (forward, backward) = (Steps::new(&radices, &forward), Steps::new(&radices, &backward));
        Self { radices, count, forward, backward, is_reversible }
    }

    /// `None` if `board` cannot be solved, and so has no number.
    pub(crate) fn pack(&self, echelon: &Echelon, board: &[u16]) -> Option<u64> {
        let digits = if self.has_stops() { board.to_vec() } else { echelon.digits(board)? };
        Some(pack(&self.radices, &digits))
    }

    pub(crate) fn unpack(&self, echelon: &Echelon, board: u64) -> Vec<u16> {
        if self.has_stops() {
            self.digits(board).collect()
        } else {
            echelon.compose(self.digits(board))
        }
    }

    pub(crate) fn has_stops(&self) -> bool {
        matches!(self.forward, Steps::Stopped(_))
    }

    fn digits(&self, mut board: u64) -> impl Iterator<Item = u16> {
        self.radices.iter().map(move |&radix| {
            let digit = board % u64::from(radix);
            board /= u64::from(radix);
            digit as u16
        })
    }

    #[inline(always)]
    fn each_step(&self, steps: &Steps, board: u64, mut emit: impl FnMut(u32, u64)) {
        match steps {
            Steps::Binary { tops, packed, .. } => {
                packed
                    .iter()
                    .zip(0..)
                    .for_each(|(&step, index)| emit(index, add_fields(board, step, *tops)));
            }
            Steps::Stopped(stops) => stops.each_step(board, emit),
            Steps::Mixed(moves) => {
                let mut digits = [0; 64];
                digits.iter_mut().zip(self.digits(board)).for_each(|(slot, digit)| *slot = digit);
                let add = |sum: u64, step: &DigitStep| {
                    sum.wrapping_add(step.gains[usize::from(digits[step.digit] >= step.wraps_from)])
                };
                moves
                    .iter()
                    .zip(0..)
                    .for_each(|(steps, index)| emit(index, steps.iter().fold(board, add)));
            }
        }
    }
}

impl Steps {
    fn new(radices: &[u16], moves: &[Vec<u16>]) -> Self {
        let weight = |digit: usize| count_of(&radices[..digit]);
        if radices.iter().all(|radix| radix.is_power_of_two()) {
            let tops = (0..radices.len()).map(|digit| weight(digit + 1) / 2).sum();
            let packed: Vec<u64> = moves.iter().map(|digits| pack(radices, digits)).collect();
            return Self::Binary { tops, words: WordMoves::new(tops, &packed), packed };
        }
        let digit_step = |(digit, &amount): (usize, &u16)| {
            let gain = u64::from(amount) * weight(digit);
            let gains = [gain, gain.wrapping_sub(weight(digit + 1))];
            (amount > 0).then_some(DigitStep { digit, wraps_from: radices[digit] - amount, gains })
        };
        Self::Mixed(
            moves
                .iter()
                .map(|digits| digits.iter().enumerate().filter_map(digit_step).collect())
                .collect(),
        )
    }

    fn words(&self) -> Option<&WordMoves> {
        match self {
            Self::Binary { words, .. } => words.as_ref(),
            _ => None,
        }
    }
}

/// How many numbers these digits can make.
fn count_of(radices: &[u16]) -> u64 {
    radices.iter().map(|&radix| u64::from(radix)).product()
}

fn pack(radices: &[u16], digits: &[u16]) -> u64 {
    let append =
        |high: u64, (&digit, &radix): (&u16, &u16)| high * u64::from(radix) + u64::from(digit);
    digits.iter().zip(radices).rev().fold(0, append)
}

impl search_core::Puzzle for Packed {
    type State = u64;
    type Move = u32;

    #[inline(always)]
    fn successors(&self, &board: &u64, emit: impl FnMut(u32, u64)) {
        self.each_step(&self.forward, board, emit);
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
        self.backward.words().map(|words| words.gather(layer, first_word, next)).is_some()
    }
}

impl Predecessors for Packed {
    #[inline(always)]
    fn predecessors(&self, &board: &u64, mut emit: impl FnMut(u64)) {
        self.each_step(&self.backward, board, |_, before| emit(before));
    }

    fn predecessor_words(&self, layer: &[u64], first_word: usize, next: &mut [u64]) -> bool {
        self.forward.words().map(|words| words.gather(layer, first_word, next)).is_some()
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

    #[test]
    fn its_claims_to_the_engine_are_true() {
        let lights = |rows, columns, states| Rules::lights_out(rows, columns, states).unwrap();
        let wheels = |amounts, stops| {
            let builder = crate::RulesBuilder::new(&[5, 4, 6])
                .unnamed_move(&[1, -1, 0])
                .unnamed_move(&[0, 2, 1])
                .unnamed_move(&[-1, 0, 0]);
            builder.amounts(amounts).stops(stops).build().unwrap()
        };
        let with_and_without_hook = [
            (wheels(Amounts::Forward, true), false),
            (wheels(Amounts::Either, true), false),
            (wheels(Amounts::Any, false), false),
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
