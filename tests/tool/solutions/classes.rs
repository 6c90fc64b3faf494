//! `grade` for a teacher and for a setter: rows, marks, feedback, and tests against solutions.

use crate::harness::*;
use std::env::consts::EXE_SUFFIX;

/// Three tests. Only the second has a monster on its goal, and only the third has no route.
fn with_tests() -> Scratch {
    Scratch::with(&[
        ("t/1.in", SQUARE),
        ("t/2.in", "2 3\n...\n..1\n"),
        ("t/3.in", "2 4\n.X..\nX...\n"),
    ])
}

fn class() -> Scratch {
    let scratch = with_tests();
    scratch.add_solution("subs/ann/heap");
    scratch.add_solution("subs/bob/hw/heap-skips-goal-fight");
    scratch.add_solution("subs/cai/heap-lacks-a-full-stop");
    for name in
        ["dan/hw3.zip", "dan/a.pdf", "eve/solution.cpp.txt", "fay/solution", "gus/.keep", "hal.rar"]
    {
        scratch.write(format!("subs/{name}"), "?");
    }
    scratch
}

#[track_caller]
fn grade(scratch: &Scratch, flags: &str, code: i32) -> Output {
    scratch.run(&format!("grade {flags} --cases t --time-limit 1m"), code)
}

#[test]
fn everybody_has_a_row_and_marks() {
    let scratch = class();
    scratch.write("subs/old.csv", "\u{feff}solution,status,case,seconds,memory_kib,message\n");
    grade(&scratch, "subs --all-tests --csv subs/old.csv", 1)
        .says("8 solutions: 1 accepted, 2 wrong answer, 5 skipped")
        .says("it is an archive; unpack it")
        .says("rename it to solution.cpp")
        .says("it has no ending")
        .says("the folder is empty");
    let mut table = csv::Reader::from_path(scratch.path("subs/old.csv")).unwrap();
    let gist = |row: csv::StringRecord| format!("{} {} {}/{}", &row[8], &row[1], &row[6], &row[7]);
    let rows: Vec<_> = table.records().map(Result::unwrap).map(gist).collect();
    assert_eq!(rows[..3], ["ann accepted 3/3", "bob wrong_answer 2/3", "cai wrong_answer 2/3"]);
    assert_eq!(
        rows[3..],
        ["dan", "eve", "fay", "gus", "hal.rar"].map(|it| format!("{it} skipped /"))
    );
}

#[test]
fn in_json_a_mishap_is_a_warning_and_tests_come_before_their_solution() {
    let scratch = class();
    let lines = grade(&scratch, "subs --all-tests --format json", 1).json();
    let types: Vec<_> = lines.iter().map(|line| line["type"].as_str().unwrap()).collect();
    let solutions = ["test", "test", "test", "solution"].repeat(3);
    assert_eq!(types, [&solutions[..], &["warning"; 5], &["summary"]].concat());
    assert_eq!([&lines[5]["case"], &lines[5]["status"]], ["t/2.in", "wrong_answer"]);
    assert_eq!(lines[5]["path"], lines[7]["path"]);
    assert_eq!([&lines[7]["passed"], &lines[7]["total"]], [2, 3]);
    assert_eq!(lines[7]["submission"], "bob");

    std::fs::remove_dir_all(scratch.path("subs/bob")).unwrap();
    std::fs::remove_dir_all(scratch.path("subs/cai")).unwrap();
    grade(&scratch, "subs --quiet", 0).says("hw3.zip");
}

#[test]
fn a_folder_with_one_solution_gets_the_explanation_and_each_failing_test() {
    grade(&class(), "subs/bob --all-tests", 1)
        .says("2 of 3 tests passed")
        .says("    wrong answer t/2.in\n")
        .says("your route");
}

#[test]
fn after_three_time_outs_in_a_row_the_other_tests_are_not_run() {
    let scratch = with_tests();
    scratch.write("t/4.in", SAMPLE);
    let name = scratch.add_solution("spins");
    let flags = "--cases t --all-tests --time-limit 50ms --format json";
    let lines = scratch.run(&format!("grade {name} {flags}"), 1).json();
    let statuses: Vec<_> = lines[..4].iter().map(|line| &line["status"]).collect();
    assert_eq!(statuses, ["time_limit", "time_limit", "time_limit", "skipped"]);
}

