//! Makes a game, and checks that its parts fit together.

use puzzle_text::characters;

use super::error::{GameError, GameErrorKind};
use super::game::{Game, in_kinds_of};
use super::notation::Notation;
use super::options::Rules;
use super::referee::Side;
use super::row::MAX_PIECES;
use super::tray::{HOLE, Kind, MAX_CELLS, MAX_TILE_CELLS, Tray};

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
    notation: Notation,
}

impl Setup {
    /// The classic rules, from this `start`.
    pub fn new(start: Tray) -> Self {
        Self {
            start,
            goal: None,
            rules: Rules::default(),
            is_ring: false,
            teams: None,
            notation: Notation::Cells,
        }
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

    /// How moves are written, in [`Game::spell_on`] and in pictures.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// The game.
    ///
    /// # Errors
    /// If there is no hole or no goal, the goal has other pieces or another shape, a team names a piece
    /// that is missing or in both, a grid is to be a ring, there are more cells than [`MAX_CELLS`] allows,
    /// or the notation does not suit the game.
    pub fn build(self) -> Result<Game, GameError> {
        let holes = self.start.holes();
        if holes == 0 {
            let message = "the board has no hole: write one as `_`";
            return Err(GameError::new(GameErrorKind::NoHole, message));
        }
        if self.is_ring && !self.start.shape().is_line() {
            let message = "only a line can be a ring, and this board is a grid";
            return Err(GameError::new(GameErrorKind::NotALine, message));
        }
        let sides = match &self.teams {
            Some(teams) => sides_of_teams(&self.start, teams)?,
            None => default_sides(&self.start),
        };
        let goal = match &self.goal {
            Some(goal) => given_goal(&self.start, goal)?,
            None => default_goal(&self.start, &sides)?,
        };
        let Self { start, rules, is_ring, notation, .. } = self;
        let game = Game { start, goal, rules, is_ring, sides, holes, notation };
        check_size(&game)?;
        notation.check(&game)?;
        Ok(game)
    }
}

impl Game {
    /// The judge's task, with so many `pieces` a side.
    ///
    /// ```
    /// assert_eq!(shuttle::Game::classic(3)?.start().to_string(), "WWW_BBB");
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    ///
    /// # Errors
    /// If that is more than [`MAX_PIECES`].
    pub fn classic(pieces: usize) -> Result<Self, GameError> {
        Setup::new(Tray::facing(pieces, pieces)?).build()
    }
}

fn default_sides(start: &Tray) -> Vec<Option<Side>> {
    let names = start.names();
    let mut sides = vec![None];
    if names.iter().all(|name| name == "W" || name == "B") {
        for name in names {
            sides.push(Some(if name == "W" { Side::White } else { Side::Black }));
        }
    } else if names.len() == 2 {
        sides.extend([Some(Side::White), Some(Side::Black)]);
    } else {
        sides.resize(names.len() + 1, None);
    }
    sides
}

fn sides_of_teams(start: &Tray, teams: &[String; 2]) -> Result<Vec<Option<Side>>, GameError> {
    let mut sides = vec![None; start.names().len() + 1];
    for (team, side) in teams.iter().zip([Side::White, Side::Black]) {
        for member in members(start, team) {
            let Some(kind) = start.kind_named(member) else {
                let message =
                    format!("a team has `{}`, but the board does not", member.escape_debug());
                return Err(GameError::new(GameErrorKind::BadTeam, message));
            };
            let earlier = sides[usize::from(kind)].replace(side);
            if earlier.is_some_and(|earlier| earlier != side) {
                let message = format!("`{}` is in both teams", member.escape_debug());
                return Err(GameError::new(GameErrorKind::BadTeam, message));
            }
        }
    }
    Ok(sides)
}

/// The names in `team`. A word that is the name of no piece is taken letter by letter.
fn members<'a>(start: &Tray, team: &'a str) -> Vec<&'a str> {
    let mut members = Vec::new();
    for word in team.split_whitespace() {
        if start.kind_named(word).is_some() {
            members.push(word);
        } else {
            members.extend(characters(word));
        }
    }
    members
}

fn given_goal(start: &Tray, goal: &Tray) -> Result<Vec<Kind>, GameError> {
    // Two lines may differ in length, since a goal of order has no holes.
    let are_lines = start.shape().is_line() && goal.shape().is_line();
    if !are_lines && start.shape() != goal.shape() {
        let message = "the goal has another shape than the start";
        return Err(GameError::new(GameErrorKind::OtherShape, message));
    }
    let cells = in_kinds_of(start, goal)?;
    let is_order = are_lines && goal.holes() == 0;
    if !is_order && goal.holes() != start.holes() {
        let message =
            format!("the goal has {} holes, but the start has {}", goal.holes(), start.holes());
        return Err(GameError::new(GameErrorKind::OtherPieces, message));
    }
    Ok(cells)
}

/// Every black piece, the holes, every white piece. Two kinds that have no sides end with the second on
/// the left.
fn default_goal(start: &Tray, sides: &[Option<Side>]) -> Result<Vec<Kind>, GameError> {
    let kind_on_the_left = match sides[1..] {
        _ if !start.shape().is_line() => return Err(no_default_goal()),
        [Some(Side::Black)] | [Some(Side::Black), _] | [_, Some(Side::White)] => 1,
        [] | [Some(Side::White)] | [_, _] => 2,
        _ => return Err(no_default_goal()),
    };
    let mut goal = start.cells.clone();
    goal.sort_by_key(|&kind| match kind {
        HOLE => 1,
        _ if kind == kind_on_the_left => 0,
        _ => 2,
    });
    Ok(goal)
}

fn no_default_goal() -> GameError {
    let message = "the game needs a goal: only two kinds of piece on a line have a default";
    GameError::new(GameErrorKind::NoGoal, message)
}

fn check_size(game: &Game) -> Result<(), GameError> {
    let cells = game.start.cells();
    let most = if game.tiles_fill_an_open_grid() { MAX_TILE_CELLS } else { MAX_CELLS };
    if cells <= most || game.as_row().is_some() {
        return Ok(());
    }
    let message = format!(
        "the board has {cells} cells: the limit is {MAX_CELLS}, \
         or {MAX_TILE_CELLS} for a rectangle of sliding tiles that all differ, \
         or {MAX_PIECES} a side for one row of two sides with one hole"
    );
    Err(GameError::new(GameErrorKind::TooManyCells, message))
}
