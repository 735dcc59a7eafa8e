//! Replays and positions as a later release may write them: a key that does not affect play never stops them.

use std::rc::Rc;

use serde_json::{Value, json};
use stackwell_records::{Archive, MemoryStore, Playback, Replay, Store, Unreadable};

const MATCH: &[u8] = include_bytes!("../../../tests/corpus/v1/replays/matches/garbage-modern.swr");
const POSITION: &str = include_str!("../../../tests/corpus/v1/data-folder/positions/position1-04724002.json");

/// Each chunk's kind and unpacked contents, as `docs/reference/stored-files.md` has them.
fn chunks(file: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let (mut rest, mut chunks) = (&file[8..], Vec::new());
    while let [kind, a, b, c, d, after @ ..] = rest {
        let (packed, after) = after.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        chunks.push((*kind, miniz_oxide::inflate::decompress_to_vec(packed).unwrap()));
        rest = &after[4..];
    }
    chunks
}

fn header(file: &[u8]) -> Value {
    serde_json::from_slice(&chunks(file)[0].1).unwrap()
}

fn set(json: &mut Value, pointer: &str, value: &Value) {
    let (table, key) = pointer.rsplit_once('/').unwrap();
    json.pointer_mut(table).unwrap()[key] = value.clone();
}

/// The match, with one key set in its chunk of this kind.
fn edited(edited_kind: u8, pointer: &str, value: &Value) -> Vec<u8> {
    let mut file = MATCH[..8].to_vec();
    for (kind, mut contents) in chunks(MATCH) {
        if kind == edited_kind {
            let mut json = serde_json::from_slice(&contents).unwrap();
            set(&mut json, pointer, value);
            contents = json.to_string().into_bytes();
        }
        let packed = miniz_oxide::deflate::compress_to_vec(&contents, 1);
        let chunk = [&[kind][..], &(packed.len() as u32).to_le_bytes(), &packed].concat();
        file.extend([&chunk[..], &crc32fast::hash(&chunk).to_le_bytes()].concat());
    }
    file
}

/// The header as this release understands it, of a file that must play to its recorded end.
fn understood(file: &[u8]) -> Value {
    let (replay, damage) = Replay::read(file).unwrap();
    let understood = header(&replay.to_bytes());
    assert_eq!((damage, Playback::new(replay).divergence()), (None, None));
    understood
}

/// The digest of the position's rules, with one of their keys set, if it can be read.
fn position_with(pointer: &str, value: &Value) -> Option<u64> {
    let mut json: Value = serde_json::from_str(POSITION).unwrap();
    set(&mut json["setup"]["rules"], pointer, value);
    let store = Rc::new(MemoryStore::default());
    store.write("positions/later.json", json.to_string().as_bytes()).unwrap();
    Archive::new(store).positions().0.first().map(|position| position.setup.rules().digest())
}

#[test]
fn an_unknown_cosmetic_key_is_passed_over_and_changes_nothing_else() {
    let plain = position_with("/name", &json!("Plain")).unwrap();
    for (pointer, value) in [
        ("/homepage", json!("Ada")),
        ("/tags", json!(["fast", "hard"])),
        ("/credits", json!([])),
        ("/look/glow", json!({ "radius": 3 })),
        ("/piece/2/look", json!({ "texture": "wood" })),
        ("/progress/stage/0/look", json!({ "song": "polka" })),
        ("/rotation/kicks/default/look", json!(1)),
        ("/timing/lock/max_holds", Value::Null),
    ] {
        let file = edited(b'H', &format!("/setups/1/rules{pointer}"), &value);
        assert_eq!(understood(&file), header(MATCH), "{pointer}");
        assert_eq!(position_with(pointer, &value), Some(plain), "{pointer}");
    }
    for pointer in ["/thumbnail", "/about/country", "/about/marks/streamed", "/setups/0/avatar"] {
        assert_eq!(understood(&edited(b'H', pointer, &json!([1]))), header(MATCH), "{pointer}");
    }
    for pointer in ["/medals", "/players/0/finesse"] {
        assert_eq!(understood(&edited(b'E', pointer, &json!({ "gold": 1 }))), header(MATCH), "{pointer}");
    }
}

