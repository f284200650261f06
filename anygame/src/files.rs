//! Reading text as editors save it, and writing it without risk to what was there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Reads a text file in UTF-8, UTF-16 (with its byte-order mark) or Latin-1.
///
/// # Errors
/// If it cannot be read, or is over `max_bytes`. The message names the file.
pub fn read_text(path: &Path, max_bytes: u64) -> io::Result<String> {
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
        Ok(decode(bytes))
    };
    read().map_err(|error| naming("read", path, &error))
}

fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&body.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes.as_slice() {
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, body @ ..] | body => match str::from_utf8(body) {
            Ok(text) => text.into(),
            Err(_) => body.iter().copied().map(char::from).collect(),
        },
    }
}

/// Replaces a file in one step: after a crash it holds either the old text or the new.
///
/// # Errors
/// If it cannot be written. The message names the file.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    write_atomically_with(path, |file| file.write_all(text.as_bytes()))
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
        // Follow a link, so that the file behind it is replaced and the link is kept.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fill(&mut File::options().write(true).open(&target)?);
        }
        let mut draft = target.clone().into_os_string();
        draft.push(format!(".{}.tmp", std::process::id()));
        let mut file = File::create_new(&draft)?;
        let finished = existing
            .map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))
            .and_then(|()| fill(&mut file))
            .and_then(|()| file.sync_all())
            .and_then(|()| fs::rename(&draft, &target));
        finished.inspect_err(|_| _ = fs::remove_file(&draft))
    };
    write().map_err(|error| naming("write", path, &error))
}

fn naming(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}
