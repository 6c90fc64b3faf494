//! What `run` and `verify` say of one case, and what they do to its files.

use crate::harness::*;
use std::fs;

fn accepted(input: &str) -> Scratch {
    let scratch = Scratch::with(&[("cases/x.in", input)]);
    scratch.run("accept", 0);
    scratch
}

#[test]
fn the_life_of_a_case() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("verify", 1).says("new      cases/x.in").says("ignatius accept");
    assert_eq!(scratch.names(), ["cases/x.in"]);
    scratch.run("run", 0);
    assert_eq!(scratch.names(), ["cases/x.in", "cases/x.out", "snapshots/x.snap.new"]);
    assert_eq!(scratch.read("cases/x.out"), SAMPLE_ANSWER);
    scratch.run("accept", 0);
    scratch.run("verify", 0).says("1 file: 1 ok");

    scratch.write("cases/x.in", corridor(2));
    scratch.run("run", 1).says("maze 1: 13 s, now 2 s; 2 mazes removed");
    scratch.write("cases/x.in", "1 2\n.");
    let output = scratch.run("run", 2).says("cases/x.in:2:2 (maze 1)");
    assert!(scratch.read("cases/x.in.error").starts_with(&output.stderr.replace("cases/", "")));
    assert_eq!(scratch.read("cases/x.out"), corridor_answer(2));
    scratch.write("cases/x.in", SAMPLE);
    scratch.run("run", 0);
    assert_eq!(scratch.names(), ["cases/x.in", "cases/x.out", "snapshots/x.snap"]);
}

#[test]
fn a_change_is_told_in_mazes() {
    let scratch = accepted("1 2 .. 1 2 .. 2 2 .. .. 1 2 .. 1 2 .X");
    scratch.write("cases/x.in", "1 2 .. 1 2 .1 2 2 .X .. 1 2 .X 1 2 .. 1 1 . 1 1 .");
    insta::assert_snapshot!(scratch.run("verify", 1).text());
}

#[test]
fn a_huge_change_gives_a_short_report() {
    let scratch = accepted(&corridor(300).repeat(50));
    scratch.write("cases/x.in", corridor(300).replace("..\n", ".9\n").repeat(50));
    assert!(scratch.run("verify", 1).says("45 more changed").text().lines().count() < 20);
}

