//! Checkpoints and shards on disk: a line that names the format, `postcard` data, and a checksum.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bestreply_network::parts::checksum;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::LearnError;
use crate::replacing::replace;

const VERSION: &str = "1";
const MAX_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub(crate) struct Format(&'static str);

pub(crate) const CHECKPOINT: Format = Format("checkpoint");
pub(crate) const SHARD: Format = Format("shard");

/// Whether a file begins as a shard of self-play does.
pub fn is_shard(path: &Path) -> bool {
    File::open(path).and_then(|file| SHARD.read_name(&file)).is_ok()
}

fn invalid(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason.into())
}

impl Format {
    fn name(self) -> String {
        format!("bestreply-{} ", self.0)
    }

    fn read_name(self, file: &File) -> io::Result<()> {
        let mut start = Vec::new();
        file.take(self.name().len() as u64).read_to_end(&mut start)?;
        match start == self.name().as_bytes() {
            true => Ok(()),
            false => Err(invalid(format!("it is not a {} of `learn`", self.0))),
        }
    }

    pub(crate) fn encode(self, contents: &impl Serialize) -> Vec<u8> {
        let data = postcard::to_stdvec(contents).expect("every sequence knows its length");
        [format!("{}{VERSION}\n", self.name()).as_bytes(), &data, &checksum(&data)].concat()
    }

    pub(crate) fn read<T: DeserializeOwned>(self, path: &Path) -> Result<T, LearnError> {
        let read = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            self.read_name(&file)?;
            if file.metadata()?.len() > MAX_BYTES {
                return Err(invalid("it is over the limit of 1 GiB"));
            }
            file.take(MAX_BYTES).read_to_end(&mut bytes)?;
            let rest = bytes.strip_prefix(format!("{VERSION}\n").as_bytes());
            let rest = rest.ok_or_else(|| invalid(format!("it is not of version {VERSION}")))?;
            let data = rest.split_last_chunk().filter(|(data, sum)| checksum(data) == **sum);
            let contents = data.and_then(|(data, _)| postcard::from_bytes(data).ok());
            contents.ok_or_else(|| invalid("it is cut short or damaged"))
        };
        read().map_err(|reason| LearnError::File { path: path.into(), reason })
    }

    pub(crate) fn write(self, path: &Path, contents: &impl Serialize) -> Result<(), LearnError> {
        replace(path, self.encode(contents).as_slice())
            .map_err(|reason| LearnError::File { path: path.into(), reason })
    }
}
