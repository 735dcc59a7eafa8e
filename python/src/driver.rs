//! Steps a game, noting its buttons and adding up what happens.

use stackwell_engine::{Buttons, Event, Game, Placement, Setup, Spin, View};

/// Under some rules a piece never locks, or none ever comes. That is given up on after this many frames.
pub const MAX_IDLE_FRAMES: u32 = 100_000;

/// Buttons, and the frames in a row for which they were held.
pub type Run = (Buttons, u32);

#[derive(Clone, Copy)]
pub struct Live {
    pub game: Game,
    /// The frame count just after the latest piece entered.
    entered: Option<u32>,
}

impl Live {
    pub fn new(game: Game) -> Self {
        Self { game, entered: None }
    }

    pub fn restart(&mut self, setup: &Setup) {
        self.game = Game::new(setup);
        self.entered = None;
    }

    /// Whether the piece has just entered, with no button down that acts on it.
    pub fn is_fresh(&self, view: &View) -> bool {
        self.entered == Some(view.frame()) && (view.held() - Buttons::HOLD).is_empty()
    }
}

/// What some frames did.
#[derive(Clone, Copy, Default)]
pub struct Gains {
    pub points: i64,
    pub lines: u32,
    pub attack: u32,
    pub pieces: u32,
    pub frames: u32,
    pub chain: u32,
    pub spin: Spin,
    pub is_perfect: bool,
    /// Something happened other than a move of the piece.
    pub is_eventful: bool,
}

impl Gains {
    pub fn add(&mut self, later: Self) {
        self.points = self.points.saturating_add(later.points);
        self.lines = self.lines.saturating_add(later.lines);
        self.attack = self.attack.saturating_add(later.attack);
        self.pieces += later.pieces;
        self.frames += later.frames;
        self.chain = self.chain.max(later.chain);
        self.spin = if later.spin == Spin::None { self.spin } else { later.spin };
        self.is_perfect |= later.is_perfect;
        self.is_eventful |= later.is_eventful;
    }
}

/// What a driver has heard of its game's events.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// All but the points, pieces and frames, which the game itself counts.
    pub gains: Gains,
    /// Where the last piece locked, and the spin that it counted as.
    pub locked: Option<Placement>,
    pub counted: Option<Spin>,
}

pub struct Driver<'a> {
    setup: &'a Setup,
    live: &'a mut Live,
    log: &'a mut Vec<Run>,
    pub tally: Tally,
}

pub struct Saved {
    live: Live,
    runs: usize,
    last_run: Option<Run>,
    tally: Tally,
}

impl<'a> Driver<'a> {
    pub fn new(setup: &'a Setup, live: &'a mut Live, log: &'a mut Vec<Run>) -> Self {
        Self { setup, live, log, tally: Tally::default() }
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        self.live.game.view(self.setup)
    }

    #[inline]
    pub fn frame(&self) -> u32 {
        self.live.game.frame()
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.live.game.ending().is_some()
    }

    #[inline]
    pub fn step(&mut self, held: Buttons) {
        if self.is_over() {
            return;
        }
        match self.log.last_mut() {
            Some((last, frames)) if *last == held && *frames < u32::MAX => *frames += 1,
            _ => self.log.push((held, 1)),
        }
        let (Live { game, entered }, Tally { gains, locked, counted }) = (&mut *self.live, &mut self.tally);
        let next = game.frame().saturating_add(1);
        game.step(self.setup, held, &mut |event| match event {
            Event::Shifted | Event::Turned { .. } | Event::Dropped { .. } | Event::Landed => {}
            Event::Entered { .. } => (*entered, gains.is_eventful) = (Some(next), true),
            Event::Locked(at) => (*locked, gains.is_eventful) = (Some(at), true),
            Event::Counted(outcome) => {
                gains.is_eventful = true;
                gains.lines = gains.lines.saturating_add(outcome.lines.into());
                gains.attack = gains.attack.saturating_add(outcome.attack);
                gains.is_perfect |= outcome.perfect;
                if outcome.lines > 0 {
                    gains.chain = gains.chain.max(u32::from(outcome.link) + 1);
                }
                if outcome.link == 0 {
                    *counted = Some(outcome.spin);
                    gains.spin = if outcome.spin == Spin::None { gains.spin } else { outcome.spin };
                }
            }
            _ => gains.is_eventful = true,
        });
    }

    pub fn hold(&mut self) {
        if self.view().held().has(Buttons::HOLD) {
            self.step(Buttons::NONE);
        }
        self.step(Buttons::HOLD);
    }

    /// Presses nothing until a piece is in play, or the game is over.
    pub fn await_piece(&mut self) {
        let limit = self.frame().saturating_add(MAX_IDLE_FRAMES);
        while self.view().active().is_none() && !self.is_over() && self.frame() < limit {
            self.step(Buttons::NONE);
        }
    }

    pub fn save(&self) -> Saved {
        Saved {
            live: *self.live,
            runs: self.log.len(),
            last_run: self.log.last().copied(),
            tally: self.tally,
        }
    }

    pub fn restore(&mut self, saved: &Saved) {
        *self.live = saved.live;
        self.log.truncate(saved.runs.saturating_sub(1));
        self.log.extend(saved.last_run);
        self.tally = saved.tally;
    }
}
