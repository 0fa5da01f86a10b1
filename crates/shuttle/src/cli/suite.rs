//! The tests that `generate` writes and `judge` runs: values of N, or boards of tiles.

use puzzle_cli::{Dice, Failure, Test};
use shuttle::{Game, Method, Search, Tray};

use super::answers::unsolved;
use super::input::Setting;
use super::scramble;

/// The most pieces a side in the judge's own tests.
const LARGEST: usize = 12;
/// Other jumps take a search, which stays quick up to this many pieces a side.
const LARGEST_SEARCHED: usize = 8;

/// The tests of tiles are so many random moves from the goal. The first has an empty answer, and the last
/// needs a heuristic on any large board.
const WALKS: [usize; 10] = [0, 1, 2, 5, 10, 15, 20, 25, 30, 40];

/// The tests of `setting`, the easiest first.
pub(super) fn of(setting: &Setting, dice: Dice) -> Result<Vec<Test<Game>>, Failure> {
    match setting.preset {
        Some(preset) => walks(setting, setting.goal_of_tiles(preset), dice),
        None => sizes(setting).into_iter().map(|size| of_size(size, setting)).collect(),
    }
}

/// One input that has a solution.
pub(super) fn random_input(
    setting: &Setting,
    mut dice: Dice,
    search: &Search,
) -> Result<String, Failure> {
    if let Some(preset) = setting.preset {
        let solved = setting.starting_at(setting.goal_of_tiles(preset))?;
        return Ok(scramble::written(&scramble::shuffled(&solved, &mut dice)));
    }
    let mut sizes = sizes(setting);
    dice.shuffle(&mut sizes);
    for size in sizes {
        let test = of_size(size, setting)?;
        let answer = test.puzzle.solve(Method::Auto, search).map_err(unsolved)?;
        if answer.solution().is_some() {
            return Ok(test.input);
        }
    }
    Err(Failure::invalid("no input can be solved under these rules"))
}

fn walks(setting: &Setting, goal: Tray, mut dice: Dice) -> Result<Vec<Test<Game>>, Failure> {
    let solved = setting.starting_at(goal)?;
    let mut tests = Vec::new();
    for moves in WALKS {
        let board = scramble::walked(&solved, moves, &mut dice);
        let input = scramble::written(&board);
        tests.push(Test {
            name: format!("walk{moves}"),
            input,
            puzzle: setting.starting_at(board)?,
        });
    }
    Ok(tests)
}

/// Every size, smallest first. Each usual mistake shows at some size: a move too many at 1, lines that are
/// not wrapped at 4, an extra newline after a full last line at 8, and a search with no pruning near 12.
fn sizes(setting: &Setting) -> Vec<usize> {
    // Only one size fits a given goal.
    if let Some(white) = setting.white_in_goal() {
        return vec![white];
    }
    let needs_search = !setting.rules.has_classic_jumps() || setting.has_other_board();
    let largest = if needs_search { LARGEST_SEARCHED } else { LARGEST };
    (1..=largest).collect()
}

fn of_size(size: usize, setting: &Setting) -> Result<Test<Game>, Failure> {
    Ok(Test { name: format!("n{size}"), input: format!("{size}\n"), puzzle: setting.facing(size)? })
}
