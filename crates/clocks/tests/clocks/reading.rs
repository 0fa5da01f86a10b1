//! Any board, written in any accepted way, reads back as itself, and no text makes a reader panic.

use std::rc::Rc;

use clocks::reading::{Lights, Reader};
use clocks::{Goal, Grid, ReadErrorKind, Rules, RulesBuilder};
use proptest::prelude::*;
use proptest::sample::select;
use puzzle_text::Text;
use test_kit::contract::fuzz;

/// How a board is laid out, whatever its cells are called.
#[derive(Clone, Debug)]
struct Style {
    between_cells: &'static str,
    between_rows: &'static str,
    /// What stands above the board.
    heading: &'static str,
    /// What follows the last row.
    ending: &'static str,
}

fn styles() -> impl Strategy<Value = Style> {
    let between_cells = select(&["", " ", "  ", "\t", ",", ", ", ";"][..]);
    let between_rows = select(&["\n", " \n  ", "/", " / ", " # a remark\n"][..]);
    let heading = select(&["", "\n\n", "Test 1\n", "Puzzle 12:\n", "# from the book\n"][..]);
    let ending = select(&["", "\n", " # hard\n", "\n\n\n"][..]);
    (between_cells, between_rows, heading, ending).prop_map(
        |(between_cells, between_rows, heading, ending)| Style {
            between_cells,
            between_rows,
            heading,
            ending,
        },
    )
}

