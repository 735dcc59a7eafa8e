//! `stackwell themes`, and the `--theme` of other commands.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{Args, Subcommand};
use stackwell_records::{FolderStore, MemoryStore, text};
use stackwell_theme::{Folder, Library, faint_colours};

use crate::{Outcome, console, files};

pub const THEME_HELP: &str = "A theme from `stackwell themes`, or a theme file";

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in themes and your own. It is the default
    List,
    /// Find the mistakes in theme files, and the words that would be hard to read
    Check {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Print a theme's file, to begin your own from
    Show {
        /// A name from the list
        theme: String,
    },
}

pub fn run(Arguments { command }: Arguments) -> Outcome {
    let out = &mut stdout().lock();
    match command.unwrap_or(Command::List) {
        Command::List => list(out, &library())?,
        Command::Check { files } => console::check_each(&files, |path| check(path))?,
        Command::Show { theme } => {
            let mut library = library();
            let file = library.file_of(&theme.trim().to_lowercase());
            let unknown = || library.insist(&theme).err().unwrap_or_else(|| "its file cannot be read".into());
            out.write_all(&file.ok_or_else(unknown)?.1)?;
        }
    }
    Ok(())
}

pub fn library() -> Library {
    FolderStore::home()
        .map_or_else(|| Library::new(Rc::new(MemoryStore::default())), |home| Library::new(Rc::new(home)))
}

/// Makes `library` use the theme that `--theme` gives, for everything.
pub fn insist(library: &mut Library, theme: &str) -> Result<(), String> {
    let path = Path::new(theme);
    if path.is_file() && library.get(theme).is_none_or(|_| path.extension().is_some())
        || path.components().count() > 1
    {
        let (folder, file) = Folder::holding(path);
        library.insist_on_file(folder, &file)
    } else {
        library.insist(theme)
    }
}

fn list(out: &mut impl Write, library: &Library) -> Outcome {
    let themes = library.list();
    let width = themes.iter().map(|theme| text::width(&theme.id)).max().unwrap_or(0);
    for theme in &themes {
        let about = match (&theme.mistake, &*theme.suits.join(", ")) {
            (Some(mistake), _) => mistake.to_string(),
            _ if theme.description.is_empty() && theme.suits.is_empty() => theme.name.clone(),
            (None, "") => theme.description.clone(),
            (None, suits) => format!("{} For {suits}.", theme.description),
        };
        writeln!(out, "{}  {}", text::fitted(&theme.id, width), about.trim())?;
    }
    Ok(writeln!(out, "\nYour own go in {}", files::shown(library.place().as_ref()))?)
}

/// Whether this is a theme that can be used, and has more than the keys that a rule file has too.
pub fn is_theme(path: &Path) -> bool {
    let (folder, file) = Folder::holding(path);
    let text =
        files::read(path, 1 << 16).map(|bytes| text::decoded(&bytes).to_lowercase()).unwrap_or_default();
    ["palette", "blocks", "background", "frame"].iter().any(|table| text.contains(table))
        && folder.load(&file).is_ok()
}

fn check(path: &Path) -> Outcome<String> {
    let (folder, file) = Folder::holding(path);
    let theme = folder.load(&file)?;
    faint_colours(&theme.palette).iter().for_each(|faint| console::warn(files::about(path, faint)));
    Ok(files::about(path, format_args!("{} can be used", theme.name)))
}
