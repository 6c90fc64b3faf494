//! The few lines of a long message that say what went wrong.

use crate::console::clipped;

const LINES_SHOWN: usize = 10;

/// These open the useful part of a crash report. What follows them matters less and less.
const CRASH_OPENINGS: [&str; 7] = [
    "ERROR: AddressSanitizer",
    "ERROR: LeakSanitizer",
    ": runtime error: ",
    "Exception in thread",
    "panicked at",
    "terminate called",
    "Assertion `",
];

/// The telling part of a solution's standard error. If nothing stands out, that is its end.
pub fn of_stderr(stderr: &str) -> Vec<String> {
    let lines = lines_with_text(stderr);
    let is_opening = |line: &&str| CRASH_OPENINGS.iter().any(|opening| line.contains(opening));
    let start =
        lines.iter().position(is_opening).unwrap_or(lines.len().saturating_sub(LINES_SHOWN));
    // After its summary, a sanitizer prints only a dump of memory and a legend.
    let summary = lines[start..].iter().position(|line| line.starts_with("SUMMARY: "));
    quoted(&lines[start..summary.map_or(lines.len(), |summary| start + summary + 1)])
}

/// The last line of standard error, less the stack trace and the notes that a runtime adds.
pub fn last_words(stderr: &str) -> &str {
    let is_addition = |line: &&str| line.starts_with([' ', '\t']) || line.starts_with("note: ");
    lines_with_text(stderr).into_iter().rfind(|line| !is_addition(line)).unwrap_or_default()
}

fn lines_with_text(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.trim().is_empty()).collect()
}

/// The first few of these lines, safe to print.
pub fn quoted<Line: AsRef<str>>(lines: &[Line]) -> Vec<String> {
    let quote = |line: &Line| {
        let line = line.as_ref().replace('\t', "    ");
        format!("| {}", clipped(&anstream::adapter::strip_str(&line).to_string()))
    };
    let mut excerpt: Vec<_> = lines.iter().take(LINES_SHOWN).map(quote).collect();
    if lines.len() > LINES_SHOWN {
        excerpt.push("| …".to_owned());
    }
    excerpt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_report_is_shown_from_its_start_and_with_no_tabs() {
        let report =
            "debug\nException in thread \"main\" Oops\n".to_owned() + &"\tat Main\n".repeat(99);
        assert_eq!(
            of_stderr(&report)[..2],
            ["| Exception in thread \"main\" Oops", "|     at Main"]
        );
        let report = "==1==ERROR: AddressSanitizer: overflow\n".to_owned() + &"legend\n".repeat(99);
        assert!(of_stderr(&report)[0].contains("overflow"));
    }

    #[test]
    fn other_text_is_shown_to_its_end() {
        let report = "Traceback\n".repeat(99) + "IndexError\n";
        assert_eq!(of_stderr(&report).last().unwrap(), "| IndexError");
    }
}
