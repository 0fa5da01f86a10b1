//! Runs every fixture through the real program, with every method that serves it.

use std::path::Path;
use std::process::Output;

use crate::shell::{self, PROGRAMS, Programs};
use crate::{Result, transcript};

pub(crate) fn run(programs: &Programs) -> Result<String> {
    let (mut fixtures, mut runs) = (0, 0);
    for program in PROGRAMS {
        let folder = shell::root().join("fixtures").join(program);
        let files = shell::files(&folder)?;
        let has =
            |path: &Path, extension: &str| path.extension().is_some_and(|own| own == extension);
        if let Some(orphan) = files.iter().find(|path| {
            (has(path, "out") || has(path, "args")) && !path.with_extension("in").exists()
        }) {
            return Err(format!("{} has no .in file", orphan.display()).into());
        }
        let inputs: Vec<_> = files.iter().filter(|path| has(path, "in")).collect();
        if inputs.is_empty() {
            return Err(format!("no fixtures in {}", folder.display()).into());
        }
        for method in methods(programs, program)? {
            let mut served = 0;
            for input in &inputs {
                served += usize::from(run_fixture(programs, program, input, &method)?);
            }
            if served == 0 {
                return Err(format!("no fixture is served by {program} --method {method}").into());
            }
            runs += served;
        }
        fixtures += inputs.len();
    }
    let mut released = 0;
    for path in shell::files(&shell::root().join("fixtures/released"))? {
        released += transcript::replay(programs, &path, [&*shell::read(&path)?], promised)?;
    }
    Ok(format!("{fixtures} fixtures, {runs} runs, {released} released commands"))
}

/// What a script may rely on: standard output and the exit code, but not the messages.
fn promised(output: &Output) -> String {
    let code = output.status.code().filter(|&code| code != 0);
    let exit = code.map(|code| format!("[exit {code}]\n")).unwrap_or_default();
    format!("{}{exit}", String::from_utf8_lossy(&output.stdout))
}

/// Asks the program, so that a new method cannot be forgotten here.
fn methods(programs: &Programs, program: &str) -> Result<Vec<String>> {
    let refusal = shell::printed(&programs.command(program).args(["--method", "?"]).output()?);
    let listed =
        refusal.split_once("[possible values: ").and_then(|(_, rest)| rest.split_once(']'));
    Ok(listed.ok_or(refusal.clone())?.0.split(',').map(|name| name.trim().to_owned()).collect())
}

/// Says whether `method` serves the fixture. It is an error if it does, and the answer is wrong.
fn run_fixture(programs: &Programs, program: &str, input: &Path, method: &str) -> Result<bool> {
    let flags = input.with_extension("args");
    let flags = if flags.exists() { shell::words(&shell::read(&flags)?)? } else { Vec::new() };
    let mut command = programs.command(program);
    command.args(flags).args(["--method", method]).stdin(std::fs::File::open(input)?);
    let output = command.current_dir(input.with_file_name("")).output()?;
    if method != "auto" && is_refusal(&output, method) {
        return Ok(false);
    }
    let what = format!("{} with --method {method}", input.strip_prefix(shell::root())?.display());
    let expected = shell::read(&input.with_extension("out"))?;
    let heading = format!("{what}\n{}", String::from_utf8_lossy(&output.stderr));
    shell::expect_same(heading.trim_end(), &expected, &String::from_utf8_lossy(&output.stdout))?;
    let code = i32::from(expected.lines().any(|line| line == "impossible"));
    if output.status.code() != Some(code) {
        return Err(format!("{what}: {}, expected exit {code}", output.status).into());
    }
    Ok(true)
}

/// A method that cannot serve the rules says so by name, or says that it has too much to try.
fn is_refusal(output: &Output, method: &str) -> bool {
    let message = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(2) => message.starts_with(&format!("error: {method} ")),
        Some(3) => message.contains("out of reach"),
        _ => false,
    }
}
