//! What is said when a game is over.

use stackwell_engine::{Ending, Verdict, View, spec::Ranking};

use super::play::Reply;
use crate::{
    Nav,
    context::Context,
    input::bindings::Seat,
    page::{Change, Cursor, Rows},
    picture::panels::{grouped, time},
    play::{pace, session::Session},
    scene::{Card, Dialog, Item, Row},
    screen::{Event, Transition},
};

/// The word over one player's well.
pub(super) fn banner(session: &Session, player: usize) -> &'static str {
    match (session.verdict(), session.view(player).ending()) {
        (Some(Verdict::Winner(winner)), _) if winner == player => "Winner!",
        (Some(Verdict::Draw), _) => "Draw",
        (None, Some(Ending::Finished)) => "Finished!",
        (_, Some(Ending::OutOfTime)) => "Time up",
        _ => "Game over",
    }
}

fn rows() -> Rows<Reply> {
    let mut rows = Rows::new();
    rows.add(Reply::Again, Row::action("Play again"));
    rows.add(Reply::Go(Transition::Pop), Row::action("Menu"));
    rows
}

pub(super) fn dialog(session: &Session, wins: [u32; 2], cursor: Cursor) -> Dialog {
    let card = session.verdict().map_or_else(|| solo(session), |verdict| versus(session, verdict, wins));
    Dialog { card, menu: cursor.menu(rows()).0 }
}

pub(super) fn event(cursor: &mut Cursor, event: Event, context: &Context) -> Option<Reply> {
    if event.nav() == Some(Nav::Back) {
        return Some(Reply::Go(Transition::Pop));
    }
    cursor
        .event(event, rows(), context)
        .filter(|&(_, change)| change == Change::Activate)
        .map(|(reply, _)| reply)
}

/// The figures of one game, by label.
fn figures(view: &View, best_combo: u32) -> Vec<(&'static str, String)> {
    let seconds =
        pace::duration(view.frame().max(1).into(), view.rules().spec().timing.frame_rate).as_secs_f64();
    let figures = [
        ("Score", Some(grouped(view.score()))),
        ("Grade", view.grade().map(|(_, name)| name.into())),
        ("Lines", Some(view.lines().to_string())),
        ("Level", (view.level() > 0).then(|| view.level().to_string())),
        ("Time", Some(time(view.clock(), view.rules()))),
        ("Pieces", Some(view.pieces().to_string())),
        ("Pieces a second", Some(format!("{:.2}", f64::from(view.pieces()) / seconds))),
        ("Best combo", (best_combo > 0).then(|| best_combo.to_string())),
    ];
    figures.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}

fn solo(session: &Session) -> Card {
    let view = session.view(0);
    let headline = match view.rules().spec().progress.ranking {
        Ranking::Time if view.ending() == Some(Ending::Finished) => "Time",
        Ranking::Time | Ranking::Lines => "Lines",
        Ranking::Grade if view.grade().is_some() => "Grade",
        _ => "Score",
    };
    let mut figures = figures(&view, session.players[0].best_combo);
    figures.sort_by_key(|&(label, _)| label != headline);
    figures.push(("Seed", session.lineup().setups()[0].seed().to_string()));
    let item = |(label, value)| {
        if label == headline { Item::figure(label, value) } else { Item::pair(label, value) }
    };
    Card::new(banner(session, 0), figures.into_iter().map(item).collect())
}

fn versus(session: &Session, verdict: Verdict, [first_wins, second_wins]: [u32; 2]) -> Card {
    let title = match verdict {
        Verdict::Winner(winner) => format!("{} wins", Seat::VERSUS[winner].label()),
        Verdict::Draw => "Draw".into(),
    };
    let [first, second] =
        [0, 1].map(|player| figures(&session.view(player), session.players[player].best_combo));
    let mut items = vec![Item::figure("Wins", format!("{first_wins} - {second_wins}"))];
    for (label, value) in first {
        match second.iter().find(|&&(other, _)| other == label) {
            Some(_) if label == "Time" => items.push(Item::pair(label, value)),
            Some((_, other)) => items.push(Item::pair(label, format!("{value} – {other}"))),
            None => {}
        }
    }
    Card::new(title, items)
}
