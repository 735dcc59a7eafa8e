//! What a decision is made from.

use stackwell_engine::spec::{ClearGravity, EntryFrame};
use stackwell_engine::{Buttons, Foresight, Kind, Links, View};

use crate::arena::Arena;
use crate::charge::Charge;
use crate::colour::Sight;
use crate::course::Outlook;
use crate::field::Field;
use crate::hands::Hands;
use crate::model::{Model, State};
use crate::pace::Pace;
use crate::reach::SearchStart;

/// A position to advise on. The piece is at its entry, and has all the time that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// From the floor up, with bit `x` set where column `x` is filled.
    pub rows: Vec<u32>,
    /// The piece in play, and then the previews.
    pub queue: Vec<Kind>,
    /// The piece in the hold.
    pub hold: Option<Kind>,
    /// Whether the piece in play may be swapped, if the rules have a hold.
    pub can_hold: bool,
    /// Clears since the last piece that cleared nothing.
    pub combo: u32,
    /// Whether a spin or a clear of four would now be back-to-back.
    pub back_to_back: bool,
    /// Rows of garbage that are waiting to rise.
    pub pending_garbage: u32,
    /// The lines of those clears, where the rules count them.
    pub(crate) combo_lines: u32,
    /// Which blocks fall together, under cascade gravity. If that is not known, all that touch do.
    pub(crate) links: Option<Links>,
    pub(crate) timing: Option<(Pace, SearchStart)>,
    /// The pace a few lines from now, which the stack must be ready for.
    pub(crate) pace_soon: Option<Pace>,
    /// The speeds to come, in a game that a network could judge.
    pub(crate) outlook: Option<Outlook>,
    pub(crate) arena: Option<Arena>,
    /// The colours, in rules that clear by them.
    pub(crate) colours: Option<Box<Sight>>,
}

impl Position {
    /// A position with an empty hold, and no combo or garbage. It has no colours, so rules that clear by colour need
    /// [`Position::seen`].
    /// [`Rules::kind_named`](stackwell_engine::Rules::kind_named) gives the kind of a piece.
    pub fn new(rows: &[u32], queue: &[Kind]) -> Self {
        Self { rows: rows.to_vec(), queue: queue.to_vec(), can_hold: true, ..Self::default() }
    }

    /// Says which blocks fall together under cascade gravity. Otherwise all that touch do.
    pub fn with_links(self, links: Links) -> Self {
        Self { links: Some(links), ..self }
    }

    /// What the player sees, if a piece is in play.
    pub fn seen(view: &View) -> Option<Self> {
        let board = view.board();
        Some(Self {
            rows: board.rows()[..board.stack_height()].to_vec(),
            queue: [&[view.active()?.kind], view.previews()].concat(),
            hold: view.hold(),
            can_hold: view.can_hold(),
            combo: view.clears_running(),
            back_to_back: view.back_to_back(),
            pending_garbage: view.pending_garbage(),
            combo_lines: view.combo(),
            links: (view.rules().spec().clearing.gravity == ClearGravity::Cascade).then(|| board.links()),
            timing: None,
            pace_soon: None,
            outlook: None,
            arena: Some(Arena::of(view)),
            colours: Sight::of(view).map(Box::new),
        })
    }

    /// Becomes what a lock has left. Garbage that has risen is unknown until the game shows it.
    pub(crate) fn take_up(&mut self, state: &State) {
        self.rows = state.field.rows();
        self.links = state.joins.map(|joins| joins.links(&state.field));
        (self.combo, self.combo_lines) = (state.run.into(), state.run_lines.into());
        self.back_to_back = state.back_to_back;
        self.pending_garbage = state.pending.into();
    }

    pub(crate) fn state(&self, model: &Model) -> State {
        let mut field = Field::from_rows(model.width, &self.rows);
        // A caller's rows need not have the fixed cells in them.
        for (column, fixed) in field.columns_mut().iter_mut().zip(model.empty.columns()) {
            *column |= fixed;
        }
        let mut state = model.state_of(field);
        if let Some((joins, links)) = state.joins.as_mut().zip(self.links.as_ref()) {
            joins.keep(model.width, links);
        }
        let lines = if self.combo > 0 { self.combo_lines.max(self.combo) } else { 0 };
        State {
            run: self.combo.min(u8::MAX.into()) as u8,
            run_lines: lines.min(u8::MAX.into()) as u8,
            back_to_back: self.back_to_back,
            pending: self.pending_garbage.min(u8::MAX.into()) as u16,
            ..state
        }
    }
}

/// Frames from a piece's entry until it obeys the buttons.
pub(crate) fn entry_lag(model: &Model) -> u32 {
    (model.rules.spec().controls.entry_frame != EntryFrame::Plays).into()
}

/// The start of a search for the piece in play, from where it is now.
pub(crate) fn start_in_play(model: &Model, foresight: &Foresight, hands: &Hands) -> SearchStart {
    let view = foresight.view();
    let time = foresight.timings().age.saturating_sub(entry_lag(model)).min(10_000) as i32;
    let (shift, turn) = hands.waits(view.frame());
    SearchStart {
        at: view.active().map(|at| model.kind(at.kind).spot(at)),
        prepared: false,
        time,
        // A direction that is held must come up for a frame before it can be tapped.
        shift_ready: time + shift.max(view.held().has(Buttons::LEFT | Buttons::RIGHT).into()),
        turn_ready: time + turn,
        rested: view.lock_progress().map_or(0, |rest| rest.elapsed.min(10_000) as i32),
        charge: Charge::in_play(&view, time),
    }
}

/// The start of a search for the piece that a hold would bring in, if it is pressed at once.
pub(crate) fn start_by_hold(start: &SearchStart) -> SearchStart {
    SearchStart {
        prepared: false,
        shift_ready: start.shift_ready - start.time,
        turn_ready: start.turn_ready - start.time,
        charge: Charge::NONE,
        ..SearchStart::ENTRY
    }
}
