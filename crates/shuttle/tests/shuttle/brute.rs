//! The obvious solver of one row, on strings. It shares no code with the real ones.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flags {
    pub(crate) backward: bool,
    pub(crate) jump_any: bool,
    pub(crate) max_jump: usize,
}

pub(crate) const CLASSIC: Flags = Flags { backward: false, jump_any: false, max_jump: 1 };
pub(crate) const BACKWARD: Flags = Flags { backward: true, ..CLASSIC };

impl Flags {
    /// The same rules, for the library.
    pub(crate) fn rules(self) -> shuttle::Rules {
        let Self { backward, jump_any, max_jump } = self;
        shuttle::Rules::default().backward(backward).jump_any(jump_any).max_jump(max_jump)
    }
}

/// All that brute force finds out.
pub(crate) struct Brute<Move = u32> {
    /// Every shortest solution, in ascending order.
    pub(crate) solutions: Vec<Vec<Move>>,
    /// How many boards there are at each distance from the start.
    pub(crate) layers: Vec<u64>,
}

/// The usual start, such as `WW_BB`.
pub(crate) fn facing(white: usize, black: usize) -> String {
    format!("{}_{}", "W".repeat(white), "B".repeat(black))
}

/// The usual goal, such as `BB_WW`.
pub(crate) fn crossed(white: usize, black: usize) -> String {
    format!("{}_{}", "B".repeat(black), "W".repeat(white))
}

/// Each legal move, least first, with the board that it leads to.
pub(crate) fn moves(board: &str, flags: Flags) -> Vec<(u32, String)> {
    let cells = board.as_bytes();
    let hole = board.find('_').unwrap();
    let mut moves = Vec::new();
    for from in 0..cells.len() {
        if from != hole && is_legal(cells, from, hole, flags) {
            let mut next = cells.to_vec();
            next.swap(from, hole);
            moves.push((from as u32 + 1, String::from_utf8(next).unwrap()));
        }
    }
    moves
}

fn is_legal(cells: &[u8], from: usize, hole: usize, flags: Flags) -> bool {
    let piece = cells[from];
    let between = &cells[from.min(hole) + 1..from.max(hole)];
    let goes_forward = if from < hole { piece == b'W' } else { piece == b'B' };
    between.len() <= flags.max_jump
        && (flags.jump_any || !between.contains(&piece))
        && (flags.backward || goes_forward)
}

/// Every shortest path to each of some boards.
type Paths = BTreeMap<String, Vec<Vec<u32>>>;

/// Carries every shortest path to every board along, layer by layer.
pub(crate) fn solve(start: &str, goal: &str, flags: Flags) -> Brute {
    let mut seen = Paths::new();
    let mut layer = Paths::from([(start.to_owned(), vec![Vec::new()])]);
    let mut layers = Vec::new();
    while !layer.is_empty() {
        layers.push(layer.len() as u64);
        seen.extend(layer.clone());
        layer = next_layer(&layer, &seen, flags);
    }
    let mut solutions = seen.remove(goal).unwrap_or_default();
    solutions.sort();
    Brute { solutions, layers }
}

fn next_layer(layer: &Paths, seen: &Paths, flags: Flags) -> Paths {
    let mut next_layer = Paths::new();
    for (board, paths) in layer {
        for (position, next) in moves(board, flags) {
            if !seen.contains_key(&next) {
                let longer = paths.iter().map(|path| [path, &[position][..]].concat());
                next_layer.entry(next).or_default().extend(longer);
            }
        }
    }
    next_layer
}
