//! An attack: a comet from the clear that sent it to the well that receives it.

use eframe::egui::{Color32, Pos2};
use stackwell_scene::motion::{Calm, Shot, Spray, ease_out, part};

use super::{Seat, light::faded, particles};
use crate::{
    canvas::Canvas,
    palette::{self, shade},
};

/// Seconds of its path that its tail covers.
const TAIL: f32 = 0.16;

pub(super) fn draw(canvas: &mut Canvas, shot: &Shot, from: Pos2, seat: &Seat, calm: Calm) {
    let theme = canvas.theme.clone();
    let effect = &theme.effects.attack;
    if effect.strength <= 0.0 || canvas.is_keyed {
        return;
    }
    let own = effect.colours.first().copied().unwrap_or(theme.palette.warning);
    let (color, rows, area) = (palette::rgb(own), shot.rows.clamp(0.5, 10.0), canvas.area);
    // Between the small wells of a crowd it is small too.
    let cell = seat.grid.cell.clamp(15.0 * canvas.unit, 28.0 * canvas.unit);
    let size = cell * (0.18 + 0.17 * rows.sqrt()) * effect.strength.sqrt();
    let place = |age: f32| area.shrink(size).clamp(shot.place(from.into(), seat.meter.into(), age).into());
    if shot.age < shot.flight + TAIL {
        for (width, color) in [(2.0, faded(color, 0.6)), (0.7, shade(color, 0.7))] {
            let point = |nth: usize| {
                let along = nth as f32 / 11.0;
                (place(shot.age - TAIL * (1.0 - along)), width * size * along, faded(color, along))
            };
            canvas.ribbon(&std::array::from_fn::<_, 12, _>(point));
        }
    }
    if shot.age < shot.flight {
        canvas.glow(place(shot.age), 4.0 * size, faded(color, 0.8));
        canvas.glow(place(shot.age), 1.8 * size, Color32::WHITE);
    }
    if calm.no_flashes {
        return;
    }
    let mut spray = |at: Pos2, nth: u32, age: f32, count: f32, speed: f32| {
        let spray = Spray { effect, seed: shot.seed ^ nth << 20, age: age * 1.6, count, scale: 0.8 };
        spray.scatter([0.0; 2], speed, &[own], &mut |mote| particles::draw(canvas, &mote, at, cell, area));
    };
    for nth in 1..6 {
        let shed = shot.flight * nth as f32 / 6.0;
        spray(place(shed), nth, shot.age - shed, rows / 2.0, 2.5);
    }
    spray(seat.meter, 0, shot.age - shot.flight, 6.0 + 3.0 * rows, 5.0 + rows);
    let landed = part(shot.age, shot.flight, 0.4);
    if landed > 0.0 && landed < 1.0 {
        let radius = 7.0 * size * ease_out(landed);
        canvas.glow(seat.meter, radius * 1.2, faded(color, 0.8 * (1.0 - landed)));
        canvas.ring(seat.meter, radius, size, faded(shade(color, 0.4), 1.0 - landed));
    }
}
