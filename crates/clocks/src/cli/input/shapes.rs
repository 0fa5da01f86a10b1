//! From rows of cells to boards, each with the rules of its own shape.

use std::collections::HashMap;
use std::rc::Rc;

use clocks::{Grid, Rules, Symbols};
use puzzle_cli::Failure;
use puzzle_cli::units::counted;
use puzzle_cli::values::{Cases, Values};

use super::flags::{Game, RuleFlags};
use super::setting::{Goal, Setting};
use super::symbolic::{MISSING, Row, Scanner};

/// The lengths of a board's rows, and the places of its missing cells.
type Shape = (Vec<usize>, Vec<usize>);

pub(super) struct Shapes<'a> {
    flags: &'a RuleFlags,
    game: &'a Game,
    symbols: Symbols,
}

impl<'a> Shapes<'a> {
    /// With no symbols, the positions are called by their numbers.
    pub(super) fn new(flags: &'a RuleFlags, game: &'a Game) -> Self {
        let states = game.lights.as_ref().map_or(2, |lights| lights.states);
        let numbers = || {
            Vec::from_iter((0..states).map(|state| state.to_string()))
                .join(",")
                .parse()
                .expect("the states were checked")
        };
        Self { flags, game, symbols: game.symbols.clone().unwrap_or_else(numbers) }
    }

    /// A setting for each run of boards of one shape.
    pub(super) fn settings(&self, values: &Values, cases: Cases) -> Result<Vec<Setting>, Failure> {
        let rows = self.scanner().rows(values, cases)?;
        if rows.is_empty() {
            return Err(values.error_at(None, "found no board, expected its rows"));
        }
        let boards = match &self.game.rules {
            Some(rules) => cut_to_size(&rows, rules, values, cases)?,
            None => cut_at_gaps(&rows, values, cases)?,
        };
        let (mut settings, mut known) =
            (Vec::<Setting>::new(), HashMap::<Shape, (Rc<Rules>, Goal)>::new());
        for (index, Board { cells, lengths, first_row }) in boards.into_iter().enumerate() {
            if index > 0 && cases != Cases::Many {
                return Err(values.unexpected(
                    first_row.place,
                    format_args!("only one board{}", cases.advice()),
                ));
            }
            let shape = (
                lengths,
                Vec::from_iter((0..cells.len()).filter(|&place| cells[place] == MISSING)),
            );
            if !known.contains_key(&shape) {
                let rules = self.rules(&shape).map_err(|failure| cases.locate(index, failure))?;
                let goal =
                    self.goal(&rules, &shape.1).map_err(|failure| cases.locate(index, failure))?;
                known.insert(shape.clone(), (rules, goal));
            }
            let (rules, goal) = &known[&shape];
            if settings.last().is_none_or(|last| !Rc::ptr_eq(&last.rules, rules)) {
                settings.push(Setting::new(Rc::clone(rules), goal.clone()));
            }
            let board = self.fitted(cells, rules).map_err(|cause| {
                cases.locate(index, values.error_at(Some(first_row.place), cause))
            })?;
            if let Some(setting) = settings.last_mut() {
                setting.titles.extend(
                    first_row
                        .title
                        .map(|title| (setting.starts.len() / rules.clocks(), title.to_owned())),
                );
                setting.starts.extend(board);
            }
        }
        if let ([only], None, [_, _, _, _, ..]) = (&mut settings[..], &self.game.rules, &rows[..])
            && only.rules.columns() == 1
            && !values.is_file()
        {
            only.doubt =
                Some("note: each argument is a row, so this board is one column".to_owned());
        }
        Ok(settings)
    }

    /// The goal for `rules`, whose board lacks the cells at the places `missing`.
    pub(super) fn goal(&self, rules: &Rules, missing: &[usize]) -> Result<Goal, Failure> {
        let Some(text) = self.flags.to.as_deref().or(rules.written_goal()) else {
            return Ok(Goal::Zeros);
        };
        let values = Values::in_arguments(&[text.to_owned()]);
        let read = || {
            let cells: Vec<u16> = self
                .scanner()
                .rows(&values, Cases::Goal)?
                .into_iter()
                .flat_map(|row| row.cells)
                .collect();
            let gaps = Vec::from_iter((0..cells.len()).filter(|&place| cells[place] == MISSING));
            let board = match cells.len() - gaps.len() {
                1 if gaps.is_empty() => cells.repeat(rules.clocks()),
                _ if !gaps.is_empty() && gaps != missing => {
                    return Err(Failure::invalid("its missing cells are not the board's"));
                }
                count if count == rules.clocks() => cells,
                count => {
                    return Err(Failure::invalid(format_args!(
                        "found {}, expected {} or 1",
                        counted(count as u64, "value"),
                        rules.clocks()
                    )));
                }
            };
            self.fitted(board, rules).map_err(Failure::Invalid)
        };
        match read() {
            Err(_) if text.trim().eq_ignore_ascii_case("same") => Ok(Goal::Alike),
            board => board
                .map(Goal::Board)
                .map_err(|failure| failure.within(self.flags.source_of_goal())),
        }
    }

