//! Test data under the names that judges publish it with.

use crate::harness::*;
use std::fs::File;
use std::io::Write;

/// Inputs with their expected answers.
const NAMINGS: [(&str, &str); 13] = [
    ("1.in", "1.ans"),
    ("1.in", "1.a"),
    ("1.in", "1.out"),
    ("X.IN", "X.ANS"),
    ("X.IN", "X.OUT"),
    ("input1.txt", "output1.txt"),
    ("Input1.TXT", "out1.txt"),
    ("in.txt", "out.txt"),
    ("in1.txt", "output1.txt"),
    ("1_in.txt", "1_out.txt"),
    ("input/input00.txt", "output/output00.txt"),
    ("in/1.txt", "out/1.txt"),
    ("01", "01.a"),
];

fn wrong_answer() -> String {
    OTHER_ROUTE.replace("(1,0)->(1,1)", "(1,0)->(2,0)")
}

#[test]
fn a_right_answer_is_checked_and_stays_untouched() {
    for (input, answer) in NAMINGS {
        let answer = format!("cases/{answer}");
        let scratch = Scratch::with(&[(&format!("cases/{input}"), SQUARE), (&answer, OTHER_ROUTE)]);
        for (command, status) in [("run", "new"), ("accept", "accepted"), ("verify", "ok")] {
            let output = scratch.run(&format!("{command} --format json"), 0).never_says("warning");
            assert_eq!(output.results(), [format!("{status} cases/{input}")]);
        }
        assert_eq!(scratch.read(answer), OTHER_ROUTE);
    }
}

#[test]
fn a_wrong_answer_is_disputed_with_its_place() {
    for (input, answer) in NAMINGS {
        let input = format!("cases/{input}");
        let scratch =
            Scratch::with(&[(&input, SQUARE), (&format!("cases/{answer}"), &wrong_answer())]);
        for command in ["verify", &format!("verify {input}"), "accept", "run"] {
            let output = scratch
                .run(&format!("{command} --format json"), 1)
                .says("maze 1, line 3 of cases/");
            assert_eq!(output.results(), [format!("disputed {input}")]);
        }
        assert_eq!(scratch.read(format!("cases/{answer}")), wrong_answer());
    }
}

#[test]
fn the_daemon_checks_an_answer_that_comes_later() {
    for flags in ["", "--poll=20ms"] {
        let scratch = Scratch::with(&[]);
        for (number, (input, answer)) in NAMINGS.iter().enumerate() {
            scratch.write(format!("cases/{number}/{input}"), SQUARE);
            scratch.write(format!("cases/{number}/{answer}"), OTHER_ROUTE);
        }
        let daemon = scratch.watch_subfolders(flags);
        for (number, (input, answer)) in NAMINGS.iter().enumerate() {
            scratch.save(&format!("cases/{number}/{answer}"), &wrong_answer());
            let before = daemon.until(&format!("disputed cases/{number}/{input}"));
            assert!(before.iter().all(|line| line.starts_with("warning")), "{before:?}");
        }
    }
}

#[test]
fn the_daemon_follows_a_dispute_to_its_end() {
    for flags in ["", "--poll=20ms"] {
        let scratch = Scratch::with(&[("cases/4.in", SQUARE), ("cases/4.out", &wrong_answer())]);
        let daemon = scratch.watch(flags);
        scratch.remove("cases/4.out");
        daemon.next_is("new cases/4.in");
        scratch.run("check cases/4.in cases/4.out", 0);
    }
}

#[test]
fn a_wrong_out_is_disputed_however_old() {
    let scratch = Scratch::with(&[("cases/x.in", SQUARE)]);
    scratch.run("accept", 0);
    scratch.write("cases/x.out", wrong_answer());
    let out = File::options().write(true).open(scratch.path("cases/x.out")).unwrap();
    out.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(60)).unwrap();
    drop(out);
    scratch.run("verify --quiet", 1).says("disputed");
}

#[test]
fn a_paired_out_is_checked_whoever_wrote_it_and_whatever_it_holds() {
    let scratch = Scratch::with(&[("cases/in/1.in", &corridor(1)), ("cases/out/.keep", "")]);
    scratch.run("accept", 0);
    scratch.rename("cases/in/1.out", "cases/out/1.out");
    scratch.run("verify", 0).says("agrees with cases/out/1.out");
    scratch.write("cases/in/1.in", corridor(2));
    for text in [corridor_answer(1), "-1\n".to_owned()] {
        scratch.write("cases/out/1.out", &text);
        scratch.run("accept", 1).says(" of cases/out/1.out");
        scratch.run("verify", 1).says("disputed");
        scratch.run("prune", 0);
        assert_eq!(scratch.read("cases/out/1.out"), text);
    }
}

