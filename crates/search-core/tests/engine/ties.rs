//! Paths that tie: through rounding, through moves that cost nothing, and through states that are alike.

use std::f64::consts::SQRT_2;
use std::hash::{Hash, Hasher};

use search_core::{Search, Weighted, from_fn, quick};

use crate::grid::{CORNER, Cell};

/// Steps to the right cost 1, and steps up the diagonal √2.
fn slope(goal: Cell) -> impl Weighted<State = Cell, Move = char, Cost = f64> {
    let steps = |&(x, y): &Cell| [('→', (x + 1, y)), ('↗', (x + 1, y + 1))];
    from_fn(steps, move |&cell| cell == goal)
        .with_costs(|_, &step, _| if step == '→' { 1.0 } else { SQRT_2 })
}

#[test]
fn sums_that_differ_only_by_rounding_tie() {
    let slope = slope((20, 10));
    let paths = Search::new().cheapest_paths(&slope, CORNER).unwrap();
    // Any 10 of the 20 steps may be the diagonal ones.
    assert_eq!(paths.count(), 184_756u32.into());

    let least = [['→'; 10], ['↗'; 10]].concat();
    assert_eq!(Search::new().cheapest(&slope, CORNER).unwrap().outcome.moves().unwrap(), least);
    assert_eq!(paths.iter().next().unwrap(), least);
}

#[test]
fn sums_that_differ_by_more_than_rounding_do_not_tie() {
    let two_ways = from_fn(|_: &u8| [(1.000_000_000_001, 1), (1.0, 1)], |&n| n == 1)
        .with_costs(|_, &cost: &f64, _| cost);
    let paths = Search::new().cheapest_paths(&two_ways, 0).unwrap();
    assert_eq!(paths.iter().collect::<Vec<_>>(), [[1.0]]);
}

#[test]
fn the_cost_of_a_path_is_a_limit_that_it_keeps_to() {
    for goal in (1..20).flat_map(|x| (0..=x).map(move |y| (x, y))) {
        let slope = slope(goal);
        let cost = Search::new().cheapest(&slope, CORNER).unwrap().cost.unwrap();
        let search = Search::new().max_cost(cost);
        assert!(search.cheapest(&slope, CORNER).is_ok(), "{goal:?}");
        assert!(search.cheapest_paths(&slope, CORNER).is_ok(), "{goal:?}");
        assert!(search.costs_from(&slope, [CORNER]).unwrap().get(&goal).is_some(), "{goal:?}");
    }
}

/// A room of 7×7 cells whose steps cost nothing. Its one exit is at the corner.
fn free_room(&(x, y): &Cell) -> Vec<(Cell, u32)> {
    let mut steps = vec![((x + 1, y), 0), ((x, y + 1), 0), ((x - 1, y), 0), ((x, y - 1), 0)];
    steps.retain(|((x, y), _)| (0..7).contains(x) && (0..7).contains(y));
    if (x, y) == CORNER {
        steps.push((EXIT, 1));
    }
    steps
}

const EXIT: Cell = (-9, -9);

#[test]
fn a_room_of_free_steps_is_not_walked_in_every_way() {
    let found = quick::astar_bag_collect(&CORNER, free_room, |_| 0, |&cell| cell == EXIT);
    assert_eq!(found, Some((vec![vec![CORNER, EXIT]], 1)));

    let moves = |cell: &Cell| free_room(cell).into_iter().map(|(to, cost)| (cost, to));
    let room = from_fn(moves, |&cell| cell == EXIT).with_costs(|_, &cost, _| cost);
    let paths = Search::new().cheapest_paths(&room, CORNER).unwrap();
    assert_eq!(paths.count(), 1u8.into());
    assert_eq!(paths.iter().collect::<Vec<_>>(), [[1]]);
}

/// It does not matter which heap is which.
#[derive(Clone, Copy, Debug, Eq)]
struct Heaps([u8; 2]);

/// Which heap, and how many are taken from it.
type Take = (usize, u8);

impl Heaps {
    fn sorted(mut self) -> [u8; 2] {
        self.0.sort_unstable();
        self.0
    }

    fn after(mut self, (heap, count): Take) -> Option<Self> {
        self.0[heap] = self.0[heap].checked_sub(count)?;
        Some(self)
    }
}

impl PartialEq for Heaps {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl Hash for Heaps {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted().hash(hasher);
    }
}

#[test]
fn states_that_are_alike_give_the_very_paths_of_states_that_are_not() {
    const TAKES: [Take; 4] = [(0, 1), (1, 1), (0, 3), (1, 3)];
    let takes =
        |heaps: Heaps| TAKES.into_iter().filter_map(move |take| Some((take, heaps.after(take)?)));
    let alike = from_fn(|&heaps| takes(heaps), |heaps| heaps.0 == [0, 0]).with_costs(|_, _, _| 1);
    let apart = from_fn(
        |&sizes| takes(Heaps(sizes)).map(|(take, heaps)| (take, heaps.0)),
        |&sizes| sizes == [0, 0],
    );

    let search = Search::new();
    for sizes in (0..8).flat_map(|a| (0..8).map(move |b| [a, b])) {
        let expected: Vec<_> = search.shortest_paths(&apart, [sizes]).unwrap().iter().collect();
        let start = Heaps(sizes);
        assert!(search.shortest_paths(&alike, [start]).unwrap().iter().eq(expected.clone()));
        assert!(search.cheapest_paths(&alike, start).unwrap().iter().eq(expected.clone()));
        assert_eq!(search.cheapest(&alike, start).unwrap().outcome.moves().unwrap(), expected[0]);
    }
}
