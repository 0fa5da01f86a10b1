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

/// `board` after the classic moves with these `numbers`, made forward for 1 and backward for -1.
pub(crate) fn played(board: &[u16], numbers: &[u32], direction: i32) -> Vec<u16> {
    let mut board = board.to_vec();
    for &number in numbers {
        board = turned(&board, CLASSIC[number as usize - 1], direction, 4);
    }
    board
}

/// How many of `distances` are 0, how many are 1, and so on.
pub(crate) fn layers(distances: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut layers = Vec::new();
    for distance in distances {
        layers.resize(layers.len().max(distance + 1), 0);
        layers[distance] += 1;
    }
    layers
}

/// For each board that can be brought to `goal`, its shortest solutions in ascending order.
pub(crate) fn solve_all(
    goal: &[u16],
    moves: &[impl AsRef<[i32]>],
    positions: u16,
) -> BTreeMap<Vec<u16>, Vec<Vec<u32>>> {
    let mut lists = vec![(goal.to_vec(), Vec::new())];
    for (clocks, number) in moves.iter().zip(1..) {
        let mut longer = Vec::new();
        for (mut board, mut list) in lists {
            for _ in 0..positions {
                longer.push((board.clone(), list.clone()));
                board = turned(&board, clocks.as_ref(), -1, positions);
                list.push(number);
            }
        }
        lists = longer;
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
