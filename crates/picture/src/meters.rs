//! The panels that a player may add to any game.

use stackwell_engine::{
    Buttons, Goal, Progress, Stroke, Turn, View,
    spec::{Levels, Panel, Ranking},
};
use stackwell_records::{PanelSettings, Statistics};

use crate::{
    panels::{grouped, time},
    score,
    tiles::GREY,
};
use stackwell_play::pace;
use stackwell_scene::{BlockStyle, Card, Item, Mark, Rgb, Shape, Tile, Tone};

const UNKNOWN: &str = "-";
const LIT: Rgb = [255, 188, 66];

pub struct Meter {
    panel: Panel,
    pub label: &'static str,
    pub help: &'static str,
    /// The setting that turns the meter on.
    pub switch: fn(&mut PanelSettings) -> &mut bool,
}

pub const METERS: [Meter; 13] = [
    Meter {
        panel: Panel::Fours,
        label: "Four-line rate (TRT)",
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
        help: "Lines cleared fewer than four at a time: since your last four, and in the whole game.",
        switch: |all| &mut all.burn,
    },
    Meter {
        panel: Panel::Drought,
        label: "Drought",
        help: "Pieces since the last long bar (I), and the longest such wait.",
        switch: |all| &mut all.drought,
    },
    Meter {
        panel: Panel::Charge,
        label: "DAS counter",
        help: "The auto-shift charge. It fills while Left or Right is held, and then the piece moves.",
        switch: |all| &mut all.charge,
    },
    Meter {
        panel: Panel::Tapping,
        label: "Tapping rate (Hz)",
        help: "Your last burst of taps: its speed, its taps, and the frames that you took to begin it.",
        switch: |all| &mut all.tapping,
    },
    Meter {
        panel: Panel::Rate,
        label: "Pieces a second (PPS)",
        help: "How quickly you have placed pieces, over the whole game.",
        switch: |all| &mut all.rate,
    },
    Meter {
        panel: Panel::Buttons,
        label: "Buttons held",
        help: "The arrows, the turns (L, R), flip and hold, lit while the game sees them held.",
        switch: |all| &mut all.buttons,
    },
    Meter {
        panel: Panel::Transition,
        label: "Transition score",
        help: "Your score when the level first rose.",
        switch: |all| &mut all.transition,
    },
    Meter {
        panel: Panel::Attack,
        label: "Attack (APM)",
        help: "The rows that your clears would send, and how many a minute.",
        switch: |all| &mut all.attack,
    },
    Meter {
        panel: Panel::BackToBack,
        label: "Back-to-back (B2B)",
        help: "Spins and four-line clears in a row, in games that reward them.",
        switch: |all| &mut all.back_to_back,
    },
    Meter {
        panel: Panel::Finesse,
        label: "Finesse coach",
        help: "Counts key presses that were not needed, and shows the shortest way for the last such piece.",
        switch: |all| &mut all.finesse,
    },
    Meter {
        panel: Panel::Medals,
        label: "Medals",
        help: "The medals that you have earned, in games that award them.",
        switch: |all| &mut all.medals,
    },
];

/// The meters that mean something only where rows clear.
const OF_ROWS: [Panel; 6] =
    [Panel::Fours, Panel::Pace, Panel::Burn, Panel::Drought, Panel::BackToBack, Panel::Transition];

/// The title of the card of [`medals`].
pub const MEDALS: &str = "Medals";

/// `chosen`, with these panels switched on too.
pub(crate) fn with(mut chosen: PanelSettings, panels: &[Panel]) -> PanelSettings {
    METERS.iter().filter(|it| panels.contains(&it.panel)).for_each(|it| *(it.switch)(&mut chosen) = true);
    chosen
}

/// The cards of the meters that the rules or the player ask for. Some may be empty.
pub(crate) fn cards(view: &View, statistics: &Statistics, chosen: PanelSettings) -> [Card; 3] {
    let spec = view.rules().spec();
    let mut on = with(chosen, &spec.look.panels);
    on.pace |= spec.look.pace_goal.is_some();
    on.finesse |= spec.controls.redo_faults;
    if view.rules().clears_by_colour() {
        METERS.iter().filter(|it| OF_ROWS.contains(&it.panel)).for_each(|it| *(it.switch)(&mut on) = false);
    }
    on.finesse &= spec.cursor.is_none();
    let shown = METERS.iter().filter(|meter| *(meter.switch)(&mut on));
    let figures = shown.flat_map(|meter| items(view, statistics, meter.panel)).collect();
    // Where room is short the last card is cut, which must not be the coach's.
    [
        if on.finesse { finesse(view, statistics) } else { Card::default() },
        if on.medals { medals(view, statistics, &[]) } else { Card::default() },
        Card::new("", figures),
    ]
}

