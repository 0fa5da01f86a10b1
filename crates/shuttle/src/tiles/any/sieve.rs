//! Keeps a beam moving, by the boards that it does not let in.
//!
//! Left alone, a beam fills with boards that differ only where nothing is left to gain, while the hole wanders among
//! finished tiles. So boards that have the hole and the wanted tiles in the same cells are a *class*, and only so many
//! of a class get in. No board gets in twice.
//!
//! The tables are small, and forget. Nothing is lost by a mistake of theirs but a few moves.

use search_core::prefetched;

use super::board::Cell;
use crate::tiles::scatter::scatter;

/// A table has at least so many slots for each board of a layer, and in all.
const SLOTS_FOR_A_BOARD: usize = 4;
const FEWEST_SLOTS: usize = 1 << 14;

/// The sum of a number for each tile in its cell. Only the wanted tiles count in its lower half.
#[derive(Clone, Copy, Default)]
pub(super) struct Hash(u64);

pub(super) struct Sieve {
    tile_keys: Vec<u64>,
    cell_keys: Vec<u64>,
    /// A table has a slot for each value of so many of a hash's top bits.
    bits: u32,
    boards: Vec<u32>,
    /// Each with how many of its boards have got in.
    classes: Vec<(u32, u32)>,
    most_of_a_class: u32,
}

impl Sieve {
    pub(super) fn bytes(width: usize) -> usize {
        (size_of::<u32>() + size_of::<(u32, u32)>()) << slot_bits(width)
    }

    /// For a beam of this `width`, which wants the first tiles home.
    pub(super) fn new(
        cells: usize,
        wanted_tiles: usize,
        width: usize,
        most_of_a_class: usize,
    ) -> Self {
        let tile_key = |tile| {
            let key = scatter(tile as u64);
            if tile < wanted_tiles { key } else { key << u32::BITS }
        };
        let bits = slot_bits(width);
        Self {
            tile_keys: (0..cells).map(tile_key).collect(),
            cell_keys: (cells..2 * cells).map(|cell| scatter(cell as u64)).collect(),
            bits,
            boards: vec![0; 1 << bits],
            classes: vec![(0, 0); 1 << bits],
            most_of_a_class: most_of_a_class as u32,
        }
    }

    /// The `hash` of a board, after `tile` has slid `from` one cell `to` another.
    #[inline(always)]
    pub(super) fn after(&self, hash: Hash, tile: Cell, from: Cell, to: Cell) -> Hash {
        let way = self.cell_keys[usize::from(to)].wrapping_sub(self.cell_keys[usize::from(from)]);
        Hash(hash.0.wrapping_add(way.wrapping_mul(self.tile_keys[usize::from(tile)])))
    }

    /// Starts to load what [`admits`](Self::admits) will read.
    #[inline(always)]
    pub(super) fn expect(&self, hash: Hash, hole: Cell) {
        let (board, class) = self.marks(hash, hole);
        prefetched(&self.boards[self.slot(board)]);
        prefetched(&self.classes[self.slot(class)]);
    }

    /// Whether a board gets in. It is then counted.
    #[inline(always)]
    pub(super) fn admits(&mut self, hash: Hash, hole: Cell) -> bool {
        let (board, class) = self.marks(hash, hole);
        let [board_slot, class_slot] = [board, class].map(|mark| self.slot(mark));
        let (known_class, count) = self.classes[class_slot];
        let count = if known_class == class { count } else { 0 };
        if (self.boards[board_slot] == board) | (count >= self.most_of_a_class) {
            return false;
        }
        self.boards[board_slot] = board;
        self.classes[class_slot] = (class, count + 1);
        true
    }

    /// What a board is known by, and what its class is.
    #[inline(always)]
    fn marks(&self, Hash(hash): Hash, hole: Cell) -> (u32, u32) {
        let class = hash.wrapping_add(self.cell_keys[usize::from(hole)]);
        ((hash >> u32::BITS) as u32, class as u32)
    }

    #[inline(always)]
    fn slot(&self, mark: u32) -> usize {
        (mark >> (u32::BITS - self.bits)) as usize
    }
}

fn slot_bits(width: usize) -> u32 {
    (width * SLOTS_FOR_A_BOARD).max(FEWEST_SLOTS).next_power_of_two().ilog2()
}
