//! `themes.md` and `songs.md`: how the game looks and sounds.

use std::fmt::Debug;
use std::rc::Rc;

use heck::ToKebabCase;
use stackwell_records::{MemoryStore, Store};
use stackwell_rules::{RuleFile, presets};
use stackwell_scene::Theme;
use stackwell_scene::theme::{Layer, PieceColours};
use stackwell_sound::Song;
use stackwell_theme::{Folder, built_in};

use crate::page::{Page, code, codes};
use crate::source::{Member, Source, opening_comment};

pub fn themes(page: &mut Page) {
    page.heading(2, "The built-in themes");
    page.text("The first is also the theme of the menus, and of any game that no theme suits.");
    let rows =
        built_in().iter().map(|(id, theme)| [code(id), theme.suits.join(", "), theme.description.clone()]);
    page.table(["theme", "suits", "what it shows"], rows);
    page.section(2, &Source::of(&["crates/theme/src"]), "A theme file");
    let store = Rc::new(MemoryStore::default());
    store.write("themes/example.toml", page.examples("toml")[0].as_bytes()).unwrap();
    Folder::of_player(store).load("example.toml").unwrap();

    let (source, theme) = (Source::of(&["crates/scene/src/theme"]), Theme::default());
    let layer: Layer = serde_json::from_str(r#"{"kind": "sky", "colours": ["any"]}"#).unwrap();
    let tables: [(&str, &str, &dyn Debug); 10] = [
        ("The top level", "Theme", &theme),
        ("`[palette]`", "Palette", &theme.palette),
        ("`[blocks]`", "Blocks", &theme.blocks),
        ("`[frame]`", "Frame", &theme.frame),
        ("`[background]`", "Background", &theme.background),
        ("`[[background.layer]]`", "Layer", &layer),
        ("`[effects]`", "Effects", &theme.effects),
        ("`[effects.EVENT]`", "Effect", &theme.effects.clear),
        ("`[layout]`", "Layout", &theme.layout),
        ("`[songs]`", "Songs", &theme.songs),
    ];
    page.heading(2, "Every key");
    for (title, name, defaults) in tables {
        page.heading(3, title);
        let is_required = |key: &Member| name == "Layer" && !key.serde.contains("default");
        let row = |key: Member| {
            let default =
                if is_required(&key) { "required".to_owned() } else { default(defaults, &key.name) };
            let meaning = if key.name == "kind" { key.docs.clone() } else { source.meaning(&key) };
            [code(&key.name), range(&key), default, meaning]
        };
        page.table(["key", "range", "default", "meaning"], source.members(name).into_iter().map(row));
        match name {
            "Layer" => page.members("kind", &source, "Scenery"),
            "Blocks" => {
                let row = |key: Member| [code(&key.name), default(&PieceColours::default(), &key.name)];
                page.table(
                    ["key of `colours`", "default"],
                    source.members("PieceColours").into_iter().map(row),
                );
            }
            _ => {}
        }
    }

    let motion = Source::of(&["crates/picture/src", "crates/scene/src/motion"]);
    page.sections(&motion, &["How strong an effect is", "Callouts", "Ceremonies"]);
    page.variants(&motion, "Honour");
}

/// A field's value as a file would have it. A theme is never written, so this goes by how it is debugged.
fn default(table: &dyn Debug, key: &str) -> String {
    let text = format!("{table:#?}");
    let Some((_, rest)) = text.split_once(&format!("\n    {key}: ")) else { return String::new() };
    let mut lines = rest.lines().map(|line| line.trim().trim_end_matches(','));
    match lines.next().unwrap() {
        "[" => code(
            lines.take(3).fold("\"#".to_owned(), |all, it| format!("{all}{:02x}", it.parse::<u8>().unwrap()))
                + "\"",
        ),
        value if value.ends_with('{') || ["None", "[]", "\"\""].contains(&value) => String::new(),
        word if word.starts_with(char::is_uppercase) => code(format!("\"{}\"", word.to_kebab_case())),
        value => code(value),
    }
}

/// The bounds that a key's reader is given. Those of `within` are in hundredths.
fn range(key: &Member) -> String {
    let bounds = |(reader, unit): (&str, f32)| {
        let (least, most) = key.serde.split_once(reader)?.1.split('>').next()?.split_once(',')?;
        Some(format!("{} to {}", least.parse::<f32>().ok()? / unit, most.parse::<f32>().ok()? / unit))
    };
    [("within::<_,", 100.0), ("whole::<_,", 1.0)].into_iter().find_map(bounds).unwrap_or_default()
}

pub fn songs(page: &mut Page) {
    let source = Source::of(&["crates/sound/src"]);
    page.section(2, &source, "The built-in songs");
    let games: Vec<_> = presets().map(|name| (name, RuleFile::preset(name).unwrap())).collect();
    let row = |song: Song| {
        let comment = opening_comment(&format!("crates/sound/scores/{}.txt", song.id()));
        let seconds = song.duration().unwrap().as_secs();
        let users =
            games.iter().filter(|(_, game)| game.rules().spec().look.songs.iter().any(|id| id == song.id()));
        let users =
            if song == Song::of_menus() { "the menus".to_owned() } else { codes(users.map(|game| game.0)) };
        [code(song.id()), format!("{}:{:02}", seconds / 60, seconds % 60), comment, users]
    };
    page.table(["song", "length", "what it is", "played in"], Song::all().map(row));
    page.section(2, &Source::of(&["crates/play/src"]), "Which song plays");
    page.section(2, &source, "Sound effects");
    page.members("set", &source, "EffectSet");
    page.variants(&source, "Effect");
    page.section(2, &source, "Notation");
    Song::from_notation("example", page.examples("text")[0]).unwrap();
    page.section(3, &source, "Instruments");
    page.section(2, &source, "The sound device");
}
