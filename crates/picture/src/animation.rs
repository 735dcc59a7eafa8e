//! What a well remembers of recent frames, for show. It never affects play.

use std::time::Duration;

use stackwell_engine::{Event, Kind, Placement, PlayerId, Spin, View, spec::ClearStyle};
use stackwell_play::pace;
use stackwell_scene::{
    Caption, Tone,
    motion::{Burst, Callout, Cause, Herald, Shot},
};

use crate::{
    Tiles,
    bursts::{self, Bursts},
    callouts,
};

/// How long the effects on blocks last, in frames.
const LOCK_FLASH: u32 = 9;
const REDONE_LIFE: u32 = 24;
/// How long the others do, in seconds.
const CALLOUT_LIFE: f32 = 1.6;
const MILESTONE_LIFE: f32 = 2.0;
const JOLT_LIFE: f32 = 0.6;
/// A text of the rules with more characters than this is wrapped. Any stays this many seconds longer for each.
const SHORT_TEXT: usize = 16;
const SECONDS_A_LETTER: f32 = 1.0 / 15.0;

/// Something, and when it happened.
type Since<T> = (T, Duration);

/// The passing effects of one well. Tick it once for each frame.
#[derive(Debug, Clone, Default)]
pub struct Animation {
    frame: u32,
    /// The display's time at the last tick, from the first, and how much has passed since.
    clock: Duration,
    lead: Duration,
    /// The piece that last locked, and when, while its blocks are still where it left them.
    locked: Option<(Placement, u32)>,
    last_kind: Kind,
    bursts: Bursts,
    /// The words for the last clear, and for the last milestones.
    earned: Since<Vec<Callout>>,
    reached: Since<Vec<Callout>>,
    herald: Option<Since<Herald>>,
    shots: Vec<Since<Shot>>,
    /// What the rules last said.
    said: Option<Since<String>>,
    /// The piece that was last taken back for a fault, and when.
    redone: Option<(Placement, u32)>,
    /// The well's columns and rows on the last frame.
    size: (u8, u8),
    /// How far the well was last pushed, right and up, in cells.
    jolt: Since<[f32; 2]>,
    /// The frame on which the game ended.
    ended: Option<u32>,
    /// The links of the last chain so far.
    chain: Since<u32>,
    /// How far behind their places blocks that hang still are, after a new row has pushed them down.
    row_lag: f32,
}

impl Animation {
    /// Moves on by one frame at full speed, in which `events` happened and which left the game as `view` has it.
    pub fn tick(&mut self, view: &View, events: &[Event]) {
        self.tick_for(pace::duration(1, view.rules().spec().timing.frame_rate), view, events);
    }

    /// The same for a frame that was on the display for `length`.
    pub(crate) fn tick_for(&mut self, length: Duration, view: &View, events: &[Event]) {
        self.frame += 1;
        self.clock += length;
        self.lead = Duration::ZERO;
        // What is said as the game begins comes before any frame's events.
        if view.frame() <= 1 && self.frame == 1 || events.contains(&Event::Said) {
            self.said = Some((view.said().into(), self.clock)).filter(|_| !view.said().is_empty());
        }
        self.row_lag = (self.row_lag - 0.15).max(0.0);
        let now = self.clock;
        self.shots.retain(|(shot, born)| (now - *born).as_secs_f32() < shot.flight + Shot::LANDING);
        for &event in events {
            self.react(view, event);
        }
        self.bursts.tick(view, events, self.last_kind, now);
        let size = (view.rules().well().width, view.rules().well().height);
        if std::mem::replace(&mut self.size, size) != size && self.frame > 1 {
            self.bursts = Bursts::default();
            self.locked = None;
            self.redone = None;
        }
    }

    /// Says how long ago the last tick was, so that effects move between ticks too.
    pub(crate) fn set_lead(&mut self, lead: Duration) {
        self.lead = lead;
    }

    fn age(&self, born: Duration) -> f32 {
        (self.clock + self.lead - born).as_secs_f32()
    }

    fn react(&mut self, view: &View, event: Event) {
        match event {
            Event::Dropped { rows: 1.. } => self.push([0.0, -0.12]),
            Event::Locked(at) => {
                self.locked = Some((at, self.frame));
                self.last_kind = at.kind;
            }
            Event::Counted(outcome) => {
                let words = callouts::of_outcome(view, &outcome, self.last_kind);
                if !words.is_empty() {
                    self.earned = (words, self.clock);
                }
                if outcome.lines > 0 {
                    // With a cursor, a match beside a running chain does not end it.
                    let running = view.cursor().map_or(0, |cursor| cursor.links());
                    self.chain = (running.max(u32::from(outcome.link) + 1), self.clock);
                }
                if view.rules().spec().look.clear == ClearStyle::Burst {
                    let power = bursts::power(&outcome);
                    self.push([if outcome.spin == Spin::None { 0.0 } else { 0.05 * power }, -0.075 * power]);
                }
                if outcome.perfect {
                    self.proclaim("All", "Clear".into());
                }
            }
            Event::RowCame { .. } | Event::GarbageRose { .. } if view.rules().hangs() => self.row_lag = 0.85,
            Event::GarbageFell { .. } | Event::Clearing { rows: 0, .. } => self.locked = None,
            Event::Bounced => self.push([0.0, -0.04]),
            Event::GarbageRose { .. } => {
                self.locked = None;
                self.push([0.0, 0.15]);
            }
            Event::Settled | Event::Forgiven | Event::StageBegan { .. } | Event::Redrawn => {
                self.locked = None
            }
            Event::Redone(at) => self.redone = Some((at, self.frame)),
            Event::Over(_) => self.ended = Some(self.frame),
            _ => {}
        }
        let Some(milestone) = callouts::milestone(view, event) else { return };
        if self.reached.1 != self.clock {
            self.reached = (Vec::new(), self.clock);
        }
        for callout in milestone.callouts {
            if !self.reached.0.contains(&callout) {
                self.reached.0.push(callout);
            }
        }
        if let Some((caption, text, power)) = milestone.herald {
            self.proclaim(caption, text);
            self.bursts.add(view, Cause::Level, power, Vec::new(), self.clock);
        }
    }

