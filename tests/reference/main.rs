//! Makes the pages of `docs/reference/` from the product, and fails if one that is stored is out of date.
//!
//! `UPDATE_DOCS=1 cargo test --workspace --test reference` writes them. A page has no facts of its own: to change
//! what it says, change the declaration, doc comment or built-in file that it is made from.
#![cfg(feature = "window")]

mod commands;
mod formats;
mod games;
mod limits;
mod page;
mod python;
mod rule_files;
mod settings;
mod source;
mod themes;

use page::Page;

/// A page of the reference.
struct Entry {
    file: &'static str,
    title: &'static str,
    /// What the index says that it has.
    has: &'static str,
    /// It follows "Generated from".
    from: &'static str,
    write: fn(&mut Page),
}

const PAGES: &[Entry] = &[
    Entry {
        file: "README.md",
        title: "Reference",
        has: "",
        from: "the list of pages in `tests/reference`",
        write: index,
    },
    Entry {
        file: "commands.md",
        title: "Commands",
        has: "Every command and flag, exit statuses, environment variables, and the JSON that commands print.",
        from: "the program's `--help` and the doc comments in `src`",
        write: commands::write,
    },
    Entry {
        file: "games.md",
        title: "Games",
        has: "Each preset: what it follows, its numbers and options, and where it departs from the original.",
        from: "the presets in `crates/rules/presets` and their comments",
        write: games::games,
    },
    Entry {
        file: "modes.md",
        title: "Modes",
        has: "Every mode and trainer, its parameters and its games, and the keys of a mode file.",
        from: "the files in `crates/rules/modes` and the doc comments of their reader",
        write: games::all_modes,
    },
    Entry {
        file: "challenges.md",
        title: "Challenges",
        has: "The journey's chapters and challenges, and the keys of a challenge file.",
        from: "the files in `crates/journey/challenges` and that crate's doc comments",
        write: games::challenges,
    },
    Entry {
        file: "rule-files.md",
        title: "Rule files",
        has: "Every key, counter and condition, and how `extends`, options and drawings are read.",
        from: "the key declarations in `crates/engine/src/spec` and the doc comments of their reader",
        write: rule_files::write,
    },
    Entry {
        file: "settings.md",
        title: "Settings",
        has: "Every key of `settings.toml`, and the default controls.",
        from: "the settings' types in `crates/records` and the bindings in `crates/play`",
        write: settings::write,
    },
    Entry {
        file: "themes.md",
        title: "Themes",
        has: "The built-in themes, and every key, layer and effect of a theme file.",
        from: "the files in `crates/theme/themes` and the types in `crates/scene/src/theme`",
        write: themes::themes,
    },
    Entry {
        file: "songs.md",
        title: "Songs and sounds",
        has: "The built-in songs and sound effects, and the notation of a song.",
        from: "the scores and doc comments in `crates/sound`",
        write: themes::songs,
    },
    Entry {
        file: "statistics.md",
        title: "Statistics and scores",
        has: "What each statistic means, how games are ranked, and the columns of `scores --csv`.",
        from: "the doc comments in `crates/records`",
        write: formats::statistics,
    },
    Entry {
        file: "stored-files.md",
        title: "Stored files",
        has: "The data folder, and the formats of replays, positions, links, scores and backups.",
        from: "the stored types and their doc comments in `crates/records` and `crates/engine`",
        write: formats::stored_files,
    },
    Entry {
        file: "sim.md",
        title: "The `sim` format",
        has: "The scenarios and results of `stackwell sim`.",
        from: "the types and doc comments in `crates/records/src/sim`",
        write: formats::sim,
    },
    Entry {
        file: "moves.md",
        title: "A replay's moves as JSON",
        has: "The lines of `stackwell replay moves`.",
        from: "the types and doc comments in `crates/review`",
        write: formats::moves,
    },
    Entry {
        file: "bot-protocol.md",
        title: "The bot protocol",
        has: "What Stackwell's side of the Tetris Bot Protocol does, and what it adds.",
        from: "the doc comments in `crates/tbp`",
        write: formats::bot_protocol,
    },
    Entry {
        file: "python.md",
        title: "The Python package",
        has: "Every class, method and argument.",
        from: "the package's stubs and docstrings in `python`",
        write: python::write,
    },
    Entry {
        file: "limits.md",
        title: "Limits",
        has: "The largest files, games and rooms, every timeout, and what happens past each.",
        from: "`tests/reference/limits.md.in` and the constants that it names",
        write: limits::write,
    },
];

fn index(page: &mut Page) {
    page.text(
        "These pages are for looking things up. Each is made from the program's own declarations, comments and \
         built-in files, and a test fails if one is out of date. To correct a page, edit what it is made from, and \
         run `UPDATE_DOCS=1 cargo test --workspace --test reference`.",
    );
    let row = |entry: &Entry| [format!("[{}]({})", entry.title, entry.file), entry.has.to_owned()];
    page.table(["page", "what it has"], PAGES[1..].iter().map(row));
}

fn hold_to_product(entry: &Entry) {
    let mut page = Page(format!("# {}\n\n*Generated from {}.*\n", entry.title, entry.from));
    (entry.write)(&mut page);
    let file = format!("docs/reference/{}", entry.file);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(source::path(&file), &page.0).unwrap();
    }
    let stored = source::read(&file);
    let difference = stored.lines().zip(page.0.lines()).find(|(stored, made)| stored != made);
    assert!(stored == page.0, "{file} is out of date, so run this test with UPDATE_DOCS=1: {difference:#?}");
}

#[test]
fn every_page_is_up_to_date() {
    // A page that fails does not stop the others.
    let fails = |entry: &&Entry| std::panic::catch_unwind(|| hold_to_product(entry)).is_err();
    let failed: Vec<_> = PAGES.iter().filter(fails).map(|entry| entry.file).collect();
    assert!(failed.is_empty(), "see above for what is wrong with {failed:?}");
}
