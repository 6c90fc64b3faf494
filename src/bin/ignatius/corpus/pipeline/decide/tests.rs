use super::Action::*;
use super::*;
use Task::{Accept, Run, Verify};

const SNAPSHOTS: [&str; 6] = ["absent", "same", "outdated", "different", "conflict", "unusable"];
const OUTS: [&str; 5] = ["absent", "current", "unrecorded", "stale", "foreign"];
const EXPECTED: [&str; 3] = ["right", "wrong", "unreadable"];

const CREATE_OUT: Action = WriteOut(None);
const REPLACE_OUT: Action = WriteOut(Some(7));

/// Facts by their names. The diagnostic of a bad one names the file that it is about.
fn facts(snapshot: &str, pending: &str, out: &str, expected: &str) -> Facts {
    let stored = |state, file| match state {
        "absent" | "plain" => SnapshotState::Absent,
        "same" => SnapshotState::Same,
        "outdated" => SnapshotState::Outdated,
        "different" => SnapshotState::Different(Diagnostic::new(file), None),
        "conflict" => SnapshotState::Conflicted(Diagnostic::new(file)),
        "unusable" => SnapshotState::Unusable(Diagnostic::new(file)),
        _ => panic!("{state}"),
    };
    Facts {
        snapshot: stored(snapshot, "snap"),
        pending: stored(pending, "new"),
        is_plain: snapshot == "plain",
        out: match out {
            "absent" => OwnFile::Absent,
            "current" => OwnFile::Current,
            "unrecorded" => OwnFile::Unrecorded,
            "stale" => OwnFile::Stale(7),
            "foreign" => OwnFile::Foreign,
            _ => panic!("{out}"),
        },
        expected: match expected {
            "right" => Expected::Right,
            "wrong" => Expected::Wrong(Diagnostic::new("ans")),
            "unreadable" => Expected::Unreadable(Diagnostic::new("ans")),
            _ => panic!("{expected}"),
        },
        agrees_with: Vec::new(),
    }
}

#[test]
#[rustfmt::skip]
fn the_table() {
    use Status::*;
    // The task, snapshot, pending snapshot, `.out` and expected answers; then the status, the file
    // that the report explains, and the actions.
    let table: &[(_, _, _, _, _, _, _, &[Action])] = &[
        (Run,    "same",      "absent",    "unrecorded", "right",      Ok,       "",     &[RecordOut]),
        (Run,    "absent",    "absent",    "foreign",    "right",      New,      "",     &[WritePending]),
        (Run,    "absent",    "absent",    "absent",     "right",      New,      "",     &[CREATE_OUT, WritePending]),
        (Run,    "plain",     "absent",    "absent",     "right",      New,      "",     &[CREATE_OUT]),
        (Accept, "plain",     "absent",    "current",    "right",      Accepted, "",     &[StoreSnapshot]),
        (Run,    "absent",    "same",      "current",    "right",      New,      "",     &[]),
        (Run,    "absent",    "absent",    "current",    "right",      New,      "",     &[WritePending]),
        (Run,    "absent",    "absent",    "foreign",    "wrong",      Disputed, "ans",  &[WritePending]),
        (Run,    "same",      "absent",    "foreign",    "wrong",      Disputed, "ans",  &[]),
        (Run,    "same",      "different", "stale",      "right",      Ok,       "",     &[REPLACE_OUT, RemovePending]),
        (Run,    "different", "different", "stale",      "right",      Changed,  "snap", &[REPLACE_OUT, WritePending]),
        (Run,    "same",      "absent",    "current",    "wrong",      Disputed, "ans",  &[]),
        (Run,    "unusable",  "absent",    "absent",     "wrong",      Error,    "snap", &[CREATE_OUT]),
        (Run,    "absent",    "unusable",  "absent",     "right",      Error,    "new",  &[CREATE_OUT]),
        (Run,    "same",      "absent",    "foreign",    "unreadable", Error,    "ans",  &[]),
        (Run,    "outdated",  "absent",    "current",    "right",      Ok,       "",     &[]),
        (Run,    "absent",    "outdated",  "current",    "right",      New,      "",     &[WritePending]),
        (Accept, "outdated",  "absent",    "current",    "right",      Ok,       "",     &[StoreSnapshot]),
        (Accept, "absent",    "outdated",  "current",    "right",      Accepted, "",     &[StoreSnapshot, RemovePending]),
        (Run,    "different", "absent",    "foreign",    "wrong",      Disputed, "ans",  &[WritePending]),
        (Verify, "same",      "unusable",  "current",    "right",      Ok,       "",     &[]),
        (Verify, "same",      "absent",    "foreign",    "unreadable", Error,    "ans",  &[]),
        (Verify, "same",      "absent",    "foreign",    "wrong",      Disputed, "ans",  &[]),
        (Verify, "absent",    "absent",    "foreign",    "wrong",      Disputed, "ans",  &[]),
        (Verify, "different", "absent",    "foreign",    "wrong",      Disputed, "ans",  &[]),
        (Accept, "absent",    "absent",    "absent",     "right",      Accepted, "",     &[CREATE_OUT, StoreSnapshot]),
        (Accept, "different", "same",      "current",    "right",      Accepted, "snap", &[StoreSnapshot, RemovePending]),
        (Accept, "different", "different", "stale",      "right",      Changed,  "new",  &[]),
        (Accept, "same",      "different", "stale",      "right",      Ok,       "",     &[REPLACE_OUT, RemovePending]),
        (Accept, "absent",    "absent",    "foreign",    "wrong",      Disputed, "ans",  &[]),
        (Accept, "absent",    "absent",    "absent",     "wrong",      Disputed, "ans",  &[]),
        (Verify, "conflict",  "absent",    "current",    "right",      Error,    "snap", &[]),
        (Run,    "conflict",  "different", "current",    "right",      Error,    "snap", &[WritePending]),
        (Accept, "conflict",  "same",      "current",    "right",      Accepted, "snap", &[StoreSnapshot, RemovePending]),
        (Accept, "conflict",  "absent",    "current",    "wrong",      Disputed, "ans",  &[]),
        (Accept, "unusable",  "absent",    "absent",     "right",      Error,    "snap", &[]),
    ];
    for row @ &(task, snapshot, pending, out, expected, status, explained, actions) in table {
        let decision = decide(task, &facts(snapshot, pending, out, expected));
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
    let is_usable = |snapshot: &SnapshotState| !matches!(snapshot, SnapshotState::Unusable(_));
    for facts in all_facts() {
        assert_eq!(decide(Verify, &facts).actions, []);
        for task in [Run, Accept] {
            let actions = decide(task, &facts).actions;
            let does = |action| actions.contains(&action);
            assert!(!does(REPLACE_OUT) || facts.out == OwnFile::Stale(7), "{facts:?}");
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
        (Run, Status::Error, ErrorFile::ToKeep, None),
        (Run, Status::New, ErrorFile::Stale, Some(RemoveErrorFile)),
        (Run, Status::New, ErrorFile::ToKeep, None),
        (Run, Status::New, ErrorFile::Absent, None),
        (Accept, Status::Error, ErrorFile::Absent, None),
        (Accept, Status::Accepted, ErrorFile::Stale, Some(RemoveErrorFile)),
    ] {
        assert_eq!(decide_error_file(task, status, file), action, "{task:?} {status:?} {file:?}");
    }
}
