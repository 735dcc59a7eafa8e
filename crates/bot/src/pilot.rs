//! Turns a route into buttons, and proves them by stepping a copy of the game.

use stackwell_engine::spec::{DropLock, UpDrop};
use stackwell_engine::{Buttons, Event, Foresight, Placement, Spin};

use crate::charge::{KeptShift, recharge};
use crate::hands::{Hands, SHIFTS, TURNS};
use crate::model::Model;
use crate::position::entry_lag;
use crate::reach::{Cue, Landing, Press};

/// A piece that has not locked in this many frames never will.
const MAX_TRIAL_FRAMES: usize = 20_000;

/// One frame of a plan: the piece that should be seen, and the buttons for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlannedFrame {
    pub frame: u32,
    pub active: Option<Placement>,
    pub buttons: Buttons,
}

/// A piece being steered through a copy of the game.
#[derive(Clone)]
pub(crate) struct Trial<'a> {
    pub foresight: Foresight<'a>,
    pub hands: Hands,
    pub plan: Vec<PlannedFrame>,
    pub locked: Option<Placement>,
    model: &'a Model,
    /// The frame on which the piece enters.
    entry: u32,
    kept_shift: Option<KeptShift>,
    hold: bool,
    presses: &'a [Press],
    /// The first frame on which the piece may be hurried down.
    drops_from: u32,
    spin: Option<Spin>,
    /// The piece was taken back for a finesse fault.
    redone: bool,
}

impl<'a> Trial<'a> {
    pub fn new(
        model: &'a Model,
        foresight: Foresight<'a>,
        hands: Hands,
        entry: u32,
        kept_shift: Option<KeptShift>,
    ) -> Self {
        let (plan, presses) = (Vec::new(), &[]);
        Self {
            foresight,
            hands,
            plan,
            locked: None,
            model,
            entry,
            kept_shift,
            hold: false,
            presses,
            drops_from: u32::MAX,
            spin: None,
            redone: false,
        }
    }

    pub fn along(self, hold: bool, presses: &'a [Press], drops_from: u32) -> Self {
        Self { hold, presses, drops_from, ..self }
    }

    /// Steers until this frame is next, or the piece has locked.
    pub fn run_until(&mut self, frame: u32) {
        while self.locked.is_none()
            && !self.redone
            && self.foresight.view().frame() < frame
            && self.foresight.view().ending().is_none()
            && self.plan.len() < MAX_TRIAL_FRAMES
        {
            let buttons = self.choose_buttons();
            let view = self.foresight.view();
            self.hands.hold_down(&view, buttons);
            self.plan.push(PlannedFrame { frame: view.frame(), active: view.active(), buttons });
            self.step(buttons);
        }
    }

    /// Steers to the end, and returns whether the piece locks as it was meant to.
    pub fn lands(&mut self, landing: Landing) -> bool {
        self.run_until(u32::MAX);
        if self.locked.is_none_or(|at| self.model.cells_of(at) != landing.spot) {
            return false;
        }
        while landing.spin != Spin::None && self.spin.is_none() && self.foresight.view().ending().is_none() {
            self.step(Buttons::NONE);
        }
        landing.spin == Spin::None || self.spin == Some(landing.spin)
    }

    fn step(&mut self, buttons: Buttons) {
        self.foresight.step(buttons, &mut |event| match event {
            Event::Locked(at) => self.locked = self.locked.or(Some(at)),
            Event::Counted(outcome) if self.locked.is_some() => self.spin = self.spin.or(Some(outcome.spin)),
            Event::Redone(_) => self.redone = true,
            _ => {}
        });
    }

