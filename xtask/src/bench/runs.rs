//! Runs the programs for the benchmark.

use std::process::{Command, Stdio};
use std::time::Instant;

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
