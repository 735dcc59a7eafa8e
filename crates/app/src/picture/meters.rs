//! The panels that a player may add to any game.

use stackwell_engine::{Buttons, Progress, View, spec::Panel};
use stackwell_records::PanelSettings;

use super::{panels::grouped, tally::Tally, tiles::GREY};
use crate::{
    play::pace,
    scene::{BlockStyle, Card, Item, Rgb, Shape, Tile},
};

const UNKNOWN: &str = "-";
const LIT: Rgb = [255, 188, 66];

pub(crate) struct Meter {
    panel: Panel,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    /// The way to its setting.
    pub(crate) switch: fn(&mut PanelSettings) -> &mut bool,
}

pub(crate) const METERS: [Meter; 8] = [
    Meter {
        panel: Panel::Fours,
        label: "Lines in fours",
        help: "The share of your lines that were cleared four at a time.",
        switch: |all| &mut all.fours,
    },
    Meter {
        panel: Panel::Pace,
        label: "Pace",
        help: "Your score at 230 lines, or at the goal, if your clears go on as they have been.",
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
        help: "The arrows and the turn buttons, lit while the game sees them held.",
        switch: |all| &mut all.buttons,
    },
];

/// Those that the rules or the player ask for.
pub(super) fn card(view: &View, tally: &Tally, mut chosen: PanelSettings) -> Card {
    let in_rules = &view.rules().spec().look.panels;
    let shown = METERS.iter().filter(|meter| *(meter.switch)(&mut chosen) || in_rules.contains(&meter.panel));
    Card::new("", shown.flat_map(|meter| items(view, tally, meter.panel)).collect())
}

fn items(view: &View, tally: &Tally, panel: Panel) -> Vec<Item> {
    let pair = |label: &str, value: Option<String>| vec![Item::pair(label, value.unwrap_or(UNKNOWN.into()))];
    let whole = Some(tally).filter(|tally| tally.is_whole(view));
    match panel {
        Panel::Fours => pair("Fours", whole.and_then(Tally::percent_in_fours).map(|it| format!("{it}%"))),
        Panel::Pace => pair("Pace", whole.and_then(|it| it.pace(view)).map(|it| grouped(it / 100 * 100))),
        Panel::Burn => pair("Burn", whole.map(|it| it.burn().to_string())),
        Panel::Drought => pair("Drought", whole.map(|it| it.drought(view).to_string())),
        Panel::Tapping => pair("Taps", tally.taps_a_second(view.rules()).map(|it| format!("{it:.1} Hz"))),
        Panel::Rate => {
            let seconds = pace::duration(view.clock().into(), view.rules().clock_rate()).as_secs_f64();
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

/// Four arrows, the two turn buttons, and over those any others that the rules use.
fn buttons(view: &View) -> Shape {
    let spec = view.rules().spec();
    let buttons = [
        (0, 0, Buttons::LEFT, true),
        (2, 0, Buttons::RIGHT, true),
        (1, 1, Buttons::UP, true),
        (1, 0, Buttons::DOWN, true),
        (4, 0, Buttons::CCW | Buttons::CCW2, true),
        (5, 0, Buttons::CW | Buttons::CW2, true),
        (4, 1, Buttons::HALF | Buttons::FLIP, spec.rotation.half_turns || spec.rotation.flips),
        (5, 1, Buttons::HOLD, spec.controls.hold),
    ];
    let tile = |button| match view.held().has(button) {
        true => Tile { color: LIT, ..Tile::default() },
        false => Tile { color: GREY, style: BlockStyle::Faint, ..Tile::default() },
    };
    let used = buttons.into_iter().filter(|&(.., used)| used);
    Shape { width: 6, height: 2, tiles: used.map(|(x, y, button, _)| (x, y, tile(button))).collect() }
}
