//! Every snapshot of ours is compared or is an orphan, and only a sure orphan is deleted.

use crate::harness::*;

#[test]
fn an_input_never_turns_into_an_expected_answer() {
    for extension in ["in", "txt"] {
        let way_in = format!("cases/way-in.{extension}");
        let way_out = format!("cases/way-out.{extension}");
        let scratch = Scratch::with(&[(&way_in, SQUARE), (&way_out, SAMPLE)]);
        scratch.run("accept", 0);
        for harmed in ["", "Hello", OTHER_ROUTE] {
            scratch.write(&way_out, harmed);
            let results = scratch.run("verify --format json", 2).results();
            assert_eq!(results, [format!("ok {way_in}"), format!("error {way_out}")]);
        }
    }
    let scratch = Scratch::with(&[("cases/in.in", SQUARE), ("cases/out.in", "")]);
    scratch.run("run", 2).says("cases/out.in holds no maze");
}

#[test]
fn a_snapshot_whose_input_is_out_of_reach_is_an_orphan_and_is_kept() {
    for (input, from, to) in
        [("cases/x.in", "cases/x.in", "x.in"), ("cases/01", "cases/01.a", "cases/.01.a")]
    {
        let scratch = Scratch::with(&[(input, SAMPLE), ("cases/01.a", ""), ("cases/y.in", SAMPLE)]);
        scratch.run("accept", 0);
        scratch.rename(from, to);
        scratch.run("verify", 1).says("1 ok, 1 orphan");
        scratch.run("prune", 0).says("kept, as it may belong to").never_says("removed");
    }
}

#[test]
fn a_snapshot_anywhere_under_path_is_an_orphan() {
    let snapshot = snapshot_of(SAMPLE_ANSWER);
    for (name, is_pruned) in [
        ("cases/found/snapshots/x.snap", true),
        ("cases/x.snap", false),
        ("p/snapshots/x.snap", false),
    ] {
        let scratch = Scratch::with(&[("cases/y.in", SAMPLE), (name, &snapshot)]);
        scratch.run("accept .", 0);
        scratch.run("verify .", 1).says(&format!("orphan   {name}"));
        scratch.run("prune .", 0);
        assert_eq!(scratch.has(name), !is_pruned, "{name}");
    }
}

#[test]
fn a_folder_of_inputs_may_be_named_snapshots() {
    let scratch = Scratch::with(&[("cases/a/snapshots/x.in", SAMPLE)]);
    scratch.run("run", 0);
    scratch.run("run .", 0);
    assert!(scratch.has("snapshots/a/snapshots/x.snap.new"));
    scratch.run("accept", 0);
    for path in [".", "cases", "snapshots"] {
        scratch.run(&format!("prune {path}"), 0).never_says("removed");
    }
    scratch.run("verify .", 0);
}

// Windows lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn links_hide_no_orphan_and_cost_no_live_snapshot() {
    let inputs = ["cases/a/x.in", "cases/b/x.in", "cases/b/y.in", "cases/old.in", "cases/z.in"];
    let scratch = Scratch::with(&inputs.map(|name| (name, SAMPLE)));
    scratch.run("accept", 0);
    let script = "mv cases/a a; ln -s ../a cases/a; mv snapshots/b b; ln -s ../b snapshots/b
        rm cases/b/y.in cases/old.in; ln -sf old.snap snapshots/z.snap; ln -s . snapshots/loop";
    finish(&mut scratch.shell(script), 0);
    let before = scratch.files();
    let mut results = scratch.run("verify --format json", 1).results();
    results.retain(|result| result.starts_with("orphan"));
    assert_eq!(results, ["orphan snapshots/a/x.snap", "orphan snapshots/b/y.snap"]);
    scratch.run("prune", 0);
    assert_eq!(scratch.files(), before);
}

#[test]
fn prune_deletes_and_names_our_leftovers_and_accepts_nothing() {
    let scratch = Scratch::with(&[("cases/gone.in", SAMPLE), ("cases/stays.in", SAMPLE)]);
    scratch.run("accept", 0);
    scratch.write("cases/pending.in", SAMPLE);
    scratch.write("cases/bad.in", "?");
    scratch.write("cases/stays.in", SQUARE);
    scratch.run("run", 2);
    std::fs::hard_link(scratch.path("cases/gone.out"), scratch.path("cases/golden.out")).unwrap();
    for name in ["gone", "pending", "bad"] {
        scratch.remove(&format!("cases/{name}.in"));
    }
    let mut expected = scratch.files();
    let removed = ["snapshots/gone.snap", "snapshots/pending.snap.new", "cases/bad.in.error"];
    let mut output = scratch.run("prune --quiet", 0);
    for name in removed {
        output = output.says(&format!("removed  {name}"));
        expected.remove(name);
    }
    assert_eq!(scratch.files(), expected);
    scratch.run("prune", 0).says("Nothing to prune");
    scratch.run("prune missing", 2);
}

