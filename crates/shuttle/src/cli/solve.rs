//! Solving, which is what runs with no subcommand.

use std::fmt::Display;

use clap::Args;
use puzzle_cli::answers::{AnswerFlags, Answers, Found};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::{Game, Search, Solver};

use super::input::{PuzzleFlags, Source};
use super::method::{LayoutFlag, MethodFlags, Searches, listed, unsolved};
use super::notation;

#[derive(Args)]
#[command(mut_arg("any", |any| any.conflicts_with_all(["count", "all"])))]
pub(super) struct Solve {
    #[command(flatten)]
    pub(super) source: Source,
    #[command(flatten)]
    answer: AnswerFlags,
    #[command(flatten)]
    method: MethodFlags,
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
        let setting = self.puzzle.setting()?;
        let input = self.source.read(&setting, cases)?;
        let searches = Searches::new(&self.limits);
        let mut solver = Solver::new();
        setting.say_reading(&setting.game(input.starts.first())?);
        let has_answer_key = self.answer.json && setting.notation.is_some();
        self.answer.answer_each(input.starts.iter(), input.judge_output, |start, answers| {
            let game = setting.game(start)?;
            answers.notation =
                if has_answer_key { notation::with_answer_key(&game) } else { notation::of(&game) };
            if self.answer.count || self.answer.all {
                self.answer_with_all(&mut solver, &game, &searches.plain, answers)
            } else {
                self.answer_with_one(&mut solver, &game, &searches, answers)
            }
        })
    }

    fn answer_with_one(
        &self,
        solver: &mut Solver,
        game: &Game,
        searches: &Searches,
        answers: &mut Answers<'_>,
    ) -> Result<(), Failure> {
        let answer = self.method.solve(solver, game, searches)?;
        let found = Found { method: answer.method().name(), stats: answer.stats() };
        let is_shortest = answer.is_shortest();
        let mut more_keys: Vec<(&str, &dyn Display)> = Vec::new();
        if self.method.any {
            more_keys.push(("shortest", &is_shortest));
        }
        let per_line = self.layout.per_line(game.notation());
        answers.solution(found, answer.solution().map(listed), per_line, &more_keys)?;
        Ok(())
    }

    /// Lists or counts the shortest solutions.
    fn answer_with_all(
        &self,
        solver: &mut Solver,
        game: &Game,
        search: &Search,
        answers: &mut Answers<'_>,
    ) -> Result<(), Failure> {
        let method = self.method.method;
        let solutions =
            solver.solutions(game, method, search).map_err(|error| unsolved(error, method))?;
        let found = Found { method: solutions.method().name(), stats: solutions.stats() };
        if self.answer.all {
            answers.all(found, || solutions.iter().map(|solution| listed(&solution)))?;
        } else {
            let least = solutions.iter().next();
            answers.count(found, least.as_ref().map(listed), &solutions.count())?;
        }
        Ok(())
    }
}
