//! `games.md`, `modes.md` and `challenges.md`: the built-in files, with the comments that they open with.

use std::sync::Arc;

use serde_json::{Value, json};
use stackwell_engine::Rules;
use stackwell_journey::{CHAPTERS, Challenge};
use stackwell_rules::{Choices, Mode, OptionKind, RuleFile, RuleOption, modes, presets};

use crate::page::{Page, code, codes};
use crate::rule_files::{self, as_toml};
use crate::source::{Source, opening_comment};

/// The keys that a player would check, and whether only a game of falling pieces has a use for each.
const NUMBERS: [(&str, &str, bool); 22] = [
    ("Frames a second", "timing.frame_rate", false),
    ("Previews", "sight.previews", true),
    ("Hold", "controls.hold", true),
    ("Ghost", "sight.ghost", true),
    ("Initial rotation (IRS)", "rotation.initial", true),
    ("Initial hold (IHS)", "controls.initial_hold", true),
    ("Auto-shift delay (DAS)", "controls.shift.delay", false),
    ("Auto-repeat rate (ARR)", "controls.shift.repeat", false),
    ("Soft drop, in rows a frame or times gravity (SDF)", "controls.down.speed", true),
    ("Gravity", "timing.fall", true),
    ("Lock", "timing.lock", true),
    ("Delay after a lock, which is part of the ARE", "timing.after_lock", true),
    ("Line clear delay", "timing.clear", true),
    ("Entry delay (ARE)", "timing.entry", true),
    ("Entry delay after a clear (line ARE)", "timing.entry_after_clear", true),
    ("Randomizer", "randomizer.picker", true),
    ("Points", "scoring.clears", true),
    ("Attack", "garbage.attack", true),
    ("Cursor", "cursor", false),
    ("Levels", "progress.levels", false),
    ("Ranked by", "progress.ranking", false),
    ("Songs", "look.songs", false),
];

fn all_presets() -> Vec<(&'static str, RuleFile)> {
    presets().map(|name| (name, RuleFile::preset(name).unwrap())).collect()
}

pub fn games(page: &mut Page) {
    let all = all_presets();
    page.text(
        "Each table has the preset's main [keys](rule-files.md), with times in frames. `stackwell rules show NAME` \
         prints them all, and `--option NAME=VALUE` sets an option. A default is in bold.",
    );
    let row = |(name, file): &(&str, RuleFile)| {
        let spec = file.rules().spec();
        [format!("[`{name}`](#{name})"), spec.family.clone(), spec.description.clone()]
    };
    page.table(["preset", "family", "in short"], all.iter().map(row));
    for (name, file) in &all {
        page.heading(2, name);
        page.text(&opening_comment(&format!("crates/rules/presets/{name}.toml")));
        if let Some(parent) = file.text().lines().find_map(|line| line.strip_prefix("extends = ")) {
            page.text(&format!("It extends [`{0}`](#{0}).", parent.trim_matches('"')));
        }
        page.table(["what", "key", "value"], numbers(file.rules()));
        options(page, "option", file.options());
    }
}

fn numbers(rules: &Rules) -> Vec<[String; 3]> {
    let (spec, well) = (json!(rules.spec()), &rules.spec().well);
    let row = |(label, key, needs_pieces): (&str, &str, bool)| {
        let value = without_blanks(key.split('.').fold(&spec, |table, name| &table[name]));
        let is_idle = value.is_null() || value == json!({}) || value == 0 && key == "timing.after_lock";
        let has_use = !(is_idle || needs_pieces && rules.has_cursor());
        let is_rest = key.starts_with("timing.entry") && spec["timing"]["after_lock"] != 0;
        let label = if is_rest { label.replace("(", "(the rest of the ") } else { label.to_owned() };
        has_use.then(|| [label, code(key), code(as_toml(&value))])
    };
    let size = ["Well".into(), code("well"), format!("{} wide and {} high", well.width, well.height)];
    [size].into_iter().chain(NUMBERS.into_iter().filter_map(row)).collect()
}

