//! `explain`: a short argument that a person can check by hand.

mod argument;
mod formulas;

use clap::Args;
use clocks::{BigUint, Method, Puzzle, Solver};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, OutputFlag};
use puzzle_cli::{Ending, Failure, note};

use self::argument::Argument;
use super::input::{RuleFlags, Source};
use super::method::unsolved;

#[derive(Args)]
#[command(mut_arg("values", |values| values.help("Where each clock stands. Standard input is read only with -i -")))]
pub(super) struct Explain {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Explain {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let has_board = self.source.is_given();
        let given =
            if has_board { self.source.given(&self.rules)? } else { self.rules.solved()? };
        let puzzle = given.puzzle();
        let search = self.limits.shared_search().keep_farthest(0);
        let mut solver = Solver::new(puzzle.rules(), &search).map_err(unsolved)?;
        let facts = solver.explain(&puzzle).map_err(unsolved)?;
        // If a limit hides the answer, the facts are still worth printing before the error.
        let answer = solver.solve(&puzzle, Method::Auto).map_err(unsolved);
        let moves = answer.as_ref().ok().and_then(|answer| answer.moves());
        let is_impossible = answer.is_ok() && moves.is_none();

        let needs_census = puzzle.rules().has_stops() && (self.json || !has_board);
        let solvable = if needs_census {
            self.count_solvable(&solver, &puzzle)?
        } else {
            Some(facts.solvable.clone())
        };
        let argument = Argument { given: &given, facts: &facts, solvable };
        let lines = if self.json {
            argument.json(is_impossible)
        } else if !has_board {
            argument.of_rules()
        } else if is_impossible {
            argument.of_no_solution()
        } else {
            argument.of_solutions(moves, &mut solver)?
        };
        output::write_to(self.output.path(), |out| Ok(writeln!(out, "{}", lines.join("\n"))?))?;
        Ok(Ending::of(answer?.moves().is_some()))
    }

    /// What is known of a board does not hang on this count, so with a board a limit is no error.
    fn count_solvable(
        &self,
        solver: &Solver<'_>,
        puzzle: &Puzzle<'_>,
    ) -> Result<Option<BigUint>, Failure> {
        match solver.census_for(puzzle).map_err(unsolved) {
            Ok(census) => Ok(Some(census.total().into())),
            Err(failure) if self.source.is_given() => {
                note(format_args!("note: `solvable` is null: {failure}"));
                Ok(None)
            }
            Err(failure) => Err(failure),
        }
    }
}
