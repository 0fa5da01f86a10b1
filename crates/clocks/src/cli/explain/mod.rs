//! What `explain` says: a short argument that a person can check by hand.

mod argument;
mod formulas;

use clocks::{BigUint, Method, Puzzle, Solver};
use puzzle_cli::{Explanation, Failure, Inquiry, note};

use self::argument::Argument;
use super::answers::unsolved;
use super::input::Given;

pub(super) fn explain(given: &Given, inquiry: Inquiry<'_>) -> Result<Explanation, Failure> {
    let Inquiry { has_board, json, limits } = inquiry;
    let puzzle = given.puzzle();
    let search = limits.shared_search().keep_farthest(0);
    let mut solver = Solver::new(puzzle.rules(), &search).map_err(unsolved)?;
    let facts = solver.explain(&puzzle).map_err(unsolved)?;
    // If a limit hides the answer, the facts are still worth printing before the error.
    let answer = solver.solve(&puzzle, Method::Auto);
    let moves = answer.as_ref().ok().and_then(|answer| answer.moves());
    let is_impossible = answer.is_ok() && moves.is_none();

    let needs_census = puzzle.rules().has_stops() && (json || !has_board);
    let solvable = if needs_census {
        count_solvable(&solver, &puzzle, has_board)?
    } else {
        Some(facts.solvable.clone())
    };
    let argument = Argument { given, facts: &facts, solvable };
    let lines = if json {
        argument.json(is_impossible)
    } else if !has_board {
        argument.of_rules()
    } else if is_impossible {
        argument.of_no_solution()
    } else {
        argument.of_solutions(moves, &mut solver)?
    };
    let is_solvable = match answer {
        Ok(_) => Ok(!is_impossible),
        Err(error) => Err(unsolved(error).into()),
    };
    Ok(Explanation { text: lines.join("\n"), is_solvable })
}

/// What is known of a board does not hang on this count, so with a board a limit is no error.
fn count_solvable(
    solver: &Solver<'_>,
    puzzle: &Puzzle<'_>,
    has_board: bool,
) -> Result<Option<BigUint>, Failure> {
    let failure = match solver.census_for(puzzle) {
        Ok(census) => return Ok(Some(census.total().into())),
        Err(error) => Failure::from(unsolved(error)),
    };
    if !has_board {
        return Err(failure);
    }
    note(format_args!("note: `solvable` is null: {failure}"));
    Ok(None)
}
