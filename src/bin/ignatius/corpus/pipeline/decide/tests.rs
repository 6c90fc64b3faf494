use super::Action::*;
use super::*;
use Task::{Accept, Run, Verify};

const SNAPSHOTS: [&str; 6] = ["absent", "same", "outdated", "different", "conflict", "unusable"];
const OUTS: [&str; 7] = ["absent", "right", "stale", "open", "wrong", "no answer", "unreadable"];
const EXPECTED: [&str; 4] = ["right", "wrong", "backup", "unreadable"];

/// Facts by their names. The diagnostic of a bad one names the file that it is about.
fn facts(snapshot: &str, pending: &str, out: &str, expected: &str) -> Facts {
    let stored = |state, file| match state {
        "absent" => Snapshot::Absent,
        "same" => Snapshot::Same,
        "outdated" => Snapshot::Outdated,
        "different" => Snapshot::Different(Diagnostic::new(file), None),
        "conflict" => Snapshot::Conflicted(Diagnostic::new(file)),
        "unusable" => Snapshot::Unusable(Diagnostic::new(file)),
        _ => panic!("{state}"),
    };
    Facts {
        snapshot: stored(snapshot, "snap"),
        pending: stored(pending, "new"),
        out: match out {
            "absent" => Out::Absent,
            "right" => Out::Right,
            "stale" => Out::Stale,
            "wrong" => Out::Wrong(Diagnostic::new("out")),
            "open" => Out::BeingWritten,
            "no answer" => Out::NoAnswer(Diagnostic::new("out")),
            "unreadable" => Out::Unreadable(Diagnostic::new("out")),
            _ => panic!("{out}"),
        },
        expected: match expected {
            "right" | "backup" => Expected::Right,
            "wrong" => Expected::Wrong(Diagnostic::new("ans")),
            "unreadable" => Expected::Unreadable(Diagnostic::new("ans")),
            _ => panic!("{expected}"),
        },
        agrees_with: Vec::new(),
        backups: match expected {
            "backup" => Expected::Wrong(Diagnostic::new("bak")),
            _ => Expected::Right,
        },
    }
}

#[test]
#[rustfmt::skip]
fn the_table() {
    use Status::*;
    // The task, snapshot, pending snapshot, `.out` and expected answers; then the status, the file
    // that the report explains, and the actions.
    let table: &[(_, _, _, _, _, _, _, &[Action])] = &[
        (Run,    "absent",    "absent",    "absent",     "right", New,      "",     &[CreateOut, WritePending]),
        (Run,    "absent",    "same",      "right",      "right", New,      "",     &[]),
        (Run,    "absent",    "absent",    "right",      "right", New,      "",     &[WritePending]),
        (Run,    "absent",    "absent",    "wrong",      "right", Disputed, "out",  &[BackUpOut, CreateOut, WritePending]),
        (Run,    "absent",    "same",      "no answer",  "right", New,      "",     &[BackUpOut, CreateOut]),
        (Run,    "same",      "absent",    "wrong",      "right", Ok,       "",     &[BackUpOut, CreateOut]),
        (Run,    "same",      "different", "stale",      "right", Ok,       "",     &[ReplaceOut, RemovePending]),
        (Run,    "different", "different", "stale",      "right", Changed,  "snap", &[ReplaceOut, WritePending]),
        (Run,    "same",      "absent",    "right",      "wrong", Disputed, "ans",  &[]),
        (Run,    "unusable",  "absent",    "absent",     "wrong", Error,    "snap", &[CreateOut]),
        (Run,    "absent",    "unusable",  "absent",     "right", Error,    "new",  &[CreateOut]),
        (Run,    "same",      "absent",    "unreadable", "right", Error,    "out",  &[]),
        (Run,    "outdated",  "absent",    "right",      "right", Ok,       "",     &[]),
        (Run,    "absent",    "outdated",  "right",      "right", New,      "",     &[WritePending]),
        (Accept, "outdated",  "absent",    "right",      "right", Ok,       "",     &[StoreSnapshot]),
        (Accept, "absent",    "outdated",  "right",      "right", Accepted, "",     &[StoreSnapshot, RemovePending]),
        (Run,    "different", "absent",    "wrong",      "right", Disputed, "out",  &[BackUpOut, CreateOut, WritePending]),
        (Run,    "absent",    "same",      "right",      "backup", Disputed, "bak", &[]),
        (Run,    "absent",    "absent",    "open",       "right", New,      "",     &[WritePending]),
        (Run,    "same",      "absent",    "right",      "backup", Ok,      "",     &[]),
        (Accept, "different", "same",      "right",      "backup", Disputed, "bak", &[]),
        (Verify, "same",      "unusable",  "right",      "right", Ok,       "",     &[]),
        (Verify, "same",      "absent",    "unreadable", "right", Error,    "out",  &[]),
        (Verify, "same",      "absent",    "wrong",      "right", Disputed, "out",  &[]),
        (Verify, "absent",    "absent",    "wrong",      "right", Disputed, "out",  &[]),
        (Verify, "different", "absent",    "wrong",      "right", Disputed, "out",  &[]),
        (Accept, "absent",    "absent",    "absent",     "right", Accepted, "",     &[CreateOut, StoreSnapshot]),
        (Accept, "different", "same",      "right",      "right", Accepted, "snap", &[StoreSnapshot, RemovePending]),
        (Accept, "different", "different", "stale",      "right", Changed,  "new",  &[]),
        (Accept, "same",      "different", "stale",      "right", Ok,       "",     &[ReplaceOut, RemovePending]),
        (Accept, "absent",    "absent",    "wrong",      "right", Disputed, "out",  &[]),
        (Accept, "absent",    "absent",    "absent",     "wrong", Disputed, "ans",  &[]),
        (Verify, "conflict",  "absent",    "right",      "right", Error,    "snap", &[]),
        (Run,    "conflict",  "different", "right",      "right", Error,    "snap", &[WritePending]),
        (Accept, "conflict",  "same",      "right",      "right", Accepted, "snap", &[StoreSnapshot, RemovePending]),
        (Accept, "conflict",  "absent",    "right",      "wrong", Disputed, "ans",  &[]),
        (Accept, "unusable",  "absent",    "absent",     "right", Error,    "snap", &[]),
    ];
    for row @ &(task, snapshot, pending, out, expected, status, explained, actions) in table {
        let decision = decide(task, facts(snapshot, pending, out, expected));
        assert_eq!(decision.status, status, "{row:?}");
        assert_eq!(decision.diagnostic.unwrap_or_default().message, explained, "{row:?}");
        assert_eq!(decision.actions, actions, "{row:?}");
    }
}

