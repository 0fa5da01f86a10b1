//! Holds the READMEs to the truth: runs their `console` blocks, and redraws their pictures.
//!
//! In a block, a line that starts with `$ ` is a command and the rest is what it prints, standard
//! error included. `cat FILE` shows a file, and makes it if no command has. `…` stands for the rest
//! of a line, and for the rest of the output if it is alone on one.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::shell::{self, PROGRAMS, Programs, cargo, succeed};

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
        let (text, folder) = (shell::read(&manual)?, programs.scratch()?);
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        for entry in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = entry.split_once('\n').unwrap_or((entry, ""));
            let expected: String = expected.lines().flat_map(|line| [line, "\n"]).collect();
            let actual = run_command(programs, &folder, line, &expected)?;
            shell::expect_same(
                &format!("{}: $ {line}", manual.display()),
                &expected,
                &elided(&actual, &expected),
            )?;
            commands += 1;
        }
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

fn run_command(programs: &Programs, folder: &Path, line: &str, expected: &str) -> Result<String> {
    let words = shell::words(line);
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["cat", name] => {
            if !folder.join(name).exists() {
                fs::write(folder.join(name), expected)?;
            }
            shell::read(&folder.join(name))
        }
        ["cargo", "run", "-p", program, "--", arguments @ ..] | [program, arguments @ ..]
            if PROGRAMS.contains(program) =>
        {
            Ok(shell::printed(
                &programs.command(program).args(arguments).current_dir(folder).output()?,
            ))
        }
        ["cargo", "run", "--example", name] => {
            succeed(cargo("run --locked --quiet --example").arg(name))
        }
        _ => Err(format!("the docs have a command that cannot be tested: {line}").into()),
    }
}

/// `actual`, cut short with `…` wherever `expected` is.
fn elided(actual: &str, expected: &str) -> String {
    let (mut patterns, mut result) = (expected.lines(), String::new());
    for line in actual.lines() {
        match patterns.next() {
            Some("…") => return result + "…\n",
            Some(pattern)
                if pattern.strip_suffix('…').is_some_and(|start| line.starts_with(start)) =>
            {
                result += pattern
            }
            _ => result += line,
        }
        result.push('\n');
    }
    result
}

#[cfg(test)]
mod tests {
    use super::elided;

    #[test]
    fn only_what_the_docs_leave_out_is_ignored() {
        assert_eq!(elided("a 1\nb 2\nc\nd\n", "a …\nx …\n…\n"), "a …\nb 2\n…\n");
    }
}
