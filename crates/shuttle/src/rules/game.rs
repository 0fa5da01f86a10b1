//! Any puzzle of slides and jumps: a start, a goal and the rules, known to fit together.

use std::borrow::Cow;
use std::sync::Arc;

use super::board::{Board, Cell};
use super::model::Rules;
use super::puzzle::Puzzle;
use super::tray::{GameError, HOLE, MAX_CELLS, Tray};

/// Any puzzle of slides and jumps. [`Setup`] makes one.
///
/// A move is a `u32`. With one hole it is the number of the cell that the piece leaves; with several,
/// [`code`](Self::code) makes it of two cells.
#[derive(Clone, Debug, Eq)]
pub struct Game {
    pub(crate) start: Tray,
    /// In the start's kinds. With no holes, it is the order of the pieces.
    pub(crate) goal: Vec<u8>,
    pub(crate) rules: Rules,
    pub(crate) is_ring: bool,
    /// For each kind, from the hole's.
    pub(crate) sides: Vec<Option<Side>>,
    pub(crate) holes: usize,
    /// Whether it was [started](Self::starting_at) at a tray of another game. It then has no move
    /// and no goal.
    pub(crate) is_void: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

/// A game in the making.
///
/// ```
/// use shuttle::{Method, Search, Setup};
///
/// let game = Setup::new("_123456".parse()?).goal("_654321".parse()?).build()?;
/// let answer = game.solve(Method::Auto, &Search::new())?;
/// assert_eq!(answer.solution().map(|found| found.length()), Some(21));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    start: Tray,
    goal: Option<Tray>,
    rules: Rules,
    is_ring: bool,
    teams: Option<[String; 2]>,
}

impl Setup {
    /// The classic rules, from this `start`.
    pub fn new(start: Tray) -> Self {
        Self { start, goal: None, rules: Rules::default(), is_ring: false, teams: None }
    }

    /// The goal. On a line, one with no hole asks for the pieces in that order, the holes anywhere. Only
    /// two kinds on a line have a default: every black piece, the holes, every white piece.
    pub fn goal(self, goal: Tray) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// How pieces may move.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Whether the ends of the line join.
    pub fn ring(self, is_ring: bool) -> Self {
        Self { is_ring, ..self }
    }

    /// Which pieces are white and which black: a letter each, or names with spaces between. Any other
    /// piece moves either way, and jumps over all but its own kind.
    ///
    /// By default `W` and `B` are the sides of a board that has no other pieces, and any other two kinds
    /// are white and black in the order in which they first appear.
    pub fn teams(self, white: &str, black: &str) -> Self {
        Self { teams: Some([white, black].map(str::to_uppercase)), ..self }
    }

    /// The game.
    ///
    /// # Errors
    /// If there is no hole or no goal, the goal has other pieces or another shape, a team names a piece
    /// that is missing or in both, a grid is to be a ring, or there are more than [`MAX_CELLS`] cells.
    pub fn build(self) -> Result<Game, GameError> {
        let (start, holes) = (&self.start, self.start.holes());
        require(holes > 0, || "the board has no hole: write one as `_`".to_owned())?;
        require(!self.is_ring || start.is_line(), || {
            "only a line can be a ring, and this board is a grid".to_owned()
        })?;
        let sides = self.sides()?;
        let goal = self
            .goal
            .as_ref()
            .map_or_else(|| crossed(start, &sides), |goal| in_kinds_of(start, goal))?;
        let game = Game {
            start: self.start,
            goal,
            rules: self.rules,
            is_ring: self.is_ring,
            sides,
            holes,
            is_void: false,
        };
        let cells = game.start.cells();
        require(cells <= MAX_CELLS || game.as_puzzle().is_some(), || {
            format!(
                "the board has {cells} cells: the limit is {MAX_CELLS}, or {} a side for one row of two sides with one hole",
                crate::MAX_PIECES
            )
        })?;
        Ok(game)
    }

