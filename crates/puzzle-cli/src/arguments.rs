//! Parses the command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser};
use clap_complete::Shell;

use crate::verdict::Verdict;
use crate::{Ending, Failure, note, output};

/// Parses the arguments or exits. Under `check`, bad usage is a `FAIL`: its exit 2 would blame the
/// student.
pub fn parse<Cli: Parser>() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() || std::env::args_os().nth(1).is_none_or(|first| first != "check") {
            error.exit();
        }
        let verdict =
            Verdict::Fail(error.to_string().trim_start_matches("error: ").trim_end().to_owned());
        note(&verdict);
        std::process::exit(verdict.testlib_code().into())
    })
}

/// Refuses `values` that begin with a subcommand's name, as they do when flags came before it.
pub fn refuse_late_subcommand<Cli: CommandFactory>(values: &[String]) -> Result<(), Failure> {
    let is_word = |value: &&String| value.starts_with(char::is_alphabetic);
    match values
        .first()
        .filter(is_word)
        .filter(|word| Cli::command().find_subcommand(word).is_some())
    {
        Some(name) => Err(Failure::Invalid(format!(
            "`{name}` is a subcommand: put it first, and the flags after it"
        ))),
        None => Ok(()),
    }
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
        let (mut command, mut script) = (Cli::command(), Vec::new());
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        output::write_to(None, |out| Ok(out.write_all(&script)?))?;
        Ok(Ending::Answered)
    }
}
