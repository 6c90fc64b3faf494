//! What a teacher hands back: nothing of a private test, no path of theirs, and no lost edit.

use crate::harness::*;
use std::env::consts::EXE_SUFFIX;

const ECHO: &str = "echoes-mazes-with-a-7";

fn exam(private: &str) -> Scratch {
    let scratch = Scratch::with(&[("open/1.in", "2 3\n...\n..1\n")]);
    scratch.write(format!("{private}/secret-a.in"), "3 6\n.77777\n7XXXX7\n77777.\n");
    scratch.write(format!("{private}/secret-b.in"), "2 5\n.X...\n.....\n");
    scratch.write(format!("{private}/secret-copy.in"), "2 3\r\n...\r\n..1\r\n");
    scratch.add_solution("subs/ann/heap");
    scratch.add_solution(&format!("subs/bob/{ECHO}"));
    scratch.add_solution("subs/cai/heap-skips-goal-fight");
    scratch
}

fn feedback(scratch: &Scratch, solution: &str) -> String {
    with_slashes(&scratch.read(format!("back/{solution}{EXE_SUFFIX}.txt")))
}

#[track_caller]
fn grade(scratch: &Scratch, flags: &str, code: i32) -> Output {
    scratch.run(&format!("grade {flags} --feedback back --time-limit 1m"), code)
}

#[test]
fn a_student_learns_only_the_verdicts_of_private_tests() {
    for private in ["hidden", "open/hidden"] {
        let scratch = exam(private);
        grade(&scratch, &format!("subs --cases open --private {private} --csv g.csv --save"), 1)
            .says("would make a private test public");
        assert!(scratch.read("g.csv").contains("secret-a.in"));
        let bob = feedback(&scratch, &format!("bob/{ECHO}"));
        let expected = "Verdict: wrong answer, on a private test\n\nMarks: 2 of 3 tests passed\n\
            Private tests: 1 of 2 passed, 1 wrong answer\n";
        assert_eq!(bob.split_once("\n\n").unwrap().1, expected);
        let cai = feedback(&scratch, "cai/heap-skips-goal-fight");
        assert!(cai.contains("on open/1.in") && cai.contains("your route"), "{cai}");
        assert!(cai.contains("2 of 2 passed") && !cai.contains("secret"), "{cai}");
        assert_eq!(scratch.names().iter().filter(|it| it.starts_with("cases/")).count(), 1);

        // Alone, it is explained on the teacher's screen, and still not in the file.
        grade(&scratch, &format!("subs/bob --cases open --private {private}"), 1)
            .says("on the private test")
            .says(".77777");
        assert!(feedback(&scratch, ECHO).ends_with(expected));
    }
}

