//! Many queries on one map, as a game asks them.

use std::hint::black_box;
use std::ops::Range;

use search_core::quick::{self, Finder};
use search_core::{Search, from_fn};

use crate::by_hand::ByHand;
use crate::game_map::{Cell, GameMap, HEIGHT, Query, WIDTH, index_of};
use crate::terms::Size;

pub(crate) const NAME: &str = "queries on one map";

/// Queries of one length.
pub(crate) struct Batch {
    pub(crate) name: &'static str,
    /// How many steps lie between the two ends, walls aside.
    pub(crate) distance: Range<u32>,
    count: usize,
}

pub(crate) const BATCHES: [Batch; 3] = [
    Batch { name: "near", distance: 5..21, count: 50_000 },
    Batch { name: "middling", distance: 40..81, count: 3_000 },
    Batch { name: "far", distance: 250..501, count: 150 },
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Asker {
    Pathfinding,
    ByHand,
    Finder,
    Astar,
    Cheapest,
}

pub(crate) const ASKERS: [Asker; 5] =
    [Asker::Pathfinding, Asker::ByHand, Asker::Finder, Asker::Astar, Asker::Cheapest];

impl Batch {
    pub(crate) fn count(&self, size: Size) -> usize {
        if size == Size::Quick { self.count / 5 } else { self.count }
    }

    /// Makes the map and the queries, and returns the work that is to be timed. Its figure is the sum of
    /// the costs.
    pub(crate) fn prepare(&self, asker: Asker, size: Size) -> impl Fn() -> u64 + use<> {
        let map = GameMap::new();
        let queries = map.queries(self.count(size), &self.distance);
        move || answer_all(asker, &map, &queries)
    }
}

fn answer_all(asker: Asker, map: &GameMap, queries: &[Query]) -> u64 {
    let steps = |&cell: &Cell| map.steps(cell);
    match asker {
        Asker::Pathfinding => sum_of_costs(queries, |query| {
            let estimate = |&cell: &Cell| query.estimate(cell);
            pathfinding::prelude::astar(&query.start, steps, estimate, |&cell| cell == query.goal)
        }),
        Asker::ByHand => {
            let mut by_hand = ByHand::new();
            sum_of_costs(queries, |query| by_hand.astar(map, query))
        }
        Asker::Finder => {
            let mut finder = Finder::new(WIDTH * HEIGHT, |&cell: &Cell| index_of(cell));
            sum_of_costs(queries, |query| {
                let estimate = |&cell: &Cell| query.estimate(cell);
                finder.astar(&query.start, steps, estimate, |&cell| cell == query.goal)
            })
        }
        Asker::Astar => sum_of_costs(queries, |query| {
            let estimate = |&cell: &Cell| query.estimate(cell);
            quick::astar(&query.start, steps, estimate, |&cell| cell == query.goal)
        }),
        Asker::Cheapest => sum_of_costs(queries, |query| {
            // A move is named by its cost.
            let moves = |&cell: &Cell| map.steps(cell).map(|(next, cost)| (cost, next));
            let puzzle = from_fn(moves, |&cell| cell == query.goal)
                .with_costs(|_, &cost, _| cost)
                .with_estimate(|&cell| query.estimate(cell));
            let found = Search::new().cheapest(&puzzle, query.start).expect("no limits");
            Some((found.outcome, found.cost?))
        }),
    }
}

#[inline(never)]
fn sum_of_costs<Path>(
    queries: &[Query],
    mut find: impl FnMut(Query) -> Option<(Path, u32)>,
) -> u64 {
    let mut sum = 0;
    for &query in queries {
        let (_, cost) = black_box(find(query)).expect("a path");
        sum += u64::from(cost);
    }
    sum
}
