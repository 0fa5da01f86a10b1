//! Which of a student's files are programs.
//!
//! In a compiled language they are the sources that have a `main`, and among scripts those that no other imports.
//! Unit tests and the output of a build count only if nothing else is a program, and executables only if there is
//! no source: one was most likely made from the other, on another machine.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use puzzle_io::text;

use crate::excerpt::read_start;
use crate::language::Language;
use crate::program::{File, Kind, MOST_SOURCE_BYTES};
use crate::tokens::tokens;

const MOST_SOURCES: usize = 500;
const MOST_PROGRAMS: usize = 50;
/// The folders of unit tests, and of what a build leaves.
const SIDE_FOLDERS: [&str; 8] =
    ["test", "tests", "__tests__", "target", "build", "out", "dist", "obj"];
/// Sources that describe, build or test a project.
const SIDE_FILES: [&str; 6] =
    ["module-info.java", "package-info.java", "setup.py", "conftest.py", "tests.py", "build.rs"];
const TEST_LIBRARIES: [&str; 4] = ["unittest", "pytest", "gtest", "junit"];

pub(super) struct Found {
    pub(super) main: File,
    pub(super) kind: Kind,
    pub(super) helpers: Vec<File>,
}

/// What a source says of itself.
struct Source<'a> {
    file: &'a File,
    language: Language,
    import_name: String,
    has_main: bool,
    /// Whether it is a unit test, or a part of a build.
    is_aside: bool,
    /// The names of the student's other sources that it imports or includes.
    uses: HashSet<String>,
}

/// The programs among `files`. An error says why the student cannot be marked.
pub(super) fn among(files: &[File]) -> Result<Vec<Found>, String> {
    let in_languages: Vec<(&File, Language)> =
        files.iter().filter_map(|file| Some((file, Language::of(&file.name)?))).collect();
    if in_languages.len() > MOST_SOURCES {
        return Err(format!("it holds more than the limit of {MOST_SOURCES} sources"));
    }
    let names: HashSet<String> =
        in_languages.iter().map(|&(file, language)| import_name(file, language)).collect();
    let sources: Vec<Source<'_>> =
        in_languages.iter().map(|&(file, language)| Source::read(file, language, &names)).collect();
    let mut included = HashSet::new();
    for header in files.iter().filter(|file| file.is_header()).take(MOST_SOURCES) {
        included.extend(Source::read(header, Language::C, &names).uses);
    }

    // A package may be called `test`. So a `main` is passed over only beside another source of its language.
    let has_rival = |source: &Source<'_>| {
        sources.iter().any(|other| other.language == source.language && !other.is_aside)
    };
    let is_in_front =
        |source: &&Source<'_>| !source.is_aside || source.has_main && !has_rival(source);
    let in_front: Vec<&Source<'_>> = sources.iter().filter(is_in_front).collect();
    let all: Vec<&Source<'_>> = sources.iter().collect();
    let mut found = programs_of(&in_front, &included);
    if found.is_empty() {
        found = programs_of(&all, &included);
    }
    // With no `main` anywhere, the compiler can say what is missing.
    if found.is_empty() {
        found = all.iter().map(|source| source.program(Vec::new())).collect();
    }
    if found.is_empty() {
        let executable = |file: &File| {
            Some(Found { main: file.clone(), kind: file.kind()?, helpers: Vec::new() })
        };
        found = files.iter().filter_map(executable).collect();
    }
    if found.len() > MOST_PROGRAMS {
        return Err(format!("it holds more than the limit of {MOST_PROGRAMS} programs"));
    }
    Ok(found)
}

/// The programs among `sources`, of which some are `included` by headers.
fn programs_of(sources: &[&Source<'_>], included: &HashSet<String>) -> Vec<Found> {
    let is_used = |source: &Source<'_>| sources.iter().any(|other| other.imports(source));
    let is_program = |source: &&&Source<'_>| match source.language {
        Language::Python | Language::JavaScript => {
            !is_used(source) && !source.file.name.ends_with("__init__.py")
        }
        _ => source.has_main,
    };
    let mains: Vec<&Source<'_>> = sources.iter().filter(is_program).copied().collect();

    let mut found = Vec::new();
    for main in &mains {
        // Where each of several folders has a program, a helper goes with those that are nearest to it.
        let is_helper = |helper: &&&Source<'_>| {
            let nearness = |main: &Source<'_>| {
                main.links(helper).then(|| main.file.common_folders(helper.file))
            };
            let is_nearest = nearness(main).is_some()
                && mains.iter().all(|other| nearness(other) <= nearness(main));
            let is_included = main.imports(helper) || included.contains(&helper.import_name);
            is_nearest
                && !is_included
                && !sources.iter().any(|other| !other.has_main && other.imports(helper))
        };
        let mut helpers: Vec<File> =
            sources.iter().filter(is_helper).map(|helper| helper.file.clone()).collect();
        // Two of one name are versions of one file.
        helpers.sort_by_key(|helper| Reverse(main.file.nearness(helper)));
        let mut names = HashSet::new();
        helpers.retain(|helper| names.insert(helper.name.file_name().map(OsStr::to_owned)));
        found.push(main.program(helpers));
        if found.len() > MOST_PROGRAMS {
            break;
        }
    }
    found
}

