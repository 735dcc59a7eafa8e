//! What is round a well, and round a panel.

use serde::Deserialize;

use super::read;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Frame {
    /// How a well's walls are drawn.
    pub walls: Walls,
    /// The corners of panels and buttons.
    pub corners: Corners,
    /// What marks the empty cells of a well.
    pub guides: Guides,
    /// How much of the background a well hides.
    #[serde(deserialize_with = "read::within::<_, 60, 100>")]
    pub opacity: f32,
}

impl Default for Frame {
    fn default() -> Self {
        Self { walls: Walls::Bevel, corners: Corners::Cut, guides: Guides::Lines, opacity: 1.0 }
    }
}

/// How a well's walls are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Walls {
    /// Solid, with a bright lip.
    Bevel,
    /// A thin line that gives off light.
    Glow,
    Bricks,
    /// Two fine lines.
    Double,
    /// Plates with rivets.
    Steel,
    /// Slanting stripes, as on a stick of rock.
    Stripes,
    /// A ruler's edge, with a tick at each cell.
    Ruler,
}

/// The corners of panels and buttons.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Corners {
    /// Two are cut off.
    Cut,
    Round,
    /// Square, with a heavy line.
    Square,
}

/// What marks the empty cells of a well.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guides {
    None,
    Lines,
    /// A dot where cells meet.
    Dots,
    /// Every other column is a little lighter.
    Columns,
}
