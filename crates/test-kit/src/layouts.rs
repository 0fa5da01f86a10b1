//! Any board of any puzzle reads back from any layout, and one with a damaged cell is never another board.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::{Sandbox, seeded};

/// The rows of a board.
pub type Table = Vec<Vec<String>>;

/// How the cells of a table are written: `opening`, the rows with `between_rows`, and `closing`.
#[derive(Clone, Copy, Debug)]
struct Style {
    opening: &'static str,
    /// What stands before and after each row, and each cell.
    round_row: [&'static str; 2],
    round_cell: [&'static str; 2],
    /// If this is empty, cells of several characters get a space.
    between_cells: &'static str,
    between_rows: &'static str,
    closing: &'static str,
}

const PLAIN: Style = Style {
    opening: "",
    round_row: ["", ""],
    round_cell: ["", ""],
    between_cells: " ",
    between_rows: "\n",
    closing: "",
};
const LIST: Style = Style {
    opening: "[",
    round_row: ["[", "]"],
    between_cells: ", ",
    between_rows: ", ",
    closing: "]",
    ..PLAIN
};

const STYLES: [Style; 24] = [
    PLAIN,
    Style { between_cells: "", ..PLAIN },
    Style { between_cells: "", between_rows: "/", ..PLAIN },
    Style { between_cells: ",", ..PLAIN },
    Style { between_cells: ",", round_row: ["", ","], ..PLAIN },
    Style { between_cells: "\t", round_row: ["\t", ""], ..PLAIN },
    Style { between_cells: ";", round_cell: ["\"", "\""], ..PLAIN },
    Style { between_rows: " / ", ..PLAIN },
    Style { between_rows: " | ", ..PLAIN },
    Style { between_rows: ", ", ..PLAIN },
    Style { between_rows: "  # a row\n", ..PLAIN },
    Style { opening: "[", between_rows: "; ", closing: "]", ..PLAIN },
    Style { between_cells: "", round_cell: ["[", "]"], ..PLAIN },
    Style { between_cells: " | ", round_row: ["| ", " |"], ..PLAIN },
    Style {
        between_cells: " │ ", round_row: ["│ ", " │"], between_rows: "\n├───┼───┤\n", ..PLAIN
    },
    Style { between_cells: " & ", between_rows: " \\\\\n", ..PLAIN },
    LIST,
    Style { between_rows: ",\n ", ..LIST },
    Style { round_cell: ["“", "”"], ..LIST },
    Style { opening: "np.array([", closing: "], dtype=int)", ..LIST },
    Style { opening: "board = vec![", round_row: ["vec![", "]"], closing: "];", ..LIST },
    Style { opening: "new int[][] {", round_row: ["new int[]{", "}"], closing: "}", ..LIST },
    Style { round_row: ["\"", "\""], between_cells: " ", ..LIST },
    Style {
        opening: "[\n",
        round_row: ["[\n", "\n]"],
        between_cells: ",\n",
        between_rows: ",\n",
        closing: "\n]",
        ..LIST
    },
];

/// What may stand above a board or before it. `SIZE` stands for its own.
const HEADINGS: [&str; 12] = [
    "",
    "\n\n",
    "Case 1020\n",
    "Spring 2013\n=========\n",
    "8-puzzle\n",
    "时钟问题\n",
    "Задача 1\n",
    "# from the book\n",
    "SIZE\n",
    "Case #1: ",
    "7. ",
    "```text\n",
];

/// What a cell may turn into. None is a cell of any puzzle.
const DAMAGE: [&str; 12] =
    ["", "?", "O?", "??", "NaN", "oops", "#", "#N/A", ":", "…", "2.5e1", "-7"];

fn written(table: &Table, style: Style, heading: &str) -> String {
    let are_characters = table.iter().flatten().all(|cell| cell.chars().count() <= 1);
    let needs_space = style.between_cells.is_empty() && !are_characters;
    let between_cells = if needs_space { " " } else { style.between_cells };
    let round = |text: &str, [before, after]: [&str; 2]| format!("{before}{text}{after}");
    let mut rows = Vec::new();
    for row in table {
        let cells: Vec<String> = row.iter().map(|cell| round(cell, style.round_cell)).collect();
        rows.push(round(&cells.join(between_cells), style.round_row));
    }
    let heading = heading.replace("SIZE", &format!("{}x{}", table.len(), table[0].len()));
    format!("{heading}{}{}{}", style.opening, rows.join(style.between_rows), style.closing)
}

/// Tables of these `sizes`, whose cells are any of the `names`.
pub fn tables(sizes: &[(usize, usize)], names: &'static [&'static str]) -> BoxedStrategy<Table> {
    let of_size = move |(rows, columns)| {
        let cell = select(names).prop_map(str::to_owned);
        prop::collection::vec(prop::collection::vec(cell, columns), rows)
    };
    select(sizes.to_vec()).prop_flat_map(of_size).boxed()
}

/// Tables of so many `columns` that have each of the `names` once.
pub fn shuffled(columns: usize, names: &str) -> BoxedStrategy<Table> {
    let cells: Vec<String> = names.split(' ').map(str::to_owned).collect();
    Just(cells)
        .prop_shuffle()
        .prop_map(move |cells| cells.chunks(columns).map(<[_]>::to_vec).collect())
        .boxed()
}

fn layouts() -> impl Strategy<Value = (Style, &'static str)> {
    (select(&STYLES[..]), select(&HEADINGS[..]))
}

fn quoted(text: &str) -> String {
    // The sandbox escapes each `#`, which only works outside quotes.
    format!("'{}'", text.replace('#', "'#'"))
}

fn for_each<T: Strategy>(cases: u32, values: T, test: impl Fn(T::Value)) {
    let config = ProptestConfig { max_shrink_iters: 0, ..seeded(cases) };
    let result = TestRunner::new(config).run(&values, |value| {
        test(value);
        Ok(())
    });
    result.expect("every case passes");
}

/// Under the `flags`, each of the `tables` is the same board in a file, an argument, a batch and `--to`. A board
/// that is its own goal needs no move, and `show` draws it.
pub fn read_back(sandbox: &Sandbox, flags: &str, tables: BoxedStrategy<Table>) {
    for_each(25, (tables, layouts()), |(table, (style, heading))| {
        let text = written(&table, style, heading);
        let plain = quoted(&written(&table, PLAIN, ""));
        let shown = sandbox.run(&format!("show {flags} --to {plain} -- {plain}")).answer();
        let mut drawn = shown.split(|c: char| c.is_whitespace() || "[]".contains(c));
        let is_drawn =
            |cell: &String| cell == "0" || drawn.any(|word| word.eq_ignore_ascii_case(cell));
        assert!(table.iter().flatten().all(is_drawn), "{shown}");

        let from_file = sandbox.pipe(&format!("show {flags} --to {plain}"), &text);
        assert_eq!(from_file.out, shown, "{text}\n{from_file:?}");
        // In a goal of pieces, `#` is a place with no cell.
        let argument = quoted(&text);
        let goal = if text.contains("# ") { &plain } else { &argument };
        let from_argument = sandbox.run(&format!("show {flags} --to={goal} -- {argument}"));
        assert_eq!(from_argument.out, shown, "{text}\n{from_argument:?}");
        let batch =
            sandbox.pipe(&format!("{flags} --batch --to {plain}"), format!("2\n{text}\n\n{text}"));
        assert_eq!(batch.out, "\n\n", "{text}\n{batch:?}");
    });
}

/// With one cell damaged, each of the `tables` is an error or has its own answer, alone and in a batch.
pub fn survive_damage(sandbox: &Sandbox, flags: &str, tables: BoxedStrategy<Table>) {
    let damages = (any::<Index>(), any::<Index>(), select(&DAMAGE[..]));
    for_each(
        40,
        (tables, layouts(), damages),
        |(table, (style, heading), (row, column, damage))| {
            let mut damaged = table.clone();
            damage.clone_into(column.get_mut(row.get_mut(&mut damaged).as_mut_slice()));
            // A whole board, or a row with its remark, is commented out if it opens with `#`.
            if damaged.iter().any(|row| row[0] == "#") && style.between_rows != "\n" {
                return;
            }
            let whole = written(&table, PLAIN, "");
            let text = written(&damaged, style, heading);
            let batch = |middle: &str| format!("{whole}\n\n{middle}\n\n{whole}");
            for (more_flags, input, meant) in
                [("", text.clone(), whole.clone()), ("--batch", batch(&text), batch(&whole))]
            {
                let flags = format!("{flags} {more_flags}");
                let run = sandbox.pipe(&flags, &input);
                assert!(run.code == 2 || run == sandbox.pipe(&flags, meant), "{input}\n{run:?}");
            }
        },
    );
}
