//! The README and the manual: their examples print what they show, and their links lead somewhere.

use crate::harness::*;
use std::fs;
use std::path::{Path, PathBuf};

/// A comment that begins like this, just before an example, gives the reason why it is left out.
const NOT_RUN: &str = "<!-- Not run: ";

fn pages() -> Vec<PathBuf> {
    let project = Path::new(PROJECT);
    let mut pages = vec![project.join("README.md"), project.join("CHANGELOG.md")];
    pages.extend(project.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    pages
}

/// One `$` line of an example, with the lines that it prints.
struct Step {
    command: String,
    output: Vec<String>,
}

fn steps_of(page: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut is_in_example = false;
    let mut last_line = "";
    for line in page.lines() {
        if line.starts_with("```") {
            is_in_example = line == "```console" && !last_line.starts_with(NOT_RUN);
        } else if is_in_example && let Some(command) = line.strip_prefix("$ ") {
            steps.push(Step { command: command.to_owned(), output: Vec::new() });
        } else if is_in_example {
            steps.last_mut().unwrap().output.push(without_figures(line));
        }
        last_line = line;
    }
    steps
}

/// Times and sizes differ from run to run, and the spaces that align them differ with them.
fn without_figures(line: &str) -> String {
    if !line.contains(" ms") {
        return line.trim_end().to_owned();
    }
    let mut words = Vec::from_iter(line.split_whitespace());
    for place in 1..words.len() {
        if words[place].starts_with("ms") || words[place].starts_with("MiB") {
            words[place - 1] = "N";
        }
    }
    words.join(" ")
}

/// A line `...` in `shown` stands for any lines.
fn matches(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((first, rest)) => printed.first() == Some(first) && matches(rest, &printed[1..]),
    }
}

/// The examples of a page run one after the other, in a folder that is empty at first.
#[test]
fn every_example_prints_what_it_shows() {
    let mut compared = 0;
    for page in pages() {
        let steps = steps_of(&fs::read_to_string(&page).unwrap());
        let has = |words| steps.iter().any(|step| step.command.contains(words));
        if has(".py") && !can_run(&["python3", "--version"]) {
            continue;
        }
        if has("main.c") && !can_run(&["gcc", "--version"]) {
            continue;
        }
        if has("--private") && !*CAN_CONFINE {
            say_skipped("Landlock, for the example of a class");
            continue;
        }
        let scratch = Scratch::with(&[]);
        for Step { command, output } in &steps {
            let script = format!("exec 2>&1; PATH=$(dirname \"$0\"):$PATH; {command}");
            let text = String::from_utf8(output_of(&mut scratch.shell(&script)).stdout).unwrap();
            let printed = Vec::from_iter(text.lines().map(without_figures));
            assert!(matches(output, &printed), "{}: `{command}` prints:\n{text}", page.display());
            compared += 1;
        }
    }
    assert!(compared > 20, "only {compared} commands were found");
}

/// The anchors that GitHub gives the headings of a page.
fn anchors_of(page: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    for prose in page.split("```").step_by(2) {
        for heading in prose.lines().filter(|line| line.starts_with('#')) {
            let mut anchor = heading.trim_start_matches(['#', ' ']).to_lowercase();
            anchor.retain(|it| it.is_alphanumeric() || " -_".contains(it));
            anchors.push(anchor.replace(' ', "-"));
        }
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut followed = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split("```").step_by(2));
        for rest in prose.split("](").skip(1).filter(|rest| !rest.starts_with("https://")) {
            let (link, _) = rest.split_once(')').unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let place = format!("{}: {link}", page.display());
            let anchors = anchors_of(&fs::read_to_string(target).expect(&place));
            assert!(anchor.is_empty() || anchors.iter().any(|it| it == anchor), "{place}");
            followed += 1;
        }
    }
    assert!(followed > 50, "only {followed} links were found");
}
