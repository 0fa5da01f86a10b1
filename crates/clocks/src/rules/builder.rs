//! Makes rules, and checks that they are valid.

use std::collections::{BTreeMap, BTreeSet};

use super::amounts::Amounts;
use super::error::{
    MAX_CLOCKS, MAX_FULL_TURN, MAX_MOVES, MAX_POSITIONS, RulesError, check_range, require,
};
use super::model::{Rules, Slot, Tiling, gcd};
use super::spelling::fault_of_name;
use super::symbols::Symbols;

/// Rules of any kind, in the making. Nothing is checked until [`build`](Self::build).
///
/// ```
/// use clocks::{Amounts, Method, Puzzle, RulesBuilder, Search, Solver};
///
/// let rules = RulesBuilder::new(&[5, 7])
///     .named_move("both", &[1, 1])
///     .named_move("right", &[0, 2])
///     .amounts(Amounts::Either)
///     .build()?;
/// let answer = Solver::new(&rules, &Search::new())?.solve(&Puzzle::new(&rules, &[1, 6])?, Method::Auto)?;
/// let words: Vec<String> = answer.moves().ok_or("none")?.iter().map(|&code| rules.spell(code)).collect();
/// assert_eq!(words, ["-both", "right"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    sizes: Vec<usize>,
    moves: Vec<Turning>,
    names: Vec<String>,
    amounts: Amounts,
    stops: bool,
    symbols: Option<Symbols>,
    pub(super) written_goal: Option<String>,
    pub(super) layout: Layout,
}

/// A move, as it was given.
#[derive(Clone, Debug)]
enum Turning {
    /// The steps of each clock.
    Steps(Vec<i32>),
    /// The numbers of the clocks, once for each step, negative for a step back.
    Clocks(Vec<i32>),
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    OneRow,
    Columns(usize),
    Drawn(Vec<Vec<Slot>>, Tiling),
}

impl RulesBuilder {
    /// Clocks with these numbers of positions, and no moves yet.
    pub fn new(sizes: &[usize]) -> Self {
        Self {
            sizes: sizes.to_vec(),
            moves: Vec::new(),
            names: Vec::new(),
            amounts: Amounts::Forward,
            stops: false,
            symbols: None,
            written_goal: None,
            layout: Layout::OneRow,
        }
    }

    /// Adds a move, by how many steps it turns each clock; negative for backward.
    pub fn unnamed_move(mut self, steps: &[i32]) -> Self {
        self.moves.push(Turning::Steps(steps.to_vec()));
        self
    }

    /// As [`unnamed_move`](Self::unnamed_move), with a name. All moves have one, or none does.
    pub fn named_move(mut self, name: &str, steps: &[i32]) -> Self {
        self.names.push(name.to_owned());
        self.unnamed_move(steps)
    }

    /// Adds a move as [`Rules::new`] takes it.
    pub(super) fn listed_move(mut self, name: Option<&str>, clocks: Vec<i32>) -> Self {
        self.names.extend(name.map(str::to_owned));
        self.moves.push(Turning::Clocks(clocks));
        self
    }

    /// How far one move may go.
    pub fn amounts(self, amounts: Amounts) -> Self {
        Self { amounts, ..self }
    }

    /// Whether a move is illegal if it would take a clock past its first or last position.
    pub fn stops(self, stops: bool) -> Self {
        Self { stops, ..self }
    }

    /// What the positions are called.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Draws the board this many clocks wide, in place of one row.
    pub fn columns(self, columns: usize) -> Self {
        Self { layout: Layout::Columns(columns), ..self }
    }

    /// The rules.
    ///
    /// # Errors
    /// If a size is past its limit, a move does not fit the clocks, a name is repeated or could be
    /// taken for a number, there is not a symbol for each position, or stops go with [`Amounts::Any`].
    pub fn build(self) -> Result<Rules, RulesError> {
        let clocks = self.sizes.len();
        check_range("the number of clocks", clocks, 1..=MAX_CLOCKS)?;
        let full_turn = self.full_turn()?;
        check_range("the number of moves", self.moves.len(), 0..=MAX_MOVES)?;
        self.check_names()?;
        require(!self.stops || self.amounts != Amounts::Any, || {
            "stops cannot go with moves of any amount".to_owned()
        })?;
        let sizes: Vec<u16> = self.sizes.iter().map(|&size| size as u16).collect();
        let positions = sizes.iter().copied().fold(0, u16::max);
        if let Some(symbols) = &self.symbols {
            let symbols = symbols.names().len();
            require(symbols == usize::from(positions), || {
                format!("there are {symbols} symbols for {positions} positions")
            })?;
        }

        let mut pushes = Vec::new();
        let mut turns = Vec::new();
        for index in 0..self.moves.len() {
            let net_steps = self.net_steps(index)?;
            turns.push(less_full_turns(&net_steps, &sizes));
            pushes.push(net_steps);
        }
        let rules = Rules {
            sizes,
            positions,
            full_turn,
            turns,
            pushes: self.stops.then_some(pushes),
            amounts: self.amounts,
            names: self.names,
            symbols: self.symbols,
            written_goal: self.written_goal,
            rows: vec![(0..clocks).map(Slot::Clock).collect()],
            columns: clocks,
            tiling: Tiling::Dials,
            moves_are_cells: false,
        };
        match self.layout {
            Layout::OneRow => Ok(rules),
            Layout::Columns(columns) => rules.with_columns(columns),
            Layout::Drawn(rows, tiling) => {
                let columns = rows.iter().map(Vec::len).fold(1, usize::max);
                let moves_are_cells = tiling != Tiling::Dials;
                Ok(Rules { rows, columns, tiling, moves_are_cells, ..rules })
            }
        }
    }

