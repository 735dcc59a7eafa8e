//! The rows that set up a match: its contest, series and attacks, and each player's team and handicap.

use stackwell_engine::{PlayerId, Side, Targeting, Team};
use stackwell_picture::panels::grouped;
use stackwell_records::Format;
use stackwell_scene::{Row, Value};

use crate::ui::{Change, Rows, figures::minutes};

/// What the rows step through.
const PRESSURES: [u16; 9] = [0, 30, 60, 90, 120, 180, 240, 300, 600];
const ATTACKS: [u16; 11] = [10, 25, 50, 75, 90, 100, 110, 125, 150, 200, 400];
const HEAD_STARTS: [u32; 12] =
    [0, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 300_000, 500_000, 1_000_000];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FormatRow {
    Contest,
    FirstTo,
    Pressure,
    Targeting,
    Badges,
    Defence,
    Team(PlayerId),
    Handicap(PlayerId),
}

/// The contest and the series.
pub(crate) fn add_main<Id>(rows: &mut Rows<Id>, format: &Format, id: impl Fn(FormatRow) -> Id) {
    let (contest, help) = match format.for_score {
        true => ("Score", "Nothing is sent. The highest score wins, or the first to finish a race."),
        false => ("Garbage", "Clears send garbage, and the last player standing wins."),
    };
    rows.add(id(FormatRow::Contest), Row::new("Contest", Value::Choice(contest.into())).help(help));
    let series = format.first_to.map_or("No end".into(), |wins| format!("First to {wins}"));
    let help = "How many wins take the series. With no end, they are only counted.";
    rows.add(id(FormatRow::FirstTo), Row::new("Series", Value::Choice(series)).help(help));
}

/// What becomes of attacks, among so many players. A contest for score has none of these rows.
pub(crate) fn add_rest<Id>(
    rows: &mut Rows<Id>,
    format: &Format,
    players: usize,
    id: impl Fn(FormatRow) -> Id,
) {
    let terms = &format.terms;
    if format.for_score {
        return;
    }
    let pressure = terms.pressure.map_or("Never".into(), |it| format!("After {}", minutes(it.into())));
    let help = "Sudden death: from then on everybody gets more and more garbage, until the match ends.";
    rows.add(id(FormatRow::Pressure), Row::new("Pressure", Value::Choice(pressure)).help(help));
    if players > 2 {
        let targeting = Row::new("Targeting", Value::Choice(terms.targeting.name().into()));
        rows.add(id(FormatRow::Targeting), targeting.help(terms.targeting.help()));
        let help =
            "A knockout takes the victim's badges and one more. Two add 25% to every attack, and six 50%.";
        rows.add(id(FormatRow::Badges), Row::new("Badges", Value::Switch(terms.badges)).help(help));
        let help = "While two or more players are attacking you, each of your attacks sends extra rows.";
        rows.add(id(FormatRow::Defence), Row::new("Defence", Value::Switch(terms.defence)).help(help));
    }
}

/// One player's team and handicap.
pub(crate) fn add_side<Id>(
    rows: &mut Rows<Id>,
    format: &Format,
    player: PlayerId,
    players: usize,
    id: impl Fn(FormatRow) -> Id,
) {
    if players > 2 {
        let team = format.terms.side(player).team.map_or("None", Team::name);
        let help = "Allies never attack each other, add up their scores, and win or lose together.";
        rows.add(id(FormatRow::Team(player)), Row::new("Team", Value::Choice(team.into())).help(help));
    }
    let help = match format.for_score {
        true => "The points that this player starts with.",
        false => "How much of each attack this player sends. Cancelling is not affected.",
    };
    let value = handicap(format, player).unwrap_or("None".into());
    rows.add(id(FormatRow::Handicap(player)), Row::new("Handicap", Value::Choice(value)).help(help));
}

/// A player's handicap in a few words, if they have one.
pub(crate) fn handicap(format: &Format, player: PlayerId) -> Option<String> {
    let Side { attack, points, .. } = format.terms.side(player);
    match format.for_score {
        true => (points > 0).then(|| format!("+{}", grouped(points.into()))),
        false => (attack != Side::default().attack).then(|| format!("Sends {attack}%")),
    }
}

pub(crate) fn change(format: &mut Format, row: FormatRow, change: Change) {
    let terms = &mut format.terms;
    match row {
        FormatRow::Contest => format.for_score = change.switch(format.for_score),
        FormatRow::FirstTo => {
            let wins = change.cycle(format.first_to.unwrap_or(0).into(), usize::from(Format::MOST_WINS) + 1);
            format.first_to = (wins > 0).then_some(wins as u8);
        }
        FormatRow::Pressure => {
            terms.pressure =
                Some(stepped(&PRESSURES, terms.pressure.unwrap_or(0), change)).filter(|&it| it > 0);
        }
        FormatRow::Targeting => {
            terms.targeting = Targeting::ALL[change.cycle(terms.targeting as usize, Targeting::ALL.len())];
        }
        FormatRow::Badges => terms.badges = change.switch(terms.badges),
        FormatRow::Defence => terms.defence = change.switch(terms.defence),
        FormatRow::Team(player) => {
            let team = &mut terms.side_mut(player).team;
            let place = change.cycle(team.map_or(0, |team| team.index() + 1), Team::ALL.len() + 1);
            *team = place.checked_sub(1).map(|place| Team::ALL[place]);
        }
        FormatRow::Handicap(player) => match terms.side_mut(player) {
            side if format.for_score => side.points = stepped(&HEAD_STARTS, side.points, change),
            side => side.attack = stepped(&ATTACKS, side.attack, change),
        },
    }
}

/// The neighbour of `value` among `steps`, which rise.
fn stepped<T: Copy + Ord>(steps: &[T], value: T, change: Change) -> T {
    steps[change.cycle(steps.iter().rposition(|&step| step <= value).unwrap_or(0), steps.len())]
}
