//! How a game was played, beside the personal best or the other player.

use std::collections::BTreeSet;

use stackwell_records::{Archive, Clears, Replay, Statistics, Tradition};
use stackwell_scene::{Card, ColumnKind, Element, Item, Nav, Plot, Scene, Series, Table, Tone};

use super::sections;

use crate::ui::{
    Context, Event, Screen, Transition,
    figures::{Figure, Played, best_sections, minutes, roll_line},
};

/// A label, and the name of the replay to set beside a game for one.
type Best = Option<(&'static str, String)>;

/// As [`open`], for a saved replay. The error is for the player.
pub(crate) fn open_saved(
    name: &str,
    best: Best,
    archive: &Archive,
    context: &mut Context,
) -> Result<Transition, String> {
    let (replay, damage) =
        archive.replay(name).map_err(|it| format!("This score's replay cannot be opened: {it}"))?;
    damage.into_iter().for_each(|damage| context.notify(format!("This replay is damaged: {damage}")));
    Ok(open(&replay, best, archive, context))
}

pub(crate) fn open(replay: &Replay, best: Best, archive: &Archive, context: &mut Context) -> Transition {
    let mut games = Played::all(replay);
    if let [only] = &mut games[..] {
        only.name = "This game".into();
    }
    match best
        .filter(|(_, name)| archive.has_replay(name))
        .map(|(label, name)| (label, archive.replay(&name)))
    {
        Some((label, Ok((best, _)))) => {
            for mut game in Played::all(&best) {
                game.name = label.into();
                games.push(game);
            }
        }
        Some((_, Err(error))) => {
            context.notify(format!("The best game cannot be shown beside this one: {error}"))
        }
        None => {}
    }
    let heights = |it: &Statistics| it.samples().iter().map(|sample| sample.height.into()).collect();
    let is_by_colour = |game: &Played| game.tradition() == Tradition::Colour;
    let mut kinds = Vec::new();
    kinds.extend(games.iter().any(is_by_colour).then(|| chains(&games)).into_iter().flatten());
    kinds.extend((!games.iter().all(is_by_colour)).then(|| clears(&games)).into_iter().flatten());
    let has_pieces = games.iter().any(|game| !game.view().rules().has_cursor());
    let items = vec![
        table("Summary", &games, figures(&games)),
        table("Clears", &games, kinds),
        plot("Stack", &games, heights, 4.0),
        plot(if has_pieces { "Pieces/s" } else { "Moves/s" }, &games, |it| it.speeds().collect(), 0.5),
    ];
    let mut pages = vec![("Summary", Card::new(replay.title(), items))];
    let (game, bests) = (&games[0], best_sections(replay, archive));
    if let Some(table) = sections::table(game, games.get(1), &bests) {
        let roll = game.figures.roll.map(roll_line).map(|(words, tone)| Item::Text(words.into(), tone));
        let items = [table].into_iter().chain(game.medals(&bests).map(Item::text)).chain(roll);
        pages.push(("Sections", Card::new(replay.title(), items.collect())));
    }
    Transition::push(Sheet(pages))
}

/// Pages with their names, the one that is shown first.
struct Sheet(Vec<(&'static str, Card)>);

impl Screen for Sheet {
    fn scene(&self, context: &Context) -> Scene {
        let turn = self.0.get(1).map(|(name, _)| context.right_hint(name));
        let hints = turn.into_iter().chain([context.hint(Nav::Back, "Back")]).collect();
        Scene { body: vec![Element::Sheet(self.0[0].1.clone())], hints, ..Scene::default() }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        match event.nav() {
            Some(Nav::Back | Nav::Confirm | Nav::Left) => return context.back(),
            Some(Nav::Right | Nav::PageDown | Nav::PageUp) => self.0.rotate_left(1),
            _ => {}
        }
        Transition::Stay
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
    let all = Figure::MAIN.into_iter().chain([Figure::Pieces]);
    let present = all.filter(|&figure| games.iter().any(|game| game.figure(figure).is_some()));
    let values = |figure| games.iter().map(|game| game.figure(figure).unwrap_or("–".into())).collect();
    let counters = games[0].counters().into_iter().map(|(label, _)| {
        let value = |game: &Played| {
            game.counters().into_iter().find(|it| it.0 == label).map_or("–".into(), |it| it.1)
        };
        (label.clone(), games.iter().map(value).collect())
    });
    counters.chain(present.map(|figure| (figure.label().into(), values(figure)))).collect()
}

/// A count for each game that clears by colour, or else for each that clears rows.
fn counts(games: &[Played], by_colour: bool, count: &dyn Fn(&Clears) -> u32) -> Vec<String> {
    let value = |game: &Played| match (game.tradition() == Tradition::Colour) == by_colour {
        true => count(&game.statistics.clears).to_string(),
        false => "–".into(),
    };
    games.iter().map(value).collect()
}

fn chains(games: &[Played]) -> Vec<Line> {
    /// Chains up to this long are listed even if there were none.
    const ALWAYS: u8 = 3;
    let happened = |&links: &u8| games.iter().any(|game| game.statistics.clears.chains_of(links) > 0);
    let line = |links| {
        let name = if links == 1 { "No chain".into() } else { format!("Chains of {links}") };
        (name, counts(games, true, &|it| it.chains_of(links)))
    };
    (1..=u8::MAX).filter(|links| *links <= ALWAYS || happened(links)).map(line).collect()
}

fn clears(games: &[Played]) -> Vec<Line> {
    const NAMES: [&str; 4] = ["Singles", "Doubles", "Triples", "Quads"];
    let all =
        || games.iter().filter(|game| game.tradition() != Tradition::Colour).map(|it| &it.statistics.clears);
    let counts = |count: &dyn Fn(&Clears) -> u32| counts(games, false, count);
    let sizes: BTreeSet<u8> = all().flat_map(|it| it.by_lines.keys().copied()).chain(1..=4).collect();
    let by_size = sizes.into_iter().map(|size| {
        let name = NAMES.get(usize::from(size) - 1).map_or(format!("{size} lines"), |&name| name.into());
        (name, counts(&|it| it.by_lines.get(&size).copied().unwrap_or(0)))
    });
    type Count = fn(&Clears) -> u32;
    let others: [(&str, Count); 4] = [
        ("Spins", |it| it.spins.values().sum()),
        ("Mini spins", |it| it.mini_spins.values().sum()),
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
    let series = games.iter().zip(&values).enumerate().map(|(index, (game, values))| {
        let tone = if index == 0 { Tone::Bright } else { Tone::Quiet };
        // The first sample is a second in, and stands for the start too.
        let heights: Vec<_> = values.first().into_iter().chain(values).map(|value| value / top).collect();
        Series::line(&game.name, tone, &heights, seconds + 1)
    });
    Item::Plot(Plot {
        title: title.into(),
        across: ["0:00".into(), minutes(seconds as u64)],
        up: ["0".into(), top.to_string()],
        series: series.rev().collect(),
    })
}
