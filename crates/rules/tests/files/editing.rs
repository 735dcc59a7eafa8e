//! Changing a file through a `Document`.

use serde_json::{Value, json};
use stackwell_engine::keys::Type;
use stackwell_rules::{Document, NoFiles, RuleFile, Slot, presets};

use crate::Folder;

const MINE: &str = r####"# My game.
extends = "modern"   # for the kicks
Name = 'Mine'

well.width = 8 # narrow

# Slower.
[timing]
# Time to breathe.
clear = [
  40, # at first
  30,
]
lock = { frames = 45 }

# The hook.
[[piece]]
name = "hook"
shape = "##/.#"  # small

# The dot.
[[piece]]
name  = "dot"
shape = "#"
"####;

fn open(text: &str) -> Document {
    Document::open("mine.toml", text.as_bytes(), &NoFiles).unwrap()
}

fn path(dotted: &str) -> Vec<String> {
    dotted.split('.').map(Into::into).collect()
}

fn edited(text: &str, key: &str, value: Value) -> String {
    let mut document = open(text);
    document.set(&path(key), value);
    document.text()
}

#[test]
fn a_change_touches_only_its_own_value() {
    assert_eq!(open(MINE).text(), MINE);
    for (key, value, from, to) in [
        ("well.width", json!(6), "width = 8 #", "width = 6 #"),
        ("name", json!("Ours"), "Name = 'Mine'", "Name = \"Ours\""),
        ("timing.clear.0", json!(50), "40, #", "50, #"),
        ("timing.lock.frames", json!(20), "frames = 45", "frames = 20"),
        ("piece.0.shape", json!("###"), "\"##/.#\"  #", "\"###\"  #"),
        ("piece.1.name", json!("spot"), "name  = \"dot\"", "name  = \"spot\""),
        ("piece.1.colour", json!("red"), "shape = \"#\"\n", "shape = \"#\"\ncolour = \"red\"\n"),
    ] {
        assert_eq!(edited(MINE, key, value), MINE.replace(from, to), "{key}");
    }
    let crlf = MINE.replace('\n', "\r\n");
    assert_eq!(edited(&crlf, "well.width", json!(6)), crlf.replace("= 8", "= 6"));
}

#[test]
fn a_key_that_is_as_inherited_goes_but_its_comments_stay() {
    assert_eq!(edited(MINE, "well.width", json!(10)).matches("width").count(), 0);
    let pieces = open(MINE).root().value["piece"].clone();
    let inherited = open(MINE).root().inherited.unwrap().clone();
    for (key, value) in [
        ("well.width", json!(10)),
        ("timing", inherited["timing"].clone()),
        ("timing.clear", json!(5)),
        ("piece", json!([pieces[1]])),
        ("piece", inherited["piece"].clone()),
    ] {
        let text = edited(MINE, key, value);
        let comments =
            ["My game", "for the kicks", "narrow", "Slower", "Time to", "at first", "The hook", "small"];
        for comment in comments {
            assert_eq!(text.matches(&format!("# {comment}")).count(), 1, "{comment} in {text}");
        }
    }
}

#[test]
fn a_piece_takes_its_comments_with_it() {
    let pieces = open(MINE).root().value["piece"].clone();
    let (hook, dot) = (MINE.find("\n# The hook").unwrap(), MINE.find("\n# The dot").unwrap());
    let swapped = [&MINE[..hook], &MINE[dot..], &MINE[hook..dot]].concat();
    assert_eq!(edited(MINE, "piece", json!([pieces[1], pieces[0]])), swapped);
}

#[test]
fn only_what_differs_is_written() {
    let mut document = Document::new("new.toml", "Fresh", "modern").unwrap();
    let mut kicks = document.root().value["rotation"]["kicks"].clone();
    kicks.as_object_mut().unwrap().shift_remove("i");
    document.set(&path("rotation.kicks"), kicks);
    document.set(&path("timing.lock.max_moves"), Value::Null);
    document.set(&path("randomizer.picker"), json!({ "kind": "uniform" }));
    let text = "extends = \"modern\"\nname = \"Fresh\"\n\n[rotation.kicks]\ni = \"none\"\n\n\
        [timing.lock]\nmax_moves = \"none\"\n\n[randomizer.picker]\nkind = \"uniform\"\n";
    assert_eq!(document.text(), text);
}

