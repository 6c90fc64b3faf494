use super::*;
use Change::{Closed, Created, MovedIn, Removed, Touched, Written};

/// What happens at some millisecond.
#[derive(Clone, Copy)]
enum Happening {
    /// The input changes, and an event tells of it.
    Input(Change),
    Snapshot(Change),
    /// The input changes, and only a scan finds it.
    Scanned,
    /// An event with no change behind it, as after our own write.
    Echo(Change),
    /// Other files arrive.
    Burst,
    /// Files of other cases are deleted.
    Deleting,
}
use Happening::{Burst as Others, Deleting, Echo, Input, Scanned, Snapshot};

type Script = [(u64, Happening)];

#[derive(Clone, Copy)]
struct Setting {
    settle: Option<Duration>,
    /// The status of every job.
    status: Status,
    is_transient: bool,
    is_coarse: bool,
    is_new: bool,
    job_time: u64,
}

const USUAL: Setting = Setting {
    settle: None,
    status: Status::Ok,
    is_transient: false,
    is_coarse: false,
    is_new: false,
    job_time: 1,
};

/// Stands in for the clock, the disk and the workers for ten seconds, and gives each step that was
/// taken with its millisecond.
fn play(setting: Setting, script: &Script) -> String {
    let zero = Instant::now();
    let input = Path::new("x.in");
    let waits = Waits::new(setting.settle, true);
    let mut burst = Burst::default();
    let out = Stamp::of(Path::new(".")).map(Stamp::of_content);
    let mut stamps =
        Stamps { out, source_count: 2, is_coarse: setting.is_coarse, ..Stamps::default() };
    let mut record = *Record::new(false, zero);
    if !setting.is_new {
        record.seen = Some(stamps);
        record.solved = Some(Solved { stamps, is_transient: false });
    }
    let mut job = None;
    let mut steps = Vec::new();
    for tick in 0..10_000 {
        let now = zero + Duration::from_millis(tick);
        for &(_, happening) in script.iter().filter(|(at, _)| *at == tick) {
            stamps.sources += u64::from(matches!(happening, Input(_) | Snapshot(_) | Scanned));
            match happening {
                Input(change) => {
                    stamps.is_gone = change == Removed;
                    record.announce(input, change, waits, now);
                }
                Snapshot(change) => {
                    stamps.source_count = if change == Removed { 1 } else { 2 };
                    record.announce(Path::new("x.snap"), change, waits, now);
                }
                Echo(change) => record.announce(Path::new("x.out"), change, waits, now),
                Others => burst.expect_more(now),
                Deleting => burst.removals_end = Some(now + QUIET),
                Scanned => {}
            }
            if !matches!(happening, Others | Deleting) {
                record.due = Some(now);
            }
        }
        if let Some((_, stamps_then)) = job.take_if(|(end, _)| *end == tick) {
            let solved = Solved { stamps, is_transient: setting.is_transient };
            let result = Committed { outcome: Outcome::new(input, setting.status), solved };
            let result = (stamps_then == stamps).then_some(result);
            record.conclude(input, result, waits, now);
            record.due = record.next_look(&burst, now);
        }
        while !record.is_running() && record.due.take_if(|due| *due <= now).is_some() {
            let step = record.look(input, stamps, waits, &mut burst, now);
            match step {
                Step::LookAgainAt(time) => record.due = Some(time),
                Step::Solve => {
                    record.start(now);
                    job = Some((tick + setting.job_time, stamps));
                }
                Step::Tell => {
                    record.take_news();
                    record.due = record.next_look(&burst, now);
                }
                Step::Rest | Step::Forget => {}
            }
            if matches!(step, Step::Solve | Step::Tell | Step::Forget) {
                steps.push(format!("{step:?} {tick}"));
            }
        }
    }
    steps.join(", ")
}

