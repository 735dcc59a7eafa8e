//! Where a game's buttons go on a touch screen, and how they look.

use std::f32::consts::PI;

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use stackwell_scene::{Button, Key, Purpose};

use crate::canvas::Canvas;

/// In points: the largest patch that a thumb covers with ease.
const REACH: f32 = 230.0;
/// The least height of a patch, in whose top row Pause has to stand clear of the row under it.
const LOWEST: f32 = 160.0;
const MENU_SIZE: Vec2 = vec2(42.0, 32.0);

/// The rows under each thumb, from the top, with their shares of the height.
const THUMBS: [&[(f32, &[Purpose])]; 2] = [
    &[
        (0.28, &[Purpose::Drop, Purpose::Up]),
        (0.44, &[Purpose::Left, Purpose::Right]),
        (0.28, &[Purpose::SoftDrop]),
    ],
    &[
        (0.28, &[Purpose::Hold, Purpose::Hurry]),
        (0.44, &[Purpose::TurnLeft, Purpose::TurnRight, Purpose::Swap, Purpose::Pull, Purpose::Throw]),
        (0.28, &[Purpose::HalfTurn, Purpose::Flip]),
    ],
];

#[derive(Default)]
pub(super) struct Pad {
    /// The parts of the window that the scene does not have.
    strips: Vec<Rect>,
    buttons: Vec<(Rect, Button)>,
}

impl Pad {
    /// Puts the buttons under the scene in a tall `area`, or at its sides in a wide one. Returns the scene's room.
    pub(super) fn lay_out(buttons: &[Button], area: Rect) -> (Self, Rect) {
        let (size, room, strips, menu);
        if area.height() > area.width() {
            size = vec2((area.width() / 2.0).min(REACH), (area.height() * 0.26).clamp(LOWEST, REACH));
            room = area.with_max_y(area.bottom() - size.y);
            strips = vec![area.with_min_y(room.bottom())];
            // The top row's buttons are narrow, which leaves a gap all round this one.
            menu = room.center_bottom() + vec2(0.0, 4.0 + MENU_SIZE.y / 2.0);
        } else {
            size = vec2((area.width() * 0.23).min(REACH), (area.height() * 0.7).min(REACH));
            room = area.shrink2(vec2(size.x, 0.0));
            strips = vec![area.with_max_x(room.left()), area.with_min_x(room.right())];
            menu = area.min + Vec2::splat(6.0) + MENU_SIZE / 2.0;
        }
        let find = |purpose| buttons.iter().find(|button| button.purpose == purpose);
        let menu = find(Purpose::Menu).map(|&it| (Rect::from_center_size(menu, MENU_SIZE), it));
        let mut pad = Self { strips, buttons: menu.into_iter().collect() };
        for (rows, corner) in THUMBS.iter().zip([Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM]) {
            let patch = corner.align_size_within_rect(size, area).shrink(6.0);
            let mut top = patch.top();
            for (share, purposes) in *rows {
                let row: Vec<_> = purposes.iter().copied().filter_map(find).collect();
                let each = vec2(patch.width() / (row.len() as f32).max(1.5), patch.height() * share);
                let left = patch.center().x - each.x * row.len() as f32 / 2.0;
                for (index, &button) in row.into_iter().enumerate() {
                    pad.buttons
                        .push((Rect::from_min_size(pos2(left + each.x * index as f32, top), each), button));
                }
                top += each.y;
            }
        }
        (pad, room)
    }

    pub(super) fn shows(&self) -> bool {
        !self.strips.is_empty()
    }

    pub(super) fn covers(&self, at: Pos2) -> bool {
        self.strips.iter().any(|strip| strip.contains(at))
    }

    /// The button under `at`, or one that it only just misses.
    pub(super) fn button(&self, at: Pos2) -> Option<Button> {
        let distances = self.buttons.iter().map(|&(area, button)| (area.distance_to_pos(at), button));
        distances.filter(|&(far, _)| far < 16.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, button)| button)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, held: &[Key]) {
        self.strips.iter().for_each(|&strip| canvas.fill(strip, canvas.palette.well));
        for &(area, button) in &self.buttons {
            let (fill, ink) = match held.contains(&button.key) {
                true => (canvas.palette.accent, canvas.palette.background),
                false => (canvas.palette.panel, canvas.palette.text),
            };
            canvas.plate(area.shrink(3.0), fill, canvas.palette.wall);
            icon(canvas, button.purpose, area, ink);
        }
    }
}

fn icon(canvas: &mut Canvas, purpose: Purpose, area: Rect, ink: Color32) {
    let centre = area.center();
    let word = match purpose {
        Purpose::Left => return canvas.arrow(centre, Vec2::LEFT * 12.0, ink),
        Purpose::Right => return canvas.arrow(centre, Vec2::RIGHT * 12.0, ink),
        Purpose::SoftDrop => return canvas.arrow(centre, Vec2::DOWN * 10.0, ink),
        Purpose::Up => return canvas.arrow(centre, Vec2::UP * 10.0, ink),
        Purpose::TurnLeft => return turn(canvas, centre, -1.0, ink),
        Purpose::TurnRight => return turn(canvas, centre, 1.0, ink),
        Purpose::Drop => "Drop",
        Purpose::HalfTurn => "180",
        Purpose::Hold => "Hold",
        Purpose::Flip => "Flip",
        Purpose::Swap => "Swap",
        Purpose::Pull => "Pull",
        Purpose::Throw => "Throw",
        Purpose::Hurry => "Hurry",
        Purpose::Menu => "II",
        _ => "",
    };
    canvas.letter(word, 13.0 / canvas.unit, area.width() - 16.0, centre, Align2::CENTER_CENTER, ink);
}

/// Three quarters of a circle, ending at the top in an arrow that points to `side`.
fn turn(canvas: &mut Canvas, centre: Pos2, side: f32, ink: Color32) {
    let point = |step: u8| centre + Vec2::angled(f32::from(step) * PI / 12.0) * vec2(side, 1.0) * 13.0;
    canvas.add(Shape::line((0..=18).map(point).collect(), Stroke::new(3.5, ink)));
    canvas.arrow(point(18) + vec2(side * 3.0, 0.0), vec2(side * 6.5, 0.0), ink);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pause_stands_clear_of_every_other_button_on_any_phone() {
        use Purpose::*;
        let buttons = [Menu, Left, Right, SoftDrop, Drop, TurnLeft, TurnRight, HalfTurn, Hold, Flip]
            .map(|purpose| Button { purpose, key: Key::ESCAPE });
        for (width, height) in [(320.0, 480.0), (320.0, 568.0), (360.0, 640.0), (390.0, 844.0)] {
            for size in [vec2(width, height), vec2(height, width)] {
                let (pad, _) = Pad::lay_out(&buttons, Rect::from_min_size(Pos2::ZERO, size));
                let [(pause, _), others @ ..] = &pad.buttons[..] else { panic!("no buttons") };
                for (area, button) in others {
                    assert!(!pause.expand(8.0).intersects(*area), "{:?} in {size:?}", button.purpose);
                }
            }
        }
    }
}
