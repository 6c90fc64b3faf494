//! The commands that only print: `solve`, `gen`, `show`, and the help.

use crate::harness::*;
use std::fs::File;
use std::io::Write;
use std::process::Stdio;

#[test]
fn solve_reads_a_file_or_standard_input() {
    let scratch = Scratch::with(&[("x", SAMPLE)]);
    assert_eq!(scratch.run("solve x", 0).text(), SAMPLE_ANSWER);
    let piped = finish(scratch.command("solve").stdin(File::open(scratch.path("x")).unwrap()), 0);
    assert_eq!(piped.text(), SAMPLE_ANSWER);
    assert_eq!(scratch.run("solve", 0).text(), "");
    scratch.run("solve .", 2).says("ignatius run .");
    scratch.run("solve y", 2).says("cannot read y");
}

#[test]
fn the_answers_before_an_error_stay_printed() {
    let output = Scratch::with(&[("x", &format!("{SAMPLE}2 2\n.#\n"))]).run("solve x", 2);
    assert_eq!(output.stdout, SAMPLE_ANSWER);
    insta::assert_snapshot!(output.stderr, @"
    error: unknown cell `#`
      --> x:20:2 (maze 4)
      20 | .#
         |  ^
      hint: a trap is X
    ");
}

#[test]
fn solve_answers_down_an_open_pipe() {
    let scratch = Scratch::with(&[]);
    let mut solve = Running::start(scratch.command("solve").stdin(Stdio::piped()));
    for seconds in 1..3 {
        solve.child.stdin.as_ref().unwrap().write_all(corridor(seconds).as_bytes()).unwrap();
        corridor_answer(seconds).lines().for_each(|line| assert_eq!(solve.line(), line));
    }
    solve.child.stdin = None;
    assert_eq!(solve.exit_code(), Some(0));
}

#[test]
fn many_mazes_get_the_same_bytes_for_any_jobs() {
    let scratch = Scratch::with(&[]);
    let mazes = |flags| scratch.run(&format!("gen {flags}"), 0).stdout;
    let many =
        mazes("--size 30x30 --count 900") + &mazes("--kind longest --size 100x100 --count 9");
    // The largest maze is solved by the reading thread, between two teams.
    scratch.write(
        "x",
        [many.as_str(), &mazes("--kind open --size 1001x1001"), &many, "2 2\n.#\n"].concat(),
    );
    let alone = scratch.run("solve x --jobs 1", 2);
    assert_eq!(alone.stdout.matches("FINISH").count(), 2 * 909 + 1);
    for jobs in [2, 7] {
        assert!(scratch.run(&format!("solve x --jobs {jobs}"), 2).text() == alone.text());
    }
}

#[test]
fn a_maze_is_answered_at_once_even_after_many_others() {
    let scratch = Scratch::with(&[]);
    let mut solve = Running::start(scratch.command("solve --jobs 2").stdin(Stdio::piped()));
    let walled =
        format!("500 500\n.X{}\n{}", ".".repeat(498), ("X".repeat(500) + "\n").repeat(499));
    for _ in 0..4 {
        solve.child.stdin.as_ref().unwrap().write_all(walled.as_bytes()).unwrap();
        assert_eq!([solve.line(), solve.line()], ["God please help our poor hero.", "FINISH"]);
    }
    solve.child.stdin = None;
    assert_eq!(solve.exit_code(), Some(0));
}

fn closed_pipe() -> std::io::PipeWriter {
    let (reader, mut writer) = std::io::pipe().unwrap();
    drop(reader);
    // A process that another test is starting may hold the reader for a moment.
    eventually(|| writer.write(b"?").is_err());
    writer
}

#[test]
fn a_closed_pipe_is_quiet_but_never_hides_a_failure() {
    let scratch = Scratch::with(&[
        ("cases/x.in", SAMPLE),
        ("wrong", "FINISH"),
        ("many", &SAMPLE.repeat(9000)),
    ]);
    for (arguments, code) in [
        ("solve cases/x.in", 0),
        ("solve many", 0),
        ("show cases/x.in", 0),
        ("gen --count 99999999999", 0),
        ("man", 0),
        ("completions bash", 0),
        ("verify --format json", 1),
        ("check cases/x.in wrong", 1),
    ] {
        assert_eq!(finish_into(&mut scratch.command(arguments), closed_pipe(), code).stderr, "");
    }
}

// This needs `/dev/stdout`.
#[cfg(target_os = "linux")]
#[test]
fn a_report_into_a_closed_pipe_is_an_error() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    finish_into(&mut scratch.command("verify --junit /dev/stdout"), closed_pipe(), 2)
        .says("cannot write /dev/stdout");
}

