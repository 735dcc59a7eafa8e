//! The state of a game, and the frame step.

mod attack;
mod clear;
mod clocks;
mod coach;
mod coast;
mod course;
mod cursor;
mod fall;
mod feed;
mod foresight;
mod garbage;
mod germs;
mod grading;
mod height;
mod levels;
mod lock;
mod matching;
mod nuisance;
mod piece;
mod redraw;
mod rest;
mod score;
mod sections;
mod shift;
mod skip;
mod stall;
mod start;
mod tally;
mod tempo;
mod triggers;
mod turn;

pub(crate) use cursor::CellState;
pub use foresight::{Foresight, Timings};
pub(crate) use garbage::Attack;
pub(crate) use piece::plain_block;
pub(crate) use shift::TENTHS;

use crate::limits::MAX_ROWS;
use crate::random::{Dealer, Table};
use crate::spec::RuleSpec;
use crate::{Board, Buttons, Contest, Dealt, Ending, Event, Handling, Rules, Setup, SetupError, View};

/// A game in progress: a plain value, so a copy is a saved state.
///
/// It holds no reference to its [`Setup`]. Every method must be given the one that it was made from.
#[derive(Clone, Copy, Debug)]
// Aligned, because some processors then copy a game several times as quickly. The order is fixed to keep `held` and
// `stale` off multiples of four bytes, where the compiler would read more than the last frame wrote, and stall.
#[repr(C, align(64))]
pub struct Game {
    pub(crate) state: State,
    /// The frame being stepped; between steps, the number stepped so far.
    pub(crate) frame: u32,
    /// Which variant of the rules is in force.
    pub(crate) variant: u8,
    /// Whether the rules have conditions, and so a tally.
    is_judged: bool,
    pub(crate) held: Buttons,
    /// The game is one of a match.
    has_rivals: bool,
    pub(crate) hold_used: bool,
    /// Buttons that were already down before they could count, and are ignored until they are released.
    stale: Buttons,
    /// The piece in play, or the last one to lock.
    pub(crate) piece: piece::Active,
    pub(crate) hold: Option<Dealt>,
    pub(crate) shifter: shift::Shifter,
    pub(crate) tempo: tempo::Tempo,
    /// The first frame on which gravity acts.
    hangs_until: u32,
    /// The first frame on which Up is obeyed.
    guarded_until: u32,
    stalls: stall::Stalls,
    pub(crate) chain: clear::Chain,
    pub(crate) totals: score::Totals,
    pub(crate) course: course::Course,
    pub(crate) sections: sections::Sections,
    pub(crate) grading: grading::Grading,
    pub(crate) incoming: garbage::GarbageQueue,
    pub(crate) handling: Handling,
    pub(crate) is_modified: bool,
    /// A piece that was taken out of play, and enters again in place of the next.
    redone: Option<Dealt>,
    coach: coach::Coach,
    items: redraw::Items,
    pub(crate) said: Option<triggers::Said>,
    pub(crate) tally: tally::Tally,
    pub(crate) triggers: triggers::Triggers,
    pub(crate) dealer: Dealer,
    /// The cells that a clear by colour takes, or in which garbage is landing, with bit `x` of row `y`.
    pub(crate) marked: [u32; MAX_ROWS],
    pub(crate) board: Board,
    pub(crate) cursor: cursor::CursorState,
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
    /// Every frame of a game with a cursor. It is busy while anything moves or clears.
    Cursor {
        is_busy: bool,
    },
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    Locked,
    Clearing,
    Settling,
    Rising,
    Dropping,
    Entry,
}

impl Game {
    /// A game before its first frame.
    pub fn new(setup: &Setup) -> Self {
        Self::begin(setup, None)
    }

    pub(crate) fn begin(setup: &Setup, contest: Option<Contest>) -> Self {
        let timed_pieces = contest != Some(Contest::Score);
        let variant = setup.rules().variant_of((0, None));
        let (rules, start) = (setup.rules().variant(variant), setup.start());
        let board =
            if rules.has_well_of(setup.rules()) { setup.starting_board() } else { rules.empty_board() };
        let totals = score::Totals::new(setup);
        let mut game = Self {
            state: State::Waiting { wait: Wait::Entry, since: 0, until: 0 },
            frame: 0,
            held: start.held,
            variant,
            is_judged: rules.goals().are_judged,
            stale: Buttons::NONE,
            piece: piece::Active::default(),
            hold: setup.hold(),
            has_rivals: contest.is_some(),
            marked: [0; _],
            hold_used: false,
            shifter: shift::Shifter::default(),
            tempo: tempo::Tempo::default(),
            hangs_until: if start.active.is_some() { 0 } else { rules.spec().timing.first_wait.into() },
            guarded_until: 0,
            stalls: stall::Stalls::new(rules.spec()),
            chain: clear::Chain::default(),
            totals,
            course: course::Course::default(),
            sections: sections::Sections::new(rules, totals.level, 0),
            grading: grading::Grading::default(),
            incoming: garbage::GarbageQueue::new(setup.seed()),
            handling: *setup.handling(),
            is_modified: setup.is_modified(),
            redone: None,
            coach: coach::Coach::default(),
            items: redraw::Items::default(),
            said: None,
            tally: tally::Tally::default(),
            triggers: triggers::Triggers::default(),
            dealer: Dealer::new(Table { setup, rules, board: &board }, timed_pieces),
            board,
            cursor: cursor::CursorState::new(setup.seed()),
        };
        Step::new(&mut game, setup, Buttons::NONE, &mut |_| {}).open();
        game
    }

