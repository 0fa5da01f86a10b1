//! The benchmarks' puzzles. Each lists its moves as an iterator that allocates nothing of its own,
//! and the engine and both peers get that same iterator.

use std::hash::Hash;

use search_core::{Puzzle, Ranking, Structure};

pub(crate) trait Graph: Sync {
    type State: Clone + Eq + Hash + Send + Sync;

    fn start(&self) -> Self::State;
    /// One of the farthest states, so that a search sees most of them. A census needs none.
    fn is_goal(&self, state: &Self::State) -> bool;
    /// Takes the state by reference, but does not borrow it: `pathfinding` requires that.
    fn next(&self, state: &Self::State) -> impl Iterator<Item = Self::State> + use<'_, Self>;
}

/// Passes the iterator that the peers get to the engine's `emit`.
#[inline(always)]
fn emit_each<S>(successors: impl Iterator<Item = S>, mut emit: impl FnMut((), S)) {
    // This is how `search_core::from_fn` runs an iterator too.
    successors.for_each(|next| emit((), next));
}

/// A graph about which the engine is told nothing.
pub(crate) struct Untold<G>(pub(crate) G);

impl<G: Graph> Puzzle for Untold<G> {
    type State = G::State;
    type Move = ();

    #[inline]
    fn successors(&self, state: &G::State, emit: impl FnMut((), G::State)) {
        emit_each(self.0.next(state), emit);
    }

    fn is_goal(&self, state: &G::State) -> bool {
        self.0.is_goal(state)
    }
}

/// A stack of `N` pancakes, 9 or 10, four bits each, the top one lowest.
pub(crate) struct Pancakes<const N: u32>;

/// Each nibble holds its own index.
const ASCENDING_NIBBLES: u64 = 0xfedc_ba98_7654_3210;

impl<const N: u32> Graph for Pancakes<N> {
    type State = u64;

    fn start(&self) -> u64 {
        ASCENDING_NIBBLES & ((1 << (4 * N)) - 1)
    }

    fn is_goal(&self, &stack: &u64) -> bool {
        let hardest = if N == 9 { 0x6_3852_7410 } else { 0x58_3692_7410 };
        stack == hardest
    }

    #[inline]
    fn next(&self, &stack: &u64) -> impl Iterator<Item = u64> + use<'_, N> {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bytes = stack.swap_bytes();
        let reversed = ((bytes & LOW_NIBBLES) << 4) | ((bytes >> 4) & LOW_NIBBLES);
        (2..N + 1).map(move |count| {
            let flipped_bits = 4 * count;
            let unmoved = (stack >> flipped_bits) << flipped_bits;
            let flipped = reversed >> (64 - flipped_bits);
            unmoved | flipped
        })
    }
}

/// Pancakes, with the engine told their ranks and that flips can be undone.
impl<const N: u32> Puzzle for Pancakes<N> {
    type State = u64;
    type Move = ();

    #[inline]
    fn successors(&self, stack: &u64, emit: impl FnMut((), u64)) {
        emit_each(self.next(stack), emit);
    }

    fn is_goal(&self, stack: &u64) -> bool {
        Graph::is_goal(self, stack)
    }

    fn structure(&self) -> Structure {
        Structure::Reversible
    }

    fn ranking(&self) -> Option<&impl Ranking<u64>> {
        Some(self)
    }
}

impl<const N: u32> Ranking<u64> for Pancakes<N> {
    fn rank_count(&self) -> u64 {
        (1..=u64::from(N)).product()
    }

    /// The Lehmer code, read from the bottom of the stack: each digit counts the smaller pancakes above.
    #[inline]
    fn rank(&self, stack: &u64) -> u64 {
        const ONE_IN_EACH_HIGHER_NIBBLE: u64 = 0x1111_1111_1111_1110;
        let mut rank = 0;
        // A nibble for each size, which counts the smaller pancakes that have not been read.
        let mut smaller = ASCENDING_NIBBLES;
        for place in (1..N).rev() {
            let size = (stack >> (4 * place)) & 15;
            let digit = (smaller >> (4 * size)) & 15;
            rank = rank * u64::from(place + 1) + digit;
            smaller -= ONE_IN_EACH_HIGHER_NIBBLE << (4 * size);
        }
        rank
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        let mut stack = 0;
        // The sizes that have not been placed, ascending. A digit is an index among them.
        let mut unused = self.start();
        for place in (0..N).rev() {
            let weight: u32 = (1..place + 1).product();
            let digit = rank as u32 / weight % (place + 1);
            let size = (unused >> (4 * digit)) & 15;
            stack = (stack << 4) | size;
            let before_digit = (1 << (4 * digit)) - 1;
            unused = (unused & before_digit) | ((unused >> 4) & !before_digit);
        }
        stack
    }
}

