//! Solving, which is what runs with no subcommand.

use clap::Args;
use puzzle_cli::answers::{AnswerFlags, Answers, Found};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::{Game, Search};

use super::input::{PuzzleFlags, Remarks, Source};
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
        let cases = self.answer.cases();
        let input = self.source.read(&self.puzzle, cases)?;
        let search = self.limits.search();
        let mut remarks = Remarks::new(&self.puzzle, cases);
        self.answer.answer_each(input.starts.iter(), input.judge_output, |start, answers| {
            let game = self.puzzle.game(start)?;
            remarks.on_start(&game);
            answers.notation = notation::of(&game);
            let ending = if self.answer.count || self.answer.all {
                self.answer_with_all(&game, &search, answers)?
            } else {
                self.answer_with_least(&game, &search, answers)?
            };
            if ending == Ending::Impossible {
                remarks.on_impossible(&game);
            }
            Ok(())
        })
    }

    fn answer_with_least(
        &self,
        game: &Game,
        search: &Search,
        answers: &mut Answers<'_>,
    ) -> Result<Ending, Failure> {
        let method = self.method.method;
        let answer = game.solve(method, search).map_err(|error| unsolved(error, method))?;
        let found = Found { method: answer.method().name(), stats: answer.stats() };
        answers.solution(found, answer.solution().map(listed), self.layout.per_line, &[])?;
        Ok(Ending::of(answer.solution().is_some()))
    }

    /// Lists or counts the shortest solutions.
    fn answer_with_all(
        &self,
        game: &Game,
        search: &Search,
        answers: &mut Answers<'_>,
    ) -> Result<Ending, Failure> {
        let method = self.method.method;
        let solutions = game.solutions(method, search).map_err(|error| unsolved(error, method))?;
        let found = Found { method: solutions.method().name(), stats: solutions.stats() };
        let least = solutions.iter().next();
        if self.answer.all {
            answers.all(found, || solutions.iter().map(|solution| listed(&solution)))?;
        } else {
            answers.count(found, least.as_ref().map(listed), &solutions.count())?;
        }
        Ok(Ending::of(least.is_some()))
    }
}
