//! One piece's turn, as it can be foreseen from a frame: the position, and proven ways to play it.

use stackwell_engine::{Buttons, Event, Foresight, View};

use crate::model::Model;
use crate::pace::Pace;
use crate::pilot::{Beat, Flight, Hands};
use crate::position::{Position, entry_lag, outset_by_hold, outset_in_play};
use crate::reach::{Outset, Press, Reach};
use crate::search::Choice;
use crate::thought::Ranking;

/// A piece further off than this is not planned for yet.
const FORESEEN_FRAMES: u32 = 300;
/// How many moves are tried as the opening of a turn.
const OPENINGS: usize = 20;
/// Frames for which an opening waits to be revised before it is carried through.
const PATIENCE: u32 = 30;
/// Lines before a rise in speed at which the stack is made ready for it.
const LINES_OF_WARNING: u8 = 8;

pub(crate) struct Turn<'a> {
    model: &'a Model,
    sight: Foresight<'a>,
    hands: Hands,
    /// The frame on which the piece enters, or entered.
    pub entry: u32,
    /// Its queue has only the pieces that are on show now.
    pub position: Position,
}

/// Routes for the piece in play, and for the one that a hold would bring.
pub(crate) struct Routes([Reach; 2]);

impl Routes {
    fn to(&self, choice: Choice) -> Option<Vec<Press>> {
        self.0[usize::from(choice.hold)].route(choice.landing)
    }

    fn has(&self, choice: Choice) -> bool {
        self.0[usize::from(choice.hold)].landings.contains(&choice.landing)
    }

    fn count(&self) -> usize {
        self.0.iter().map(|reach| reach.landings.len()).sum()
    }
}

fn pace_soon(mut sight: Foresight, hands: Hands) -> Pace {
    sight.skip_lines(LINES_OF_WARNING);
    Pace::of(&sight, hands.tap)
}

impl<'a> Turn<'a> {
    /// `None` if the next piece, or the stack that it will meet, cannot be known yet.
    pub fn foresee(model: &'a Model, view: &View<'a>, hands: Hands) -> Option<Self> {
        Self::of(model, view.foresee(), hands)
    }

    fn of(model: &'a Model, sight: Foresight<'a>, hands: Hands) -> Option<Self> {
        let view = sight.view();
        if let Some(mut position) = Position::seen(&view) {
            position.hurry = Some((Pace::of(&sight, hands.tap), outset_in_play(model, &sight, &hands)));
            position.pace_soon = Some(pace_soon(sight, hands));
            let entry = view.frame().saturating_sub(sight.timings().age);
            return Some(Self { model, sight, hands, entry, position });
        }
        let (mut ahead, mut entered, mut hidden) = (sight, false, view.previews().is_empty());
        while !entered {
            if hidden
                || ahead.view().ending().is_some()
                || ahead.view().frame() - view.frame() > FORESEEN_FRAMES
            {
                return None;
            }
            ahead.step(Buttons::NONE, &mut |event| {
                entered |= matches!(event, Event::Entered { .. });
                hidden |= matches!(event, Event::GarbageRose { .. });
            });
        }
        let entry = ahead.view().frame() - 1;
        let mut position = Position::seen(&ahead.view()).filter(|_| !hidden)?;
        position.queue = view.previews().to_vec();
        let (shift_ready, turn_ready) = hands.waits(entry + entry_lag(model));
        let outset = Outset { shift_ready, turn_ready, ..Outset::ENTRY };
        let mut pace = Pace::of(&ahead, hands.tap);
        if entry - view.frame() < ahead.timings().shift_delay {
            pace.charged_repeat = None;
        }
        (position.hurry, position.pace_soon) = (Some((pace, outset)), Some(pace_soon(ahead, hands)));
        Some(Self { model, sight, hands, entry, position })
    }

    pub fn routes(&self) -> Routes {
        let (position, mut routes) = (&self.position, Routes(Default::default()));
        let (Some((pace, outset)), Some(&kind)) = (&position.hurry, position.queue.first()) else {
            return routes;
        };
        let field = position.state(self.model).field;
        routes.0[0].search(self.model, pace, &field, kind, outset);
        if let Some(other) = position.hold.or(position.queue.get(1).copied()).filter(|_| position.can_hold) {
            routes.0[1].search(self.model, pace, &field, other, &outset_by_hold(outset));
        }
        routes
    }

    fn flight<'b>(&'b self, hold: bool, presses: &'b [Press], drops_from: u32) -> Flight<'b> {
        Flight::new(self.model, self.sight, self.hands, self.entry).along(hold, presses, drops_from)
    }

    /// The buttons for the first of these moves that the engine bears out.
    pub fn prove(
        &self,
        choices: impl Iterator<Item = Choice>,
        drops_from: u32,
    ) -> Option<(Choice, Vec<Beat>)> {
        let routes = self.routes();
        choices.filter_map(|choice| Some((choice, routes.to(choice)?))).find_map(|(choice, presses)| {
            // Hurrying changes the timing, which a delicate route may not survive.
            [drops_from, u32::MAX].into_iter().find_map(|drops_from| {
                let mut flight = self.flight(choice.hold, &presses, drops_from);
                flight.lands(choice.landing).then_some((choice, flight.beats))
            })
        })
    }

    /// The routes that are left to a flight.
    fn routes_after(flight: &Flight, model: &Model) -> Option<Routes> {
        flight.sight.view().active().filter(|_| flight.locked.is_none())?;
        Turn::of(model, flight.sight, flight.hands).map(|turn| turn.routes())
    }

    /// Whether every move can still be made if nothing is pressed before this frame.
    pub fn can_wait_until(&self, frame: u32) -> bool {
        let mut flight = self.flight(false, &[], u32::MAX);
        flight.fly_until(frame);
        let now = self.routes();
        Self::routes_after(&flight, self.model).is_some_and(|then| then.count() >= now.count())
    }

    /// The buttons that leave the best moves open on the frame `due`, when the next piece becomes known.
    /// `outlooks` has the chance of each such piece, and the ranking if it comes.
    pub fn open(&self, outlooks: &[(f32, Ranking)], due: u32) -> Option<Vec<Beat>> {
        let expected = |is_open: &dyn Fn(Choice) -> bool| -> f32 {
            let best = |ranking: &Ranking| {
                ranking.iter().find(|(choice, _)| is_open(*choice)).or(ranking.last()).map_or(0.0, |it| it.1)
            };
            outlooks.iter().map(|(chance, ranking)| chance * best(ranking)).sum()
        };
        let choices =
            outlooks.first()?.1.iter().map(|&(choice, _)| (choice, expected(&|other| other == choice)));
        let mut choices: Vec<_> = choices.collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (routes, ideal) = (self.routes(), expected(&|_| true));
        let mut best: Option<(f32, Vec<Beat>)> = None;
        for (choice, alone) in choices.into_iter().take(OPENINGS) {
            let Some(presses) = routes.to(choice) else { continue };
            let mut flight = self.flight(choice.hold, &presses, due.saturating_add(PATIENCE));
            flight.fly_until(due);
            let value = Self::routes_after(&flight, self.model).map_or(alone, |left| match choice.hold {
                true => expected(&|other| {
                    other == choice || other.hold && left.has(Choice { hold: false, ..other })
                }),
                false => expected(&|other| other == choice || left.has(other)),
            });
            if best.as_ref().is_none_or(|best| value > best.0) && flight.lands(choice.landing) {
                best = Some((value, flight.beats));
                if value >= ideal {
                    break;
                }
            }
        }
        best.map(|(_, beats)| beats)
    }
}