#[test]
fn the_snapshot_of_a_hidden_input_is_compared_or_is_an_orphan_that_is_kept() {
    for (top, snapshots) in [("cases", "snapshots"), ("data", "data/snapshots")] {
        for stem in [".wip/x", ".x", "a/~$x"] {
            let input = format!("{top}/{stem}.in");
            let snapshot = format!("{snapshots}/{stem}.snap");
            let scratch = Scratch::with(&[(&format!("{top}/y.in"), SAMPLE), (&input, SQUARE)]);
            scratch.run(&format!("accept {top}"), 0);
            scratch.run(&format!("accept {input}"), 0);
            scratch.run(&format!("verify {input}"), 0).says("1 file: 1 ok");
            scratch.write(&input, corridor(1));
            let out = format!("{top}/{stem}.out");
            for path in [&input, &out, &snapshot] {
                let alone = scratch.run(&format!("verify {path} --format json"), 1);
                assert_eq!(alone.results(), [format!("changed {input}")]);
                let listed = scratch.run(&format!("verify {top}/y.in {path}"), 1);
                listed.says(&format!("orphan   {snapshot}"));
            }
            for path in [top, ".", snapshots] {
                scratch.run(&format!("verify {path}"), 1).says(&format!("orphan   {snapshot}"));
                scratch.run(&format!("prune {path}"), 0).never_says("removed");
            }
            scratch.remove(&input);
            scratch.run(&format!("prune {top}"), 0).says(&format!("removed  {snapshot}"));
            scratch.run(&format!("verify {top}"), 0);
        }
    }
}

#[test]
fn any_file_that_an_input_has_left_behind_stands_for_its_snapshot() {
    let scratch = Scratch::with(&[("cases/a.in", SAMPLE), ("cases/b.in", SQUARE)]);
    scratch.run("accept", 0);
    for text in [SQUARE, "?"] {
        scratch.write("cases/a.in", text);
        output_of(&mut scratch.command("run"));
    }
    scratch.write("cases/a.ans", "");
    // An input beside `cases` has no claim to the snapshot.
    scratch.rename("cases/a.in", "a.in");
    for left in ["cases/a.out", "cases/a.in.error", "cases/a.ans"] {
        let listed = scratch.run(&format!("verify {left} cases/b.in --format json"), 1);
        assert_eq!(listed.results(), ["ok cases/b.in", "orphan snapshots/a.snap"]);
        scratch.run(&format!("verify {left}"), 1).says("1 file: 1 orphan");
    }
    scratch.remove("a.in");
    scratch.run("verify snapshots/a.snap.new cases/b.in", 1).says("1 ok, 1 orphan");
    // A program beside `cases` is no answer to an input in there.
    scratch.write("b.out", "");
    scratch.run("verify b.out", 0).never_says("b.snap");
}

#[test]
fn a_folder_of_snapshots_stands_for_their_inputs() {
    for (top, snapshots) in [("cases", "snapshots"), ("data", "data/snapshots")] {
        let input = format!("{top}/a/x.in");
        let scratch = Scratch::with(&[(&input, SAMPLE), (&format!("{top}/y.in"), SQUARE)]);
        scratch.run(&format!("accept {top}"), 0);
        let before = scratch.files();
        for (start, path) in [
            ("", snapshots),
            ("", &format!("{snapshots}/a")),
            ("", &format!("{snapshots} {top}")),
            (snapshots, "."),
            (snapshots, "a"),
            (snapshots, "y.snap"),
        ] {
            for command in ["verify", "review", "prune", "run"] {
                let mut command = scratch.command(&format!("{command} {path}"));
                finish(command.current_dir(scratch.path(start)), 0).never_says("orphan");
            }
        }
        assert_eq!(scratch.files(), before);
        scratch.write(&input, SQUARE);
        scratch.remove(&format!("{top}/y.in"));
        let output = scratch.run(&format!("verify {snapshots} --format json"), 1);
        let expected = [format!("changed {input}"), format!("orphan {snapshots}/y.snap")];
        assert_eq!(output.results(), expected);
    }
}
