//! `stackwell backup` and `stackwell restore`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use stackwell_records::{Backup, MAX_BACKUP_BYTES, Restore};

use crate::files::{Kind, about, check_output, read, shown, write};
use crate::{Outcome, console, scores};

#[derive(Args)]
pub struct Arguments {
    /// The backup, which is a zip archive
    file: PathBuf,
}

pub fn backup(Arguments { file }: Arguments) -> Outcome {
    let archive = scores::archive()?;
    let is_backup =
        |path: &Path| read(path, MAX_BACKUP_BYTES).is_ok_and(|old| Restore::new(&archive, old).is_ok());
    let kind = Kind { name: "a backup", extension: Backup::EXTENSION, needs_extension: false };
    check_output(&file, &kind, is_backup)?;
    let mut backup = Backup::new(&archive)?;
    while !backup.step()? {}
    let (files, bytes) = (backup.progress().1, backup.finish()?);
    write(&file, &bytes)?;
    Ok(writeln!(stdout(), "Saved {files} files as {}", shown(&file))?)
}

pub fn restore(Arguments { file }: Arguments) -> Outcome {
    let bytes = read(&file, MAX_BACKUP_BYTES)?;
    let mut restore = Restore::new(&scores::archive()?, bytes).map_err(|why| about(&file, why))?;
    while !restore.step()? {}
    let restored = restore.restored();
    restored.faults.iter().for_each(console::warn);
    writeln!(stdout(), "{restored}")?;
    if restored.faults.is_empty() { Ok(()) } else { Err(about(&file, "not all of it was restored").into()) }
}
