//! The searches for the shortest of very many solutions, against trying every one.

use clocks::{Amounts, Limit, Method, Puzzle, Rules, RulesBuilder, Search, Solver};
use proptest::prelude::*;

use crate::{assert_settles, assert_solves_in, stop};

/// A turn, and as many spare moves as give some 100,000 solutions: too many for `algebra` to try each.
const SHAPES: [(usize, usize); 11] =
    [(2, 17), (2, 18), (3, 11), (4, 8), (5, 7), (6, 7), (8, 6), (9, 5), (12, 5), (16, 4), (60, 3)];

#[derive(Debug)]
struct Case {
    turn: usize,
    amounts: Amounts,
    /// What the spare moves turn. Each clock also has a move of its own.
    spares: Vec<Vec<i32>>,
    board: Vec<u16>,
}

fn cases() -> impl Strategy<Value = Case> {
    let amounts =
        prop::sample::select(vec![Amounts::Forward, Amounts::Either, Amounts::Any, Amounts::Any]);
    let clocks = prop_oneof![4..12usize, 26..34usize];
    let shape = prop::sample::select(SHAPES.to_vec());
    (shape, amounts, clocks).prop_flat_map(|((turn, spares), amounts, mut clocks)| {
        // Moves of any amount are searched by their sets, which must be few enough.
        if amounts == Amounts::Any && turn > 2 {
            clocks = 4 + clocks % 7;
        }
        let steps = prop_oneof![Just(0), 0..turn as i32];
        let spares = prop::collection::vec(prop::collection::vec(steps, clocks), spares);
        let board = prop::collection::vec(0..turn as u16, clocks);
        (spares, board).prop_map(move |(spares, board)| Case { turn, amounts, spares, board })
    })
}

impl Case {
    fn rules(&self) -> Rules {
        let clocks = self.board.len();
        let mut builder = RulesBuilder::new(&vec![self.turn; clocks]).amounts(self.amounts);
        for steps in &self.spares {
            builder = builder.unnamed_move(steps);
        }
        for clock in 0..clocks {
            let mut steps = vec![0; clocks];
            steps[clock] = 1;
            builder = builder.unnamed_move(&steps);
        }
        builder.build().unwrap()
    }

    /// How many moves it takes to make one of the rules' moves `count` times.
    fn cost(&self, count: i32) -> i32 {
        match self.amounts {
            Amounts::Either => count.min(self.turn as i32 - count),
            Amounts::Any => count.min(1),
            _ => count,
        }
    }

    /// The counts of each shortest solution: any counts of the spare moves decide those of the others.
    fn enumerate(&self) -> Vec<Vec<i32>> {
        let turn = self.turn as i32;
        let mut counts = vec![0; self.spares.len()];
        counts.extend(self.board.iter().map(|&value| (turn - i32::from(value)) % turn));
        let mut least_length = i32::MAX;
        let mut shortest = Vec::new();
        loop {
            let length = counts.iter().map(|&count| self.cost(count)).sum();
            if length < least_length {
                least_length = length;
                shortest.clear();
            }
            if length == least_length {
                shortest.push(counts.clone());
            }
            if !self.advance(&mut counts) {
                shortest.sort();
                return shortest;
            }
        }
    }

    /// Goes on to the next solution, as an odometer over the spare moves does. False after the last.
    fn advance(&self, counts: &mut [i32]) -> bool {
        let turn = self.turn as i32;
        let (of_spares, of_clocks) = counts.split_at_mut(self.spares.len());
        for (count, steps) in of_spares.iter_mut().zip(&self.spares) {
            *count = (*count + 1) % turn;
            for (own, step) in of_clocks.iter_mut().zip(steps) {
                *own += if *own < *step { turn - step } else { -step };
            }
            if *count > 0 {
                return true;
            }
        }
        false
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(80))]

    #[test]
    fn pruning_loses_no_shortest_solution(case in cases(), threads in 1..=3usize) {
        assert_algebra_finds_all(&case, threads);
    }
}

fn assert_algebra_finds_all(case: &Case, threads: usize) {
    let rules = case.rules();
    let puzzle = Puzzle::new(&rules, &case.board).unwrap();
    let mut solver = Solver::new(&rules, &Search::new().threads(threads)).unwrap();
    let all: Vec<Vec<u32>> = solver.solutions(&puzzle, Method::Algebra).unwrap().iter().collect();

    let mut found: Vec<Vec<i32>> = all.iter().map(|codes| counts_of(codes, &rules)).collect();
    found.sort();
    found.dedup();
    assert_eq!(found, case.enumerate());

    let least = all.iter().min_by_key(|codes| order_of_ties(codes, &rules)).map(Vec::as_slice);
    let (counted, count) = solver.count(&puzzle, Method::Algebra).unwrap();
    assert_eq!(count, all.len().into());
    assert_eq!(counted.moves(), least);
    assert_eq!(solver.solve(&puzzle, Method::Algebra).unwrap().moves(), least);
    assert_eq!(solver.solve_any(&puzzle, Method::Algebra).unwrap().moves(), least);
}

