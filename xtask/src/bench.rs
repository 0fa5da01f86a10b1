//! `cargo xtask bench`: the engine's table, which the `bench` crate makes, then the programs' own.

use std::fs;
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
    let rows: [(&str, Row); 7] = [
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
