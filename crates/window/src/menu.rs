//! Lists. A short one of plain actions is set large, as buttons; any other is a panel of rows.

use eframe::egui::{Align, Align2, Color32, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Menu, Nav, Pick, Row, Value, around_caret};

use crate::{canvas::Canvas, events::Target, palette, pane};

// Lengths are in the canvas's units.
const BUTTON_HEIGHT: f32 = 44.0;
const LOWEST_BUTTON: f32 = 30.0;
const NARROWEST_BUTTON: f32 = 140.0;
const ROW_HEIGHT: f32 = 33.0;
const PADDING: f32 = 12.0;
/// A narrower row sets its number over its slider, to leave room for its label.
const ROOMY_ROW: f32 = 400.0;
/// The most of a menu's height that its help takes at full size.
const HELP_SHARE: f32 = 0.25;
/// In points: the least height of anything that a finger has to hit.
pub(crate) const FINGER: f32 = 40.0;

/// A `height` in units as points, and enough for a finger if one is in use.
pub(crate) fn touchable(canvas: &Canvas, height: f32) -> f32 {
    (height * canvas.unit).max(if canvas.by_finger { FINGER } else { 0.0 })
}

/// A text at the head of the buttons, such as a name over the results, goes with them.
fn is_buttons(menu: &Menu) -> bool {
    let is_plain = |row: &Row| matches!(&row.value, Value::Action(note) if note.is_empty());
    let is_named = matches!(&menu.rows[..], [Row { value: Value::Text(_), .. }, _, _, ..]);
    menu.rows.len() <= 14
        && menu.rows.iter().skip(is_named.into()).all(is_plain)
        && !(is_named && has_help(menu))
}

fn has_help(menu: &Menu) -> bool {
    !menu.longest_help().is_empty()
}

/// The width that it prefers, in units.
pub(crate) fn width(menu: &Menu) -> f32 {
    if is_buttons(menu) { 440.0 } else { 520.0 }
}

/// The height that shows all of it at this `width`.
pub(crate) fn height(canvas: &Canvas, menu: &Menu, width: f32) -> f32 {
    height_with(canvas, menu, width, BUTTON_HEIGHT)
}

/// The same with its buttons as low as they can be.
pub(crate) fn least_height(canvas: &Canvas, menu: &Menu, width: f32) -> f32 {
    height_with(canvas, menu, width, LOWEST_BUTTON)
}

fn height_with(canvas: &Canvas, menu: &Menu, width: f32, button: f32) -> f32 {
    let (row, around) = if is_buttons(menu) { (button, 0.0) } else { (ROW_HEIGHT, 2.0 * PADDING) };
    let (_, help) = help_room(canvas, menu, vec2(width, f32::INFINITY));
    menu.rows.len() as f32 * touchable(canvas, row) + around * canvas.unit + help
}

/// The size of the help's text, and the height that the longest takes, in a menu of this `size`.
fn help_room(canvas: &Canvas, menu: &Menu, size: Vec2) -> (f32, f32) {
    let (longest, padding) = (menu.longest_help(), PADDING * canvas.unit);
    if longest.is_empty() {
        return (0.0, 0.0);
    }
    // A shorter text may wrap worse than the longest, so that is given a little less width.
    let room = |text| {
        (
            text,
            canvas.layout(longest, text, (size.x - 2.0 * padding) * 0.94, 8, Align::Center).size().y
                + padding,
        )
    };
    let fitting = [15.0, 13.0].into_iter().map(room).find(|(_, height)| *height <= size.y * HELP_SHARE);
    fitting.unwrap_or_else(|| room(11.5))
}

