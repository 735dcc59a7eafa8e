//! Paused and skipped frames, and the redrawing of the well that they fall out of step with.
//!
//! This imitates the NES game, whose delays after a lock are the time that it takes to copy the well to the
//! screen. A skipped frame goes on copying but plays nothing. A paused one does neither, and the copy begins again.

use super::{State, Step, Wait};
use crate::Buttons;
use crate::spec::RuleSpec;

const ROWS_DRAWN_A_FRAME: u32 = 4;
/// Played frames before rows are cleared: one writes the piece, and four test a row each.
const LOCK_STAGES: u32 = 5;
/// Played frames before a piece enters: three count the score, and one deals.
const ENTRY_STAGES: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stalls {
    pub are_heeded: bool,
    /// The frame being stepped, or else the last one, is paused or skipped.
    pub is_stalled: bool,
    /// Frames until the well is on the screen.
    redraw: u32,
    /// The stages of the present wait that are done.
    stages: u32,
}

impl Stalls {
    pub fn new(spec: &RuleSpec) -> Self {
        let redraw = whole_redraw(spec);
        Self { are_heeded: spec.controls.stalls, is_stalled: false, redraw, stages: ENTRY_STAGES }
    }

    #[inline(always)]
    fn draw(&mut self, frames: usize) {
        self.redraw = self.redraw.saturating_sub(frames as u32);
    }

    /// Does a wait's next stage, unless that needs the well to be on the screen first.
    #[inline(always)]
    fn advance(&mut self, wait: Wait, from_piece: u32, whole: u32) {
        match (wait, self.stages + 1) {
            (Wait::Entry, next @ ..ENTRY_STAGES) => self.stages = next,
            _ if self.redraw > 0 => {}
            (Wait::Entry, ENTRY_STAGES) => self.stages = ENTRY_STAGES,
            (Wait::Locked, next @ ..=LOCK_STAGES) => {
                self.stages = next;
                self.redraw = match next {
                    1 => from_piece,
                    LOCK_STAGES => whole,
                    _ => 0,
                };
            }
            _ => {}
        }
    }
}

fn whole_redraw(spec: &RuleSpec) -> u32 {
    u32::from(spec.well.height).div_ceil(ROWS_DRAWN_A_FRAME)
}

