//! The whole promise of `verify`: whatever harm comes to an accepted corpus, it passes only if a
//! small model, which shares no code with it, says that it may. And that of the commands that write:
//! they cost nobody a file, and turn no failure into a pass.

use crate::harness::*;
use crate::oracle::Grid;
use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, SystemTime};

const MAZES: [&str; 4] = [SQUARE, "2 2\n..\nX.\n", "2 3\n.2X\nX..\n", "2 2\n.X\nX.\n"];

/// Each input with its expected answer, if it has one. Some are named like the answer to another.
const CASES: [(&str, Option<&str>); 9] = [
    ("1.in", Some("1.ans")),
    ("2.in", Some("2.out")),
    ("way-in.in", None),
    ("way-out.in", None),
    ("a/in.txt", None),
    ("a/out.txt", None),
    ("a/input1.txt", Some("a/output1.txt")),
    ("b/01", Some("b/01.a")),
    ("b/snapshots/x.in", None),
];

type Files = BTreeMap<String, String>;

#[test]
fn verify_passes_only_if_the_model_allows_it() {
    let mut dice = Dice::new(1);
    let accepted = accepted_corpus();
    let mut passes = 0;
    let rounds = rounds(300);
    for round in 0..rounds {
        let scratch = Scratch::with(&[]);
        for (name, text) in &accepted {
            scratch.write(name, text);
        }
        for _ in 0..=dice.below(3) {
            harm(&scratch, &mut dice);
        }
        let output = output_of(&mut scratch.command("verify --quiet"));
        assert!(matches!(output.status.code(), Some(0..=2)), "round {round}: {output:?}");
        if output.status.success() {
            let files = scratch.files();
            let warnings = with_slashes(&String::from_utf8_lossy(&output.stderr));
            assert_eq!(objection(&files, &warnings), None, "round {round}: {files:#?}");
            passes += 1;
        }
        if round % 2 == 0 {
            try_lists(&scratch, &accepted, output.status.success(), &mut dice);
        }
    }
    assert!(
        (rounds / 15..rounds * 14 / 15).contains(&passes),
        "{passes} rounds passed, so the harms prove little"
    );
}

/// A list of all the files fares as their folder does, and no list passes with a missing path.
fn try_lists(scratch: &Scratch, accepted: &Files, has_passed: bool, dice: &mut Dice) {
    let files = scratch.files();
    let mut list = scratch.names();
    list.retain(|name| name.starts_with("cases/") || name.starts_with("snapshots/"));
    let output = output_of(scratch.command("verify --quiet").args(&list));
    assert_eq!(output.status.success(), has_passed, "{output:?} {files:#?}");
    if has_passed {
        let warnings = with_slashes(&String::from_utf8_lossy(&output.stderr));
        assert_eq!(objection(&files, &warnings), None, "{files:#?}");
    }
    let earlier = accepted.keys().map(String::as_str).chain(["cases/a", "cases/b", "snapshots/a"]);
    let gone = Vec::from_iter(earlier.filter(|name| !scratch.has(name)));
    if !gone.is_empty() {
        let missing = gone[dice.below(gone.len())];
        list.truncate(dice.below(2) * list.len());
        let output = finish(scratch.command("verify --quiet").args(&list).arg(missing), 2);
        output.says(&format!("{missing} does not exist"));
    }
}

fn accepted_corpus() -> Files {
    let scratch = Scratch::with(&[]);
    for (input, expected) in CASES {
        scratch.write(format!("cases/{input}"), SQUARE);
        if let Some(expected) = expected {
            scratch.write(format!("cases/{expected}"), OTHER_ROUTE);
        }
    }
    scratch.run("accept", 0);
    let mut files = scratch.files();
    files.retain(|name, text| !name.ends_with(".out") || text == OTHER_ROUTE);
    assert_eq!(objection(&files, ""), None);
    files
}

