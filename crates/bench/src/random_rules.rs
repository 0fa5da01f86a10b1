//! Seeded random rules for `clocks`, of every kind, and boards near their goal and far from it.

use std::fmt;

use clocks::{Amounts, Move, Rules, RulesBuilder};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The sizes of clocks. The usual ones stand here more than once, to be picked more often.
const SIZES: [usize; 14] = [2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 10, 12, 24, 360];
/// Where sizes are mixed, the second is one of the first so many, which keeps a full turn short.
const SMALL_SIZES: usize = 10;
/// The base-2 logarithm of the number of boards lies roughly between these.
const FEWEST_BOARD_BITS: usize = 14;
const MOST_BOARD_BITS: usize = 56;
/// There is a move for each clock, and at most this many more.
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
    let bits = FEWEST_BOARD_BITS + random.below(MOST_BOARD_BITS - FEWEST_BOARD_BITS + 1);
    let bits_per_clock = size.next_power_of_two().ilog2() as usize;
    let clocks = (bits / bits_per_clock).max(3);
    let other_size = if random.one_in(5) { random.pick(&SIZES[..SMALL_SIZES]) } else { size };
    (0..clocks).map(|_| random.pick(&[size, size, other_size])).collect()
}

/// How far the move at `index` turns each clock.
fn random_turns(
    random: &mut Random,
    sizes: &[usize],
    shape: Shape,
    index: usize,
    has_stops: bool,
) -> Vec<i32> {
    let clocks = sizes.len();
    let own_clock = index % clocks;
    let mut turned = vec![own_clock];
    match shape {
        Shape::Banded => {
            let next_two = (own_clock + 1..clocks).take(2);
            turned.extend(next_two.filter(|_| !random.one_in(3)));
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
