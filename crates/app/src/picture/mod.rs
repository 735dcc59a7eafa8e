//! The picture of a well, from a [`View`] and an [`Animation`]. It needs no screen, session or clock, so a
//! replay viewer, an editor or an exporter can use it too.

mod access;
mod animation;
mod callouts;
mod credits;
pub(crate) mod ending;
mod facings;
mod field;
pub(crate) mod meters;
pub(crate) mod panels;
mod rocket;
mod tally;
mod tiles;

use stackwell_engine::View;
use stackwell_records::DisplaySettings;

pub use animation::Animation;
pub use facings::facings;
pub(crate) use facings::turns;
pub(crate) use tiles::Tiles;

use crate::scene::Well;

/// The well that `view` sees, with the panels that its rules and the player ask for.
pub fn well(view: &View, animation: &Animation, display: &DisplaySettings) -> Well {
    let tiles = Tiles::new(view.rules(), view.level(), display);
    Well {
        title: view.rules().spec().name.clone(),
        field: field::field(view, &tiles, animation, display),
        left: panels::left(view, &tiles, animation.tally(), display),
        right: panels::right(view, &tiles, animation.tally(), display),
        rival: false,
    }
}
