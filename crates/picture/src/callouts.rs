//! The words that an event earns.

use stackwell_engine::{Event, Kind, Outcome, Spin, View};

use crate::{panels::grouped, score};
use stackwell_scene::Tone;

/// The callouts that `event` earns, from the bottom up. `kind` is the piece that last locked.
pub(crate) fn of(view: &View, event: Event, kind: Kind) -> Vec<(String, Tone)> {
    let one = |text: String, tone| vec![(text, tone)];
    match event {
        Event::Counted(outcome) if view.rules().clears_by_colour() => of_link(view, &outcome),
        Event::LevelUp { level } if view.stage().advances.is_some() => {
            vec![(format!("Level {level}"), Tone::Plain), ("Cleared!".into(), Tone::Bright)]
        }
        Event::Counted(outcome) => of_outcome(view, &outcome, kind),
        // Where every piece raises the level, only the sections are news.
        Event::LevelUp { level } if view.section_end().is_none() => {
            one(format!("Level {level}"), Tone::Bright)
        }
        Event::Cool => one("Cool!".into(), Tone::Bright),
        Event::Regret => one("Regret".into(), Tone::Warning),
        Event::StageBegan { .. } if !view.stage().name.is_empty() => {
            one(view.stage().name.clone(), Tone::Bright)
        }
        _ => Vec::new(),
    }
}

fn of_link(view: &View, outcome: &Outcome) -> Vec<(String, Tone)> {
    let Outcome { lines, link, blocks, points, perfect, .. } = *outcome;
    let is_combo = view.cursor().is_some_and(|cursor| blocks > cursor.rules().run.into());
    earned([
        (lines > 0 && points > 0 && !score::is_hidden(view), format!("+{}", grouped(points)), Tone::Plain),
        (is_combo, format!("Combo {blocks}"), Tone::Green),
        (link > 0, format!("Chain {}", u32::from(link) + 1), Tone::Bright),
        (perfect, "All clear!".into(), Tone::Bright),
    ])
}

fn earned<const N: usize>(words: [(bool, String, Tone); N]) -> Vec<(String, Tone)> {
    words.into_iter().filter(|&(earned, ..)| earned).map(|(_, text, tone)| (text, tone)).collect()
}

fn of_outcome(view: &View, outcome: &Outcome, kind: Kind) -> Vec<(String, Tone)> {
    let Outcome { lines, link, spin, .. } = *outcome;
    let piece = view.rules().piece(kind).name();
    let clear = ["", "Single", "Double", "Triple", "Quad"].get(usize::from(lines));
    let clear = clear.map_or_else(|| format!("{lines} lines"), |&name| name.into());
    let words = [
        (
            lines > 0 && outcome.points > 0 && !score::is_hidden(view),
            format!("+{}", grouped(outcome.points)),
            Tone::Plain,
        ),
        (
            lines > 1 || lines == 1 && spin != Spin::None,
            clear,
            if lines > 3 { Tone::Bright } else { Tone::Plain },
        ),
        (spin == Spin::Mini, format!("Mini {piece}-spin"), Tone::Bright),
        (spin == Spin::Full, format!("{piece}-spin"), Tone::Bright),
        (outcome.back_to_back && view.rules().has_back_to_back(), "Back-to-back".into(), Tone::Bright),
        (
            lines > 0 && link == 0 && outcome.combo > 0 && view.combo() > 0,
            format!("Combo {}", view.combo()),
            Tone::Bright,
        ),
        (link > 0, format!("Chain {}", u32::from(link) + 1), Tone::Bright),
        (outcome.perfect, "All clear!".into(), Tone::Bright),
    ];
    earned(words)
}
