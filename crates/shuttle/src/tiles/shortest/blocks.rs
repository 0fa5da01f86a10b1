//! Shifts sets of [orders](super::orders), 24 at a time.
//!
//! The 24 orders of a *block* differ only in the slots of the last four members. So a shift takes them all to one
//! other block. It can shuffle them on the way in only a few ways, and each of those has a table.

use super::orders::{Order, Orders, order_count};

/// Some of the orders of one block, with a bit for each.
pub(super) type Block = u32;

const BLOCK_ORDERS: usize = 24;
pub(super) const BLOCK_BYTES: usize = BLOCK_ORDERS / 8;

/// The blocks of a group of so many `members`.
pub(super) fn count(members: usize) -> usize {
    order_count(members).div_ceil(BLOCK_ORDERS)
}

/// By a byte of a block, and then by its value: the bits that those go to.
type Shuffle = [[Block; 256]; BLOCK_BYTES];

/// Where a shift takes a block.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub(super) block: u16,
    shuffle: u16,
}

pub(super) struct BlockShifts {
    blocks: usize,
    /// By shift, and then by block.
    landings: Vec<Landing>,
    shuffles: Vec<Shuffle>,
}

impl BlockShifts {
    pub(super) fn new(orders: &Orders, members: usize) -> Self {
        let mut landings = Vec::new();
        let mut known: Vec<Vec<u8>> = Vec::new();
        for shift in 0..members * members {
            for shifted in orders.after(shift).chunks(BLOCK_ORDERS) {
                let bits: Vec<u8> = shifted.iter().map(|&order| bit_of(order)).collect();
                let shuffle = known.iter().position(|other| *other == bits).unwrap_or(known.len());
                if shuffle == known.len() {
                    known.push(bits);
                }
                let block = shifted[0] / BLOCK_ORDERS as u16;
                landings.push(Landing { block, shuffle: shuffle as u16 });
            }
        }
        let shuffles = known.iter().map(|bits| shuffle_to(bits)).collect();
        Self { blocks: count(members), landings, shuffles }
    }

    /// Where `shift` takes each block.
    #[inline]
    pub(super) fn landings(&self, shift: usize) -> &[Landing] {
        &self.landings[shift * self.blocks..][..self.blocks]
    }

    /// What the `orders` of a block are after its `landing`.
    #[inline(always)]
    pub(super) fn land(&self, orders: Block, landing: Landing) -> Block {
        let [low, middle, high] = &self.shuffles[usize::from(landing.shuffle)];
        let bytes = orders.to_le_bytes().map(usize::from);
        low[bytes[0]] | middle[bytes[1]] | high[bytes[2]]
    }
}

fn bit_of(order: Order) -> u8 {
    (usize::from(order) % BLOCK_ORDERS) as u8
}

/// The shuffle that takes bit 0 to the first of `bits`, and so on.
fn shuffle_to(bits: &[u8]) -> Shuffle {
    let mut shuffle = [[0; 256]; BLOCK_BYTES];
    for (table, bits) in shuffle.iter_mut().zip(bits.chunks(8)) {
        for value in 1..1usize << bits.len() {
            let lowest = value.trailing_zeros() as usize;
            table[value] = table[value & (value - 1)] | (1 << bits[lowest]);
        }
    }
    shuffle
}