#[test]
fn a_copy_in_another_folder_still_finds_what_it_extends() {
    let base = std::path::absolute("games/base.toml").unwrap().to_string_lossy().replace('\\', "/");
    let files = Folder([(base.clone(), MINE.to_owned())].into());
    let child =
        Document::open(&base.replace("base.toml", "child.toml"), b"extends = 'base'", &files).unwrap();
    assert_eq!(child.moved("rules/child.toml").check(&files).unwrap().rules().spec().well.width, 8);
}

#[test]
fn typed_values_are_read_as_in_a_file() {
    let document = open(MINE);
    let read = |key, typed| document.at(&path(key)).unwrap().read(typed);
    assert_eq!(read("well.width", " 12"), Ok(json!(12)));
    assert_eq!(read("well.width", "33"), Err("33 is out of range: use 4 to 32".into()));
    assert_eq!(read("timing.frame_rate", "121/2"), Ok(json!(60.5)));
    assert_eq!(read("piece.0.colour", "#FF8000"), Ok(json!("#ff8000")));
    assert_eq!(read("piece.0.colour", ""), Ok(Value::Null));
    assert_eq!(read("piece.0.entry", "1, -2"), Ok(json!([1, -2])));
    assert_eq!(read("timing.clear", "9, 8, 7"), Ok(json!([9, 8, 7])));
    assert_eq!(read("randomizer.never_first", "hook, dot"), Ok(json!(["hook", "dot"])));
    assert_eq!(read("randomizer.never_first", ""), Ok(json!([])));
}

/// Another value for a slot, of any kind that the forms can give it.
fn another(slot: Slot, random: &mut fastrand::Rng) -> Value {
    let mut value = slot.value.clone();
    match (slot.kind, &mut value, random.u8(..4)) {
        (.., 0) if slot.is_optional() => return Value::Null,
        (.., 1) if let Some(inherited) = slot.inherited => return inherited.clone(),
        (Type::Mechanism(kinds), ..) => return slot.switched(random.choice(kinds).unwrap()),
        (Type::Forms { forms, .. }, ..) => return Slot::plainest(random.choice(forms).unwrap()),
        (Type::Word(words), ..) => return random.choice(words).unwrap().name.as_str().into(),
        (Type::Whole { min, max }, ..) => return random.i64(*min..=*max).into(),
        (Type::Text { .. }, ..) => return "text".into(),
        (_, Value::Bool(on), _) => *on ^= true,
        (Type::List { min, .. }, Value::Array(items), 2) if items.len() > *min => drop(items.remove(0)),
        (Type::List { item, max, .. }, Value::Array(items), _) if items.len() < *max => {
            items.insert(random.usize(..=items.len()), Slot::plainest(item));
        }
        (Type::Map { .. }, Value::Object(entries), 2) => entries.retain(|_, _| random.bool()),
        (Type::Map { item, .. }, map @ Value::Object(_), _) => map["new"] = Slot::plainest(item),
        (kind, ..) => return Slot::plainest(kind),
    }
    value
}

#[test]
fn whatever_is_changed_the_text_reads_back_the_same() {
    let mut random = fastrand::Rng::with_seed(5);
    // Without its options, which may set keys of a mechanism that is then replaced.
    let own_text =
        |name| RuleFile::preset(name).unwrap().text().split("\n[option").next().unwrap().to_owned();
    let texts = presets().flat_map(|name| [own_text(name), format!("extends = '{name}'\n")]);
    for text in texts.chain(std::iter::repeat_n(MINE.to_owned(), 10)) {
        let mut document = open(&text);
        for _ in 0..30 {
            let mut path = Vec::new();
            while let Some((step, _)) = random.choice(document.at(&path).unwrap().children())
                && (path.is_empty() || random.u8(..5) > 0)
            {
                path.push(step);
            }
            document.set(&path, another(document.at(&path).unwrap(), &mut random));
        }
        let saved = document.text();
        let reopened = Document::open("mine.toml", saved.as_bytes(), &NoFiles);
        let reopened = reopened.unwrap_or_else(|error| panic!("{error}\n{saved}"));
        for ((key, was), (_, is)) in document.root().children().into_iter().zip(reopened.root().children()) {
            assert_eq!(was.value, is.value, "{key} in\n{saved}");
        }
        assert!(text.lines().filter(|line| line.starts_with("# ")).all(|comment| saved.contains(comment)));
    }
}

