//! Any game as the engine sees it: packed boards, and two tables that are made once.
//!
//! The table of *edges* lists the ways that are short enough for a move. The table of *permits* says, for a
//! gait and a kind of piece, which kinds that piece may pass over. So an edge is a legal move if the permit
//! of the piece at its start has a bit for what lies on the way.
//!
//! In `WB_`, two edges lead into the hole. One is a jump forward from cell 1 over cell 2, and the permit of
//! `W` for that gait has the bit of `B`, so it is legal. The other is a slide forward from cell 2, and the
//! permit of `B` for that gait is empty.

use search_core::{Predecessors, Structure};

use super::packing::{MAX_KINDS, Packing, Slot};
use crate::rules::{Direction, Game, HOLE, Kind, Tray, Way};

/// Enough words for any game: six bits for each of 64 cells, ten to a word.
pub(crate) const WIDE: usize = 7;

/// A gait is a slide forward, with either or both of these bits added.
const FORWARD_SLIDE: u8 = 0;
const BACKWARD: u8 = 1;
const JUMP: u8 = 2;
const GAITS: usize = 4;

/// For each gait and each kind of piece, a bit for each kind that the piece may then pass over.
type Permits = [[u64; MAX_KINDS]; GAITS];

pub(crate) struct General<'a, const WORDS: usize> {
    pub(super) game: &'a Game,
    pub(super) packing: Packing<WORDS>,
    pub(crate) start: [u64; WORDS],
    /// Meaningless if the goal is an order.
    pub(crate) goal: [u64; WORDS],
    /// With one hole, the edges into each cell, at the index of that cell's top bit. With several holes, one
    /// list of all the edges. Each list is in the order of the moves.
    edges: Vec<Vec<Edge>>,
    permits: Box<Permits>,
    /// Whether an edge needs more than its first cell checked, as with several holes or longer jumps.
    needs_full_check: bool,
}

/// A way from one cell to another.
struct Edge {
    code: u32,
    from: Slot,
    to: Slot,
    gait: u8,
    /// The first cell that it passes over. A slide is said to pass over the piece itself, so that slides
    /// and jumps are checked alike.
    first_passed: Slot,
    others_passed: Box<[Slot]>,
}

impl<'a, const WORDS: usize> General<'a, WORDS> {
    /// `None` if the board does not fit.
    pub(crate) fn new(game: &'a Game) -> Option<Self> {
        let packing = Packing::new(game)?;
        Some(Self {
            game,
            start: packing.pack(&game.start.cells),
            goal: packing.pack(&game.goal),
            edges: edges(game, &packing),
            permits: permits(game),
            needs_full_check: game.holes > 1 || game.rules.max_jump > 1,
            packing,
        })
    }

    pub(crate) fn unpack(&self, board: [u64; WORDS]) -> Tray {
        let cells = self.packing.kinds(&board).map(|kind| kind as Kind).collect();
        self.game.start.with_cells(cells)
    }

    /// Emits each move and the board after it. Jumps are symmetric, so to emit the moves that could have
    /// led here it is enough that `turn` is [`BACKWARD`], which swaps who may go which way.
    #[inline(always)]
    fn moves(&self, board: &[u64; WORDS], turn: u8, mut emit: impl FnMut(u32, [u64; WORDS])) {
        let list = if self.game.holes > 1 { 0 } else { self.packing.top_bit_of_hole(board) };
        let mut last_code = 0;
        for edges in self.edges[list].chunks(u64::BITS as usize) {
            // The processor cannot predict which edges are legal, so they are first gathered in a mask.
            let mut legal = 0u64;
            for (index, edge) in edges.iter().enumerate() {
                legal |= self.legal_bit(board, edge, turn) << index;
            }
            while legal != 0 {
                let edge = &edges[legal.trailing_zeros() as usize];
                legal &= legal - 1;
                let next = self.after(board, edge);
                // Both ways round a ring are one move.
                if edge.code != last_code {
                    emit(edge.code, next);
                }
                last_code = edge.code;
            }
        }
    }

