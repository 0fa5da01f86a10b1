//! Greedy best-first search for any solution under stops: it goes on from the board that seems nearest to the goal.
//!
//! How far each clock is from its goal is a poor heuristic, since a move that mends one clock spoils
//! another. The heuristic here is how many moves it would take if their order did not matter. Where no stop
//! is in the way, that leads straight to the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Halt, Work};
use crate::linear::{LeastSquares, WORK_OF_PRODUCT, change_of_move};
use crate::{Amounts, Move, Puzzle, Rules};

/// The work of trying one move, and of keeping the board after it.
const WORK_OF_TRY: Work = 600;
const WORK_OF_KEEPING: Work = 3000;
/// What a board costs beside its values: its header, its step, and its places in the set and the heap.
const BOARD_BYTES: usize = 160;
/// Where moves go only forward, a count below 0 is as bad as this many times its size.
const BACKWARD_PENALTY: f64 = 4.0;
/// A goal that no counts reach is as bad as this many moves, for each step that the clocks miss it by.
const MISS_PENALTY: f64 = 1e6;
/// Estimates are rounded to this many parts of a move, so that equal ones are equal.
const PARTS_OF_MOVE: f64 = 256.0;

/// A board, and how it was reached.
struct Node {
    board: Rc<[u16]>,
    /// `None` for the start.
    origin: Option<Origin>,
}

#[derive(Clone, Copy)]
struct Origin {
    /// The index of the node before.
    parent: usize,
    /// The move from it.
    code: u32,
}

/// A node whose moves have not been tried. The greatest is taken first: the one with the least estimate,
/// and of equals the newest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimate: Reverse<u64>,
    node: usize,
}

/// Estimates distances, by equations that ignore the stops.
struct Heuristic<'a> {
    rules: &'a Rules,
    pushes: &'a [Vec<(usize, i32)>],
    equations: LeastSquares,
}

struct GreedySearch<'a> {
    heuristic: Heuristic<'a>,
    /// The goal that it steers for. It accepts any other that it comes across.
    goal: Vec<u16>,
    /// For each move, what one step of it takes off each count.
    savings: Vec<Vec<f64>>,
    nodes: Vec<Node>,
    seen: FxHashSet<Rc<[u16]>>,
    candidates: BinaryHeap<Candidate>,
}

/// The codes of some solution of `puzzle`; `None` if there is none, or the rules have no stops.
pub(crate) fn any_solution(
    puzzle: &Puzzle<'_>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<u32>>, Halt> {
    let rules = puzzle.rules();
    let Some(pushes) = rules.pushes() else { return Ok(None) };
    let equations = LeastSquares::new(pushes, rules.clocks(), budget)?;
    let heuristic = Heuristic { rules, pushes, equations };

    let mut search = GreedySearch::new(heuristic, puzzle, budget)?;
    while let Some(Candidate { node, .. }) = search.candidates.pop() {
        if is_goal(puzzle, &search.nodes[node].board) {
            return Ok(Some(search.path_to(node)));
        }
        search.expand(node, budget)?;
    }
    Ok(None)
}

