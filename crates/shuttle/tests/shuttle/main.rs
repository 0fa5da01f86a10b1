//! The library against brute-force solvers, and the program as its users run it.

mod brute;
mod brute_games;
mod doubts;
mod games;
mod large_tiles;
mod layouts;
mod marking;
#[cfg(unix)]
mod page;
mod posted;
mod presentation;
mod program;
mod reading;
mod replays;
mod solvers;
mod tiles;
mod trays;
mod written;

use shuttle::{Answer, Solutions};

fn sandbox() -> test_kit::Sandbox {
    test_kit::Sandbox::new(env!("CARGO_BIN_EXE_shuttle"))
}

/// The moves of `answer`, which must be as many as it says.
fn least_solution(answer: &Answer) -> Option<Vec<u32>> {
    let solution = answer.solution()?;
    let moves: Vec<u32> = solution.moves().collect();
    assert_eq!(solution.length(), moves.len() as u64);
    Some(moves)
}

fn each_solution(solutions: &Solutions) -> Vec<Vec<u32>> {
    solutions.iter().map(|solution| solution.moves().collect()).collect()
}
