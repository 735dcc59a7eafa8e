//! The figures that the curves give for the piece in play, looked up once so that a frame stays cheap.

use super::{Step, TENTHS};
use crate::limits::{MAX_ROWS, SKY_ROWS};
use crate::spec::{CarriedOver, Curve, DropLock, Fall, Lock, Moment, Ratio, SoftDrop};

/// More rows than any piece can fall.
const ALL_THE_WAY: u64 = (MAX_ROWS + SKY_ROWS) as u64;
/// The parts of a row in which a height-based gravity is given.
const FINE_ROW: u64 = 1 << 16;
/// A piece enters this high in its row, in 256ths.
const ENTRY_HEIGHT: u64 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tempo {
    pub gravity: Gravity,
    /// `None` where a piece locks on a blocked fall.
    pub lock_delay: Option<u32>,
    /// Whether any rule needs to know that the piece is resting.
    pub watches_rest: bool,
    /// This and the repeat are in tenths of a frame.
    pub shift_delay: i32,
    pub shift_repeat: i32,
    pub carried_down: CarriedOver,
    /// What the pieces so far have added to gravity.
    grown: u32,
    /// The speed level, variant and growth that these figures are for, if they depend on nothing else.
    holds_for: Option<(u32, u8, u32)>,
}

/// Gravity and soft drop, in the terms of the fall mechanism.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gravity {
    /// A pace of 0 frames never falls.
    Timer { plain: Pace, soft: Pace },
    /// Each frame gains `plain` or `soft`, and each row costs `cost`.
    Rate { plain: u64, soft: u64, cost: u64 },
    /// Both speeds are in 65536ths of a row a frame.
    Height { plain: u32, soft: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub frames: u32,
    pub rows: u32,
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Height { plain: 0, soft: 0 }
    }
}

#[allow(clippy::derivable_impls, reason = "the `words!` macro declares no defaults")]
impl Default for CarriedOver {
    fn default() -> Self {
        Self::Works
    }
}

impl Gravity {
    fn timer(frames: u32, rows: u32, soft: SoftDrop) -> Self {
        let plain = Pace { frames, rows: rows.min(ALL_THE_WAY as u32) };
        let (rows, frames) = match soft {
            SoftDrop::Rows(speed) => speed.terms(),
            SoftDrop::Times { times } => (u64::from(plain.rows) * u64::from(times), frames.into()),
        };
        let soft = match (rows, frames) {
            (0, _) | (_, 0) => Pace { frames: 0, rows: 0 },
            _ => Pace {
                frames: frames.div_ceil(rows) as u32,
                rows: (rows / frames).clamp(1, ALL_THE_WAY) as u32,
            },
        };
        Self::Timer { plain, soft }
    }

    /// Scales by the soft drop's denominator, so that both speeds are exact.
    fn rate(gain: u64, cost: u64, soft: SoftDrop) -> Self {
        const ROOM: u64 = 1 << 56;
        let gain = gain.min(cost.saturating_mul(ALL_THE_WAY));
        let (plain, soft, cost) = match soft {
            SoftDrop::Times { times } => (gain, gain.saturating_mul(times.into()), cost),
            SoftDrop::Rows(speed) if cost.saturating_mul(speed.terms().1) > ROOM => {
                (gain, speed.of(cost), cost)
            }
            SoftDrop::Rows(speed) => {
                let (rows, frames) = speed.terms();
                (gain * frames, rows * cost, cost * frames)
            }
        };
        Self::Rate { plain, soft: soft.clamp(plain, cost * ALL_THE_WAY), cost }
    }

    fn height(plain: u32, soft: SoftDrop) -> Self {
        let soft = match soft {
            SoftDrop::Rows(speed) => speed.of(FINE_ROW) as u32,
            SoftDrop::Times { times } => plain.saturating_mul(times.into()),
        };
        Self::Height { plain, soft }
    }

