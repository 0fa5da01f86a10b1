//! Runs the commands of a transcript, and compares what they print.
//!
//! A line that starts with `$ ` is a command, and the lines after it are what it prints. `cat FILE`
//! shows a file, and makes it if no command has. `…` stands for the rest of a line, and for the rest
//! of the output if it is alone on one.

use std::fs;
use std::path::Path;
use std::process::Output;

use crate::Result;
use crate::shell::{self, PROGRAMS, Programs, cargo, succeed};

/// The part of a program's output that a transcript shows.
type Shown = fn(&Output) -> String;

/// Runs the `blocks` of the file at `source` in one new folder, and counts their commands.
pub(crate) fn replay<'a>(
    programs: &Programs,
    source: &Path,
    blocks: impl IntoIterator<Item = &'a str>,
    shown: Shown,
) -> Result<usize> {
    let (folder, mut commands) = (programs.scratch()?, 0);
    for block in blocks {
        for entry in block.strip_suffix('\n').unwrap_or(block).split("\n$ ").skip(1) {
            let entry = format!("{entry}\n");
            let (line, expected) = entry.split_once('\n').unwrap_or_default();
            let actual = run_command(programs, &folder, line, expected, shown)?;
            let what = format!("{}: $ {line}", source.display());
            shell::expect_same(&what, expected, &elided(&actual, expected))?;
            commands += 1;
        }
    }
    Ok(commands)
}

fn run_command(
    programs: &Programs,
    folder: &Path,
    line: &str,
    expected: &str,
    shown: Shown,
) -> Result<String> {
    let words = shell::words(line)?;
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
            Ok(shown(&programs.command(program).args(arguments).current_dir(folder).output()?))
        }
        ["cargo", "run", "--example", name] => {
            succeed(cargo("run --locked --quiet --example").arg(name))
        }
        _ => Err(format!("this command cannot be tested: {line}").into()),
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
