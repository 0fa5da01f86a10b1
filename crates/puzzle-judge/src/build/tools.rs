//! Finds the coach's compilers and interpreters, and the folders that they need.
//!
//! What is on the search path may only be a stand-in of pyenv, rustup or the like. So a tool that can say where it
//! really is gets asked, and its answer is what runs. A stand-in's own time would count against the student.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, absolute};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_io::text;

use crate::excerpt::{one_line, read_output};
use crate::fault::{Fault, Setback};
use crate::messages::cause_of_crash;
use crate::run::{End, Folder, Job, Keeper, entries};

/// What a `#!` line may name outside the system. It is the student's to write, so it must not lay open whatever
/// program it likes.
#[rustfmt::skip]
const INTERPRETERS: [&str; 22] = [
    "python", "pypy", "node", "nodejs", "deno", "bun", "ruby", "perl", "php", "lua", "luajit", "julia", "Rscript",
    "racket", "guile", "tclsh", "java", "sh", "bash", "zsh", "awk", "gawk",
];
/// The parts of an installation that hold no settings and no keys.
const PARTS: [&str; 7] = ["bin", "lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg"];
const TIME_TO_ANSWER: Duration = Duration::from_secs(60);
const LONGEST_ANSWER: u64 = 64 << 10;
const PYTHON_QUESTION: &str = "import sys; print(sys.executable); print(getattr(sys.modules.get('sitecustomize'), '__file__', ''))";

#[derive(Clone)]
pub(super) struct Tool {
    pub(super) program: PathBuf,
    /// What it must be able to read.
    pub(super) places: Vec<PathBuf>,
}

/// The tools that have been asked, by where they were found. An error says what is wrong with one.
#[derive(Default)]
pub(super) struct Tools(Mutex<HashMap<PathBuf, Result<Tool, String>>>);

impl Tools {
    /// The tool of this `name` on the search path, if there is one. It is asked in the `scratch` folder, since the
    /// coach's may be the class's, where a student's file could choose a toolchain.
    pub(super) fn find(&self, name: &OsStr, scratch: &Folder) -> Result<Option<Tool>, Setback> {
        let Some(found) = on_search_path(name) else { return Ok(None) };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&found) {
            known.insert(found.clone(), ask(&found, scratch)?);
        }
        Ok(Some(known[&found].clone().map_err(Fault::cannot_run)?))
    }
}

impl Tool {
    /// The program at `path`, with the installation that it is a part of.
    pub(super) fn at(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let places = [installation(path), installation(&real), vec![real]].concat();
        Self { program: path.to_owned(), places }
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.program.with_file_name("")
    }
}

/// The name of `program`, less any version: `python` for `python3.12`.
pub(super) fn family(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(".exe")
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
        .to_owned()
}

pub(super) fn is_interpreter(program: &Path) -> bool {
    INTERPRETERS.contains(&&*family(program))
}

/// A relative folder such as `.` is passed over, since it may be the class's.
fn on_search_path(name: &OsStr) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let folders =
        env::join_paths(env::split_paths(&folders).filter(|folder| folder.is_absolute())).ok()?;
    which::which_in_global(name, Some(folders)).ok()?.next()
}

/// What stands beside the `bin` or the `shims` that `program` is in. The coach's home is no installation.
fn installation(program: &Path) -> Vec<PathBuf> {
    let Some(folder) = program.parent() else { return Vec::new() };
    let Some(top) = folder.parent() else { return Vec::new() };
    let home = env::home_dir().unwrap_or_default();
    if top == home.join(".local") {
        return vec![top.join("lib")];
    }
    if home.starts_with(top) || !folder.ends_with("bin") && !folder.ends_with("shims") {
        return Vec::new();
    }
    if folder.ends_with("shims") {
        return vec![top.to_owned()];
    }
    // A C compiler may have a folder named after its target, such as `x86_64-conda-linux-gnu`.
    let is_part = |name: &str| PARTS.contains(&name) || name.contains("-linux-");
    entries(top)
        .filter(|entry| is_part(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

/// Asks the tool that was `found` where it is. No student has a say in this, so it is not confined.
fn ask(found: &Path, scratch: &Folder) -> Result<Result<Tool, String>, Setback> {
    let family = family(found);
    let question: &[&str] = match &*family {
        "python" | "pypy" => &["-c", PYTHON_QUESTION],
        "node" | "nodejs" => &["-p", "process.execPath"],
        "rustc" => &["--print", "sysroot"],
        "go" => &["env", "GOROOT"],
        "java" => &["-XshowSettings:properties", "-XX:-UsePerfData", "-version"],
        "javac" => &["-J-XshowSettings:properties", "-J-XX:-UsePerfData", "-version"],
        _ => return Ok(Ok(Tool::at(found))),
    };
    let folder = scratch.folder()?;
    let words =
        [found.as_os_str()].into_iter().chain(question.iter().map(OsStr::new)).map(OsString::from);
    let job = Job::of_tool(words.collect(), &folder.place, TIME_TO_ANSWER);
    let end = Keeper::default().run(&job)?.map(|measured| measured.end);
    let answer =
        text::decode(&read_output(&folder.place.standard_output(), LONGEST_ANSWER)).into_owned();
    if !matches!(end, Ok(End::Finished)) {
        let message = text::clipped(cause_of_crash(&answer).unwrap_or("it says nothing"));
        return Ok(Err(format!(
            "this machine's `{}` does not work: {}",
            found.display(),
            one_line(&message)
        )));
    }
    let mut tool = read_answer(&family, &answer)
        .filter(|tool| tool.program.is_file())
        .unwrap_or_else(|| Tool::at(found));
    tool.places.extend(Tool::at(found).places);
    Ok(Ok(tool))
}

fn read_answer(family: &str, answer: &str) -> Option<Tool> {
    let lines = answer.lines().map(str::trim);
    let java_home = lines.clone().find_map(|line| line.strip_prefix("java.home = "));
    let mut paths =
        java_home.into_iter().chain(lines).map(Path::new).filter(|path| path.is_absolute());
    let first = paths.next()?;
    if first.is_file() {
        let mut tool = Tool::at(first);
        tool.places.extend(paths.filter(|path| path.is_file()).map(Path::to_owned));
        return Some(tool);
    }
    let mut tool =
        Tool::at(&first.join("bin").join(family).with_extension(env::consts::EXE_EXTENSION));
    if family != "rustc" {
        tool.places.push(first.to_owned());
    }
    if java_home.is_some() {
        add_links(first, &mut tool.places);
    }
    Some(tool)
}

/// Debian keeps the settings of Java in `/etc`, with a link to each.
fn add_links(folder: &Path, places: &mut Vec<PathBuf>) {
    for entry in entries(folder) {
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => add_links(&entry.path(), places),
            Ok(kind) if kind.is_symlink() => places
                .extend(entry.path().canonicalize().ok().filter(|real| real.starts_with("/etc"))),
            _ => {}
        }
    }
}

/// A `word` of the coach's `CC` or `CFLAGS` as it works from any folder, and the path that it names, if any.
pub(super) fn located(word: &str) -> (OsString, Option<PathBuf>) {
    for flag in ["", "-I", "-L", "-B", "--sysroot="] {
        if let Some(path) = word.strip_prefix(flag).map(Path::new).filter(|path| path.exists())
            && let Ok(path) = absolute(path)
        {
            return ([flag.as_ref(), path.as_os_str()].into_iter().collect(), Some(path));
        }
    }
    (word.into(), None)
}
