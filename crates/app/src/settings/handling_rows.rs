//! The figures of a player's handling as rows, each against the game's own.

use stackwell_engine::{Game, Handling, Rules, Setup, Timings, spec::SoftDrop};
use stackwell_play::pace;
use stackwell_records::HandlingSettings;
use stackwell_scene::{Row, Value};

use crate::ui::Change;

/// A figure that is counted in frames.
pub(super) struct Delay {
    label: &'static str,
    help: &'static str,
    most: u16,
    /// What 0 is called, if it is more than a short time.
    zero: Option<&'static str>,
    own: fn(&Timings) -> u32,
    kept: fn(&mut HandlingSettings) -> &mut Option<u16>,
}

pub(super) static SHIFT: [Delay; 2] = [
    Delay {
        label: "Auto-shift delay",
        help: "From a press of Left or Right to its first repeat (DAS).",
        most: 30,
        zero: None,
        own: |own| own.shift_delay,
        kept: |kept| &mut kept.shift_delay,
    },
    Delay {
        label: "Repeat",
        help: "Between repeats (ARR). At 0 the piece goes all the way at once.",
        most: 12,
        zero: Some("0f, instant"),
        own: |own| own.shift_repeat,
        kept: |kept| &mut kept.shift_repeat,
    },
];

pub(super) static WAITS: [Delay; 3] = [
    Delay {
        label: "Drop guard",
        help: "A drop is ignored for this long after a piece locks by itself.",
        most: 20,
        zero: Some("Off"),
        own: |_| 0,
        kept: |kept| &mut kept.drop_guard,
    },
    Delay {
        label: "Entry delay",
        help: "The wait for the next piece (ARE), after any that the rules add to a lock.",
        most: 60,
        zero: None,
        own: |own| own.entry_delay,
        kept: |kept| &mut kept.entry_delay,
    },
    Delay {
        label: "Clear delay",
        help: "How long full rows are shown.",
        most: 60,
        zero: None,
        own: |own| own.clear_delay,
        kept: |kept| &mut kept.clear_delay,
    },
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

    fn time(&self, frames: u32) -> String {
        let seconds = pace::duration(frames.into(), self.rules.spec().timing.frame_rate).as_secs_f64();
        format!("{frames}f, {:.0} ms", seconds * 1000.0)
    }

    pub(super) fn row(&self, delay: &Delay, mut kept: HandlingSettings) -> Row {
        let own = (delay.own)(&self.timings);
        let frames = (delay.kept)(&mut kept).map_or(own, u32::from);
        let written =
            |frames| delay.zero.filter(|_| frames == 0).map_or_else(|| self.time(frames), String::from);
        let fraction = (frames as f32 / own.max(delay.most.into()) as f32).min(1.0);
        Row::new(delay.label, Value::Number { text: written(frames), fraction }).help(format!(
            "{} The game's own: {}.",
            delay.help,
            written(own)
        ))
    }

    /// A figure that comes back to the game's own is forgotten, so that the game is no longer modified.
    pub(super) fn change(&self, delay: &Delay, change: Change, kept: &mut HandlingSettings) {
        let (own, kept) = (i64::from((delay.own)(&self.timings)), (delay.kept)(kept));
        let frames = match change {
            Change::Erase => own,
            _ => change.number(kept.map_or(own, i64::from), 0, own.max(delay.most.into())),
        };
        *kept = frames.try_into().ok().filter(|_| frames != own);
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
                format!("{} a row", self.time(rows.denominator()))
            }
            SoftDrop::Rows(rows) => format!("{:.2} G", rows.of(100) as f64 / 100.0),
            _ => String::new(),
        };
        let speed = Handling::from(kept).soft_drop.unwrap_or(own);
        Row::new("Soft drop", Value::Choice(written(speed)))
            .help(format!("How fast Down takes the piece, up to instant. The game's own: {}.", written(own)))
    }

    pub(super) fn change_soft_drop(&self, change: Change, kept: &mut HandlingSettings) {
        let (speeds, place) = self.soft_drops(*kept);
        let place = change.number(place as i64, 0, speeds.len() as i64 - 1) as usize;
        kept.soft_drop = speeds[place].filter(|_| change != Change::Erase);
    }
}