/// Draws the menu from the top of `area`, and returns its bottom. `first` is the first row in sight.
pub(crate) fn draw(canvas: &mut Canvas, menu: &Menu, area: Rect, first: &mut usize) -> f32 {
    let (unit, count) = (canvas.unit, menu.rows.len());
    let (text, for_help) = help_room(canvas, menu, area.size());
    let room = area.with_max_y(area.bottom() - for_help.min(area.height() / 2.0));
    // Buttons do not scroll.
    let fit = |&columns: &usize| {
        count.div_ceil(columns) as f32 * touchable(canvas, LOWEST_BUTTON) <= room.height() + 0.5
            && columns as f32 * NARROWEST_BUTTON * unit <= room.width()
    };
    let for_help = area.bottom() - room.bottom();
    let bottom = match [1, 2].into_iter().find(fit).filter(|_| is_buttons(menu)) {
        Some(columns) => {
            let bottom = buttons(canvas, menu, room, columns);
            if for_help > 0.0 {
                let plate = area.with_min_y(bottom + 2.0 * unit).with_max_y(bottom + for_help);
                canvas.plate(plate, canvas.palette.panel, canvas.palette.panel);
            }
            bottom
        }
        None => panel(canvas, menu, room, for_help, first),
    };
    if for_help > 0.0 {
        let rows = ((for_help / unit - 4.0) / (text * 1.14)) as usize;
        let help =
            canvas.layout(menu.help(), text, area.width() - 2.0 * PADDING * unit, rows.max(1), Align::Center);
        let at = pos2(area.center().x, bottom + for_help / 2.0);
        canvas.place(help, at, Align2::CENTER_CENTER, canvas.palette.muted);
    }
    bottom + for_help
}

/// The row that was drawn beside a menu's first, if one was.
pub(crate) fn rows_a_column(targets: &[(Rect, Target)]) -> Option<usize> {
    let mut rows = targets.iter().filter_map(|&(area, target)| match target {
        Target::Row(row, Pick::Click) => Some((row, area)),
        _ => None,
    });
    let (_, first) = rows.next().filter(|&(row, _)| row == 0)?;
    rows.find(|(_, area)| first.y_range().contains(area.center().y)).map(|(row, _)| row)
}

fn buttons(canvas: &mut Canvas, menu: &Menu, area: Rect, columns: usize) -> f32 {
    let (unit, in_column) = (canvas.unit, menu.rows.len().div_ceil(columns).max(1));
    let height = touchable(canvas, BUTTON_HEIGHT).min(area.height() / in_column as f32);
    let size = vec2((area.width() / columns as f32).min(340.0 * unit), height);
    let corner = area.center_top() - vec2(size.x * columns as f32 / 2.0, 0.0);
    for (index, row) in menu.rows.iter().enumerate() {
        let place = vec2((index / in_column) as f32, (index % in_column) as f32);
        let area = Rect::from_min_size(corner + size * place, size);
        if matches!(row.value, Value::Text(_)) {
            self::row(
                canvas,
                row,
                index,
                area.shrink2(vec2(2.5 * unit, 0.0)),
                (index == menu.selected).then_some(menu.caret),
            );
        } else {
            button(canvas, &row.label, 16.0, area.shrink(2.5 * unit), index == menu.selected);
            canvas.target(area, Target::Row(index, Pick::Click));
        }
    }
    area.top() + in_column as f32 * height
}

/// Draws a button whose capitals are at most `size` units high.
pub(crate) fn button(canvas: &mut Canvas, label: &str, size: f32, area: Rect, selected: bool) {
    let colours = canvas.palette;
    let (fill, edge, ink) = match selected {
        true => (colours.accent, palette::shade(colours.accent, 0.5), colours.background),
        false => (colours.panel.lerp_to_gamma(colours.border, 0.3), colours.border, colours.text),
    };
    canvas.plate(area, fill, edge);
    let size = size.min(area.height() / canvas.unit * 0.46);
    canvas.letter(label, size, area.width() - 20.0 * canvas.unit, area.center(), Align2::CENTER_CENTER, ink);
}

