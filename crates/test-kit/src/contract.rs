//! What every program must do. [`contract_tests!`](crate::contract_tests) makes a test of each function here
//! that the program's own code has a part in, and [`driver_tests!`](crate::driver_tests) of the others.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::{Run, Sandbox, seeded};

/// Makes the tests that only the driver's code can fail, for the [`Subject`] that `$subject()` gives. One
/// program is enough for those, and that is `shuttle`.
#[macro_export]
macro_rules! driver_tests {
    ($subject:ident) => {
        $crate::contract_tests!($subject: bad_files, long_outputs, inputs_are_kept, completions, answers_to_judge_files);
        $crate::contract_tests!($subject: check_protocols, suites, stats_on_standard_error);
        $crate::contract_tests!($subject: kattis_words, kattis_protocol, check_reports, check_judge_files);
        $crate::contract_tests!($subject in class: right_programs, bad_programs, bad_judge_usage, programs_are_kept);
        #[cfg(target_os = "linux")]
        $crate::contract_tests!($subject in class: nothing_is_left, strangers_are_spared, odd_surroundings);
        #[cfg(target_os = "linux")]
        $crate::contract_tests!($subject: devices, links, owners, signals, locked_folders, full_disks, closed_pipes);
    };
}

/// Makes the tests that every program must pass, for the [`Subject`] that `$subject()` gives.
#[macro_export]
macro_rules! contract_tests {
    ($subject:ident) => {
        $crate::contract_tests!($subject: sources, saved_files, bad_input, batches, limits, any_bytes);
        $crate::contract_tests!($subject: help_examples, shared_flags);
        #[cfg(target_os = "linux")]
        $crate::contract_tests!($subject: address_space);
    };
    ($subject:ident: $($name:ident),+) => {
        $crate::contract_tests!($subject in contract: $($name),+);
    };
    ($subject:ident in $module:ident: $($name:ident),+) => {
        $(#[test] fn $name() { $crate::$module::$name(&$subject()); })+
    };
}

/// A program, and what the shared tests need to know of its puzzle.
pub struct Subject {
    /// Where it runs.
    pub sandbox: Sandbox,
    /// An input on one line, and its published answer.
    pub sample: (&'static str, &'static str),
    /// Another.
    pub other: (&'static str, &'static str),
    /// Arguments for a search that needs gigabytes.
    pub hungry: &'static str,
}

/// The names of the judge's input and output files, such as `clocks.in` and `clocks.out`.
fn judge_file_names(sandbox: &Sandbox) -> [String; 2] {
    ["in", "out"].map(|extension| format!("{}.{extension}", sandbox.name()))
}

/// Input comes from the first source that applies. With none, the program suggests a command that works.
pub fn sources(Subject { sandbox, sample: (input, answer), other: (unread, _), .. }: &Subject) {
    let [judge_in, judge_out] = judge_file_names(sandbox);
    let nothing = sandbox.run("");
    nothing.ends(2, "Try: ");
    let (_, suggested) =
        nothing.err.split_once(&format!("Try: {}", sandbox.name())).expect("a command");
    sandbox.run(suggested).answer();
    sandbox.pipe("--files", input).ends(2, &judge_in);

    sandbox.write(&judge_in, unread).write("other", unread).write("mine", input);
    assert_eq!(sandbox.pipe(&format!("{input} -i other --files"), unread).answer(), *answer);
    assert_eq!(sandbox.pipe("-i mine --files", unread).answer(), *answer);
    assert_eq!(sandbox.pipe("-i -", input).answer(), *answer);
    assert_eq!(sandbox.pipe("", input).answer(), *answer);
    assert!(!sandbox.run("show").answer().is_empty());
    assert!(!sandbox.folder().join(judge_out).exists());
}

/// The answer to the judge's input file goes to its output file, unless another is named. If that was not
/// asked for, what the file held is kept, and so is every earlier copy.
pub fn answers_to_judge_files(Subject { sandbox, sample: (unread, _), other, .. }: &Subject) {
    let (input, answer) = *other;
    let [judge_in, judge_out] = judge_file_names(sandbox);
    sandbox.write(&judge_in, input);
    for (flags, piped, old, copy) in [
        ("--files", *unread, "old", None),
        ("", "\n", answer, None),
        ("", "", "mine", Some("~")),
        ("", "", "later", Some("~2")),
        ("", "", "mine", Some("~")),
    ] {
        let run = sandbox.write(&judge_out, old).pipe(flags, piped);
        assert_eq!(run.err.is_empty(), copy.is_none(), "{run:?}");
        assert_eq!(run.answer(), "");
        assert_eq!(sandbox.read(&judge_out), answer);
        if let Some(suffix) = copy {
            assert_eq!(sandbox.read(&format!("{judge_out}{suffix}")), old);
        }
    }
    assert_eq!(sandbox.list(".").len(), 4);
    assert_eq!(sandbox.run("-o named").answer(), "");
    assert_eq!(sandbox.read("named"), answer);
}

/// Statistics go to standard error.
pub fn stats_on_standard_error(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    assert!(sandbox.run(&format!("{input} --stats")).err.starts_with("states "));
}

/// Every program has titles in its JSON, `explain --json` and `--per-line`.
pub fn shared_flags(Subject { sandbox, sample: (input, answer), other, .. }: &Subject) {
    let objects = |run: Run| -> Vec<Value> {
        run.answer().lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
    };
    let title = "The \"sample\" <b>";
    let batch = format!("{}\n{title}\n{input}\n{input}\nCase 4: {input}\n", other.0);
    let cases = objects(sandbox.pipe("--batch --json", batch));
    let titles: Vec<_> = cases.iter().map(|case| case["title"].as_str()).collect();
    assert_eq!(titles, [None, Some(title), None, Some("Case 4")]);
    assert_eq!(objects(sandbox.pipe("--json", format!("{title}\n{input}")))[0]["title"], title);

    assert!(objects(sandbox.run(&format!("explain --json {input}")))[0].is_object());

    let one_a_line = sandbox.run(&format!("{input} --per-line 1")).answer();
    assert_eq!(one_a_line, answer.replace(' ', "\n"));
    sandbox.write("in", input).write("out", one_a_line);
    sandbox.run("check in out --strict --per-line 1").ends(0, "ok");
    sandbox.run("check in out --strict").ends(2, "has a newline, expected a space");
}

/// A digit as East Asian keyboards type it. Any other character stays as it is.
fn full_width(character: char) -> char {
    const OFFSET: u32 = '０' as u32 - '0' as u32;
    if !character.is_ascii_digit() {
        return character;
    }
    char::from_u32(character as u32 + OFFSET).expect("a digit")
}

/// A digit from 1 to 9 in a circle, such as `③`.
fn circled(digit: &str) -> char {
    let digit: u32 = digit.parse().expect("a digit");
    char::from_u32('①' as u32 + digit - 1).expect("a circled digit")
}

/// The ways to save `text` that no reader should notice.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let texts = [
        marked.clone(),
        text.replace('\n', "\r"),
        text.trim_end().to_owned(),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        format!("\n\n   {}\n\n", text.replace('\n', "  \n\n\t ")),
        text.chars().map(full_width).collect::<String>().replace(' ', "\u{3000}"),
    ];
    let mut encodings: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    encodings.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    encodings.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    encodings
}

