//! What passes in a working tree passes in a clone of it.

use crate::harness::*;

fn snapshots(scratch: &Scratch) -> Vec<String> {
    let mut names = scratch.names();
    names.retain(|name| name.ends_with(".snap"));
    names
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn a_clone_verifies_however_its_cases_were_named_to_accept() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    for top in ["cases", "data"] {
        for accept in [
            "cd repo; \"$0\" accept TOP",
            "cd repo; \"$0\" accept \"$PWD/TOP\"",
            "cd repo; \"$0\" accept \"$PWD/TOP/a\" TOP/x.in",
            "cd repo; \"$0\" accept docs/../TOP/",
            "cd repo/TOP/a; \"$0\" accept . ../x.in",
            "cd repo/docs; \"$0\" accept ../TOP",
            "\"$0\" accept repo",
            "\"$0\" accept .",
            "ln -s repo/TOP inbox; \"$0\" accept inbox",
            "ln -s \"$PWD/repo/TOP\" inbox; \"$0\" accept inbox/a/y.in inbox/x.in",
            "ln -s repo/TOP/a one; ln -s one two; \"$0\" accept two two/../x.in",
        ] {
            let scratch = Scratch::with(&[("try.in", SQUARE), ("repo/docs/README", "")]);
            scratch.write(format!("repo/{top}/x.in"), SAMPLE);
            scratch.write(format!("repo/{top}/a/y.in"), SQUARE);
            scratch.git("-C repo init --quiet");
            scratch.run("accept try.in", 0).says("The snapshots are kept in snapshots.");
            finish(&mut scratch.shell(&accept.replace("TOP", top)), 0);
            scratch.git("-C repo add --all");
            scratch.git("-C repo commit --quiet --message cases");
            let clone = Scratch::with(&[]);
            finish(clone.git_command("clone --quiet").arg(scratch.path("repo")).arg("."), 0);
            clone.run(&format!("verify {top}"), 0).says("2 files: 2 ok");
            assert_eq!(snapshots(&scratch).len(), 3, "{accept}");
        }
    }
}

#[test]
fn a_snapshot_that_was_stored_above_the_repository_is_found_and_its_place_is_named() {
    let scratch = Scratch::with(&[("repo/data/old.in", &corridor(1)), ("repo/.git", "gitdir: x")]);
    scratch.write("snapshots/repo/data/old.snap", snapshot_of(&corridor_answer(1)));
    scratch.run("verify repo/data", 0);
    scratch.write("repo/data/old.in", corridor(2));
    scratch.write("repo/data/new.in", SQUARE);
    scratch.run("accept repo/data", 0).says("The snapshots are kept in snapshots/repo/data.");
    assert_eq!(
        snapshots(&scratch),
        ["repo/data/snapshots/new.snap", "snapshots/repo/data/old.snap"]
    );
    scratch.write("repo/data/new.in", SAMPLE);
    scratch.run("accept repo/data", 0).never_says("kept in");
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_means_that_folder() {
    let scratch = Scratch::with(&[
        ("repo/cases/x.in", SAMPLE),
        ("repo/cases/draft.in", "?"),
        ("repo/cases/input/1.txt", SQUARE),
        ("repo/cases/output/1.txt", OTHER_ROUTE),
        ("repo/.ignatiusignore", "/cases/draft.in"),
    ]);
    finish(&mut scratch.shell("ln -s repo/cases inbox; ln -s repo/cases/input tests"), 0);
    scratch.run("accept repo/cases", 0);
    scratch.run("verify inbox", 0).says("2 files: 2 ok");
    scratch.run("verify tests", 0).says("agrees with repo/cases/output/1.txt");
    let daemon = scratch.watch("inbox");
    scratch.save("repo/cases/y.in", SQUARE);
    daemon.next_is("new inbox/y.in");
    scratch.run("accept inbox", 0).never_says("kept in");
    daemon.next_is("ok inbox/y.in");
    scratch.remove("repo/cases/x.in");
    scratch.run("prune inbox", 0).says("removed  repo/snapshots/x.snap");
    assert_eq!(snapshots(&scratch), ["repo/snapshots/input/1.snap", "repo/snapshots/y.snap"]);
}

#[cfg(unix)]
#[test]
fn snapshots_that_were_stored_by_the_name_of_a_link_are_found() {
    for (link, snapshot) in [
        ("cases", "snapshots/x.snap"),
        ("cases/more", "snapshots/more/x.snap"),
        ("inbox", "snapshots/inbox/x.snap"),
        ("inbox", "far/cases/snapshots/x.snap"),
    ] {
        let scratch = Scratch::with(&[("far/cases/x.in", SAMPLE), ("far/snapshots/.keep", "")]);
        scratch.write(snapshot, snapshot_of(SAMPLE_ANSWER));
        let script = format!("mkdir -p $(dirname {link}); ln -s \"$PWD/far/cases\" {link}");
        finish(&mut scratch.shell(&script), 0);
        scratch.run(&format!("verify {link}"), 0).says("1 file: 1 ok");
        scratch.write("far/cases/y.in", SQUARE);
        scratch.run(&format!("accept {link}"), 0);
        assert!(scratch.has(if link == "cases" {
            "snapshots/y.snap"
        } else {
            "far/snapshots/y.snap"
        }));
    }
}

#[test]
fn one_hint_says_how_to_keep_our_files_out_of_git() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("p/cases/x.in", SAMPLE), ("p/cases/y.in", SQUARE)]);
    scratch.run("run p/cases", 0).never_says("git");
    scratch.git("init --quiet");
    for command in ["run p/cases", "accept p/cases/x.in", "run p"] {
        let output = scratch.run(command, 0);
        assert_eq!(output.stderr.matches("ignatius init --git-only p\n").count(), 1, "{command}");
    }
    scratch.run("verify p", 1).never_says("git");
    scratch
        .run("init --git-only p", 0)
        .says("Added 4 lines to p/.gitignore and 2 lines to p/.gitattributes.");
    scratch.run("run p/cases", 0).never_says("git");
    scratch.git("add p/cases p/snapshots");
    let staged = finish(&mut scratch.git_command("ls-files"), 0).stdout;
    assert_eq!(staged, "p/cases/x.in\np/cases/y.in\np/snapshots/x.snap\n");
}
