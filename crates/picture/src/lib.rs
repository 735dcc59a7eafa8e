//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! The picture of a well, from a game's [`View`], its [`Statistics`] and its [`Animation`]. It needs no screen
//! or clock, so a GIF is drawn by it too.

mod access;
mod animation;
pub mod arena;
mod bursts;
mod callouts;
mod chains;
mod codes;
pub mod contest;
mod credits;
mod cursor;
pub mod ending;
mod facings;
mod field;
mod flaws;
mod honours;
mod hues;
mod live;
pub mod meters;
pub mod panels;
mod replay;
mod rocket;
mod score;
mod setting;
pub mod targets;
mod tiles;

use stackwell_engine::View;
use stackwell_records::{DisplaySettings, Statistics};
use stackwell_scene::Well;

pub use animation::Animation;
pub use arena::Arena;
pub use codes::Codes;
pub use facings::{facings, turns};
pub use hues::colour_tile;
pub use live::Live;
pub use setting::setting;
pub use tiles::Tiles;

/// The well that `view` sees, with the panels that its rules and the player ask for.
pub fn well(view: &View, statistics: &Statistics, animation: &Animation, display: &DisplaySettings) -> Well {
    let tiles = Tiles::new(view.rules(), view.level(), display);
    Well {
        title: view.rules().spec().name.clone(),
        field: field::field(view, &tiles, animation, display),
        left: panels::left(view, &tiles, statistics, display),
        right: panels::right(view, &tiles, statistics, animation, display),
        rival: false,
    }
}
