//! The first page of help, which lists the commands by their job. clap can only list them flat.

use super::commands::Cli;
use clap::CommandFactory;

struct Group {
    title: &'static str,
    commands: &'static [&'static str],
}

const GROUPS: [Group; 4] = [
    Group {
        title: "Answer a folder of mazes",
        commands: &["watch", "run", "verify", "review", "accept", "prune", "init"],
    },
    Group { title: "Judge a solution", commands: &["grade", "stress", "check"] },
    Group { title: "Work with mazes", commands: &["solve", "show", "gen", "validate", "coverage"] },
    Group { title: "Set up a shell", commands: &["completions", "man"] },
];

/// The whole command line, for parsing, for completions and for the manual page.
pub fn definition() -> clap::Command {
    let cli = Cli::command();
    let header = *cli.get_styles().get_header();
    let literal = *cli.get_styles().get_literal();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for group in GROUPS {
        template += &format!("\n{header}{}:{header:#}\n", group.title);
        for command in group.commands.iter().filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            template += &format!("  {literal}{:<12}{literal:#} {about}\n", command.get_name());
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    cli.help_template(template)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_a_group() {
        let cli = Cli::command();
        let defined: Vec<_> = cli.get_subcommands().map(clap::Command::get_name).collect();
        assert_eq!(GROUPS.map(|group| group.commands).concat(), defined);
    }
}
