//! The benchmark's rows of sliding tiles. Each run starts cold, with no tables.

use std::fs;
use std::process::Command;

use super::runs::{Watched, fastest, generated_board, watch};
use crate::Result;
use crate::shell::Programs;

/// A run fails the benchmark if it takes more memory: a batch of random boards, one under `--any`, or a hard proof.
const MEGABYTES_FOR_A_BATCH: f64 = 200.0;
const MEGABYTES_FOR_ANY: f64 = 500.0;
const MEGABYTES_FOR_A_PROOF: f64 = 1000.0;
const BOARDS_IN_BATCH: u32 = 100;

/// From GitHub's mwong510ca/15Puzzle_OptimalSolver.
pub(super) const SEVENTY_MOVES: &[(&str, usize)] = &[("0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1", 70)];

/// One of the boards that are farthest from the goal with the hole last.
pub(super) const EIGHTY_MOVES: &[(&str, usize)] = &[("0 11 9 13/12 15 10 14/3 7 6 2/4 8 5 1", 80)];

/// Numbers 1, 13, 25, 38 and 40 of "Disjoint pattern database heuristics" (2002).
pub(super) const KORF_AND_FELNER: &[(&str, usize)] = &[
    ("14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13", 95),
    ("21 24 8 1 19 22 12 9 7 18 4 0 23 14 10 6 3 11 16 5 15 2 20 13 17", 101),
    ("3 17 9 8 24 1 11 12 14 0 5 4 22 13 16 21 15 6 7 10 20 23 2 18 19", 81),
    ("10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16", 96),
    ("2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23", 82),
];

/// From a replay of GitHub's dphdmn/slidyreplay, and the most moves that `--any` may take for it.
const SPEED_SLIDERS: (&str, usize) = (
    "45 6 3 1 49 16 12 38/23 28 4 60 61 21 29 51/58 5 53 52 27 0 20 25/7 10 47 34 18 22 33 30/\
     56 9 15 14 55 43 48 39/17 57 44 8 62 24 37 31/26 40 63 19 32 46 36 35/50 41 11 13 54 59 42 2",
    599,
);

/// Random boards under the `rules`, as one batch.
pub(super) fn batch(programs: &Programs, rules: &str) -> Result<String> {
    let mut boards = String::new();
    for seed in 0..BOARDS_IN_BATCH {
        boards += &random_board(programs, rules, seed)?;
    }
    let solve = || as_batch(programs, rules, &boards);
    let seconds = fastest(&mut solve()?)?;
    let on_one_thread = fastest(solve()?.args(["--threads", "1"]))?;
    let Watched { megabytes, .. } = watch(&mut solve()?, MEGABYTES_FOR_A_BATCH)?;
    Ok(format!("{seconds:.2} s, {megabytes:.0} MB; {on_one_thread:.2} s on one thread"))
}

/// The shortest solutions of `boards`, which must have their published lengths.
pub(super) fn known(programs: &Programs, rules: &str, boards: &[(&str, usize)]) -> Result<String> {
    let input: String = boards.iter().map(|(board, _)| format!("{board}\n")).collect();
    let run = watch(&mut as_batch(programs, rules, &input)?, MEGABYTES_FOR_A_PROOF)?;
    let lengths: Vec<usize> = run.output.lines().map(str::len).collect();
    if !lengths.iter().eq(boards.iter().map(|(_, length)| length)) {
        return Err(format!("the boards {boards:?} took {lengths:?} moves").into());
    }
    Ok(format!("{:.1} s, {:.0} MB", run.seconds, run.megabytes))
}

/// `--any` on so many random `boards` of a `shape`, each by itself.
pub(super) fn any(
    programs: &Programs,
    shape: &str,
    boards: u32,
    [most_on_average, most]: [f64; 2],
) -> Result<String> {
    let rules = format!("--preset tiles:{shape}");
    let mut runs = Vec::new();
    let mut ratios = Vec::new();
    for seed in 0..boards {
        let board = random_board(programs, &rules, seed)?;
        let run = watch(shuttle(programs, &rules).args(["--any", &board]), MEGABYTES_FOR_ANY)?;
        ratios.push(run.output.trim().len() as f64 / manhattan_distance(&board)? as f64);
        runs.push(run);
    }
    let ratio = mean(ratios.iter().copied());
    let worst = ratios.into_iter().fold(0.0, f64::max);
    if ratio > most_on_average || worst > most {
        return Err(format!(
            "`--any` took {ratio:.2} times the distance at {shape}, and once {worst:.2}"
        )
        .into());
    }
    let moves = mean(runs.iter().map(|run| run.output.trim().len() as f64));
    let seconds = mean(runs.iter().map(|run| run.seconds));
    let megabytes = runs.iter().map(|run| run.megabytes).fold(f64::NAN, f64::max);
    Ok(format!(
        "{moves:.0} moves, {ratio:.2}× the distance and at worst {worst:.2}×; {seconds:.1} s, {megabytes:.0} MB"
    ))
}

pub(super) fn speed_sliders(programs: &Programs) -> Result<String> {
    let (board, most_moves) = SPEED_SLIDERS;
    let run = watch(shuttle(programs, "--preset tiles --any").arg(board), MEGABYTES_FOR_ANY)?;
    let moves = run.output.trim().len();
    if moves > most_moves {
        return Err(format!("`--any` took {moves} moves for the speed-slider's board").into());
    }
    Ok(format!("{moves} moves in {:.1} s", run.seconds))
}

/// Of a board as `generate` prints it, from the goal with the hole last.
fn manhattan_distance(board: &str) -> Result<usize> {
    let mut distance = 0;
    for (row, line) in board.lines().enumerate() {
        let columns = line.split(' ').count();
        for (column, tile) in line.split(' ').enumerate() {
            if let Some(home) = tile.parse::<usize>()?.checked_sub(1) {
                distance += row.abs_diff(home / columns) + column.abs_diff(home % columns);
            }
        }
    }
    Ok(distance)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn shuttle(programs: &Programs, rules: &str) -> Command {
    let mut command = programs.command("shuttle");
    command.args(rules.split(' '));
    command
}

fn as_batch(programs: &Programs, rules: &str, boards: &str) -> Result<Command> {
    let path = programs.scratch()?.join("tiles.in");
    fs::write(&path, boards)?;
    let mut command = shuttle(programs, rules);
    command.args(["--batch", "--input"]).arg(path);
    Ok(command)
}

fn random_board(programs: &Programs, rules: &str, seed: u32) -> Result<String> {
    let rules: Vec<&str> = rules.split(' ').collect();
    generated_board(programs, "shuttle", seed, &rules)
}
