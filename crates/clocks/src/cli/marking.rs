//! What is wrong with someone's moves.

use clocks::{Amounts, Mistake, Rules};
use puzzle_cli::Flaw;
use puzzle_cli::units::counted;

use super::input::Given;

/// A board in a verdict is cut short after this many characters.
const MOST_SHOWN: usize = 100;

const TURNED_BACKWARDS: &str = "these moves lead from the goal to the start: the clocks were turned backwards, or hours were read as steps (see --encoding)";

/// The puzzle that is left after `moves`, or else the number of the first illegal one.
pub(super) fn replay(given: &Given, moves: &[u32]) -> Result<Given, usize> {
    match given.puzzle().replay(moves) {
        Ok(board) => Ok(Given::new(given.setting, board)),
        Err(mistake) => Err(illegal_move(&mistake).expect("a replay finds only illegal moves")),
    }
}

pub(super) fn flaw(given: &Given, moves: &[u32]) -> Option<Flaw> {
    let mistake = given.puzzle().check(moves).err()?;
    Some(Flaw { illegal_move: illegal_move(&mistake), cause: cause(given, &mistake, moves) })
}

fn illegal_move(mistake: &Mistake) -> Option<usize> {
    match mistake {
        Mistake::Illegal { number, .. } | Mistake::Blocked { number, .. } => Some(*number),
        _ => None,
    }
}

fn cause(given: &Given, mistake: &Mistake, moves: &[u32]) -> String {
    match mistake {
        Mistake::Unfinished { .. } if lead_from_goal_to_start(given, moves) => {
            TURNED_BACKWARDS.to_owned()
        }
        // The judge's clocks have letters.
        Mistake::Unfinished { board, clock, steps_short, .. }
            if *given.rules() == Rules::classic() =>
        {
            let letter = char::from(b'A' + *clock as u8 - 1);
            let steps = counted((*steps_short).into(), "step");
            let cause = format!("the goal is not reached: clock {letter} ends {steps} short");
            with_board(given, &cause, board)
        }
        Mistake::Illegal { board, .. }
        | Mistake::Unfinished { board, .. }
        | Mistake::Blocked { board, .. } => with_board(given, &mistake.cause(), board),
        _ => mistake.cause(),
    }
}

fn lead_from_goal_to_start(given: &Given, moves: &[u32]) -> bool {
    let goal = given.setting.solved_board();
    given.setting.puzzle(&goal).replay(moves).is_ok_and(|end| end == *given.start)
}

fn with_board(given: &Given, cause: &str, board: &[u16]) -> String {
    let mut shown = given.setting.write(board, " / ");
    if let Some((end, _)) = shown.char_indices().nth(MOST_SHOWN) {
        shown.replace_range(end.., " …");
    }
    format!("{cause}. The board is then {shown}")
}

/// A hint on `moves` that solve the puzzle, where the `fewest` that do are known.
pub(super) fn remark(rules: &Rules, moves: &[u32], fewest: usize) -> Option<String> {
    const UNSORTED: &str = "The order of the moves does not matter to the clocks: sort them";
    if rules.has_stops() {
        return None;
    }
    let mut sorted = moves.to_vec();
    sorted.sort_by_key(|&code| rules.decode(code).map(|made| made.number));
    if let Some(remark) = cancelled_move(rules, &sorted) {
        return Some(remark);
    }
    (moves.len() == fewest && sorted != moves).then(|| UNSORTED.to_owned())
}

/// A remark on a move that the `sorted` moves make for a full turn.
fn cancelled_move(rules: &Rules, sorted: &[u32]) -> Option<String> {
    if rules.amounts() == Amounts::Any {
        return None;
    }
    let turn = rules.full_turn() as usize;
    let run = sorted.chunk_by(|a, b| a == b).find(|run| run.len() >= turn)?;
    let turns = match turn {
        2 => "Two".to_owned(),
        3 => "Three".to_owned(),
        4 => "Four".to_owned(),
        _ => turn.to_string(),
    };
    Some(format!("{turns} turns of move {} cancel", rules.spell(run[0])))
}
