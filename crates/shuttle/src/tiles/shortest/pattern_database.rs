//! A pattern database: how many slides of its own tiles a group needs to get home, in one bit for each way that
//! it can lie.
//!
//! An *entry* is a footprint and an order. Every slide takes a tile to the other colour of a chessboard, so
//! it changes the distance by exactly 1. From an entry at distance 5, a slide leads to 4 or to 6, which in
//! binary are `100` and `110`. The bit that is worth 2 tells them apart, and the database holds only that bit.
//! A search, which goes slide by slide, so always knows whether it has come nearer.

use std::sync::Arc;

use search_core::{Meter, Stopped};

use super::blocks::{self, BLOCK_BYTES};
use super::board::Board;
use super::footprints::{Footprints, Step, slot_of};
use super::grid::{Cells, Grid, Symmetry, each_of};
use super::orders::{Order, Orders, order_of};

/// The bits of so many entries, the lowest byte first.
pub(super) type Word = [u8; 4];
const WORD_BITS: usize = 8 * size_of::<Word>();

/// The bit of a distance that a database holds.
pub(super) const KEPT_BIT: usize = 2;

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
        (blocks::count(self.members) * BLOCK_BYTES).div_ceil(size_of::<Word>())
    }

    pub(super) fn database_bytes(&self) -> usize {
        self.footprints.len() * self.row_words() * size_of::<Word>()
    }
}

/// The goal of a database. Groups that are images of each other have one pattern, and so share a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    /// The homes of the tiles. The first is that of member 0.
    pub(super) homes: Cells,
    /// The region between them that the hole belongs in.
    hole_region: Cells,
}

impl Pattern {
    /// The pattern of a `group` of homes, and the symmetry that takes the group to it.
    pub(super) fn of(grid: &Grid, group: Cells) -> (Self, Symmetry) {
        let hole_region = grid.region(grid.hole_home, group);
        let image = |symmetry: Symmetry| {
            let homes = symmetry.cells(grid, group);
            (Self { homes, hole_region: symmetry.cells(grid, hole_region) }, symmetry)
        };
        let least = grid.symmetries().map(image).min_by_key(|&(pattern, _)| pattern);
        least.expect("one symmetry changes nothing")
    }

    pub(super) fn members(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The footprint of the goal. Its order is 0.
    pub(super) fn goal(self, footprints: &Footprints) -> usize {
        footprints.index_of(self.homes, self.hole_region.trailing_zeros() as usize)
    }
}

/// An entry of a database, and the two lowest bits of its distance. It is one word, so that it is always read and
/// written whole: from the top those bits, the footprint and the order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor(u64);

impl Cursor {
    const FOOTPRINT: u32 = Order::BITS;
    const DISTANCE: u32 = u64::BITS - 2;
    const KEPT: u32 = u64::BITS - 1;

    #[inline(always)]
    fn new(footprint: usize, order: Order, distance: u64) -> Self {
        Self(
            (distance << Self::DISTANCE)
                | ((footprint as u64) << Self::FOOTPRINT)
                | u64::from(order),
        )
    }

    #[inline(always)]
    fn footprint(self) -> usize {
        (self.0 >> Self::FOOTPRINT) as u32 as usize
    }

    #[inline(always)]
    fn order(self) -> usize {
        usize::from(self.0 as Order)
    }

    /// The entry that a slide leads to, as if it were the nearer to the goal.
    #[inline(always)]
    fn nearer(self, footprint: usize, order: Order) -> Self {
        Self::new(footprint, order, (self.0 >> Self::DISTANCE).wrapping_sub(1))
    }

    /// Corrects that guess by the entry's `word`, and returns 1 beside it if the entry is the farther, or else 0.
    #[inline(always)]
    pub(super) fn read_distance(self, word: Word) -> (Self, u16) {
        let wrong_bit = (self.0 ^ (self.kept_bit(word) << Self::KEPT)) & (1 << Self::KEPT);
        (Self(self.0 ^ wrong_bit), (wrong_bit >> Self::KEPT) as u16)
    }

    #[inline(always)]
    fn kept_bit(self, word: Word) -> u64 {
        u64::from(u32::from_le_bytes(word) >> (self.order() % WORD_BITS)) & 1
    }
}

#[derive(Debug)]
pub(super) struct PatternDatabase {
    pub(super) layout: Arc<Layout>,
    pub(super) pattern: Pattern,
    pub(super) bits: Vec<Word>,
}

impl PatternDatabase {
    pub(super) fn reader(&self) -> Reader<'_> {
        let layout = &*self.layout;
        Reader {
            edges: layout.footprints.edges as u32,
            orders: layout.orders.count as u32,
            row_words: layout.row_words() as u32,
            steps: &layout.footprints.steps,
            shifted: &layout.orders.shifted,
            bits: &self.bits,
        }
    }

    /// The entry of `board`, which can be solved.
    pub(super) fn locate(&self, board: &Board) -> Cursor {
        let footprints = &self.layout.footprints;
        let cells: Vec<usize> =
            each_of(self.pattern.homes).map(|tile| board.cell_of(tile)).collect();
        let covered = cells.iter().map(|cell| 1 << cell).sum();
        let slots: Vec<u8> = cells.iter().map(|&cell| slot_of(covered, cell) as u8).collect();
        let footprint = footprints.index_of(covered, board.hole);
        let is_odd =
            footprints.parity(footprint) != footprints.parity(self.pattern.goal(footprints));
        let guess = Cursor::new(footprint, order_of(&slots), is_odd.into());
        guess.read_distance(*self.reader().word(guess)).0
    }

    /// Finds a whole distance by walking downhill to the goal.
    pub(super) fn distance(&self, mut cursor: Cursor) -> usize {
        let goal = self.pattern.goal(&self.layout.footprints);
        let mut distance = 0;
        while cursor.footprint() != goal || cursor.order() != 0 {
            cursor = self.nearer_than(cursor);
            distance += 1;
        }
        distance
    }

    fn nearer_than(&self, cursor: Cursor) -> Cursor {
        let reader = self.reader();
        let steps = self.layout.footprints.steps_from(cursor.footprint());
        for &step in steps.iter().filter(|&&step| step != Step::BLOCKED) {
            let neighbour = reader.take(cursor, step);
            if let (nearer, 0) = neighbour.read_distance(*reader.word(neighbour)) {
                return nearer;
            }
        }
        unreachable!("a board that can be solved has a slide towards the goal")
    }
}

/// A database with all that a look at it needs, one pointer away.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Reader<'a> {
    edges: u32,
    orders: u32,
    row_words: u32,
    steps: &'a [Step],
    shifted: &'a [Order],
    bits: &'a [Word],
}

/// A look has three parts, and each but the last ends just before it would wait for memory.
impl<'a> Reader<'a> {
    /// The step by which a tile of the group slides along `edge`.
    #[inline(always)]
    pub(super) fn step(&self, cursor: Cursor, edge: usize) -> &'a Step {
        &self.steps[cursor.footprint() * self.edges as usize + edge]
    }

    /// The entry that `step` leads to, as if it were the nearer to the goal.
    #[inline(always)]
    pub(super) fn take(&self, cursor: Cursor, step: Step) -> Cursor {
        let order = self.shifted[step.shift() * self.orders as usize + cursor.order()];
        cursor.nearer(step.footprint(), order)
    }

    /// The word from which an entry will [read](Cursor::read_distance) its distance.
    #[inline(always)]
    pub(super) fn word(&self, cursor: Cursor) -> &'a Word {
        &self.bits[cursor.footprint() * self.row_words as usize + cursor.order() / WORD_BITS]
    }
}
