//! Reads from a Java source what its file must be called, and which class to run.
//!
//! In this source the file must be `usaco/Solver.java`, and the class to run is `usaco.Main`:
//!
//! ```java
//! package usaco;
//! public class Solver { … }
//! class Main { public static void main(String[] args) { … } }
//! ```

use std::path::PathBuf;

use crate::tokens::{is_name, tokens};

/// Since Java 25 a source may have no class around its `main`. It is then named after its file.
const UNNAMED_CLASS: &str = "Main";
/// No declaration is so long, and no class nested so deep. These bound the memory that a table takes to read.
const MOST_HEADING_TOKENS: usize = 1000;
const MOST_SCOPES: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Names {
    /// The file, in the folders of its package.
    pub(super) file: PathBuf,
    /// The class with `main`, in its package.
    pub(super) class: String,
}

/// What a source declares.
#[derive(Default)]
struct Outline<'a> {
    package: Vec<&'a str>,
    public_class: Option<&'a str>,
    first_class: Option<&'a str>,
    /// The class to run, after the classes that it is nested in.
    main: Vec<&'a str>,
}

pub(super) fn names(source: &str) -> Names {
    let Outline { package, public_class, first_class, mut main } = Outline::of(source);
    if main.is_empty() {
        main.push(public_class.or(first_class).unwrap_or(UNNAMED_CLASS));
    }
    let mut file = PathBuf::from_iter(&package);
    file.push(format!("{}.java", public_class.unwrap_or(main[0])));

    let mut class = String::new();
    for name in package {
        class += &format!("{name}.");
    }
    class += &main.join("$");
    Names { file, class }
}

impl<'a> Outline<'a> {
    fn of(source: &'a str) -> Self {
        let mut outline = Self::default();
        // For each open brace, the class that it opens, if it opens one.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        // The tokens since the last brace or semicolon.
        let mut heading: Vec<&str> = Vec::new();
        for token in tokens(source) {
            match token {
                ";" => outline.end_statement(&heading),
                "{" => scopes.push(outline.open_block(&heading, &scopes)),
                "}" => scopes.truncate(scopes.len().saturating_sub(1)),
                _ => {
                    heading.push(token);
                    heading.truncate(MOST_HEADING_TOKENS);
                    continue;
                }
            }
            heading.clear();
            if scopes.len() > MOST_SCOPES {
                break;
            }
        }
        outline
    }

    fn end_statement(&mut self, statement: &[&'a str]) {
        if let ["package", name @ ..] = statement {
            self.package = name.iter().copied().filter(|token| is_name(token)).collect();
        }
    }

    /// Returns the name of the class, if `heading` opens one.
    fn open_block(&mut self, heading: &[&'a str], scopes: &[Option<&'a str>]) -> Option<&'a str> {
        let is_main = heading.windows(3).any(|tokens| tokens == ["void", "main", "("]);
        if is_main && scopes.is_empty() {
            self.main = vec![UNNAMED_CLASS];
        } else if is_main {
            self.found_main(scopes);
        }
        let class = declared_class(heading)?;
        self.first_class.get_or_insert(class);
        if scopes.is_empty() && heading.contains(&"public") {
            self.public_class.get_or_insert(class);
        }
        Some(class)
    }

    /// Of several classes with a `main`, the public one is meant, and else the first.
    fn found_main(&mut self, scopes: &[Option<&'a str>]) {
        let is_in_a_method = scopes.contains(&None);
        let is_in_public_class = scopes == [self.public_class];
        if !is_in_a_method && (is_in_public_class || self.main.is_empty()) {
            self.main = scopes.iter().flatten().copied().collect();
        }
    }
}

fn declared_class<'a>(heading: &[&'a str]) -> Option<&'a str> {
    for pair in heading.windows(2) {
        if matches!(pair[0], "class" | "interface" | "enum" | "record") && is_name(pair[1]) {
            return Some(pair[1]);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{Names, names};

    const MAIN: &str = "public static void main(String[] args) throws Exception { }";

    #[track_caller]
    fn assert_names(source: &str, file: &str, class: &str) {
        let source = source.replace("MAIN", MAIN);
        assert_eq!(names(&source), Names { file: file.into(), class: class.to_owned() });
    }

    #[test]
    fn the_public_class_names_the_file_and_main_names_the_class() {
        assert_names("class clocks { MAIN }", "clocks.java", "clocks");
        assert_names("class Node { } final public class A<T> { MAIN }", "A.java", "A");
        assert_names("public class A { } class B { MAIN }", "A.java", "B");
        assert_names("class Test { MAIN } public class A { MAIN }", "A.java", "A");
        assert_names("class A { public static class B { MAIN } }", "A.java", "A$B");
        assert_names("public class A { }", "A.java", "A");
        assert_names("class A { }", "A.java", "A");
        assert_names("class A { } void main() { }", "Main.java", "Main");
    }

    #[test]
    fn a_package_is_a_folder() {
        let source = "package usaco . ch1;\nimport java.io.*;\npublic enum A { X; MAIN }";
        assert_names(source, "usaco/ch1/A.java", "usaco.ch1.A");
    }

    #[test]
    fn comments_and_quoted_text_declare_nothing() {
        let source = r#"// package old;
            /* ID: x's
               public class Old { MAIN } */
            @SuppressWarnings({"all"}) public class A {
                String brace = "\"}", block = """
                    " } class B { """;
                char quote = '"', other = '\'', close = '}';
                Object type = A.class;
                MAIN
            }"#;
        assert_names(source, "A.java", "A");
    }

    #[test]
    fn a_source_that_is_cut_off_anywhere_stays_in_its_folder() {
        let source = r#"package ../é.b; /* c */ public class É { char c = '\''; void main() {} }}"#;
        for (end, _) in source.char_indices() {
            let file = names(&source[..end]).file;
            assert!(file.is_relative() && !file.to_string_lossy().contains(".."), "{file:?}");
        }
    }
}
