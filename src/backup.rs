//! `stackwell backup` and `stackwell restore`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use stackwell_records::{Backup, MAX_BACKUP_BYTES, Restore};

use crate::files::{about, read, shown};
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
    let is_backup =
        |path: &Path| read(path, MAX_BACKUP_BYTES).is_ok_and(|old| Restore::new(&archive, old).is_ok());
    let kind = Kind { name: "a backup", extension: Backup::EXTENSION, needs_extension: false };
    let output = Output { path: file, may_replace: replacing.force };
    output.check(&kind, is_backup)?;
    let mut backup = Backup::new(&archive)?;
    if backup.progress().1 == 0 {
        return Err("there is nothing to save yet. To bring in a backup, use `stackwell restore`".into());
    }
    while !backup.step()? {}
    let (files, bytes) = (backup.progress().1, backup.finish()?);
    output.write(&bytes)?;
    let plural = if files == 1 { "" } else { "s" };
    Ok(writeln!(stdout(), "Saved {files} file{plural} as {}", shown(&output.path))?)
}

pub fn restore(RestoreArguments { file }: RestoreArguments) -> Outcome {
    let bytes = read(&file, MAX_BACKUP_BYTES)?;
    let mut restore = Restore::new(&scores::archive()?, bytes).map_err(|why| about(&file, why))?;
    while !restore.step()? {}
    let restored = restore.restored();
    restored.faults.iter().for_each(console::warn);
    console::announce(restored)?;
    if restored.faults.is_empty() { Ok(()) } else { Err(about(&file, "not all of it was restored").into()) }
}
