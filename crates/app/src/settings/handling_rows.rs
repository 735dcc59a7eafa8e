//! The values of a player's handling as rows, each against the game's own.

use stackwell_engine::{Game, Handling, Rules, Setup, Timings, spec::SoftDrop};
use stackwell_play::pace;
use stackwell_records::{HandlingSettings, Tenths};
use stackwell_scene::{Row, Value};

use crate::ui::Change;

/// A value that is counted in frames.
pub(super) struct Delay {
    label: &'static str,
    help: &'static str,
    most: u16,
    /// What 0 is called, if it is more than a short time.
    zero: Option<&'static str>,
    own: fn(&Timings) -> u32,
    kept: Kept,
}

/// Where the settings keep a value.
enum Kept {
    Frames(fn(&mut HandlingSettings) -> &mut Option<u16>),
    Tenths(fn(&mut HandlingSettings) -> &mut Option<Tenths>),
}

impl Delay {
    /// The player's own value, in tenths of a frame.
    fn get(&self, mut kept: HandlingSettings) -> Option<u32> {
        match self.kept {
            Kept::Frames(at) => at(&mut kept).map(|frames| u32::from(frames) * Tenths::FRAME),
            Kept::Tenths(at) => at(&mut kept).map(Tenths::count),
        }
    }

    fn takes_tenths(&self) -> bool {
        matches!(self.kept, Kept::Tenths(_))
    }

    /// One that the rules do not have, so that 0 is off.
    const fn extra(label: &'static str, kept: Kept, help: &'static str) -> Self {
        Self { label, help, most: 20, zero: Some("Off"), own: |_| 0, kept }
    }

    /// One of the rules' own.
    const fn timing(
        label: &'static str,
        most: u16,
        own: fn(&Timings) -> u32,
        kept: Kept,
        help: &'static str,
    ) -> Self {
        Self { label, help, most, zero: None, own, kept }
    }
}

pub(super) static SHIFT: [Delay; 3] = [
    Delay::timing(
        "Shift delay (DAS)",
        30,
        |own| own.shift_delay,
        Kept::Tenths(|kept| &mut kept.shift_delay),
        "How long Left or Right is held before the piece keeps moving by itself.",
    ),
    Delay {
        zero: Some("0f, instant"),
        ..Delay::timing(
            "Shift repeat (ARR)",
            12,
            |own| own.shift_repeat,
            Kept::Tenths(|kept| &mut kept.shift_repeat),
            "The time between its moves from then on. At 0 it goes all the way at once.",
        )
    },
    Delay::extra(
        "DAS cut (DCD)",
        Kept::Frames(|kept| &mut kept.shift_cut),
        "After a shift into a wall, a new or turned piece waits this long before it slides.",
    ),
];

pub(super) static WAITS: [Delay; 3] = [
    Delay::extra(
        "Drop guard",
        Kept::Frames(|kept| &mut kept.drop_guard),
        "Stops misdrops: a hard drop is ignored for this long after a piece locks by itself.",
    ),
    Delay::timing(
        "Entry delay (ARE)",
        60,
        |own| own.entry_delay,
        Kept::Frames(|kept| &mut kept.entry_delay),
        "The wait between one piece's lock and the next piece.",
    ),
    Delay::timing(
        "Line clear delay",
        60,
        |own| own.clear_delay,
        Kept::Frames(|kept| &mut kept.clear_delay),
        "How long full rows stay before they go.",
    ),
];

/// Multiples of gravity, where 0 is instant.
const SOFT_DROPS: [u16; 8] = [2, 5, 10, 20, 30, 40, 80, 0];

/// What a game does when the player changes nothing, at its first level.
pub(super) struct Own {
    rules: Rules,
    timings: Timings,
}

impl Own {
    pub(super) fn of(rules: &Rules) -> Self {
        let setup = Setup::plain(rules.clone(), 0);
        Self { rules: rules.clone(), timings: Game::new(&setup).view(&setup).foresee().timings() }
    }

    fn time(&self, tenths: u32) -> String {
        let tenfold = pace::duration(tenths.into(), self.rules.spec().timing.frame_rate).as_secs_f64();
        format!("{}f, {:.0} ms", Tenths::new(tenths), tenfold * 1000.0 / f64::from(Tenths::FRAME))
    }

    /// The game's own value and the highest on offer, in tenths of a frame.
    fn own_and_most(&self, delay: &Delay) -> [u32; 2] {
        let own = (delay.own)(&self.timings);
        [own, own.max(delay.most.into())].map(|frames| frames.saturating_mul(Tenths::FRAME))
    }