    /// The same speed on the screen, for blocks that are `scale` cells high.
    #[cold]
    fn scaled(self, scale: u32) -> Self {
        let slow = |Pace { frames, rows }| match rows / scale {
            0 => Pace { frames: frames.saturating_mul(scale), rows },
            rows => Pace { frames, rows },
        };
        match self {
            Self::Timer { plain, soft } => Self::Timer { plain: slow(plain), soft: slow(soft) },
            Self::Rate { plain, soft, cost } => Self::Rate { plain, soft, cost: cost * u64::from(scale) },
            Self::Height { plain, soft } => Self::Height { plain: plain / scale, soft: soft / scale },
        }
    }

    /// Gravity as a number of rows, and the frames that they take.
    fn terms(self) -> (u64, u64) {
        match self {
            Self::Timer { plain: Pace { frames: 0, .. }, .. } => (0, 1),
            Self::Timer { plain, .. } => (plain.rows.into(), plain.frames.into()),
            Self::Rate { plain, cost, .. } => (plain, cost),
            Self::Height { plain, .. } => (plain.into(), FINE_ROW),
        }
    }
}

impl Tempo {
    pub fn whole_rows(&self) -> u32 {
        let (rows, frames) = self.gravity.terms();
        (rows / frames) as u32
    }

    /// Gravity in rows a frame: exact where it can be, and otherwise to a 65536th.
    pub fn rows_a_frame(&self) -> Ratio {
        let (rows, frames) = self.gravity.terms();
        let fine = (u128::from(rows) * u128::from(FINE_ROW) / u128::from(frames)) as i64;
        let whole = Ratio::whole(self.whole_rows().min(i16::MAX as u32) as i16);
        Ratio::new(rows as i64, frames).or(Ratio::new(fine, FINE_ROW)).unwrap_or(whole)
    }

    pub fn lands_by_height(&self) -> bool {
        matches!(self.gravity, Gravity::Height { .. })
    }

