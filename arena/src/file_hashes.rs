//! The hashes by which a match knows that its agents' files are the same.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Entrant;

/// An engine may be given a vast database, which would take long to read.
const MAX_HASHED_BYTES: u64 = 1 << 30;

/// By each file's name, as an agent gives it.
pub(crate) type FileHashes = BTreeMap<String, String>;

/// What cannot be read is left out: it is no file, or its agent will say so.
pub(crate) fn hash_files(entrants: &[Entrant]) -> FileHashes {
    let files: BTreeMap<_, _> = entrants.iter().flat_map(Entrant::files).collect();
    let present = files.into_iter().filter(|(_, path)| path.is_file());
    present.filter_map(|(name, path)| Some((name, hash(&path).ok()?))).collect()
}

fn hash(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_HASHED_BYTES {
        return Ok(format!("{length} bytes"));
    }
    let (mut hasher, mut block) = (Sha256::new(), vec![0; 1 << 16]);
    while let read @ 1.. = file.read(&mut block)? {
        hasher.update(&block[..read]);
    }
    Ok(hex::encode(hasher.finalize()))
}
