//! The tests that `generate` writes and `judge` runs, with their answers.

use puzzle_io::Failure;
use search_core::Search;

use crate::method::usual_question;
use crate::{App, Dice, Solution, Test};

/// A test's answer is held in memory, so it may have at most two to this power moves.
const MOST_MOVES_LOG: u32 = 24;

pub(crate) struct SolvedTest<A: App> {
    pub(crate) test: Test<A::Puzzle>,
    pub(crate) solution: A::Solution,
}

/// Those of the program's tests that have a solution, the easiest first.
pub(crate) fn solved<A: App>(
    app: &A,
    dice: Dice,
    search: &Search,
) -> Result<Vec<SolvedTest<A>>, Failure> {
    let mut solver = A::Solver::default();
    let mut tests = Vec::new();
    for test in app.suite(dice)? {
        let answer = app.solve(&mut solver, &test.puzzle, usual_question::<A>(search))?;
        let Some(solution) = answer.solution else { continue };
        if solution.length() > 1 << MOST_MOVES_LOG {
            return Err(Failure::Invalid(format!(
                "the answer would have more than 2^{MOST_MOVES_LOG} moves, too many for a test"
            )));
        }
        tests.push(SolvedTest::<A> { test, solution });
    }
    if tests.is_empty() {
        return Err(Failure::invalid("no input can be solved under these rules"));
    }
    if A::SORTS_SUITE {
        tests.sort_by_key(|test| test.solution.length());
    }
    Ok(tests)
}
