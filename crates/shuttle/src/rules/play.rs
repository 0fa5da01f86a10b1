//! Which moves of a game are legal. This is the plain statement, which the checker replays; the searches
//! share only the rays with it.

use super::game::{Game, Side};
use super::model::IllegalMove;
use super::tray::{HOLE, Tray};

/// A code has the cell that a piece leaves below this bit, and the one that it lands in from it on.
const LANDING: u32 = 16;

/// A legal move: the indexes of its two cells, and how many pieces lie between them.
struct Step {
    from: usize,
    to: usize,
    passed: usize,
}

impl Game {
    /// The move from the cell numbered `from` to the one numbered `to`, which one hole leaves unsaid.
    pub fn code(&self, from: u16, to: u16) -> u32 {
        u32::from(from) | if self.holes > 1 { u32::from(to) << LANDING } else { 0 }
    }

    /// The number of the cell that the move leaves and, with several holes, of the one that it lands in.
    pub fn decode(&self, code: u32) -> (u32, Option<u32>) {
        if self.holes > 1 {
            (code & ((1 << LANDING) - 1), Some(code >> LANDING))
        } else {
            (code, None)
        }
    }

    /// The move as an answer lists it: `3`, or `3-5` with several holes.
    pub fn spell(&self, code: u32) -> String {
        match self.decode(code) {
            (from, Some(to)) => format!("{from}-{to}"),
            (from, None) => from.to_string(),
        }
    }

    /// Makes a move on `tray`, whose pieces are matched by name. Returns the index of the cell that the
    /// piece lands in, and how many pieces it jumps over.
    ///
    /// # Errors
    /// If the move is illegal, or `tray` is no board of this game. The tray is then unchanged.
    pub fn play(&self, tray: &mut Tray, code: u32) -> Result<(usize, usize), IllegalMove> {
        let own = self.own(tray).ok_or(IllegalMove::OtherGame)?;
        let Step { from, to, passed } = self.legal_step(&own, code)?;
        tray.cells.swap(from, to);
        Ok((to, passed))
    }

    /// `tray` has the start's kinds.
    fn legal_step(&self, tray: &Tray, code: u32) -> Result<Step, IllegalMove> {
        let index = |number: u32| {
            Some((number as usize).wrapping_sub(1))
                .filter(|&index| index < tray.cells())
                .ok_or(IllegalMove::OffBoard(tray.cells()))
        };
        let (from, to) = self.decode(code);
        let (from, only_hole) = (index(from)?, || {
            tray.cells.iter().position(|&kind| kind == HOLE).ok_or(IllegalMove::NotIntoHole)
        });
        let (to, piece) = (to.map_or_else(only_hole, index)?, tray.cells[from]);
        if piece == HOLE {
            return Err(IllegalMove::Hole);
        }
        if tray.cells[to] != HOLE {
            return Err(IllegalMove::NotIntoHole);
        }
        // On a ring there are two ways round, and the nearer one is the one to blame.
        let ways = self.rays(from).filter_map(|(is_forward, ray)| {
            Some((ray.clone().position(|cell| cell == to)?, is_forward, ray))
        });
        let verdicts = ways.map(|(passed, is_forward, ray)| {
            (self.check_way(tray, piece, is_forward, ray.take(passed), passed), passed)
        });
        let (verdict, passed) = verdicts
            .min_by_key(|(verdict, passed)| (verdict.is_err(), *passed))
            .ok_or(IllegalMove::NotInLine)?;
        verdict?;
        Ok(Step { from, to, passed })
    }

    /// The legal moves on `tray`, least first, each with the board that it leads to. A tray of another
    /// game has none.
    pub fn moves<'a>(&'a self, tray: &'a Tray) -> impl Iterator<Item = (u32, Tray)> + 'a {
        let cells = if self.own(tray).is_some() { tray.cells() } else { 0 };
        let holes = (0..cells).filter(|&cell| tray.cells[cell] == HOLE);
        let reach = |hole| {
            self.rays(hole).flat_map(move |(_, ray)| {
                ray.take(self.rules.max_jump.saturating_add(1)).map(move |from| (from, hole))
            })
        };
        let pairs = std::collections::BTreeSet::from_iter(holes.flat_map(reach));
        pairs.into_iter().filter_map(|(from, to)| {
            let (code, mut next) = (
                if self.holes > 1 {
                    self.code(from as u16 + 1, to as u16 + 1)
                } else {
                    from as u32 + 1
                },
                tray.clone(),
            );
            self.play(&mut next, code).ok().map(|_| (code, next))
        })
    }

    fn check_way(
        &self,
        tray: &Tray,
        piece: u8,
        is_forward: bool,
        over: impl Iterator<Item = usize> + Clone,
        passed: usize,
    ) -> Result<(), IllegalMove> {
        let mut kinds = over.map(|cell| tray.cells[cell]);
        match () {
            () if passed > self.rules.max_jump => Err(IllegalMove::TooFar(passed)),
            () if !self.may_go(piece, is_forward) && tray.is_line() => Err(IllegalMove::Backward),
            () if !self.may_go(piece, is_forward) => Err(IllegalMove::BackwardOnGrid),
            () if kinds.clone().any(|kind| kind == HOLE) => Err(IllegalMove::OverHole),
            () if !kinds.all(|kind| self.may_pass(piece, kind)) => Err(IllegalMove::OverOwnColour),
            () => Ok(()),
        }
    }

    /// Forward is white's way: right, or down.
    pub(crate) fn may_go(&self, piece: u8, is_forward: bool) -> bool {
        piece != HOLE
            && (self.rules.backward
                || self.sides[usize::from(piece)]
                    .is_none_or(|side| (side == Side::White) == is_forward))
    }

    pub(crate) fn may_pass(&self, piece: u8, other: u8) -> bool {
        let (side, others) = (self.sides[usize::from(piece)], self.sides[usize::from(other)]);
        other != HOLE
            && (self.rules.jump_any || piece != other && (side.is_none() || side != others))
    }

    /// For each direction, whether it is forward, and the cells that lie that way from `cell`.
    pub(crate) fn rays(
        &self,
        cell: usize,
    ) -> impl Iterator<Item = (bool, impl Iterator<Item = usize> + Clone)> {
        let frame = &*self.start.frame;
        let (row, column) =
            (frame.place_of(cell) / frame.columns, frame.place_of(cell) % frame.columns);
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().map(move |(down, right): (isize, isize)| {
            let beyond = move |steps: isize| {
                let row = row.checked_add_signed(down * steps).filter(|&row| row < frame.rows)?;
                let column = match column as isize + right * steps {
                    column if self.is_ring => column.rem_euclid(frame.columns as isize) as usize,
                    column => {
                        usize::try_from(column).ok().filter(|&column| column < frame.columns)?
                    }
                };
                frame.cell_at(row * frame.columns + column).filter(|&other| other != cell)
            };
            (down + right > 0, (1..).map_while(beyond))
        })
    }
}
