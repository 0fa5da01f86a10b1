//! Costs that are no whole numbers: floats, bare or wrapped, and durations.

use std::f64::consts::SQRT_2;
use std::time::Duration;

use search_core::{Search, audit_estimates, from_fn, quick};

use crate::grid::{CORNER, Cell, Grid, Steps};

/// Large enough for every search to go on from its heap to bands.
const LARGE: Grid = Grid::open(300, Steps::Rough);

/// The least cost of the goal by `pathfinding`, if each cost is priced as a whole number.
fn least_cost(price: impl Fn(u32) -> u64) -> u64 {
    let next = |&cell: &Cell| LARGE.next(cell).into_iter().map(|(next, cost)| (next, price(cost)));
    let (_, cost) =
        pathfinding::prelude::dijkstra(&CORNER, next, |&cell| cell == LARGE.goal()).unwrap();
    cost
}

/// The prices are in 1,024ths, so their sums are exact as floats.
fn assert_floats_are_exact(price: impl Fn(u32) -> u64 + Copy + Sync) {
    let least = least_cost(price) as f64 / 1024.0;
    let next = |&cell: &Cell| {
        LARGE.next(cell).into_iter().map(move |(next, cost)| (next, price(cost) as f64 / 1024.0))
    };
    let estimate = |&cell: &Cell| f64::from(LARGE.estimate(cell));
    let is_goal = |&cell: &Cell| cell == LARGE.goal();

    let mut expansions = 0;
    let counted = |cell: &Cell| {
        expansions += 1;
        next(cell)
    };
    assert_eq!(quick::astar(&CORNER, counted, estimate, is_goal).unwrap().1, least);
    assert!(expansions < 300 * 300 * 21 / 20, "{expansions}");

    let reached: Vec<_> = quick::dijkstra_reach(&CORNER, next).collect();
    assert_eq!(reached.len(), 300 * 300);
    assert!(reached.is_sorted_by(|a, b| a.total_cost <= b.total_cost));
    assert_eq!(reached.iter().find(|item| is_goal(&item.node)).unwrap().total_cost, least);

    let puzzle = from_fn(|cell: &Cell| next(cell).map(|(next, cost)| (cost, next)), is_goal)
        .with_costs(|_, &cost, _| cost)
        .with_estimate(estimate);
    assert_eq!(Search::new().cheapest(&puzzle, CORNER).unwrap().cost, Some(least));
}

#[test]
fn a_large_search_with_fractions_finds_the_least_cost() {
    assert_floats_are_exact(|cost| (f64::from(cost).sqrt() * 1024.0) as u64);
}

#[test]
fn so_does_one_whose_steps_differ_vastly() {
    assert_floats_are_exact(|cost| if cost > 6 { 1 << 30 } else { 1024 + 77 * u64::from(cost) });
}

#[test]
fn a_duration_is_a_cost() {
    let next = |&cell: &Cell| {
        let next = LARGE.next(cell).into_iter();
        next.map(|(next, cost)| (next, Duration::from_millis(cost.into())))
    };
    let (_, time) = quick::dijkstra(&CORNER, next, |&cell| cell == LARGE.goal()).unwrap();
    assert_eq!(time, Duration::from_millis(least_cost(u64::from)));

    let for_ever = || quick::dijkstra(&0, |&n| [(n + 1, Duration::MAX)], |&n| n == 2);
    assert!(crate::panic_of(for_ever).contains("too large"));
}

#[cfg(feature = "ordered-float")]
mod wrapped {
    use ordered_float::{NotNan, OrderedFloat};
    use search_core::{Limit, Search, from_fn, quick};

    #[test]
    #[should_panic = "negative or NaN"]
    fn a_wrapped_nan_is_a_panic_in_quick() {
        quick::dijkstra(&0, |&n| [(n + 1, OrderedFloat(f64::NAN))], |&n| n == 1);
    }

    #[test]
    fn a_wrapped_nan_is_an_error_in_a_search() {
        for (cost, estimate) in [(f32::NAN, 0.0), (1.0, f32::NAN), (-1.0, 0.0)] {
            let line = from_fn(|&n: &u8| [((), n + 1)], |&n| n == 2)
                .with_costs(|_, _, _| OrderedFloat(cost))
                .with_estimate(|_| OrderedFloat(estimate));
            assert_eq!(Search::new().cheapest(&line, 0).unwrap_err().limit(), Limit::InvalidCost);
        }
    }

    #[test]
    fn an_infinite_cost_is_no_path() {
        let wall = NotNan::new(f64::INFINITY).unwrap();
        assert_eq!(quick::dijkstra(&0, |&n| [(n + 1, wall)], |&n| n == 1), None);
    }
}

/// Audits an open grid whose steps cost 1 and √2, with the octile distance times `factor`.
fn audit_octile(factor: f64) -> Result<(), search_core::FalseClaim> {
    let grid = Grid::open(60, Steps::Diagonal);
    let octile = |&(x, y): &Cell| {
        let longer = f64::from(59 - x.min(y));
        let shorter = f64::from(59 - x.max(y));
        factor * (longer + (SQRT_2 - 1.0) * shorter)
    };
    let moves = |&cell: &Cell| grid.next(cell).into_iter().map(|(next, cost)| (cost, next));
    let puzzle = from_fn(moves, |&cell| cell == grid.goal())
        .with_costs(|_, &cost, _| if cost == 10 { 1.0 } else { SQRT_2 })
        .with_estimate(octile);
    audit_estimates(&puzzle, CORNER, 10_000)
}

#[test]
fn rounding_is_no_false_claim() {
    audit_octile(1.0).unwrap();
}

#[test]
fn a_billionth_too_much_is_one() {
    assert!(!audit_octile(1.0 + 1e-9).unwrap_err().is_undecided());
}

#[test]
fn vast_penalties_do_not_send_astar_down_an_endless_tree() {
    let mut expansions = 0;
    // A state is its depth and its number. Two children of each are cheap, and two are all but forbidden.
    let children = |&(depth, number): &(u32, u64)| {
        expansions += 1;
        assert!(expansions < 200_000);
        let costs = [1.0, 1.0, 1e9, 1e9].into_iter().zip(0..);
        costs.map(move |(cost, child)| ((depth + 1, number.wrapping_mul(4) + child), cost))
    };
    let (_, cost) = quick::astar(&(0, 0), children, |_| 0.0, |&state| state == (16, 0)).unwrap();
    assert_eq!(cost, 16.0);
}
