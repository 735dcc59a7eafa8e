//! The piece in play: its entry, the hold, and the order of its frame.

use super::{State, Step, Wait};
use crate::random::Table;
use crate::rules::Outline;
use crate::spec::{CarriedOver, Effect, EntryFrame, InitialTurn, Reading, TopOut};
use crate::{Block, Board, Buttons, Dealt, Ending, Event, Hues, Kind, Placement, Rules};

/// The piece in play, and every count that starts afresh with it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Active {
    pub at: Placement,
    /// That of its facing, which is slow to look up in the rules on every frame.
    pub outline: Outline,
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
    pub feats: Feats,
    pub item: Option<Effect>,
    pub hues: Hues,
    pub landings: u8,
    /// The frame of a turn that was refused, which a quick turn may follow.
    pub refused: Option<u32>,
}

/// What conditions ask about how a piece was moved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feats {
    pub turns: u8,
    pub kicks: u8,
    pub flips: u8,
    pub entered_turned: bool,
    pub entered_charged: bool,
}

/// What a piece that is no item is made of at this level.
pub(crate) fn plain_block(rules: &Rules, kind: Kind, level: u32) -> Block {
    if rules.spec().look.brackets_from.is_some_and(|from| level >= from) {
        Block::Bracket
    } else {
        Block::Piece(kind)
    }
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
    #[inline(always)]
    pub fn given(rules: &Rules, board: &Board, at: Placement) -> Self {
        let in_open_from = board.stack_height() as i8 + rules.piece(at.kind).depth;
        let outline = rules.facing(at).outline;
        Self { at, outline, lowest_row: at.y + outline.bottom, in_open_from, ..Self::default() }
    }

    /// Moves it down by rows that are free.
    #[inline(always)]
    pub fn lower(&mut self, rows: u32) {
        if rows > 0 {
            self.at.y -= rows as i8;
            self.rest = 0;
            self.landed = false;
            self.just_turned = None;
        }
    }

    pub fn dealt(&self) -> Dealt {
        Dealt { kind: self.at.kind, hues: self.hues }
    }

    pub fn block(&self, rules: &Rules, level: u32) -> Block {
        self.item.map_or_else(|| plain_block(rules, self.at.kind, level), Block::Item)
    }
}

impl super::Game {
    pub(crate) fn can_hold(&self, rules: &Rules) -> bool {
        rules.spec().controls.hold && !self.hold_used && (self.hold.is_some() || self.dealer.left != Some(0))
    }
}

