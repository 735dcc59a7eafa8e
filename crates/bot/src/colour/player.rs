//! The controls of a colour game: when to think, for how long, and which move to make.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Placement, View};

use super::routes::Routes;
use super::{Blocks, Brief, Move, Search, Sight};
use crate::hands::Hands;
use crate::pending::PendingSearches;
use crate::pilot::PlannedFrame;
use crate::{Aim, Skill};

/// Stacks that another thread is expected to judge in a frame.
const BACKGROUND_SLICE: u64 = 3000;
/// A slip is never a move that loses this much, such as one that ends the game.
const WORST_SLIP: f32 = 300.0;

pub(crate) struct ColourPlayer {
    aim: Aim,
    skill: Skill,
    pub background: bool,
    hands: Hands,
    chance: fastrand::Rng,
    /// The frame expected next, and the pieces locked by then.
    expected: (u32, u32),
    thinking: Option<Thinking>,
    plan: VecDeque<PlannedFrame>,
    pub target: Option<Placement>,
}

struct Thinking {
    pending: PendingSearches<Search>,
    about: Sight,
    /// The routes that were open on this frame.
    routes: (u32, Routes),
}

impl ColourPlayer {
    pub fn new(aim: Aim, skill: Skill) -> Self {
        Self {
            aim,
            skill,
            background: false,
            hands: Hands::new(0),
            chance: fastrand::Rng::with_seed(skill.seed),
            expected: (0, 0),
            thinking: None,
            plan: VecDeque::new(),
            target: None,
        }
    }

    pub fn play(&mut self, view: &View, mut nodes: u64) -> Buttons {
        self.observe(view);
        if self.plan.is_empty() && self.thinking.is_none() {
            self.thinking = self.begin_search(view, if self.background { BACKGROUND_SLICE } else { nodes });
        }
        if let Some(rankings) = self.thinking.as_mut().and_then(|thinking| thinking.pending.poll(&mut nodes))
            && let Some(thinking) = self.thinking.take()
        {
            self.decide(view, thinking, rankings.concat());
        }
        let buttons = self.plan.pop_front().map_or(Buttons::NONE, |planned| planned.buttons);
        self.hands.hold_down(view, buttons);
        buttons
    }

    /// Gives up a search or a plan that the game has left behind.
    fn observe(&mut self, view: &View) {
        let now = (view.frame(), view.pieces());
        if now.0 != self.expected.0 {
            self.hands = Hands::new(0);
        }
        self.hands.tap = self.skill.tap_frames(view.rules());
        let is_on_course =
            self.plan.front().is_some_and(|it| (it.frame, it.active) == (now.0, view.active()));
        if now != self.expected || !is_on_course {
            self.plan.clear();
            self.target = None;
        }
        self.thinking.take_if(|_| now != self.expected);
        self.expected = (now.0.saturating_add(1), now.1);
    }

    fn drops_from(&self, view: &View) -> u32 {
        let entry = view.frame().saturating_sub(view.foresee().timings().age);
        self.skill.drops_from(view, entry)
    }

    /// Reacting and thinking may each take as long as the piece takes to fall a row.
    fn begin_search(&self, view: &View, slice: u64) -> Option<Thinking> {
        let mut about = Sight::of(view)?;
        let gravity = view.gravity();
        let frames_a_row = gravity.denominator().checked_div(gravity.numerator() as u32).unwrap_or(u32::MAX);
        let mut pieces = usize::from(self.skill.previews) + 1;
        if pieces >= about.queue.len() && view.foresee().timings().age < self.skill.reaction {
            if about.queue.len() == 1 || self.skill.reaction <= frames_a_row {
                return None;
            }
            pieces = about.queue.len() - 1;
        }
        about.shorten(pieces);
        let routes = Routes::find(view, self.hands, self.drops_from(view));
        let about = about.along(view, self.hands, &routes);
        let nodes = self.skill.nodes.min(slice.saturating_mul(frames_a_row.max(1).into()));
        let brief = Brief { aim: self.aim, chain: self.skill.chain, nodes, follows_all: false };
        let pending = PendingSearches::begin(vec![Search::new(view.rules(), &about, brief)], self.background);
        Some(Thinking { pending, about, routes: (view.frame(), routes) })
    }

    fn decide(
        &mut self,
        view: &View,
        Thinking { about, routes, .. }: Thinking,
        mut ranking: Vec<(Move, f32)>,
    ) {
        if about.board != Blocks(*view.board()) {
            return;
        }
        if self.chance.f32() < self.skill.slips {
            let bearable = ranking.iter().take_while(|(_, value)| *value > ranking[0].1 - WORST_SLIP).count();
            ranking[..bearable].rotate_left(self.chance.u32(1..=3) as usize % bearable.max(1));
        }
        let routes = match routes {
            (frame, routes) if frame == view.frame() => routes,
            _ => Routes::find(view, self.hands, self.drops_from(view)),
        };
        if let Some((target, plan)) = ranking.iter().find_map(|(wanted, _)| routes.plan(view, wanted)) {
            self.plan = plan.into();
            self.target = Some(target);
        }
    }
}
