//! `completions` and `man`, both made from the definition of the command line.

use crate::console::{self, Exit};
use anyhow::Result;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

pub fn completions(mut cli: clap::Command, shell: Shell) -> Result<Exit> {
    // The script goes into memory first, because its generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, env!("CARGO_BIN_NAME"), &mut script);
    console::print_or_stop(&String::from_utf8(script)?)?;
    Ok(Exit::Success)
}

/// One page with a section for each command, because no pages of their own are installed.
pub fn page(cli: clap::Command) -> Result<Exit> {
    let mut cli = cli.disable_help_subcommand(true).term_width(72);
    cli.build();
    let man = Man::new(cli.clone());
    let mut opening = Vec::new();
    man.render_title(&mut opening)?;
    man.render_name_section(&mut opening)?;
    man.render_synopsis_section(&mut opening)?;
    let mut page = String::from_utf8(opening)? + &section("description", &cli);
    for command in cli.get_subcommands() {
        page += &section(command.get_name(), command);
    }
    console::print_or_stop(&page)?;
    Ok(Exit::Success)
}

/// A command's help, with its lines kept as they are.
fn section(title: &str, command: &clap::Command) -> String {
    let mut section = Roff::new();
    section.control("SH", [title.to_uppercase().as_str()]).control("nf", []);
    for line in command.clone().render_help().to_string().lines() {
        section.text([roman(line)]);
    }
    section.control("fi", []).to_roff()
}
