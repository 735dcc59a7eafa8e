//! What the results say of a match: who won and why, and how everybody did.

use stackwell_engine::{Contest, Match, PlayerId};
use stackwell_picture::{contest::attack_a_minute, panels::grouped};
use stackwell_records::{Outcome, Series, YOU, ordinal, text};
use stackwell_scene::{Card, ColumnKind, Item, Table, Tone};

/// `series` has counted the match.
pub(crate) fn card(game: &Match, names: &[String], series: &Series, you: Option<PlayerId>) -> Card {
    let you = you.or_else(|| game.players().find(|&player| names[player] == YOU));
    let Outcome { mut headline, reason, .. } = Outcome::of(game, names, you);
    if series.is_won() && series.first_to > Some(1) && game.winners().next().is_some() {
        headline += " the series";
    }
    let mut items = vec![Item::text(reason)];
    if let [_, _] = names {
        let order = || you.into_iter().chain(game.players().filter(|&player| Some(player) != you));
        let wins: Vec<_> = order().map(|player| series.wins(player).to_string()).collect();
        items.push(Item::figure("Wins", wins.join(" - ")));
    }
    items.extend(
        series
            .first_to
            .filter(|_| !series.is_won())
            .map(|wins| Item::Text(format!("The first to {wins} takes the series."), Tone::Quiet)),
    );
    items.push(Item::Table(table(game, names, series, you)));
    Card::new(headline, items)
}

/// A line for each player, the best placed first.
fn table(game: &Match, names: &[String], series: &Series, you: Option<PlayerId>) -> Table {
    type Cell<'a> = &'a dyn Fn(PlayerId) -> String;
    let (is_crowd, is_for_score) = (names.len() > 2, game.contest() == Some(Contest::Score));
    let per_row = |player| u32::from(game.setup(player).rules().spec().garbage.per_row);
    // Different games' garbage is compared in rows.
    let is_mixed = game.players().any(|player| per_row(player) != per_row(PlayerId::FIRST));
    let unit = |player| if is_mixed { per_row(player) } else { 1 };
    let milliseconds =
        |player| text::milliseconds(game.view(player).clock(), game.setup(player).rules().clock_rate());
    let name = |player: PlayerId| {
        let place = game.placings()[player].filter(|_| is_crowd).map(|place| ordinal(place) + " ");
        place.unwrap_or_default() + &names[player]
    };
    let fate = |player| match game.standing(player) {
        standing if standing.has_left => "left".into(),
        standing => standing.knocked_out_by.map_or(String::new(), |by| names[by].clone()),
    };
    let rate = |player| {
        format!("{:.2}", f64::from(game.view(player).pieces()) * 1000.0 / milliseconds(player).max(1) as f64)
    };
    let has_teams = game.players().any(|player| game.team(player).is_some());
    let has_pieces = game.views().any(|view| view.pieces() > 0);
    let columns: [(bool, &str, ColumnKind, Cell); 11] = [
        (true, "", ColumnKind::Text, &name),
        (has_teams, "Team", ColumnKind::Figure, &|it| game.team(it).map_or("", |team| team.name()).into()),
        (is_crowd, "Wins", ColumnKind::Figure, &|it| series.wins(it).to_string()),
        (is_for_score, "Score", ColumnKind::Figure, &|it| grouped(game.view(it).score())),
        (is_for_score, "Lines", ColumnKind::Extra, &|it| game.view(it).lines().to_string()),
        (is_crowd && !is_for_score, "KOs", ColumnKind::Figure, &|it| game.standing(it).knockouts.to_string()),
        (!is_for_score, "Attack", ColumnKind::Extra, &|it| (game.standing(it).attack / unit(it)).to_string()),
        (is_crowd && !is_for_score, "KO by", ColumnKind::Extra, &fate),
        (!is_for_score, "APM", ColumnKind::Extra, &|it| {
            format!("{:.1}", attack_a_minute(game, it) / f64::from(unit(it)))
        }),
        (has_pieces, "Pieces/s", ColumnKind::Extra, &rate),
        (true, "Time", ColumnKind::Extra, &|it| text::time(milliseconds(it))),
    ];
    let shown = || columns.iter().filter(|column| column.0);
    let mut players: Vec<_> = game.players().collect();
    players.sort_by_key(|&player| (game.placings()[player], game.team(player)));
    let row = |player: PlayerId| {
        let is_you = you == Some(player);
        (shown().map(|column| column.3(player)).collect(), if is_you { Tone::Bright } else { Tone::Plain })
    };
    Table { rows: players.into_iter().map(row).collect(), ..Table::new(shown().map(|it| (it.1, it.2))) }
}
