//! Finds the input, and reads its cases.

use clap::Args;
use puzzle_cli::Failure;
use puzzle_cli::input::{InputFlags, JudgeOutput, Program};
use puzzle_cli::values::Cases;
use puzzle_text::{Fault, Text};
use shuttle::{Game, Pieces, Tray};

use super::setting::Setting;
use super::starts::Starts;
use super::tiles;

/// Where the puzzle comes from.
#[derive(Args)]
pub(crate) struct Source {
    /// The pieces on each side, or a board such as GGG_RRR. Without it: --input, --files, standard input, shuttle.in, a prompt
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pub(crate) values: Vec<String>,
    #[command(flatten)]
    input: InputFlags,
}

/// What was read.
pub(crate) struct Input {
    pub(crate) starts: Starts,
    /// The judge's output file, if the input came that way.
    pub(crate) judge_output: Option<JudgeOutput>,
}

impl Source {
    /// Reads at least one case.
    pub(crate) fn read(&self, setting: &Setting, cases: Cases) -> Result<Input, Failure> {
        let Some(board) = &setting.start else { return self.found(setting, cases) };
        if !self.values.is_empty() || self.input.input.is_some() {
            return Err(Failure::invalid("--from and the input both give a start: leave one out"));
        }
        let asked_for = JudgeOutput { path: "shuttle.out".into(), is_asked_for: true };
        Ok(Input {
            starts: Starts::of_board(board),
            judge_output: self.input.files.then_some(asked_for),
        })
    }

    /// The one game of a subcommand.
    pub(crate) fn game(&self, setting: &Setting) -> Result<Game, Failure> {
        setting.game(self.read(setting, Cases::OnlyOne)?.starts.first())
    }

    fn found(&self, setting: &Setting, cases: Cases) -> Result<Input, Failure> {
        let program = match setting.preset {
            Some(_) => {
                program("The tiles, and then an empty line", "shuttle --preset tiles 013/425/786")
            }
            None => program("Pieces on each side, or a board", "shuttle 3"),
        };
        let input =
            self.input.read(&self.values, &program, |typed| is_enough(typed.text(), setting))?;
        let starts = setting.read(&input.values, cases)?;
        Ok(Input { starts, judge_output: input.judge_output })
    }
}

fn program(prompt: &str, example: &str) -> Program {
    Program { name: "shuttle", prompt: prompt.to_owned(), example: example.to_owned() }
}

/// Whether there is no point in waiting for more than has been `typed`.
fn is_enough(typed: Text<'_>, setting: &Setting) -> bool {
    let goal = setting.goal.as_ref();
    let Some(preset) = setting.preset else {
        let read = puzzle_text::read_one(typed, &Pieces::toward(goal));
        return !read.is_err_and(|error| {
            matches!(error.fault, Fault::TooFew { .. } | Fault::NoBoard { .. })
        });
    };
    // The first rows of a board may be a smaller board, so only a square or a known shape ends it early.
    let is_square = |board: &Tray| board.columns() > 2 && board.cells() == board.columns().pow(2);
    let is_whole = |board: Tray| preset.shape.is_some() || is_square(&board);
    typed.content.ends_with("\n\n") || tiles::read_start(typed, preset, goal).is_ok_and(is_whole)
}
