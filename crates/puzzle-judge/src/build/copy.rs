//! Copies a student's files into a temporary folder, in a form that their tools accept.

use std::cmp::Reverse;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use puzzle_io::{text, units};

use super::java;
use crate::fault::{Fault, Setback};
use crate::language::Language;
use crate::program::{File, Kind, MOST_SOURCE_BYTES, Project};
use crate::run::Folder;

/// Once so much of a student's other files has been copied, the rest is left out.
const MOST_OTHER_BYTES: usize = 32 << 20;

/// Where the copies are.
#[derive(Default)]
pub(super) struct Copies {
    pub(super) main: PathBuf,
    pub(super) helpers: Vec<PathBuf>,
    /// The nearest comes first.
    pub(super) header_folders: Vec<PathBuf>,
    /// The class to run, in Java.
    pub(super) class: String,
}

pub(super) fn project(project: &Project, task: &str, folder: &Folder) -> Result<Copies, Setback> {
    let mut copies = Copies::default();
    let working = folder.place.working();
    let mut others: Vec<&File> =
        project.own_files.iter().filter(|&file| *file != project.main).collect();
    // Sources come first. Java's are all put in the folders of their packages, so there the first of a name counts.
    others.sort_by_cached_key(|file| {
        let is_source = file.is_header() || Language::of(&file.name).is_some();
        Reverse((is_source, project.helpers.contains(file), project.main.nearness(file)))
    });
    let takes_headers = matches!(project.kind, Kind::Source(language) if language.is_c_or_cpp());
    let shared = project.shared_headers.iter().filter(|_| takes_headers);
    let shared = shared.map(|header| (header, folder.place.root().join("shared")));

    let mut copied = 0;
    for (file, top) in others.iter().map(|&file| (file, working.clone())).chain(shared) {
        // One that cannot be copied is left out, so it does harm only if it is needed.
        let Ok(Copy { name, bytes, .. }) = Copy::of(file) else { continue };
        copied += bytes.len();
        let target = top.join(name);
        if copied > MOST_OTHER_BYTES || target.exists() || folder.write(&target, &bytes).is_err() {
            continue;
        }
        if file.is_header() && !copies.header_folders.contains(&target.with_file_name("")) {
            copies.header_folders.push(target.with_file_name(""));
        }
        if project.helpers.contains(file) {
            copies.helpers.push(target);
        }
    }

    let written = if project.kind == Kind::Binary {
        copies.main = working.join(&project.main.name);
        folder.copy_executable(&project.main.path, &copies.main)
    } else {
        let Copy { mut name, bytes, class } = Copy::of(&project.main)?;
        // A file that is named after its student may mean something to a tool: `queue.py` hides a module, and
        // `ann_test.go` is no program.
        let is_only_source = !others.iter().any(|file| Language::of(&file.name).is_some());
        if is_only_source && class.is_empty() && project.kind != Kind::Script {
            name.set_file_name(
                Path::new(task).with_extension(name.extension().unwrap_or_default()),
            );
        }
        copies.main = working.join(name);
        copies.class = class;
        folder.write(&copies.main, &bytes)
    };
    copies.helpers.retain(|helper| *helper != copies.main);
    match written {
        Ok(()) => Ok(copies),
        Err(error) if error.kind() == io::ErrorKind::StorageFull => Err(error.into()),
        Err(error) => {
            Err(Fault::cannot_run(format!("it cannot be copied under its name: {error}")).into())
        }
    }
}

struct Copy {
    name: PathBuf,
    bytes: Vec<u8>,
    class: String,
}

impl Copy {
    fn of(file: &File) -> Result<Self, Fault> {
        let mut copy =
            Self { name: file.name.clone(), bytes: read(&file.path)?, class: String::new() };
        let language = match file.kind() {
            Some(Kind::Source(language)) => language,
            Some(Kind::Script) => {
                copy.bytes = text::decode(&copy.bytes).replace("\r\n", "\n").into_bytes();
                return Ok(copy);
            }
            _ if file.is_header() => Language::C,
            _ => return Ok(copy),
        };
        if needs_utf8(&copy.bytes, language) {
            copy.bytes = text::decode(&copy.bytes).into_owned().into_bytes();
        }
        if copy.bytes.contains(&0) {
            return Err(Fault::compile_error("it is a binary file, and not the text of a program"));
        }
        if language == Language::Java {
            java::Names { file: copy.name, class: copy.class } =
                java::names(&text::decode(&copy.bytes));
        } else if !file.is_header() {
            // Some compilers know only extensions in lower case.
            copy.name.set_extension(file.name.extension().unwrap_or_default().to_ascii_lowercase());
        }
        Ok(copy)
    }
}

/// Few compilers accept a byte-order mark, and most refuse even a comment in another encoding.
fn needs_utf8(source: &[u8], language: Language) -> bool {
    let names_its_encoding = |line: &[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        line.starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
            && !line.contains("utf")
    };
    encoding_rs::Encoding::for_bom(source).is_some()
        || match language {
            Language::C | Language::Cpp | Language::Pascal => false,
            Language::Python => {
                !source.split(|&byte| byte == b'\n').take(2).any(names_its_encoding)
            }
            _ => true,
        }
}

fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        return Err(Fault::cannot_run(format!("it cannot be read: {error}")));
    }
    if bytes.len() as u64 > MOST_SOURCE_BYTES {
        let limit = units::bytes(MOST_SOURCE_BYTES as usize);
        return Err(Fault::compile_error(format!("it is larger than the limit of {limit}")));
    }
    Ok(bytes)
}
