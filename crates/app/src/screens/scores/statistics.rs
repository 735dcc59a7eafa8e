//! How a game was played, beside the personal best or the other player.

use std::collections::BTreeSet;

use stackwell_records::{Clears, Replay, Score, Statistics};
use stackwell_sound::Effect;

use super::Played;
use crate::{
    Nav,
    context::Context,
    input::bindings::Seat,
    scene::{Card, ColumnKind, Element, Item, Plot, Scene, Series, Table, Tone},
    screen::{Event, Screen, Transition},
};

/// Opens the statistics of `replay`. A game for one is set beside `best`, which has a label.
pub(crate) fn open(replay: Replay, best: Option<(&'static str, &Score)>) -> Transition {
    let best = best.map(|(label, best)| (label, best.replay.clone()));
    let names = best.iter().map(|(_, name)| name.clone()).collect();
    Transition::with_replays(names, move |context| sheet(&replay, best, context))
}

/// `best` is a label and a replay's name. If that replay has been deleted, there is no comparison.
fn sheet(replay: &Replay, best: Option<(&str, String)>, context: &mut Context) -> Transition {
    let best = best.filter(|(_, name)| context.archive.has_replay(name));
    let mut games = Played::all(replay);
    if let [only] = &mut games[..] {
        only.name = "This game".into();
    }
    for (game, seat) in games.iter_mut().zip(Seat::VERSUS).filter(|(game, _)| game.name.is_empty()) {
        game.name = seat.label().into();
    }
    match best.map(|(label, best)| (label, context.archive.replay(&best))) {
        Some((label, Ok((best, _)))) => {
            games.extend(Played::all(&best).into_iter().map(|it| Played { name: label.into(), ..it }));
        }
        Some((_, Err(error))) => context.notify(format!("There is no comparing with the best game: {error}")),
        None => {}
    }
    let heights = |it: &Statistics| it.samples.iter().map(|sample| sample.height.into()).collect();
    let items = vec![
        table("Figures", &games, figures(&games)),
        table("Clears", &games, clears(&games)),
        plot("Stack", &games, heights, 4.0),
        plot("Pieces/s", &games, |it| it.pace().collect(), 0.5),
    ];
    Transition::push(Sheet(Card::new(replay.title(), items)))
}

struct Sheet(Card);

impl Screen for Sheet {
    fn scene(&self, context: &Context) -> Scene {
        let hints = vec![context.hint(Nav::Back, "Back")];
        Scene { body: vec![Element::Sheet(self.0.clone())], hints, ..Scene::default() }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if !matches!(event.nav(), Some(Nav::Back | Nav::Confirm | Nav::Left)) {
            return Transition::Stay;
        }
        context.play(Effect::MenuBack);
        Transition::Pop
    }
}

/// A label, and a value for each game.
type Line = (String, Vec<String>);

fn table(title: &str, games: &[Played], lines: Vec<Line>) -> Item {
    let columns = games.iter().map(|game| (&*game.name, ColumnKind::Figure));
    let rows = lines.into_iter().map(|(label, values)| ([vec![label], values].concat(), Tone::Plain));
    Item::Table(Table {
        rows: rows.collect(),
        ..Table::new([(title, ColumnKind::Text)].into_iter().chain(columns))
    })
}

fn figures(games: &[Played]) -> Vec<Line> {
    let summaries: Vec<_> = games.iter().map(Played::summary).collect();
    let fullest = summaries.iter().max_by_key(|summary| summary.len()).into_iter().flatten();
    let line = |&(label, _): &(&str, String)| {
        let value = |summary: &Vec<(&str, String)>| {
            summary.iter().find(|it| it.0 == label).map_or("–".into(), |it| it.1.clone())
        };
        (label.into(), summaries.iter().map(value).collect())
    };
    let pieces = ("Pieces".into(), games.iter().map(|game| game.figures.pieces.to_string()).collect());
    fullest.map(line).chain([pieces]).collect()
}

fn clears(games: &[Played]) -> Vec<Line> {
    const NAMES: [&str; 4] = ["Singles", "Doubles", "Triples", "Quads"];
    let all = || games.iter().map(|game| &game.statistics.clears);
    let counts = |count: &dyn Fn(&Clears) -> u32| all().map(|it| count(it).to_string()).collect();
    let sizes: BTreeSet<u8> = all().flat_map(|it| it.by_lines.keys().copied()).chain(1..=4).collect();
    let by_size = sizes.into_iter().map(|size| {
        let name = NAMES.get(usize::from(size) - 1).map_or(format!("{size} lines"), |&name| name.into());
        (name, counts(&|it| it.by_lines.get(&size).copied().unwrap_or(0)))
    });
    type Count = fn(&Clears) -> u32;
    let others: [(&str, Count); 5] = [
        ("Spins", |it| it.spins.values().sum()),
        ("Mini spins", |it| it.mini_spins.values().sum()),
        ("Back to back", |it| it.back_to_back),
        ("All clears", |it| it.perfect),
        ("Best combo", |it| it.best_combo),
    ];
    let happened = others.into_iter().filter(|(_, count)| all().any(|it| count(it) > 0));
    by_size.chain(happened.map(|(name, count)| (name.into(), counts(&count)))).collect()
}

/// A figure at each second, on an axis that ends at a multiple of `step`.
fn plot(title: &str, games: &[Played], values: fn(&Statistics) -> Vec<f64>, step: f64) -> Item {
    let values: Vec<_> = games.iter().map(|game| values(&game.statistics)).collect();
    let seconds = values.iter().map(Vec::len).max().unwrap_or(0);
    let top = (values.iter().flatten().copied().fold(step, f64::max) / step).ceil() * step;
    let series = games.iter().zip(&values).zip([Tone::Bright, Tone::Quiet]).map(|((game, values), tone)| {
        // The first sample is a second in, and stands for the start too.
        let heights: Vec<_> = values.first().into_iter().chain(values).map(|value| value / top).collect();
        Series::line(&game.name, tone, &heights, seconds + 1)
    });
    Item::Plot(Plot {
        title: title.into(),
        across: ["0:00".into(), format!("{}:{:02}", seconds / 60, seconds % 60)],
        up: ["0".into(), top.to_string()],
        series: series.rev().collect(),
    })
}
