//! What a compiler, or a program on standard error, has said.

use std::path::{MAIN_SEPARATOR, Path};

use puzzle_io::text;

use crate::run::Place;

/// Takes out of messages what means nothing to a student, and differs from run to run.
#[derive(Clone, Default)]
pub(crate) struct Tidier {
    /// Temporary folders, which are dropped from paths.
    pub(crate) folders: Vec<Place>,
    pub(crate) renamed: Option<Renamed>,
}

/// A source whose copy has another name.
#[derive(Clone)]
pub(crate) struct Renamed {
    pub(crate) original: String,
    pub(crate) copy: String,
}

impl Tidier {
    pub(crate) fn tidy(&self, bytes: &[u8]) -> String {
        let mut messages = text::decode(bytes).replace('\t', "    ");
        for place in &self.folders {
            messages = messages.replace(&with_separator(&place.working()), "");
            messages = messages.replace(&with_separator(place.root()), "");
        }
        if let Some(Renamed { original, copy }) = &self.renamed {
            messages = messages.replace(copy, original);
        }
        messages
    }
}

fn with_separator(folder: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", folder.display())
}

/// The last line that names an exception or a panic, or else the last line.
pub(crate) fn cause_of_crash(messages: &str) -> Option<&str> {
    const MARKS: [&str; 5] = ["Exception", "Error", "panic:", "panicked", "fatal error:"];

    let lines: Vec<&str> = messages.lines().filter(|line| !line.trim().is_empty()).collect();
    let Some(place) = lines.iter().rposition(|line| states(line, &MARKS)) else {
        return lines.last().map(|line| line.trim());
    };
    let line = lines[place].trim();
    // Rust says where it panicked, and on the next line why.
    if line.ends_with(':')
        && let Some(next_line) = lines.get(place + 1)
    {
        return Some(next_line.trim());
    }
    Some(line)
}

/// Only a compiler gives a reason of several lines. One with an error stands for them.
pub(crate) fn main_line(reason: &str) -> &str {
    let first_error = reason.lines().find(|line| is_compile_error(line));
    // Go opens with the name of the package.
    first_error.or(reason.lines().find(|line| !line.starts_with("# "))).unwrap_or_default()
}

/// Whether a line of a compiler's messages states an error, and no warning or context. Go has only errors,
/// and opens each with its file.
pub(crate) fn is_compile_error(line: &str) -> bool {
    states(
        line,
        &[
            "error:",
            "error[",
            "Error:",
            "Fatal:",
            "undefined reference",
            "multiple definition",
            ".go:",
        ],
    )
}

/// Whether `line` has one of the `marks`. An indented line is quoted source or a frame of a stack, and
/// does not count.
fn states(line: &str, marks: &[&str]) -> bool {
    !line.starts_with(' ') && marks.iter().any(|mark| line.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::{cause_of_crash, is_compile_error};

    #[test]
    fn the_cause_of_a_crash_is_the_exception_wherever_it_stands() {
        let cases = [
            (
                "Exception in thread \"main\" java.lang.NullPointerException\n    at clocks.main(clocks.java:64)\n",
                "Exception in thread \"main\" java.lang.NullPointerException",
            ),
            (
                "Traceback (most recent call last):\n  File \"a.py\", line 1\n    raise KeyError(7)\nKeyError: 7\n",
                "KeyError: 7",
            ),
            (
                "a.js:1\nx.y;\n^\n\nTypeError: no y\n    at a.js:1:3\n\nNode.js v20.1.0\n",
                "TypeError: no y",
            ),
            ("\nthread 'main' panicked at a.rs:2:5:\nno move\nnote: run with …\n", "no move"),
            ("panic: no move\n\ngoroutine 1 [running]:\nmain.main()\n", "panic: no move"),
            ("fatal error: deadlock!\n\nmain.main()\n    a.go:3 +0x1d\n", "fatal error: deadlock!"),
            ("first\n  last\n\n", "last"),
        ];
        for (messages, cause) in cases {
            assert_eq!(cause_of_crash(messages), Some(cause));
        }
        assert_eq!(cause_of_crash(" \n"), None);
    }

    #[test]
    fn a_warning_or_a_line_of_source_is_no_compile_error() {
        for line in ["a.c:2:1: error: no `x`", "error[E0425]: no `x`", "a.go:2:1: undefined: x"] {
            assert!(is_compile_error(line), "{line}");
        }
        for line in
            ["a.c:2:1: warning: x", "    2 | puts(\"error: x\");", "# command-line-arguments"]
        {
            assert!(!is_compile_error(line), "{line}");
        }
    }
}