/// Draws the rows on a plate that goes on for `for_help` under them, and returns where they end.
fn panel(canvas: &mut Canvas, menu: &Menu, area: Rect, for_help: f32, first: &mut usize) -> f32 {
    let (unit, height, count) = (canvas.unit, touchable(canvas, ROW_HEIGHT), menu.rows.len());
    let visible = (((area.height() - PADDING * unit) / height + 0.01) as usize).max(1).min(count);
    let padding = ((area.height() - visible as f32 * height) / 2.0).clamp(0.0, PADDING * unit);
    // The pointer selects rows that are in sight already; scrolling under it would select the next, and the next.
    let pointing = canvas.painter.ctx().input(|input| input.pointer.time_since_last_movement() < 0.2);
    *first = (*first).min(count - visible);
    if !((pointing || canvas.by_finger) && (*first..*first + visible).contains(&menu.selected)) {
        *first = menu.scroll(*first, visible);
    }
    let list = area.with_max_y(area.top() + visible as f32 * height + 2.0 * padding);
    canvas.plate(list.with_max_y(list.bottom() + for_help), canvas.palette.panel, canvas.palette.border);
    let inside = list.shrink2(vec2((PADDING * unit).min(area.width() * 0.03), padding));
    if for_help > 0.0 {
        let rule = inside.with_min_y(list.bottom()).with_max_y(list.bottom() + canvas.thickness(unit));
        canvas.fill(rule, canvas.palette.border);
    }
    for (place, (index, each)) in menu.rows.iter().enumerate().skip(*first).take(visible).enumerate() {
        let line =
            Rect::from_min_size(inside.min + vec2(0.0, place as f32 * height), vec2(inside.width(), height));
        row(canvas, each, index, line, (index == menu.selected).then_some(menu.caret));
    }
    if visible < count {
        pane::bar(canvas, list, *first as f32 / count as f32, visible as f32 / count as f32);
    }
    let more = [(*first > 0, Vec2::UP, Nav::PageUp), (*first + visible < count, Vec2::DOWN, Nav::PageDown)];
    for (_, toward, nav) in more.into_iter().filter(|&(more, ..)| more) {
        let centre = list.center() + toward * (list.height() - padding) / 2.0;
        canvas.arrow(centre, toward * (4.0 * unit).min(padding / 2.0), canvas.palette.heading);
        canvas.target(Rect::from_center_size(centre, vec2(list.width(), padding)), Target::Nav(nav));
    }
    list.bottom()
}

/// Sets `text` in `area`: on one line, a little smaller if need be, or else on two. Returns where it went.
pub(crate) fn fitted(
    canvas: &mut Canvas,
    text: &str,
    size: f32,
    area: Rect,
    anchor: Align2,
    color: Color32,
) -> Rect {
    let two_lines = (area.height() / canvas.unit / 2.4).min(size * 0.86);
    let lay_out = |(size, rows)| canvas.layout(text, size, area.width().max(1.0), rows, anchor.x());
    let whole =
        [(size, 1), (size * 0.86, 1), (two_lines, 2)].into_iter().map(lay_out).find(|text| !text.elided);
    let text = whole.unwrap_or_else(|| lay_out((two_lines * 0.85, 2)));
    canvas.place(text, anchor.pos_in_rect(&area), anchor, color)
}

/// `caret` is the text cursor, which only the selected row has.
fn row(canvas: &mut Canvas, row: &Row, index: usize, line: Rect, caret: Option<usize>) {
    let (selected, unit, colours) = (caret.is_some(), canvas.unit, canvas.palette);
    let inside = line.shrink2(vec2((PADDING * unit).min(line.width() * 0.03), 0.0));
    if row.value == Value::Heading {
        let at = inside.left_center() + vec2(0.0, 4.0 * unit);
        let text = canvas.letter(&row.label, 11.0, inside.width(), at, Align2::LEFT_CENTER, colours.heading);
        let start = pos2((text.right() + 10.0 * unit).min(inside.right()), at.y);
        let rule = Rect::from_two_pos(start, pos2(inside.right(), at.y + canvas.thickness(unit)));
        return canvas.fill(rule, colours.border);
    }
    canvas.target(line, Target::Row(index, Pick::Click));
    if row.picture.is_some() {
        return button(canvas, &row.label, 16.0, line.shrink2(vec2(0.0, unit)), selected);
    }
    if selected {
        canvas.highlight(line.shrink2(vec2(0.0, unit)));
    }
    let (label_color, color) =
        if selected { (colours.accent, colours.text) } else { (colours.text, colours.muted) };
    // A short label leaves more than the usual share to its value.
    let for_label = (canvas.text_width(&row.label, 18.0) + 12.0 * unit).min(inside.width() * 0.45);
    let used = value(canvas, &row.value, index, inside, inside.width() - for_label, color, caret);
    let area = inside.with_max_x(inside.right() - used - if used > 0.0 { 8.0 * unit } else { 0.0 });
    fitted(canvas, &row.label, 18.0, area, Align2::LEFT_CENTER, label_color);
}

