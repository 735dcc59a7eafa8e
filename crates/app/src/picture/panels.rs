//! The panels beside a well, and how their figures are written.

use stackwell_engine::{Goal, Rules, View, spec::Panel};

use super::{Tiles, tiles::GREY};
use crate::{
    play::pace,
    scene::{Card, Item, Shape, Tone},
};

pub(super) fn left(view: &View, tiles: &Tiles) -> Vec<Card> {
    let spec = view.rules().spec();
    let mut cards = Vec::new();
    if spec.controls.hold {
        let mut shape = view.hold().map_or_else(Shape::default, |kind| tiles.shape(kind));
        if !view.can_hold() {
            shape.tiles.iter_mut().for_each(|(.., tile)| tile.color = GREY);
        }
        cards.push(Card::new("Hold", vec![Item::Piece { shape, room: room(tiles) }]));
    }
    let figures =
        goal(view).into_iter().chain(spec.look.panels.iter().filter_map(|&panel| figure(view, panel)));
    cards.push(Card::new("", figures.collect()));
    cards.retain(|card| !card.items.is_empty());
    cards
}

pub(super) fn right(view: &View, tiles: &Tiles) -> Vec<Card> {
    let spec = view.rules().spec();
    let room = room(tiles);
    let next = view.previews().iter().map(|&kind| Item::Piece { shape: tiles.shape(kind), room });
    let mut cards = vec![Card::new("Next", next.collect())];
    if spec.look.panels.contains(&Panel::Sections) {
        let times = view
            .sections()
            .map(|it| Item::pair(format!("{:03}", it.first_level), time(it.frames, view.rules())));
        cards.push(Card::new("Sections", times.collect()));
    }
    cards.retain(|card| !card.items.is_empty());
    cards
}

/// The columns and rows that any piece fits in.
fn room(tiles: &Tiles) -> (u8, u8) {
    tiles
        .shapes()
        .iter()
        .fold((1, 1), |(width, height), shape| (width.max(shape.width), height.max(shape.height)))
}

fn goal(view: &View) -> Option<Item> {
    let (label, value) = match (view.goal(), view.level_frames_left()) {
        (Goal::LinesLeft(lines), _) => ("Lines left", lines.to_string()),
        (Goal::GarbageLeft(rows), _) => ("Rows left", rows.to_string()),
        (Goal::FramesLeft(frames), _) | (_, Some(frames)) => ("Time left", time(frames, view.rules())),
        _ => return None,
    };
    Some(Item::Figure { label: label.into(), value, tone: Tone::Bright })
}

fn figure(view: &View, panel: Panel) -> Option<Item> {
    Some(match panel {
        Panel::Score => Item::figure("Score", grouped(view.score())),
        Panel::Lines => Item::figure("Lines", view.lines()),
        Panel::Level => match view.section_end() {
            Some(end) => Item::figure("Level", format!("{}/{end}", view.level())),
            None => Item::figure("Level", view.level()),
        },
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

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Frames on the rules' clock as `1:23.45`, or from an hour as `1:02:03`.
pub(crate) fn time(frames: u32, rules: &Rules) -> String {
    let elapsed = pace::duration(frames.into(), rules.clock_rate());
    let (minutes, seconds) = (elapsed.as_secs() / 60, elapsed.as_secs() % 60);
    match minutes {
        0..60 => format!("{minutes}:{seconds:02}.{:02}", elapsed.subsec_millis() / 10),
        _ => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
    }
}
