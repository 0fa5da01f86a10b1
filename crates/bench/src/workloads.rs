//! What is measured, and how each contender does it.

use std::collections::VecDeque;

use pathfinding::directed::bfs::{bfs, bfs_reach};
use rustc_hash::FxHashSet;
use search_core::{Puzzle, Search};

use crate::puzzles::{Dials, EightPuzzle, Graph, Grid, Hanoi, Lock, Pancakes, Shuttle, Untold};
use crate::terms::Size;

#[derive(Clone, Copy)]
pub(crate) enum Contender {
    Pathfinding,
    PlainLoop,
    /// 0 threads means one on each core.
    Engine {
        threads: usize,
    },
}

pub(crate) struct Workload {
    pub(crate) name: String,
    /// What the puzzle tells the engine of itself.
    pub(crate) told: &'static str,
    /// Returns the figure that all contenders must agree on: the moves, or a census's states.
    pub(crate) run: Box<dyn Fn(Contender) -> u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Solve,
    Census,
}

/// How large the puzzles are.
struct Sizes {
    clocks: usize,
    discs: usize,
    /// The shuttle's pieces of each colour, where they may move backward and where they may not.
    backward_pieces: u64,
    forward_pieces: u64,
    /// The rows of Lights Out, each of five lights.
    rows: usize,
    plates: usize,
}

const QUICK: Sizes =
    Sizes { clocks: 10, discs: 9, backward_pieces: 9, forward_pieces: 16, rows: 4, plates: 6 };
const FULL: Sizes =
    Sizes { clocks: 12, discs: 11, backward_pieces: 11, forward_pieces: 20, rows: 5, plates: 8 };

pub(crate) fn all(size: Size) -> Vec<Workload> {
    match size {
        Size::Quick => sized::<9>(QUICK),
        Size::Full => sized::<10>(FULL),
    }
}

/// `STACK` is the number of pancakes.
fn sized<const STACK: u32>(sizes: Sizes) -> Vec<Workload> {
    let Sizes { clocks, discs, backward_pieces: backward, forward_pieces: forward, rows, plates } =
        sizes;
    let chained = chained_clocks(clocks);
    let lights = crate::lights::rules(rows, 5);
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
        lock(plates),
    ]
}

/// Clocks of four positions. A move turns its own clock, the next and the fourth after, if there are such.
fn chained_clocks(clocks: usize) -> clocks::Rules {
    let last = clocks as i32;
    let mut moves = Vec::new();
    for clock in 1..=last {
        let mut turned = vec![clock, clock + 1, clock + 4];
        turned.retain(|&clock| clock <= last);
        moves.push(turned);
    }
    clocks::Rules::new(clocks, 4, &moves).expect("valid rules")
}

/// A workload in which the peers search `graph`, and `ours` runs the engine on a puzzle of its own.
fn workload<G: Graph + 'static>(
    name: String,
    told: &'static str,
    task: Task,
    graph: G,
    ours: impl Fn(&Search) -> u64 + 'static,
) -> Workload {
    let run = move |contender| match contender {
        Contender::Engine { threads } => ours(&Search::new().threads(threads)),
        peer => run_peer(peer, &graph, task),
    };
    Workload { name, told, run: Box::new(run) }
}

/// A workload in which every contender searches `graph` so many `times`.
fn untold<G: Graph + 'static>(name: String, task: Task, times: usize, graph: G) -> Workload {
    let puzzle = Untold(graph);
    let run = move |contender| (0..times).map(|_| run_untold(contender, &puzzle, task)).sum();
    Workload { name, told: "nothing", run: Box::new(run) }
}

fn run_untold<G: Graph>(contender: Contender, puzzle: &Untold<G>, task: Task) -> u64 {
    let Untold(graph) = puzzle;
    match contender {
        Contender::Engine { threads } => {
            run_engine(puzzle, graph.start(), task, &Search::new().threads(threads))
        }
        peer => run_peer(peer, graph, task),
    }
}

fn shuttle<const BACKWARD: bool>(name: String, task: Task, pieces: u64) -> Workload {
    let rules = shuttle::Rules::default().backward(BACKWARD);
    let game = shuttle::Game::classic(pieces as usize).expect("few pieces").with_rules(rules);
    let told = if BACKWARD { "reversible" } else { "graded" };
    workload(name, told, task, Shuttle::<BACKWARD> { pieces }, move |search| match task {
        Task::Census => game.census(search).expect("no limits").total(),
        Task::Solve => {
            let answer = game.solve(shuttle::Method::Bfs, search).expect("no limits");
            answer.solution().expect("a solution").length()
        }
    })
}

fn ranked<const STACK: u32>(name: String, task: Task) -> Workload {
    workload(name, "ranks; reversible", task, Pancakes::<STACK>, move |search| {
        run_engine(&Pancakes::<STACK>, Pancakes::<STACK>.start(), task, search)
    })
}

fn dials(name: String, rules: clocks::Rules) -> Workload {
    workload(name, "ranks; word hook", Task::Census, Dials::new(&rules), move |search| {
        let solver = clocks::Solver::new(&rules, search).expect("no limits");
        let zeros = vec![0; rules.clocks()];
        let solved = clocks::Puzzle::new(&rules, &zeros).expect("a board");
        solver.census_for(&solved).expect("no limits").total()
    })
}

fn lock(plates: usize) -> Workload {
    let mut builder =
        clocks::RulesBuilder::new(&vec![7; plates]).amounts(clocks::Amounts::Either).stops(true);
    for turns in Lock::levers(plates) {
        builder = builder.unnamed_move(&turns);
    }
    let rules = builder.build().expect("valid rules");
    let name = format!("a lock of {plates} plates with stops, by `bfs`");
    workload(name, "ranks", Task::Solve, Lock::new(plates), move |search| {
        let start = vec![6; plates];
        let puzzle = clocks::Puzzle::new(&rules, &start).expect("a board");
        let mut solver = clocks::Solver::new(&rules, search).expect("no limits");
        let answer = solver.solve(&puzzle, clocks::Method::Bfs).expect("no limits");
        answer.moves().expect("a solution").len() as u64
    })
}

fn run_engine<P: Puzzle>(puzzle: &P, start: P::State, task: Task, search: &Search) -> u64 {
    match task {
        Task::Census => search.census(puzzle, [start]).expect("no limits").total(),
        Task::Solve => {
            let outcome = search.solve(puzzle, start).expect("no limits");
            outcome.moves().expect("a path").len() as u64
        }
    }
}

fn run_peer<G: Graph>(peer: Contender, graph: &G, task: Task) -> u64 {
    let next = |state: &G::State| graph.next(state);
    match (peer, task) {
        (Contender::Pathfinding, Task::Census) => bfs_reach(graph.start(), next).count() as u64,
        (Contender::Pathfinding, Task::Solve) => {
            let states = bfs(&graph.start(), next, |state| graph.is_goal(state)).expect("a path");
            states.len() as u64 - 1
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
