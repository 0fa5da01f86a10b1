//! Parses the command line.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Command, CommandFactory, Parser};
use clap_complete::Shell;
use puzzle_io::{Ending, Failure, output};
use puzzle_judge::{check, protocols};

/// Parses the arguments or exits. Under `check`, bad usage is a `FAIL`. A process that `judge` has started
/// as its keeper never returns from here.
pub fn parse<Cli: Parser>() -> Cli {
    puzzle_judge::serve_if_asked();
    let command = with_brief_help(Cli::command()).mut_subcommands(with_brief_help);
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_check = arguments.iter().skip(1).any(|argument| argument == "check");
    if is_check && let Some(check) = command.find_subcommand("check") {
        arguments = protocols::translate(check, arguments);
    }
    let matches = command.try_get_matches_from(arguments);
    match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        // Help is an error to clap too, but goes to standard output.
        Err(error) if is_check && error.use_stderr() => {
            check::fail(error.to_string().trim_start_matches("error: ").trim_end())
        }
        Err(error) => error.exit(),
    }
}

/// The judge's task needs no flag that stands under a heading, so `-h` leaves those to `--help`.
fn with_brief_help(command: Command) -> Command {
    command.mut_args(|flag| {
        let has_heading = flag.get_help_heading().is_some();
        flag.hide_short_help(has_heading)
    })
}

/// Refuses `values` that begin with a subcommand's name, as they do when flags came before it.
pub fn refuse_late_subcommand<Cli: CommandFactory>(values: &[String]) -> Result<(), Failure> {
    let Some(name) = values.first() else { return Ok(()) };
    // The first test spares a run on numbers the cost of building the command again.
    if !name.starts_with(char::is_alphabetic) || Cli::command().find_subcommand(name).is_none() {
        return Ok(());
    }
    let cause = format!("`{name}` is a subcommand: put it first, and the flags after it");
    if name == "check" {
        check::fail(&cause);
    }
    Err(Failure::Invalid(cause))
}

/// Parses one of `all` by its `name`.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&item| name(item))).try_map(move |chosen| {
        all.iter().copied().find(|&item| name(item) == chosen).ok_or("no such name")
    })
}

/// The arguments of `completions`.
#[derive(Args, Debug)]
pub struct Completions {
    /// The shell to write the script for
    shell: Shell,
}

impl Completions {
    /// Prints the script.
    pub fn run<Cli: CommandFactory>(&self) -> Result<Ending, Failure> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        let mut command = Cli::command();
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        output::write_to(None, |out| Ok(out.write_all(&script)?))?;
        Ok(Ending::Answered)
    }
}
