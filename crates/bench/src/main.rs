//! Measures the engine against `pathfinding` and a plain loop, one process for each measurement.
//!
//! `bench [--quick] [TEXT]` prints tables of the workloads whose name or claims contain TEXT.

mod choice;
mod costs;
mod duels;
mod games;
mod lights;
mod puzzles;
mod random_rules;
mod workloads;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use workloads::Contender;

const CONTENDERS: [Contender; 4] =
    [Contender::Pathfinding, Contender::PlainLoop, Contender::Engine(1), Contender::Engine(0)];
/// Each contender runs this often, in turn with the others, and its fastest run counts.
const RUNS: usize = 3;

#[derive(Clone, Copy)]
struct Measurement {
    result: u64,
    seconds: f64,
    /// Not a number where the system does not say.
    megabytes: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let quick = arguments.iter().any(|argument| argument == "--quick");
    arguments.retain(|argument| argument != "--quick");
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--measure", workload, contender] => {
            let (workloads, contender) =
                (workloads::all(quick), CONTENDERS[contender.parse::<usize>()?]);
            let workload = &workloads[workload.parse::<usize>()?];
            report(|| (workload.run)(contender))
        }
        ["--duel", duel, contender] => {
            let (duels, is_ours) = (duels::all(quick), *contender == "1");
            let duel = &duels[duel.parse::<usize>()?];
            report(|| (duel.run)(is_ours))
        }
        [] => print_tables(quick, ""),
        [filter] => print_tables(quick, filter),
        _ => Err("usage: bench [--quick] [TEXT]".into()),
    }
}

fn report(run: impl FnOnce() -> u64) -> Result<(), Box<dyn Error>> {
    let (started, result) = (Instant::now(), run());
    println!(
        "{result} {} {}",
        started.elapsed().as_secs_f64(),
        peak_megabytes().unwrap_or(f64::NAN)
    );
    Ok(())
}

fn print_tables(quick: bool, filter: &str) -> Result<(), Box<dyn Error>> {
    print_table(quick, filter)?;
    print_duels(quick, filter)?;
    if choice::NAME.contains(filter) {
        choice::print_table(quick)?;
    }
    Ok(())
}

fn print_table(quick: bool, filter: &str) -> Result<(), Box<dyn Error>> {
    println!(
        "| workload | engine is told | `pathfinding` | plain loop | engine | faster by | on one thread | memory |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (index, workload) in workloads::all(quick).iter().enumerate() {
        if !workload.name.contains(filter) && !workload.told.contains(filter) {
            continue;
        }
        let [peer, plain, one_thread, engine] = fastest(quick, "--measure", index, &workload.name)?;
        println!(
            "| {} | {} | {} | {} | {} | **{:.1}×** | {:.1}× | {:.3}× |",
            workload.name,
            workload.told,
            cell(peer),
            cell(plain),
            cell(engine),
            peer.seconds / engine.seconds,
            peer.seconds / one_thread.seconds,
            engine.megabytes / peer.megabytes,
        );
    }
    Ok(())
}

fn print_duels(quick: bool, filter: &str) -> Result<(), Box<dyn Error>> {
    println!(
        "\n| workload | peer | its run | ours | faster by | memory |\n|---|---|--:|--:|--:|--:|"
    );
    for (index, duel) in duels::all(quick)
        .iter()
        .enumerate()
        .filter(|(_, duel)| duel.name.contains(filter) || duel.peer.contains(filter))
    {
        let [peer, ours] = fastest(quick, "--duel", index, &duel.name)?;
        let (speed, memory) = (peer.seconds / ours.seconds, ours.megabytes / peer.megabytes);
        println!(
            "| {} | {} | {} | {} | **{speed:.1}×** | {memory:.2}× |",
            duel.name,
            duel.peer,
            cell(peer),
            cell(ours)
        );
    }
    Ok(())
}

fn cell(run: Measurement) -> String {
    format!("{:.0} ms, {:.0} MB", run.seconds * 1e3, run.megabytes)
}

/// The fastest run of each contender, if all agree on the result.
fn fastest<const N: usize>(
    quick: bool,
    kind: &str,
    index: usize,
    name: &str,
) -> Result<[Measurement; N], Box<dyn Error>> {
    let runs: Vec<Measurement> =
        (0..RUNS * N).map(|run| measure(quick, kind, index, run % N)).collect::<Result<_, _>>()?;
    if runs.iter().any(|run| run.result != runs[0].result) {
        return Err(format!("the contenders disagree on {name}").into());
    }
    let least = |contender| {
        *runs
            .iter()
            .skip(contender)
            .step_by(N)
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .expect("a run")
    };
    Ok(std::array::from_fn(least))
}

fn measure(
    quick: bool,
    kind: &str,
    workload: usize,
    contender: usize,
) -> Result<Measurement, Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args([kind, &workload.to_string(), &contender.to_string()])
        .args(quick.then_some("--quick"));
    let output = command.output()?;
    match String::from_utf8(output.stdout)?.split_whitespace().collect::<Vec<_>>()[..] {
        [result, seconds, megabytes] => Ok(Measurement {
            result: result.parse()?,
            seconds: seconds.parse()?,
            megabytes: megabytes.parse()?,
        }),
        _ => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

/// This process's peak resident memory, where Linux's `/proc` gives it.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