fn all_facts() -> Vec<Facts> {
    let mut all = Vec::new();
    for snapshot in SNAPSHOTS {
        for pending in SNAPSHOTS {
            for out in OUTS {
                all.extend(EXPECTED.map(|expected| facts(snapshot, pending, out, expected)));
            }
        }
    }
    all
}

#[test]
fn no_facts_lead_to_the_loss_of_somebody_elses_file() {
    let is_usable = |snapshot: &Snapshot| !matches!(snapshot, Snapshot::Unusable(_));
    for facts in all_facts() {
        assert_eq!(decide(Verify, facts.clone()).actions, []);
        for task in [Run, Accept] {
            let actions = decide(task, facts.clone()).actions;
            let does = |action| actions.contains(&action);
            assert!(!does(ReplaceOut) || matches!(facts.out, Out::Stale), "{facts:?}");
            let may_replace_snapshot = task == Accept && is_usable(&facts.snapshot);
            assert!(!does(StoreSnapshot) || may_replace_snapshot, "{facts:?}");
            let changes_pending = does(WritePending) || does(RemovePending);
            assert!(!changes_pending || is_usable(&facts.pending), "{facts:?}");
        }
    }
}

#[test]
fn the_error_file_follows_the_status() {
    for (task, status, file, action) in [
        (Run, Status::Error, ErrorFile::Absent, Some(WriteErrorFile)),
        (Run, Status::Error, ErrorFile::Stale, Some(WriteErrorFile)),
        (Run, Status::Error, ErrorFile::Current, None),
        (Run, Status::Error, ErrorFile::Foreign, None),
        (Run, Status::New, ErrorFile::Stale, Some(RemoveErrorFile)),
        (Run, Status::New, ErrorFile::Foreign, None),
        (Accept, Status::Error, ErrorFile::Absent, None),
        (Accept, Status::Accepted, ErrorFile::Stale, Some(RemoveErrorFile)),
        (Verify, Status::Ok, ErrorFile::Stale, None),
    ] {
        assert_eq!(decide_error_file(task, status, file), action, "{task:?} {status:?} {file:?}");
    }
}
