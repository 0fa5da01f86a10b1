//! `show --moves`: someone's output, and the first of its moves that goes wrong.

use std::io::{self, Write};
use std::path::Path;

use super::grade::{Judge, Strictness, read_moves};
use super::verdict::Verdict;
use crate::reading::text;
use crate::{Ending, Failure};

/// What stands beside the move that goes wrong.
pub const MARK: &str = "<- wrong";

/// An output, ready to be shown.
pub struct Replay {
    /// Its moves, up to the first illegal one.
    pub moves: Vec<u32>,
    /// The first move that goes wrong, counting from 1. It may be the illegal one.
    pub wrong_move: Option<usize>,
    why: &'static str,
    verdict: Verdict,
}

impl Replay {
    /// Reads the output at `path`, as `check` does.
    pub fn read(path: &Path, judge: &impl Judge) -> Result<Self, Failure> {
        text::protect(path);
        let marking = Strictness::default().marking(judge);
        let unreadable =
            |verdict: Verdict| Failure::invalid(verdict.reason()).within(text::name(path));
        let bytes = text::read_bytes(path, marking.most_bytes())?
            .ok_or_else(|| unreadable(Verdict::too_long()))?;
        let verdict = marking.of(&bytes);
        if matches!(verdict, Verdict::WrongFormat(_)) {
            return Err(unreadable(verdict));
        }
        let mut moves =
            read_moves(&text::decode(&bytes), judge.notation(), false).unwrap_or_default();
        let illegal = judge.mistake(&moves).and_then(|flaw| flaw.illegal_move);
        moves.truncate(illegal.map_or(usize::MAX, |number| number - 1));
        let wrong = first_detour(judge, &moves).or(illegal.map(|number| (number, "it is illegal")));
        let (wrong_move, why) = wrong.map_or((None, ""), |(number, why)| (Some(number), why));
        Ok(Self { moves, wrong_move, why, verdict })
    }

    /// Writes what went wrong, to go under the boards.
    pub fn write_verdict(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(number) = self.wrong_move {
            writeln!(out, "Move {number} is the first that goes wrong: {}.", self.why)?;
        }
        writeln!(out, "{}", self.verdict)
    }

    /// Exit 0 for a right output, and 1 for a wrong one.
    pub fn ending(&self) -> Ending {
        Ending::Judged(u8::from(!matches!(self.verdict, Verdict::Ok(_))))
    }
}

/// The first of the legal `moves` that leaves every shortest solution, or else the least one.
fn first_detour(judge: &impl Judge, moves: &[u32]) -> Option<(usize, &'static str)> {
    let (length, best) = judge.best()?;
    let agreed = moves.iter().zip(best).take_while(|&(&given, least)| given == least).count();
    let is_on_course = |&count: &usize| {
        judge.moves_left_after(&moves[..count]).is_some_and(|left| left + count as u64 == length)
    };
    // No later move makes up for a detour, and none past the shortest length is on course.
    let counts = Vec::from_iter(agreed + 1..=moves.len().min(length as usize + 1));
    match counts.get(counts.partition_point(is_on_course)) {
        Some(&count) => Some((count, "no shortest solution goes on from there")),
        None => counts.first().map(|&count| (count, "a lower move does as well")),
    }
}