#[test]
fn identical_content_is_not_rewritten() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/y.in", "?")]);
    let inodes = || {
        scratch.run("run", 2);
        scratch
            .names()
            .iter()
            .map(|name| file_id::get_file_id(scratch.path(name)).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(inodes(), inodes());
}

// Windows has no umask.
#[cfg(unix)]
#[test]
fn files_get_the_permissions_of_the_umask() {
    use std::os::unix::fs::MetadataExt;
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    finish(&mut scratch.shell(r#"umask 027; exec "$0" accept"#), 0);
    for name in ["cases/x.out", "snapshots/x.snap"] {
        assert_eq!(scratch.path(name).metadata().unwrap().mode() & 0o777, 0o640);
    }
}

#[test]
fn a_wrong_ans_is_disputed_and_an_empty_one_is_absent() {
    let scratch = accepted(SAMPLE);
    scratch.write("cases/x.ans", SAMPLE_ANSWER.replace("14s:FIGHT AT (4,5)\n", ""));
    for command in ["run", "verify", "accept"] {
        scratch
            .run(command, 1)
            .says("disputed")
            .says("maze 2, line 30 of cases/x.ans: missing fight");
    }
    for empty in ["", "\r\n"] {
        scratch.write("cases/x.ans", empty);
        scratch.run("verify", 0);
    }
}

#[test]
fn a_damaged_snapshot_is_an_error_that_says_how_to_mend_it() {
    let scratch = accepted(SAMPLE);
    let whole = scratch.read("snapshots/x.snap");
    for damaged in [
        "",
        SAMPLE_ANSWER,
        &format!("\u{feff}{whole}"),
        &whole[..20],
        &whole[..32],
        &whole[..whole.find("It").unwrap()],
        "---\nsource: [\n---\nx",
        "---\nsource: tests/corpus.rs\nextension: a/b\nsnapshot_kind: binary\n---\nx",
        "---\nsource: tests/corpus.rs\nextension: a/b\nsnapshot_kind: \"\\x62inary\"\n---\nx",
    ] {
        scratch.write("snapshots/x.snap", damaged);
        for command in ["verify", "run", "accept"] {
            scratch.run(command, 2).says("is damaged").says("delete it and accept again");
        }
        assert_eq!(scratch.read("snapshots/x.snap"), damaged);
    }
    scratch.remove("snapshots/x.snap");
    scratch.run("accept", 0);
    assert_eq!(scratch.names(), ["cases/x.in", "cases/x.out", "snapshots/x.snap"]);
    scratch.write("snapshots/x.snap", &whole[..200]);
    scratch.run("verify", 1).says("no whole answer");
}

#[test]
fn verify_passes_a_checkout_with_crlf_and_heeds_no_variable() {
    let scratch = accepted(SAMPLE);
    scratch.write("cases/x.ans", SAMPLE_ANSWER);
    scratch.files().iter().for_each(|(name, text)| scratch.write(name, text.replace('\n', "\r\n")));
    scratch.run("verify", 0);
    scratch.remove("cases/x.ans");
    scratch.write("cases/x.in", corridor(1));
    let before = scratch.files();
    let variables = [("INSTA_FORCE_PASS", "1"), ("INSTA_UPDATE", "always"), ("CI", "true")];
    finish(scratch.command("verify").envs(variables), 1);
    assert_eq!(scratch.files(), before);
}

#[test]
fn one_bad_file_never_stops_the_others() {
    let files = ["a", "b", "c", "d"].map(|name| format!("cases/{name}.in"));
    let scratch = Scratch::with(&[
        (&files[0], ""),
        (&files[1], SAMPLE),
        (&files[2], SAMPLE),
        (&files[3], SAMPLE),
    ]);
    fs::create_dir(scratch.path("cases/b.out")).unwrap();
    fs::create_dir_all(scratch.path("snapshots/c.snap")).unwrap();
    let output = scratch.run("run --format json", 2).says("failed copy");
    assert_eq!(
        output.results(),
        ["error cases/a.in", "error cases/b.in", "error cases/c.in", "new cases/d.in"]
    );
}

#[test]
fn an_answer_past_the_limit_points_to_solve() {
    let scratch = Scratch::with(&[("cases/x.in", &corridor(1_000_000).replace("..", "99"))]);
    scratch.run("run", 2).says("256 MiB").says("ignatius solve cases/x.in");
    assert_eq!(scratch.names(), ["cases/x.in", "cases/x.in.error"]);
}

#[test]
fn a_huge_snapshot_is_refused_by_its_size() {
    for name in ["snapshots/x.snap", "snapshots/x.snap.new"] {
        let scratch = Scratch::with(&[
            ("cases/x.in", SAMPLE),
            ("cases/y.in", SAMPLE),
            (name, &snapshot_of("")),
        ]);
        fs::File::options()
            .write(true)
            .open(scratch.path(name))
            .unwrap()
            .set_len(300 << 20)
            .unwrap();
        let output = scratch.run("run --format json", 2).says("is too large");
        assert_eq!(output.results(), ["error cases/x.in", "new cases/y.in"]);
    }
}

#[test]
fn a_snapshot_is_compared_as_insta_compares_it() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let whole = snapshot_of(SAMPLE_ANSWER);
    for (snapshot, code) in [
        (whole.trim_end().to_owned(), 0),
        (whole.clone() + " \n\n", 0),
        (whole.replacen("rs\n", "rs\nassertion_line: 55\n", 1), 0),
        (whole.replacen("---\nIt", "--- \n\nIt", 1), 0),
        (whole.replacen("tests/corpus.rs", "\"tests/corpus.rs\"", 1), 0),
        (whole.clone() + "\u{3000}", 0),
        (whole.replacen("FINISH\n", "FINISH \n", 1), 1),
        (whole.replacen("FINISH\n", "FINISH\n\n", 1), 1),
        (whole.clone() + "x", 1),
    ] {
        scratch.write("snapshots/x.snap", snapshot);
        scratch.run("verify", code);
    }
}

// Unix renames over a file whoever has it open.
#[cfg(windows)]
#[test]
fn a_rename_is_tried_again_while_a_reader_holds_the_file() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_ONLY: u32 = 1;
    let scratch = accepted(&corridor(1));
    scratch.write("cases/x.in", corridor(2));
    let reader = fs::File::options()
        .read(true)
        .share_mode(SHARE_READ_ONLY)
        .open(scratch.path("cases/x.out"))
        .unwrap();
    let mut run = Running::start(&mut scratch.command("run"));
    // The ledger gets its line just before the rename.
    eventually(|| scratch.read("cases/.ignatius/ledger").matches("x.out").count() > 1);
    drop(reader);
    assert_eq!(run.exit_code(), Some(1));
    assert_eq!(scratch.read("cases/x.out"), corridor_answer(2));
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let folder = vec!["f".repeat(60); 5].join("/");
    let scratch = Scratch::with(&[(&format!("cases/{folder}/x.in"), SAMPLE)]);
    for command in ["run", "accept", "verify"] {
        scratch.run(command, 0);
    }
    assert_eq!(scratch.read(format!("cases/{folder}/x.out")), SAMPLE_ANSWER);
}