/// The steps forward that `codes` make of each move, below a full turn.
fn counts_of(codes: &[u32], rules: &Rules) -> Vec<i32> {
    let mut counts = vec![0; rules.moves()];
    for &code in codes {
        let made = rules.decode(code).unwrap();
        let count = &mut counts[made.number as usize - 1];
        *count = (*count + made.steps).rem_euclid(rules.full_turn() as i32);
    }
    counts
}

/// The lower move comes first, then forward before back, then the smaller amount.
fn order_of_ties(codes: &[u32], rules: &Rules) -> Vec<(u32, bool, i32)> {
    let moves = codes.iter().map(|&code| rules.decode(code).unwrap());
    moves.map(|made| (made.number, made.steps < 0, made.steps.abs())).collect()
}

#[test]
fn large_lights_out_takes_the_presses_of_oeis_a075464_on_any_number_of_threads() {
    for (side, presses) in [(39, 561), (47, 971), (54, 1400)] {
        let rules = crate::lights_out(side, side, 2);
        let all_on = vec![1; side * side];
        let puzzle = Puzzle::new(&rules, &all_on).unwrap();
        let [one, three] = [1, 3].map(|threads| {
            let mut solver = Solver::new(&rules, &Search::new().threads(threads)).unwrap();
            solver.solve(&puzzle, Method::Auto).unwrap()
        });
        assert_solves_in(&puzzle, &one, presses);
        assert_eq!(one.moves(), three.moves());
    }
}

/// Lights with three times as many moves, each of which flips a third of them.
pub(crate) fn tangle(lights: usize) -> Vec<Vec<i32>> {
    let mut moves = Vec::new();
    for number in 0..3 * lights {
        let flipped =
            (1..=lights).filter(|light| scrambled(number * lights + light) < u32::MAX / 3);
        moves.push(flipped.map(|light| light as i32).collect());
    }
    moves
}

/// A number that looks random, and depends only on `seed`.
fn scrambled(seed: usize) -> u32 {
    ((seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(2) >> 32) as u32
}

#[test]
fn auto_tries_cheap_searches_before_it_refuses() {
    for (lights, made) in [(48, &[3, 50, 77, 120][..]), (80, &[7, 100])] {
        let rules = Rules::new(lights, 2, &tangle(lights)).unwrap();
        let board = Puzzle::new(&rules, &vec![0; lights]).unwrap().replay(made).unwrap();
        let puzzle = Puzzle::new(&rules, &board).unwrap();
        let mut solver = Solver::new(&rules, &Search::new()).unwrap();
        assert_eq!(solver.solve(&puzzle, Method::Auto).unwrap().moves(), Some(made));
    }
}

#[test]
fn out_of_reach_still_leaves_any_solution_and_a_bound() {
    let rules = Rules::new(80, 2, &tangle(80)).unwrap();
    let puzzle = Puzzle::new(&rules, &[1; 80]).unwrap();
    let mut solver = Solver::new(&rules, &Search::new()).unwrap();
    let any = solver.solve_any(&puzzle, Method::Auto).unwrap();
    assert_settles(&puzzle, &any);
    assert!((2..any.moves().unwrap().len()).contains(&any.lower_bound()));
}

#[test]
fn the_limits_hold_in_the_search_by_pruning() {
    let rules = crate::lights_out(39, 39, 2);
    assert_limits_hold(&Puzzle::new(&rules, &[1; 39 * 39]).unwrap(), 9_400_000, 561);
}

#[test]
fn the_limits_hold_in_the_search_by_supports() {
    let rules = RulesBuilder::rubiks_clock().build().unwrap();
    let hardest = [0, 0, 0, 1, 11, 1, 9, 4, 9, 6, 5, 7, 5, 2];
    assert_limits_hold(&Puzzle::new(&rules, &hardest).unwrap(), 100_000, 12);
}

/// `bytes` are too few to find the solution of `shortest` moves.
fn assert_limits_hold(puzzle: &Puzzle<'_>, bytes: usize, shortest: usize) {
    for (search, limit) in [
        (Search::new().max_states(50_000), Limit::States(50_000)),
        (Search::new().max_memory(bytes), Limit::Memory(bytes)),
    ] {
        let mut solver = Solver::new(puzzle.rules(), &search).unwrap();
        assert_eq!(stop(solver.solve(puzzle, Method::Auto)).limit(), limit);
        let any = solver.solve_any(puzzle, Method::Auto).unwrap();
        assert_settles(puzzle, &any);
        assert!(any.lower_bound() <= shortest);
    }
}
