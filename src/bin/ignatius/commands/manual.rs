//! `completions` and `man`, both made from the definition of the command line.

use crate::cli::Cli;
use crate::outcome::Exit;
use crate::report::console;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(shell: Shell) -> Result<Exit> {
    // Into memory, as the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    console::result(&String::from_utf8(script)?)?;
    Ok(Exit::Success)
}

/// One page with a section for each command, as no pages of their own are installed.
pub fn page() -> Result<Exit> {
    let mut cli = Cli::command().disable_help_subcommand(true).term_width(72);
    cli.build();
    let (man, mut page) = (Man::new(cli.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    let mut page = String::from_utf8(page)?;
    for command in std::iter::once(&cli).chain(cli.get_subcommands()) {
        let title = if command.has_subcommands() { "description" } else { command.get_name() };
        let help = command.clone().render_help().to_string();
        let mut section = clap_mangen::roff::Roff::new();
        section.control("SH", [title.to_uppercase().as_str()]).control("nf", []);
        for line in help.lines() {
            section.text([clap_mangen::roff::roman(line)]);
        }
        page += &section.control("fi", []).to_roff();
    }
    console::result(&page)?;
    Ok(Exit::Success)
}
