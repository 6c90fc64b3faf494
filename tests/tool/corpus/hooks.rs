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
fn a_path_that_is_gone_is_an_error_whatever_it_has_left_and_whatever_git_knows() {
    let paths = ["cases/sub/y.in", "snapshots/x.snap", "cases/sub", "cases", "snapshots", "NEWS"];
    for has_git in [false, can_run(&["git", "--version"])] {
        for path in paths {
            let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/sub/y.in", SQUARE)]);
            scratch.write("other/z.in", SQUARE);
            scratch.write("NEWS", "Hello");
            scratch.run("accept", 0);
            if has_git {
                scratch.git("init --quiet");
                scratch.git("add --all");
                scratch.git("commit --quiet --message first");
            }
            scratch.rename(path, ".gone");
            for command in ["verify", "verify other", "run", "accept", "prune", "review"] {
                let arguments = format!("{command} {path}");
                scratch.run(&arguments, 2).says(&format!("{path} does not exist"));
            }
        }
    }
}

#[test]
fn verify_fails_when_cases_is_renamed_or_is_no_folder() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    scratch.run("accept", 0);
    scratch.rename("cases", "mazes");
    scratch.run("verify --quiet", 2).says("cases does not exist");
    // Git for Windows checks a link out like this.
    scratch.write("cases", "mazes");
    scratch.run("verify --quiet", 2).says("cases is not a folder");
    #[cfg(unix)]
    {
        finish(&mut scratch.shell("ln -sf unmounted cases"), 0);
        scratch.run("verify --quiet", 2).says("cases does not exist");
    }
}

#[test]
fn an_ignored_input_with_a_snapshot_fails_however_it_is_listed() {
    for pattern in ["y.in", "wip/"] {
        let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/wip/y.in", SQUARE)]);
        scratch.run("accept", 0);
        scratch.write("cases/.ignatiusignore", pattern);
        for list in ["cases", "cases/x.in cases/wip/y.in", "cases/x.in snapshots/wip/y.snap"] {
            let output = scratch.run(&format!("verify {list} --format json"), 1);
            assert_eq!(output.results(), ["ok cases/x.in", "orphan snapshots/wip/y.snap"]);
        }
    }
}

// Windows has no such pipes.
#[cfg(unix)]
#[test]
fn a_pipe_is_passed_over_however_it_is_listed() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("cases/y.in", SQUARE)]);
    scratch.run("accept", 0);
    finish(&mut scratch.shell("rm cases/x.in; mkfifo cases/x.in cases/z.in"), 0);
    let results = |line: &str, code| {
        finish(&mut scratch.shell(&format!(r#""$0" {line} --format json"#)), code).results()
    };
    for list in ["", "cases/*", "snapshots/*"] {
        let expected = ["ok cases/y.in", "orphan snapshots/x.snap"];
        assert_eq!(results(&format!("verify {list}"), 1), expected);
        assert_eq!(results(&format!("run {list}"), 0), expected);
    }
    // This one lies in no folder, so the user surely meant it.
    assert!(results("verify cases/y.in <(echo)", 2)[0].starts_with("error /dev/fd/"));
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
            ("repo/.gitattributes", recipe("gitattributes")),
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
        // Git for Windows checks the files out like this.
        let files = "verify-staged .pre-commit-config.yaml";
        shell(&format!("git config core.autocrlf true; rm {files}; git checkout {files}"), 0);
        assert!(scratch.read("repo/.pre-commit-config.yaml").contains('\r'));
        shell(install, 0);

        shell("echo h.in >> .git/info/exclude; ignatius gen > cases/h.in; ignatius accept", 0);
        shell("git add cases snapshots; commit", 1).says("git add --force FILE");
        shell("git add --force cases/h.in; commit", 0);

        shell("ignatius gen > cases/y.in; ignatius accept; ignatius verify", 0);
        shell("git add cases; commit", 1)
            .says("new      cases/y.in")
            .says("git add cases snapshots")
            .never_says("accept");
        // What is not staged does not count.
        shell("git add snapshots; echo '?' > cases/x.in; echo '?' > cases/z.in; commit", 0);
        shell("git rm -q cases/y.in; commit", 1).says("orphan   snapshots/y.snap");
        shell("git rm -q snapshots/y.snap; commit", 0);
        shell("echo Hello > README.md; git add README.md; commit", 0);
        shell("git add -N cases/z.in; echo Hi > README.md; git add README.md; commit", 0);
        shell("git rm -qf cases/z.in; git checkout cases/x.in", 0);

        // The commit names the submodule's old commit until the submodule is staged too.
        let edit = "ignatius gen > cases/judge/j.in; (cd cases/judge; git add j.in; commit)";
        shell(&format!("{edit}; ignatius run || ignatius accept; git add snapshots; commit"), 1)
            .says("changed  cases/judge/j.in");
        shell("git add cases; commit", 0);

        let sparse = "git sparse-checkout set --no-cone '/*' '!/cases/x.in'; test ! -e cases/x.in";
        shell(&format!("{sparse}; echo Bye > README.md; git add README.md; commit"), 0);
    }

    #[test]
    fn the_hook_serves_a_corpus_elsewhere_once_its_two_paths_are_changed() {
        if !can_run(&["git", "--version"]) {
            return;
        }
        let hook = recipe("sh").replace("=cases", "=a/cases").replace("=snapshots", "=a/snapshots");
        let scratch = Scratch::with(&[("a/cases/x.in", SAMPLE), ("hook", &hook)]);
        scratch.run("accept a/cases", 0);
        scratch.git("init --quiet");
        let mut hook = scratch.shell(r#"PATH=$(dirname "$0"):$PATH sh hook"#);
        scratch.git("add a/cases");
        finish(&mut hook, 1).says("git add a/cases a/snapshots");
        scratch.git("add a/snapshots");
        finish(&mut hook, 0);
    }

    /// A pull request from a fork has no variables, and pre-commit on Windows finds no `/bin/sh`.
    #[test]
    fn the_recipes_need_nothing_that_a_fork_or_windows_lacks() {
        for needed in ["submodules: recursive", "if: hashFiles('sol.cpp') != ''", "entry: sh "] {
            assert!(MANUAL.contains(needed), "{needed}");
        }
        assert!(!MANUAL.contains("vars.") && !MANUAL.contains("#!/bin/"));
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
