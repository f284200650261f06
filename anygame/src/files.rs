//! Reading text as editors save it, and writing it without risk to what was there.

mod output;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use bestreply_learn::replacing::{behind_links, folder_of, is_special, replace};
use encoding_rs::{Encoding, UTF_8, mem::decode_latin1};
pub use output::Output;

#[doc(hidden)]
pub const MAX_WEIGHTS_BYTES: u64 = 1 << 20;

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
/// ```
/// use bestreply_anygame::files::{read_text, write_atomically};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("openings.txt");
///
/// write_atomically(&path, "4 4\n")?;
/// assert_eq!(read_text(&path, 1024)?, "4 4\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

fn naming(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}
