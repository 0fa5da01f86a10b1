//! The command line: a file for each subcommand, and one that reads puzzles.

mod census;
mod check;
mod compare;
mod generate;
mod read;
mod show;
mod solve;

use clap::{Args, Parser, Subcommand};
use puzzle_cli::arguments::{Completions, one_of};
use puzzle_cli::{Ending, Failure, limits};
use shuttle::{Method, Solution, SolveError};

/// Solves the Shuttle Puzzle: WWW_BBB must become BBB_WWW. Prints the position of each piece that
/// moves, for the least of the shortest solutions.
#[derive(Parser)]
#[command(
    name = "shuttle",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Exit codes: 0 answered, 1 no solution, 2 bad usage or input, 3 stopped by a limit

Examples:
  shuttle 3
  shuttle 3 --black 2 --all
  shuttle --from WWBW_BB --json
  shuttle show 2"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    /// Print the board after each move, or draw the solution
    #[command(
        after_help = "Examples:\n  shuttle show 3\n  shuttle show 2 --svg solution.svg\n  shuttle show 2 --dot"
    )]
    Show(show::Show),
    /// Run every method, for a second each unless --timeout says otherwise
    #[command(
        after_help = "Examples:\n  shuttle compare 7\n  shuttle compare --from WWBW_BB --json"
    )]
    Compare(compare::Compare),
    /// Count the boards at each distance from the start
    #[command(after_help = "Examples:\n  shuttle census 3\n  shuttle census 7 --backward --json")]
    Census(census::Census),
    /// Judge someone's output, as a testlib or Kattis checker
    #[command(after_help = "\
Exit codes: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL

Examples:
  shuttle generate -o test.in
  shuttle -i test.in -o test.out
  shuttle check test.in test.out --strict")]
    Check(check::Check),
    /// Print a solvable input, or write a suite of tests
    #[command(
        after_help = "Examples:\n  shuttle generate --seed 7\n  shuttle generate --suite tests"
    )]
    Generate(generate::Generate),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  shuttle completions bash")]
    Completions(Completions),
}

#[derive(Args)]
struct MethodFlag {
    /// How to solve; every method prints the same bytes
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,
}

#[derive(Args)]
struct LayoutFlag {
    /// Moves in a line of the answer; 0 for one line
    #[arg(long, value_name = "K", default_value_t = 20)]
    per_line: usize,
}

impl Cli {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        match &self.command {
            None => self.solve.run(),
            Some(Command::Show(show)) => show.run(),
            Some(Command::Compare(compare)) => compare.run(),
            Some(Command::Census(census)) => census.run(),
            Some(Command::Check(check)) => Ok(check.run()),
            Some(Command::Generate(generate)) => generate.run(),
            Some(Command::Completions(completions)) => completions.run::<Self>(),
        }
    }
}

/// A solution in the form that `puzzle_cli` takes.
fn listed(solution: &Solution) -> (u64, impl Iterator<Item = u32> + use<>) {
    (solution.length(), solution.moves())
}

/// Words the `error` of a search by `method`.
fn unsolved(error: SolveError, method: Method) -> Failure {
    match error {
        SolveError::Stopped(stopped) if method == Method::Auto => {
            limits::stopped(&stopped, "fewer pieces")
        }
        SolveError::Stopped(stopped) => limits::stopped(&stopped, "--method auto"),
        other => Failure::invalid(other),
    }
}
