//! What a stage's own conditions ask, and what the rules' own counters read.

use stackwell_engine::{
    Count, Rules, Target, View,
    spec::{Bound, Condition, End, Reading},
};
use stackwell_scene::{Item, Tone};

use crate::{
    panels::{grouped, time},
    score,
};

/// Each target as it stands, and then each labelled counter that is not among them.
pub(crate) fn items(view: &View) -> Vec<Item> {
    let mut figures: Vec<_> = view.targets().filter_map(|target| figure(view, &target)).collect();
    for count in view.counters().filter(|count| !count.label.is_empty()) {
        if figures.iter().all(|figure| figure.0 != count.label) {
            figures.push((count.label.into(), counted(&count, view.rules()), Tone::Plain));
        }
    }
    figures.into_iter().map(|(label, value, tone)| Item::Figure { label, value, tone }).collect()
}

/// The label of each target that wins the stage, and how near it is.
pub fn goals(view: &View) -> Vec<(String, String)> {
    let goals = view.targets().filter(|target| !target.loses).filter_map(|target| figure(view, &target));
    goals.map(|(label, value, _)| (label, value)).collect()
}

/// A counter's reading, as it is written.
pub fn counted(count: &Count, rules: &Rules) -> String {
    match count.value {
        None => "-".into(),
        Some(frames) if count.is_frames => time(frames, rules),
        Some(value) => grouped(value.into()),
    }
}

fn figure(view: &View, target: &Target) -> Option<(String, String, Tone)> {
    use Reading::*;
    let &Target { label, reading, now, min, max, loses, .. } = target;
    let is_secret = reading == Some(Score) && score::is_hidden(view);
    if label.is_empty() || is_secret || reading == Some(Piece) {
        return None;
    }
    let number = |it: u32| if reading == Some(Frames) { time(it, view.rules()) } else { grouped(it.into()) };
    let label = match reading {
        Some(Frames) => "Time",
        Some(Pieces) if view.cursor().is_some() => "Moves",
        Some(Lines | TotalLines) if view.rules().clears_by_colour() => "Matches",
        Some(Cleared) if view.rules().clears_by_colour() => "Matches at once",
        _ => label,
    };
    let wants_no_germs = |it: &Target| it.reading == Some(Germs) && it.max == Some(0) && !it.loses;
    if wants_no_germs(target) {
        return Some(("Germs left".into(), number(now), Tone::Bright));
    } else if reading == Some(GermsCleared) && min == 1 && view.targets().any(|it| wants_no_germs(&it)) {
        // This bound only keeps a well that never had germs from winning.
        return None;
    }
    if !loses {
        let value = match max {
            Some(max) if min == 0 => format!("{} (max {})", number(now), number(max)),
            Some(max) if min < max => format!("{}/{}-{}", number(now), number(min), number(max)),
            _ => format!("{}/{}", number(now), number(min)),
        };
        return Some((label.into(), value, Tone::Bright));
    }
    // One bound of several loses nothing by itself, so it would mislead.
    if view.stage().lose.len() > 1 {
        return None;
    }
    let left = min.saturating_sub(now);
    match (reading, max) {
        (
            Some(Cleared | Chain | Spin | Perfect | Turns | Kicks | Flips | InitialTurn | Charged | Reach),
            _,
        ) => None,
        (_, Some(max)) if min == 0 => Some((
            label.into(),
            format!("{} (min {})", number(now), number(max.saturating_add(1))),
            Tone::Plain,
        )),
        (_, Some(_)) => None,
        (Some(Pieces | Lines | TotalLines | Clears | Clock | Seconds | Frames), None) => {
            Some((format!("{label} left"), number(left), if left > 1 { Tone::Bright } else { Tone::Warning }))
        }
        _ => Some((
            label.into(),
            format!("{} (max {})", number(now), number(min.saturating_sub(1))),
            Tone::Plain,
        )),
    }
}

/// The rows that the stack may fill, where a greater height by itself loses the game.
pub(crate) fn limit(view: &View) -> Option<u8> {
    let losing_height = |condition: &Condition| {
        let (name, bound) = condition.first_key_value().filter(|_| condition.len() == 1)?;
        let is_height = [Reading::Reach, Reading::Height].iter().any(|it| it.name() == name);
        match bound {
            Bound::Least(least) if is_height => Some(*least),
            Bound::Between(between) if is_height => Some(between.min),
            _ => None,
        }
    };
    let stage = view.stage();
    let triggers = stage.triggers.iter().filter(|it| it.end == Some(End::Lose) && it.every.is_empty());
    let lowest = triggers.map(|it| &it.when).chain([&stage.lose]).filter_map(losing_height).min()?;
    lowest.checked_sub(1)?.try_into().ok()
}