    pub(super) fn row(&self, delay: &Delay, kept: HandlingSettings) -> Row {
        let [own, most] = self.own_and_most(delay);
        let now = delay.get(kept).unwrap_or(own);
        let written = |time| delay.zero.filter(|_| time == 0).map_or_else(|| self.time(time), String::from);
        let value = Value::Number { text: written(now), fraction: (now as f32 / most as f32).min(1.0) };
        Row::new(delay.label, value).help(format!("{} The game's own: {}.", delay.help, written(own)))
    }

    /// What a typed `number` stands for: frames, or milliseconds if it is a whole number too large to be frames.
    pub(super) fn typed(&self, delay: &Delay, number: Tenths) -> Option<Tenths> {
        let most = self.own_and_most(delay)[1];
        if number.count() <= most {
            return (number.rest() == 0 || delay.takes_tenths()).then_some(number);
        }
        let step = if delay.takes_tenths() { 1 } else { Tenths::FRAME };
        let tenths = f64::from(number.count()) * f64::from(self.rules.spec().timing.frame_rate) / 1000.0;
        let time = (tenths / f64::from(step)).round() as u32 * step;
        (number.rest() == 0 && time <= most).then(|| Tenths::new(time))
    }

    /// A value that comes back to the game's own is forgotten, so that the game is no longer modified.
    pub(super) fn set(&self, delay: &Delay, time: Tenths, kept: &mut HandlingSettings) {
        let time = Some(time).filter(|&time| time != Tenths::new(self.own_and_most(delay)[0]));
        match delay.kept {
            Kept::Frames(at) => *at(kept) = time.map(Tenths::frames),
            Kept::Tenths(at) => *at(kept) = time,
        }
    }

    pub(super) fn change(&self, delay: &Delay, change: Change, by_tenths: bool, kept: &mut HandlingSettings) {
        let [own, most] = self.own_and_most(delay);
        let now = delay.get(*kept).unwrap_or(own);
        let step = if by_tenths && delay.takes_tenths() { 1 } else { Tenths::FRAME };
        // From between two steps, the first press goes to the nearer one on that side.
        let from = if change == Change::Step(-1) { now.div_ceil(step) } else { now / step };
        let time = match change {
            Change::Erase => own,
            _ => change.number(from.into(), 0, (most / step).into()) as u32 * step,
        };
        self.set(delay, Tenths::new(time), kept);
    }

    /// The speeds on offer, and the place of the chosen one. `None` is the game's own.
    fn soft_drops(&self, kept: HandlingSettings) -> (Vec<Option<u16>>, usize) {
        let own = self.rules.spec().controls.down.speed;
        let mut speeds: Vec<_> =
            SOFT_DROPS.into_iter().map(|times| (own != SoftDrop::Times { times }).then_some(times)).collect();
        // The game's own, or one that was typed into the settings, may not be in the list.
        for speed in [None, kept.soft_drop] {
            if !speeds.contains(&speed) {
                speeds.insert(0, speed);
            }
        }
        let place = speeds.iter().position(|&speed| speed == kept.soft_drop).unwrap_or(0);
        (speeds, place)
    }

    pub(super) fn soft_drop_row(&self, kept: HandlingSettings) -> Row {
        let own = self.rules.spec().controls.down.speed;
        let written = |speed| match speed {
            SoftDrop::INSTANT => "Instant".into(),
            SoftDrop::Times { times } => format!("{times} × gravity"),
            SoftDrop::Rows(rows) if rows.numerator() == 1 => {
                format!("{} a row", self.time(rows.denominator().saturating_mul(Tenths::FRAME)))
            }
            SoftDrop::Rows(rows) => format!("{:.2} G", rows.of(100) as f64 / 100.0),
            _ => String::new(),
        };
        let speed = Handling::from(kept).soft_drop.unwrap_or(own);
        Row::new("Soft drop (SDF)", Value::Choice(written(speed))).help(format!(
            "How fast Down takes the piece. Type 0 for instant. The game's own: {}.",
            written(own)
        ))
    }

    pub(super) fn set_soft_drop(&self, times: u16, kept: &mut HandlingSettings) {
        kept.soft_drop =
            (self.rules.spec().controls.down.speed != SoftDrop::Times { times }).then_some(times);
    }

    pub(super) fn change_soft_drop(&self, change: Change, kept: &mut HandlingSettings) {
        let (speeds, place) = self.soft_drops(*kept);
        let place = change.number(place as i64, 0, speeds.len() as i64 - 1) as usize;
        kept.soft_drop = speeds[place].filter(|_| change != Change::Erase);
    }
}
