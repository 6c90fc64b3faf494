use super::Action::*;
use super::Snapshot::{Absent, Different, Same, Unusable};
use super::*;
use Task::{Accept, Run, Verify};

#[test]
#[rustfmt::skip]
fn the_table() {
    use Expected::{Right as Fine, Wrong as Bad};
    use Status::*;
    // The task, snapshot, pending snapshot, `.out` and expected answers; then the result.
    let table: &[(_, _, _, _, _, _, &[Action])] = &[
        (Run,    Absent,    Absent,    Out::Absent,     Fine, New,      &[WriteOut, WritePending]),
        (Run,    Absent,    Same,      Out::Right,      Fine, New,      &[]),
        (Run,    Absent,    Absent,    Out::Right,      Fine, New,      &[WritePending]),
        (Run,    Absent,    Absent,    Out::Wrong,      Fine, Disputed, &[BackUpOut, WriteOut, WritePending]),
        (Run,    Absent,    Same,      Out::NoAnswer,   Fine, New,      &[BackUpOut, WriteOut]),
        (Run,    Same,      Absent,    Out::Wrong,      Fine, Ok,       &[BackUpOut, WriteOut]),
        (Run,    Same,      Different, Out::Stale,      Fine, Ok,       &[WriteOut, RemovePending]),
        (Run,    Different, Different, Out::Stale,      Fine, Changed,  &[WriteOut, WritePending]),
        (Run,    Same,      Absent,    Out::Right,      Bad,  Disputed, &[]),
        (Run,    Unusable,  Absent,    Out::Absent,     Bad,  Error,    &[WriteOut]),
        (Run,    Absent,    Unusable,  Out::Absent,     Fine, Error,    &[WriteOut]),
        (Run,    Same,      Absent,    Out::Unreadable, Fine, Error,    &[]),
        (Verify, Same,      Unusable,  Out::Unreadable, Fine, Ok,       &[]),
        (Verify, Absent,    Absent,    Out::Wrong,      Fine, Disputed, &[]),
        (Verify, Different, Absent,    Out::Wrong,      Fine, Changed,  &[]),
        (Accept, Absent,    Absent,    Out::Absent,     Fine, Accepted, &[WriteOut, WriteSnapshot]),
        (Accept, Different, Same,      Out::Right,      Fine, Accepted, &[WriteSnapshot, RemovePending]),
        (Accept, Different, Different, Out::Stale,      Fine, Changed,  &[]),
        (Accept, Same,      Different, Out::Stale,      Fine, Ok,       &[WriteOut, RemovePending]),
        (Accept, Absent,    Absent,    Out::Wrong,      Fine, Disputed, &[]),
        (Accept, Absent,    Absent,    Out::Absent,     Bad,  Disputed, &[]),
        (Accept, Unusable,  Absent,    Out::Absent,     Fine, Error,    &[]),
    ];
    for &(task, snapshot, pending, out, expected, status, actions) in table {
        let facts = Facts { snapshot, pending, out, expected };
        let decision = decide(task, facts);
        assert_eq!(decision.status, status, "{task:?} {facts:?}");
        assert_eq!(decision.actions, actions, "{task:?} {facts:?}");
    }
}

fn all_facts() -> Vec<Facts> {
    let snapshots = [Absent, Same, Different, Unusable];
    let outs = [Out::Absent, Out::Right, Out::Stale, Out::Wrong, Out::NoAnswer, Out::Unreadable];
    let mut all = Vec::new();
    for snapshot in snapshots {
        for pending in snapshots {
            for out in outs {
                for expected in [Expected::Right, Expected::Wrong, Expected::Unreadable] {
                    all.push(Facts { snapshot, pending, out, expected });
                }
            }
        }
    }
    all
}

#[test]
fn no_facts_lead_to_the_loss_of_somebody_elses_file() {
    for facts in all_facts() {
        assert_eq!(decide(Verify, facts).actions, []);
        for task in [Run, Accept] {
            let actions = decide(task, facts).actions;
            let does = |action| actions.contains(&action);
            let may_replace_out = matches!(facts.out, Out::Absent | Out::Stale) || does(BackUpOut);
            assert!(!does(WriteOut) || may_replace_out, "{facts:?}");
            let may_replace_snapshot = task == Accept && facts.snapshot != Unusable;
            assert!(!does(WriteSnapshot) || may_replace_snapshot, "{facts:?}");
            let changes_pending = does(WritePending) || does(RemovePending);
            assert!(!changes_pending || facts.pending != Unusable, "{facts:?}");
        }
    }
}

#[test]
fn the_error_file_follows_the_status() {
    use ErrorFileAction::{Leave, Remove, Write};
    for (task, status, file, action) in [
        (Run, Status::Error, ErrorFile::Absent, Write),
        (Run, Status::Error, ErrorFile::Stale, Write),
        (Run, Status::Error, ErrorFile::Current, Leave),
        (Run, Status::Error, ErrorFile::Foreign, Leave),
        (Run, Status::New, ErrorFile::Stale, Remove),
        (Run, Status::New, ErrorFile::Foreign, Leave),
        (Accept, Status::Error, ErrorFile::Absent, Leave),
        (Accept, Status::Accepted, ErrorFile::Stale, Remove),
        (Verify, Status::Ok, ErrorFile::Stale, Leave),
    ] {
        assert_eq!(decide_error_file(task, status, file), action, "{task:?} {status:?} {file:?}");
    }
}
