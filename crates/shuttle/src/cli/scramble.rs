//! Random boards of tiles. Each function takes a game that is `solved`: it starts at its goal.

use puzzle_cli::Dice;
use shuttle::{Game, Place, Tray};

/// Any board that has a solution, each as likely as another.
pub(super) fn shuffled(solved: &Game, dice: &mut Dice) -> Tray {
    let goal = solved.start();
    let mut cells: Vec<String> = goal.places().map(|place| place.to_string()).collect();
    loop {
        dice.shuffle(&mut cells);
        let words: Vec<&str> = cells.iter().map(String::as_str).collect();
        let board = Tray::of_places(&words, goal.columns()).expect("they are the goal's tiles");
        if solved.starting_at(board.clone()).is_ok_and(|game| game.has_right_parity()) {
            return board;
        }
    }
}

/// The board after so many random `moves`, none of which undoes the one before.
pub(super) fn walked(solved: &Game, moves: usize, dice: &mut Dice) -> Tray {
    let mut board = solved.start().clone();
    let mut before = board.clone();
    for _ in 0..moves {
        let boards = solved.moves(&board).map(|(_, next)| next);
        let mut choices: Vec<Tray> = boards.filter(|next| *next != before).collect();
        let next = choices.swap_remove(dice.below(choices.len()));
        before = std::mem::replace(&mut board, next);
    }
    board
}

/// A row a line. The hole is `0`, as most judges write it, if the tiles are numbered from 1.
pub(super) fn written(board: &Tray) -> String {
    let is_counting_number = |name: &str| name.parse().is_ok_and(|number: u64| number > 0);
    let is_other = |place| matches!(place, Place::Piece(name) if !is_counting_number(name));
    let hole = if board.places().any(is_other) { "_" } else { "0" };
    let word = |place| match place {
        Place::Piece(name) => name,
        Place::Hole | Place::NoCell => hole,
    };
    let words: Vec<&str> = board.places().map(word).collect();
    words.chunks(board.columns()).map(|row| row.join(" ") + "\n").collect()
}
