//! `shuttle`'s general boards against `pathfinding`, which gets packed states and moves made for each.

use pathfinding::prelude::{bfs_bidirectional, idastar};
use shuttle::{Method, Rules, Search, Setup};

use crate::costs::{KORF_2, Run, manhattan, slides, tiles};

pub(crate) const WORKLOADS: [(&str, Run); 2] = [
    ("`shuttle`, Fore and Aft, 20 times; both from both ends", fore_and_aft),
    ("`shuttle`, Korf's 15-puzzle no. 2; pattern tables against Manhattan distance", fifteen),
];

fn ours(start: &str, goal: &str, rules: Rules) -> u64 {
    let setup = Setup::new(start.parse().expect("a board")).goal(goal.parse().expect("a board"));
    let answer = setup.rules(rules).build().expect("a game").solve(Method::Auto, &Search::new());
    answer.expect("no limits").solution().expect("a solution").length()
}

fn fore_and_aft(is_ours: bool, _: bool) -> u64 {
    const START: &str = "WWW##/WWW##/WW_BB/##BBB/##BBB";
    const GOAL: &str = "BBB##/BBB##/BB_WW/##WWW/##WWW";
    // A bit for each white piece and one for each black one, in rows of six, so that no move wraps.
    let set = |board: &str, piece: &str| {
        board.match_indices(piece).map(|(at, _)| 1u64 << at).sum::<u64>()
    };
    let pack = |board: &str| set(board, "W") | set(board, "B") << 32;
    let (cells, goal) = (set(START, "W") | set(START, "B") | set(START, "_"), pack(GOAL));
    let once = |_| {
        if is_ours {
            return ours(START, GOAL, Rules::default());
        }
        let successors = |&board: &u64| after_moves(board, cells, true);
        let predecessors = |&board: &u64| after_moves(board, cells, false);
        let path = bfs_bidirectional(&pack(START), &goal, successors, predecessors);
        path.expect("a path").len() as u64 - 1
    };
    (0..20).map(once).sum()
}

/// The boards one move on from `board`, or one move back.
#[inline(always)]
fn after_moves(board: u64, cells: u64, is_forward: bool) -> impl Iterator<Item = u64> {
    let white = board & 0xffff_ffff;
    let black = board >> 32;
    let hole = cells ^ white ^ black;
    let from_above = |own: u64, other: u64| {
        own & (hole >> 1 | hole >> 6 | (hole >> 1 & other) >> 1 | (hole >> 6 & other) >> 6)
    };
    let from_below = |own: u64, other: u64| {
        own & (hole << 1 | hole << 6 | (hole << 1 & other) << 1 | (hole << 6 & other) << 6)
    };
    let mut movers = if is_forward {
        from_above(white, black) | from_below(black, white) << 32
    } else {
        from_below(white, black) | from_above(black, white) << 32
    };
    std::iter::from_fn(move || {
        let index = (movers != 0).then(|| movers.trailing_zeros())?;
        movers &= movers - 1;
        Some(board ^ 1 << index ^ hole << (index & 32))
    })
}

fn fifteen(is_ours: bool, _: bool) -> u64 {
    let text = |cells: [u8; 16]| {
        Vec::from_iter(
            cells.chunks(4).map(|row| Vec::from_iter(row.iter().map(u8::to_string)).join(" ")),
        )
        .join("/")
    };
    let goal = std::array::from_fn(|cell| cell as u8);
    if is_ours {
        return ours(&text(KORF_2), &text(goal), Rules::default().max_jump(0));
    }
    let goal = tiles(goal);
    idastar(&tiles(KORF_2), slides, manhattan(), |&board| board == goal).expect("a path").1.into()
}
