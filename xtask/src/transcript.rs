//! Runs the commands of a transcript, and compares what they print.
//!
//! A line that starts with `$ ` is a command, and the lines after it are what it prints. `cat FILE`
//! shows a file, and makes it if no command has. `…` stands for the rest of a line, and for the rest
//! of the output if it is alone on one.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::shell::{self, PROGRAMS, Programs, succeed};

/// Runs the `blocks` of the file at `source` in one new folder, and counts their commands.
pub(crate) fn replay<'a>(
    programs: &Programs,
    source: &Path,
    blocks: impl IntoIterator<Item = &'a str>,
) -> Result<usize> {
    let folder = programs.scratch()?;
    let mut commands = 0;
    for block in blocks {
        // Splitting takes the last line end off each entry, so the block's own is taken off too.
        let block = block.strip_suffix('\n').unwrap_or(block);
        for entry in block.split("\n$ ").skip(1) {
            let entry = format!("{entry}\n");
            let (line, expected) = entry.split_once('\n').unwrap_or_default();
            let actual = run_command(programs, &folder, line, expected)?;
            let what = format!("{}: $ {line}", source.display());
            shell::expect_same(&what, expected, &elided(&actual, expected))?;
            commands += 1;
        }
    }
    Ok(commands)
}

fn run_command(programs: &Programs, folder: &Path, line: &str, expected: &str) -> Result<String> {
    let words = shell::words(line)?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match &words[..] {
        ["cat", name] => {
            if !folder.join(name).exists() {
                fs::write(folder.join(name), expected)?;
            }
            shell::read(&folder.join(name))
        }
        ["cargo", "run", "-p", program, "--", arguments @ ..] | [program, arguments @ ..]
            if PROGRAMS.contains(program) =>
        {
            let run = |more: &[&str]| {
                programs.command(program).args(arguments).args(more).current_dir(folder).output()
            };
            let printed = shell::printed(&run(&[])?);
            // The class in the manuals is the project's own, so it is safe on any machine.
            let cannot_confine = printed.contains("cannot confine");
            Ok(if cannot_confine { shell::printed(&run(&["--unconfined"])?) } else { printed })
        }
        ["cargo", "run", "--example", name, rest @ ..] => {
            let arguments = rest.strip_prefix(&["--"]).unwrap_or(rest);
            succeed(programs.command(&format!("examples/{name}")).args(arguments))
        }
        _ => Err(format!("this command cannot be tested: {line}").into()),
    }
}

/// `actual`, cut short with `…` wherever `expected` is.
fn elided(actual: &str, expected: &str) -> String {
    let mut patterns = expected.lines();
    let mut result = String::new();
    for line in actual.lines() {
        let pattern = patterns.next().unwrap_or_default();
        if pattern == "…" {
            return result + "…\n";
        }
        let is_cut_short = pattern.strip_suffix('…').is_some_and(|start| line.starts_with(start));
        result += if is_cut_short { pattern } else { line };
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
