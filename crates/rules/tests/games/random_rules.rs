//! Makes rules at random by walking the tree of keys, so that a new key is tried without a word here.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use stackwell_engine::Rules;
use stackwell_engine::keys::{Key, Type};
use stackwell_engine::spec::{Colour, RuleSpec};

/// Tries until some pass the check.
pub fn random_rules(rng: &mut Rng) -> Rules {
    loop {
        let mut spec = value(Type::root(), rng);
        spec["piece"] = (0..rng.usize(1..6)).map(|kind| piece(kind, rng)).collect();
        spec["well"]["width"] = json!(*rng.choice(&[4, 4, 4, 5, 6, 10, 32]).unwrap());
        spec["well"]["height"] = json!(*rng.choice(&[4, 8, 20, 20, 64]).unwrap());
        spec["rotation"]["kicks"] = json!({ "default": {
            "quarter": kicks(rng), "half": kicks(rng), "flip": kicks(rng), "between": { "0>1": kicks(rng) },
            "centre_column": rng.choice(["off", "first-blocked", "all-blocked"]),
        }});
        if let Ok(rules) = Rules::check(serde_json::from_value::<RuleSpec>(spec).unwrap()) {
            return rules;
        }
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
    let mut piece = json!({ "name": kind.to_string(), "spin": rng.choice(["never", "corners", "immobile"]) });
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
