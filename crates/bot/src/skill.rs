//! The limits under which the bot plays.

use stackwell_engine::{Rules, View};

/// What a player who keeps to a pace needs for each piece: presses, and frames at most to take in a preview.
const TAPS_A_PIECE: f32 = 10.0;
const REACTION_A_PIECE: f32 = 15.0;

/// How quick and how careful a [`Player`](crate::Player) is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skill {
    /// The most presses a second of Left and Right together, and likewise of the turn buttons.
    pub tap_rate: f32,
    /// Frames before it may act on a new preview.
    pub reaction: u32,
    /// About how many stacks it judges for each decision.
    pub nodes: u64,
    /// The most previews that it looks at.
    pub previews: u8,
    /// Seconds for which it lets each piece fall before it drops it.
    pub linger: f32,
    /// The pieces a second that it keeps to over a whole game, as far as gravity and the rules' delays allow.
    pub pace: Option<f32>,
    /// The share of pieces for which it passes over its best move.
    pub slips: f32,
    /// Decides on which pieces it slips.
    pub seed: u64,
    /// In a colour game, it fires a chain as soon as that has this many links.
    pub chain: u8,
    /// Whether it builds what it has learnt of long combos, chains and spins, or only plays soundly.
    pub tactics: bool,
}

impl Default for Skill {
    /// As fast as buttons can be pressed at 60 frames a second, and quick to decide.
    fn default() -> Self {
        Self {
            tap_rate: 30.0,
            reaction: 0,
            nodes: 6000,
            previews: u8::MAX,
            linger: 0.0,
            pace: None,
            slips: 0.0,
            seed: 0,
            chain: u8::MAX,
            tactics: true,
        }
    }
}

impl Skill {
    /// Frames between presses. A second is the nearest whole number of frames, as players count it.
    pub(crate) fn tap_frames(&self, rules: &Rules) -> u32 {
        // A tap that comes sooner than the rules allow shifts nothing.
        let gap = u32::from(rules.spec().controls.shift.tap_gap);
        ((frames_a_second(rules) / self.tap_rate).ceil() as u32).clamp(2, 1000).max(gap)
    }

    /// The same judgement at so many pieces a second, with hands that are quick enough for it.
    #[must_use]
    pub fn at_pace(self, pieces_a_second: f32) -> Self {
        Self {
            pace: Some(pieces_a_second),
            tap_rate: self.tap_rate.max((TAPS_A_PIECE * pieces_a_second).min(Self::default().tap_rate)),
            reaction: self.reaction.min((REACTION_A_PIECE / pieces_a_second) as u32),
            // After a delay it makes up time, but not in a burst.
            linger: (0.7 / pieces_a_second - 0.2).max(0.0),
            ..self
        }
    }

    pub(crate) fn linger_frames(&self, rules: &Rules) -> u32 {
        (frames_a_second(rules) * self.linger) as u32
    }

    /// The first frame on which it may hurry down the piece that enters on frame `entry`.
    pub(crate) fn drops_from(&self, view: &View, entry: u32) -> u32 {
        let second = frames_a_second(view.rules());
        let due = self.pace.map_or(0.0, |pace| second * (view.pieces() as f32 + 1.0) / pace);
        entry.saturating_add(self.linger_frames(view.rules())).max(due as u32)
    }
}

fn frames_a_second(rules: &Rules) -> f32 {
    let rate = rules.spec().timing.frame_rate;
    (rate.numerator() as f32 / rate.denominator() as f32).round()
}

/// An opponent to choose from a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Slow, blind to the previews, and wrong more often than not.
    Beginner,
    /// Reads one preview, and slips now and then.
    Casual,
    /// Reads two previews, and seldom slips.
    Skilled,
    /// As quick as a strong human, with no slips.
    Expert,
    /// As quick as buttons can be pressed, with the widest search.
    Master,
}

impl Strength {
    /// Weakest first.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Casual, Self::Skilled, Self::Expert, Self::Master];

    /// As a menu shows it, such as `Casual`.
    pub fn name(self) -> &'static str {
        ["Beginner", "Casual", "Skilled", "Expert", "Master"][self as usize]
    }

    /// The limits under which it plays.
    pub fn skill(self) -> Skill {
        let (tap_rate, reaction, nodes, previews, linger, slips, chain) = match self {
            Self::Beginner => (4.0, 30, 1, 0, 3.0, 0.8, 1),
            Self::Casual => (6.0, 24, 200, 1, 1.4, 0.12, 3),
            Self::Skilled => (10.0, 18, 1500, 2, 0.8, 0.03, 5),
            Self::Expert => (15.0, 12, 10_000, u8::MAX, 0.45, 0.0, 7),
            Self::Master => (30.0, 0, 60_000, u8::MAX, 0.0, 0.0, u8::MAX),
        };
        let tactics = self >= Self::Expert;
        Skill { tactics, tap_rate, reaction, nodes, previews, linger, pace: None, slips, seed: 0, chain }
    }
}
