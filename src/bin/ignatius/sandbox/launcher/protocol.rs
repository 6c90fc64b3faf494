//! What we tell a launcher, and what it answers.
//!
//! Its standard input gets one line of JSON with the request, and later single bytes that pause and
//! resume the program. It prints its answer as JSON when the program has ended.

use crate::sandbox::limits::Limits;
use crate::sys::{Access, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;

/// The hidden first argument that makes `ignatius` a launcher.
pub const LAUNCHER_COMMAND: &str = "__launcher";

pub const PAUSE: u8 = b'p';
pub const RESUME: u8 = b'r';

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub program: Program,
    pub limits: Limits,
    /// This is `None` for a compiler.
    pub check: Option<OutputCheck>,
}

/// Paths are `OsString` here, because JSON cannot hold every `PathBuf`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub surroundings: Surroundings,
    /// This is `None` if it is not confined.
    pub access: Option<Access>,
}

/// The folder and the variables that a program starts with.
#[derive(Clone, Serialize, Deserialize)]
pub enum Surroundings {
    /// It is the user's own command, and gets all that their shell would give it.
    Inherited,
    /// It runs in this scratch folder, with a fixed environment.
    Scratch(OsString),
    /// It runs in `folder` with the user's variables, which a version manager needs. Its temporary
    /// files go to `scratch`.
    Query { folder: OsString, scratch: OsString },
}

/// What the launcher needs to check a solution's output.
#[derive(Serialize, Deserialize)]
pub struct OutputCheck {
    /// The file of mazes that the program reads, and that its output is checked against.
    pub input: OsString,
    pub output_limit: OutputLimit,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OutputLimit {
    pub bytes: u64,
    pub lines: u64,
}

pub type Launched = Result<Run, StartError>;

#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}")]
pub struct StartError {
    pub cause: String,
    pub is_not_found: bool,
    pub is_denied: bool,
    pub is_being_written: bool,
}

/// All that the launcher has seen of one run of a program.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub output: Output,
    /// The start and the end of its standard error.
    pub stderr: String,
}

impl Run {
    pub fn has_succeeded(&self) -> bool {
        self.ending == Ending::Success
    }
}

#[derive(Serialize, Deserialize)]
pub struct Output {
    /// The start of the output. It is empty if the output was checked and found right.
    pub text: String,
    pub fault: Option<OutputFault>,
    pub has_trailing_space: bool,
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// It crashed, or its exit code was not 0.
    Failure {
        description: String,
        has_exit_code: bool,
    },
    WallTimeLimit,
    CpuTimeLimit,
    MemoryLimit,
    OutputLimit,
    ProcessLimit,
}

/// The first fault in a program's output.
#[derive(Clone, Serialize, Deserialize)]
pub struct OutputFault {
    pub maze: usize,
    pub line: usize,
    pub message: String,
    pub kind: OutputFaultKind,
    /// For a fault of wording or numbering: the line, of which `caret` characters are right.
    pub excerpt: Option<String>,
    pub caret: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputFaultKind {
    /// There was no output at all.
    Empty,
    EndsTooSoon,
    Wording,
    Numbering,
    Route,
}
