//! The system's events about one tree of folders, boiled down to the few changes that matter.

use super::message::{Change, Message};
use crate::corpus::layout::is_passed_over;
use crate::disk::{Stamp, is_absent, or_here};
use crate::quote::shown;
use crate::sys;
use file_id::FileId;
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher};
use notify::{RecursiveMode, Watcher, WatcherKind};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

/// Only inotify reports that a file was closed. It also needs a watch for each folder, of which
/// the system has a limited number, so we add those ourselves and leave hidden folders out.
pub fn is_inotify() -> bool {
    RecommendedWatcher::kind() == WatcherKind::Inotify
}

/// A watch on a tree of folders, which need not exist yet.
pub struct Watch {
    top: PathBuf,
    active: Option<Active>,
}

struct Active {
    watcher: RecommendedWatcher,
    identity: FileId,
    /// The path of the top folder with no links in it, as events give it.
    real_top: PathBuf,
    /// The folders below the top that have a watch of their own, by their real paths.
    covered: BTreeSet<PathBuf>,
}

impl Watch {
    pub fn start(top: &Path, messages: &Sender<Message>) -> notify::Result<Self> {
        Ok(Self { top: top.to_owned(), active: Active::start(top, messages)? })
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    /// Whether its top folder has appeared, gone or been replaced.
    pub fn is_stale(&self) -> bool {
        identity(&self.top) != self.active.as_ref().map(|active| active.identity)
    }

    /// Makes sure that `folder` gives events, if it is in this tree and can be read.
    pub fn cover(&mut self, folder: &Path) -> notify::Result<()> {
        let Some((active, real)) = self.locate(folder) else { return Ok(()) };
        match active.watcher.watch(&real, RecursiveMode::NonRecursive) {
            Ok(()) => drop(active.covered.insert(real)),
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => return Err(error),
            // The folder is gone or cannot be read. An event or a scan will bring it back.
            Err(_) => {}
        }
        Ok(())
    }

    /// Drops the watches in a folder that is gone. If it was moved, they would give wrong paths.
    pub fn uncover(&mut self, folder: &Path) {
        let Some((active, real)) = self.locate(folder) else { return };
        let from_folder = active.covered.range(real.clone()..);
        let tree: Vec<_> =
            from_folder.take_while(|path| path.starts_with(&real)).cloned().collect();
        for path in tree {
            // This fails if the watch has already ended by itself.
            let _ = active.watcher.unwatch(&path);
            active.covered.remove(&path);
        }
    }

    /// The real path of a folder that needs a watch of its own.
    fn locate(&mut self, folder: &Path) -> Option<(&mut Active, PathBuf)> {
        let active = self.active.as_mut().filter(|_| is_inotify())?;
        let below = folder.strip_prefix(&self.top).ok().filter(|it| !it.as_os_str().is_empty())?;
        let real = active.real_top.join(below);
        Some((active, real))
    }
}

impl Active {
    fn start(top: &Path, messages: &Sender<Message>) -> notify::Result<Option<Self>> {
        let Some(identity) = identity(top) else { return Ok(None) };
        let Ok(real_top) = or_here(top).canonicalize() else { return Ok(None) };
        let translator = Translator { top: top.to_owned(), real_top: real_top.clone() };
        let messages = messages.clone();
        let forward = move |event| {
            if let Some(message) = translator.translate(event) {
                // If nobody receives, the daemon is stopping.
                let _ = messages.send(message);
            }
        };
        // With the default mask, our own reading of an input would be an event.
        let mask = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = Config::default().with_event_kinds(mask).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(forward, config)?;
        let mode =
            if is_inotify() { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        match watcher.watch(&real_top, mode) {
            Ok(()) => Ok(Some(Self { watcher, identity, real_top, covered: BTreeSet::new() })),
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn identity(folder: &Path) -> Option<FileId> {
    Stamp::of(or_here(folder)).filter(|stamp| !stamp.is_file()).map(Stamp::identity)
}

/// The warning about a watch that failed.
pub fn explain(error: &notify::Error) -> String {
    let cause = match &error.kind {
        ErrorKind::MaxFilesWatch => {
            "the system's watches ran out (raise the sysctl fs.inotify.max_user_watches)".to_owned()
        }
        ErrorKind::Io(cause) if sys::files::is_out_of_handles(cause) => {
            format!("{cause} (raise the sysctl fs.inotify.max_user_instances)")
        }
        ErrorKind::Io(cause) => cause.to_string(),
        other => shown(format!("{other:?}")),
    };
    format!("falling back to polling: {cause}")
}

/// Turns events, which have real paths, into messages with paths as the user gave them.
struct Translator {
    top: PathBuf,
    real_top: PathBuf,
}

impl Translator {
    fn translate(&self, event: notify::Result<Event>) -> Option<Message> {
        let event = match event {
            Ok(event) if event.need_rescan() => return Some(Message::EventsLost),
            Ok(event) => event,
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
                return Some(Message::WatchFailed(error));
            }
            // Any other error concerns one folder, which the scans still cover.
            Err(_) => return None,
        };
        let path = event.paths.first()?;
        let below = path.strip_prefix(&self.real_top).ok()?;
        if below.iter().any(is_passed_over) {
            return None;
        }
        let change = change_of(event.kind, path)?;
        if below.as_os_str().is_empty() {
            return (change == Change::Removed).then_some(Message::EventsLost);
        }
        Some(Message::Changed(self.top.join(below), change))
    }
}

fn change_of(kind: EventKind, path: &Path) -> Option<Change> {
    Some(match kind {
        EventKind::Create(_) => Change::Created,
        EventKind::Access(AccessKind::Close(AccessMode::Write)) => Change::Closed,
        EventKind::Access(_) => return None,
        EventKind::Remove(_) => Change::Removed,
        EventKind::Modify(ModifyKind::Metadata(_)) => Change::Touched,
        EventKind::Modify(ModifyKind::Name(mode)) => match mode {
            RenameMode::From => Change::Removed,
            RenameMode::To => Change::MovedIn,
            // Each of the two names has had an event of its own.
            RenameMode::Both => return None,
            // macOS gives the same event for the old name and for the new one.
            _ if is_absent(path) => Change::Removed,
            _ => Change::MovedIn,
        },
        _ => Change::Written,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_with_no_direction_is_told_by_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let rename = EventKind::Modify(ModifyKind::Name(RenameMode::Any));
        assert_eq!(change_of(rename, folder.path()), Some(Change::MovedIn));
        assert_eq!(change_of(rename, &folder.path().join("trashed")), Some(Change::Removed));
    }
}