// This needs `/dev/full`.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_standard_output_is_an_error() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    for arguments in ["solve cases/x.in", "show cases/x.in", "gen", "run"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        finish_into(&mut scratch.command(arguments), full, 2)
            .says("cannot write to standard output");
    }
}

#[test]
fn gen_follows_its_flags() {
    let scratch = Scratch::with(&[]);
    let mazes = |seed| {
        scratch.run(&format!("gen --kind dense --size 2x7 --count 3 --seed {seed}"), 0).stdout
    };
    assert_eq!(mazes(5).matches("2 7\n.").count(), 3);
    assert_eq!(mazes(5), mazes(5));
    assert_ne!(mazes(5), mazes(6));
    scratch.run("gen --size 0x5", 2).says("as in 20x30");
}

#[test]
fn show_picks_a_maze_and_refuses_what_it_cannot_draw() {
    let scratch = Scratch::with(&[("x.in", SAMPLE), ("wide.in", &(corridor(400) + SAMPLE))]);
    assert_eq!(
        scratch
            .run("show x.in --maze 2", 0)
            .says("maze 2 (5x6): 14 s")
            .stdout
            .matches("maze")
            .count(),
        1
    );
    scratch.run("show x.in --maze 4", 2).says("x.in holds 3 mazes");
    scratch.run("show wide.in", 2).says("maze 1 is too large to draw").says("maze 4 (5x6)");
    scratch.run("show x.in --svg x.svg", 0);
    assert!(scratch.read("x.svg").contains("maze 3 (5x6): no route"));
    scratch.run("show wide.in --maze 2 --svg x.in", 2).says("will not overwrite");
    assert_eq!(scratch.read("x.in"), SAMPLE);
}

#[test]
fn every_command_has_an_example_and_a_section_of_the_manual() {
    let scratch = Scratch::with(&[]);
    let help = scratch.run("", 2).says("Judge a solution:\n  grade").stderr;
    let manual = scratch.run("man", 0).stdout;
    let listed =
        help.lines().take_while(|line| *line != "Options:").filter(|line| line.starts_with("  "));
    let names: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(names.len(), 17);
    for name in names {
        let help = scratch.run(&format!("{name} --help"), 0).stdout;
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("ignatius {name}")));
        assert!(manual.contains(&format!(".SH {}", name.to_uppercase())));
    }
    scratch.run("completions zsh", 0).says("--time-limit");
}

#[test]
fn usage_errors_say_what_to_do_and_quote_safely() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    scratch.run("x.in", 2).says("ignatius solve FILE");
    scratch.run("stress python3 sol.py", 2).says("ignatius stress --exec python3");
    scratch.run("watch --poll 1s", 2).says("--poll=1s");
    scratch.run("watch x.in", 2).says("not a folder");
    scratch.run("watch --settle 99999999999999h", 2).says("at most a day");
    scratch.run("solve x.in \x1b]0;title\x07", 2).says(&with_slashes(r"\x1b]0;title\x07"));
    assert_eq!(scratch.names(), ["x.in"]);
}

#[test]
fn any_route_equals_the_oracle_on_every_kind_and_for_any_jobs() {
    let mut generator = ignatius::Generator::new(1);
    let mut input = String::new();
    let mut expected = String::new();
    for &kind in ignatius::Kind::ALL {
        for side in [2, 9, 100] {
            let maze = generator.maze(kind, ignatius::Size::new(side, side).unwrap()).to_string();
            expected += &crate::oracle::Grid::parse(&maze).any_route_answer();
            input += &maze;
        }
    }
    let scratch = Scratch::with(&[("x", &input.repeat(5))]);
    for jobs in [1, 3] {
        let output = scratch.run(&format!("solve x --any-route --jobs {jobs}"), 0);
        assert!(output.stdout == expected.repeat(5));
    }
}
