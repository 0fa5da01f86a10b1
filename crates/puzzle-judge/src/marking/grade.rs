//! From the bytes of someone's output to a verdict.

use std::cmp::Ordering;
use std::path::Path;

use clap::Args;
use puzzle_io::numbers::NumberWriter;
use puzzle_io::units::counted;
use puzzle_io::{Failure, IMPOSSIBLE, text};

use super::layout;
use super::moves::{self, Spelling, Written};
use super::puzzle::{Best, Flaw, Judge};
use super::verdict::Verdict;

/// Room for one move of an output, generous enough for UTF-16 and a line of its own.
const BYTES_PER_MOVE: u64 = 24;
/// Room for blank lines and padding, whatever the length of the answer.
const SPARE_BYTES: u64 = 4 << 20;
/// Room is left for so many moves while the answer is not known. A longer one comes from a formula, at once.
const MOST_MOVES_SEARCHED: u64 = 1 << 20;

/// The flags that say how exact an output must be.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Strictness {
    /// Require the judge's layout, byte for byte
    #[arg(long)]
    pub(crate) strict: bool,
    /// Accept every shortest solution, and digits run together if each move is one digit
    #[arg(long)]
    pub(crate) any_shortest: bool,
}

/// Gives verdicts on the outputs for one puzzle.
pub(crate) struct Marking<'a, J> {
    judge: &'a J,
    strict: bool,
    any_shortest: bool,
    /// Whether a letter may have a count, though the notation writes none.
    allows_counts: bool,
}

impl Strictness {
    pub(crate) fn marking<J>(self, judge: &J) -> Marking<'_, J> {
        let Self { strict, any_shortest } = self;
        Marking { judge, strict, any_shortest, allows_counts: false }
    }
}

impl<'a, J: Judge> Marking<'a, J> {
    /// The marking of `show --moves`, which is for people and not for a judge.
    pub(super) fn of_replay(judge: &'a J, any_shortest: bool) -> Self {
        Self { judge, strict: false, any_shortest, allows_counts: true }
    }

    /// No right output is longer, however it is spaced and saved. This bounds the memory of marking.
    pub(crate) fn most_bytes(&self) -> u64 {
        SPARE_BYTES + self.answer_bytes()
    }

    /// Room for the answer itself.
    pub(crate) fn answer_bytes(&self) -> u64 {
        let moves = match self.judge.best() {
            Best::Unknown => MOST_MOVES_SEARCHED,
            Best::Impossible => 0,
            Best::Solution(length, _) => length,
        };
        BYTES_PER_MOVE * moves
    }

    /// The answer as it should be printed, cut short after `most_moves`.
    pub(crate) fn answer(&self, most_moves: usize) -> Vec<u8> {
        match self.judge.best() {
            Best::Unknown => Vec::new(),
            Best::Impossible => format!("{IMPOSSIBLE}\n").into_bytes(),
            Best::Solution(_, moves) => self.printed(moves.take(most_moves)),
        }
    }

    /// The bytes of the output at `path`; `None` if it is far longer than any answer.
    pub(crate) fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, Failure> {
        text::read_bytes(path, self.most_bytes().min(text::MAX_BYTES))
    }

    /// The verdict on an output. It never searches for the shortest solution: see [`Verdict::Unjudged`].
    pub(crate) fn of(&self, bytes: &[u8]) -> Verdict {
        let text = text::decode(bytes);
        let accepted = if text.trim_ascii().eq_ignore_ascii_case(IMPOSSIBLE) {
            self.accept_impossible(bytes)
        } else {
            self.accept_moves(bytes, &text)
        };
        match accepted {
            Ok(message) => Verdict::Ok(message),
            Err(rejection) => rejection,
        }
    }

    /// The message for an output that rightly says that there is no solution.
    fn accept_impossible(&self, bytes: &[u8]) -> Result<String, Verdict> {
        let refutation = match self.judge.best() {
            Best::Impossible => None,
            Best::Solution(length, _) => Some(format!("it takes {}", counted(length, "move"))),
            Best::Unknown => {
                let is_solvable = self.judge.is_solvable();
                let is_solvable = is_solvable.map_err(|error| Verdict::Fail(error.to_string()))?;
                is_solvable.then(|| "it has a solution".to_owned())
            }
        };
        if let Some(reason) = refutation {
            return Err(Verdict::WrongAnswer(format!("the puzzle is not impossible: {reason}")));
        }
        if self.strict {
            layout::check(bytes, format!("{IMPOSSIBLE}\n").as_bytes())?;
        }
        Ok("the puzzle has no solution".to_owned())
    }

    /// The message for an output that lists the right moves.
    fn accept_moves(&self, bytes: &[u8], text: &str) -> Result<String, Verdict> {
        let Written { moves, stray } = self.spelling().read(text)?;
        // An illegal move that comes before the stray word is the first mistake.
        if let Some(stray) = stray
            && self.judge.first_illegal(&moves[..stray.number - 1]).is_none()
        {
            return Err(stray.verdict);
        }
        if let Err(rejection) = self.check_moves(text, &moves) {
            return Err(self.printing_slip(text, &moves).unwrap_or(rejection));
        }
        if self.strict {
            layout::check(bytes, &self.right_layout(bytes, &moves))?;
        }
        Ok(counted(moves.len() as u64, "move"))
    }

