//! The flags and the table of `compare`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::Args;
use puzzle_io::answers::IMPOSSIBLE;
use puzzle_io::limits::{self, LimitFlags};
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::{Ending, Failure, units};
use search_core::{Search, Stats, Stopped};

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
    finding: Finding,
    stats: Stats,
}

#[derive(PartialEq)]
enum Finding {
    Solved {
        length: u64,
        first_moves: Vec<u32>,
    },
    Impossible,
    /// The method serves the rules, but gave no answer, for this reason.
    Unanswered(String),
    /// The method is not for these rules. Only the table has such rows.
    NotForRules(String),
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
        let finding = match solution {
            Some((length, moves)) => {
                Finding::Solved { length, first_moves: moves.take(MOVES_COMPARED).collect() }
            }
            None => Finding::Impossible,
        };
        Self { finding, stats }
    }

    /// A limit stopped the method.
    pub fn stopped(stopped: &Stopped) -> Self {
        let reason = format!("stopped by {}", limits::describe(stopped.limit()));
        Self { finding: Finding::Unanswered(reason), stats: stopped.stats() }
    }

    /// The method had too much to try, and did not start.
    pub fn out_of_reach() -> Self {
        Self::too_large("out of reach")
    }

    /// The method did not start, because of the puzzle's size.
    pub fn too_large(reason: impl ToString) -> Self {
        Self { finding: Finding::Unanswered(reason.to_string()), stats: Stats::default() }
    }

    /// The method did not start, because it is not for these rules.
    pub fn not_for_rules(reason: impl ToString) -> Self {
        Self { finding: Finding::NotForRules(reason.to_string()), stats: Stats::default() }
    }
}

impl Row {
    /// Whether the method found a solution.
    pub fn is_solved(&self) -> bool {
        self.length().is_some()
    }

    /// Whether the method proved that there is no solution.
    pub fn is_impossible(&self) -> bool {
        self.trial.finding == Finding::Impossible
    }

    fn length(&self) -> Option<u64> {
        match self.trial.finding {
            Finding::Solved { length, .. } => Some(length),
            _ => None,
        }
    }

    fn why_unanswered(&self) -> Option<&str> {
        match &self.trial.finding {
            Finding::Unanswered(reason) | Finding::NotForRules(reason) => Some(reason),
            Finding::Solved { .. } | Finding::Impossible => None,
        }
    }
}

impl CompareFlags {
    /// Times one `trial`.
    pub fn run(&self, method: &'static str, trial: impl FnOnce(&Search) -> Trial) -> Row {
        let search = self.limits.search_within(Some(DEFAULT_TIMEOUT));
        let started = Instant::now();
        let trial = trial(&search);
        Row { method, trial, elapsed: started.elapsed() }
    }

    /// Prints the table. Methods that disagree are an error.
    pub fn report(&self, rows: &[Row]) -> Result<Ending, Failure> {
        if let Some((first, second)) = disagreement(rows) {
            return Err(Failure::Invalid(format!(
                "{first} and {second} give different answers, which is a fault in this program"
            )));
        }
        output::write_to(self.output.path(), |out| {
            if self.json {
                write_json(out, rows)?;
            } else {
                write_table(out, rows)?;
            }
            Ok(())
        })?;
        Ok(Ending::of(!rows.iter().any(Row::is_impossible)))
    }
}

/// The names of two methods that gave different answers.
fn disagreement(rows: &[Row]) -> Option<(&str, &str)> {
    let mut answered = rows.iter().filter(|row| row.why_unanswered().is_none());
    let first = answered.next()?;
    let other = answered.find(|row| row.trial.finding != first.trial.finding)?;
    Some((first.method, other.method))
}

fn write_json(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    for row in rows {
        if matches!(row.trial.finding, Finding::NotForRules(_)) {
            continue;
        }
        let object = serde_json::json!({
            "method": row.method,
            "length": row.length(),
            "states": row.trial.stats.states(),
            "memory": row.trial.stats.peak_memory(),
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
        let states = units::count(row.trial.stats.states());
        let memory = units::bytes(row.trial.stats.peak_memory());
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
    use puzzle_io::answers::listed;

    fn row(method: &'static str, trial: Trial) -> Row {
        Row { method, trial, elapsed: Duration::ZERO }
    }

    fn answered(moves: &[u32]) -> Trial {
        Trial::answered(Some(listed(moves)), Stats::default())
    }

    #[test]
    fn other_moves_of_the_same_length_disagree_and_a_stopped_method_does_not() {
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
