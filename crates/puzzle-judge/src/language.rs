//! The languages that `judge` knows, and how each is compiled and run.

use std::path::Path;

use puzzle_io::units;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
    Rust,
    Go,
    Pascal,
}

/// A row of the table. Its commands have blanks, which `build::recipe` fills.
#[derive(Default)]
pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    /// In lower case.
    extensions: &'static [&'static str],
    /// The compilers or the interpreters, to be tried in turn.
    pub(crate) tools: &'static [&'static str],
    /// The variables in which the coach may name another tool, and give it flags.
    pub(crate) overrides: Option<[&'static str; 2]>,
    pub(crate) compile: Option<&'static str>,
    /// Those of the compiler, or else of the interpreter.
    pub(crate) variables: &'static [(&'static str, &'static str)],
    pub(crate) run: &'static str,
    /// A right program that prints `ok`, under any standard of the language.
    pub(crate) trial: &'static str,
}

impl Language {
    pub(crate) const ALL: [Self; 8] = [
        Self::C,
        Self::Cpp,
        Self::Java,
        Self::Python,
        Self::JavaScript,
        Self::Rust,
        Self::Go,
        Self::Pascal,
    ];

    /// The language that the extension of `source` stands for, in either case.
    pub(crate) fn of(source: &Path) -> Option<Self> {
        let extension = source.extension()?;
        let has_it = |language: &Self| {
            language.recipe().extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
        };
        Self::ALL.into_iter().find(has_it)
    }

    /// `C, C++, … or Pascal`.
    pub(crate) fn names() -> String {
        units::list(&Self::ALL.map(|language| language.recipe().name), "or")
    }

    pub(crate) fn extension(self) -> &'static str {
        self.recipe().extensions[0]
    }

    pub(crate) fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether USACO gives it twice the time.
    pub(crate) fn is_slow(self) -> bool {
        matches!(self, Self::Java | Self::Python)
    }

    pub(crate) fn recipe(self) -> Recipe {
        match self {
            // From gcc 14 on, these warnings are errors, and USACO's own template has the first.
            Self::C => Recipe {
                name: "C",
                extensions: &["c"],
                tools: &["cc", "gcc", "clang"],
                overrides: Some(["CC", "CFLAGS"]),
                compile: Some(
                    "{tool} -O2 -std=gnu17 -DONLINE_JUDGE -Wno-implicit-int -Wno-implicit-function-declaration \
                     -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-mismatch {flags} \
                     -iquote{headers} -idirafter{headers} -idirafter{origin} -o {program} {source} {helpers} -lm",
                ),
                run: "{program}",
                trial: "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n",
                ..Recipe::default()
            },
            Self::Cpp => Recipe {
                name: "C++",
                extensions: &["cpp", "cc", "cxx", "c++"],
                tools: &["g++", "c++", "clang++"],
                overrides: Some(["CXX", "CXXFLAGS"]),
                compile: Some(
                    "{tool} -O2 -std=gnu++17 -DONLINE_JUDGE {flags} \
                     -iquote{headers} -idirafter{headers} -idirafter{origin} -o {program} {source} {helpers} -pthread",
                ),
                run: "{program}",
                trial: "#include <cstdio>\nint main() { delete new int; return std::puts(\"ok\") < 0; }\n",
                ..Recipe::default()
            },
            // Performance data would be left in a folder of its own. The serial collector has no threads that
            // spin, so its processor time does not depend on the machine's load. A small young generation leaves
            // room for one large array.
            Self::Java => Recipe {
                name: "Java",
                extensions: &["java"],
                tools: &["javac"],
                compile: Some(
                    "{tool} -J-XX:-UsePerfData -encoding UTF-8 -cp {folder} -d {folder} {source} {helpers}",
                ),
                run: "{tool_folder}/java -XX:-UsePerfData -XX:+UseSerialGC -XX:NewRatio=4 -Xms{first_heap}m -Xmx{heap}m \
                      -Xss{stack}k -Djava.io.tmpdir=. -cp {folder} {class}",
                trial: "class Trial { public static void main(String[] words) { System.out.println(\"ok\"); } }\n",
                ..Recipe::default()
            },
            Self::Python => Recipe {
                name: "Python",
                extensions: &["py"],
                tools: &["python3", "python"],
                variables: &[("PYTHONPATH", "{folder}")],
                run: "{tool} {source}",
                trial: "import collections\nprint('ok')\n",
                ..Recipe::default()
            },
            Self::JavaScript => Recipe {
                name: "JavaScript",
                extensions: &["js", "mjs", "cjs"],
                tools: &["node", "nodejs"],
                run: "{tool} --stack-size={stack} --max-old-space-size={heap} {source}",
                trial: "console.log('ok')\n",
                ..Recipe::default()
            },
            Self::Rust => Recipe {
                name: "Rust",
                extensions: &["rs"],
                tools: &["rustc"],
                compile: Some(
                    "{tool} -O --edition 2021 --crate-name program -o {program} {source}",
                ),
                run: "{program}",
                trial: "fn main() { println!(\"ok\") }\n",
                ..Recipe::default()
            },
            // Go compiles its own library on first use. The trial does that for the packages that students need,
            // and they read its cache. An index of packages would have to be written there.
            Self::Go => Recipe {
                name: "Go",
                extensions: &["go"],
                tools: &["go"],
                compile: Some("{tool} build -o {program} {source} {helpers}"),
                variables: &[
                    ("GOCACHE", "{trial}/cache"),
                    ("CGO_ENABLED", "0"),
                    ("GOTOOLCHAIN", "local"),
                    ("GODEBUG", "goindex=0"),
                ],
                run: "{program}",
                trial: "package main\nimport (_ \"bufio\"; _ \"container/heap\"; _ \"container/list\"; _ \"io/ioutil\"; \
                        _ \"log\"; _ \"sort\"; _ \"strings\"; \"fmt\")\nfunc main() { fmt.Println(\"ok\") }\n",
                ..Recipe::default()
            },
            // These flags leave out all messages but the errors.
            Self::Pascal => Recipe {
                name: "Pascal",
                extensions: &["pas", "pp"],
                tools: &["fpc"],
                compile: Some("{tool} -O2 -l- -v0 -ve -o{program} {source}"),
                run: "{program}",
                trial: "begin writeln('ok') end.\n",
                ..Recipe::default()
            },
        }
    }
}
