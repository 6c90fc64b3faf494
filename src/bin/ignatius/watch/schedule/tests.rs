use super::*;

const AT_ONCE: Hint = Hint::Recheck(Duration::ZERO);

/// Plays `(millisecond, input, hint)` with a settle time of 1 s and jobs of `job` ms, and gives
/// when each job began.
fn play(job: u64, script: &[(u64, &str, Hint)]) -> Vec<(u64, String)> {
    let zero = Instant::now();
    let mut schedule = Schedule::new(Waits::new(None, true));
    let mut begun: Vec<(u64, String)> = Vec::new();
    for tick in 0..5000 {
        let now = zero + Duration::from_millis(tick);
        for (_, input) in begun.iter().filter(|(start, _)| start + job == tick) {
            schedule.finish(Path::new(input));
        }
        for (_, input, hint) in script.iter().filter(|(at, ..)| *at == tick) {
            schedule.note(Path::new(input), *hint, now);
        }
        while let Some((input, _)) = schedule.take_due(now) {
            begun.push((tick, input.display().to_string()));
        }
    }
    assert!(schedule.slots.is_empty() && schedule.next_due().is_none(), "state is left behind");
    begun
}

fn starts(job: u64, script: &[(u64, Hint)]) -> Vec<u64> {
    let script: Vec<_> = script.iter().map(|&(at, hint)| (at, "x.in", hint)).collect();
    play(job, &script).into_iter().map(|(at, _)| at).collect()
}

#[test]
fn a_closed_file_is_due_at_once_and_once() {
    assert_eq!(starts(1, &[(0, Hint::Writing), (3, Hint::Writing), (5, Hint::Closed)]), [5]);
}

#[test]
fn an_open_file_waits_until_it_is_quiet() {
    assert_eq!(starts(1, &[(0, Hint::Writing), (900, Hint::Writing)]), [1900]);
}

#[test]
fn a_companion_does_not_hasten_a_file_being_written() {
    assert_eq!(starts(1, &[(0, Hint::Writing), (10, AT_ONCE), (20, Hint::Disturbed)]), [1000]);
}

#[test]
fn saves_during_a_job_give_one_more_job_after_it() {
    assert_eq!(starts(100, &[(0, Hint::Closed), (10, Hint::Closed), (20, Hint::Closed)]), [0, 100]);
}

#[test]
fn a_removal_is_believed_only_after_a_moment() {
    assert_eq!(starts(1, &[(0, Hint::Removed)]), [250]);
    assert_eq!(starts(1, &[(0, Hint::Removed), (5, Hint::Writing), (6, Hint::Closed)]), [6]);
}

#[test]
fn an_answer_is_not_restored_while_removals_go_on() {
    let script = [(0, "a", Hint::Disturbed), (900, "b", Hint::Removed), (1800, "c", Hint::Removed)];
    assert_eq!(play(1, &script), [(1150, "b".into()), (2050, "c".into()), (2800, "a".into())]);
}

#[test]
fn a_long_job_holds_up_no_other_input() {
    let script = [(0, "big", Hint::Closed), (1, "big", Hint::Closed), (2, "small", Hint::Closed)];
    assert_eq!(play(900, &script), [(0, "big".into()), (2, "small".into()), (900, "big".into())]);
}

#[test]
fn any_news_cuts_a_retry_short() {
    let retry = Hint::Retry(Duration::from_secs(4));
    assert_eq!(starts(1, &[(0, retry)]), [4000]);
    assert_eq!(starts(1, &[(0, retry), (7, AT_ONCE)]), [7]);
    assert_eq!(starts(1, &[(0, Hint::Writing), (7, retry)]), [1000]);
}

#[test]
fn retries_slow_down_to_a_limit() {
    let hints = std::iter::successors(Some(Hint::Closed), |&hint| Some(hint.next_retry()));
    let expected = [1, 2, 4, 8, 16, 32, 32].map(|it| Hint::Retry(Duration::from_secs(it)));
    assert_eq!(hints.skip(1).take(7).collect::<Vec<_>>(), expected);
}

#[test]
fn a_settle_time_that_the_user_gives_also_holds_after_a_close() {
    let zero = Instant::now();
    let settle = Duration::from_secs(5);
    let mut schedule = Schedule::new(Waits::new(Some(settle), true));
    schedule.note(Path::new("x.in"), Hint::Closed, zero);
    assert_eq!(schedule.next_due(), Some(zero + settle));
}
