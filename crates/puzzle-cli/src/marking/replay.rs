//! `show --moves`: someone's output, and the first of its moves that goes wrong.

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
        let bytes = marking.read(path)?.ok_or_else(|| unreadable(Verdict::too_long()))?;
        let verdict = marking.of(&bytes);
        if matches!(verdict, Verdict::WrongFormat(_)) {
            return Err(unreadable(verdict));
        }
        let mut moves =
            read_moves(&text::decode(&bytes), judge.notation(), false).unwrap_or_default();
        let illegal = judge.mistake(&moves).and_then(|flaw| flaw.illegal_move);
        moves.truncate(illegal.map_or(usize::MAX, |number| number - 1));
        let wrong = match first_detour(judge, &moves) {
            Detour::At(number, why) => Some((number, why)),
            Detour::Nowhere => illegal.map(|number| (number, "it is illegal")),
            Detour::Hidden => None,
        };
        let (wrong_move, why) = wrong.map_or((None, ""), |(number, why)| (Some(number), why));
        Ok(Self { moves, wrong_move, why, verdict })
    }

    /// What went wrong, to go under the boards.
    pub fn verdict(&self) -> String {
        match self.wrong_move {
            Some(number) => {
                format!(
                    "Move {number} is the first that goes wrong: {}.\n{}",
                    self.why, self.verdict
                )
            }
            None => self.verdict.to_string(),
        }
    }

    /// Exit 0 for a right output, and 1 for a wrong one.
    pub fn ending(&self) -> Ending {
        Ending::Judged(u8::from(!matches!(self.verdict, Verdict::Ok(_))))
    }
}

enum Detour {
    /// The move's number, and what is wrong with it.
    At(usize, &'static str),
    Nowhere,
    /// A limit stopped a search, so no move can be blamed.
    Hidden,
}

/// The first of the legal `moves` that leaves every shortest solution, or else the least one.
fn first_detour(judge: &impl Judge, moves: &[u32]) -> Detour {
    let Some((length, best)) = judge.best() else { return Detour::Nowhere };
    let agreed = moves.iter().zip(best).take_while(|&(&given, least)| given == least).count();
    if agreed == moves.len() {
        return Detour::Nowhere;
    }
    // No later move makes up for a detour, so bisection finds the first.
    let length = length as usize;
    let mut on_course = agreed;
    let mut off_course = moves.len().min(length) + 1;
    while off_course - on_course > 1 {
        let count = on_course.midpoint(off_course);
        match judge.can_finish(&moves[..count], length - count) {
            Some(true) => on_course = count,
            Some(false) => off_course = count,
            None => return Detour::Hidden,
        }
    }
    if off_course <= moves.len() {
        Detour::At(off_course, "no shortest solution goes on from there")
    } else {
        Detour::At(agreed + 1, "a lower move does as well")
    }
}
