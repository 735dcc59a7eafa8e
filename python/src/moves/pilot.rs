//! Presses the buttons of a route in a real game.

use stackwell_engine::spec::{DropLock, SoftDrop, UpDrop};
use stackwell_engine::{Buttons, Spin, View};

use super::Move;
use super::fall::SLOWEST;
use crate::driver::{Driver, MAX_IDLE_FRAMES};

#[derive(Clone, Copy, Default)]
pub struct Press {
    pub button: Buttons,
    /// When it is made if the piece is left to gravity, and the row of the piece's origin then.
    pub time: u32,
    pub row: i8,
    pub is_at_rest: bool,
    /// It waits for the piece to fall, and not only for a finger.
    pub is_late: bool,
}

impl Press {
    /// 0 for a shift and 1 for a turn.
    #[inline]
    pub fn finger_of(button: Buttons) -> usize {
        usize::from(!button.has(Buttons::LEFT | Buttons::RIGHT))
    }
}

pub struct Route<'a> {
    pub target: &'a Move,
    pub presses: Vec<Press>,
    pub tap: u32,
}

/// How far the soft drop takes a piece towards the row of its next press.
#[derive(Clone, Copy, PartialEq)]
enum Hurry {
    AllTheWay,
    /// Gravity has the last row, after which the piece stays longest.
    ButTheLastRow,
}

impl Route<'_> {
    /// Plays until the piece has locked and been counted, and returns whether all went as listed.
    ///
    /// The search leaves the piece to gravity, which can take many seconds. So the soft drop is tried first, and
    /// taken back if it upsets the route.
    pub fn play(&self, driver: &mut Driver) -> bool {
        if self.target.hold {
            driver.hold();
        }
        if self.presses.iter().any(|press| press.is_late) {
            let saved = driver.save();
            for hurry in [Hurry::AllTheWay, Hurry::ButTheLastRow] {
                if self.follow(driver, |driver| self.steer_by_rows(driver, hurry)) {
                    return true;
                }
                driver.restore(&saved);
            }
        }
        self.follow(driver, |driver| self.steer_by_time(driver))
    }

    fn follow(&self, driver: &mut Driver, steer: impl Fn(&mut Driver)) -> bool {
        (driver.tally.locked, driver.tally.counted) = (None, None);
        steer(driver);
        let limit = driver.frame().saturating_add(MAX_IDLE_FRAMES);
        while is_steered(driver) && driver.frame() < limit {
            driver.step(drop_button(&driver.view()));
        }
        let Some(at) = driver.tally.locked else { return driver.is_over() };
        let (rules, Move { hues, spin, .. }) = (driver.view().rules(), *self.target);
        let is_there = at == self.target.at || rules.blocks(at, hues).eq(rules.blocks(self.target.at, hues));
        while spin != Spin::None
            && driver.tally.counted.is_none()
            && !driver.is_over()
            && driver.frame() < limit
        {
            driver.step(Buttons::NONE);
        }
        is_there && driver.tally.counted.is_none_or(|counted| counted == spin)
    }

    /// The presses of each frame that has any.
    fn chords(&self) -> impl Iterator<Item = (Press, Buttons)> {
        let chords = self.presses.chunk_by(|one, next| one.time == next.time);
        chords.map(|chord| (chord[0], chord.iter().fold(Buttons::NONE, |all, press| all | press.button)))
    }

    fn steer_by_time(&self, driver: &mut Driver) {
        let began = driver.frame();
        for (press, buttons) in self.chords() {
            while is_steered(driver) && driver.frame() - began < press.time {
                driver.step(Buttons::NONE);
            }
            if is_steered(driver) {
                driver.step(buttons);
            }
        }
    }

    fn steer_by_rows(&self, driver: &mut Driver, hurry: Hurry) {
        let stride = soft_rows(&driver.view());
        let fingers =
            [Buttons::LEFT | Buttons::RIGHT, Buttons::CW | Buttons::CCW | Buttons::HALF | Buttons::FLIP];
        let mut ready = [driver.frame() + u32::from(driver.view().held().moves() > 0); 2];
        for (press, buttons) in self.chords() {
            let used = [0, 1].into_iter().filter(|&finger| buttons.has(fingers[finger]));
            let due = used.clone().map(|finger| ready[finger]).max().unwrap_or(0);
            let least = match hurry {
                Hurry::AllTheWay if press.is_at_rest => 1,
                Hurry::AllTheWay => stride,
                Hurry::ButTheLastRow => stride + 1,
            };
            // The piece's row, and the frame on which it got there.
            let mut latest = (i8::MAX, 0);
            loop {
                let Some(at) = driver.view().active().filter(|_| is_steered(driver)) else { return };
                let above = i32::from(at.y - press.row);
                if at.y != latest.0 {
                    latest = (at.y, driver.frame());
                }
                if above <= 0 && driver.frame() >= due || driver.frame() - latest.1 > SLOWEST {
                    break;
                }
                driver.step(if above >= least { Buttons::DOWN } else { Buttons::NONE });
            }
            used.for_each(|finger| ready[finger] = driver.frame().saturating_add(self.tap));
            driver.step(buttons);
        }
    }
}

#[inline]
fn is_steered(driver: &Driver) -> bool {
    driver.tally.locked.is_none() && driver.view().active().is_some()
}

/// The most rows that Down takes a piece in one frame.
fn soft_rows(view: &View) -> i32 {
    let rows = match view.handling().soft_drop.unwrap_or(view.rules().spec().controls.down.speed) {
        SoftDrop::Rows(rows) => f64::from(rows),
        SoftDrop::Times { times } => f64::from(view.gravity()) * f64::from(times),
        _ => 1.0,
    };
    rows.clamp(1.0, 100.0).ceil() as i32
}

/// The quickest way to lock a piece that is over its place.
#[inline]
fn drop_button(view: &View) -> Buttons {
    let (controls, held) = (&view.rules().spec().controls, view.held());
    if controls.up.drops != UpDrop::Never && !held.has(Buttons::UP) {
        Buttons::UP
    } else if controls.down.locks == DropLock::FreshPress
        && held.has(Buttons::DOWN)
        && view.lock_progress().is_some()
    {
        Buttons::NONE
    } else {
        Buttons::DOWN
    }
}