    /// The least common multiple of the sizes, if each is within its limits.
    fn full_turn(&self) -> Result<u32, RulesError> {
        let mut full_turn = 1;
        for &size in &self.sizes {
            check_range("the number of positions", size, 2..=MAX_POSITIONS)?;
            full_turn *= size as u32 / gcd(full_turn, size as u32);
            require(full_turn as usize <= MAX_FULL_TURN, || {
                format!(
                    "a full turn, the least common multiple of the positions, is more than {MAX_FULL_TURN} steps"
                )
            })?;
        }
        Ok(full_turn)
    }

    fn check_names(&self) -> Result<(), RulesError> {
        require(self.names.is_empty() || self.names.len() == self.moves.len(), || {
            "some moves have names and some do not".to_owned()
        })?;
        let mut earlier = BTreeSet::new();
        for name in &self.names {
            let is_new = earlier.insert(name);
            let fault =
                if is_new { fault_of_name(name) } else { Some("another move has that name") };
            if let Some(fault) = fault {
                let name = name.escape_debug();
                return Err(RulesError::Invalid(format!(
                    "a move cannot be named `{name}`: {fault}"
                )));
            }
        }
        Ok(())
    }

    /// The clocks that the move at `index` turns, ascending, with the net steps of each.
    fn net_steps(&self, index: usize) -> Result<Vec<(usize, i32)>, RulesError> {
        let number = index + 1;
        let clocks = self.sizes.len();
        let mut net_steps: Vec<(usize, i32)> = match &self.moves[index] {
            Turning::Steps(steps) => {
                require(steps.len() == clocks, || {
                    let name = self
                        .names
                        .get(index)
                        .map_or(number.to_string(), |name| format!("`{name}`"));
                    let listed = steps.len();
                    format!(
                        "move {name} lists {listed} turns: expected {clocks}, one for each clock"
                    )
                })?;
                steps.iter().copied().enumerate().collect()
            }
            Turning::Clocks(listed) => {
                let mut steps = BTreeMap::new();
                for &clock in listed {
                    let unsigned = clock.unsigned_abs() as usize;
                    if !(1..=clocks).contains(&unsigned) {
                        return Err(RulesError::NoSuchClock { number, clock, clocks });
                    }
                    *steps.entry(unsigned - 1).or_default() += clock.signum();
                }
                steps.into_iter().collect()
            }
        };
        net_steps.retain(|&(_, steps)| steps != 0);
        Ok(net_steps)
    }
}

/// What a move's `net_steps` come to on clocks that go round: steps forward, below each size.
fn less_full_turns(net_steps: &[(usize, i32)], sizes: &[u16]) -> Vec<(usize, u16)> {
    let mut turns = Vec::new();
    for &(clock, steps) in net_steps {
        let forward = steps.rem_euclid(sizes[clock].into()) as u16;
        if forward > 0 {
            turns.push((clock, forward));
        }
    }
    turns
}

impl Rules {
    /// Clocks of one size. A move lists the clocks that it turns one step; a clock listed twice turns
    /// two steps, and a negative number turns that clock one step back.
    ///
    /// # Errors
    /// If a move names no clock of these, or a size is past [`MAX_CLOCKS`], [`MAX_MOVES`] or
    /// [`MAX_POSITIONS`]. There must be a clock, and two positions.
    pub fn new(
        clocks: usize,
        positions: usize,
        moves: &[impl AsRef<[i32]>],
    ) -> Result<Self, RulesError> {
        check_range("the number of clocks", clocks, 1..=MAX_CLOCKS)?;
        let mut builder = RulesBuilder::new(&vec![positions; clocks]);
        for listed in moves {
            builder = builder.listed_move(None, listed.as_ref().to_vec());
        }
        builder.build()
    }

    /// The same rules, with the board drawn `columns` wide in place of one row.
    fn with_columns(self, columns: usize) -> Result<Self, RulesError> {
        check_range("the number of columns", columns, 1..=self.clocks())?;
        let turns_own_cell = |cell: usize| self.turns[cell].iter().any(|&(clock, _)| clock == cell);
        let moves_are_cells =
            self.moves() == self.clocks() && (0..self.moves()).all(turns_own_cell);
        let slots: Vec<Slot> = (0..self.clocks()).map(Slot::Clock).collect();
        let rows = slots.chunks(columns).map(<[Slot]>::to_vec).collect();
        Ok(Self { rows, columns, tiling: Tiling::Dials, moves_are_cells, ..self })
    }
}
