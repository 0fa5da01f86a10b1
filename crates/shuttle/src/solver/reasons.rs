//! Why an answer is right, in words.

use super::answer::Answer;
use super::method::Method;
use crate::graph::lookahead::{self, BlockingPair};
use crate::rules::{Game, Row, Side};

const PARITY: &str = "Each slide swaps two cells, and takes the hole to the other colour of a chessboard.\n\
    So the number of swaps from the start is odd just when the hole has changed colour. \
    The goal has the other parity.";

impl Game {
    /// A short argument for `answer`, which must be this game's: why no solution is shorter, or why there
    /// is none.
    pub fn explain(&self, answer: &Answer) -> String {
        let Some(solution) = answer.solution() else {
            return format!("There is no solution. {}", self.why_impossible(answer));
        };
        let length = solution.length();
        if length == 0 {
            return "The start is the goal, so no move is needed.".to_owned();
        }
        let moves = if length == 1 { "move" } else { "moves" };
        let reason = self.why_none_is_shorter(answer, length);
        format!("The shortest solution has {length} {moves}.\n{reason}")
    }

    fn why_impossible(&self, answer: &Answer) -> String {
        if let Some(row) = self.as_row()
            && lookahead::serves(&row)
            && let Some(pair) = lookahead::blocking_pair(&row)
        {
            return why_the_pair_blocks(pair);
        }
        if !self.has_right_parity() {
            return PARITY.to_owned();
        }
        let boards = answer.stats().states();
        if answer.method() == Method::Lookahead {
            return format!(
                "The search went through all {boards} boards that have no pair in the way of a piece, \
                 and none is the goal."
            );
        }
        format!(
            "The search went through {boards} boards, until no move led to a new one, \
             and the start does not lead to the goal."
        )
    }

    fn why_none_is_shorter(&self, answer: &Answer, length: u64) -> String {
        if answer.method() == Method::Pattern
            && let Some(row) = self.as_row()
        {
            return why_the_pattern_is_shortest(&row);
        }
        let ruled_out = format!("The search ruled out every list of up to {} moves", length - 1);
        let boards = answer.stats().states();
        if answer.method() == Method::Estimate {
            return format!(
                "{ruled_out}, by a lower bound on what each piece still needs, after {boards} boards."
            );
        }
        format!("{ruled_out}, after {boards} boards.")
    }
}

fn why_the_pattern_is_shortest(row: &Row<'_>) -> String {
    let Row { white, black, .. } = *row;
    if row.rules().jump_any {
        return format!(
            "A jump over one's own side covers ground too, so counting jumps and slides proves nothing here.\n\
             The length is a published result, arXiv 1307.4543: N pieces against M take N·M + N + M moves, \
             and here N is {white} and M is {black}."
        );
    }
    let jumps = white * black;
    let slides = white + black;
    let jumped_cells = 2 * jumps;
    let all_cells = jumped_cells + slides;
    format!(
        "Each of the {white} white pieces must pass each of the {black} black ones, \
         and only a jump passes: that is {jumps} jumps.\n\
         In all, the pieces must advance {all_cells} cells. \
         Those jumps cover {jumped_cells}, which leaves {slides} slides."
    )
}

fn why_the_pair_blocks(pair: BlockingPair) -> String {
    let (own, other, beside) = match pair.side {
        Side::White => ("white", "black", "right"),
        Side::Black => ("black", "white", "left"),
    };
    let first = pair.index + 1;
    let second = pair.index + 2;
    format!(
        "The {own} pieces at {first} and {second} are a pair, {beside} of the hole, \
         with a {other} piece beyond them.\n\
         No piece can jump the pair, so the hole never gets past it, the pair never moves, \
         and that piece never passes."
    )
}