    fn sides(&self) -> Result<Vec<Option<Side>>, GameError> {
        let names = &self.start.frame.names;
        let mut sides = vec![None; names.len() + 1];
        let Some(teams) = &self.teams else {
            if names.iter().all(|name| name == "W" || name == "B") {
                names.iter().zip(&mut sides[1..]).for_each(|(name, side)| {
                    *side = Some(if name == "W" { Side::White } else { Side::Black })
                });
            } else if names.len() == 2 {
                sides = vec![None, Some(Side::White), Some(Side::Black)];
            }
            return Ok(sides);
        };
        for (team, side) in teams.iter().zip([Side::White, Side::Black]) {
            let is_name = |word: &str| names.iter().any(|name| name == word);
            for member in team
                .split_whitespace()
                .flat_map(|word| word.split_inclusive(move |_| !is_name(word)))
            {
                let quoted = member.escape_debug();
                let kind = names.iter().position(|name| name == member).ok_or_else(|| {
                    GameError(format!("a team has `{quoted}`, but the board does not"))
                })?;
                require(
                    sides[kind + 1].replace(side).is_none_or(|earlier| earlier == side),
                    || format!("`{quoted}` is in both teams"),
                )?;
            }
        }
        Ok(sides)
    }
}

fn crossed(start: &Tray, sides: &[Option<Side>]) -> Result<Vec<u8>, GameError> {
    let has_two_kinds =
        sides.len() == 3 || sides.len() < 3 && sides[1..].iter().all(Option::is_some);
    require(start.is_line() && has_two_kinds, || {
        "the game needs a goal: only two kinds of piece on a line have a default".to_owned()
    })?;
    let first_is_black =
        sides.get(1) == Some(&Some(Side::Black)) || sides.get(2) == Some(&Some(Side::White));
    let mut goal = start.cells.clone();
    goal.sort_by_key(|&kind| {
        if kind == HOLE {
            1
        } else if (kind == 1) == first_is_black {
            0
        } else {
            2
        }
    });
    Ok(goal)
}

fn in_kinds_of(start: &Tray, goal: &Tray) -> Result<Vec<u8>, GameError> {
    let is_order = goal.holes() == 0 && goal.is_line() && start.is_line();
    require(start.is_line() && goal.is_line() || start.has_shape_of(goal), || {
        "the goal has another shape than the start".to_owned()
    })?;
    let count = |tray: &Tray, name: &String| {
        tray.cells
            .iter()
            .filter(|&&kind| kind != HOLE && tray.frame.names[usize::from(kind) - 1] == *name)
            .count()
    };
    if let Some(name) = start
        .frame
        .names
        .iter()
        .chain(&goal.frame.names)
        .find(|name| count(start, name) != count(goal, name))
    {
        let (here, there) = (count(goal, name), count(start, name));
        return Err(GameError(format!(
            "the goal has other pieces than the start: {here} of `{name}`, against {there}"
        )));
    }
    require(is_order || goal.holes() == start.holes(), || {
        format!("the goal has {} holes, but the start has {}", goal.holes(), start.holes())
    })?;
    let own_kind = |name: &String| {
        start.frame.names.iter().position(|own| own == name).map_or(HOLE, |index| index as u8 + 1)
    };
    let kinds = Vec::from_iter([HOLE].into_iter().chain(goal.frame.names.iter().map(own_kind)));
    Ok(goal.cells.iter().map(|&kind| kinds[usize::from(kind)]).collect())
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), GameError> {
    if holds { Ok(()) } else { Err(GameError(cause())) }
}

impl Game {
    /// The board to start from.
    pub fn start(&self) -> &Tray {
        &self.start
    }

    /// How pieces may move.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the ends of the line join.
    pub fn is_ring(&self) -> bool {
        self.is_ring
    }

    /// Whether the goal is an order of the pieces, with the holes anywhere.
    pub fn has_goal_of_order(&self) -> bool {
        self.goal.len() < self.start.cells()
    }

