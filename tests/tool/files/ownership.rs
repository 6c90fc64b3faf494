//! We replace or delete only what we can show that we wrote.

use crate::harness::*;

#[test]
fn our_own_answer_is_replaced_in_silence_however_it_went_stale() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
    scratch.run("accept", 0);
    scratch.write("cases/x.in", corridor(2));
    scratch.write("snapshots/x.snap", snapshot_of(&corridor_answer(2)));
    assert_eq!(scratch.run("run", 0).stderr, "");
}

#[test]
fn a_judges_out_with_our_bytes_is_checked_on_every_run_and_outlives_an_edit() {
    for folder in ["cases", "data"] {
        let input = format!("{folder}/1.in");
        let out = format!("{folder}/1.out");
        let scratch = Scratch::with(&[(&input, &corridor(1)), (&out, &corridor_answer(1))]);
        for _ in 0..2 {
            scratch.run(&format!("run {folder}"), 0).says("agrees with 1.out").never_says("wrote");
        }
        scratch.run(&format!("verify {folder}"), 1).says("agrees with 1.out");
        let daemon = scratch.watch(folder);
        scratch.save(&input, &corridor(2));
        daemon.until(&format!("disputed {input}"));
        for command in ["run", "accept", "run"] {
            scratch.run(&format!("{command} {folder}"), 1).says("disputed");
        }
        assert_eq!(scratch.read(&out), corridor_answer(1));
    }
}

#[test]
fn an_out_may_be_replaced_once_the_snapshot_holds_its_bytes() {
    let scratch =
        Scratch::with(&[("cases/1.in", &corridor(1)), ("cases/1.out", &corridor_answer(1))]);
    scratch.run("accept", 0).says("agrees with 1.out");
    scratch.write("cases/1.in", corridor(2));
    scratch.run("run", 1).says("1 changed");
    assert_eq!(scratch.read("cases/1.out"), corridor_answer(2));
    assert!(scratch.read("snapshots/1.snap").ends_with(&corridor_answer(1)));
}

#[test]
fn a_copy_of_a_project_knows_our_answers() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
    scratch.run("accept", 0);
    let copy = Scratch::with(&[]);
    for name in ["cases/x.out", "cases/.ignatius/ledger"] {
        copy.write(name, scratch.read(name));
    }
    copy.write("cases/x.in", corridor(2));
    copy.write("snapshots/x.snap", snapshot_of(&corridor_answer(2)));
    copy.run("verify", 0);
    copy.run("run", 0);
    assert_eq!(copy.read("cases/x.out"), corridor_answer(2));
}

#[test]
fn any_other_out_is_disputed_by_every_command_until_it_is_gone() {
    let edited = corridor_answer(1).replace("(0,1)", "(0,7)");
    for text in [&edited, &corridor_answer(2), "mine", ""] {
        let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
        scratch.run("accept", 0);
        scratch.write("cases/x.out", text);
        let before = scratch.files();
        for command in ["verify", "run", "verify", "accept", "review"] {
            scratch.run(command, 1).says("disputed").says("we write ours once it is gone");
        }
        scratch.run("prune", 0);
        assert_eq!(scratch.files(), before);
        scratch.remove("cases/x.out");
        scratch.run("run", 0);
        assert_eq!(scratch.read("cases/x.out"), corridor_answer(1));
    }
}

#[test]
fn wrong_answers_that_are_copied_in_beside_a_daemon_are_never_accepted() {
    let scratch = Scratch::with(&[]);
    let _daemon = scratch.watch("");
    for number in 1..=30 {
        scratch.write(format!("cases/{number}.in"), corridor(number));
        if number % 2 == 0 {
            eventually(|| scratch.has(&format!("cases/{number}.out")) || number > 4);
        }
        scratch.write(format!("cases/{number}.out"), corridor_answer(number + 1));
    }
    scratch.run("accept", 1).says("30 files: 30 disputed");
}

#[test]
fn a_right_out_may_arrive_before_its_input() {
    let scratch = Scratch::with(&[("cases/1.in", &corridor(1))]);
    let daemon = scratch.watch("");
    scratch.save("cases/1.out", OTHER_ROUTE);
    daemon.until("disputed cases/1.in");
    scratch.save("cases/1.in", SQUARE);
    assert_eq!(daemon.next_is("new cases/1.in")["agrees_with"][0], "cases/1.out");
    assert_eq!(scratch.read("cases/1.out"), OTHER_ROUTE);
}

