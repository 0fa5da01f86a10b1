//! All that one student has handed in, with its archives opened. No link is followed, since it may lead to a
//! classmate's work or to the coach's.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_io::{text, units};

use super::archive::{Archive, Room};
use super::downloads::{self, Download};
use super::names::name_of;
use super::programs;
use super::strays::{is_passed_over, is_virtual_environment};
use super::student::Offer;
use crate::excerpt::one_line;
use crate::language::Language;
use crate::program::{File, Program, Project, has_extension};
use crate::run::Folder;

/// A student may hand in this many files and folders, their own folder included.
const MOST_ENTRIES: usize = 10_000;
/// A student's archive may hold an archive that holds one more.
const MOST_ARCHIVES_DEEP: usize = 3;
/// A message names at most this many of a student's files.
const MOST_NAMED: usize = 5;

pub(super) struct Work<'a> {
    scratch: &'a Folder,
    room: Room,
    entries: usize,
    files: Vec<File>,
    links: Vec<PathBuf>,
    /// What could not be opened, and why.
    spoiled: Vec<(File, String)>,
}

pub(super) fn is_archive(name: &Path) -> bool {
    has_extension(name, &["zip"])
}

impl<'a> Work<'a> {
    pub(super) fn new(scratch: &'a Folder) -> Self {
        Self {
            scratch,
            room: Room::OF_STUDENT,
            entries: 0,
            files: Vec::new(),
            links: Vec::new(),
            spoiled: Vec::new(),
        }
    }

    /// Adds a file, a folder or an archive.
    pub(super) fn add(&mut self, entry: File) {
        if let Err(cause) = self.add_within(&entry, 0) {
            self.spoil(entry, cause);
        }
    }

    pub(super) fn spoil(&mut self, entry: File, cause: String) {
        self.spoiled.push((entry, cause));
    }

