//! `compare`: every method on one puzzle.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::Args;
use puzzle_io::limits::{self, LimitFlags};
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::{Ending, Failure, IMPOSSIBLE, units};
use search_core::Stats;

use crate::app::Finding;
use crate::source::{PuzzleFlags, Source};
use crate::{App, Question, Row, Solution, Unsolved};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);
/// Solutions are compared by their length and this many moves. Only a closed form gives more.
const MOVES_COMPARED: usize = 1 << 22;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Compare<A: App> {
    #[command(flatten)]
    source: Source<A>,
    #[command(flatten)]
    output: OutputFlag,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
}

impl<A: App> Compare<A> {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = self.puzzle.app()?;
        let puzzle = self.source.puzzle(&app, &self.puzzle)?.puzzle;
        let rows = A::compare(&puzzle, |puzzle, method| self.row(&app, puzzle, method))?;
        if let Some((first, second)) = disagreement(&rows) {
            return Err(Failure::Invalid(format!(
                "{first} and {second} give different answers, which is a fault in this program"
            )));
        }
        let write = if self.json { write_json } else { write_table };
        output::write_to(self.output.path(), |out| Ok(write(out, &rows)?))?;
        Ok(Ending::of(!rows.iter().any(Row::is_impossible)))
    }

    /// Each method gets a solver of its own, so that none profits from another's work.
    fn row(&self, app: &A, puzzle: &A::Puzzle, method: A::Method) -> Row {
        let search = &self.limits.search_within(Some(DEFAULT_TIMEOUT));
        let started = Instant::now();
        let answer =
            app.solve(&mut A::Solver::default(), puzzle, Question { method, any: false, search });
        let elapsed = started.elapsed();
        let mut stats = Stats::default();
        let finding = match answer {
            Ok(answer) => {
                stats = answer.stats;
                answer.solution.map_or(Finding::Impossible, |solution| Finding::Solved {
                    length: solution.length(),
                    first_moves: solution.moves().take(MOVES_COMPARED).collect(),
                })
            }
            Err(Unsolved::Stopped(stopped)) => {
                stats = stopped.stats();
                Finding::Unfinished(format!("stopped by {}", limits::describe(stopped.limit())))
            }
            Err(Unsolved::OutOfReach(_)) => Finding::Unfinished("out of reach".to_owned()),
            Err(Unsolved::Unsupported(reason)) if A::serves(puzzle, method) => {
                Finding::TooLarge(reason)
            }
            Err(Unsolved::Unsupported(reason)) => Finding::NotForRules(reason),
        };
        Row { method: A::name_of(method), finding, stats, elapsed }
    }
}

/// The names of two methods that gave different answers.
fn disagreement(rows: &[Row]) -> Option<(&str, &str)> {
    let mut answered = rows.iter().filter(|row| row.why_unanswered().is_none());
    let first = answered.next()?;
    let other = answered.find(|row| row.finding != first.finding)?;
    Some((first.method, other.method))
}

fn write_json(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    for row in rows {
        if matches!(row.finding, Finding::NotForRules(_)) {
            continue;
        }
        let object = serde_json::json!({
            "method": row.method,
            "length": row.length(),
            "states": row.stats.states(),
            "memory": row.stats.peak_memory(),
            "seconds": row.elapsed.as_secs_f64(),
            "stopped": row.why_unanswered(),
        });
        writeln!(out, "{object}")?;
    }
    Ok(())
}

fn write_table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    write_line(out, ["method", "length", "states", "memory", "time", ""])?;
    for row in rows {
        let length = match row.length() {
            Some(length) => length.to_string(),
            None if row.is_impossible() => IMPOSSIBLE.to_owned(),
            None => "-".to_owned(),
        };
        let states = units::count(row.stats.states());
        let memory = units::bytes(row.stats.peak_memory());
        let time = units::time(row.elapsed);
        let remark = row.why_unanswered().unwrap_or_default();
        write_line(out, [row.method, &length, &states, &memory, &time, remark])?;
    }
    Ok(())
}

fn write_line(out: &mut dyn Write, columns: [&str; 6]) -> io::Result<()> {
    let [method, length, states, memory, time, remark] = columns;
    let line = format!("{method:<14} {length:>10} {states:>13} {memory:>11} {time:>10}  {remark}");
    writeln!(out, "{}", line.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(method: &'static str, finding: Finding) -> Row {
        Row { method, finding, stats: Stats::default(), elapsed: Duration::ZERO }
    }

    fn answered(moves: &[u32]) -> Finding {
        Finding::Solved { length: moves.len() as u64, first_moves: moves.to_vec() }
    }

    #[test]
    fn other_moves_of_the_same_length_disagree_and_a_stopped_method_does_not() {
        let rows = [
            row("a", Finding::Unfinished(String::new())),
            row("b", answered(&[1, 2])),
            row("c", answered(&[1, 2])),
            row("d", answered(&[2, 1])),
        ];
        assert_eq!(disagreement(&rows[..3]), None);
        assert_eq!(disagreement(&rows), Some(("b", "d")));
    }
}
