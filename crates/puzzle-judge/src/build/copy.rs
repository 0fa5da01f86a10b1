//! Copies a student's files into a temporary folder, in a form that their tools accept.

use std::env::consts::EXE_EXTENSION;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::java;
use super::language::Language;
use super::recipe::Blanks;
use crate::fault::{Fault, Setback};
use crate::roll::Source;
use crate::run::Folder;
use puzzle_io::text;
use puzzle_io::units;

/// Far more than contests allow, and little enough for every thread to hold a source at once.
const MOST_SOURCE_BYTES: u64 = 1 << 20;

/// Copies a source and its companions, and says where things are.
pub(super) fn source(source: &Source, task: &str, folder: &Folder) -> Result<Blanks, Setback> {
    let bytes = read_in(&source.path, source.language)?;
    let names = if source.language.has_classes {
        java::names(&text::decode(&bytes))
    } else {
        java::Names { file: file_name(&source.path, task), class: String::new() }
    };
    let copy = folder.place.working().join(names.file);
    match folder.write(&copy, &bytes) {
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
            return Err(Fault::compile_error("its class or package has too long a name").into());
        }
        written => written?,
    }
    companions(source, &copy, folder);
    Ok(Blanks {
        origin: source.path.with_file_name("."),
        folder: folder.place.working(),
        program: folder.place.root().join(task).with_extension(EXE_EXTENSION),
        source: copy,
        class: names.class,
    })
}

/// Copies the companions of `source` around its `copy`. One that cannot be copied is left out,
/// so it does harm only if it is imported.
fn companions(source: &Source, copy: &Path, folder: &Folder) {
    for companion in &source.companions {
        let Ok(bytes) = read_in(&source.path.with_file_name(companion), source.language) else {
            continue;
        };
        let target = copy.with_file_name(companion);
        if target != copy {
            let _ = folder.write(&target, &bytes);
        }
    }
}

/// Copies the script at `path`, with the line ends of Unix, and says where the copy is.
pub(super) fn script(path: &Path, folder: &Folder) -> Result<PathBuf, Setback> {
    let bytes = read_source(path)?;
    let script = text::decode(&bytes).replace("\r\n", "\n");
    let copy = folder.place.working().join(path.file_name().unwrap_or_default());
    folder.write(&copy, script.as_bytes())?;
    Ok(copy)
}

/// The bytes of a source in `language`.
fn read_in(path: &Path, language: &Language) -> Result<Vec<u8>, Fault> {
    let bytes = read_source(path)?;
    // Unlike a C compiler, javac refuses a comment in another encoding.
    if language.has_classes {
        return Ok(text::decode(&bytes).into_owned().into_bytes());
    }
    Ok(bytes)
}

/// The bytes of a source. If it has a byte-order mark, which few compilers accept, they are UTF-8 without it.
fn read_source(path: &Path) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        return Err(Fault::cannot_run(format!("it cannot be read: {error}")));
    }
    if bytes.len() as u64 > MOST_SOURCE_BYTES {
        let limit = units::bytes(MOST_SOURCE_BYTES as usize);
        return Err(Fault::compile_error(format!("it is larger than the limit of {limit}")));
    }
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        bytes = text::decode(&bytes).into_owned().into_bytes();
    }
    if bytes.contains(&0) {
        return Err(Fault::compile_error("it is a binary file, and not the text of a program"));
    }
    Ok(bytes)
}

/// A copy is named after the task, since the student's own name may mean something to a tool:
/// `queue.py` hides a module, and `ann_test.go` is no program. Some compilers know only extensions
/// in lower case.
fn file_name(path: &Path, task: &str) -> PathBuf {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    Path::new(task).with_extension(extension)
}
