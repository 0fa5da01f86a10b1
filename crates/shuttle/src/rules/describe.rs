//! Says how a game was read, so that a user can see that it is the one they meant.

use super::game::Game;
use super::referee::Side;
use super::tray::Kind;

impl Game {
    /// One line that gives the game's rows and cells, which pieces go which way, and how far they jump.
    ///
    /// ```
    /// use shuttle::Setup;
    ///
    /// let game = Setup::new("GGG_RRR".parse()?).build()?;
    /// assert_eq!(
    ///     game.describe(),
    ///     "The board is read as 1 row of 7 cells: G moves only right; R moves only left; \
    ///      a piece may jump over 1 other."
    /// );
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    pub fn describe(&self) -> String {
        let mut clauses = self.directions();
        clauses.push(self.jumps());
        format!("The board is read as {}: {}.", self.outline(), clauses.join("; "))
    }

    /// A sentence that gives the goal.
    #[doc(hidden)]
    pub fn describe_goal(&self) -> String {
        if !self.has_goal_of_order() {
            return format!("The goal is {}.", self.start.with_cells(self.goal.clone()));
        }
        let names: Vec<&str> =
            self.goal.iter().map(|&kind| &*self.start.names()[usize::from(kind) - 1]).collect();
        format!(
            "The goal is the order {}, with the holes anywhere.",
            names.join(self.start.separator())
        )
    }

    /// Whether some piece is neither white nor black.
    #[doc(hidden)]
    pub fn has_piece_of_no_side(&self) -> bool {
        !self.names_of_side(None).is_empty()
    }

    fn outline(&self) -> String {
        let cells = counted(self.start.cells(), "cell");
        match self.start.shape().rows {
            1 if self.is_ring => format!("1 row of {cells}, joined in a ring"),
            1 => format!("1 row of {cells}"),
            rows => format!("{rows} rows with {cells} in all"),
        }
    }

    /// A clause for each side that has pieces, and one for the pieces of no side.
    fn directions(&self) -> Vec<String> {
        let is_grid = self.start.shape().rows > 1;
        let any_way = if is_grid { "any way" } else { "either way" };
        if self.is_reversible() {
            return vec![format!("every piece moves {any_way}")];
        }
        let forward = if is_grid { "only right and down" } else { "only right" };
        let backward = if is_grid { "only left and up" } else { "only left" };
        let groups = [(Some(Side::White), forward), (Some(Side::Black), backward), (None, any_way)];
        let mut clauses = Vec::new();
        for (side, way) in groups {
            match &self.names_of_side(side)[..] {
                [] => {}
                [name] => clauses.push(format!("{name} moves {way}")),
                names => clauses.push(format!("{} move {way}", names.join(", "))),
            }
        }
        clauses
    }

    fn names_of_side(&self, side: Option<Side>) -> Vec<&str> {
        let mut names = Vec::new();
        for (index, name) in self.start.names().iter().enumerate() {
            let kind = index as Kind + 1;
            if self.referee().side_of(kind) == side && self.start.count(kind) > 0 {
                names.push(name.as_str());
            }
        }
        names
    }

    fn jumps(&self) -> String {
        match self.rules.max_jump {
            0 => "pieces slide and never jump".to_owned(),
            1 => "a piece may jump over 1 other".to_owned(),
            most => format!("a piece may jump over up to {most} others"),
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
