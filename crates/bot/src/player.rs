//! The bot at the controls: a view in and buttons out, once a frame.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Placement, View};

use crate::judge::Judge;
use crate::pilot::{Beat, Hands};
use crate::position::Position;
use crate::search::{Effort, Search};
use crate::thought::{Ranking, Thought};
use crate::turn::Turn;
use crate::{Bot, Skill};

/// With this many pieces in sight, a move is not revised when one more appears.
const ENOUGH_PIECES: usize = 3;
/// How many moves are weighed against each piece that the preview might turn out to be.
const HEDGED_MOVES: usize = 10;

/// Plays one side of one game at a time.
pub struct Player {
    bot: Bot,
    skill: Skill,
    background: bool,
    hands: Hands,
    chance: fastrand::Rng,
    /// The frame expected next, and the pieces locked and dealt by then.
    frame: u32,
    pieces: u32,
    dealt: u32,
    /// The frames from which it may act on each of the newest previews.
    unseen: VecDeque<u32>,
    plan: VecDeque<Beat>,
    target: Option<Placement>,
    mind: Mind,
}

enum Mind {
    /// It will think about the piece on this frame, or as soon after as it can.
    Waiting(u32),
    Thinking {
        thought: Thought,
        about: Position,
        /// If it is planning an opening: the frame on which the next piece becomes known.
        due: Option<u32>,
    },
    Decided,
}

impl Player {
    pub(crate) fn new(bot: Bot, skill: Skill) -> Self {
        Self {
            hands: Hands::new(skill.tap_frames(&bot.model.rules)),
            bot,
            skill,
            background: false,
            chance: fastrand::Rng::with_seed(0),
            frame: 0,
            pieces: 0,
            dealt: 0,
            unseen: VecDeque::new(),
            plan: VecDeque::new(),
            target: None,
            mind: Mind::Waiting(0),
        }
    }

    /// Thinks on other threads, on all cores, and no longer in slices. Its play then depends on how soon
    /// they answer. In a browser, which has no threads, this changes nothing.
    #[must_use]
    pub fn in_background(self) -> Self {
        Self { background: !cfg!(target_family = "wasm"), ..self }
    }

    /// Where the piece will lock, once that is decided and proven.
    pub fn target(&self) -> Option<Placement> {
        self.target
    }

    /// The buttons for the game's next frame. Call it once before each frame that is stepped.
    ///
    /// It judges about `nodes` stacks at most, and carries on at the next call if it needs more. With the same
    /// views and slices, it presses the same buttons. A game with other rules than the bot's gets none.
    pub fn play(&mut self, view: &View, mut nodes: u64) -> Buttons {
        if view.ending().is_some() || !self.bot.model.is_for(view) {
            return Buttons::NONE;
        }
        self.observe(view);
        if matches!(self.mind, Mind::Waiting(frame) if view.frame() >= frame) {
            self.begin_thought(view);
        }
        if let Mind::Thinking { thought, .. } = &mut self.mind
            && let Some(rankings) = thought.pursue(&mut nodes)
        {
            self.decide(view, rankings);
        }
        let buttons = self.plan.pop_front().map_or(Buttons::NONE, |beat| beat.buttons);
        self.hands.hold_down(view, buttons);
        buttons
    }

    /// Notes new previews, and gives up a plan that the game has left behind.
    fn observe(&mut self, view: &View) {
        let frame = view.frame();
        let dealt = view.pieces() + u32::from(view.hold().is_some()) + u32::from(view.active().is_some());
        let jumped = frame != self.frame;
        if jumped {
            self.hands = Hands::new(self.hands.tap);
            self.unseen.clear();
        } else {
            let seen_from = frame.saturating_sub(1).saturating_add(self.skill.reaction);
            self.unseen.extend((self.dealt..dealt).map(|_| seen_from));
        }
        self.unseen.retain(|&from| from > frame);
        let strayed = match self.plan.front() {
            Some(beat) => (beat.frame, beat.active) != (frame, view.active()),
            None => self.target.is_some(),
        };
        if jumped || strayed || view.pieces() != self.pieces {
            self.plan.clear();
            (self.target, self.mind) = (None, Mind::Waiting(0));
        }
        (self.frame, self.pieces, self.dealt) = (frame.saturating_add(1), view.pieces(), dealt);
    }

    fn begin_thought(&mut self, view: &View) {
        let Some(turn) = Turn::foresee(&self.bot.model, view, self.hands) else { return };
        let mut about = turn.position.clone();
        let wanted = usize::from(self.skill.previews.min(view.rules().spec().sight.previews)) + 1;
        about.queue.truncate(about.queue.len().saturating_sub(self.unseen.len()).min(wanted));
        if about.queue.is_empty() {
            return;
        }
        let next_seen =
            self.unseen.front().copied().unwrap_or(turn.entry.saturating_add(self.skill.reaction.max(1)));
        let due =
            (about.queue.len() < wanted.min(ENOUGH_PIECES) && next_seen > view.frame()).then_some(next_seen);
        let judge = Judge::new(&self.bot.model, &self.bot.weights, &about);
        let search =
            |position: &Position, effort| Search::new(&self.bot.model, judge.clone(), position, effort);
        let searches = match due {
            None => vec![search(&about, Effort { nodes: self.skill.nodes, followed: 0, guesses: true })],
            Some(due) if turn.can_wait_until(due) => return self.mind = Mind::Waiting(due),
            Some(_) => self
                .bot
                .model
                .rules
                .kinds()
                .map(|kind| {
                    let position = Position { queue: [&about.queue[..], &[kind]].concat(), ..about.clone() };
                    search(&position, Effort { nodes: 0, followed: HEDGED_MOVES, guesses: false })
                })
                .collect(),
        };
        self.mind = Mind::Thinking { thought: Thought::begin(searches, self.background), about, due };
    }

    fn decide(&mut self, view: &View, rankings: Vec<Ranking>) {
        let Mind::Thinking { about, due, .. } = std::mem::replace(&mut self.mind, Mind::Waiting(0)) else {
            return;
        };
        let Some(turn) = Turn::foresee(&self.bot.model, view, self.hands) else { return };
        if (&turn.position.rows, turn.position.hold) != (&about.rows, about.hold) {
            return;
        }
        if let Some(due) = due {
            let odds = self.bot.model.odds_after(about.queue[about.queue.len() - 1]);
            let outlooks: Vec<_> = odds.iter().copied().zip(rankings).collect();
            self.plan = turn.open(&outlooks, due.max(view.frame())).unwrap_or_default().into();
            self.mind = Mind::Waiting(due);
            return;
        }
        let mut choices: Vec<_> = rankings.into_iter().flatten().map(|(choice, _)| choice).collect();
        if self.chance.f32() < self.skill.slips {
            let passed = self.chance.u32(1..=3) as usize % choices.len().max(1);
            choices.rotate_left(passed);
        }
        let drops_from = turn.entry.saturating_add(self.skill.linger_frames(view.rules()));
        if let Some((choice, beats)) = turn.prove(choices.into_iter(), drops_from) {
            let spot = choice.landing.spot;
            (self.plan, self.target) = (beats.into(), Some(self.bot.model.kind(spot.kind).placement(spot)));
        }
        self.mind = Mind::Decided;
    }
}
