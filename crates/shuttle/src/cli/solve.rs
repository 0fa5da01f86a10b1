//! Solving, which is what runs with no subcommand.

use clap::Args;
use puzzle_cli::answers::{AnswerFlags, Found};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};

use super::input::{PuzzleFlags, Source};
use super::method::{LayoutFlag, MethodFlag, listed, unsolved};
use super::notation;

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub(super) source: Source,
    #[command(flatten)]
    answer: AnswerFlags,
    #[command(flatten)]
    method: MethodFlag,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let (sizes, judge_output) = self.source.read(&self.puzzle, self.answer.cases())?;
        let (method, search) = (self.method.method, self.limits.search());
        self.answer.answer_each(sizes, judge_output, |white, answers| {
            let puzzle = self.puzzle.puzzle(white)?;
            answers.notation = notation::of(&puzzle);
            if !self.answer.count && !self.answer.all {
                let answer =
                    puzzle.solve(method, &search).map_err(|error| unsolved(error, method))?;
                let found = Found { method: answer.method().name(), stats: answer.stats() };
                let solution = answer.solution().map(listed);
                return Ok(answers.solution(found, solution, self.layout.per_line, &[])?);
            }
            let solutions =
                puzzle.solutions(method, &search).map_err(|error| unsolved(error, method))?;
            let found = Found { method: solutions.method().name(), stats: solutions.stats() };
            Ok(match self.answer.all {
                true => answers.all(found, || solutions.iter().map(|solution| listed(&solution))),
                false => answers.count(
                    found,
                    solutions.iter().next().as_ref().map(listed),
                    &solutions.count(),
                ),
            }?)
        })
    }
}
