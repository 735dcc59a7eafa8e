//! The panels beside a well, and how their figures are written.

use stackwell_engine::{
    Dealt, Goal, Rules, Section, View,
    spec::{Grades, Panel},
};
use stackwell_records::{DisplaySettings, Statistics, secret_grade, text};

use crate::{Animation, Tiles, cursor, meters, score, targets, tiles::GREY};
use stackwell_scene::{Card, Item, Rgb, Shape, Tile, Tone, Well, theme};

/// A clock with fewer seconds left than this is shown as a warning.
const LAST_SECONDS: u64 = 10;

pub(crate) fn left(
    view: &View,
    tiles: &Tiles,
    statistics: &Statistics,
    display: &DisplaySettings,
) -> Vec<Card> {
    let spec = view.rules().spec();
    let mut cards = Vec::new();
    if spec.controls.hold && spec.cursor.is_none() {
        let mut shape = view.held_piece().map_or_else(Shape::default, |dealt| shape(view, tiles, dealt));
        if !view.can_hold() {
            shape.tiles.iter_mut().for_each(|(.., tile)| tile.color = spent(tile));
        }
        cards.push(Card::new("Hold", vec![Item::Piece { shape, room: tiles.room() }]));
    }
    let modified = view.is_modified().then(|| Item::Text("Modified".into(), Tone::Warning));
    let figures = spec.look.panels.iter().flat_map(|&panel| {
        figure(view, panel).into_iter().chain(next_grade(view).filter(|_| panel == Panel::Grade))
    });
    let items = modified.into_iter().chain(goal(view)).chain(level_clock(view));
    let secret = secret_grade(view).map(|grade| Item::figure("Secret grade", grade));
    let items = items.chain(targets::items(view)).chain(figures).chain(secret);
    cards.push(Card::new("", items.collect()));
    cards.extend(meters::cards(view, statistics, display.panels));
    cards.retain(|card| !card.items.is_empty());
    cards
}

pub(crate) fn right(
    view: &View,
    tiles: &Tiles,
    statistics: &Statistics,
    animation: &Animation,
    display: &DisplaySettings,
) -> Vec<Card> {
    let spec = view.rules().spec();
    let room = tiles.room();
    let shape = |dealt| if display.next { shape(view, tiles, dealt) } else { Shape::default() };
    let next = view.coming().map(|dealt| Item::Piece { shape: shape(dealt), room });
    let mut cards = vec![Card::new(if display.next { Well::NEXT } else { "Next hidden" }, next.collect())];
    cards.retain(|_| spec.cursor.is_none());
    cards.extend(view.rules().clears_by_colour().then(|| chain(view, animation)));
    if spec.look.panels.contains(&Panel::Sections) {
        let latest = view.sections().filter_map(|it| statistics.x70(it.first_level)).last();
        let x70 = latest.map(|frames| Item::pair("x70", time(frames, view.rules())));
        let sections = view.sections().map(|it| section(it, view.rules()));
        cards.push(Card::new("Sections", x70.into_iter().chain(sections).collect()));
    }
    if spec.look.panels.contains(&Panel::Pieces) {
        let is_known = statistics.is_whole(view);
        let figure =
            |kind| if is_known { format!("{:03}", statistics.count(view, kind)) } else { "-".into() };
        let count = |kind| Item::Count(tiles.shape(kind), figure(kind));
        cards.push(Card::new("Pieces", view.rules().kinds().map(count).collect()));
    }
    cards.retain(|card| !card.items.is_empty());
    cards
}

fn shape(view: &View, tiles: &Tiles, dealt: Dealt) -> Shape {
    tiles.shape_of(dealt, view.block_of(dealt.kind))
}

/// The colour of a held piece that cannot be taken yet. A dealt colour still has to be known.
fn spent(tile: &Tile) -> Rgb {
    if tile.emblem.is_some() { theme::mix(tile.color, GREY, 0.5) } else { GREY }
}

