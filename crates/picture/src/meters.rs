//! The panels that a player may add to any game.

use stackwell_engine::{
    Buttons, Goal, Progress, View,
    spec::{Panel, Ranking},
};
use stackwell_records::{PanelSettings, Statistics};

use crate::{
    panels::{grouped, time},
    tiles::GREY,
};
use stackwell_play::pace;
use stackwell_scene::{BlockStyle, Card, Item, Mark, Rgb, Shape, Tile};

const UNKNOWN: &str = "-";
const LIT: Rgb = [255, 188, 66];

pub struct Meter {
    panel: Panel,
    pub label: &'static str,
    pub help: &'static str,
    /// The setting that turns the meter on.
    pub switch: fn(&mut PanelSettings) -> &mut bool,
}

pub const METERS: [Meter; 8] = [
    Meter {
        panel: Panel::Fours,
        label: "Lines in fours",
        help: "The share of your lines that were cleared four at a time.",
        switch: |all| &mut all.fours,
    },
    Meter {
        panel: Panel::Pace,
        label: "Pace",
        help: "Your score at 230 lines or at the goal, or your time in a race, if you go on like this.",
        switch: |all| &mut all.pace,
    },
    Meter {
        panel: Panel::Burn,
        label: "Burn",
        help: "Lines cleared since your last four.",
        switch: |all| &mut all.burn,
    },
    Meter {
        panel: Panel::Drought,
        label: "Drought",
        help: "Pieces since the last long bar.",
        switch: |all| &mut all.drought,
    },
    Meter {
        panel: Panel::Charge,
        label: "Auto-shift counter",
        help: "The charge of Left and Right. The piece moves when it is full.",
        switch: |all| &mut all.charge,
    },
    Meter {
        panel: Panel::Tapping,
        label: "Tapping rate",
        help: "Taps a second, in your last run of taps to one side.",
        switch: |all| &mut all.tapping,
    },
    Meter {
        panel: Panel::Rate,
        label: "Pieces a second",
        help: "How quickly you have placed pieces, over the whole game.",
        switch: |all| &mut all.rate,
    },
    Meter {
        panel: Panel::Buttons,
        label: "Buttons held",
        help: "The arrows, the turns (L, R), flip and hold, lit while the game sees them held.",
        switch: |all| &mut all.buttons,
    },
];

/// The card of the meters that the rules or the player ask for.
pub(crate) fn card(view: &View, statistics: &Statistics, mut chosen: PanelSettings) -> Card {
    let in_rules = &view.rules().spec().look.panels;
    let shown = METERS.iter().filter(|meter| *(meter.switch)(&mut chosen) || in_rules.contains(&meter.panel));
    Card::new("", shown.flat_map(|meter| items(view, statistics, meter.panel)).collect())
}

fn items(view: &View, statistics: &Statistics, panel: Panel) -> Vec<Item> {
    let pair = |label: &str, value: Option<String>| vec![Item::pair(label, value.unwrap_or(UNKNOWN.into()))];
    let whole = Some(statistics).filter(|it| it.is_whole(view));
    match panel {
        Panel::Fours => {
            pair("Fours", whole.and_then(Statistics::percent_in_fours).map(|it| format!("{it}%")))
        }
        Panel::Pace => pair("Pace", whole.and_then(|it| outlook(view, it))),
        Panel::Burn => pair("Burn", whole.map(|it| it.burn().to_string())),
        Panel::Drought => pair("Drought", whole.map(|it| it.drought(view).to_string())),
        Panel::Tapping => {
            pair("Taps", statistics.taps_a_second(view.rules()).map(|it| format!("{it:.1} Hz")))
        }
        Panel::Rate => {
            let seconds = pace::duration(view.frame().into(), view.rules().clock_rate()).as_secs_f64();
            pair("Pieces/s", (seconds > 0.0).then(|| format!("{:.2}", f64::from(view.pieces()) / seconds)))
        }
        Panel::Charge => {
            let Progress { elapsed, total } = view.shift_charge();
            let bar = Item::Meter(elapsed as f32 / total.max(1) as f32);
            vec![Item::pair("Charge", format!("{elapsed}/{total}")), bar]
        }
        Panel::Buttons => {
            let shape = buttons(view);
            vec![Item::Piece { room: (shape.width, shape.height), shape }]
        }
        _ => Vec::new(),
    }
}

/// The result that the game is heading for: the time of a race, or else the score.
fn outlook(view: &View, statistics: &Statistics) -> Option<String> {
    let spec = view.rules().spec();
    if let (Ranking::Time, Goal::LinesLeft(left)) = (spec.progress.ranking, view.goal()) {
        let (frames, lines) = (u64::from(view.clock()), u64::from(view.lines()));
        let whole = (frames * (lines + u64::from(left))).checked_div(lines)?;
        return Some(time(whole.try_into().ok()?, view.rules()));
    }
    // Lines foretell nothing where pieces raise the level, or once the game is over.
    if view.section_end().is_some() || view.ending().is_some() {
        return None;
    }
    let cap = spec.scoring.cap.map_or(u64::MAX, u64::from);
    Some(grouped((statistics.pace(view)? / 100 * 100).min(cap)))
}

/// Four arrows, the two turn buttons, and over those any others that the rules use.
fn buttons(view: &View) -> Shape {
    let spec = view.rules().spec();
    let buttons = [
        (0, 0, Buttons::LEFT, '←', true),
        (2, 0, Buttons::RIGHT, '→', true),
        (1, 1, Buttons::UP, '↑', true),
        (1, 0, Buttons::DOWN, '↓', true),
        (4, 0, Buttons::CCW | Buttons::CCW2, 'L', true),
        (5, 0, Buttons::CW | Buttons::CW2, 'R', true),
        (4, 1, Buttons::HALF | Buttons::FLIP, 'F', spec.rotation.half_turns || spec.rotation.flips),
        (5, 1, Buttons::HOLD, 'H', spec.controls.hold),
    ];
    let tile = |button, letter| {
        let (color, style) =
            if view.held().has(button) { (LIT, BlockStyle::Bevel) } else { (GREY, BlockStyle::Faint) };
        Tile { color, style, mark: Some(Mark::Letter(letter)), ..Tile::default() }
    };
    let used = buttons.into_iter().filter(|&(.., used)| used);
    Shape {
        width: 6,
        height: 2,
        tiles: used.map(|(x, y, button, letter, _)| (x, y, tile(button, letter))).collect(),
    }
}
