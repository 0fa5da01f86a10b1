//! Measures the engine against `pathfinding` and a plain loop, one process for each measurement.
//!
//! `bench [--quick] [TEXT]` prints a table of the workloads whose name or claims contain TEXT.
#![forbid(unsafe_code)]

mod puzzles;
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
            let (workloads, started) = (workloads::all(quick), Instant::now());
            let result = (workloads[workload.parse::<usize>()?].run)(
                CONTENDERS[contender.parse::<usize>()?],
            );
            println!(
                "{result} {} {}",
                started.elapsed().as_secs_f64(),
                peak_megabytes().unwrap_or(f64::NAN)
            );
            Ok(())
        }
        [] => print_table(quick, ""),
        [filter] => print_table(quick, filter),
        _ => Err("usage: bench [--quick] [TEXT]".into()),
    }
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
        let mut runs = Vec::new();
        for contender in (0..CONTENDERS.len()).cycle().take(RUNS * CONTENDERS.len()) {
            runs.push(measure(quick, index, contender)?);
        }
        if runs.iter().any(|run| run.result != runs[0].result) {
            return Err(format!("the contenders disagree on {}", workload.name).into());
        }
        let [peer, plain, one_thread, engine] = std::array::from_fn(|contender| {
            let own = runs.iter().skip(contender).step_by(CONTENDERS.len());
            *own.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("at least one run")
        });
        let cell =
            |run: Measurement| format!("{:.0} ms, {:.0} MB", run.seconds * 1e3, run.megabytes);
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

fn measure(quick: bool, workload: usize, contender: usize) -> Result<Measurement, Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["--measure", &workload.to_string(), &contender.to_string()])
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
