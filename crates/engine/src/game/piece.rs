//! The piece in play: its entry, the hold, and the order of its frame.

use super::{State, Step, Wait};
use crate::spec::{CarriedOver, EntryFrame, InitialTurn, TopOut};
use crate::{Board, Buttons, Event, Kind, Placement, Rules};

/// The piece in play, and every count that starts afresh with it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Active {
    pub at: Placement,
    pub entered: u32,
    /// The fall timer, the accumulated gravity, or the height within the row.
    pub fall: u64,
    /// Frames since a timed soft drop began or last moved, from 1; 0 when there is none.
    pub soft_timer: u32,
    /// Another direction has stopped Down until it is pressed again.
    pub down_stopped: bool,
    pub landed: bool,
    /// Frames of lock delay used.
    pub rest: u32,
    /// The lock delay has been set to zero for good.
    pub locks_at_rest: bool,
    pub floor_kicks: u8,
    pub shifts_at_rest: u16,
    pub turns_at_rest: u16,
    pub lowest_row: i8,
    /// With its origin on this row or higher, it is above the whole stack in any facing.
    pub in_open_from: i8,
    /// Set while its last movement was a turn: whether that used the last kick.
    pub just_turned: Option<bool>,
    /// Turn buttons that count as pressed on its next frame, if they are still down.
    pub owed_turns: Buttons,
    pub drops: Drops,
}

/// What scoring asks about how a piece was dropped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drops {
    /// Steps of the present, unbroken soft drop, a blocked one included.
    pub unbroken: u32,
    pub frames_of_down: u32,
    pub longest_firm: u32,
}

impl Active {
    pub fn given(rules: &Rules, board: &Board, at: Placement) -> Self {
        let in_open_from = board.stack_height() as i8 + rules.piece(at.kind).depth;
        Self { at, lowest_row: at.y + rules.facing(at).bottom, in_open_from, ..Self::default() }
    }
}

impl Step<'_> {
    pub(super) fn enter_next(&mut self) {
        // The stage began after the entry delay did, or with the game.
        if self.game.course.pause > 0 {
            let pause = std::mem::take(&mut self.game.course.pause);
            self.wait(Wait::Entry, pause.into());
            return self.track_shift(Wait::Entry);
        }
        self.count_entry();
        if self.game.ending().is_some() {
            return;
        }
        self.grow_gravity();
        self.retime();
        self.game.hold_used = false;
        let mut kind = self.deal();
        let controls = &self.spec.controls;
        if controls.hold && controls.initial_hold && self.game.held.has(Buttons::HOLD) {
            kind = self.swap_with_hold(kind);
        }
        if self.enter(kind, false) && !self.game.stalls.is_stalled {
            self.play();
        }
    }

    fn deal(&mut self) -> Kind {
        let kind = self.game.dealer.take(self.setup, self.game.frame);
        if let Some(&next) = self.game.dealer.coming().first().filter(|_| self.spec.sight.previews > 0) {
            self.emit(Event::Previewed { kind: next });
        }
        kind
    }

    fn swap_with_hold(&mut self, kind: Kind) -> Kind {
        self.game.hold_used = true;
        self.emit(Event::Held);
        self.game.hold.replace(kind).unwrap_or_else(|| self.deal())
    }

    /// Brings a piece into the well, and returns whether it goes on to obey the buttons on this frame.
    fn enter(&mut self, kind: Kind, by_hold: bool) -> bool {
        let mut at = self.rules.piece(kind).entry();
        let held_turns = self.game.held & Buttons::TURNS;
        let initial = self.spec.rotation.initial;
        let mut turned = None;
        if initial == InitialTurn::AtEntry
            && let Some(turn) = self.turns_asked(held_turns).into_iter().flatten().next()
            && let Some((facing, _)) = self.rules.facing(at).exit(turn)
            && self.rules.fits(&self.game.board, Placement { facing, ..at })
        {
            at.facing = facing;
            turned = Some(turn);
            self.pressed = self.pressed - Buttons::TURNS;
        }
        self.game.piece = Active {
            entered: self.game.frame,
            fall: self.game.tempo.first_fall(),
            ..Active::given(self.rules, &self.game.board, at)
        };
        self.game.state = State::Falling;
        self.emit(Event::Entered { kind, by_hold });
        if let Some(turn) = turned {
            self.emit(Event::Turned { turn, kicked: false, initial: true });
        }
        if self.rules.tops_out(TopOut::EnterOverlapped)
            && !self.rules.fits(&self.game.board, at)
            && self.top_out()
        {
            return false;
        }

        let entry_frame = self.spec.controls.entry_frame;
        let plays = entry_frame == EntryFrame::Plays;
        if initial == InitialTurn::NextFrame {
            self.game.piece.owed_turns = held_turns;
            self.pressed = self.pressed - Buttons::TURNS;
        }
        if self.game.tempo.carried_down == CarriedOver::Ignored {
            let too_early = if plays { self.game.held - self.pressed } else { self.game.held };
            self.game.stale = too_early & Buttons::DOWN;
        }
        if entry_frame == EntryFrame::Falls {
            self.fall_rows(self.game.tempo.whole_rows());
        }
        if !plays {
            self.track_shift(Wait::Entry);
        }
        plays
    }

    /// A frame with a piece in play.
    pub(super) fn play(&mut self) {
        if self.pressed.has(Buttons::HOLD) && !self.try_hold() {
            return;
        }
        let mut turns = self.pressed & Buttons::TURNS;
        if !self.game.piece.owed_turns.is_empty() && self.game.frame > self.game.piece.entered {
            turns |= std::mem::take(&mut self.game.piece.owed_turns) & self.game.held;
        }
        let shift_first = self.spec.controls.shift_first;
        if !turns.is_empty() && !shift_first {
            self.turn(turns);
        }
        self.shift();
        if !turns.is_empty() && shift_first {
            self.turn(turns);
        }
        if self.fall() {
            self.lock();
        }
    }

    /// Returns whether the frame goes on.
    #[cold]
    fn try_hold(&mut self) -> bool {
        if !self.spec.controls.hold || self.game.hold_used {
            return true;
        }
        let kind = self.swap_with_hold(self.game.piece.at.kind);
        self.enter(kind, true)
    }
}
