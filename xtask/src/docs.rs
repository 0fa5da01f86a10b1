//! Holds the READMEs to the truth: runs their `console` blocks, and redraws their pictures.

use std::fs;
use std::path::PathBuf;

use crate::shell::{self, Programs, succeed};
use crate::{Result, transcript};

/// Each program's `solution.svg` is drawn from these values.
const PICTURES: [(&str, &str); 2] = [("shuttle", "3"), ("clocks", "9 9 12 6 6 6 6 3 6")];

struct Picture {
    path: PathBuf,
    svg: String,
}

pub(crate) fn run(programs: &Programs) -> Result<String> {
    for Picture { path, svg } in pictures(programs)? {
        let what = format!("{} is out of date: run `cargo xtask pictures`", path.display());
        shell::expect_same(&what, &shell::read(&path)?, &svg)?;
    }
    let mut manuals = shell::files(&shell::root().join("crates"))?;
    manuals.retain(|path| path.ends_with("README.md"));
    manuals.push(shell::root().join("README.md"));
    let mut commands = 0;
    for manual in manuals {
        let text = shell::read(&manual)?;
        commands += transcript::replay(programs, &manual, console_blocks(&text))?;
    }
    Ok(format!("{commands} commands, {} pictures", PICTURES.len()))
}

pub(crate) fn redraw_pictures() -> Result<()> {
    for Picture { path, svg } in pictures(&Programs::tested()?)? {
        fs::write(path, svg)?;
    }
    Ok(())
}

/// What lies between the fences of each `console` block.
fn console_blocks(manual: &str) -> impl Iterator<Item = &str> {
    let after_each_opening = manual.split("```console").skip(1);
    after_each_opening.filter_map(|rest| rest.split("```").next())
}

/// The pictures as the programs draw them.
fn pictures(programs: &Programs) -> Result<Vec<Picture>> {
    let mut pictures = Vec::new();
    for (program, values) in PICTURES {
        let svg = succeed(programs.command(program).args(["show", values, "--svg", "-"]))?;
        let path = shell::root().join("crates").join(program).join("solution.svg");
        pictures.push(Picture { path, svg });
    }
    Ok(pictures)
}