fn harm(scratch: &Scratch, dice: &mut Dice) {
    let names = scratch.names();
    let name = &names[dice.below(names.len())];
    let path = scratch.path(name);
    let text = scratch.read(name);
    let extension = path.extension().unwrap_or_default().to_owned();
    let folder = scratch.path(["cases/a", "cases/b", "snapshots/a"][dice.below(3)]);
    // Some of these fail, because what they name is gone.
    let _ = match dice.below(23) {
        0 => fs::remove_file(path),
        1 => fs::write(path, ""),
        2 => fs::write(path, "Some notes\n"),
        3 => fs::write(path, MAZES[dice.below(MAZES.len())]),
        4 => fs::write(path, OTHER_ROUTE),
        5 => fs::write(path, text.replacen("(1,1)", "(1,2)", 1)),
        6 => fs::write(path, &text[..dice.below(text.len() + 1)]),
        7 => fs::write(path, text.replace('\n', "\r\n")),
        8 => fs::rename(&path, path.with_added_extension("old")),
        9 => fs::rename(&path, scratch.path(path.file_name().unwrap())),
        10 => fs::rename(path, scratch.path(&names[dice.below(names.len())])),
        11 => fs::rename(&folder, folder.with_file_name([".hidden", "c"][dice.below(2)])),
        12 => {
            // `unzip` gives a file the date that it has in the archive.
            let out = path.with_extension("out");
            fs::write(&out, OTHER_ROUTE.replacen("(1,1)", "(1,2)", 1))
                .and_then(|()| fs::File::options().write(true).open(out))
                .and_then(|file| file.set_modified(SystemTime::now() - Duration::from_secs(3600)))
        }
        13 => fs::rename(&path, path.with_file_name("0").with_extension(extension)),
        14 => fs::copy(&path, path.with_added_extension(["1", "gz"][dice.below(2)])).map(drop),
        15 => fs::write(path, format!("<<<<<<< HEAD\n# A\n=======\n# B\n>>>>>>> b\n{text}")),
        16 => fs::write(path, "version https://git-lfs.github.com/spec/v1\nsize 9\n"),
        17 => fs::write(scratch.path("cases/.ignatiusignore"), ["a/", "1.*"][dice.below(2)]),
        18 => fs::rename(&path, path.with_file_name(".x").with_extension(extension)),
        19 => return add_hidden_input(scratch, dice),
        // A judge's answer has the very bytes of ours.
        20 | 21 => fs::write(path.with_extension("out"), Grid::parse(SQUARE).answer()),
        _ => fs::remove_dir_all(folder),
    };
}

/// It may have been accepted by name, and then edited.
fn add_hidden_input(scratch: &Scratch, dice: &mut Dice) {
    let stem = [".wip/x", ".x", "a/.x"][dice.below(3)];
    let input = format!("cases/{stem}.in");
    scratch.write(&input, SQUARE);
    let is_accepted = dice.below(2) == 0;
    if is_accepted {
        scratch.run(&format!("accept {input}"), 0);
    }
    let maze = MAZES[dice.below(MAZES.len())];
    scratch.write(&input, maze);
    if is_accepted {
        let is_same = Grid::parse(maze).answer() == Grid::parse(SQUARE).answer();
        scratch.run(&format!("verify {input}"), if is_same { 0 } else { 1 });
    }
}

/// Why `verify` must not pass on these files, with no more than these warnings.
fn objection(files: &Files, warnings: &str) -> Option<String> {
    let mut files = files.clone();
    let ignored =
        files.get("cases/.ignatiusignore").map(|it| format!("cases/{it}").replace('*', ""));
    // No snapshot is hidden, as it may be that of a hidden input.
    let is_snapshot = |name: &str| name.starts_with("snapshots/") && name.ends_with(".snap");
    files.retain(|name, _| !name.contains("/.") || is_snapshot(name));
    files.retain(|name, _| !ignored.as_ref().is_some_and(|start| name.starts_with(start)));
    for text in files.values_mut() {
        *text = text.replace('\r', "").trim_end().to_owned() + "\n";
    }
    let mut claimed = Vec::new();
    for (name, text) in &files {
        let Some(below) = name.strip_prefix("cases/") else { continue };
        let stem = below.split('.').next().unwrap();
        let is_named_as_input = name.ends_with(".txt") || files.contains_key(&format!("{name}.a"));
        let is_maze = MAZES.contains(&text.as_str());
        if !(name.ends_with(".in") || (is_named_as_input && is_maze)) {
            continue;
        }
        if !is_maze {
            return Some(format!("{name} is broken"));
        }
        let grid = Grid::parse(text);
        let snapshot = format!("snapshots/{stem}.snap");
        let stored = files.get(&snapshot).and_then(|it| it.rsplit("---\n").next());
        if stored != Some(&grid.answer()) {
            return Some(format!("{name} does not match its snapshot"));
        }
        claimed.extend([snapshot, name.clone()]);
        let answers = [".ans", ".a", ".out"].map(|extension| format!("cases/{stem}{extension}"));
        for answer in answers.into_iter().chain([name.replace("input1", "output1")]) {
            let counts = |given: &&String| *given != "\n" || answer.ends_with(".out");
            let Some(given) = files.get(&answer).filter(counts) else { continue };
            let is_input =
                answer == *name || (answer.ends_with(".txt") && MAZES.contains(&given.as_str()));
            if !is_input && !grid.answers().contains(given) {
                return Some(format!("{answer} is wrong"));
            }
            claimed.push(answer);
        }
    }
    for (name, text) in &files {
        if !name.starts_with("cases/") || claimed.contains(name) {
            continue;
        }
        let is_expected = [".ans", ".a", "output1.txt"].iter().any(|it| name.ends_with(it));
        if is_expected && is_answer(text) {
            return Some(format!("{name} is not checked"));
        }
        let has_known_name = [".old", ".out", ".snap"].iter().any(|it| name.ends_with(it));
        let may_hold_mazes = name.ends_with(".gz") || MAZES.contains(&text.as_str());
        if may_hold_mazes && !has_known_name && !warnings.contains(name) {
            return Some(format!("{name} is passed over in silence"));
        }
    }
    let is_ours = |text: &str| text.starts_with("---\nsource: tests/corpus.rs\n");
    files.retain(|name, text| name.contains('/') && name.ends_with(".snap") && is_ours(text));
    files.keys().find(|name| !claimed.contains(name)).map(|name| format!("{name} is not compared"))
}

