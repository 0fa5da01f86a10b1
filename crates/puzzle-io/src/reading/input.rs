//! Finds where the puzzle comes from.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::reading::text;
use crate::reading::values::Values;
use crate::{Failure, note};

/// The flags that say where to read.
#[derive(Args, Debug)]
pub struct InputFlags {
    /// Read the puzzle from FILE; - is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Use the judge's .in and .out files in the working folder, never standard input
    #[arg(long)]
    pub files: bool,
}

/// What the search for input needs to know of a program.
pub struct Program {
    /// Its name, which is also that of the judge's files.
    pub name: &'static str,
    /// What to ask for at a terminal.
    pub prompt: String,
    /// A command that works, for when there is no input.
    pub example: String,
}

/// A puzzle's values, and whether they came the judge's way.
pub struct Input {
    /// The values.
    pub values: Values,
    /// The judge's output file, if the judge's input file was read.
    pub judge_output: Option<JudgeOutput>,
}

/// `shuttle.out` or `clocks.out`.
pub struct JudgeOutput {
    /// Its path.
    pub path: PathBuf,
    /// Whether `--files` asked for it. If not, it may be someone's own work.
    pub is_asked_for: bool,
}

impl InputFlags {
    /// Reads the first of: `arguments`, `--input`, `--files`, standard input that has something in
    /// it, the judge's file, and the terminal, until the values typed there are `enough`.
    pub fn read(
        &self,
        arguments: &[String],
        program: &Program,
        enough: impl Fn(&Values) -> bool,
    ) -> Result<Input, Failure> {
        let elsewhere = |values| Ok(Input { values, judge_output: None });
        if let Some(path) = &self.input {
            text::protect(path);
        }
        if !arguments.is_empty() {
            return elsewhere(Values::in_arguments(arguments));
        }
        if let Some(path) = &self.input {
            return elsewhere(read_file(path)?);
        }
        let at_terminal = io::stdin().is_terminal();
        if !self.files && !at_terminal {
            let path = Path::new("-");
            let piped = text::read(path)?;
            if !piped.trim().is_empty() {
                return elsewhere(Values::in_file(text::name(path), piped));
            }
        }
        let judge_input = Path::new(program.name).with_extension("in");
        if self.files || judge_input.exists() {
            return Ok(Input {
                values: read_file(&judge_input)?,
                judge_output: Some(JudgeOutput {
                    path: judge_input.with_extension("out"),
                    is_asked_for: self.files,
                }),
            });
        }
        if at_terminal {
            return elsewhere(ask(&program.prompt, enough)?);
        }
        Err(Failure::Invalid(format!(
            "no puzzle on the command line, on standard input or in {}. Try: {}",
            judge_input.display(),
            program.example
        )))
    }
}

/// Writes a `message` to standard error, if someone is watching.
pub fn say_at_terminal(message: impl FnOnce() -> String) {
    if io::stderr().is_terminal() {
        note(message());
    }
}

/// The values in a file, or in standard input for `-`.
pub fn read_file(path: &Path) -> Result<Values, Failure> {
    Ok(Values::in_file(text::name(path), text::read(path)?))
}

fn ask(prompt: &str, enough: impl Fn(&Values) -> bool) -> Result<Values, Failure> {
    let _ = write!(io::stderr(), "{prompt}: ");
    let mut typed = Vec::new();
    loop {
        let read = io::stdin().lock().read_until(b'\n', &mut typed);
        let length =
            read.map_err(|error| Failure::Invalid(format!("cannot read the terminal: {error}")))?;
        let has_ended = length == 0;
        let values =
            Values::in_file("the terminal".to_owned(), text::normalize(&text::decode(&typed)));
        if has_ended || enough(&values) {
            return Ok(values);
        }
    }
}
