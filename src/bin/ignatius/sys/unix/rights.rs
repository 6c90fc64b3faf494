//! Who owns the files and folders that we make, and who may use them.

use super::access_list::{ACCESS, AccessList, DEFAULT};
use rustix::fs::{Mode, OFlags};
use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// Opens a `new` folder to all who may use the folder `around` it. If that has a default ACL, the
/// system has given the rights already, and only the owner may be left out.
pub fn share_folder(around: &Path, new: &Path) {
    let Ok(model) = around.metadata() else { return };
    let Some(handle) = open_unfollowed(new) else { return };
    let Ok(Some(_)) = AccessList::read(around, DEFAULT) else {
        return copy_rights(around, &handle);
    };
    if hand_over(&handle, &model).has_owner {
        return;
    }
    for attribute in [ACCESS, DEFAULT] {
        let Ok(Some(inherited)) = AccessList::read(new, attribute) else { continue };
        let mut list = inherited.clone();
        list.keep_rights_of_owner(model.uid());
        // A needless write could cost the folder its set-group-ID bit.
        if list != inherited {
            // If this fails, the folder is as `mkdir` would have left it.
            let _ = list.write(&handle, attribute);
        }
    }
}

/// Gives the `new` file or folder the owner, the group and the rights of the one at `path`, as far
/// as we may. It does nothing if there is none.
pub fn copy_rights(path: &Path, new: &File) {
    let Ok(model) = path.metadata() else { return };
    let owners = hand_over(new, &model);
    let mut mode = model.mode();
    if !copy_access_list(path, &model, new, owners).unwrap_or(false) {
        // The bits of the group were meant for others, so ours gets no more than everybody has.
        mode &= !0o070 | (mode << 3);
    }
    let _ = new.set_permissions(Permissions::from_mode(mode));
}

/// Which owners of its model a new file has got.
#[derive(Clone, Copy)]
struct Owners {
    has_owner: bool,
    has_group: bool,
}

/// Only root may give a file away, and only a member may give it to a group.
fn hand_over(new: &File, model: &Metadata) -> Owners {
    let has_owner = fchown(new, Some(model.uid()), None).is_ok();
    let has_group = fchown(new, None, Some(model.gid())).is_ok();
    Owners { has_owner, has_group }
}

/// Says whether the bits of the group now mean for `new` what they mean for its model.
fn copy_access_list(path: &Path, model: &Metadata, new: &File, owners: Owners) -> io::Result<bool> {
    let Some(mut list) = AccessList::read(path, ACCESS)? else {
        AccessList::remove(new)?;
        return Ok(owners.has_group);
    };
    if !owners.has_owner {
        list.keep_rights_of_owner(model.uid());
    }
    if !owners.has_group {
        list.keep_rights_of_group(model.gid());
    }
    list.write(new, ACCESS)?;
    Ok(true)
}

/// Root must not hand over whatever a link in place of the file leads to.
fn open_unfollowed(path: &Path) -> Option<File> {
    let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    rustix::fs::open(path, flags, Mode::empty()).ok().map(File::from)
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
