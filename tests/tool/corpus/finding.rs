//! Which files are inputs, and where their snapshots live.

use crate::harness::*;

#[test]
fn inputs_are_found_in_natural_order_for_any_jobs() {
    let passed_over = [".h.in", ".git/x.in", "~$x.txt", "x.in~", "x.in.part", "#x.in#"];
    let inputs = ["1.in", "2.TXT", "10.In", "a/9/z.in", "a/10/b.txt", "a.in"];
    let scratch = Scratch::with(&[("cases/notes.txt", "To do: 2 mazes\n")]);
    passed_over
        .iter()
        .chain(&inputs)
        .for_each(|name| scratch.write(format!("cases/{name}"), SAMPLE));

    let found = inputs.iter().map(|name| format!("new cases/{name}"));
    let expected: Vec<_> = found.chain(["skipped cases/notes.txt".to_owned()]).collect();
    for flags in ["--jobs 1", "--jobs 7", "cases ./cases/a cases/../cases/a.in"] {
        let output = scratch.run(&format!("run --format json {flags}"), 0);
        let mut results: Vec<_> =
            output.results().iter().map(|it| it.replace("cases/../", "")).collect();
        if !flags.starts_with("--") {
            results.sort_by_key(|result| expected.iter().position(|it| it == result));
        }
        assert_eq!(results, expected);
        assert!(!output.stdout.contains("warning"));
    }
}

#[test]
fn a_txt_is_skipped_only_if_it_was_never_meant_as_an_input() {
    let scratch = Scratch::with(&[("cases/x.txt", SAMPLE), ("cases/notes.txt", "Hello")]);
    scratch.run("accept", 0);
    scratch.run("run cases/notes.txt", 2);
    scratch.write("cases/x.txt", "Hello");
    scratch.run("verify", 2).says("error    cases/x.txt");
    scratch.write("cases/notes.txt", "2 2\n.#\n..\n");
    scratch.run("verify", 2).says("error    cases/notes.txt");
}

#[test]
fn two_inputs_that_share_a_file_are_an_error_naming_both() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/x.txt", SAMPLE)]);
    scratch.run("run cases/x.in", 2).says("cases/x.in and cases/x.txt would share cases/x.out");
    assert!(!scratch.has("cases/x.out"));
    scratch.write("cases/x.txt", "Notes on x");
    scratch.run("accept", 0);
    scratch.run("verify", 0).says("1 ok, 1 skipped");
    scratch.write("x.in", corridor(1));
    scratch.run("accept .", 2).says("x.in and cases/x.in would share snapshots/x.snap");
}

#[test]
fn every_way_to_name_a_corpus_finds_the_same_snapshots() {
    let scratch = Scratch::with(&[("p/cases/edge/x.in", SAMPLE)]);
    scratch.run("accept .", 0);
    assert!(scratch.has("p/snapshots/edge/x.snap"));
    for path in ["p", "p/cases/", "./p/cases/edge", "p/cases/edge/x.in", "p/cases/edge/.."] {
        scratch.run(&format!("verify {path}"), 0).says("1 file: 1 ok");
    }
    finish(scratch.command("verify").arg(scratch.path("p/cases")), 0);
    for path in [".", "x.in", ".."] {
        finish(scratch.command("verify").arg(path).current_dir(scratch.path("p/cases/edge")), 0);
    }
}

#[test]
fn other_folders_keep_their_snapshots_inside() {
    for (arguments, snapshot) in [
        ("mine", "mine/snapshots/a/x.snap"),
        ("mine/a/x.in", "mine/a/snapshots/x.snap"),
        ("mine --snapshots kept", "kept/a/x.snap"),
    ] {
        let scratch = Scratch::with(&[("mine/a/x.in", SAMPLE)]);
        scratch.run(&format!("accept {arguments}"), 0);
        assert!(scratch.has(snapshot), "{:?}", scratch.names());
    }
    Scratch::with(&[]).run("run a b --snapshots kept", 2).says("takes one PATH");
}

