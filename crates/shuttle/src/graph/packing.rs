//! Keeps any board in a few words, with as few bits for each cell as its kinds need.
//!
//! `AB_C` has three kinds and the hole, so a cell takes two bits. The first cell is lowest, and the board
//! is `0b11_00_10_01`. No cell straddles two words.

use crate::rules::{Game, Kind, MAX_CELLS};

/// No game has more kinds, the hole included. To mask a kind by this spares a table its bounds check.
pub(super) const MAX_KINDS: usize = MAX_CELLS;
const WORD_BITS: usize = u64::BITS as usize;

pub(super) struct Packing<const WORDS: usize> {
    cell_bits: u32,
    /// Where each cell is kept.
    slots: Vec<Slot>,
    /// For each word, the top bit of each of its cells.
    top_bits: [u64; WORDS],
}

/// Where the bits of one cell are.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    word: u8,
    shift: u8,
}

impl<const WORDS: usize> Packing<WORDS> {
    /// How many bits a board has, and so a bound on [`top_bit`](Self::top_bit).
    pub(super) const BITS: usize = WORD_BITS * WORDS;

    /// `None` if the boards of `game` do not fit.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let cells = game.start.cells();
        let cell_bits = game.sides.len().next_power_of_two().ilog2().max(1);
        let per_word = WORD_BITS / cell_bits as usize;
        if cells > MAX_CELLS || cells > WORDS * per_word {
            return None;
        }
        let mut slots = Vec::new();
        let mut top_bits = [0; WORDS];
        for cell in 0..cells {
            let word = cell / per_word;
            let shift = (cell % per_word) as u32 * cell_bits;
            slots.push(Slot { word: word as u8, shift: shift as u8 });
            top_bits[word] |= 1 << (shift + cell_bits - 1);
        }
        Some(Self { cell_bits, slots, top_bits })
    }

    pub(super) fn slot(&self, cell: usize) -> Slot {
        self.slots[cell]
    }

    /// The index of the top bit of `cell`, counted through all the words.
    pub(super) fn top_bit(&self, cell: usize) -> usize {
        let Slot { word, shift } = self.slots[cell];
        WORD_BITS * usize::from(word) + usize::from(shift) + self.cell_bits as usize - 1
    }

    pub(super) fn pack(&self, kinds: &[Kind]) -> [u64; WORDS] {
        let mut board = [0; WORDS];
        for (&kind, &slot) in kinds.iter().zip(&self.slots) {
            slot.toggle(&mut board, kind.into());
        }
        board
    }

    /// What is in each cell.
    #[inline(always)]
    pub(super) fn kinds(&self, board: &[u64; WORDS]) -> impl Iterator<Item = usize> {
        self.slots.iter().map(|&slot| self.kind(board, slot))
    }

    /// What is in one cell. Neither remainder changes a value: they only let the compiler drop bounds checks.
    #[inline(always)]
    pub(super) fn kind(&self, board: &[u64; WORDS], slot: Slot) -> usize {
        let word = board[usize::from(slot.word) % WORDS];
        let mask = (1 << self.cell_bits) - 1;
        (word.wrapping_shr(slot.shift.into()) & mask) as usize % MAX_KINDS
    }

    /// The [`top_bit`](Self::top_bit) of the first hole, found for all the cells of a word at once.
    ///
    /// A hole is a cell of all zeros. To add all ones to a cell's lower bits carries into its top bit,
    /// unless they are all 0. In `0b11_00_10_01`, that sets the top bits of the first and last cells. The
    /// second has its own top bit, which leaves the third.
    #[inline(always)]
    pub(super) fn top_bit_of_hole(&self, board: &[u64; WORDS]) -> usize {
        for (index, (&word, &top_bits)) in board.iter().zip(&self.top_bits).enumerate() {
            let lower_bits = top_bits - (top_bits >> (self.cell_bits - 1));
            let pieces = ((word & lower_bits) + lower_bits) | word;
            let holes = !pieces & top_bits;
            if holes != 0 {
                return WORD_BITS * index + holes.trailing_zeros() as usize;
            }
        }
        0
    }
}

impl Slot {
    /// Puts `piece` into this cell if it is a hole, or takes it out if it is there.
    #[inline(always)]
    pub(super) fn toggle<const WORDS: usize>(self, board: &mut [u64; WORDS], piece: usize) {
        board[usize::from(self.word) % WORDS] ^= (piece as u64).wrapping_shl(self.shift.into());
    }
}
