//! The words that an event earns.
//!
//! # Callouts
//!
//! Clears, spins, back-to-backs, combos, chains, levels and grades are named beside the well, under the
//! panels on the side that has room. When room is short, points and other details go first. The NES games
//! name only levels.

use stackwell_engine::{Event, Kind, Outcome, Spin, View};

use crate::{panels::grouped, score};
use stackwell_scene::{Tone, motion::Callout};

/// A step in the game's course, which is news even where clears are not named.
pub(crate) struct Milestone {
    pub(crate) callouts: Vec<Callout>,
    /// A caption and a figure to write large, and the strength of the burst that goes with them.
    pub(crate) herald: Option<(&'static str, String, f32)>,
}

pub(crate) fn main(text: impl Into<String>, tone: Tone) -> Callout {
    Callout { text: text.into(), tone, is_main: true, age: 0.0, left: 0.0 }
}

pub(crate) fn detail(text: impl Into<String>, tone: Tone) -> Callout {
    Callout { is_main: false, ..main(text, tone) }
}

pub(crate) fn milestone(view: &View, event: Event) -> Option<Milestone> {
    let level = |level: u32| main(format!("Level {level}"), Tone::Green);
    let (callouts, herald) = match event {
        Event::LevelUp { level } if view.stage().advances.is_some() => (
            vec![main("Cleared!", Tone::Bright), detail(format!("Level {level}"), Tone::Plain)],
            Some(("Level", level.to_string(), 2.0)),
        ),
        // Where every piece raises the level, only the sections are news.
        Event::LevelUp { level: new } if view.section_end().is_none() => {
            (vec![level(new)], Some(("Level", new.to_string(), 1.0)))
        }
        Event::SectionPassed { section } => {
            let first = view.sections().nth(section as usize + 1)?.first_level;
            (vec![level(first)], Some(("Level", first.to_string(), 1.5)))
        }
        Event::GradeUp => {
            let (_, grade) = view.grade()?;
            (vec![main(format!("Grade {grade}"), Tone::Bright)], Some(("Grade", grade.into(), 2.0)))
        }
        Event::Cool => (vec![main("Cool!", Tone::Bright)], None),
        Event::Regret => (vec![main("Regret", Tone::Warning)], None),
        Event::StageBegan { .. } if !view.stage().name.is_empty() => {
            (vec![main(&view.stage().name, Tone::Bright)], None)
        }
        _ => return None,
    };
    Some(Milestone { callouts, herald })
}

/// The callouts of a lock or a link, from the top down. `kind` is the piece that last locked.
pub(crate) fn of_outcome(view: &View, outcome: &Outcome, kind: Kind) -> Vec<Callout> {
    let Outcome { lines, link, points, perfect, .. } = *outcome;
    let is_scored = lines > 0 && points > 0 && !score::is_hidden(view);
    let first = (link > 0).then(|| main(format!("Chain {}", u32::from(link) + 1), Tone::Bright));
    let own =
        if view.rules().clears_by_colour() { of_match(view, outcome) } else { of_rows(view, outcome, kind) };
    let last = [
        perfect.then(|| main("All clear!", Tone::Green)),
        is_scored.then(|| detail(format!("+{}", grouped(points)), Tone::Plain)),
    ];
    [first].into_iter().chain(own).chain(last).flatten().collect()
}

fn of_match(view: &View, outcome: &Outcome) -> Vec<Option<Callout>> {
    let is_combo = view.cursor().is_some_and(|cursor| outcome.blocks > cursor.rules().run.into());
    vec![is_combo.then(|| main(format!("Combo {}", outcome.blocks), Tone::Green))]
}

fn of_rows(view: &View, outcome: &Outcome, kind: Kind) -> Vec<Option<Callout>> {
    let Outcome { lines, link, spin, .. } = *outcome;
    let piece = view.rules().piece(kind).name();
    let clear = ["", "Single", "Double", "Triple", "Quad"].get(usize::from(lines));
    let clear = clear.map_or_else(|| format!("{lines} lines"), |&name| name.into());
    let run = match view.back_to_backs() {
        ..2 => "Back-to-back".into(),
        count => format!("B2B ×{count}"),
    };
    let is_combo = lines > 0 && link == 0 && outcome.combo > 0 && view.combo() > 0;
    vec![
        (outcome.back_to_back && view.rules().has_back_to_back()).then(|| detail(run, Tone::Green)),
        (spin == Spin::Mini).then(|| detail(format!("Mini {piece}-spin"), Tone::Bright)),
        (spin == Spin::Full).then(|| main(format!("{piece}-spin"), Tone::Bright)),
        match lines {
            4.. => Some(main(clear, Tone::Bright)),
            1.. if spin == Spin::Full => Some(main(clear, Tone::Plain)),
            _ => (lines > 1 || lines == 1 && spin != Spin::None).then(|| detail(clear, Tone::Plain)),
        },
        is_combo.then(|| Callout {
            is_main: view.combo() >= 4,
            ..main(format!("Combo {}", view.combo()), Tone::Bright)
        }),
    ]
}
