//! Many queries of one `Finder`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use search_core::Cost;
use search_core::quick::{self, Finder, Progress};

use crate::grid::{CORNER, Cell, Grid, Steps};

const WIDTH: i32 = 40;

fn finder<C: Cost>() -> Finder<Cell, C> {
    Finder::new((WIDTH * WIDTH) as usize, |&(x, y)| (y * WIDTH + x) as usize)
}

prop_compose! {
    fn grids()(
        steps in prop::sample::select(&[Steps::Level, Steps::Rough, Steps::Diagonal][..]),
        percent_of_walls in 0..40u64,
        seed in 0..1000u64,
    ) -> Grid {
        Grid { width: WIDTH, steps, percent_of_walls, seed }
    }
}

prop_compose! {
    /// A map, a start, and how many states a frame has time for.
    fn queries()(grid in grids(), start in (0..WIDTH, 0..WIDTH), frame in 1..200usize) -> (Grid, Cell, usize) {
        (grid, start, frame)
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn a_query_gives_one_path_whatever_came_before_and_however_it_is_spread(
        queries in prop::collection::vec(queries(), 5),
    ) {
        assert_queries(&queries, |cost| cost);
        // These totals lie too far apart for the buckets.
        assert_queries(&queries, |cost| u64::from(cost) * 100_003);
        // Eighths are exact in floats, and are no whole numbers.
        assert_queries(&queries, |cost| f64::from(cost) / 8.0);
    }
}

fn assert_queries<C: Cost + std::fmt::Debug>(queries: &[(Grid, Cell, usize)], scale: fn(u32) -> C) {
    let mut used = finder();
    for &(grid, start, frame) in queries {
        let next = |&cell: &Cell| grid.next(cell).into_iter().map(|(to, cost)| (to, scale(cost)));
        let estimate = |&cell: &Cell| scale(grid.estimate(cell));
        let is_goal = |&cell: &Cell| cell == grid.goal();

        let found = finder().astar(&start, next, estimate, is_goal);
        let cost_of = |found: Option<(Vec<Cell>, C)>| found.map(|(_, cost)| cost);
        let least = cost_of(quick::astar(&start, next, estimate, is_goal));
        assert_eq!(cost_of(found.clone()), least);
        assert_eq!(cost_of(used.dijkstra(&start, next, is_goal)), least);
        assert_eq!(used.astar(&start, next, estimate, is_goal), found);

        // This query is given up.
        used.begin(&CORNER);
        let _ = used.advance(frame, next, estimate, is_goal);

        used.begin(&start);
        let spread = loop {
            match used.advance(frame, next, estimate, is_goal) {
                Progress::Searching => {}
                Progress::Found(path, cost) => break Some((path, cost)),
                Progress::NoPath => break None,
            }
        };
        assert_eq!(spread, found);
    }
}

/// Ten numbers, of which each leads to the next for 2.
fn line() -> Finder<usize, u32> {
    Finder::new(10, |&number| number)
}

fn onward(&number: &usize) -> [(usize, u32); 1] {
    [(number + 1, 2)]
}

fn assert_still_right(line: &mut Finder<usize, u32>) {
    assert_eq!(line.dijkstra(&1, onward, |&number| number == 3), Some((vec![1, 2, 3], 4)));
}

#[test]
fn a_frame_expands_no_more_states_than_it_is_given() {
    let mut line = line();
    assert_eq!(line.best_so_far(), None);
    line.begin(&0);
    assert_eq!(line.best_so_far(), Some((vec![0], 0)));

    let estimate = |&number: &usize| 2 * (5 - number as u32);
    let is_goal = |&number: &usize| number == 5;
    assert_eq!(line.advance(3, onward, estimate, is_goal), Progress::Searching);
    assert_eq!(line.best_so_far(), Some((vec![0, 1, 2, 3], 6)));

    let found = Progress::Found(vec![0, 1, 2, 3, 4, 5], 10);
    assert_eq!(line.advance(3, onward, estimate, is_goal), found);
    assert_eq!(line.advance(0, onward, estimate, is_goal), found);
}

#[test]
fn with_no_path_the_best_one_leads_nearest() {
    let mut line = line();
    let up_to_a_wall = |&number: &usize| (number < 2).then_some((number + 1, 2));
    assert_eq!(line.astar(&0, up_to_a_wall, |&number| 9 - number as u32, |_| false), None);
    assert_eq!(line.best_so_far(), Some((vec![0, 1, 2], 4)));
}

#[test]
fn an_index_out_of_range_is_named_with_the_size() {
    let mut line = line();
    for (start, index) in [(8, 10), (77, 77)] {
        let message = crate::panic_of(|| line.dijkstra(&start, onward, |_| false));
        let expected = format!("the index of a state is {index}, but the size of the finder is 10");
        assert_eq!(message, expected);
        assert_still_right(&mut line);
    }
}

#[test]
fn the_query_after_a_panic_in_a_closure_is_right() {
    let mut line = line();
    let fails_at_two = |&number: &usize| if number == 2 { panic!("on purpose") } else { 0 };
    let query = AssertUnwindSafe(|| line.astar(&0, onward, fails_at_two, |_| false));
    assert!(catch_unwind(query).is_err());

    assert_eq!(line.best_so_far(), None);
    let message = crate::panic_of(|| line.advance(1, onward, |_| 0, |_| false));
    assert_eq!(message, "no query is under way: call `begin` first");
    assert_still_right(&mut line);
}
