//! Writes the answer to each case, as the flags ask.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::time::Instant;

use clap::Args;
use search_core::Stats;

use crate::reading::input::{JudgeOutput, say_at_terminal};
use crate::reading::values::Cases;
use crate::run::units;
use crate::writing::numbers::NumberWriter;
use crate::writing::output::{self, OutputFlag};
use crate::writing::sink::OldFile;
use crate::{Ending, Failure, Json, Notation, note};

/// What a puzzle with no solution prints.
pub const IMPOSSIBLE: &str = "impossible";

/// The flags that say what to answer, and where.
#[derive(Args, Debug)]
pub struct AnswerFlags {
    #[command(flatten)]
    output: OutputFlag,
    /// The input holds many cases, one after another
    #[arg(long, help_heading = "Answers")]
    batch: bool,
    /// Print one JSON object for each case
    #[arg(long, help_heading = "Answers")]
    pub json: bool,
    /// Print how many shortest solutions there are
    #[arg(long, conflicts_with = "all", help_heading = "Answers")]
    pub count: bool,
    /// Print every shortest solution, in ascending order, one a line
    #[arg(long, help_heading = "Answers")]
    pub all: bool,
    /// Report states seen, peak memory and time on standard error
    #[arg(long, help_heading = "Answers")]
    stats: bool,
}

/// Writes one answer after another.
pub struct Answers<'a> {
    out: &'a mut dyn Write,
    numbers: NumberWriter,
    json: bool,
    /// How the next case's moves are written, if not as plain numbers.
    pub notation: Option<Rc<dyn Notation>>,
    /// The next case's title, for JSON.
    pub title: Option<String>,
    totals: &'a mut Totals,
}

/// What the cases so far come to.
#[derive(Default)]
struct Totals {
    has_impossible_case: bool,
    states: u64,
    peak_memory: usize,
}

/// Who found an answer, and at what cost.
#[derive(Clone, Copy)]
pub struct Found {
    /// The method's name.
    pub method: &'static str,
    /// Its cost.
    pub stats: Stats,
}

impl AnswerFlags {
    /// How many cases the input may hold.
    pub fn cases(&self) -> Cases {
        if self.batch { Cases::Many } else { Cases::One }
    }

    /// Lets `answer` write the answer to each of `cases`.
    pub fn answer_each<Case>(
        &self,
        cases: impl IntoIterator<Item = Case>,
        judge_output: Option<JudgeOutput>,
        mut answer: impl FnMut(Case, &mut Answers<'_>) -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        // A file that `--output` names takes the place of the judge's.
        let judge_file = judge_output.filter(|_| self.output.path().is_none());
        let path = judge_file.as_ref().map(|file| &*file.path).or(self.output.path());
        let is_unasked = judge_file.as_ref().is_some_and(|file| !file.is_asked_for);
        let old_file = if is_unasked { OldFile::Keep } else { OldFile::Drop };
        let started = Instant::now();
        let mut totals = Totals::default();
        output::write_over(path, old_file, |out| {
            let mut answers = Answers {
                out,
                numbers: NumberWriter::new(),
                json: self.json,
                notation: None,
                title: None,
                totals: &mut totals,
            };
            for (index, case) in cases.into_iter().enumerate() {
                answer(case, &mut answers)
                    .map_err(|failure| self.cases().locate(index, failure))?;
            }
            Ok(())
        })?;
        let ending = Ending::of(!totals.has_impossible_case);
        if ending == Ending::Impossible && io::stderr().is_terminal() {
            note("note: the subcommand `explain`, with the same puzzle, says why");
        }
        if self.stats {
            note(units::cost(totals.states, totals.peak_memory, started.elapsed()));
        }
        if let Some(file) = &judge_file {
            say_at_terminal(|| format!("wrote {}", file.path.display()));
        }
        Ok(ending)
    }
}

impl Answers<'_> {
    /// Writes a solution, given as its length and its moves, `per_line` moves a line. `more_json`
    /// is more keys and their values, for `--json`.
    pub fn solution(
        &mut self,
        found: Found,
        solution: Option<(u64, impl Iterator<Item = u32>)>,
        per_line: usize,
        more_json: &[(&str, &dyn Display)],
    ) -> io::Result<()> {
        self.tally(found, solution.is_some());
        if self.json {
            self.open_json(found, solution)?;
            for (key, value) in more_json {
                write!(self.out, ",\"{key}\":{value}")?;
            }
            return writeln!(self.out, "}}");
        }
        match solution {
            Some((_, moves)) => {
                self.numbers.answer(self.out, moves, per_line, self.notation.as_deref())
            }
            None => writeln!(self.out, "{IMPOSSIBLE}"),
        }
    }

