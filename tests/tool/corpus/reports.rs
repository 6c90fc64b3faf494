//! The formats of a report.

use crate::harness::*;

fn every_status() -> Scratch {
    let scratch = Scratch::with(&[]);
    for name in ["ok", "changed", "disputed", "orphan"] {
        scratch.write(format!("cases/{name}.in"), corridor(1));
    }
    scratch.run("accept", 0);
    scratch.remove("cases/orphan.in");
    scratch.write("cases/changed.in", corridor(2));
    scratch.write("cases/disputed.ans", corridor_answer(0));
    scratch.write("cases/error.in", "1 2\n.#\n");
    scratch.write("cases/new.in", "Title\n1 1\n.\n");
    scratch.write("cases/skipped.txt", "Notes");
    scratch
}

#[test]
fn human() {
    let output = every_status().run("run", 2);
    insta::assert_snapshot!(format!("{}--- stderr\n{}", output.stdout, output.stderr));
}

#[test]
fn json() {
    let output = every_status().run("run --format json", 2);
    assert_eq!(output.stderr, "");
    insta::assert_snapshot!(output.stdout);
}

#[test]
fn junit() {
    let scratch = every_status();
    scratch.run("verify --junit report.xml", 2);
    let xml = with_slashes(&scratch.read("report.xml"));
    let mut parts = xml.split(" time=\"");
    let mut timeless = parts.next().unwrap().to_owned();
    for part in parts {
        let (seconds, rest) = part.split_once('"').unwrap();
        assert!(seconds.parse::<f64>().unwrap() >= 0.0);
        timeless += &format!(" time=\"[time]\"{rest}");
    }
    insta::assert_snapshot!(timeless);
}

#[test]
fn quiet_shows_only_failures_and_the_summary() {
    let output = every_status().run("run --quiet --format json", 2);
    assert_eq!(
        output.results(),
        ["changed cases/changed.in", "disputed cases/disputed.in", "error cases/error.in"]
    );
    assert_eq!(output.json().len(), 4);
}

#[test]
fn a_bad_junit_path_fails_before_any_work() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let before = scratch.files();
    scratch.run("run --junit cases/x.in/r.xml", 2).says("cannot write cases/x.in/r.xml");
    for flag in ["run --junit", "grade a.c --csv", "grade a.c --feedback", "show x --svg"] {
        scratch.run(&format!("{flag} -"), 2).says("invalid value '-'");
    }
    scratch.run("run --junit cases/x.in", 2).says("will not overwrite");
    assert_eq!(scratch.files(), before);
}

#[test]
fn the_folder_of_a_report_is_made_and_no_test_case_repeats_a_name() {
    let scratch = Scratch::with(&[("cases/sample.in", SQUARE)]);
    let solution = scratch.add_solution("heap");
    scratch.run("run --junit a/b/run.xml", 0);
    scratch.run("show cases/sample.in --svg c/d/x.svg", 0);
    let flags = "--all-tests --time-limit 1m --csv e/f/x.csv --junit g/x.xml";
    scratch.run(&format!("grade {solution} {flags}"), 0);
    assert!(["a/b/run.xml", "c/d/x.svg", "e/f/x.csv"].iter().all(|name| scratch.has(name)));
    let xml = with_slashes(&scratch.read("g/x.xml"));
    let document = roxmltree::Document::parse(&xml).unwrap();
    let mut names = Vec::from_iter(document.descendants().filter_map(|it| it.attribute("name")));
    names.retain(|name| name.contains("cases/sample.in"));
    assert!(names.len() == 2 && names[0] != names[1], "{names:?}");
}

#[test]
fn colour_follows_the_flag_and_then_the_environment() {
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let is_coloured = |flags: &str, variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        finish(scratch.command(&format!("run {flags}")).envs(variables), 0).text().contains('\x1b')
    };
    assert!(!is_coloured("", &[]) && is_coloured("", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured("--color never", &["CLICOLOR_FORCE"]));
    assert!(is_coloured("--color always", &["NO_COLOR"]));
}

// Other systems may refuse a name that is not UTF-8.
#[cfg(target_os = "linux")]
#[test]
fn any_file_name_works_and_stays_text() {
    use std::os::unix::ffi::OsStrExt;
    let stem = std::path::Path::new(std::ffi::OsStr::from_bytes(
        b"cases/<&\"]]> \x1b[2J\n\xff\xc2\x9b\xef\xbf\xbe\xe8\xbf\xb7",
    ));
    let scratch = Scratch::with(&[]);
    scratch.write(stem.with_extension("in"), SAMPLE);
    scratch.run("accept", 0);
    assert_eq!(scratch.read(stem.with_extension("out")), SAMPLE_ANSWER);
    scratch.write(stem.with_extension("in"), "1 1\n\x07");

    let shown = r#"cases/<&"]]> \x1b[2J\n\xff\u{9b}\u{fffe}迷.in"#;
    scratch.run("verify --junit report.xml", 2).says(shown);
    let xml = scratch.read("report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert!(document.descendants().any(|node| node.attribute("name") == Some(shown)));
    let output = scratch.run("verify --format json", 2);
    assert_eq!(output.json()[0]["path"], *stem.with_extension("in").to_string_lossy());
    assert!(!output.stdout.contains(|it: char| it.is_control() && it != '\n'));
}
