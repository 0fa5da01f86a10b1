//! From the text of an input to its cases, each of which is N or a board of pieces.

use puzzle_cli::{Cases, Failure, Values};
use puzzle_text::{Board, Cells, Error, Fault, Text, is_prose, number};
use shuttle::{MAX_PIECES, Pieces, Tray};

use super::setting::Setting;
use super::starts::Starts;

const NO_GOAL: &str = "a grid needs a goal: pass --to, or --preset tiles";

/// The starts in `values`: at least one, and only one unless there may be many `cases`. Every board is known
/// to make a game under the `setting`.
pub(super) fn read<'t>(
    values: &'t Values,
    setting: &Setting,
    cases: Cases,
) -> Result<Starts<'t>, Failure> {
    let mut starts = Starts::default();
    let may_be_grid = setting.goal.is_none() && cases != Cases::Many;
    let grid = if may_be_grid { only_grid(values.text()) } else { None };
    if let Some(grid) = grid.clone().filter(|_| setting.ignores_goal) {
        setting.starting_at(grid.clone())?;
        starts.push_board(&grid);
        return Ok(starts);
    }

    let pieces = Pieces::toward(setting.goal.as_ref());
    let read = puzzle_text::read(values.text(), &pieces, cases == Cases::Many, |board| {
        starts.push_title(board.title);
        if pieces.is_board(board) {
            Ok(add_board(board, &pieces, setting, &mut starts).map_err(Fault::layout)?)
        } else {
            Ok(add_sizes(board, &pieces, cases, &mut starts)?)
        }
    });
    let Err(error) = read else { return Ok(starts) };
    let advice = match &error.fault {
        Fault::SecondBoard { .. } if grid.is_some() => format!("; {NO_GOAL}"),
        Fault::SecondBoard { found } if number(found).is_some() => {
            "; for unequal sides, pass --black".to_owned()
        }
        _ => String::new(),
    };
    // One line may hold several values of N.
    Err(values.failure(&Error { case: Some(starts.count()), ..error }, cases, &advice))
}

/// The grid that all of `text` is, if it is one. With no goal, nothing else says that its lines belong together.
fn only_grid(text: Text<'_>) -> Option<Tray> {
    let opens_comment =
        |after_hash: &str| after_hash.split([' ', '\n']).next().is_some_and(is_prose);
    let has_comments = text.content.split("# ").skip(1).any(opens_comment);
    let pieces = if has_comments { Pieces::any().with_comments() } else { Pieces::any() };
    let board = puzzle_text::read_one(text, &pieces).ok()?;
    let is_grid = board.columns() > 1 && (board.rows().len() > 1 || board.cells.contains(&"#"));
    pieces.tray(&board).ok().filter(|tray| is_grid && tray.holes() > 0)
}

fn add_board(
    board: &Board<'_>,
    pieces: &Pieces,
    setting: &Setting,
    starts: &mut Starts<'_>,
) -> Result<(), Failure> {
    if setting.black.is_some() {
        return Err(Failure::invalid("--black goes with N, and a board has its own pieces"));
    }
    if setting.goal.is_none() && board.rows().len() > 1 {
        return Err(Failure::invalid(NO_GOAL));
    }
    let tray = pieces.tray(board).map_err(Failure::invalid)?;
    setting.starting_at(tray.clone())?;
    starts.push_board(&tray);
    Ok(())
}

fn add_sizes(
    board: &Board<'_>,
    pieces: &Pieces,
    cases: Cases,
    starts: &mut Starts<'_>,
) -> Result<(), Fault> {
    if board.has_runs {
        return Err(Fault::no_cell(board.text.trim(), pieces.expected()));
    }
    for &word in &board.cells {
        let Some(size) = number(word).filter(|&size| size <= MAX_PIECES as u64) else {
            return Err(Fault::no_cell(word, pieces.expected()));
        };
        if cases != Cases::Many && starts.count() > 0 {
            return Err(Fault::SecondBoard { found: word.to_owned() });
        }
        starts.push_size(size as u32);
    }
    Ok(())
}
