//! Makes rules at random by walking the tree of keys, so that a new key is tried without a word here.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use stackwell_engine::Rules;
use stackwell_engine::keys::{Key, Type};
use stackwell_engine::spec::{Colour, Hue, Reading, RuleSpec};

/// Tries until some pass the check.
pub fn random_rules(rng: &mut Rng) -> Rules {
    loop {
        let mut spec = value(Type::root(), rng);
        spec["cursor"] = Value::Null;
        spec["piece"] = (0..rng.usize(1..6)).map(|kind| piece(kind, rng)).collect();
        spec["well"]["width"] = json!(*rng.choice(&[4, 4, 4, 5, 6, 10, 32]).unwrap());
        spec["well"]["height"] = json!(*rng.choice(&[4, 8, 20, 20, 64]).unwrap());
        spec["rotation"]["kicks"] = json!({ "default": {
            "quarter": kicks(rng), "half": kicks(rng), "flip": kicks(rng), "between": { "0>1": kicks(rng) },
            "centre_column": rng.choice(["off", "first-blocked", "all-blocked"]),
        }});
        mend_goals(&mut spec, rng);
        mend_colours(&mut spec, rng);
        if let Ok(rules) = Rules::check(serde_json::from_value::<RuleSpec>(spec).unwrap()) {
            return rules;
        }
    }
}

/// The same, with a cursor in place of pieces.
pub fn random_cursor_rules(rng: &mut Rng) -> Rules {
    loop {
        let mut spec = value(Type::root(), rng);
        if !spec["cursor"].is_object() {
            continue;
        }
        spec["well"]["width"] = json!(*rng.choice(&[4, 5, 6, 12]).unwrap());
        spec["well"]["height"] = json!(*rng.choice(&[4, 8, 12, 16]).unwrap());
        spec["cursor"]["run"] = rng.u8(2..5).into();
        spec["colours"]["hues"] = json!(["red", "green", "blue", "yellow", "purple"][..rng.usize(1..=5)]);
        spec["controls"]["stalls"] = false.into();
        spec["rotation"] = json!({});
        mend_goals(&mut spec, rng);
        forget_pieces(&mut spec, rng);
        if let Ok(rules) = Rules::check(serde_json::from_value::<RuleSpec>(spec).unwrap()) {
            return rules;
        }
    }
}

/// Takes out the keys that name pieces, and puts colours in the drawings.
fn forget_pieces(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Object(table) => {
            table
                .retain(|key, _| !["piece", "queue", "queues", "queue_only", "hold"].contains(&key.as_str()));
            for (key, inner) in table {
                let drawings = match (key.as_str(), &mut *inner) {
                    ("boards", Value::Array(boards)) => &mut boards[..],
                    ("board", board) => std::slice::from_mut(board),
                    _ => &mut [],
                };
                for drawing in drawings {
                    let mut colour = |mark| {
                        if "0#".contains(mark) { char::from(*rng.choice(b"RRGGr#").unwrap()) } else { mark }
                    };
                    *drawing = drawing.as_str().unwrap().chars().map(&mut colour).collect::<String>().into();
                }
                forget_pieces(inner, rng);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| forget_pieces(item, rng)),
        _ => {}
    }
}

