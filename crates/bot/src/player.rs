//! The bot at the controls: a view in and buttons out, once a frame.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Placement, View};

use crate::arena::Arena;
use crate::colour::{self, ColourPlayer};
use crate::cursor::CursorPlayer;
use crate::evaluate::Evaluator;
use crate::hands::Hands;
use crate::lookahead::{Lookahead, by_preview};
use crate::pending::{PendingSearches, Ranking};
use crate::pilot::PlannedFrame;
use crate::planner::Planner;
use crate::position::Position;
use crate::search::{Effort, Search};
use crate::{Bot, Skill, Weights};

/// With this many pieces in sight, a move is not revised when one more appears.
const ENOUGH_PIECES: usize = 3;
/// How many moves are weighed against each piece that the preview might turn out to be.
const HEDGED_MOVES: usize = 10;

/// Plays one side of one game at a time.
pub struct Player {
    /// The bot that it was made from, and that bot for the game as it now stands.
    origin: Bot,
    bot: Bot,
    skill: Skill,
    background: bool,
    hands: Hands,
    /// Takes over in rules with a cursor.
    cursor: CursorPlayer,
    chance: fastrand::Rng,
    /// The frame expected next, and the pieces locked and dealt by then.
    frame: u32,
    pieces: u32,
    dealt: u32,
    /// The frames from which it may act on each of the newest previews.
    unseen: VecDeque<u32>,
    plan: VecDeque<PlannedFrame>,
    target: Option<Placement>,
    activity: Activity,
    /// The garbage that was waiting when the move was chosen, if there is time to think again about more.
    heeded: Option<u32>,
    /// Takes over while the rules clear by colour.
    colours: ColourPlayer,
}

#[allow(clippy::large_enum_variant, reason = "a player has one, and is thinking most of the time")]
enum Activity {
    /// The search begins on this frame, or as soon after as it can.
    Waiting(u32),
    Thinking {
        pending: Thought,
        about: Position,
        /// The frame on which the next piece becomes known, if an opening is being planned.
        due: Option<u32>,
    },
    Decided,
    /// Garbage has come since the move was chosen, and it thinks again on this frame.
    Startled(u32),
}

enum Thought {
    Beams(PendingSearches),
    Lookahead(PendingSearches<Lookahead>),
}

impl Thought {
    /// Once it is done, a ranking for each preview that may come, or only one if the preview is known.
    fn poll(&mut self, nodes: &mut u64) -> Option<Vec<Ranking>> {
        match self {
            Self::Beams(searches) => searches.poll(nodes),
            Self::Lookahead(search) => Some(by_preview(search.poll(nodes)?.concat())),
        }
    }
}

impl Player {
    pub(crate) fn new(mut bot: Bot, skill: Skill) -> Self {
        if !skill.tactics && bot.weights.tactician.is_some() {
            let weights = Weights { tactician: None, ..Weights::clone(&bot.weights) };
            bot = bot.with_weights(weights);
        }
        Self {
            hands: Hands::new(skill.tap_frames(&bot.model.rules)),
            colours: ColourPlayer::new(bot.aim, skill),
            origin: bot.clone(),
            bot,
            skill,
            background: false,
            cursor: CursorPlayer::new(skill),
            chance: fastrand::Rng::with_seed(skill.seed),
            frame: 0,
            pieces: 0,
            dealt: 0,
            unseen: VecDeque::new(),
            plan: VecDeque::new(),
            target: None,
            activity: Activity::Waiting(0),
            heeded: None,
        }
    }

    /// Thinks on other threads, on all cores, and no longer in slices. Its play then depends on how soon
    /// they answer. In a browser, which has no threads, this changes nothing.
    #[must_use]
    pub fn in_background(mut self) -> Self {
        self.background = !cfg!(target_family = "wasm");
        self.colours.background = self.background;
        self
    }

    /// Where the piece will lock, once that is decided and proven.
    pub fn target(&self) -> Option<Placement> {
        if colour::is_played(&self.bot.model.rules) { self.colours.target } else { self.target }
    }

    /// The buttons for the game's next frame. Call it once before each frame that is stepped.
    ///
    /// It judges about `nodes` stacks at most, and carries on at the next call if it needs more. With the same
    /// views and slices, it presses the same buttons. A game with other rules than the bot's gets none.
    pub fn play(&mut self, view: &View, mut nodes: u64) -> Buttons {
        if view.rules().has_cursor() && self.follow_rules(view) {
            return self.cursor.play(view, nodes);
        }
        if view.ending().is_some() || !self.follow_rules(view) {
            return Buttons::NONE;
        }
        if colour::is_played(view.rules()) {
            return self.colours.play(view, nodes);
        }
        self.observe(view);
        if matches!(self.activity, Activity::Waiting(frame) if view.frame() >= frame) {
            self.begin_search(view);
        }
        if let Activity::Thinking { pending, .. } = &mut self.activity
            && let Some(rankings) = pending.poll(&mut nodes)
        {
            self.decide(view, rankings);
        }
        let buttons = self.plan.pop_front().map_or(Buttons::NONE, |planned| planned.buttons);
        self.hands.hold_down(view, buttons);
        buttons
    }