    fn scanner(&self) -> Scanner<'_> {
        Scanner::new(&self.symbols, self.game.lights.is_some())
    }

    fn rules(&self, (lengths, missing): &Shape) -> Result<Rc<Rules>, Failure> {
        match (&self.game.rules, &self.game.lights) {
            (Some(rules), _) if missing.is_empty() => Ok(Rc::clone(rules)),
            (_, lights) => {
                let lights = lights.as_ref().expect("only lights have missing cells, or no size");
                let grid =
                    lights.grid.clone().map_or_else(|| Grid::new(lengths.len(), lengths[0]), Ok);
                self.flags.rules_of_grid(grid.map(|grid| grid.without(missing)), lights.states)
            }
        }
    }

    /// The cells that exist, if each is a position that its clock has.
    fn fitted(&self, mut cells: Vec<u16>, rules: &Rules) -> Result<Vec<u16>, String> {
        cells.retain(|&cell| cell != MISSING);
        let Some(index) = cells.iter().zip(rules.sizes()).position(|(cell, size)| cell >= size)
        else {
            return Ok(cells);
        };
        let (name, size) = (&self.symbols.names()[usize::from(cells[index])], rules.sizes()[index]);
        Err(format!("clock {} has {size} positions, so it cannot show `{name}`", index + 1))
    }
}

struct Board<'a> {
    cells: Vec<u16>,
    /// Empty if the rules give them.
    lengths: Vec<usize>,
    first_row: &'a Row<'a>,
}

/// Boards of a stated size may be laid out in any way that breaks no row in two, or a value a line.
fn cut_to_size<'a>(
    rows: &'a [Row<'a>],
    rules: &Rules,
    values: &Values,
    cases: Cases,
) -> Result<Vec<Board<'a>>, Failure> {
    let lengths = Vec::from_iter(rules.rows(&vec![0; rules.clocks()]).iter().map(Vec::len));
    let ends = Vec::from_iter(
        lengths.iter().scan(0, |end, length| Some(*end + length).inspect(|next| *end = *next)),
    );
    let places = ends[ends.len() - 1];
    let is_free =
        rows.iter().all(|row| row.cells.len() == 1) || lengths.len() == 1 && cases != Cases::Many;
    let (mut boards, mut filled) = (Vec::<Board<'_>>::new(), 0);
    for row in rows {
        let (index, end) =
            (ends.partition_point(|&end| end <= filled), (filled + row.cells.len()) % places);
        if row.title.is_some() && filled > 0 {
            break;
        }
        if !is_free && end > 0 && !ends.contains(&end) {
            let cause = format!(
                "row {} has {}, expected {}",
                index + 1,
                counted(row.cells.len() as u64, "value"),
                lengths[index]
            );
            return Err(cases.locate(
                boards.len() - usize::from(filled > 0),
                values.error_at(Some(row.place), cause),
            ));
        }
        for &cell in &row.cells {
            match boards.last_mut().filter(|_| filled > 0) {
                Some(board) => board.cells.push(cell),
                None => {
                    boards.push(Board { cells: vec![cell], lengths: Vec::new(), first_row: row })
                }
            }
            filled = (filled + 1) % places;
        }
    }
    match &boards[..] {
        [.., last] if filled > 0 => {
            let count =
                if cases == Cases::Many { filled } else { filled + (boards.len() - 1) * places };
            let cause = format!("found {}, expected {places}", counted(count as u64, "value"));
            Err(cases.locate(boards.len() - 1, values.error_at(Some(last.first_row.place), cause)))
        }
        _ => Ok(boards),
    }
}

/// Blank lines and titles part boards that have no stated size, unless one board is double-spaced.
fn cut_at_gaps<'a>(
    rows: &'a [Row<'a>],
    values: &Values,
    cases: Cases,
) -> Result<Vec<Board<'a>>, Failure> {
    let is_one = cases != Cases::Many && rows[1..].iter().all(|row| row.is_apart);
    let board = |(index, rows): (usize, &'a [Row<'a>])| {
        let lengths = Vec::from_iter(rows.iter().map(|row| row.cells.len()));
        // The blame goes to the row that most others disagree with.
        let usual =
            if lengths.len() > 2 && lengths[1] == lengths[2] { lengths[1] } else { lengths[0] };
        if let Some(odd) = lengths.iter().position(|&length| length != usual) {
            let cause = format!(
                "row {} has {}, expected {usual}",
                odd + 1,
                counted(lengths[odd] as u64, "value")
            );
            return Err(cases.locate(index, values.error_at(Some(rows[odd].place), cause)));
        }
        Ok(Board {
            cells: rows.iter().flat_map(|row| &row.cells).copied().collect(),
            lengths,
            first_row: &rows[0],
        })
    };
    rows.chunk_by(|_, next| is_one || !next.is_apart).enumerate().map(board).collect()
}
