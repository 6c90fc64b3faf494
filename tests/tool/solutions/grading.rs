//! `grade` on executables: its tests, its limits, its table and its pictures.

use crate::harness::*;
use std::collections::BTreeMap;

/// Unless a test is about time, a busy machine must not change its verdict.
#[track_caller]
fn grade(scratch: &Scratch, arguments: &str, code: i32) -> Output {
    let limit = if arguments.contains("--time-limit") { "" } else { "--time-limit 1m" };
    scratch.run(&format!("grade {arguments} {limit}"), code)
}

#[test]
fn every_planted_bug_gets_its_true_verdict() {
    let scratch = Scratch::with(&[("subs/notes.docx", "?")]);
    let mut expected = BTreeMap::new();
    for (variant, status) in
        PLANTED_BUGS.iter().chain(&[("heap", "accepted"), ("queue", "accepted")])
    {
        expected.insert(scratch.add_solution(&format!("subs/{variant}")), *status);
    }
    let before = scratch.names();
    let output = grade(&scratch, "subs --format json", 1).says("notes.docx");
    let lines = output.json();
    let solutions = lines.iter().filter(|line| line["type"] == "solution");
    let found = solutions
        .map(|it| (it["path"].as_str().unwrap().to_owned(), it["status"].as_str().unwrap()));
    assert_eq!(found.collect::<BTreeMap<_, _>>(), expected);
    assert_eq!(scratch.names(), before);
}

#[test]
fn each_limit_has_its_verdict() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    // Wine cannot tell CPU time from wall time.
    let sleeper = if is_wine() { "200ms" } else { "asleep" };
    for (variant, flags, status, message) in [
        ("spins", "--time-limit 50ms", "time_limit", "50ms of CPU time"),
        ("sleeps", "--time-limit 200ms", "time_limit", sleeper),
        ("takes-64-mib", "", "memory_limit", "more than 32 MiB"),
        ("floods", "", "output_limit", "more than any right answer"),
        ("exits-with-3", "", "crash", "only the exit code"),
        ("prints-nothing", "", "wrong_answer", "freopen"),
    ] {
        let name = scratch.add_solution(variant);
        let output = grade(&scratch, &format!("{name} --cases x.in --format json {flags}"), 1);
        let line = &output.says(message).json()[0];
        assert_eq!(line["status"], status);
        assert_eq!(line["case"], "x.in");
        assert!(line["seconds"].is_f64() && line["memory_kib"].is_u64(), "{line}");
    }
    let line =
        &grade(&scratch, "takes-64-mib --cases x.in --memory-limit 1G --format json", 0).json()[0];
    assert!(line["memory_kib"].as_u64().unwrap() >= 64 << 10);
}

// On Windows, the size of the stack is written into the executable.
#[cfg(target_os = "linux")]
#[test]
fn the_stack_does_not_depend_on_the_shell() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    scratch.add_solution("takes-16-mib-of-stack");
    finish(
        &mut scratch.shell(r#"ulimit -Ss 1024; "$0" grade takes-16-mib-of-stack --cases x.in"#),
        0,
    );
}

// These exit codes are those of Windows.
#[cfg(windows)]
#[test]
fn a_crash_is_named() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    // Wine loses the exit code of a real stack overflow.
    let name = scratch.add_solution(if is_wine() {
        "ends-as-on-a-stack-overflow"
    } else {
        "recurses-for-ever"
    });
    grade(&scratch, &format!("{name} --cases x.in --quiet"), 1).says("crashed: stack overflow");
}

#[test]
fn a_mistake_is_drawn_beside_a_fastest_route() {
    let scratch = Scratch::with(&[("x.in", "2 3\n...\n99.\n")]);
    scratch.write("y.in", "2 2\n..\nX1\n");
    let mut pictures = String::new();
    for (variant, input) in [("heap-ignores-fights", "x.in"), ("heap-skips-goal-fight", "y.in")] {
        let name = scratch.add_solution(variant);
        let report = grade(&scratch, &format!("{name} --cases {input}"), 1).stdout;
        assert!(report.contains(&format!("(on {input}, ")));
        pictures += report.split_once("Input:").unwrap().1;
    }
    assert_eq!(pictures.matches("your route").count(), 2, "{pictures}");
    assert_eq!(pictures.matches("! ! mistake").count(), 2, "{pictures}");
    assert_eq!(pictures.matches("\n  > ").count(), 2, "{pictures}");
}

#[test]
fn the_folder_cases_adds_to_the_built_in_tests() {
    let scratch = Scratch::with(&[("cases/open.in", SQUARE)]);
    let name = scratch.add_solution("heap-never-goes-left");
    grade(&scratch, &format!("{name} --cases cases"), 0);
    grade(&scratch, &format!("{name} --quiet"), 1);
    scratch.write("cases/bad.in", "2 2\n.#");
    let output = grade(&scratch, &format!("{name} --cases cases --format json"), 2);
    assert_eq!(output.results(), ["error cases/bad.in".to_owned(), format!("accepted {name}")]);
    scratch.write("illegal.in", "1 1\n.\n");
    grade(&scratch, &format!("{name} --cases illegal.in"), 2).says("no judge-legal maze");
}

