//! The boards of the suite, each of which catches a usual mistake.

use clocks::Rules;
use clocks::reading::Setting;
use puzzle_cli::{Dice, Test};

use super::maker::Maker;
use crate::cli::input::Given;

/// A table that ignores collisions is wrong on about one long board in five, so this many catch it
/// nineteen times in twenty, whatever its hash function.
const LONG_BOARDS: usize = 14;
const RANDOM_BOARDS: usize = 4;
/// The suite has a one-move board for this many moves, and for the last.
const ONE_MOVE_BOARDS: usize = 32;
/// Classic boards, in steps: the judge's sample, one that a published search gets wrong, and one
/// that fits two encodings.
const CLASSIC_BOARDS: [(&str, [u16; 9]); 3] = [
    ("sample", [3, 3, 0, 2, 2, 2, 2, 1, 2]),
    ("collision", [0, 2, 0, 1, 1, 3, 0, 1, 3]),
    ("all-three-o-clock", [1; 9]),
];

pub(crate) fn suite(setting: &'static Setting, dice: Dice) -> Vec<Test<Given>> {
    let mut maker = Maker { setting, dice };
    let mut tests: Vec<Test<Given>> = Vec::new();
    for (name, board) in named_boards(&mut maker) {
        let input = maker.input(&board);
        if tests.iter().all(|test| test.input != input) {
            tests.push(Test { name, input, puzzle: Given::new(setting, board) });
        }
    }
    tests
}

fn named_boards(maker: &mut Maker) -> Vec<(String, Vec<u16>)> {
    let moves = maker.setting.rules.moves();
    let turn = maker.setting.rules.full_turn();
    let mut boards = vec![("solved".to_owned(), maker.setting.solved_board())];
    for number in 1..=moves {
        if number <= ONE_MOVE_BOARDS || number == moves {
            let mut counts = vec![0; moves];
            counts[number - 1] = 1;
            boards.push((format!("move-{number}"), maker.solved_by(counts)));
        }
    }
    // Even counts, which an elimination that divides by 2 can lose.
    boards.push(("half-turns".to_owned(), maker.solved_by(vec![turn / 2; moves])));
    boards.push(("most-turns".to_owned(), maker.solved_by(vec![turn - 1; moves])));
    if *maker.setting.rules == Rules::classic() {
        boards.extend(CLASSIC_BOARDS.map(|(name, board)| (name.to_owned(), board.to_vec())));
    }
    for _ in 0..RANDOM_BOARDS {
        boards.push(("random".to_owned(), maker.random(0)));
    }
    for _ in 0..LONG_BOARDS {
        boards.push(("long".to_owned(), maker.random(turn / 4)));
    }
    boards
}
