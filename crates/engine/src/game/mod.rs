//! The state of a game, and the frame step.

mod clear;
mod course;
mod fall;
mod foresight;
mod garbage;
mod height;
mod levels;
mod lock;
mod merit;
mod piece;
mod rest;
mod score;
mod sections;
mod shift;
mod stall;
mod start;
mod tempo;
mod turn;

pub use foresight::{Foresight, Timings};

use crate::random::Dealer;
use crate::spec::RuleSpec;
use crate::{Board, Buttons, Ending, Event, Kind, Rules, Setup, View};

/// A game in progress: a plain value, so a copy is a saved state.
///
/// It holds no reference to its [`Setup`]. Every method must be given the one that it was made from.
#[derive(Clone, Copy, Debug)]
// On some processors a copy is several times quicker between aligned places.
#[repr(align(64))]
pub struct Game {
    pub(crate) state: State,
    /// The frame being stepped; between steps, the number stepped so far.
    pub(crate) frame: u32,
    pub(crate) held: Buttons,
    /// Buttons that have been down since before they could count.
    stale: Buttons,
    /// The piece in play, or the last one to lock.
    pub(crate) piece: piece::Active,
    pub(crate) hold: Option<Kind>,
    pub(crate) hold_used: bool,
    pub(crate) shifter: shift::Shifter,
    pub(crate) tempo: tempo::Tempo,
    /// The first frame on which gravity acts.
    hangs_until: u32,
    /// The first frame on which Up is obeyed.
    guarded_until: u32,
    stalls: stall::Stalls,
    pub(crate) chain: clear::Chain,
    pub(crate) tally: score::Tally,
    pub(crate) course: course::Course,
    pub(crate) sections: sections::Sections,
    pub(crate) merit: merit::Merit,
    pub(crate) inbox: garbage::Inbox,
    pub(crate) dealer: Dealer,
    pub(crate) board: Board,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum State {
    Falling,
    /// What follows the wait happens on frame `until`.
    Waiting {
        wait: Wait,
        since: u32,
        until: u32,
    },
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    Locked,
    Clearing,
    Settling,
    Rising,
    Entry,
}

impl Game {
    /// A game before its first frame.
    pub fn new(setup: &Setup) -> Self {
        Self::begin(setup, true)
    }

    /// `timed_pieces` is false where timing must not affect the randomizer.
    pub(crate) fn begin(setup: &Setup, timed_pieces: bool) -> Self {
        let (rules, start) = (setup.rules(), setup.start());
        let tally = score::Tally::new(setup);
        let mut game = Self {
            state: State::Waiting { wait: Wait::Entry, since: 0, until: 0 },
            frame: 0,
            held: start.held,
            stale: Buttons::NONE,
            piece: piece::Active::default(),
            hold: start.hold,
            hold_used: false,
            shifter: shift::Shifter::default(),
            tempo: tempo::Tempo::default(),
            hangs_until: if start.active.is_some() { 0 } else { rules.spec().timing.first_wait.into() },
            guarded_until: 0,
            stalls: stall::Stalls::new(rules.spec()),
            chain: clear::Chain::default(),
            tally,
            course: course::Course::default(),
            sections: sections::Sections::new(rules, tally.level),
            merit: merit::Merit::default(),
            inbox: garbage::Inbox::new(setup.seed()),
            dealer: Dealer::new(setup, timed_pieces),
            board: setup.starting_board(),
        };
        Step::new(&mut game, setup, Buttons::NONE, &mut |_| {}).open();
        game
    }

    /// Plays one frame with these buttons held, and tells `listen` what happens. A game that is over
    /// stays as it is.
    #[inline(always)]
    pub fn step(&mut self, setup: &Setup, held: Buttons, listen: &mut dyn FnMut(Event)) {
        if self.ending().is_some() {
            return;
        }
        let pressed = held - self.held;
        self.held = held;
        self.stale = self.stale & held;
        // Most frames of a wait have nothing to do, and are spared a call.
        match self.state {
            _ if self.stalls.are_heeded => Step::new(self, setup, pressed, listen).play_or_stall(),
            State::Waiting { until, .. } if self.frame < until && self.shifter.is_idle(held) => {}
            State::Waiting { wait, until, .. } if self.frame < until => {
                Step::new(self, setup, pressed, listen).track_shift(wait);
            }
            State::Waiting { wait, .. } => Step::new(self, setup, pressed, listen).end_waits(Some(wait)),
            _ => Step::new(self, setup, pressed, listen).play(),
        }
        if self.course.has_clocks {
            Step::new(self, setup, pressed, listen).run_clocks();
        }
        self.frame = self.frame.saturating_add(1);
    }

    /// What a player sees.
    pub fn view<'a>(&'a self, setup: &'a Setup) -> View<'a> {
        View { game: self, setup }
    }

    /// Frames stepped.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match self.state {
            State::Over(ending) => Some(ending),
            _ => None,
        }
    }
}

/// One frame's work. Each file of this module adds the methods for its own part of the game.
struct Step<'a> {
    game: &'a mut Game,
    setup: &'a Setup,
    rules: &'a Rules,
    spec: &'a RuleSpec,
    pressed: Buttons,
    listen: &'a mut dyn FnMut(Event),
}

impl<'a> Step<'a> {
    #[inline]
    fn new(game: &'a mut Game, setup: &'a Setup, pressed: Buttons, listen: &'a mut dyn FnMut(Event)) -> Self {
        Self { game, setup, rules: setup.rules(), spec: setup.rules().spec(), pressed, listen }
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        (self.listen)(event);
    }

    /// Sets up what must be in place before frame 0.
    fn open(&mut self) {
        if self.setup.start().board.is_empty() {
            self.lay_garbage();
        }
        self.game.board.join_touching();
        self.begin_stage(0);
        self.regrade();
        self.retime();
        self.precharge_shift();
        if let Some(at) = self.setup.start().active {
            self.grow_gravity();
            self.retime();
            self.game.piece = piece::Active::given(self.rules, &self.game.board, at);
            self.game.state = State::Falling;
        }
    }

    fn wait(&mut self, wait: Wait, frames: u32) {
        let since = self.game.frame;
        self.game.state = State::Waiting { wait, since, until: since.saturating_add(frames) };
    }

    /// Runs what follows each wait that is over, so that a wait of no frames takes none. `began_in` is the
    /// wait in which this frame began; it is `None` on the frame of a lock, when no piece may enter.
    fn end_waits(&mut self, began_in: Option<Wait>) {
        while let State::Waiting { wait, until, .. } = self.game.state
            && self.game.frame >= until
        {
            match wait {
                Wait::Locked => self.test_rows(),
                Wait::Clearing => self.remove_rows(),
                Wait::Settling => self.settle(),
                Wait::Rising => self.raise_garbage(),
                Wait::Entry if began_in.is_some() => return self.enter_next(),
                Wait::Entry => return,
            }
        }
        if let Some(wait) = began_in {
            self.track_shift(wait);
        }
    }

    fn lose_blocks(&mut self, count: u32) {
        if count > 0 {
            self.emit(Event::BlocksLost { count });
        }
    }

    fn end(&mut self, ending: Ending) {
        self.game.state = State::Over(ending);
        self.emit(Event::Over(ending));
    }
}
