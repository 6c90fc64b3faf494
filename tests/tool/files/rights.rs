//! The rights of what we make, and of what we replace.

use crate::harness::*;
use std::os::unix::process::CommandExt;

#[test]
fn the_cache_is_private_even_in_a_folder_that_is_open_to_all() {
    let scratch = Scratch::with(&[("data/x.in", SAMPLE)]);
    let script = r#"mkdir -m 1777 open; XDG_CACHE_HOME=$PWD/open/cache "$0" run data >/dev/null
        stat -c %a open/cache open/cache/ignatius"#;
    assert_eq!(finish(&mut scratch.shell(script), 0).stdout, "700\n700\n");
}

#[test]
fn what_we_make_gives_a_group_no_right_that_an_acl_gave_to_one_user() {
    if !can_run(&["setfacl", "--version"]) {
        return;
    }
    for umask in ["022", "002"] {
        let scratch = Scratch::with(&[("cases/x.in", SAMPLE), ("report.xml", "")]);
        let script = format!(
            r#"set -e; chmod 755 . cases report.xml; setfacl -m u:{}:rwx . cases report.xml
            umask {umask}; "$0" run --junit report.xml >/dev/null
            getfacl -cn cases/.ignatius snapshots report.xml"#,
            USERS[0]
        );
        let rights =
            format!("user::rwx\nuser:{}:rwx\ngroup::r-x\nmask::rwx\nother::r-x\n\n", USERS[0]);
        assert_eq!(finish(&mut scratch.shell(&script), 0).stdout, rights.repeat(3));
    }
}

#[test]
fn a_project_that_is_shared_by_an_acl_stays_open_to_its_owner() {
    if !can_run(&["setfacl", "--version"]) {
        return;
    }
    let [ann, bob] = USERS;
    let stranger = bob + 1;
    for list in [
        format!("u:{bob}:rwX,d:u:{bob}:rwX,d:u:{ann}:rwX"),
        format!("u:{bob}:rwX,d:u:{bob}:rwX"),
        format!("u:{bob}:rwX"),
    ] {
        // Bob is in Ann's group, or has one of his own.
        for group in [GROUP, bob] {
            let scratch = Scratch::with(&[("cases/a/x.in", &corridor(1))]);
            if !scratch.hand_over("g-w") {
                return;
            }
            finish(&mut scratch.shell(&format!("setfacl -R -m {list} .")), 0);
            for (seconds, user) in [(2, bob), (3, ann), (4, bob), (5, ann)] {
                scratch.write("cases/a/x.in", corridor(seconds));
                scratch.write(format!("cases/{seconds}.in"), SQUARE);
                let mut accept = scratch.command_as(user, "accept");
                accept.gid(if user == bob { group } else { GROUP });
                finish(&mut accept, 0).says("2 accepted").never_says("warning");
            }
            for folder in ["snapshots", "snapshots/a", "cases/a/.ignatius"] {
                let mut test = scratch.program("test");
                finish(test.args(["-w", folder]).uid(stranger).gid(group), 1);
            }
        }
    }
}

#[test]
fn under_a_default_acl_a_new_folder_is_as_mkdir_makes_it() {
    if !can_run(&["setfacl", "--version"]) {
        return;
    }
    let scratch = Scratch::with(&[("cases/x.in", SAMPLE)]);
    let script = format!(
        r#"set -e; setfacl -m u:{}:rx,d:u:{}:rwx,d:o::- .; "$0" accept; mkdir plain
        diff <(getfacl -cn plain) <(getfacl -cn snapshots)"#,
        USERS[0], USERS[1]
    );
    finish(&mut scratch.shell(&script), 0);
}

#[test]
fn a_file_that_is_replaced_keeps_its_rights() {
    if !can_run(&["setfacl", "--version"]) || !has_namespaces() {
        return;
    }
    let [ann, bob] = USERS;
    let files = "cases/x.out snapshots/x.snap grades.csv report.xml";
    for change in ["chmod 640", "chmod 600", &format!("setfacl -m u:{ann}:rw,m::r")] {
        let scratch = Scratch::with(&[("cases/x.in", &corridor(1))]);
        scratch.add_solution("subs/heap");
        let write_all = |code| {
            scratch.run("accept", 0);
            scratch.run("grade subs --csv grades.csv --junit report.xml", code);
        };
        let rights = || finish(&mut scratch.shell(&format!("getfacl -n {files}")), 0).stdout;
        write_all(0);
        let script = format!("{change} {files}; setfacl -m d:u:{bob}:rwx . cases snapshots");
        finish(&mut scratch.shell(&script), 0);
        let before = rights();
        for (seconds, bug) in [(2, "queue-forgets-finish"), (3, "heap-ignores-fights")] {
            scratch.write("cases/x.in", corridor(seconds));
            scratch.add_solution(&format!("subs/{bug}"));
            write_all(1);
            assert_eq!(rights(), before);
            // The next table then needs a backup.
            scratch.write("grades.csv", scratch.read("grades.csv") + "late\n");
        }
        assert!(scratch.has("grades.csv.bak"));
        finish(&mut scratch.shell("chmod a-w snapshots/x.snap"), 0);
        scratch.write("cases/x.in", corridor(4));
        finish(&mut scratch.command_without_root("accept"), 0);
    }
}