    /// Plays one frame with these buttons held, and tells `listen` what happens. A game that is over
    /// stays as it is.
    #[inline(always)]
    pub fn step(&mut self, setup: &Setup, held: Buttons, listen: &mut dyn FnMut(Event)) {
        let pressed = held - self.held;
        // The two usual frames come first. Most frames of a wait have nothing to do, and are spared a call.
        match self.state {
            State::Falling if !self.stalls.are_heeded => {
                self.hold_down(held);
                Step::new(self, setup, pressed, listen).play();
            }
            State::Waiting { until, .. }
                if self.frame < until && self.shifter.is_idle(held) && !self.stalls.are_heeded =>
            {
                self.hold_down(held);
            }
            _ => {
                if !Step::new(self, setup, pressed, listen).play_other(held) {
                    return;
                }
            }
        }
        if self.course.has_clocks {
            Step::new(self, setup, pressed, listen).run_clocks();
        }
        self.frame = self.frame.saturating_add(1);
    }

    #[inline(always)]
    fn hold_down(&mut self, held: Buttons) {
        self.held = held;
        self.stale = self.stale & held;
    }

    /// Changes the player's own figures from the next frame on. A copy of the game keeps those that it had.
    pub fn set_handling(&mut self, setup: &Setup, handling: Handling) -> Result<(), SetupError> {
        handling.check()?;
        self.handling = handling;
        self.is_modified |= handling.modifies(setup.rules());
        Step::new(self, setup, Buttons::NONE, &mut |_| {}).rehandle();
        Ok(())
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
    listen: Option<&'a mut dyn FnMut(Event)>,
}

impl<'a> Step<'a> {
    #[inline]
    fn new(game: &'a mut Game, setup: &'a Setup, pressed: Buttons, listen: &'a mut dyn FnMut(Event)) -> Self {
        let rules = setup.rules().variant(game.variant);
        Self { game, setup, rules, spec: rules.spec(), pressed, listen: Some(listen) }
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        if let Some(listen) = &mut self.listen {
            listen(event);
        }
    }

    /// Plays a frame that is neither plain falling nor idle waiting, or returns false if the game is over.
    #[inline(never)]
    fn play_other(&mut self, held: Buttons) -> bool {
        let plays = self.game.ending().is_none();
        if plays {
            self.play_any(held);
        }
        plays
    }

    /// Plays any frame of a game that is not over, but for its clocks.
    #[inline(always)]
    fn play_any(&mut self, held: Buttons) {
        self.game.hold_down(held);
        match self.game.state {
            _ if self.game.stalls.are_heeded => self.play_or_stall(),
            State::Waiting { wait, until, .. } if self.game.frame < until => self.track_shift(wait),
            State::Waiting { wait, .. } => self.end_waits(Some(wait)),
            State::Falling => self.play(),
            _ => self.play_cursor(),
        }
    }

    /// Sets up what must be in place before frame 0.
    fn open(&mut self) {
        if self.setup.stack().is_empty() {
            self.lay_garbage();
        }
        if let Some(cursor) = &self.spec.cursor {
            self.open_cursor(cursor);
        }
        self.join_opening(self.setup.links());
        self.game.hold = self.game.hold.map(|dealt| self.game.dealer.paint(self.rules, dealt));
        self.begin_stage(0);
        self.regrade();
        self.retime();
        if let Some(cursor) = &self.spec.cursor {
            return self.retime_cursor(cursor);
        }
        self.precharge_shift();
        let is_in_well = |at: &crate::Placement| {
            self.game.board.holds(&self.rules.facing(*at).outline, at.x.into(), at.y.into())
        };
        if let Some(at) = self.setup.start().active.filter(is_in_well) {
            self.grow_gravity();
            self.retime();
            self.game.piece = piece::Active::given(self.rules, &self.game.board, at);
            let dealt = Dealt { kind: at.kind, hues: self.setup.start().active_hues };
            self.game.piece.hues = self.game.dealer.paint(self.rules, dealt).hues;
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
                Wait::Dropping => self.land_garbage(),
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
        if ending != Ending::Finished && self.game.course.stage(self.rules).loss_scores_nothing {
            self.game.totals.score = 0;
        }
        self.game.state = State::Over(ending);
        self.emit(Event::Over(ending));
    }
}
