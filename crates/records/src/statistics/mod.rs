//! Statistics of how a game was played.
//!
//! # What each statistic means
//!
//! | statistic | meaning |
//! | --- | --- |
//! | Four-line rate | The share of lines that were cleared four or more at a time. |
//! | Burns | Lines cleared fewer than four at a time. The panel's "Burn" counts those since the last clear of four. |
//! | Longest drought | The most pieces in a row without the longest piece. |
//! | Transition score | The score just after the clear that first raised the level. |
//! | Longest chain | The most links, or rounds of clearing, that one move set off. |
//! | Blocks | Blocks cleared, with germs and without nuisance. |
//! | x70 | The time from the start of a section to its level 70, where a COOL is judged. |
//! | Split | The time at the end of a section, less your best game's time there. A race to a number of lines has a split at each quarter. |
//! | Best section | Your quickest time for that section in any earlier game on the leaderboard. |
//! | Attack | The rows or nuisance that your clears send, or would send, before cancelling. |
//! | Attack a minute (APM) | Attack, over the time played. |
//! | Back-to-backs (B2B) | Spins and fours that followed another. The panel counts the present run. |
//! | Pieces a second (PPS) | Pieces locked, over the time played. |
//! | Keys a piece (KPP) | Presses of any button, over the pieces locked. |
//! | Finesse faults | Presses of shifts and turns beyond the fewest that put the piece in the same cells. |
//! | Stack height and pace, in plots | Both are sampled each second. This pace is pieces a second over the last ten seconds. |

mod arcade;
mod coach;
mod meters;
mod tradition;

use std::collections::BTreeMap;

use stackwell_engine::{Buttons, Event, Match, Outcome, Setup, Spin, View};

use crate::{Replay, text};
use arcade::Arcade;
pub use arcade::{Medal, secret_grade, section_times};
pub use coach::{Coach, Fault};
pub use meters::Burst;
use meters::Meters;
pub use tradition::Tradition;

/// The game at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// Rows from the floor to the highest block that is not fixed.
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
    /// Rows or blocks of attack, before cancelling.
    pub attack: u32,
    /// Germs cleared.
    pub germs: u32,
    /// How many clears were the first, second, third… link of a chain.
    links: Vec<u32>,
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
        self.germs += u32::from(outcome.germs);
        if cleared {
            let link = usize::from(outcome.link);
            self.links.resize(self.links.len().max(link + 1), 0);
            self.links[link] += 1;
        }
    }

    /// How many chains ended after this many links.
    pub fn chains_of(&self, links: u8) -> u32 {
        let reaching = |links: usize| self.links.get(links.wrapping_sub(1)).copied().unwrap_or(0);
        reaching(links.into()).saturating_sub(reaching(usize::from(links) + 1))
    }
}

/// One player's statistics, fed live or made from a replay.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    pub pieces: u32,
    /// Presses of any button.
    pub keys: u32,
    pub finesse: Coach,
    pub clears: Clears,
    meters: Meters,
    arcade: Arcade,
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
}

/// [`Statistics`] at one moment. Its size does not grow with the game.
#[derive(Clone, Debug)]
pub struct StatisticsSnapshot(Statistics);

impl Statistics {
    pub fn new(setup: &Setup) -> Self {
        Self { held: setup.start().held, ..Self::default() }
    }

    /// Plays a replay, for each player's statistics.
    pub fn of(replay: &Replay) -> Vec<Self> {
        Self::with_end(replay).0
    }

    /// As [`Statistics::of`], with the match as the replay leaves it.
    pub fn with_end(replay: &Replay) -> (Vec<Self>, Match) {
        let mut game = replay.start().clone();
        let mut players: Vec<Self> = game.setups().iter().map(Self::new).collect();
        let mut events = vec![Vec::new(); players.len()];
        while replay.step(&mut game, &mut |player, event| events[player].push(event)) {
            for ((player, view), events) in players.iter_mut().zip(game.views()).zip(&mut events) {
                player.observe(&view, events);
                events.clear();
            }
        }
        (players, game)
    }

    pub fn snapshot(&self) -> StatisticsSnapshot {
        StatisticsSnapshot(self.with_logs(Vec::new(), Vec::new()))
    }

    /// Goes to an earlier or a later snapshot of the game that has been observed.
    pub fn restore(&mut self, StatisticsSnapshot(saved): &StatisticsSnapshot) {
        *self = saved.with_logs(std::mem::take(&mut self.samples), std::mem::take(&mut self.line_times));
    }

    fn with_logs(&self, samples: Vec<Sample>, line_times: Vec<u64>) -> Self {
        let (clears, meters) = (self.clears.clone(), self.meters.clone());
        let (finesse, arcade) = (self.finesse.clone(), self.arcade.clone());
        Self { samples, line_times, clears, meters, finesse, arcade, ..*self }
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
        self.meters.count_taps(pressed, self.frames, events);
        self.finesse.press(pressed, self.held);
        self.arcade.observe(view, events);
        for &event in events {
            match event {
                Event::Entered { .. } => self.finesse.begin_piece(view, pressed),
                Event::Locked(at) => {
                    self.meters.count_lock(at.kind, view.rules());
                    self.finesse.judge(view, at);
                }
                Event::Redone(at) => self.finesse.judge(view, at),
                Event::LevelUp { .. } => self.meters.count_level_up(view),
                Event::Attacked { rows, cancelled } => {
                    self.clears.attack = self.clears.attack.saturating_add(rows).saturating_add(cancelled)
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
            let height = view.board().pile_height() as u32;
            let sample = Sample { height, pieces: self.pieces, lines: view.lines(), score: view.score() };
            log(&mut self.samples, &mut self.seconds, sample);
        }
    }

    pub fn attack_a_minute(&self) -> f64 {
        ratio(f64::from(self.clears.attack) * 60_000.0, self.milliseconds as f64)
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
