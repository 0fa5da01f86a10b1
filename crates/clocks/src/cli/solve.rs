//! Solving, which is what runs with no subcommand.

use std::fmt::Display;
use std::io;

use clap::Args;
use clocks::{Amounts, Answer, Puzzle, Rules, Solver};
use puzzle_cli::answers::{AnswerFlags, Answers, Found, listed};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure, Json};

use super::input::{RuleFlags, Source};
use super::method::{MethodFlags, unsolved};
use super::notation::net_steps;
use super::panels::grid;

#[derive(Args)]
#[command(mut_arg("any", |any| any.conflicts_with_all(["count", "all"])))]
pub(super) struct Solve {
    #[command(flatten)]
    pub(super) source: Source,
    #[command(flatten)]
    answer: AnswerFlags,
    /// Print how often to make each move, in place of the list
    #[arg(long, help_heading = "Answers", conflicts_with_all = ["count", "all"])]
    counts: bool,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Solve {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let cases = self.answer.cases();
        let reader = self.rules.reader()?;
        let input = self.source.find(&reader, cases)?;
        let batch = self.rules.read(&reader, &input.values, cases)?;
        Source::say_reading(&reader, batch.first().setting);

        // A solver keeps its tables for as long as the cases have the same rules.
        let search = self.limits.search();
        let mut current_rules: Option<&Rules> = None;
        let mut solver: Option<Solver<'_>> = None;
        self.answer.answer_each(batch.cases(), input.judge_output, |case, answers| {
            let rules = &case.setting.rules;
            if !current_rules.is_some_and(|current| std::ptr::eq(current, &**rules)) {
                current_rules = Some(rules);
                answers.notation = self.rules.notation(rules);
                solver = None;
            }
            let solver = match &mut solver {
                Some(solver) => solver,
                None => solver.insert(Solver::new(rules, &search).map_err(unsolved)?),
            };
            answers.title = case.title.map(str::to_owned);
            self.answer_one(solver, &case.setting.puzzle(case.start), answers)
        })
    }

    fn answer_one(
        &self,
        solver: &mut Solver<'_>,
        puzzle: &Puzzle<'_>,
        answers: &mut Answers<'_>,
    ) -> Result<(), Failure> {
        let method = self.method.method;
        if self.answer.all {
            let solutions =
                solver.solutions(puzzle, method).map_err(|error| self.method.uncounted(error))?;
            let found = Found { method: solutions.method().name(), stats: solutions.stats() };
            let each = || solutions.iter().map(|moves| (moves.len() as u64, moves.into_iter()));
            answers.all(found, each)?;
        } else if self.answer.count {
            let (answer, count) =
                solver.count(puzzle, method).map_err(|error| self.method.uncounted(error))?;
            answers.count(found(&answer), answer.moves().map(listed), &count)?;
        } else {
            let answer = self.method.solve(solver, puzzle)?;
            if self.answer.json {
                self.write_json(&answer, puzzle.rules(), answers)?;
            } else {
                self.write_text(&answer, puzzle.rules(), answers)?;
            }
        }
        Ok(())
    }

    fn write_text(
        &self,
        answer: &Answer,
        rules: &Rules,
        answers: &mut Answers<'_>,
    ) -> io::Result<()> {
        match answer.moves() {
            Some(moves) if self.counts => answers.text(found(answer), &write_counts(moves, rules)),
            moves => answers.solution(found(answer), moves.map(listed), 0, &[]),
        }
    }

    fn write_json(
        &self,
        answer: &Answer,
        rules: &Rules,
        answers: &mut Answers<'_>,
    ) -> io::Result<()> {
        let counts;
        let is_shortest = answer.is_shortest();
        let mut more_keys: Vec<(&str, &dyn Display)> = Vec::new();
        // The notation of other amounts gives the counts unasked.
        if self.counts && rules.amounts() == Amounts::Forward {
            counts = Json::from(answer.moves().map(|moves| net_steps(moves, rules)));
            more_keys.push(("counts", &counts));
        }
        if self.method.any {
            more_keys.push(("shortest", &is_shortest));
        }
        answers.solution(found(answer), answer.moves().map(listed), 0, &more_keys)
    }
}

/// How often each move is made: laid out as the board is, where moves are cells.
fn write_counts(moves: &[u32], rules: &Rules) -> String {
    let counts = net_steps(moves, rules);
    if rules.moves_are_cells() {
        return grid(rules, &counts);
    }
    let words: Vec<String> = counts.iter().map(i32::to_string).collect();
    words.join(" ")
}

fn found(answer: &Answer) -> Found {
    Found { method: answer.method().name(), stats: answer.stats() }
}
