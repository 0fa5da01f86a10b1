//! Runs the programs for the benchmark.

use std::fs;
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;
use crate::shell::{self, Programs};

/// A program is run this often, and its least time counts.
const RUNS: usize = 3;

pub(super) fn generated_board(
    programs: &Programs,
    program: &str,
    seed: u32,
    rules: &[&str],
) -> Result<String> {
    let mut command = programs.command(program);
    command.args(["generate", "--seed", &seed.to_string()]).args(rules);
    shell::succeed(&mut command)
}

/// The least time of a few runs, in seconds, with the output thrown away.
pub(super) fn fastest(command: &mut Command) -> Result<f64> {
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let started = Instant::now();
        shell::succeed(command.stdout(Stdio::null()))?;
        least = least.min(started.elapsed().as_secs_f64());
    }
    Ok(least)
}

/// What one run has printed, and what it has cost.
pub(super) struct Watched {
    pub(super) output: String,
    pub(super) seconds: f64,
    /// The peak resident size, as Linux last gave it before the run ended. Elsewhere it is not a number.
    pub(super) megabytes: f64,
}

/// Runs `command`, whose output fits a pipe, once. It must succeed, and in no more than so much memory.
pub(super) fn watch(command: &mut Command, most_megabytes: f64) -> Result<Watched> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let status_file = format!("/proc/{}/status", child.id());
    let mut megabytes = f64::NAN;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(&status_file).unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse()?;
            megabytes = kilobytes * 1024.0 / 1e6;
        }
        thread::sleep(Duration::from_millis(10));
    }
    let seconds = started.elapsed().as_secs_f64();
    let Output { status, stdout, .. } = child.wait_with_output()?;
    if !status.success() || megabytes > most_megabytes {
        return Err(format!("{command:?} took {megabytes:.0} MB, and ended with {status}").into());
    }
    Ok(Watched { output: String::from_utf8(stdout)?, seconds, megabytes })
}