impl Style {
    /// Cells of more than one character never run together.
    fn write(&self, board: &[u16], columns: usize, names: &[&'static str]) -> String {
        let are_characters = names.iter().all(|name| name.chars().count() == 1);
        let joint =
            if self.between_cells.is_empty() && !are_characters { " " } else { self.between_cells };
        let cells: Vec<&str> = board.iter().map(|&position| names[usize::from(position)]).collect();
        let rows: Vec<String> = cells.chunks(columns).map(|row| row.join(joint)).collect();
        format!("{}{}{}", self.heading, rows.join(self.between_rows), self.ending)
    }
}

const CLASSIC_NAMES: [[&str; 4]; 6] = [
    ["12", "3", "6", "9"],
    ["0", "1", "2", "3"],
    ["0", "90", "180", "270"],
    ["12:00", "3:00", "06:00", "9:00:00"],
    ["360°", "90°", "180°", "270°"],
    ["12.0", "03", "6.00", "9"],
];

/// Three states each: plain digits, and then symbols.
const LIGHT_NAMES: [[&str; 3]; 5] =
    [["0", "1", "2"], [".", "x", "*"], ["⬜", "🟨", "⬛"], ["off", "dim", "lit"], ["Z", "Y", "X"]];

fn lights(grid: Grid, names: &[&'static str]) -> Result<Rules, clocks::RulesError> {
    let mut builder = grid.rules(names.len())?;
    if names[0] != "0" {
        builder = builder.symbols(names.join(",").parse()?);
    }
    builder.build()
}

fn reader_of(rules: Rules) -> Reader {
    let is_classic = rules == Rules::classic();
    Reader {
        rules: Rc::new(rules),
        lights: None,
        encoding: None,
        is_classic,
        goal: None,
        pins: None,
    }
}

/// A reader for lights that are as large as they are written.
fn reader_of_any_lights(names: &[&'static str]) -> Reader {
    let one_light = lights(Grid::new(1, 1).unwrap(), names).unwrap();
    let names = names.to_vec();
    let lights =
        Lights { grid: None, states: None, rules_for: Box::new(move |grid| lights(grid, &names)) };
    Reader { lights: Some(lights), ..reader_of(one_light) }
}

/// Steps that are all 0 or 3 could be hours too, so the first clock is at 2.
fn classic_boards() -> impl Strategy<Value = Vec<u16>> {
    prop::collection::vec(0..4u16, 8).prop_map(|others| [&[2], &others[..]].concat())
}

/// The number of columns, and the cells, of which those at 3 are missing.
fn grids(most_position: u16) -> impl Strategy<Value = (usize, Vec<u16>)> {
    (2..=5usize, 2..=5usize).prop_flat_map(move |(rows, columns)| {
        let others = prop::collection::vec(0..=most_position, rows * columns - 1);
        others.prop_map(move |others| (columns, [&[1], &others[..]].concat()))
    })
}

fn assert_classic_batch_reads_back(
    boards: &[(Vec<u16>, Style)],
    names: &[&'static str],
    is_counted: bool,
) {
    let mut text = if is_counted { format!("{}\n", boards.len()) } else { String::new() };
    for (board, style) in boards {
        text += &(style.write(board, 3, names) + "\n");
    }
    let batch = reader_of(Rules::classic()).read(Text::new(&text), true).expect(&text);
    let read: Vec<&[u16]> = batch.cases().map(|case| case.start).collect();
    let written: Vec<&[u16]> = boards.iter().map(|(board, _)| &board[..]).collect();
    assert_eq!(read, written, "{text}");
}

fn assert_stated_grid_reads_back(
    columns: usize,
    board: &[u16],
    names: &[&'static str],
    style: &Style,
) {
    let rules = lights(Grid::new(board.len() / columns, columns).unwrap(), names).unwrap();
    let text = style.write(board, columns, names);
    assert_eq!(rules.read_board(&text).expect(&text), board, "{text}");
}

fn assert_shapes_read_back(
    grids: &[((usize, Vec<u16>), Style)],
    names: &[&'static str],
    is_counted: bool,
) {
    let names_and_gap = [names, &["_"]].concat();
    let mut text = if is_counted { format!("{}\n", grids.len()) } else { String::new() };
    for ((columns, cells), style) in grids {
        text += &(style.write(cells, *columns, &names_and_gap) + "\n\n");
    }
    let batch = reader_of_any_lights(names).read(Text::new(&text), true).expect(&text);
    assert_eq!(batch.cases().count(), grids.len(), "{text}");
    for (case, ((columns, cells), style)) in batch.cases().zip(grids) {
        let drawn: Vec<_> = case.setting.rules.rows(case.start).concat();
        let read: Vec<u16> =
            drawn.iter().map(|place| place.map_or(3, |(_, position)| position)).collect();
        assert_eq!((case.setting.rules.columns(), &read), (*columns, cells), "{text}");
        assert_eq!(case.title.is_some(), style.heading.starts_with(char::is_alphabetic), "{text}");
    }
}

/// A comment keeps a batch from the short cut that plain ones take.
fn assert_short_cut_changes_nothing(text: &str) {
    let reader = reader_of(Rules::classic());
    let outcome = |text: &str| {
        let batch = reader.read(Text::new(text), true)?;
        let boards: Vec<Vec<u16>> = batch.cases().map(|case| case.start.to_vec()).collect();
        Ok::<_, clocks::ReadError>(boards)
    };
    assert_eq!(outcome(text), outcome(&format!("{text}\n# the end")));
}

fn nearly_plain_batches() -> impl Strategy<Value = String> {
    const NUMBERS: [&[&str]; 4] =
        [&["3", "6", "9", "12"], &["0", "1", "02", "3"], &["3"], &["0", "3", "4", "90"]];
    select(&NUMBERS[..]).prop_flat_map(|numbers| {
        let length = select(&[9, 9, 9, 9, 3, 3, 0, 6, 10][..]);
        let line =
            length.prop_flat_map(move |length| prop::collection::vec(select(numbers), length));
        let lines = prop::collection::vec(line.prop_map(|numbers| numbers.join(", ") + " "), 1..5);
        lines.prop_map(|lines| lines.join("\n"))
    })
}

proptest! {
    #![proptest_config(test_kit::seeded(1000))]

    #[test]
    fn a_classic_board_reads_back(board in classic_boards(), names in select(&CLASSIC_NAMES[..]), style in styles()) {
        prop_assert_eq!(Rules::classic().read_board(&style.write(&board, 3, &names))?, board);
    }

    #[test]
    fn a_classic_batch_reads_back(
        boards in prop::collection::vec((classic_boards(), styles()), 1..5),
        names in select(&CLASSIC_NAMES[..]),
        is_counted: bool,
    ) {
        assert_classic_batch_reads_back(&boards, &names, is_counted);
    }

    #[test]
    fn a_grid_of_a_stated_size_reads_back((columns, board) in grids(2), names in select(&LIGHT_NAMES[..]), style in styles()) {
        assert_stated_grid_reads_back(columns, &board, &names, &style);
    }

    #[test]
    fn boards_of_their_own_shapes_read_back(
        grids in prop::collection::vec((grids(3), styles()), 3..6),
        names in select(&LIGHT_NAMES[..]),
        is_counted: bool,
    ) {
        assert_shapes_read_back(&grids, &names, is_counted);
    }

    #[test]
    fn the_short_cut_changes_nothing(text in nearly_plain_batches()) {
        assert_short_cut_changes_nothing(&text);
    }
}

#[test]
fn no_text_makes_a_reader_panic() {
    let hexagon = Grid::hexagon(2).unwrap();
    let rules_for = Box::new(|grid| lights(grid, &LIGHT_NAMES[0]));
    let hexagons = reader_of(rules_for(hexagon.clone()).unwrap());
    let readers = [
        reader_of(Rules::classic()),
        reader_of(Rules::new(2, 10, &[[1]]).unwrap()),
        reader_of(RulesBuilder::rubiks_clock().build().unwrap()),
        reader_of(lights(Grid::new(2, 2).unwrap(), &LIGHT_NAMES[3]).unwrap()),
        reader_of_any_lights(&LIGHT_NAMES[0]),
        reader_of_any_lights(&LIGHT_NAMES[1]),
        Reader {
            lights: Some(Lights { grid: Some(hexagon), states: None, rules_for }),
            ..hexagons
        },
    ];
    let pieces = [
        "0", "1", "2", "12 ", "330", " ", " ", "\n", "\n", "/", "#", "_", "x", ".", "off ", "é",
        "°", "N=", "Test ", "UR1+ ", "y2 ", "//", "same",
    ];
    fuzz(3000, &pieces, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        for reader in &readers {
            for is_batch in [false, true] {
                let Ok(batch) = reader.read(Text::new(&text), is_batch) else { continue };
                for case in batch.cases() {
                    // It panics unless the board and the goal fit the rules.
                    assert_eq!(case.setting.puzzle(case.start).start(), case.start);
                }
            }
        }
    });
}

#[test]
fn an_error_has_its_kind_and_its_line() {
    let mistakes = [
        ("9 9 12\n6 7 6\n6 3 6", ReadErrorKind::Value, Some(2)),
        ("Test 1\n9 9 12\n6 6 6", ReadErrorKind::TooFew, Some(3)),
        ("# nothing", ReadErrorKind::TooFew, None),
        ("330222212\n330222212", ReadErrorKind::TooMany, Some(2)),
        ("9 9 12\n6 6\n6 3 6", ReadErrorKind::Shape, Some(2)),
        ("# # #\n9 9 12\n6 6 6\n6 3 6", ReadErrorKind::Ambiguous, Some(1)),
    ];
    for (text, kind, line) in mistakes {
        let error = Rules::classic().read_board(text).unwrap_err();
        assert_eq!((error.kind(), error.line()), (kind, line), "{text}");
    }
}

#[test]
fn the_library_reads_the_goal_of_a_rules_file() {
    let goal = |keys: &str| {
        Rules::from_toml(&format!("My lock\n{keys}\npositions = [3, 4]\nmoves = [[1]]"))
            .unwrap()
            .goal()
    };
    assert_eq!(goal(""), Ok(Goal::Board(vec![0, 0])));
    assert_eq!(goal("to = 3"), Ok(Goal::Board(vec![0, 3])));
    assert_eq!(goal("to = '2, 1'"), Ok(Goal::Board(vec![2, 1])));
    assert_eq!(goal("to = 'Same'"), Ok(Goal::AllAlike));
    assert_eq!(goal("symbols = 'abcd'\nto = 'bd'"), Ok(Goal::Board(vec![1, 3])));
    assert_eq!(goal("symbols = 'abcd'\nto = 'd'").unwrap_err().kind(), ReadErrorKind::Value);
    assert_eq!(goal("to = '1 1 1'").unwrap_err().kind(), ReadErrorKind::Shape);
}