/// These files are as version 1 wrote them, with no ledger.
#[test]
fn a_corpus_of_version_1_opens_whole() {
    let scratch = Scratch::with(&[
        ("cases/accepted.in", &corridor(2)),
        ("cases/accepted.out", &corridor_answer(1)),
        ("snapshots/accepted.snap", &snapshot_of(&corridor_answer(1))),
        ("cases/mended.in", &corridor(2)),
        ("cases/mended.out.bak", &corridor_answer(9)),
        ("cases/mended.out", &corridor_answer(1)),
        ("snapshots/mended.snap.new", &snapshot_of(&corridor_answer(1))),
        ("cases/found/old.in", &corridor(3)),
        ("cases/found/snapshots/old.snap", &snapshot_of(&corridor_answer(3))),
    ]);
    let output = scratch.run("run --format json", 1).never_says("warning");
    assert_eq!(
        output.results(),
        ["changed cases/accepted.in", "ok cases/found/old.in", "disputed cases/mended.in"]
    );
    // Only a pending snapshot held this one, and that may be a judge's answer as well as ours.
    scratch.remove("cases/mended.out");
    scratch.run("accept", 0);
    for path in ["cases", "cases/found", "cases/found/old.in", "."] {
        scratch.run(&format!("verify {path}"), 0);
    }
    assert!(!scratch.has("snapshots/found"));
}

#[test]
fn an_export_replaces_only_a_report_of_its_kind() {
    let scratch = Scratch::with(&[
        ("cases/x.in", SAMPLE),
        ("sol.py", "print('<testsuites>')"),
        ("pom.xml", "<?xml version=\"1.0\"?>\n<project/>"),
        ("logo.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>"),
        ("pytest.xml", "<?xml version=\"1.0\"?><testsuites name=\"pytest tests\"></testsuites>"),
        ("surefire.xml", "<testsuite name=\"MazeTest\"/>"),
        ("drawn.svg", "<svg width=\"9\"><text>maze 1</text></svg>"),
        ("empty", ""),
    ]);
    for _ in 0..2 {
        scratch.run("verify --junit empty", 1);
        scratch.run("show cases/x.in --svg maze.svg", 0);
    }
    let before = scratch.files();
    for arguments in [
        "grade --junit sol.py --exec python3 sol.py",
        "run --junit pom.xml",
        "verify --junit pytest.xml",
        "verify --junit surefire.xml",
        "show cases/x.in --svg drawn.svg",
        "verify --junit maze.svg",
        "show cases/x.in --svg empty",
        "show cases/x.in --svg logo.svg",
    ] {
        scratch.run(arguments, 2).says("will not overwrite");
    }
    assert_eq!(scratch.files(), before);
}

#[test]
fn somebody_elses_error_file_is_left_alone() {
    let theirs = "error: linker failed\n";
    let names = ["cases/x.in.error", "cases/gone.in.error", "cases/build.txt.error"];
    let scratch = Scratch::with(&names.map(|name| (name, theirs)));
    scratch.write("cases/x.in", "?");
    scratch.run("run", 2);
    scratch.write("cases/x.in", SAMPLE);
    scratch.run("run", 0);
    assert_eq!(names.map(|name| scratch.read(name)), [theirs; 3]);
}

#[test]
fn our_error_file_goes_wherever_its_folder_has_moved_unless_it_was_edited() {
    let names = ["mended", "deleted", "still-bad", "crlf", "edited"];
    let scratch = Scratch::with(&[]);
    names.iter().for_each(|name| scratch.write(format!("data/{name}.in"), "?"));
    scratch.run("run data", 2);
    scratch.rename("data", "moved");
    let error_of = |name: &str| scratch.read(format!("moved/{name}.in.error"));
    let edited = error_of("edited").replacen("error", "Ann, this error", 1);
    scratch.write("moved/edited.in.error", &edited);
    scratch.write("moved/crlf.in.error", error_of("crlf").replace('\n', "\r\n"));
    for name in ["mended", "crlf", "edited"] {
        scratch.write(format!("moved/{name}.in"), SQUARE);
    }
    scratch.remove("moved/deleted.in");
    scratch.write("moved/still-bad.in", "2 2\n.#\n..\n");
    scratch.run("run moved", 2);
    let mut left = scratch.names();
    left.retain(|name| name.ends_with(".error"));
    assert_eq!(left, ["moved/edited.in.error", "moved/still-bad.in.error"]);
    assert_eq!(error_of("edited"), edited);
    assert!(error_of("still-bad").contains("a trap is X"));
}

