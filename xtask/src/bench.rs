//! `cargo xtask bench`: the engine's table, which the `bench` crate makes, then the programs' own.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;
use crate::shell::{self, Programs};

pub(crate) fn run(options: &[&str]) -> Result<()> {
    let programs = Programs::release()?;
    if !programs.command("bench").args(options).status()?.success() {
        return Err("the engine's benchmark failed".into());
    }
    let filter = options.iter().find(|&&option| option != "--quick").unwrap_or(&"");
    let rows: [(&str, Row); 12] = [
        ("`shuttle 10000`, 100 million moves", stream),
        ("`clocks --batch`, all 262,144 boards", batch),
        ("Lights Out, all on, n = 1 to 38, shortest", |programs| lights_out(programs, 1..=38, &[])),
        ("Lights Out, all on, 64×64, `--any`", |programs| {
            lights_out(programs, 64..=64, &["--any"])
        }),
        ("Lights Out, all on, n = 39 to 60, shortest", |programs| {
            lights_out(programs, 39..=60, &[])
        }),
        ("Lights Out, all on, 64×64, shortest", |programs| lights_out(programs, 64..=64, &[])),
        ("Rubik's Clock, 100 random states", rubiks_clock),
        ("`--any`, a random `lights-out:30x30:3 --wrap`", |programs| {
            any(programs, &programs.scratch()?, &["--preset", "lights-out:30x30:3", "--wrap"])
        }),
        ("`--any`, a random `lights-out:20x20:3 --press square`", |programs| {
            any(
                programs,
                &programs.scratch()?,
                &["--preset", "lights-out:20x20:3", "--press", "square"],
            )
        }),
        ("`--any`, a random `lights-out:61x61`", |programs| {
            any(programs, &programs.scratch()?, &["--preset", "lights-out:61x61"])
        }),
        ("`--any`, 140 dense moves on 100 clocks of 7 positions", any_on_dense_rules),
        ("`shuttle --ring`, twelve grasshoppers", grasshoppers),
    ];
    println!("\n| program run | result |\n|---|---|");
    for (name, row) in rows.into_iter().filter(|(name, _)| name.contains(filter)) {
        println!("| {name} | {} |", row(&programs)?);
    }
    Ok(())
}

type Row = fn(&Programs) -> Result<String>;

fn stream(programs: &Programs) -> Result<String> {
    let rate = bytes_per_second(programs.command("shuttle").arg("10000"))?;
    let peer = bytes_per_second(Command::new("seq").arg("100000000"));
    let ratio = peer
        .map_or("no `seq` to compare with".to_owned(), |peer| format!("{:.1}× `seq`", rate / peer));
    Ok(format!("{:.1} GB/s, {ratio}", rate / 1e9))
}

fn batch(programs: &Programs) -> Result<String> {
    const BOARDS: u32 = 1 << 18;
    let board = |number: u32| {
        (0..9).map(|clock| format!("{} ", 3 + 3 * (number >> (2 * clock) & 3))).collect::<String>()
            + "\n"
    };
    let path = programs.scratch()?.join("all.in");
    fs::write(&path, (0..BOARDS).map(board).collect::<String>())?;
    let seconds = fastest(programs.command("clocks").arg("--batch").arg("--input").arg(path))?;
    Ok(format!("{:.1} million boards a second", f64::from(BOARDS) / seconds / 1e6))
}

fn rubiks_clock(programs: &Programs) -> Result<String> {
    const STATES: u32 = 100;
    const PRESET: [&str; 2] = ["--preset", "rubiks-clock"];
    let scramble = |seed: u32| {
        shell::succeed(
            programs.command("clocks").args(["generate", "--seed", &seed.to_string()]).args(PRESET),
        )
    };
    let path = programs.scratch()?.join("scrambles.in");
    fs::write(&path, (0..STATES).map(scramble).collect::<Result<String>>()?)?;
    let seconds =
        fastest(programs.command("clocks").args(PRESET).args(["--batch", "--input"]).arg(path))?;
    Ok(format!("{:.0} states a second, on one thread", f64::from(STATES) / seconds))
}

/// Times `--any` on one thread, on the board of seed 1.
fn any(programs: &Programs, scratch: &Path, rules: &[&str]) -> Result<String> {
    let board =
        shell::succeed(programs.command("clocks").args(["generate", "--seed", "1"]).args(rules))?;
    let path = scratch.join("any.in");
    fs::write(&path, board)?;
    let mut command = programs.command("clocks");
    command.args(rules).args(["--any", "--threads", "1", "--input"]).arg(path);
    Ok(format!("{:.1} s, on one thread", fastest(&mut command)?))
}

fn any_on_dense_rules(programs: &Programs) -> Result<String> {
    const CLOCKS: u64 = 100;
    let steps = |entry: u64| (entry.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3) >> 32) % 7;
    let mut rules = "positions = 7\n[turns]\n".to_owned();
    for number in 1..=140 {
        let turns: Vec<_> = (0..CLOCKS).map(|clock| steps(number * CLOCKS + clock)).collect();
        rules += &format!("m{number}x = {turns:?}\n");
    }
    let scratch = programs.scratch()?;
    let path = scratch.join("dense.toml");
    fs::write(&path, rules)?;
    any(programs, &scratch, &["--rules", &path.to_string_lossy()])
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

fn lights_out(
    programs: &Programs,
    sides: std::ops::RangeInclusive<usize>,
    flags: &[&str],
) -> Result<String> {
    let mut seconds = 0.0;
    for side in sides {
        let preset = format!("lights-out:{side}x{side}");
        seconds += fastest(
            programs
                .command("clocks")
                .args(["--preset", &preset, &"1 ".repeat(side * side)])
                .args(flags),
        )?;
    }
    Ok(format!("{seconds:.2} s"))
}

fn bytes_per_second(command: &mut Command) -> Result<f64> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let bytes = std::io::copy(child.stdout.as_mut().ok_or("no pipe")?, &mut std::io::sink())?;
    child.wait()?;
    Ok(bytes as f64 / fastest(command)?)
}

/// The least time of three runs, with the output thrown away.
fn fastest(command: &mut Command) -> Result<f64> {
    let mut least = f64::INFINITY;
    for _ in 0..3 {
        let started = Instant::now();
        shell::succeed(command.stdout(Stdio::null()))?;
        least = least.min(started.elapsed().as_secs_f64());
    }
    Ok(least)
}