impl Step<'_> {
    /// A frame under rules with stalls.
    #[inline(always)]
    pub(super) fn play_or_stall(&mut self) {
        let is_paused = self.game.held.has(Buttons::PAUSE);
        let is_stalled = is_paused || self.game.held.has(Buttons::SKIP);
        let is_clearing = matches!(self.game.state, State::Waiting { wait: Wait::Clearing, .. });
        let stalls = &mut self.game.stalls;
        let was_stalled = std::mem::replace(&mut stalls.is_stalled, is_stalled);
        stalls.redraw =
            if is_paused || is_clearing { whole_redraw(self.spec) } else { stalls.redraw.saturating_sub(1) };
        if is_stalled && self.game.frame < self.game.hangs_until {
            self.game.hangs_until = self.game.hangs_until.saturating_add(1);
        }
        match self.game.state {
            State::Waiting { wait, since, until } => {
                let until = self.prolonged(wait, until, is_paused);
                self.game.state = State::Waiting { wait, since, until };
                self.end_waits(Some(wait));
            }
            _ if is_stalled => {}
            _ => {
                if was_stalled {
                    self.resume_soft_drop();
                }
                self.play();
            }
        }
        self.advance_stage();
    }

    /// When a wait ends, given this frame.
    fn prolonged(&self, wait: Wait, until: u32, is_paused: bool) -> u32 {
        let (frame, stages) = (self.game.frame, self.game.stalls.stages);
        let beat = u32::from(self.spec.timing.clear_beat);
        let not_yet = until.max(frame.saturating_add(1));
        match wait {
            Wait::Locked if is_paused || stages < LOCK_STAGES => not_yet,
            // A piece that has been dealt enters even in a pause, as its frame decides the next preview.
            Wait::Entry if stages < ENTRY_STAGES => not_yet,
            Wait::Clearing if is_paused && until.saturating_sub(frame).is_multiple_of(beat) => {
                until.saturating_add(beat)
            }
            Wait::Settling | Wait::Rising | Wait::Dropping if is_paused => until.saturating_add(1),
            _ => until,
        }
    }

    /// A soft drop takes no notice of what Down did in a stall: it goes on if it had begun, and otherwise needs
    /// a press.
    fn resume_soft_drop(&mut self) {
        if self.game.piece.soft_timer > 0 {
            self.pressed = self.pressed - Buttons::DOWN;
        } else {
            self.game.piece.down_stopped = true;
        }
    }

    #[inline(always)]
    fn advance_stage(&mut self) {
        let State::Waiting { wait, since, .. } = self.game.state else { return };
        let (whole, from_piece) = (whole_redraw(self.spec), self.redraw_from_piece());
        let (stalls, has_begun) = (&mut self.game.stalls, since == self.game.frame);
        if has_begun {
            stalls.stages = 0;
        }
        if has_begun && wait == Wait::Locked {
            stalls.redraw = stalls.redraw.max(from_piece);
        } else if !stalls.is_stalled {
            stalls.advance(wait, from_piece, whole);
        }
    }

    /// A lock redraws from two rows above the piece's pivot down to the floor.
    #[inline(always)]
    fn redraw_from_piece(&self) -> u32 {
        let rows_spared = (i16::from(self.spec.well.height) - 3 - i16::from(self.game.piece.at.y)).max(0);
        whole_redraw(self.spec).saturating_sub(rows_spared as u32 / ROWS_DRAWN_A_FRAME)
    }

    /// Catches up on `frames` that were played with a piece, the last of which may have locked it.
    #[inline(always)]
    pub(super) fn redraw_in_play(&mut self, frames: usize) {
        if self.game.stalls.are_heeded {
            self.game.stalls.draw(frames);
            self.advance_stage();
        }
    }

    /// Where a wait stands after `buttons`, or before the frame that ends it. A pause would spoil the answer.
    #[inline(always)]
    pub(super) fn redraw_through(&self, buttons: &[Buttons], wait: Wait, until: u32) -> Redrawn {
        let (frame, mut stalls, mut done) = (self.game.frame, self.game.stalls, 0);
        let whole = whole_redraw(self.spec);
        let mut stage = |stalls: &mut Stalls, wait, frames: u32, from_piece| {
            let frames = (frames.max(1) as usize).min(buttons.len() - done);
            done += frames;
            stalls.draw(frames);
            if !buttons[done - 1].has(Buttons::SKIP) {
                stalls.advance(wait, from_piece, whole);
            }
            done < buttons.len()
        };
        match wait {
            Wait::Locked => {
                let from_piece = self.redraw_from_piece();
                while let Stalls { stages: ..LOCK_STAGES, redraw, .. } = stalls
                    && stage(&mut stalls, Wait::Locked, redraw, from_piece)
                {}
            }
            Wait::Entry => {
                while let Stalls { stages: stages @ ..ENTRY_STAGES, redraw, .. } = stalls
                    && stage(&mut stalls, Wait::Entry, if stages + 1 == ENTRY_STAGES { redraw } else { 1 }, 0)
                {
                }
            }
            _ => {}
        }
        let until = if done > 0 { until.max(frame + done as u32) } else { until };
        let frames = buttons.len().min(until.saturating_sub(frame) as usize);
        stalls.draw(frames - done);
        if wait == Wait::Clearing {
            stalls.redraw = whole;
        }
        Redrawn { frames, until, stalls }
    }
}

/// What some frames of a wait come to.
pub(super) struct Redrawn {
    pub frames: usize,
    /// When the wait ends, now that it may have been prolonged.
    pub until: u32,
    pub stalls: Stalls,
}
