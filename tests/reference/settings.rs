//! `settings.md`: the types that `settings.toml` is read into, and the default bindings.

use serde_json::{Value, json};
use stackwell_play::{ACTIONS, ALL_GAMES, Binding, Bindings, Seat};
use stackwell_records::{MemoryStore, Settings, SettingsFile, Store};

use crate::page::{Page, code, codes};
use crate::source::{Member, Source};

pub fn write(page: &mut Page) {
    let source = Source::of(&["crates/records/src"]);
    page.section(2, &source, "Editing the file");
    let store = MemoryStore::default();
    store.write("settings.toml", page.examples("toml")[0].as_bytes()).unwrap();
    let (_, example, remark) = SettingsFile::open(&store);
    assert_eq!((example.handling_of("modern", "solo").shift_repeat.is_some(), remark), (true, None));

    page.heading(2, "Every key");
    for member in source.members("Settings") {
        table(page, &source, "", &member, &json!(Settings::default()));
    }
    let engine = Source::of(&["crates/engine/src/versus"]);
    page.section(2, &engine, "Targeting");
    page.members("rule", &engine, "Targeting");
    controls(page);
}

/// Writes the table that `member` holds, and then those within it. `outer` has the defaults round it.
fn table(page: &mut Page, source: &Source, path: &str, member: &Member, outer: &Value) {
    let names = match &*member.name {
        "controls" | "handling" => ".FAMILY.SEAT",
        "seats" | "sides" => ".SEAT",
        "games" => ".GAME",
        _ => "",
    };
    let (path, defaults) = (format!("{path}{}{names}", member.name), &outer[&member.name]);
    page.heading(3, &code(format!("[{path}]")));
    page.text(&member.docs);
    let (tables, keys): (Vec<_>, _) =
        source.fields_of(member).into_iter().partition(|it| !source.fields_of(it).is_empty());
    let row = |key: &Member| {
        let default = Some(&defaults[&key.name]).filter(|value| !value.is_null());
        [code(&key.name), default.map_or("unset".to_owned(), code), source.meaning(key)]
    };
    page.table(["key", "default", "meaning"], keys.iter().map(row));
    tables.iter().for_each(|inner| table(page, source, &format!("{path}."), inner, defaults));
}

fn controls(page: &mut Page) {
    page.section(2, &Source::of(&["crates/play/src"]), "Default controls");
    let bound = |seat, action, is_pad: bool| {
        let bindings = Bindings::load(&Settings::default(), ALL_GAMES, seat);
        codes(bindings.of(action).filter_map(|binding| match binding {
            Binding::Key(key) => (!is_pad).then(|| key.name().to_owned()),
            Binding::Pad(button) => is_pad.then(|| format!("Pad {}", button.name())),
        }))
    };
    let rows = ACTIONS.iter().map(|info| {
        let [solo, first, second] =
            [Seat::Solo, Seat::First, Seat::Second].map(|seat| bound(seat, info.action, false));
        [code(info.name), info.label.to_owned(), solo, first, second, bound(Seat::Solo, info.action, true)]
    });
    page.table(["action", "in the menu", "`solo`", "`player1`", "`player2`", "gamepad"], rows);

    let input = Source::of(&["crates/scene/src/input"]);
    let others = input.strings("OTHERS").into_iter().flat_map(str::split_whitespace);
    page.text(&format!(
        "A key is a letter, a digit or one of these, in any letter case: {}.",
        codes(input.strings("PUNCTUATION").into_iter().chain(others))
    ));
    page.text(&format!(
        "A gamepad button is `Pad` and then one of these, or the system's number for it: {}.",
        codes(input.strings("NAMES"))
    ));
}
