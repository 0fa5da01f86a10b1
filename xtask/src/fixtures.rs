//! Runs every fixture through the real program, with every method that serves it.

use std::path::{Path, PathBuf};
use std::process::Output;

use crate::Result;
use crate::shell::{self, PROGRAMS, Programs};

pub(crate) fn run(programs: &Programs) -> Result<String> {
    let mut fixtures = 0;
    let mut runs = 0;
    for program in PROGRAMS {
        let inputs = inputs_of(program)?;
        fixtures += inputs.len();
        for method in methods(programs, program)? {
            runs += run_method(programs, program, &inputs, &method)?;
        }
    }
    Ok(format!("{fixtures} fixtures, {runs} runs"))
}

/// The program's `.in` files. It is an error if there are none, or an `.out` or `.args` file lacks its own.
fn inputs_of(program: &str) -> Result<Vec<PathBuf>> {
    let folder = shell::root().join("fixtures").join(program);
    let mut inputs = Vec::new();
    for path in shell::files(&folder)? {
        let extension = path.extension().unwrap_or_default();
        let needs_input = extension == "out" || extension == "args";
        if needs_input && !path.with_extension("in").exists() {
            return Err(format!("{} has no .in file", path.display()).into());
        }
        if extension == "in" {
            inputs.push(path);
        }
    }
    if inputs.is_empty() {
        return Err(format!("no fixtures in {}", folder.display()).into());
    }
    Ok(inputs)
}

/// Asks the program, so that a new method cannot be forgotten here. It lists them when it refuses one.
fn methods(programs: &Programs, program: &str) -> Result<Vec<String>> {
    let refusal = shell::printed(&programs.command(program).args(["--method", "?"]).output()?);
    let Some(names) = possible_values(&refusal) else { return Err(refusal.into()) };
    Ok(names.split(',').map(|name| name.trim().to_owned()).collect())
}

fn possible_values(refusal: &str) -> Option<&str> {
    let (_, rest) = refusal.split_once("[possible values: ")?;
    let (values, _) = rest.split_once(']')?;
    Some(values)
}

/// Returns how many of the `inputs` the `method` serves. It is an error if it serves none.
fn run_method(
    programs: &Programs,
    program: &str,
    inputs: &[PathBuf],
    method: &str,
) -> Result<usize> {
    let mut served = 0;
    for input in inputs {
        if run_fixture(programs, program, input, method)? {
            served += 1;
        }
    }
    if served == 0 {
        return Err(format!("no fixture is served by {program} --method {method}").into());
    }
    Ok(served)
}

/// Says whether `method` serves the fixture. It is an error if it does, and the answer is wrong.
fn run_fixture(programs: &Programs, program: &str, input: &Path, method: &str) -> Result<bool> {
    let flags = input.with_extension("args");
    let flags = if flags.exists() { shell::words(&shell::read(&flags)?)? } else { Vec::new() };
    let mut command = programs.command(program);
    command.args(flags).args(["--method", method]).stdin(std::fs::File::open(input)?);
    let output = command.current_dir(input.with_file_name("")).output()?;
    let what = format!("{} with --method {method}", input.strip_prefix(shell::root())?.display());
    // The fixture is solved by `auto`, so with another method these codes can only be about that method.
    if method != "auto" && matches!(output.status.code(), Some(2 | 3)) {
        require_reason(&output, method, &what)?;
        return Ok(false);
    }
    let expected = shell::read(&input.with_extension("out"))?;
    let heading = format!("{what}\n{}", String::from_utf8_lossy(&output.stderr));
    shell::expect_same(heading.trim_end(), &expected, &String::from_utf8_lossy(&output.stdout))?;
    let has_impossible = expected.lines().any(|line| line == "impossible");
    let code = if has_impossible { 1 } else { 0 };
    if output.status.code() != Some(code) {
        return Err(format!("{what}: {}, expected exit {code}", output.status).into());
    }
    Ok(true)
}

/// A method that cannot serve the rules must say so by name, or say that it has too much to try.
fn require_reason(output: &Output, method: &str, what: &str) -> Result<()> {
    let message = String::from_utf8_lossy(&output.stderr);
    // In a batch, the case comes between `error:` and the method.
    if message.contains(&format!(": {method} ")) || message.contains("out of reach") {
        return Ok(());
    }
    Err(format!("{what}: {message}").into())
}
