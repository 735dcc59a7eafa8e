//! What a well remembers of recent frames, for show. It never affects play.

use stackwell_engine::{Block, Event, Kind, Phase, Placement, View, spec::ClearStyle};

use crate::{Tiles, callouts, chains, cursor};
use stackwell_scene::{Callout, Rgb, Spark, Tone};

/// How long the effects last, in frames.
const LOCK_FLASH: u32 = 9;
const CALLOUT_LIFE: u32 = 60;
const REDONE_LIFE: u32 = 24;
/// A text of the rules with more characters than this is wrapped, and stays this many frames longer for each.
const SHORT_TEXT: usize = 16;
const FRAMES_A_LETTER: u32 = 4;
const WHITE: Rgb = [255, 255, 255];

/// The passing effects of one well. Tick it once for each frame.
#[derive(Debug, Clone, Default)]
pub struct Animation {
    frame: u32,
    /// The piece that last locked, and when, while its blocks are still where it left them.
    locked: Option<(Placement, u32)>,
    last_kind: Kind,
    particles: Vec<Particle>,
    /// The callouts on screen, each with its tone, row and first frame.
    words: Vec<(String, Tone, f32, u32)>,
    /// What the rules last said, and when.
    said: Option<(String, u32)>,
    /// The piece that was last taken back for a fault, and when.
    redone: Option<(Placement, u32)>,
    /// The well's columns and rows on the last frame.
    size: (u8, u8),
    /// How far down the well is pushed, in cells.
    dip: f32,
    /// The frame on which the game ended.
    ended: Option<u32>,
    /// The links of the last chain so far, and the frame of the latest.
    chain: (u32, u32),
    /// How far behind their places blocks that hang still are, after a new row has pushed them down.
    row_lag: f32,
}

#[derive(Debug, Clone)]
struct Particle {
    spark: Spark,
    /// The block whose colour the particle takes, if any.
    of: Option<Block>,
    /// In cells a frame.
    velocity: [f32; 2],
    gravity: f32,
    /// The opacity that the particle loses each frame.
    fade: f32,
}

