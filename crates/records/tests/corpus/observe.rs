//! Opens each kind of stored thing, and describes it as the manifest does. Only this file uses the crates' APIs.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use serde_json::{Value, json};
use stackwell_engine::keys::Type;
use stackwell_engine::{Event, Rules, Spin, View};
use stackwell_records::{Archive, Link, MemoryStore, Playback, Position, Replay, SettingsFile, Store};
use stackwell_rules::{Choices, Disk, Files, RuleFile};

/// Ticks between looks at the ghost and the fading blocks, which a replay's own digests leave out.
const LOOK_EVERY: u32 = 37;

pub fn read_replay(bytes: &[u8]) -> Replay {
    let (replay, damage) = Replay::read(bytes).unwrap();
    assert_eq!(damage, None);
    replay
}

fn views(playback: &Playback) -> impl Iterator<Item = View<'_>> {
    playback.game().views()
}

/// Each player's rules, with every key.
pub fn rules_of(replay: Replay) -> Vec<Value> {
    views(&Playback::new(replay)).map(|view| json!(view.rules().spec())).collect()
}

/// A checksum of every key that is not at its default, so that it covers names and `look` too.
fn checksum(mut rules: Value) -> String {
    Type::root().drop_defaults(&mut rules);
    rules.sort_all_objects();
    format!("{:08x}", crc32fast::hash(rules.to_string().as_bytes()))
}

fn digest(rules: &Rules) -> String {
    format!("{:016x}", rules.digest())
}

/// A rule file's folder is no part of what is kept.
fn file_name(preset: &str) -> &str {
    preset.rsplit(['/', '\\']).next().unwrap()
}

/// What a replay says of its game.
pub fn about(replay: &Replay) -> Value {
    let about = &replay.about;
    let marks = json!(about.marks);
    let marks =
        marks.as_object().unwrap().iter().filter(|(_, on)| **on == true).map(|(mark, _)| mark.as_str());
    json!({
        "preset": file_name(&about.preset),
        "choices": about.choices,
        "names": about.names,
        "date": about.date,
        "marks": marks.chain(about.online.then_some("online")).collect::<Vec<_>>(),
        "rules": rules_of(replay.clone()).into_iter().map(checksum).collect::<Vec<_>>(),
    })
}

/// The key of the leaderboard that a replay goes on, if any.
pub fn board(replay: &Replay) -> Value {
    let saved = Archive::new(Rc::new(MemoryStore::default())).save(replay).unwrap();
    json!(saved.score.map(|(key, _)| key.to_string()))
}

/// The name of the file in which a replay is saved.
fn saved_name(replay: &Replay) -> String {
    Archive::new(Rc::new(MemoryStore::default())).save(replay).unwrap().replay
}

/// How a replay plays: its result, what happens on the way, and what the player is shown.
pub fn play(replay: Replay) -> Value {
    let mut playback = Playback::new(replay);
    assert_eq!(playback.divergence(), None);
    let (mut counts, mut sight) = (BTreeMap::<_, u32>::new(), crc32fast::Hasher::new());
    let mut count = |name| *counts.entry(name).or_default() += 1;
    for tick in 1.. {
        let mut began = None;
        let stepped = playback.step(&mut |player, event| {
            began = matches!(event, Event::StageBegan { .. }).then_some(player).or(began);
            names_of(event).into_iter().flatten().for_each(&mut count);
        });
        if !stepped {
            break;
        }
        if began.is_some_and(|player| playback.game().view(player).stage().roll) {
            count("rolls");
        }
        if tick % LOOK_EVERY == 0 {
            views(&playback).for_each(|view| sight.update(&shown(&view)));
        }
    }
    let events: Vec<_> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
    json!({ "result": playback.summary(), "events": events, "sight": format!("{:08x}", sight.finalize()) })
}

fn names_of(event: Event) -> [Option<&'static str>; 4] {
    let name = match event {
        Event::Counted(outcome) if outcome.lines > 0 => {
            let kind = match outcome.spin {
                _ if outcome.link > 0 => Some("chains"),
                Spin::Full => Some("spins"),
                Spin::Mini => Some("minis"),
                _ => None,
            };
            let (follows, perfect) = (outcome.back_to_back, outcome.perfect);
            return [Some("clears"), kind, follows.then_some("back-to-backs"), perfect.then_some("perfects")];
        }
        Event::Turned { kicked: true, .. } => Some("kicks"),
        Event::Held => Some("holds"),
        Event::GarbageRose { .. } => Some("garbage"),
        Event::Attacked { cancelled: 1.., .. } => Some("cancels"),
        Event::Cool => Some("cools"),
        Event::Regret => Some("regrets"),
        Event::Forgiven => Some("forgiven"),
        _ => None,
    };
    [name, None, None, None]
}

