//! An admissible heuristic for A*: a lower bound on the moves that are left, from the rules alone.
//!
//! A move moves one piece, so bounds for disjoint groups of pieces add up. A group's bound is what it
//! would need alone on the board, if it could jump over anything. A *unique* piece is the only one of its
//! kind, and has one home. Such pieces form groups of a few, which get in each other's way. Any other piece
//! is a group by itself, and heads for the nearest cell that its kind may end in.
//!
//! Take the sliding tiles `21_/345`, with the goal `12_/345`. Each by itself, 1 and 2 need one move. As a
//! group they need four, since one of them must step down and up again to let the other by.

use search_core::{Puzzle, Weighted};

use super::general::General;
use super::packing::MAX_KINDS;
use super::pattern_database::{self, LARGEST_GROUP};
use crate::rules::{Game, Kind, Way};

/// A group's table has at most this many entries, so that it is made in a moment and stays in the cache.
const LARGEST_TABLE: usize = 1 << 16;

/// Neighbours hinder each other most, so a group is taken from a band of this many rows of the goal.
const BAND_ROWS: usize = 2;

pub(crate) struct WithHeuristic<'a, const WORDS: usize> {
    general: &'a General<'a, WORDS>,
    /// For each cell and each kind, how far such a piece there is from home. It is 0 for a unique piece.
    lone_distances: Vec<[u8; MAX_KINDS]>,
    groups: Vec<Group>,
}

struct Group {
    kinds: Vec<Kind>,
    /// How far each placing of the pieces is from home.
    distances: Vec<u8>,
}

struct UniquePiece {
    kind: Kind,
    home: usize,
}

impl<'a, const WORDS: usize> WithHeuristic<'a, WORDS> {
    pub(crate) fn new(general: &'a General<'a, WORDS>) -> Self {
        let game = general.game;
        let ways = game.ways_in_reach();
        let mut lone_distances = vec![[0; MAX_KINDS]; game.start.cells()];
        let mut unique_pieces = Vec::new();
        for kind in 1..game.sides.len() as Kind {
            let homes = homes(game, kind);
            if let [home] = homes[..] {
                unique_pieces.push(UniquePiece { kind, home });
                continue;
            }
            let distances = pattern_database::to_homes(game, &ways, &[kind], homes);
            for (cell, distance) in distances.into_iter().enumerate() {
                lone_distances[cell][usize::from(kind)] = distance;
            }
        }
        Self { general, lone_distances, groups: groups(game, &ways, unique_pieces) }
    }
}

/// The cells that a piece of this kind may end in. Under a goal of order, any of the holes may end on its
/// left and push it along.
fn homes(game: &Game, kind: Kind) -> Vec<usize> {
    let slack = if game.has_goal_of_order() { game.holes } else { 0 };
    let mut homes = Vec::new();
    for (cell, &wanted) in game.goal.iter().enumerate() {
        if wanted == kind {
            homes.extend(cell..=cell + slack);
        }
    }
    homes
}

fn groups(game: &Game, ways: &[Way], mut pieces: Vec<UniquePiece>) -> Vec<Group> {
    let shape = game.start.shape();
    pieces.sort_by_key(|piece| {
        let band = shape.row_of(piece.home) / BAND_ROWS;
        (band, shape.column_of(piece.home), piece.home)
    });
    let size = game.start.cells();
    let most_that_fit = LARGEST_TABLE.ilog(size.max(2)) as usize;
    let mut groups = Vec::new();
    for members in pieces.rchunks(most_that_fit.min(LARGEST_GROUP)) {
        let kinds: Vec<Kind> = members.iter().map(|piece| piece.kind).collect();
        let home = pattern_database::placing(members.iter().map(|piece| piece.home), size);
        let distances = pattern_database::to_homes(game, ways, &kinds, vec![home]);
        groups.push(Group { kinds, distances });
    }
    groups
}

impl<const WORDS: usize> Puzzle for WithHeuristic<'_, WORDS> {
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

impl<const WORDS: usize> Weighted for WithHeuristic<'_, WORDS> {
    type Cost = u32;

    #[inline(always)]
    fn cost(&self, _: &[u64; WORDS], _: &u32, _: &[u64; WORDS]) -> u32 {
        1
    }

    #[inline(always)]
    fn estimate(&self, board: &[u64; WORDS]) -> u32 {
        let mut moves = 0;
        let mut cell_of = [0u8; MAX_KINDS];
        let kinds = self.general.packing.kinds(board);
        for (cell, (kind, distances)) in kinds.zip(&self.lone_distances).enumerate() {
            cell_of[kind] = cell as u8;
            moves += u32::from(distances[kind]);
        }
        let size = self.lone_distances.len();
        for group in &self.groups {
            // The remainder only spares a bounds check.
            let cells = group.kinds.iter().map(|&kind| cell_of[usize::from(kind) % MAX_KINDS]);
            let placing = pattern_database::placing(cells.map(usize::from), size);
            moves += u32::from(group.distances[placing]);
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, Setup};

    fn setup(start: &str, goal: &str, max_jump: usize) -> Setup {
        let rules = Rules::default().max_jump(max_jump);
        Setup::new(start.parse().unwrap()).goal(goal.parse().unwrap()).rules(rules)
    }

    #[test]
    fn its_claims_to_the_engine_are_true() {
        let setups = [
            setup("12/3_/54", "21/43/5_", 0),
            setup("WW#/W_B/#BB", "BB#/B_W/#WW", 1),
            setup("AB__CC", "CC_BA_", 2).ring(true),
        ];
        for setup in setups {
            let game = setup.build().unwrap();
            let general = General::<1>::new(&game).unwrap();
            search_core::audit_predecessors(&general, general.start, general.goal, 1000).unwrap();
            search_core::audit_estimates(&WithHeuristic::new(&general), general.goal, 1000)
                .unwrap();
        }
    }

    #[test]
    fn two_tiles_of_a_group_get_in_each_others_way() {
        let game = setup("21_/345", "12_/345", 0).build().unwrap();
        let kinds = ["1", "2"].map(|name| game.start.kind_named(name).unwrap());
        let home = pattern_database::placing([0, 1].into_iter(), 6);
        let swapped = pattern_database::placing([1, 0].into_iter(), 6);
        let distances =
            pattern_database::to_homes(&game, &game.ways_in_reach(), &kinds, vec![home]);
        assert_eq!(distances[swapped], 4);
    }
}
