//! `GetDDSInfo`.

use std::env::consts::OS;

use crate::DdsInfo;
use crate::encoding::c_string;
use crate::workers::{self, Workers};

/// Programs test for the interface by version, so it is DDS's. The text says whose library it is.
pub(crate) fn info() -> DdsInfo {
    let (workers, cores) = (Workers::current(), workers::cores());
    let (threads, bits) = (workers.count(), usize::BITS);
    let text = format!(
        "bestreply {}, standing in for DDS 2.9.0\n\
         System: {OS}, {bits} bits\nCores: {cores}\nThreads: {threads}, each with up to {} MiB\n",
        env!("CARGO_PKG_VERSION"),
        workers.mib_each,
    );
    DdsInfo {
        version: [2, 9, 0],
        version_text: c_string("2.9.0"),
        system: match OS {
            "windows" => 1,
            "linux" => 3,
            "macos" | "ios" => 4,
            _ => 0,
        },
        bits: bits as i32,
        compiler: 0,
        constructor: 0,
        cores: cores as i32,
        threading: workers::threading(),
        threads: threads as i32,
        thread_sizes: c_string(&format!("0 S, {threads} L")),
        system_text: c_string(&text),
    }
}
