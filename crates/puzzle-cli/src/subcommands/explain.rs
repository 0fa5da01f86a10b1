//! `explain`: why the answer is right, or why there is none.

use clap::Args;
use puzzle_io::limits::LimitFlags;
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::{Ending, Failure};

use crate::source::{PuzzleFlags, Source};
use crate::{App, Inquiry};

#[derive(Args)]
#[group(skip)]
#[command(mut_arg("values", with_help_of_values::<A>))]
pub(crate) struct Explain<A: App> {
    #[command(flatten)]
    source: Source<A>,
    #[command(flatten)]
    output: OutputFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
    #[command(flatten)]
    limits: LimitFlags,
}

/// Where the board may be left out, it is not looked for.
fn with_help_of_values<A: App>(values: clap::Arg) -> clap::Arg {
    if A::GOAL_OF_RULES.is_none() {
        return values;
    }
    values.help(format!("{}. Standard input is read only with -i -", A::HELP.value_help))
}

impl<A: App> Explain<A> {
    pub(crate) const ABOUT: &'static str = match A::GOAL_OF_RULES {
        Some(_) => {
            "Say why a board has its solutions, or none; with no board, what the rules allow"
        }
        None => "Say why no solution is shorter, or why there is none",
    };

    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = self.puzzle.app()?;
        let is_given = self.source.is_named() || self.source.asks_for_judges_files();
        let (puzzle, has_board) = match A::GOAL_OF_RULES {
            Some(solved) if !is_given => (solved(&app)?, false),
            // An explanation may itself say how the board was read.
            _ => (self.source.puzzle_in_silence(&app, &self.puzzle)?.puzzle, true),
        };
        let inquiry = Inquiry { has_board, json: self.json, limits: &self.limits };
        let explanation = app.explain(&puzzle, inquiry)?;
        output::write_text(self.output.path(), explanation.text + "\n")?;
        Ok(Ending::of(explanation.is_solvable?))
    }
}