#[test]
#[rustfmt::skip]
fn the_table() {
    let new = Setting { is_new: true, ..USUAL };
    let changed = Setting { status: Status::Changed, ..USUAL };
    let settle = Setting { settle: Some(Duration::from_secs(5)), ..USUAL };
    let slow = Setting { job_time: 100, ..USUAL };
    let coarse = Setting { is_coarse: true, ..USUAL };
    let failing = Setting { is_transient: true, ..USUAL };
    let mut endless: Vec<_> = (0..90).map(|tenth| (100 * tenth, Others)).collect();
    endless.push((0, Input(MovedIn)));
    let table: &[(&str, Setting, &Script, &str)] = &[
        ("a closed file", USUAL, &[(0, Input(Written)), (5, Input(Closed))], "Solve 7, Tell 8"),
        ("a file renamed in", new, &[(0, Input(MovedIn))], "Solve 2, Tell 3"),
        ("an open file", USUAL, &[(0, Input(Created)), (900, Input(Written))], "Solve 1900, Tell 1901"),
        ("nothing hastens an open file", USUAL, &[(0, Input(Written)), (9, Snapshot(MovedIn)), (20, Input(Touched))], "Solve 1000, Tell 1001"),
        ("an open snapshot", USUAL, &[(0, Snapshot(Written)), (9, Input(MovedIn)), (50, Snapshot(Closed))], "Solve 52, Tell 53"),
        ("no events", USUAL, &[(0, Scanned), (60, Scanned)], "Solve 160, Tell 161"),
        ("an event after the scan", USUAL, &[(0, Scanned), (1, Input(Closed))], "Solve 3, Tell 4"),
        ("--settle after a close", settle, &[(0, Input(Written)), (5, Input(Closed))], "Solve 5005, Tell 5006"),
        ("our own write", settle, &[(0, Input(MovedIn)), (3, Echo(MovedIn)), (3, Echo(Closed))], "Solve 2, Tell 5"),
        ("saves during a job", slow, &[(0, Input(MovedIn)), (10, Input(MovedIn)), (20, Input(MovedIn))], "Solve 2, Solve 102, Tell 202"),
        ("a removal", USUAL, &[(0, Input(Removed))], "Forget 150"),
        ("a save by removing", USUAL, &[(0, Input(Removed)), (5, Input(Created)), (6, Input(Closed))], "Solve 8, Tell 9"),
        ("deleting goes on", USUAL, &[(0, Snapshot(Removed)), (200, Deleting)], "Solve 500, Tell 501"),
        ("a new file in a burst", new, &[(0, Input(MovedIn)), (1, Others), (200, Others)], "Solve 500, Tell 501"),
        ("an endless burst", new, &endless, "Solve 4000, Tell 4001"),
        ("bad news", changed, &[(0, Input(MovedIn))], "Solve 2, Tell 200"),
        ("bad news in a burst", changed, &[(0, Input(MovedIn)), (1, Others), (250, Others)], "Solve 2, Tell 550"),
        ("bad news in an endless burst", changed, &endless, "Solve 2, Tell 4000"),
        ("bad news that is overtaken", changed, &[(0, Input(MovedIn)), (50, Snapshot(MovedIn))], "Solve 2, Solve 52, Tell 250"),
        ("a coarse clock", coarse, &[(0, Input(MovedIn))], "Solve 2, Tell 3, Solve 2000"),
        ("a failure", failing, &[(0, Input(MovedIn))], "Solve 2, Tell 3, Solve 1003, Solve 3004, Solve 7005"),
    ];
    for &(name, setting, script, steps) in table {
        assert_eq!(play(setting, script), steps, "{name}");
    }
}

#[test]
fn nothing_that_other_files_do_holds_up_a_change_for_longer_than_a_burst() {
    let changes = [Input(MovedIn), Input(Closed), Snapshot(MovedIn), Snapshot(Removed), Scanned];
    for others in [&[Others][..], &[Deleting], &[Others, Deleting]] {
        for (first, second) in changes.iter().flat_map(|&it| changes.map(|other| (it, other))) {
            for is_new in [false, true] {
                let mut script = vec![(0, first), (1, second)];
                for tenth in 0..100 {
                    script.extend(others.iter().map(|&other| (100 * tenth, other)));
                }
                let steps = play(Setting { status: Status::Changed, is_new, ..USUAL }, &script);
                let (_, told) = steps.split_once("Tell ").expect(&steps);
                // The job takes a millisecond.
                assert!(told.parse::<u128>().unwrap() <= LONGEST_HOLD.as_millis() + 1, "{steps}");
            }
        }
    }
}