#[test]
fn a_public_failure_is_explained_without_the_private_ones() {
    let scratch = exam("hidden");
    scratch.write("open/2.in", "2 2\n.7\n..\n");
    grade(&scratch, "subs --cases open --private hidden --format json", 1)
        .says(r#""private":true"#);
    let bob = feedback(&scratch, &format!("bob/{ECHO}"));
    assert!(bob.contains("wrong answer, on open/2.in") && bob.contains("1 of 2 passed"), "{bob}");
    assert!(["secret", "hidden", "77", "3 6"].iter().all(|word| !bob.contains(word)), "{bob}");
    grade(&scratch, "subs --private nowhere", 2).says("nowhere does not exist");
}

#[test]
fn feedback_holds_no_absolute_path() {
    let scratch = exam("hidden");
    scratch.write("subs/dan/a.rs", "mod b; fn main() {}");
    scratch.write("subs/dan/b.rs", "fn nonsense");
    let mut command = scratch.command("grade --all-tests --time-limit 1m --feedback");
    command
        .arg(scratch.path("back"))
        .arg(scratch.path("subs"))
        .arg("--cases")
        .arg(scratch.path("open"));
    finish(command.current_dir(PROJECT), if is_wine() { 2 } else { 1 });
    assert!(feedback(&scratch, "cai/heap-skips-goal-fight").contains("on open/1.in"));
    let own_folder = scratch.path("").file_name().unwrap().display().to_string();
    for name in scratch.names().iter().filter(|name| name.starts_with("back/")) {
        assert!(!scratch.read(name).contains(&own_folder), "{}", scratch.read(name));
    }
}

/// Writes in two files of feedback and in the table, and gives their names and texts.
fn edit_reports(scratch: &Scratch) -> [(String, String); 3] {
    let ann = format!("back/ann/heap{EXE_SUFFIX}.txt");
    let cai = format!("back/cai/heap-skips-goal-fight{EXE_SUFFIX}.txt");
    let table = scratch.read("g.csv").replace(',', ";").replace('\u{feff}', "");
    let edits = [
        (ann.clone(), scratch.read(&ann).replace("accepted", "accepted. Well done!")),
        (cai.clone(), "See me.\r\n".to_owned() + &scratch.read(&cai).replace('\n', "\r\n")),
        ("g.csv".to_owned(), "mine;".to_owned() + &table),
    ];
    edits.iter().for_each(|(name, text)| scratch.save(name, text));
    edits
}

#[test]
fn an_edited_report_stays_until_its_results_change_and_then_gets_a_backup() {
    let scratch = exam("hidden");
    let flags = "subs --cases open --csv g.csv --junit r.xml --quiet";
    grade(&scratch, &format!("{flags} --all-tests"), 1);
    grade(&scratch, flags, 1).never_says("warning");
    let edits = edit_reports(&scratch);
    grade(&scratch, flags, 1).never_says("warning");
    edits.iter().for_each(|(name, text)| assert_eq!(scratch.read(name), *text));

    scratch.add_solution("subs/late/heap");
    let output = grade(&scratch, &flags.replace("subs", "./subs/"), 1);
    assert_eq!(output.says("it is now g.csv.bak").stderr.matches("warning").count(), 1);
    edits[..2].iter().for_each(|(name, text)| assert_eq!(scratch.read(name), *text));

    let mut output = grade(&scratch, &format!("{flags} --all-tests"), 1);
    for (name, text) in &edits[..2] {
        let cause = "it was edited, and its results have changed";
        output = output.says(&format!("{name}: {cause}, so it is now {name}.bak"));
        assert!(scratch.read(name).contains("Marks"));
        assert_eq!(scratch.read(format!("{name}.bak")), *text);
    }
    assert_eq!(scratch.read("g.csv.bak"), edits[2].1);
    grade(&scratch, flags, 1).never_says("warning");
}

#[test]
fn comments_stay_also_where_the_ledger_is_lost() {
    let scratch = exam("hidden");
    let flags = "subs --cases open --csv g.csv";
    grade(&scratch, flags, 1);
    let edits = edit_reports(&scratch);
    std::fs::remove_dir_all(scratch.cache.path().join("ignatius")).unwrap();
    grade(&scratch, flags, 1).says("g.csv: we have no record of writing it").never_says(".txt.bak");
    edits[..2].iter().for_each(|(name, text)| assert_eq!(scratch.read(name), *text));
}

#[test]
fn the_table_and_json_count_the_private_tests() {
    let scratch = exam("hidden");
    let flags = "subs --cases open --csv g.csv --format json";
    let last_cells = || {
        let mut table = csv::Reader::from_path(scratch.path("g.csv")).unwrap();
        let header = Vec::from_iter(table.headers().unwrap().iter().skip(9).take(2)).join(" ");
        assert_eq!(header, "private_passed private_total");
        Vec::from_iter(table.records().flatten().map(|row| format!("{}/{}", &row[9], &row[10])))
    };
    grade(&scratch, &format!("{flags} --private hidden"), 1)
        .says(r#""total":3,"private_passed":1,"private_total":2"#);
    assert_eq!(last_cells(), ["2/2", "1/2", "2/2"]);
    grade(&scratch, &format!("{flags} --all-tests"), 1).never_says("private_");
    assert_eq!(last_cells(), ["/"; 3]);
}

#[test]
fn feedback_opens_with_the_mistake_and_says_nothing_twice() {
    let scratch = Scratch::with(&[]);
    scratch.add_solution("subs/ann/heap");
    scratch.add_solution("subs/bob/heap-ignores-fights");
    let has_compiler = can_run(&["gcc", "--version"]);
    if has_compiler {
        scratch.write("subs/cai/a.c", "int main() { oops; }");
    }
    let output = grade(&scratch, "subs --all-tests", 1);
    let bob = feedback(&scratch, "bob/heap-ignores-fights");
    assert!(bob.find("of the output").unwrap() < bob.find("Input:").unwrap(), "{bob}");
    assert!(bob.find("Input:") < bob.find("Marks:") && bob.lines().count() < 40, "{bob}");
    assert_eq!(bob.matches("of the output").count(), 1, "{bob}");
    assert!(!bob.contains(".in"), "a student cannot open a built-in test: {bob}");
    if has_compiler {
        assert_eq!(scratch.read("back/cai/a.c.txt").matches("error: ").count(), 1);
        let row = output.stdout.lines().find(|line| line.starts_with("compile error")).unwrap();
        assert!(row.contains("subs/cai/a.c:1:14: error: ") && row.contains("oops"), "{row}");
    }
}

#[test]
fn old_feedback_is_named_and_never_deleted() {
    let scratch = exam("hidden");
    scratch.add_solution("subs/dan/heap");
    scratch.write("back/notes.txt", "Mine.");
    grade(&scratch, "subs --cases open", 1);
    grade(&scratch, "subs/ann subs/dan --cases open", 0).never_says("warning");
    scratch.write("back/round1/.keep", "");
    scratch.rename("back/dan", "back/round1/dan");
    scratch.rename("subs/ann", "subs/anne");
    let before = scratch.files();
    grade(&scratch, "subs --cases open", 1)
        .says(&format!("back/ann/heap{EXE_SUFFIX}.txt: this earlier feedback"))
        .says(&format!("back/round1/dan/heap{EXE_SUFFIX}.txt: this earlier feedback"))
        .never_says("notes.txt");
    for (name, text) in before {
        assert_eq!(scratch.read(name), text);
    }
}

#[test]
fn a_report_on_other_solutions_gets_a_backup() {
    let scratch = exam("hidden");
    scratch.add_solution("subs/dan/heap");
    grade(&scratch, "subs --cases open --csv g.csv", 1);
    let class = scratch.read("g.csv");
    grade(&scratch, "./subs/../subs --cases open --csv g.csv", 1).never_says("warning");
    grade(&scratch, "subs/ann --cases open --csv g.csv --all-tests", 0).says("now g.csv.bak");
    assert_eq!(scratch.read("g.csv.bak").lines().count(), class.lines().count());

    let ann = feedback(&scratch, "heap");
    grade(&scratch, "subs/dan --cases open", 0).says(".txt.bak");
    assert_eq!(scratch.read(format!("back/heap{EXE_SUFFIX}.txt.bak")), ann);
}

#[test]
fn a_loop_over_commands_keeps_each_students_feedback() {
    let scratch = exam("hidden");
    for variant in ["heap", "queue", "heap"] {
        let mut command =
            scratch.command("grade --cases open --time-limit 1m --feedback back --exec");
        finish(command.arg(&*SOLUTION).arg(variant), 0);
    }
    let mut names = scratch.names();
    names.retain(|name| name.starts_with("back/"));
    assert_eq!(names, ["back/heap.txt", "back/queue.txt"]);
}

#[test]
fn a_private_test_stays_private_when_the_corpus_reaches_it_too() {
    let scratch = exam("cases");
    for flags in ["--private cases", "--private ./cases/../cases --cases cases"] {
        grade(&scratch, &format!("subs/bob {flags}"), 1);
        let bob = feedback(&scratch, ECHO);
        assert!(bob.contains("Private tests: 2 of 3") && !bob.contains("secret"), "{bob}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../cases/secret-a.in", scratch.path("open/2.in")).unwrap();
        grade(&scratch, "subs/bob --private cases --cases open", 1);
        assert!(!feedback(&scratch, ECHO).contains("77"));
    }
}

#[test]
fn private_tests_that_would_be_public_are_refused_before_anything_is_written() {
    let scratch = exam("cases/exam");
    scratch.write("copies/1.in", SAMPLE);
    let before = scratch.names();
    grade(&scratch, "subs --csv g.csv --private copies", 2).says("repeats a public or built-in");
    for second in ["cases/exam/secret-b.in", "cases/exam"] {
        grade(&scratch, &format!("subs --csv g.csv --private cases/exam/secret-a.in {second}"), 2)
            .says(&format!("{second} is named as a solution"));
    }
    assert_eq!(scratch.names(), before);
    assert!(!scratch.has("back"));
}
