//! `search_core::quick` against `pathfinding`, on the very same closures.

use std::hint::black_box;

use ordered_float::OrderedFloat;
use pathfinding::prelude as peer;
use search_core::quick;

use crate::terms::{Run, Side, Size, either};
use crate::terrain::{CORNER, Cell, Heading, Terrain, ahead, mix, turned_left, turned_right};
use crate::tiles::{self, IN_ORDER, KORF_2, manhattan, slides};

pub(crate) const WORKLOADS: [(&str, Run); 15] = [
    ("`dijkstra`, 1,500² cells with costs 1 to 9", dijkstra),
    ("`astar`, the same", astar),
    ("`dijkstra`, 141² cells with a direction, 20 times", crucible),
    ("`idastar`, a 15-puzzle", fifteen),
    ("`dijkstra`, 3 million searches of two moves", tiny),
    ("`bfs`, 3 million searches of two moves", tiny_bfs),
    ("`dijkstra`, a maze whose turns cost 1,000, 20 times", maze),
    ("`astar`, float costs", floats),
    ("`dijkstra`, `Vec` states", pancakes),
    ("`astar`, costly successors", costly),
    ("`dijkstra_all`, 1,000² cells", dijkstra_all),
    ("`dijkstra_partial` to the middle of those, and `build_path`", dijkstra_partial),
    ("`dijkstra_reach`, 1,000² cells", dijkstra_reach),
    ("`dijkstra_bidirectional`, 1,000² cells", dijkstra_bidirectional),
    ("`astar_bag_collect`, 40×40 cells, 2,000 times", astar_bag_collect),
];

/// A search that takes only milliseconds is repeated this often, and one of nanoseconds this often.
const REPEATS: usize = 20;
const TINY_REPEATS: u32 = 3_000_000;

fn cost_of<N>(found: Option<(Vec<N>, u32)>) -> u64 {
    let (_, cost) = found.expect("a path");
    cost.into()
}

fn dijkstra(side: Side, size: Size) -> u64 {
    let land = Terrain::large(size);
    let steps = |&cell: &Cell| land.steps(cell);
    let is_goal = |&cell: &Cell| land.is_goal(cell);
    cost_of(either!(side, dijkstra(&CORNER, steps, is_goal)))
}

fn astar(side: Side, size: Size) -> u64 {
    let land = Terrain::large(size);
    let steps = |&cell: &Cell| land.steps(cell);
    let estimate = |&cell: &Cell| land.steps_left(cell);
    let is_goal = |&cell: &Cell| land.is_goal(cell);
    cost_of(either!(side, astar(&CORNER, steps, estimate, is_goal)))
}

/// A cart goes 4 to 10 cells in a line, and then must turn.
fn crucible(side: Side, _: Size) -> u64 {
    /// Where it is, where it is heading, and how many cells it has gone that way.
    type Cart = (Cell, Heading, u8);
    const SHORTEST_RUN: u8 = 4;
    const LONGEST_RUN: u8 = 10;

    let land = &Terrain::new(141);
    let steps = |&(cell, heading, run): &Cart| {
        // Each is a new heading and run, with whether it is allowed. At the start the cart may also turn
        // right at once, to set off downward.
        let options = [
            (heading, run + 1, run < LONGEST_RUN),
            (turned_right(heading), 1, run >= SHORTEST_RUN || run == 0),
            (turned_left(heading), 1, run >= SHORTEST_RUN),
        ];
        let allowed = options.into_iter().filter(|&(_, _, is_allowed)| is_allowed);
        allowed.filter_map(move |(heading, run, _)| {
            let next = ahead(cell, heading);
            Some(((next, heading, run), land.cost(next)?))
        })
    };
    let is_goal = |&(cell, _, run): &Cart| land.is_goal(cell) && run >= SHORTEST_RUN;

    let mut costs = 0;
    for _ in 0..REPEATS {
        let start = black_box((CORNER, 0, 0));
        costs += cost_of(either!(side, dijkstra(&start, steps, is_goal)));
    }
    costs
}

fn fifteen(side: Side, _: Size) -> u64 {
    let start = tiles::packed(KORF_2);
    cost_of(either!(side, idastar(&start, slides, manhattan(), |&(tiles, _)| tiles == IN_ORDER)))
}

fn tiny(side: Side, _: Size) -> u64 {
    let mut costs = 0;
    for start in (0..TINY_REPEATS).map(black_box) {
        let steps = |&number: &u32| [(number + 1, 1), (number + 3, 2)];
        costs += cost_of(either!(side, dijkstra(&start, steps, |&number| number == start + 4)));
    }
    costs
}

fn tiny_bfs(side: Side, _: Size) -> u64 {
    let mut states = 0;
    for start in (0..TINY_REPEATS).map(black_box) {
        let steps = |&number: &u32| [number + 1, number + 3];
        let path = either!(side, bfs(&start, steps, |&number| number == start + 4));
        states += path.expect("a path").len() as u64;
    }
    states
}

