//! Our own bot as a player of a match.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use stackwell_bot::{Player, Skill, Strength};
use stackwell_engine::spec::{Ratio, SoftDrop};
use stackwell_engine::{Buttons, Handling, Match, PlayerId, Rules, View};

use crate::{SLICE, Source, bot_for};

/// The stacks that a CPU judges for each piece while a match is skipped to its end.
const HURRIED_NODES: u64 = 1000;
/// The rows a frame of a quick CPU's soft drop. An instant one could not stop part of the way down.
const SOFT_DROP_ROWS: i16 = 3;
/// The most that it judges for each piece where it has no threads to itself: three frames' worth.
pub const MOST_SLICED_NODES: u64 = 3 * SLICE;

/// A strength, and a speed in place of that strength's own. It is written `expert` or `expert@2.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub strength: Strength,
    /// Tenths of a piece a second, within [`Cpu::SPEEDS`].
    pub speed: Option<u8>,
}

impl From<Strength> for Cpu {
    fn from(strength: Strength) -> Self {
        Self { strength, speed: None }
    }
}

impl Cpu {
    pub const SPEEDS: RangeInclusive<u8> = 2..=50;

    /// What it is called where it is the only one.
    pub fn name(self) -> String {
        format!("{} CPU", self.strength.name())
    }

    /// What it is called among others, as this player.
    pub fn name_as(self, player: PlayerId) -> String {
        format!("{} {}", self.strength.name(), player.number())
    }

    pub fn skill(self) -> Skill {
        let skill = self.strength.skill();
        self.speed.map_or(skill, |tenths| skill.at_pace(f32::from(tenths) / 10.0))
    }

    /// Where the rules leave handling to the player, a quick CPU has a quick soft drop, as a quick person does.
    pub fn handling(self, rules: &Rules) -> Handling {
        let mut handling = Handling::default();
        let is_quick = self.strength == Strength::Master || self.speed.is_some();
        if is_quick && rules.spec().controls.free_handling && !rules.has_cursor() {
            handling.soft_drop = Some(SoftDrop::Rows(Ratio::whole(SOFT_DROP_ROWS)));
        }
        handling
    }

    /// Everybody has the same pieces, so two CPUs of one strength would otherwise make the same slips.
    fn skill_as(self, player: PlayerId) -> Skill {
        let mut skill = self.skill();
        skill.seed = player.index() as u64 ^ 1;
        skill
    }

    /// Plays one player's game, without ever delaying a picture.
    pub fn source(self, game: &Match, player: PlayerId) -> Box<dyn Source> {
        let mut skill = self.skill_as(player);
        let has_threads = !cfg!(target_family = "wasm");
        // A long search would cost it its speed, and the CPUs of a crowd share the processor.
        if !has_threads || game.players().len() > 2 {
            skill.nodes = skill.nodes.min(MOST_SLICED_NODES);
        }
        let player = bot_for(game, player).player(skill);
        Box::new(if skill.nodes > SLICE { player.in_background() } else { player })
    }

    /// As [`Cpu::source`], for a match that runs faster than life: it thinks less, and at once.
    pub(crate) fn hurried(self, game: &Match, player: PlayerId) -> Box<dyn Source> {
        let mut skill = self.skill_as(player);
        skill.nodes = skill.nodes.min(HURRIED_NODES);
        Box::new(bot_for(game, player).player(skill))
    }
}

impl Source for Player {
    fn buttons(&mut self, view: &View) -> Buttons {
        self.play(view, SLICE)
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.strength.name().to_lowercase())?;
        self.speed.map_or(Ok(()), |tenths| write!(f, "@{}", f32::from(tenths) / 10.0))
    }
}

impl FromStr for Cpu {
    /// For the player.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, speed) = text.split_once('@').map_or((text, None), |(name, speed)| (name, Some(speed)));
        let strength = Strength::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name.trim()));
        let &strength = strength.ok_or_else(|| {
            let names: Vec<_> = Strength::ALL.iter().map(|it| it.name().to_lowercase()).collect();
            format!("the strengths are {}", names.join(", "))
        })?;
        let tenths = |speed: &str| {
            let tenths = speed.trim().parse::<f32>().map_or(0, |it| (it * 10.0).round() as u8);
            let [least, most] = [Self::SPEEDS.start(), Self::SPEEDS.end()].map(|&it| f32::from(it) / 10.0);
            let fault = format!("after the @ come pieces a second, from {least} to {most}");
            Self::SPEEDS.contains(&tenths).then_some(tenths).ok_or(fault)
        };
        Ok(Self { strength, speed: speed.map(tenths).transpose()? })
    }
}
