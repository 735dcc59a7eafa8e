//! Menus. A short list of plain actions is set large, as buttons; any other is a panel of rows.

use eframe::egui::{Align, Align2, Color32, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Menu, Nav, Pick, Row, Value, around_caret};

use crate::{canvas::Canvas, events::Target, palette};

const BUTTON_HEIGHT: f32 = 42.0;
const LOWEST_BUTTON: f32 = 26.0;
const ROW_HEIGHT: f32 = 33.0;
const PADDING: f32 = 12.0;
const HELP_HEIGHT: f32 = 66.0;

fn is_buttons(menu: &Menu) -> bool {
    menu.rows.len() <= 14 && menu.only_labels()
}

fn help_height(menu: &Menu) -> f32 {
    if menu.rows.iter().any(|row| !row.help.is_empty()) { HELP_HEIGHT } else { 0.0 }
}

/// The size that shows all of it, in units.
pub(crate) fn size(menu: &Menu) -> Vec2 {
    let rows = menu.rows.len() as f32;
    if is_buttons(menu) {
        vec2(440.0, rows * BUTTON_HEIGHT + help_height(menu))
    } else {
        vec2(520.0, rows * ROW_HEIGHT + 2.0 * PADDING + help_height(menu))
    }
}

/// Draws the menu from the top of `area`. `first` is the first row in sight.
pub(crate) fn draw(canvas: &mut Canvas, menu: &Menu, area: Rect, first: &mut usize) {
    let unit = canvas.unit;
    let room = area.with_max_y(area.bottom() - help_height(menu) * unit);
    // Buttons do not scroll.
    let fits = menu.rows.len() as f32 * LOWEST_BUTTON * unit <= room.height();
    let bottom =
        if is_buttons(menu) && fits { buttons(canvas, menu, room) } else { panel(canvas, menu, room, first) };
    let help = canvas.layout(menu.help(), 15.0, area.width() - 2.0 * PADDING * unit, 3, Align::Center);
    canvas.place(
        help,
        pos2(area.center().x, bottom + PADDING * unit),
        Align2::CENTER_TOP,
        canvas.palette.muted,
    );
}

fn buttons(canvas: &mut Canvas, menu: &Menu, area: Rect) -> f32 {
    let unit = canvas.unit;
    let height = (BUTTON_HEIGHT * unit).min(area.height() / menu.rows.len().max(1) as f32);
    let size = vec2(area.width().min(300.0 * unit), height);
    for (index, row) in menu.rows.iter().enumerate() {
        let button =
            Align2::CENTER_TOP.anchor_size(area.center_top() + vec2(0.0, index as f32 * height), size);
        let selected = index == menu.selected;
        if selected {
            canvas.plate(
                button.shrink(2.0 * unit),
                canvas.palette.accent,
                palette::shade(canvas.palette.accent, 0.5),
            );
        }
        let color = if selected { canvas.palette.background } else { canvas.palette.text };
        canvas.letter(&row.label, 17.0, size.x - 30.0 * unit, button.center(), Align2::CENTER_CENTER, color);
        canvas.target(button, Target::Row(index, Pick::Click));
    }
    area.top() + menu.rows.len() as f32 * height
}

