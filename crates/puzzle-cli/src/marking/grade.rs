//! From the bytes of someone's output to a verdict.
//!
//! An output is read as a judge reads it: plain numbers and ASCII white space. Commas, titles,
//! comments and full-width digits, which an input may have, would cost the student the task, so here
//! they are errors.

use std::cmp::Ordering;
use std::path::Path;

use clap::Args;

use crate::marking::verdict::Verdict;
use crate::reading::text::{self, quoted};
use crate::run::units::counted;
use crate::writing::answers::IMPOSSIBLE;
use crate::writing::numbers::NumberWriter;
use crate::{Failure, Notation, Word};

/// What marking needs to know of one puzzle.
pub trait Judge {
    /// The largest number that a move can be.
    fn largest_move(&self) -> usize;
    /// How moves are written, if not as plain numbers.
    fn notation(&self) -> Option<&dyn Notation> {
        None
    }
    /// How many moves the right layout has in a line; 0 for all.
    fn per_line(&self) -> usize;
    /// Why `moves` are not a solution, found by replaying them.
    fn mistake(&self, moves: &[u32]) -> Option<Flaw>;
    /// Whether at most `more` moves solve the puzzle from where the legal `moves` end; `None` if a
    /// limit hides the answer.
    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool>;
    /// The length and the moves of the least shortest solution, if there is one.
    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)>;
    /// What is special about `moves`, a solution that is not the least shortest.
    fn remark(&self, moves: &[u32]) -> Option<String>;
}

/// Why a list of moves is not a solution.
pub struct Flaw {
    /// In words.
    pub reason: String,
    /// The move that breaks the rules, counting from 1, if one does.
    pub illegal_move: Option<usize>,
}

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

pub(crate) struct Marking<'a, J> {
    judge: &'a J,
    strict: bool,
    any_shortest: bool,
}

impl Strictness {
    pub(crate) fn marking<J>(self, judge: &J) -> Marking<'_, J> {
        Marking { judge, strict: self.strict, any_shortest: self.any_shortest }
    }
}

impl<J: Judge> Marking<'_, J> {
    /// No right output is longer, however it is spaced and saved. This bounds the memory of marking.
    pub(crate) fn most_bytes(&self) -> u64 {
        const SLACK: u64 = 4 << 20;
        SLACK + self.answer_bytes()
    }

    /// Room for the answer itself.
    pub(crate) fn answer_bytes(&self) -> u64 {
        const BYTES_PER_MOVE: u64 = 24;
        BYTES_PER_MOVE * self.judge.best().map_or(0, |(length, _)| length)
    }

    /// The bytes of the output at `path`; `None` if it is far longer than any answer.
    pub(crate) fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, Failure> {
        text::read_bytes(path, self.most_bytes().min(text::MAX_BYTES))
    }

    /// The verdict on the file at `path`, if it can be read.
    pub(crate) fn of_file(&self, path: &Path) -> Result<Verdict, Failure> {
        Ok(self.read(path)?.map_or_else(Verdict::too_long, |bytes| self.of(&bytes)))
    }

    pub(crate) fn of(&self, bytes: &[u8]) -> Verdict {
        match self.praise(bytes) {
            Ok(praise) => Verdict::Ok(praise),
            Err(verdict) => verdict,
        }
    }

    fn praise(&self, bytes: &[u8]) -> Result<String, Verdict> {
        let text = text::decode(bytes);
        if text.trim_ascii().eq_ignore_ascii_case(IMPOSSIBLE) {
            if let Some((length, _)) = self.judge.best() {
                return Err(Verdict::WrongAnswer(format!(
                    "the puzzle is not impossible: it takes {}",
                    counted(length, "move")
                )));
            }
            self.check_layout(bytes, format!("{IMPOSSIBLE}\n").as_bytes())?;
            return Ok("the puzzle has no solution".to_owned());
        }
        let splits_digits =
            self.any_shortest && self.judge.largest_move() <= 9 && self.judge.notation().is_none();
        let moves = read_moves(&text, self.judge.notation(), splits_digits)?;
        self.check_moves(&text, &moves)
            .map_err(|verdict| self.slip(&text, &moves).unwrap_or(verdict))?;
        if self.strict {
            let mut expected = Vec::new();
            let _ = NumberWriter::new().answer(
                &mut expected,
                moves.iter().copied(),
                self.judge.per_line(),
                self.judge.notation(),
            );
            if splits_digits && !bytes.trim_ascii().contains(&b' ') {
                expected.retain(|&byte| byte != b' ');
            }
            self.check_layout(bytes, &expected)?;
        }
        Ok(counted(moves.len() as u64, "move"))
    }

    fn check_moves(&self, text: &str, moves: &[u32]) -> Result<(), Verdict> {
        let wrong = |reason| Err(Verdict::WrongAnswer(reason));
        let remark =
            || self.judge.remark(moves).map(|remark| format!(". {remark}")).unwrap_or_default();
        let mistake = self.judge.mistake(moves).map(|Flaw { reason, illegal_move }| {
            let line = illegal_move.and_then(|number| line_of(text, number, moves.len()));
            let opening =
                illegal_move.map(|number| format!("move {number} is illegal")).unwrap_or_default();
            match (line, reason.strip_prefix(&opening)) {
                (Some(line), Some(rest)) => format!("{opening}, on line {line}{rest}"),
                _ => reason,
            }
        });
        let ((length, best), given) = match (mistake, self.judge.best()) {
            (Some(mistake), None) => {
                return wrong(format!(
                    "{mistake}. This puzzle has no solution: print `{IMPOSSIBLE}`"
                ));
            }
            (Some(mistake), _) if moves.is_empty() => {
                return wrong(format!("the output is empty, so {mistake}"));
            }
            (Some(mistake), _) => return wrong(mistake),
            (None, None) => return Err(beaten()),
            (None, Some(best)) => (best, moves.len() as u64),
        };
        match given.cmp(&length) {
            Ordering::Less => return Err(beaten()),
            Ordering::Greater => {
                return wrong(format!(
                    "solved in {} where {length} {}{}",
                    counted(given, "move"),
                    if length == 1 { "suffices" } else { "suffice" },
                    remark()
                ));
            }
            Ordering::Equal if self.any_shortest => return Ok(()),
            Ordering::Equal => {}
        }
        match moves.iter().zip(best).zip(1..).find(|&((&given, least), _)| given != least) {
            None => Ok(()),
            Some(((&given, least), _)) if given < least && self.judge.notation().is_none() => {
                Err(beaten())
            }
            Some(((given, least), number)) => {
                let spelled = |made: u32| {
                    self.judge
                        .notation()
                        .map_or(made.to_string(), |notation| notation.words(&[made]).join(" "))
                };
                let (given, least, remark) = (spelled(*given), spelled(least), remark());
                wrong(format!(
                    "shortest but not the least: move {number} is {given} where {least} also works{remark}"
                ))
            }
        }
    }

    /// The verdict on `moves` that would be a solution but for how they are printed.
    fn slip(&self, text: &str, moves: &[u32]) -> Option<Verdict> {
        let solves = |moves: &[u32]| self.judge.mistake(moves).is_none();
        let (&first, rest) = moves.split_first().filter(|_| self.judge.notation().is_none())?;
        let may_run_together =
            self.judge.largest_move() <= 9 && moves.iter().any(|&number| number > 9);
        let reason = if first as usize == rest.len() && solves(rest) {
            "the length is printed first: print only the moves"
        } else if may_run_together && solves(&read_moves(text, None, true).ok()?) {
            "the moves look run together: print a space between them"
        } else {
            return None;
        };
        Some(Verdict::WrongAnswer(reason.to_owned()))
    }

    fn check_layout(&self, bytes: &[u8], expected: &[u8]) -> Result<(), Verdict> {
        if !self.strict || bytes == expected {
            return Ok(());
        }
        let at = bytes.iter().zip(expected).take_while(|(a, b)| a == b).count();
        let lines = || bytes[..at].split(|&byte| byte == b'\n');
        let (line, column) = (lines().count(), lines().next_back().map_or(0, <[u8]>::len) + 1);
        let (found, expected) = (describe(bytes.get(at)), describe(expected.get(at)));
        Err(Verdict::WrongFormat(format!(
            "the answer is right, but line {line}, column {column} has {found}, expected {expected}"
        )))
    }
}