impl<'a> GreedySearch<'a> {
    fn new(
        heuristic: Heuristic<'a>,
        puzzle: &Puzzle<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Halt> {
        let goal = heuristic.nearest_goal(puzzle, budget)?;
        let savings = heuristic.savings(budget)?;
        let mut search = Self {
            heuristic,
            goal,
            savings,
            nodes: Vec::new(),
            seen: FxHashSet::default(),
            candidates: BinaryHeap::new(),
        };
        search.add(puzzle.start(), None, 0);
        Ok(search)
    }

    fn add(&mut self, board: &[u16], origin: Option<Origin>, estimate: u64) {
        let board: Rc<[u16]> = board.into();
        self.candidates.push(Candidate { estimate: Reverse(estimate), node: self.nodes.len() });
        self.seen.insert(Rc::clone(&board));
        self.nodes.push(Node { board, origin });
    }

    /// Adds each new board that one move leads to from the node `parent`.
    fn expand(&mut self, parent: usize, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let rules = self.heuristic.rules;
        let board = Rc::clone(&self.nodes[parent].board);
        let counts = self.heuristic.equations.counts(&change(&board, &self.goal));
        let mut work = self.heuristic.work_of_counts();
        let mut new_boards = 0;
        let mut next = board.to_vec();
        for code in rules.codes() {
            let made = rules.decode(code).expect("one of the rules' codes");
            next.copy_from_slice(&board);
            work += WORK_OF_TRY + board.len() as Work * WORK_OF_PRODUCT;
            if !rules.play(&mut next, made) || self.seen.contains(&next[..]) {
                continue;
            }
            let estimate = self.estimate_after(made, &counts);
            self.add(&next, Some(Origin { parent, code }), estimate);
            new_boards += 1;
            work += WORK_OF_KEEPING + counts.len() as Work * WORK_OF_PRODUCT;
        }
        budget.meter.hold(new_boards * (BOARD_BYTES + size_of_val(&board[..])))?;
        budget.spend(new_boards as u64, work)
    }

    /// The estimate, in parts of a move, once a move is `made` on a board that needed these `counts`.
    fn estimate_after(&self, made: Move, counts: &[f64]) -> u64 {
        let saved = &self.savings[made.number as usize - 1];
        let steps = f64::from(made.steps);
        let left = counts.iter().zip(saved).map(|(count, saved)| count - saved * steps);
        (self.heuristic.estimate(left) * PARTS_OF_MOVE).round() as u64
    }

    fn path_to(&self, mut node: usize) -> Vec<u32> {
        let mut codes = Vec::new();
        while let Some(Origin { parent, code }) = self.nodes[node].origin {
            codes.push(code);
            node = parent;
        }
        codes.reverse();
        codes
    }
}

impl Heuristic<'_> {
    fn nearest_goal(&self, puzzle: &Puzzle<'_>, budget: &mut Budget<'_>) -> Result<Vec<u16>, Halt> {
        let mut nearest = puzzle.start().to_vec();
        let mut least_distance = f64::INFINITY;
        for goal in puzzle.goals() {
            let distance = self.distance(puzzle.start(), &goal);
            if distance < least_distance {
                least_distance = distance;
                nearest = goal;
            }
            budget.spend(0, 2 * self.work_of_counts())?;
        }
        Ok(nearest)
    }

    /// The moves that the equations ask for, and a penalty if even those counts miss the goal.
    fn distance(&self, board: &[u16], goal: &[u16]) -> f64 {
        let mut left_to_turn = change(board, goal);
        let counts = self.equations.counts(&left_to_turn);
        for (pushes, count) in self.pushes.iter().zip(&counts) {
            for &(clock, steps) in pushes {
                left_to_turn[clock] -= f64::from(steps) * count;
            }
        }
        let miss: f64 = left_to_turn.iter().map(|steps| steps.abs()).sum();
        self.estimate(counts.into_iter()) + MISS_PENALTY * miss.round()
    }

    /// For each move, what one step of it takes off each count.
    fn savings(&self, budget: &mut Budget<'_>) -> Result<Vec<Vec<f64>>, Halt> {
        budget.meter.hold(self.pushes.len().pow(2) * size_of::<f64>())?;
        let mut savings = Vec::new();
        for pushes in self.pushes {
            let turns = change_of_move(pushes, self.rules.clocks());
            savings.push(self.equations.counts(&turns));
            budget.spend(0, self.work_of_counts())?;
        }
        Ok(savings)
    }

    /// How many moves these net `counts` come to.
    fn estimate(&self, counts: impl Iterator<Item = f64>) -> f64 {
        let backward =
            if self.rules.amounts() == Amounts::Forward { BACKWARD_PENALTY } else { 1.0 };
        // The first of the two is the larger for a count above 0, and the second for one below.
        counts.map(|count| f64::max(count, -count * backward)).sum()
    }

    fn work_of_counts(&self) -> Work {
        (self.rules.moves() * self.rules.clocks()) as Work * WORK_OF_PRODUCT
    }
}

/// How far each clock must turn.
fn change(board: &[u16], goal: &[u16]) -> Vec<f64> {
    board.iter().zip(goal).map(|(&value, &goal)| f64::from(goal) - f64::from(value)).collect()
}

fn is_goal(puzzle: &Puzzle<'_>, board: &[u16]) -> bool {
    (0..board.len()).all(|clock| board[clock] == puzzle.goal(clock, board))
}
