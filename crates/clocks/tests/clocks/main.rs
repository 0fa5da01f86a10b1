//! The library against a brute-force solver, and the program as its users run it.

mod brute;
mod doubts;
mod explaining;
mod following;
#[cfg(target_os = "linux")]
mod judging;
mod kinds;
mod large;
mod layouts;
mod limits;
mod marking;
#[cfg(unix)]
mod page;
mod planning;
mod presentation;
mod program;
mod reading;
mod rubik;
mod skipping;
mod solvers;
mod written;

use clocks::{Answer, Census, Grid, Puzzle, Rules, Search, SolveError, Solver, Stopped};

fn sandbox() -> test_kit::Sandbox {
    test_kit::Sandbox::new(env!("CARGO_BIN_EXE_clocks"))
}

/// Requires that `answer` has `length` moves, and that they solve `puzzle`.
#[track_caller]
fn assert_solves_in(puzzle: &Puzzle<'_>, answer: &Answer, length: usize) {
    let moves = answer.moves().expect("a solution");
    assert_eq!(moves.len(), length);
    assert_eq!(puzzle.check(moves), Ok(()));
}

/// Requires that `answer` solves `puzzle`, and does not claim to be the shortest.
#[track_caller]
fn assert_settles(puzzle: &Puzzle<'_>, answer: &Answer) {
    assert!(!answer.is_shortest());
    assert_eq!(puzzle.check(answer.moves().expect("a solution")), Ok(()));
}

/// What stopped a search that must have been stopped.
#[track_caller]
fn stop<T: std::fmt::Debug>(result: Result<T, SolveError>) -> Stopped {
    match result {
        Err(SolveError::Stopped(stopped)) => stopped,
        other => panic!("not stopped: {other:?}"),
    }
}

fn lights_out(rows: usize, columns: usize, states: usize) -> Rules {
    Grid::new(rows, columns).unwrap().rules(states).unwrap().build().unwrap()
}

/// The boards at each distance from all zeros.
fn census(rules: &Rules, search: &Search) -> Result<Census<Vec<u16>>, SolveError> {
    let zeros = vec![0; rules.clocks()];
    Solver::new(rules, search)?.census_for(&Puzzle::new(rules, &zeros).unwrap())
}
