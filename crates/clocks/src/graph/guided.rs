//! Looks for any solution under stops, always going on from the board that seems nearest to the goal.
//!
//! How far each clock is from its goal is a poor guide, since a move that mends one clock spoils
//! another. The guide here is how many moves it would take if their order did not matter. Where no stop
//! is in the way, that leads straight to the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Halt, Work};
use crate::linear::{LeastSquares, PRODUCT, change_of_move};
use crate::{Amounts, Puzzle, Rules};

/// The work of trying one move, and of keeping the board after it.
const TRY: Work = 600;
const KEEPING: Work = 3000;
/// What a board costs beside its values: its header, its step, and its places in the set and the heap.
const BOARD_BYTES: usize = 160;
/// Where moves go only forward, a count below 0 is as bad as this many times its size.
const BACKWARD_PENALTY: f64 = 4.0;
/// A goal that no counts reach is as bad as this many moves, for each step that the clocks miss it by.
const MISS_PENALTY: f64 = 1e6;
/// Estimates are rounded to this many parts of a move, so that equal ones are equal.
const PARTS: f64 = 256.0;

/// A board, and how it was reached.
struct Step {
    board: Rc<[u16]>,
    /// The index of the step before, and the move from it.
    origin: Option<(usize, u32)>,
}

struct Guide<'a> {
    rules: &'a Rules,
    pushes: &'a [Vec<(usize, i32)>],
    equations: LeastSquares,
}

/// The codes of some solution of `puzzle`; `None` if there is none, or the rules have no stops.
pub(crate) fn any_solution(
    puzzle: &Puzzle<'_>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<u32>>, Halt> {
    let rules = puzzle.rules();
    let Some(pushes) = rules.pushes() else { return Ok(None) };
    let equations = LeastSquares::new(pushes, rules.clocks(), budget)?;
    let guide = Guide { rules, pushes, equations };
    let goal = guide.nearest_goal(puzzle, budget)?;
    let savings = guide.savings(budget)?;

    let start: Rc<[u16]> = puzzle.start().into();
    let mut seen = FxHashSet::from_iter([Rc::clone(&start)]);
    let mut steps = vec![Step { board: start, origin: None }];
    // The least estimate first, and of equals the newest board.
    let mut open = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, index)) = open.pop() {
        let board = Rc::clone(&steps[index].board);
        if (0..board.len()).all(|clock| board[clock] == puzzle.goal(clock, &board)) {
            return Ok(Some(path_to(index, &steps)));
        }
        let counts = guide.equations.counts(&change(&board, &goal));
        let known = steps.len();
        let mut work = guide.work_of_counts();
        let mut next = board.to_vec();
        for code in rules.codes() {
            let made = rules.decode(code).expect("one of the rules' codes");
            next.copy_from_slice(&board);
            work += TRY + board.len() as Work * PRODUCT;
            if !rules.play(&mut next, made) || seen.contains(&next[..]) {
                continue;
            }
            let saved = &savings[made.number as usize - 1];
            let direction = f64::from(made.steps);
            let left = counts.iter().zip(saved).map(|(count, saved)| count - saved * direction);
            let estimate = (guide.estimate(left) * PARTS).round() as u64;
            open.push((Reverse(estimate), steps.len()));
            let board: Rc<[u16]> = next[..].into();
            seen.insert(Rc::clone(&board));
            steps.push(Step { board, origin: Some((index, code)) });
            work += KEEPING + counts.len() as Work * PRODUCT;
        }
        let new = steps.len() - known;
        budget.meter.hold(new * (BOARD_BYTES + size_of_val(&board[..])))?;
        budget.spend(new as u64, work)?;
    }
    Ok(None)
}

impl Guide<'_> {
    fn nearest_goal(&self, puzzle: &Puzzle<'_>, budget: &mut Budget<'_>) -> Result<Vec<u16>, Halt> {
        let mut nearest = (f64::INFINITY, puzzle.start().to_vec());
        for goal in puzzle.goals() {
            let mut missed = change(puzzle.start(), &goal);
            let counts = self.equations.counts(&missed);
            for (pushes, count) in self.pushes.iter().zip(&counts) {
                for &(clock, steps) in pushes {
                    missed[clock] -= f64::from(steps) * count;
                }
            }
            let miss: f64 = missed.iter().map(|steps| steps.abs()).sum();
            let distance = self.estimate(counts.into_iter()) + MISS_PENALTY * miss.round();
            if distance < nearest.0 {
                nearest = (distance, goal);
            }
            budget.spend(0, 2 * self.work_of_counts())?;
        }
        Ok(nearest.1)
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
        counts.map(|count| count.max(-count * backward)).sum()
    }

    fn work_of_counts(&self) -> Work {
        (self.rules.moves() * self.rules.clocks()) as Work * PRODUCT
    }
}

/// How far each clock must turn.
fn change(board: &[u16], goal: &[u16]) -> Vec<f64> {
    board.iter().zip(goal).map(|(&value, &goal)| f64::from(goal) - f64::from(value)).collect()
}

fn path_to(mut index: usize, steps: &[Step]) -> Vec<u32> {
    let mut codes = Vec::new();
    while let Some((before, code)) = steps[index].origin {
        codes.push(code);
        index = before;
    }
    codes.reverse();
    codes
}
