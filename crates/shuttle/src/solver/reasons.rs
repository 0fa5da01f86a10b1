//! Why an answer is right, in words.

use super::answer::Answer;
use super::method::Method;
use crate::graph::lookahead;
use crate::{Cell, Game, Puzzle};

impl Game {
    /// A short argument for `answer`, which must be this game's: why no solution is shorter, or why there
    /// is none.
    pub fn explain(&self, answer: &Answer) -> String {
        let (row, boards) = (self.as_puzzle(), answer.stats().states());
        let Some(length) = answer.solution().map(|solution| solution.length()) else {
            let reason = match row.as_ref().and_then(blocking_pair) {
                Some(pair) => pair,
                None if self.has_wrong_parity() => PARITY.to_owned(),
                None if answer.method() == Method::Lookahead => format!(
                    "The search went through all {boards} boards that have no pair in the way of a piece, and none is the goal."
                ),
                None => format!(
                    "The search went through {boards} boards, until no move led to a new one, and the start does not lead to the goal."
                ),
            };
            return format!("There is no solution. {reason}");
        };
        let reason = match (row.map(|row| row.start().pieces()), answer.method()) {
            _ if length == 0 => return "The start is the goal, so no move is needed.".to_owned(),
            (Some((white, black)), Method::Pattern) if self.rules.jump_any => format!(
                "A jump over one's own side covers ground too, so counting jumps and slides proves nothing here.\n\
                 The length is a published result, arXiv 1307.4543: N pieces against M take N·M + N + M moves, and here N is {white} and M is {black}."
            ),
            (Some((white, black)), Method::Pattern) => {
                let (jumps, slides) = (white * black, white + black);
                format!(
                    "Each of the {white} white pieces must pass each of the {black} black ones, and only a jump passes: that is {jumps} jumps.\n\
                     In all, the pieces must advance {} cells. Those jumps cover {}, which leaves {slides} slides.",
                    2 * jumps + slides,
                    2 * jumps
                )
            }
            (_, Method::Estimate) => format!(
                "The search ruled out every list of up to {} moves, by a lower bound on what each piece still needs, after {boards} boards.",
                length - 1
            ),
            _ => format!(
                "The search ruled out every list of up to {} moves, after {boards} boards.",
                length - 1
            ),
        };
        format!(
            "The shortest solution has {length} move{}.\n{reason}",
            if length == 1 { "" } else { "s" }
        )
    }
}

const PARITY: &str = "Each slide swaps two cells, and takes the hole to the other colour of a chessboard.\n\
    So the number of swaps from the start is odd just when the hole has changed colour. The goal has the other parity.";

fn blocking_pair(row: &Puzzle) -> Option<String> {
    let first = lookahead::serves(row).then(|| lookahead::blocking_pair(row.start()))??;
    let (own, other, side) = if row.start().cells()[first] == Cell::White {
        ("white", "black", "right")
    } else {
        ("black", "white", "left")
    };
    Some(format!(
        "The {own} pieces at {} and {} are a pair, {side} of the hole, with a {other} piece beyond them.\n\
         No piece can jump the pair, so the hole never gets past it, the pair never moves, and that piece never passes.",
        first + 1,
        first + 2
    ))
}
