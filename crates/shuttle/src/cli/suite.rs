//! The tests that `generate` writes and `judge` runs: values of N, or boards of tiles.

use puzzle_cli::Failure;
use puzzle_cli::generate::{Dice, Test};
use puzzle_cli::limits::LimitFlags;
use shuttle::{Game, Method, Tray};

use super::input::Setting;
use super::method::unsolved;
use super::scramble;

/// The most pieces a side in the judge's own tests.
const LARGEST: usize = 12;
/// Other jumps take a search, which stays quick up to this many pieces a side.
const LARGEST_SEARCHED: usize = 8;
/// A test's answer is held in memory, so it may have at most two to this power moves.
const MOST_MOVES_LOG: u32 = 24;

/// The tests of tiles are so many random moves from the goal. The first has an empty answer, and the last
/// needs an estimate on any large board.
const WALKS: [usize; 10] = [0, 1, 2, 5, 10, 15, 20, 25, 30, 40];

/// A test, and the game that it is of.
pub(super) struct Case {
    pub(super) test: Test,
    pub(super) game: Game,
}

/// The tests of `setting`, the easiest first.
pub(super) fn of(
    setting: &Setting,
    limits: &LimitFlags,
    dice: &mut Dice,
) -> Result<Vec<Case>, Failure> {
    let cases = match setting.preset {
        Some(preset) => walks(setting, setting.goal_of_tiles(preset), limits, dice)?,
        None => every_size(setting, limits)?,
    };
    if cases.is_empty() {
        return Err(none_solvable());
    }
    Ok(cases)
}

/// One input that has a solution.
pub(super) fn random_input(
    setting: &Setting,
    limits: &LimitFlags,
    dice: &mut Dice,
) -> Result<String, Failure> {
    if let Some(preset) = setting.preset {
        let solved = setting.starting_at(setting.goal_of_tiles(preset))?;
        return Ok(scramble::written(&scramble::shuffled(&solved, dice)));
    }
    let mut sizes = sizes(setting);
    dice.shuffle(&mut sizes);
    for size in sizes {
        if let Some(case) = of_size(size, setting, limits)? {
            return Ok(case.test.input);
        }
    }
    Err(none_solvable())
}

fn walks(
    setting: &Setting,
    goal: Tray,
    limits: &LimitFlags,
    dice: &mut Dice,
) -> Result<Vec<Case>, Failure> {
    let solved = setting.starting_at(goal)?;
    let mut cases = Vec::new();
    for moves in WALKS {
        let board = scramble::walked(&solved, moves, dice);
        let input = scramble::written(&board);
        cases.extend(case(setting.starting_at(board)?, format!("walk{moves}"), input, limits)?);
    }
    Ok(cases)
}

/// Every size that can be solved, smallest first. Each usual mistake shows at some size: a move too many
/// at 1, lines that are not wrapped at 4, an extra newline after a full last line at 8, and a search with
/// no pruning near 12.
fn every_size(setting: &Setting, limits: &LimitFlags) -> Result<Vec<Case>, Failure> {
    let mut cases = Vec::new();
    for size in sizes(setting) {
        cases.extend(of_size(size, setting, limits)?);
    }
    Ok(cases)
}

fn sizes(setting: &Setting) -> Vec<usize> {
    // Only one size fits a given goal.
    if let Some(white) = setting.white_in_goal() {
        return vec![white];
    }
    let needs_search = !setting.rules.has_classic_jumps() || setting.has_other_board();
    let largest = if needs_search { LARGEST_SEARCHED } else { LARGEST };
    (1..=largest).collect()
}

fn of_size(size: usize, setting: &Setting, limits: &LimitFlags) -> Result<Option<Case>, Failure> {
    case(setting.facing(size)?, format!("n{size}"), format!("{size}\n"), limits)
}

/// `None` if `game` has no solution.
fn case(
    game: Game,
    name: String,
    input: String,
    limits: &LimitFlags,
) -> Result<Option<Case>, Failure> {
    let answer = game.solve(Method::Auto, &limits.search());
    let answer = answer.map_err(|error| unsolved(error, Method::Auto))?;
    let Some(solution) = answer.solution() else { return Ok(None) };
    if solution.length() > 1 << MOST_MOVES_LOG {
        return Err(Failure::Invalid(format!(
            "the answer would have more than 2^{MOST_MOVES_LOG} moves, too many for a test"
        )));
    }
    let moves = solution.moves().collect();
    Ok(Some(Case { test: Test { name, input, moves }, game }))
}

fn none_solvable() -> Failure {
    Failure::invalid("no input can be solved under these rules")
}
