//! `verify` in a commit hook: on lists of files, and in the manual's own recipes.

use crate::harness::*;

#[test]
fn any_file_of_a_corpus_that_passes_passes_alone_and_with_the_others() {
    for top in ["cases", "data"] {
        let scratch = Scratch::with(&[("README.md", "Hello"), ("src/main.rs", "")]);
        for (name, text) in [
            ("x.in", SAMPLE),
            ("x.ans", SAMPLE_ANSWER),
            ("README.md", "Hello"),
            ("README", "Hello"),
            ("notes.txt", "Hello"),
            ("input/1.txt", SQUARE),
            ("output/1.txt", OTHER_ROUTE),
            ("left.out", OTHER_ROUTE),
            ("mazes.zip", "PK"),
            ("x.in.orig", "?"),
            (".hidden.in", "?"),
            (".drafts/y.in", "?"),
            ("wip/y.in", SQUARE),
            (".ignatiusignore", "wip/\n"),
        ] {
            scratch.write(format!("{top}/{name}"), text);
        }
        scratch.run(&format!("accept {top}"), 0);
        let mut names = scratch.names();
        names.retain(|name| top == "cases" || name.starts_with(top));
        for list in names.iter().chain([&names.join(" ")]) {
            scratch.run(&format!("verify {list}"), 0);
        }
        scratch.run(&format!("verify {top}/README.md"), 0).says("none was solved");
    }
}

#[test]
fn a_deleted_file_stands_for_what_it_leaves_behind() {
    let scratch = Scratch::with(&[
        ("cases/x.in", SAMPLE),
        ("cases/x.ans", SAMPLE_ANSWER),
        ("cases/y.in", SQUARE),
    ]);
    scratch.run("accept", 0);
    scratch.remove("snapshots/y.snap");
    scratch.run("verify snapshots/y.snap", 1).says("new      cases/y.in");
    scratch.remove("cases/x.in");
    scratch
        .run("verify cases/x.in", 2)
        .says("orphan   snapshots/x.snap")
        .says("x.ans has no input");
    scratch.remove("cases/x.ans");
    scratch.run("prune", 0);
    scratch.run("verify cases/x.in cases/x.ans snapshots/x.snap", 0);
    scratch.run("verify cases/typo.in", 2).says("cases/typo.in does not exist");
}

#[test]
fn git_tells_a_deleted_path_from_a_mistyped_one() {
    if !can_run(&["git", "--version"]) {
        return;
    }
    let gone = ["cases/old/x.in", "cases/old/README.md", "NEWS", "snapshots/old/x.snap"];
    let scratch = Scratch::with(&[("cases/stays.in", SAMPLE)]);
    gone[..3].iter().for_each(|name| scratch.write(name, SQUARE));
    scratch.run("accept", 0);
    scratch.git("init --quiet");
    scratch.git("add --all");
    scratch.git("commit --quiet --message first");
    scratch.git("rm -r --quiet cases/old snapshots/old NEWS");
    for _ in 0..2 {
        for name in gone {
            scratch.run(&format!("verify {name}"), 0);
        }
        scratch.run("verify cases/stays.in cases/old/typo.in", 2).says("does not exist");
        scratch.git("commit --quiet --allow-empty --message next");
    }
}

// The recipes need a Unix shell.
#[cfg(unix)]
mod recipes {
    use super::*;

    const MANUAL: &str = include_str!("../../../docs/corpus.md");

    /// The first block in this language in the manual's section on hooks.
    fn recipe(language: &str) -> &'static str {
        let (_, section) = MANUAL.split_once("### Before each commit").unwrap();
        let (_, rest) = section.split_once(&format!("```{language}\n")).unwrap();
        rest.split_once("```").unwrap().0
    }

    fn only_a_sound_commit_is_taken(install: &str) {
        let scratch = Scratch::with(&[
            ("repo/cases/x.in", SAMPLE),
            ("repo/cases/judge/j.in", SQUARE),
            ("repo/verify-staged", recipe("sh")),
            ("repo/.pre-commit-config.yaml", recipe("yaml")),
        ]);
        let shell = |script: &str, code| {
            let prelude = r#"export PATH=$(dirname "$0"):$PATH HOME=$PWD; cd repo
                commit() { git -c user.name=Test -c user.email=test@example.com commit -qm x; }"#;
            finish(&mut scratch.shell(&format!("set -e; {prelude}\n{script}")), code)
        };
        let start = "(cd cases/judge; git init -q; git add j.in; commit); git init -q
            git submodule add -q ./cases/judge cases/judge; chmod +x verify-staged";
        shell(&format!("{start}; {install}; ignatius init --git-only; ignatius accept"), 0);
        shell("git add -A; commit", 0);

        shell("ignatius gen > cases/y.in; ignatius accept; ignatius verify", 0);
        shell("git add cases; commit", 1).says("new      cases/y.in");
        // What is not staged does not count.
        shell("git add snapshots; echo '?' > cases/x.in; echo '?' > cases/z.in; commit", 0);
        shell("git rm -q cases/y.in; commit", 1).says("orphan   snapshots/y.snap");
        shell("git rm -q snapshots/y.snap; commit", 0);
        shell("echo Hello > README.md; git add README.md; commit", 0);
    }

    #[test]
    fn the_hook_checks_what_is_staged() {
        if can_run(&["git", "--version"]) {
            only_a_sound_commit_is_taken("cp verify-staged .git/hooks/pre-commit");
        }
    }

    #[test]
    fn so_does_the_configuration_for_pre_commit() {
        if can_run(&["git", "--version"]) && can_run(&["pre-commit", "--version"]) {
            only_a_sound_commit_is_taken("pre-commit install");
        }
    }
}
