//! A random graph whose equal states may differ, as the mirror images of a board do, and its answers by
//! brute force.

use std::hash::{Hash, Hasher};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use search_core::{Predecessors, Puzzle, Weighted};

const FACINGS: u32 = 3;
const DEAREST_ROAD: u32 = 5;

/// Two spots are equal if their nodes are. The facing gives the moves other names, and another order.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Spot {
    pub(crate) node: usize,
    facing: u32,
}

pub(crate) const START: Spot = Spot::at(0);

impl Spot {
    pub(crate) const fn at(node: usize) -> Self {
        Self { node, facing: 0 }
    }

    pub(crate) fn is_identical(self, other: Self) -> bool {
        self.node == other.node && self.facing == other.facing
    }
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.node.hash(hasher);
    }
}

/// It can be played only from a spot with this facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    facing: u32,
    road: usize,
}

#[derive(Clone, Copy)]
struct Road {
    to: usize,
    cost: u32,
    turn: u32,
}

pub(crate) struct World {
    leaving: Vec<Vec<Road>>,
    /// For each node, those with a road to it, and what that costs.
    entering: Vec<Vec<(Spot, u32)>>,
    pub(crate) goal: Spot,
    /// They are low enough, but seldom consistent.
    estimates: Vec<u32>,
}

impl World {
    /// Without symmetry no road turns, so every spot faces as the start does.
    pub(crate) fn random(nodes: usize, roads: usize, has_symmetry: bool, seed: u64) -> Self {
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let mut below = |end: usize| rng.next_u32() as usize % end;
        let mut world = Self {
            leaving: vec![Vec::new(); nodes],
            entering: vec![Vec::new(); nodes],
            goal: Spot::at(below(nodes)),
            estimates: Vec::new(),
        };
        for _ in 0..roads {
            let from = below(nodes);
            let to = below(nodes);
            let cost = below(DEAREST_ROAD as usize + 1) as u32;
            let turn = if has_symmetry { below(FACINGS as usize) as u32 } else { 0 };
            world.leaving[from].push(Road { to, cost, turn });
            world.entering[to].push((Spot::at(from), cost));
        }
        let costs_left = world.relax(world.goal, usize::MAX, |spot| world.before(spot));
        for left in costs_left {
            let quarters = below(5) as u32;
            world.estimates.push(left.unwrap_or(DEAREST_ROAD) * quarters / 4);
        }
        world
    }

    pub(crate) fn nodes(&self) -> usize {
        self.leaving.len()
    }

    /// Where `step` leads, and its cost. It must be a move of that very `spot`.
    pub(crate) fn play(&self, spot: Spot, step: Step) -> (Spot, u32) {
        assert_eq!(step.facing, spot.facing, "{step:?} cannot be played from {spot:?}");
        let Road { to, cost, turn } = self.leaving[spot.node][step.road];
        (Spot { node: to, facing: (spot.facing + turn) % FACINGS }, cost)
    }

    fn steps(&self, Spot { node, facing }: Spot) -> impl Iterator<Item = Step> {
        let roads = self.leaving[node].len();
        (0..roads).map(move |place| Step { facing, road: (place + facing as usize) % roads })
    }

    pub(crate) fn after(&self, spot: Spot) -> Vec<(Spot, u32)> {
        self.steps(spot).map(|step| self.play(spot, step)).collect()
    }

    pub(crate) fn before(&self, spot: Spot) -> Vec<(Spot, u32)> {
        self.entering[spot.node].clone()
    }

    /// The least cost of each node from the start, by at most so many `moves`.
    pub(crate) fn costs_within(&self, moves: usize) -> Vec<Option<u32>> {
        self.relax(START, moves, |spot| self.after(spot))
    }

    /// The fewest moves to each node from the start.
    pub(crate) fn depths(&self) -> Vec<Option<u32>> {
        let at_unit_cost = |(next, _)| (next, 1);
        self.relax(START, usize::MAX, |spot| self.after(spot).into_iter().map(at_unit_cost))
    }

    /// Bellman-Ford, in which each round allows one more move.
    fn relax<Roads: IntoIterator<Item = (Spot, u32)>>(
        &self,
        from: Spot,
        rounds: usize,
        roads_from: impl Fn(Spot) -> Roads,
    ) -> Vec<Option<u32>> {
        let mut costs = vec![None; self.nodes()];
        costs[from.node] = Some(0);
        let mut improved = vec![(from.node, 0)];
        for _ in 0..rounds {
            for (node, cost) in std::mem::take(&mut improved) {
                for (next, more) in roads_from(Spot::at(node)) {
                    if costs[next.node].is_none_or(|known| cost + more < known) {
                        costs[next.node] = Some(cost + more);
                        improved.push((next.node, cost + more));
                    }
                }
            }
            if improved.is_empty() {
                break;
            }
        }
        costs
    }
}

impl Puzzle for World {
    type State = Spot;
    type Move = Step;

    fn successors(&self, &spot: &Spot, mut emit: impl FnMut(Step, Spot)) {
        for step in self.steps(spot) {
            let (next, _) = self.play(spot, step);
            emit(step, next);
        }
    }

    fn is_goal(&self, spot: &Spot) -> bool {
        *spot == self.goal
    }
}

impl Predecessors for World {
    fn predecessors(&self, spot: &Spot, mut emit: impl FnMut(Spot)) {
        for &(before, _) in &self.entering[spot.node] {
            emit(before);
        }
    }
}

impl Weighted for World {
    type Cost = u32;

    fn cost(&self, &spot: &Spot, &step: &Step, _: &Spot) -> u32 {
        let (_, cost) = self.play(spot, step);
        cost
    }

    fn estimate(&self, spot: &Spot) -> u32 {
        self.estimates[spot.node]
    }
}
