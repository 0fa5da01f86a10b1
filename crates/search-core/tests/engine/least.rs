//! The least cheapest path where there are very many ties, and the work that it takes.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use pathfinding::prelude::dijkstra_all;
use search_core::{Search, from_fn};

use crate::grid::{CORNER, Cell, Grid, Steps};
use crate::roads::{Roads, START};

struct Crossing {
    path: Option<Vec<Cell>>,
    expansions: usize,
}

fn cross(grid: &Grid, estimate: impl Fn(&Cell) -> u32 + Sync) -> Crossing {
    let expansions = AtomicUsize::new(0);
    let moves = |&cell: &Cell| {
        expansions.fetch_add(1, Ordering::Relaxed);
        grid.next(cell).into_iter().map(|(next, cost)| (cost, next))
    };
    let puzzle = from_fn(moves, |&cell| cell == grid.goal())
        .with_costs(|_, &cost, _| cost)
        .with_estimate(estimate);
    let outcome = Search::new().cheapest(&puzzle, CORNER).unwrap().outcome;
    Crossing {
        path: outcome.states().map(<[Cell]>::to_vec),
        expansions: expansions.load(Ordering::Relaxed),
    }
}

/// From each cell it takes the first step that wastes nothing, by what `pathfinding` says is left.
fn obvious_least_path(grid: &Grid) -> Option<Vec<Cell>> {
    let to_goal = dijkstra_all(&grid.goal(), |&cell| grid.before(cell));
    let mut left: HashMap<Cell, u32> =
        to_goal.into_iter().map(|(cell, (_, cost))| (cell, cost)).collect();
    left.insert(grid.goal(), 0);
    let mut path = vec![CORNER];
    let mut cell = CORNER;
    while cell != grid.goal() {
        let wanted = *left.get(&cell)?;
        (cell, _) = grid.next(cell).into_iter().find(|(next, cost)| left[next] + cost == wanted)?;
        path.push(cell);
    }
    Some(path)
}

#[test]
fn the_path_is_the_least_whatever_the_estimate() {
    for steps in [Steps::Level, Steps::Rough, Steps::Diagonal] {
        for (width, percent_of_walls) in [(20, 0), (30, 10), (40, 30), (110, 20)] {
            let grid = Grid { width, steps, percent_of_walls, seed: 3 };
            let least = obvious_least_path(&grid);
            let is_patchy = |&(x, y): &Cell| (x * 7 + y * 3) % 5 == 0;
            let inconsistent = |cell: &Cell| if is_patchy(cell) { grid.estimate(*cell) } else { 0 };
            assert_eq!(cross(&grid, |&cell| grid.estimate(cell)).path, least, "{grid:?}");
            assert_eq!(cross(&grid, inconsistent).path, least, "{grid:?}");
            assert_eq!(cross(&grid, |_| 0).path, least, "{grid:?}");
        }
    }
}

#[test]
fn an_open_grid_takes_one_expansion_a_step() {
    let grid = Grid::open(1000, Steps::Level);
    let Crossing { path, expansions } = cross(&grid, |&cell| grid.estimate(cell));
    let along_the_top = (0..1000).map(|x| (x, 0));
    let down_the_side = (1..1000).map(|y| (999, y));
    assert_eq!(path, Some(along_the_top.chain(down_the_side).collect()));
    assert_eq!(expansions, 1998);
}

#[test]
fn an_open_grid_takes_a_few_thousand_even_if_the_start_looks_too_near() {
    let grid = Grid::open(1000, Steps::Level);
    let crossing = cross(&grid, |&cell| if cell == CORNER { 0 } else { grid.estimate(cell) });
    assert_eq!(crossing.path.unwrap()[999], (999, 0));
    assert!(crossing.expansions < 6000, "{}", crossing.expansions);
}

#[test]
fn dead_ends_are_not_expanded_again() {
    let grid = Grid::open(200, Steps::Rough);
    let expansions = cross(&grid, |&cell| grid.estimate(cell)).expansions;
    assert!(expansions < 200 * 200 + 2000, "{expansions}");
}

#[test]
fn the_path_is_the_least_with_more_ties_than_states() {
    // A move sets one of twelve bits, in any order. The goal lacks the lowest.
    let set_a_bit = |&bits: &u16| (0..12).map(move |bit| (bit, bits | (1 << bit)));
    let cube = from_fn(set_a_bit, |&bits| bits == 0xffe).with_costs(|_, _, _| 1);
    let moves = Search::new().cheapest(&cube, 0).unwrap().outcome.into_moves();
    assert_eq!(moves, Some((1..12).collect()));
}

#[test]
fn an_estimate_that_is_too_high_still_gives_a_path_soon() {
    for steps in [Steps::Level, Steps::Rough, Steps::Diagonal] {
        let grid = Grid { width: 100, steps, percent_of_walls: 20, seed: 3 };
        let crossing = cross(&grid, |&cell| 5 * grid.estimate(cell));
        assert_eq!(crossing.path.unwrap().last(), Some(&grid.goal()));
        assert!(crossing.expansions < 100 * 100, "{steps:?}: {}", crossing.expansions);
    }
}

#[test]
fn an_inconsistent_estimate_does_not_multiply_the_work() {
    const RUNGS: u8 = 40;
    const GOAL: u8 = 99;
    const DIRECT: i64 = 1 << (RUNGS + 2);
    // A ladder leads nowhere. Each rung has a dear road and then a cheap one, so depth first there are 2⁴⁰
    // ever cheaper ways up. Its foot looks just as good as the direct road.
    let mut roads = vec![(START, 1, 1), (START, GOAL, DIRECT)];
    for rung in 1..=RUNGS {
        roads.push((rung, rung + 1, 1 + (1 << (RUNGS - rung))));
        roads.push((rung, rung + 1, 1));
    }
    let roads = Roads::new(&roads, &[GOAL]).with_estimates(vec![0, DIRECT - 1]);
    let search = Search::new().timeout(std::time::Duration::from_secs(60));
    assert_eq!(search.cheapest(&roads, START).unwrap().cost, Some(DIRECT));
}

#[test]
fn a_long_way_round_does_not_pass_the_depth_limit_if_a_short_one_ties() {
    let roads = Roads::new(&[(0, 2, 0), (0, 1, 0), (2, 1, 0)], &[9]);
    assert_eq!(Search::new().max_depth(1).cheapest(&roads, START).unwrap().cost, None);
}
