//! The system's events about one folder, boiled down to the few changes that matter.

use super::Message;
use crate::corpus::{Stamp, is_passed_over, or_here};
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher};
use notify::{RecursiveMode, Watcher, WatcherKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Made or written to, and perhaps still open.
    Written,
    /// Closed after writing, or renamed in.
    Saved,
    /// Only its times or permissions changed.
    Touched,
    Removed,
}

pub fn has_close_events() -> bool {
    RecommendedWatcher::kind() == WatcherKind::Inotify
}

/// A watch on a folder, which need not exist yet.
pub struct Watch {
    pub folder: PathBuf,
    identity: Option<(u64, u64)>,
    watcher: Option<RecommendedWatcher>,
}

impl Watch {
    pub fn start(folder: &Path, messages: &Sender<Message>) -> notify::Result<Self> {
        let mut watch = Self { folder: folder.to_owned(), identity: None, watcher: None };
        let (Some(seen), Ok(real)) = (identity(folder), or_here(folder).canonicalize()) else {
            return Ok(watch);
        };
        let (messages, watched, folder) = (messages.clone(), real.clone(), folder.to_owned());
        let forward = move |event| {
            if let Some(message) = translate(event, &watched, &folder) {
                // The daemon is stopping if nobody receives.
                let _ = messages.send(message);
            }
        };
        // With the default mask, our own reading of an input would be an event.
        let mask = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = Config::default().with_event_kinds(mask).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(forward, config)?;
        match watcher.watch(&real, RecursiveMode::Recursive) {
            Ok(()) => (watch.identity, watch.watcher) = (Some(seen), Some(watcher)),
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => {}
            Err(error) => return Err(error),
        }
        Ok(watch)
    }

    /// Whether its folder has appeared, gone or been replaced.
    pub fn is_stale(&self) -> bool {
        identity(&self.folder) != self.identity
    }

    /// notify reports a new folder before it watches it, so a walk could end before the watch
    /// begins. Its thread answers a question only once it has caught up.
    pub fn catch_up(&self) {
        drop(self.watcher.as_ref().map(Watcher::watched_paths));
    }
}

fn identity(folder: &Path) -> Option<(u64, u64)> {
    Stamp::of(or_here(folder)).filter(|stamp| !stamp.is_file).map(|stamp| stamp.identity)
}

/// What to tell of a watch that failed.
pub fn explain(error: &notify::Error) -> String {
    let cause = match &error.kind {
        ErrorKind::MaxFilesWatch => {
            "the system's watches ran out (raise the sysctl fs.inotify.max_user_watches)".to_owned()
        }
        ErrorKind::Io(cause)
            if cause.raw_os_error() == Some(rustix::io::Errno::MFILE.raw_os_error()) =>
        {
            format!("{cause} (raise the sysctl fs.inotify.max_user_instances)")
        }
        ErrorKind::Io(cause) => cause.to_string(),
        other => crate::wording::shown(format!("{other:?}")),
    };
    format!("falling back to polling: {cause}")
}

fn translate(event: notify::Result<Event>, watched: &Path, folder: &Path) -> Option<Message> {
    let event = match event {
        Ok(event) if event.need_rescan() => return Some(Message::EventsLost),
        Ok(event) => event,
        // Any other error concerns one folder, which the scans still cover.
        Err(error) => {
            let is_limit = matches!(error.kind, ErrorKind::MaxFilesWatch);
            return is_limit.then_some(Message::WatchFailed(error));
        }
    };
    let change = match event.kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write))
        | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Change::Saved,
        EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => {
            Change::Removed
        }
        EventKind::Modify(ModifyKind::Metadata(_)) => Change::Touched,
        EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => {
            return None;
        }
        _ => Change::Written,
    };
    let below = event.paths.first()?.strip_prefix(watched).ok()?;
    if below.as_os_str().is_empty() {
        return (change == Change::Removed).then_some(Message::EventsLost);
    }
    (!below.iter().any(is_passed_over)).then(|| Message::Changed(folder.join(below), change))
}
