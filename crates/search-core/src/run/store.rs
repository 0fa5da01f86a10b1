//! The two ways to remember seen states, and the one place that chooses between them.

/// How a search remembers the states that it has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Store {
    /// Hashed at first, then dense once the search has seen enough of a
    /// [ranked](crate::Puzzle::ranking) puzzle to pay for the bitsets. A census or a distance
    /// table that outgrows the memory limit in one store tries the other.
    #[default]
    Auto,
    /// A hash table, of only the last layers where the puzzle's
    /// [`Structure`](crate::Structure) allows.
    Hashed,
    /// Bitsets indexed by rank. A puzzle with no ranking is hashed instead.
    Dense,
}

/// Whether a search keeps its states in order, which decides what bitsets would save it.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// The queue stays, and one bitset replaces the table. That pays once it is the smaller.
    Kept,
    /// Three bitsets replace everything. That pays once hashing has cost what clearing them will.
    Dropped,
}

/// With the queue kept, bitsets pay once a search has hashed one state for this many ranks.
const RANKS_PER_STATE_IN_ORDER: u64 = 64;
/// With no order to keep, they pay much sooner.
const RANKS_PER_STATE_UNORDERED: u64 = 4096;

impl Store {
    /// Whether a search that has `hashed` states, among `ranks`, should move to bitsets. The memory
    /// limit has no say, so that a larger one never leads a search into a worse store.
    pub(crate) fn prefers_bitsets(self, ranks: u64, hashed: u64, order: Order) -> bool {
        let ranks_per_hashed_state = match order {
            Order::Kept => RANKS_PER_STATE_IN_ORDER,
            Order::Dropped => RANKS_PER_STATE_UNORDERED,
        };
        match self {
            Self::Auto => hashed > ranks / ranks_per_hashed_state,
            Self::Hashed => false,
            Self::Dense => true,
        }
    }
}
