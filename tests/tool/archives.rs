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
        assert!(!scratch.names().iter().any(|name| name.contains(".bak")));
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
        assert!(scratch.files().values().any(|text| *text == wrong_answer()));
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
fn a_wrong_out_is_moved_aside_by_run_alone() {
    let scratch = Scratch::with(&[("cases/1.in", SQUARE), ("cases/1.out", &wrong_answer())]);
    scratch.run("accept", 1).says("correct or delete it");
    assert_eq!(scratch.names(), ["cases/1.in", "cases/1.out"]);
    scratch.run("run", 1).says("it is now cases/1.out.bak");
    assert_eq!(scratch.read("cases/1.out.bak"), wrong_answer());
    scratch.run("check cases/1.in cases/1.out", 0);
}

#[test]
fn a_dispute_lasts_until_each_backup_is_deleted_or_right() {
    let scratch = Scratch::with(&[("cases/4.in", SQUARE), ("cases/4.out", &wrong_answer())]);
    for command in ["run", "run", "accept", "verify"] {
        scratch.run(command, 1).says("disputed until you correct or delete cases/4.out.bak;");
    }
    scratch.write("cases/4.out", wrong_answer());
    scratch.run("run", 1);
    scratch.remove("cases/4.out.bak");
    scratch.run("accept", 1).says("line 3 of cases/4.out.bak2");
    scratch.write("cases/4.out.bak2", OTHER_ROUTE);
    scratch.write("cases/4.out.bak", "Notes");
    scratch.run("accept", 0);

    // A person has now accepted this very answer, but not the next.
    scratch.write("cases/4.out.bak", wrong_answer());
    scratch.run("verify", 0);
    scratch.write("cases/4.in", corridor(1));
    scratch.run("accept", 1).says("disputed");
}

#[test]
fn the_daemon_follows_a_dispute_to_its_end() {
    for flags in ["", "--poll=20ms"] {
        let scratch = Scratch::with(&[("cases/4.in", SQUARE), ("cases/4.out", &wrong_answer())]);
        let daemon = scratch.watch(flags);
        scratch.remove("cases/4.out.bak");
        daemon.next_is("new cases/4.in");
    }
}

#[test]
fn a_wrong_out_is_disputed_however_old_and_run_mends_a_stale_one() {
    let scratch = Scratch::with(&[("cases/x.in", SQUARE)]);
    scratch.run("accept", 0);
    scratch.write("cases/x.out", wrong_answer());
    let out = File::options().write(true).open(scratch.path("cases/x.out")).unwrap();
    out.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(60)).unwrap();
    drop(out);
    scratch.run("verify --quiet", 1).says("disputed").says("`ignatius run cases/x.in` mends it");
    scratch.run("run", 0);
    scratch.run("verify", 0);
}

#[test]
fn a_dispute_ends_when_somebody_writes_a_right_out() {
    let mut rewrites = vec![(SQUARE.to_owned(), OTHER_ROUTE.to_owned())];
    if has_marks() {
        // These are the very bytes that we write.
        rewrites.extend([3, 4].map(|seconds| (corridor(seconds), corridor_answer(seconds))));
    }
    for (number, (input, answer)) in rewrites.iter().enumerate() {
        let scratch =
            Scratch::with(&[("cases/1.in", &corridor(1)), ("cases/1.out", &corridor_answer(2))]);
        let daemon = scratch.watch("");
        scratch.save("cases/1.in", input);
        daemon.until("disputed cases/1.in");
        scratch.run("accept", 1);
        if number < 2 {
            scratch.write("cases/1.out", answer);
        } else {
            scratch.save("cases/1.out", answer);
        }
        daemon.until("new cases/1.in");
        scratch.run("accept", 0).says("agrees with 1.out");
        assert_eq!(scratch.read("cases/1.out.bak"), corridor_answer(2));
    }
}

#[test]
fn a_mark_counts_only_while_it_matches() {
    let scratch = Scratch::with(&[("cases/other.in", SQUARE)]);
    scratch.run("run", 0);
    scratch.rename("cases/other.out", "cases/output1.out");
    scratch.rename("cases/other.in", "cases/input1.in");
    scratch.write("cases/output1.out", wrong_answer());
    scratch.run("verify", 1).says("line 3 of cases/output1.out");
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
    let inputs =
        ["A.in", "in.txt", "out.txt", "within.txt"].map(|name| format!("new cases/{name}"));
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
