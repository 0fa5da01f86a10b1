//! `show`: the board after each move, as text or as a picture.

use std::path::PathBuf;

use clap::Args;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, OutputFlag};
use puzzle_cli::replay::Replay;
use puzzle_cli::{Ending, Failure, note};
use shuttle::Solution;

use super::diagram::Diagram;
use super::input::{PuzzleFlags, Source};
use super::marking::Solved;
use super::method::{MethodFlags, Searches};

#[derive(Args)]
pub(super) struct Show {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputFlag,
    /// Draw the solution into FILE, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dot", "output"])]
    svg: Option<PathBuf>,
    /// Print every reachable board for Graphviz, with the solution marked
    #[arg(long)]
    dot: bool,
    /// Replay the moves in FILE, someone's output, and mark the first that goes wrong
    #[arg(long, value_name = "FILE", conflicts_with = "any")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Show {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let shown = self.load()?;
        if self.svg.is_some() || self.dot {
            self.draw(&shown)?;
        } else {
            self.write_text(&shown)?;
        }
        Ok(shown.ending())
    }

    fn load(&self) -> Result<Shown, Failure> {
        let setting = self.puzzle.setting()?;
        let game = self.source.game(&setting)?;
        setting.say_reading(&game);
        let method = self.method.method;
        if self.dot {
            // Refuse a graph that is too large before any search.
            game.dot([], method).map_err(Failure::invalid)?;
        }
        let solved = Solved::by(game, &self.limits, 0, |solver, game| {
            self.method.solve(solver, game, &Searches::new(&self.limits))
        })?;
        let replay = match &self.moves {
            Some(path) => Some(Replay::read(path, &solved)?),
            None => None,
        };
        Ok(Shown { solved, replay })
    }

    fn draw(&self, shown: &Shown) -> Result<(), Failure> {
        let game = &shown.solved.game;
        let picture = if self.dot {
            game.dot(shown.moves(), self.method.method)
        } else if shown.is_nothing() {
            note(format_args!("{IMPOSSIBLE}: there is no solution to draw"));
            return Ok(());
        } else {
            game.svg(shown.moves())
        };
        let picture = picture.map_err(Failure::invalid)?;
        let path = self.svg.as_deref().or(self.output.path());
        output::write_to(path, |out| Ok(out.write_all(picture.as_bytes())?))?;
        if let Some(replay) = &shown.replay {
            note(replay.verdict());
        }
        Ok(())
    }

    fn write_text(&self, shown: &Shown) -> Result<(), Failure> {
        let diagram = Diagram::new(&shown.solved.game, shown.length(), self.output.highlight());
        let wrong_move = shown.replay.as_ref().and_then(|replay| replay.wrong_move);
        output::write_to(self.output.path(), |out| {
            diagram.write(out, shown.moves(), wrong_move)?;
            if let Some(replay) = &shown.replay {
                writeln!(out, "{}", replay.verdict())?;
            } else if shown.is_nothing() {
                writeln!(out, "{IMPOSSIBLE}")?;
            }
            Ok(())
        })
    }
}

/// What is shown: someone's moves if `--moves` gave any, and else the solution.
struct Shown {
    solved: Solved,
    replay: Option<Replay>,
}

impl Shown {
    fn solution(&self) -> Option<&Solution> {
        self.solved.answer.solution()
    }

    fn is_nothing(&self) -> bool {
        self.replay.is_none() && self.solution().is_none()
    }

    fn length(&self) -> u64 {
        match &self.replay {
            Some(replay) => replay.moves.len() as u64,
            None => self.solution().map_or(0, Solution::length),
        }
    }

    fn moves(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        match (&self.replay, self.solution()) {
            (Some(replay), _) => Box::new(replay.moves.iter().copied()),
            (None, Some(solution)) => Box::new(solution.moves()),
            (None, None) => Box::new(std::iter::empty()),
        }
    }

    fn ending(&self) -> Ending {
        match &self.replay {
            Some(replay) => replay.ending(),
            None => Ending::of(self.solution().is_some()),
        }
    }
}