/// Input gives the clean result however it was saved or typed, to the solver and to `check`.
pub fn saved_files(Subject { sandbox, sample: (input, answer), other, .. }: &Subject) {
    let values: Vec<&str> = input.split(' ').collect();
    let typed = [
        values.join("\n"),
        values.join(",") + ",",
        values.join(";") + ";",
        values.join("，") + "，",
        format!(
            "[[{}]]",
            values.chunks(3).map(|row| row.join(", ")).collect::<Vec<_>>().join("], [")
        ),
        format!("\"{}\"", values.join("\",\"")),
        format!("0{}", values.join(" 0")),
        format!("N={input}"),
        format!("n = {input}"),
        format!("# test 1\n{input} # 2 more\n# end 3"),
        format!("Test 1\nBoard (cm²)\n{input}"),
        format!("{}.0", values.join(".0 ")),
        format!("My puzzle\n=========\nsep=;\n\n{input}"),
    ];
    let latin_1 = [b"Caf\xe9\n", input.as_bytes()].concat();
    sandbox.write("answer", answer);
    let mut inputs = encodings(&format!("{input}\n"));
    inputs.extend(typed.map(String::into_bytes));
    inputs.push(latin_1);
    for bytes in inputs {
        assert_eq!(sandbox.pipe("", &bytes).answer(), *answer, "{}", bytes.escape_ascii());
        sandbox.write("in", bytes).run("check in answer").ends(0, "ok");
    }
    for bytes in encodings(answer) {
        let has_odd_spaces = String::from_utf8_lossy(&bytes).contains(['\u{a0}', '\u{3000}']);
        let (code, verdict) = if has_odd_spaces { (2, "wrong output format") } else { (0, "ok") };
        sandbox.write("out", bytes).run("check in out").ends(code, verdict);
    }
    let (first, rest) = answer.split_at(1);
    for opening in [format!("+{first}"), format!("0{first}"), circled(first).to_string()] {
        sandbox.write("out", opening + rest).run("check in out").ends(2, "wrong output format");
    }
    sandbox.pipe("--batch", format!("{input}\n#N/A,{input}\n")).ends(2, "line 2: found `#N/A`");
    let joined = format!("\u{feff}{input}\n\u{feff}{}\n", other.0);
    assert_eq!(sandbox.pipe("--batch", joined).answer(), format!("{answer}{}", other.1));
}

