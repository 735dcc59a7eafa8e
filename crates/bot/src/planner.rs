//! Plans the buttons for one piece: the position that it will meet, and routes that the engine has confirmed.

use stackwell_engine::spec::Reading;
use stackwell_engine::{Buttons, Event, Foresight, Stroke, View};

use crate::charge::Charge;
use crate::course::Outlook;
use crate::hands::Hands;
use crate::model::Model;
use crate::pace::Pace;
use crate::pending::Ranking;
use crate::pilot::{PlannedFrame, Trial};
use crate::position::{Position, entry_lag, start_by_hold, start_in_play};
use crate::reach::{Cue, Press, Reach, SearchStart};
use crate::search::Choice;
use crate::shape::button_for;

/// A piece further off than this is not planned for yet.
const FORESEEN_FRAMES: u32 = 300;
/// How many moves are tried as an opening: the presses made before the next preview is known.
const OPENINGS: usize = 20;
/// Frames for which an opening waits to be revised before it is carried through.
const OPENING_FRAMES: u32 = 30;
/// Lines before a rise in speed at which the stack is made ready for it.
const LINES_OF_WARNING: u8 = 8;

pub(crate) struct Planner<'a> {
    model: &'a Model,
    foresight: Foresight<'a>,
    /// The game with the piece in play.
    entered: Foresight<'a>,
    hands: Hands,
    /// The frame on which the piece enters, or entered.
    pub entry: u32,
    /// The position that the piece meets. Its queue has only the pieces that are on show now.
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

fn pace_soon(mut foresight: Foresight, hands: Hands) -> Pace {
    foresight.skip_lines(LINES_OF_WARNING);
    Pace::of(&foresight, hands.tap)
}

impl<'a> Planner<'a> {
    /// `None` if the next piece, or the stack that it will meet, cannot be known yet.
    pub fn foresee(model: &'a Model, view: &View<'a>, hands: Hands) -> Option<Self> {
        let mut planner = Self::of(model, view.foresee(), hands)?;
        if !model.rules.spec().controls.hold {
            planner.position.outlook = Some(Outlook::of(planner.entered, hands.tap));
        }
        Some(planner)
    }

    fn of(model: &'a Model, foresight: Foresight<'a>, hands: Hands) -> Option<Self> {
        let view = foresight.view();
        if let Some(mut position) = Position::seen(&view) {
            position.timing =
                Some((Pace::of(&foresight, hands.tap), start_in_play(model, &foresight, &hands)));
            position.pace_soon = Some(pace_soon(foresight, hands));
            let entry = view.frame().saturating_sub(foresight.timings().age);
            return Some(Self { model, foresight, entered: foresight, hands, entry, position });
        }
        let (mut ahead, mut entered, mut hidden) = (foresight, false, view.previews().is_empty());
        while !entered {
            if hidden
                || ahead.view().ending().is_some()
                || ahead.view().frame() - view.frame() > FORESEEN_FRAMES
            {
                return None;
            }
            ahead.step(Buttons::NONE, &mut |event| {
                entered |= matches!(event, Event::Entered { .. });
                hidden |= matches!(
                    event,
                    Event::GarbageRose { .. }
                        | Event::BlocksAdded { .. }
                        | Event::Redrawn
                        | Event::RulesChanged
                );
            });
        }
        let entry = ahead.view().frame() - 1;
        let mut position = Position::seen(&ahead.view()).filter(|_| !hidden)?;
        position.queue = view.previews().to_vec();
        let (shift_ready, turn_ready) = hands.waits(entry + entry_lag(model));
        let mut pace = Pace::of(&ahead, hands.tap);
        let charge = |shift| Charge::before(&view, &hands, entry + entry_lag(model), shift);
        let charge = pace.kept_shift.map_or(Charge::NONE, charge);
        let start = SearchStart { shift_ready, turn_ready, charge, ..SearchStart::ENTRY };
        if entry - view.frame() < ahead.timings().shift_delay {
            pace.charged_repeat = None;
        }
        position.timing = Some((pace, start));
        position.pace_soon = Some(pace_soon(ahead, hands));
        Some(Self { model, foresight, entered: ahead, hands, entry, position })
    }

    pub fn routes(&self) -> Routes {
        let (position, mut routes) = (&self.position, Routes(Default::default()));
        let (Some((pace, start)), Some(&kind)) = (&position.timing, position.queue.first()) else {
            return routes;
        };
        let field = position.state(self.model).field;
        routes.0[0].search(self.model, pace, &field, kind, start);
        if let Some(other) = position.hold.or(position.queue.get(1).copied()).filter(|_| position.can_hold) {
            routes.0[1].search(self.model, pace, &field, other, &start_by_hold(start));
        }
        routes
    }

