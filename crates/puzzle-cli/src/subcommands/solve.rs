//! Solving, which is what runs with no subcommand: an answer for each case of the input.

use std::io::{self, Write};
use std::iter;
use std::path::Path;
use std::time::Instant;

use clap::Args;
use puzzle_io::limits::LimitFlags;
use puzzle_io::numbers::NumberWriter;
use puzzle_io::output::{self, OldFile, OutputFlag};
use puzzle_io::values::Cases;
use puzzle_io::{Ending, Failure, IMPOSSIBLE, Notation, note, say_at_terminal, units};

use super::json::JsonObject;
use crate::method::{LayoutFlag, MethodFlags, Searches};
use crate::source::{Content, PuzzleFlags, Source, first_case};
use crate::{Answer, App, Case, Solution};

#[derive(Args)]
#[group(skip)]
#[command(mut_arg("any", |any| any.conflicts_with_all(["count", "all"])))]
pub(crate) struct Solve<A: App> {
    #[command(flatten)]
    pub(crate) source: Source<A>,
    #[command(flatten)]
    output: OutputFlag,
    /// The input holds many cases, one after another
    #[arg(long, help_heading = "Answers")]
    batch: bool,
    /// Print one JSON object for each case
    #[arg(long, help_heading = "Answers")]
    json: bool,
    /// Print how many shortest solutions there are
    #[arg(long, conflicts_with = "all", help_heading = "Answers")]
    count: bool,
    /// Print every shortest solution, in ascending order, one a line
    #[arg(long, help_heading = "Answers")]
    all: bool,
    /// Report states seen, peak memory and time on standard error
    #[arg(long, help_heading = "Answers")]
    stats: bool,
    #[command(flatten)]
    own: A::SolveFlags,
    #[command(flatten)]
    method: MethodFlags<A>,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl<A: App> Solve<A> {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = self.puzzle.app()?;
        let input = self.source.find(&app, &self.puzzle, self.cases())?;
        // A file that `--output` names takes the place of the judge's.
        let judge_file = input.judge_output.as_deref().filter(|_| self.output.path().is_none());
        match input.content {
            Content::Puzzle(puzzle) => {
                self.answer_each(&app, iter::once(Ok(Case { puzzle, title: None })), judge_file)
            }
            Content::Text(values) => {
                self.answer_each(&app, app.read(&values, self.cases())?, judge_file)
            }
        }
    }

    fn cases(&self) -> Cases {
        if self.batch { Cases::Many } else { Cases::OneUnlessBatch }
    }

    fn answer_each<'a>(
        &self,
        app: &A,
        mut cases: impl Iterator<Item = Result<Case<'a, A::Puzzle>, Failure>>,
        judge_file: Option<&Path>,
    ) -> Result<Ending, Failure> {
        let first = first_case(&mut cases)?;
        say_at_terminal(|| app.describe(&first.puzzle));

        // Unless `--files` asked for it, the judge's file may hold someone's own work.
        let is_unasked = judge_file.is_some() && !self.source.asks_for_judges_files();
        let old_file = if is_unasked { OldFile::Keep } else { OldFile::Drop };
        let started = Instant::now();
        let mut batch = Batch::new(app, self);
        output::write_over(judge_file.or(self.output.path()), old_file, |out| {
            for (index, case) in iter::once(Ok(first)).chain(cases).enumerate() {
                let answered = case.and_then(|case| batch.answer(out, &case));
                answered.map_err(|failure| self.cases().locate(index, failure))?;
            }
            Ok(())
        })?;

        if batch.has_impossible_case {
            const HINT: &str = "note: the subcommand `explain`, with the same puzzle, says why";
            say_at_terminal(|| Some(HINT.to_owned()));
        }
        if self.stats {
            note(units::cost(batch.states, batch.peak_memory, started.elapsed()));
        }
        say_at_terminal(|| judge_file.map(|file| format!("wrote {}", file.display())));
        Ok(Ending::of(!batch.has_impossible_case))
    }
}

/// What is kept from one case to the next, and what the cases so far come to.
struct Batch<'a, A: App> {
    app: &'a A,
    flags: &'a Solve<A>,
    searches: Searches,
    solver: A::Solver,
    numbers: NumberWriter,
    has_impossible_case: bool,
    states: u64,
    peak_memory: usize,
}

