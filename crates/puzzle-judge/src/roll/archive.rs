//! Opens a zip, within limits and with no path that leads out of it.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use puzzle_io::units;
use zip::ZipArchive;

use super::names;
use super::strays::is_passed_over;
use crate::excerpt::one_line;
use crate::language::Language;
use crate::run::Folder;

/// The list of an archive's files is held in memory. This much of it names some 200,000.
const MOST_LIST_BYTES: u64 = 32 << 20;
/// No project is deeper, and each level would cost a folder.
const MOST_FOLDERS: usize = 32;

/// How much more may be taken out of archives.
#[derive(Clone, Copy)]
pub(super) struct Room {
    bytes: u64,
    files: usize,
}

impl Room {
    pub(super) const OF_STUDENT: Self = Self { bytes: 256 << 20, files: 20_000 };
    pub(super) const OF_CLASS: Self = Self { bytes: 8 << 30, files: usize::MAX };

    fn take(&mut self, bytes: u64, files: usize, limit: Self) -> Result<(), String> {
        let too_large = || {
            format!(
                "once opened, it is larger than the limit of {}",
                units::bytes(limit.bytes as usize)
            )
        };
        let too_many = || {
            format!("it holds more than the limit of {} files", units::count(limit.files as u64))
        };
        let left = self.bytes.checked_sub(bytes).ok_or_else(too_large)?;
        self.files = self.files.checked_sub(files).ok_or_else(too_many)?;
        self.bytes = left;
        Ok(())
    }
}

pub(super) struct Archive {
    zip: ZipArchive<Metered>,
    /// The name of each entry, with `/` between its parts.
    pub(super) names: Vec<String>,
}

impl Archive {
    /// Every error here says why a student cannot be marked.
    pub(super) fn open(path: &Path) -> Result<Self, String> {
        let file = File::open(path).map_err(|error| format!("it cannot be read: {error}"))?;
        let allowance = Rc::new(Cell::new(MOST_LIST_BYTES));
        let zip = ZipArchive::new(Metered {
            file: BufReader::new(file),
            allowance: Rc::clone(&allowance),
        });
        if allowance.replace(u64::MAX) == 0 {
            return Err(
                "the archive is corrupt, or its list of files is longer than the limit of 32 MiB"
                    .to_owned(),
            );
        }
        let zip = zip.map_err(corrupt)?;
        // Windows may write backslashes.
        let name = |raw: &[u8]| names::of_bytes(raw).replace('\\', "/");
        Ok(Self { names: zip.file_names_raw().map(name).collect(), zip })
    }

    /// Writes the entries at these `indexes` below the `target` in the `scratch` folder. Nothing is written unless they
    /// fit the room of their `student`, and that of the `class`.
    pub(super) fn unpack(
        &mut self,
        indexes: &[usize],
        scratch: &Folder,
        target: &Path,
        student: &mut Room,
        class: Option<&mut Room>,
    ) -> Result<(), String> {
        // A class's own folder and its entries have been chosen already.
        let kept_parts = if class.is_some() { 2 } else { 0 };
        let mut bytes: u64 = 0;
        let mut files = Vec::new();
        for &index in indexes {
            let name = &self.names[index];
            let outside = || format!("the archive names a path outside itself: {}", one_line(name));
            let path = inside(name).ok_or_else(outside)?;
            if path.iter().skip(kept_parts).any(is_passed_over) {
                continue;
            }
            let entry = self.zip.by_index_raw(index).map_err(corrupt)?;
            if entry.encrypted() {
                return Err("the archive is locked by a password".to_owned());
            }
            bytes = bytes.saturating_add(entry.size());
            files.push((index, path));
        }
        if files.iter().any(|(_, path)| folders_above(path) > MOST_FOLDERS) {
            return Err(format!(
                "the archive has folders that are nested more than {MOST_FOLDERS} deep"
            ));
        }
        student.take(bytes, files.len(), Room::OF_STUDENT)?;
        class.map_or(Ok(()), |room| room.take(bytes, files.len(), Room::OF_CLASS))?;
        files.iter().try_for_each(|(index, path)| self.write(*index, scratch, &target.join(path)))
    }

    /// A link becomes a plain file that holds the name of its target.
    fn write(&mut self, index: usize, scratch: &Folder, path: &Path) -> Result<(), String> {
        let failed =
            |error: io::Error| format!("the archive is corrupt, or cannot be opened here: {error}");
        if self.names[index].ends_with('/') {
            return scratch.make_folder(path).map_err(failed);
        }
        let entry = self.zip.by_index(index).map_err(corrupt)?;
        let size = entry.size();
        let mut file = match scratch.create(path) {
            // No program could have opened a file with so long a name.
            Err(error)
                if error.kind() == io::ErrorKind::InvalidFilename
                    && Language::of(path).is_none() =>
            {
                return Ok(());
            }
            file => file.map_err(failed)?,
        };
        // One byte more shows that the size was a lie.
        if io::copy(&mut entry.take(size + 1), &mut file).map_err(failed)? != size {
            return Err(corrupt("a file is not of the size that it claims"));
        }
        Ok(())
    }
}

/// The path that `name` is, unless it could lead out of a folder.
pub(super) fn inside(name: &str) -> Option<PathBuf> {
    // Some archives list their own top.
    let name = if name == "/" { "" } else { name };
    let has_drive = name.get(1..3) == Some(":/");
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    let is_inside = !has_drive && parts.clone().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then(|| parts.collect())
}

fn corrupt(cause: impl std::fmt::Display) -> String {
    format!("the archive is corrupt, or of a kind that cannot be opened: {cause}")
}

/// A file that seems to end once so many bytes have been read.
struct Metered {
    file: BufReader<File>,
    allowance: Rc<Cell<u64>>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&mut self.file).take(self.allowance.get()).read(buffer)?;
        self.allowance.set(self.allowance.get() - length as u64);
        Ok(length)
    }
}

impl Seek for Metered {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}

fn folders_above(path: &Path) -> usize {
    path.components().skip(1).count()
}