fn panel(canvas: &mut Canvas, menu: &Menu, area: Rect, first: &mut usize) -> f32 {
    let unit = canvas.unit;
    let (height, padding) = (ROW_HEIGHT * unit, PADDING * unit);
    let visible = (((area.height() - 2.0 * padding) / height + 0.01) as usize).max(1).min(menu.rows.len());
    // The pointer selects rows that are in sight already; scrolling under it would select the next, and the next.
    let pointing = canvas.painter.ctx().input(|input| input.pointer.time_since_last_movement() < 0.2);
    if !(pointing && (*first..*first + visible).contains(&menu.selected))
        || *first + visible > menu.rows.len()
    {
        *first = menu.scroll(*first, visible);
    }
    let plate = area.with_max_y(area.top() + visible as f32 * height + 2.0 * padding);
    canvas.plate(plate, canvas.palette.panel, canvas.palette.border);
    let inside = plate.shrink(padding);
    for (place, (index, each)) in menu.rows.iter().enumerate().skip(*first).take(visible).enumerate() {
        let line =
            Rect::from_min_size(inside.min + vec2(0.0, place as f32 * height), vec2(inside.width(), height));
        row(canvas, each, index, line, (index == menu.selected).then_some(menu.caret));
    }
    let more = [
        (*first > 0, Vec2::UP, Nav::PageUp),
        (*first + visible < menu.rows.len(), Vec2::DOWN, Nav::PageDown),
    ];
    for (_, toward, nav) in more.into_iter().filter(|&(more, ..)| more) {
        let centre = plate.center() + toward * (plate.height() - padding) / 2.0;
        canvas.arrow(centre, toward * 4.0 * unit, canvas.palette.heading);
        canvas.target(Rect::from_center_size(centre, vec2(plate.width(), padding)), Target::Nav(nav));
    }
    plate.bottom()
}

/// `caret` is the text cursor, which only the selected row has.
fn row(canvas: &mut Canvas, row: &Row, index: usize, line: Rect, caret: Option<usize>) {
    let selected = caret.is_some();
    let unit = canvas.unit;
    let inside = line.shrink2(vec2(PADDING * unit, 0.0));
    if row.value == Value::Heading {
        let at = inside.left_center() + vec2(0.0, 4.0 * unit);
        let text =
            canvas.letter(&row.label, 11.0, inside.width(), at, Align2::LEFT_CENTER, canvas.palette.heading);
        let rule = Rect::from_two_pos(
            pos2(text.right() + 10.0 * unit, at.y),
            pos2(inside.right(), at.y + canvas.thickness(unit)),
        );
        return canvas.fill(rule, canvas.palette.border);
    }
    if selected {
        canvas.highlight(line.shrink2(vec2(0.0, unit)));
    }
    canvas.target(line, Target::Row(index, Pick::Click));
    let (label_color, color) = if selected {
        (canvas.palette.accent, canvas.palette.text)
    } else {
        (canvas.palette.text, canvas.palette.muted)
    };
    let used = value(canvas, &row.value, index, inside, color, caret);
    let width = inside.width() - used - 10.0 * unit;
    canvas.text(&row.label, 18.0, width, inside.left_center(), Align2::LEFT_CENTER, label_color);
}

/// Draws a value against the right of `line`, and returns its width.
fn value(
    canvas: &mut Canvas,
    value: &Value,
    index: usize,
    line: Rect,
    color: Color32,
    caret: Option<usize>,
) -> f32 {
    let selected = caret.is_some();
    let unit = canvas.unit;
    let (right, most) = (line.right_center(), line.width() * 0.6);
    let field = |width: f32, height: f32| Align2::RIGHT_CENTER.anchor_size(right, vec2(width, height));
    match value {
        Value::Heading => 0.0,
        Value::Action(note) => canvas.text(note, 16.0, most, right, Align2::RIGHT_CENTER, color).width(),
        Value::Choice(text) => {
            let text = canvas.layout(text, 17.0, most, 1, Align::LEFT);
            let area = field((text.size().x + 44.0 * unit).max(190.0 * unit), line.height());
            canvas.place(text, area.center(), Align2::CENTER_CENTER, color);
            steppers(canvas, index, area, selected)
        }
        Value::Number { text, fraction } => {
            let area = field(190.0 * unit, line.height());
            let width = steppers(canvas, index, area, selected);
            let track = Rect::from_center_size(area.center(), vec2(width - 52.0 * unit, 6.0 * unit));
            let knob = pos2(track.left() + track.width() * fraction, track.center().y);
            canvas.fill(track, canvas.palette.well);
            canvas.fill(
                track.with_max_x(knob.x),
                if selected { canvas.palette.accent } else { canvas.palette.wall },
            );
            canvas.fill(Rect::from_center_size(knob, vec2(6.0, 16.0) * unit), canvas.palette.text);
            canvas.target(track.expand2(vec2(6.0, 13.0) * unit), Target::Slider(index, track));
            let at = area.left_center() - vec2(8.0 * unit, 0.0);
            right.x - canvas.text(text, 17.0, most - width / 2.0, at, Align2::RIGHT_CENTER, color).left()
        }
        Value::Switch(on) => {
            let track = field(40.0 * unit, 18.0 * unit);
            canvas.fill(track, if *on { canvas.palette.heading } else { canvas.palette.well });
            let knob = track.center() + vec2(if *on { 11.0 } else { -11.0 } * unit, 0.0);
            canvas.fill(
                Rect::from_center_size(knob, Vec2::splat(13.0 * unit)),
                if *on { canvas.palette.background } else { canvas.palette.wall },
            );
            let at = track.left_center() - vec2(10.0 * unit, 0.0);
            right.x - canvas.text(value.words(), 17.0, most, at, Align2::RIGHT_CENTER, color).left()
        }
        Value::Text(text) => {
            text_field(canvas, text, caret, field(most, 25.0 * unit), color);
            most
        }
    }
}

