//! Finds the input, and reads its cases.

use clap::Args;
use puzzle_cli::input::{InputFlags, JudgeOutput, Program};
use puzzle_cli::values::{Cases, Values};
use puzzle_cli::{Failure, note, text};
use shuttle::Game;

use super::setting::Setting;
use super::starts::{Start, Starts};
use super::tiles;
use super::trays::{is_line, rows_of_goal};
use super::written::rows_in;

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
    /// Reads at least one case, and prints any notes on them.
    pub(crate) fn read(&self, setting: &Setting, cases: Cases) -> Result<Input, Failure> {
        note_goal_of_order(setting);
        let input = match &setting.start {
            Some(board) => self.given(Starts::of_board(board.clone())),
            None => self.found(setting, cases)?,
        };
        for remark in &input.starts.notes {
            note(format_args!("note: {remark}"));
        }
        if input.starts.count() == 1 {
            note_usual_goal(setting, input.starts.first());
        }
        Ok(input)
    }

    /// The one game of a subcommand.
    pub(crate) fn game(&self, setting: &Setting) -> Result<Game, Failure> {
        setting.game(self.read(setting, Cases::OnlyOne)?.starts.first())
    }

    /// The input when `--from` has given the start, so that nothing is read.
    fn given(&self, mut starts: Starts) -> Input {
        if let Some(path) = &self.input.input {
            text::protect(path);
        }
        if !self.values.is_empty() || self.input.input.is_some() {
            starts.notes.push("--from gives the board, so N is not read".to_owned());
        }
        let asked_for = JudgeOutput { path: "shuttle.out".into(), is_asked_for: true };
        Input { starts, judge_output: self.input.files.then_some(asked_for) }
    }

    fn found(&self, setting: &Setting, cases: Cases) -> Result<Input, Failure> {
        let input = match setting.preset {
            Some(preset) => {
                let program = program(
                    "The tiles, and then an empty line",
                    "shuttle --preset tiles 013/425/786",
                );
                self.input
                    .read(&self.values, &program, |typed| tiles::is_complete(typed, preset))?
            }
            None => {
                let program = program("Pieces on each side, or a board", "shuttle 3");
                let rows = rows_of_goal(setting.goal.as_ref());
                let has_all_rows = |typed: &Values| rows_in(typed.text().content) >= rows;
                self.input.read(&self.values, &program, has_all_rows)?
            }
        };
        let starts = setting.read(&input.values, cases)?;
        Ok(Input { starts, judge_output: input.judge_output })
    }
}

fn program(prompt: &str, example: &str) -> Program {
    Program { name: "shuttle", prompt: prompt.to_owned(), example: example.to_owned() }
}

fn note_goal_of_order(setting: &Setting) {
    if let Some(goal) = &setting.goal
        && is_line(goal)
        && goal.holes() == 0
    {
        note(
            "note: the goal has no hole, so it asks for the pieces in that order, the holes anywhere",
        );
    }
}

/// Someone who starts at the usual goal has probably left out their own.
fn note_usual_goal(setting: &Setting, start: Start) {
    let Start::Board(board) = start else { return };
    if setting.goal.is_some() || setting.preset.is_some() || setting.ignores_goal {
        return;
    }
    if setting.starting_at(board).is_ok_and(|game| game.is_goal(game.start())) {
        note("note: this board is the usual goal already; for another goal, pass --to");
    }
}
