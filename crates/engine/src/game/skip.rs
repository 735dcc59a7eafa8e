//! Many frames at once. What is known to be quiet is skipped, and every other frame is played as usual.

use super::tempo::{Gravity, Pace};
use super::{Game, State, Step, Wait};
use crate::spec::InitialTurn;
use crate::{Buttons, Event, Setup};

/// The fewest frames that are quicker to coast through than to play.
const WORTH_COASTING: usize = 5;

impl Game {
    /// Plays a frame for each of `buttons`, and returns how many it played before the game was over.
    ///
    /// The game and its events are exactly those of [`Game::step`], but waits and runs of the same buttons are
    /// skipped through. It is quickest with nobody to `listen`.
    pub fn step_through(
        &mut self,
        setup: &Setup,
        buttons: &[Buttons],
        listen: Option<&mut dyn FnMut(Event)>,
    ) -> usize {
        let rules = setup.rules().variant(self.variant);
        let listen = listen.map(|listen| listen as &mut dyn FnMut(Event));
        let mut step = Step { game: self, setup, rules, spec: rules.spec(), pressed: Buttons::NONE, listen };
        let mut rest = buttons;
        while !rest.is_empty() {
            let free = &rest[..rest.len().min(step.frames_without_clocks() as usize)];
            match step.game.state {
                State::Over(_) => break,
                _ if free.is_empty() => {}
                State::Falling => {
                    let frames = step.fall_through(free);
                    if frames > 0 {
                        rest = &rest[frames..];
                        continue;
                    }
                }
                State::Waiting { wait, since, until } => {
                    rest = &rest[step.wait_through(free, wait, since, until)..];
                }
                State::Cursor { .. } => {}
            }
            if let Some(&held) = rest.split_off_first() {
                step.pressed = held - step.game.held;
                step.play_any(held);
                step.end_frame();
            }
        }
        buttons.len() - rest.len()
    }

    /// As [`Game::step_through`], with the same buttons held on each of `frames`.
    pub fn step_for(
        &mut self,
        setup: &Setup,
        held: Buttons,
        frames: u32,
        mut listen: Option<&mut dyn FnMut(Event)>,
    ) -> u32 {
        let (run, mut left) = ([held; 128], frames);
        while left > 0 && self.ending().is_none() {
            let listen = listen.as_mut().map(|listen| listen as &mut dyn FnMut(Event));
            left -= self.step_through(setup, &run[..run.len().min(left as usize)], listen) as u32;
        }
        frames - left
    }
}

