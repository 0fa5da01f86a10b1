//! Every method against brute force and the published figures.

use clocks::{Method, Puzzle, Rules, Search, SolveError, Solver, Store};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{assert_settles, assert_solves_in, brute};

fn solver(rules: &Rules) -> Solver<'_> {
    Solver::new(rules, &Search::new()).unwrap()
}

fn rng() -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32])
}

#[derive(Debug)]
struct Case {
    positions: u16,
    moves: Vec<Vec<i32>>,
    goal: Vec<u16>,
    boards: Vec<Vec<u16>>,
}

/// Cases with few enough combinations to try them all. Moves may be empty, repeated or backward.
fn small_cases() -> impl Strategy<Value = Case> {
    const MOST_COMBINATIONS: u32 = 4096;
    let positions =
        prop_oneof![4 => 2..=12u16, 1 => prop::sample::select(vec![16, 27, 30, 36, 60])];
    (positions, 1..=7i32).prop_flat_map(|(positions, clocks)| {
        let clock = prop_oneof![3 => 1..=clocks, 1 => -clocks..=-1];
        let listed = (prop::collection::vec(clock, 0..6), 1..=3usize)
            .prop_map(|(clocks, times)| clocks.repeat(times));
        let most_moves = MOST_COMBINATIONS.ilog(positions.into()).min(10) as usize;
        let moves = prop::collection::vec(listed, 0..=most_moves);
        let moves = (moves, any::<bool>()).prop_map(|(mut moves, repeats_one)| {
            if repeats_one && moves.len() > 2 {
                moves[0] = moves[2].clone();
            }
            moves
        });
        let board = || prop::collection::vec(0..positions, clocks as usize);
        (moves, board(), prop::collection::vec(board(), 2))
            .prop_map(move |(moves, goal, boards)| Case { positions, moves, goal, boards })
    })
}

proptest! {
    #![proptest_config(test_kit::seeded(700))]

    #[test]
    fn every_method_matches_brute_force(case in small_cases()) {
        let rules = Rules::new(case.goal.len(), case.positions.into(), &case.moves)?;
        assert_solutions_match(&case, &rules);
        assert_censuses_match(&case, &rules);
    }
}

fn assert_solutions_match(case: &Case, rules: &Rules) {
    let known = brute::solve_all(&case.goal, &case.moves, case.positions);
    let three_solvable = known.keys().step_by(known.len().div_ceil(3));
    let mut solver = solver(rules);
    for board in case.boards.iter().chain(three_solvable) {
        let puzzle = Puzzle::new(rules, board).unwrap().with_goal(&case.goal).unwrap();
        let expected = known.get(board).cloned().unwrap_or_default();
        let least = expected.first().map(Vec::as_slice);
        for &method in Method::ALL {
            assert_eq!(solver.solve(&puzzle, method).unwrap().moves(), least, "{method}");
            assert_eq!(solver.solve_any(&puzzle, method).unwrap().moves(), least, "{method}");
            let (answer, count) = solver.count(&puzzle, method).unwrap();
            assert_eq!((answer.moves(), count), (least, expected.len().into()), "{method}");
            let all: Vec<Vec<u32>> = solver.solutions(&puzzle, method).unwrap().iter().collect();
            assert_eq!(all, expected, "{method}");
        }
        assert!(expected.iter().all(|moves| puzzle.check(moves).is_ok()));
    }
}

fn assert_censuses_match(case: &Case, rules: &Rules) {
    let known = brute::solve_all(&vec![0; case.goal.len()], &case.moves, case.positions);
    let layers = brute::layers(known.values().map(|solutions| solutions[0].len()));
    for store in [Store::Auto, Store::Hashed, Store::Dense] {
        let census = crate::census(rules, &Search::new().store(store)).unwrap();
        assert_eq!(census.layers(), layers);
        assert!(census.farthest().iter().all(|board| known[board][0].len() == census.depth()));
    }
}

#[test]
fn the_default_method_solves_every_classic_board() {
    let rules = Rules::classic();
    let mut solver = solver(&rules);
    for number in 0..1u32 << 18 {
        let board: Vec<u16> = (0..9).map(|clock| (number >> (2 * clock) & 3) as u16).collect();
        let answer = solver.solve(&Puzzle::new(&rules, &board).unwrap(), Method::Auto).unwrap();
        let moves = answer.moves().unwrap();
        // A board has one solution up to order, so a sorted one with no move made four times is it.
        assert_eq!(brute::played(&board, moves, 1), [0; 9]);
        assert!(moves.is_sorted());
        assert!(moves.windows(4).all(|run| run[0] != run[3]));
    }
}

#[test]
fn all_methods_agree_on_classic_boards_of_every_length() {
    let rules = Rules::classic();
    let mut rng = rng();
    let mut solver = solver(&rules);
    for length in 0..=27 {
        let mut moves: Vec<u32> = (0..27).map(|index| index / 3 + 1).collect();
        while moves.len() > length {
            moves.remove(rng.next_u32() as usize % moves.len());
        }
        let board = brute::played(&[0; 9], &moves, -1);
        let puzzle = Puzzle::new(&rules, &board).unwrap();
        for &method in Method::ALL {
            assert_eq!(
                solver.solve(&puzzle, method).unwrap().moves(),
                Some(&moves[..]),
                "{method}"
            );
        }
    }
}

