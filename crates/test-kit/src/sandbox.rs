//! A program and a folder to run it in.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use tempfile::TempDir;

/// A run that takes this long has hung.
const LONGEST_RUN: Duration = Duration::from_secs(120);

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

    /// Writes a file in the folder, and makes the folders that its `name` has.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.folder().join(name);
        fs::create_dir_all(path.with_file_name("")).expect("a writable folder");
        fs::write(path, bytes).expect("a writable folder");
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
        let run = self.finish(self.command(arguments).env("CLICOLOR_FORCE", "1"));
        run.answer().replace('\x1b', "␛")
    }

    /// What the program writes to standard error if that is a terminal.
    #[cfg(target_os = "linux")]
    pub fn at_terminal(&self, arguments: &str) -> String {
        use std::io::Read;

        let terminal = nix::pty::openpty(None, None).expect("a terminal");
        let mut command = std::process::Command::new(&self.program);
        command.args(shlex::split(arguments).expect("balanced quotes")).stderr(terminal.slave);
        command.current_dir(self.folder()).output().expect("it starts");
        drop(command);
        // Reading ends in an error once the other side is closed.
        let mut said = Vec::new();
        let _closed = fs::File::from(terminal.master).read_to_end(&mut said);
        String::from_utf8_lossy(&said).replace("\r\n", "\n")
    }

    /// Runs a `sh` script, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Run {
        self.finish(
            assert_cmd::Command::new("sh").arg("-c").arg(self.runnable(script)).arg(&self.program),
        )
    }

    /// Whether `judge` can confine programs on this machine.
    pub fn can_confine(&self) -> bool {
        static CAN_CONFINE: OnceLock<bool> = OnceLock::new();
        *CAN_CONFINE.get_or_init(|| {
            let mut probe = assert_cmd::Command::new(&self.program);
            !self
                .finish(probe.args(["judge", "a", "b", "--tests", "none"]))
                .err
                .contains("cannot confine")
        })
    }

    /// `command`, with `--unconfined` if it runs `judge` on a machine that cannot confine.
    fn runnable(&self, command: &str) -> String {
        let needs_flag = command.contains("judge ") && !self.can_confine();
        if needs_flag {
            command.replace("judge ", "judge --unconfined ")
        } else {
            command.to_owned()
        }
    }

    /// Each command line with what it prints and any exit code but 0, for a snapshot.
    pub fn transcript(&self, commands: &[&str]) -> String {
        let entries: Vec<String> =
            commands.iter().map(|arguments| self.transcript_entry(arguments)).collect();
        entries.join("\n")
    }

    fn transcript_entry(&self, arguments: &str) -> String {
        let Run { code, out, err } = self.run(arguments);
        let out = without_style(&out);
        let exit = if code == 0 { String::new() } else { format!("[exit {code}]\n") };
        let name = self.name();
        let entry = format!("$ {name} {arguments}\n{out}{err}{exit}");
        // On Windows the help pages give the name with its extension.
        entry.replace(&format!("{name}.exe"), &name)
    }

    /// The subcommands that the program's help lists.
    pub(crate) fn subcommands(&self) -> Vec<String> {
        let help = self.run("-h").answer();
        let (_, list) = help.split_once("Commands:\n").expect("subcommands");
        let mut names = Vec::new();
        for line in list.lines().take_while(|line| !line.is_empty()) {
            let Some(entry) = line.strip_prefix("  ") else { continue };
            // A line that continues a description is indented further, so its first word is empty.
            let name = entry.split(' ').next().unwrap_or_default();
            if !name.is_empty() && name != "help" {
                names.push(name.to_owned());
            }
        }
        names
    }

    /// The transcript of every help page.
    pub fn help_pages(&self) -> String {
        let of_subcommands: Vec<String> =
            self.subcommands().iter().map(|name| format!("{name} --help")).collect();
        let mut pages = vec!["-h", "--help"];
        pages.extend(of_subcommands.iter().map(String::as_str));
        self.transcript(&pages)
    }

    /// Requires that a suite made under the rule `flags` passes its own `check`.
    pub fn passes_own_suite(&self, flags: &str) {
        self.run(&format!("generate {flags} --suite own")).answer();
        for name in self.tests_in("own") {
            self.run(&format!("check {flags} --strict own/{name}.in own/{name}.out")).ends(0, "ok");
        }
        fs::remove_dir_all(self.folder().join("own")).expect("a writable folder");
    }

    /// Requires that `input` is exit 2 under the `flags`, with no answer, and an error that has each of the `words`.
    #[track_caller]
    pub fn refuses(&self, flags: &str, input: &str, words: &[&str]) {
        let run = self.pipe(flags, input);
        for word in words {
            run.ends(2, word);
        }
        assert_eq!(run.out, "");
    }

    /// What `check` says of each of `outputs`, for a snapshot.
    pub fn verdicts(&self, flags: &str, input: &str, outputs: &[&str]) -> String {
        let heading = format!("input {input:?} {flags}");
        let mut verdicts = format!("{}\n", heading.trim_end());
        for output in outputs {
            self.write("in", input).write("out", output);
            let run = self.run(&format!("check in out {flags}"));
            verdicts += &format!("{output:?}\n  [exit {}] {}", run.code, run.err);
        }
        verdicts
    }

    /// The verdict on the first test of the suite in `folder` that `solver` fails, under `--strict`.
    pub fn first_failure(&self, folder: &str, solver: impl Fn(&[u32]) -> String) -> Option<String> {
        for name in self.tests_in(folder) {
            let input = self.read(&format!("{folder}/{name}.in"));
            let values: Vec<u32> =
                input.split_whitespace().map(|value| value.parse().expect("a number")).collect();
            self.write("out", solver(&values));
            let run =
                self.run(&format!("check --strict {folder}/{name}.in out {folder}/{name}.out"));
            if run.code != 0 {
                return Some(run.err);
            }
        }
        None
    }

    /// The names of the `.in` files in `folder`, without that extension.
    fn tests_in(&self, folder: &str) -> Vec<String> {
        let files = self.list(folder);
        files.iter().filter_map(|file| file.strip_suffix(".in")).map(str::to_owned).collect()
    }

    fn command(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(&self.program);
        // A `#` is a wall on a board, and must not begin a comment.
        let arguments = self.runnable(arguments).replace('#', "\\#");
        command.args(shlex::split(&arguments).expect("balanced quotes"));
        command.env("PATH", self.path_as_if_installed());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(name);
        }
        command
    }

    /// `PATH`, with the program's own folder first.
    fn path_as_if_installed(&self) -> OsString {
        let mut folders = vec![self.program.with_file_name("")];
        folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
        std::env::join_paths(folders).expect("a path")
    }

    fn finish(&self, command: &mut assert_cmd::Command) -> Run {
        command.current_dir(self.folder()).timeout(LONGEST_RUN);
        let output = command.output().expect("it starts");
        Run {
            code: output.status.code().unwrap_or(-1),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

/// Every picture has the same style sheet, which the pictures of the README pin.
fn without_style(output: &str) -> String {
    match (output.find("<style>"), output.find("</style>")) {
        (Some(start), Some(end)) => format!("{}<style>…{}", &output[..start], &output[end..]),
        _ => output.to_owned(),
    }
}

/// Puts `program` at `link` too, unless something is there. It is a link where the system allows, since
/// a program cannot start while another thread's child holds a copy open for writing.
pub(crate) fn link_program(program: &Path, link: &Path) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(program, link);
    #[cfg(not(unix))]
    let _ = fs::copy(program, link.with_extension(std::env::consts::EXE_EXTENSION));
}
