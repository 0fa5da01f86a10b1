//! The moves that may follow a path. An automaton refuses those that would end a duplicate sequence of moves: the
//! way straight back, or one of the two ways for the hole to go one and a half times round a square.

use search_core::{Meter, Pruning, Spare, Stopped, from_fn};

use super::board::Board;
use super::grid::{Grid, Heading};
use crate::wanted::Wanted;

pub(super) const MOST_EXITS: usize = Heading::ALL.len();

/// With so many sequences for each cell, those of two moves are tried, and so the way back is refused.
const LEAST_EFFORT_FOR_A_CELL: u64 = 8;

/// A node of the automaton, and how many exits it has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Junction(u32);

impl Junction {
    const COUNT_BITS: u32 = 8;

    fn of(pruning: &Pruning, node: usize) -> Self {
        let exits = pruning.after(node).flatten().count();
        Self(((node << Self::COUNT_BITS) + exits) as u32)
    }

    #[inline(always)]
    pub(super) fn exit_count(self) -> usize {
        self.0 as usize % (1 << Self::COUNT_BITS)
    }
}

/// A move of the hole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    /// Where it leads to.
    pub(super) junction: Junction,
    pub(super) cell: u8,
    pub(super) heading: Heading,
    pub(super) edge: u8,
}

#[derive(Debug)]
pub(super) struct Exits {
    /// The solutions that are never refused.
    pub(super) wanted: Wanted,
    /// About how many sequences were tried.
    pub(super) effort: u64,
    /// By the cell of the hole.
    starts: Vec<Junction>,
    /// By node of the automaton, in the order of moves.
    rows: Vec<[Exit; MOST_EXITS]>,
}

impl Exits {
    /// Tries about so many sequences of moves, each of which counts as a state.
    pub(super) fn learn(
        grid: &Grid,
        wanted: Wanted,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let effort = effort.max(LEAST_EFFORT_FOR_A_CELL * grid.cells() as u64);
        let moves: Vec<Moves> = (0..grid.cells()).map(|hole| moves_from(grid, hole)).collect();
        let pruning = learn_pruning(&moves, wanted, effort, meter)?;

        let mut rows = vec![[Exit::default(); MOST_EXITS]; pruning.nodes()];
        // The first nodes are the cells. The hole of any other is set by a move from a lower one.
        let mut holes: Vec<usize> = (0..pruning.nodes()).collect();
        for (node, row) in rows.iter_mut().enumerate() {
            let with_nodes = moves[holes[node]].iter().zip(pruning.after(node));
            let allowed = with_nodes.filter_map(|(&exit, next)| Some((exit, next?)));
            for (place, (exit, next)) in row.iter_mut().zip(allowed) {
                *place = Exit { junction: Junction::of(&pruning, next), ..exit };
                holes[next] = exit.cell.into();
            }
        }
        let starts = (0..grid.cells()).map(|hole| Junction::of(&pruning, hole)).collect();
        Ok(Self { wanted, effort, starts, rows })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    pub(super) fn at_start(&self, hole: usize) -> Junction {
        self.starts[hole]
    }

    /// The exits of a `junction`, and then some that are none.
    #[inline(always)]
    pub(super) fn at(&self, junction: Junction) -> &[Exit; MOST_EXITS] {
        &self.rows[(junction.0 >> Junction::COUNT_BITS) as usize]
    }
}

/// The moves from one cell, which lead to no junction yet.
type Moves = Vec<Exit>;

fn moves_from(grid: &Grid, hole: usize) -> Moves {
    let exit = |heading| {
        let cell = grid.neighbour(hole, heading)?;
        let edge = grid.edge_between(hole, cell) as u8;
        Some(Exit { junction: Junction::default(), cell: cell as u8, heading, edge })
    };
    Heading::ALL.into_iter().filter_map(exit).collect()
}

fn learn_pruning(
    moves: &[Moves],
    wanted: Wanted,
    effort: u64,
    meter: &mut Meter,
) -> Result<Pruning, Stopped> {
    let slides = |&board: &Board| {
        moves[board.hole].iter().map(move |exit| {
            let mut next = board;
            next.slide(exit.cell.into());
            ((), next)
        })
    };
    // Any board whose tiles all differ shows what a sequence does.
    let tiles = std::array::from_fn(|cell| cell as u8);
    let samples: Vec<Board> = (0..moves.len()).map(|hole| Board { tiles, hole }).collect();
    let spare = match wanted {
        Wanted::Least => Spare::LeastPath,
        Wanted::All => Spare::ShortestPaths,
    };
    let puzzle = from_fn(slides, |_| false);
    let learnt = meter.nested().learn_pruning(&puzzle, &samples, |board| board.hole, spare, effort);
    meter.absorb(learnt.as_ref().map_or_else(Stopped::stats, Pruning::stats));
    learnt
}
