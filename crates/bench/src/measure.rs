//! Measures one contender on one row in a process of its own, so that its peak memory is its own too.

use std::process::Command;
use std::time::Instant;

use crate::terms::{Result, Size};

#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    /// The figure that all contenders must agree on.
    result: u64,
    pub(crate) seconds: f64,
    /// Not a number where the system does not say.
    pub(crate) megabytes: f64,
}

/// A row of one of the tables.
pub(crate) struct Row<'a> {
    /// The flag that makes this program measure a row of that table.
    pub(crate) flag: &'static str,
    pub(crate) index: usize,
    pub(crate) name: &'a str,
    pub(crate) size: Size,
}

impl Measurement {
    /// How it stands in a table.
    pub(crate) fn cell(self) -> String {
        format!("{:.0} ms, {:.0} MB", self.seconds * 1e3, self.megabytes)
    }
}

impl Row<'_> {
    /// The fastest run of each of its `N` contenders in so many `turns`, if all agree on the result.
    pub(crate) fn fastest_runs<const N: usize>(&self, turns: usize) -> Result<[Measurement; N]> {
        let mut runs = Vec::new();
        for _ in 0..turns {
            for contender in 0..N {
                runs.push(self.measure(contender)?);
            }
        }
        if runs.iter().any(|run| run.result != runs[0].result) {
            return Err(format!("the contenders disagree on {}", self.name).into());
        }
        Ok(std::array::from_fn(|contender| {
            let own_runs = runs.iter().skip(contender).step_by(N);
            *own_runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a run")
        }))
    }

    /// Starts this program again, and reads what it [reports](report).
    fn measure(&self, contender: usize) -> Result<Measurement> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(self.flag).arg(self.index.to_string()).arg(contender.to_string());
        if self.size == Size::Quick {
            command.arg("--quick");
        }
        let output = command.output()?;
        let report = String::from_utf8(output.stdout)?;
        let words: Vec<&str> = report.split_whitespace().collect();
        let [result, seconds, megabytes] = words[..] else {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        };
        Ok(Measurement {
            result: result.parse()?,
            seconds: seconds.parse()?,
            megabytes: megabytes.parse()?,
        })
    }
}

/// Runs one contender in this process, and prints its measurement.
pub(crate) fn report(run: impl FnOnce() -> u64) {
    let started = Instant::now();
    let result = run();
    let seconds = started.elapsed().as_secs_f64();
    let megabytes = peak_megabytes().unwrap_or(f64::NAN);
    println!("{result} {seconds} {megabytes}");
}

/// This process's peak resident memory, where Linux's `/proc` gives it.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