/// A bad value is named with its line, and the old output stays.
pub fn bad_input(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    let rest = input.split_once(' ').map_or("", |(_, rest)| rest);
    for bad in ["3.5", "-3", "abc", "18446744073709551616", "1e1", "3x", "1²", "③", "3.000"] {
        let run =
            sandbox.write("out", "old").pipe("-o out", format!("# a comment\n{bad} {rest}\n"));
        run.ends(2, &format!("line 2: found `{bad}`, expected "));
        assert_eq!(sandbox.read("out"), "old");
        assert_eq!(sandbox.list("."), ["out"]);
        sandbox.run(&format!("{bad} {rest}")).ends(2, &format!("found `{bad}`, expected "));
    }
    sandbox.pipe("", format!("{input}\n{input}\n")).ends(2, "--batch");
    sandbox.pipe("", format!("{input}\nthe end\n")).ends(2, "line 2: found `the");
    sandbox.pipe("-i -", "# nothing\n").ends(2, "expected");
    sandbox.run(&format!("--json show {input}")).ends(2, "put it first");
}

/// A file that cannot be read or written is named.
pub fn bad_files(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    sandbox.run("-i missing").ends(2, "cannot read missing");
    sandbox.run("-i .").ends(2, "it is a folder");
    sandbox.run(&format!("{input} -o .")).ends(2, "cannot write .");
    sandbox.run(&format!("{input} -o missing/out")).ends(2, "cannot write missing/out");
    let huge = std::fs::File::create(sandbox.folder().join("huge")).expect("a new file");
    huge.set_len((256 << 20) + 1).expect("room for it");
    sandbox.run("-i huge").ends(2, "limit of 256 MiB");
    huge.set_len((32 << 20) + 1).expect("a shorter file");
    sandbox.run("-i huge").ends(2, "line 1: the line is longer than 32 MiB");
}

/// A batch is answered in order, and a bad case in it is named.
pub fn batches(Subject { sandbox, sample: (input, answer), other, .. }: &Subject) {
    let cases = format!("{input}\n{}\n", other.0).repeat(2000);
    assert_eq!(
        sandbox.pipe("--batch", &cases).answer(),
        format!("{answer}{}", other.1).repeat(2000)
    );
    assert_eq!(sandbox.pipe("--batch --json", &cases).answer().lines().count(), 4000);
    let run = sandbox.write("out", "old").pipe("--batch -o out", format!("{cases}x\n{cases}"));
    run.ends(2, "case 4001: standard input, line 4001: found `x`");
    assert_eq!(sandbox.read("out"), "old");
}

