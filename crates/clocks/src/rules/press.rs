//! The cells that a press in Lights Out steps.

use std::str::FromStr;

use super::error::RulesError;

/// The cells that a press steps.
///
/// It parses from `plus`, `cross`, `square`, `lines`, or a picture with odd sides, centred on the
/// pressed cell, such as `##./.#./#..`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press(Reach);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Reach {
    Offsets(Vec<Offset>),
    RowAndColumn,
}

/// Rows down and columns right.
pub(super) type Offset = (isize, isize);

impl Press {
    /// Where its cells are from the pressed one, on a grid of this size.
    pub(super) fn offsets(&self, height: isize, width: isize) -> Vec<Offset> {
        match &self.0 {
            Reach::Offsets(offsets) => offsets.clone(),
            Reach::RowAndColumn => {
                let column = (-height..height).map(|down| (down, 0));
                let row = (-width..width).map(|right| (0, right));
                column.chain(row).collect()
            }
        }
    }
}

impl FromStr for Press {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let picture = match &text.to_lowercase()[..] {
            "lines" => return Ok(Self(Reach::RowAndColumn)),
            "plus" => ".#./###/.#.",
            "cross" => "#.#/.#./#.#",
            "square" => "###/###/###",
            _ => text.trim(),
        };
        let rows: Vec<&str> = picture.split(['/', '\n']).map(str::trim).collect();
        check_picture(&rows).map_err(RulesError::Invalid)?;

        let centre_row = rows.len() as isize / 2;
        let centre_column = rows[0].len() as isize / 2;
        let mut offsets = Vec::new();
        for (row, cells) in rows.iter().enumerate() {
            for (column, _) in cells.match_indices('#') {
                offsets.push((row as isize - centre_row, column as isize - centre_column));
            }
        }
        Ok(Self(Reach::Offsets(offsets)))
    }
}

fn check_picture(rows: &[&str]) -> Result<(), String> {
    if rows.iter().any(|row| row.contains(|cell| cell != '#' && cell != '.')) {
        let expected = "plus, cross, square, lines, or a picture of # and . such as ##./.#./#..";
        return Err(format!("expected {expected}"));
    }
    let height = rows.len();
    let width = rows[0].len();
    for (row, number) in rows.iter().zip(1..) {
        if row.len() != width {
            return Err(format!(
                "row {number} of the picture has {} cells, expected {width}",
                row.len()
            ));
        }
    }
    if height.is_multiple_of(2) || width.is_multiple_of(2) {
        return Err(format!(
            "the picture is {height} by {width}: its sides must be odd, to have a centre"
        ));
    }
    Ok(())
}