#[test]
fn one_bad_submission_never_stops_the_rest_and_names_stay_text() {
    let scratch = Scratch::with(&[
        ("x.in", SAMPLE),
        ("a.pas", "begin end."),
        ("empty/.keep", ""),
        ("own.csv", "a,b"),
    ]);
    let formula = scratch.add_solution("=1+1,张三");
    let arguments = format!("missing.cpp a.pas {formula} empty --cases x.in --csv");
    grade(&scratch, &format!("{arguments} own.csv"), 2).says("will not overwrite");
    for _ in 0..2 {
        grade(&scratch, &format!("{arguments} grades.csv"), 2)
            .says("4 solutions: 1 accepted, 2 skipped, 1 error");
    }
    let table = scratch.read("grades.csv");
    assert!(table.starts_with("\u{feff}solution,status,case,seconds,memory_kib,message,"));
    assert!(table.contains(&format!("\n\"'{formula}\",accepted,,")), "{table}");
    assert!(table.contains("\nmissing.cpp,error,"));
}

// A Unix shell expands the pattern itself.
#[cfg(windows)]
#[test]
fn a_pattern_is_expanded() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    scratch.add_solution("heap");
    scratch.add_solution("queue");
    grade(&scratch, "*.exe --cases x.in", 0).says("2 solutions: 2 accepted");
}

#[test]
fn watch_grades_again_after_a_change() {
    let scratch = Scratch::with(&[("x.in", SAMPLE)]);
    let name = scratch.add_solution("heap-never-goes-left");
    let watch = Running::start(
        &mut scratch
            .command(&format!("grade {name} --cases x.in --watch --time-limit 1m --format json")),
    );
    assert_eq!(watch.until("ready"), [format!("accepted {name}"), "summary".to_owned()]);
    scratch.save("x.in", "5 3\n...\nXX.\n...\n.XX\n...\n");
    watch.next_is(&format!("wrong_answer {name}"));
}

#[test]
fn a_fault_of_wording_or_numbering_gets_a_caret_and_only_the_second_a_maze() {
    let scratch = Scratch::with(&[("x.in", "2 2\n.X\nX.\n2 2\n..\n..\n2 2\n..\n..\n")]);
    let report =
        |variant| grade(&scratch, &format!("{} --cases x.in", scratch.add_solution(variant)), 1);
    report("heap-lacks-a-full-stop")
        .says("1 | God please help our poor hero\n      |                              ^\n")
        .never_says("Input")
        .never_says("smallest");
    report("heap-keeps-counting")
        .says("8 | 3s:(0,0)->(1,0)\n      | ^\n")
        .says("Input:\n    2 2\n    ..\n    ..\n    2 2\n    ..\n    ..\n\n");
}

#[test]
fn a_step_off_the_grid_is_named_by_the_message_and_by_the_excerpt() {
    let scratch = Scratch::with(&[("x.in", "4 2\n..\nXX\n..\n..\n")]);
    let name = scratch.add_solution("heap-goes-round-the-edge");
    let report = grade(&scratch, &format!("{name} --cases x.in"), 1)
        .says("line 3 of the output: leaves the grid: it steps off the 4x2 map, to (0,2)");
    assert!(report.stdout.contains("  >   3 | 2s:(0,1)->(0,2)"), "{}", report.stdout);
}

#[test]
fn each_test_starts_in_a_fresh_folder() {
    let scratch = Scratch::with(&[("t/1.in", SQUARE), ("t/2.in", SAMPLE)]);
    let name = scratch.add_solution("makes-a-folder");
    grade(&scratch, &format!("{name} --cases t"), 0);
    assert!(!scratch.has("work"));
}

#[test]
fn the_explanation_says_only_what_is_true() {
    let scratch = Scratch::with(&[("x.in", "2 2\n..\n.1\n"), ("cases/data.zip", "PK")]);
    let name = scratch.add_solution("heap-skips-goal-fight");
    grade(&scratch, &format!("{name} --cases x.in"), 1).says("Input:").never_says("smallest");
    grade(&scratch, &name, 1)
        .says("smallest")
        .says("on the built-in test")
        .says("`ignatius init`")
        .says("data.zip: this is an archive");

    let name = scratch.add_solution("heap-adds-a-space");
    grade(&scratch, &format!("{name} --cases x.in"), 0).says("presentation error");

    let name = scratch.add_solution("spins");
    scratch.write("ties-1.in", SQUARE);
    grade(&scratch, &format!("{name} --cases x.in --time-limit 50ms -q"), 1)
        .says("a search that tries every route")
        .never_says("queue");
    scratch.write("large.in", format!("40 40\n{}", format!("{}\n", ".".repeat(40)).repeat(40)));
    grade(&scratch, &format!("{name} --cases large.in --time-limit 50ms -q"), 1)
        .never_says("every route");
    grade(&scratch, &format!("{name} --cases ties-1.in --time-limit 50ms -q"), 1).says("queue");
}

#[test]
fn a_failing_input_that_is_too_large_to_print_is_saved() {
    let scratch = Scratch::with(&[("x.in", &format!("40 2\n{}", "..\n".repeat(40)))]);
    let name = scratch.add_solution("heap-has-room-for-35-rows");
    let output = grade(&scratch, &format!("{name} --cases x.in"), 1);
    let (_, rest) = output.stdout.split_once("The input is saved as ").unwrap();
    let saved = rest.lines().next().unwrap().trim_matches('\'');
    finish(scratch.command(&format!("grade {name} --time-limit 1m -q --cases")).arg(saved), 1)
        .says("crash");
}

#[cfg(unix)]
#[test]
fn the_verdict_is_on_the_screen_at_the_end() {
    let scratch = Scratch::with(&[("x.in", &format!("20 2\n{}.1\n", "..\n".repeat(19)))]);
    let name = scratch.add_solution("heap-skips-goal-fight");
    let text = scratch
        .in_terminal(&format!("grade {name} --cases x.in --time-limit 1m"))
        .until("1 solution");
    let last_screen: Vec<_> = text.lines().rev().take(23).collect();
    assert!(last_screen.iter().any(|line| line.starts_with("wrong answer")), "{text}");
}