/// Clocks or lights in bit fields, whose top bits are `tops`.
pub(crate) struct Dials {
    steps: Vec<u64>,
    tops: u64,
}

impl Dials {
    pub(crate) fn new(rules: &clocks::Rules) -> Self {
        let width = rules.positions().ilog2() as usize;
        let mut steps = Vec::new();
        for number in 1..=rules.moves() as u32 {
            let turns = rules.turns(number).expect("one of the rules' moves");
            steps.push(turns.iter().map(|&(clock, by)| u64::from(by) << (width * clock)).sum());
        }
        let tops = (1..=rules.clocks()).map(|clock| 1 << (width * clock - 1)).sum();
        Self { steps, tops }
    }
}

impl Graph for Dials {
    type State = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    #[inline]
    fn next(&self, &board: &u64) -> impl Iterator<Item = u64> + use<'_> {
        let tops = self.tops;
        self.steps.iter().map(move |step| {
            // The top bits are added apart, so that no carry leaves its field.
            let low_sums = (board & !tops) + (step & !tops);
            low_sums ^ ((board ^ step) & tops)
        })
    }
}

/// The Tower of Hanoi with four pegs. A state is each disc's peg, smallest disc first.
pub(crate) struct Hanoi {
    pub(crate) discs: usize,
}

impl Graph for Hanoi {
    type State = Vec<u8>;

    fn start(&self) -> Vec<u8> {
        vec![0; self.discs]
    }

    fn is_goal(&self, pegs: &Vec<u8>) -> bool {
        pegs.iter().all(|&peg| peg == 3)
    }

    #[inline]
    fn next(&self, pegs: &Vec<u8>) -> impl Iterator<Item = Vec<u8>> + use<'_> {
        // The iterator may not borrow the state, so it takes a copy that needs no allocation.
        let mut copy = [0; 16];
        copy[..self.discs].copy_from_slice(pegs);
        // The smallest disc on each peg. An empty peg counts as having one larger than any.
        let mut tops = [usize::MAX; 4];
        for (disc, &peg) in pegs.iter().enumerate().rev() {
            tops[usize::from(peg)] = disc;
        }
        // Between two pegs that are not both empty, the smaller top disc can move to the other.
        let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
        pairs.into_iter().filter(move |&(a, b)| tops[a] != tops[b]).map(move |(a, b)| {
            let mut next = copy[..self.discs].to_vec();
            let disc = tops[a].min(tops[b]);
            let target = if tops[a] < tops[b] { b } else { a };
            next[disc] = target as u8;
            next
        })
    }
}

/// The 8-puzzle: four bits a tile, and the blank's cell above them.
pub(crate) struct EightPuzzle;

const BLANK_SHIFT: u32 = 36;

impl Graph for EightPuzzle {
    type State = u64;

    fn start(&self) -> u64 {
        (8 << BLANK_SHIFT) | 0x0_8765_4321
    }

    fn is_goal(&self, &board: &u64) -> bool {
        board == (7 << BLANK_SHIFT) | 0x1_0345_2768
    }

    #[inline]
    fn next(&self, &board: &u64) -> impl Iterator<Item = u64> + use<'_> {
        const BESIDE: [&[u64]; 9] = [
            &[1, 3],
            &[0, 2, 4],
            &[1, 5],
            &[0, 4, 6],
            &[1, 3, 5, 7],
            &[2, 4, 8],
            &[3, 7],
            &[4, 6, 8],
            &[5, 7],
        ];
        let blank = board >> BLANK_SHIFT;
        BESIDE[blank as usize].iter().map(move |cell| {
            let tile = (board >> (4 * cell)) & 15;
            let slid = board ^ (tile << (4 * cell)) ^ (tile << (4 * blank));
            slid ^ ((blank ^ cell) << BLANK_SHIFT)
        })
    }
}

/// A walk from corner to corner of a 10 × 10 grid.
pub(crate) struct Grid;

impl Graph for Grid {
    type State = (u8, u8);

    fn start(&self) -> (u8, u8) {
        std::hint::black_box((0, 0))
    }

    fn is_goal(&self, &cell: &(u8, u8)) -> bool {
        cell == (9, 9)
    }

