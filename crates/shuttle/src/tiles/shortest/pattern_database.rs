//! A pattern database: how many slides of its own tiles a group needs to get home, in one bit for each way that
//! it can lie.
//!
//! An *entry* is a footprint and an order. Every slide takes a tile to the other colour of a chessboard, so
//! it changes the distance by exactly 1. From an entry at distance 5, a slide leads to 4 or to 6, which in
//! binary are `100` and `110`. The bit that is worth 2 tells them apart, and the database holds only that bit.
//! A search, which goes slide by slide, so always knows the whole distance.

use std::sync::Arc;

use search_core::{Meter, Stopped};

use super::board::Board;
use super::footprints::{Footprints, Step, Steps, slot_of};
use super::grid::{Cells, Grid, Heading, each_of};
use super::orders::{Order, Orders, Slots, order_count, order_of};

pub(super) type Word = u64;
pub(super) const WORD_BITS: usize = Word::BITS as usize;

/// The bit of a distance that a database holds.
pub(super) const KEPT_BIT: u16 = 2;

/// The entries and slides that all groups of one size share.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) members: usize,
    pub(super) footprints: Footprints,
    pub(super) orders: Orders,
}

impl Layout {
    pub(super) fn new(grid: &Grid, members: usize, meter: &mut Meter) -> Result<Self, Stopped> {
        meter.hold(Orders::bytes(members))?;
        let footprints = Footprints::new(grid, members, meter)?;
        Ok(Self { members, footprints, orders: Orders::new(members) })
    }

    pub(super) fn bytes(&self) -> usize {
        Orders::bytes(self.members) + self.footprints.bytes()
    }

    /// The words of one footprint, which have a bit for each order.
    pub(super) fn row_words(&self) -> usize {
        order_count(self.members).div_ceil(WORD_BITS)
    }

    pub(super) fn database_words(&self) -> usize {
        self.footprints.len() * self.row_words()
    }
}

/// An entry of a database, and its distance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    footprint: u32,
    order: Order,
    pub(super) distance: u16,
}

impl Cursor {
    /// Changes the distance, which is still that of the entry before, to this entry's.
    #[inline(always)]
    pub(super) fn read_distance(&mut self, word: Word) {
        let farther = self.distance + 1;
        // This is 0 if the entry is farther, and 2 if it is nearer.
        let correction = (farther & KEPT_BIT) ^ self.kept_bit(word);
        self.distance = farther - correction;
    }

    #[inline(always)]
    fn kept_bit(self, word: Word) -> u16 {
        let bit = (word >> (usize::from(self.order) % WORD_BITS)) & 1;
        bit as u16 * KEPT_BIT
    }
}

#[derive(Debug)]
pub(super) struct PatternDatabase {
    pub(super) layout: Arc<Layout>,
    /// The homes of the tiles. The first is that of member 0.
    pub(super) group: Cells,
    /// The footprint of the goal. Its order is 0.
    pub(super) goal: usize,
    pub(super) bits: Vec<Word>,
}

impl PatternDatabase {
    pub(super) fn reader(&self) -> Reader<'_> {
        let layout = &*self.layout;
        Reader {
            members: layout.members,
            row_words: layout.row_words(),
            steps: &layout.footprints.steps,
            slots: &layout.orders.slots,
            shifted: &layout.orders.shifted,
            bits: &self.bits,
        }
    }

    /// The entry of `board`, which can be solved.
    pub(super) fn locate(&self, board: &Board) -> Cursor {
        let cells: Vec<usize> = each_of(self.group).map(|tile| board.cell_of(tile)).collect();
        let covered = cells.iter().map(|cell| 1 << cell).sum();
        let slots: Vec<u8> = cells.iter().map(|&cell| slot_of(covered, cell) as u8).collect();
        let footprint = self.layout.footprints.index_of(covered, board.hole);
        let mut cursor =
            Cursor { footprint: footprint as u32, order: order_of(&slots), distance: 0 };
        cursor.distance = self.distance(cursor);
        cursor
    }

    /// Finds a whole distance by walking downhill to the goal.
    fn distance(&self, mut cursor: Cursor) -> u16 {
        let footprints = &self.layout.footprints;
        let is_odd = footprints.parity(cursor.footprint as usize) != footprints.parity(self.goal);
        let lowest_bits = cursor.kept_bit(*self.reader().word(cursor)) + u16::from(is_odd);
        // Only those matter on the way, so the walk starts at any height that it cannot use up.
        let height = (1 << 15) + lowest_bits;
        cursor.distance = height;
        while cursor.footprint as usize != self.goal || cursor.order != 0 {
            cursor = self.nearer_than(cursor);
        }
        height - cursor.distance
    }

    fn nearer_than(&self, cursor: Cursor) -> Cursor {
        for step in self.layout.footprints.steps_from(cursor.footprint as usize) {
            let mut neighbour = cursor;
            let word = self.reader().take(&mut neighbour, step);
            neighbour.read_distance(*word);
            if neighbour.distance < cursor.distance {
                return neighbour;
            }
        }
        unreachable!("a board that can be solved has a slide towards the goal")
    }
}

/// A database with all that a look at it needs, one pointer away.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reader<'a> {
    members: usize,
    row_words: usize,
    steps: &'a [Steps],
    slots: &'a [Slots],
    shifted: &'a [Order],
    bits: &'a [Word],
}

/// A look has three parts, and each but the last ends just before it would wait for memory.
impl<'a> Reader<'a> {
    /// The step by which the hole, going by `heading`, changes places with `member`.
    #[inline(always)]
    pub(super) fn step(&self, cursor: Cursor, member: usize, heading: Heading) -> &'a Step {
        let slot = usize::from(self.slots[usize::from(cursor.order)][member]);
        &self.steps[cursor.footprint as usize * self.members + slot][heading as usize]
    }

    /// Moves `cursor` to the entry that `step` leads to. The word of that entry will
    /// [read](Cursor::read_distance) its distance.
    #[inline(always)]
    pub(super) fn take(&self, cursor: &mut Cursor, step: Step) -> &'a Word {
        cursor.footprint = step.footprint() as u32;
        cursor.order = self.shifted[step.shift() * self.slots.len() + usize::from(cursor.order)];
        self.word(*cursor)
    }

    #[inline(always)]
    fn word(&self, cursor: Cursor) -> &'a Word {
        &self.bits
            [cursor.footprint as usize * self.row_words + usize::from(cursor.order) / WORD_BITS]
    }
}
