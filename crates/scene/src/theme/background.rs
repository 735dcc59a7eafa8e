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
    /// A PNG or JPEG in the theme's folder, which fills the window behind the layers. A file that names one
    /// does not inherit layers, but may give its own.
    pub picture: Option<Picture>,
    /// How far the picture is faded toward the palette's `background`.
    #[serde(deserialize_with = "read::within::<_, 0, 100>")]
    pub dim: f32,
    /// A list of tables, each of which gives names to colours. They come in turn as the game goes on, and go
    /// round. Each takes what it lacks from the first.
    #[serde(rename = "stage", deserialize_with = "stages")]
    pub stages: Vec<BTreeMap<String, Rgb>>,
    /// How many levels or sections each stage lasts.
    #[serde(deserialize_with = "read::whole::<_, 1, 100>")]
    pub every: u16,
    /// How much each level or section adds to the scenery's speed. That stops at four times the usual.
    #[serde(deserialize_with = "read::within::<_, 0, 100>")]
    pub quicken: f32,
    /// A list of layers of scenery, from back to front.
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
    /// What the layer shows.
    pub kind: Scenery,
    /// Colours, or their names in `stage`. What each is for depends on the kind. If there are too few, the
    /// last does for the rest.
    #[serde(deserialize_with = "inks")]
    pub colours: Vec<Ink>,
    /// Its place, where 0 is the left edge of the window and 1 the right.
    #[serde(default = "half", deserialize_with = "read::within::<_, -100, 200>")]
    pub x: f32,
    /// Its place, where 0 is the bottom of the window and 1 the top.
    #[serde(default = "half", deserialize_with = "read::within::<_, -100, 200>")]
    pub y: f32,
    /// Its size, as a multiple of the usual.
    #[serde(default = "one", deserialize_with = "read::within::<_, 10, 1000>")]
    pub size: f32,
    /// Its speed, as a multiple of the usual.
    #[serde(default = "one", deserialize_with = "read::within::<_, -1000, 1000>")]
    pub speed: f32,
    /// How much it hides of what is behind it.
    #[serde(default = "one", deserialize_with = "read::within::<_, 0, 100>")]
    pub opacity: f32,
    /// How many parts it has, up to 200. Each kind has its usual number.
    #[serde(default, deserialize_with = "count")]
    pub count: Option<u16>,
    /// Another number gives another arrangement.
    #[serde(default, deserialize_with = "read::whole::<_, 0, 9999>")]
    pub seed: u16,
    /// Whether its filled shapes are made of large square dots.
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

/// The kinds of layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scenery {
    /// The whole window, shaded through its colours from top to bottom. With `pixels`, `count` is its bands.
    Sky,
    /// A soft light of one colour at `x`, `y`.
    Glow,
    /// A disc at `x`, `y`, with a top and a bottom colour, and `count` stripes.
    Sun,
    /// A moon at `x`, `y`. Its colours are the face and the craters.
    Moon,
    /// `count` stars above `y`, in each colour in turn, and one that falls.
    Stars,
    /// `count` clouds about `y`. Their colours are the top and the underside.
    Clouds,
    /// `count` curtains of light above `y`, up to 6. Their colours are the hem and the crown.
    Aurora,
    /// A sunburst of `count` rays from `x`, `y`, in each colour in turn.
    Rays,
    /// `count` soft beams of one colour, down from `x`, `y`.
    Shafts,
    /// Corners shaded in one colour.
    Vignette,
    /// A skyline that stands on `y`. Its colours are the top, the foot, and a rim if one is given. `count` is
    /// how close the crests are.
    Hills,
    /// A skyline of peaks, with the same keys as `hills`.
    Mountains,
    /// A skyline of waves, with the same keys as `hills`.
    Waves,
    /// Towers on `y`. Their colours are the top, the foot, and windows if given. `count`, from 4 to 40, is
    /// how narrow they are.
    City,
    /// `count` trees of one colour on `y`.
    Pines,
    /// `count` fronds on `y`. Their colours are the tip and the root.
    Kelp,
    /// A ruled plain with its horizon at `y`. Its colours are the lines, and the far and near ground if
    /// given.
    Floor,
    /// Squared paper in one colour, with `count` squares between its strong lines.
    Paper,
    /// Polygons that grow from `x`, `y`, in each colour in turn. They have `count` sides, from 3 to 48.
    Tunnel,
    /// A cogwheel of `count` teeth at `x`, `y`. Its colours are the edge, and its top and bottom if given.
    Gear,
    /// `count` ticks, and arcs, round `x`, `y`. The first colour is the ticks', and the rest are the arcs'.
    Dial,
    /// `count` pieces that fall, in each colour in turn.
    Pieces,
    /// `count` embers that rise, in each colour in turn.
    Embers,
    /// `count` bubbles that rise, in each colour in turn.
    Bubbles,
    /// `count` flakes that fall, in each colour in turn.
    Snow,
    /// `count` petals that fall, in each colour in turn.
    Petals,
    /// A school of `count` fish that crosses at `y`, in each colour in turn.
    Fish,
    /// A flock of `count` birds that crosses at `y`, in each colour in turn.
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