    fn trial<'b>(&'b self, hold: bool, presses: &'b [Press], drops_from: u32) -> Trial<'b> {
        let kept_shift = self.position.timing.and_then(|(pace, _)| pace.kept_shift);
        Trial::new(self.model, self.foresight, self.hands, self.entry, kept_shift)
            .along(hold, presses, drops_from)
    }

    /// The buttons for the first of these moves that works in a copy of the game.
    pub fn prove(
        &self,
        choices: impl Iterator<Item = Choice>,
        drops_from: u32,
    ) -> Option<(Choice, Vec<PlannedFrame>)> {
        let routes = self.routes();
        let route = |choice| routes.to(choice).map(|any| (choice, self.shortest_keys(choice).unwrap_or(any)));
        choices.filter_map(route).find_map(|(choice, presses)| {
            // Hurrying changes the timing, which a delicate route may not survive.
            [drops_from, u32::MAX].into_iter().find_map(|drops_from| {
                let mut trial = self.trial(choice.hold, &presses, drops_from);
                (trial.lands(choice.landing) && !self.is_fault(&trial)).then_some((choice, trial.plan))
            })
        })
    }

    fn is_fault(&self, trial: &Trial) -> bool {
        let faults = |game: &Foresight| game.view().reading(Reading::Faults);
        self.model.minds_finesse && faults(&trial.foresight) > faults(&self.foresight)
    }

    /// The presses that make this move with no finesse fault, if the game minds those and the move can be one.
    fn shortest_keys(&self, choice: Choice) -> Option<Vec<Press>> {
        if !self.model.minds_finesse {
            return None;
        }
        let (view, spot) = (self.entered.view(), choice.landing.spot);
        let at = self.model.kind(spot.kind).placement(spot);
        let side = |right: i8| if right < 0 { Buttons::LEFT } else { Buttons::RIGHT };
        let press = |stroke: &Stroke| match *stroke {
            Stroke::Tap(right) => Press { button: side(right), cue: Cue::Soon },
            Stroke::Slide(right) => Press { button: side(right), cue: Cue::Slide },
            Stroke::Turn(turn) => Press { button: button_for(turn), cue: Cue::Soon },
        };
        Some(view.rules().finesse(view.board(), at, view.gravity())?.keys().iter().map(press).collect())
    }

    /// The routes that are still open from where a trial has got to.
    fn routes_after(trial: &Trial, model: &Model) -> Option<Routes> {
        trial.foresight.view().active().filter(|_| trial.locked.is_none())?;
        Planner::of(model, trial.foresight, trial.hands).map(|planner| planner.routes())
    }

    /// Whether every move can still be made if nothing is pressed before this frame.
    pub fn can_wait_until(&self, frame: u32) -> bool {
        let mut trial = self.trial(false, &[], u32::MAX);
        trial.run_until(frame);
        let now = self.routes();
        Self::routes_after(&trial, self.model).is_some_and(|then| then.count() >= now.count())
    }

    /// The buttons that leave the best moves open on the frame `due`, when the next piece becomes known.
    /// `prospects` has the chance of each such piece, and the ranking if it comes.
    pub fn open(&self, prospects: &[(f32, Ranking)], due: u32) -> Option<Vec<PlannedFrame>> {
        let expected = |is_open: &dyn Fn(Choice) -> bool| -> f32 {
            let best = |ranking: &Ranking| {
                ranking.iter().find(|(choice, _)| is_open(*choice)).or(ranking.last()).map_or(0.0, |it| it.1)
            };
            prospects.iter().map(|(chance, ranking)| chance * best(ranking)).sum()
        };
        let choices =
            prospects.first()?.1.iter().map(|&(choice, _)| (choice, expected(&|other| other == choice)));
        let mut choices: Vec<_> = choices.collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (routes, ideal) = (self.routes(), expected(&|_| true));
        let mut best: Option<(f32, Vec<PlannedFrame>)> = None;
        for (choice, alone) in choices.into_iter().take(OPENINGS) {
            let Some(presses) = routes.to(choice) else { continue };
            let mut trial = self.trial(choice.hold, &presses, due.saturating_add(OPENING_FRAMES));
            trial.run_until(due);
            let value = Self::routes_after(&trial, self.model).map_or(alone, |left| match choice.hold {
                true => expected(&|other| {
                    other == choice || other.hold && left.has(Choice { hold: false, ..other })
                }),
                false => expected(&|other| other == choice || left.has(other)),
            });
            if best.as_ref().is_none_or(|best| value > best.0) && trial.lands(choice.landing) {
                best = Some((value, trial.plan));
                if value >= ideal {
                    break;
                }
            }
        }
        best.map(|(_, plan)| plan)
    }
}
