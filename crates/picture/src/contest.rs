//! The panel that says how a player stands in a match.

use std::cmp::Ordering;

use stackwell_engine::{Contest, Match, PlayerId, View, spec::Panel};
use stackwell_play::pace;
use stackwell_records::{DisplaySettings, Series, Statistics};
use stackwell_scene::{Card, Item, Tone};

use crate::{Arena, meters, panels::grouped, score};

/// A longer series has its wins as a number.
const MOST_HEARTS: u8 = 5;
/// Seconds before the pressure begins at which it is announced.
const WARNING_SECONDS: u64 = 30;

/// `display` without the meters that [`card`] has.
pub(crate) fn beside(game: &Match, display: &DisplaySettings) -> DisplaySettings {
    let mut display = display.clone();
    display.panels.attack &= !matches!(game.contest(), Some(Contest::Garbage { .. }));
    display.panels.pace &= game.contest() != Some(Contest::Score);
    display
}

pub(crate) fn card(
    game: &Match,
    arena: &Arena,
    player: PlayerId,
    view: &View,
    statistics: &Statistics,
) -> Card {
    let mut items = Vec::from_iter(wins(arena.series, player));
    if game.contest() == Some(Contest::Score) {
        items.extend(for_score(game, player, view, statistics));
    } else {
        items.extend(for_garbage(game, arena, player, view));
    }
    items.extend(game.team(player).map(|team| Item::pair("Team", team.name())));
    if game.players().len() > 2 && !game.is_over() {
        let playing = game.players().filter(|&it| game.is_playing(it)).count();
        items.push(Item::pair("Alive", format!("{playing}/{}", game.players().len())));
    }
    Card::new(&arena.names[player], items)
}

fn wins(series: &Series, player: PlayerId) -> Option<Item> {
    let won = series.wins(player);
    Some(match series.first_to {
        _ if series.is_blank() => return None,
        Some(of @ ..=MOST_HEARTS) => Item::Hearts { won: won.min(of.into()) as u8, of },
        Some(of) => Item::pair("Wins", format!("{won}/{of}")),
        None => Item::pair("Wins", won),
    })
}

/// A player's attack a minute, in the units of their own game.
pub fn attack_a_minute(game: &Match, player: PlayerId) -> f64 {
    let time = pace::duration(game.view(player).frame().into(), game.setup(player).rules().clock_rate());
    f64::from(game.standing(player).attack) * 60.0 / time.as_secs_f64().max(1.0)
}

fn for_garbage(game: &Match, arena: &Arena, player: PlayerId, view: &View) -> Vec<Item> {
    let (standing, is_playing) = (game.standing(player), game.is_playing(player));
    // Online the view is ahead of the match, and already has some of what that has in flight.
    let in_flight = if view.frame() == game.view(player).frame() { game.in_flight(player) } else { 0 };
    let coming = if is_playing { view.pending_garbage().saturating_add(in_flight) } else { 0 };
    let tone = if coming > 0 { Tone::Warning } else { Tone::Quiet };
    let mut items = vec![Item::Figure { label: "Incoming".into(), value: coming.to_string(), tone }];
    if !view.rules().spec().look.panels.contains(&Panel::Attack) {
        items.push(Item::pair("Attack", standing.attack));
        items.push(Item::pair("APM", format!("{:.1}", attack_a_minute(game, player))));
    }
    if let Some(begins) = game.pressure_begins().filter(|_| is_playing) {
        let seconds = pace::duration(begins.since(game.tick()).into(), game.rate()).as_secs() + 1;
        if begins <= game.tick() {
            items.push(Item::Text("Pressure!".into(), Tone::Warning));
        } else if seconds <= WARNING_SECONDS {
            items.push(Item::pair("Pressure", seconds));
        }
    }
    if game.players().len() > 2 {
        items.push(Item::pair("KOs", standing.knockouts));
        items.extend(game.terms().badges.then(|| Item::pair("Badges", standing.badges)));
        let target = if game.targets(player).count() > 1 { "All" } else { &arena.names[game.target(player)] };
        items.extend(is_playing.then(|| Item::pair("Target", target)));
        items.extend(standing.knocked_out_by.map(|by| Item::pair("KO by", &arena.names[by])));
    }
    items
}

fn for_score(game: &Match, player: PlayerId, view: &View, statistics: &Statistics) -> Vec<Item> {
    let rivals = || game.players().filter(move |&other| !game.are_allies(player, other));
    let is_race = game.is_race(player);
    let measure = |player| match () {
        () if !is_race => game.team_score(player),
        () if game.view(player).section_end().is_some() => game.view(player).level().into(),
        () => game.view(player).lines().into(),
    };
    let mut items = Vec::new();
    if !game.views().any(|view| score::is_hidden(&view)) {
        let (own, best) = (measure(player), rivals().map(measure).max().unwrap_or(0));
        let is_chase = !is_race && game.is_playing(player) && rivals().all(|rival| !game.is_playing(rival));
        let apart = grouped(own.abs_diff(best));
        let (label, value, tone) = match own.cmp(&best) {
            _ if is_chase => ("To win", grouped(best.saturating_sub(own) + 1), Tone::Bright),
            Ordering::Greater => ("Lead", format!("+{apart}"), Tone::Green),
            Ordering::Less => ("Lead", format!("-{apart}"), Tone::Warning),
            Ordering::Equal => ("Lead", apart, Tone::Plain),
        };
        items.push(Item::Figure { label: label.into(), value, tone });
    }
    let look = &view.rules().spec().look;
    if !look.panels.contains(&Panel::Pace) && look.pace_goal.is_none() && !view.rules().has_colours() {
        items.extend(meters::items(view, statistics, Panel::Pace));
    }
    if !game.is_playing(player) && !game.is_over() {
        items.push(Item::Text("Waiting for the others".into(), Tone::Bright));
    }
    items
}
