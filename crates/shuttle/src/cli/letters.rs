//! Answers in letters or names, where the word for a move depends on the board that it is played on.

use puzzle_cli::{Notation, Word};
use shuttle::{Game, Place, Tray};

const LETTERS: [&str; 4] = ["U", "D", "L", "R"];
const OPPOSITES: [&str; 4] = ["D", "U", "R", "L"];

/// A letter that leads off the board has no cell. Its code is this, plus its index among the letters.
const OFF_THE_BOARD: u32 = 1 << 16;

/// The notation of a game with one hole.
pub(super) struct LettersOrNames {
    game: Game,
}

impl LettersOrNames {
    pub(super) fn of(game: &Game) -> Self {
        Self { game: game.clone() }
    }

    /// The notation whose letters mean the opposite, if the letters of `moves` are a solution in it.
    pub(super) fn notation_that_solves(&self, moves: &[u32]) -> Option<shuttle::Notation> {
        let other = match self.game.notation() {
            shuttle::Notation::Hole => shuttle::Notation::Piece,
            shuttle::Notation::Piece | shuttle::Notation::Runs => shuttle::Notation::Hole,
            _ => return None,
        };
        let mut board = self.game.start().clone();
        for word in self.each_move(moves) {
            let opposite = OPPOSITES[letter_index(&word)?];
            (_, board) = self.legal_move(&board, opposite)?;
        }
        self.game.is_goal(&board).then_some(other)
    }

    /// A word for each of the `moves`, with no counts.
    fn each_move(&self, moves: &[u32]) -> Vec<String> {
        let mut board = self.game.start().clone();
        let mut words = Vec::new();
        for &code in moves {
            words.push(match code.checked_sub(OFF_THE_BOARD) {
                Some(index) => LETTERS[index as usize].to_owned(),
                None => self.game.spell_on(&board, code),
            });
            // An illegal move leaves the board as it is, as it did when it was read.
            let _ = self.game.play(&mut board, code);
        }
        words
    }

    /// The code of the legal move that `word` stands for, and the board after it.
    fn legal_move(&self, board: &Tray, word: &str) -> Option<(u32, Tray)> {
        self.game.moves(board).find(|&(code, _)| self.game.spell_on(board, code) == word)
    }

    /// Reads `word`, and plays it if it is legal. Any other gets a code that the referee will refuse.
    fn read(&self, board: &mut Tray, word: &str) -> Word {
        let word = word.to_uppercase();
        if let Some((code, next)) = self.legal_move(board, &word) {
            *board = next;
            return Word::Move(code);
        }
        if self.runs_together() {
            let code = letter_index(&word).map(|index| OFF_THE_BOARD + index as u32);
            return code.map_or(Word::Unreadable, Word::Move);
        }
        match (0..board.cells()).find(|&cell| board.at(cell) == Place::Piece(&word)) {
            Some(cell) => Word::Move(cell as u32 + 1),
            None if word.chars().all(char::is_alphanumeric) => Word::Illegal,
            None => Word::Unreadable,
        }
    }
}

fn letter_index(word: &str) -> Option<usize> {
    LETTERS.iter().position(|&letter| letter == word)
}

/// `R3` for a run of three, and `R` for one.
fn with_count(run: &[String]) -> String {
    match run {
        [only] => only.clone(),
        _ => format!("{}{}", run[0], run.len()),
    }
}

impl Notation for LettersOrNames {
    fn words(&self, moves: &[u32]) -> Vec<String> {
        let words = self.each_move(moves);
        if !self.counts_repeats() {
            return words;
        }
        words.chunk_by(|a, b| a == b).map(with_count).collect()
    }

    fn reader(&self) -> Box<dyn FnMut(&str) -> Word + '_> {
        let mut board = self.game.start().clone();
        Box::new(move |word| self.read(&mut board, word))
    }

    fn runs_together(&self) -> bool {
        is_in_letters(self.game.notation())
    }

    fn counts_repeats(&self) -> bool {
        self.game.notation() == shuttle::Notation::Runs
    }

    fn word_after(&self, earlier: &[u32], code: u32) -> String {
        self.each_move(&[earlier, &[code]].concat()).pop().unwrap_or_default()
    }
}

pub(super) fn is_in_letters(notation: shuttle::Notation) -> bool {
    use shuttle::Notation::{Hole, Piece, Runs};
    matches!(notation, Hole | Piece | Runs)
}
