//! A class's folder or zip. Each entry is one student's, unless it is a stray.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_io::{Failure, text};

use super::archive::{self, Archive, Room};
use super::downloads::{self, Download};
use super::names::name_of;
use super::strays::{has_only_letters, is_coachs_file, is_hidden_entry, is_readme};
use super::student::Student;
use super::work::Work;
use crate::language::Language;
use crate::order::name_parts;
use crate::program::{File, has_extension};
use crate::report::is_letter;
use crate::run::{Folder, entries};

/// What the flags say of the entries of a class.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) task: &'a str,
    pub(crate) tests: Option<&'a Path>,
    pub(crate) letters: Option<&'a Path>,
    /// Where archives are opened.
    pub(crate) scratch: &'a Folder,
}

/// A file or a folder at the top of a class.
struct Entry {
    file: File,
    /// Why it could not be taken out of the class's archive.
    flaw: Option<String>,
}

/// The students of the class at `path` in order of name, or why there are none.
pub(super) fn read(
    path: &Path,
    setting: Setting<'_>,
) -> Result<Result<Vec<Student>, String>, Failure> {
    if is_same(setting.letters, path) {
        return Err(no_place_for_letters(path, "the class's folder"));
    }
    text::protect(path);
    let entries = if path.is_dir() {
        entries_of_folder(path)
    } else {
        entries_of_archive(path, setting.scratch)
    };
    let entries = match entries {
        Ok(entries) => entries,
        Err(cause) => return Ok(Err(cause)),
    };
    let names: Vec<(String, bool)> =
        entries.iter().map(|entry| (name_of(&entry.file.name), entry.is_folder())).collect();

    let mut headers = Vec::new();
    let mut students = Vec::new();
    let mut downloaded: BTreeMap<(String, String), Vec<(Entry, Download)>> = BTreeMap::new();
    for (entry, download) in entries.into_iter().zip(downloads::read(&names, path.is_file())) {
        if let Some(download) = download {
            downloaded
                .entry((download.student.clone(), download.id.clone()))
                .or_default()
                .push((entry, download));
        } else if entry.is_file() && entry.file.is_header() {
            headers.push(entry.file);
        } else if !is_stray(&entry, path, setting)? {
            students.push(entry);
        }
    }

    let headers: Arc<[File]> = headers.into();
    let mut class: Vec<Student> =
        students.into_iter().map(|entry| entry.student(&headers, setting.scratch)).collect();
    class.extend(
        downloaded
            .into_values()
            .map(|entries| student_of_download(entries, &headers, setting.scratch)),
    );
    class.sort_by_cached_key(|student| {
        (name_parts(student.names[0].to_lowercase().as_ref()), student.names.clone())
    });
    Ok(if class.is_empty() { Err("it holds no student's work".to_owned()) } else { Ok(class) })
}

fn entries_of_folder(folder: &Path) -> Result<Vec<Entry>, String> {
    let listed = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let listed = listed.map_err(|error| format!("it cannot be read: {error}"))?;
    let visible = listed.iter().filter(|entry| !is_hidden_entry(&entry.file_name()));
    Ok(visible.map(|entry| Entry { file: File::at(&entry.path()), flaw: None }).collect())
}

/// Each entry is taken out by itself, so that a flaw in one costs no other.
fn entries_of_archive(path: &Path, scratch: &Folder) -> Result<Vec<Entry>, String> {
    let mut archive = Archive::open(path)?;
    let top = top_folder(&archive.names).unwrap_or_default();
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, name) in archive.names.iter().enumerate() {
        let first = match archive::inside(name) {
            Some(path) => {
                path.strip_prefix(&top).ok().and_then(|below| below.iter().next()).map(name_of)
            }
            None => Some(owner_of_outside(name, &top).to_owned()),
        };
        if let Some(first) =
            first.filter(|first| !is_hidden_entry(first.as_ref()) || first.contains('/'))
        {
            groups.entry(first).or_default().push(index);
        }
    }

    let target =
        scratch.lasting_folder().map_err(|error| format!("it cannot be opened here: {error}"))?;
    let mut room_of_class = Room::OF_CLASS;
    let mut entries = Vec::new();
    for (name, indexes) in groups {
        let mut room = Room::OF_STUDENT;
        let flaw =
            archive.unpack(&indexes, scratch, &target, &mut room, Some(&mut room_of_class)).err();
        let shown = PathBuf::from(format!("{}/{top}{name}", name_of(path)));
        let own_name = Path::new(&name).file_name().unwrap_or(OsStr::new(&name)).into();
        entries.push(Entry {
            file: File { path: target.join(&top).join(&name), name: own_name, shown },
            flaw,
        });
    }
    Ok(entries)
}

/// The student's folder that a `name` leads out of the archive from, or else all of the name.
fn owner_of_outside<'a>(name: &'a str, top: &str) -> &'a str {
    let first = name.strip_prefix(top).unwrap_or(name).split('/').next().unwrap_or_default();
    if first.is_empty() || first.starts_with('.') { name } else { first }
}

