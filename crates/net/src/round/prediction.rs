//! A player's present, which runs ahead of the confirmed match.

use std::{collections::VecDeque, time::Duration};

use stackwell_engine::{Buttons, Event, Game, Match, PlayerId, Tick, View};

use crate::message::Move;
use crate::state::Record;

/// Our buttons are sent this far apart for each other machine that plays, so that nobody is sent more than
/// about a hundred messages a second.
const SPACING: Duration = Duration::from_millis(11);
/// Leads are averaged over about this many ticks, so that jitter does not change the pace.
const SMOOTHING_TICKS: f32 = 30.0;

pub(super) struct Prediction {
    member: u32,
    /// The moment that our games have reached.
    pub(super) tick: Tick,
    /// Our games, which are never rolled back: only garbage reaches them from outside, and that travels for
    /// longer than a guess can last. They are kept apart from `guess`, which may end on a wrong guess.
    games: Vec<(PlayerId, Game)>,
    /// Our buttons on the latest ticks, which the record may not have yet.
    pressed: VecDeque<[Buttons; Match::MAX_PLAYERS]>,
    /// The first tick that has not been sent, and when the last was.
    sent: Tick,
    sent_at: Option<Duration>,
    /// The confirmed match, stepped on to `tick`, for drawing the other players.
    guess: Match,
    /// The record's term and entries when `guess` was last begun afresh.
    guessed_from: Option<(u32, u64)>,
    /// Ticks by which we are ahead of the latest buttons of others, and half of what we lead the least by.
    lead: f32,
    advantage: f32,
}

impl Prediction {
    /// Takes up our games at `tick`, as far as which the record has our buttons.
    pub(super) fn new(confirmed: &Match, record: &Record, member: u32, tick: Tick) -> Self {
        let game = |player| {
            let mut game = *confirmed.game(player);
            for tick in (confirmed.tick().0..tick.0).map(Tick) {
                let held = record.buttons(player, tick).unwrap_or_default();
                confirmed.step_ahead(player, &mut game, tick, held, &mut |_| {});
            }
            (player, game)
        };
        Self {
            member,
            tick,
            games: record.seats_of(member).filter(|&it| record.entrants[it].is_open).map(game).collect(),
            pressed: VecDeque::new(),
            sent: tick,
            sent_at: None,
            guess: confirmed.clone(),
            guessed_from: None,
            lead: 0.0,
            advantage: 0.0,
        }
    }

    fn game(&self, player: PlayerId) -> Option<&Game> {
        self.games.iter().find(|it| it.0 == player).map(|it| &it.1)
    }

    pub(super) fn view(&self, player: PlayerId) -> View<'_> {
        self.game(player).unwrap_or(self.guess.game(player)).view(self.guess.setup(player))
    }

    pub(super) fn may_run(&self, record: &Record) -> bool {
        self.tick < record.settled() + record.window.into()
    }

    /// Whether the next tick steps one of our games. A slower game skips ticks.
    pub(super) fn reads(&self, player: PlayerId, record: &Record) -> bool {
        self.game(player).is_some_and(|game| game.ending().is_none())
            && self.may_run(record)
            && self.guess.steps_on(player, self.tick)
    }

    /// A player who is ahead runs up to a tenth slower, until nobody has to guess more than the others.
    pub(super) fn slowing(&self) -> f32 {
        ((self.advantage - 1.0) / 100.0).clamp(0.0, 0.1)
    }

    /// Runs one tick of our games, unless that is too far ahead, and guesses the others' present.
    pub(super) fn step(
        &mut self,
        held: &[Buttons],
        confirmed: &Match,
        record: &Record,
        listen: &mut dyn FnMut(PlayerId, Event),
    ) {
        self.games.retain(|it| record.entrants[it.0].is_open);
        if self.may_run(record) && confirmed.tick() == record.settled() && !confirmed.is_over() {
            let own = |index| held.get(index).filter(|_| self.reads(PlayerId::new(index), record));
            let pressed = std::array::from_fn(|index| own(index).copied().unwrap_or_default());
            self.pressed.push_back(pressed);
            self.pressed.drain(..self.pressed.len().saturating_sub(record.window.into()));
            for (player, game) in &mut self.games {
                let held = pressed[player.index()];
                confirmed.step_ahead(*player, game, self.tick, held, &mut |event| listen(*player, event));
            }
            self.tick = self.tick + 1;
        }
        self.guess(confirmed, record);
        self.keep_pace(record);
    }

    fn pressed(&self, player: PlayerId, tick: Tick) -> Option<Buttons> {
        let index = self.pressed.len().checked_sub(self.tick.since(tick) as usize)?;
        self.pressed.get(index).map(|held| held[player.index()])
    }

    /// Each player presses what is known, and then holds the last buttons.
    fn guess(&mut self, confirmed: &Match, record: &Record) {
        let known = Some((record.term, record.entries));
        if std::mem::replace(&mut self.guessed_from, known) != known {
            self.guess.restore(confirmed);
        }
        let mut held = [Buttons::NONE; Match::MAX_PLAYERS];
        while self.guess.tick() < self.tick && !self.guess.is_over() {
            let tick = self.guess.tick();
            for player in self.guess.players() {
                let own = || self.game(player).and_then(|_| self.pressed(player, tick));
                let known = record.buttons(player, tick).or_else(own);
                held[player.index()] = known.unwrap_or_else(|| self.guess.view(player).held());
            }
            self.guess.step(&held, &mut |_, _| {});
        }
    }

    fn keep_pace(&mut self, record: &Record) {
        let others = || record.playing().filter(|party| party.id != self.member && !party.is_excused);
        let latest = others().filter_map(|party| record.ahead(party.id)).min();
        let lead = latest.map_or(0.0, |ahead| self.tick.since(record.settled()) as f32 - ahead as f32);
        self.lead += (lead - self.lead) / SMOOTHING_TICKS;
        let least = others().map(|party| party.lead).min();
        self.advantage = least.map_or(0.0, |least| (self.lead - f32::from(least)) / 2.0);
    }

    pub(super) fn send_again(&mut self) {
        self.sent = Tick::START;
    }

    /// Our buttons that have not been sent, if it is time and the record would take them.
    pub(super) fn press(&mut self, record: &Record, now: Duration) -> Option<Move> {
        if !record.is_present(self.member) {
            self.send_again();
            return None;
        }
        let first = self.sent.max(record.settled() + record.ahead(self.member)?);
        let spacing = SPACING * (record.playing().count() as u32).saturating_sub(1).max(1);
        if first >= self.tick || self.sent_at.is_some_and(|at| now < at + spacing) {
            return None;
        }
        let seats =
            (first.0..self.tick.0).flat_map(|tick| record.seats_of(self.member).map(move |it| (it, tick)));
        let held = seats.map(|(player, tick)| self.pressed(player, Tick(tick)).unwrap_or_default()).collect();
        (self.sent, self.sent_at) = (self.tick, Some(now));
        Some(Move::Press { first, held, lead: self.lead.round() as i8 })
    }
}