/// The ghost's row, the grade, and the frames that the blocks of the lowest rows have left to show.
fn shown(view: &View) -> Vec<u8> {
    let cells = (0..4).flat_map(|y| (0..4).filter_map(move |x| view.cell(x, y)));
    let lives = cells.filter_map(|cell| cell.fades_in).flat_map(u16::to_le_bytes);
    let (ghost, grade) = (view.ghost().map(|at| at.y as u8), view.grade().map(|(place, _)| place as u8));
    lives.chain([ghost, grade].map(|it| it.unwrap_or(u8::MAX))).collect()
}

fn whole_replay(replay: Replay) -> Value {
    json!({ "about": about(&replay), "board": board(&replay), "play": play(replay) })
}

/// The digest of a preset as it now stands, with this mode and these options.
pub fn resolve_preset(name: &str, choices: &Value) -> String {
    let choices: Choices = serde_json::from_value(choices.clone()).unwrap();
    digest(&RuleFile::preset(name).unwrap().resolve(&choices).unwrap())
}

pub fn load_rule_file(path: &str) -> RuleFile {
    RuleFile::load(path, &Disk).unwrap_or_else(|error| panic!("{error}"))
}

/// A rule file in a store, given the store's files by their paths.
pub fn stored_rule_file(path: &str, files: &BTreeMap<String, Vec<u8>>) -> RuleFile {
    struct Stored<'a>(&'a BTreeMap<String, Vec<u8>>);
    impl Files for Stored<'_> {
        fn read(&self, path: &str) -> io::Result<Vec<u8>> {
            self.0.get(&path.replace('\\', "/")).cloned().ok_or(io::ErrorKind::NotFound.into())
        }
    }
    RuleFile::load(path, &Stored(files)).unwrap_or_else(|error| panic!("{error}"))
}

/// A rule file's keys and digest, with these choices.
pub fn rule_file(file: &RuleFile, choices: &Value) -> Value {
    let rules = file.resolve(&serde_json::from_value(choices.clone()).unwrap()).unwrap();
    json!({ "keys": rules.spec(), "digest": digest(&rules) })
}

fn position(position: &Position) -> Value {
    let setup = &position.setup;
    json!({
        "name": position.name,
        "preset": file_name(&position.preset),
        "choices": position.choices,
        "rules": checksum(json!(setup.rules().spec())),
        "seed": setup.seed(),
        "handling": setup.handling(),
        "start": setup.start(),
    })
}

pub fn link_to_rules(address: &str) -> RuleFile {
    let Link::Rules(file) = Link::read(address).unwrap() else { panic!("it does not hold rules") };
    *file
}

/// The position or replay in a link.
pub fn link(address: &str) -> Value {
    match Link::read(address).unwrap() {
        Link::Position(held) => position(&held),
        Link::Replay(held) => whole_replay(*held),
        _ => panic!("it holds neither a position nor a replay"),
    }
}

/// All that a data folder or a browser's storage holds, given its files by their paths.
pub fn store(files: &BTreeMap<String, Vec<u8>>) -> Value {
    let store = Rc::new(MemoryStore::default());
    files.iter().for_each(|(path, bytes)| store.write(path, bytes).unwrap());
    let (_, settings, message) = SettingsFile::open(&*store);
    assert_eq!(message, None);
    let archive = Archive::new(store);
    let replay = |name: &String| {
        let (replay, damage) = archive.replay(name).unwrap();
        assert_eq!(damage, None);
        assert_eq!(saved_name(&replay), *name, "is a new key missing from LATER_KEYS in stored_setup.rs?");
        json!({ "name": name, "replay": whole_replay(replay) })
    };
    let mut boards = archive.boards().unwrap();
    boards.sort_by_key(|info| info.key.to_string());
    let boards = boards.iter().map(|info| {
        let board = archive.leaderboard(info.key).unwrap();
        assert_eq!(board.unreadable, 0);
        let scores = board.ranked().map(|it| json!([it.replay, it.name, it.date, it.figures]));
        json!({
            "key": info.key.to_string(),
            "title": info.title,
            "preset": file_name(&info.preset),
            "choices": info.choices,
            "ranking": info.ranking,
            "scores": scores.collect::<Vec<_>>(),
        })
    });
    let (positions, errors) = archive.positions();
    assert_eq!(errors, []);
    let mut unfinished: Vec<_> = archive.unfinished().into_iter().map(|game| game.replay).collect();
    unfinished.sort_by_key(|replay| replay.about.date);
    json!({
        "settings": settings,
        "player": archive.last_name(),
        "replays": archive.replays().unwrap().iter().map(replay).collect::<Vec<_>>(),
        "boards": boards.collect::<Vec<_>>(),
        "positions": positions.iter().map(position).collect::<Vec<_>>(),
        "unfinished": unfinished.into_iter().map(whole_replay).collect::<Vec<_>>(),
    })
}
