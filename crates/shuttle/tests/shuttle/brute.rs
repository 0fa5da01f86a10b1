//! The obvious solver, on strings. It shares no code with the real ones.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flags {
    pub(crate) backward: bool,
    pub(crate) jump_any: bool,
    pub(crate) max_jump: usize,
}

pub(crate) const CLASSIC: Flags = Flags { backward: false, jump_any: false, max_jump: 1 };

pub(crate) struct Brute {
    /// Every shortest solution, in ascending order.
    pub(crate) solutions: Vec<Vec<u32>>,
    pub(crate) layers: Vec<u64>,
}

pub(crate) fn sides(left: &str, left_count: usize, right: &str, right_count: usize) -> String {
    format!("{}_{}", left.repeat(left_count), right.repeat(right_count))
}

pub(crate) fn moves(board: &str, flags: Flags) -> Vec<(u32, String)> {
    let (cells, hole) = (board.as_bytes(), board.find('_').unwrap());
    let is_legal = |&from: &usize| {
        let between = &cells[from.min(hole) + 1..from.max(hole)];
        between.len() <= flags.max_jump
            && (flags.jump_any || between.iter().all(|&other| other != cells[from]))
            && (flags.backward || cells[from] == if from < hole { b'W' } else { b'B' })
    };
    let make = |from: usize| {
        let mut next = cells.to_vec();
        next.swap(from, hole);
        (from as u32 + 1, String::from_utf8(next).unwrap())
    };
    (0..cells.len()).filter(|&from| from != hole).filter(is_legal).map(make).collect()
}

/// Carries every shortest path to every board along, layer by layer.
pub(crate) fn solve(start: &str, goal: &str, flags: Flags) -> Brute {
    let mut seen: BTreeMap<String, Vec<Vec<u32>>> = BTreeMap::new();
    let (mut layer, mut layers) =
        (BTreeMap::from([(start.to_owned(), vec![Vec::new()])]), Vec::new());
    while !layer.is_empty() {
        layers.push(layer.len() as u64);
        seen.extend(layer.clone());
        let mut next_layer: BTreeMap<String, Vec<Vec<u32>>> = BTreeMap::new();
        for (board, paths) in layer {
            for (position, next) in
                moves(&board, flags).into_iter().filter(|(_, next)| !seen.contains_key(next))
            {
                next_layer
                    .entry(next)
                    .or_default()
                    .extend(paths.iter().map(|path| [path, &[position][..]].concat()));
            }
        }
        layer = next_layer;
    }
    let mut solutions = seen.remove(goal).unwrap_or_default();
    solutions.sort();
    Brute { solutions, layers }
}
