//! The obvious solver of lines, rings and grids, on bytes. It shares no code with the real ones.

use std::collections::{BTreeMap, BTreeSet};

use crate::brute::{Brute, Flags};

pub(crate) const HOLE: u8 = b'_';
pub(crate) const GAP: u8 = b'#';

/// The two cells of a move, from 1.
pub(crate) type Step = (u32, u32);
/// What is at each place, in reading order.
type Board = Vec<u8>;

/// A game in which `A` and `B` are white, `X` is black, and digits are of no side.
#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) start: Board,
    pub(crate) goal: Board,
    pub(crate) columns: usize,
    pub(crate) is_ring: bool,
    pub(crate) flags: Flags,
}

/// One step right and down.
#[derive(Clone, Copy)]
struct Heading {
    right: i32,
    down: i32,
}

const HEADINGS: [Heading; 4] = [
    Heading { right: 1, down: 0 },
    Heading { right: 0, down: 1 },
    Heading { right: -1, down: 0 },
    Heading { right: 0, down: -1 },
];

impl Case {
    /// Each legal move, with the board that it leads to.
    pub(crate) fn moves(&self, board: &[u8]) -> BTreeMap<Step, Board> {
        let mut moves = BTreeMap::new();
        for from in 0..board.len() {
            if board[from] == HOLE || board[from] == GAP {
                continue;
            }
            for heading in HEADINGS {
                if let Some(to) = self.landing(board, from, heading) {
                    let mut next = board.to_vec();
                    next.swap(from, to);
                    moves.insert((cell_number(board, from), cell_number(board, to)), next);
                }
            }
        }
        moves
    }

    /// Walks from the piece at `from` until it finds a hole to land in, or something that stops it.
    fn landing(&self, board: &[u8], from: usize, heading: Heading) -> Option<usize> {
        let own_team = team(board[from]);
        let team_that_may_not_go = if heading.right + heading.down > 0 { b'X' } else { b'A' };
        if own_team == team_that_may_not_go && !self.flags.backward {
            return None;
        }
        let mut place = from;
        for _ in 0..=self.flags.max_jump {
            place = self.neighbour(place, heading)?;
            if board[place] == HOLE {
                return Some(place);
            }
            let is_blocked = team(board[place]) == own_team && !self.flags.jump_any;
            if place == from || board[place] == GAP || is_blocked {
                return None;
            }
        }
        None
    }

    fn neighbour(&self, place: usize, heading: Heading) -> Option<usize> {
        let columns = self.columns as i32;
        let rows = self.start.len() as i32 / columns;
        let mut column = place as i32 % columns + heading.right;
        let row = place as i32 / columns + heading.down;
        if self.is_ring {
            column = column.rem_euclid(columns);
        }
        let is_on_board = (0..columns).contains(&column) && (0..rows).contains(&row);
        is_on_board.then_some((row * columns + column) as usize)
    }

    fn is_goal(&self, board: &[u8]) -> bool {
        if self.goal.contains(&HOLE) {
            return board == self.goal;
        }
        board.iter().filter(|&&cell| cell != HOLE).eq(&self.goal)
    }

    pub(crate) fn brute_force(&self) -> Brute<Step> {
        let layers = self.layers();
        let first_with_goal =
            layers.iter().position(|layer| layer.iter().any(|board| self.is_goal(board)));
        let solutions = match first_with_goal {
            Some(depth) => self.solutions(&layers[..=depth]),
            None => Vec::new(),
        };
        Brute { solutions, layers: layers.iter().map(|layer| layer.len() as u64).collect() }
    }

    /// The boards at each distance from the start.
    fn layers(&self) -> Vec<BTreeSet<Board>> {
        let mut layers = Vec::new();
        let mut layer = BTreeSet::from([self.start.clone()]);
        while !layer.is_empty() {
            let mut next: BTreeSet<Board> =
                layer.iter().flat_map(|board| self.moves(board).into_values()).collect();
            layers.push(layer);
            next.retain(|board| layers.iter().all(|earlier| !earlier.contains(board)));
            layer = next;
        }
        layers
    }

    /// Every path through `layers` to a goal in the last of them, in order. It works backward, and keeps for
    /// each board of a layer all the ways to finish from it.
    fn solutions(&self, layers: &[BTreeSet<Board>]) -> Vec<Vec<Step>> {
        let (last, earlier) = layers.split_last().unwrap();
        let mut finishes: BTreeMap<&Board, Vec<Vec<Step>>> = BTreeMap::new();
        for goal in last.iter().filter(|board| self.is_goal(board)) {
            finishes.insert(goal, vec![Vec::new()]);
        }
        for layer in earlier.iter().rev() {
            let later_finishes = std::mem::take(&mut finishes);
            for board in layer {
                for (step, next) in self.moves(board) {
                    for rest in later_finishes.get(&next).into_iter().flatten() {
                        finishes.entry(board).or_default().push([&[step], &rest[..]].concat());
                    }
                }
            }
        }
        finishes.remove(&self.start).unwrap_or_default()
    }
}

/// One letter for all the pieces that may not jump each other.
fn team(piece: u8) -> u8 {
    if piece == b'B' { b'A' } else { piece }
}

fn cell_number(board: &[u8], place: usize) -> u32 {
    board[..=place].iter().filter(|&&cell| cell != GAP).count() as u32
}
