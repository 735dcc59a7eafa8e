//! How the last match at this machine was set up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use stackwell_engine::{Match, PlayerId, Side, Targeting, Team, Terms};

use super::Format;
use crate::settings::ModeParameters;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VersusSettings {
    /// Whether the match is for the higher score, with no garbage sent.
    pub for_score: bool,
    /// The CPU that plays the second game, as in `"expert"` or `"expert@2.5"`. Without one, a person does.
    cpu: Option<String>,
    /// The mode that everybody plays.
    pub mode: Option<String>,
    /// How many play, from 2 to 8.
    pub players: u8,
    /// The wins that take a series. Without it, there is no series.
    first_to: Option<u8>,
    /// Who is attacked, among three or more players: one of the [targeting rules](#targeting).
    targeting: Targeting,
    /// Whether knockouts earn badges. A knockout takes the victim's badges and one more. Two badges add 25%
    /// to every attack, and six add 50%.
    badges: bool,
    /// Whether a player who is the target of 2, 3, 4, 5, or 6 or more rivals adds 1, 3, 5, 7 or 9 rows to
    /// every attack.
    defence: bool,
    /// The seconds after which garbage begins to come for everybody. 0 is never.
    pressure: u16,
    /// The plain background of the streaming layout, if that is on.
    pub stream: Option<KeyColour>,
    /// For each mode, the values of its parameters that are not at their defaults.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: ModeParameters,
    /// Each player's name, team and handicap, under `player1` to `player8`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    sides: BTreeMap<String, SideSettings>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SideSettings {
    /// The player's name.
    name: Option<String>,
    /// The CPU that plays, as in `"casual"`. Without one, a person does.
    cpu: Option<String>,
    /// The player's team: `"red"`, `"blue"`, `"green"` or `"gold"`.
    team: Option<Team>,
    /// The handicap in a garbage contest: how much of each attack is sent, in percent.
    attack: Option<u16>,
    /// The handicap in a score contest: the points that the player starts with.
    points: Option<u32>,
}

/// A background that a streaming program can take out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KeyColour {
    Green,
    Blue,
    Magenta,
    Black,
}

impl KeyColour {
    pub const ALL: [Self; 4] = [Self::Green, Self::Blue, Self::Magenta, Self::Black];

    pub fn name(self) -> &'static str {
        ["Green", "Blue", "Magenta", "Black"][self as usize]
    }

    pub fn rgb(self) -> [u8; 3] {
        [[0, 255, 0], [0, 0, 255], [255, 0, 255], [0, 0, 0]][self as usize]
    }
}

impl Default for VersusSettings {
    fn default() -> Self {
        let Terms { targeting, badges, defence, pressure, .. } = Terms::usual();
        Self {
            for_score: false,
            cpu: None,
            mode: None,
            players: 2,
            first_to: None,
            targeting,
            badges,
            defence,
            pressure: pressure.unwrap_or(0),
            stream: None,
            parameters: ModeParameters::new(),
            sides: BTreeMap::new(),
        }
    }
}

const SECOND: PlayerId = PlayerId::new(1);

fn key(player: PlayerId) -> String {
    format!("player{}", player.number())
}

impl VersusSettings {
    /// Those who take part.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> + Clone + use<> {
        PlayerId::all(usize::from(self.players).clamp(2, Match::MAX_PLAYERS))
    }

    /// Those of them who are people.
    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.players().filter(|&player| self.cpu(player).is_none())
    }

    /// The strength and speed of the CPU that plays this game, if one does.
    pub fn cpu(&self, player: PlayerId) -> Option<&str> {
        let own = self.sides.get(&key(player)).and_then(|side| side.cpu.as_deref());
        own.or(self.cpu.as_deref().filter(|_| player == SECOND))
    }

    pub fn set_cpu(&mut self, player: PlayerId, mut cpu: Option<String>) {
        if player == SECOND {
            self.cpu = cpu.take();
        }
        self.change_side(player, |side| side.cpu = cpu);
    }

    /// The name that has been typed for a player, or nothing.
    pub fn name(&self, player: PlayerId) -> &str {
        self.sides.get(&key(player)).and_then(|side| side.name.as_deref()).unwrap_or_default()
    }

    pub fn set_name(&mut self, player: PlayerId, name: &str) {
        self.change_side(player, |side| side.name = (!name.is_empty()).then(|| name.into()));
    }

    /// With each figure brought into its range.
    pub fn format(&self) -> Format {
        let side = |player| {
            let kept = self.sides.get(&key(player)).cloned().unwrap_or_default();
            let attack = kept.attack.unwrap_or(Side::default().attack);
            Side {
                team: kept.team,
                attack: attack.clamp(*Side::ATTACK.start(), *Side::ATTACK.end()),
                points: kept.points.unwrap_or(0),
            }
        };
        let Self { for_score, first_to, targeting, badges, defence, pressure, .. } = *self;
        let (pressure, sides) = ((pressure > 0).then_some(pressure), self.players().map(side).collect());
        let first_to = first_to.filter(|&wins| wins > 0).map(|wins| wins.min(Format::MOST_WINS));
        Format { for_score, first_to, terms: Terms { targeting, badges, defence, pressure, sides } }
    }

    pub fn set_format(&mut self, format: &Format) {
        let terms = &format.terms;
        (self.for_score, self.first_to) = (format.for_score, format.first_to);
        (self.targeting, self.badges, self.defence) = (terms.targeting, terms.badges, terms.defence);
        self.pressure = terms.pressure.unwrap_or(0);
        for player in self.players() {
            let Side { team, attack, points } = terms.side(player);
            self.change_side(player, |side| {
                side.team = team;
                side.attack = (attack != Side::default().attack).then_some(attack);
                side.points = (points > 0).then_some(points);
            });
        }
    }

    fn change_side(&mut self, player: PlayerId, change: impl FnOnce(&mut SideSettings)) {
        change(self.sides.entry(key(player)).or_default());
        self.sides.retain(|_, side| *side != SideSettings::default());
    }
}
