//! `show --moves`: someone's output, and the first of its moves that goes wrong.

use std::path::Path;

use puzzle_io::{Ending, Failure, text};

use super::grade::Strictness;
use super::moves::Spelling;
use super::puzzle::Judge;
use super::verdict::Verdict;

/// What stands beside the move that goes wrong.
pub const MARK: &str = "<- wrong";

/// An output, ready to be shown.
pub struct Replay {
    /// Its moves, up to the first illegal one.
    pub moves: Vec<u32>,
    /// The first move that goes wrong, counting from 1. It may be the illegal one.
    pub wrong_move: Option<usize>,
    /// What is wrong with that move.
    why: &'static str,
    verdict: Verdict,
}

impl Replay {
    /// Reads the output at `path`, as `check` does.
    pub fn read(path: &Path, judge: &impl Judge) -> Result<Self, Failure> {
        text::protect(path);
        let marking = Strictness::default().marking(judge);
        let Some(bytes) = marking.read(path)? else {
            return Err(unreadable(path, &Verdict::too_long()));
        };
        let verdict = marking.of(&bytes);
        if matches!(verdict, Verdict::WrongFormat(_)) {
            return Err(unreadable(path, &verdict));
        }
        // An output that says `impossible`, or names a move that the rules lack, has none to show.
        let spelling = Spelling::of(judge.notation());
        let mut moves = spelling.read(&text::decode(&bytes)).unwrap_or_default();
        let illegal_move = judge.first_illegal(&moves);
        if let Some(number) = illegal_move {
            moves.truncate(number - 1);
        }
        let (wrong_move, why) = match first_detour(judge, &moves) {
            Detour::At(number, why) => (Some(number), why),
            Detour::Nowhere => (illegal_move, "it is illegal"),
            Detour::Hidden => (None, ""),
        };
        Ok(Self { moves, wrong_move, why, verdict })
    }

    /// What went wrong, to go under the boards.
    pub fn verdict(&self) -> String {
        let Self { why, verdict, .. } = self;
        match self.wrong_move {
            Some(number) => {
                format!("Move {number} is the first that goes wrong: {why}.\n{verdict}")
            }
            None => verdict.to_string(),
        }
    }

    /// Exit 0 for a right output, and 1 for a wrong one.
    pub fn ending(&self) -> Ending {
        match self.verdict {
            Verdict::Ok(_) => Ending::Judged(0),
            _ => Ending::Judged(1),
        }
    }
}

fn unreadable(path: &Path, verdict: &Verdict) -> Failure {
    Failure::invalid(verdict.reason()).within(text::name(path))
}

/// Where legal moves part from the answer.
enum Detour {
    /// The move's number, and what is wrong with it.
    At(usize, &'static str),
    /// They are the answer's, as far as they go.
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
