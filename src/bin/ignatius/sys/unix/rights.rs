//! Who owns the files and folders that we make, and who may use them.

use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// Gives the `new` file or folder the owner, the group and the rights of `model`, as far as we may.
pub fn copy_rights(model: &Path, new: &Path) {
    let Ok(rights) = model.metadata() else { return };
    let Some(handle) = open_unfollowed(new) else { return };
    // Only root may give a file away, and only a member may give it to a group.
    let _ = fchown(&handle, Some(rights.uid()), None);
    let has_group = fchown(&handle, None, Some(rights.gid())).is_ok();
    let has_list = copy_access_list(model, &handle).is_ok();
    let mut mode = rights.mode();
    if !has_group || !has_list {
        // The bits of the group were meant for others, so ours gets no more than everybody has.
        mode &= !0o070 | (mode << 3);
    }
    let _ = handle.set_permissions(Permissions::from_mode(mode));
}

/// Root must not hand over whatever a link in place of the file leads to.
fn open_unfollowed(path: &Path) -> Option<File> {
    let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    rustix::fs::open(path, flags, Mode::empty()).ok().map(File::from)
}

/// Where a file has an ACL, the bits of its group are only the most that the list gives anybody.
#[cfg(target_os = "linux")]
fn copy_access_list(model: &Path, new: &File) -> io::Result<()> {
    const NAME: &str = "system.posix_acl_access";
    const LONGEST_ATTRIBUTE: usize = 64 << 10;
    let mut list = Vec::with_capacity(LONGEST_ATTRIBUTE);
    match rustix::fs::getxattr(model, NAME, rustix::buffer::spare_capacity(&mut list)) {
        Ok(_) => Ok(rustix::fs::fsetxattr(new, NAME, &list, rustix::fs::XattrFlags::empty())?),
        Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// On macOS, an ACL does not change the meaning of the mode.
#[cfg(not(target_os = "linux"))]
fn copy_access_list(_model: &Path, _new: &File) -> io::Result<()> {
    Ok(())
}

/// Closes `folder` to all but its owner. Root gives a folder of its own to the owner of `around`,
/// as `sudo` may have kept that user's home.
pub fn make_private(folder: &Path, around: &Path) {
    let Some(handle) = open_unfollowed(folder) else { return };
    // These fail for another user's folder, and then so does our write in it.
    let _ = handle.set_permissions(Permissions::from_mode(0o700));
    if handle.metadata().is_ok_and(|own| own.uid() == 0) {
        let _ = around.metadata().and_then(|around| fchown(&handle, Some(around.uid()), None));
    }
}