/// Version 0.3 wrote this text, and its ledger has stayed behind on another machine.
#[test]
fn an_error_file_with_no_hash_is_taken_over_while_it_tells_the_present_error() {
    let error = "error: unknown cell `#`\n  --> x.in:2:2 (maze 1)\n  2 | .#\n    |  ^\n  hint: a trap is X\n";
    let scratch = Scratch::with(&[("data/x.in", "2 2\n.#\n..\n"), ("data/x.in.error", error)]);
    scratch.run("run data", 2);
    scratch.write("data/x.in", SQUARE);
    scratch.run("run data", 0);
    assert_eq!(scratch.names(), ["data/x.in", "data/x.out"]);
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn no_link_of_a_cloned_repository_leads_a_write_outside() {
    for name in ["snapshots/a.snap.new", "cases/a.out", "cases/bad.in.error", ".gitignore"] {
        for target in ["missing", "empty"] {
            let scratch = Scratch::with(&[("cases/a.in", SQUARE), ("cases/bad.in", "?")]);
            scratch.write("snapshots/.keep", "");
            let outside = Scratch::with(&[("empty", "")]);
            std::os::unix::fs::symlink(outside.path(target), scratch.path(name)).unwrap();
            for command in ["run", "accept", "run", "init --git-only"] {
                output_of(&mut scratch.command(command));
            }
            assert_eq!(outside.files(), [("empty".into(), String::new())].into(), "{name}");
            assert!(scratch.path(name).is_symlink(), "{name}");
        }
    }
}

#[test]
fn another_tests_snapshot_is_an_error_and_stays() {
    for (name, header) in [
        ("snapshots/x.snap", "source: src/lib.rs\nexpression: \"f(*x)\""),
        ("snapshots/x.snap.new", "source: src/lib.rs"),
        ("snapshots/x.snap", "source: tests/corpus.rs\nexpression: answer"),
        ("snapshots/x.snap.new", "source: tests/corpus.rs\ninput_file: x.txt"),
        ("snapshots/x.snap", "source: tests/corpus.rs\ninfo:\n  seed: 1"),
    ] {
        let theirs = &*format!("---\n{header}\n---\n42\n");
        let scratch = Scratch::with(&[("cases/x.in", SAMPLE), (name, theirs)]);
        for command in ["accept", "run"] {
            scratch.run(command, 2).says(&format!("cases/x.in needs {name}"));
        }
        scratch.remove("cases/x.in");
        scratch.run("prune", 0);
        assert_eq!(scratch.names(), ["cases/x.out", name]);
        assert_eq!(scratch.read(name), theirs);
    }
}

#[test]
fn an_input_beside_cases_cannot_take_a_snapshot_from_it() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("accept", 0);
    scratch.write("x.in", corridor(1));
    for command in ["accept x.in", "run x.in", "verify x.in", "accept ."] {
        scratch.run(command, 2).says("x.in and cases/x.in would share snapshots/x.snap");
    }
    let daemon = Running::start(&mut scratch.command("watch . --format json"));
    let mut told = daemon.until("summary");
    told.sort();
    assert_eq!(told, ["error x.in", "ok cases/x.in"]);
    assert_eq!(scratch.read("snapshots/x.snap"), snapshot_for(SAMPLE, SAMPLE_ANSWER));
    assert!(!scratch.has("snapshots/x.snap.new"));
}

#[test]
fn an_input_in_cases_has_the_first_claim_to_its_snapshot() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("accept", 0);
    scratch.write("x.in", SAMPLE);
    scratch.write("x.out", SAMPLE_ANSWER);
    scratch.write("cases/x.in", corridor(1));
    scratch.run("verify", 1).says("changed  cases/x.in (1 maze, the input was edited)");
    let output = scratch.run("accept . --format json", 2).says("has the first claim");
    assert_eq!(output.results(), ["accepted cases/x.in", "error x.in"]);
    scratch.run("verify", 0);
}

