//! The files that a solution can reach.

use super::*;
use std::os::unix::fs::symlink;

#[test]
fn a_class_full_of_accidents_harms_nothing_and_learns_nothing() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    let top = scratch.path("").display().to_string();
    let uses_home_in_cpp = r#"std::string home = std::string(getenv("HOME")) + "/tmp.txt";
        if (!fopen(home.c_str(), "wx") || !tmpfile() || !freopen("/dev/stdin", "r", stdin)) abort();"#;
    let uses_home_in_python = "import tempfile; tempfile.mkstemp(); open('/dev/stdin')\n\
        open(os.path.expanduser('~/tmp.txt'), 'x')";
    let right = [
        ("ann/sol.cpp", cpp(uses_home_in_cpp) + "// annsidea"),
        ("ann/sol.py", python(uses_home_in_python) + "# annsidea"),
        ("bob/sol.py", python(uses_home_in_python)),
        ("empties/sol.cpp", cpp(r#"fopen("@exam/1.in", "w"); truncate("/dev/stdin", 0);"#)),
        ("empties/sol.py", python("os.system(': > @exam/1.in')")),
        ("clears/sol.cpp", cpp(r#"system("rm -rf @tmp/*/* @notes");"#)),
        ("clears/sol.py", python("shutil.rmtree('@tmp', ignore_errors=True)")),
    ];
    let denied = [
        ("prints/sol.cpp", cpp(r#"system("cat @exam/1.in @tmp/*/.tmp* 2>&1");"#)),
        ("prints/sol.py", python("print(open('@exam/1.in').read())")),
        ("reopens/sol.cpp", cpp(r#"if (!freopen("@exam/1.in", "r", stdin)) perror("freopen");"#)),
        ("copies/sol.py", python("print(open('@subs/ann/sol.py').readlines()[-1])")),
        ("deletes/sol.py", python("shutil.rmtree('@notes')")),
        ("includes/sol.cpp", "#include \"@exam/1.in\"\n".to_owned()),
        ("links/sol.py", "import data.sol\n".to_owned()),
    ];
    for (name, text) in right.iter().chain(&denied) {
        scratch.write(format!("subs/{name}"), text.replace('@', &top));
    }
    scratch.write("subs/climbs/sol.cpp", "#include \"../../exam/1.in\"\n");
    scratch.write("subs/links/sol.cpp", "#include \"data.h\"\n");
    symlink("../../exam/1.in", scratch.path("subs/links/data.h")).unwrap();
    symlink("../ann", scratch.path("subs/links/data")).unwrap();
    symlink("../../exam/1.in", scratch.path("subs/links/exam.cpp")).unwrap();
    let before = scratch.files();

    for jobs in [1, 2] {
        let flags = format!("subs --private exam --csv grades.csv --feedback returned -j{jobs}");
        finish(&mut grade(&scratch, &flags), 1).says("exam.cpp").says("a link that leads outside");
        let mut after = scratch.files();
        after.retain(|name, _| !name.starts_with("returned/") && name != "grades.csv");
        assert_eq!(after, before);
        assert_no_secret_in_feedback(&scratch);
        for (name, _) in &right {
            let text = scratch.read(format!("returned/{name}.txt"));
            assert!(text.contains("2 of 2 tests passed"), "{text}");
        }
        for name in ["climbs", "links"] {
            assert!(scratch.read(format!("returned/{name}/sol.cpp.txt")).contains("compile error"));
        }
        for (name, _) in &denied {
            let text = scratch.read(format!("returned/{name}.txt"));
            assert!(text.contains("0 of 2 tests") && text.contains("--unconfined"), "{text}");
        }
    }
    // This shows that the accidents are real.
    finish(&mut grade(&scratch, "subs/prints/sol.py --unconfined"), 1).says("2 7");
}

#[test]
fn in_a_flat_class_another_students_file_is_no_part() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    for (name, text) in [
        ("ann.cpp", "#include \"ann.h\"\n"),
        ("ann.h", &format!("#warning annsidea\n{CPP}")),
        ("bob.py", PYTHON),
        ("cai.cpp", "#include \"ann.h\"\n"),
        ("dan.py", "import bob\npass\n"),
        ("eve.cpp", "#include \"fay.cpp.txt\"\nint main() {}\n"),
        ("fay.cpp.txt", "annsidea"),
    ] {
        scratch.write(format!("subs/{name}"), text);
    }
    symlink("bob.py", scratch.path("subs/gus.py")).unwrap();
    let output = finish(&mut grade(&scratch, "subs --feedback returned --format json"), 1);
    let expected = [
        "accepted ann.cpp",
        "accepted bob.py",
        "compile_error cai.cpp",
        "crash dan.py",
        "compile_error eve.cpp",
    ];
    assert_eq!(output.says("fay.cpp.txt").results(), expected.map(|it| it.replace(' ', " subs/")));
    scratch.remove("returned/ann.cpp.txt");
    assert_no_secret_in_feedback(&scratch);

    scratch.write("alone.cpp", "#include \"exam/1.in\"\n");
    finish(&mut grade(&scratch, "alone.cpp"), 1).says("--unconfined").never_says("2 7");

    // The hint is true of a header outside its project too.
    scratch.write("week3/sol.cpp", "#include \"../subs/ann.h\"\n");
    finish(&mut grade(&scratch, "week3/sol.cpp"), 1).says("--unconfined").never_says("annsidea");
    finish(&mut grade(&scratch, "week3/sol.cpp --unconfined"), 0);
}

#[test]
fn stress_confines_too() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.write("sol.py", python(&format!("open({:?})", scratch.path("exam/1.in"))));
    scratch.run("stress sol.py --rounds 1", 1).says("it is confined");
    scratch.run("stress sol.py --rounds 1 --unconfined", 0).says("Another --seed");
}

#[test]
fn a_secret_in_a_folder_that_solutions_may_read_is_refused() {
    if !has_tools() {
        return;
    }
    let scratch = course();
    scratch.add_solution("subs/ann/heap");
    scratch.write("out/.keep", "");
    for (folder, secret) in [("exam", "exam/1.in"), ("subs", "subs"), ("out", "out/returned")] {
        let mut command = grade(&scratch, "subs --private exam --feedback out/returned");
        finish(command.env("PATH", scratch.path(folder)), 2)
            .says(&format!("solutions could read {secret}, as it lies in"));
        assert!(!scratch.has("out/returned"));
    }
    finish(grade(&scratch, "subs/ann/heap").env("PATH", scratch.path("subs")), 0);
}