/// The one folder that has all the `names` in it, with its `/`. One of Moodle's is a student, in a class of one.
fn top_folder(names: &[String]) -> Option<String> {
    let paths = names.iter().filter_map(|name| Some((archive::inside(name)?, name.ends_with('/'))));
    let mut tops = HashSet::new();
    for (path, is_folder) in paths {
        let Some(first) = path
            .iter()
            .next()
            .filter(|first| !is_hidden_entry(first) && !is_readme(first.as_ref()))
        else {
            continue;
        };
        if !is_folder && first == path {
            return None;
        }
        tops.insert(name_of(first));
    }
    let [top] = Vec::from_iter(tops).try_into().ok()?;
    (!downloads::is_of_moodle(&top)).then(|| top + "/")
}

/// Whether an `entry` of the `class` is the coach's own.
fn is_stray(entry: &Entry, class: &Path, setting: Setting<'_>) -> Result<bool, Failure> {
    let path = &entry.file.path;
    if entry.is_file() {
        let is_beside_test = |test: &Path| is_same(Some(&path.with_extension("in")), test);
        let is_of_tests =
            is_same(setting.tests, class) || setting.tests.is_some_and(is_beside_test);
        let is_test = is_same(setting.tests, path)
            || is_of_tests && has_extension(path, &["in", "out", "ans"]);
        return Ok(is_test || is_coachs_file(&entry.file));
    }
    if !entry.is_folder() {
        return Ok(false);
    }
    let is_for_letters = is_same(setting.letters, path);
    if has_only_letters(path) {
        // A student may have handed in one letter by mistake.
        return Ok(
            is_for_letters || entries(path).filter(|entry| is_letter(&entry.path())).count() > 1
        );
    }
    if is_for_letters {
        return Err(no_place_for_letters(path, "a student's folder"));
    }
    Ok(is_same(setting.tests, path))
}

impl Entry {
    fn is_file(&self) -> bool {
        self.flaw.is_none() && self.file.path.symlink_metadata().is_ok_and(|found| found.is_file())
    }

    fn is_folder(&self) -> bool {
        self.flaw.is_none() && self.file.is_folder()
    }

    fn student(self, headers: &Arc<[File]>, scratch: &Folder) -> Student {
        let File { name, shown, .. } = self.file.clone();
        // A folder has no extension, even if it is called `j.smith`. `cy.py.txt` has two.
        let mut stem = if self.is_folder() { name.clone() } else { name.with_extension("") };
        if !self.is_folder()
            && (Language::of(&stem).is_some() || has_extension(&stem, &["tar"]))
            && Language::of(&name).is_none()
        {
            stem.set_extension("");
        }
        let own_name = if self.is_folder() { PathBuf::new() } else { name.clone() };
        let mut work = Work::new(scratch);
        self.add_to(&mut work, own_name);
        Student {
            names: [&stem, &name, &shown].map(name_of).into(),
            programs: work.offers(&shown, headers),
        }
    }

    fn add_to(self, work: &mut Work<'_>, name: PathBuf) {
        let file = File { name, ..self.file };
        match self.flaw {
            Some(flaw) => work.spoil(file, flaw),
            None => work.add(file),
        }
    }
}

/// The student whose `entries` a site has named.
fn student_of_download(
    mut entries: Vec<(Entry, Download)>,
    headers: &Arc<[File]>,
    scratch: &Folder,
) -> Student {
    // Of two tries at one file, the later gets the name that the others import. Receipts come last.
    entries.sort_by_cached_key(|(entry, download)| {
        (download.name.is_none(), std::cmp::Reverse(name_parts(entry.file.name.as_os_str())))
    });
    let (first, download) = &entries[0];
    let whole = first.file.shown.clone();
    let Download { student, id, .. } = download;
    let name = if student.is_empty() { id } else { student };
    let names = vec![name.clone(), format!("{student}_{id}"), name_of(&whole)];

    let mut work = Work::new(scratch);
    let mut taken = HashSet::new();
    for (entry, Download { name, second_name, .. }) in entries {
        let Some(name) = name else { continue };
        let is_free = taken.insert(name.clone());
        entry.add_to(&mut work, if is_free { name } else { second_name.unwrap_or(name) });
    }
    Student { names, programs: work.offers(&whole, headers) }
}

fn is_same(path: Option<&Path>, other: &Path) -> bool {
    // To open a pipe would block.
    let can_be_opened = |path: &Path| path.is_file() || path.is_dir();
    path.is_some_and(|path| {
        can_be_opened(path)
            && can_be_opened(other)
            && same_file::is_same_file(path, other).unwrap_or(false)
    })
}

fn no_place_for_letters(folder: &Path, what_it_is: &str) -> Failure {
    Failure::Invalid(format!("cannot write letters to {}: it is {what_it_is}", folder.display()))
}