/// Puts sense into the keys that hold names and drawings, which chance alone would never get right.
fn mend_goals(spec: &mut Value, rng: &mut Rng) {
    let scale =
        if spec["well"]["width"] == 10 && spec["well"]["height"] == 20 { rng.usize(1..=2) } else { 1 };
    let width = spec["well"]["width"].as_u64().unwrap() as usize / scale;
    let [is_shaped, has_start] = [4, 3].map(|odds| rng.u8(..odds) == 0);
    let well = &mut spec["well"];
    well["scale"] = scale.into();
    well["ceiling"] = (rng.u8(..8) == 0).into();
    well["floor"] = if is_shaped { rng.u8(..3) } else { 0 }.into();
    well["walls"] = json!([0, u8::from(is_shaped && rng.bool())]);
    well["fixed"] = if is_shaped { drawing(width, "#....", rng) } else { String::new() }.into();
    spec["start"] = json!({});
    if has_start {
        let board = drawing(width, "###..=0", rng);
        spec["start"] = json!({ "board": board, "queue": "00000", "queue_only": rng.u8(..4) == 0, "hold": "0", "score": 5 });
    }
    let counter = |name: &str| {
        let keeps = rng.choice(["sum", "last", "most", "least"]);
        json!({ "name": name, "when": condition(rng), "reset": condition(rng), "of": reading(rng), "keeps": keeps })
    };
    spec["progress"]["counter"] = ["own", "other"].map(counter).into_iter().collect();
    let is_plain = rng.bool();
    if is_plain {
        spec["progress"]["counter"] = json!([]);
    }
    for stage in spec["progress"].get_mut("stage").and_then(Value::as_array_mut).into_iter().flatten() {
        if is_plain {
            stage["trigger"] = json!([]);
            continue;
        }
        for (key, odds) in [("win", 2), ("lose", 6)] {
            stage[key] = if rng.u8(..odds) == 0 { condition(rng) } else { json!({}) };
        }
        stage["set"] = set(rng);
        for trigger in stage.get_mut("trigger").and_then(Value::as_array_mut).into_iter().flatten() {
            trigger["when"] = condition(rng);
            trigger["every"] = if rng.bool() { json!({ reading(rng): rng.u8(..4) }) } else { json!({}) };
            trigger["per"] = json!(rng.bool().then(|| reading(rng)));
            trigger["set"] = set(rng);
            if trigger["draw"].is_object() {
                let boards: Vec<_> =
                    (0..rng.u8(..3)).map(|_| drawing(rng.usize(1..7), "###..=0", rng)).collect();
                trigger["draw"]["queues"] = json!(vec!["0 0"; rng.usize(..=boards.len())]);
                trigger["draw"]["boards"] = json!(boards);
            }
        }
    }
}

/// Half of all rules deal colours, and few enough that chance makes matches.
fn mend_colours(spec: &mut Value, rng: &mut Rng) {
    let count = *rng.choice(&[0, 0, 0, 0, 1, 2, 3, 6]).unwrap();
    spec["colours"]["hues"] = json!(Hue::ALL[..count]);
    if count == 0 {
        spec["clearing"]["by"] = json!({ "kind": "rows" });
    } else if let Some(Value::String(board)) = spec["start"].get_mut("board") {
        *board = board.replace('0', "r").replacen('#', "R", 3);
    }
    let stages = spec["progress"].get_mut("stage").and_then(Value::as_array_mut).into_iter().flatten();
    for trigger in
        stages.filter_map(|it| it.get_mut("trigger")?.as_array_mut()).flatten().filter(|_| count > 0)
    {
        for board in trigger.pointer_mut("/draw/boards").and_then(Value::as_array_mut).into_iter().flatten() {
            *board = board.as_str().unwrap().replace('0', "G").into();
        }
    }
}

fn drawing(width: usize, marks: &str, rng: &mut Rng) -> String {
    let rows = rng.u8(1..4);
    let row = |_| (0..width).map(|_| char::from(*rng.choice(marks.as_bytes()).unwrap())).collect();
    (0..rows).map(row).collect::<Vec<String>>().join("\n")
}

fn reading(rng: &mut Rng) -> &'static str {
    let names = Reading::ALL.map(Reading::name);
    rng.choice(&[names[rng.clone().usize(..names.len())], "pieces", "frames", "own"]).unwrap()
}

fn condition(rng: &mut Rng) -> Value {
    match (reading(rng), rng.u8(..4)) {
        (_, 0) => json!({}),
        ("piece", _) => json!({ "piece": ["0"] }),
        (name, 1) => json!({ name: { "max": rng.u8(..3) } }),
        (name, _) => json!({ name: rng.u8(..6) }),
    }
}

