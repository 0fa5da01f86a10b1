//! The library's answers and errors, in the driver's terms.

use puzzle_cli::{Answer, Unsolved};
use shuttle::{Solution, Solutions, SolveError};

pub(crate) struct Moves(pub(super) Solution);

impl puzzle_cli::Solution for Moves {
    fn length(&self) -> u64 {
        self.0.length()
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        self.0.moves()
    }
}

pub(super) fn of_one(answer: &shuttle::Answer) -> Answer<Moves> {
    Answer {
        solution: answer.solution().cloned().map(Moves),
        lower_bound: (!answer.is_shortest()).then(|| answer.lower_bound()),
        method: answer.method().name(),
        stats: answer.stats(),
    }
}

pub(super) fn of_all(solutions: &Solutions) -> Answer<Moves> {
    Answer {
        solution: solutions.iter().next().map(Moves),
        lower_bound: None,
        method: solutions.method().name(),
        stats: solutions.stats(),
    }
}

pub(super) fn unsolved(error: SolveError) -> Unsolved {
    match error {
        SolveError::Stopped(stopped) => Unsolved::Stopped(stopped),
        SolveError::TooManyTiles => Unsolved::Unsupported(format!(
            "{error}. For one that may be longer, run `shuttle --any` or `shuttle show --any` with the default method"
        )),
        other => Unsolved::Unsupported(other.to_string()),
    }
}
