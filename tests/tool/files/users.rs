//! Several users in one folder, and users who may not write everywhere.

use crate::harness::*;

/// Changes an input as `git pull` does, so that only a ledger knows the `.out`.
fn pull(scratch: &Scratch, seconds: usize) {
    scratch.write("cases/x.in", corridor(seconds));
    scratch.write("snapshots/x.snap", snapshot_of(&corridor_answer(seconds)));
}

#[test]
fn root_and_the_users_of_a_shared_corpus_know_each_others_answers() {
    let [first, second] = USERS;
    for order in [[0, first, second], [second, first, 0]] {
        let scratch = Scratch::with(&[]);
        pull(&scratch, 1);
        if !scratch.hand_over("g+w") {
            return;
        }
        for (seconds, user) in (2..).zip([order, order].concat()) {
            pull(&scratch, seconds);
            assert_eq!(finish(&mut scratch.command_as(user, "run"), 0).stderr, "");
            assert_eq!(scratch.read("cases/x.out"), corridor_answer(seconds));
        }
    }
}

#[test]
fn whoever_runs_first_leaves_the_snapshots_open_to_the_others() {
    let [owner, other] = USERS;
    for (first, rights) in [(0, "u+w"), (other, "g+w")] {
        let scratch = Scratch::with(&[("cases/a/x.in", &corridor(1))]);
        if !scratch.hand_over(rights) {
            return;
        }
        finish(&mut scratch.command_as(first, "run"), 0);
        for seconds in [2, 3] {
            scratch.write("cases/a/x.in", corridor(seconds));
            finish(&mut scratch.command_as(owner, "run"), 0).never_says("warning");
        }
        finish(&mut scratch.command_as(owner, "accept"), 0);
    }
}

#[test]
fn a_second_user_waits_for_the_lock_of_a_corpus_and_of_a_plain_folder() {
    for (command, folder) in [("run", "cases"), ("run", "data"), ("accept", "data")] {
        let scratch = Scratch::with(&[(&format!("{folder}/x.in"), SAMPLE)]);
        if !scratch.hand_over("g+w") {
            return;
        }
        // Version 0.3 locked this file, which root may have kept to itself.
        scratch.write(format!("{folder}/.ignatius/lock"), "");
        finish(&mut scratch.shell("chmod 600 */.ignatius/lock"), 0);
        let lock = scratch.lock_folder(folder);
        let arguments = format!("{command} {folder}");
        let mut run = Running::start(&mut scratch.command_as(USERS[1], &arguments));
        run.until_it_waits();
        drop(lock);
        assert_eq!(run.exit_code(), Some(0));
    }
}

#[test]
fn a_hidden_folder_that_we_may_not_write_is_read_and_the_cache_takes_over() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[]);
    pull(&scratch, 1);
    scratch.run("run", 0);
    finish(&mut scratch.shell("chmod -R a-w cases/.ignatius"), 0);
    for seconds in 2..5 {
        pull(&scratch, seconds);
        assert_eq!(finish(&mut scratch.command_without_root("run"), 0).stderr, "");
    }
    finish(&mut scratch.shell("chmod u+w cases/.ignatius; chmod 0 cases/.ignatius/ledger"), 0);
    scratch.write("cases/x.out", "mine");
    finish(&mut scratch.command_without_root("verify"), 1)
        .says("cannot read cases/.ignatius/ledger");
}

#[test]
fn a_user_with_no_home_gets_the_answers_and_one_warning() {
    let scratch = Scratch::with(&[("data/a/x.in", SAMPLE), ("data/b/x.in", SAMPLE)]);
    let mut run = scratch.command("run data");
    run.env_remove("XDG_CACHE_HOME").env("HOME", scratch.path("missing"));
    let output = finish(&mut run, 0).says("no home folder").says("wrote 2 answers");
    assert_eq!(output.stderr.matches("warning").count(), 1);
    assert!(!scratch.has("missing"));
}

#[test]
fn no_hint_in_a_read_only_folder_names_a_command_that_fails_there() {
    if !has_namespaces() {
        return;
    }
    let scratch = Scratch::with(&[("ro/changed.in", SAMPLE), ("ro/gone.in", SQUARE)]);
    scratch.run("accept ro", 0);
    scratch.remove("ro/gone.in");
    scratch.write("ro/changed.in", corridor(1));
    scratch.write("ro/new.in", corridor(2));
    finish(&mut scratch.shell("chmod -R a-w ro"), 0);
    let mut hinted = Vec::new();
    for command in ["solve", "show", "run", "verify", "accept", "review", "coverage"] {
        let output = output_of(&mut scratch.command_without_root(&format!("{command} ro")));
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        hinted.extend(text.lines().filter_map(|it| Some(it.split_once("ignatius ")?.1.to_owned())));
    }
    assert!(hinted.contains(&"solve ro/new.in".to_owned()), "{hinted:?}");
    for arguments in hinted {
        finish(&mut scratch.command_without_root(&arguments), 0);
    }
    finish(&mut scratch.shell("chmod -R u+w ro"), 0);
}
