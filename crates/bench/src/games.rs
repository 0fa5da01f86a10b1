//! `shuttle`'s general boards against `pathfinding`, which gets packed states and moves made for each.

use pathfinding::prelude::{bfs_bidirectional, idastar};
use shuttle::{Method, Rules, Search, Setup};

use crate::terms::{Run, Side, Size};
use crate::tiles::{self, KORF_2, manhattan, slides};

pub(crate) const WORKLOADS: [(&str, Run); 2] = [
    ("`shuttle`, Fore and Aft, 20 times; both from both ends", fore_and_aft),
    ("`shuttle`, Korf's 15-puzzle no. 2; pattern databases against Manhattan distance", fifteen),
];

const FORE_AND_AFT_START: &str = "WWW##/WWW##/WW_BB/##BBB/##BBB";
const FORE_AND_AFT_GOAL: &str = "BBB##/BBB##/BB_WW/##WWW/##WWW";
/// A cell's bit is its place in that text. So a row has six bits, and no move wraps round past the `/`.
const ROW: u32 = 6;
/// A packed board has a bit for each white piece, and this much higher a bit for each black one.
const BLACK_SHIFT: u32 = 32;

/// The length of the answer that `shuttle` gives.
fn ours(start: &str, goal: &str, rules: Rules) -> u64 {
    let start = start.parse().expect("a board");
    let goal = goal.parse().expect("a board");
    let game = Setup::new(start).goal(goal).rules(rules).build().expect("a game");
    let answer = game.solve(Method::Auto, &Search::new()).expect("no limits");
    answer.solution().expect("a solution").length()
}

fn fore_and_aft(side: Side, _: Size) -> u64 {
    let start = FORE_AND_AFT_START;
    let cells = cells_with("W", start) | cells_with("B", start) | cells_with("_", start);
    let goal = packed(FORE_AND_AFT_GOAL);
    let mut moves = 0;
    for _ in 0..20 {
        moves += match side {
            Side::Ours => ours(start, FORE_AND_AFT_GOAL, Rules::default()),
            Side::Peer => from_both_ends(packed(start), goal, cells),
        };
    }
    moves
}

fn cells_with(piece: &str, board: &str) -> u64 {
    board.match_indices(piece).map(|(place, _)| 1 << place).sum()
}

fn packed(board: &str) -> u64 {
    cells_with("W", board) | (cells_with("B", board) << BLACK_SHIFT)
}

fn from_both_ends(start: u64, goal: u64, cells: u64) -> u64 {
    let successors = |&board: &u64| after_moves(board, cells, true);
    let predecessors = |&board: &u64| after_moves(board, cells, false);
    let path = bfs_bidirectional(&start, &goal, successors, predecessors).expect("a path");
    path.len() as u64 - 1
}

/// The boards one move on from `board`, or one move back. White goes right or down, and black left or up.
#[inline(always)]
fn after_moves(board: u64, cells: u64, is_forward: bool) -> impl Iterator<Item = u64> {
    let white = board & ((1 << BLACK_SHIFT) - 1);
    let black = board >> BLACK_SHIFT;
    let hole = cells ^ white ^ black;
    let mut movers = if is_forward {
        (white & before_hole(hole, black)) | ((black & after_hole(hole, white)) << BLACK_SHIFT)
    } else {
        (white & after_hole(hole, black)) | ((black & before_hole(hole, white)) << BLACK_SHIFT)
    };
    std::iter::from_fn(move || {
        if movers == 0 {
            return None;
        }
        let index = movers.trailing_zeros();
        movers &= movers - 1;
        let shift_of_colour = index & BLACK_SHIFT;
        Some(board ^ (1 << index) ^ (hole << shift_of_colour))
    })
}

/// The cells to the left of the `hole` or above it, from which a piece can slide into it, or jump into it
/// over one of the `others`.
#[inline(always)]
fn before_hole(hole: u64, others: u64) -> u64 {
    let left = hole >> 1;
    let above = hole >> ROW;
    left | above | ((left & others) >> 1) | ((above & others) >> ROW)
}

/// As [`before_hole`], to the right of it or below it.
#[inline(always)]
fn after_hole(hole: u64, others: u64) -> u64 {
    let right = hole << 1;
    let below = hole << ROW;
    right | below | ((right & others) << 1) | ((below & others) << ROW)
}

fn fifteen(side: Side, _: Size) -> u64 {
    let goal = std::array::from_fn(|cell| cell as u8);
    if side == Side::Ours {
        return ours(&written(KORF_2), &written(goal), Rules::default().max_jump(0));
    }
    let goal = tiles::packed(goal);
    let found = idastar(&tiles::packed(KORF_2), slides, manhattan(), |&board| board == goal);
    let (_, moves) = found.expect("a path");
    moves.into()
}

/// The tiles as `shuttle` reads them.
fn written(cells: [u8; 16]) -> String {
    let mut rows = Vec::new();
    for row in cells.chunks(4) {
        let tiles: Vec<String> = row.iter().map(u8::to_string).collect();
        rows.push(tiles.join(" "));
    }
    rows.join("/")
}
