//! The benchmark's rows of sliding tiles. Each run starts cold, with no tables.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::runs::{fastest, generated_board};
use crate::Result;
use crate::shell::{self, Programs};

/// The batch fails the benchmark if it takes more memory.
const MOST_MEGABYTES: f64 = 200.0;
const BOARDS_IN_BATCH: u32 = 100;
const BOARDS_UNDER_ANY: u32 = 10;

/// One of the boards that are farthest from the goal with the hole last.
const EIGHTY_MOVES: &str = "0 11 9 13/12 15 10 14/3 7 6 2/4 8 5 1";

/// Random boards under the `rules`, as one batch.
pub(super) fn batch(programs: &Programs, rules: &str) -> Result<String> {
    let path = random_boards(programs, rules, BOARDS_IN_BATCH)?;
    let solve = || {
        let mut command = shuttle(programs, rules);
        command.args(["--batch", "--input"]).arg(&path);
        command
    };
    let seconds = fastest(&mut solve())?;
    let on_one_thread = fastest(solve().args(["--threads", "1"]))?;
    let megabytes = peak_megabytes(&mut solve())?;
    if megabytes > MOST_MEGABYTES {
        return Err(format!("the batch of `{rules}` took {megabytes:.0} MB").into());
    }
    Ok(format!("{seconds:.2} s, {megabytes:.0} MB; {on_one_thread:.2} s on one thread"))
}

/// `--any` on random boards under the `rules`, each by itself.
pub(super) fn any(programs: &Programs, rules: &str) -> Result<String> {
    let mut moves = 0;
    let mut slowest = Duration::ZERO;
    for seed in 0..BOARDS_UNDER_ANY {
        let board = random_board(programs, rules, seed)?;
        let started = Instant::now();
        moves += shell::succeed(shuttle(programs, rules).args(["--any", &board]))?.trim().len();
        slowest = slowest.max(started.elapsed());
    }
    let average = moves as f64 / f64::from(BOARDS_UNDER_ANY);
    Ok(format!("{average:.0} moves on average, in at most {:.1} s", slowest.as_secs_f64()))
}

pub(super) fn eighty_moves(programs: &Programs) -> Result<String> {
    let started = Instant::now();
    let moves = shell::succeed(shuttle(programs, "--preset tiles").arg(EIGHTY_MOVES))?.trim().len();
    if moves != 80 {
        return Err(format!("the farthest 15-puzzle took {moves} moves, not 80").into());
    }
    Ok(format!("{moves} moves in {:.0} s", started.elapsed().as_secs_f64()))
}

fn shuttle(programs: &Programs, rules: &str) -> Command {
    let mut command = programs.command("shuttle");
    command.args(rules.split(' '));
    command
}

fn random_board(programs: &Programs, rules: &str, seed: u32) -> Result<String> {
    let rules: Vec<&str> = rules.split(' ').collect();
    generated_board(programs, "shuttle", seed, &rules)
}

fn random_boards(programs: &Programs, rules: &str, count: u32) -> Result<PathBuf> {
    let mut boards = String::new();
    for seed in 0..count {
        boards += &random_board(programs, rules, seed)?;
    }
    let path = programs.scratch()?.join("tiles.in");
    fs::write(&path, boards)?;
    Ok(path)
}

/// The peak resident size of a run, as Linux last gave it before the run ended. Elsewhere it is not a number.
fn peak_megabytes(command: &mut Command) -> Result<f64> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let status_file = format!("/proc/{}/status", child.id());
    let mut megabytes = f64::NAN;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(&status_file).unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse()?;
            megabytes = kilobytes * 1024.0 / 1e6;
        }
        thread::sleep(Duration::from_millis(2));
    }
    Ok(megabytes)
}
