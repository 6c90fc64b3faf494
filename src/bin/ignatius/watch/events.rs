//! The system's events about one tree of folders, boiled down to the few changes that matter.

use crate::console::shown;
use crate::corpus::layout::{IGNORE_FILE, is_passed_over};
use crate::disk::{Stamp, is_absent};
use crate::sys;
use file_id::FileId;
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher};
use notify::{RecursiveMode, Watcher, WatcherKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What happened to a file or a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Created,
    /// It was written to, and may still be open.
    Written,
    /// It was closed after writing.
    Closed,
    MovedIn,
    /// Only its times or permissions changed.
    Touched,
    Removed,
}

/// What the system's watcher has told us.
pub enum WatchEvent {
    Changed(PathBuf, Change),
    /// The system's queue of events overflowed, a watch met an error, or its folder went away.
    EventsLost,
    WatchFailed(notify::Error),
}

/// Takes an event to the daemon's thread, from any other.
pub type Forward = Arc<dyn Fn(WatchEvent) + Send + Sync>;

/// Only inotify reports that a file was closed. It also needs a watch for each folder, of which
/// the system has a limited number, so we add those ourselves and leave hidden folders out.
pub fn is_inotify() -> bool {
    RecommendedWatcher::kind() == WatcherKind::Inotify
}

/// A watch on a tree of folders, which need not exist yet.
pub struct Watch {
    pub top: PathBuf,
    active: Option<Active>,
}

struct Active {
    watcher: RecommendedWatcher,
    identity: FileId,
    /// The path of the top folder with no links in it, as events give it.
    real_top: PathBuf,
}

impl Watch {
    pub fn start(top: &Path, forward: &Forward) -> notify::Result<Self> {
        Ok(Self { top: top.to_owned(), active: Active::start(top, forward)? })
    }

    /// Whether its top folder has appeared, gone or been replaced, or has moved with one above it.
    pub fn is_stale(&self) -> bool {
        let Some(active) = &self.active else { return identity(&self.top).is_some() };
        let has_moved = self.top.canonicalize().is_ok_and(|now| now != active.real_top);
        has_moved || identity(&self.top) != Some(active.identity)
    }

    /// Makes sure that `folder` gives events, if it is in this tree and can be read.
    pub fn cover(&mut self, folder: &Path) -> notify::Result<()> {
        let Some((active, real)) = self.locate(folder) else { return Ok(()) };
        match active.watcher.watch(&real, RecursiveMode::NonRecursive) {
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => Err(error),
            // If the folder is gone or cannot be read, an event or a scan will bring it back.
            _ => Ok(()),
        }
    }

    /// Drops the watch on a folder that is gone. If it was moved, it would give wrong paths.
    pub fn uncover(&mut self, folder: &Path) {
        if let Some((active, real)) = self.locate(folder) {
            // This fails if the watch has already ended by itself.
            let _ = active.watcher.unwatch(&real);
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
    fn start(top: &Path, forward: &Forward) -> notify::Result<Option<Self>> {
        let Some(identity) = identity(top) else { return Ok(None) };
        let Ok(real_top) = top.canonicalize() else { return Ok(None) };
        let translator = Translator { top: top.to_owned(), real_top: real_top.clone() };
        let forward = Arc::clone(forward);
        let handler = move |event| {
            if let Some(event) = translator.translate(event) {
                forward(event);
            }
        };
        // With the default mask, our own reading of an input would be an event.
        let mask = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = Config::default().with_event_kinds(mask).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(handler, config)?;
        let mode =
            if is_inotify() { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        match watcher.watch(&real_top, mode) {
            Ok(()) => Ok(Some(Self { watcher, identity, real_top })),
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn identity(folder: &Path) -> Option<FileId> {
    Stamp::of(folder).filter(|stamp| !stamp.is_file).map(|stamp| stamp.identity)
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

/// Turns the system's events, which have real paths, into ours, whose paths lead through the links
/// that the user gave.
struct Translator {
    top: PathBuf,
    real_top: PathBuf,
}

impl Translator {
    fn translate(&self, event: notify::Result<Event>) -> Option<WatchEvent> {
        let event = match event {
            Ok(event) if event.need_rescan() => return Some(WatchEvent::EventsLost),
            Ok(event) => event,
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => {
                return Some(WatchEvent::WatchFailed(error));
            }
            // On Windows, the whole watch ends after any error.
            Err(_) => return Some(WatchEvent::EventsLost),
        };
        let path = event.paths.first()?;
        let below = path.strip_prefix(&self.real_top).ok()?;
        if below.iter().any(|name| is_passed_over(name) && name != IGNORE_FILE) {
            return None;
        }
        let change = change_of(event.kind, path)?;
        if below.as_os_str().is_empty() {
            return (change == Change::Removed).then_some(WatchEvent::EventsLost);
        }
        Some(WatchEvent::Changed(self.top.join(below), change))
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
            RenameMode::To => Change::MovedIn,
            // Each of the two names has had an event of its own.
            RenameMode::Both => return None,
            // macOS gives the same event for both names, and an exchange leaves a file under both.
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
    fn any_error_calls_for_a_new_watch() {
        let translator = Translator { top: "cases".into(), real_top: "cases".into() };
        let event = translator.translate(Err(notify::Error::generic("access is denied")));
        assert!(matches!(event, Some(WatchEvent::EventsLost)));
    }

    #[test]
    fn a_rename_with_no_direction_is_told_by_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let rename = EventKind::Modify(ModifyKind::Name(RenameMode::Any));
        assert_eq!(change_of(rename, folder.path()), Some(Change::MovedIn));
        assert_eq!(change_of(rename, &folder.path().join("trashed")), Some(Change::Removed));
    }
}
