//! A temporary folder that stands in for all that the program would find on a player's machine.

use std::{ffi::OsString, fs, path::PathBuf};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_stackwell");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write("alsa.conf", "");
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Returns the file's path.
    pub fn write(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name).to_str().unwrap().into()
    }

    /// The program's whole environment. It leads to no sound device and no display.
    pub fn variables(&self) -> Vec<(&'static str, OsString)> {
        let folders = ["STACKWELL_HOME", "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.0.path().into()));
        let no_sound = [
            ("ALSA_CONFIG_PATH", self.path("alsa.conf").into()),
            ("PULSE_SERVER", format!("unix:{}", self.path("no-server").display()).into()),
        ];
        folders.into_iter().chain(no_sound).collect()
    }
}