#[test]
fn feedback_is_plain_and_about_one_student() {
    let scratch = class();
    for _ in 0..2 {
        grade(&scratch, "subs --all-tests --feedback subs/back --color always", 1)
            .says("8 solutions");
    }
    let mut files = scratch.files();
    files.retain(|name, _| name.starts_with("subs/back/"));
    assert_eq!(files.len(), 8);
    for (name, text) in &files {
        let students = ["ann/", "bob/", "cai/", "dan/", "eve/", "fay/", "subs/"];
        let text = with_slashes(text);
        assert!(students.iter().all(|it| name[5..].contains(it) || !text.contains(it)), "{text}");
        assert!(!text.contains('\x1b'), "{text}");
        assert_ne!(text.contains(" of 3 tests passed"), text.contains("not graded"), "{text}");
    }
    let text = &files[&format!("subs/back/bob/hw/heap-skips-goal-fight{EXE_SUFFIX}.txt")];
    for part in ["Verdict: wrong answer", "missing fight", "Input:\n    2 2\n", "your route"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn feedback_replaces_nobodys_file_and_stays_in_its_folder() {
    let scratch = class();
    scratch.write("back/gus.txt", "My own remarks");
    grade(&scratch, "subs --feedback back", 2).says("will not overwrite back/gus.txt");
    assert_eq!(scratch.read("back/gus.txt"), "My own remarks");
    assert!(scratch.has("back/hal.rar.txt"));

    let mut expected = scratch.names();
    grade(&scratch, "t/../subs/ann subs/bob/../dan/hw3.zip --feedback other", 0);
    expected
        .extend([format!("other/ann/heap{EXE_SUFFIX}.txt"), "other/dan/hw3.zip.txt".to_owned()]);
    expected.sort();
    assert_eq!(scratch.names(), expected);

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../t", scratch.path("other/eve")).unwrap();
        grade(&scratch, "subs --feedback other", 2).says("through the link other/eve");
        assert!(!scratch.has("t/solution.cpp.txt.txt"));
    }
}

#[test]
fn a_setter_sees_which_test_catches_which_solution() {
    grade(&class(), "subs --all-tests", 1)
        .says("       1 2\nt/2.in W .\nt/3.in . W\n")
        .says(" 2 subs/cai/heap-lacks-a-full-stop")
        .says("1 test caught nobody: t/1.in\n`ignatius coverage`")
        .says("Passed every test: subs/ann/heap");
}

#[test]
fn a_zip_from_a_mac_invents_nobody_and_its_wrapping_folder_is_named() {
    let scratch = with_tests();
    scratch.add_solution("subs/hw3/class/ann/heap");
    scratch.add_solution("subs/hw3/class/bob/heap");
    for name in ["__MACOSX/hw3/._ann", "hw3/class/__MACOSX/a.cpp", "hw3/class/cy/a.zip", "hw3.zip"]
    {
        scratch.write(format!("subs/{name}"), "?");
    }
    grade(&scratch, "subs", 0)
        .never_says("MACOSX")
        .says("give it instead: ignatius grade subs/hw3/class\n")
        .says("skipped       subs/hw3/class/cy/a.zip")
        .says("4 solutions: 2 accepted, 2 skipped");
    grade(&scratch, "subs/hw3/class", 0).never_says("instead");
}

#[test]
fn every_odd_entry_has_a_row_or_a_warning() {
    let oddities = [
        "@.zip",
        "@.in",
        "@.out",
        "@.h",
        "@",
        "@.cpp.txt",
        "@/.keep",
        "@/a/b/.keep",
        "@/a/b.tar.gz",
        "@/1.in",
        "@/a.h",
        "@/__MACOSX/a.cpp",
        "@/report.pdf",
        "@/feedback.txt",
        "@ 张三/a.docx",
    ];
    for seed in 0..4 {
        let mut dice = Dice::new(seed);
        let scratch = with_tests();
        scratch.add_solution("subs/ann/heap");
        scratch.add_solution("subs/bob/heap");
        let names = Vec::from_iter((10..40).map(|number| format!("student{number}")));
        for name in &names {
            let oddity = oddities[dice.below(oddities.len())];
            let text =
                if oddity.contains("feedback") { "Feedback from ignatius on x" } else { "?" };
            scratch.write(format!("subs/{}", oddity.replace('@', name)), text);
        }
        let output = grade(&scratch, "subs --format json", 0);
        let paths = Vec::from_iter(output.json().iter().map(|line| line["path"].to_string()));
        for name in names {
            assert_eq!(paths.iter().filter(|path| path.contains(&name)).count(), 1, "{name}");
        }
    }
}

#[test]
fn only_a_setter_or_one_who_asks_gets_the_table_of_tests() {
    let scratch = Scratch::with(&[]);
    scratch.add_solution("subs/ann/heap");
    scratch.add_solution("subs/bob/heap-skips-goal-fight");
    let command = "grade subs --all-tests --time-limit 1m";
    scratch.run(command, 1).never_says("caught nobody").never_says("left out");
    scratch.run(&format!("{command} --verbose"), 1).says("caught nobody");
    scratch.run("init --small", 0);
    scratch.write("cases/mine.in", "1 1\n.\n");
    scratch
        .run(command, 1)
        .says("1 maze left out as not judge-legal (--all-mazes gives them): cases/mine.in\n");
}

#[test]
fn where_nothing_is_confined_only_the_users_own_solution_runs_unasked() {
    let scratch = class();
    scratch.write("exam/1.in", SAMPLE);
    let grade = |arguments: &str, code| {
        let mut command = scratch.program(IGNATIUS);
        #[cfg(target_os = "linux")]
        imitate_landlock(&mut command, "0");
        command.args(["grade", "--cases", "t", "--time-limit", "1m", "--feedback", "back"]);
        finish(command.args(arguments.split(' ')), code)
    };
    let ann = format!("subs/ann/heap{EXE_SUFFIX}");
    let others = ["subs/ann", &format!("{ann} {ann}"), &format!("{ann} --private exam")];
    for arguments in others {
        grade(arguments, 2).says("cannot confine").says("--unconfined");
    }
    grade(&format!("--private exam --exec {ann}"), 2).says("--exec is never confined");
    assert!(!scratch.has("back"));
    for arguments in others {
        grade(&format!("{arguments} --unconfined"), 0);
    }
    grade(&ann, 0);
}

#[test]
fn one_row_of_each_student_is_the_best_and_other_feedback_names_it() {
    let scratch = class();
    // Ann's is accepted, Bob's passes the most tests, and Cai's is the first of two that tie.
    for name in
        ["ann/a/heap-skips-goal-fight", "bob/a/prints-nothing", "cai/z/heap-skips-goal-fight"]
    {
        scratch.add_solution(&format!("subs/{name}"));
    }
    scratch.write("subs/bob/a.zip", "PK");
    let output = grade(&scratch, "subs --all-tests --csv g.csv --feedback back", 1);
    let marked = output.stdout.lines().filter(|line| line.contains("  best"));
    let names = marked.filter_map(|line| line.split(' ').find(|word| word.starts_with("subs/")));
    let best = ["ann/heap", "bob/hw/heap-skips-goal-fight", "cai/heap-lacks-a-full-stop"];
    let best = best.map(|name| format!("subs/{name}{EXE_SUFFIX}"));
    assert_eq!(Vec::from_iter(names), best);

    let mut table = csv::Reader::from_path(scratch.path("g.csv")).unwrap();
    assert_eq!(table.headers().unwrap().iter().next_back(), Some("best"));
    let rows = table.records().flatten().filter(|row| &row[11] == "true");
    let students = Vec::from_iter(rows.map(|row| row[8].to_owned()));
    assert_eq!(students, ["ann", "bob", "cai", "dan", "eve", "fay", "gus", "hal.rar"]);

    let lines = grade(&scratch, "subs --all-tests --format json", 1).json();
    let paths = lines.iter().filter(|line| line["best"] == true).map(|line| line["path"].clone());
    assert_eq!(Vec::from_iter(paths), best);

    let feedback = |name| with_slashes(&scratch.read(format!("back/ann/{name}{EXE_SUFFIX}.txt")));
    let other = feedback("a/heap-skips-goal-fight");
    assert!(other.lines().nth(2).unwrap().starts_with("Your mark comes from ann/heap"), "{other}");
    assert!(!feedback("heap").contains("mark comes"));
}

#[test]
fn a_class_prints_only_the_warnings_that_the_teacher_must_act_on() {
    if !can_run(&["gcc", "--version"]) {
        return;
    }
    let scratch = with_tests();
    for student in ["ann", "bob"] {
        scratch.write(format!("subs/{student}/main.c"), "#include \"all.h\"\n");
        scratch.write(format!("subs/{student}/all.h"), C);
        scratch.write(format!("subs/{student}/Makefile"), "");
    }
    assert_eq!(grade(&scratch, "subs", 0).stderr, "");
    grade(&scratch, "subs --verbose", 0).says("HDU takes only one file").says("Makefile");
    scratch.write("subs/bob/newer.c.txt", C);
    grade(&scratch, "subs", 0).says("it has a second ending: newer.c.txt");
}
