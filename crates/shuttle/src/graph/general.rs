//! Any game as the engine sees it: a few bits for each cell, and a table of moves that is made once.

use search_core::{Predecessors, Structure};

use crate::rules::HOLE;
use crate::{Game, Tray};

/// Enough words for any game: six bits for each of 64 cells, ten to a word.
pub(crate) const WIDE: usize = 7;

pub(crate) struct General<'a, const WORDS: usize> {
    pub(super) game: &'a Game,
    pub(crate) start: [u64; WORDS],
    /// Meaningless if the goal is an order.
    pub(crate) goal: [u64; WORDS],
    bits: u32,
    /// Where each cell is.
    spots: Vec<Spot>,
    /// For each word, the top bit of each of its cells.
    tops: [u64; WORDS],
    /// With one hole, the moves into each cell, at the index of the cell's top bit. With more, one list of all.
    arcs: Vec<Vec<Arc>>,
    /// For a slide forward, one back, a jump forward and one back; for each kind of piece: a bit for each
    /// kind that it may then pass over. A slide is said to pass over the piece itself.
    passes: Box<[[u64; 64]; 4]>,
    /// Whether there is more to check than that: several holes, or longer jumps.
    is_intricate: bool,
}

#[derive(Clone, Copy)]
struct Spot {
    word: u8,
    shift: u8,
}

/// A way from one cell to another.
struct Arc {
    code: u32,
    from: Spot,
    to: Spot,
    /// Its row of `passes`.
    way: u8,
    /// The first cell that it passes over, and the others.
    over: Spot,
    farther: Box<[Spot]>,
}

impl<'a, const WORDS: usize> General<'a, WORDS> {
    /// `None` if the board does not fit.
    pub(crate) fn new(game: &'a Game) -> Option<Self> {
        let (cells, kinds) = (game.start.cells(), game.sides.len() as u8);
        let bits = u32::from(kinds).next_power_of_two().ilog2().max(1);
        let per_word = (u64::BITS / bits) as usize;
        (cells <= crate::MAX_CELLS.min(WORDS * per_word)).then_some(())?;
        let spots = Vec::from_iter((0..cells).map(|cell| Spot {
            word: (cell / per_word) as u8,
            shift: (cell % per_word) as u8 * bits as u8,
        }));
        let pack = |kinds: &[u8]| {
            let mut board = [0; WORDS];
            kinds.iter().zip(&spots).for_each(|(&kind, spot)| {
                board[usize::from(spot.word)] |= u64::from(kind) << spot.shift
            });
            board
        };
        let mut arcs =
            Vec::from_iter((0..if game.holes > 1 { 1 } else { 64 * WORDS }).map(|_| Vec::new()));
        for (from, (is_forward, ray)) in
            (0..cells).flat_map(|from| game.rays(from).map(move |ray| (from, ray)))
        {
            let ray = Vec::from_iter(ray.take(game.rules.max_jump.saturating_add(1)));
            for (passed, &to) in ray.iter().enumerate() {
                let top_bit =
                    64 * usize::from(spots[to].word) + usize::from(spots[to].shift) + bits as usize
                        - 1;
                let mut over = ray[..passed].iter().map(|&cell| spots[cell]);
                let (code, over, farther) = (
                    game.code(from as u16 + 1, to as u16 + 1),
                    over.next().unwrap_or(spots[from]),
                    over.collect(),
                );
                arcs[if game.holes > 1 { 0 } else { top_bit }].push(Arc {
                    code,
                    from: spots[from],
                    to: spots[to],
                    way: u8::from(!is_forward) + 2 * u8::from(passed > 0),
                    over,
                    farther,
                });
            }
        }
        arcs.iter_mut().for_each(|arcs| arcs.sort_by_key(|arc| game.decode(arc.code)));
        let set = |has: &dyn Fn(u8) -> bool| {
            (0..kinds).filter(|&kind| has(kind)).map(|kind| 1 << kind).sum()
        };
        Some(Self {
            game,
            start: pack(&game.start.cells),
            goal: pack(&game.goal),
            bits,
            tops: pack(&vec![1 << (bits - 1); cells]),
            arcs,
            passes: Box::new(std::array::from_fn(|way| {
                let may = |piece: u8, other| {
                    game.may_go(piece, way % 2 == 0) && (way < 2 || game.may_pass(piece, other))
                };
                std::array::from_fn(|piece| {
                    set(&|other| piece < kinds.into() && may(piece as u8, other))
                })
            })),
            is_intricate: game.holes > 1 || game.rules.max_jump > 1,
            spots,
        })
    }