/// Shows the text round its cursor, or from its start if it has none.
fn text_field(canvas: &mut Canvas, text: &str, caret: Option<usize>, area: Rect, color: Color32) {
    let unit = canvas.unit;
    let (at, room) = (area.left_center() + vec2(6.0 * unit, 0.0), area.width() - 16.0 * unit);
    canvas.fill(area, canvas.palette.well);
    let Some(caret) = caret else {
        canvas.text(text, 17.0, room, at, Align2::LEFT_CENTER, color);
        return;
    };
    let [before, after] = around_caret(text, caret, room, |part| canvas.text_width(part, 17.0));
    canvas.text(&[before, after].concat(), 17.0, f32::INFINITY, at, Align2::LEFT_CENTER, color);
    let x = canvas.text_width(before, 17.0) + if after.is_empty() { 2.0 * unit } else { 0.0 };
    canvas.fill(Rect::from_center_size(at + vec2(x, 0.0), vec2(2.0, 17.0) * unit), canvas.palette.accent);
}

/// The arrows at the two ends of `area`. Returns its width.
fn steppers(canvas: &mut Canvas, index: usize, area: Rect, selected: bool) -> f32 {
    let unit = canvas.unit;
    for (toward, pick) in [(Vec2::LEFT, Pick::Previous), (Vec2::RIGHT, Pick::Next)] {
        let centre = area.center() + toward * (area.width() / 2.0 - 6.0 * unit);
        canvas.arrow(
            centre,
            toward * 5.0 * unit,
            if selected { canvas.palette.accent } else { canvas.palette.wall },
        );
        canvas.target(Rect::from_center_size(centre, Vec2::splat(area.height())), Target::Row(index, pick));
    }
    area.width()
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Context, LayerId, Pos2, RawInput, Shape};

    use super::*;

    #[test]
    fn the_text_cursor_is_in_sight_anywhere_in_a_long_link() {
        let link = format!("S{0}M{0}E", "x".repeat(15_000));
        let field = Rect::from_min_size(Pos2::ZERO, vec2(300.0, 25.0));
        for (caret, next) in [(1, 'E'), (15_002, 'M'), (30_003, 'S')] {
            let context = Context::default();
            context.begin_pass(RawInput::default());
            let mut canvas =
                Canvas::new(context.layer_painter(LayerId::background()), field, Default::default());
            text_field(&mut canvas, &link, Some(caret), field, Color32::WHITE);
            canvas.finish();
            let mut output = context.end_pass();
            output.textures_delta.clear();
            let shapes: Vec<_> = output.shapes.iter().map(|clipped| &clipped.shape).collect();
            let [.., Shape::Text(text), cursor] = shapes[..] else { panic!("{shapes:?}") };
            let glyph = text.galley.rows[0].glyphs.iter().find(|glyph| glyph.chr == next).unwrap();
            assert!((cursor.visual_bounding_rect().center().x - text.pos.x - glyph.pos.x).abs() < 1.5);
            assert!(text.visual_bounding_rect().right() < field.right());
        }
    }
}