    /// Adds an `entry` that is inside so many `archives`.
    fn add_within(&mut self, entry: &File, archives: usize) -> Result<(), String> {
        self.entries += 1;
        if self.entries > MOST_ENTRIES {
            self.files.clear();
            return Err(format!(
                "it holds more than the limit of {} files and folders",
                units::count(MOST_ENTRIES as u64)
            ));
        }
        let found = entry.path.symlink_metadata().map_err(cannot_read)?;
        if found.is_symlink() {
            self.links.push(entry.shown.file_name().unwrap_or_default().into());
        } else if found.is_dir() {
            self.add_folder(entry, archives)?;
        } else if found.is_file() {
            text::protect(&entry.path);
            if !is_archive(&entry.name) {
                self.files.push(entry.clone());
                return Ok(());
            }
            match self.unpack(entry, archives) {
                Ok(opened) => self.add_folder(&opened, archives + 1)?,
                Err(cause) => self.spoil(entry.clone(), cause),
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &File, archives: usize) -> Result<(), String> {
        let mut entries = Vec::new();
        for entry in folder.path.read_dir().map_err(cannot_read)? {
            // With the folder itself, that is past the limit already.
            if entries.len() == MOST_ENTRIES {
                break;
            }
            let name = entry.map_err(cannot_read)?.file_name();
            let path = folder.path.join(&name);
            if !is_passed_over(&name) && !is_virtual_environment(&path) {
                let shown = folder.shown.join(&name);
                entries.push(File { path, name: folder.name.join(&name), shown });
            }
        }
        // As one student's work, the class would share its files and a letter.
        if are_of_class(&entries) {
            let cause = "it is the download of a whole class: give it to judge as an argument";
            self.spoil(folder.clone(), cause.to_owned());
            return Ok(());
        }
        entries.sort_by(|entry, other| entry.name.cmp(&other.name));
        entries.iter().try_for_each(|entry| self.add_within(entry, archives))
    }

    /// The folder that an `archive` becomes.
    fn unpack(&mut self, archive: &File, archives: usize) -> Result<File, String> {
        if archives == MOST_ARCHIVES_DEEP {
            return Err(format!("archives are nested more than {MOST_ARCHIVES_DEEP} deep"));
        }
        let mut zip = Archive::open(&archive.path)?;
        let path = self.scratch.lasting_folder().map_err(cannot_read)?;
        let indexes: Vec<usize> = (0..zip.names.len()).collect();
        zip.unpack(&indexes, self.scratch, &path, &mut self.room, None)?;
        Ok(File { path, ..archive.clone() })
    }

    /// Each program, and each thing that could not be opened. With nothing to choose from, it is given as the `whole`.
    pub(super) fn offers(self, whole: &Path, shared_headers: &Arc<[File]>) -> Vec<Offer> {
        let own_files: Arc<[File]> = self.files.into();
        let found = match programs::among(&own_files) {
            Ok(found) if found.is_empty() && self.spoiled.is_empty() => {
                Err(no_program(&own_files, &self.links))
            }
            found => found,
        };
        let found = match found {
            Ok(found) => found,
            Err(cause) => {
                return vec![Offer {
                    given_as: name_of(whole),
                    which: None,
                    program: Program::Unfit(cause),
                }];
            }
        };
        let mut programs = Vec::new();
        for programs::Found { main, kind, helpers } in found {
            let own_files = Arc::clone(&own_files);
            let shared_headers = Arc::clone(shared_headers);
            programs.push((
                main.clone(),
                Program::Project(Project { main, kind, helpers, own_files, shared_headers }),
            ));
        }
        programs
            .extend(self.spoiled.into_iter().map(|(file, cause)| (file, Program::Unfit(cause))));

        let are_several = programs.len() > 1;
        let had_choice = are_several
            || own_files.iter().filter(|file| Language::of(&file.name).is_some()).count() > 1;
        let offer = |(file, program): (File, Program)| {
            let is_in_whole = file.shown.starts_with(whole);
            let given_as = name_of(if had_choice || !is_in_whole { &file.shown } else { whole });
            Offer { given_as, which: are_several.then(|| name_of(&file.name)), program }
        };
        programs.into_iter().map(offer).collect()
    }
}

/// Whether a school's site has named most of the code among `entries`, and for several students. Data has no say,
/// since a name such as `case_1_2_in.txt` looks like one of Canvas's.
fn are_of_class(entries: &[File]) -> bool {
    let mut code = Vec::new();
    for entry in entries {
        let is_folder = entry.is_folder();
        if is_folder || is_archive(&entry.name) || Language::of(&entry.name).is_some() {
            code.push((name_of(entry.name.file_name().unwrap_or_default()), is_folder));
        }
    }
    let named: Vec<Download> = downloads::read(&code, false).into_iter().flatten().collect();
    let students: HashSet<_> = named.iter().map(|entry| (&entry.student, &entry.id)).collect();
    students.len() > 1 && 2 * named.len() > code.len()
}

fn cannot_read(error: std::io::Error) -> String {
    format!("it cannot be read: {error}")
}

/// Why `files` and `links` are not marked.
fn no_program(files: &[File], links: &[PathBuf]) -> String {
    let list = |names: Vec<&PathBuf>| {
        let names: Vec<String> = names.into_iter().map(|name| one_line(&name_of(name))).collect();
        units::list_at_most(&names, MOST_NAMED)
    };
    let mut cause = format!("there is no executable, and no source in {}", Language::names());
    if !files.is_empty() {
        cause += &format!(", but only {}", list(files.iter().map(|file| &file.name).collect()));
    }
    if files.iter().any(|file| Language::of(&file.name.with_extension("")).is_some()) {
        cause += ". The name of a source must end in its language's extension";
    }
    if files
        .iter()
        .any(|file| has_extension(&file.name, &["rar", "7z", "tar", "gz", "tgz", "xz", "bz2"]))
    {
        cause += ". The only archives that are opened are zips";
    }
    if !links.is_empty() {
        cause += &format!(". A link is not followed: {}", list(links.iter().collect()));
    }
    cause
}
