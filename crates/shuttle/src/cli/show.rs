//! `show`: the board after each move, as text or as a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, Highlight, OutputFlag};
use puzzle_cli::replay::{MARK, Replay};
use puzzle_cli::{Ending, Failure, note};
use shuttle::{Game, Place, Solution, Tray};

use super::input::{PuzzleFlags, Source};
use super::marking::Solved;
use super::method::MethodFlag;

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
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Show {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let (puzzle, method) = (self.source.puzzle(&self.puzzle)?, self.method.method);
        if self.dot {
            // Refuse a graph that is too large before any search.
            puzzle.dot([], method).map_err(Failure::invalid)?;
        }
        let solved = Solved::new(puzzle, method, &self.limits, 0)?;
        let (puzzle, solution) = (&solved.game, solved.answer.solution());
        let replay = self.moves.as_deref().map(|path| Replay::read(path, &solved)).transpose()?;
        let (length, moves): (u64, Box<dyn Iterator<Item = u32>>) = match &replay {
            Some(replay) => (replay.moves.len() as u64, Box::new(replay.moves.iter().copied())),
            None => (
                solution.map_or(0, Solution::length),
                Box::new(solution.into_iter().flat_map(Solution::moves)),
            ),
        };
        if self.svg.is_some() && solution.is_none() && replay.is_none() {
            note(format_args!("{IMPOSSIBLE}: there is no solution to draw"));
        } else if self.svg.is_some() || self.dot {
            let picture = if self.dot { puzzle.dot(moves, method) } else { puzzle.svg(moves) }
                .map_err(Failure::invalid)?;
            output::write_to(self.svg.as_deref().or(self.output.path()), |out| {
                Ok(out.write_all(picture.as_bytes())?)
            })?;
            if let Some(replay) = &replay {
                note(replay.verdict());
            }
        } else {
            output::write_to(self.output.path(), |out| {
                let wrong_move = replay.as_ref().and_then(|replay| replay.wrong_move);
                write_boards(out, puzzle, (length, moves), wrong_move, self.output.highlight())?;
                Ok(match &replay {
                    Some(replay) => writeln!(out, "{}", replay.verdict()),
                    None if solution.is_none() => writeln!(out, "{IMPOSSIBLE}"),
                    None => Ok(()),
                }?)
            })?;
        }
        Ok(replay.as_ref().map_or(Ending::of(solution.is_some()), Replay::ending))
    }
}

fn write_boards(
    out: &mut dyn Write,
    game: &Game,
    (length, moves): (u64, impl Iterator<Item = u32>),
    wrong_move: Option<usize>,
    highlight: Highlight,
) -> io::Result<()> {
    let (mut board, columns) = (game.start().clone(), game.start().columns());
    let width = length.to_string().len().max("start".len());
    let move_width = if board.holes() > 1 { "64-64".len() } else { "move".len() };
    let name_width =
        board.places().map(|place| place.to_string().chars().count()).fold(1, usize::max);
    let are_colours = board
        .places()
        .all(|place| !matches!(place, Place::Piece(name) if name != "W" && name != "B"));
    let mut write = |label: String, cells: Vec<String>, remark: String| {
        cells.chunks(columns).enumerate().try_for_each(|(row, cells)| {
            let (label, remark) = if row == 0 { (&label[..], &remark[..]) } else { ("", "") };
            writeln!(
                out,
                "{}",
                format!("{label:0$}  {1}  {remark}", width + 2 + move_width, cells.concat())
                    .trim_end()
            )
        })
    };
    // The piece that has just moved is in brackets, so that it shows without colour too.
    let pieces = |board: &Tray, moved: Option<usize>| {
        drawn(board, name_width, |cell, place| match moved == Some(cell) {
            true => highlight.of(format_args!("[{place:>name_width$}]")),
            false => format!(" {place:>name_width$} "),
        })
    };
    let positions =
        drawn(&board, name_width, |cell, _| format!("{:>1$} ", (cell + 1) % 100, name_width + 1));
    write(
        format!("{:width$}  {:>move_width$}", "", "move"),
        positions,
        if game.is_ring() { "(a ring: the ends join)" } else { "" }.to_owned(),
    )?;
    write(format!("{:>width$}", "start"), pieces(&board, None), String::new())?;
    for (code, number) in moves.zip(1..) {
        let (landing, passed) = game.play(&mut board, code).expect("only legal moves are shown");
        let piece = match board.at(landing) {
            Place::Piece("W") if are_colours => Place::Piece("white"),
            Place::Piece("B") if are_colours => Place::Piece("black"),
            other => other,
        };
        let (action, mark) = (
            if passed == 0 { "slides" } else { "jumps" },
            if wrong_move == Some(number) { MARK } else { "" },
        );
        write(
            format!("{number:>width$}  {:>move_width$}", game.spell(code)),
            pieces(&board, Some(landing)),
            format!("{piece} {action}  {mark}"),
        )?;
    }
    Ok(())
}

/// The text of each place, given that of each cell by its index.
fn drawn(
    board: &Tray,
    name_width: usize,
    text: impl Fn(usize, Place<'_>) -> String,
) -> Vec<String> {
    let mut cells = 0..;
    let draw = |place| match place {
        Place::NoCell => " ".repeat(name_width + 2),
        place => text(cells.next().unwrap_or_default(), place),
    };
    board.places().map(draw).collect()
}
