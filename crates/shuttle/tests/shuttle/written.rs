//! Any board, written in any accepted way, reads back as itself. No text makes a reader panic.

use proptest::prelude::*;
use proptest::sample::select;
use shuttle::{Place, Search, Setup, Tray};
use test_kit::contract::{encodings, fuzz};

use crate::sandbox;

const HOLE: &str = "_";
const GAP: &str = "#";

/// A board as a table of upper-case names, holes and gaps. It has at least one hole and one piece.
#[derive(Clone, Debug)]
struct Table {
    places: Vec<&'static str>,
    columns: usize,
}

/// One way to write a table.
#[derive(Clone, Debug)]
struct Style {
    hole: &'static str,
    /// What parts two cells. Longer names get a space if this is empty.
    separator: &'static str,
    row_end: &'static str,
    is_lower_case: bool,
}

const PLAIN: Style = Style { hole: HOLE, separator: " ", row_end: "/", is_lower_case: false };

impl Table {
    fn written(&self, style: &Style) -> String {
        let are_letters = self.places.iter().all(|place| place.chars().count() == 1);
        let separator =
            if style.separator.is_empty() && !are_letters { " " } else { style.separator };
        let places: Vec<&str> = self
            .places
            .iter()
            .map(|&place| if place == HOLE { style.hole } else { place })
            .collect();
        let rows: Vec<String> =
            places.chunks(self.columns).map(|row| row.join(separator)).collect();
        let text = rows.join(style.row_end);
        if style.is_lower_case { text.to_lowercase() } else { text }
    }

    fn has_gaps(&self) -> bool {
        self.places.contains(&GAP)
    }
}

fn tables() -> impl Strategy<Value = Table> {
    let alphabets: Vec<&[&str]> = vec![
        &["W", "B"],
        &["G", "R"],
        &["A", "É", "X", "7"],
        &["1", "2", "3", "4", "5"],
        &["1", "9", "10", "15"],
        &["RED", "BLUE", "K2"],
    ];
    (select(alphabets), 1..4usize, 2..5usize, any::<bool>()).prop_flat_map(
        |(names, rows, columns, may_have_gaps)| {
            let mut choices = [names, names, &[HOLE]].concat();
            if may_have_gaps && rows > 1 {
                choices.push(GAP);
            }
            let others = prop::collection::vec(select(choices), rows * columns - 2);
            let places = others.prop_map(|others| [&others[..], &[names[0], HOLE]].concat());
            places.prop_shuffle().prop_map(move |places| Table { places, columns })
        },
    )
}

fn styles(separators: &[&'static str]) -> impl Strategy<Value = Style> + use<> {
    let holes = select(vec!["_", "*", ".", "0"]);
    let row_ends = select(vec!["/", " / ", "|", " | ", "\n"]);
    (holes, select(separators.to_vec()), row_ends, any::<bool>()).prop_map(
        |(hole, separator, row_end, is_lower_case)| Style {
            hole,
            separator,
            row_end,
            is_lower_case,
        },
    )
}

/// What may part the cells of any board, and what may in an input too.
const SEPARATORS: [&str; 5] = ["", " ", ",", ", ", "\t"];
const INPUT_SEPARATORS: [&str; 6] = ["", " ", ",", ", ", "\t", ";"];

fn assert_parses_as_itself(table: &Table, style: &Style) {
    let tray: Tray = table.written(style).parse().unwrap();
    let places: Vec<String> = tray.places().map(|place| place.to_string()).collect();
    assert_eq!(places, table.places);
    assert_eq!(tray.columns(), table.columns);
    assert_eq!(tray.to_string().parse(), Ok(tray));
}

/// A board that is read as its own goal takes no moves, and so has an empty line for its answer.
fn assert_program_reads_it(table: &Table, style: &Style, encoding: prop::sample::Index) {
    let sandbox = sandbox();
    let text = table.written(style);
    let goal = format!(
        "--max-jump 1 --teams , --to {}",
        table.written(&Style { separator: ",", ..PLAIN })
    );
    assert_eq!(sandbox.run(&format!("'{}' {goal}", text.replace(GAP, "'#'"))).answer(), "\n");

    // Where `#` is a gap, it opens no comment.
    let comment = if table.has_gaps() { "" } else { "# from the book, page 12\n" };
    let file = format!("Puzzle 1\n{comment}{text}\n");
    assert_eq!(sandbox.pipe(&goal, encoding.get(&encodings(&file))).out, "\n", "{file}");

    let batch = format!("{file}\nPuzzle 2\n{text}\n{text}");
    assert_eq!(sandbox.pipe(&format!("{goal} --batch"), &batch).out, "\n\n\n", "{batch}");
}

/// Whatever parses can be displayed, built into a game or refused, and searched.
fn assert_is_handled(text: &str) {
    let Ok(tray) = text.parse::<Tray>() else { return };
    let cells = tray.places().filter(|&place| place != Place::NoCell).count();
    assert_eq!(cells, tray.cells());
    if let Ok(game) = Setup::new(tray.clone()).goal(tray).build() {
        assert_eq!(game.describe().lines().count(), 1);
        assert_eq!(game.check(&[], &Search::new()), Ok(()));
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(3000))]

    #[test]
    fn any_board_parses_as_itself(table in tables(), style in styles(&SEPARATORS)) {
        assert_parses_as_itself(&table, &style);
    }

    #[test]
    fn any_text_is_a_tray_or_an_error(text in "[WBgrß12_*.0#/|, \n]{0,12}|.{0,12}") {
        assert_is_handled(&text);
    }
}

proptest! {
    #![proptest_config(test_kit::seeded(80))]

    #[test]
    fn any_board_is_read_from_an_argument_a_file_and_a_batch(
        table in tables(),
        style in styles(&INPUT_SEPARATORS),
        encoding: prop::sample::Index,
    ) {
        assert_program_reads_it(&table, &style, encoding);
    }
}

#[test]
fn any_input_gets_an_answer_or_an_error() {
    let pieces = [
        "G", "R", "W_B", "_", ".", "0", "1", "2 3", " ", ",", "/", "|", "#", "\n", "\n\n", "Test ",
        "[", "é", "\u{b}",
    ];
    let commands = ["--batch", "--batch --to 12/3_", "--to G#/_R", "census"];
    let sandbox = sandbox();
    fuzz(100, &pieces, |bytes| {
        for command in commands {
            let run = sandbox.pipe(&format!("{command} -i - --max-depth 3"), bytes);
            let is_error = matches!(run.code, 2 | 3) && run.err.contains("error: ");
            assert!(matches!(run.code, 0 | 1) || is_error, "{run:?}");
        }
    });
}
