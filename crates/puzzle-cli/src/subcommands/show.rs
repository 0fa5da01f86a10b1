//! `show`: the board after each move, as text or as a picture.

use std::iter;
use std::path::PathBuf;

use clap::Args;
use puzzle_io::limits::LimitFlags;
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::{Ending, Failure, IMPOSSIBLE, note};
use puzzle_judge::replay::Replay;

use crate::method::{MethodFlags, Searches};
use crate::solved::Solved;
use crate::source::{PuzzleFlags, Source};
use crate::{App, Solution, Steps};

#[derive(Args)]
#[group(skip)]
pub(crate) struct Show<A: App> {
    #[command(flatten)]
    source: Source<A>,
    #[command(flatten)]
    output: OutputFlag,
    /// Draw the solution into FILE, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    own: A::ShowFlags,
    /// Replay the moves in FILE, someone's output, and mark the first that goes wrong
    #[arg(long, value_name = "FILE", conflicts_with = "any")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags<A>,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
    #[command(flatten)]
    limits: LimitFlags,
}

/// What is shown.
enum Shown<'a, S> {
    Solution(&'a S),
    /// Someone's own moves.
    Replay(Replay),
    /// There is no solution.
    Nothing,
}

impl<A: App> Show<A> {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = self.puzzle.app()?;
        let puzzle = self.source.puzzle(&app, &self.puzzle)?;
        // A board that is too large to draw is refused before any search.
        self.picture(&puzzle, iter::empty())?;
        let solved = Solved::by(&app, puzzle, &self.limits, |solver, puzzle| {
            self.method.solve(&app, solver, puzzle, &Searches::new(&self.limits))
        })?;
        let shown = match (&self.moves, &solved.solution) {
            (Some(path), _) => Shown::Replay(Replay::read(path, &solved)?),
            (None, Some(solution)) => Shown::Solution(solution),
            (None, None) => Shown::Nothing,
        };
        match self.picture(&solved.puzzle, shown.moves())? {
            Some(picture) => self.write_picture(&picture, &shown)?,
            None => self.write_text(&solved.puzzle, &shown)?,
        }
        Ok(match shown {
            Shown::Solution(_) => Ending::Answered,
            Shown::Replay(replay) => replay.ending(),
            Shown::Nothing => Ending::Impossible,
        })
    }

    /// `None` if no flag asks for one.
    fn picture(
        &self,
        puzzle: &A::Puzzle,
        moves: impl Iterator<Item = u32>,
    ) -> Result<Option<String>, Failure> {
        if self.svg.is_some() {
            return A::svg(puzzle, moves).map(Some);
        }
        A::in_place_of_boards(&self.own, puzzle, moves, self.method.method)
    }

    fn write_picture(&self, picture: &str, shown: &Shown<'_, A::Solution>) -> Result<(), Failure> {
        if self.svg.is_some() && matches!(shown, Shown::Nothing) {
            note(format_args!("{IMPOSSIBLE}: there is no solution to draw"));
            return Ok(());
        }
        output::write_text(self.svg.as_deref().or(self.output.path()), picture)?;
        if let Shown::Replay(replay) = shown {
            note(replay.verdict());
        }
        Ok(())
    }

    fn write_text(
        &self,
        puzzle: &A::Puzzle,
        shown: &Shown<'_, A::Solution>,
    ) -> Result<(), Failure> {
        let (length, wrong_move, last_line) = match shown {
            Shown::Solution(solution) => (solution.length(), None, None),
            Shown::Replay(replay) => {
                (replay.moves.length(), replay.wrong_move, Some(replay.verdict()))
            }
            Shown::Nothing => (0, None, Some(IMPOSSIBLE.to_owned())),
        };
        let highlight = self.output.highlight();
        output::write_to(self.output.path(), |out| {
            let steps = Steps { moves: shown.moves(), length, wrong_move, highlight };
            A::write_boards(out, puzzle, steps)?;
            if let Some(line) = last_line {
                writeln!(out, "{line}")?;
            }
            Ok(())
        })
    }
}

impl<S: Solution> Shown<'_, S> {
    fn moves(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        match self {
            Self::Solution(solution) => Box::new(solution.moves()),
            Self::Replay(replay) => Box::new(replay.moves.moves()),
            Self::Nothing => Box::new(iter::empty()),
        }
    }
}
