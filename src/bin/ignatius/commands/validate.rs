//! `validate`: whether an input is exactly what HDU promises.

use super::check::{ICPC_ACCEPTED, ICPC_REJECTED};
use super::files::{name_of, open};
use crate::disk::unreadable;
use crate::outcome::Exit;
use crate::quote::shown;
use crate::report::console;
use crate::strict::{Stop, count_mazes};
use anyhow::{Context, Result};
use ignatius::counted;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The mazes; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// For icpc: flags, which are ignored
    #[arg(requires = "protocol")]
    flags: Vec<OsString>,
    /// Serve as the input validator of another judge
    #[arg(long)]
    protocol: Option<Protocol>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Protocol {
    /// Exit 42 valid, 43 not
    Icpc,
}

/// Returns the exit code, which is the protocol's.
pub fn main(args: &Args) -> Result<u8> {
    let is_icpc = args.protocol == Some(Protocol::Icpc);
    // An ICPC judge gives the input on stdin, so its first argument is one of its flags.
    let file = if is_icpc && !args.file.is_file() { Path::new("-") } else { &args.file };
    let name = name_of(file);
    match count_mazes(open(file)?) {
        Ok(mazes) => {
            console::verdict(&format!("valid: {}\n", counted(mazes, "maze")))?;
            Ok(if is_icpc { ICPC_ACCEPTED } else { Exit::Success as u8 })
        }
        Err(Stop::Departure(departure)) => {
            console::verdict(&format!("invalid: {}:{departure}\n", shown(name)))?;
            Ok(if is_icpc { ICPC_REJECTED } else { Exit::Failure as u8 })
        }
        Err(Stop::Io(error)) => Err(error).with_context(|| unreadable(name)),
    }
}
