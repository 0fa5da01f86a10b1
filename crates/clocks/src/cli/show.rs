//! `show`: the board after each move, as text or as a picture.

use std::path::{Path, PathBuf};

use clap::Args;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, OutputFlag};
use puzzle_cli::replay::Replay;
use puzzle_cli::{Ending, Failure, note};

use super::input::{Given, RuleFlags, Source};
use super::marking::Solved;
use super::method::MethodFlags;
use super::panels::write_boards;

#[derive(Args)]
pub(super) struct Show {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputFlag,
    /// Draw the solution into FILE, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    svg: Option<PathBuf>,
    /// Replay the moves in FILE, someone's output, and mark the first that goes wrong
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Show {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let given = self.source.given(&self.rules)?;
        if self.svg.is_some() {
            // Refuse a board that is too large before any search.
            given.puzzle().svg(&[]).map_err(Failure::invalid)?;
        }
        let solved = Solved::new(given, Some(&self.method), &self.limits)?;
        let Some(path) = &self.moves else {
            self.present(&solved.given, solved.answer.moves(), None)?;
            return Ok(Ending::of(solved.answer.moves().is_some()));
        };
        let replay = Replay::read(path, &solved)?;
        self.present(&solved.given, Some(&replay.moves), Some(&replay))?;
        Ok(replay.ending())
    }

    /// `moves` is `None` if there is no solution to show.
    fn present(
        &self,
        given: &Given,
        moves: Option<&[u32]>,
        replay: Option<&Replay>,
    ) -> Result<(), Failure> {
        if let Some(path) = &self.svg {
            draw(path, given, moves)?;
            if let Some(replay) = replay {
                note(replay.verdict());
            }
            return Ok(());
        }
        output::write_to(self.output.path(), |out| {
            let wrong_move = replay.and_then(|replay| replay.wrong_move);
            write_boards(
                out,
                given,
                moves.unwrap_or_default(),
                wrong_move,
                self.output.highlight(),
            )?;
            if moves.is_none() {
                writeln!(out, "{IMPOSSIBLE}")?;
            }
            if let Some(replay) = replay {
                writeln!(out, "{}", replay.verdict())?;
            }
            Ok(())
        })
    }
}

fn draw(path: &Path, given: &Given, moves: Option<&[u32]>) -> Result<(), Failure> {
    let Some(moves) = moves else {
        note(format_args!("{IMPOSSIBLE}: there is no solution to draw"));
        return Ok(());
    };
    let picture = given.puzzle().svg(moves).map_err(Failure::invalid)?;
    output::write_to(Some(path), |out| Ok(out.write_all(picture.as_bytes())?))
}