    /// 1 if `edge` is a legal move on `board`, and else 0.
    #[inline(always)]
    fn legal_bit(&self, board: &[u64; WORDS], edge: &Edge, turn: u8) -> u64 {
        let gait = usize::from(edge.gait ^ turn) % GAITS;
        let permit = self.permits[gait][self.packing.kind(board, edge.from)];
        let mut legal = (permit >> self.packing.kind(board, edge.first_passed)) & 1;
        if self.needs_full_check {
            legal &= u64::from(self.packing.kind(board, edge.to) == usize::from(HOLE));
            for &slot in &edge.others_passed {
                legal &= permit >> self.packing.kind(board, slot);
            }
        }
        legal
    }

    #[inline(always)]
    fn after(&self, board: &[u64; WORDS], edge: &Edge) -> [u64; WORDS] {
        let piece = self.packing.kind(board, edge.from);
        let mut next = *board;
        edge.from.toggle(&mut next, piece);
        edge.to.toggle(&mut next, piece);
        next
    }
}

fn edges<const WORDS: usize>(game: &Game, packing: &Packing<WORDS>) -> Vec<Vec<Edge>> {
    let ways = game.ways_in_reach();
    if game.holes > 1 {
        return vec![ways.into_iter().map(|way| Edge::along(way, game, packing)).collect()];
    }
    let mut lists: Vec<Vec<Edge>> = Vec::new();
    lists.resize_with(Packing::<WORDS>::BITS, Vec::new);
    for way in ways {
        lists[packing.top_bit(way.to)].push(Edge::along(way, game, packing));
    }
    lists
}

impl Edge {
    fn along<const WORDS: usize>(way: Way, game: &Game, packing: &Packing<WORDS>) -> Self {
        let slide = slide_gait(way.direction);
        let mut passed = game.start.shape().cells_passed(way);
        let first_passed = passed.next().unwrap_or(way.from);
        Self {
            code: game.code_of(way.from, way.to),
            from: packing.slot(way.from),
            to: packing.slot(way.to),
            gait: if way.passed == 0 { slide } else { slide | JUMP },
            first_passed: packing.slot(first_passed),
            others_passed: passed.map(|cell| packing.slot(cell)).collect(),
        }
    }
}

fn slide_gait(direction: Direction) -> u8 {
    match direction {
        Direction::Forward => FORWARD_SLIDE,
        Direction::Backward => FORWARD_SLIDE | BACKWARD,
    }
}

/// The hole gets no permit and is in none, so it never moves and is never jumped.
fn permits(game: &Game) -> Box<Permits> {
    let referee = game.referee();
    let pieces = 1..game.sides.len() as Kind;
    let mut permits = Box::new([[0; MAX_KINDS]; GAITS]);
    for piece in pieces.clone() {
        let mut jumped = 0;
        for other in pieces.clone() {
            if referee.may_pass(piece, other) {
                jumped |= 1 << other;
            }
        }
        for direction in [Direction::Forward, Direction::Backward] {
            if referee.may_go(piece, direction) {
                let slide = slide_gait(direction);
                permits[usize::from(slide)][usize::from(piece)] = 1 << piece;
                permits[usize::from(slide | JUMP)][usize::from(piece)] = jumped;
            }
        }
    }
    permits
}

impl<const WORDS: usize> search_core::Puzzle for General<'_, WORDS> {
    type State = [u64; WORDS];
    type Move = u32;

    #[inline(always)]
    fn successors(&self, board: &[u64; WORDS], emit: impl FnMut(u32, [u64; WORDS])) {
        self.moves(board, 0, emit);
    }

    #[inline]
    fn is_goal(&self, board: &[u64; WORDS]) -> bool {
        if self.game.has_goal_of_order() {
            let kinds = self.packing.kinds(board).map(|kind| kind as Kind);
            let pieces = kinds.filter(|&kind| kind != HOLE);
            return pieces.eq(self.game.goal.iter().copied());
        }
        *board == self.goal
    }

    fn structure(&self) -> Structure {
        if self.game.is_reversible() { Structure::Reversible } else { Structure::General }
    }
}

impl<const WORDS: usize> Predecessors for General<'_, WORDS> {
    #[inline(always)]
    fn predecessors(&self, board: &[u64; WORDS], mut emit: impl FnMut([u64; WORDS])) {
        self.moves(board, BACKWARD, |_, before| emit(before));
    }
}