    pub(super) fn spelling(&self) -> Spelling<'_> {
        match self.judge.notation() {
            None if self.any_shortest && self.moves_are_digits() => Spelling::Digits,
            None => Spelling::Numbers,
            Some(notation) if !notation.runs_together() => Spelling::Words(notation),
            Some(notation) if self.allows_counts || notation.counts_repeats() => {
                Spelling::CountedLetters(notation)
            }
            Some(notation) => Spelling::Letters(notation),
        }
    }

    fn moves_are_digits(&self) -> bool {
        self.judge.notation().is_none() && self.judge.largest_move() <= 9
    }

    /// How `moves` should have been printed. Where digits may run together and `bytes` has them so, they do.
    fn right_layout(&self, bytes: &[u8], moves: &[u32]) -> Vec<u8> {
        let mut expected = self.printed(moves.iter().copied());
        let has_spaces = bytes.trim_ascii().contains(&b' ');
        if matches!(self.spelling(), Spelling::Digits) && !has_spaces {
            expected.retain(|&byte| byte != b' ');
        }
        expected
    }

    fn printed(&self, moves: impl Iterator<Item = u32>) -> Vec<u8> {
        let mut bytes = Vec::new();
        NumberWriter::new()
            .write_moves(&mut bytes, moves, self.judge.per_line(), self.judge.notation())
            .expect("memory takes any write");
        bytes
    }

    /// Requires that `moves` solve the puzzle, are as few as can be, and are the least such list.
    fn check_moves(&self, text: &str, moves: &[u32]) -> Result<(), Verdict> {
        if let Some(flaw) = self.judge.flaw(moves) {
            return Err(self.no_solution(flaw, text, moves));
        }
        let (length, least) = match self.judge.best() {
            Best::Unknown => return Err(Verdict::Unjudged(solved_in(moves))),
            Best::Impossible => return Err(beaten()),
            Best::Solution(length, least) => (length, least),
        };
        match (moves.len() as u64).cmp(&length) {
            Ordering::Less => Err(beaten()),
            Ordering::Greater => Err(self.too_many(moves, length)),
            Ordering::Equal if self.any_shortest => Ok(()),
            Ordering::Equal => self.check_is_least(moves, least),
        }
    }

    /// The verdict on `moves` that do not solve the puzzle.
    fn no_solution(&self, flaw: Flaw, text: &str, moves: &[u32]) -> Verdict {
        let line = flaw.illegal_move.and_then(|number| moves::line_of(text, number, moves.len()));
        let reason = flaw.worded(line);
        Verdict::WrongAnswer(if matches!(self.judge.best(), Best::Impossible) {
            format!("{reason}. This puzzle has no solution: print `{IMPOSSIBLE}`")
        } else if moves.is_empty() {
            format!("the output is empty, so {reason}")
        } else {
            reason
        })
    }

    fn too_many(&self, moves: &[u32], length: u64) -> Verdict {
        let suffice = if length == 1 { "suffices" } else { "suffice" };
        self.not_the_best(moves, format!("{} where {length} {suffice}", solved_in(moves)))
    }

    fn check_is_least(
        &self,
        moves: &[u32],
        least: impl Iterator<Item = u32>,
    ) -> Result<(), Verdict> {
        for (index, (&given, least)) in moves.iter().zip(least).enumerate() {
            if given == least {
                continue;
            }
            // The codes of a notation need not be in the order of their moves.
            if given < least && self.judge.notation().is_none() {
                return Err(beaten());
            }
            let reason = format!(
                "shortest but not the least: move {} is {} where {} also works",
                index + 1,
                self.spell(&moves[..index], given),
                self.spell(&moves[..index], least)
            );
            return Err(self.not_the_best(moves, reason));
        }
        Ok(())
    }

    /// The verdict on a solution that is not the least shortest one, with the puzzle's own remark.
    fn not_the_best(&self, moves: &[u32], reason: String) -> Verdict {
        Verdict::WrongAnswer(match self.judge.remark(moves) {
            Some(remark) => format!("{reason}. {remark}"),
            None => reason,
        })
    }

    fn spell(&self, earlier: &[u32], code: u32) -> String {
        match self.judge.notation() {
            Some(notation) => notation.word_after(earlier, code),
            None => code.to_string(),
        }
    }

    /// The verdict on `moves` that would be a solution but for how they are printed.
    fn printing_slip(&self, text: &str, moves: &[u32]) -> Option<Verdict> {
        let reason = if self.opens_with_length(moves) {
            "the length is printed first: print only the moves"
        } else if self.are_run_together(text, moves) {
            "the moves look run together: print a space between them"
        } else {
            return None;
        };
        Some(Verdict::WrongAnswer(reason.to_owned()))
    }

    fn opens_with_length(&self, moves: &[u32]) -> bool {
        let Some((&first, rest)) = moves.split_first() else { return false };
        self.judge.notation().is_none() && first as usize == rest.len() && self.solves(rest)
    }

    fn are_run_together(&self, text: &str, moves: &[u32]) -> bool {
        let has_long_number = moves.iter().any(|&number| number > 9);
        if !self.moves_are_digits() || !has_long_number {
            return false;
        }
        let digits = Spelling::Digits.read(text);
        digits.is_ok_and(|Written { moves, stray }| stray.is_none() && self.solves(&moves))
    }

    fn solves(&self, moves: &[u32]) -> bool {
        self.judge.flaw(moves).is_none()
    }
}

fn solved_in(moves: &[u32]) -> String {
    format!("solved in {}", counted(moves.len() as u64, "move"))
}

fn beaten() -> Verdict {
    Verdict::Fail(
        "the output beats the checker's own solution, which is a fault in this program".to_owned(),
    )
}
