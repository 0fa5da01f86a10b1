//! Some solution, where the shortest is out of reach.
//!
//! Sliding tiles have a way of their own. For any other game, the usual search and a beam search take turns,
//! each time with more states to spend, until one of them ends.

use search_core::{Limit, Meter, Search};

use super::answer::{Answer, Solution, SolveError};
use super::general;
use super::method::Method;
use super::plan::{self, Plan};
use super::solve::Solver;
use crate::effort;
use crate::rules::Game;
use crate::wanted::Wanted;

/// The states of the first turn, and how they grow from turn to turn.
const FIRST_STATES: u64 = 1 << 21;
const GROWTH: u64 = 4;

/// A turn has one beam for each of these, which keeps the turn's states divided by it in a layer. A narrow
/// beam gets far, and a wide one finds a shorter way or is less easily trapped.
const BEAM_DIVISORS: [u64; 2] = [1 << 14, 1 << 9];

impl Solver {
    /// As [`solve`](Self::solve), but where `Auto` or `Estimate` has too much to search, it settles for a
    /// solution that may be longer, and [`Answer::is_shortest`] is false. "No solution" is always proved.
    ///
    /// Sliding tiles that fill a rectangle take a few seconds at most. A limit on time, memory or states
    /// only makes their solution longer. For another game there may be no solution to settle for, and then
    /// the search goes on.
    ///
    /// ```
    /// use shuttle::{Method, Rules, Search, Setup, Solver};
    ///
    /// let start = "ONMLK/JIHGF/EDCBA/XWVUT/SRQP_".parse()?;
    /// let setup = Setup::new(start).goal("BACDE/FGHIJ/KLMNO/PQRST/UVWX_".parse()?);
    /// let game = setup.rules(Rules::default().max_jump(0)).build()?;
    /// let answer = Solver::new().solve_any(&game, Method::Auto, &Search::new().max_states(100_000))?;
    /// assert!(!answer.is_shortest());
    /// assert!(answer.lower_bound() < answer.solution().unwrap().length());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Game::solve`].
    pub fn solve_any(
        &mut self,
        game: &Game,
        method: Method,
        search: &Search,
    ) -> Result<Answer, SolveError> {
        if !matches!(method, Method::Auto | Method::Estimate) {
            return self.solve(game, method, search);
        }
        let mut meter = search.meter();
        match plan::choose(game, method, Wanted::Least)? {
            Plan::Pattern(_) | Plan::WrongParity => self.solve(game, method, search),
            Plan::Tiles | Plan::TooManyTiles => {
                let found = self.tiles.any(game, &mut meter)?;
                Ok(unproved(found.moves, found.lower_bound, &meter))
            }
            _ if game.is_long_row() => self.solve(game, method, search),
            Plan::Row(..) | Plan::General(_) => self.take_turns(game, method, &mut meter),
        }
    }

    fn take_turns(
        &mut self,
        game: &Game,
        method: Method,
        meter: &mut Meter,
    ) -> Result<Answer, SolveError> {
        let mut states = FIRST_STATES;
        loop {
            let stopped = match self.solve(game, method, &effort::within(meter, states)) {
                Err(SolveError::Stopped(stopped)) => stopped,
                ended => return ended,
            };
            if matches!(stopped.limit(), Limit::Depth(_) | Limit::Cancelled) {
                return Err(stopped.into());
            }
            meter.absorb(stopped.stats());

            if let Some(moves) = try_beams(game, states, meter)? {
                return Ok(unproved(moves, general::lower_bound(game)?, meter));
            }
            let is_end_of_turn =
                matches!(stopped.limit(), Limit::States(most) if most < meter.most_states());
            if !is_end_of_turn {
                return Err(stopped.into());
            }
            states = states.saturating_mul(GROWTH);
        }
    }
}

/// The shortest solution that the beams of one turn find.
fn try_beams(game: &Game, states: u64, meter: &mut Meter) -> Result<Option<Vec<u32>>, SolveError> {
    let mut best: Option<Vec<u32>> = None;
    for divisor in BEAM_DIVISORS {
        let mut search = effort::within(meter, states);
        if let Some(moves) = &best {
            search = search.max_depth(moves.len().saturating_sub(1));
        }
        best = general::beam(game, (states / divisor) as usize, &search, meter)?.or(best);
    }
    Ok(best)
}

fn unproved(moves: Vec<u32>, lower_bound: usize, meter: &Meter) -> Answer {
    let lower_bound = (lower_bound < moves.len()).then_some(lower_bound as u64);
    let solution = Some(Solution::of_list(moves));
    Answer { solution, method: Method::Estimate, stats: meter.stats(), lower_bound }
}
