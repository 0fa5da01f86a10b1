//! `cargo xtask bench`: the engine's table, which the `bench` crate makes, then the programs' own.

mod runs;
mod tiles;

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use self::runs::{fastest, generated_board};
use crate::Result;
use crate::shell::{self, Programs};

/// What one row of the table measures.
enum Workload {
    Stream,
    Batch,
    /// Every square of these sides, all on, with these flags.
    LightsOut(RangeInclusive<usize>, &'static [&'static str]),
    RubiksClock,
    /// `--any`, under the rules that these flags give.
    Any(&'static str),
    AnyOnDenseRules,
    Grasshoppers,
    /// Random boards of tiles, under the rules that these flags give.
    TilesInBatch(&'static str),
    /// So many random boards of a shape, which may take so many times their Manhattan distance: on average, and at most.
    TilesUnderAny(&'static str, u32, [f64; 2]),
    /// Boards under the rules that these flags give, each with the published length of its shortest solution.
    KnownTiles(&'static str, &'static [(&'static str, usize)]),
    SpeedSlidersTiles,
}

const ROWS: [(&str, Workload); 12] = [
    ("`shuttle 10000`, 100 million moves", Workload::Stream),
    ("`clocks --batch`, all 262,144 boards", Workload::Batch),
    ("Lights Out, all on, n = 1 to 38, shortest", Workload::LightsOut(1..=38, &[])),
    ("Lights Out, all on, 64×64, `--any`", Workload::LightsOut(64..=64, &["--any"])),
    ("Lights Out, all on, n = 39 to 60, shortest", Workload::LightsOut(39..=60, &[])),
    ("Lights Out, all on, 64×64, shortest", Workload::LightsOut(64..=64, &[])),
    ("Rubik's Clock, 100 random states", Workload::RubiksClock),
    (
        "`--any`, a random `lights-out:30x30:3 --wrap`",
        Workload::Any("--preset lights-out:30x30:3 --wrap"),
    ),
    (
        "`--any`, a random `lights-out:20x20:3 --press square`",
        Workload::Any("--preset lights-out:20x20:3 --press square"),
    ),
    ("`--any`, a random `lights-out:61x61`", Workload::Any("--preset lights-out:61x61")),
    ("`--any`, 140 dense moves on 100 clocks of 7 positions", Workload::AnyOnDenseRules),
    ("`shuttle --ring`, twelve grasshoppers", Workload::Grasshoppers),
];

const ROWS_OF_TILES: [(&str, Workload); 15] = [
    ("Tiles: 100 random 15-puzzles, as one batch", Workload::TilesInBatch("--preset tiles")),
    ("Tiles: the same with `--to snail`", Workload::TilesInBatch("--preset tiles --to snail")),
    ("Tiles: the same at 3×5", Workload::TilesInBatch("--preset tiles:3x5")),
    (
        "Tiles: a 15-puzzle of 70 moves",
        Workload::KnownTiles("--preset tiles", tiles::SEVENTY_MOVES),
    ),
    (
        "Tiles: one of the farthest 15-puzzles, of 80 moves",
        Workload::KnownTiles("--preset tiles", tiles::EIGHTY_MOVES),
    ),
    (
        "Tiles: five of Korf and Felner's 5×5 boards, as one batch",
        Workload::KnownTiles("--preset tiles --to hole-first", tiles::KORF_AND_FELNER),
    ),
    ("Tiles: `--any`, 50 random boards of 5×5", Workload::TilesUnderAny("5x5", 50, [1.75, 2.0])),
    ("Tiles: `--any`, 50 of 6×6", Workload::TilesUnderAny("6x6", 50, [1.75, 2.0])),
    ("Tiles: `--any`, 50 of 8×8", Workload::TilesUnderAny("8x8", 50, [1.65, 2.0])),
    ("Tiles: `--any`, 50 of 10×10", Workload::TilesUnderAny("10x10", 50, [1.75, 2.0])),
    ("Tiles: `--any`, 50 of 4×16", Workload::TilesUnderAny("4x16", 50, [1.75, 2.0])),
    ("Tiles: `--any`, 50 of 16×4", Workload::TilesUnderAny("16x4", 50, [1.75, 2.0])),
    ("Tiles: `--any`, 10 of 2×32", Workload::TilesUnderAny("2x32", 10, [3.0, 3.0])),
    ("Tiles: `--any`, 10 of 20×20", Workload::TilesUnderAny("20x20", 10, [2.2, 2.2])),
    ("Tiles: `--any`, an 8×8 that took a speed-slider 707 moves", Workload::SpeedSlidersTiles),
];

pub(crate) fn run(options: &[&str]) -> Result<()> {
    let programs = Programs::release()?;
    if !programs.command("bench").args(options).status()?.success() {
        return Err("the engine's benchmark failed".into());
    }
    let filter = options.iter().copied().find(|&option| option != "--quick").unwrap_or("");
    print_table("program run", ROWS, filter, &programs)?;
    print_table("sliding tiles", ROWS_OF_TILES, filter, &programs)
}

/// Measures the `rows` whose names hold the `filter`.
fn print_table(
    heading: &str,
    rows: impl IntoIterator<Item = (&'static str, Workload)>,
    filter: &str,
    programs: &Programs,
) -> Result<()> {
    println!("\n| {heading} | result |\n|---|---|");
    for (name, workload) in rows.into_iter().filter(|(name, _)| name.contains(filter)) {
        println!("| {name} | {} |", measure(workload, programs)?);
    }
    Ok(())
}

/// The result, as it stands in the table.
fn measure(workload: Workload, programs: &Programs) -> Result<String> {
    match workload {
        Workload::Stream => stream(programs),
        Workload::Batch => batch(programs),
        Workload::LightsOut(sides, flags) => lights_out(programs, sides, flags),
        Workload::RubiksClock => rubiks_clock(programs),
        Workload::Any(rules) => {
            let rules: Vec<&str> = rules.split(' ').collect();
            any(programs, &programs.scratch()?, &rules)
        }
        Workload::AnyOnDenseRules => any_on_dense_rules(programs),
        Workload::Grasshoppers => grasshoppers(programs),
        Workload::TilesInBatch(rules) => tiles::batch(programs, rules),
        Workload::TilesUnderAny(shape, boards, most) => tiles::any(programs, shape, boards, most),
        Workload::KnownTiles(rules, boards) => tiles::known(programs, rules, boards),
        Workload::SpeedSlidersTiles => tiles::speed_sliders(programs),
    }
}

fn stream(programs: &Programs) -> Result<String> {
    let rate = bytes_per_second(programs.command("shuttle").arg("10000"))?;
    let comparison = match bytes_per_second(Command::new("seq").arg("100000000")) {
        Ok(rate_of_seq) => format!("{:.1}× `seq`", rate / rate_of_seq),
        Err(_) => "no `seq` to compare with".to_owned(),
    };
    Ok(format!("{:.1} GB/s, {comparison}", rate / 1e9))
}

fn batch(programs: &Programs) -> Result<String> {
    const BOARDS: u32 = 4u32.pow(9);
    let boards: String = (0..BOARDS).map(classic_board).collect();
    let path = programs.scratch()?.join("all.in");
    fs::write(&path, boards)?;
    let seconds = fastest(programs.command("clocks").args(["--batch", "--input"]).arg(path))?;
    Ok(format!("{:.1} million boards a second", f64::from(BOARDS) / seconds / 1e6))
}

/// A line with the hours of nine clocks, each from two bits of `number`.
fn classic_board(number: u32) -> String {
    let mut line = String::new();
    for clock in 0..9 {
        let quarters = 1 + ((number >> (2 * clock)) & 3);
        line += &format!("{} ", 3 * quarters);
    }
    line + "\n"
}

fn rubiks_clock(programs: &Programs) -> Result<String> {
    const STATES: u32 = 100;
    const PRESET: [&str; 2] = ["--preset", "rubiks-clock"];
    let mut states = String::new();
    for seed in 0..STATES {
        states += &generated_board(programs, "clocks", seed, &PRESET)?;
    }
    let path = programs.scratch()?.join("scrambles.in");
    fs::write(&path, states)?;
    let seconds =
        fastest(programs.command("clocks").args(PRESET).args(["--batch", "--input"]).arg(path))?;
    Ok(format!("{:.0} states a second, on one thread", f64::from(STATES) / seconds))
}

/// Times `--any` on one thread, on the board of seed 1.
fn any(programs: &Programs, scratch: &Path, rules: &[&str]) -> Result<String> {
    let path = scratch.join("any.in");
    fs::write(&path, generated_board(programs, "clocks", 1, rules)?)?;
    let mut command = programs.command("clocks");
    command.args(rules).args(["--any", "--threads", "1", "--input"]).arg(path);
    Ok(format!("{:.1} s, on one thread", fastest(&mut command)?))
}

fn any_on_dense_rules(programs: &Programs) -> Result<String> {
    const CLOCKS: u64 = 100;
    const MOVES: u64 = 140;
    const POSITIONS: u64 = 7;
    let mut rules = format!("positions = {POSITIONS}\n[turns]\n");
    for number in 1..=MOVES {
        let turns: Vec<u64> =
            (0..CLOCKS).map(|clock| scattered(number * CLOCKS + clock) % POSITIONS).collect();
        rules += &format!("m{number}x = {turns:?}\n");
    }
    let scratch = programs.scratch()?;
    let path = scratch.join("dense.toml");
    fs::write(&path, rules)?;
    any(programs, &scratch, &["--rules", &path.to_string_lossy()])
}

/// A number that looks random, and is the same on every run.
fn scattered(seed: u64) -> u64 {
    seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3) >> 32
}

/// Dudeney's puzzle, whose last layer would not fit the default memory limit.
fn grasshoppers(programs: &Programs) -> Result<String> {
    let mut command = programs.command("shuttle");
    command.args(["--ring", "--from", "_ 1 2 3 4 5 6 7 8 9 10 11 12"]);
    command.args(["--to", "_ 12 11 10 9 8 7 6 5 4 3 2 1"]);
    let started = Instant::now();
    let moves = shell::succeed(&mut command)?.split_whitespace().count();
    if moves != 44 {
        return Err(format!("the grasshoppers took {moves} moves, not Dudeney's 44").into());
    }
    Ok(format!("{moves} moves in {:.0} s", started.elapsed().as_secs_f64()))
}

fn lights_out(programs: &Programs, sides: RangeInclusive<usize>, flags: &[&str]) -> Result<String> {
    let mut seconds = 0.0;
    for side in sides {
        let preset = format!("lights-out:{side}x{side}");
        let all_on = "1 ".repeat(side * side);
        let mut command = programs.command("clocks");
        command.args(["--preset", &preset, &all_on]).args(flags);
        seconds += fastest(&mut command)?;
    }
    Ok(format!("{seconds:.2} s"))
}

/// One run counts the bytes, and others are timed.
fn bytes_per_second(command: &mut Command) -> Result<f64> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let bytes = std::io::copy(child.stdout.as_mut().ok_or("no pipe")?, &mut std::io::sink())?;
    child.wait()?;
    Ok(bytes as f64 / fastest(command)?)
}
