//! Solving, which is what runs with no subcommand.

use std::fmt::Display;
use std::io;

use clap::Args;
use clocks::{Answer, Rules, Solver};
use puzzle_cli::answers::{AnswerFlags, Answers, Found, listed};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};

use super::input::{RuleFlags, Source};
use super::method::{MethodFlags, counts_of, unsolved};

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
        let (setting, judge_output) =
            self.source.read(&self.rules, self.answer.cases(), &self.limits)?;
        let mut solver = Solver::new(&setting.rules, &self.limits.search()).map_err(unsolved)?;
        let (method, unsolved) = (self.method.method, |error| self.method.uncounted(error));
        self.answer.answer_each(setting.puzzles(), judge_output, |puzzle, answers| {
            if self.answer.all {
                let solutions = solver.solutions(&puzzle, method).map_err(unsolved)?;
                answers.all(
                    Found { method: solutions.method().name(), stats: solutions.stats() },
                    || solutions.iter().map(|moves| (moves.len() as u64, moves.into_iter())),
                )?;
            } else if self.answer.count {
                let (answer, count) = solver.count(&puzzle, method).map_err(unsolved)?;
                answers.count(found(&answer), answer.moves().map(listed), &count)?;
            } else {
                self.write(&self.method.solve(&mut solver, &puzzle)?, &setting.rules, answers)?;
            }
            Ok(())
        })
    }

    fn write(&self, answer: &Answer, rules: &Rules, answers: &mut Answers<'_>) -> io::Result<()> {
        let counts = answer.moves().filter(|_| self.counts).map(|moves| counts_of(moves, rules));
        if !self.answer.json {
            let per_line = if self.counts && rules.moves_are_cells() { rules.columns() } else { 0 };
            return answers.solution(
                found(answer),
                counts.as_deref().or(answer.moves()).map(listed),
                per_line,
                &[],
            );
        }
        let counts =
            counts.map_or("null".to_owned(), |counts| format!("{counts:?}").replace(' ', ""));
        let is_shortest = answer.is_shortest();
        let keys: [(bool, (&str, &dyn Display)); 2] =
            [(self.counts, ("counts", &counts)), (self.method.any, ("shortest", &is_shortest))];
        let more_json: Vec<_> =
            keys.into_iter().filter_map(|(is_wanted, key)| is_wanted.then_some(key)).collect();
        answers.solution(found(answer), answer.moves().map(listed), 0, &more_json)
    }
}

fn found(answer: &Answer) -> Found {
    Found { method: answer.method().name(), stats: answer.stats() }
}