#[test]
fn names_that_only_look_like_pairs_are_not_paired() {
    let scratch = Scratch::with(&[
        ("cases/A.in", SQUARE),
        ("cases/a.out", "\x7fELF\0\nFINISH\n"),
        ("cases/in.txt", SQUARE),
        ("cases/out.txt", SAMPLE),
        ("cases/within.txt", SQUARE),
        ("cases/without.txt", &wrong_answer()),
    ]);
    let results = scratch.run("verify --format json", 1).results();
    let mut inputs =
        ["A.in", "in.txt", "out.txt", "within.txt"].map(|name| format!("new cases/{name}"));
    // Where letter case does not count, `a.out` has the very name of our own answer.
    if scratch.has("cases/A.out") {
        inputs[0] = "disputed cases/A.in".to_owned();
    }
    assert_eq!(results[..4], inputs);
    assert_eq!(results[4..], ["skipped cases/without.txt"]);
}

#[test]
fn a_pair_is_found_from_inside_its_folder_and_by_either_name() {
    let scratch = Scratch::with(&[("in/1.txt", SQUARE), ("out/1.txt", &wrong_answer())]);
    finish(scratch.command("verify .").current_dir(scratch.path("in")), 1).says("disputed");
    assert_eq!(
        scratch.run("verify in/1.txt out/1.txt --format json", 1).results(),
        ["disputed in/1.txt"]
    );
}

#[test]
fn an_archive_and_a_misnamed_maze_get_one_warning_each() {
    for flags in ["--settle 50ms", "--poll=20ms"] {
        let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/old.7z", "7z")]);
        let daemon = scratch.watch(flags);
        for name in ["data.zip", "DATA.RAR", "data.tar.gz", "test.in.1", "y.maze"] {
            scratch.write(format!("cases/{name}"), SAMPLE);
            daemon.next_is(&format!("warning cases/{name}"));
            scratch.write(format!("cases/{name}"), SAMPLE);
        }
        scratch
            .run("run", 0)
            .says("data.zip: this is an archive")
            .says("test.in.1: this holds mazes");
    }
}

#[test]
fn the_daemon_does_not_race_an_unpacker() {
    let scratch = Scratch::with(&[]);
    let daemon = scratch.watch_subfolders("");
    std::fs::create_dir(scratch.path("cases/data")).unwrap();
    for (extension, text) in [("in", SQUARE), ("out", OTHER_ROUTE)] {
        for number in 0..20 {
            // Like `unzip`, this does not replace a file that is already there.
            let path = scratch.path(format!("cases/data/{number}.{extension}"));
            File::create_new(path).unwrap().write_all(text.as_bytes()).unwrap();
        }
    }
    for _ in 0..20 {
        assert!(daemon.next().starts_with("new cases/data/"));
    }
    assert_eq!(scratch.files().values().filter(|text| *text == OTHER_ROUTE).count(), 20);
}

#[test]
fn an_answer_with_no_input_fails_verify_and_gets_a_warning_from_the_others() {
    for name in ["1.ans", "1.A", "deep/1.ans", "output1.txt", "out/1.txt"] {
        let name = format!("cases/{name}");
        let scratch = Scratch::with(&[("cases/01.in", SQUARE), (&name, &wrong_answer())]);
        for command in ["run", "accept", "review"] {
            scratch.run(command, 0).says(&format!("{name}: this expected answer has no input"));
        }
        let results = scratch.run("verify --quiet --format json", 2).results();
        assert_eq!(results, [format!("error {name}")]);
        scratch.write(&name, "");
        scratch.run("verify", 0);
    }
    let scratch = Scratch::with(&[("cases/x.in", SQUARE), ("cases/gone.out", &wrong_answer())]);
    scratch.write("cases/libm.a", "!<arch>\n\0\nFINISH\n");
    scratch.run("accept", 0);
    scratch.run("verify", 0).never_says("warning");
    let daemon = scratch.watch("");
    scratch.save("cases/1.ans", OTHER_ROUTE);
    daemon.next_is("warning cases/1.ans");
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn verify_names_all_that_it_passes_over_even_when_quiet_and_in_junit() {
    let files = ["cases/test.in.1", "cases/test.in.2", "cases/data.tar.gz", "cases/x.in.gz"];
    let scratch = Scratch::with(&[("cases/x.in", SQUARE), ("far/y.in", SQUARE)]);
    files.iter().for_each(|name| scratch.write(name, SQUARE));
    finish(&mut scratch.shell("ln -s ../far cases/linked; ln -s nowhere cases/cut"), 0);
    scratch.run("accept", 0);
    let output = scratch.run("verify --quiet --junit r.xml", 0).says("1 file: 1 ok");
    let xml = scratch.read("r.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    for name in files.into_iter().chain(["cases/linked", "cases/cut"]) {
        assert!(output.stderr.contains(&format!("{name}: ")), "{name}");
        let case = report.descendants().find(|it| it.attribute("name") == Some(name)).unwrap();
        assert!(case.children().any(|child| child.has_tag_name("skipped")), "{name}");
    }
    scratch.run("accept cases cases/linked", 0).never_says("is a link");

    finish(&mut scratch.shell("ln -s nowhere cases/x.ans"), 0);
    scratch.run("verify", 2).says("cannot read cases/x.ans");
}
