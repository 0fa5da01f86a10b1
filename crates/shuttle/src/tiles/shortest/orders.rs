//! The orders in which the tiles of a group can lie, and how a slide changes them.
//!
//! Read the board row by row. The first tile of the group that is met is in *slot* 0, the next in slot 1,
//! and so on. An *order* says which slot each *member* of the group is in:
//!
//! ```text
//! . b .           . . .
//! c . a    -->    c b a       b slides down, from slot 0 to slot 1.
//! ```
//!
//! The members a, b and c were in slots `[2, 0, 1]`, and now are in `[2, 1, 0]`. That *shift* from one slot
//! to another does the same to an order wherever on the board it happens.

/// The most tiles of a group. The orders of nine would not fit an [`Order`].
pub(super) const MOST_MEMBERS: usize = 8;

/// The rank of an order among all, as a dictionary would list them. In 0 each member is in its own slot.
pub(super) type Order = u16;

/// The slot of each member.
type Slots = [u8; MOST_MEMBERS];

pub(super) fn order_count(members: usize) -> usize {
    (1..=members).product()
}

/// The number of the shift from one slot to another. It is 0 if the order stays as it is.
pub(super) fn shift(members: usize, from: usize, to: usize) -> usize {
    if from == to { 0 } else { from * members + to }
}

/// Every order of some number of members.
#[derive(Debug)]
pub(super) struct Orders {
    pub(super) count: usize,
    /// By shift, and then by order: the order that follows.
    pub(super) shifted: Vec<Order>,
}

impl Orders {
    pub(super) fn bytes(members: usize) -> usize {
        let shifts = members * members;
        order_count(members) * shifts * size_of::<Order>()
    }

    pub(super) fn new(members: usize) -> Self {
        let count = order_count(members);
        let slots: Vec<Slots> = (0..count).map(|order| slots_of(order, members)).collect();
        let mut shifted = Vec::with_capacity(members * members * count);
        for from in 0..members as u8 {
            for to in 0..members as u8 {
                for before in &slots {
                    let after = before.map(|slot| slot_after(slot, from, to));
                    shifted.push(order_of(&after[..members]));
                }
            }
        }
        Self { count, shifted }
    }

    /// What each order becomes under `shift`.
    pub(super) fn after(&self, shift: usize) -> &[Order] {
        &self.shifted[shift * self.count..][..self.count]
    }
}

/// Where the member in `slot` is after a shift. Those that are passed close up.
fn slot_after(slot: u8, from: u8, to: u8) -> u8 {
    if slot == from {
        return to;
    }
    let closed_up = if slot > from { slot - 1 } else { slot };
    if closed_up >= to { closed_up + 1 } else { closed_up }
}

pub(super) fn order_of(slots: &[u8]) -> Order {
    let mut order = 0;
    for (member, slot) in slots.iter().enumerate() {
        let rest = &slots[member..];
        let lower = rest.iter().filter(|&later| later < slot).count();
        order = order * rest.len() + lower;
    }
    order as Order
}

fn slots_of(mut order: usize, members: usize) -> Slots {
    let mut slots: Slots = std::array::from_fn(|slot| slot as u8);
    for member in 0..members {
        let orders_of_rest = order_count(members - member - 1);
        let lower = order / orders_of_rest;
        slots[member..=member + lower].rotate_right(1);
        order %= orders_of_rest;
    }
    slots
}