    pub(crate) fn unpack(&self, board: [u64; WORDS]) -> Tray {
        self.game.start.with_cells(self.kinds(&board).map(|kind| kind as u8).collect())
    }

    /// What is in each cell.
    #[inline(always)]
    pub(super) fn kinds(&self, board: &[u64; WORDS]) -> impl Iterator<Item = usize> {
        self.spots.iter().map(|&spot| self.kind(board, spot) as usize)
    }

    #[inline(always)]
    fn kind(&self, board: &[u64; WORDS], spot: Spot) -> u64 {
        board[usize::from(spot.word) % WORDS].wrapping_shr(spot.shift.into())
            & ((1 << self.bits) - 1)
            & 63
    }

    /// Adding all ones to a cell's lower bits carries into its top bit, unless they are all 0.
    #[inline(always)]
    fn arcs_into_holes(&self, board: &[u64; WORDS]) -> &[Arc] {
        let hole_in = |word: usize| {
            let lower = self.tops[word] - (self.tops[word] >> (self.bits - 1));
            let holes = !(((board[word] & lower) + lower) | board[word]) & self.tops[word];
            (holes != 0).then(|| 64 * word + holes.trailing_zeros() as usize)
        };
        &self.arcs[if self.game.holes > 1 { 0 } else { (0..WORDS).find_map(hole_in).unwrap_or(0) }]
    }

    /// Jumps are symmetric, so `undoing` only swaps who may go which way. Which moves are legal is a coin
    /// toss to the branch predictor, so they are first gathered in a mask.
    #[inline(always)]
    fn moves(&self, board: &[u64; WORDS], undoing: bool, mut emit: impl FnMut(u32, [u64; WORDS])) {
        let mut last_code = 0;
        for arcs in self.arcs_into_holes(board).chunks(64) {
            let mut legal = 0u64;
            for (index, arc) in arcs.iter().enumerate() {
                let passes = self.passes[usize::from(arc.way ^ u8::from(undoing)) % 4]
                    [self.kind(board, arc.from) as usize];
                let may_pass = |spot| passes >> self.kind(board, spot) & 1;
                let mut allowed = may_pass(arc.over);
                if self.is_intricate {
                    allowed &= arc
                        .farther
                        .iter()
                        .fold(u64::from(self.kind(board, arc.to) == 0), |all, &spot| {
                            all & may_pass(spot)
                        });
                }
                legal |= allowed << index;
            }
            while legal != 0 {
                let arc = &arcs[legal.trailing_zeros() as usize];
                legal &= legal - 1;
                let (piece, mut next) = (self.kind(board, arc.from), *board);
                next[usize::from(arc.from.word) % WORDS] ^=
                    piece.wrapping_shl(arc.from.shift.into());
                next[usize::from(arc.to.word) % WORDS] ^= piece.wrapping_shl(arc.to.shift.into());
                // Both ways round a ring are one move.
                if std::mem::replace(&mut last_code, arc.code) != arc.code {
                    emit(arc.code, next);
                }
            }
        }
    }
}

impl<const WORDS: usize> search_core::Puzzle for General<'_, WORDS> {
    type State = [u64; WORDS];
    type Move = u32;

    #[inline(always)]
    fn successors(&self, board: &[u64; WORDS], emit: impl FnMut(u32, [u64; WORDS])) {
        self.moves(board, false, emit);
    }

    #[inline]
    fn is_goal(&self, board: &[u64; WORDS]) -> bool {
        match self.game.has_goal_of_order() {
            true => self.kinds(board).map(|kind| kind as u8).filter(|&kind| kind != HOLE).eq(self
                .game
                .goal
                .iter()
                .copied()),
            false => *board == self.goal,
        }
    }

    fn structure(&self) -> Structure {
        if self.passes[0] == self.passes[1] { Structure::Reversible } else { Structure::General }
    }
}

impl<const WORDS: usize> Predecessors for General<'_, WORDS> {
    #[inline(always)]
    fn predecessors(&self, board: &[u64; WORDS], mut emit: impl FnMut([u64; WORDS])) {
        self.moves(board, true, |_, before| emit(before));
    }
}
