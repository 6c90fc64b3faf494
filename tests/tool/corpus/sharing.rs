//! A corpus that several people keep in git.

use crate::harness::*;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n";

fn commit(scratch: &Scratch) {
    scratch.run("accept", 0);
    scratch.git("add --all");
    scratch.git("commit --quiet --message change");
}

fn repository(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(files);
    scratch.write(".gitignore", "*.out\n*.new\n*.error\n");
    scratch.git("init --quiet --initial-branch main");
    commit(&scratch);
    scratch
}

/// One branch has put a maze before the others, and one has put a maze after them.
fn after_a_merge(style: &str) -> Scratch {
    let scratch = repository(&[("cases/x.in", SAMPLE)]);
    scratch.git("switch --quiet --create other");
    scratch.write("cases/x.in", corridor(1) + SAMPLE);
    commit(&scratch);
    scratch.git("switch --quiet main");
    scratch.write("cases/x.in", SAMPLE.to_owned() + &corridor(2));
    commit(&scratch);
    finish(&mut scratch.git_command(&format!("-c merge.conflictStyle={style} merge other")), 1);
    scratch
}

#[test]
fn accept_mends_a_snapshot_that_git_could_not_merge() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    for style in ["merge", "diff3"] {
        let scratch = after_a_merge(style);
        for command in ["verify", "run"] {
            let output = scratch.run(command, 2).says("line 3 of snapshots/x.snap marks a merge");
            output.says("ignatius review cases/x.in").says("ignatius accept cases/x.in");
        }
        scratch.run("review", 1).says("holds a merge conflict").says("maze 5 (1x3)");
        scratch.run("accept", 0);
        let input = corridor(1) + SAMPLE + &corridor(2);
        let answer = corridor_answer(1) + SAMPLE_ANSWER + &corridor_answer(2);
        assert_eq!(scratch.read("snapshots/x.snap"), snapshot_for(&input, &answer));
    }
}

#[cfg(unix)]
#[test]
fn review_mends_it_too() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let scratch = after_a_merge("merge");
    let mut terminal = scratch.in_terminal("review");
    assert!(terminal.until("[q] quit").contains("merge conflict"));
    terminal.answer('a');
    assert_eq!(terminal.exit_code(), Some(0));
    scratch.run("verify", 0);
}

#[test]
fn a_conflict_is_replaced_wherever_it_stands_but_only_in_our_snapshot() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let whole = snapshot_for(SAMPLE, SAMPLE_ANSWER);
    let in_answer = whole.replacen("FINISH\n", "<<<<<<< HEAD\nFINISH\n=======\n>>>>>>> b\n", 1);
    let around = format!("<<<<<<< HEAD\n{whole}=======\n{whole}>>>>>>> b\n");
    for text in [in_answer, around.replace('\n', "\r\n"), around] {
        scratch.write("snapshots/x.snap", &text);
        scratch.run("verify", 2).says("marks a merge conflict");
        scratch.run("accept", 0);
        assert_eq!(scratch.read("snapshots/x.snap"), whole);

        let theirs = text.replace("corpus.rs", "other.rs");
        scratch.write("snapshots/x.snap", &theirs);
        scratch.run("accept", 2);
        assert_eq!(scratch.read("snapshots/x.snap"), theirs);
    }
}

#[test]
fn what_git_leaves_in_any_file_is_named() {
    for name in ["cases/x.txt", "cases/x.ans", "cases/x.out", "snapshots/x.snap"] {
        let scratch = Scratch::with(&[("cases/x.txt", SAMPLE), ("cases/x.ans", SAMPLE_ANSWER)]);
        scratch.run("accept", 0);
        let code = if name.ends_with(".ans") || name.ends_with(".out") { 1 } else { 2 };
        scratch.write(name, scratch.read(name) + "<<<<<<< HEAD\n=======\n>>>>>>> b\n");
        scratch.run("verify", code).says("merge conflict");
        scratch.write(name, LFS_POINTER);
        scratch.run("verify", code).says("Git LFS");
    }
}