    #[inline]
    fn next(&self, &(x, y): &(u8, u8)) -> impl Iterator<Item = (u8, u8)> + use<'_> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(|&(x, y)| x < 10 && y < 10)
    }
}

/// The Shuttle Puzzle for the peers, packed as the `shuttle` crate packs it, but with the classic
/// jumps and the direction fixed at compile time.
///
/// A board has a bit for each black piece, and the hole's cell above them. White starts at the low end.
pub(crate) struct Shuttle<const BACKWARD: bool> {
    pub(crate) pieces: u64,
}

const HOLE_SHIFT: u32 = 58;

impl<const BACKWARD: bool> Shuttle<BACKWARD> {
    /// The board with the hole in the middle, and the black pieces side by side from this cell on.
    fn with_black_from(&self, cell: u64) -> u64 {
        let black = ((1 << self.pieces) - 1) << cell;
        (self.pieces << HOLE_SHIFT) | black
    }
}

impl<const BACKWARD: bool> Graph for Shuttle<BACKWARD> {
    type State = u64;

    fn start(&self) -> u64 {
        self.with_black_from(self.pieces + 1)
    }

    fn is_goal(&self, &board: &u64) -> bool {
        board == self.with_black_from(0)
    }

    #[inline]
    fn next(&self, &board: &u64) -> impl Iterator<Item = u64> + use<'_, BACKWARD> {
        let cells = (1 << (2 * self.pieces + 1)) - 1;
        let black: u64 = board & cells;
        let hole: u64 = 1 << (board >> HOLE_SHIFT);
        // A piece may jump only over one of the other colour.
        let differs_from_next = black ^ (black >> 1);
        let slides = (hole >> 1) | (hole << 1);
        let jumps = ((hole >> 2) & differs_from_next) | ((hole << 2) & (differs_from_next << 1));
        // Going forward, those that may move are the white below the hole and the black above it.
        let may_move = if BACKWARD { !0 } else { black ^ (hole - 1) };
        let mut movers = (slides | jumps) & cells & may_move;
        std::iter::from_fn(move || {
            if movers == 0 {
                return None;
            }
            let cell = u64::from(movers.trailing_zeros());
            movers &= movers - 1;
            // Only a black piece changes any bits. Multiplying by its own bit spares a branch.
            let changed = ((black >> cell) & 1) * ((1 << cell) | hole);
            Some((black ^ changed) | (cell << HOLE_SHIFT))
        })
    }
}

/// A lock of plates with seven positions and stops, for the peers. Each lever moves its own plate, and the
/// next one the other way.
///
/// A plate is a nibble that holds 1 to 7, so that 0 and 8 are past the stops. One addition makes a move,
/// and the nibbles' top bits show whether it is legal.
pub(crate) struct Lock {
    plates: usize,
    /// What each move adds.
    steps: Vec<u32>,
}

impl Lock {
    pub(crate) fn new(plates: usize) -> Self {
        let mut steps = Vec::new();
        for turns in Self::levers(plates) {
            let mut step = 0u32;
            for &turn in turns.iter().rev() {
                step = (step << 4).wrapping_add_signed(turn);
            }
            steps.push(step);
            steps.push(step.wrapping_neg());
        }
        Self { plates, steps }
    }

    /// How far each lever moves each plate.
    pub(crate) fn levers(plates: usize) -> Vec<Vec<i32>> {
        let mut levers = vec![vec![0; plates]; plates];
        for (lever, turns) in levers.iter_mut().enumerate() {
            turns[lever] = 1;
            if let Some(next) = turns.get_mut(lever + 1) {
                *next = -1;
            }
        }
        levers
    }

    fn all_at(&self, position: u32) -> u32 {
        let ones = 0x1111_1111 >> (32 - 4 * self.plates);
        ones * position
    }
}

impl Graph for Lock {
    type State = u32;

    fn start(&self) -> u32 {
        self.all_at(7)
    }

    fn is_goal(&self, &plates: &u32) -> bool {
        plates == self.all_at(1)
    }

    #[inline]
    fn next(&self, &plates: &u32) -> impl Iterator<Item = u32> + use<'_> {
        let ones = self.all_at(1);
        let top_bits = self.all_at(8);
        let moved = self.steps.iter().map(move |&step| plates.wrapping_add(step));
        // A plate at 8 has its top bit set, and one at 0 has once 1 is taken from it.
        moved.filter(move |&next| (next | next.wrapping_sub(ones)) & top_bits == 0)
    }
}
