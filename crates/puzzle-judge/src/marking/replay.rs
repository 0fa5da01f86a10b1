//! `show --moves`: someone's output, and the first of its moves that goes wrong.

use std::path::Path;

use puzzle_io::{Ending, Failure, text};

use super::grade::Marking;
use super::moves::Written;
use super::puzzle::{Best, Judge};
use super::verdict::Verdict;

/// What stands beside the move that goes wrong.
pub const MARK: &str = "<- wrong";

/// An output, ready to be shown.
pub struct Replay {
    /// Its moves, up to the first illegal one.
    pub moves: Vec<u32>,
    mistake: Option<Mistake>,
    verdict: Verdict,
}

/// The first move that goes wrong.
struct Mistake {
    /// It counts from 1.
    number: usize,
    why: &'static str,
}

impl Replay {
    /// Reads the output at `path`, as `check` does. It searches only if the moves solve the puzzle.
    pub fn read(path: &Path, judge: &mut impl Judge, any_shortest: bool) -> Result<Self, Failure> {
        text::protect(path);
        let Some(bytes) = Marking::of_replay(judge, any_shortest).read(path)? else {
            return Err(unreadable(path, &Verdict::too_long()));
        };
        let mut verdict = Marking::of_replay(judge, any_shortest).of(&bytes);
        if matches!(verdict, Verdict::Unjudged(_)) && judge.solve().is_ok() {
            verdict = Marking::of_replay(judge, any_shortest).of(&bytes);
        }
        match verdict {
            Verdict::WrongFormat(_) => Err(unreadable(path, &verdict)),
            Verdict::Fail(reason) => Err(Failure::Stopped(reason)),
            _ => Ok(Self::of(&text::decode(&bytes), verdict, judge, any_shortest)),
        }
    }

    fn of(text: &str, verdict: Verdict, judge: &impl Judge, any_shortest: bool) -> Self {
        // An output that says `impossible` has no moves to show.
        let Written { mut moves, stray } =
            Marking::of_replay(judge, any_shortest).spelling().read(text).unwrap_or_default();
        let stray = stray.map(|stray| stray.number);
        if let Some(number) = stray {
            moves.truncate(number - 1);
        }
        let mistake = match judge.first_illegal(&moves).or(stray) {
            Some(number) => {
                moves.truncate(number - 1);
                Some(Mistake { number, why: "it is illegal" })
            }
            None => first_detour(judge, &moves, any_shortest),
        };
        Self { moves, mistake, verdict }
    }

    /// The first move that goes wrong, counting from 1. If it is illegal, it is the one after [`moves`](Self::moves).
    pub fn wrong_move(&self) -> Option<usize> {
        self.mistake.as_ref().map(|mistake| mistake.number)
    }

    /// What went wrong, to go with the boards.
    pub fn verdict(&self) -> String {
        match (&self.verdict, &self.mistake) {
            (Verdict::Unjudged(solved), _) => {
                format!(
                    "{solved}. The shortest solution is out of reach, so the length is not judged"
                )
            }
            (verdict, Some(Mistake { number, why })) => {
                format!("Move {number} is the first that goes wrong: {why}.\n{verdict}")
            }
            (verdict, None) => verdict.to_string(),
        }
    }

    /// The same for a page, in sentences and with none of a checker's words.
    pub fn summary(&self) -> String {
        let reason = self.verdict.reason();
        match (&self.verdict, &self.mistake) {
            (Verdict::Ok(_), _) => format!("This is right: {reason}."),
            (Verdict::Unjudged(_), _) => format!("It is {}.", self.verdict()),
            // The reason has an illegal move already.
            (_, Some(Mistake { number, why })) if *number <= self.moves.len() => {
                format!("Not quite: {reason}.\nMove {number} goes wrong: {why}.")
            }
            _ => format!("Not quite: {reason}."),
        }
    }

    /// Exit 1 for an output that is known to be wrong, and else 0.
    pub fn ending(&self) -> Ending {
        match self.verdict {
            Verdict::Ok(_) | Verdict::Unjudged(_) => Ending::Judged(0),
            _ => Ending::Judged(1),
        }
    }
}

fn unreadable(path: &Path, verdict: &Verdict) -> Failure {
    Failure::invalid(verdict.reason()).within(text::name(path))
}

/// The first of the legal `moves` that leaves every shortest solution. Unless `any_shortest` will do, it is else
/// the first that leaves the least one. `None` if there is no such move, or a limit hides it.
fn first_detour(judge: &impl Judge, moves: &[u32], any_shortest: bool) -> Option<Mistake> {
    let Best::Solution(length, best) = judge.best() else { return None };
    let agreed = moves.iter().zip(best).take_while(|&(&given, least)| given == least).count();
    if agreed == moves.len() {
        return None;
    }
    // No later move makes up for a detour, so bisection finds the first.
    let length = length as usize;
    let mut on_course = agreed;
    let mut off_course = moves.len().min(length) + 1;
    while off_course - on_course > 1 {
        let count = on_course.midpoint(off_course);
        if judge.can_finish(&moves[..count], length - count)? {
            on_course = count;
        } else {
            off_course = count;
        }
    }
    if off_course <= moves.len() {
        return Some(Mistake {
            number: off_course,
            why: "no shortest solution goes on from there",
        });
    }
    let why = "a lower move does as well, which only --any-shortest lets pass";
    (!any_shortest).then_some(Mistake { number: agreed + 1, why })
}