/// Each limit gives exit 3, with the depth reached and what to try, and the old output stays.
pub fn limits(Subject { sandbox, sample: (input, _), hungry, .. }: &Subject) {
    for (flag, value, limit) in [
        ("--max-memory", "1M", "memory"),
        ("--timeout", "0.01", "time"),
        ("--max-depth", "2", "depth"),
    ] {
        let run = sandbox.write("out", "old").run(&format!("{hungry} {flag} {value} -o out"));
        run.ends(3, &format!("the {limit} limit of"));
        run.ends(3, "at depth ");
        run.ends(3, flag);
        assert_eq!(sandbox.read("out"), "old");
        sandbox.run(&format!("{input} {flag} lots")).ends(2, flag);
    }
    sandbox.run(&format!("{hungry} --max-memory 1M")).ends(3, "--method auto, with --any");
    sandbox.run(&format!("{input} --max-depth 2")).ends(3, "depth limit of 2");
}

/// Arbitrary bytes, and text that is nearly valid because it is made of `pieces`.
pub fn fuzz(cases: u32, pieces: &[&'static str], test: impl Fn(&[u8])) {
    let nearly_valid = prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..24);
    let bytes = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..40),
        nearly_valid.prop_map(|text| text.concat().into_bytes())
    ];
    let result = TestRunner::new(seeded(cases)).run(&bytes, |bytes| {
        test(&bytes);
        Ok(())
    });
    result.expect("every input is handled");
}

/// Any bytes get an answer or an error as input, and a verdict as output.
pub fn any_bytes(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    let pieces = [
        "0 ",
        "3 ",
        "3 3 3 ",
        "12 ",
        "2 1 ",
        "012 ",
        "\n",
        "\r",
        "#",
        "N=",
        "-",
        "９ ",
        "½",
        "\u{feff}",
        "\0",
        "99999999999999999999",
    ];
    sandbox.write("in", input);
    fuzz(60, &pieces, |bytes| {
        let run = sandbox.pipe("-i - --batch", bytes);
        let is_clear_error = run.code == 2 && run.err.starts_with("error: ");
        assert!(run.code == 0 || is_clear_error, "{run:?}");
        for flags in ["", "--strict --any-shortest"] {
            let run = sandbox.write("out", bytes).run(&format!("check in out {flags}"));
            let opening = match run.code {
                0 => "ok",
                1 => "wrong answer",
                2 => "wrong output format",
                _ => panic!("no verdict: {run:?}"),
            };
            assert!(run.err.starts_with(opening), "{run:?}");
        }
    });
    for long in ["1 ".repeat(1 << 20), "7".repeat(1 << 20)] {
        let run = sandbox.write("out", long).run("check in out");
        assert_eq!(run.code, 1);
        assert!(run.err.len() < 400, "the verdict has {} bytes", run.err.len());
    }
}

/// Writes the sample's input as `in`, its answer as `right`, and another puzzle's answer as `wrong`.
fn write_files_to_check(Subject { sandbox, sample: (input, answer), other, .. }: &Subject) {
    sandbox.write("in", input).write("right", answer).write("wrong", other.1);
}

/// `check` gives testlib's verdicts and exit codes, and trusts neither its input nor the answer.
pub fn check_protocols(subject @ Subject { sandbox, .. }: &Subject) {
    write_files_to_check(subject);
    sandbox.write("junk", "x");
    let verdicts = [
        ("in right right", 0, "ok"),
        ("in wrong right", 1, "wrong answer"),
        ("in junk right", 2, "wrong output format"),
        ("in missing", 2, "wrong output format"),
        ("in right wrong", 3, "FAIL"),
        ("in wrong wrong", 3, "FAIL"),
        ("in right missing", 3, "FAIL"),
        ("junk right", 3, "FAIL"),
        ("missing right", 3, "FAIL"),
        ("in", 3, "FAIL"),
        ("in right --no-such-flag", 3, "FAIL"),
        ("--kattis in right", 3, "FAIL --kattis needs INPUT ANSWER FEEDBACK_DIR"),
        ("--kattis in right missing", 3, "FAIL"),
    ];
    for (arguments, code, opening) in verdicts {
        let run = sandbox.run(&format!("check {arguments}"));
        assert_eq!(run.code, code, "{arguments}: {run:?}");
        assert!(run.err.starts_with(opening), "{arguments}: {run:?}");
        assert_eq!(run.out, "", "{arguments}");
    }
    for misplaced in ["--strict", "--threads 1"] {
        sandbox.run(&format!("{misplaced} check in right")).ends(3, "FAIL");
    }
}

