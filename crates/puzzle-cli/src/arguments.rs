//! The command line: its subcommands, their help, and the one `match` that runs them.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Command, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;
use puzzle_io::{Ending, Failure, output};
use puzzle_judge::{check, protocols};

use crate::App;
use crate::subcommands::{Census, Check, Compare, Explain, Generate, Judge, Show, Solve};

/// The whole of a program's `main`.
pub fn run<A: App>() -> ExitCode {
    // `judge` starts this same program again to keep watch over a student's, and that copy stops here.
    puzzle_judge::serve_if_asked();
    puzzle_io::exit(Cli::<A>::parse_or_exit().run())
}

#[derive(Parser)]
#[command(name = A::HELP.name, version = A::HELP.version, about = A::HELP.about)]
#[command(args_conflicts_with_subcommands = true, after_help = end_of_first_page::<A>())]
struct Cli<A: App> {
    #[command(subcommand)]
    subcommand: Option<Subcommand<A>>,
    #[command(flatten)]
    solve: Solve<A>,
}

#[derive(clap::Subcommand)]
enum Subcommand<A: App> {
    /// Mark a class's programs, and show the smallest tests that each one fails
    #[command(after_help = with_name::<A>(ON_JUDGE))]
    Judge(Judge<A>),
    /// Print the board after each move, or draw the solution
    #[command(after_help = examples::<A>("show"))]
    Show(Show<A>),
    #[command(about = Explain::<A>::ABOUT, after_help = examples::<A>("explain"))]
    Explain(Explain<A>),
    /// Run every method, for a second each unless --timeout says otherwise
    #[command(after_help = examples::<A>("compare"))]
    Compare(Compare<A>),
    #[command(about = Census::<A>::ABOUT, after_help = examples::<A>("census"))]
    Census(Census<A>),
    /// Judge someone's output, as a testlib or Kattis checker
    #[command(after_help = with_name::<A>(ON_CHECK))]
    Check(Check<A>),
    /// Print a solvable input, or write a suite of tests
    #[command(after_help = examples::<A>("generate"))]
    Generate(Generate<A>),
    /// Print a completion script for a shell
    #[command(after_help = with_name::<A>("Examples:\n  NAME completions bash"))]
    Completions {
        /// The shell to write the script for
        shell: Shell,
    },
}

impl<A: App> Cli<A> {
    fn run(&self) -> Result<Ending, Failure> {
        match &self.subcommand {
            None => {
                refuse_late_subcommand::<A>(&self.solve.source.values)?;
                self.solve.run()
            }
            Some(Subcommand::Judge(judge)) => judge.run(),
            Some(Subcommand::Show(show)) => show.run(),
            Some(Subcommand::Explain(explain)) => explain.run(),
            Some(Subcommand::Compare(compare)) => compare.run(),
            Some(Subcommand::Census(census)) => census.run(),
            Some(Subcommand::Check(check)) => Ok(check.run()),
            Some(Subcommand::Generate(generate)) => generate.run(),
            Some(Subcommand::Completions { shell }) => Self::print_completions(*shell),
        }
    }

    /// Under `check`, bad usage is a `FAIL`.
    fn parse_or_exit() -> Self {
        let command = with_brief_help(Self::command()).mut_subcommands(with_brief_help);
        let mut arguments: Vec<OsString> = std::env::args_os().collect();
        let is_check = arguments.iter().skip(1).any(|argument| argument == "check");
        if is_check && let Some(check) = command.find_subcommand("check") {
            arguments = protocols::translate(check, arguments);
        }
        let matches = command.try_get_matches_from(arguments);
        match matches.and_then(|matches| Self::from_arg_matches(&matches)) {
            Ok(cli) => cli,
            // Help is an error to clap too, but goes to standard output.
            Err(error) if is_check && error.use_stderr() => {
                check::fail(error.to_string().trim_start_matches("error: ").trim_end())
            }
            Err(error) => error.exit(),
        }
    }

    fn print_completions(shell: Shell) -> Result<Ending, Failure> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Self::command(), A::HELP.name, &mut script);
        output::write_to(None, |out| Ok(out.write_all(&script)?))?;
        Ok(Ending::Answered)
    }
}

fn is_subcommand<A: App>(name: &str) -> bool {
    <Subcommand<A> as clap::Subcommand>::has_subcommand(name)
}

/// Refuses `values` that begin with a subcommand's name, as they do when flags came before it.
fn refuse_late_subcommand<A: App>(values: &[String]) -> Result<(), Failure> {
    let Some(name) = values.first().filter(|name| is_subcommand::<A>(name)) else { return Ok(()) };
    let cause = format!("`{name}` is a subcommand: put it first, and the flags after it");
    if name == "check" {
        check::fail(&cause);
    }
    Err(Failure::Invalid(cause))
}

/// The judge's task needs no flag that stands under a heading, so `-h` leaves those to `--help`.
fn with_brief_help(command: Command) -> Command {
    command.mut_args(|flag| {
        let has_heading = flag.get_help_heading().is_some();
        flag.hide_short_help(has_heading)
    })
}

const ON_JUDGE: &str = "\
Sources may be in C, C++, Java, Python, JavaScript, Rust, Go or Pascal.
Each test runs in a new folder, with its input in NAME.in and on standard input.
On Linux a program is confined: it has no network, and cannot touch your files.
Exit codes: 0 every program passes, 1 not, 2 bad usage

Examples:
  NAME judge NAME --strict
  NAME judge class --csv -o marks.csv --feedback letters";

const ON_CHECK: &str = "\
Exit codes: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL

Examples:
  NAME generate -o test.in
  NAME -i test.in -o test.out
  NAME check test.in test.out --strict";

fn with_name<A: App>(help: &str) -> String {
    help.replace("NAME", A::HELP.name)
}

fn end_of_first_page<A: App>() -> String {
    const EXIT_CODES: &str =
        "Exit codes: 0 answered, 1 no solution, 2 bad usage or input, 3 stopped by a limit";
    let of_solving = examples_that::<A>(|first_word| !is_subcommand::<A>(first_word));
    format!("{}{EXIT_CODES}\n\n{of_solving}", A::HELP.legend)
}

fn examples<A: App>(subcommand: &str) -> String {
    examples_that::<A>(|first_word| first_word == subcommand)
}

/// The examples whose first word `fits`.
fn examples_that<A: App>(fits: impl Fn(&str) -> bool) -> String {
    let mut text = "Examples:".to_owned();
    for example in A::HELP.examples {
        if example.split(' ').next().is_some_and(&fits) {
            text += &format!("\n  {} {example}", A::HELP.name);
        }
    }
    text
}
