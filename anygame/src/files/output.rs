//! The guard on a file that a command writes.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use bestreply_learn::replacing::{behind_links, draft_beside, folder_of, is_special, replace};
use same_file::is_same_file;

use super::{naming, publish, scratch_for};

/// A file to write, which replaces only an empty file or an earlier one of its own kind.
///
/// Unless it is [forced](Self::force), it also refuses one of the command's inputs, a read-only
/// file, and a file that a running match holds. It is written as by
/// [`write_atomically`](super::write_atomically). A device or a pipe is simply written to.
///
/// ```
/// use bestreply_anygame::files::Output;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("net");
///
/// let is_network = |path: &_| std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"NET"));
/// let output = Output::new(&path, "a network", is_network);
/// output.check()?; // Before the long work.
/// output.write(b"NET 1")?;
///
/// std::fs::write(&path, "a letter")?;
/// assert!(output.write(b"NET 2").is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub struct Output<'a> {
    path: PathBuf,
    kind: String,
    is_own_kind: Box<dyn Fn(&Path) -> bool + Send + Sync + 'a>,
    inputs: Vec<PathBuf>,
    force: bool,
}

impl<'a> Output<'a> {
    /// The output `path`. `is_own_kind` says whether a file that is already there may be replaced,
    /// and `kind` describes such a file for messages, as in "a weights file of awale".
    pub fn new(
        path: impl Into<PathBuf>,
        kind: impl Into<String>,
        is_own_kind: impl Fn(&Path) -> bool + Send + Sync + 'a,
    ) -> Self {
        let (path, kind, is_own_kind) = (path.into(), kind.into(), Box::new(is_own_kind));
        Self { path, kind, is_own_kind, inputs: Vec::new(), force: false }
    }

    /// Adds files that the command reads. They are recognised under any name or link.
    pub fn inputs(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(paths.into_iter().map(|path| path.as_ref().into()));
        self
    }

    /// Whether to replace whatever file is there, as `--force` asks.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Whether two outputs would write one file, which need not exist yet.
    pub fn is_same_as(&self, other: &Output<'_>) -> bool {
        let place = |path: &Path| {
            let target = behind_links(path).ok().filter(|_| !is_special(path))?;
            Some(fs::canonicalize(folder_of(&target)).ok()?.join(target.file_name()?))
        };
        place(&self.path).is_some_and(|own| Some(own) == place(&other.path))
    }

    /// Finds out, and changes nothing, whether the file may and can be written.
    ///
    /// # Errors
    /// If not. The message names the file and the reason.
    pub fn check(&self) -> io::Result<()> {
        let check = || {
            self.claim()?;
            if is_special(&self.path) {
                return Ok(());
            }
            draft_beside(&behind_links(&self.path)?).map(drop)
        };
        check().map_err(|error| self.named(&error))
    }

    /// Checks again, and replaces the file in one step.
    ///
    /// # Errors
    /// As [`check`](Self::check), or if writing fails. The file is then as it was.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let written = self.claim().and_then(|_lock| replace(&self.path, contents.as_ref()));
        written.map_err(|error| self.named(&error))
    }

    /// As [`write`](Self::write), for contents that `fill` writes piece by piece. It checks both
    /// before and after `fill`.
    ///
    /// # Errors
    /// As `write`, or the error of `fill` itself.
    pub fn write_with<E: From<io::Error>>(
        &self,
        fill: impl FnOnce(&mut File) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let mut scratch = scratch_for(&self.path).map_err(|error| self.named(&error))?;
        fill(&mut scratch)?;
        let written = self.claim().and_then(|_lock| publish(scratch, &self.path));
        Ok(written.map_err(|error| self.named(&error))?)
    }

    /// Refuses a file that must stay, and otherwise locks it so that no match begins on it.
    fn claim(&self) -> io::Result<Option<File>> {
        let names_folder = self.path.to_string_lossy().ends_with(std::path::is_separator);
        if names_folder || self.path.is_dir() || self.path.file_name().is_none() {
            return Err(io::Error::other("it is not the name of a file"));
        }
        let existing = match fs::metadata(&self.path) {
            Ok(existing) if existing.is_file() && !self.force => existing,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => return Ok(None),
        };
        let file = File::open(&self.path)?;
        let is_input =
            |input: &PathBuf| input.is_file() && is_same_file(input, &self.path).unwrap_or(false);
        let objection = if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            "another run is writing to it".into()
        } else if self.inputs.iter().any(is_input) {
            "it is also an input".into()
        } else if existing.permissions().readonly() {
            "it is read-only".into()
        } else if existing.len() > 0 && !(self.is_own_kind)(&self.path) {
            format!("it exists and is not {}", self.kind)
        } else {
            return Ok(Some(file));
        };
        let message = format!("{objection}; --force replaces it");
        Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
    }

    fn named(&self, error: &io::Error) -> io::Error {
        naming("write", &self.path, error)
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Output").field(&self.path).field(&self.kind).finish()
    }
}
