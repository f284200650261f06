//! A scratch folder to run the command in.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;

use crate::{lines_of, run_in};

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn lines(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// Runs a command that must succeed.
    pub fn run(&self, arguments: &str, input: &str) -> Output {
        let output = run_in(self.0.path(), arguments, input);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    pub fn json(&self, arguments: &str) -> Value {
        lines_of(&self.run(&format!("{arguments} --json"), "")).remove(0)
    }

    pub fn warnings(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments, "").stderr).unwrap()
    }

    /// The command must also leave every file as it was, and add none.
    pub fn assert_refused(&self, arguments: &str, cause: &str) {
        let (before, output) = (self.contents(), run_in(self.0.path(), arguments, ""));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{arguments}: {message}"
        );
        assert!(self.contents() == before, "{arguments} changed the folder");
    }
}
