//! The solver of sliding tiles against `bfs` and published lengths, within limits, and under `solve_any`.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use shuttle::{
    Answer, Arrangement, Game, Limit, Method, Rules, Search, Setup, SolveError, Solver, Tray,
};

use crate::{each_solution, least_solution};

/// Korf's no. 1 and no. 3, and no. 1 of Korf and Felner. Their goals have the hole first.
const KORF_1: (&str, u64) = ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57);
const KORF_3: (&str, u64) = ("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", 59);
const KORF_FELNER_1: (&str, u64) =
    ("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13", 95);

fn tiles(start: Tray, goal: Tray) -> Game {
    let rules = Rules::default().backward(true).max_jump(0);
    Setup::new(start).goal(goal).rules(rules).build().unwrap()
}

fn to_hole_first(start: &str) -> Game {
    let start: Tray = start.parse().unwrap();
    let goal = start.arranged(Arrangement::HoleFirst);
    tiles(start, goal)
}

fn boards(rows: usize, columns: usize) -> impl Strategy<Value = Tray> {
    let numbers: Vec<String> = (0..rows * columns).map(|number| number.to_string()).collect();
    Just(numbers).prop_shuffle().prop_map(move |numbers| {
        let words: Vec<&str> = numbers.iter().map(String::as_str).collect();
        Tray::of_tiles(&words, columns).unwrap()
    })
}

/// Any start and any goal, of one of these `shapes`. Half of them have no solution.
fn games(shapes: &'static [(usize, usize)]) -> impl Strategy<Value = Game> {
    let both = |(rows, columns)| (boards(rows, columns), boards(rows, columns));
    prop::sample::select(shapes).prop_flat_map(both).prop_map(|(start, goal)| tiles(start, goal))
}

proptest! {
    #![proptest_config(test_kit::seeded(60))]

    #[test]
    fn estimate_matches_bfs(game in games(&[(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)])) {
        assert_matches(&game, Method::Bfs);
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(16))]

    /// These are large enough for threads, and for larger tables.
    #[test]
    fn estimate_matches_a_search_from_both_ends(game in games(&[(2, 5), (5, 2), (2, 6), (6, 2), (3, 4), (4, 3)])) {
        if can_be_solved(&game) {
            assert_matches(&game, Method::Bidirectional);
        }
    }

    #[test]
    fn any_solves_a_board_of_any_size(game in games(&[(3, 3), (5, 5), (2, 20), (7, 4), (8, 8), (9, 13), (200, 2), (20, 20)])) {
        assert_any_is_sound(&game);
    }
}

fn can_be_solved(game: &Game) -> bool {
    game.solve(Method::Estimate, &Search::new().max_depth(0)).is_err()
}

fn assert_matches(game: &Game, method: Method) {
    let expected = game.solutions(method, &Search::new()).unwrap();
    let all = each_solution(&expected);
    for threads in [1, 2] {
        let search = Search::new().threads(threads);
        let answer = game.solve(Method::Estimate, &search).unwrap();
        assert_eq!(least_solution(&answer).as_ref(), all.first());
        let solutions = game.solutions(Method::Estimate, &search).unwrap();
        assert_eq!(solutions.count(), expected.count());
        assert_eq!(each_solution(&solutions), all);
    }
}

fn assert_solves(game: &Game, answer: &Answer) {
    let moves = least_solution(answer).expect("a solution");
    assert!(game.is_goal(&game.replay(&moves).unwrap()));
    assert!(answer.lower_bound() <= moves.len() as u64);
}

fn assert_any_is_sound(game: &Game) {
    // The limit only spares the test the widest beam.
    let answer =
        Solver::new().solve_any(game, Method::Auto, &Search::new().max_states(600_000)).unwrap();
    if can_be_solved(game) {
        assert_solves(game, &answer);
    } else {
        assert!(answer.solution().is_none() && answer.is_shortest());
    }
}

fn limit_of(result: Result<Answer, SolveError>) -> Limit {
    match result {
        Err(SolveError::Stopped(stopped)) => stopped.limit(),
        other => panic!("no limit stopped it: {other:?}"),
    }
}

#[test]
fn neither_threads_nor_memory_nor_earlier_boards_change_an_answer() {
    let mut solver = Solver::new();
    for (start, length) in [KORF_3, KORF_1] {
        let game = to_hole_first(start);
        let alone = game.solve(Method::Auto, &Search::new().threads(1)).unwrap();
        assert_eq!(alone.solution().unwrap().length(), length);
        assert_solves(&game, &alone);

        let shared = game.solve(Method::Auto, &Search::new().threads(2)).unwrap();
        assert_eq!(shared.stats().states(), alone.stats().states());
        let in_batch = solver.solve(&game, Method::Auto, &Search::new()).unwrap();
        let cramped =
            solver.solve(&game, Method::Auto, &Search::new().max_memory(500_000)).unwrap();
        for other in [shared, in_batch, cramped] {
            assert_eq!(least_solution(&other), least_solution(&alone));
        }
    }
}

/// Its exits drop solutions that are as short as the least, so they must not be kept for a count.
#[test]
fn a_solver_that_has_found_the_least_solution_still_finds_all() {
    let mut solver = Solver::new();
    solver.solve(&to_hole_first(KORF_1.0), Method::Auto, &Search::new()).unwrap();
    // The hole goes one and a half times round a square, in either direction.
    let game = to_hole_first("5 4 2 3/1 0 6 7/8 9 10 11/12 13 14 15");
    let expected = each_solution(&game.solutions(Method::Bfs, &Search::new()).unwrap());
    assert_eq!(expected.len(), 2);
    assert_eq!(
        each_solution(&solver.solutions(&game, Method::Auto, &Search::new()).unwrap()),
        expected
    );
}