fn is_answer(text: &str) -> bool {
    text.contains("It takes") || text.contains("git-lfs")
}

/// What a model knows of a corpus whose inputs are all corridors.
#[derive(Default)]
struct History {
    folder: &'static str,
    /// The files that a person wrote there, with their texts.
    peoples: Files,
    /// For each `.out`, the answers that we have written there or that its snapshot has held.
    replaceable: BTreeMap<String, Vec<String>>,
}

#[test]
fn no_sequence_of_commands_costs_a_person_a_file_or_hides_a_failure() {
    play_sequences("cases", ["run", "run", "accept", "accept", "prune"]);
}

#[test]
fn nor_does_one_in_a_plain_folder_where_nothing_else_is_left() {
    play_sequences("data", ["run", "run", "run", "run", "prune"]);
}

fn play_sequences(folder: &'static str, commands: [&str; 5]) {
    let verify = format!("verify {folder} --format json");
    let mut kept = 0;
    let mut failures = 0;
    let mut replaced = 0;
    let seeds = rounds(8);
    for seed in 0..seeds as u64 {
        let mut dice = Dice::new(seed);
        let scratch = Scratch::with(&[]);
        scratch.write(format!("{folder}/1.in"), corridor(1));
        scratch.write(format!("{folder}/a/1.in"), corridor(2));
        let mut history = History { folder, peoples: scratch.files(), ..History::default() };
        for step in 0..40 {
            let place = format!("seed {seed}, step {step}");
            history.act_as_a_person(&scratch, &mut dice);
            let before = scratch.files();
            let verified = output_of(&mut scratch.command(&verify));
            for line in with_slashes(&String::from_utf8_lossy(&verified.stdout)).lines() {
                let line: serde_json::Value = serde_json::from_str(line).unwrap();
                let out = line["path"].as_str().unwrap_or_default().replace(".in", ".out");
                if line["status"] == "disputed" {
                    assert!(history.peoples.contains_key(&out), "{place}: our {out} is disputed");
                } else if line["status"] == "new" && history.is_surely_a_persons(&out) {
                    assert_eq!(line["agrees_with"][0], out, "{place}: it is taken for ours");
                }
            }
            let command = commands[dice.below(5)];
            let is_whole = run_or_kill(&scratch, &format!("{command} {folder}"), &mut dice);
            if command == "run" && !verified.status.success() {
                assert!(!output_of(&mut scratch.command(&verify)).status.success(), "{place}");
                failures += 1;
            }
            let after = scratch.files();
            history.check(&before, &after, is_whole, &place);
            for (name, text) in before.iter().filter(|(name, _)| name.ends_with(".out")) {
                assert!(after.contains_key(name), "{place}: {name} is gone");
                replaced += usize::from(after[name] != *text);
                kept += usize::from(history.peoples.contains_key(name));
            }
        }
        if folder != "cases" {
            // This clears away what a command left when it was killed.
            output_of(&mut scratch.command(&format!("run {folder}")));
            let is_expected =
                |name: &String| [".in", ".out", ".error"].iter().any(|it| name.ends_with(it));
            assert!(scratch.names().iter().all(is_expected) && scratch.hidden_folders().is_empty());
        }
    }
    let is_varied =
        8 * kept > 100 * seeds && 8 * failures > 30 * seeds && 8 * replaced > 10 * seeds;
    assert!(is_varied, "{kept} {failures} {replaced}");
}

