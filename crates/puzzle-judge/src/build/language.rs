//! The languages that `judge` knows, and how each is compiled and run.

use std::path::Path;

use puzzle_io::units;

pub(crate) struct Language {
    pub(super) name: &'static str,
    /// In lower case.
    extensions: &'static [&'static str],
    /// A command, as `recipe` reads it.
    pub(super) compile: Option<&'static str>,
    /// Likewise.
    pub(super) run: &'static str,
    /// Whether the text of a source says what its file must be called, and which class to run.
    pub(super) has_classes: bool,
}

const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        compile: Some("$CC|cc|gcc|clang -O2 $CFLAGS -iquote {origin} -o {program} {source} -lm"),
        run: "{program}",
        has_classes: false,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        compile: Some("$CXX|g++|c++|clang++ -O2 $CXXFLAGS -iquote {origin} -o {program} {source}"),
        run: "{program}",
        has_classes: false,
    },
    // Performance data would be left in a folder of its own. The serial collector has no threads that
    // spin, so its processor time does not depend on the machine's load.
    Language {
        name: "Java",
        extensions: &["java"],
        compile: Some("javac -J-XX:-UsePerfData -encoding UTF-8 -cp {folder} -d {folder} {source}"),
        run: "java -XX:-UsePerfData -XX:+UseSerialGC -cp {folder} {class}",
        has_classes: true,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        compile: None,
        run: "python3|python {source}",
        has_classes: false,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        compile: None,
        run: "node|nodejs {source}",
        has_classes: false,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        compile: Some("rustc -O --edition 2021 -o {program} {source}"),
        run: "{program}",
        has_classes: false,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        compile: Some("go build -o {program} {source}"),
        run: "{program}",
        has_classes: false,
    },
    // These flags leave out all messages but the errors.
    Language {
        name: "Pascal",
        extensions: &["pas", "pp"],
        compile: Some("fpc -O2 -l- -v0 -ve -o{program} {source}"),
        run: "{program}",
        has_classes: false,
    },
];

impl Language {
    pub(crate) fn of(source: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.has(source))
    }

    /// Whether the file has one of this language's extensions, in either case.
    pub(crate) fn has(&self, source: &Path) -> bool {
        let extension = source.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
    }
}

/// `C, C++, … or Pascal`.
pub(crate) fn names() -> String {
    let names: Vec<&str> = LANGUAGES.iter().map(|language| language.name).collect();
    units::list(&names, "or")
}
