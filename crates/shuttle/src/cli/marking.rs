//! What is wrong with someone's moves, in their own notation.

use puzzle_cli::{Flaw, Notation, units};
use shuttle::{Game, GameMistake, Search, Solution, Tray};

use super::letters::LettersOrNames;
use super::notation;

/// A verdict lists at most this many of the moves that were legal.
const MOST_LISTED: usize = 12;

/// The game that is left after `moves`, or else the number of the first illegal one.
pub(super) fn replay(game: &Game, moves: &[u32]) -> Result<Game, usize> {
    match game.replay(moves) {
        Ok(board) => Ok(game.starting_at(board).expect("moves lead to boards of the same game")),
        Err(GameMistake::Illegal { number, .. }) => Err(number),
        Err(_) => unreachable!("a replay finds only illegal moves"),
    }
}

pub(super) fn flaw(game: &Game, moves: &[u32], search: &Search) -> Option<Flaw> {
    match game.notation() {
        shuttle::Notation::Cells => flaw_in_cells(game, moves, search),
        _ => flaw_in_words(game, moves, search),
    }
}

fn flaw_in_cells(game: &Game, moves: &[u32], search: &Search) -> Option<Flaw> {
    let mistake = game.check(moves, search).err()?;
    let mut flaw = Flaw { illegal_move: None, cause: mistake.cause() };
    if let GameMistake::Illegal { number, board, after_goal, .. } = mistake {
        flaw.illegal_move = Some(number);
        if !after_goal {
            flaw.cause += &format!(". {}", legal_moves(game, &board));
        }
    }
    Some(flaw)
}

/// The library words its mistakes in cells, which the writer of letters or names never saw.
fn flaw_in_words(game: &Game, moves: &[u32], search: &Search) -> Option<Flaw> {
    let letters = LettersOrNames::of(game);
    let mut flaw = match game.replay(moves) {
        Ok(end) if game.is_goal(&end) => return None,
        Ok(end) => {
            let cause = match game.check(moves, search) {
                Err(mistake @ GameMistake::Unfinished { .. }) => mistake.cause(),
                _ => format!("the goal is not reached: the moves end at {end}"),
            };
            Flaw { illegal_move: None, cause }
        }
        Err(GameMistake::Illegal { number, board, after_goal, .. }) => {
            let word = letters.word_after(&moves[..number - 1], moves[number - 1]);
            let advice = if after_goal {
                "The goal was already reached: stop before this move".to_owned()
            } else {
                legal_moves(game, &board)
            };
            Flaw { illegal_move: Some(number), cause: format!("{word} on {board}. {advice}") }
        }
        Err(other) => Flaw { illegal_move: None, cause: other.cause() },
    };
    if let Some(other) = letters.notation_that_solves(moves) {
        flaw.cause += &format!(". The letters are a solution under --notation {other}");
    }
    Some(flaw)
}

/// A sentence on what could have been played on `board`.
fn legal_moves(game: &Game, board: &Tray) -> String {
    let moves = game.moves(board).take(MOST_LISTED);
    let spelled: Vec<String> = moves.map(|(code, _)| game.spell_on(board, code)).collect();
    match &spelled[..] {
        [] => "No move was legal".to_owned(),
        [only] => format!("The only legal move was {only}"),
        _ => format!("The legal moves were {}", units::list(&spelled, "and")),
    }
}

/// All but the very hardest 15-puzzles are in reach. On a larger board each state is dearer, and
/// an end of the search less likely.
pub(super) fn states_in_reach(game: &Game) -> u64 {
    let cells = game.start().cells() as u64;
    if cells <= 16 { 1 << 32 } else { (1 << 33) / cells.pow(2) }
}

pub(super) fn remark(game: &Game, moves: &[u32], best: &Solution) -> Option<String> {
    const MIRRORED: &str = "This is the mirror image of the answer: try the lower position first";
    let cells = game.start().cells() as u32;
    let mirrored = moves.iter().map(|position| cells + 1 - position);
    let is_mirrored = notation::of(game).is_none() && best.moves().eq(mirrored);
    is_mirrored.then(|| MIRRORED.to_owned())
}
