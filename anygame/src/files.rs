//! Reading text as editors save it, and writing it without risk to what was there.

mod output;

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, mem::decode_latin1};
pub use output::Output;
use tempfile::NamedTempFile;

/// A longer chain of symbolic links is taken for a loop.
const MAX_LINKS: usize = 40;

/// Reads a text file in UTF-8, UTF-16 (with its byte-order mark) or Latin-1.
///
/// # Errors
/// If it cannot be read, or is over `max_bytes`. The message names the file.
pub fn read_text(path: &Path, max_bytes: u64) -> io::Result<String> {
    read_bytes(path, max_bytes).map(|bytes| decode(&bytes))
}

pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() > max_bytes
            || file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes
        {
            return Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                max_bytes >> 20
            )));
        }
        Ok(bytes)
    };
    read().map_err(|error| naming("read", path, &error))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    match encoding.decode_without_bom_handling(&bytes[mark..]) {
        (_, true) if encoding == UTF_8 => decode_latin1(&bytes[mark..]).into(),
        (text, _) => text.into(),
    }
}

/// Replaces a file in one step: after a crash it holds either the old text or the new. A symbolic
/// link and the file's permissions are kept. [`Output`] also checks what is being replaced.
///
/// # Errors
/// If it cannot be written. The message names the file.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    replace(path, text.as_bytes()).map_err(|error| naming("write", path, &error))
}

/// As [`write_atomically`], for contents that `fill` writes piece by piece.
///
/// # Errors
/// If `fill` fails, or the file cannot be written.
pub fn write_atomically_with(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let write = || {
        let mut scratch = scratch_for(path)?;
        fill(&mut scratch)?;
        publish(scratch, path)
    };
    write().map_err(|error| naming("write", path, &error))
}

/// Whether `path` is a device, a pipe or a folder, which cannot be replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file())
}

/// Where slow contents gather. It has no name, so a run that is killed leaves nothing behind.
fn scratch_for(path: &Path) -> io::Result<File> {
    match is_special(path) {
        true => File::options().write(true).open(path),
        false => tempfile::tempfile_in(folder_of(&behind_links(path)?)),
    }
}

fn publish(mut scratch: File, path: &Path) -> io::Result<()> {
    if is_special(path) {
        return Ok(());
    }
    scratch.rewind()?;
    replace(path, scratch)
}

fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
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
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(target), |draft| File::create_new(draft))
}

/// The file that `path` stands for, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut chain = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS);
    chain.find(|step| !step.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn naming(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}
