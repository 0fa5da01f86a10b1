//! Which files a job may read, and which variables it gets.
//!
//! Landlock can only allow, and allows all that is below a folder. So a folder with a secret in it is replaced by
//! its other entries.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::process::Command;

use puzzle_io::PROGRAMS;
use serde::{Deserialize, Serialize};

/// Programs, libraries and what finds them. The rest of `/etc` and all of `/proc` tell of the coach.
const SYSTEM: [&str; 16] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/etc/fpc.cfg",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// Where a program may be installed, from a folder that can be read.
const PROGRAM_FOLDERS: [&str; 5] = ["", "bin", "local/bin", "games", "local/games"];

/// What holds for every job of one marking.
pub(crate) struct Confinement {
    /// The system, and what the coach allows.
    shared: Vec<PathBuf>,
    secrets: BTreeSet<PathBuf>,
}

/// What one job may read. Its paths are no `PathBuf`s, which must be Unicode to be sent to a keeper.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Reach {
    pub(super) readable: BTreeSet<OsString>,
    search_path: OsString,
}

impl Confinement {
    /// The `secrets` stay out of reach even below what is `allowed`. So do the coach's home and our own programs,
    /// which know the answers.
    pub(crate) fn new(allowed: &[PathBuf], mut secrets: Vec<PathBuf>) -> Self {
        let shared = real(SYSTEM.iter().map(PathBuf::from).chain(allowed.iter().cloned()));
        let own_program = env::current_exe().unwrap_or_default();
        let mut folders = search_path();
        folders.push(own_program.with_file_name(""));
        folders.extend_from_slice(&shared);
        secrets.extend(own_programs_in(&folders));
        secrets.push(own_program);
        secrets.extend(real(env::home_dir()).into_iter().filter(|home| !shared.contains(home)));
        Self { shared, secrets: real(secrets).into_iter().collect() }
    }

    /// Whether `path` is a secret, or in one that is not the coach's home.
    pub(crate) fn hides(&self, path: &Path) -> bool {
        let home = real(env::home_dir());
        let is_secret = |folder: &Path| {
            self.secrets.contains(folder) && !home.iter().any(|home| home == folder)
        };
        real([path.to_owned()]).iter().any(|path| path.ancestors().any(is_secret))
    }

    /// The reach of a job whose toolchain is in `places`, and that looks for programs in the `first_folder` first.
    /// Its `own` files and folders are its to read, secret or not.
    pub(crate) fn reach(
        &self,
        places: &[PathBuf],
        own: &[PathBuf],
        first_folder: Option<&Path>,
    ) -> Reach {
        let mut places = real(places.iter().cloned());
        let mut secrets = self.secrets.clone();
        secrets.extend(real(own_programs_in(&places)));
        places.extend_from_slice(&self.shared);

        let mut readable = real(own.iter().cloned());
        for place in &places {
            add_all_but(&secrets, place, &mut readable);
        }
        let is_in_reach = |folder: &PathBuf| places.iter().any(|place| folder.starts_with(place));
        let folders = real(search_path()).into_iter().filter(is_in_reach);
        let search_path =
            env::join_paths(first_folder.map(Path::to_owned).into_iter().chain(folders));
        Reach {
            readable: readable.into_iter().map(OsString::from).collect(),
            search_path: search_path.unwrap_or_default(),
        }
    }
}

impl Reach {
    /// Leaves `command` only the variables that toolchains need, with this `folder` as its home.
    pub(crate) fn set_variables(&self, command: &mut Command, folder: &Path) {
        command
            .env_clear()
            .env("PATH", &self.search_path)
            .env("HOME", folder)
            .env("TMPDIR", folder);
        command.env("LANG", "C.UTF-8");
        // Node will not start if OpenSSL's settings cannot be read.
        command.env("OPENSSL_CONF", "/dev/null");
        command.envs(env::var_os("LD_LIBRARY_PATH").map(|folders| ("LD_LIBRARY_PATH", folders)));
    }
}

/// Adds to `readable` all of `place` that is none of the `secrets`.
fn add_all_but(secrets: &BTreeSet<PathBuf>, place: &Path, readable: &mut Vec<PathBuf>) {
    // Whatever is below a path comes right after it in order.
    let next = secrets.range::<Path, _>((Bound::Included(place), Bound::Unbounded)).next();
    match next.filter(|secret| secret.starts_with(place)) {
        None => readable.push(place.to_owned()),
        Some(secret) if secret == place => {}
        Some(_) => {
            // To allow a link would be to allow what it leads to.
            let entries = place.read_dir().into_iter().flatten().flatten();
            for entry in
                entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            {
                add_all_but(secrets, &entry.path(), readable);
            }
        }
    }
}

fn own_programs_in(places: &[PathBuf]) -> Vec<PathBuf> {
    let folders = places.iter().flat_map(|place| PROGRAM_FOLDERS.map(|folder| place.join(folder)));
    let programs = folders.flat_map(|folder| PROGRAMS.map(|name| folder.join(name)));
    programs.filter(|program| program.is_file()).collect()
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

/// Those of the `paths` that exist, with no link left in them.
fn real(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect()
}