#[test]
fn prune_keeps_the_snapshots_of_what_git_has_only_left_out() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let inputs = ["cases/judge/deep/x.in", "cases/sparse/x.in", "cases/b/x.in", "cases/c/x.in"];
    let scratch = repository(&inputs.map(|name| (name, SAMPLE)));
    // This is how a clone holds a submodule that is not checked out.
    scratch.git("rm -r --quiet cases/judge");
    let commit = "1".repeat(40);
    scratch.git(&format!("update-index --add --cacheinfo 160000,{commit},cases/judge"));
    scratch.git("update-index --skip-worktree cases/sparse/x.in");
    scratch.remove("cases/sparse/x.in");
    scratch.git("rm -r --quiet cases/b");
    scratch.remove("cases/c/x.in");

    scratch.run("prune", 0).says("cases/judge, a submodule").says("sparse checkout");
    let mut snapshots = scratch.names();
    snapshots.retain(|name| name.ends_with(".snap"));
    assert_eq!(snapshots, ["snapshots/judge/deep/x.snap", "snapshots/sparse/x.snap"]);

    scratch.write(".git/index", "broken");
    scratch.run("prune", 0).says("git cannot tell").never_says("removed");
}

#[test]
fn prune_keeps_the_snapshots_of_a_submodule_at_an_older_commit() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("cases/judge/old.in", SAMPLE), ("cases/judge/new.in", SQUARE)]);
    for command in ["init --quiet", "add old.in", "commit --quiet --message old"] {
        scratch.git(&format!("-C cases/judge {command}"));
    }
    scratch.git("init --quiet");
    commit(&scratch);
    scratch.remove("cases/judge/new.in");
    scratch.run("prune", 0).says("cases/judge, a submodule");
    assert!(scratch.has("snapshots/judge/new.snap"));
}

// Other systems may refuse a name that is not UTF-8.
#[cfg(target_os = "linux")]
#[test]
fn a_sparse_checkout_may_leave_out_any_name() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let scratch = repository(&[("cases/x.in", SAMPLE)]);
    let script = r#"name=$'cases/\xff.in'; cp cases/x.in $name; "$0" accept; git add $name
        git update-index --skip-worktree $name; rm $name; "$0" prune"#;
    finish(&mut scratch.shell(script), 0).says("sparse checkout").never_says("removed");
}

#[test]
fn a_conflict_after_both_branches_renamed_an_input_is_mended_as_any_other() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let whole = snapshot_for(SAMPLE, SAMPLE_ANSWER);
    let conflict = "<<<<<<<< HEAD:snapshots/x.snap\ndescription: input 0\n========\n\
        description: input 1\n>>>>>>>> other:snapshots/y.snap\n---\nIt";
    scratch.write("snapshots/x.snap", whole.replacen("---\nIt", conflict, 1));
    scratch.run("verify", 2).says("marks a merge conflict");
    scratch.run("accept", 0);
    assert_eq!(scratch.read("snapshots/x.snap"), whole);
    scratch.write("cases/x.in", format!("<<<<<<<< HEAD:cases/x.in\n{SAMPLE}"));
    scratch.run("verify", 2).says("this line marks a merge conflict");
}

#[test]
fn a_snapshot_that_was_saved_in_another_form_is_read_or_the_form_is_named() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let whole = snapshot_for(SAMPLE, SAMPLE_ANSWER);
    let with_bom = format!("\u{feff}{whole}");
    for (bytes, code, words) in [
        (whole.replace('\n', "\r\n").into_bytes(), 0, "1 ok"),
        (whole.trim_end().into(), 0, "1 ok"),
        (whole.replace('\n', "\r").into(), 2, "CR alone"),
        (with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(), 2, "UTF-16"),
        (with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(), 2, "UTF-16"),
        (with_bom.into(), 2, "byte order mark"),
    ] {
        scratch.write("snapshots/x.snap", bytes);
        scratch.run("verify", code).says(words);
    }
}

#[test]
fn whoever_makes_the_corpus_keeps_our_answers_out_of_git() {
    let by_init = Scratch::with(&[]);
    by_init.run("init --small", 0);
    for command in ["watch", "stress", "grade --save"] {
        let scratch = Scratch::with(&[]);
        if command == "watch" {
            let said = scratch.watch("").stderr();
            assert_eq!(said, "Added 4 lines to .gitignore and 2 lines to .gitattributes.\n");
        } else {
            let solution = scratch.add_solution("heap-skips-goal-fight");
            scratch
                .run(&format!("{command} {solution} --time-limit 1m"), 1)
                .says("lines to .gitignore");
        }
        assert!(scratch.read(".gitignore").contains("/cases/**/*.out"));
        assert_eq!(scratch.read(".gitattributes"), by_init.read(".gitattributes"));
    }
}