impl Step<'_> {
    #[inline(always)]
    fn end_frame(&mut self) {
        if self.game.course.has_clocks {
            self.run_clocks();
        }
        self.game.frame = self.game.frame.saturating_add(1);
    }

    /// Skips as much of a wait as `buttons` cover, up to the frame that ends it. Returns the frames skipped.
    #[inline(always)]
    fn wait_through(&mut self, buttons: &[Buttons], wait: Wait, since: u32, until: u32) -> usize {
        let frame = self.game.frame;
        let (passed, any) = if self.game.stalls.are_heeded {
            if since == frame {
                return 0;
            }
            let redrawn = self.redraw_through(buttons, wait, until);
            let passed = &buttons[..redrawn.frames];
            let (Some(last), any) = (passed.last(), any_of(passed)) else { return 0 };
            if any.has(Buttons::PAUSE) || frame < self.game.hangs_until && any.has(Buttons::SKIP) {
                return 0;
            }
            self.game.stalls = redrawn.stalls;
            self.game.stalls.is_stalled = last.has(Buttons::SKIP);
            self.game.state = State::Waiting { wait, since, until: redrawn.until };
            (passed, any)
        } else {
            let passed = &buttons[..buttons.len().min(until.saturating_sub(frame) as usize)];
            (passed, any_of(passed))
        };
        let is_idle = self.game.shifter.is_idle(any) && !any.has(Buttons::PAUSE);
        match passed.last() {
            Some(&last) if is_idle && self.game.stale.is_empty() => self.game.held = last,
            _ => self.hold_through(passed, wait),
        }
        self.game.frame += passed.len() as u32;
        passed.len()
    }

    /// Follows the buttons through a wait, a run at a time.
    #[inline(never)]
    fn hold_through(&mut self, mut buttons: &[Buttons], wait: Wait) {
        while let Some(&held) = buttons.first() {
            let run = run_of(held, buttons);
            self.pressed = held - self.game.held;
            self.game.hold_down(held);
            self.track_shift(wait);
            self.charge_in_wait(wait, run as u32 - 1);
            buttons = &buttons[run..];
        }
    }

    /// Plays the piece until it locks, the game stalls or `buttons` run out. Returns the frames played.
    #[inline(never)]
    fn fall_through(&mut self, buttons: &[Buttons]) -> usize {
        if self.game.stalls.is_stalled {
            return 0;
        }
        let stalls = if self.game.stalls.are_heeded { Buttons::PAUSE | Buttons::SKIP } else { Buttons::NONE };
        let (first, timer) = (self.game.frame, self.bare_timer());
        let (mut done, mut run_end) = (0, 0);
        while let Some(&held) = buttons.get(done).filter(|held| !held.has(stalls)) {
            self.pressed = held - self.game.held;
            let may_be_run = buttons.get(done + WORTH_COASTING - 1) == Some(&held) && held == self.game.held;
            if may_be_run && !held.has(Buttons::DOWN) && !self.game.tempo.lands_by_height() {
                if done >= run_end {
                    run_end = done + run_of(held, &buttons[done..]);
                }
                if run_end - done >= WORTH_COASTING {
                    done += self.coast((run_end - done) as u32) as usize;
                    self.game.frame = first + done as u32;
                    if done == run_end {
                        continue;
                    }
                }
            }
            self.game.hold_down(held);
            done += 1;
            match timer {
                Some((plain, soft)) if !held.has(Buttons::UP | Buttons::HOLD) => {
                    if !self.charges_only() {
                        self.steer(self.pressed & Buttons::TURNS);
                    }
                    let is_blocked = match held.has(Buttons::DOWN) && self.down_works() {
                        true => self.fall_by_timer(plain, Some(soft)),
                        false => self.fall_by_timer(plain, None),
                    };
                    if !is_blocked {
                        self.game.frame += 1;
                        continue;
                    }
                    self.lock();
                }
                _ => self.play(),
            }
            if !matches!(self.game.state, State::Falling) {
                self.redraw_in_play(done);
                self.end_frame();
                return done;
            }
            self.game.frame += 1;
        }
        self.redraw_in_play(done);
        done
    }

    /// The paces of gravity and soft drop, if a frame is only to steer and then to fall by them.
    #[inline(always)]
    fn bare_timer(&self) -> Option<(Pace, Pace)> {
        let Gravity::Timer { plain, soft } = self.game.tempo.gravity else { return None };
        let is_bare = !self.game.tempo.watches_rest
            && !self.spec.controls.falls_first
            && self.spec.rotation.initial != InitialTurn::NextFrame
            && self.game.piece.owed_turns.is_empty();
        is_bare.then_some((plain, soft))
    }
}

/// Four frames' buttons, to be worked on at once.
#[inline(always)]
fn word(four: [Buttons; 4]) -> u64 {
    four.iter().rev().fold(0, |word, it| word << 16 | u64::from(it.bits()))
}

/// The buttons that are held on any of these frames. With Pause among them, others may be missing.
#[inline(always)]
fn any_of(buttons: &[Buttons]) -> Buttons {
    let Some(&last) = buttons.last_chunk() else {
        return buttons.iter().take(3).fold(Buttons::NONE, |any, &held| any | held);
    };
    let (mut any, mut rest) = (word(last), buttons);
    // Stopping at a pause bounds the work in a long wait that cannot be skipped.
    while let Some((&four, later)) = rest.split_first_chunk()
        && any & word([Buttons::PAUSE; 4]) == 0
    {
        (any, rest) = (any | word(four), later);
    }
    Buttons::from_bits((any | any >> 16 | any >> 32 | any >> 48) as u16)
}

/// How many of the first buttons are `held`.
#[inline(always)]
fn run_of(held: Buttons, buttons: &[Buttons]) -> usize {
    let (mut rest, same) = (buttons, u64::from(held.bits()) * 0x0001_0001_0001_0001);
    while let Some((&four, later)) = rest.split_first_chunk() {
        let changes = word(four) ^ same;
        if changes != 0 {
            return buttons.len() - rest.len() + changes.trailing_zeros() as usize / 16;
        }
        rest = later;
    }
    buttons.len() - rest.len() + rest.iter().take_while(|&&it| it == held).count()
}
