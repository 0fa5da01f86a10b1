//! An argument that is no class: a file, or a command in quotes.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use puzzle_io::{Failure, text};

use crate::language::Language;
use crate::program::{File, Kind, Program, Project};
use crate::run::entries;

/// If a file can start by itself, it does, whatever its extension.
pub(super) fn program(argument: &OsStr, task: &str) -> Result<Program, Failure> {
    let path = Path::new(argument);
    if !path.is_file() {
        return match path.metadata() {
            Err(error) if path.is_symlink() => {
                Ok(Program::Unfit(format!("it is a link that loops, or leads nowhere: {error}")))
            }
            _ => of_words(argument, task),
        };
    }
    text::protect(path);
    let main = File::at(path);
    let Some(kind) = main.kind().filter(|_| !main.starts_by_itself()) else {
        return Ok(Program::Command(vec![absolute(path)]));
    };
    // The files beside a source that is named after its student are the classmates'.
    let is_named_after_task = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(task));
    let is_companion = |file: &File| {
        is_named_after_task && Language::of(&file.name).map(Kind::Source) == Some(kind)
    };
    let beside = entries(&path.with_file_name("."))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let beside = beside.map(|entry| File::at(&path.with_file_name(entry.file_name())));
    let (headers, own_files): (Vec<File>, _) =
        beside.filter(|file| file.is_header() || is_companion(file)).partition(File::is_header);
    for file in headers.iter().chain(&own_files) {
        text::protect(&file.path);
    }
    Ok(Program::Project(Project {
        main,
        kind,
        helpers: Vec::new(),
        own_files: own_files.into(),
        shared_headers: headers.into(),
    }))
}

/// The words of a `command`. No output of this run may replace a file that they name.
///
/// Words that name files are made absolute, since the program runs in another folder. The judge's
/// two files, which are named after `task`, are that folder's own.
pub(super) fn of_words(command: &OsStr, task: &str) -> Result<Program, Failure> {
    let command = command.to_string_lossy();
    let words = split(&command).unwrap_or_default();
    let Some((name, arguments)) = words.split_first() else {
        return Err(Failure::Invalid(format!(
            "{} is no command: it is empty, or a quote is not closed",
            text::quoted(&command)
        )));
    };

    protect_program(name);
    let program = if Path::new(name).is_file() { absolute(name) } else { name.into() };
    let mut located = vec![program];
    for argument in arguments {
        let is_judges_file = matches!(argument.strip_prefix(task), Some(".in" | ".out"));
        if is_judges_file {
            located.push(argument.into());
            continue;
        }
        protect_argument(argument);
        let exists = Path::new(argument).exists();
        located.push(if exists { absolute(argument) } else { argument.into() });
    }
    Ok(Program::Command(located))
}

/// Whether `program` is a command whose first word is neither a file nor on the search path.
pub(super) fn is_missing(program: &Program) -> bool {
    let Program::Command(words) = program else { return false };
    !Path::new(&words[0]).is_file() && which::which(&words[0]).is_err()
}

/// Splits as a shell does; `None` if a quote is not closed.
pub(crate) fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(command) } else { shlex::split(command) }
}

/// Where paths have backslashes, those escape nothing.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it can stand in for the backslash.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn absolute(path: impl AsRef<Path>) -> OsString {
    let path = path.as_ref();
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).into()
}

/// A program is in the working folder, or anywhere on the search path.
fn protect_program(name: &str) {
    text::protect(Path::new(name));
    for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()) {
        text::protect(&folder.join(name));
    }
}

/// An argument may hold a path among other things: `--script=FILE`, or a command for `sh -c`.
fn protect_argument(argument: &str) {
    text::protect(Path::new(argument));
    for part in argument.split(|c: char| c.is_whitespace() || "=<>|;&'\"".contains(c)) {
        text::protect(Path::new(part));
    }
}

#[cfg(test)]
mod tests {
    use super::split_keeping_backslashes;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let command = r#"python class\ann.py "C:\My class\" '\\server\bo.py'"#;
        let words = ["python", r"class\ann.py", r"C:\My class\", r"\\server\bo.py"];
        assert_eq!(split_keeping_backslashes(command).unwrap(), words);
    }

    #[test]
    #[cfg(unix)]
    fn elsewhere_a_backslash_escapes() {
        assert_eq!(super::split(r"sh ann\ k.sh").unwrap(), ["sh", "ann k.sh"]);
    }
}
