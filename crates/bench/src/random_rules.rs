//! Seeded random rules for `clocks`, of every kind, and boards near their goal and far from it.

use std::fmt;

use clocks::{Amounts, Move, Rules, RulesBuilder};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SIZES: [usize; 14] = [2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 10, 12, 24, 360];
/// The boards number from 2 to the first of these powers to 2 to the second, about.
const BOARD_BITS: (usize, usize) = (14, 56);
const MOST_SPARE_MOVES: usize = 60;

pub(crate) struct RandomRules {
    pub(crate) rules: Rules,
    pub(crate) is_goal_all_alike: bool,
    shape: Shape,
    random: Random,
}

/// Which clocks a move turns.
#[derive(Clone, Copy, Debug)]
enum Shape {
    /// Three in a row.
    Banded,
    /// Up to three, anywhere.
    Sparse,
    /// Each with even odds.
    Dense,
}

struct Random(ChaCha8Rng);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

impl RandomRules {
    pub(crate) fn new(seed: u64) -> Self {
        let mut random = Random(ChaCha8Rng::seed_from_u64(seed));
        let sizes = random_sizes(&mut random);
        let has_stops = random.one_in(5);
        let all_amounts = [Amounts::Forward, Amounts::Either, Amounts::Any];
        let amounts = random.pick(if has_stops { &all_amounts[..2] } else { &all_amounts });
        let shape = random.pick(&[Shape::Banded, Shape::Sparse, Shape::Dense]);
        let spare_moves = random.below(MOST_SPARE_MOVES.min(3 * sizes.len()) + 1);

        let mut builder = RulesBuilder::new(&sizes).amounts(amounts).stops(has_stops);
        for index in 0..sizes.len() + spare_moves {
            let turns = random_turns(&mut random, &sizes, shape, index, has_stops);
            builder = builder.unnamed_move(&turns);
        }
        let rules = builder.build().expect("valid rules");
        Self { rules, is_goal_all_alike: random.one_in(5), shape, random }
    }

    /// All clocks in mid-turn, so that stops leave room on both sides.
    pub(crate) fn goal(&self) -> Vec<u16> {
        let smallest = self.rules.sizes().iter().min().expect("a clock");
        vec![smallest / 2; self.rules.clocks()]
    }

    /// The goal after so many random `moves` have been undone. One that would pass a stop is skipped.
    pub(crate) fn scrambled(&mut self, moves: usize) -> Vec<u16> {
        let mut board = self.goal();
        for _ in 0..moves {
            let number = 1 + self.random.below(self.rules.moves()) as u32;
            let steps = match self.rules.amounts() {
                Amounts::Either => self.random.pick(&[1, -1]),
                Amounts::Any => 1 + self.random.below(self.rules.full_turn() as usize - 1) as i32,
                _ => 1,
            };
            self.rules.play(&mut board, Move { number, steps: -steps });
        }
        board
    }
}

fn random_sizes(random: &mut Random) -> Vec<usize> {
    let size = random.pick(&SIZES);
    let (least_bits, most_bits) = BOARD_BITS;
    let bits = least_bits + random.below(most_bits - least_bits + 1);
    let clocks = (bits / size.next_power_of_two().ilog2() as usize).max(3);
    let other_size = if random.one_in(5) { random.pick(&SIZES[..10]) } else { size };
    (0..clocks).map(|_| random.pick(&[size, size, other_size])).collect()
}

fn random_turns(
    random: &mut Random,
    sizes: &[usize],
    shape: Shape,
    index: usize,
    has_stops: bool,
) -> Vec<i32> {
    let clocks = sizes.len();
    let mut turned = vec![index % clocks];
    match shape {
        Shape::Banded => {
            turned.extend((turned[0] + 1..clocks).take(2).filter(|_| !random.one_in(3)))
        }
        Shape::Sparse => turned.extend([random.below(clocks), random.below(clocks)]),
        Shape::Dense => turned.extend((0..clocks).filter(|_| random.one_in(2))),
    }
    let mut turns = vec![0; clocks];
    for clock in turned {
        turns[clock] = if has_stops || random.one_in(2) {
            random.pick(&[1, 1, -1])
        } else {
            1 + random.below(sizes[clock] - 1) as i32
        };
    }
    turns
}

impl fmt::Display for RandomRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = &self.rules;
        write!(f, "{} clocks of up to {}, ", rules.clocks(), rules.positions())?;
        write!(f, "{} moves, {:?}, {:?}", rules.moves(), self.shape, rules.amounts())?;
        if rules.has_stops() {
            write!(f, ", stops")?;
        }
        if self.is_goal_all_alike {
            write!(f, ", all alike")?;
        }
        Ok(())
    }
}
