//! The searches for the shortest of very many solutions, against trying every one.

use clocks::{Amounts, Method, Puzzle, Rules, RulesBuilder, Search, SolveError, Solver};
use proptest::prelude::*;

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
    (prop::sample::select(SHAPES.to_vec()), amounts, prop_oneof![4..12usize, 26..34usize])
        .prop_flat_map(|((turn, spares), amounts, clocks)| {
            // Moves of any amount are searched by their sets, which must be few enough.
            let (clocks, spares) = if amounts == Amounts::Any && turn > 2 {
                (4 + clocks % 7, spares)
            } else {
                (clocks, spares)
            };
            let steps = prop_oneof![Just(0), 0..turn as i32];
            (
                prop::collection::vec(prop::collection::vec(steps, clocks), spares),
                prop::collection::vec(0..turn as u16, clocks),
            )
                .prop_map(move |(spares, board)| Case { turn, amounts, spares, board })
        })
}

impl Case {
    fn rules(&self) -> Rules {
        let clocks = self.board.len();
        let own = (0..clocks)
            .map(|clock| Vec::from_iter((0..clocks).map(|other| i32::from(other == clock))));
        let builder = RulesBuilder::new(&vec![self.turn; clocks]).amounts(self.amounts);
        self.spares
            .iter()
            .cloned()
            .chain(own)
            .fold(builder, |builder, steps| builder.unnamed_move(&steps))
            .build()
            .unwrap()
    }

    /// The counts of each shortest solution: any counts of the spare moves decide those of the others.
    fn enumerate(&self) -> Vec<Vec<i32>> {
        let turn = self.turn as i32;
        let cost = |&count: &i32| match self.amounts {
            Amounts::Either => count.min(turn - count),
            Amounts::Any => count.min(1),
            _ => count,
        };
        let (mut counts, spares) = (vec![0; self.spares.len()], self.spares.len());
        counts.extend(self.board.iter().map(|&value| (turn - i32::from(value)) % turn));
        let (mut best, mut shortest) = (i32::MAX, Vec::new());
        loop {
            let length = counts.iter().map(cost).sum();
            if length < best {
                (best, shortest) = (length, Vec::new());
            }
            shortest.extend((length == best).then(|| counts.clone()));
            let mut carries = (0..spares).map(|spare| {
                counts[spare] = (counts[spare] + 1) % turn;
                counts[spares..].iter_mut().zip(&self.spares[spare]).for_each(|(count, steps)| {
                    *count += if *count < *steps { turn - steps } else { -steps }
                });
                counts[spare] == 0
            });
            if carries.all(|carries| carries) {
                shortest.sort();
                return shortest;
            }
        }
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(80))]

    #[test]
    fn pruning_loses_no_shortest_solution(case in cases(), threads in 1..=3usize) {
        let (rules, expected) = (case.rules(), case.enumerate());
        let (puzzle, mut solver) = (Puzzle::new(&rules, &case.board)?, Solver::new(&rules, &Search::new().threads(threads))?);
        let all = Vec::from_iter(solver.solutions(&puzzle, Method::Algebra)?.iter());
        let counts_of = |codes: &Vec<u32>| {
            let mut counts = vec![0; rules.moves()];
            codes.iter().filter_map(|&code| rules.decode(code)).for_each(|made| counts[made.number as usize - 1] += made.steps);
            Vec::from_iter(counts.into_iter().map(|count: i32| count.rem_euclid(case.turn as i32)))
        };
        let mut found = Vec::from_iter(all.iter().map(counts_of));
        found.sort();
        found.dedup();
        prop_assert_eq!(found, expected);
        let key = |codes: &&Vec<u32>| Vec::from_iter(codes.iter().filter_map(|&code| rules.decode(code)).map(|made| (made.number, made.steps < 0, made.steps.abs())));
        let least = all.iter().min_by_key(key).map(Vec::as_slice);
        let (counted, count) = solver.count(&puzzle, Method::Algebra)?;
        prop_assert_eq!((counted.moves(), count), (least, all.len().into()));
        prop_assert!(solver.solve(&puzzle, Method::Algebra)?.moves() == least && solver.solve_any(&puzzle, Method::Algebra)?.moves() == least);
    }
}