#[test]
fn a_solver_keeps_its_databases_for_the_same_grid_only() {
    let game = to_hole_first(KORF_1.0);
    let other_home = tiles(game.start().clone(), game.start().clone());
    let mut solver = Solver::new();
    let mut states =
        |game| solver.solve(game, Method::Auto, &Search::new()).unwrap().stats().states();
    let cold = states(&game);
    assert_ne!(states(&game), cold);
    states(&other_home);
    assert_eq!(states(&game), cold);
}

#[test]
fn each_limit_stops_a_search_that_has_no_end_in_sight() {
    let game = to_hole_first(KORF_FELNER_1.0);
    let stopped_by = |search: Search| limit_of(game.solve(Method::Auto, &search));
    let moment = Duration::from_millis(50);
    assert_eq!(stopped_by(Search::new().timeout(moment)), Limit::Time(moment));
    assert_eq!(stopped_by(Search::new().max_states(100_000)), Limit::States(100_000));
    assert_eq!(stopped_by(Search::new().max_memory(1000)), Limit::Memory(1000));
    assert_eq!(stopped_by(Search::new().max_depth(70)), Limit::Depth(70));
    assert_eq!(stopped_by(Search::new().on_progress(|_| ControlFlow::Break(()))), Limit::Cancelled);
}

#[test]
fn any_comes_near_the_published_length_of_a_24_puzzle() {
    let (start, shortest) = KORF_FELNER_1;
    let game = to_hole_first(start);
    let answer = Solver::new().solve_any(&game, Method::Auto, &Search::new()).unwrap();
    assert_solves(&game, &answer);
    assert!(!answer.is_shortest() && answer.lower_bound() <= shortest);
    assert!(answer.solution().unwrap().length() <= shortest + shortest / 10);

    let too_short = Search::new().max_depth(80).max_states(500_000);
    assert_eq!(
        limit_of(Solver::new().solve_any(&game, Method::Auto, &too_short)),
        Limit::Depth(80)
    );
}

/// A speed-slider solved it in 707 moves, in a replay of GitHub's dphdmn/slidyreplay.
#[test]
fn any_beats_a_person_on_8_by_8_with_a_tenth_of_its_work() {
    let start: Tray = "45 6 3 1 49 16 12 38/23 28 4 60 61 21 29 51/58 5 53 52 27 0 20 25/7 10 47 34 18 22 33 30/\
        56 9 15 14 55 43 48 39/17 57 44 8 62 24 37 31/26 40 63 19 32 46 36 35/50 41 11 13 54 59 42 2"
        .parse()
        .unwrap();
    let game = tiles(start.clone(), start.arranged(Arrangement::HoleLast));
    let answer =
        Solver::new().solve_any(&game, Method::Auto, &Search::new().max_states(1_600_000)).unwrap();
    assert_solves(&game, &answer);
    assert!(answer.solution().unwrap().length() < 600);
}

#[test]
fn no_limit_but_depth_and_cancelling_keeps_any_from_a_solution() {
    let game = to_hole_first(KORF_FELNER_1.0);
    let any = |search: Search| Solver::new().solve_any(&game, Method::Auto, &search);
    for search in [
        Search::new().timeout(Duration::ZERO),
        Search::new().max_states(0),
        Search::new().max_memory(0),
    ] {
        assert_solves(&game, &any(search).unwrap());
    }
    assert_eq!(
        limit_of(any(Search::new().on_progress(|_| ControlFlow::Break(())))),
        Limit::Cancelled
    );
}

#[test]
fn any_gives_the_least_shortest_solution_where_that_is_in_reach() {
    let frogs = Setup::new("GGG__RRR".parse().unwrap()).build().unwrap();
    for game in [to_hole_first(KORF_1.0), frogs] {
        let any = Solver::new().solve_any(&game, Method::Auto, &Search::new()).unwrap();
        let least = game.solve(Method::Auto, &Search::new()).unwrap();
        assert!(any.is_shortest());
        assert_eq!(least_solution(&any), least_solution(&least));
    }
}

/// Dudeney's twelve grasshoppers need 44 moves, and gigabytes to prove it.
#[test]
fn any_serves_boards_that_are_no_tiles() {
    let setup = Setup::new("_ABCDEFGHIJKL".parse().unwrap()).ring(true);
    let game = setup.goal("_LKJIHGFEDCBA".parse().unwrap()).build().unwrap();
    let answer = Solver::new().solve_any(&game, Method::Auto, &Search::new()).unwrap();
    assert_solves(&game, &answer);
    assert!(!answer.is_shortest() && answer.lower_bound() <= 44);
}

#[test]
fn any_number_of_columns_is_a_board_or_an_error() {
    for columns in [0, 1, 3, 4, usize::MAX] {
        assert!(Tray::of_tiles(&["1", "2", "3", "0"], columns).is_err(), "{columns}");
    }
}

#[test]
fn the_snail_winds_clockwise_on_any_shape() {
    let snails = [
        ("ABCD/EFGH/IJKL/MNO_", "ABCD/LMNE/K_OF/JIHG"),
        ("ABCD/EFG_", "ABCD/_GFE"),
        ("AB/CD/E_", "AB/_C/ED"),
        ("ABCDE/FGHIJ/KLMN_", "ABCDE/LMN_F/KJIHG"),
    ];
    for (board, snail) in snails {
        let board: Tray = board.parse().unwrap();
        assert_eq!(board.arranged(Arrangement::Snail).to_string(), snail);
    }
}
