//! Auto-shift (DAS) whose charge stands still between pieces, so that one piece can leave it full for the next.
//!
//! The bot uses it where it repeats at least as fast as the bot may tap. It holds a direction through the entry delay,
//! recharges against a wall or the stack, and adds a tap where that reaches further. Only presses count towards the
//! tapping rate.

use stackwell_engine::spec::BetweenPieces;
use stackwell_engine::{Buttons, Event, Foresight, View};

use crate::hands::{Hands, SHIFTS};

const SIDES: [Buttons; 2] = [Buttons::LEFT, Buttons::RIGHT];

/// The timings of such an auto-shift, in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeptShift {
    /// From a press to the first repeat, and between repeats.
    pub delay: i32,
    pub repeat: i32,
}

/// What auto-shift can do as a search begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Charge {
    /// The directions that can be held with no press that would empty the charge.
    pub sides: Buttons,
    /// The time of the first shift.
    pub repeats_at: i32,
    /// The time from which the finger that holds it can press again.
    pub shift_ready: i32,
}

impl KeptShift {
    /// `None` unless the rules have one that repeats at least as fast as a press every `tap` frames.
    pub fn of(foresight: &Foresight, delay: u32, repeat: u32, tap: u32) -> Option<Self> {
        let shift = &foresight.view().rules().spec().controls.shift;
        let delay = delay.saturating_sub(shift.press_charge.into()).max(1);
        (shift.charges && shift.between_pieces == BetweenPieces::Frozen && (1..=tap).contains(&repeat))
            .then_some(Self { delay: delay as i32, repeat: repeat as i32 })
    }
}

/// Frames that a direction is held before the one on which it shifts.
fn frames_short(view: &View) -> i32 {
    let charge = view.shift_charge();
    charge.total.saturating_sub(charge.elapsed + 1) as i32
}

impl Charge {
    pub const NONE: Self = Self { sides: Buttons::NONE, repeats_at: 0, shift_ready: 0 };
    /// What is hoped for a piece that is still some way off.
    pub const FULL: Self = Self { sides: SHIFTS, ..Self::NONE };

    /// For the piece in play, which has had `time` frames.
    pub fn in_play(view: &View, time: i32) -> Self {
        Self { sides: view.held() & SHIFTS, repeats_at: time + frames_short(view), shift_ready: 0 }
    }

    /// For a piece that first obeys the buttons on this frame.
    pub fn before(view: &View, hands: &Hands, frame: u32, shift: KeptShift) -> Self {
        let (repeats_at, lead) = (frames_short(view), (frame - view.frame()) as i32);
        let pressed = hands.waits(view.frame()).0 - lead;
        if repeats_at >= shift.delay - shift.repeat {
            // A new press does as much, and sooner.
            Self::NONE
        } else if pressed < 0 {
            Self { sides: SHIFTS, repeats_at, shift_ready: pressed + hands.tap as i32 }
        } else {
            Self::in_play(view, 0)
        }
    }
}

/// The buttons that leave the most charge for the next piece, without moving one that is over its place.
/// `None` if there is nothing to gain. A new press ties up the finger, so it waits for the piece to land.
pub(crate) fn recharge(foresight: &Foresight, hands: &Hands, shift: KeptShift) -> Option<Buttons> {
    let view = foresight.view();
    let (at, short) = (view.active()?, Some(frames_short(&view)).filter(|&frames| frames > 0)?);
    let is_stopped = |right, up| !view.rules().fits(view.board(), at.moved(right, up));
    let walled = |side: &Buttons| {
        view.rules().spec().controls.shift.wall_charge
            && is_stopped(if *side == Buttons::LEFT { -1 } else { 1 }, 0)
    };
    let has_landed = is_stopped(0, -1);
    let pressable = SIDES.into_iter().filter(walled).find(|&side| hands.can_press(&view, side));
    if has_landed && pressable.is_some() {
        return pressable;
    }
    let held = view.held() & SHIFTS;
    // Letting go of a wall, to press into it afresh, fills the charge at once.
    let lets_go = walled(&held) && short >= shift.repeat && hands.waits(view.frame()).0 <= 1;
    if !held.is_empty() && !lets_go {
        let (mut trial, mut shifts) = (*foresight, false);
        trial.step(held, &mut |event| shifts |= matches!(event, Event::Shifted));
        if !shifts {
            return Some(held);
        }
    }
    (has_landed && SIDES.iter().any(walled)).then_some(Buttons::NONE)
}
