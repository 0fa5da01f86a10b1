//! A limit stops what lies past it, and nothing else.

use std::ops::ControlFlow;
use std::time::Duration;

use clocks::{
    Amounts, Limit, Method, Puzzle, Rules, RulesBuilder, Search, SolveError, Solver, Stopped,
};
use proptest::prelude::*;

use crate::kinds::{Case, cases};
use crate::large::tangle;
use crate::sandbox;

proptest! {
    #![proptest_config(test_kit::seeded(600))]

    #[test]
    fn a_depth_limit_refuses_only_what_lies_past_it(case in cases(), is_all_alike: bool) {
        let goal = if is_all_alike { None } else { case.goal.clone() };
        assert_depth_is_exact(&Case { goal, ..case });
    }
}

/// Tries a board of each distance, with a limit of just that distance, and of one less.
fn assert_depth_is_exact(case: &Case) {
    let rules = case.rules();
    let mut boards = Vec::from_iter(case.distances());
    boards.sort_by_key(|&(_, distance)| distance);
    boards.dedup_by_key(|&mut (_, distance)| distance);
    let methods: &[Method] =
        if case.stops { &[Method::Auto, Method::Bfs, Method::Bidirectional] } else { Method::ALL };
    for (board, distance) in boards.into_iter().skip(1).take(4) {
        let puzzle = case.puzzle(&rules, &board);
        for &method in methods {
            for length in lengths(&puzzle, method, distance) {
                assert_eq!(length.unwrap(), distance, "{method} from {board:?}");
            }
            for length in lengths(&puzzle, method, distance - 1) {
                let limit = stop(length).limit();
                assert_eq!(limit, Limit::Depth(distance - 1), "{method} from {board:?}");
            }
        }
    }
}

/// The length of the answer, by each way to ask for it.
fn lengths(puzzle: &Puzzle<'_>, method: Method, limit: usize) -> [Result<usize, SolveError>; 4] {
    let mut solver = Solver::new(puzzle.rules(), &Search::new().max_depth(limit)).unwrap();
    [
        solver.solve(puzzle, method).map(|answer| answer.moves().unwrap().len()),
        solver.solve_any(puzzle, method).map(|answer| answer.moves().unwrap().len()),
        solver.count(puzzle, method).map(|(answer, _)| answer.moves().unwrap().len()),
        solver.solutions(puzzle, method).map(|all| all.iter().next().unwrap().len()),
    ]
}

fn stop<T: std::fmt::Debug>(result: Result<T, SolveError>) -> Stopped {
    match result {
        Err(SolveError::Stopped(stopped)) => stopped,
        other => panic!("not stopped: {other:?}"),
    }
}

#[test]
fn a_far_goal_does_not_hide_a_near_one() {
    let arguments = "--preset lights-out --to same --method bidirectional --max-depth 1 110";
    assert_eq!(sandbox().run(arguments).answer(), "1\n");
}

#[test]
fn any_does_not_take_its_own_long_solution_for_a_proof() {
    let rules = Rules::new(80, 2, &tangle(80)).unwrap();
    let board = Puzzle::new(&rules, &[0; 80]).unwrap().replay(&[90, 150, 200]).unwrap();
    let puzzle = Puzzle::new(&rules, &board).unwrap();
    let search = Search::new().max_depth(3).max_states(1000);
    let any = Solver::new(&rules, &search).unwrap().solve_any(&puzzle, Method::Auto);
    assert_eq!(stop(any).limit(), Limit::States(1000));
}

/// Every report of progress takes this long, so the time that passes does not depend on the machine.
fn slowed(report: Duration) -> Search {
    Search::new().threads(1).on_progress(move |_| {
        std::thread::sleep(report);
        ControlFlow::Continue(())
    })
}

#[test]
fn the_time_of_factoring_counts_against_the_first_puzzle() {
    let (rules, all_on) = (Rules::lights_out(4, 4, 2).unwrap(), [1; 16]);
    let puzzle = Puzzle::new(&rules, &all_on).unwrap();
    // Factoring reports once for each of its 12 pivots.
    let report = Duration::from_millis(5);
    let mut solver = Solver::new(&rules, &slowed(report)).unwrap();
    let first = solver.solve(&puzzle, Method::Auto).unwrap();
    assert!(first.stats().elapsed() >= 12 * report, "{:?}", first.stats());
}

#[test]
fn many_goals_share_one_time_limit() {
    let moves = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [7, 11, 0], [0, 13, 5], [17, 0, 3], [19, 23, 29]];
    let mut builder = RulesBuilder::new(&[360; 3]).amounts(Amounts::Forward);
    for turns in &moves {
        builder = builder.unnamed_move(turns);
    }
    let rules = builder.build().unwrap();
    let puzzle = Puzzle::new(&rules, &[0, 120, 240]).unwrap().with_goal_all_alike();
    let limit = Duration::from_millis(100);
    for method in [Method::Auto, Method::Bfs, Method::Bidirectional, Method::Algebra] {
        // Each of the 360 goals costs a report, so no method can finish in time.
        let search = slowed(Duration::from_millis(1)).timeout(limit);
        let answer =
            Solver::new(&rules, &search).and_then(|mut solver| solver.solve(&puzzle, method));
        assert_eq!(stop(answer).limit(), Limit::Time(limit), "{method}");
    }
}
