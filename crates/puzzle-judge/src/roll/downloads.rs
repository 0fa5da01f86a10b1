//! The names that schools' sites give to what students have handed in.
//!
//! | site | entry |
//! |---|---|
//! | Canvas | `NAME_USERID_FILEID_ORIGINAL`, with `LATE_` after the name, and `-1` before the extension of a second try |
//! | Moodle | a folder `NAME_ID_assignsubmission_file`, or that and `_ORIGINAL` |
//! | Blackboard | `TASK_USER_attempt_DATE_ORIGINAL`, and a receipt `TASK_USER_attempt_DATE.txt` |

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use puzzle_text::is_digits;

/// One entry of a download.
pub(super) struct Download {
    pub(super) student: String,
    /// It tells two students of one name apart.
    pub(super) id: String,
    /// What the student has called it. If that is taken by another of their entries, it has the `second_name`.
    /// `None` for a receipt.
    pub(super) name: Option<PathBuf>,
    pub(super) second_name: Option<PathBuf>,
}

/// What each of a class's `entries` is, if a site has named it. Each is a name, and whether it is a folder.
pub(super) fn read(entries: &[(String, bool)], is_zip: bool) -> Vec<Option<Download>> {
    let names = entries.iter().map(|(name, _)| name.as_str());
    let task = task_of_blackboard(names.clone());
    // A coach's own names, such as `hw_2025_11_ann.py`, repeat their numbers. Canvas gives each file its own.
    let mut file_ids: HashMap<&str, usize> = HashMap::new();
    let mut users = HashSet::new();
    for (name, [user_id, file_id], _) in names.filter_map(parts_of_canvas) {
        users.insert((name, user_id));
        *file_ids.entry(file_id).or_default() += 1;
    }
    // Nor is a folder of `cs_101_20231_ann.py` and `cs_101_20232_bo.py` all by one student.
    let is_plausible = is_zip || users.len() > 1 || file_ids.len() == 1;
    let is_of_canvas = |name| {
        is_plausible
            && parts_of_canvas(name).is_some_and(|(_, [_, file_id], _)| file_ids[file_id] == 1)
    };
    let mut downloads = Vec::new();
    for (name, is_folder) in entries {
        let of_canvas = || canvas(name).filter(|_| !is_folder && is_of_canvas(name));
        downloads.push(moodle(name).or_else(|| blackboard(name, task)).or_else(of_canvas));
    }
    downloads
}

pub(super) fn is_of_moodle(entry: &str) -> bool {
    moodle(entry).is_some()
}

fn download(student: &str, id: &str, name: Option<PathBuf>) -> Download {
    Download { student: student.to_owned(), id: id.to_owned(), name, second_name: None }
}

/// A name that a site has joined to others must not lead out of the student's work.
fn plain(name: &str) -> PathBuf {
    if name.chars().all(|c| c == '.') { PathBuf::new() } else { name.into() }
}

fn moodle(entry: &str) -> Option<Download> {
    let (owner, rest) = entry.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_digits(id))?;
    let original = rest.split_once('_').map_or("", |(_kind, original)| original);
    Some(download(student, id, Some(plain(original))))
}

/// What stands before `_attempt_`, the date, and the rest.
fn attempt(entry: &str) -> Option<(&str, &str, &str)> {
    let (owner, rest) = entry.split_once("_attempt_")?;
    let (date, rest) = rest.split_at(rest.find(['_', '.'])?);
    let is_date = date.split('-').count() == 6 && date.split('-').all(is_digits);
    (is_date && (rest == ".txt" || rest.starts_with('_'))).then_some((owner, date, rest))
}

/// `TASK_`. It and a user's name may both have a `_`, so it is what all the entries open with.
fn task_of_blackboard<'a>(entries: impl Iterator<Item = &'a str>) -> &'a str {
    let owners: Vec<&str> = entries.filter_map(|entry| Some(attempt(entry)?.0)).collect();
    let first = owners.first().copied().unwrap_or_default();
    let mut openings = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    openings
        .find(|opening| owners.iter().all(|owner| owner.starts_with(opening)))
        .unwrap_or_default()
}

/// Each attempt is a folder of its own.
fn blackboard(entry: &str, task: &str) -> Option<Download> {
    let (owner, date, rest) = attempt(entry)?;
    let name = rest.strip_prefix('_').map(|original| PathBuf::from(date).join(plain(original)));
    Some(download(&owner[task.len()..], "", name))
}

/// The name, the ids of the user and of the file, and the original.
fn parts_of_canvas(entry: &str) -> Option<(&str, [&str; 2], &str)> {
    let is_id = |id: &str| is_digits(id) && !id.starts_with('0');
    entry.match_indices('_').find_map(|(at, _)| {
        let (user_id, rest) = entry[at + 1..].split_once('_')?;
        let (file_id, original) = rest.split_once('_')?;
        (is_id(user_id) && is_id(file_id)).then_some((&entry[..at], [user_id, file_id], original))
    })
}

fn canvas(entry: &str) -> Option<Download> {
    let (name, [user_id, file_id], original) = parts_of_canvas(entry)?;
    let student = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name);
    let name = plain(without_try(original).as_deref().unwrap_or(original));
    let second_name = Some(Path::new(file_id).join(&name));
    Some(Download { second_name, ..download(student, user_id, Some(name)) })
}

/// `main.py` for `main-2.py`.
fn without_try(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    (is_digits(number) && number.len() <= 2 && !stem.is_empty())
        .then(|| format!("{stem}.{extension}"))
}
