//! Searches with costs, of graphs that are large enough to fill a ring, a limit or a stack.

use std::time::Duration;

use search_core::{Limit, Puzzle, Search, Weighted, quick};

type Cell = (u32, u32);

const CORNER: Cell = (0, 0);
/// Large enough for a search to expand several tied states at once.
const SQUARE: Field = Field { width: 300, height: 300 };
const MILLION: u32 = 1_000_000;

/// Cells that cost 1 to 3 to enter, from the left or from below. The goal is the far corner.
struct Field {
    width: u32,
    height: u32,
}

/// The cells of the first row all cost 1.
fn cost_to_enter((x, y): Cell) -> u32 {
    1 + (x * y * 7 + x * y * x / 5) % 3
}

impl Puzzle for Field {
    type State = Cell;
    type Move = ();

    fn successors(&self, &(x, y): &Cell, mut emit: impl FnMut((), Cell)) {
        if x + 1 < self.width {
            emit((), (x + 1, y));
        }
        if y + 1 < self.height {
            emit((), (x, y + 1));
        }
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        self.estimate(cell) == 0
    }
}

impl Weighted for Field {
    type Cost = u32;

    fn cost(&self, _: &Cell, _: &(), &to: &Cell) -> u32 {
        cost_to_enter(to)
    }

    fn estimate(&self, &(x, y): &Cell) -> u32 {
        (self.width - 1 - x) + (self.height - 1 - y)
    }
}

/// The least cost of each cell of the last row, worked out row by row.
fn costs_of_last_row(field: &Field) -> Vec<u32> {
    let mut row = vec![u32::MAX; field.width as usize];
    row[0] = 0;
    for y in 0..field.height {
        let mut left = u32::MAX;
        for (cost, x) in row.iter_mut().zip(0..) {
            if (x, y) != CORNER {
                let below = *cost;
                *cost = left.min(below) + cost_to_enter((x, y));
            }
            left = *cost;
        }
    }
    row
}

#[test]
fn a_search_that_takes_ties_together_finds_the_least_costs() {
    let last_row = costs_of_last_row(&SQUARE);
    let cheapest = Search::new().cheapest(&SQUARE, CORNER).unwrap();
    assert_eq!(cheapest.cost, last_row.last().copied());

    let table = Search::new().costs_from(&SQUARE, [CORNER]).unwrap();
    for (cost, x) in last_row.into_iter().zip(0..) {
        assert_eq!(table.get(&(x, SQUARE.height - 1)), Some(cost));
    }
}

#[test]
fn the_costs_within_a_depth_limit_are_exact() {
    let all = Search::new().costs_from(&SQUARE, [CORNER]).unwrap();
    let near = Search::new().max_depth(40).costs_from(&SQUARE, [CORNER]).unwrap();
    assert!(!near.is_complete());
    assert!(near.iter().count() > 100);
    for (cell, cost) in near.iter() {
        assert_eq!(all.get(cell), Some(cost));
    }
}

#[test]
fn each_limit_stops_a_search_with_costs() {
    let line = Field { width: 9999, height: 1 };
    let limits = [
        (Search::new().max_depth(9), Limit::Depth(9)),
        (Search::new().max_states(99), Limit::States(99)),
        (Search::new().max_memory(9999), Limit::Memory(9999)),
        (Search::new().timeout(Duration::ZERO), Limit::Time(Duration::ZERO)),
    ];
    for (search, limit) in limits {
        assert_eq!(search.cheapest(&SQUARE, CORNER).unwrap_err().limit(), limit);
        assert_eq!(search.cheapest_by_deepening(&line, CORNER).unwrap_err().limit(), limit);
    }
}

#[test]
fn a_path_of_a_million_steps_overflows_no_stack() {
    let line = Field { width: MILLION + 1, height: 1 };
    let search = Search::new();
    assert_eq!(search.cheapest(&line, CORNER).unwrap().cost, Some(MILLION));
    assert_eq!(search.cheapest_by_deepening(&line, CORNER).unwrap().cost, Some(MILLION));
}

#[test]
fn a_path_of_a_million_steps_overflows_no_stack_in_quick() {
    let steps = |&number: &u32| [(number.saturating_sub(1), 1), (number + 1, 1)];
    let estimate = |&number: &u32| MILLION.abs_diff(number);
    let is_goal = |&number: &u32| number == MILLION;

    let (_, cost) = quick::idastar(&0, steps, estimate, is_goal).unwrap();
    assert_eq!(cost, MILLION);

    let (paths, _) = quick::astar_bag(&0, steps, estimate, is_goal).unwrap();
    let lengths: Vec<usize> = paths.map(|path| path.len()).collect();
    assert_eq!(lengths, [MILLION as usize + 1]);
}

/// The start has so many dear `dead_ends` that a search makes its buckets just after them, at the cost of
/// the next state. Only then comes a cheap way to the goal, which is 3.
fn late_short_cut(dead_ends: u32, state: u32) -> Vec<(u32, u32)> {
    const GOAL: u32 = 3;
    match state {
        0 => (10..10 + dead_ends)
            .map(|end| (end, 1000))
            .chain([(1, 10), (GOAL, 10), (2, 1)])
            .collect(),
        2 => vec![(GOAL, 1)],
        _ => vec![],
    }
}

#[test]
fn a_new_bucket_does_not_tie_with_a_cheaper_state() {
    for dead_ends in [16_383, 65_535] {
        let next = |&state: &u32| late_short_cut(dead_ends, state);
        assert_eq!(quick::dijkstra(&0, next, |&state| state == 3), Some((vec![0, 2, 3], 2)));
        assert_eq!(quick::astar(&0, next, |_| 0, |&state| state == 3), Some((vec![0, 2, 3], 2)));
        assert!(quick::dijkstra_reach(&0, next).map(|item| item.total_cost).is_sorted());
    }
}