fn set(rng: &mut Rng) -> Value {
    match rng.u8(..10) {
        0 => json!({ "well": { "width": rng.u8(8..13), "height": 12, "scale": rng.u8(1..3), "fixed": "" } }),
        1 => json!({ "sight": { "previews": rng.u8(..7), "fade": rng.bool().then_some(3) } }),
        2 => json!({ "randomizer": { "picker": { "kind": rng.choice(["worst", "bag", "weighted"]) } } }),
        3 => json!({ "timing": { "fall": { "kind": "timer", "frames": 1 }, "entry": 0 } }),
        4 => json!({ "clearing": { "gravity": rng.choice(["rows", "sticky", "cascade"]) } }),
        _ => json!({}),
    }
}

fn kicks(rng: &mut Rng) -> Value {
    let kick = |_| {
        let offset = json!([rng.i8(-2..=2), if rng.u8(..20) == 0 { rng.i8(..) } else { rng.i8(-2..=2) }]);
        if rng.u8(..4) == 0 { json!({ "if_landed": offset }) } else { offset }
    };
    (0..3).map(kick).collect()
}

fn piece(kind: usize, rng: &mut Rng) -> Value {
    let reach = *rng.choice(&[1, 1, 1, 2, 4]).unwrap();
    let cells: std::collections::BTreeSet<_> =
        (0..rng.usize(1..7)).map(|_| [rng.i8(-reach..=reach), rng.i8(-reach..=reach)]).collect();
    let mut piece = json!({ "name": kind.to_string(), "spin": rng.choice(["never", "corners", "immobile", "immobile-mini", "corners-or-immobile"]) });
    match rng.u8(..5) {
        0 => piece["shape"] = json!("####"),
        1 => piece["facings"] = json!(["##/..", ".#/.#", "#./.#"][..rng.usize(1..=3)]),
        _ => piece["cells"] = json!(cells),
    }
    if rng.u8(..4) == 0 {
        (piece["pivot"], piece["entry"]) = (json!([0.5, -0.5]), json!([rng.i8(-1..=1), rng.i8(-3..=6)]));
    }
    piece
}

/// Mostly small, so that games get somewhere; sometimes the very end of the range.
fn number(min: i64, max: i64, rng: &mut Rng) -> i64 {
    match rng.u8(..24) {
        0 => max,
        1 => rng.i64(min..=max),
        2..8 => min,
        _ => rng.i64(min..=max.min(min + 12)),
    }
}

fn table(keys: &[Key], rng: &mut Rng) -> Map<String, Value> {
    let entry = |key: &Key| {
        let is_part = matches!(key.kind, Type::Table(_) | Type::Mechanism(_));
        (key.default.is_none() || is_part || rng.bool()).then(|| (key.name.clone(), value(&key.kind, rng)))
    };
    keys.iter().filter_map(entry).collect()
}

fn value(kind: &Type, rng: &mut Rng) -> Value {
    match kind {
        Type::Switch => rng.bool().into(),
        Type::Whole { min, max } => number(*min, *max, rng).into(),
        Type::Ratio { min, max } => {
            let parts = *rng.choice(&[1, 3, 9973]).unwrap();
            format!("{}/{parts}", number(min * parts, max * parts, rng)).into()
        }
        Type::Colour => json!(Colour(rng.u8(..), rng.u8(..), rng.u8(..))),
        Type::Map { item, .. } if matches!(**item, Type::Whole { .. }) => json!({ "0": value(item, rng) }),
        Type::Text { .. } => rng.u8(..7).to_string().into(),
        Type::Word(words) => rng.choice(words).unwrap().name.as_str().into(),
        Type::List { item, min, max } => {
            let mut items: Vec<_> =
                (0..rng.usize(*min..=(*max).min(min + 3))).map(|_| value(item, rng)).collect();
            items.sort_by_key(|step| step[0].as_u64());
            items.dedup_by(|step, before| step[0].is_u64() && step[0] == before[0]);
            items.into()
        }
        Type::Table(keys) => table(keys, rng).into(),
        Type::Mechanism(variants) => {
            let variant = rng.choice(variants).unwrap();
            let mut keys = table(&variant.keys, rng);
            keys.insert("kind".to_owned(), variant.name.as_str().into());
            keys.into()
        }
        Type::Forms { forms, .. } => value(rng.choice(forms).unwrap(), rng),
        _ => json!({}),
    }
}
