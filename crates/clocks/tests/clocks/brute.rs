//! The obvious solver: every ascending list of moves. It shares no code with the real ones.

use std::collections::BTreeMap;

pub(crate) const CLASSIC: [&[i32]; 9] = [
    &[1, 2, 4, 5],
    &[1, 2, 3],
    &[2, 3, 5, 6],
    &[1, 4, 7],
    &[2, 4, 5, 6, 8],
    &[3, 6, 9],
    &[4, 5, 7, 8],
    &[7, 8, 9],
    &[5, 6, 8, 9],
];

/// `board` after the move that lists these `clocks`, made forward for 1 and backward for -1.
pub(crate) fn turned(board: &[u16], clocks: &[i32], direction: i32, positions: u16) -> Vec<u16> {
    let mut board = board.to_vec();
    for &clock in clocks {
        let value = &mut board[clock.unsigned_abs() as usize - 1];
        *value =
            (i32::from(*value) + direction * clock.signum()).rem_euclid(positions.into()) as u16;
    }
    board
}

/// For each board that can be brought to `goal`, its shortest solutions in ascending order.
pub(crate) fn solve_all(
    goal: &[u16],
    moves: &[impl AsRef<[i32]>],
    positions: u16,
) -> BTreeMap<Vec<u16>, Vec<Vec<u32>>> {
    let mut lists = vec![(goal.to_vec(), Vec::new())];
    for (clocks, number) in moves.iter().zip(1..) {
        let once_more = |(board, list): &(Vec<u16>, Vec<u32>)| {
            Some((turned(board, clocks.as_ref(), -1, positions), [list, &[number][..]].concat()))
        };
        lists = lists
            .into_iter()
            .flat_map(|first| std::iter::successors(Some(first), once_more).take(positions.into()))
            .collect();
    }
    lists.sort_by(|(_, a), (_, b)| (a.len(), a).cmp(&(b.len(), b)));
    let mut shortest: BTreeMap<Vec<u16>, Vec<Vec<u32>>> = BTreeMap::new();
    for (board, list) in lists {
        let known = shortest.entry(board).or_default();
        if known.first().is_none_or(|first| first.len() == list.len()) {
            known.push(list);
        }
    }
    shortest
}