impl<'a, A: App> Batch<'a, A> {
    fn new(app: &'a A, flags: &'a Solve<A>) -> Self {
        Self {
            app,
            flags,
            searches: Searches::new(&flags.limits),
            solver: A::Solver::default(),
            numbers: NumberWriter::new(),
            has_impossible_case: false,
            states: 0,
            peak_memory: 0,
        }
    }

    fn answer(&mut self, out: &mut dyn Write, case: &Case<'_, A::Puzzle>) -> Result<(), Failure> {
        let notation = A::notation(&case.puzzle);
        let notation = notation.as_deref();
        if self.flags.all {
            self.list_solutions(out, case, notation)
        } else if self.flags.count {
            self.count_solutions(out, case, notation)
        } else {
            self.give_solution(out, case, notation)
        }
    }

    fn give_solution(
        &mut self,
        out: &mut dyn Write,
        case: &Case<'_, A::Puzzle>,
        notation: Option<&dyn Notation>,
    ) -> Result<(), Failure> {
        let Solve { method, own, layout, json, .. } = self.flags;
        let answer = method.solve(self.app, &mut self.solver, &case.puzzle, &self.searches)?;
        self.tally(&answer);
        if *json {
            let mut object = self.open_json(out, case, notation, &answer)?;
            if method.any {
                object.add("shortest", answer.lower_bound.is_none())?;
            }
            return Ok(object.close()?);
        }
        let Some(solution) = &answer.solution else { return Ok(writeln!(out, "{IMPOSSIBLE}")?) };
        if let Some(text) = A::in_place_of_moves(own, &case.puzzle, solution) {
            return Ok(writeln!(out, "{text}")?);
        }
        let per_line = layout.per_line::<A>(&case.puzzle);
        Ok(self.numbers.write_moves(out, solution.moves(), per_line, notation)?)
    }

    fn count_solutions(
        &mut self,
        out: &mut dyn Write,
        case: &Case<'_, A::Puzzle>,
        notation: Option<&dyn Notation>,
    ) -> Result<(), Failure> {
        let method = &self.flags.method;
        let question = method.question(&self.searches.plain);
        let found = self.app.count(&mut self.solver, &case.puzzle, question);
        let (answer, count) = found.map_err(|unsolved| method.uncounted(unsolved))?;
        self.tally(&answer);
        if !self.flags.json {
            return Ok(writeln!(out, "{count}")?);
        }
        let mut object = self.open_json(out, case, notation, &answer)?;
        object.add("count", count)?;
        Ok(object.close()?)
    }

    fn list_solutions(
        &mut self,
        out: &mut dyn Write,
        case: &Case<'_, A::Puzzle>,
        notation: Option<&dyn Notation>,
    ) -> Result<(), Failure> {
        let method = &self.flags.method;
        let question = method.question(&self.searches.plain);
        let found = self.app.solutions(&mut self.solver, &case.puzzle, question);
        let (answer, solutions) = found.map_err(|unsolved| method.uncounted(unsolved))?;
        self.tally(&answer);
        if self.flags.json {
            let mut object = self.open_json(out, case, notation, &answer)?;
            object.add_solutions(|| A::list(&solutions))?;
            return Ok(object.close()?);
        }
        if answer.solution.is_none() {
            writeln!(out, "{IMPOSSIBLE}")?;
        }
        for solution in A::list(&solutions) {
            self.numbers.write_moves(out, solution.moves(), 0, notation)?;
        }
        Ok(())
    }

    fn open_json<'o>(
        &'o mut self,
        out: &'o mut dyn Write,
        case: &Case<'_, A::Puzzle>,
        notation: Option<&'o dyn Notation>,
        answer: &Answer<A::Solution>,
    ) -> io::Result<JsonObject<'o>> {
        let mut keys = self.app.json_keys(&self.flags.own, &case.puzzle, answer.solution.as_ref());
        keys.extend(case.title.map(|title| ("title", title.into())));
        JsonObject::open(out, &mut self.numbers, notation, answer, keys)
    }

    fn tally(&mut self, answer: &Answer<A::Solution>) {
        self.states += answer.stats.states();
        self.peak_memory = self.peak_memory.max(answer.stats.peak_memory());
        self.has_impossible_case |= answer.solution.is_none();
    }
}
