//! `show`: the board after each move, as text or as a picture.

use std::path::PathBuf;

use clap::Args;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, OutputFlag};
use puzzle_cli::replay::Replay;
use puzzle_cli::{Ending, Failure, note};

use super::input::{RuleFlags, Source};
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
        let setting = self.source.setting(&self.rules, &self.limits)?;
        if self.svg.is_some() {
            // Refuse a board that is too large before any search.
            setting.only_puzzle().svg(&[]).map_err(Failure::invalid)?;
        }
        let solved = Solved::new(setting, Some(&self.method), &self.limits)?;
        let (setting, solution) = (&solved.setting, solved.answer.moves());
        let replay = self.moves.as_deref().map(|path| Replay::read(path, &solved)).transpose()?;
        match (&self.svg, replay.as_ref().map(|replay| &replay.moves[..]).or(solution)) {
            (Some(_), None) => note(format_args!("{IMPOSSIBLE}: there is no solution to draw")),
            (Some(path), Some(moves)) => {
                let picture = setting.only_puzzle().svg(moves).map_err(Failure::invalid)?;
                output::write_to(Some(path), |out| Ok(out.write_all(picture.as_bytes())?))?;
                if let Some(replay) = &replay {
                    note(replay.verdict());
                }
            }
            (None, moves) => output::write_to(self.output.path(), |out| {
                let wrong_move = replay.as_ref().and_then(|replay| replay.wrong_move);
                write_boards(out, setting, moves, wrong_move, self.output.highlight())?;
                if let Some(replay) = &replay {
                    writeln!(out, "{}", replay.verdict())?;
                }
                Ok(())
            })?,
        }
        Ok(replay.as_ref().map_or(Ending::of(solution.is_some()), Replay::ending))
    }
}