impl Animation {
    /// Moves on by one frame, in which `events` happened and which left the game as `view` has it.
    pub fn tick(&mut self, view: &View, events: &[Event]) {
        self.frame += 1;
        // What is said as the game begins comes before any frame's events.
        if view.frame() <= 1 && self.frame == 1 || events.contains(&Event::Said) {
            self.said = Some((view.said().into(), self.frame)).filter(|_| !view.said().is_empty());
        }
        self.dip = if self.dip.abs() < 0.01 { 0.0 } else { self.dip * 0.78 };
        self.row_lag = (self.row_lag - 0.15).max(0.0);
        self.words.retain(|&(.., born)| self.frame - born < CALLOUT_LIFE);
        self.particles.retain_mut(|Particle { spark, velocity, gravity, fade, .. }| {
            spark.at = [spark.at[0] + velocity[0], spark.at[1] + velocity[1]];
            velocity[1] -= *gravity;
            spark.opacity -= *fade;
            spark.opacity > 0.0
        });
        for &event in events {
            self.react(view, event, events);
        }
        if let Phase::Clearing { rows: 0, progress } = view.phase()
            && progress.elapsed == (progress.total as f32 * chains::LIT) as u32
        {
            let board = view.board();
            let cells = (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
            for (x, y) in cells.filter(|&(x, y)| view.is_marked(x, y)) {
                self.splash([x as f32 + 0.5, y as f32 + 0.5], board.block(x, y));
            }
        }
        let size = (view.rules().well().width, view.rules().well().height);
        if std::mem::replace(&mut self.size, size) != size && self.frame > 1 {
            self.particles.clear();
            self.locked = None;
            self.redone = None;
        }
    }

    fn react(&mut self, view: &View, event: Event, all: &[Event]) {
        let rules = view.rules();
        match event {
            Event::Dropped { rows: rows @ 1.. } => {
                let locked = all.iter().find_map(|event| match event {
                    Event::Locked(at) => Some(*at),
                    _ => None,
                });
                if let Some(at) = locked.or(view.active()) {
                    self.trail(view, at, rows);
                }
                self.dip = 0.12;
            }
            Event::Locked(at) => {
                self.locked = Some((at, self.frame));
                self.last_kind = at.kind;
            }
            // With a cursor, a match beside a running chain does not end it.
            Event::Counted(outcome) if outcome.lines > 0 => {
                let running = view.cursor().map_or(0, |cursor| cursor.links());
                self.chain = (running.max(u32::from(outcome.link) + 1), self.frame);
            }
            Event::Popped { x, y, .. } => {
                let of = view.board().block(x.into(), y.into());
                self.splash([f32::from(x) + 0.5, cursor::drawn_row(view, y) + 0.5], of);
            }
            Event::Pulled { x, y, .. } => {
                let top = cursor::drawn_row(view, y) + 1.0;
                let spark = Spark {
                    at: [f32::from(x) + 0.5, top / 2.0],
                    size: [0.5, top],
                    color: WHITE,
                    opacity: 0.4,
                };
                let of = view.cursor().and_then(|it| it.carried()).map(|(hue, _)| Block::Colour(hue));
                self.particles.push(Particle { spark, of, velocity: [0.0; 2], gravity: 0.0, fade: 0.05 });
            }
            Event::RowCame { .. } | Event::GarbageRose { .. } if view.rules().hangs() => self.row_lag = 0.85,
            Event::GarbageFell { .. } | Event::Clearing { rows: 0, .. } => self.locked = None,
            Event::Bounced => self.dip = 0.04,
            Event::Clearing { rows, lines, .. } if rules.spec().look.clear == ClearStyle::Burst => {
                self.burst(view, rows);
                self.dip = 0.07 * f32::from(lines.min(5));
            }
            Event::GarbageRose { .. } => (self.locked, self.dip) = (None, -0.15),
            Event::Settled | Event::Forgiven | Event::StageBegan { .. } | Event::Redrawn => {
                self.locked = None
            }
            Event::Redone(at) => self.redone = Some((at, self.frame)),
            Event::Over(_) => self.ended = Some(self.frame),
            _ => {}
        }
        for (text, tone) in callouts::of(view, event, self.last_kind) {
            self.say(view, text, tone);
        }
    }

    /// Words of one frame stack upward from clear of the stack; those of earlier frames make way.
    fn say(&mut self, view: &View, text: String, tone: Tone) {
        self.words.retain(|&(.., born)| born == self.frame);
        let height = f32::from(view.rules().well().height);
        let base = (view.board().pile_height() as f32 + height / 8.0).min(height * 0.65);
        let base = if view.rules().hangs() { height / 6.0 } else { base };
        let spacing = if view.rules().has_colours() { (height / 18.0).max(1.0) } else { height / 18.0 };
        self.words.push((text, tone, base + self.words.len() as f32 * spacing, self.frame));
    }

    /// Streaks of light above a piece that has dropped `rows`.
    fn trail(&mut self, view: &View, at: Placement, rows: u8) {
        let cells: Vec<_> = view.rules().blocks(at, view.active_hues()).collect();
        let length = f32::from(rows.min(7));
        for &(x, y, dealt) in &cells {
            let of = Some(if view.rules().has_colours() { dealt } else { view.block_of(at.kind) });
            if cells.iter().all(|other| other.0 != x || other.1 <= y) {
                for part in [1.0, 0.6, 0.3] {
                    let at = [x as f32 + 0.5, y as f32 + 1.0 + length * part / 2.0];
                    let spark = Spark { at, size: [1.0, length * part], color: WHITE, opacity: 0.13 };
                    self.particles.push(Particle {
                        spark,
                        of,
                        velocity: [0.0; 2],
                        gravity: 0.0,
                        fade: 0.013,
                    });
                }
            }
        }
    }

    /// A flash along each of `rows`, and chips that fly from it.
    fn burst(&mut self, view: &View, rows: u64) {
        let width = view.board().width();
        let mut random = fastrand::Rng::with_seed(self.frame.into());
        for y in (0..64).filter(|y| rows >> y & 1 == 1) {
            let (middle, size) = ([width as f32 / 2.0, y as f32 + 0.5], [width as f32, 1.0]);
            let spark = Spark { at: middle, size, color: WHITE, opacity: 0.55 };
            self.particles.push(Particle { spark, of: None, velocity: [0.0; 2], gravity: 0.0, fade: 0.07 });
            for x in (0..width).flat_map(|x| [x, x]) {
                let of = view.board().block(x, y).or(Some(Block::Piece(self.last_kind)));
                let at = [x as f32 + random.f32(), middle[1]];
                let size = [0.12 + 0.2 * random.f32(); 2];
                let spark = Spark { at, size, color: WHITE, opacity: 1.3 };
                let velocity = [
                    (at[0] / middle[0] - 1.0) * 0.09 + (random.f32() - 0.5) * 0.08,
                    0.05 + random.f32() * 0.22,
                ];
                self.particles.push(Particle {
                    spark,
                    of,
                    velocity,
                    gravity: 0.012,
                    fade: 0.03 + 0.02 * random.f32(),
                });
            }
        }
    }

    /// Drops that fly from a block as it pops.
    fn splash(&mut self, at: [f32; 2], of: Option<Block>) {
        let mut random = fastrand::Rng::with_seed(u64::from(self.frame) << 16 | self.particles.len() as u64);
        for nth in 0..6_u8 {
            let (up, across) = (f32::from(nth) + random.f32()).sin_cos();
            let spark = Spark { at, size: [0.1 + 0.12 * random.f32(); 2], color: WHITE, opacity: 1.5 };
            let velocity = [across * 0.07, up * 0.07 + 0.05];
            self.particles.push(Particle { spark, of, velocity, gravity: 0.008, fade: 0.06 });
        }
    }

    /// The links of the last chain, and whether the latest is still news.
    pub(crate) fn chain(&self) -> (u32, bool) {
        (self.chain.0, self.chain.0 > 0 && self.frame - self.chain.1 < 2 * CALLOUT_LIFE)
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

    pub(crate) fn row_lag(&self) -> f32 {
        self.row_lag
    }

    pub(crate) fn dip(&self) -> f32 {
        self.dip
    }

    pub(crate) fn sparks(&self, tiles: &Tiles) -> Vec<Spark> {
        let spark = |&Particle { spark, of, .. }: &Particle| {
            let color = of.map_or(spark.color, |block| tiles.block(block).color);
            Spark { color, opacity: spark.opacity.min(1.0), ..spark }
        };
        self.particles.iter().map(spark).collect()
    }

    /// The piece that has just been taken back.
    pub(crate) fn redone(&self) -> Option<Placement> {
        self.redone.filter(|(_, frame)| self.frame - frame < REDONE_LIFE).map(|(at, _)| at)
    }

    /// What the rules say is shown even where clears are not named.
    pub(crate) fn callouts(&self, view: &View, names_clears: bool) -> Vec<Callout> {
        let rise = 1.5 / f32::from(view.rules().well().scale);
        let callout = |(text, tone, y, born): &(String, Tone, f32, u32)| {
            let age = (self.frame - born) as f32 / CALLOUT_LIFE as f32;
            Callout { text: text.clone(), tone: *tone, y: y + rise * age, age }
        };
        let named = self.words.iter().filter(|_| names_clears).map(callout);
        named.chain(self.speech(view).filter(|it| it.text.chars().count() <= SHORT_TEXT)).collect()
    }

    /// What the rules say, if it is too long for a callout.
    pub(crate) fn message(&self, view: &View) -> Option<Callout> {
        self.speech(view).filter(|it| it.text.chars().count() > SHORT_TEXT)
    }

    fn speech(&self, view: &View) -> Option<Callout> {
        let (text, born) = self.said.as_ref()?;
        let life = CALLOUT_LIFE + FRAMES_A_LETTER * text.chars().count() as u32;
        let (age, y) =
            ((self.frame - born) as f32 / life as f32, f32::from(view.rules().well().height) * 0.86);
        (age < 1.0).then(|| Callout { text: text.clone(), tone: Tone::Plain, y, age })
    }
}