    /// Starts afresh if the game's rules or fixed cells have changed. Returns false for another game.
    fn follow_rules(&mut self, view: &View) -> bool {
        if !self.bot.model.is_for(view) {
            let Some(bot) = self.origin.within(&Arena::of(view)) else { return false };
            self.bot = bot;
            self.hands.tap = self.skill.tap_frames(view.rules());
            self.give_up_plan();
        }
        true
    }

    fn give_up_plan(&mut self) {
        self.plan.clear();
        (self.target, self.heeded) = (None, None);
        self.activity = Activity::Waiting(0);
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
            Some(planned) => (planned.frame, planned.active) != (frame, view.active()),
            None => self.target.is_some(),
        };
        if jumped || strayed || view.pieces() != self.pieces {
            self.give_up_plan();
        }
        if self.heeded.take_if(|rows| view.pending_garbage() > *rows).is_some() {
            self.activity = Activity::Startled(frame.saturating_add(self.skill.reaction));
        }
        if matches!(self.activity, Activity::Startled(from) if frame >= from) {
            self.give_up_plan();
        }
        self.frame = frame.saturating_add(1);
        self.pieces = view.pieces();
        self.dealt = dealt;
    }

    fn begin_search(&mut self, view: &View) {
        let Some(planner) = Planner::foresee(&self.bot.model, view, self.hands) else { return };
        let mut about = planner.position.clone();
        let wanted = usize::from(self.skill.previews.min(view.rules().spec().sight.previews)) + 1;
        about.queue.truncate(about.queue.len().saturating_sub(self.unseen.len()).min(wanted));
        if about.queue.is_empty() {
            return;
        }
        let next_seen =
            self.unseen.front().copied().unwrap_or(planner.entry.saturating_add(self.skill.reaction.max(1)));
        let due =
            (about.queue.len() < wanted.min(ENOUGH_PIECES) && next_seen > view.frame()).then_some(next_seen);
        // An opening that is then revised would be a finesse fault.
        if let Some(due) = due.filter(|&due| self.bot.model.minds_finesse || planner.can_wait_until(due)) {
            return self.activity = Activity::Waiting(due);
        }
        let evaluator = Evaluator::new(&self.bot.model, &self.bot.weights, &about);
        if let Evaluator::Network(network) = &evaluator
            && Lookahead::suits(&self.bot.model, wanted)
        {
            let Skill { reaction, nodes, .. } = self.skill;
            let search = Lookahead::new(&self.bot.model, network.clone(), &about, reaction, nodes);
            let pending = Thought::Lookahead(PendingSearches::begin(vec![search], self.background));
            return self.activity = Activity::Thinking { pending, about, due };
        }
        let search =
            |position: &Position, effort| Search::new(&self.bot.model, evaluator.clone(), position, effort);
        let searches = match due {
            None => vec![search(&about, Effort { nodes: self.skill.nodes, followed: 0, guesses: true })],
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
        let pending = Thought::Beams(PendingSearches::begin(searches, self.background));
        self.activity = Activity::Thinking { pending, about, due };
    }

    fn decide(&mut self, view: &View, rankings: Vec<Ranking>) {
        let Activity::Thinking { about, due, .. } =
            std::mem::replace(&mut self.activity, Activity::Waiting(0))
        else {
            return;
        };
        let Some(planner) = Planner::foresee(&self.bot.model, view, self.hands) else { return };
        if (&planner.position.rows, planner.position.hold) != (&about.rows, about.hold) {
            return;
        }
        if let Some(due) = due {
            let odds = self.bot.model.odds_after(about.queue[about.queue.len() - 1]);
            let prospects: Vec<_> = odds.iter().copied().zip(rankings).collect();
            self.plan = planner.open(&prospects, due.max(view.frame())).unwrap_or_default().into();
            self.activity = Activity::Waiting(due);
            return;
        }
        let mut choices: Vec<_> = rankings.into_iter().flatten().map(|(choice, _)| choice).collect();
        if self.chance.f32() < self.skill.slips {
            let passed = self.chance.u32(1..=3) as usize % choices.len().max(1);
            choices.rotate_left(passed);
        }
        let drops_from = self.skill.drops_from(view, planner.entry);
        if let Some((choice, plan)) = planner.prove(choices.into_iter(), drops_from) {
            let spot = choice.landing.spot;
            self.plan = plan.into();
            self.target = Some(self.bot.model.kind(spot.kind).placement(spot));
            let has_time = about.timing.is_some_and(|(pace, _)| pace.is_leisurely());
            self.heeded = (has_time && !self.bot.model.minds_finesse).then_some(about.pending_garbage);
        }
        self.activity = Activity::Decided;
    }
}