/// `check --kattis` exits with 42 for a right answer and 43 for a wrong one, and leaves a message.
pub fn kattis_protocol(subject @ Subject { sandbox, sample: (_, answer), other, .. }: &Subject) {
    write_files_to_check(subject);
    for (output, code, opening) in
        [(*answer, 42, "ok"), (other.1, 43, "wrong answer"), ("x", 43, "wrong output format")]
    {
        assert_eq!(sandbox.pipe("check --kattis in right .", output).code, code);
        assert!(sandbox.read("judgemessage.txt").starts_with(opening));
    }
    assert_eq!(sandbox.pipe("check --kattis in wrong .", answer).code, 3);

    sandbox.write("empty", "");
    assert_eq!(sandbox.pipe("check --kattis in empty . case_sensitive", answer).code, 42);
    let without_line_end = answer.trim();
    let run = sandbox.pipe("check --kattis in right . space_change_sensitive", without_line_end);
    assert_eq!(run.code, 43);
}

/// `check` writes testlib's report file, as text or as XML, and never over an input.
pub fn check_reports(subject @ Subject { sandbox, .. }: &Subject) {
    write_files_to_check(subject);
    sandbox.run("check --testset tests --group 1 in wrong right report").ends(1, "wrong answer");
    let said = sandbox.run("check in wrong right report").err;
    assert_eq!(format!("wrong answer {}", sandbox.read("report")), said);

    // XML has no way to write this character.
    sandbox.run("check in missing\u{ffff} right report -appes").ends(2, "wrong output format");
    assert!(!sandbox.read("report").contains('\u{ffff}'));

    sandbox.write("tag", "<&>");
    sandbox.run("check in tag right report -appes").ends(2, "wrong output format");
    let escaped = "<result outcome=\"presentation-error\">line 1: `&lt;&amp;&gt;`";
    assert!(sandbox.read("report").contains(escaped));

    sandbox.run("check in right right right").ends(3, "also an input");
}

/// `check --files` judges the judge's own two files.
pub fn check_judge_files(Subject { sandbox, sample: (input, answer), other, .. }: &Subject) {
    let [judge_in, judge_out] = judge_file_names(sandbox);
    sandbox.write(&judge_in, input).write(&judge_out, answer).run("check --files").ends(0, "ok");
    sandbox.write(&judge_out, other.1).run("check --files").ends(1, "wrong answer");
}

/// Kattis may pass any words after its three files, and may leave the answer blank.
pub fn kattis_words(Subject { sandbox, sample: (input, answer), other, .. }: &Subject) {
    sandbox.write("in", input).write("right", answer);
    for words in ["min -1", "--foo", "-h", "--help", "-V x", "--files", "-appes", "-- -1"] {
        let arguments = format!("check --kattis in right . {words}");
        assert_eq!(sandbox.pipe(&arguments, answer).code, 42, "{words}");
        assert_eq!(sandbox.pipe(&arguments, other.1).code, 43, "{words}");
    }
    let flags_among_words = "check --timeout 60 in right . -1 --kattis --strict";
    assert_eq!(sandbox.pipe(flags_among_words, answer.trim()).code, 43);
    for blank in ["\r\n\r\n", "   \n\t\n", "\u{feff}\r\n"] {
        let run = sandbox.write("blank", blank).pipe("check --kattis in blank .", answer);
        assert_eq!(run.code, 42, "{blank:?}");
    }
}

/// The exit code says what was found, even if no one reads the output. `shuttle W_WWBBB` has no solution.
pub fn closed_pipes(Subject { sandbox, sample: (input, _), other, hungry, .. }: &Subject) {
    sandbox.write("in", input).write("wrong", other.1);
    let rules = hungry.split(" --method").next().unwrap_or_default();
    let cases = [
        ("judge true".to_owned(), 1),
        ("show -i in --moves wrong".to_owned(), 1),
        ("show -i in --moves wrong --svg picture 2>&3".to_owned(), 1),
        ("check in wrong 2>&3".to_owned(), 1),
        ("W_WWBBB".to_owned(), 1),
        ("explain W_WWBBB".to_owned(), 1),
        (format!("census {rules} --max-depth 1"), 3),
        (input.to_string(), 0),
    ];
    for (arguments, code) in cases {
        // The pipe's only reader is closed before the program starts.
        let script = format!("mkfifo pipe; exec 4<>pipe 3>pipe 4<&-; rm pipe; $0 {arguments} >&3");
        assert_eq!(sandbox.shell(&script).code, code, "{arguments}");
    }
}