#[test]
fn a_change_to_one_inherited_piece_writes_only_that() {
    let text = edited("extends = 'modern'\n", "piece.5.colour", json!("red"));
    assert_eq!(text, "extends = 'modern'\n\n[piece.T]\ncolour = \"red\"\n");
    assert_eq!(edited(&text, "piece.5.colour", json!("purple")), "extends = 'modern'\n");
    let mut pieces = open(&text).root().value["piece"].as_array().unwrap().clone();
    pieces.push(pieces[3].clone());
    pieces[7]["name"] = "Q".into();
    let added = edited(&text, "piece", json!(pieces));
    assert!(
        added.starts_with(&text) && added.contains("[piece.Q]") && !added.contains("[[piece]]"),
        "{added}"
    );
    assert_eq!(open(&added).root().value["piece"], json!(pieces));
    // Another order takes the whole list.
    pieces.swap(0, 1);
    assert_eq!(open(&edited(&added, "piece", json!(pieces))).root().value["piece"], json!(pieces));
}

#[test]
fn inherited_pieces_that_are_redrawn_or_removed_read_back_the_same() {
    let mut random = fastrand::Rng::with_seed(7);
    for preset in ["modern", "tgm1"].repeat(8) {
        let mut text = format!("extends = '{preset}'\n");
        for _ in 0..5 {
            let mut pieces = open(&text).root().value["piece"].as_array().unwrap().clone();
            let (place, other) =
                (random.usize(..pieces.len().min(2)), pieces[random.usize(..pieces.len())].clone());
            match random.u8(..6) {
                0 => drop(pieces.remove(place)),
                1 => pieces[place]["colour"] = other["colour"].clone(),
                2 => pieces[place]["pivot"] = other["pivot"].clone(),
                3 => pieces[place]["cells"] = json!([[0, 0]]),
                _ => ["shape", "facings"].into_iter().for_each(|key| pieces[place][key] = other[key].clone()),
            }
            text = edited(&text, "piece", json!(pieces));
            assert_eq!(open(&text).root().value["piece"], json!(pieces), "{text}");
        }
    }
}

#[test]
fn a_stage_takes_its_triggers_with_it() {
    let stage = |name| {
        format!("\n[[progress.stage]]\nname = '{name}'\n\n[[progress.stage.trigger]]\nsay = '{name}'\n")
    };
    let [text, swapped] =
        [["a", "b"], ["b", "a"]].map(|names| format!("extends = 'modern'\n{}", names.map(stage).concat()));
    let stages = open(&text).root().value["progress"]["stage"].clone();
    assert_eq!(edited(&text, "progress.stage", json!([stages[1], stages[0]])), swapped);
}

#[test]
fn what_is_shown_of_a_patch_or_a_text_can_be_typed_back() {
    let document = open(
        "extends = 'modern'\nlook.guide.solution = \"4:L\\n4:U\"\n[[progress.stage]]\n\
        set.sight.previews = 0\nset.timing.lock.max_moves = 'none'\nset.look.panels = ['score', 'time']\n",
    );
    let set = document.at(&path("progress.stage.0.set")).unwrap();
    assert!(set.written().contains("sight.previews = 0"), "{}", set.written());
    assert_eq!(set.read(&set.written()).as_ref(), Ok(set.value));
    assert_eq!(set.read(""), Ok(json!({})));
    assert_eq!(document.at(&path("look.guide.solution")).unwrap().written(), "4:L 4:U");
}
