//! What is measured, and how each contender does it.

use std::collections::VecDeque;

use pathfinding::directed::bfs::{bfs, bfs_reach};
use rustc_hash::FxHashSet;
use search_core::{Puzzle, Search};

use crate::puzzles::{Dials, EightPuzzle, Graph, Grid, Hanoi, Lock, Pancakes, Shuttle, Untold};

#[derive(Clone, Copy)]
pub(crate) enum Contender {
    Pathfinding,
    PlainLoop,
    /// With this many threads; 0 for one on each core.
    Engine(usize),
}

pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) told: &'static str,
    /// Returns the figure that all contenders must agree on: the moves, or a census's states.
    pub(crate) run: Box<dyn Fn(Contender) -> u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Solve,
    Census,
}

pub(crate) fn all(quick: bool) -> Vec<Workload> {
    if quick { sized::<9>(10, 9, (9, 16), 4) } else { sized::<10>(12, 11, (11, 20), 5) }
}

fn sized<const STACK: u32>(
    clocks: usize,
    discs: usize,
    (backward, forward): (u64, u64),
    rows: usize,
) -> Vec<Workload> {
    let chain = |clock: i32| {
        [clock, clock + 1, clock + 4].into_iter().filter(|&c| c <= clocks as i32).collect()
    };
    let chained =
        clocks::Rules::new(clocks, 4, &(1..=clocks as i32).map(chain).collect::<Vec<Vec<i32>>>());
    let chained = chained.expect("valid rules");
    let lights = clocks::Rules::lights_out(rows, 5, 2).expect("valid rules");
    vec![
        untold(format!("census of {STACK} pancakes"), Task::Census, 1, Pancakes::<STACK>),
        untold(format!("census of {clocks} clocks"), Task::Census, 1, Dials::new(&chained)),
        untold(
            format!("Hanoi, 4 pegs, {discs} discs in a `Vec<u8>`"),
            Task::Solve,
            1,
            Hanoi { discs },
        ),
        untold("8-puzzle, 31 moves, 20 times".to_owned(), Task::Solve, 20, EightPuzzle),
        untold("10×10 grid, 100,000 times".to_owned(), Task::Solve, 100_000, Grid),
        shuttle::<true>(
            format!("`shuttle {backward} --backward --method bfs`"),
            Task::Solve,
            backward,
        ),
        shuttle::<true>(format!("`shuttle census {backward} --backward`"), Task::Census, backward),
        shuttle::<false>(format!("`shuttle {forward} --method bfs`"), Task::Solve, forward),
        ranked::<STACK>(format!("{STACK} pancakes, {} flips", STACK + 1), Task::Solve),
        ranked::<STACK>(format!("census of {STACK} pancakes"), Task::Census),
        dials(format!("census of {clocks} clocks"), chained),
        dials(format!("census of Lights Out {rows}×5"), lights),
        lock(clocks - 4),
    ]
}

fn workload<G: Graph + 'static>(
    name: String,
    told: &'static str,
    task: Task,
    graph: G,
    engine: impl Fn(&Search) -> u64 + 'static,
) -> Workload {
    let run = move |contender| match contender {
        Contender::Engine(threads) => engine(&Search::new().threads(threads)),
        peer => run_peer(peer, &graph, task),
    };
    Workload { name, told, run: Box::new(run) }
}

fn untold<G: Graph + 'static>(name: String, task: Task, times: usize, graph: G) -> Workload {
    let puzzle = Untold(graph);
    let once = move |contender| match contender {
        Contender::Engine(threads) => {
            engine(&puzzle, puzzle.0.start(), task, &Search::new().threads(threads))
        }
        peer => run_peer(peer, &puzzle.0, task),
    };
    Workload {
        name,
        told: "nothing",
        run: Box::new(move |contender| (0..times).map(|_| once(contender)).sum()),
    }
}

fn shuttle<const BACKWARD: bool>(name: String, task: Task, pieces: u64) -> Workload {
    let start = shuttle::Board::facing(pieces as usize, pieces as usize).expect("few pieces");
    let rules = shuttle::Rules::default().backward(BACKWARD);
    let puzzle =
        shuttle::Puzzle::new(start.clone(), start.crossed(), rules).expect("the same pieces");
    let told = if BACKWARD { "reversible" } else { "graded" };
    workload(name, told, task, Shuttle::<BACKWARD> { pieces }, move |search| match task {
        Task::Census => puzzle.census(search).expect("no limits").total(),
        Task::Solve => {
            let answer = puzzle.solve(shuttle::Method::Bfs, search).expect("no limits");
            answer.solution().expect("a solution").length()
        }
    })
}

fn ranked<const STACK: u32>(name: String, task: Task) -> Workload {
    let solve =
        move |search: &Search| engine(&Pancakes::<STACK>, Pancakes::<STACK>.start(), task, search);
    workload(name, "ranks; reversible", task, Pancakes::<STACK>, solve)
}

fn dials(name: String, rules: clocks::Rules) -> Workload {
    workload(name, "ranks; word hook", Task::Census, Dials::new(&rules), move |search| {
        clocks::Solver::new(&rules, search)
            .and_then(|solver| solver.census())
            .expect("no limits")
            .total()
    })
}

fn lock(plates: usize) -> Workload {
    let builder =
        clocks::RulesBuilder::new(&vec![7; plates]).amounts(clocks::Amounts::Either).stops(true);
    let rules = Lock::turns(plates)
        .fold(builder, |builder, turns| builder.unnamed_move(&turns))
        .build()
        .expect("valid rules");
    let name = format!("a lock of {plates} plates with stops, by `bfs`");
    workload(name, "ranks", Task::Solve, Lock::new(plates), move |search| {
        let start = vec![6; plates];
        let puzzle = clocks::Puzzle::new(&rules, &start).expect("a board");
        let answer = clocks::Solver::new(&rules, search)
            .and_then(|mut solver| solver.solve(&puzzle, clocks::Method::Bfs));
        answer.expect("no limits").moves().expect("a solution").len() as u64
    })
}

fn engine<P: Puzzle>(puzzle: &P, start: P::State, task: Task, search: &Search) -> u64 {
    match task {
        Task::Census => search.census(puzzle, [start]).expect("no limits").total(),
        Task::Solve => {
            search.solve(puzzle, start).expect("no limits").moves().expect("a path").len() as u64
        }
    }
}

fn run_peer<G: Graph>(peer: Contender, graph: &G, task: Task) -> u64 {
    let next = |state: &G::State| graph.next(state);
    match (peer, task) {
        (Contender::Pathfinding, Task::Census) => bfs_reach(graph.start(), next).count() as u64,
        (Contender::Pathfinding, Task::Solve) => {
            bfs(&graph.start(), next, |state| graph.is_goal(state)).expect("a path").len() as u64
                - 1
        }
        _ => plain_loop(graph, task),
    }
}

/// The loop that anyone would write. It finds the distance only, not the path.
fn plain_loop<G: Graph>(graph: &G, task: Task) -> u64 {
    let mut seen = FxHashSet::from_iter([graph.start()]);
    let mut queue = VecDeque::from([graph.start()]);
    let mut depth = 0;
    while !queue.is_empty() {
        depth += 1;
        for _ in 0..queue.len() {
            let state = queue.pop_front().expect("counted above");
            for next in graph.next(&state) {
                if !seen.contains(&next) {
                    if task == Task::Solve && graph.is_goal(&next) {
                        return depth;
                    }
                    seen.insert(next.clone());
                    queue.push_back(next);
                }
            }
        }
    }
    seen.len() as u64
}
