//! A limit stops what lies past it, and nothing else.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use clocks::{Limit, Method, Puzzle, Rules, Search, SolveError, Solver};
use proptest::prelude::*;

use crate::kinds::{Case, cases};
use crate::large::tangle;
use crate::{sandbox, stop};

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
    let mut boards: Vec<_> = case.distances().into_iter().collect();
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

const REPORT: Duration = Duration::from_millis(1);

/// Every report of progress takes at least [`REPORT`], and is counted. So the count bounds the time that
/// has passed, on any machine.
fn slowed() -> (Search, Arc<AtomicU32>) {
    let reports = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&reports);
    let search = Search::new().threads(1).on_progress(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        std::thread::sleep(REPORT);
        ControlFlow::Continue(())
    });
    (search, reports)
}

#[test]
fn many_goals_share_one_time_limit() {
    // Each of the 360 goals is two moves farther than the one before.
    let rules = Rules::new(2, 360, &[[1], [2]]).unwrap();
    let puzzle = Puzzle::new(&rules, &[0, 359]).unwrap().with_goal_all_alike();
    for &method in Method::ALL {
        let (search, reports) = slowed();
        let search = search.timeout(50 * REPORT);
        match Solver::new(&rules, &search).and_then(|mut solver| solver.solve(&puzzle, method)) {
            Ok(answer) => assert_eq!(answer.moves(), Some(&[2][..])),
            stopped => assert_eq!(stop(stopped).limit(), Limit::Time(50 * REPORT)),
        }
        assert!(reports.load(Ordering::Relaxed) <= 51, "{method}");
    }
}
