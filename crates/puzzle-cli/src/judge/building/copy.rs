//! Copies a student's files into a temporary folder, in a form that their tools accept.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::java;
use super::language::Language;
use super::recipe::Blanks;
use crate::judge::fault::{Fault, Setback};
use crate::judge::running::Folder;
use crate::reading::text;
use crate::run::units;

/// Far more than contests allow, and little enough for every thread to hold a source at once.
const MOST_SOURCE_BYTES: u64 = 1 << 20;
/// The longest name that is kept for a copy. Compilers add to it, and few systems allow more than 255 bytes.
const MOST_NAME_BYTES: usize = 100;

/// Copies the source at `path`, and says where things are.
pub(super) fn source(
    path: &Path,
    language: &Language,
    task: &str,
    folder: &Folder,
) -> Result<Blanks, Setback> {
    let mut bytes = read_source(path)?;
    let mut file = file_name(path, task);
    let mut class = String::new();
    if language.has_classes() {
        // Unlike a C compiler, javac refuses a comment in another encoding.
        let source = text::decode(&bytes).into_owned();
        java::Names { file, class } = java::names(&source);
        bytes = source.into_bytes();
    }

    let source = folder.place.working().join(file);
    match folder.write(&source, &bytes) {
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
            return Err(Fault::compile_error("its class or package has too long a name").into());
        }
        written => written?,
    }
    Ok(Blanks {
        origin: path.with_file_name("."),
        folder: folder.place.working(),
        program: source.with_extension(std::env::consts::EXE_EXTENSION),
        source,
        class,
    })
}

/// Copies the files at `paths` beside the copy of their `source`. One that is not fit to be a source is
/// left out, so it does harm only if it is imported.
pub(super) fn companions(paths: &[PathBuf], source: &Path, folder: &Folder) -> io::Result<()> {
    for path in paths {
        let copy = source.with_file_name(path.file_name().unwrap_or_default());
        if !copy.exists()
            && let Ok(bytes) = read_source(path)
        {
            folder.write(&copy, &bytes)?;
        }
    }
    Ok(())
}

/// Copies the script at `path`, with the line ends of Unix, and says where the copy is.
pub(super) fn script(path: &Path, folder: &Folder) -> Result<PathBuf, Setback> {
    let bytes = read_source(path)?;
    let script = text::decode(&bytes).replace("\r\n", "\n");
    let copy = folder.place.working().join(path.file_name().unwrap_or_default());
    folder.write(&copy, script.as_bytes())?;
    Ok(copy)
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

/// The name of a copy. It is the student's own if every compiler takes that, so that messages name a
/// file that the student knows. The extension is in lower case, which is all that some compilers know.
fn file_name(path: &Path, task: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_plain = stem.len() <= MOST_NAME_BYTES
        && stem.starts_with(|c: char| c.is_ascii_alphabetic())
        && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let stem = if is_plain { &stem } else { task };
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    Path::new(stem).with_extension(extension)
}
