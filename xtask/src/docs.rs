//! Holds the READMEs to the truth: runs their `console` blocks, and redraws their pictures.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::shell::{self, Programs, succeed};
use crate::{Result, transcript};

/// Each program's `solution.svg` is drawn from these values.
const PICTURES: [(&str, &str); 2] = [("shuttle", "3"), ("clocks", "9 9 12 6 6 6 6 3 6")];

const PAGE_BOARD: &str = "0 10 11 4/14 3 5 8/1 12 2 6/15 7 13 9";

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
    let programs = Programs::tested()?;
    for Picture { path, svg } in pictures(&programs)? {
        fs::write(path, svg)?;
    }
    photograph_page(&programs)
}

/// Has Chromium take the README's picture of the page. Its bytes depend on the fonts, so `verify` leaves it alone.
fn photograph_page(programs: &Programs) -> Result<()> {
    let folder = programs.scratch()?;
    let page = folder.join("solution.html");
    let show = ["show", "--preset", "tiles", PAGE_BOARD, "--html"];
    succeed(programs.command("shuttle").args(show).arg(&page))?;

    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-background-networking", "--window-size=1100,860"]);
    chromium.arg("--force-prefers-reduced-motion");
    // Chromium's own sandbox does not start for root.
    if succeed(Command::new("id").arg("-u")).is_ok_and(|user| user.trim() == "0") {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", folder.join("profile").display()));
    let picture = shell::root().join("crates/puzzle-draw/page.png");
    chromium.arg(format!("--screenshot={}", picture.display()));
    succeed(chromium.arg(format!("file://{}#12", page.display())))?;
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