/// A judge may let the output file be written, and not its folder. What the file held is still kept.
pub fn locked_folders(Subject { sandbox, sample: (input, answer), .. }: &Subject) {
    let [judge_in, judge_out] = judge_file_names(sandbox).map(|name| format!("locked/{name}"));
    sandbox.write(&judge_in, input).write(&judge_out, "mine");
    // Permissions bind root too, once it has no capabilities.
    let script = "mkdir tmp; export TMPDIR=$PWD/tmp; cd locked; chmod 555 .
        [ $(id -u) = 0 ] && unprivileged='setpriv --bounding-set=-all'
        $unprivileged $0; code=$?; chmod 755 .; cat $TMPDIR/*; exit $code";
    assert_eq!(sandbox.shell(script).answer(), "mine");
    assert_eq!(sandbox.read(&judge_out), *answer);
}

/// A suite that cannot be written whole leaves nothing that would block the next try.
pub fn full_disks(Subject { sandbox, .. }: &Subject) {
    sandbox
        .shell("trap '' XFSZ; ulimit -f 0; $0 generate --suite new/suite")
        .ends(2, "cannot write");
    assert_eq!(sandbox.list("."), [""; 0]);
}

/// An output that no answer could fill is refused unread.
pub fn long_outputs(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    sandbox.write("in", input).write("out", "1".repeat(5 << 20));
    sandbox.run("check in out --any-shortest").ends(2, "far longer than any answer");
}

/// No output replaces an input, by whatever name.
pub fn inputs_are_kept(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    sandbox.write("in", input);
    std::fs::hard_link(sandbox.folder().join("in"), sandbox.folder().join("link")).expect("a link");
    for arguments in
        ["-i in -o in", "-i in -o ./link", "show -i link --svg in", &format!("{input} -i in -o in")]
    {
        sandbox.run(arguments).ends(2, "it is also an input");
    }
    #[cfg(unix)]
    sandbox.shell("ln -s in soft; $0 -o soft < in").ends(2, "it is also an input");
    assert_eq!(sandbox.read("in"), *input);
}

/// Inputs are new on each call, and a suite overwrites nothing.
pub fn suites(Subject { sandbox, .. }: &Subject) {
    let inputs: Vec<String> = (0..12).map(|_| sandbox.run("generate").answer()).collect();
    assert!(inputs.iter().any(|input| *input != inputs[0]));
    sandbox.pipe("--batch", inputs.concat()).answer();

    sandbox.run("generate --suite a/b").answer();
    let names = sandbox.list("a/b");
    let first = format!("a/b/{}", names[0]);
    let last = format!("a/b/{}", names[names.len() - 1]);
    std::fs::remove_file(sandbox.folder().join(first)).expect("a file");
    sandbox.write(&last, "mine").run("generate --suite a/b").ends(2, "exists already");
    assert_eq!(sandbox.read(&last), "mine");
    assert_eq!(sandbox.list("a/b"), names[1..]);
}

/// Every help page ends with examples, and they run.
pub fn help_examples(Subject { sandbox, .. }: &Subject) {
    // A class to mark, whose one student has handed in this very program.
    std::fs::create_dir(sandbox.folder().join("class")).expect("a new folder");
    std::fs::copy(&sandbox.program, sandbox.folder().join("class/right")).expect("a copy");

    // The first page is that of the program itself.
    let mut subcommands = vec![String::new()];
    subcommands.extend(sandbox.subcommands());
    for subcommand in subcommands {
        let help = sandbox.run(&format!("{subcommand} --help")).answer();
        let (_, examples) = help.split_once("Examples:\n").expect("examples");
        for example in examples.lines() {
            let arguments = example.trim().strip_prefix(&sandbox.name()).expect("a command");
            sandbox.run(arguments).answer();
        }
    }
}

/// There is a completion script for each usual shell.
pub fn completions(Subject { sandbox, .. }: &Subject) {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&format!("completions {shell}")).answer().contains("max-memory"));
    }
}

/// Devices and pipes are read and written, never replaced, and their faults are reported.
pub fn devices(Subject { sandbox, sample: (input, answer), .. }: &Subject) {
    sandbox.run("-i /dev/zero").ends(2, "limit of 256 MiB");
    sandbox.run(&format!("{input} -o /dev/full")).ends(2, "cannot write /dev/full: No space left");
    sandbox.shell(&format!("$0 {input} > /dev/full")).ends(2, "cannot write standard output");
    let through_pipe = format!("mkfifo pipe; cat pipe & $0 {input} -o pipe; wait; test -p pipe");
    assert_eq!(sandbox.shell(&through_pipe).answer(), *answer);
    sandbox.write("log", "old\n").shell(&format!("$0 {input} -o /dev/stdout >> log")).answer();
    assert_eq!(sandbox.read("log"), format!("old\n{answer}"));
    sandbox.shell(&format!("($0 {input} -o /dev/stdout; echo more) > log")).answer();
    assert_eq!(sandbox.read("log"), format!("{answer}more\n"));

    sandbox.write("many", format!("{input}\n").repeat(100_000));
    let run = sandbox.shell("($0 --batch -i many; echo \"exit $?\" >&2) | head -n 1");
    assert_eq!(run.out, *answer);
    assert_eq!(run.err, "exit 0\n");

    // A limit on the size of files stands in for a disk that fills up midway.
    sandbox.write("out", "old");
    let run = sandbox.shell("trap '' XFSZ; ulimit -f 8; exec $0 --batch -i many -o out");
    run.ends(2, "cannot write out");
    assert_eq!(sandbox.read("out"), "old");
    assert_eq!(sandbox.list("."), ["log", "many", "out", "pipe"]);
}

/// Replacing a file keeps its permissions and the links to it.
pub fn links(Subject { sandbox, sample: (input, answer), .. }: &Subject) {
    let script = format!(
        "umask 022; mkdir d; echo old > d/real; chmod 640 d/real; ln -s real d/link; ln -s d/new dangling
        $0 {input} -o d/link && $0 {input} -o dangling && test -L d/link && test -L dangling && stat -c %a d/real d/new"
    );
    assert_eq!(sandbox.shell(&script).answer(), "640\n644\n");
    assert_eq!([sandbox.read("d/real"), sandbox.read("d/new")], [*answer; 2]);
    sandbox.shell(&format!("ln -s loop loop; $0 {input} -o loop")).ends(2, "cannot write loop");
}

/// Replacing a file keeps its owner, where the system lets this user give a file away.
pub fn owners(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    let script = format!(
        "echo old > out; chown 12:34 out 2>&-; stat -c %u:%g out; $0 {input} -o out && stat -c %u:%g out"
    );
    let owners = sandbox.shell(&script).answer();
    assert_eq!(owners.lines().next(), owners.lines().nth(1));
}

/// A signal leaves the old output, and no scratch file. The answer to `shuttle 100000` takes long to write.
pub fn signals(Subject { sandbox, .. }: &Subject) {
    for signal in ["INT", "TERM", "HUP"] {
        // A shell starts background jobs with Ctrl-C ignored, so the program runs in the foreground.
        let script = format!(
            "(until [ -n \"$(find . -name '.tmp*' -size +0)\" ] || ! kill -0 $$; do sleep 0.01; done; kill -{signal} $$) &
            ulimit -f 4000000; exec env --default-signal={signal} $0 100000 -o out"
        );
        assert_eq!(sandbox.write("out", "old").shell(&script).code, -1, "killed by {signal}");
        assert_eq!(sandbox.read("out"), "old");
        assert!(sandbox.list(".").iter().all(|name| !name.starts_with('.')), "after {signal}");
    }
}

/// A search that outgrows its address space stops cleanly.
pub fn address_space(Subject { sandbox, hungry, .. }: &Subject) {
    for (kibibytes, threads) in [(20_000, 2), (100_000, 16), (220_000, 16)] {
        let script = format!("ulimit -v {kibibytes}; exec $0 {hungry} --threads {threads}");
        sandbox.shell(&script).ends(3, "the system's memory limit");
    }
}
