//! Figures about how a game was played.

mod finesse;

use std::collections::BTreeMap;

use stackwell_engine::spec::Ratio;
use stackwell_engine::{Board, Buttons, Event, Outcome, Placement, Setup, Spin, View};

use crate::{Games, Replay, text};

/// The game at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// Rows from the floor to the highest block.
    pub height: u32,
    pub pieces: u32,
    pub lines: u32,
    pub score: u64,
}

/// Clears by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clears {
    /// How many there were of each number of lines, spins included.
    pub by_lines: BTreeMap<u8, u32>,
    /// How many spins cleared each number of lines, from 0.
    pub spins: BTreeMap<u8, u32>,
    pub mini_spins: BTreeMap<u8, u32>,
    pub back_to_back: u32,
    pub perfect: u32,
    /// The most clears that followed another without a break.
    pub best_combo: u32,
    /// Rows of attack, before cancelling.
    pub attack: u32,
}

impl Clears {
    fn count(&mut self, outcome: Outcome) {
        let spins = match outcome.spin {
            Spin::Full => Some(&mut self.spins),
            Spin::Mini => Some(&mut self.mini_spins),
            _ => None,
        };
        let cleared = outcome.lines > 0;
        for counts in spins.into_iter().chain(cleared.then_some(&mut self.by_lines)) {
            *counts.entry(outcome.lines).or_default() += 1;
        }
        self.back_to_back += u32::from(outcome.back_to_back && cleared);
        self.perfect += u32::from(outcome.perfect);
        self.best_combo = self.best_combo.max(outcome.combo);
        self.attack = self.attack.saturating_add(outcome.attack);
    }
}

/// One player's statistics, fed live or made from a replay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statistics {
    pub pieces: u32,
    /// Presses of any button.
    pub keys: u32,
    /// Presses of shifts and turns beyond the fewest.
    pub finesse_faults: u32,
    /// Pieces that took more presses than they needed.
    pub faulty_pieces: u32,
    /// Pieces whose finesse was judged: all but tucks, spins and those that locked as they entered.
    pub judged_pieces: u32,
    pub clears: Clears,
    /// The game at the end of each second played.
    pub samples: Vec<Sample>,
    /// Milliseconds on the game's clock when each line was cleared.
    pub line_times: Vec<u64>,
    rate: Ratio,
    frames: u32,
    held: Buttons,
    /// Pressed since the last lock, while no piece was in play, and still down.
    early: Buttons,
    /// The stack under the piece in play, and the presses spent on it.
    attempt: Option<(Box<Board>, u32)>,
}

fn moves(buttons: Buttons) -> u32 {
    (buttons - Buttons::UP - Buttons::DOWN - Buttons::HOLD).bits().count_ones()
}

impl Statistics {
    pub fn new(setup: &Setup) -> Self {
        Self {
            pieces: 0,
            keys: 0,
            finesse_faults: 0,
            faulty_pieces: 0,
            judged_pieces: 0,
            clears: Clears::default(),
            samples: Vec::new(),
            line_times: Vec::new(),
            rate: setup.rules().clock_rate(),
            frames: 0,
            held: setup.start().held,
            early: Buttons::NONE,
            attempt: None,
        }
    }

    /// Plays a replay, for each player's statistics.
    pub fn of(replay: &Replay) -> Vec<Self> {
        let mut games = Games::new(replay.lineup().clone());
        let mut players: Vec<Self> = replay.lineup().setups().iter().map(Self::new).collect();
        let mut events = [Vec::new(), Vec::new()];
        for &held in replay.held() {
            games.step(held, &mut |player, event| events[player].push(event));
            for ((player, view), events) in players.iter_mut().zip(games.views()).zip(&mut events) {
                player.observe(&view, events);
                events.clear();
            }
        }
        players
    }

    /// Call this after each tick, with what it did to this player's game. After a rewind, start again from
    /// [`Statistics::of`].
    pub fn observe(&mut self, view: &View, events: &[Event]) {
        if std::mem::replace(&mut self.frames, view.frame()) == view.frame() {
            return;
        }
        let pressed = view.held() - std::mem::replace(&mut self.held, view.held());
        self.keys += pressed.bits().count_ones();
        match &mut self.attempt {
            Some((_, presses)) => *presses += moves(pressed),
            None => self.early = (self.early | pressed) & self.held,
        }
        for &event in events {
            match event {
                Event::Entered { .. } => {
                    // Once a piece has locked, the stack that it entered over is gone.
                    let presses = moves(std::mem::take(&mut self.early) | pressed);
                    self.attempt = view.active().map(|_| (Box::new(*view.board()), presses));
                }
                Event::Locked(at) => self.judge(view, at),
                Event::Counted(outcome) => {
                    self.clears.count(outcome);
                    let now = text::milliseconds(view.clock(), self.rate);
                    self.line_times.extend(std::iter::repeat_n(now, outcome.lines.into()));
                }
                _ => {}
            }
        }
        self.pieces = view.pieces();
        if u64::from(self.frames) >= self.rate.of(self.samples.len() as u64 + 1) {
            let height = view.board().stack_height() as u32;
            self.samples.push(Sample {
                height,
                pieces: self.pieces,
                lines: view.lines(),
                score: view.score(),
            });
        }
    }

    fn judge(&mut self, view: &View, at: Placement) {
        let Some((board, presses)) = self.attempt.take() else { return };
        let search = |grounded| finesse::fewest(view.rules(), &board, at, grounded);
        // A piece that falls fast may have to be steered along the stack, so the longer way is allowed.
        let is_fast = view.gravity().of(1) >= 1;
        let fewest =
            if is_fast { search(true).map(|it| it.max(search(false).unwrap_or(0))) } else { search(false) };
        if let Some(fewest) = fewest.filter(|_| view.rules().spin(&board, at, false) == Spin::None) {
            self.judged_pieces += 1;
            self.faulty_pieces += u32::from(presses > fewest);
            self.finesse_faults += presses.saturating_sub(fewest);
        }
    }

    pub fn pieces_a_second(&self) -> f64 {
        ratio(f64::from(self.pieces) * 1000.0, text::milliseconds(self.frames, self.rate) as f64)
    }

    pub fn keys_a_piece(&self) -> f64 {
        ratio(self.keys.into(), self.pieces.into())
    }

    /// Pieces a second at each sample, over the ten seconds before it.
    pub fn pace(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        const SECONDS: usize = 10;
        self.samples.iter().enumerate().map(|(index, sample)| {
            let before = index.checked_sub(SECONDS).map_or(0, |it| self.samples[it].pieces);
            f64::from(sample.pieces - before) / SECONDS.min(index + 1) as f64
        })
    }
}

fn ratio(amount: f64, per: f64) -> f64 {
    if per > 0.0 { amount / per } else { 0.0 }
}