fn beaten() -> Verdict {
    Verdict::Fail(
        "the output beats the checker's own solution, which is a fault in this program".to_owned(),
    )
}

/// The line of move `number`, if each of the text's `count` moves is a word of its own.
fn line_of(text: &str, number: usize, count: usize) -> Option<usize> {
    let mut lines = text
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| line.split_ascii_whitespace().map(move |_| number));
    (lines.clone().count() == count).then(|| lines.nth(number - 1))?
}

pub(crate) fn read_moves(
    text: &str,
    notation: Option<&dyn Notation>,
    splits_digits: bool,
) -> Result<Vec<u32>, Verdict> {
    let mut read = notation.map(Notation::reader).unwrap_or_else(|| Box::new(plain_number));
    let (mut moves, mut illegal) = (Vec::new(), None);
    for (text, line) in text.lines().zip(1..) {
        for word in text.split_ascii_whitespace() {
            match read(word) {
                Word::Unreadable => {
                    let expected = if notation.is_some() { "move" } else { "plain number" };
                    let advice = "print only the moves, with spaces between";
                    return Err(Verdict::WrongFormat(format!(
                        "line {line}: {} is not a {expected}; {advice}",
                        quoted(word)
                    )));
                }
                _ if splits_digits && !word.starts_with(['0', '-']) => {
                    moves.extend(word.bytes().map(|digit| u32::from(digit - b'0')))
                }
                Word::Move(made) => moves.push(made),
                Word::Aside => {}
                Word::Illegal => _ = illegal.get_or_insert((moves.len() + 1, line, word)),
            }
        }
    }
    let Some((number, line, word)) = illegal else { return Ok(moves) };
    Err(Verdict::WrongAnswer(format!(
        "move {number} is illegal, on line {line}: the rules have no move {}",
        quoted(word)
    )))
}

fn plain_number(word: &str) -> Word {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_padded = digits.starts_with('0') && word.len() > 1;
    if digits.is_empty() || is_padded || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Word::Unreadable;
    }
    word.parse().map_or(Word::Illegal, Word::Move)
}

fn describe(byte: Option<&u8>) -> String {
    match byte {
        None => "the end of the file".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(b'\n') => "a newline".to_owned(),
        Some(b'\r') => "a carriage return".to_owned(),
        Some(b'\t') => "a tab".to_owned(),
        Some(&byte) if byte.is_ascii_graphic() => format!("`{}`", char::from(byte)),
        Some(byte) => format!("the byte {byte:#04x}"),
    }
}