/// Any stop time, and the links of the last chain and of the longest.
fn chain(view: &View, animation: &Animation) -> Card {
    let (links, is_news) = animation.chain();
    let tone = if is_news { Tone::Bright } else { Tone::Quiet };
    let latest = Item::Figure { label: "Chain".into(), value: links.to_string(), tone };
    let items = [latest, Item::pair("Longest", view.longest_chain())];
    Card::new("", cursor::stop_time(view).into_iter().chain(items).collect())
}

fn section(section: Section, rules: &Rules) -> Item {
    let (level, time) = (section.first_level, time(section.frames, rules));
    match (section.regret, section.cool) {
        // "Regret" is longer than "Cool", so its time drops the hundredths.
        (true, _) => Item::pair(format!("{level:03} Regret"), time.split('.').next().unwrap_or_default()),
        (_, true) => Item::pair(format!("{level:03} Cool"), time),
        _ => Item::pair(format!("{level:03}"), time),
    }
}

fn goal(view: &View) -> Option<Item> {
    let (label, value) = match view.goal() {
        Goal::LinesLeft(lines) if view.rules().clears_by_colour() => ("Matches left", lines),
        Goal::LinesLeft(lines) => ("Lines left", lines),
        Goal::GarbageLeft(rows) => ("Rows left", rows),
        Goal::FramesLeft(frames) => return Some(countdown("Time left", frames, view.rules())),
        Goal::Endless if view.stage().forgiving => return Some(Item::Text("No goal".into(), Tone::Quiet)),
        _ => return None,
    };
    Some(Item::Figure { label: label.into(), value: value.to_string(), tone: Tone::Bright })
}

fn level_clock(view: &View) -> Option<Item> {
    Some(countdown("Level time", view.level_frames_left()?, view.rules()))
}

fn countdown(label: &str, frames: u32, rules: &Rules) -> Item {
    let tone =
        if u64::from(frames) < rules.clock_rate().of(LAST_SECONDS) { Tone::Warning } else { Tone::Bright };
    Item::Figure { label: label.into(), value: time(frames, rules), tone }
}

/// The score that the next grade needs, where grades go by score.
fn next_grade(view: &View) -> Option<Item> {
    let spec = view.rules().spec();
    let Grades::Ladder { grades, .. } = &spec.progress.grades else { return None };
    let next = grades.get(view.grade()?.0 as usize + 1)?;
    (next.score > 0).then(|| Item::pair("Next at", grouped(next.score.into())))
}

fn figure(view: &View, panel: Panel) -> Option<Item> {
    Some(match panel {
        Panel::Score => Item::figure("Score", score::written(view)),
        Panel::Lines if view.rules().clears_by_colour() => Item::figure("Matches", view.lines()),
        Panel::Lines => Item::figure("Lines", view.lines()),
        Panel::Level => match view.section_end() {
            Some(end) => Item::figure("Level", format!("{}/{end}", view.level())),
            None => Item::figure("Level", view.level()),
        },
        // One clock is enough, unless this one has stopped on the game's result.
        Panel::Time if matches!(view.goal(), Goal::FramesLeft(_)) && !view.stage().roll => return None,
        Panel::Time => Item::figure("Time", time(view.clock(), view.rules())),
        Panel::Combo => {
            let tone = if view.combo() > 0 { Tone::Bright } else { Tone::Quiet };
            Item::Figure { label: "Combo".into(), value: view.combo().to_string(), tone }
        }
        Panel::Speed => {
            let hundredths = view.gravity().of(100);
            match hundredths {
                0..1000 => Item::figure("Speed", format!("{}.{:02} G", hundredths / 100, hundredths % 100)),
                _ => Item::figure("Speed", format!("{} G", hundredths / 100)),
            }
        }
        Panel::Grade => {
            Item::Figure { label: "Grade".into(), value: view.grade()?.1.into(), tone: Tone::Bright }
        }
        _ => return None,
    })
}

/// A number with its thousands grouped, as in `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Frames on the rules' clock, as a time.
pub fn time(frames: u32, rules: &Rules) -> String {
    text::time(text::milliseconds(frames, rules.clock_rate()))
}
