//! A program and a folder to run it in.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

/// Runs one program in a temporary folder.
pub struct Sandbox {
    pub(crate) program: PathBuf,
    folder: TempDir,
}

/// What a run printed, and its exit code.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// The exit code; -1 if a signal ended the run.
    pub code: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Run {
    /// Standard output of a run that must have succeeded.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    /// Requires the exit `code`, and `text` on standard error.
    #[track_caller]
    pub fn ends(&self, code: i32, text: &str) {
        assert!(
            self.code == code && self.err.contains(text),
            "expected exit {code} and {text:?}: {self:?}"
        );
    }
}

impl Sandbox {
    /// An empty folder for the program at this path.
    pub fn new(program: &str) -> Self {
        Self { program: program.into(), folder: TempDir::new().expect("a temporary folder") }
    }

    /// The program's name.
    pub fn name(&self) -> String {
        self.program.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file in the folder.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.folder().join(name), bytes).expect("a writable folder");
        self
    }

    /// Reads a file in the folder.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder().join(name)).expect(name)
    }

    /// The names in a folder below this one, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.folder().join(folder)).expect(folder).flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// Runs the program with `arguments`, quoted as in a shell, and nothing on standard input.
    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// As [`run`](Self::run), with `input` on standard input.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        self.finish(self.command(arguments).write_stdin(input.as_ref()))
    }

    /// As [`run`](Self::run), with colour forced on and its escapes made visible.
    pub fn run_in_colour(&self, arguments: &str) -> String {
        self.finish(self.command(arguments).env("CLICOLOR_FORCE", "1"))
            .answer()
            .replace('\x1b', "␛")
    }

    /// Runs a `sh` script, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Run {
        self.finish(assert_cmd::Command::new("sh").arg("-c").arg(script).arg(&self.program))
    }

    /// Each command line with what it prints and any exit code but 0, for a snapshot.
    pub fn transcript(&self, commands: &[&str]) -> String {
        let entry = |arguments: &&str| {
            let Run { code, out, err } = self.run(arguments);
            let exit = if code == 0 { String::new() } else { format!("[exit {code}]\n") };
            let name = self.name();
            format!("$ {name} {arguments}\n{out}{err}{exit}").replace(&format!("{name}.exe"), &name)
        };
        commands.iter().map(entry).collect::<Vec<_>>().join("\n")
    }

    /// The subcommands that the program's help lists.
    pub(crate) fn subcommands(&self) -> Vec<String> {
        let help = self.run("-h").answer();
        let lines = help
            .split_once("Commands:\n")
            .expect("subcommands")
            .1
            .lines()
            .take_while(|line| !line.is_empty());
        let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect()
    }

    /// The transcript of every help page.
    pub fn help_pages(&self) -> String {
        let pages = Vec::from_iter(self.subcommands().iter().map(|name| format!("{name} --help")));
        let pages = ["-h", "--help"].into_iter().chain(pages.iter().map(String::as_str));
        self.transcript(&pages.collect::<Vec<_>>())
    }

    /// Requires that a suite made under the rule `flags` passes its own `check`.
    pub fn passes_own_suite(&self, flags: &str) {
        self.run(&format!("generate {flags} --suite own")).answer();
        for name in self.list("own").iter().filter_map(|name| name.strip_suffix(".in")) {
            self.run(&format!("check {flags} --strict own/{name}.in own/{name}.out")).ends(0, "ok");
        }
        fs::remove_dir_all(self.folder().join("own")).expect("a writable folder");
    }

    /// What `check` says of each of `outputs`, for a snapshot.
    pub fn verdicts(&self, flags: &str, input: &str, outputs: &[&str]) -> String {
        let verdict = |output: &&str| {
            let run =
                self.write("in", input).write("out", output).run(&format!("check in out {flags}"));
            format!("{output:?}\n  [exit {}] {}", run.code, run.err)
        };
        format!(
            "{}\n{}",
            format!("input {input:?} {flags}").trim_end(),
            outputs.iter().map(verdict).collect::<String>()
        )
    }

    /// The verdict on the first test of the suite in `folder` that `solver` fails, under `--strict`.
    pub fn first_failure(&self, folder: &str, solver: impl Fn(&[u32]) -> String) -> Option<String> {
        self.list(folder).iter().filter_map(|name| name.strip_suffix(".in")).find_map(|name| {
            let values = self.read(&format!("{folder}/{name}.in"));
            let values: Vec<u32> =
                values.split_whitespace().map(|value| value.parse().expect("a number")).collect();
            let run = self
                .write("out", solver(&values))
                .run(&format!("check --strict {folder}/{name}.in out {folder}/{name}.out"));
            (run.code != 0).then_some(run.err)
        })
    }

    fn command(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(&self.program);
        command.args(shlex::split(&arguments.replace('#', "\\#")).expect("balanced quotes"));
        // As if the program were installed.
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders =
            std::iter::once(self.program.with_file_name("")).chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(folders).expect("a path"));
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(name);
        }
        command
    }

    fn finish(&self, command: &mut assert_cmd::Command) -> Run {
        let output = command
            .current_dir(self.folder())
            .timeout(Duration::from_secs(120))
            .output()
            .expect("it starts");
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}
