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
