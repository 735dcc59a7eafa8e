//! What is behind everything: a picture, and layers of scenery whose colours follow the game's stage.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Deserializer, de::Error};

use super::{
    Rgb,
    read::{self, Colour, MAX_COLOURS},
};

const MAX_LAYERS: usize = 32;
const MAX_STAGES: usize = 32;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Background {
    /// It fills the window, behind the layers.
    pub picture: Option<Picture>,
    /// How far the picture is faded toward the palette's background, from 0 to 1.
    #[serde(deserialize_with = "read::within::<_, 0, 100>")]
    pub dim: f32,
    /// Colours by name, for each stage in turn. They go round, and each takes what it lacks from the first.
    #[serde(rename = "stage", deserialize_with = "stages")]
    pub stages: Vec<BTreeMap<String, Rgb>>,
    /// How many levels or sections each stage lasts.
    #[serde(deserialize_with = "read::whole::<_, 1, 100>")]
    pub every: u16,
    /// How much each level or section adds to the scenery's speed, from 0 to 1.
    #[serde(deserialize_with = "read::within::<_, 0, 100>")]
    pub quicken: f32,
    /// From back to front.
    #[serde(rename = "layer", deserialize_with = "read::list::<_, _, MAX_LAYERS>")]
    pub layers: Vec<Layer>,
}

impl Default for Background {
    fn default() -> Self {
        Self { picture: None, dim: 0.5, stages: Vec::new(), every: 1, quicken: 0.0, layers: Vec::new() }
    }
}

impl Background {
    /// Which of the stages a game is in, given its [`Setting::stage`](super::Setting::stage).
    pub fn stage_at(&self, reached: u32) -> usize {
        (reached / u32::from(self.every.max(1))) as usize % self.stages.len().max(1)
    }

    /// How many times its usual speed the scenery has there.
    pub fn speed_at(&self, reached: u32) -> f32 {
        (1.0 + self.quicken * reached as f32).min(4.0)
    }

    pub fn colour(&self, ink: &Ink, stage: usize) -> Option<Rgb> {
        match ink {
            Ink::Fixed(colour) => Some(*colour),
            Ink::Named(name) => [stage, 0].iter().find_map(|&at| self.stages.get(at)?.get(name)).copied(),
        }
    }

    pub fn moves(&self) -> bool {
        let is_still = |layer: &Layer| {
            matches!(
                layer.kind,
                Scenery::Sky | Scenery::Vignette | Scenery::Moon | Scenery::Mountains | Scenery::Paper
            )
        };
        self.layers.iter().any(|layer| layer.speed != 0.0 && !is_still(layer))
    }
}

fn stages<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<BTreeMap<String, Rgb>>, D::Error> {
    let stages = read::list::<D, BTreeMap<String, Colour>, MAX_STAGES>(reader)?.into_iter();
    Ok(stages.map(|stage| stage.into_iter().map(|(name, colour)| (name, colour.0)).collect()).collect())
}

/// One kind of scenery, and where it stands.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub kind: Scenery,
    /// What each is for depends on the kind. Where there are too few, the last does for the rest.
    #[serde(deserialize_with = "inks")]
    pub colours: Vec<Ink>,
    /// From 0 at the left edge to 1 at the right.
    #[serde(default = "half", deserialize_with = "read::within::<_, -100, 200>")]
    pub x: f32,
    /// From 0 at the bottom to 1 at the top.
    #[serde(default = "half", deserialize_with = "read::within::<_, -100, 200>")]
    pub y: f32,
    #[serde(default = "one", deserialize_with = "read::within::<_, 10, 1000>")]
    pub size: f32,
    #[serde(default = "one", deserialize_with = "read::within::<_, -1000, 1000>")]
    pub speed: f32,
    #[serde(default = "one", deserialize_with = "read::within::<_, 0, 100>")]
    pub opacity: f32,
    /// How many there are of its parts. Each kind has its usual number.
    #[serde(default, deserialize_with = "count")]
    pub count: Option<u16>,
    /// Another number gives another arrangement.
    #[serde(default, deserialize_with = "read::whole::<_, 0, 9999>")]
    pub seed: u16,
    /// Whether it is made of large square dots.
    #[serde(default)]
    pub pixels: bool,
    /// The stages in which it shows, counted from 1. If there are none, it always does.
    #[serde(default, deserialize_with = "read::list::<_, _, MAX_STAGES>")]
    pub stages: Vec<u16>,
}

impl Layer {
    pub fn shows_in(&self, stage: usize) -> bool {
        self.stages.is_empty() || self.stages.iter().any(|&number| usize::from(number) == stage + 1)
    }
}

fn half() -> f32 {
    0.5
}

fn one() -> f32 {
    1.0
}

fn count<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<u16>, D::Error> {
    read::whole::<D, 0, 200>(reader).map(Some)
}

fn inks<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Ink>, D::Error> {
    let inks = read::list::<D, Ink, MAX_COLOURS>(reader)?;
    if inks.is_empty() { Err(D::Error::custom("a layer needs at least one colour")) } else { Ok(inks) }
}

/// The kinds of layer. `docs/themes.md` says what each makes of a layer's keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scenery {
    Sky,
    Glow,
    Sun,
    Moon,
    Stars,
    Clouds,
    Aurora,
    Rays,
    Shafts,
    Vignette,
    Hills,
    Mountains,
    Waves,
    City,
    Pines,
    Kelp,
    Floor,
    Paper,
    Tunnel,
    Gear,
    Dial,
    Pieces,
    Embers,
    Bubbles,
    Snow,
    Petals,
    Fish,
    Birds,
}

/// A layer's colour.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Ink {
    Fixed(Rgb),
    /// One that each stage gives.
    Named(String),
}

impl TryFrom<String> for Ink {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Ok(if text.starts_with('#') { Self::Fixed(Colour::try_from(text)?.0) } else { Self::Named(text) })
    }
}

/// A player's own picture.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Picture {
    /// Its file, which is beside the theme's.
    pub name: String,
    /// `None` if the file could not be read.
    pub image: Option<Arc<Image>>,
}

impl From<String> for Picture {
    fn from(name: String) -> Self {
        Self { name, image: None }
    }
}

#[derive(PartialEq, Eq)]
pub struct Image {
    /// Its width and height.
    pub size: [usize; 2],
    /// Red, green, blue and opacity, row by row from the top.
    pub rgba: Vec<u8>,
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({:?})", self.size)
    }
}
