//! Solving, which is what runs with no subcommand.

use std::fmt::Display;
use std::io;

use clap::Args;
use clocks::{Amounts, Answer, Rules, Solver};
use puzzle_cli::answers::{AnswerFlags, Answers, Found, listed};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure, Json};

use super::input::{RuleFlags, Source};
use super::method::{MethodFlags, unsolved};
use super::notation;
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
        let (settings, judge_output) =
            self.source.read(&self.rules, self.answer.cases(), &self.limits)?;
        let (method, uncounted) = (self.method.method, |error| self.method.uncounted(error));
        let (search, mut current) = (self.limits.search(), None::<(&Rules, Solver<'_>)>);
        let cases =
            settings.iter().flat_map(|setting| setting.puzzles().map(move |case| (setting, case)));
        self.answer.answer_each(cases, judge_output, |(setting, (puzzle, title)), answers| {
            let solver = match &mut current {
                Some((rules, solver)) if std::ptr::eq(*rules, puzzle.rules()) => solver,
                other => {
                    *other = None;
                    answers.notation = setting.notation();
                    &mut other
                        .insert((
                            puzzle.rules(),
                            Solver::new(puzzle.rules(), &search).map_err(unsolved)?,
                        ))
                        .1
                }
            };
            answers.title = title.map(str::to_owned);
            if self.answer.all {
                let solutions = solver.solutions(&puzzle, method).map_err(uncounted)?;
                answers.all(
                    Found { method: solutions.method().name(), stats: solutions.stats() },
                    || solutions.iter().map(|moves| (moves.len() as u64, moves.into_iter())),
                )?;
            } else if self.answer.count {
                let (answer, count) = solver.count(&puzzle, method).map_err(uncounted)?;
                answers.count(found(&answer), answer.moves().map(listed), &count)?;
            } else {
                self.write(&self.method.solve(solver, &puzzle)?, &setting.rules, answers)?;
            }
            Ok(())
        })
    }

    fn write(&self, answer: &Answer, rules: &Rules, answers: &mut Answers<'_>) -> io::Result<()> {
        let counts =
            answer.moves().filter(|_| self.counts).map(|moves| notation::net_steps(moves, rules));
        match &counts {
            _ if self.answer.json => {}
            Some(counts) => return answers.text(found(answer), &write_counts(counts, rules)),
            None => return answers.solution(found(answer), answer.moves().map(listed), 0, &[]),
        }
        // The notation of other amounts gives the counts unasked.
        let (adds_counts, counts) =
            (self.counts && rules.amounts() == Amounts::Forward, Json::from(counts));
        let is_shortest = answer.is_shortest();
        let keys: [(bool, (&str, &dyn Display)); 2] =
            [(adds_counts, ("counts", &counts)), (self.method.any, ("shortest", &is_shortest))];
        let more_json: Vec<_> =
            keys.into_iter().filter_map(|(is_wanted, key)| is_wanted.then_some(key)).collect();
        answers.solution(found(answer), answer.moves().map(listed), 0, &more_json)
    }
}

/// As the board is laid out, where moves are cells.
fn write_counts(counts: &[i32], rules: &Rules) -> String {
    if !rules.moves_are_cells() {
        return Vec::from_iter(counts.iter().map(i32::to_string)).join(" ");
    }
    grid(rules, counts)
}

fn found(answer: &Answer) -> Found {
    Found { method: answer.method().name(), stats: answer.stats() }
}
