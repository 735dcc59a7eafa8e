//! The limits under which the bot plays.

use stackwell_engine::Rules;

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
    /// The share of pieces for which it passes over its best move.
    pub slips: f32,
    /// In a colour game, it fires a chain as soon as that has this many links.
    pub chain: u8,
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
            slips: 0.0,
            chain: u8::MAX,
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

    pub(crate) fn linger_frames(&self, rules: &Rules) -> u32 {
        (frames_a_second(rules) * self.linger) as u32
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
            Self::Master => (30.0, 0, 60_000, u8::MAX, 0.2, 0.0, u8::MAX),
        };
        Skill { tap_rate, reaction, nodes, previews, linger, slips, chain }
    }
}