    /// Whether `tray` solves the game. Pieces are matched by name, and a tray of another game does not.
    pub fn is_goal(&self, tray: &Tray) -> bool {
        let Some(tray) = self.own(tray) else { return false };
        let ignores_holes = self.has_goal_of_order();
        tray.cells.iter().filter(|&&kind| kind != HOLE || !ignores_holes).eq(&self.goal)
    }

    /// The same game from another of its boards. If `tray` has another shape or other pieces, the
    /// result has no move, and every search of it is an error.
    #[must_use]
    pub fn starting_at(&self, tray: Tray) -> Self {
        if let Some(own) = self.own(&tray) {
            return Self { start: own.into_owned(), ..self.clone() };
        }
        Self {
            goal: tray.cells.clone(),
            rules: self.rules,
            is_ring: false,
            sides: vec![None; tray.frame.names.len() + 1],
            holes: tray.holes(),
            is_void: true,
            start: tray,
        }
    }

    /// `tray` with its kinds numbered as the start's are; `None` if it is no board of this game. A tray
    /// that is parsed numbers its kinds afresh.
    pub(crate) fn own<'a>(&self, tray: &'a Tray) -> Option<Cow<'a, Tray>> {
        if self.is_void || !self.start.has_shape_of(tray) {
            return None;
        }
        if Arc::ptr_eq(&self.start.frame, &tray.frame) {
            return Some(Cow::Borrowed(tray));
        }
        let cells = in_kinds_of(&self.start, tray).ok()?;
        Some(Cow::Owned(self.start.with_cells(cells)))
    }

    /// The same game under other rules.
    #[must_use]
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self { rules, ..self.clone() }
    }

    /// The same game as a [`Puzzle`], if it is one row of two sides with one hole.
    pub fn as_puzzle(&self) -> Option<Puzzle> {
        if self.is_void {
            return None;
        }
        let is_plain =
            self.holes == 1 && self.start.is_line() && !self.is_ring && !self.has_goal_of_order();
        let has_sides = matches!(
            self.sides[1..],
            [] | [Some(_)]
                | [Some(Side::White), Some(Side::Black)]
                | [Some(Side::Black), Some(Side::White)]
        );
        let board = |cells: &[u8]| {
            let is_black =
                |index: usize| self.sides[usize::from(cells[index])] == Some(Side::Black);
            let board =
                Board::from_fn(cells.len(), cells.iter().position(|&kind| kind == HOLE)?, is_black);
            (board.pieces().0.max(board.pieces().1) <= crate::MAX_PIECES).then_some(board)
        };
        (is_plain && has_sides).then(|| {
            Some(Puzzle {
                start: board(&self.start.cells)?,
                goal: board(&self.goal)?,
                rules: self.rules,
            })
        })?
    }

    /// The tray that a `board` of [`as_puzzle`](Self::as_puzzle) stands for.
    pub(crate) fn tray_of(&self, board: &Board) -> Tray {
        let kind_of =
            |side| self.sides.iter().position(|&own| own == Some(side)).unwrap_or(0) as u8;
        let kind = |cell: &Cell| match cell {
            Cell::Hole => HOLE,
            Cell::White => kind_of(Side::White),
            Cell::Black => kind_of(Side::Black),
        };
        self.start.with_cells(board.cells().iter().map(kind).collect())
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        // The goal and the sides are in the start's kinds, so those must be numbered alike.
        self.start.frame == other.start.frame
            && self.start == other.start
            && self.goal == other.goal
            && self.sides == other.sides
            && self.rules == other.rules
            && self.is_ring == other.is_ring
            && self.is_void == other.is_void
    }
}

impl From<&Puzzle> for Game {
    fn from(puzzle: &Puzzle) -> Self {
        let (start, goal, sides) = (
            Tray::from(&puzzle.start),
            Tray::from(&puzzle.goal).cells,
            vec![None, Some(Side::White), Some(Side::Black)],
        );
        Self { start, goal, rules: puzzle.rules, is_ring: false, sides, holes: 1, is_void: false }
    }
}
