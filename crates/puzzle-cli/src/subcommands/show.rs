//! `show`: a solution step by step, as text, as a picture or as a page.

use std::iter;
use std::path::{Path, PathBuf};

use clap::Args;
use puzzle_draw::{Heading, Storyboard, moves_to_draw};
use puzzle_io::limits::LimitFlags;
use puzzle_io::output::{self, OutputFlag};
use puzzle_io::units::counted;
use puzzle_io::{Ending, Failure, IMPOSSIBLE, harmless, note};
use puzzle_judge::replay::Replay;

use crate::examiner::Examiner;
use crate::method::{MethodFlags, Searches};
use crate::source::{PuzzleFlags, Source, Titled};
use crate::{App, Solution, Steps};

#[derive(Args)]
#[group(skip)]
pub(crate) struct Show<A: App> {
    #[command(flatten)]
    source: Source<A>,
    #[command(flatten)]
    output: OutputFlag,
    /// Write a page that steps through the solution into FILE, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "svg"])]
    html: Option<PathBuf>,
    /// Draw the solution into FILE, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    own: A::ShowFlags,
    /// Replay the moves in FILE, someone's output, and mark the first that goes wrong
    #[arg(long, value_name = "FILE", conflicts_with = "any")]
    moves: Option<PathBuf>,
    /// Accept every shortest solution in --moves, as check does
    #[arg(long, requires = "moves", conflicts_with = "any")]
    any_shortest: bool,
    #[command(flatten)]
    method: MethodFlags<A>,
    #[command(flatten)]
    puzzle: PuzzleFlags<A>,
    #[command(flatten)]
    limits: LimitFlags,
}

/// What is shown.
enum Shown<S> {
    /// It has a `lower_bound` if it is not proved shortest.
    Solution { solution: S, lower_bound: Option<u64> },
    /// Someone's own moves.
    Replay(Replay),
    /// There is no solution.
    Nothing,
}

impl<A: App> Show<A> {
    pub(crate) fn run(&self) -> Result<Ending, Failure> {
        let app = self.puzzle.app()?;
        let Titled { puzzle, title } = self.source.puzzle(&app, &self.puzzle)?;
        // A graph that is too large to draw is refused before any search.
        A::in_place_of_boards(&self.own, &puzzle, iter::empty(), self.method.method)?;
        let shown = match &self.moves {
            Some(path) => self.replay(&app, &puzzle, path)?,
            None => self.solve(&app, &puzzle)?,
        };
        if let Some(path) = &self.html {
            let heading = Heading {
                title: title.as_deref().map(harmless),
                summary: shown.summary(),
                reading: app.describe(&puzzle),
                is_impossible: matches!(shown, Shown::Nothing),
            };
            let page = Self::storyboard(&puzzle, &shown)?.html(&heading);
            shown.write_drawing(Some(path), &page)?;
        } else if let Some(path) = &self.svg {
            Self::write_svg(path, &puzzle, &shown)?;
        } else {
            self.write_text(&puzzle, &shown)?;
        }
        Ok(match shown {
            Shown::Solution { .. } => Ending::Answered,
            Shown::Replay(replay) => replay.ending(),
            Shown::Nothing => Ending::Impossible,
        })
    }

    fn replay(
        &self,
        app: &A,
        puzzle: &A::Puzzle,
        path: &Path,
    ) -> Result<Shown<A::Solution>, Failure> {
        let mut examiner =
            Examiner::for_replay(app, puzzle.clone(), &self.limits, self.method.method)?;
        Ok(Shown::Replay(Replay::read(path, &mut examiner, self.any_shortest)?))
    }

    fn solve(&self, app: &A, puzzle: &A::Puzzle) -> Result<Shown<A::Solution>, Failure> {
        let searches = Searches::new(&self.limits);
        let answer = self.method.solve(app, &mut A::Solver::default(), puzzle, &searches)?;
        Ok(match answer.solution {
            Some(solution) => Shown::Solution { solution, lower_bound: answer.lower_bound },
            None => Shown::Nothing,
        })
    }

    fn storyboard(puzzle: &A::Puzzle, shown: &Shown<A::Solution>) -> Result<Storyboard, Failure> {
        let moves = moves_to_draw(shown.moves()).map_err(Failure::invalid)?;
        A::storyboard(puzzle, &moves, shown.wrong_move())
            .ok_or_else(|| Failure::Invalid(format!("{} draws no pictures", A::HELP.name)))
    }

    fn write_svg(
        path: &Path,
        puzzle: &A::Puzzle,
        shown: &Shown<A::Solution>,
    ) -> Result<(), Failure> {
        if matches!(shown, Shown::Nothing) {
            note(format_args!("{IMPOSSIBLE}: there is no solution to draw"));
            return Ok(());
        }
        let svg = Self::storyboard(puzzle, shown)?.svg();
        let svg = svg.map_err(|error| Failure::Invalid(format!("{error}. Try --html")))?;
        shown.write_drawing(Some(path), &svg)
    }

    fn write_text(&self, puzzle: &A::Puzzle, shown: &Shown<A::Solution>) -> Result<(), Failure> {
        let path = self.output.path();
        let graph = A::in_place_of_boards(&self.own, puzzle, shown.moves(), self.method.method)?;
        if let Some(graph) = graph {
            return shown.write_drawing(path, &graph);
        }
        let (length, last_line) = match shown {
            Shown::Solution { solution, .. } => (solution.length(), None),
            Shown::Replay(replay) => (replay.moves.length(), Some(replay.verdict())),
            Shown::Nothing => (0, Some(IMPOSSIBLE.to_owned())),
        };
        let highlight = self.output.highlight();
        output::write_to(path, |out| {
            let wrong_move = shown.wrong_move();
            let steps = Steps { moves: shown.moves(), length, wrong_move, highlight };
            A::write_boards(out, puzzle, steps)?;
            if let Some(line) = last_line {
                writeln!(out, "{line}")?;
            }
            Ok(())
        })
    }
}

impl<S: Solution> Shown<S> {
    fn moves(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        match self {
            Self::Solution { solution, .. } => Box::new(solution.moves()),
            Self::Replay(replay) => Box::new(replay.moves.moves()),
            Self::Nothing => Box::new(iter::empty()),
        }
    }

    fn wrong_move(&self) -> Option<usize> {
        match self {
            Self::Replay(replay) => replay.wrong_move(),
            _ => None,
        }
    }

    /// What a page says under its title.
    fn summary(&self) -> String {
        match self {
            Self::Solution { solution, .. } if solution.length() == 0 => {
                "The puzzle is solved already.".to_owned()
            }
            Self::Solution { solution, lower_bound: None } => {
                format!("The shortest solution has {}.", counted(solution.length(), "move"))
            }
            Self::Solution { solution, lower_bound: Some(fewest) } => format!(
                "This solution has {}, and is not proved shortest. None has fewer than {fewest}.",
                counted(solution.length(), "move")
            ),
            Self::Replay(replay) => harmless(&replay.summary()),
            Self::Nothing => {
                "The puzzle has no solution. The subcommand explain says why.".to_owned()
            }
        }
    }

    /// Writes what has no room for a last line, so that the verdict on a replay becomes a note.
    fn write_drawing(&self, path: Option<&Path>, drawing: &str) -> Result<(), Failure> {
        output::write_text(path, drawing)?;
        if let Self::Replay(replay) = self {
            note(replay.verdict());
        }
        Ok(())
    }
}
