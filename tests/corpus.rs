//! The corpus through insta, with the same snapshots as the program. They name this file as their
//! source, so it cannot be renamed.

mod oracle;

use ignatius::{AnswerWriter, Reader, Solver, resembles_mazes};
use oracle::Grid;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Points the snapshot test at a scratch corpus.
const OTHER_PROJECT: &str = "IGNATIUS_TEST_PROJECT";

fn inputs(cases: &Path) -> Vec<PathBuf> {
    let is_input = |path: &PathBuf| {
        let has = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        path.is_file()
            && (has("in") || (has("txt") && resembles_mazes(File::open(path).unwrap()).unwrap()))
    };
    let entries = WalkDir::new(cases).min_depth(1).into_iter().filter_entry(|it| !it.is_hidden());
    let inputs: Vec<_> = entries.map(|entry| entry.unwrap().into_path()).filter(is_input).collect();
    assert!(!inputs.is_empty(), "{cases:?} holds no inputs");
    inputs
}

struct Solved {
    answer: String,
    grids: Vec<Grid>,
}

fn solve(input: &Path) -> Solved {
    let mut grids = Vec::new();
    let mut reader = Reader::new(File::open(input).unwrap());
    let mut solver = Solver::new();
    let mut writer = AnswerWriter::new(Vec::new());
    while let Some(maze) = reader.next_maze().unwrap_or_else(|error| panic!("{input:?}: {error}")) {
        writer.write(solver.solve(maze)).unwrap();
        grids.push(Grid::parse(&maze.to_string()));
    }
    let answer = writer.finish().unwrap();
    Solved { answer: String::from_utf8(answer).unwrap(), grids }
}

#[test]
fn every_input_matches_its_snapshot() {
    let project = std::env::var_os(OTHER_PROJECT).map_or(PathBuf::from(PROJECT), PathBuf::from);
    let cases = project.join("cases");
    let matches = |input: &Path| {
        let folder = input.strip_prefix(&cases).unwrap().parent().unwrap();
        let name = input.file_stem().unwrap().to_string_lossy().into_owned();
        let Solved { answer, grids } = solve(input);
        let clean_form: String = grids.iter().map(Grid::text).collect();
        let fingerprint = twox_hash::XxHash3_64::oneshot(clean_form.as_bytes());
        insta::with_settings!({
            description => format!("input {fingerprint:016x}"),
            snapshot_path => project.join("snapshots").join(folder),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, answer) });
    };
    let mut failed = inputs(&cases);
    failed.retain(|input| std::panic::catch_unwind(|| matches(input)).is_err());
    assert!(failed.is_empty(), "these differ from their snapshots: {failed:#?}");
}

#[test]
fn every_answer_is_the_oracles() {
    for input in inputs(&Path::new(PROJECT).join("cases")) {
        let Solved { answer, grids } = solve(&input);
        assert!(answer == grids.iter().map(Grid::answer).collect::<String>(), "{input:?}");
    }
}

#[test]
fn the_sample_gives_the_official_bytes() {
    let answer = solve(&Path::new(PROJECT).join("cases/sample.in")).answer;
    assert_eq!(answer, include_str!("../cases/sample.ans"));
    assert_eq!(answer.len(), 653);
}

#[test]
fn accept_writes_the_same_bytes_as_insta() {
    let by_insta = snapshot_written_by(|project| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "every_input_matches_its_snapshot"]).current_dir(PROJECT);
        command.envs([("INSTA_UPDATE", "always"), ("INSTA_WORKSPACE_ROOT", PROJECT)]);
        command.env(OTHER_PROJECT, project).env_remove("CI");
        command
    });
    let by_accept = snapshot_written_by(|project| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ignatius"));
        command.arg("accept").current_dir(project).env("XDG_CACHE_HOME", project.join(".cache"));
        command
    });
    assert_eq!(by_insta, by_accept);
}

fn snapshot_written_by(command_for: impl Fn(&Path) -> Command) -> String {
    let project = tempfile::tempdir().unwrap();
    fs::create_dir_all(project.path().join("cases/a")).unwrap();
    // On Unix a name can hold a backslash, which insta writes as two underscores.
    let name = if cfg!(unix) { r"cases/a/x.y\z.in" } else { "cases/a/x.y__z.in" };
    fs::write(project.path().join(name), include_str!("../cases/sample.in")).unwrap();
    let output = command_for(project.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    fs::read_to_string(project.path().join("snapshots/a/x.y__z.snap")).unwrap()
}
