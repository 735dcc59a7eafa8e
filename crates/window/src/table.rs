//! Tables. Each cell is set in its own place, so that columns line up whatever the font makes of a name.

use eframe::egui::{Align, Align2, Color32, Pos2, Rect, pos2, vec2};
use stackwell_scene::{ColumnKind, Pick, Table};

use crate::{canvas::Canvas, events::Target, menu};

const TEXT: f32 = 16.0;
const ROW_HEIGHT: f32 = 26.0;
/// A table narrower than this is in a panel, and is set tightly.
const ROOMY: f32 = 240.0;

/// Draws a table from its top left corner, and returns its height.
pub(crate) fn draw(canvas: &mut Canvas, table: &Table, at: Pos2, width: f32) -> f32 {
    let unit = canvas.unit;
    let roomy = width >= ROOMY * unit;
    let (inset, gap, height) = if roomy { (10.0, 26.0, ROW_HEIGHT) } else { (0.0, 4.0, 21.0) };
    let measure = |text: &str| canvas.text_width(text, TEXT) + 1.0;
    let columns = table.layout(width - 2.0 * inset * unit, gap * unit, measure);
    let cells = |canvas: &mut Canvas, texts: &[String], line: Rect, size: f32, color: Color32| {
        let mut x = line.left() + inset * unit;
        for &(index, width) in &columns {
            let (from, anchor) = match table.columns[index].kind {
                ColumnKind::Text => (x, Align2::LEFT_CENTER),
                _ => (x + width, Align2::RIGHT_CENTER),
            };
            let text = texts.get(index).map_or("", String::as_str);
            canvas.text(text, size, width, pos2(from, line.center().y), anchor, color);
            x += width + gap * unit;
        }
    };
    let mut line = Rect::from_min_size(at, vec2(width, height * unit));
    let next = vec2(0.0, line.height());
    if let Some(titles) = table.titles() {
        cells(canvas, &titles, line, TEXT - 2.0, canvas.palette.heading);
        canvas.fill(line.with_min_y(line.bottom() - canvas.thickness(unit)), canvas.palette.border);
        line = line.translate(next + vec2(0.0, 3.0 * unit));
    }
    // In a card of its own, a row has a second line for the columns that the first has no room for.
    let is_left_out = |index: &usize| roomy && columns.iter().all(|shown| shown.0 != *index);
    let left_out: Vec<_> = (0..table.columns.len()).filter(is_left_out).collect();
    for (index, (texts, tone)) in table.rows.iter().enumerate() {
        let given = left_out.iter().filter_map(|&at| Some((at, texts.get(at).filter(|it| !it.is_empty())?)));
        let rest: Vec<_> = given.map(|(at, text)| format!("{} {text}", table.columns[at].title)).collect();
        let rest = canvas.layout(&rest.join(" · "), TEXT - 3.0, width - 2.0 * inset * unit, 3, Align::RIGHT);
        let under = if rest.text().is_empty() { 0.0 } else { rest.size().y };
        let least = if table.selected.is_some() { menu::touchable(canvas, 0.0) } else { 0.0 };
        line.set_height((height * unit + under).max(least));
        if table.selected == Some(index) {
            canvas.highlight(line);
        } else if roomy && index % 2 == 1 {
            canvas.fill(line, canvas.palette.panel.lerp_to_gamma(canvas.palette.border, 0.25));
        }
        if table.selected.is_some() {
            canvas.target(line, Target::Row(index, Pick::Click));
        }
        cells(canvas, texts, line.with_max_y(line.bottom() - under), TEXT, canvas.tone(*tone));
        canvas.place(rest, line.max - vec2(inset, 3.0) * unit, Align2::RIGHT_BOTTOM, canvas.palette.muted);
        line = line.translate(vec2(0.0, line.height()));
    }
    line.top() - at.y
}
