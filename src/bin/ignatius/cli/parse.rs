//! Parsing the arguments, with the exceptions that other judges and new users need.

use super::commands::Cli;
use super::help::definition;
use crate::answers::testlib::{FAILURE, Testlib};
use crate::console::{pasteable, shown};
use crate::grading::compile::Language;
use clap::FromArgMatches;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use std::ffi::OsString;
use std::path::Path;

/// Parses the command line, or exits with the help or a usage error.
pub fn parse(mut arguments: Vec<OsString>) -> Cli {
    let protocol = put_protocol_first(&mut arguments);
    let error = match try_parse(&arguments) {
        Ok(cli) => return cli,
        Err(error) => error,
    };
    // clap quotes arguments as they are, so we make its error anew from ones that are safe to
    // print.
    let safe: Vec<_> = arguments.iter().map(shown).collect();
    let mut error = try_parse(&safe).err().unwrap_or(error);
    if protocol.as_deref() == Some("testlib") && error.use_stderr() {
        // Under testlib, the usual exit code for bad usage would blame the contestant.
        let message = error.to_string();
        let code =
            Testlib::default().conclude(FAILURE, message.trim_start_matches("error: ").trim_end());
        std::process::exit(code.into());
    }
    if let Some(tip) = tip(error.kind(), &safe) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error.exit()
}

fn try_parse(arguments: &[impl Into<OsString> + Clone]) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&definition().try_get_matches_from(arguments.to_vec())?)
}

/// A judge adds flags of its own after its files, and we must take any. So `--protocol` is moved in
/// front of them, where it cannot be mistaken for one. Returns the protocol.
fn put_protocol_first(arguments: &mut Vec<OsString>) -> Option<String> {
    // Only `--color` and its value can stand before the command.
    let is_color = |word: &OsString| {
        shown(word).starts_with("--color")
            || ["auto", "always", "never"].iter().any(|when| word == when)
    };
    let command_place = 1 + arguments.iter().skip(1).take_while(|word| is_color(word)).count();
    let command = arguments
        .get(command_place)
        .filter(|name| *name == "check" || *name == "validate")?
        .clone();
    let place = arguments
        .iter()
        .position(|word| word == "--protocol" || shown(word).starts_with("--protocol="))?;
    let protocol = match shown(&arguments[place]).split_once('=') {
        Some((_, protocol)) => protocol.to_owned(),
        None if place + 1 < arguments.len() => shown(arguments.remove(place + 1)),
        None => return None,
    };
    arguments.remove(place);
    arguments.insert(command_place + 1, format!("--protocol={protocol}").into());
    let wants_help = arguments.iter().any(|word| word == "--help");
    if command == "validate" && protocol == "icpc" && !wants_help {
        arguments.insert(command_place + 2, "--".into());
    }
    Some(protocol)
}

/// What to do about the mistakes that new users make most.
fn tip(kind: ErrorKind, arguments: &[String]) -> Option<String> {
    let first = arguments.get(1)?;
    if kind == ErrorKind::UnknownArgument && first == "stress" {
        return Some("a command goes after --exec: ignatius stress --exec python3 sol.py".into());
    }
    if kind != ErrorKind::InvalidSubcommand {
        return None;
    }
    if Language::of(Path::new(first)).is_some() {
        Some(format!("to build and judge a source: ignatius grade {}", pasteable(first)))
    } else if Path::new(first).exists() {
        Some("`ignatius solve FILE` prints answers; `ignatius run FOLDER` writes them".into())
    } else {
        None
    }
}