impl<'a> Source<'a> {
    /// Only such imports count as are among the `names` of the student's sources.
    fn read(file: &'a File, language: Language, names: &HashSet<String>) -> Self {
        let bytes = read_start(&file.path, MOST_SOURCE_BYTES);
        let text = text::decode(&bytes);
        let is_import = |line: &&str| match language {
            Language::Python | Language::Java => {
                line.starts_with("import ") || line.starts_with("from ")
            }
            Language::JavaScript => line.contains("./"),
            _ => line.starts_with('#') && line.contains("include"),
        };
        // C names a whole file, and the others leave out its extension.
        let is_in_name = |c: char| {
            c.is_alphanumeric() || "_-+".contains(c) || c == '.' && language.is_c_or_cpp()
        };
        let imports = text.lines().map(str::trim_start).filter(is_import);
        let words =
            imports.flat_map(|line| without_comment(line, language).split(|c| !is_in_name(c)));
        let has_tests = language != Language::Python || text.contains("def test");
        let is_test = has_tests && words.clone().any(|word| TEST_LIBRARIES.contains(&word));
        Self {
            file,
            language,
            import_name: import_name(file, language),
            has_main: has_main(&text, language),
            is_aside: is_test || is_named_aside(&file.name),
            uses: words.filter(|word| names.contains(*word)).map(str::to_owned).collect(),
        }
    }

    /// Whether it imports or includes the `other`. A script only finds those that are beside it or below.
    fn imports(&self, other: &Self) -> bool {
        if self.file == other.file || !self.uses.contains(&other.import_name) {
            return false;
        }
        match self.language {
            Language::C | Language::Cpp => other.language.is_c_or_cpp(),
            Language::Python => {
                other.language == self.language && other.file.name.starts_with(self.root())
            }
            Language::JavaScript => other.language == self.language,
            _ => false,
        }
    }

    /// The folder that its imports start from, which is above any package that it is in.
    fn root(&self) -> &Path {
        let on_disk = self.file.path.ancestors().skip(1);
        let packages = on_disk.take_while(|folder| folder.join("__init__.py").exists()).count();
        self.file.folder().ancestors().nth(packages).unwrap_or(Path::new(""))
    }

    /// Whether the `helper` could be compiled with it. Rust and Pascal find their own modules.
    fn links(&self, helper: &Self) -> bool {
        let is_alike = match self.language {
            Language::Cpp => helper.language.is_c_or_cpp(),
            Language::C | Language::Java => helper.language == self.language,
            Language::Go => {
                helper.language == Language::Go && helper.file.folder() == self.file.folder()
            }
            _ => false,
        };
        is_alike && !helper.has_main
    }

    fn program(&self, helpers: Vec<File>) -> Found {
        Found { main: self.file.clone(), kind: Kind::Source(self.language), helpers }
    }
}

/// What another source calls `file`.
fn import_name(file: &File, language: Language) -> String {
    let name = match language {
        Language::C | Language::Cpp => file.name.file_name(),
        // `./lib` and `./lib/index.js` both have the folder's name.
        Language::JavaScript if file.name.ends_with("index.js") => {
            file.folder().file_name().or(file.name.file_stem())
        }
        _ => file.name.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn without_comment(line: &str, language: Language) -> &str {
    let openings: &[&str] = if language == Language::Python { &["#"] } else { &["//", "/*"] };
    &line[..openings.iter().filter_map(|opening| line.find(opening)).min().unwrap_or(line.len())]
}

fn has_main(text: &str, language: Language) -> bool {
    let mut pairs = tokens(text).zip(tokens(text).skip(1));
    match language {
        Language::C | Language::Cpp => pairs.any(|pair| pair == ("main", "(")),
        Language::Java => pairs.any(|pair| pair == ("void", "main")),
        Language::Rust => pairs.any(|pair| pair == ("fn", "main")),
        Language::Go => pairs.any(|pair| pair == ("func", "main")),
        Language::Pascal => {
            !text.lines().any(|line| line.trim_start().to_lowercase().starts_with("unit "))
        }
        Language::Python | Language::JavaScript => false,
    }
}

fn is_named_aside(name: &Path) -> bool {
    let lower = |part: &OsStr| part.to_string_lossy().to_lowercase();
    let is_side_folder =
        |folder: String| SIDE_FOLDERS.contains(&&*folder) || folder.starts_with("cmake-build-");
    let stem = lower(name.file_stem().unwrap_or_default());
    let is_test = stem.starts_with("test_")
        || ["_test", ".test", ".spec"].iter().any(|ending| stem.ends_with(ending));
    is_test
        || SIDE_FILES.contains(&&*lower(name.file_name().unwrap_or_default()))
        || name.parent().is_some_and(|folder| folder.iter().map(lower).any(is_side_folder))
}
