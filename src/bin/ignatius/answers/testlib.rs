//! How a checker that is written with testlib tells its result. Some judges read the exit code,
//! some the first words on standard error, and some a report file.

use super::sniff::resembles_an_answer;
use crate::console::{self, shown, unwritable};
use crate::disk::{is_same_file, open_if_present};
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// One of testlib's verdicts, in each form that a judge may read.
#[derive(Clone, Copy)]
pub struct CheckerResult {
    pub exit_code: u8,
    /// The message on standard error begins with this.
    pub opening: &'static str,
    /// Its name in the XML report.
    outcome: &'static str,
}

pub const ACCEPTED: CheckerResult =
    CheckerResult { exit_code: 0, opening: "ok", outcome: "accepted" };
pub const WRONG_ANSWER: CheckerResult =
    CheckerResult { exit_code: 1, opening: "wrong answer", outcome: "wrong-answer" };
pub const WRONG_FORMAT: CheckerResult =
    CheckerResult { exit_code: 2, opening: "wrong output format", outcome: "presentation-error" };
/// The fault is the judge's, and not the contestant's.
pub const FAILURE: CheckerResult = CheckerResult { exit_code: 3, opening: "FAIL", outcome: "fail" };

#[derive(Default)]
pub struct Testlib {
    report: Option<PathBuf>,
    is_xml: bool,
}

impl Testlib {
    /// Takes the arguments that follow the files in `given`.
    pub fn new(arguments: &[OsString], given: &[&Path]) -> Result<Self> {
        let mut testlib = Self::default();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let is_flag = argument.as_encoded_bytes().starts_with(b"-");
            if argument == "--testset" || argument == "--group" {
                ensure!(arguments.next().is_some(), "{} needs a value", shown(argument));
            } else if argument.eq_ignore_ascii_case("-appes") && testlib.report.is_some() {
                testlib.is_xml = true;
            } else if testlib.report.is_none() && !is_flag {
                testlib.report = Some(argument.into());
            } else {
                bail!(
                    "unexpected argument {}; give INPUT OUTPUT ANSWER [REPORT [-appes]]",
                    shown(argument)
                );
            }
        }
        if let Some(report) = testlib.report.as_ref().filter(|report| report.is_file()) {
            let is_given = given.iter().any(|file| is_same_file(file, report));
            ensure!(!is_given, "REPORT is one of the files to check");
            ensure!(
                may_replace_with_report(report),
                "will not overwrite {}, as it holds mazes or answers; give INPUT OUTPUT ANSWER [REPORT [-appes]]",
                shown(report)
            );
        }
        Ok(testlib)
    }

    /// Tells the result in every way, and gives the exit code.
    pub fn conclude(&self, result: CheckerResult, message: &str) -> u8 {
        if let Some(path) = &self.report {
            let text = if self.is_xml { as_xml(result, message) } else { message.to_owned() };
            if let Err(error) = std::fs::write(path, text) {
                return Self::default()
                    .conclude(FAILURE, &format!("{}: {error}", unwritable(path)));
            }
        }
        console::note(format!("{} {message}", result.opening));
        result.exit_code
    }
}

/// Whether nothing is lost if a checker's report replaces the file. A judge names any file for it.
fn may_replace_with_report(path: &Path) -> bool {
    let Ok(Some(file)) = open_if_present(path) else { return true };
    !ignatius::resembles_mazes(file).unwrap_or(false) && !resembles_an_answer(path)
}

/// testlib declares this encoding. We write only ASCII, which is the same in it.
fn as_xml(result: CheckerResult, message: &str) -> String {
    let mut xml = format!(
        r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{}">"#,
        result.outcome
    );
    for character in message.chars() {
        if character.is_ascii() && !"<>&\"".contains(character) {
            xml.push(character);
        } else {
            xml += &format!("&#{};", u32::from(character));
        }
    }
    xml + "</result>\n"
}