#[test]
fn a_cosmetic_value_that_cannot_be_read_takes_its_default_alone() {
    let (red, blue) = ("red", "blue");
    for (pointer, value, read) in [
        ("/name", json!({ "en": "Modern" }), json!("")),
        ("/name", json!("Two\nlines"), json!("")),
        ("/description", json!("long ".repeat(100)), json!("")),
        ("/family", json!(7), json!("")),
        ("/players", json!(4), json!(1)),
        ("/look/ghost", json!("shimmer"), json!("shade")),
        ("/look/hurry_rows", json!(200), Value::Null),
        ("/look/panels", json!(["score", "heart-rate", "time"]), json!(["score", "time"])),
        ("/look/songs", json!([{ "url": "polka" }]), json!(["lantern", "tailwind"])),
        ("/look/rockets", json!([1, 2, 3, 4, 5, 6]), json!([1, 2, 3, 4, 5])),
        ("/look/level_colours", json!([[red, "#11223344"], [red, blue]]), json!([[red, blue]])),
        ("/piece/3/colour", json!("ultraviolet"), Value::Null),
        ("/piece/3/tile", json!(9), Value::Null),
        ("/progress/start_step", json!(0), json!(1)),
        ("/progress/stage/0/name", json!(["Warm-up"]), json!("")),
    ] {
        let (place, mut expected) = (format!("/setups/0/rules{pointer}"), header(MATCH));
        set(&mut expected, &place, &read);
        assert_eq!(understood(&edited(b'H', &place, &value)), expected, "{pointer}");
        assert!(position_with(pointer, &value).is_some(), "{pointer}");
    }
    let (replay, _) = Replay::read(&edited(b'H', "/setups/0/rules/look", &json!("neon"))).unwrap();
    assert_eq!(replay.start().setups()[0].rules().spec().look, stackwell_engine::spec::Look::default());
}

#[test]
fn what_cannot_be_read_about_a_game_takes_its_default_alone() {
    for (pointer, value, read) in [
        ("/engine", json!([0, 2]), json!("")),
        ("/about/date", json!("2027-01-01"), json!(0)),
        ("/about/names", json!([{ "name": "Ada" }]), json!([])),
        ("/about/marks/bot", json!("cold"), json!(false)),
        ("/about/choices/options", json!({ "speed": 3, "type": "b" }), json!({ "type": "b" })),
    ] {
        let mut expected = header(MATCH);
        set(&mut expected, pointer, &read);
        assert_eq!(understood(&edited(b'H', pointer, &value)), expected, "{pointer}");
    }
    assert_eq!(understood(&edited(b'H', "/about", &Value::Null))["about"]["date"], 0);
}

#[test]
fn an_unknown_key_or_word_that_may_affect_play_needs_a_newer_release() {
    let assert_refused = |pointer: &str, value: &Value| {
        let error = Replay::read(&edited(b'H', pointer, value)).unwrap_err();
        assert!(matches!(error, Unreadable::Setup(_)) && error.to_string().contains("newer"), "{pointer}");
    };
    for (pointer, value) in [
        ("/items", json!({ "bombs": true })),
        ("/wells", json!(2)),
        ("/teams", json!(["red", 2])),
        ("/timing/warp", json!("on")),
        ("/piece/0/weight", json!(2)),
        ("/piece/0/spin", json!("twist")),
        ("/randomizer/picker/kind", json!("oracle")),
        ("/well/width", json!(99)),
    ] {
        assert_refused(&format!("/setups/0/rules{pointer}"), &value);
        assert_eq!(position_with(pointer, &value), None, "{pointer}");
    }
    for pointer in ["/setups/0/handling/cut", "/setups/0/start/items", "/contest/garbage/targets"] {
        assert_refused(pointer, &json!(2));
    }
}

#[test]
fn a_header_of_too_many_values_is_refused_unread() {
    let error = Replay::read(&edited(b'H', "/about/padding", &json!(vec![0; 500_001]))).unwrap_err();
    assert!(error.to_string().ends_with("too many values: the limit is 500000"));
}
