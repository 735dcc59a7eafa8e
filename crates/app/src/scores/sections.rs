//! The page of a game's statistics that has its sections.

use stackwell_picture::panels::time;
use stackwell_records::text;
use stackwell_scene::{ColumnKind, Item, Table, Tone};

use crate::ui::figures::{Played, difference};

/// Each section's times, its split against the `other` game, and how it compares with the earlier `bests`.
/// `None` if the game has no sections.
pub(super) fn table(game: &Played, other: Option<&Played>, bests: &[u64]) -> Option<Item> {
    let (view, own) = (game.view(), &game.figures.sections);
    let figures = ["x70", "Time"].map(|title| (title, ColumnKind::Figure));
    let extras = ["Total", "Split", "Best section", "Vs best"].map(|title| (title, ColumnKind::Extra));
    let mut table = Table::new([("Section", ColumnKind::Text)].into_iter().chain(figures).chain(extras));
    let total = |times: &[u64], index| {
        Some(times.get(..=index)?.iter().fold(0, |sum: u64, &time| sum.saturating_add(time)))
    };
    let mut frames = 0;
    for (index, section) in view.sections().enumerate() {
        frames += section.frames;
        let (mark, tone) = match (section.regret, section.cool) {
            (true, _) => (" Regret", Tone::Warning),
            (_, true) => (" Cool", Tone::Bright),
            _ => ("", if section.finished { Tone::Plain } else { Tone::Quiet }),
        };
        let (so_far, best) = (total(own, index), bests.get(index).copied());
        let others = other.and_then(|other| total(&other.figures.sections, index));
        let cells = [
            Some(format!("{:03}{mark}", section.first_level)),
            game.statistics.x70(section.first_level).map(|frames| time(frames, view.rules())),
            Some(time(section.frames, view.rules())),
            Some(time(frames, view.rules())),
            so_far.zip(others).map(|(own, other)| difference(own, other).0),
            best.map(text::time),
            own.get(index).zip(best).map(|(&own, best)| difference(own, best).0),
        ];
        table.rows.push((cells.map(|cell| cell.unwrap_or("–".into())).into(), tone));
    }
    (!table.rows.is_empty()).then_some(Item::Table(table))
}
