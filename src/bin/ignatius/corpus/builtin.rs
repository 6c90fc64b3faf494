//! The inputs and expected answers of this repository's `cases`, embedded by `src/build.rs`.

use std::path::PathBuf;

pub struct BuiltinFile {
    /// Its path in `cases`, with `/` between the parts.
    name: &'static str,
    pub bytes: &'static [u8],
}

impl BuiltinFile {
    /// Its path in `cases`.
    pub fn path(&self) -> PathBuf {
        self.name.split('/').collect()
    }
}

pub static FILES: &[BuiltinFile] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

pub fn inputs() -> impl Iterator<Item = &'static BuiltinFile> {
    FILES.iter().filter(|file| file.name.ends_with(".in"))
}