/// The coefficients of (1 + x + x² + x³) to the power `moves`.
fn independent_layers(moves: usize) -> Vec<u64> {
    let mut layers = vec![1];
    for _ in 0..moves {
        let mut product = vec![0; layers.len() + 3];
        for (distance, boards) in layers.into_iter().enumerate() {
            for count in 0..4 {
                product[distance + count] += boards;
            }
        }
        layers = product;
    }
    layers
}

#[test]
fn the_censuses_are_the_published_ones() {
    for store in [Store::Auto, Store::Hashed] {
        let census = crate::census(&Rules::classic(), &Search::new().store(store)).unwrap();
        assert_eq!(census.layers(), independent_layers(9));
    }
    let lights = [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934,
        383670, 82614, 7350,
    ];
    assert_eq!(
        crate::census(&crate::lights_out(5, 5, 2), &Search::new()).unwrap().layers(),
        lights
    );
}

#[test]
fn a_census_costs_only_the_boards_that_can_be_reached() {
    let moves: Vec<[i32; 3]> = (1..=10).map(|clock| [clock, clock + 3, clock + 6]).collect();
    let rules = Rules::new(16, 4, &moves).unwrap();
    let census = crate::census(&rules, &Search::new().max_memory(1 << 20)).unwrap();
    assert_eq!(census.layers(), independent_layers(10));
}

#[test]
fn all_on_lights_out_takes_the_presses_of_oeis_a075464() {
    for (side, presses) in
        (1..).zip([1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72]).chain([(30, 376)])
    {
        let rules = crate::lights_out(side, side, 2);
        let all_on = vec![1; side * side];
        let puzzle = Puzzle::new(&rules, &all_on).unwrap();
        assert_solves_in(&puzzle, &solver(&rules).solve(&puzzle, Method::Auto).unwrap(), presses);
    }
}

#[test]
fn many_moves_on_few_lights_are_searched_and_counted_past_64_bits() {
    let moves: Vec<[i32; 1]> = (0..1000).map(|number| [number % 10 + 1]).collect();
    let rules = Rules::new(10, 2, &moves).unwrap();
    let (answer, count) =
        solver(&rules).count(&Puzzle::new(&rules, &[1; 10]).unwrap(), Method::Auto).unwrap();
    assert_eq!(answer.method(), Method::Bfs);
    assert_eq!(answer.moves().unwrap(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert_eq!(count, 100u128.pow(10).into());
}

#[test]
fn algebra_is_exact_for_large_moduli() {
    let mut rng = rng();
    for positions in [512, 729, 840, 997, 1000] {
        let mut random = |below: usize| rng.next_u32() as usize % below;
        let moves: Vec<Vec<i32>> =
            (0..80).map(|_| (0..300).map(|_| random(70) as i32 + 1).collect()).collect();
        let rules = Rules::new(70, positions, &moves).unwrap();
        let mut board = vec![0; 70];
        for _ in 0..2000 {
            board = brute::turned(&board, &moves[random(80)], -1, positions as u16);
        }
        let puzzle = Puzzle::new(&rules, &board).unwrap();
        // No search could prove the shortest, so it need not try for long.
        let mut solver = Solver::new(&rules, &Search::new().max_states(1_000_000)).unwrap();
        let any = solver.solve_any(&puzzle, Method::Auto).unwrap();
        assert_eq!(puzzle.check(any.moves().unwrap()), Ok(()));
    }
}

#[test]
fn a_goal_must_fit_the_rules_and_puzzles_the_solver() {
    let rules = Rules::classic();
    let other = crate::lights_out(3, 3, 4);
    assert!(Puzzle::new(&rules, &[0; 9]).unwrap().with_goal(&[0; 10]).is_err());
    let foreign = solver(&rules).solve(&Puzzle::new(&other, &[0; 9]).unwrap(), Method::Auto);
    assert!(matches!(foreign, Err(SolveError::Unsupported(_))));
}

#[test]
fn what_does_not_change_the_puzzle_does_not_tell_puzzles_apart() {
    let rules = Rules::classic();
    let puzzle = Puzzle::new(&rules, &[1; 9]).unwrap();
    assert_eq!(puzzle.with_goal(&[0; 9]).unwrap(), puzzle);
    let in_a_row = clocks::RulesBuilder::classic().columns(9).build().unwrap();
    assert!(solver(&in_a_row).solve(&puzzle, Method::Auto).is_ok());
}

#[test]
fn any_gives_its_best_so_far_when_it_is_stopped() {
    let rules = crate::lights_out(39, 39, 2);
    let puzzle = Puzzle::new(&rules, &[1; 39 * 39]).unwrap();
    // Factoring counts no states, so this stops only the improving.
    let soon = Search::new().on_progress(|stats| match stats.states() {
        0 => std::ops::ControlFlow::Continue(()),
        _ => std::ops::ControlFlow::Break(()),
    });
    let any = Solver::new(&rules, &soon).unwrap().solve_any(&puzzle, Method::Auto).unwrap();
    assert_settles(&puzzle, &any);
}
