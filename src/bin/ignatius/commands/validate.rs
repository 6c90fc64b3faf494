//! `validate`: whether an input is exactly what HDU promises.

use super::check::{ICPC_ACCEPTED, ICPC_REJECTED};
use crate::console::Exit;
use crate::corpus::layout::Role;
use crate::corpus::validation::validate_all;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Files of mazes, or folders of them; - is standard input. For icpc, other words are flags,
    /// which are ignored
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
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
pub fn main(args: &Args) -> u8 {
    let is_icpc = args.protocol == Some(Protocol::Icpc);
    let paths = if is_icpc { without_flags(&args.paths) } else { args.paths.clone() };
    match validate_all(&paths) {
        Exit::Success if is_icpc => ICPC_ACCEPTED,
        Exit::Failure if is_icpc => ICPC_REJECTED,
        exit => exit as u8,
    }
}

/// An ICPC judge gives the input on stdin, and only flags as arguments. A person gives files.
fn without_flags(words: &[PathBuf]) -> Vec<PathBuf> {
    let begins_with_a_path = words[0].exists();
    let is_path = |word: &&PathBuf| {
        let is_flag = word.as_os_str().as_encoded_bytes().starts_with(b"-");
        (Role::of(word) == Role::Input && !is_flag) || (begins_with_a_path && word.exists())
    };
    let paths: Vec<_> = words.iter().filter(is_path).cloned().collect();
    if paths.is_empty() { vec!["-".into()] } else { paths }
}
