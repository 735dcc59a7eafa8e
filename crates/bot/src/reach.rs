//! The placements that a piece can reach in time, and the presses that lead to each.
//!
//! A piece that gets to a place can also wait there and fall, so the search visits whole runs of a column
//! at once, each from the earliest arrival. It is a model: the pilot proves the chosen route on the engine.

mod flood;

use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::spec::SpinTest;
use stackwell_engine::{Buttons, Kind, Placement, Spin};
use stackwell_movegen::Stack;

use self::flood::Flood;
use crate::charge::Charge;
use crate::field::{Field, below};
use crate::model::Model;
use crate::pace::Pace;
use crate::shape::Spot;

const MAX_FACINGS: usize = 8;

/// A set of rows for each facing and column.
type Map = [[u64; MAX_WIDTH]; MAX_FACINGS];

/// Where a piece locks, named by its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Landing {
    pub spot: Spot,
    pub spin: Spin,
}

/// A piece, and the player's hands, as a search begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchStart {
    /// Where the piece is, or `None` if it is yet to enter.
    pub at: Option<Spot>,
    /// Buttons can be held down before the piece enters.
    pub prepared: bool,
    pub time: i32,
    pub shift_ready: i32,
    pub turn_ready: i32,
    /// Frames of lock delay that it has used.
    pub rested: i32,
    /// It counts only where the pace has a kept shift.
    pub charge: Charge,
}

impl SearchStart {
    pub const ENTRY: Self = Self {
        at: None,
        prepared: true,
        time: 0,
        shift_ready: 0,
        turn_ready: 0,
        rested: 0,
        charge: Charge::FULL,
    };
}

/// When a route's press is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// The button is down as the piece enters.
    Entry,
    /// Auto-shift makes this move at this time.
    Charged(i16),
    /// On the frame of the press before.
    Together,
    /// As soon as the finger is ready.
    Soon,
    /// Once the piece has fallen to this row.
    Row(u8),
    /// As soon as the finger is ready, and held until the piece can go no further.
    Slide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Press {
    pub button: Buttons,
    pub cue: Cue,
}

/// A piece just after a press, before that frame's gravity.
#[derive(Clone, Copy)]
struct Arrival {
    spot: Spot,
    time: i32,
    shift_ready: i32,
    turn_ready: i32,
    /// The last frame of a lock delay that was already running.
    locks: i32,
    /// The directions in which auto-shift can make the next move: at `repeats_at` with a kept shift, and
    /// otherwise at `shift_ready`.
    charged: Buttons,
    repeats_at: i32,
    floor_kicks: u8,
    parent: u16,
    press: Press,
}

/// A search's results, and its working space.
#[derive(Default)]
pub(crate) struct Reach {
    pub landings: Vec<Landing>,
    /// The arrival that ends each landing's route.
    ends: Vec<u16>,
    arrivals: Vec<Arrival>,
    fits: Map,
    seen: Map,
    /// The part of `seen` that a kept shift has come to.
    repeated: Map,
    landed: Map,
    /// What the move generator found.
    placements: Vec<Placement>,
    spins: Vec<stackwell_movegen::Landing>,
}

impl Reach {
    #[inline(always)]
    pub fn search(&mut self, model: &Model, pace: &Pace, field: &Field, kind: Kind, start: &SearchStart) {
        let piece = model.kind(kind);
        self.landings.clear();
        self.ends.clear();
        self.arrivals.clear();
        for (facing, shape) in piece.shapes.iter().enumerate() {
            let in_well = below(model.sky + 1 - u32::from(shape.height));
            shape.fits_anywhere(field, in_well, &mut self.fits[facing]);
            self.seen[facing] = [0; _];
            self.landed[facing] = [0; _];
            if pace.kept_shift.is_some() {
                self.repeated[facing] = [0; _];
            }
        }
        Flood { reach: self, model, pace, field, piece, held_ready: start.charge.shift_ready }.run(start);
    }

    /// Where there is time for anything and no route is needed, the move generator is quicker.
    #[inline(always)]
    pub fn search_at_leisure(&mut self, model: &Model, stack: &Stack, kind: Kind) {
        let (generator, named) = (&model.generator, |at, spin| Landing { spot: model.cells_of(at), spin });
        self.landings.clear();
        if model.kind(kind).spin == SpinTest::Never {
            generator.placements(stack, generator.entry(kind), &mut self.placements);
            self.landings.extend(self.placements.iter().map(|&at| named(at, Spin::None)));
        } else {
            generator.landings(stack, generator.entry(kind), &mut self.spins);
            self.landings.extend(self.spins.iter().map(|found| named(found.at, found.spin)));
        }
    }

    pub fn route(&self, landing: Landing) -> Option<Vec<Press>> {
        let end = self.ends[self.landings.iter().position(|&other| other == landing)?];
        let arrival = |index: u16| self.arrivals.get(usize::from(index));
        let back = std::iter::successors(arrival(end), |later| arrival(later.parent));
        let mut presses: Vec<_> = back.map(|at| at.press).filter(|press| !press.button.is_empty()).collect();
        presses.reverse();
        Some(presses)
    }
}
