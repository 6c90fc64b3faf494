//! The ACLs of Linux, which give rights to users and groups by number.
//!
//! Where a file has one, the bits of its group are only the most that the list gives anybody. The
//! ACLs of macOS do not change the meaning of the mode, so we leave those to the system.

use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
use rustix::io::Errno;
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

/// The attribute that says who may use a file or a folder.
pub const ACCESS: &str = "system.posix_acl_access";

/// The attribute that says what the new files and folders in a folder get.
pub const DEFAULT: &str = "system.posix_acl_default";

/// An attribute holds this, and then eight bytes for each entry.
const VERSION: [u8; 4] = 2_u32.to_le_bytes();

const NAMED_USER: u16 = 0x02;
const NAMED_GROUP: u16 = 0x08;
const OWNER: Holder = Holder { tag: 0x01, number: u32::MAX };
const OWNING_GROUP: Holder = Holder { tag: 0x04, number: u32::MAX };
const MASK: Holder = Holder { tag: 0x10, number: u32::MAX };
const OTHERS: Holder = Holder { tag: 0x20, number: u32::MAX };

/// Whom an entry is about. The kernel wants the entries in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Holder {
    tag: u16,
    number: u32,
}

/// The rights of each holder, as the three bits of a mode.
#[derive(Clone, PartialEq)]
pub struct AccessList(BTreeMap<Holder, u16>);

impl AccessList {
    /// Gives `None` if `path` has no such list.
    pub fn read(path: &Path, attribute: &str) -> io::Result<Option<Self>> {
        const LONGEST_ATTRIBUTE: usize = 64 << 10;
        if !cfg!(target_os = "linux") {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(LONGEST_ATTRIBUTE);
        match getxattr(path, attribute, rustix::buffer::spare_capacity(&mut bytes)) {
            Ok(_) => {}
            Err(Errno::NODATA | Errno::NOTSUP) => return Ok(None),
            Err(error) => return Err(error.into()),
        }
        let entries = bytes.strip_prefix(&VERSION).ok_or(io::ErrorKind::InvalidData)?;
        let mut list = BTreeMap::new();
        for entry in entries.chunks_exact(8) {
            let tag = u16::from_le_bytes([entry[0], entry[1]]);
            let rights = u16::from_le_bytes([entry[2], entry[3]]);
            let number = u32::from_le_bytes([entry[4], entry[5], entry[6], entry[7]]);
            list.insert(Holder { tag, number }, rights);
        }
        Ok(Some(Self(list)))
    }

    pub fn write(&self, file: &File, attribute: &str) -> io::Result<()> {
        let mut bytes = VERSION.to_vec();
        for (holder, rights) in &self.0 {
            bytes.extend(holder.tag.to_le_bytes());
            bytes.extend(rights.to_le_bytes());
            bytes.extend(holder.number.to_le_bytes());
        }
        Ok(fsetxattr(file, attribute, &bytes, XattrFlags::empty())?)
    }

    /// Takes away the list that a new file has inherited from its folder, if there is one.
    pub fn remove(file: &File) -> io::Result<()> {
        if !cfg!(target_os = "linux") {
            return Ok(());
        }
        match fremovexattr(file, ACCESS) {
            Ok(()) | Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Gives this user the rights of the owner, for a file that will have another owner.
    pub fn keep_rights_of_owner(&mut self, user: u32) {
        self.give(Holder { tag: NAMED_USER, number: user }, self.rights_of(OWNER));
    }

    /// Gives this group the rights of the owning group, for a file that will have another group.
    /// That one gets no more than everybody has.
    pub fn keep_rights_of_group(&mut self, group: u32) {
        let rights = self.rights_of(OWNING_GROUP);
        self.give(Holder { tag: NAMED_GROUP, number: group }, rights);
        self.0.insert(OWNING_GROUP, rights & self.rights_of(OTHERS));
    }

    fn rights_of(&self, holder: Holder) -> u16 {
        self.0.get(&holder).copied().unwrap_or(0)
    }

    fn give(&mut self, holder: Holder, rights: u16) {
        // A list with no mask is only a mode, and can name nobody.
        if self.0.contains_key(&MASK) {
            *self.0.entry(holder).or_default() |= rights;
        }
    }
}
