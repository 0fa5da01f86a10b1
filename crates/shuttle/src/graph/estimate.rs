//! A lower bound on the moves that are left, from the rules alone.
//!
//! A move moves one piece, so bounds for disjoint groups of pieces add up. A group's bound is what it
//! would need alone on the board, if it could jump over anything. Pieces that are the only ones of their
//! kind form groups of a few, which get in each other's way. Any other piece is a group by itself, and
//! heads for the nearest cell that its kind may end in.

use std::collections::VecDeque;

use search_core::{Puzzle, Weighted};

use super::general::General;
use crate::Game;
use crate::rules::HOLE;

/// A group's table has at most this many entries.
const LARGEST_TABLE: usize = 1 << 16;
const NEVER: u8 = u8::MAX;

pub(crate) struct Estimated<'a, const WORDS: usize> {
    general: &'a General<'a, WORDS>,
    /// For each cell and each kind that is in no group: how far it is from home.
    alone: Vec<[u8; 64]>,
    groups: Vec<Group>,
}

struct Group {
    kinds: Vec<u8>,
    /// By the pieces' cells, as the digits of a number.
    moves: Vec<u8>,
}

impl<'a, const WORDS: usize> Estimated<'a, WORDS> {
    pub(crate) fn new(general: &'a General<'a, WORDS>) -> Self {
        let (game, cells) = (general.game, general.game.start.cells());
        let is_single = |&kind: &u8| {
            kind != HOLE
                && !game.has_goal_of_order()
                && game.goal.iter().filter(|&&other| other == kind).count() == 1
        };
        let homes = |kind: u8| {
            let slack = if game.has_goal_of_order() { game.holes } else { 0 };
            Vec::from_iter(
                (0..game.goal.len())
                    .filter(|&cell| game.goal[cell] == kind)
                    .flat_map(|cell| cell..=cell + slack),
            )
        };
        let mut alone = vec![[0; 64]; cells];
        for kind in (1..game.sides.len() as u8).filter(|kind| !is_single(kind)) {
            alone
                .iter_mut()
                .zip(distances(game, &[kind], homes(kind)))
                .for_each(|(row, moves)| row[usize::from(kind)] = moves);
        }
        // Neighbours hinder each other most, so the groups are taken from bands of two rows.
        let (frame, mut singles) =
            (&game.start.frame, Vec::from_iter(game.goal.iter().copied().filter(is_single)));
        singles.sort_by_key(|&kind| {
            (
                frame.place_of(homes(kind)[0]) / frame.columns / 2,
                frame.place_of(homes(kind)[0]) % frame.columns,
            )
        });
        let group = |kinds: &[u8]| {
            let home = kinds.iter().fold(0, |high, &kind| high * cells + homes(kind)[0]);
            Group { kinds: kinds.to_vec(), moves: distances(game, kinds, vec![home]) }
        };
        let size = (LARGEST_TABLE.ilog(cells.max(2)) as usize).min(4);
        Self { general, alone, groups: singles.rchunks(size).map(group).collect() }
    }
}

/// The fewest moves from each placing of these `kinds` to one of `homes`, found backward from those.
fn distances(game: &Game, kinds: &[u8], homes: Vec<usize>) -> Vec<u8> {
    let cells = game.start.cells();
    let sources = |kind: u8, cell: usize| {
        let rays = game.rays(cell).filter(|(is_forward, _)| game.may_go(kind, !is_forward));
        Vec::from_iter(rays.flat_map(|(_, ray)| ray.take(game.rules.max_jump.saturating_add(1))))
    };
    let sources = Vec::from_iter(
        kinds.iter().rev().map(|&kind| Vec::from_iter((0..cells).map(|cell| sources(kind, cell)))),
    );
    let (mut moves, mut queue) =
        (vec![NEVER; cells.pow(kinds.len() as u32)], VecDeque::from(homes));
    queue.iter().for_each(|&home| moves[home] = 0);
    while let Some(placing) = queue.pop_front() {
        let (mut at, mut taken, mut rest, mut weight) = ([0; 4], 0u64, placing as u32, 1);
        for cell in &mut at[..kinds.len()] {
            (*cell, rest) = ((rest % cells as u32) as usize, rest / cells as u32);
            taken |= 1 << *cell;
        }
        for (sources, cell) in sources.iter().zip(at) {
            for &source in sources[cell].iter().filter(|&&source| taken >> source & 1 == 0) {
                let before = placing - cell * weight + source * weight;
                if moves[before] == NEVER {
                    moves[before] = (moves[placing] + 1).min(NEVER - 1);
                    queue.push_back(before);
                }
            }
            weight *= cells;
        }
    }
    moves
}

impl<const WORDS: usize> Puzzle for Estimated<'_, WORDS> {
    type State = [u64; WORDS];
    type Move = u32;

    #[inline(always)]
    fn successors(&self, board: &[u64; WORDS], emit: impl FnMut(u32, [u64; WORDS])) {
        self.general.successors(board, emit);
    }

    #[inline(always)]
    fn is_goal(&self, board: &[u64; WORDS]) -> bool {
        self.general.is_goal(board)
    }
}

impl<const WORDS: usize> Weighted for Estimated<'_, WORDS> {
    type Cost = u32;

    #[inline(always)]
    fn cost(&self, _: &[u64; WORDS], _: &u32, _: &[u64; WORDS]) -> u32 {
        1
    }

    #[inline(always)]
    fn estimate(&self, board: &[u64; WORDS]) -> u32 {
        let (mut cell_of, mut moves, cells) = ([0; 64], 0, self.alone.len());
        for (cell, (kind, alone)) in self.general.kinds(board).zip(&self.alone).enumerate() {
            cell_of[kind] = cell as u8;
            moves += u32::from(alone[kind]);
        }
        let placing = |group: &Group| {
            group
                .kinds
                .iter()
                .fold(0, |high, &kind| high * cells + usize::from(cell_of[usize::from(kind) % 64]))
        };
        moves + self.groups.iter().map(|group| u32::from(group.moves[placing(group)])).sum::<u32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Setup};

    #[test]
    fn its_claims_to_the_engine_are_true() {
        let games = [
            ("12/3_/54", "21/43/5_", 0, false),
            ("WW#/W_B/#BB", "BB#/B_W/#WW", 1, false),
            ("AB__CC", "CC_BA_", 2, true),
        ];
        for (start, goal, max_jump, is_ring) in games {
            let setup = Setup::new(start.parse().unwrap()).goal(goal.parse().unwrap());
            let game =
                setup.rules(Rules::default().max_jump(max_jump)).ring(is_ring).build().unwrap();
            let general = General::<1>::new(&game).unwrap();
            search_core::audit_predecessors(&general, general.start, general.goal, 1000).unwrap();
            search_core::audit_estimates(&Estimated::new(&general), general.goal, 1000).unwrap();
        }
    }
}
