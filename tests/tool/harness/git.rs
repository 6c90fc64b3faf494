//! A corpus in git, with two sound branches.

use super::{Scratch, corridor, corridor_answer, finish};
use std::process::Command;

pub const BRANCHES: [&str; 2] = ["first", "second"];

impl Scratch {
    #[track_caller]
    pub fn git(&self, arguments: &str) {
        finish(&mut self.git_command(arguments), 0);
    }

    pub fn git_command(&self, arguments: &str) -> Command {
        let mut git = self.program("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
        git.args(["-c", "core.autocrlf=false"]).args(arguments.split_whitespace());
        git
    }

    /// The branches differ in most of the inputs in `cases/git`, and each has some of its own.
    pub fn add_branches(&self, inputs: usize) {
        self.git("init --quiet");
        self.write(".gitignore", "*.out\n*.new\n");
        for (shift, branch) in BRANCHES.iter().enumerate() {
            self.git(&format!("switch --quiet --create {branch}"));
            for number in shift..inputs + shift {
                let seconds = 1 + number + shift * (number % 4);
                self.write(format!("cases/git/{number}.in"), corridor(seconds));
                if number % 3 == 1 {
                    self.write(format!("cases/git/{number}.ans"), corridor_answer(seconds));
                }
            }
            if shift > 0 {
                self.remove("cases/git/0.in");
            }
            self.run("accept cases/git", 0);
            self.run("prune cases/git", 0);
            self.git("add --all cases/git snapshots/git");
            self.git(&format!("commit --quiet --message {branch}"));
        }
    }
}
