//! `show`: the board after each move, as text or as a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use puzzle_cli::answers::IMPOSSIBLE;
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, Highlight, OutputFlag};
use puzzle_cli::replay::{MARK, Replay};
use puzzle_cli::{Ending, Failure, note};
use shuttle::{Board, Cell, Puzzle, Solution};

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
            puzzle.dot([]).map_err(Failure::invalid)?;
        }
        let solved = Solved::new(puzzle, method, &self.limits, 0)?;
        let (puzzle, solution) = (&solved.puzzle, solved.answer.solution());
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
            let picture = if self.dot { puzzle.dot(moves) } else { puzzle.svg(moves) }
                .map_err(Failure::invalid)?;
            output::write_to(self.svg.as_deref().or(self.output.path()), |out| {
                Ok(out.write_all(picture.as_bytes())?)
            })?;
            replay.iter().try_for_each(|replay| replay.write_verdict(&mut io::stderr()))?;
        } else {
            output::write_to(self.output.path(), |out| {
                let wrong_move = replay.as_ref().and_then(|replay| replay.wrong_move);
                write_boards(out, puzzle, (length, moves), wrong_move, self.output.highlight())?;
                Ok(match &replay {
                    Some(replay) => replay.write_verdict(out),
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
    puzzle: &Puzzle,
    (length, moves): (u64, impl Iterator<Item = u32>),
    wrong_move: Option<usize>,
    highlight: Highlight,
) -> io::Result<()> {
    let mut board = puzzle.start().clone();
    let width = length.to_string().len().max("start".len());
    let positions: String =
        (1..=board.cells().len()).map(|position| format!("{:>2} ", position % 100)).collect();
    writeln!(out, "{:>width$}  move  {}", "", positions.trim_end())?;
    writeln!(out, "{:>width$}        {}", "start", row(&board, None, highlight).trim_end())?;
    for (position, number) in moves.zip(1..) {
        let landing = board.hole();
        puzzle.rules().play(&mut board, position).expect("only legal moves are shown");
        let colour = if board.cells()[landing] == Cell::White { "white" } else { "black" };
        let action = if landing.abs_diff(board.hole()) == 1 { "slides" } else { "jumps" };
        let mark = if wrong_move == Some(number) { format!("  {MARK}") } else { String::new() };
        writeln!(
            out,
            "{number:>width$}  {position:>4}  {}  {colour} {action}{mark}",
            row(&board, Some(landing), highlight)
        )?;
    }
    Ok(())
}

/// The piece that has just moved is in brackets, so that it shows without colour too.
fn row(board: &Board, moved: Option<usize>, highlight: Highlight) -> String {
    let draw = |(index, cell)| {
        if moved == Some(index) {
            highlight.of(format_args!("[{cell}]"))
        } else {
            format!(" {cell} ")
        }
    };
    board.cells().iter().enumerate().map(draw).collect()
}
