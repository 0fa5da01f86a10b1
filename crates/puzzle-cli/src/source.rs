//! Finds where the puzzle comes from, and has the program read it.

use std::io::{self, BufRead, IsTerminal, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use clap::Args;
use puzzle_io::values::{Cases, Values};
use puzzle_io::{Failure, say_at_terminal, text};

use crate::{App, Case, Help};

/// The arguments that say where to read.
#[derive(Args)]
#[group(skip)]
pub(crate) struct Source<A: App> {
    #[arg(value_name = A::HELP.value_name, help = help_of_values::<A>(), allow_negative_numbers = true)]
    pub(crate) values: Vec<String>,
    /// Read the puzzle from FILE; - is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Use the judge's .in and .out files in the working folder, never standard input
    #[arg(long)]
    files: bool,
    #[arg(skip)]
    app: PhantomData<A>,
}

fn help_of_values<A: App>() -> String {
    let Help { name, value_help, .. } = A::HELP;
    format!("{value_help}. Or else: --input, --files, standard input, {name}.in, a prompt")
}

/// The program's own flags, for a subcommand that reads a puzzle.
#[derive(Args)]
#[group(skip)]
pub(crate) struct PuzzleFlags<A: App> {
    #[command(flatten)]
    pub(crate) start: A::StartFlags,
    #[command(flatten)]
    rules: A::Flags,
}

impl<A: App> PuzzleFlags<A> {
    pub(crate) fn app(&self) -> Result<A, Failure> {
        A::new(&self.rules)
    }
}

/// What was found, and whether it came the judge's way.
pub(crate) struct Input<Puzzle> {
    pub(crate) content: Content<Puzzle>,
    /// Where the judge expects the answer, if the input is the judge's.
    pub(crate) judge_output: Option<PathBuf>,
}

pub(crate) enum Content<Puzzle> {
    /// The program's own flags give it.
    Puzzle(Puzzle),
    Text(Values),
}

/// A [`Case`] that has outlived its text.
pub(crate) struct Titled<A: App> {
    pub(crate) puzzle: A::Puzzle,
    pub(crate) title: Option<String>,
}

impl<A: App> Source<A> {
    /// Whether `--files` was given.
    pub(crate) fn asks_for_judges_files(&self) -> bool {
        self.files
    }

    /// Whether values or `--input` give the puzzle.
    pub(crate) fn is_named(&self) -> bool {
        !self.values.is_empty() || self.input.is_some()
    }

    /// The one puzzle of a subcommand. At a terminal, it says how that was read.
    pub(crate) fn puzzle(&self, app: &A, flags: &PuzzleFlags<A>) -> Result<Titled<A>, Failure> {
        let titled = self.puzzle_in_silence(app, flags)?;
        say_at_terminal(|| app.describe(&titled.puzzle));
        Ok(titled)
    }

    pub(crate) fn puzzle_in_silence(
        &self,
        app: &A,
        flags: &PuzzleFlags<A>,
    ) -> Result<Titled<A>, Failure> {
        match self.find(app, flags, Cases::OnlyOne)?.content {
            Content::Puzzle(puzzle) => Ok(Titled { puzzle, title: None }),
            Content::Text(values) => {
                let Case { puzzle, title } = first_case(&mut app.read(&values, Cases::OnlyOne)?)?;
                Ok(Titled { puzzle, title: title.map(str::to_owned) })
            }
        }
    }

    /// Takes the first of: the program's own flags, values, `--input`, `--files`, standard input that has
    /// something in it, the judge's file, and the terminal.
    pub(crate) fn find(
        &self,
        app: &A,
        flags: &PuzzleFlags<A>,
        cases: Cases,
    ) -> Result<Input<A::Puzzle>, Failure> {
        let [judge_input, judge_output] =
            ["in", "out"].map(|extension| Path::new(A::HELP.name).with_extension(extension));
        if let Some(puzzle) = app.puzzle_of_flags(&flags.start, self.is_named())? {
            let judge_output = self.files.then_some(judge_output);
            return Ok(Input { content: Content::Puzzle(puzzle), judge_output });
        }
        let elsewhere = |values| Ok(Input { content: Content::Text(values), judge_output: None });
        // No output may replace this file, even if values win over it and it is never read.
        if let Some(path) = &self.input {
            text::protect(path);
        }
        if !self.values.is_empty() {
            return elsewhere(Values::in_arguments(&self.values));
        }
        if let Some(path) = &self.input {
            return elsewhere(Values::read(path)?);
        }
        let at_terminal = io::stdin().is_terminal();
        if !self.files && !at_terminal {
            let piped = Values::read(Path::new("-"))?;
            if !piped.text().content.trim().is_empty() {
                return elsewhere(piped);
            }
        }
        if self.files || judge_input.exists() {
            let content = Content::Text(Values::read(&judge_input)?);
            return Ok(Input { content, judge_output: Some(judge_output) });
        }
        let prompt = app.prompt();
        if at_terminal {
            return elsewhere(ask(&prompt.question, |typed| app.is_enough(typed, cases))?);
        }
        Err(Failure::Invalid(format!(
            "no puzzle on the command line, on standard input or in {}. Try: {} {}",
            judge_input.display(),
            A::HELP.name,
            prompt.example
        )))
    }
}

/// The puzzle of an input that must hold just one.
pub(crate) fn only_puzzle<A: App>(app: &A, values: &Values) -> Result<A::Puzzle, Failure> {
    Ok(first_case(&mut app.read(values, Cases::OnlyOne)?)?.puzzle)
}

pub(crate) fn first_case<'a, Puzzle>(
    cases: &mut impl Iterator<Item = Result<Case<'a, Puzzle>, Failure>>,
) -> Result<Case<'a, Puzzle>, Failure> {
    cases.next().expect("a program refuses an input that has no case")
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
