//! A pattern database: how many moves a few pieces would need to get home, if they were alone on the board and
//! could jump over anything.
//!
//! A *placing* says where the pieces are. It is a number whose digits are their cells, in the base of the
//! number of cells. On a board of nine cells, two pieces in cells 4 and 7 are the placing 4 · 9 + 7 = 43.

use std::collections::VecDeque;

use crate::rules::{Game, Kind, Way};

/// The most pieces that one table follows.
pub(super) const LARGEST_GROUP: usize = 4;

/// The distance of a placing from which the pieces cannot get home. Any other is capped below it.
const NEVER: u8 = u8::MAX;

/// The placing of pieces that stand in these cells, on a board of `size` cells.
#[inline(always)]
pub(super) fn placing(cells: impl Iterator<Item = usize>, size: usize) -> usize {
    let mut placing = 0;
    for cell in cells {
        placing = placing * size + cell;
    }
    placing
}

/// One piece of a group.
struct Member {
    /// What its digit of a placing is worth.
    weight: usize,
    /// For each cell, the cells from which one move takes the piece there.
    sources: Vec<Vec<usize>>,
}

/// The fewest moves from each placing of a piece of each of `kinds` to one of the placings `homes`. It is
/// found by a breadth-first search backward from those, along `ways`.
pub(super) fn to_homes(game: &Game, ways: &[Way], kinds: &[Kind], homes: Vec<usize>) -> Vec<u8> {
    let size = game.start.cells();
    let members = members(game, ways, kinds);
    let mut distances = vec![NEVER; size.pow(kinds.len() as u32)];
    for &home in &homes {
        distances[home] = 0;
    }
    let mut queue = VecDeque::from(homes);
    while let Some(placing) = queue.pop_front() {
        let cells = digits(placing, size, kinds.len());
        let mut occupied = 0u64;
        for cell in &cells[..kinds.len()] {
            occupied |= 1 << cell;
        }
        let one_more = (distances[placing] + 1).min(NEVER - 1);
        for (member, cell) in members.iter().zip(cells) {
            for &source in &member.sources[cell] {
                let is_free = occupied & (1 << source) == 0;
                let before = placing - cell * member.weight + source * member.weight;
                if is_free && distances[before] == NEVER {
                    distances[before] = one_more;
                    queue.push_back(before);
                }
            }
        }
    }
    distances
}

/// The pieces of `kinds`, from the one with the lowest digit, which is the last.
fn members(game: &Game, ways: &[Way], kinds: &[Kind]) -> Vec<Member> {
    let size = game.start.cells();
    let referee = game.referee();
    let mut members = Vec::new();
    let mut weight = 1;
    for &kind in kinds.iter().rev() {
        let mut sources = vec![Vec::new(); size];
        for way in ways {
            if referee.may_go(kind, way.direction) {
                sources[way.to].push(way.from);
            }
        }
        members.push(Member { weight, sources });
        weight *= size;
    }
    members
}

/// The lowest `count` digits of `placing`, lowest first. It divides in 32 bits, which is faster.
#[inline]
fn digits(placing: usize, size: usize, count: usize) -> [usize; LARGEST_GROUP] {
    let mut digits = [0; LARGEST_GROUP];
    let mut rest = placing as u32;
    for digit in &mut digits[..count] {
        *digit = (rest % size as u32) as usize;
        rest /= size as u32;
    }
    digits
}
