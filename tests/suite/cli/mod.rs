//! The program, run as a user would run it.

mod commands;
mod reports;
mod studies;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::fixtures::{DUEL, DUEL_RULES};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sandtable");

/// An empty folder to work in, but for a scenario called `duel`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("duel/scenario.toml", DUEL);
        desk.write("duel/duel.rules", DUEL_RULES);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from));
        self.write(name, &self.read(name).replacen(from, to, 1));
    }

    /// A hash of each file in a folder.
    pub fn contents(&self, folder: &str) -> BTreeMap<String, u64> {
        let files = fs::read_dir(self.path(folder))
            .unwrap()
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_file());
        let hash = |path| xxhash_rust::xxh3::xxh3_64(&fs::read(path).unwrap());
        files.map(|file| (file.file_name().into_string().unwrap(), hash(file.path()))).collect()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    /// What a command prints, on both streams, given that it exits with this status.
    pub fn exits(&self, status: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "sandtable {line}\n{text}");
        text
    }

    pub fn json(&self, line: &str) -> serde_json::Value {
        let output = self.command(line).arg("--json").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[track_caller]
    pub fn says(&self, line: &str, words: &str) {
        let text = self.exits(0, line);
        assert!(text.contains(words), "sandtable {line}\n{text}");
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let text = self.exits(2, line);
        assert!(text.contains(words), "sandtable {line}\n{text}");
    }
}