    /// Writes `text` in place of a solution's moves.
    pub fn text(&mut self, found: Found, text: &str) -> io::Result<()> {
        self.tally(found, true);
        writeln!(self.out, "{text}")
    }

    /// Writes the `count` of the shortest solutions, of which `least` is the first.
    pub fn count(
        &mut self,
        found: Found,
        least: Option<(u64, impl Iterator<Item = u32>)>,
        count: &dyn Display,
    ) -> io::Result<()> {
        if self.json {
            return self.solution(found, least, 0, &[("count", count)]);
        }
        self.tally(found, least.is_some());
        writeln!(self.out, "{count}")
    }

    /// Streams every solution. Each call of `solutions` lists them afresh.
    pub fn all<Moves: Iterator<Item = u32>, Each: Iterator<Item = (u64, Moves)>>(
        &mut self,
        found: Found,
        solutions: impl Fn() -> Each,
    ) -> io::Result<()> {
        let least = solutions().next();
        self.tally(found, least.is_some());
        if self.json {
            self.open_json(found, least)?;
            self.json_solutions(solutions())?;
            self.json_answers(solutions)?;
            return writeln!(self.out, "}}");
        }
        if least.is_none() {
            return writeln!(self.out, "{IMPOSSIBLE}");
        }
        for (_, moves) in solutions() {
            self.numbers.answer(self.out, moves, 0, self.notation.as_deref())?;
        }
        Ok(())
    }

    /// Writes the keys that every object has, and leaves it open. JSON is written by hand, since a solution
    /// may be too long to hold.
    fn open_json(
        &mut self,
        found: Found,
        solution: Option<(u64, impl Iterator<Item = u32>)>,
    ) -> io::Result<()> {
        write!(self.out, "{{\"moves\":")?;
        let mut listed = None;
        match solution {
            Some((length, moves)) => {
                listed = self.json_moves(moves)?;
                write!(self.out, ",\"length\":{length}")?;
            }
            None => write!(self.out, "null,\"length\":null")?,
        }
        write!(self.out, ",\"method\":\"{}\"", found.method)?;
        if let Some(notation) = &self.notation {
            for (key, value) in notation.json(listed.as_deref()) {
                write!(self.out, ",\"{key}\":{value}")?;
            }
        }
        if let Some(title) = self.title.take() {
            write!(self.out, ",\"title\":{}", Json::from(title))?;
        }
        Ok(())
    }

    /// Writes an array of moves. Returns them if they had to be listed, for a notation.
    fn json_moves(&mut self, moves: impl Iterator<Item = u32>) -> io::Result<Option<Vec<u32>>> {
        let Some(notation) = &self.notation else {
            self.numbers.json(self.out, moves)?;
            return Ok(None);
        };
        let moves: Vec<u32> = moves.collect();
        write!(self.out, "{}", Json::from(notation.numbers(&moves)))?;
        Ok(Some(moves))
    }

    /// Writes the key `solutions`, with the numbers of each.
    fn json_solutions<Moves: Iterator<Item = u32>>(
        &mut self,
        solutions: impl Iterator<Item = (u64, Moves)>,
    ) -> io::Result<()> {
        write!(self.out, ",\"solutions\":[")?;
        for (index, (_, moves)) in solutions.enumerate() {
            if index > 0 {
                self.out.write_all(b",")?;
            }
            self.json_moves(moves)?;
        }
        write!(self.out, "]")
    }

    /// Writes the key `answers`, with the text of each solution, if there is a notation. Numbers alone would
    /// then lose an amount, or where a piece lands.
    fn json_answers<Moves: Iterator<Item = u32>, Each: Iterator<Item = (u64, Moves)>>(
        &mut self,
        solutions: impl Fn() -> Each,
    ) -> io::Result<()> {
        let Some(notation) = &self.notation else { return Ok(()) };
        write!(self.out, ",\"answers\":[")?;
        for (index, (_, moves)) in solutions().enumerate() {
            if index > 0 {
                self.out.write_all(b",")?;
            }
            let moves: Vec<u32> = moves.collect();
            write!(self.out, "{}", Json::from(notation.line(&notation.words(&moves))))?;
        }
        write!(self.out, "]")
    }

    fn tally(&mut self, found: Found, is_solvable: bool) {
        self.totals.states += found.stats.states();
        self.totals.peak_memory = self.totals.peak_memory.max(found.stats.peak_memory());
        self.totals.has_impossible_case |= !is_solvable;
    }
}

/// A list in the form that [`Answers::solution`] takes.
pub fn listed(moves: &[u32]) -> (u64, impl Iterator<Item = u32>) {
    (moves.len() as u64, moves.iter().copied())
}
