//! From the rows of one board to its tray.

use puzzle_text::quoted;
use shuttle::Tray;

use super::preset::Shape;
use super::rows::Row;

/// The board of `rows`, which must have the `shape` if there is one. One row is a flat list.
pub(super) fn of(rows: &[Row<'_>], shape: Option<Shape>) -> Result<Tray, String> {
    let columns = match rows {
        [list] => columns_of_list(list, shape)?,
        _ => columns_of_rows(rows, shape)?,
    };
    Tray::of_tiles(&rows.concat(), columns).map_err(|error| error.to_string())
}

fn columns_of_list(list: &Row<'_>, shape: Option<Shape>) -> Result<usize, String> {
    let cells = list.len();
    let side = cells.isqrt();
    match shape {
        Some(shape) if shape.cells() == cells => Ok(shape.columns),
        Some(Shape { rows, columns }) => Err(format!(
            "the list has {cells} cells, but {rows} rows of {columns} have {}",
            rows * columns
        )),
        None if side * side == cells => Ok(side),
        None => Err(format!(
            "the list {} has {cells} cells, which is not square: write its rows apart, or give its \
             shape as --preset tiles:RxC",
            shown(list)
        )),
    }
}

fn columns_of_rows(rows: &[Row<'_>], shape: Option<Shape>) -> Result<usize, String> {
    let written = Shape { rows: rows.len(), columns: rows[0].len() };
    for (row, number) in rows.iter().zip(1..) {
        if row.len() != written.columns {
            return Err(uneven(&rows[0], row, number));
        }
    }
    match shape {
        Some(shape) if shape != written => Err(format!(
            "the board has {} rows of {}, but the flags ask for {} rows of {}",
            written.rows, written.columns, shape.rows, shape.columns
        )),
        _ => Ok(written.columns),
    }
}

fn uneven(first: &Row<'_>, row: &Row<'_>, number: usize) -> String {
    let advice = if first.len().abs_diff(row.len()) == 1 {
        "; a hole is written as 0 or _, and not left blank"
    } else {
        ""
    };
    format!(
        "row {number}, {}, has {} cells, but the first, {}, has {}{advice}",
        shown(row),
        row.len(),
        shown(first),
        first.len()
    )
}

fn shown(row: &Row<'_>) -> String {
    quoted(&row.join(" "))
}
