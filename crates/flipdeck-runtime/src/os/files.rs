//! Files that are replaced whole: whatever happens, a reader finds either the old content or the new.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// As many as Linux follows. It also ends a loop of links.
const MAX_LINKS: usize = 40;
/// Opening starts again when the file was made or replaced meanwhile, which seldom happens twice.
const MAX_ATTEMPTS: usize = 10;

/// Replaces or creates a file atomically. A symbolic link to it, its mode and its group are kept.
pub fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = follow_links(path)?;
    draft(&path, content)?.persist(path)?;
    Ok(())
}

/// A file that one user at a time may read and replace.
///
/// The lock is on the file itself, so it ends with the process however that ends, and nothing is left to clean up.
/// Each replacement is locked before it takes the name, which is thus never free.
pub struct LockedFile {
    path: PathBuf,
    file: File,
}

impl LockedFile {
    /// Opens the file, which is first made with `initial` in it if it does not exist. `None` if it is in use.
    pub fn open(path: &Path, initial: &[u8]) -> io::Result<Option<Self>> {
        let path = follow_links(path)?;
        for _ in 0..MAX_ATTEMPTS {
            // NFS locks only a file that is open for writing. One that is read-only can still be replaced.
            let file = match File::options().read(true).write(true).open(&path).or_else(|_| File::open(&path))
            {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    create_unless_present(&path, initial)?;
                    continue;
                }
                file => file?,
            };
            if !lock(&file) {
                return Ok(None);
            }
            // Its last user may have replaced it between the opening and the locking.
            if Handle::from_file(file.try_clone()?)? == Handle::from_path(&path)? {
                return Ok(Some(Self { path, file }));
            }
        }
        Err(io::Error::other("no file stays under this name"))
    }

    /// The content that it had when it was opened.
    pub fn reader(&self) -> &File {
        &self.file
    }

    /// Replaces the content atomically, and keeps the lock.
    pub fn replace(&mut self, content: &[u8]) -> io::Result<()> {
        let (file, draft_path) = draft(&self.path, content)?.into_parts();
        lock(&file);
        // Unlike the draft's own `persist`, this replaces an open file on Windows too.
        fs::rename(&draft_path, &self.path)?;
        _ = draft_path.keep();
        self.file = file;
        Ok(())
    }
}

impl Drop for LockedFile {
    /// Closing is not enough: a child that was forked meanwhile shares the lock, and would keep it.
    fn drop(&mut self) {
        _ = self.file.unlock();
    }
}

/// False if someone else holds the lock. Some cluster file systems have no locks, and there work goes on without.
fn lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn create_unless_present(path: &Path, content: &[u8]) -> io::Result<()> {
    match draft(path, content)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

/// The path that is no link itself. Unlike [`fs::canonicalize`], this follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The next version of the file at an absolute `path`, on the disk beside it under another name.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("this is not a regular file"));
    }
    let folder = path.parent().unwrap_or(path);
    // A plain new file gets its mode from the umask, where a temporary one would be private.
    let draft =
        tempfile::Builder::new().prefix(".flipdeck-").make_in(folder, |path| File::create_new(path))?;
    let mut file = draft.as_file();
    if let Some(old) = old {
        // Either can be refused, to a user outside the group or on a file system without modes. The content matters more.
        #[cfg(unix)]
        let _ = std::os::unix::fs::fchown(file, None, Some(std::os::unix::fs::MetadataExt::gid(&old)));
        _ = file.set_permissions(old.permissions());
    }
    file.write_all(content)?;
    file.sync_all()?;
    Ok(draft)
}