    /// Of one frame's pushes, the hardest counts.
    fn push(&mut self, by: [f32; 2]) {
        if by != [0.0; 2] && (self.jolt.1 != self.clock || by[1].abs() > self.jolt.0[1].abs()) {
            self.jolt = (by, self.clock);
        }
    }

    fn proclaim(&mut self, caption: &str, text: String) {
        self.herald = Some((Herald { caption: caption.into(), text, age: 0.0 }, self.clock));
    }

    /// Sends an attack of `units` from the last clear to another player's well.
    pub(crate) fn shoot(&mut self, view: &View, to: PlayerId, units: u32, flight: Duration) {
        let (well, per_row) = (view.rules().well(), view.rules().spec().garbage.per_row);
        let middle = [well.width, well.height].map(|cells| f32::from(cells) / 2.0);
        let shot = Shot {
            from: self.bursts.last_clear().unwrap_or(middle),
            to: to.index() as u8,
            rows: units as f32 / f32::from(per_row.max(1)),
            age: 0.0,
            flight: flight.as_secs_f32(),
            seed: view.frame().wrapping_mul(8).wrapping_add(to.index() as u32),
        };
        self.shots.push((shot, self.clock));
    }

    /// Whether anything moves between ticks.
    pub(crate) fn is_busy(&self) -> bool {
        !self.bursts.is_empty() || !self.shots.is_empty()
    }

    /// The links of the last chain, and whether the latest is still news.
    pub(crate) fn chain(&self) -> (u32, bool) {
        (self.chain.0, self.chain.0 > 0 && self.age(self.chain.1) < MILESTONE_LIFE)
    }

    /// The piece that has just locked, and how brightly it still glows.
    pub(crate) fn lock_flash(&self) -> Option<(Placement, f32)> {
        let (at, frame) = self.locked?;
        let left = LOCK_FLASH.checked_sub(self.frame - frame)?;
        Some((at, 0.8 * left as f32 / LOCK_FLASH as f32))
    }

    /// Frames since the game ended.
    pub(crate) fn since_end(&self) -> Option<u32> {
        Some(self.frame - self.ended?)
    }

    pub(crate) fn lead(&self) -> Duration {
        self.lead
    }

    pub(crate) fn row_lag(&self) -> f32 {
        self.row_lag
    }

    /// How far the well is from its place, as it springs back.
    pub(crate) fn shake(&self) -> [f32; 2] {
        let ([across, up], age) = (self.jolt.0, self.age(self.jolt.1));
        if age >= JOLT_LIFE || self.jolt.0 == [0.0; 2] {
            return [0.0; 2];
        }
        let left = (-9.0 * age).exp();
        [across * left * (26.0 * age).sin(), up * left * (13.0 * age).cos()]
    }

    pub(crate) fn bursts(&self, tiles: &Tiles) -> Vec<Burst> {
        self.bursts.shown(tiles, self.clock + self.lead)
    }

    pub(crate) fn shots(&self) -> Vec<Shot> {
        self.shots.iter().map(|&(shot, born)| Shot { age: self.age(born), ..shot }).collect()
    }

    pub(crate) fn herald(&self) -> Option<Herald> {
        let (herald, born) = self.herald.as_ref().filter(|(_, born)| self.age(*born) < Herald::LIFE)?;
        Some(Herald { age: self.age(*born), ..herald.clone() })
    }

    /// The piece that has just been taken back.
    pub(crate) fn redone(&self) -> Option<Placement> {
        self.redone.filter(|(_, frame)| self.frame - frame < REDONE_LIFE).map(|(at, _)| at)
    }

    /// From the top down. What the rules say is shown even where nothing is `wanted`.
    pub(crate) fn callouts(&self, view: &View, wanted: bool) -> Vec<Callout> {
        let names_clears = wanted && view.rules().spec().look.callouts;
        let mut shown = Vec::new();
        for ((words, born), life, is_on) in
            [(&self.earned, CALLOUT_LIFE, names_clears), (&self.reached, MILESTONE_LIFE, wanted)]
        {
            let age = self.age(*born);
            let words = words.iter().filter(|_| is_on && age < life);
            shown.extend(words.map(|it| Callout { age, left: life - age, ..it.clone() }));
        }
        if let Some((text, age, life)) = self.speech().filter(|it| it.0.chars().count() <= SHORT_TEXT) {
            shown.push(Callout { age, left: life - age, ..callouts::main(text, Tone::Plain) });
        }
        shown
    }

    /// What the rules say, if it is too long for a callout.
    pub(crate) fn message(&self, view: &View) -> Option<Caption> {
        let (text, age, life) = self.speech().filter(|it| it.0.chars().count() > SHORT_TEXT)?;
        let y = f32::from(view.rules().well().height) * 0.86;
        Some(Caption { text: text.into(), tone: Tone::Plain, y, age: age / life })
    }

    /// The rules' words, their age and their life.
    fn speech(&self) -> Option<(&str, f32, f32)> {
        let (text, born) = self.said.as_ref()?;
        let life = 1.0 + SECONDS_A_LETTER * text.chars().count() as f32;
        (self.age(*born) < life).then(|| (&**text, self.age(*born), life))
    }
}