/// Leaves out the keys that are off, zero, empty or unset.
fn without_blanks(value: &Value) -> Value {
    let Value::Object(table) = value else { return value.clone() };
    let blanks = [json!(null), json!(false), json!(0), json!([]), json!({})];
    let keys = table.iter().map(|(name, value)| (name.clone(), without_blanks(value)));
    keys.filter(|(_, value)| !blanks.contains(value)).collect()
}

fn options(page: &mut Page, head: &str, options: &[RuleOption]) {
    let row = |option: &RuleOption| {
        let default = option.default_value();
        let shown = |value: &str| if value == default { format!("**`{value}`**") } else { code(value) };
        let mut help = option.help.clone();
        if let Some((other, value)) = &option.needs {
            help += &format!(" It needs `{other}={value}`.");
        }
        let values = match &option.kind {
            OptionKind::Number { min, max, .. } => format!("{min} to {max}, by default {}", shown(&default)),
            OptionKind::Choice(choices) | OptionKind::Set(choices) => {
                for choice in choices.iter().filter(|choice| !choice.help.is_empty()) {
                    let codes = Some(choice.codes.join(" ")).filter(|codes| !codes.is_empty());
                    let group = choice.group.as_ref().map(|group| format!("only one of the {group} codes"));
                    let notes = codes.into_iter().chain(group).collect::<Vec<_>>().join("; ");
                    let notes = if notes.is_empty() { notes } else { format!(" ({notes})") };
                    help += &format!("<br>`{}`{notes}: {}", choice.name, choice.help);
                }
                match option.kind {
                    OptionKind::Set(_) => "any, separated by commas".to_owned(),
                    _ => choices.iter().map(|choice| shown(&choice.name)).collect::<Vec<_>>().join(", "),
                }
            }
            _ => format!("{}, {}", shown("off"), shown("on")),
        };
        [code(&option.name), values, help]
    };
    page.table([head, "values", "meaning"], options.iter().map(row));
}

pub fn all_modes(page: &mut Page) {
    let (source, games) = (Source::of(&["crates/rules/src"]), all_presets());
    page.text(
        "Play a mode with `stackwell play GAME --mode NAME`, and set a parameter with `--option NAME=VALUE`. A \
         default is in bold. [The keys of a mode file](#the-keys-of-a-mode-file) follow the built-in modes.",
    );
    let groups: Vec<_> = modes().chunk_by(|one, other| one.group == other.group).collect();
    let links = |group: &[Arc<Mode>]| {
        group.iter().map(|mode| format!("[`{0}`](#{0})", mode.name)).collect::<Vec<_>>().join(", ")
    };
    page.table(["group", "modes"], groups.iter().map(|group| [group[0].group.clone(), links(group)]));
    for group in groups {
        page.heading(2, &format!("The {} group", group[0].group));
        page.text(&source.section(&format!("{} modes", group[0].group)));
        group.iter().for_each(|mode| one_mode(page, mode, &games));
    }

    page.section(2, &source, "The keys of a mode file");
    let modes_source = Source::of(&["crates/rules/src/modes"]);
    page.must_name(modes_source.strings("KEYS"));
    page.section(3, &source, "Parameters");
    page.section(3, &source, "Needs");
    let features = source.strings("FEATURES");
    let need = |[name, phrase]: &[&str; 2]| {
        let mode = Mode::parse("need.toml", format!("needs = '{name}'").as_bytes()).unwrap();
        let met = games.iter().filter(|(_, game)| mode.lacks(game.rules()).is_none()).map(|game| game.0);
        [code(name), (*phrase).to_owned(), among_presets(&met.collect::<Vec<_>>())]
    };
    page.table(["need", "the rules have", "presets that meet it"], features.as_chunks().0.iter().map(need));
    page.section(3, &source, "How a mode is applied");
    page.section(3, &source, "Finding and checking a mode");
}

