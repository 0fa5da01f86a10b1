//! The argument for rules under which every board has one solution: a formula for each move.
//!
//! Solutions add up as boards do. So the solutions of the boards with one clock a step out give the
//! weight of each clock in each move's count.

use clocks::{Method, Solver};
use puzzle_cli::Failure;

use crate::cli::answers::unsolved;
use crate::cli::input::Given;
use crate::cli::notation::net_steps;

/// One move's count, such as `A + 3B = 7`.
struct Formula {
    name: String,
    sum: String,
    total: i64,
}

/// The lines of the argument.
pub(super) fn lines(given: &Given, solver: &mut Solver<'_>) -> Result<Vec<String>, Failure> {
    let rules = &given.setting.rules;
    let turn = i64::from(rules.full_turn());
    let past = steps_past_goal(given);
    let values: Vec<String> = past
        .iter()
        .enumerate()
        .map(|(clock, steps)| format!("{}={steps}", letter(clock)))
        .collect();
    let mut lines = vec![
        format!("Each clock is this many steps past its goal: {}", values.join(" ")),
        format!("There is one solution. Each move's count is a sum of those, modulo {turn}:"),
    ];

    let solutions = one_step_solutions(given, solver)?;
    let mut formulas = Vec::new();
    for index in 0..rules.moves() {
        let weights = solutions.iter().map(|counts| i64::from(counts[index]).rem_euclid(turn));
        formulas.push(Formula::new(rules.name_of(index as u32 + 1), weights, &past));
    }
    let widest = formulas.iter().map(Formula::width).max().unwrap_or(0);
    for Formula { name, sum, total } in formulas {
        let width = widest - name.chars().count();
        lines.push(format!("  move {name}: {sum:width$} = {total:>2}, so {}", total % turn));
    }
    Ok(lines)
}

impl Formula {
    fn new(name: String, weights: impl Iterator<Item = i64>, past: &[u16]) -> Self {
        let mut terms = Vec::new();
        let mut total = 0;
        for (clock, weight) in weights.enumerate() {
            total += weight * i64::from(past[clock]);
            match weight {
                0 => {}
                1 => terms.push(letter(clock).to_string()),
                _ => terms.push(format!("{weight}{}", letter(clock))),
            }
        }
        Self { name, sum: terms.join(" + "), total }
    }

    fn width(&self) -> usize {
        self.name.chars().count() + self.sum.len()
    }
}

fn steps_past_goal(given: &Given) -> Vec<u16> {
    let goal = given.setting.solved_board();
    let sizes = given.setting.rules.sizes();
    let past = |clock: usize| (given.start[clock] + sizes[clock] - goal[clock]) % sizes[clock];
    (0..sizes.len()).map(past).collect()
}

/// For each clock, the count of each move that solves the board with only that clock a step out.
fn one_step_solutions(given: &Given, solver: &mut Solver<'_>) -> Result<Vec<Vec<i32>>, Failure> {
    let rules = &given.setting.rules;
    let mut solutions = Vec::new();
    for clock in 0..rules.clocks() {
        let mut board = given.setting.solved_board();
        board[clock] = (board[clock] + 1) % rules.sizes()[clock];
        let answer = solver.solve(&given.setting.puzzle(&board), Method::Auto).map_err(unsolved)?;
        solutions.push(net_steps(answer.moves().unwrap_or_default(), rules));
    }
    Ok(solutions)
}

fn letter(clock: usize) -> char {
    char::from(b'A' + clock as u8)
}
