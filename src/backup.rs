//! `stackwell backup` and `stackwell restore`.
//!
//! # `stackwell backup`
//!
//! It replaces an earlier backup of the same files. If that one holds a replay or another file that you no
//! longer have, as one from another computer does, it is replaced only with `--force`.

use std::fs::File;
use std::io::{self, BufReader, Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use stackwell_records::{Archive, Backup, MAX_BACKUP_BYTES, Restore};

use crate::files::{about, read, shown, unwritable};
use crate::output::{Force, Kind, Output};
use crate::{Outcome, console, scores};

#[derive(Args)]
pub struct BackupArguments {
    /// Where to write the backup, which is a zip archive
    file: PathBuf,
    #[command(flatten)]
    replacing: Force,
}

#[derive(Args)]
pub struct RestoreArguments {
    /// The backup, which is a zip archive
    file: PathBuf,
}

pub fn backup(BackupArguments { file, replacing }: BackupArguments) -> Outcome {
    let archive = scores::archive()?;
    let kind = Kind { name: "a backup", extension: Backup::EXTENSION, needs_extension: false };
    let output = Output { path: file, may_replace: true };
    output.check(&kind, |old| open(old, &archive).is_ok())?;
    if output.is_taken()
        && !replacing.force
        && let Some(lost) = open(&output.path, &archive)?.first_missing_from(&archive)?
    {
        let why = format!("it holds {lost}, which you do not have here: give another name, or add --force");
        return Err(unwritable(&output.path, why).into());
    }
    let files = Backup::new(&archive)?.progress().1;
    if files == 0 {
        return Err("there is nothing to save yet. To bring in a backup, use `stackwell restore`".into());
    }
    let pack = |out: &File| {
        let mut backup = Backup::writing(&archive, out)?;
        while !backup.step()? {}
        backup.close().map(drop)
    };
    output.fill(|out| pack(out).map_err(io::Error::other))?;
    let plural = if files == 1 { "" } else { "s" };
    Ok(writeln!(stdout(), "Saved {files} file{plural} as {}", shown(&output.path))?)
}

/// Only a pipe has to be read into memory whole.
fn open(path: &Path, archive: &Archive) -> Result<Restore, String> {
    let restore = match path.is_file().then(|| File::open(path)) {
        Some(Ok(file)) => Restore::reading(archive, BufReader::new(file)),
        _ => Restore::new(archive, read(path, MAX_BACKUP_BYTES)?),
    };
    restore.map_err(|why| about(path, why))
}

pub fn restore(RestoreArguments { file }: RestoreArguments) -> Outcome {
    let mut restore = open(&file, &scores::archive()?)?;
    while !restore.step()? {}
    let restored = restore.restored();
    restored.faults.iter().for_each(console::warn);
    console::announce(restored)?;
    if restored.faults.is_empty() { Ok(()) } else { Err(about(&file, "not all of it was restored").into()) }
}
