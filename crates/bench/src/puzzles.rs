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

/// A graph about which the engine is told nothing.
pub(crate) struct Untold<G>(pub(crate) G);

impl<G: Graph> Puzzle for Untold<G> {
    type State = G::State;
    type Move = ();

    #[inline]
    fn successors(&self, state: &G::State, mut emit: impl FnMut((), G::State)) {
        self.0.next(state).for_each(|next| emit((), next));
    }

    fn is_goal(&self, state: &G::State) -> bool {
        self.0.is_goal(state)
    }
}

/// A stack of `N` pancakes, 9 or 10, four bits each, the top one lowest.
pub(crate) struct Pancakes<const N: u32>;

impl<const N: u32> Graph for Pancakes<N> {
    type State = u64;

    fn start(&self) -> u64 {
        0xfedc_ba98_7654_3210 & ((1 << (4 * N)) - 1)
    }

    fn is_goal(&self, &stack: &u64) -> bool {
        stack == if N == 9 { 0x6_3852_7410 } else { 0x58_3692_7410 }
    }

    #[inline]
    fn next(&self, &stack: &u64) -> impl Iterator<Item = u64> + use<'_, N> {
        const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bytes = stack.swap_bytes();
        let reversed = (bytes & LOW_NIBBLES) << 4 | (bytes >> 4) & LOW_NIBBLES;
        (2..N + 1)
            .map(move |count| stack >> (4 * count) << (4 * count) | reversed >> (64 - 4 * count))
    }
}

/// Pancakes, with the engine told their ranks and that flips can be undone.
impl<const N: u32> Puzzle for Pancakes<N> {
    type State = u64;
    type Move = ();

    #[inline]
    fn successors(&self, stack: &u64, mut emit: impl FnMut((), u64)) {
        self.next(stack).for_each(|next| emit((), next));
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

    /// The Lehmer code, read from the bottom of the stack. Nibble `v` of `smaller` counts the
    /// pancakes below size `v` that have not been read.
    #[inline]
    fn rank(&self, stack: &u64) -> u64 {
        let (mut rank, mut smaller) = (0, 0xfedc_ba98_7654_3210_u64);
        for place in (1..N).rev() {
            let shift = (stack >> (4 * place) & 15) * 4;
            rank = rank * u64::from(place + 1) + (smaller >> shift & 15);
            smaller -= 0x1111_1111_1111_1110 << shift;
        }
        rank
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        let (mut stack, mut unused) = (0, self.start());
        for place in (0..N).rev() {
            let weight: u32 = (1..place + 1).product();
            let shift = rank as u32 / weight % (place + 1) * 4;
            stack = stack << 4 | unused >> shift & 15;
            let below = (1 << shift) - 1;
            unused = unused & below | unused >> 4 & !below;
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
        let pack = |turns: &[(usize, u16)]| {
            turns.iter().map(|&(clock, steps)| u64::from(steps) << (width * clock)).sum()
        };
        let steps = (1..).map_while(|number| rules.turns(number)).map(pack).collect();
        Self { steps, tops: (1..=rules.clocks()).map(|clock| 1 << (width * clock - 1)).sum() }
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
        self.steps
            .iter()
            .map(move |step| ((board & !tops) + (step & !tops)) ^ ((board ^ step) & tops))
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
        let (mut copy, mut tops) = ([0; 16], [usize::MAX; 4]);
        copy[..self.discs].copy_from_slice(pegs);
        pegs.iter().enumerate().rev().for_each(|(disc, &peg)| tops[usize::from(peg)] = disc);
        let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
        pairs.into_iter().filter(move |&(a, b)| tops[a] != tops[b]).map(move |(a, b)| {
            let mut next = copy[..self.discs].to_vec();
            next[tops[a].min(tops[b])] = if tops[a] < tops[b] { b } else { a } as u8;
            next
        })
    }
}

/// The 8-puzzle: four bits a tile, and the blank's cell above them.
pub(crate) struct EightPuzzle;

impl Graph for EightPuzzle {
    type State = u64;

    fn start(&self) -> u64 {
        8 << 36 | 0x0_8765_4321
    }

    fn is_goal(&self, &board: &u64) -> bool {
        board == 7 << 36 | 0x1_0345_2768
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
        let blank = board >> 36;
        BESIDE[blank as usize].iter().map(move |cell| {
            let tile = board >> (4 * cell) & 15;
            board ^ tile << (4 * cell) ^ tile << (4 * blank) ^ (blank ^ cell) << 36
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
pub(crate) struct Shuttle<const BACKWARD: bool> {
    pub(crate) pieces: u64,
}

impl<const BACKWARD: bool> Graph for Shuttle<BACKWARD> {
    type State = u64;

    fn start(&self) -> u64 {
        self.pieces << 58 | ((1 << self.pieces) - 1) << (self.pieces + 1)
    }

    fn is_goal(&self, &board: &u64) -> bool {
        board == self.pieces << 58 | ((1 << self.pieces) - 1)
    }

    #[inline]
    fn next(&self, &board: &u64) -> impl Iterator<Item = u64> + use<'_, BACKWARD> {
        let cells = (1 << (2 * self.pieces + 1)) - 1;
        let (black, hole): (u64, u64) = (board & cells, 1 << (board >> 58));
        let edges = black ^ black >> 1;
        let in_reach = hole >> 1 | hole << 1 | hole >> 2 & edges | hole << 2 & edges << 1;
        let mut movers = in_reach & cells & if BACKWARD { !0 } else { black ^ (hole - 1) };
        std::iter::from_fn(move || {
            let index = (movers != 0).then(|| u64::from(movers.trailing_zeros()))?;
            movers &= movers - 1;
            Some(black ^ ((black >> index & 1) * (1 << index | hole)) | index << 58)
        })
    }
}

/// A lock of plates with seven positions and stops, for the peers: a guard bit and three bits a plate,
/// so that one addition makes a move and shows whether it is legal. Each lever moves its own plate, and
/// the next one the other way.
pub(crate) struct Lock {
    plates: usize,
    steps: Vec<u32>,
}

impl Lock {
    pub(crate) fn new(plates: usize) -> Self {
        let pack = |turns: Vec<i32>| {
            turns.iter().rev().fold(0u32, |high, &turn| (high << 4).wrapping_add_signed(turn))
        };
        Self {
            plates,
            steps: Self::turns(plates)
                .map(pack)
                .flat_map(|step| [step, step.wrapping_neg()])
                .collect(),
        }
    }

    pub(crate) fn turns(plates: usize) -> impl Iterator<Item = Vec<i32>> {
        (0..plates).map(move |lever| {
            (0..plates)
                .map(|plate| i32::from(plate == lever) - i32::from(plate == lever + 1))
                .collect()
        })
    }

    /// Plates at 1 to 7, so that 0 and 8 are past the stops.
    fn all_at(&self, position: u32) -> u32 {
        (0x1111_1111 >> (32 - 4 * self.plates)) * position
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
        let (ones, guards) = (self.all_at(1), self.all_at(8));
        self.steps
            .iter()
            .map(move |&step| plates.wrapping_add(step))
            .filter(move |&next| (next | next.wrapping_sub(ones)) & guards == 0)
    }
}
