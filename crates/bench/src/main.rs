//! Measures the engine against `pathfinding` and a plain loop, one process for each measurement.
//!
//! `bench [--quick] [TEXT]` prints tables of the workloads whose name or claims contain TEXT. For each
//! measurement it starts itself again, as `bench --measure ROW CONTENDER` for the first table, as
//! `bench --duel ROW SIDE` for the second, and as `bench --ask ROW ASKER` for the third.

mod by_hand;
mod choice;
mod costs;
mod duels;
mod game_map;
mod games;
mod least;
mod lights;
mod mazes;
mod measure;
mod puzzles;
mod queries;
mod random_rules;
mod terms;
mod terrain;
mod tiles;
mod workloads;

use measure::{Row, report};
use queries::{ASKERS, BATCHES};
use terms::{Result, Side, Size};
use workloads::Contender;

const MEASURE_WORKLOAD: &str = "--measure";
const MEASURE_DUEL: &str = "--duel";
const MEASURE_QUERIES: &str = "--ask";

/// Each contender runs this often, in turn with the others.
const TURNS: usize = 3;
/// These runs are short, and some of their ratios lie closer to 1 than a machine's noise does.
const TURNS_OF_QUERIES: usize = 21;

const CONTENDERS: [Contender; 4] = [
    Contender::Pathfinding,
    Contender::PlainLoop,
    Contender::Engine { threads: 1 },
    Contender::Engine { threads: 0 },
];
const SIDES: [Side; 2] = [Side::Peer, Side::Ours];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let size = if arguments.contains(&"--quick") { Size::Quick } else { Size::Full };
    arguments.retain(|&argument| argument != "--quick");

    match arguments[..] {
        [MEASURE_WORKLOAD, row, contender] => {
            let workloads = workloads::all(size);
            let workload = &workloads[row.parse::<usize>()?];
            let contender = CONTENDERS[contender.parse::<usize>()?];
            report(|| (workload.run)(contender));
        }
        [MEASURE_DUEL, row, side] => {
            let duels = duels::all(size);
            let duel = &duels[row.parse::<usize>()?];
            let side = SIDES[side.parse::<usize>()?];
            report(|| (duel.run)(side));
        }
        [MEASURE_QUERIES, row, asker] => {
            let batch = &BATCHES[row.parse::<usize>()?];
            let asker = ASKERS[asker.parse::<usize>()?];
            report(batch.prepare(asker, size));
        }
        [] => print_tables(size, "")?,
        [filter] => print_tables(size, filter)?,
        _ => return Err("usage: bench [--quick] [TEXT]".into()),
    }
    Ok(())
}

fn print_tables(size: Size, filter: &str) -> Result<()> {
    print_workloads(size, filter)?;
    print_duels(size, filter)?;
    if queries::NAME.contains(filter) {
        print_queries(size)?;
    }
    if choice::NAME.contains(filter) {
        choice::print_table(size)?;
    }
    Ok(())
}

fn print_workloads(size: Size, filter: &str) -> Result<()> {
    println!(
        "| workload | engine is told | `pathfinding` | plain loop | engine | faster by | on one thread | memory |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (index, workload) in workloads::all(size).iter().enumerate() {
        if !workload.name.contains(filter) && !workload.told.contains(filter) {
            continue;
        }
        let row = Row { flag: MEASURE_WORKLOAD, index, name: &workload.name, size };
        let [peer, plain, one_thread, engine] = row.fastest_runs(TURNS)?;
        println!(
            "| {} | {} | {} | {} | {} | **{:.1}×** | {:.1}× | {:.3}× |",
            workload.name,
            workload.told,
            peer.cell(),
            plain.cell(),
            engine.cell(),
            peer.seconds / engine.seconds,
            peer.seconds / one_thread.seconds,
            engine.megabytes / peer.megabytes,
        );
    }
    Ok(())
}

fn print_duels(size: Size, filter: &str) -> Result<()> {
    println!("\n| workload | peer | its run | ours | faster by | memory |");
    println!("|---|---|--:|--:|--:|--:|");
    for (index, duel) in duels::all(size).iter().enumerate() {
        if !duel.name.contains(filter) && !duel.peer.contains(filter) {
            continue;
        }
        let row = Row { flag: MEASURE_DUEL, index, name: &duel.name, size };
        let [peer, ours] = row.fastest_runs(TURNS)?;
        println!(
            "| {} | {} | {} | {} | **{:.1}×** | {:.2}× |",
            duel.name,
            duel.peer,
            peer.cell(),
            ours.cell(),
            peer.seconds / ours.seconds,
            ours.megabytes / peer.megabytes,
        );
    }
    Ok(())
}

fn print_queries(size: Size) -> Result<()> {
    println!(
        "\n| {} | `pathfinding` | loop by hand | `Finder` | `quick::astar` | `Search::cheapest` |",
        queries::NAME
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (index, batch) in BATCHES.iter().enumerate() {
        let row = Row { flag: MEASURE_QUERIES, index, name: batch.name, size };
        let [peer, others @ ..] = row.fastest_runs::<{ ASKERS.len() }>(TURNS_OF_QUERIES)?;
        let [by_hand, finder, astar, cheapest] = others.map(|run| peer.seconds / run.seconds);
        println!(
            "| {}: {} to {} steps apart | {:.0} µs each | {by_hand:.1}× | **{finder:.1}×** | {astar:.2}× | {cheapest:.2}× |",
            batch.name,
            batch.distance.start,
            batch.distance.end - 1,
            peer.seconds * 1e6 / batch.count(size) as f64,
        );
    }
    Ok(())
}
