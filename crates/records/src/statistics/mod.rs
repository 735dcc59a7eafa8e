//! Figures about how a game was played.

mod finesse;
mod meters;

use std::collections::BTreeMap;
use std::sync::Arc;

use stackwell_engine::{Board, Buttons, Event, Outcome, Placement, Setup, Spin, View};

use crate::{Replay, text};
use meters::Meters;

/// The game at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// Rows from the floor to the highest block.
    pub height: u32,
    pub pieces: u32,
    pub lines: u32,
    pub score: u64,
}

/// Clears by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Debug, Default)]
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
    meters: Meters,
    /// This log and the next are overwritten and never cut, so that a snapshot needs only their lengths.
    samples: Vec<Sample>,
    line_times: Vec<u64>,
    /// How much of `samples` is in use.
    seconds: usize,
    /// How much of `line_times` is in use.
    lines: usize,
    frames: u32,
    /// How long those frames have lasted.
    milliseconds: u64,
    held: Buttons,
    /// Pressed since the last lock, while no piece was in play, and still down.
    early: Buttons,
    judges_finesse: bool,
    /// The stack under the piece in play, and the presses spent on it.
    attempt: Option<(Arc<Board>, u32)>,
}

/// [`Statistics`] at one moment. Its size does not grow with the game.
#[derive(Clone, Debug)]
pub struct StatisticsSnapshot(Statistics);

/// How many of these buttons shift or turn a piece.
fn moves(buttons: Buttons) -> u32 {
    (buttons - Buttons::UP - Buttons::DOWN - Buttons::HOLD).bits().count_ones()
}

impl Statistics {
    pub fn new(setup: &Setup) -> Self {
        Self { held: setup.start().held, judges_finesse: true, ..Self::default() }
    }

    /// Statistics that do not judge finesse, which takes a search for each piece.
    #[must_use]
    pub fn without_finesse(self) -> Self {
        Self { judges_finesse: false, attempt: None, ..self }
    }

    /// Plays a replay, for each player's statistics.
    pub fn of(replay: &Replay) -> Vec<Self> {
        let mut game = replay.start().clone();
        let mut players: Vec<Self> = game.setups().iter().map(Self::new).collect();
        let mut events = vec![Vec::new(); players.len()];
        while replay.step(&mut game, &mut |player, event| events[player].push(event)) {
            for ((player, view), events) in players.iter_mut().zip(game.views()).zip(&mut events) {
                player.observe(&view, events);
                events.clear();
            }
        }
        players
    }

    pub fn snapshot(&self) -> StatisticsSnapshot {
        StatisticsSnapshot(self.with_logs(Vec::new(), Vec::new()))
    }

    /// Goes to an earlier or a later snapshot of the game that has been observed.
    pub fn restore(&mut self, StatisticsSnapshot(saved): &StatisticsSnapshot) {
        *self = saved.with_logs(std::mem::take(&mut self.samples), std::mem::take(&mut self.line_times));
    }

    fn with_logs(&self, samples: Vec<Sample>, line_times: Vec<u64>) -> Self {
        let (clears, meters, attempt) = (self.clears.clone(), self.meters.clone(), self.attempt.clone());
        Self { samples, line_times, clears, meters, attempt, ..*self }
    }

    /// The game at the end of each second played.
    pub fn samples(&self) -> &[Sample] {
        self.samples.get(..self.seconds).unwrap_or(&self.samples)
    }

    /// Milliseconds on the game's clock when each line was cleared.
    pub fn line_times(&self) -> &[u64] {
        self.line_times.get(..self.lines).unwrap_or(&self.line_times)
    }

    /// Call this after each tick, with what it did to this player's game.
    pub fn observe(&mut self, view: &View, events: &[Event]) {
        if std::mem::replace(&mut self.frames, view.frame()) == view.frame() {
            return;
        }
        let rate = view.rules().clock_rate();
        self.milliseconds = text::milliseconds(self.frames, rate);
        let pressed = view.held() - std::mem::replace(&mut self.held, view.held());
        self.keys += pressed.bits().count_ones();
        self.meters.count_taps(pressed, self.frames);
        match &mut self.attempt {
            Some((_, presses)) => *presses += moves(pressed),
            None => self.early = (self.early | pressed) & self.held,
        }
        for &event in events {
            match event {
                Event::Entered { .. } if self.judges_finesse => {
                    // A piece that locked as it entered is not judged: the stack that it entered over is gone.
                    let presses = moves(std::mem::take(&mut self.early) | pressed);
                    self.attempt = view.active().map(|_| (Arc::new(*view.board()), presses));
                }
                Event::Locked(at) => {
                    self.meters.count_lock(at.kind, view.rules());
                    self.judge(view, at);
                }
                Event::Counted(outcome) => {
                    self.clears.count(outcome);
                    if outcome.lines > 0 {
                        self.meters.count_clear(outcome, view);
                    }
                    let now = text::milliseconds(view.clock(), rate);
                    (0..outcome.lines).for_each(|_| log(&mut self.line_times, &mut self.lines, now));
                }
                _ => {}
            }
        }
        self.pieces = view.pieces();
        if u64::from(self.frames) >= rate.of(self.seconds as u64 + 1) {
            let height = view.board().stack_height() as u32;
            let sample = Sample { height, pieces: self.pieces, lines: view.lines(), score: view.score() };
            log(&mut self.samples, &mut self.seconds, sample);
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
        ratio(f64::from(self.pieces) * 1000.0, self.milliseconds as f64)
    }

    pub fn keys_a_piece(&self) -> f64 {
        ratio(self.keys.into(), self.pieces.into())
    }

    /// Pieces a second at each sample, over the ten seconds before it.
    pub fn speeds(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        const SECONDS: usize = 10;
        self.samples().iter().enumerate().map(|(index, sample)| {
            let before = index.checked_sub(SECONDS).map_or(0, |it| self.samples[it].pieces);
            f64::from(sample.pieces - before) / SECONDS.min(index + 1) as f64
        })
    }
}

/// Writes the entry after the `used` ones, over any that a rewind left there.
fn log<T: Copy>(entries: &mut Vec<T>, used: &mut usize, entry: T) {
    entries.resize(entries.len().max(*used + 1), entry);
    entries[*used] = entry;
    *used += 1;
}

fn ratio(amount: f64, per: f64) -> f64 {
    if per > 0.0 { amount / per } else { 0.0 }
}
