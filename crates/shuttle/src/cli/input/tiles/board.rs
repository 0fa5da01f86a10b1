//! From the rows of one board to its tray.

use shuttle::Tray;

use super::preset::Shape;
use super::rows::Row;

/// The board of `rows`, which must have the `shape` if there is one. One row is a flat list.
pub(super) fn of(rows: &[Row<'_>], shape: Option<Shape>) -> Result<Tray, String> {
    let columns = match rows {
        [list] => columns_of_list(list.len(), shape)?,
        _ => columns_of_rows(rows, shape)?,
    };
    Tray::of_tiles(&rows.concat(), columns).map_err(|error| error.to_string())
}

fn columns_of_list(cells: usize, shape: Option<Shape>) -> Result<usize, String> {
    let side = cells.isqrt();
    match shape {
        Some(shape) if shape.cells() == cells => Ok(shape.columns),
        Some(Shape { rows, columns }) => Err(format!(
            "the list has {cells} cells, but {rows} rows of {columns} have {}",
            rows * columns
        )),
        None if side * side == cells => Ok(side),
        None => Err(format!(
            "a list of {cells} cells is not square: write its rows apart, or give its shape as \
             --preset tiles:RxC"
        )),
    }
}

fn columns_of_rows(rows: &[Row<'_>], shape: Option<Shape>) -> Result<usize, String> {
    let written = Shape { rows: rows.len(), columns: rows[0].len() };
    for (row, number) in rows.iter().zip(1..) {
        if row.len() != written.columns {
            return Err(format!(
                "row {number} has {} cells, but the first has {}",
                row.len(),
                written.columns
            ));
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