impl Step<'_> {
    pub(super) fn enter_next(&mut self) {
        // A stage's opening pause is still owed if it began after the entry delay did, or with the game.
        if self.game.course.pause > 0 {
            let pause = std::mem::take(&mut self.game.course.pause);
            self.wait(Wait::Entry, pause.into());
            return self.track_shift(Wait::Entry);
        }
        let dealt = match self.game.redone.take() {
            Some(dealt) => {
                self.game.items.next = self.game.piece.item.or(self.game.items.next);
                self.retime();
                Some(dealt)
            }
            None => self.next_piece(),
        };
        if dealt.is_some_and(|dealt| self.enter(dealt, false)) && !self.game.stalls.is_stalled {
            self.play();
        }
    }

    /// The next piece, unless the game ends instead.
    #[inline(always)]
    fn next_piece(&mut self) -> Option<Dealt> {
        self.count_entry();
        if self.game.ending().is_some() {
            return None;
        }
        self.grow_gravity();
        self.retime_if_changed();
        self.game.hold_used = false;
        if self.game.dealer.left == Some(0) {
            let last = self.game.hold.take().filter(|_| self.spec.controls.hold);
            if last.is_none() {
                self.lose(Ending::Failed);
            }
            return last;
        }
        let dealt = self.deal();
        let swaps = self.spec.controls.initial_hold
            && self.game.held.has(Buttons::HOLD)
            && self.game.can_hold(self.rules);
        Some(if swaps { self.swap_with_hold(dealt) } else { dealt })
    }

    #[inline(always)]
    pub(super) fn piece_fits(&self) -> bool {
        self.fits_moved(0, 0)
    }

    /// Whether the piece in play fits this far to the right and up.
    #[inline(always)]
    pub(super) fn fits_moved(&self, right: i32, up: i32) -> bool {
        let Active { at, outline, .. } = &self.game.piece;
        self.game.board.fits(outline, i32::from(at.x) + right, i32::from(at.y) + up)
    }

    /// Follows a change to the well under the piece in play. One that is `displaced` enters again.
    pub(super) fn refit_piece(&mut self, displaced: bool) {
        let fresh = Active::given(self.rules, &self.game.board, self.game.piece.at);
        self.game.piece.in_open_from = self.game.piece.in_open_from.max(fresh.in_open_from);
        if displaced {
            self.game.redone = Some(self.game.piece.dealt());
            self.wait(Wait::Entry, 1);
        }
    }

    fn deal(&mut self) -> Dealt {
        let table = Table { setup: self.setup, rules: self.rules, board: &self.game.board };
        let dealt = self.game.dealer.take(table, self.game.frame);
        if let Some(&next) = self.game.dealer.coming().first().filter(|_| self.spec.sight.previews > 0) {
            self.emit(Event::Previewed { kind: next });
        }
        dealt
    }

    fn swap_with_hold(&mut self, dealt: Dealt) -> Dealt {
        self.game.hold_used = true;
        self.game.tally.add(Reading::Holds, 1);
        self.emit(Event::Held);
        self.game.hold.replace(dealt).unwrap_or_else(|| self.deal())
    }

    /// Brings a piece into the well, and returns whether it goes on to obey the buttons on this frame.
    fn enter(&mut self, Dealt { kind, hues }: Dealt, by_hold: bool) -> bool {
        let mut at = self.rules.piece(kind).entry();
        let held_turns = self.game.held & Buttons::TURNS;
        let initial = self.spec.rotation.initial;
        let mut turned = None;
        if initial == InitialTurn::AtEntry
            && let Some(turn) = self.turns_asked(held_turns).next()
            && let Some((facing, _)) = self.rules.facing(at).exit(turn)
            && self.rules.fits(&self.game.board, Placement { facing, ..at })
        {
            at.facing = facing;
            turned = Some(turn);
            self.pressed = self.pressed - Buttons::TURNS;
        }
        // An item stays with the piece in play, whichever that is.
        let item = self.game.items.next.take().or(self.game.piece.item.filter(|_| by_hold));
        if let Some(effect) = item {
            self.game.items.kinds[effect as usize] = kind;
        }
        let entered_charged =
            self.game.held.has(Buttons::SIDES) && self.game.shifter.is_charged(&self.game.tempo);
        self.cut_charge();
        self.game.coach.score = self.game.totals.score;
        self.game.piece = Active {
            item,
            hues,
            feats: Feats { entered_turned: turned.is_some(), entered_charged, ..Feats::default() },
            entered: self.game.frame,
            fall: self.game.tempo.first_fall(),
            ..Active::given(self.rules, &self.game.board, at)
        };
        self.game.state = State::Falling;
        self.emit(Event::Entered { kind, by_hold });
        if let Some(turn) = turned {
            self.emit(Event::Turned { turn, kicked: false, initial: true });
        }
        if self.rules.tops_out(TopOut::EnterOverlapped) && !self.piece_fits() && self.top_out() {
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
        if self.spec.controls.falls_first {
            return self.fall_then_steer(turns);
        }
        self.steer(turns);
        if self.fall() {
            self.lock();
        }
    }

    /// Kept out of line, so that the usual frame stays small.
    #[inline(never)]
    fn fall_then_steer(&mut self, turns: Buttons) {
        if self.fall() { self.lock() } else { self.steer(turns) }
    }

    #[inline(always)]
    pub(super) fn steer(&mut self, turns: Buttons) {
        if turns.is_empty() {
            self.shift();
        } else if self.spec.controls.shift_first {
            self.shift();
            self.turn(turns);
        } else {
            self.turn(turns);
            self.shift();
        }
    }

    /// Obeys the hold button, and returns whether the rest of the piece's frame is played.
    #[cold]
    fn try_hold(&mut self) -> bool {
        if !self.game.can_hold(self.rules) {
            return true;
        }
        let dealt = self.swap_with_hold(self.game.piece.dealt());
        self.enter(dealt, true)
    }
}
