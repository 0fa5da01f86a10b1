//! `Search::cheapest` against the `astar` of `pathfinding`. It does more, since it finds the least of the
//! cheapest paths, and keeps count for its limits.

use std::hint::black_box;

use pathfinding::prelude::astar;
use search_core::{Search, from_fn};

use crate::terms::{Run, Side, Size};
use crate::terrain::{CORNER, Cell, Terrain};

pub(crate) const WORKLOADS: [(&str, Run); 2] = [
    ("`Search::cheapest`, across an open grid of 1,000² cells, 2,000 times", open_grid),
    ("`Search::cheapest`, 1,500² cells with costs 1 to 9", rough_grid),
];

fn open_grid(side: Side, _: Size) -> u64 {
    let land = Terrain::level(1000);
    (0..2000).map(|_| cost_across(black_box(&land), side)).sum()
}

fn rough_grid(side: Side, size: Size) -> u64 {
    cost_across(&Terrain::large(size), side)
}

fn cost_across(land: &Terrain, side: Side) -> u64 {
    let estimate = |&cell: &Cell| land.steps_left(cell);
    let is_goal = |&cell: &Cell| land.is_goal(cell);
    let cost = match side {
        Side::Ours => {
            // A move is named by its cost.
            let moves = |&cell: &Cell| land.steps(cell).map(|(next, cost)| (cost, next));
            let puzzle =
                from_fn(moves, is_goal).with_costs(|_, &cost, _| cost).with_estimate(estimate);
            Search::new().cheapest(&puzzle, CORNER).expect("no limits").cost
        }
        Side::Peer => {
            astar(&CORNER, |&cell| land.steps(cell), estimate, is_goal).map(|(_, cost)| cost)
        }
    };
    cost.expect("a path").into()
}
