//! The command line: a file for each subcommand, and `input`, which reads puzzles. It uses only the
//! library's public items.

mod census;
mod check;
mod compare;
mod diagram;
mod explain;
mod generate;
mod input;
mod judge;
mod marking;
mod method;
mod notation;
mod scramble;
mod show;
mod solve;
mod spoken;
mod suite;

use clap::{Parser, Subcommand};
use puzzle_cli::arguments::{self, Completions};
use puzzle_cli::{Ending, Failure};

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
  shuttle WWBW_BB --json
  shuttle --preset tiles 867/254/301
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
    /// Mark a class's programs, and show the smallest tests that each one fails
    #[command(after_help = "\
Sources may be in C, C++, Java, Python, JavaScript, Rust, Go or Pascal.
Each test runs in a new folder, with its input in shuttle.in and on standard input.
It is no sandbox: a program can do whatever you can.
Exit codes: 0 every program passes, 1 not, 2 bad usage

Examples:
  shuttle judge shuttle --strict
  shuttle judge class --csv -o marks.csv --feedback letters")]
    Judge(judge::Judge),
    /// Print the board after each move, or draw the solution
    #[command(
        after_help = "Examples:\n  shuttle show 3\n  shuttle show 2 --svg solution.svg\n  shuttle show 2 --dot"
    )]
    Show(show::Show),
    /// Say why no solution is shorter, or why there is none
    #[command(after_help = "Examples:\n  shuttle explain 3\n  shuttle explain GG__RR")]
    Explain(explain::Explain),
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

impl Cli {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        arguments::refuse_late_subcommand::<Self>(&self.solve.source.values)?;
        match &self.command {
            None => self.solve.run(),
            Some(Command::Judge(judge)) => judge.run(),
            Some(Command::Show(show)) => show.run(),
            Some(Command::Explain(explain)) => explain.run(),
            Some(Command::Compare(compare)) => compare.run(),
            Some(Command::Census(census)) => census.run(),
            Some(Command::Check(check)) => Ok(check.run()),
            Some(Command::Generate(generate)) => generate.run(),
            Some(Command::Completions(completions)) => completions.run::<Self>(),
        }
    }
}