fn one_mode(page: &mut Page, mode: &Arc<Mode>, games: &[(&'static str, RuleFile)]) {
    page.heading(3, &mode.name);
    let comment = opening_comment(&format!("crates/rules/modes/{}.toml", mode.name));
    page.text(&format!("**{}.** {}\n{comment}", mode.label, mode.help));

    let choices = Choices::default().with_mode_file(mode.clone());
    let (mut suited, mut rankings, mut keeps_ranking) = (Vec::new(), Vec::new(), true);
    for (name, game) in games.iter().filter(|(_, game)| mode.lacks(game.rules()).is_none()) {
        let Ok(rules) = game.resolve(&choices) else { continue };
        let progress = &rules.spec().progress;
        keeps_ranking &= progress.ranking == game.rules().spec().progress.ranking;
        let ranking = match json!(progress.ranking).as_str().unwrap() {
            "count" => format!("`count` ({})", progress.counters[0].label),
            word => code(word),
        };
        if !rankings.contains(&ranking) {
            rankings.push(ranking);
        }
        suited.push(*name);
    }
    let ranking = if keeps_ranking && rankings.len() > 1 {
        "as the game is".into()
    } else {
        format!("by {}", rankings.join(" or "))
    };
    let needs = mode.text().lines().find_map(|line| line.strip_prefix("needs = "));
    let needs = needs.map(|list| serde_json::from_str::<Vec<String>>(list).unwrap());
    let needs = needs.map_or(String::new(), |needs| format!("\n- [Needs](#needs): {}.", codes(needs)));
    page.text(&format!(
        "- Games: {}.{needs}\n- [Ranked](statistics.md#ranking) {ranking}.",
        among_presets(&suited)
    ));
    options(page, "parameter", &mode.parameters);
}

/// These presets, in the fewest words.
fn among_presets(names: &[&str]) -> String {
    let others: Vec<_> = presets().filter(|name| !names.contains(name)).collect();
    match (names.len(), others.len()) {
        (0, _) => "none".to_owned(),
        (_, 0) => "all".to_owned(),
        (these, those) if those < these => format!("all but {}", codes(others)),
        _ => codes(names),
    }
}

pub fn challenges(page: &mut Page) {
    let count: usize = CHAPTERS.iter().map(|chapter| chapter.entries.len()).sum();
    page.text(&format!(
        "The journey has {count} challenges in {} chapters. Meeting the goal earns one star, and each further \
         condition that the same try meets earns another. [The keys of a challenge file](#a-challenge-file) follow.",
        CHAPTERS.len()
    ));
    for chapter in CHAPTERS {
        page.heading(2, chapter.title);
        page.text(chapter.about);
        let row = |entry: &stackwell_journey::Entry| {
            let challenge = entry.challenge();
            let stars: Vec<_> = challenge.stars.iter().map(|star| format!("{}.", star.words)).collect();
            [challenge.name().into(), code(entry.id), challenge.goal().into(), stars.join("<br>")]
        };
        page.table(["challenge", "file", "goal", "second and third star"], chapter.entries.iter().map(row));
    }

    let source = Source::of(&["crates/journey/src", "crates/journey/examples"]);
    page.section(2, &source, "A challenge file");
    for example in page.examples("toml") {
        let challenge = Challenge::read("example.toml", example).unwrap();
        assert_eq!(challenge.judge(&challenge.solution).unwrap().stars(), stackwell_journey::MOST_STARS);
    }
    rule_files::keys_under(page, "look.guide");
    page.section(2, &source, "Finding a solution");
    let flags = source.members("Arguments").into_iter().filter(|flag| flag.name != "files");
    page.table(
        ["flag", "what it does"],
        flags.map(|flag| [code(format!("--{}", flag.name)), flag.docs + "."]),
    );
    page.section(2, &source, "How the stars are set");
    page.section(2, &source, "Building a challenge in");
}