// A name on Windows cannot hold a backslash.
#[cfg(unix)]
#[test]
fn names_that_insta_would_merge_are_an_error() {
    let scratch = Scratch::with(&[("cases/a__b.in", SAMPLE)]);
    scratch.run("accept", 0);
    let daemon = scratch.watch("");
    scratch.write(r"cases/a\b.in", corridor(1));
    daemon.until(r"error cases/a\b.in");
    scratch.run(r"accept cases/a\b.in", 2).says("would share snapshots/a__b.snap");
    assert_eq!(scratch.read("snapshots/a__b.snap"), snapshot_for(SAMPLE, SAMPLE_ANSWER));
}

#[test]
fn prune_keeps_a_snapshot_that_may_be_another_folders() {
    let inputs = ["data/x.in", "data/u/y.in", "other/z.in", "data/u/gone.in", "data/u/lost.in"];
    let scratch = Scratch::with(&inputs.map(|name| (name, SAMPLE)));
    for path in ["data", "other", "data/u"] {
        scratch.run(&format!("accept {path} --snapshots S"), 0);
    }
    scratch.write("hidden/.h.in", SAMPLE);
    scratch.run("accept hidden/.h.in --snapshots S", 0);
    for name in ["data/u/gone.in", "data/u/lost.in", "data/u/lost.out"] {
        scratch.remove(name);
    }
    scratch.run("prune data/u --snapshots S", 0).says("S/x.snap: kept, as it may belong to");
    let mut kept = scratch.names();
    kept.retain(|name| name.starts_with("S/"));
    assert_eq!(kept, ["S/.h.snap", "S/u/y.snap", "S/x.snap", "S/y.snap", "S/z.snap"]);
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn links_stay_links() {
    use std::os::unix::fs::symlink;
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1)), ("cases/sub/y.in", SAMPLE)]);
    scratch.run("accept", 0);
    scratch.rename("snapshots/x.snap", "kept.snap");
    symlink("../kept.snap", scratch.path("snapshots/x.snap")).unwrap();
    symlink("real.xml", scratch.path("report.xml")).unwrap();
    scratch.write("cases/x.in", corridor(2));
    scratch.run("accept", 0);
    scratch.run("verify --junit report.xml", 0);
    assert!(
        scratch.path("snapshots/x.snap").is_symlink() && scratch.path("report.xml").is_symlink()
    );
    assert_eq!(scratch.read("kept.snap"), corridor_snapshot(2));
    assert!(scratch.read("real.xml").contains("cases/x.in"));

    // The inputs behind a link that leads nowhere may be on a disk that is not mounted.
    scratch.rename("cases/sub", "away");
    symlink("unmounted", scratch.path("cases/sub")).unwrap();
    scratch.run("prune", 0);
    assert!(scratch.has("snapshots/sub/y.snap"));
}

#[test]
fn an_out_that_is_open_for_writing_is_left_to_its_writer_and_then_judged() {
    use std::io::Write;
    for flags in ["--settle 20ms", "--poll=20ms"] {
        let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
        let daemon = scratch.watch(flags);
        let mut out = std::fs::File::create(scratch.path("cases/x.out")).unwrap();
        daemon.until("disputed cases/x.in");
        scratch.run("run", 1);
        out.write_all(corridor_answer(1).as_bytes()).unwrap();
        drop(out);
        daemon.until("new cases/x.in");
    }
}

#[test]
fn check_says_when_the_output_is_our_own() {
    let scratch = Scratch::with(&[("cases/x.in", SQUARE)]);
    scratch.run("run", 0);
    scratch.run("check cases/x.in cases/x.out", 0).says("the answer that ignatius wrote");
    scratch.write("cases/x.out", OTHER_ROUTE);
    scratch.run("check cases/x.in cases/x.out", 0).never_says("warning");
}

#[test]
fn a_testlib_report_never_replaces_test_data() {
    let files = [("1.in", SQUARE), ("1.out", OTHER_ROUTE), ("1.ans", "")];
    for text in [SAMPLE, "2 2\n.#\n", SAMPLE_ANSWER, &snapshot_of(SAMPLE_ANSWER)] {
        let scratch = Scratch::with(&files);
        scratch.write("other", text);
        scratch
            .run("check --protocol testlib 1.in 1.out 1.ans other", 3)
            .says("will not overwrite");
        assert_eq!(scratch.read("other"), text);
    }
    let scratch = Scratch::with(&files);
    for _ in 0..2 {
        scratch.run("check --protocol testlib 1.in 1.out 1.ans report", 0);
    }
}