    pub fn first_fall(&self) -> u64 {
        if self.lands_by_height() { ENTRY_HEIGHT } else { 0 }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn moment(&self, curve: &Curve) -> Moment {
        Moment {
            level: self.speed_level(),
            first_level: self.spec.progress.first_level,
            row: self.game.piece.at.y.max(0) as u32,
            lines: self.game.chain.lines.into(),
            whole_g: if curve.reads_gravity() { self.game.tempo.whole_rows() } else { 0 },
        }
    }

    /// A curve's value at this point of the game.
    #[inline]
    pub(super) fn figure(&self, curve: &Curve) -> u32 {
        match curve {
            Curve::Fixed(figure) => *figure,
            _ => self.varying_figure(curve),
        }
    }

    #[inline(never)]
    fn varying_figure(&self, curve: &Curve) -> u32 {
        curve.at(&self.moment(curve))
    }

    /// A curve's value at this level, whatever the speed.
    pub(super) fn figure_at(&self, curve: &Curve, level: u32) -> u32 {
        curve.at(&Moment { level, ..self.moment(curve) })
    }

    /// A curve's value, unless the player's handling has one of its own.
    pub(super) fn handled(&self, chosen: Option<u16>, curve: &Curve) -> u32 {
        chosen.map_or_else(|| self.figure(curve), u32::from)
    }

    pub(super) fn grow_gravity(&mut self) {
        let Fall::Height { gravity, growth } = &self.spec.timing.fall else { return };
        let now = self.figure(gravity).saturating_add(self.game.tempo.grown);
        if let (Some(band), Some(last)) = (growth.iter().find(|band| now < band.below), growth.last())
            && self.game.course.steady_level.is_none()
        {
            let more = band.add.saturating_add((now >> 8).saturating_mul(band.per_256.into()));
            self.game.tempo.grown += more.min(last.below.saturating_sub(now));
        }
    }

    /// Takes up a new handling. The part of a row that the piece has fallen is in the old one's units.
    pub(super) fn rehandle(&mut self) {
        let old = self.game.tempo.gravity;
        self.retime();
        if let (Gravity::Rate { cost: old, .. }, Gravity::Rate { cost, .. }) = (old, self.game.tempo.gravity)
        {
            self.game.piece.fall =
                (u128::from(self.game.piece.fall) * u128::from(cost) / u128::from(old)) as u64;
        }
    }

    /// Reads the curves for a new piece. Most pieces have the figures of the one before.
    #[inline]
    pub(super) fn retime_if_changed(&mut self) {
        if self.game.tempo.holds_for != Some(self.tempo_key()) {
            self.retime();
        }
    }

    #[inline]
    fn tempo_key(&self) -> (u32, u8, u32) {
        (self.speed_level(), self.game.variant, self.game.tempo.grown)
    }

    /// Whether the tempo can differ between two pieces with the same [`Step::tempo_key`].
    fn tempo_varies(&self) -> bool {
        let (timing, shift) = (&self.spec.timing, &self.spec.controls.shift);
        let varies = |curve: &Curve| curve.reads_last_piece() || curve.reads_gravity();
        let fall_varies = match &timing.fall {
            Fall::Timer { frames, rows } => varies(frames) || varies(rows),
            Fall::Accumulator { gravity, .. } | Fall::Height { gravity, .. } => varies(gravity),
            Fall::Interval { milliseconds } => varies(milliseconds),
        };
        fall_varies
            || matches!(&timing.lock, Lock::Delay(delay) if delay.frames.reads_last_piece())
            || shift.delay.reads_last_piece()
            || shift.repeat.reads_last_piece()
    }

    pub(super) fn retime(&mut self) {
        let (timing, controls, handling) = (&self.spec.timing, &self.spec.controls, self.game.handling);
        let soft = handling.soft_drop.unwrap_or(controls.down.speed);
        self.game.tempo.gravity = match &timing.fall {
            Fall::Timer { frames, rows } => Gravity::timer(self.figure(frames), self.figure(rows), soft),
            Fall::Accumulator { gravity, unit } => {
                Gravity::rate(self.figure(gravity).into(), (*unit).into(), soft)
            }
            Fall::Interval { milliseconds } => {
                let (frames, seconds) = timing.frame_rate.terms();
                Gravity::rate(1000 * seconds, u64::from(self.figure(milliseconds).max(1)) * frames, soft)
            }
            Fall::Height { gravity, .. } => {
                Gravity::height(self.figure(gravity).saturating_add(self.game.tempo.grown), soft)
            }
        };
        if self.spec.well.scale > 1 {
            self.game.tempo.gravity = self.game.tempo.gravity.scaled(self.spec.well.scale.into());
        }
        let lock_delay = match &timing.lock {
            Lock::BlockedFall {} => None,
            Lock::Delay(delay) => Some(self.figure(&delay.frames)),
        };
        let tenths = |chosen: Option<u16>, fraction: u8, curve| {
            self.handled(chosen, curve).min(u16::MAX.into()) as i32 * TENTHS
                + chosen.map_or(0, |_| fraction.into())
        };
        let carried = self.speed_level() >= controls.down.carried_over_from;
        self.game.tempo = Tempo {
            lock_delay,
            watches_rest: lock_delay.is_some()
                || controls.down.locks != DropLock::Never
                || controls.up.locks == DropLock::FreshPress,
            shift_delay: tenths(handling.shift_delay, handling.shift_delay_tenths, &controls.shift.delay),
            shift_repeat: tenths(handling.shift_repeat, handling.shift_repeat_tenths, &controls.shift.repeat),
            carried_down: if carried { controls.down.carried_over } else { CarriedOver::Works },
            holds_for: (!self.tempo_varies()).then(|| self.tempo_key()),
            ..self.game.tempo
        };
    }
}
