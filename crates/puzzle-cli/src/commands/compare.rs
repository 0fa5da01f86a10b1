//! The flags and the table of `compare`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::Args;
use search_core::{Search, Stats, Stopped};

use crate::run::limits::{self, LimitFlags};
use crate::run::units;
use crate::writing::answers::IMPOSSIBLE;
use crate::writing::output::{self, OutputFlag};
use crate::{Ending, Failure};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);
/// Solutions are compared by their length and this many moves. Only a closed form gives more.
const MOVES_COMPARED: usize = 1 << 22;

/// The flags of `compare`.
#[derive(Args, Debug)]
pub struct CompareFlags {
    #[command(flatten)]
    output: OutputFlag,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// The limits of each method.
    #[command(flatten)]
    pub limits: LimitFlags,
}

/// How one method fared.
pub struct Trial {
    result: Result<Option<(u64, Vec<u32>)>, String>,
    stats: Stats,
    /// False if the method is not for these rules. Only the table has such rows.
    serves_rules: bool,
}

/// A trial, with the method's name and the time that it took.
pub struct Row {
    method: &'static str,
    trial: Trial,
    elapsed: Duration,
}

impl Trial {
    /// The method gave this length and these moves, or proved that there are none.
    pub fn answered(solution: Option<(u64, impl Iterator<Item = u32>)>, stats: Stats) -> Self {
        let result =
            Ok(solution.map(|(length, moves)| (length, moves.take(MOVES_COMPARED).collect())));
        Self { result, stats, serves_rules: true }
    }

    /// A limit stopped the method.
    pub fn stopped(stopped: &Stopped) -> Self {
        Self {
            result: Err(format!("stopped by {}", limits::describe(stopped.limit()))),
            stats: stopped.stats(),
            serves_rules: true,
        }
    }

    /// The method had too much to try, and did not start.
    pub fn out_of_reach() -> Self {
        Self { result: Err("out of reach".to_owned()), stats: Stats::default(), serves_rules: true }
    }

    /// The `method` did not start. A `reason` that opens with its name is about the rules, and any
    /// other about the puzzle's size.
    pub fn refused(method: &str, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self {
            serves_rules: !reason.starts_with(method),
            result: Err(reason),
            stats: Stats::default(),
        }
    }
}

impl Row {
    /// Whether the method found a solution.
    pub fn is_solved(&self) -> bool {
        matches!(self.trial.result, Ok(Some(_)))
    }

    /// Whether the method proved that there is no solution.
    pub fn is_impossible(&self) -> bool {
        self.trial.result == Ok(None)
    }
}

impl CompareFlags {
    /// Times one `trial`.
    pub fn run(&self, method: &'static str, trial: impl FnOnce(&Search) -> Trial) -> Row {
        let (search, started) = (self.limits.search_within(Some(DEFAULT_TIMEOUT)), Instant::now());
        Row { method, trial: trial(&search), elapsed: started.elapsed() }
    }

    /// Prints the table. Methods that disagree are an error.
    pub fn report(&self, rows: &[Row]) -> Result<Ending, Failure> {
        if let Some((first, second)) = disagreement(rows) {
            return Err(Failure::Invalid(format!(
                "{first} and {second} give different answers, which is a fault in this program"
            )));
        }
        output::write_to(self.output.path(), |out| {
            Ok(if self.json { write_json(out, rows) } else { write_table(out, rows) }?)
        })?;
        Ok(Ending::of(!rows.iter().any(Row::is_impossible)))
    }
}

fn disagreement(rows: &[Row]) -> Option<(&str, &str)> {
    let mut answered = rows.iter().filter(|row| row.trial.result.is_ok());
    let first = answered.next()?;
    answered
        .find(|row| row.trial.result != first.trial.result)
        .map(|other| (first.method, other.method))
}

fn write_json(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let mut rows = rows.iter().filter(|row| row.trial.serves_rules);
    rows.try_for_each(|Row { method, trial: Trial { result, stats, .. }, elapsed }| {
        let row = serde_json::json!({
            "method": method,
            "length": result.iter().flatten().map(|(length, _)| length).next(),
            "states": stats.states(),
            "memory": stats.peak_memory(),
            "seconds": elapsed.as_secs_f64(),
            "stopped": result.as_ref().err(),
        });
        writeln!(out, "{row}")
    })
}

fn write_table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let mut line = |[method, length, states, memory, time]: [&str; 5], remark: &str| {
        writeln!(
            out,
            "{}",
            format!("{method:<14} {length:>10} {states:>13} {memory:>11} {time:>10}  {remark}")
                .trim_end()
        )
    };
    line(["method", "length", "states", "memory", "time"], "")?;
    rows.iter().try_for_each(|Row { method, trial: Trial { result, stats, .. }, elapsed }| {
        let (length, remark) = match result {
            Ok(Some((length, _))) => (length.to_string(), ""),
            Ok(None) => (IMPOSSIBLE.to_owned(), ""),
            Err(reason) => ("-".to_owned(), &reason[..]),
        };
        line(
            [
                method,
                &length,
                &units::count(stats.states()),
                &units::bytes(stats.peak_memory()),
                &units::time(*elapsed),
            ],
            remark,
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::writing::answers::listed;

    #[test]
    fn other_moves_of_the_same_length_disagree_and_a_stopped_method_does_not() {
        let row = |method, trial| Row { method, trial, elapsed: Duration::ZERO };
        let answered = |moves: &[u32]| Trial::answered(Some(listed(moves)), Stats::default());
        let rows = [
            row("a", Trial::out_of_reach()),
            row("b", answered(&[1, 2])),
            row("c", answered(&[1, 2])),
            row("d", answered(&[2, 1])),
        ];
        assert_eq!(disagreement(&rows[..3]), None);
        assert_eq!(disagreement(&rows), Some(("b", "d")));
    }
}
