//! The ignore file, and the built-in list before it.

use crate::harness::*;

#[test]
fn what_disks_and_sync_tools_leave_is_ignored_and_other_odd_names_are_named() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/v1.old/y.in", SAMPLE)]);
    for name in [
        "#recycle/x.in",
        "$RECYCLE.BIN/S-1/x.in",
        "@eaDir/x.in",
        "lost+found/x.in",
        "x.sync-conflict-20260101-101010-ABCDEFG.in",
        "x (Ann's conflicted copy 2026-01-01).in",
        "x.in.BAK2",
    ] {
        scratch.write(format!("cases/{name}"), SAMPLE);
    }
    scratch.run("accept", 0).says("2 files: 2 accepted").never_says("warning");
    for name in ["cases/case#1", "cases/big.part2"] {
        scratch.write(name, SAMPLE);
        scratch.run("verify", 0).says(&format!("{name}: this holds mazes"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_unreadable_lost_and_found_stops_nothing() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/gone.in", SQUARE)]);
    scratch.run("accept", 0);
    finish(&mut scratch.shell("rm cases/gone.in; mkdir -m 0 cases/lost+found"), 0);
    for command in ["prune", "run", "verify", "verify cases/lost+found cases/x.in"] {
        finish(&mut scratch.command_without_root(command), 0).never_says("lost+found");
    }
}

#[test]
fn every_command_heeds_the_nearest_rule_whatever_is_typed() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/a/keep.draft.in", SQUARE)]);
    for name in ["x.txt", "x.ans", "wip/y.in", "a/y.draft.in"] {
        scratch.write(format!("cases/{name}"), "2 2\n?");
    }
    let rules = "\u{feff}# Mine\r\n*.draft.in\r\n/cases/wip/\r\n*.txt\r\n*.ans";
    scratch
        .write(".ignatiusignore", Vec::from_iter(rules.encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.write("cases/a/.ignatiusignore", "!keep.*\n");
    scratch.run("accept", 0).says("2 files: 2 accepted");
    let solution = scratch.add_solution("heap");
    let grade = format!("grade {solution} --time-limit 1m");
    for command in
        ["run", "verify cases/a", "verify cases/x.in cases/wip/y.in", "validate cases", &grade]
    {
        scratch.run(command, 0);
    }
    scratch.run("coverage", 1);
    finish(scratch.command("verify .").current_dir(scratch.path("cases/a")), 0)
        .says("1 file: 1 ok");

    scratch.write("cases/a/.ignatiusignore", "\n[z-a]\n");
    scratch.run("verify", 2).says("cannot use cases/a/.ignatiusignore: line 2");
}

#[test]
fn an_ignored_input_with_a_snapshot_fails_verify_and_prune_keeps_it() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/wip/y.in", SQUARE)]);
    scratch.run("accept", 0);
    for rule in ["wip/", "y.*"] {
        scratch.write(".ignatiusignore", rule);
        for path in ["cases", "."] {
            scratch.run(&format!("verify {path}"), 1).says("orphan   snapshots/wip/y.snap");
            scratch.run(&format!("prune {path}"), 0).says("it may belong to cases/wip/y.in");
        }
    }
}

#[test]
fn the_daemon_follows_the_edits_of_an_ignore_file() {
    for file in [".ignatiusignore", "cases/.ignatiusignore"] {
        let scratch = Scratch::with(&[("cases/a.in", SAMPLE), (file, "a.in\nb.in\n")]);
        let daemon = scratch.watch("");
        scratch.save("cases/b.in", SAMPLE);
        scratch.save("cases/c.in", SAMPLE);
        daemon.next_is("new cases/c.in");
        scratch.save(file, "b.in\n");
        daemon.next_is("new cases/a.in");
        scratch.save(file, "b.in\nc.in\n");
        daemon.next_is("removed cases/c.in");
        assert!(!scratch.has("cases/b.out"));
    }
}

#[test]
fn braces_list_alternatives_unless_they_are_escaped() {
    let scratch = Scratch::with(&[("cases/.ignatiusignore", "{a,b}.in\n\\{c\\}.in\n")]);
    for name in ["a", "b", "c", "{a,b}", "{c}"] {
        scratch.write(format!("cases/{name}.in"), SQUARE);
    }
    let results = scratch.run("run --format json", 0).results();
    assert_eq!(results, ["new cases/c.in", "new cases/{a,b}.in"]);
    scratch.write("cases/.ignatiusignore", "{a.in\n");
    scratch.run("run", 2).says("line 1");
}
