//! Effects: what passes over a well, between wells, and from one screen to the next.

pub(crate) mod bursts;
pub(crate) mod callouts;
mod ceremony;
mod emblems;
mod light;
mod particles;
mod rows;
mod shots;
mod transition;

use eframe::egui::{Color32, Pos2, Rect, vec2};
use stackwell_scene::{
    Field,
    motion::{Calm, Ceremony, Shot},
};

pub(crate) use self::transition::Transitions;
use crate::{canvas::Canvas, well::Grid};

/// What the wells of a picture leave to be drawn over all of them, and where its dialog begins.
#[derive(Default)]
pub(crate) struct Stage {
    seats: Vec<Seat>,
    /// Each with the point that it left.
    shots: Vec<(Shot, Pos2, Calm)>,
    ceremonies: Vec<ceremony::Staged>,
    /// How many shapes lie under the dialog.
    under_dialog: Option<usize>,
}

/// A well, as a target.
struct Seat {
    number: u8,
    grid: Grid,
    /// Where its garbage waits.
    meter: Pos2,
}

/// Notes where a well has been drawn. The fireworks of a `rival` stay over its own well.
pub(crate) fn enter(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid, rival: bool) {
    let stage = &mut canvas.stage;
    let meter = match field.hangs || field.by_colour {
        true => board.center_top(),
        false => {
            board.left_bottom()
                - vec2(0.0, cell * f32::from(field.incoming.clamp(1, field.height.max(1).into())))
        }
    };
    stage.seats.extend(field.seat.map(|number| Seat { number, grid, meter }));
    stage
        .shots
        .extend(field.shots.iter().map(|shot| (*shot, grid.point(shot.from[0], shot.from[1]), field.calm)));
    let sky = if rival { board } else { canvas.area };
    let staged = |it: &Ceremony| ceremony::Staged { ceremony: it.clone(), board, sky, calm: field.calm };
    stage.ceremonies.extend(field.ceremony.iter().map(staged));
}

/// Call it once every well is drawn.
pub(crate) fn after_wells(canvas: &mut Canvas) {
    let seats = std::mem::take(&mut canvas.stage.seats);
    for (shot, from, calm) in std::mem::take(&mut canvas.stage.shots) {
        if let Some(seat) = seats.iter().find(|seat| seat.number == shot.to) {
            shots::draw(canvas, &shot, from, seat, calm);
        }
    }
    let mut ceremonies = std::mem::take(&mut canvas.stage.ceremonies);
    // A team wins together, and one sky is enough.
    ceremonies.iter_mut().skip(1).for_each(|each| each.sky = each.board);
    ceremonies.iter().for_each(|each| ceremony::draw(canvas, each));
}

/// Call it between dimming the screen and drawing its dialog.
pub(crate) fn before_dialog(canvas: &mut Canvas) {
    canvas.stage.under_dialog = Some(canvas.cut());
}

/// The colour of a flash: white, but on a pale well that would not be seen.
fn flash_color(canvas: &Canvas) -> Color32 {
    if canvas.palette.well.intensity() > 0.5 { canvas.palette.accent } else { Color32::WHITE }
}

/// Where an effect near `board` may be drawn. Nothing faint may lie on a key colour.
fn bounds(canvas: &Canvas, board: Rect) -> Rect {
    if canvas.is_keyed { board } else { canvas.area }
}
