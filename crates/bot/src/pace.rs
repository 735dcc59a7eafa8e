//! How much time a piece gives the player. Times count frames from the first on which it obeys the buttons.

use stackwell_engine::Foresight;
use stackwell_engine::spec::{BetweenPieces, EntryFrame, Fall, InitialTurn, Lock};

use crate::charge::KeptShift;
use crate::model::Model;

/// The parts of a row in which gravity is kept.
pub(crate) const ROW: i32 = 1 << 12;
/// Slower gravity leaves time for any move, and the player drops the piece by hand.
const SLOWEST: i32 = ROW / 64;
/// Longer delays make no difference to what can be reached.
const AGES: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    pub gravity: i32,
    /// How far the piece is towards its first fall at time 0.
    head_start: i32,
    /// Rows that it falls before time 0.
    pub entry_rows: u8,
    /// Frames of rest on which it obeys the buttons. `None` if it locks on a blocked fall.
    pub lock_delay: Option<i32>,
    /// The frame of landing does not count towards the lock delay.
    pub lands_free: bool,
    pub moves_restart: bool,
    /// Frames between presses.
    pub tap: i32,
    /// Frames between the shifts of a direction charged before the piece entered, if that beats tapping.
    pub charged_repeat: Option<i32>,
    pub kept_shift: Option<KeptShift>,
    pub turns_at_entry: bool,
    pub shift_first: bool,
}

impl Pace {
    /// A pace that leaves time for any move.
    pub const LEISURE: Self = Self {
        gravity: SLOWEST,
        head_start: 0,
        entry_rows: 0,
        lock_delay: Some(AGES as i32),
        lands_free: false,
        moves_restart: true,
        tap: 1,
        charged_repeat: None,
        kept_shift: None,
        turns_at_entry: false,
        shift_first: false,
    };

    /// The pace of the piece in play.
    pub fn of(foresight: &Foresight, tap: u32) -> Self {
        let (view, timings) = (foresight.view(), foresight.timings());
        let spec = view.rules().spec();
        let (rows, frames) = (view.gravity().numerator() as u64, u64::from(view.gravity().denominator()));
        let gravity = (rows * ROW as u64).div_ceil(frames).clamp(SLOWEST as u64, 64 * ROW as u64) as i32;
        let by_height = matches!(spec.timing.fall, Fall::Height { .. });
        let shift = &spec.controls.shift;
        let charges = shift.charges
            && shift.between_pieces != BetweenPieces::Frozen
            && timings.entry_delay > timings.shift_delay
            && (1..tap).contains(&timings.shift_repeat);
        Self {
            gravity,
            head_start: if by_height { ROW - 1 } else { 0 },
            entry_rows: if spec.controls.entry_frame == EntryFrame::Falls {
                (gravity / ROW) as u8
            } else {
                0
            },
            lock_delay: timings.lock_delay.map(|frames| frames.clamp(1, AGES) as i32),
            lands_free: by_height,
            moves_restart: matches!(&spec.timing.lock, Lock::Delay(delay) if delay.moves_restart),
            tap: tap.min(AGES) as i32,
            charged_repeat: charges.then_some(timings.shift_repeat.min(AGES) as i32),
            kept_shift: KeptShift::of(
                foresight,
                timings.shift_delay.min(AGES),
                timings.shift_repeat,
                tap.min(AGES),
            ),
            turns_at_entry: spec.rotation.initial == InitialTurn::AtEntry,
            shift_first: spec.controls.shift_first,
        }
    }

    /// Rows that gravity has asked for before this time.
    #[inline(always)]
    pub fn fallen(&self, time: i32) -> i32 {
        ((i64::from(time) * i64::from(self.gravity) + i64::from(self.head_start)) / i64::from(ROW)) as i32
    }

    /// The frame on which a piece that is in the air at `time` is asked to fall for the `rows`th time.
    #[inline(always)]
    pub fn frame_of_fall(&self, time: i32, rows: i32) -> i32 {
        let part = (time.wrapping_mul(self.gravity).wrapping_add(self.head_start)) & (ROW - 1);
        time + ((rows * ROW - part - 1) as u32 / self.gravity as u32) as i32
    }

    /// Frames between shifts, by tapping or by a kept charge.
    fn shift_frames(&self) -> i32 {
        self.kept_shift.map_or(self.tap, |shift| shift.repeat)
    }

    pub fn rows_a_tap(&self) -> f32 {
        self.gravity as f32 * self.shift_frames() as f32 / ROW as f32
    }

    /// Whether there is time for any move.
    pub fn is_leisurely(&self) -> bool {
        self.gravity * self.tap <= ROW / 4 && self.lock_delay.is_some_and(|frames| frames >= 4 * self.tap)
    }

    /// Whether a piece locks on the floor before it can be brought to a wall.
    pub fn is_hopeless(&self, model: &Model) -> bool {
        self.lock_delay.is_none() && self.rows_to_wall(model.width) >= model.visible as i32
    }

    /// Rows that a piece falls while it is shifted from the middle of the well to a wall.
    pub fn rows_to_wall(&self, width: usize) -> i32 {
        self.fallen(self.shift_frames() * (width as i32 / 2 - 1))
    }
}
