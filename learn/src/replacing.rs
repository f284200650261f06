//! Replacing a file in one step. Checkpoints and the commands' outputs share it.
#![allow(missing_docs)]

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A longer chain of symbolic links is taken for a loop.
const MAX_LINKS: usize = 40;

/// A kill leaves the old contents or the new. A symbolic link and the permissions are kept.
pub fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    if is_special(path) {
        return io::copy(&mut contents, &mut File::options().write(true).open(path)?).map(drop);
    }
    let target = behind_links(path)?;
    let mut draft = draft_beside(&target)?;
    if let Ok(existing) = fs::metadata(&target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Made as any new file is, since `tempfile` by itself would let only its owner read it.
pub fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(target), |draft| File::create_new(draft))
}

/// The file that `path` stands for, which need not exist yet.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut chain = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS);
    chain.find(|step| !step.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` is a device, a pipe or a folder, which cannot be replaced.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}