    fn choose_buttons(&mut self) -> Buttons {
        let view = self.foresight.view();
        let (frame, lag) = (view.frame(), entry_lag(self.model));
        let time = i64::from(frame) - i64::from(self.entry) - i64::from(lag);
        let charged = self.presses.iter().find(|press| press.button.has(SHIFTS));
        let charged = charged.filter(|press| matches!(press.cue, Cue::Charged(_))).map(|press| press.button);
        let mut buttons = charged
            .filter(|&side| view.held().has(side) || self.hands.can_press(&view, side))
            .unwrap_or_default();
        if let [Press { button, cue: Cue::Entry }, rest @ ..] = self.presses
            && frame >= self.entry
            && self.hands.can_press(&view, *button)
        {
            buttons |= *button;
            self.presses = rest;
        }
        if time < 0 {
            return buttons;
        }
        if self.hold {
            self.hold = view.held().has(Buttons::HOLD);
            if self.hold {
                return buttons;
            }
            buttons |= Buttons::HOLD;
            if lag > 0 {
                return buttons;
            }
        }
        let row = view.active().filter(|_| !buttons.has(Buttons::HOLD)).map(|at| self.model.cells_of(at).y);
        let mut moves = 0;
        while let [Press { button, cue }, rest @ ..] = self.presses {
            let ready = self.hands.can_press(&view, *button) && !buttons.has(*button);
            let now = match *cue {
                Cue::Charged(at) => time >= at.into(),
                Cue::Together | Cue::Entry => ready && moves < 2,
                Cue::Slide if !buttons.is_empty() || row.is_none() => false,
                Cue::Slide if view.held().has(*button) && !self.can_shift(*button) => {
                    self.presses = rest;
                    return buttons;
                }
                Cue::Slide => return if ready || view.held().has(*button) { *button } else { buttons },
                Cue::Soon => ready && moves == 0,
                Cue::Row(wanted) if row.is_some_and(|row| row > wanted) && buttons.is_empty() => {
                    return self.sink_to(wanted);
                }
                Cue::Row(wanted) => ready && moves == 0 && row.is_some_and(|row| row <= wanted),
            };
            let finger = if button.has(SHIFTS) { SHIFTS } else { TURNS };
            if !now || !matches!(cue, Cue::Charged(_)) && buttons.has(finger) {
                break;
            }
            buttons |= *button;
            moves += 1;
            self.presses = rest;
        }
        if !buttons.is_empty() || !self.presses.is_empty() {
            return buttons;
        }
        // Where presses are counted, one into a wall could be a finesse fault.
        let kept_shift = self.kept_shift.filter(|_| !self.model.minds_finesse);
        match kept_shift.and_then(|shift| recharge(&self.foresight, &self.hands, shift)) {
            Some(side) => side,
            None if frame >= self.drops_from => self.finish(),
            None => Buttons::NONE,
        }
    }

    fn can_shift(&self, side: Buttons) -> bool {
        let (view, right) = (self.foresight.view(), if side == Buttons::LEFT { -1 } else { 1 });
        view.active().is_some_and(|at| view.rules().fits(view.board(), at.moved(right, 0)))
    }

    /// A drop button, if it takes the piece towards this row without passing it or locking.
    fn sink_to(&self, row: u8) -> Buttons {
        let up = &self.model.rules.spec().controls.up;
        let is_safe = |&button: &Buttons| {
            let mut trial = self.foresight;
            trial.step(button, &mut |_| {});
            trial.view().active().is_some_and(|at| self.model.cells_of(at).y >= row)
        };
        let view = self.foresight.view();
        let firm = up.drops != UpDrop::Never && up.locks != DropLock::Landed && !view.held().has(Buttons::UP);
        let drops = [Buttons::UP, Buttons::DOWN].into_iter().skip(usize::from(!firm));
        drops.filter(|_| view.frame() >= self.drops_from).find(is_safe).unwrap_or_default()
    }

    /// The quickest way to lock a piece that is over its place.
    fn finish(&self) -> Buttons {
        let (view, controls) = (self.foresight.view(), &self.model.rules.spec().controls);
        let needs_new_press = view.frame() == self.entry
            || controls.down.locks == DropLock::FreshPress && view.lock_progress().is_some();
        if controls.up.drops != UpDrop::Never && !view.held().has(Buttons::UP) {
            Buttons::UP
        } else if needs_new_press && view.held().has(Buttons::DOWN) {
            Buttons::NONE
        } else {
            Buttons::DOWN
        }
    }
}