/// A step costs 1, and a turn on the spot far more.
fn maze(side: Side, _: Size) -> u64 {
    const TURN: u32 = 1000;
    let land = &Terrain::new(141);
    let steps = |&(cell, heading): &(Cell, Heading)| {
        let turns = [((cell, turned_right(heading)), TURN), ((cell, turned_left(heading)), TURN)];
        let next = ahead(cell, heading);
        let step = if land.is_open(next) { Some(((next, heading), 1)) } else { None };
        turns.into_iter().chain(step)
    };
    let is_goal = |&(cell, _): &(Cell, Heading)| land.is_goal(cell);

    let mut costs = 0;
    for _ in 0..REPEATS {
        let start = black_box((CORNER, 0));
        costs += cost_of(either!(side, dijkstra(&start, steps, is_goal)));
    }
    costs
}

/// The figure is the cost in thousandths.
fn floats(side: Side, _: Size) -> u64 {
    let land = &Terrain::new(1000);
    let steps = |&cell: &Cell| land.steps(cell).map(|(next, cost)| (next, f64::from(cost).sqrt()));
    let estimate = |&cell: &Cell| f64::from(land.steps_left(cell));
    let is_goal = |&cell: &Cell| land.is_goal(cell);
    let cost = match side {
        Side::Ours => {
            let (_, cost) = quick::astar(&CORNER, steps, estimate, is_goal).expect("a path");
            cost
        }
        // `pathfinding` needs its floats wrapped.
        Side::Peer => {
            let steps = |cell: &Cell| steps(cell).map(|(next, cost)| (next, OrderedFloat(cost)));
            let estimate = |cell: &Cell| OrderedFloat(estimate(cell));
            let (_, cost) = peer::astar(&CORNER, steps, estimate, is_goal).expect("a path");
            cost.into_inner()
        }
    };
    (cost * 1e3) as u64
}

/// A flip costs as many pancakes as it turns.
fn pancakes(side: Side, _: Size) -> u64 {
    let flips = |stack: &Vec<u8>| {
        // The iterator may not borrow the state, so it takes a copy that needs no allocation.
        let stack: [u8; 9] = stack[..].try_into().expect("nine pancakes");
        (2..=9).map(move |count| {
            let mut flipped = stack.to_vec();
            flipped[..count].reverse();
            (flipped, count as u32)
        })
    };
    let start = vec![0, 1, 4, 7, 2, 5, 8, 3, 6];
    cost_of(either!(side, dijkstra(&start, flips, |stack| stack.is_sorted())))
}

/// Each call for successors first wastes about a microsecond.
fn costly(side: Side, _: Size) -> u64 {
    let land = &Terrain::new(400);
    let steps = |&(x, y): &Cell| {
        let mut waste = x as u64;
        for _ in 0..500 {
            waste = mix(waste);
        }
        black_box(waste);
        land.steps((x, y))
    };
    let estimate = |&cell: &Cell| land.steps_left(cell);
    let is_goal = |&cell: &Cell| land.is_goal(cell);
    cost_of(either!(side, astar(&CORNER, steps, estimate, is_goal)))
}

fn dijkstra_all(side: Side, _: Size) -> u64 {
    let land = Terrain::new(1000);
    let reached = either!(side, dijkstra_all(&CORNER, |&cell| land.steps(cell)));
    reached.values().map(|&(_, cost)| u64::from(cost)).sum()
}

/// The figure is the cost, by the path's own cells.
fn dijkstra_partial(side: Side, _: Size) -> u64 {
    const MIDDLE: Cell = (500, 500);
    let land = Terrain::new(1000);
    let steps = |&cell: &Cell| land.steps(cell);
    let (reached, _) = either!(side, dijkstra_partial(&CORNER, steps, |&cell| cell == MIDDLE));
    let path = either!(side, build_path(&MIDDLE, &reached));
    path[1..].iter().filter_map(|&cell| land.cost(cell)).map(u64::from).sum()
}

fn dijkstra_reach(side: Side, _: Size) -> u64 {
    let land = Terrain::new(1000);
    let steps = |&cell: &Cell| land.steps(cell);
    match side {
        Side::Ours => {
            quick::dijkstra_reach(&CORNER, steps).map(|at| u64::from(at.total_cost)).sum()
        }
        Side::Peer => peer::dijkstra_reach(&CORNER, steps).map(|at| u64::from(at.total_cost)).sum(),
    }
}

fn dijkstra_bidirectional(side: Side, _: Size) -> u64 {
    let land = &Terrain::new(1000);
    let steps = |&cell: &Cell| land.steps(cell);
    let steps_back = |&cell: &Cell| {
        let cost = land.cost(cell).expect("a cell of the square");
        land.steps(cell).map(move |(before, _)| (before, cost))
    };
    cost_of(either!(side, dijkstra_bidirectional(&CORNER, &land.goal(), steps, steps_back)))
}

/// The figure is the number of paths.
fn astar_bag_collect(side: Side, _: Size) -> u64 {
    let mut count = 0;
    for land in Terrain::many(40, 2000) {
        let steps = |&cell: &Cell| land.steps(cell);
        let estimate = |&cell: &Cell| land.steps_left(cell);
        let is_goal = |&cell: &Cell| land.is_goal(cell);
        let found = either!(side, astar_bag_collect(&CORNER, steps, estimate, is_goal));
        let (paths, _) = found.expect("a path");
        count += paths.len() as u64;
    }
    count
}
