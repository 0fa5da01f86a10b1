//! Holds the READMEs to the truth: runs their `console` blocks, and redraws their pictures.

use std::fs;
use std::path::PathBuf;

use crate::shell::{self, Programs, succeed};
use crate::{Result, transcript};

/// Each program's `solution.svg` is drawn from these values.
const PICTURES: [(&str, &str); 2] = [("shuttle", "3"), ("clocks", "9 9 12 6 6 6 6 3 6")];

pub(crate) fn run(programs: &Programs) -> Result<String> {
    for (path, picture) in pictures(programs)? {
        let what = format!("{} is out of date: run `cargo xtask pictures`", path.display());
        shell::expect_same(&what, &shell::read(&path)?, &picture)?;
    }
    let mut manuals = shell::files(&shell::root().join("crates"))?;
    manuals.retain(|path| path.ends_with("README.md"));
    manuals.push(shell::root().join("README.md"));
    let mut commands = 0;
    for manual in manuals {
        let text = shell::read(&manual)?;
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        commands += transcript::replay(programs, &manual, blocks, shell::printed)?;
    }
    Ok(format!("{commands} commands, {} pictures", PICTURES.len()))
}

pub(crate) fn redraw_pictures() -> Result<()> {
    pictures(&Programs::tested()?)?
        .into_iter()
        .try_for_each(|(path, picture)| Ok(fs::write(path, picture)?))
}

fn pictures(programs: &Programs) -> Result<Vec<(PathBuf, String)>> {
    let draw = |(program, values): (&str, &str)| {
        let picture = succeed(programs.command(program).args(["show", values, "--svg", "-"]))?;
        Ok((shell::root().join("crates").join(program).join("solution.svg"), picture))
    };
    PICTURES.into_iter().map(draw).collect()
}