#[test]
fn a_wrong_path_never_passes() {
    let scratch = Scratch::with(&[("docs/README.txt", "Hello"), ("misnamed/x.maze", SAMPLE)]);
    for command in ["run", "verify"] {
        scratch.run(command, 2).says("cases does not exist");
        scratch.run(&format!("{command} docs"), 2).says("no inputs in docs");
    }
    scratch.run("grade a.c --cases cases", 2).says("cases does not exist");
    scratch.run("grade a.c --cases docs", 2).says("no judge-legal maze in docs");
    for command in ["run", "verify", "grade a.c --cases"] {
        let run = |path| scratch.run(&format!("{command} {path}"), 2);
        run("misnamed").says("misnamed/x.maze: this holds mazes");
        run("misnamed/x.maze").says("ignatius solve misnamed/x.maze");
    }
}

#[test]
fn a_cases_above_path_counts_if_it_was_typed() {
    let scratch =
        Scratch::with(&[("cases/found/x.in", SAMPLE), ("by/chance/cases/mine/x.in", SAMPLE)]);
    finish(scratch.command("accept mine").current_dir(scratch.path("by/chance/cases")), 0);
    assert!(scratch.has("by/chance/cases/mine/snapshots/x.snap"));
    scratch.run("accept cases/found/x.in", 0);
    assert!(scratch.has("snapshots/found/x.snap"));
    scratch.run("verify", 0);
}

// Windows has no named pipes in folders, and lets only an administrator make a link.
#[cfg(unix)]
#[test]
fn links_to_files_are_followed_and_pipes_never_block() {
    let scratch = Scratch::with(&[("elsewhere/e.in", SAMPLE), ("p/cases/x.in", SAMPLE)]);
    let script = "cd p/cases; ln -s ../../elsewhere/e.in link.in; ln -s ../../elsewhere folder; mkfifo pipe.in x.ans; ln -s p ../../.link";
    finish(&mut scratch.shell(script), 0);
    let output = scratch.run("accept p --format json", 2).says("not a regular file");
    assert_eq!(output.results(), ["accepted p/cases/link.in", "error p/cases/x.in"]);
    scratch.remove("p/cases/x.in");
    scratch.run("verify .link", 0).says("1 file: 1 ok");
}

// On Linux these are different files.
#[cfg(any(windows, target_os = "macos"))]
#[test]
fn names_that_differ_only_in_case_are_one_file() {
    let scratch = Scratch::with(&[("Cases/Maze.IN", SAMPLE)]);
    scratch.run("accept CASES/maze.in", 0);
    scratch.run("verify", 0).says("1 file: 1 ok");
    scratch.write("cases/MAZE.txt", SAMPLE);
    scratch.run("verify", 2).says("would share");
}

#[test]
fn the_corpus_is_found_from_any_folder_in_it() {
    let scratch = Scratch::with(&[("cases/a/x.in", SAMPLE), ("docs/deep/README", "")]);
    let run_in = |folder, arguments, code| {
        finish(scratch.command(arguments).current_dir(scratch.path(folder)), code)
    };
    // Until there are snapshots beside it, a `cases` above may have its name by chance.
    run_in("docs", "verify", 2);
    run_in("cases", "accept", 0);
    for folder in ["cases", "cases/a", "snapshots/a", "docs/deep"] {
        run_in(folder, "verify", 0).says("1 file: 1 ok");
    }
    run_in("docs", "verify cases", 2);
}

#[test]
fn every_command_means_the_corpus_above() {
    let scratch = Scratch::with(&[("cases/bad.in", "?"), ("snapshots/.keep", "")]);
    let solution = scratch.add_solution("work/heap-ignores-fights").replace("work/", "./");
    let in_work = |arguments: &str| {
        let mut command = scratch.command(arguments);
        command.current_dir(scratch.path("work"));
        command
    };
    finish(&mut in_work(&format!("grade {solution}")), 2).says("../cases/bad.in");
    finish(&mut in_work(&format!("stress {solution}")), 1).says("../cases/found/wrong-answer-1.in");
    Running::start(&mut in_work("watch --format json")).until("ready");
    assert!(scratch.has("cases/found/wrong-answer-1.out"));
    assert!(!scratch.has("work/cases"));
}