/// Draws a value against the right of `line`, in `most` of its width, and returns the width used.
fn value(
    canvas: &mut Canvas,
    value: &Value,
    index: usize,
    line: Rect,
    most: f32,
    color: Color32,
    caret: Option<usize>,
) -> f32 {
    let (selected, unit, colours) = (caret.is_some(), canvas.unit, canvas.palette);
    let (right, usual) = (line.right_center(), (190.0 * unit).min(line.width() * 0.5));
    let field = |width: f32, height: f32| Align2::RIGHT_CENTER.anchor_size(right, vec2(width, height));
    let is_roomy = line.width() >= ROOMY_ROW * unit;
    match value {
        Value::Heading => 0.0,
        Value::Action(note) => {
            fitted(canvas, note, 16.0, field(most, line.height()), Align2::RIGHT_CENTER, color).width()
        }
        Value::Choice(text) => {
            let area =
                field((canvas.text_width(text, 17.0) + 44.0 * unit).max(usual).min(most), line.height());
            fitted(canvas, text, 17.0, area.shrink2(vec2(16.0 * unit, 0.0)), Align2::CENTER_CENTER, color);
            steppers(canvas, index, area, selected)
        }
        Value::Number { text, fraction } => {
            let area = field(usual, line.height());
            let width = steppers(canvas, index, area, selected);
            let (lower, knob_height) = if is_roomy { (0.0, 16.0) } else { (8.0, 10.0) };
            let track = Rect::from_center_size(
                area.center() + vec2(0.0, lower * unit),
                vec2(width - 52.0 * unit, 6.0 * unit),
            );
            let knob = pos2(track.left() + track.width() * fraction, track.center().y);
            canvas.fill(track, colours.well.lerp_to_gamma(colours.border, 0.5));
            canvas.fill(track.with_max_x(knob.x), if selected { colours.accent } else { colours.wall });
            canvas.fill(Rect::from_center_size(knob, vec2(6.0, knob_height) * unit), colours.text);
            canvas.target(
                Rect::from_x_y_ranges(track.x_range().expand(6.0 * unit), line.y_range()),
                Target::Slider(index, track),
            );
            if !is_roomy {
                let room = width - 26.0 * unit;
                let size = 14.0 * (room * 0.97 / canvas.text_width(text, 14.0).max(1.0)).min(1.0);
                canvas.text(
                    text,
                    size,
                    room,
                    area.center() + vec2(0.0, 2.0 * unit),
                    Align2::CENTER_BOTTOM,
                    color,
                );
                return width;
            }
            let at = area.left_center() - vec2(8.0 * unit, 0.0);
            right.x
                - canvas
                    .text(text, 17.0, line.width() * 0.6 - width / 2.0, at, Align2::RIGHT_CENTER, color)
                    .left()
        }
        Value::Switch(on) => {
            let track = field(40.0 * unit, 18.0 * unit);
            canvas.fill(
                track,
                if *on { colours.heading } else { colours.well.lerp_to_gamma(colours.border, 0.5) },
            );
            let knob = track.center() + vec2(if *on { 11.0 } else { -11.0 } * unit, 0.0);
            let square = Rect::from_center_size(knob, Vec2::splat(13.0 * unit));
            canvas.fill(square, if *on { colours.background } else { colours.wall });
            let (size, gap) = if is_roomy { (17.0, 10.0) } else { (13.0, 5.0) };
            let at = track.left_center() - vec2(gap * unit, 0.0);
            right.x - canvas.text(value.words(), size, most, at, Align2::RIGHT_CENTER, color).left()
        }
        Value::Text(text) => {
            let width = most.min(line.width() * 0.6);
            text_field(canvas, text, caret, field(width, 25.0 * unit), color);
            width
        }
    }
}

/// Shows the text round its cursor, or from its start if it has none.
fn text_field(canvas: &mut Canvas, text: &str, caret: Option<usize>, area: Rect, color: Color32) {
    let unit = canvas.unit;
    let (at, room) = (area.left_center() + vec2(6.0 * unit, 0.0), area.width() - 16.0 * unit);
    canvas.fill(area, canvas.palette.border);
    canvas.fill(area.shrink(canvas.thickness(unit)), canvas.palette.well);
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
        canvas.target(
            Rect::from_center_size(centre, vec2(32.0 * unit, area.height())),
            Target::Row(index, pick),
        );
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