#[test]
fn large_lights_out_takes_the_presses_of_oeis_a075464_on_any_number_of_threads() {
    for (side, presses) in [(39, 561), (47, 971), (54, 1400)] {
        let (rules, all_on) = (Rules::lights_out(side, side, 2).unwrap(), vec![1; side * side]);
        let puzzle = Puzzle::new(&rules, &all_on).unwrap();
        let [one, three] = [1, 3].map(|threads| {
            Solver::new(&rules, &Search::new().threads(threads))
                .unwrap()
                .solve(&puzzle, Method::Auto)
                .unwrap()
        });
        assert_eq!(
            (one.moves().unwrap().len(), puzzle.check(one.moves().unwrap())),
            (presses, Ok(()))
        );
        assert_eq!(one.moves(), three.moves());
    }
}

/// Lights with three times as many moves, each of which flips a third of them.
pub(crate) fn tangle(lights: usize) -> Vec<Vec<i32>> {
    let flips = |number: usize, light: usize| {
        ((number * lights + light + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(2)
            >> 32
            < u64::from(u32::MAX / 3)
    };
    (0..3 * lights)
        .map(|number| {
            (0..lights)
                .filter(|&light| flips(number, light))
                .map(|light| light as i32 + 1)
                .collect()
        })
        .collect()
}

#[test]
fn auto_tries_cheap_searches_before_it_refuses() {
    for (lights, made) in [(48, &[3, 50, 77, 120][..]), (80, &[7, 100])] {
        let (rules, zeros) = (Rules::new(lights, 2, &tangle(lights)).unwrap(), vec![0; lights]);
        let board = Puzzle::new(&rules, &zeros).unwrap().replay(made).unwrap();
        let answer = Solver::new(&rules, &Search::new())
            .unwrap()
            .solve(&Puzzle::new(&rules, &board).unwrap(), Method::Auto)
            .unwrap();
        assert_eq!(answer.moves(), Some(made));
    }
}

#[test]
fn out_of_reach_still_leaves_any_solution_and_a_bound() {
    let (rules, all_on) = (Rules::new(80, 2, &tangle(80)).unwrap(), [1; 80]);
    let (puzzle, mut solver) =
        (Puzzle::new(&rules, &all_on).unwrap(), Solver::new(&rules, &Search::new()).unwrap());
    let refusal = solver.solve(&puzzle, Method::Auto).unwrap_err();
    assert!(
        matches!(&refusal, SolveError::OutOfReach(size) if size.contains("2^160 solutions")),
        "{refusal}"
    );
    let any = solver.solve_any(&puzzle, Method::Auto).unwrap();
    assert!(!any.is_shortest() && puzzle.check(any.moves().unwrap()).is_ok());
    assert!((2..any.moves().unwrap().len()).contains(&any.lower_bound()));
}

#[test]
fn the_limits_hold_in_both_searches() {
    let (lights, clock) =
        (Rules::lights_out(39, 39, 2).unwrap(), RulesBuilder::rubiks_clock().build().unwrap());
    let (all_on, hardest) = (vec![1; 39 * 39], vec![0, 0, 0, 1, 11, 1, 9, 4, 9, 6, 5, 7, 5, 2]);
    for (rules, board, bytes, presses) in
        [(&lights, &all_on, 9_400_000, 561), (&clock, &hardest, 100_000, 12)]
    {
        let puzzle = Puzzle::new(rules, board).unwrap();
        for (search, limit) in [
            (Search::new().max_states(50_000), clocks::Limit::States(50_000)),
            (Search::new().max_memory(bytes), clocks::Limit::Memory(bytes)),
        ] {
            let mut solver = Solver::new(rules, &search).unwrap();
            assert!(
                matches!(solver.solve(&puzzle, Method::Auto), Err(SolveError::Stopped(stopped)) if stopped.limit() == limit),
                "{limit:?}"
            );
            let any = solver.solve_any(&puzzle, Method::Auto).unwrap();
            assert!(
                !any.is_shortest()
                    && any.lower_bound() <= presses
                    && puzzle.check(any.moves().unwrap()).is_ok()
            );
        }
    }
}