/// The medals earned, where `bests` has the player's best milliseconds for each section.
pub fn medals(view: &View, statistics: &Statistics, bests: &[u64]) -> Card {
    let earned = statistics.medals(view, bests).into_iter().filter(|_| statistics.is_whole(view));
    Card::new(MEDALS, earned.map(|medal| Item::pair(medal.name, medal.metal)).collect())
}

/// The faults so far, and how the last faulty piece should have been played.
fn finesse(view: &View, statistics: &Statistics) -> Card {
    let faults =
        if statistics.is_whole(view) { statistics.finesse.faults.to_string() } else { UNKNOWN.into() };
    let mut items = vec![Item::pair("Faults", faults)];
    if let Some(fault) = &statistics.finesse.last_fault {
        let piece = view.rules().piece(fault.kind).name();
        items.push(Item::Text(format!("Best for {piece}:"), Tone::Quiet));
        let keys =
            fault.keys.iter().map(|&key| stroke(key)).chain(fault.keys.is_empty().then_some("Only drop"));
        items.extend(keys.map(|key| Item::Text(key.into(), Tone::Bright)));
    }
    Card::new("Finesse", items)
}

fn stroke(stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Tap(..0) => "Tap left",
        Stroke::Tap(_) => "Tap right",
        Stroke::Slide(..0) => "Hold left",
        Stroke::Slide(_) => "Hold right",
        Stroke::Turn(Turn::Clockwise) => "Turn right",
        Stroke::Turn(Turn::Anticlockwise) => "Turn left",
        Stroke::Turn(Turn::Half) => "Half turn",
        Stroke::Turn(Turn::Flip) => "Flip",
    }
}

pub(crate) fn items(view: &View, statistics: &Statistics, panel: Panel) -> Vec<Item> {
    let pair = |label: &str, value: Option<String>| vec![Item::pair(label, value.unwrap_or(UNKNOWN.into()))];
    let whole = Some(statistics).filter(|it| it.is_whole(view));
    let count = |label, read: &dyn Fn(&Statistics) -> u32| pair(label, whole.map(|it| read(it).to_string()));
    match panel {
        Panel::Fours => {
            pair("Fours (TRT)", whole.and_then(Statistics::percent_in_fours).map(|it| format!("{it}%")))
        }
        Panel::Pace | Panel::Transition if score::is_hidden(view) => Vec::new(),
        Panel::Pace => match view.rules().spec().look.pace_goal {
            Some(goal) => pair("Pace", score::lead(view, goal)),
            None => pair("Pace", whole.and_then(|it| outlook(view, it))),
        },
        Panel::Burn => [count("Burn", &Statistics::burn), count("Total burn", &Statistics::burns)].concat(),
        Panel::Drought => {
            [count("Drought", &|it| it.drought(view)), count("Max drought", &|it| it.longest_drought(view))]
                .concat()
        }
        // Where the level never rises, or every piece raises it, there is no transition.
        Panel::Transition => match view.rules().spec().progress.levels {
            Levels::Fixed {} | Levels::Pieces { .. } => Vec::new(),
            _ => pair("Transition", whole.and_then(Statistics::transition).map(grouped)),
        },
        Panel::Attack => {
            let rate = pair("APM", whole.map(|it| format!("{:.1}", it.attack_a_minute())));
            [count("Attack", &|it| it.clears.attack), rate].concat()
        }
        Panel::BackToBack if view.rules().has_back_to_back() => vec![Item::pair("B2B", view.back_to_backs())],
        Panel::Tapping => {
            let way = |button| if button == Buttons::LEFT { "left" } else { "right" };
            [
                pair("Taps", statistics.taps_a_second(view.rules()).map(|it| format!("{it:.1} Hz"))),
                pair("Burst", statistics.burst().map(|it| format!("{} {}", it.taps, way(it.button)))),
                pair("Delay", statistics.burst().map(|it| it.delay.to_string())),
            ]
            .concat()
        }
        Panel::Rate => {
            let seconds = pace::duration(view.frame().into(), view.rules().clock_rate()).as_secs_f64();
            pair(
                if view.cursor().is_some() { "Moves/s" } else { "Pieces/s" },
                (seconds > 0.0).then(|| format!("{:.2}", f64::from(view.pieces()) / seconds)),
            )
        }
        Panel::Charge => {
            let Progress { elapsed, total } = view.shift_charge();
            let bar = Item::Meter(elapsed as f32 / total.max(1) as f32);
            vec![Item::pair("DAS", format!("{elapsed}/{total}")), bar]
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