/// A quarter of the commands are killed, as soon as they have changed any file or have ended. This
/// says whether the command was left to end by itself.
fn run_or_kill(scratch: &Scratch, command: &str, dice: &mut Dice) -> bool {
    let before = scratch.files();
    let mut running = Running::start(&mut scratch.command(command));
    if dice.below(4) == 0 {
        while running.child.try_wait().unwrap().is_none() && scratch.files() == before {}
        return false;
    }
    assert!(matches!(running.exit_code(), Some(0..=2)));
    true
}

impl History {
    fn act_as_a_person(&mut self, scratch: &Scratch, dice: &mut Dice) {
        let mut pick = || ["1", "2", "a/1", "a/2"][dice.below(4)];
        let name = pick();
        let other = pick();
        let folder = self.folder;
        let input = format!("{folder}/{name}.in");
        let out = format!("{folder}/{name}.out");
        let seconds = 1 + dice.below(6);
        match dice.below(18) {
            0..3 | 16 | 17 => self.write(scratch, &input, corridor(seconds)),
            3 | 4 if folder != "cases" => self.write(scratch, &input, corridor(seconds)),
            3 | 4 => {
                // This is what a pull or a switch of branch does.
                self.write(scratch, &input, corridor(seconds));
                scratch.write(
                    format!("snapshots/{name}.snap"),
                    snapshot_of(&corridor_answer(seconds)),
                );
                let _ = fs::remove_file(scratch.path(format!("snapshots/{name}.snap.new")));
            }
            5 => self.write(scratch, &input, "?".to_owned()),
            6 => self.write(scratch, &out, corridor_answer(seconds)),
            7 => self.write(scratch, &out, ["", "mine"][seconds % 2].to_owned()),
            8 => self.write(scratch, &format!("{input}.error"), "error: my note".to_owned()),
            9 => self.delete(scratch, &input),
            10 | 11 | 15 => self.delete(scratch, &out),
            14 => {
                // A judge's archive is unpacked, whose answer has the very bytes of ours.
                self.write(scratch, &input, corridor(seconds));
                self.write(scratch, &out, corridor_answer(seconds));
            }
            choice => {
                let ending = ["in", "out"][dice.below(2)];
                let from = format!("{folder}/{other}.{ending}");
                if name != other && scratch.has(&from) {
                    self.write(scratch, &format!("{folder}/{name}.{ending}"), scratch.read(&from));
                    if choice == 12 {
                        self.delete(scratch, &from);
                    }
                }
            }
        }
    }

    fn write(&mut self, scratch: &Scratch, name: &str, text: String) {
        scratch.write(name, &text);
        self.peoples.insert(name.to_owned(), text);
    }

    fn delete(&mut self, scratch: &Scratch, name: &str) {
        let _ = fs::remove_file(scratch.path(name));
        self.peoples.remove(name);
    }

    /// Each file of a person's is as they left it, unless we had written or stored those bytes.
    fn check(&mut self, before: &Files, after: &Files, is_whole: bool, place: &str) {
        for (name, text) in before {
            let Some(snapshot) = name.strip_prefix("snapshots/") else { continue };
            let Some(stem) = snapshot.strip_suffix(".snap") else { continue };
            let answer = text.rsplit("---\n").next().unwrap();
            self.allow(format!("{}/{stem}.out", self.folder), answer.to_owned());
        }
        self.peoples.retain(|name, text| {
            let is_kept = after.get(name) == Some(text);
            let was_ours = self.replaceable.get(name).is_some_and(|ours| ours.contains(text));
            assert!(is_kept || was_ours, "{place}: {name} was lost");
            is_kept
        });
        for (name, text) in after.iter().filter(|(name, _)| name.ends_with(".in")) {
            let Some(row) = text.lines().nth(1) else { continue };
            let answer = corridor_answer(row.len() - 1);
            let out = name.replace(".in", ".out");
            // A command that is killed may have entered an answer that it did not get to write.
            let may_be_entered = !is_whole && before.get(&out) != Some(&answer);
            if may_be_entered || before.get(&out) != after.get(&out) {
                self.allow(out, answer);
            }
        }
    }

    fn is_surely_a_persons(&self, out: &str) -> bool {
        let Some(text) = self.peoples.get(out) else { return false };
        !self.replaceable.get(out).is_some_and(|ours| ours.contains(text))
    }

    fn allow(&mut self, out: String, answer: String) {
        self.replaceable.entry(out).or_default().push(answer);
    }
}
